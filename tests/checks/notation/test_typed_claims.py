import random
import subprocess
import sys

import pytest

from alignlimits.checks.checker.language.parsing import read_term
from alignlimits.checks.checker.language.printing import typed
from alignlimits.checks.notation.typed_claims import read_claim, read_expression
from alignlimits.theory.core.exceptions import InputError

ZERO_POWER = "In a sum or product, 0^0 is taken to be 1."


@pytest.mark.parametrize(
    ("text", "echo"),
    [
        ("2x^2y >= -x^2", "2*x^2*y >= -x^2"),
        ("x 2^x > 1", "x*2^x > 1"),
        ("2^3^x == 2**-x", "2^(3^x) = 2^(-x)"),
        ("a - (b - c) < a/(b/c)", "a - (b - c) < a/(b/c)"),
        ("√x ≤ x² − x⁻¹", "sqrt(x) <= x^2 - x^(-1)"),
        ("||x| - |y|| ≠ 2|x|", "abs(abs(x) - abs(y)) != 2*abs(x)"),
        ("p ln p + p(1-p) < π", "p*log(p) + p*(1 - p) < pi"),
        ("0 < p <= 1", "0 < p and p <= 1"),
        ("0 < x, y <= 1", "0 < x and 0 < y and x <= 1 and y <= 1"),
        ("0 < x, y > 1", "0 < x and y > 1"),
        ("0 < x, x < 1", "0 < x and x < 1"),
        ("x, y in (0, 1]", "0 < x and x <= 1 and 0 < y and y <= 1"),
        ("(x < 0 or x, y > 1) and (x) < +inf", "(x < 0 or x > 1 and y > 1) and x = x"),
        ("x in {0, 1}", "x = 0 or x = 1"),
        ("k = 1, 2, ..., n", "k in integers and 1 <= k and k <= n"),
        ("gamma(x) < C(x, 2) + ⌊x⌋[x + 1]", "Gamma(x) < binomial(x, 2) + floor(x)*(x + 1)"),
        ("gamma(1 - gamma) < θx", "gamma*(1 - gamma) < θ*x"),
        ("sum + O < at", "`sum` + `O` < `at`"),
        ("limit(x^x, x, 0+) = a", "limit(x^x, x, 0, x > 0) = a"),
        ("limit(a x, x, inf) = inf", "limit(exp(-(a*x)), x, inf) = 0"),
        ("a + x = a (1 + o(1)) as x -> 0-", "a + x = a + o(a) as x -> 0 with x < 0"),
        ("a x = 1 - O(x)/2 + a as x -> 0", "a*x = 1 + a + O(x/2) as x -> 0"),
        ("sin(x floor(1e9999 pi)) < 2", "sin(x*floor(1e9999*pi)) < 2"),
        ("sin(x max(1, sqrt(-1))) < 2", "sin(x*max(1, sqrt(-1))) < 2"),
    ],
)
def test_echo(text, echo):
    assert read_claim(text)[1].startswith(f"Claim: {echo}, for all real")


@pytest.mark.parametrize(
    ("claim", "where", "statement"),
    [
        ("(1+rho)^2 <= 4", "ρ in (0,1)", "0 < rho; rho < 1 |- (1 + rho)^2 <= 4"),
        ("x₁ > 0", "0 < x1 < inf", "0 < x₁ |- x₁ > 0"),
        ("x > 1 implies x > 0", (), "x > 1 |- x > 0"),
        ("limit(x^a, x, 0) = 0", "x, a > 0", "a > 0 |- limit(x^a, x, 0, x > 0) = 0"),
        ("n! ~ n as n -> inf", (), "|- n! ~ n as n -> inf with n in integers"),
        ("sum(k, k, 1, n - 1) < n", (), "n in integers; n >= 2 |- sum(k, k, 1, n - 1) < n"),
        ("sum(k, k, 1, 2n) > 0", "n > 3, k in Z", "n > 3; n in integers |- sum(k, k, 1, 2*n) > 0"),
        ("sum(k, k, 1, x) > 0", "x in reals", "|- sum(k, k, 1, x) > 0"),
        ("sum(k, k, 1, x/2) > 0", (), "|- sum(k, k, 1, x/2) > 0"),
        ("supremum(-t, t, 0, inf) = 0", "t > 0", "|- supremum(-t, t, 0, inf) = 0"),
        ("sum(x^k/2^k, k, 0, 3) > x^y", (), "|- sum(pow(x, k)/2^k, k, 0, 3) > x^y"),
        ("n! >= 1", (), "n in integers; n >= 0 |- n! >= 1"),
        ("n! >= (n/e)^n", (), "n in integers; n >= 1 |- n! >= (n/e)^n"),
        ("x! > 0", "x > 0", "x > 0 |- x! > 0"),
        (
            "C(n, k) > 0",
            (),
            "k in integers; n in integers; k >= 0; k <= n; n >= 0 |- binomial(n, k) > 0",
        ),
        (
            "limit(limit(x/y, x, 0), y, 0) = 0",
            "0 < x < y",
            "|- limit(limit(x/y, x, 0, 0 < x and x < y), y, 0) = 0",
        ),
    ],
)
def test_statement(claim, where, statement):
    assert read_claim(claim, where)[0].text == statement


