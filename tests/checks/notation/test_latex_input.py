import random
from fractions import Fraction
from math import prod
from pathlib import Path

import pytest

from alignlimits.checks.checker.language.printing import typed
from alignlimits.checks.checker.language.terms import UNARY, build, symbol, term
from alignlimits.checks.notation.latex_printing import latex
from alignlimits.checks.notation.latex_source import tex_tokens
from alignlimits.checks.notation.typed_claims import read_claim, read_expression
from alignlimits.theory.core.exceptions import InputError

LINES = Path(__file__).with_name("lemmas.txt").read_text(encoding="utf-8").splitlines()[1:]
LEMMAS = dict(zip(LINES[::2], map(str.strip, LINES[1::2]), strict=True))


def read(text):
    claim, *others = text.split(" ;; ")
    return read_claim(claim, others[:1], others[1:])[0]


@pytest.mark.parametrize("text", LEMMAS, ids=lambda text: text[:30])
def test_lemma_is_read_as_meant(text):
    assert read(text).text == LEMMAS[text]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"\sum_{k=1}^n 2k - 1 = n^2", "where the sum"),
        (r"\sum_{k=1}^n k + k^2 > 0", "outside the sum"),
        (r"\sum_{k=1}^n k / \sum_{j=1}^n j = 1", "where the sum"),
        (r"\prod_{k=1}^n k x > 0", "where the product"),
        (r"\sum_k k > 0", "both of its ends"),
        (r"\sum_{1 \le i < j \le n} 1 > 0", "range of one variable"),
        (r"\sum_{i=1}^n x_i > 0", "sequence"),
        (r"\max_{1 \le k \le n} k = n", "integer"),
        (r"\sup_{x \in [0, 1]} \lfloor x \rfloor = 1", "jump"),
        (r"\frac{d}{dx} x^2 + x > 0", "where the derivative"),
        (r"\int x \,dx > 0", "both of its ends"),
        (r"\int_0^1 d x \,dx > 0", "which d"),
        (r"\int_0^1 x > 0", "dx"),
        (r"\log 2x > 0", "argument of log"),
        (r"\log 1/\delta > 0", "argument of log"),
        (r"\log(1+x)^2 > 0", "applies to log"),
        (r"\sin^{-1} x > 0", "inverse"),
        (r"1/2x \ge 0", "denominator"),
        (r"2\frac{1}{2} > 2", "sum or a product"),
        (r"f(x) \ge 0", "no function 'f'"),
        (r"f^2(x) \ge 0", "no function 'f'"),
        (r"x^10 \ge 0", "first digit"),
        (r"{a+b}^2 \ge 0", "do not show"),
        (r"\{x\} < 1", "fractional part"),
        (r"x \le 1e-3", "two readings"),
        (r"xlog x \ge -1", "product of letters"),
        (r"x_{n+1} \ge x_n", "part of a name"),
        (r"\phi \le \varphi", "one variable"),
        (r"\frac{df}{dx} > 0", "and a function"),
        (r"e^x \ge 1 + x \; x > 0", "condition begin"),
        (r"x \le 1, \quad y \le 1", "a condition"),
        (r"\pi != x", "factorial"),
        (r"\sup_{a < t} e^{-t} < 1", "variable first"),
        (r"x \approx y", r"\\approx has no meaning"),
        (r"x \pm 1 > 0", r"\\pm has no meaning"),
        (r"x > 0 \text{ for large } x", "'large'"),
        (r"x \le 1 \\ - y \le 2", "go on from"),
        (r"\frac{x}{2 > 0", "Expected"),
        (r"$x > 0", "not closed"),
        (r"For $x > 0$, $x^2 < 1$, $x^3 < 1$", "which formula"),
        ("\\sqrt" * 500 + " x > 0", "nested"),
        ("\\hat" * 990 + " x > 0", "nested"),
    ],
    ids=lambda text: text[:30],
)
def test_refusal(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_damaged_latex_is_refused_or_keeps_its_numbers():
    rng, read_count = random.Random(0), 0
    for _ in range(1500):
        tokens = tex_tokens(rng.choice([text for text in LEMMAS if ";;" not in text]))
        place = rng.randrange(len(tokens))
        tokens[place : place + rng.randint(0, 2)] = rng.choice(
            [[], ["+ 7 +"], [rng.choice(tokens)]]
        )
        try:
            statement = read("$" + " ".join(tokens) + "$")
        except InputError:
            continue
        read_count += 1
        assert ("7" in statement.text) == ("+ 7 +" in tokens), tokens
    assert read_count > 100


def random_value(rng, depth, names):
    if depth == 0:
        numbers = [2, -3, 15, term(2) / 7, term(1) / 10, term(3) / 10**9, build("pi")]
        return term(rng.choice([*names, *names, *numbers]))

    def part(*bound):
        return random_value(rng, rng.randrange(depth), [*names, *bound * 3])

    index = symbol("suvw"[depth - 1])
    op = rng.choice(
        [*"++**//^^", "neg", "min", "binomial", "logbase", "piecewise", "log", "exp", "abs"]
        + [rng.choice(UNARY), rng.choice(["sum", "product", "integral", "supremum"])] * 3
        + ["limit", "derivative"]
    )
    if op in ("sum", "product", "integral", "supremum"):
        return build(op, build("lambda", index, part(index)), part(), part())
    if op == "limit":
        within = build("lambda", index, build("and"))
        return build(op, build("lambda", index, part(index)), part(), within)
    if op == "derivative":
        return build(op, build("lambda", names[0], part()), names[0])
    if op == "piecewise":
        return build(op, part(), part() < part(), part(), build("and"))
    count = 1 if op in (*UNARY, "neg") else rng.randint(2, 3) if op in ("+", "*", "min") else 2
    return build(op, *(part() for _ in range(count)))


def fingerprint(whole):
    """A number that is the same for terms that differ only by the laws of arithmetic."""
    op, args = whole.op, whole.args
    if op == "number":
        return Fraction(int(whole.label.p), int(whole.label.q))
    if op == "exp":
        return fingerprint(build("e") ** args[0])
    if op in ("log2", "log10"):
        return fingerprint(build("logbase", args[0], int(op[3:])))
    if op == "loggamma":
        return fingerprint(build("log", build("Gamma", *args)))
    parts = [fingerprint(arg) for arg in args]
    if op in ("+", "*", "neg"):
        return sum(parts) if op == "+" else prod(parts) * (-1 if op == "neg" else 1)
    if op == "/" and parts[1]:
        return parts[0] / parts[1]
    if op == "^" and parts[0] == 10 and parts[1] in range(-20, 20):
        return parts[0] ** parts[1]
    return Fraction(random.Random(repr((op, whole.label, parts))).getrandbits(40))


def test_what_is_set_is_read_back():
    rng, names = random.Random(0), list(map(symbol, ["x", "y'", "rho_1", "p_hat", "n_max"]))
    for _ in range(1200):
        whole = random_value(rng, rng.randint(1, 4), names)
        try:
            found = read_expression(f"${latex(whole)}$")
        except InputError as error:
            assert "digits" in str(error), (latex(whole), error)
            continue
        assert fingerprint(found) == fingerprint(whole), (latex(whole), typed(found))