@pytest.mark.parametrize(
    ("claim", "where", "note"),
    [
        ("e > 2", (), "Claim: e > 2. Here e is exp(1)."),
        ("r^2 < 1", "0 < rho < 1", "nothing to do with rho, which is likely a slip."),
        ("r^2 < 1", "0 < r < s, s < 1", "with 0 < r and r < s and s < 1."),
        ("sum(k, k, 1, n) > 0", (), "Here n is taken to be an integer, with n >= 1."),
        ("sum(x^k/2^k, k, 0, 3) > 0", (), "x^k/2^k, k, 0, 3) > 0, for all real x. " + ZERO_POWER),
        ("n > 0", "n in ℕ", "Here 0 is not in N."),
    ],
)
def test_the_echo_ends_with_what_was_taken_for_granted(claim, where, note):
    assert read_claim(claim, where)[1].endswith(note)


def test_names_that_sympy_reserves_are_variables():
    names = ["E", "I", "N", "S", "beta", "gamma", "lambda", "zeta", "θ"]
    assert sorted(v.label for v in read_claim(f"{' + '.join(names)} > 0")[0].free) == names


def test_definitions_use_earlier_ones_and_capture_nothing():
    let = ["c = 1/2", "S(x) = sum(c k x, k, 1, 3)", "T(x, c) := S(x) - c"]
    statement, echo = read_claim("T(k, 2) > c(k + 1)", let=let)
    assert statement.claim == read_term("sum(1/2*k'*k, k', 1, 3) - 2 > 1/2*(k + 1)")
    assert "Here c = 1/2. Here S(x) = sum(c*k*x, k, 1, 3)." in echo


def test_opaque_claims_hold_quantities_and_function_variables():
    text = "Pr[G >= t, (x, y) -> f(x)*y] <= p*(1 - p)*R[]"
    assert read_expression(text.replace("p*(", "p("), opaque=True) == read_term(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9**9**9**9 > 0", "100000 digits"),
        ("exp(exp(exp(10))) > 0", "100000 digits"),
        ("exp(-1e9999) > 0", "100000 digits"),
        ("(10^9)! > 0", "100000 digits"),
        ("1e99999 > 0", "exponent"),
        ("(" * 100 + "x" + ")" * 100 + " > 0", "nested"),
        ("sin(" * 300 + "x" + ")" * 300 + " > 0", "nested"),
        ("-" * 100 + "x > 0", "nested"),
        ("x+" * 3000 + "x > 0", "characters"),
        ("sine(x) < 2", "Did you mean sin"),
        ("zeta(x) > 0", "no function 'zeta'. Define it, as in"),
        ("besselj(0, x) < 2", r'\.\.\."\.$'),
        ("f(x) > 0", r"f\*\("),
        ("R[x] > 0", "no meaning"),
        ("x.real > 0", "no meaning"),
        ("x + 1", "comparison"),
        ("n!=n(n-1)!", "equals sign"),
        ("1/2x > 0", "denominator"),
        ("sin 2x > 0", "brackets"),
        ("log n! > 0", "brackets"),
        ("xy < x + y", r"x\*y"),
        ("xe^x >= x", r"x\*e"),
        ("sinx <= x", r"sin\(x\)"),
        ("x1 < x_1", "one variable"),
        ("0 < x, y < z", "both bounds"),
        ("max(x) > 0", "1 argument"),
        ("sum(k, 1, n) > 0", r"sum\(f, k, 1, n\)"),
        ("x <= inf", "Infinity"),
        ("x > 0 for x > 1", "--where"),
        ("k = 1, 3, ..., n", "dots"),
        ("sum(x_i, i, 1, n) > 0", "sequence"),
        ("sin(x) = O(x)", "tends"),
        ("x <= O(x) as x -> 0", "right of ="),
        ("x = exp(o(1)) as x -> 0", "right of ="),
        ("integral(t, t, 0, 1) > 0 ; t > 1/2", "bound within the claim"),
        ("derivative(y, x) > 0 ; ; y = x^2", "argument of y"),
        ("h(1, 2) > 0 ; ; h(x) = x", "takes 1 argument"),
        ("h > 0 ; ; h(x) = x", "is a function"),
        ("h(1) > 0 ; ; h(x) = h(x - 1)", "before it is defined"),
        ("c > 0 ; ; c = 1 ; c = 2", "twice"),
        ("x > 0 ; ; h(2) = 1", "has the form"),
        ("x > 0 ; ; log(x) = 1", "has a meaning"),
        ("h(" * 30 + "x" + ")" * 30 + " > 0 ; ; h(x) = x + x", "at most"),
    ],
    ids=lambda text: text[:30],
)
def test_refusal(text, message):
    claim, *others = (part.strip() for part in text.split(";"))
    with pytest.raises(InputError, match=message):
        read_claim(claim, filter(None, others[:1]), others[1:])


def test_any_text_is_read_or_gets_an_input_error():
    words = (
        "x n 2 0 e ( ) ( ) , , + - * / ^ ! < = in Z inf | [ ] { } ... sum( limit( O( log as -> and"
    )
    rng, read = random.Random(0), 0
    for _ in range(4000):
        pieces = rng.choices(words.split(), k=rng.randint(1, 6))
        try:
            claim = read_claim(rng.choice(["x < ", "", "x"]) + " ".join(pieces))[0].claim
        except InputError:
            continue
        read += 1
        assert read_term(typed(claim)) == claim
    assert read > 50


def test_typed_text_needs_no_sympy():
    code = "import sys, alignlimits.checks.notation.typed_claims; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
