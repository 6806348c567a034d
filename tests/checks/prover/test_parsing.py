import pytest

from alignlimits.checks.prover.parsing import parse
from alignlimits.theory.core.exceptions import InputError


@pytest.mark.parametrize(
    ("text", "echo"),
    [
        ("2x^2y >= -x^2", "2*x^2*y >= -x^2"),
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
        ("(x < 0 or x > 1) and (x) < inf", "(x < 0 or x > 1) and x < inf"),
    ],
)
def test_echo(text, echo):
    assert parse(text, [])[1].startswith(f"Claim: {echo}, for all real")


def test_names_that_sympy_reserves_are_variables():
    names = ["E", "I", "N", "S", "beta", "gamma", "lambda", "zeta", "θ"]
    assert sorted(parse(f"{' + '.join(names)} > 0", [])[0].names.values()) == names


def test_e_is_a_constant_and_the_echo_says_so():
    problem, echo = parse("e > 2", [])
    assert not problem.names
    assert echo == "Claim: e > 2. Here e is exp(1)."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9**9**9**9 > 0", "100000 digits"),
        ("exp(exp(exp(10))) > 0", "100000 digits"),
        ("1e99999 > 0", "exponent"),
        ("(" * 100 + "x" + ")" * 100 + " > 0", "nested"),
        ("-" * 100 + "x > 0", "nested"),
        ("x+" * 3000 + "x > 0", "characters"),
        ("sine(x) < 2", "Did you mean sin"),
        ("zeta(x) > 0", "no function 'zeta'"),
        ("x.real > 0", "no meaning"),
        ("x + 1", "comparison"),
        ("1/2x > 0", "denominator"),
        ("sin 2x > 0", "brackets"),
        ("xy < x + y", r"x\*y"),
        ("xe^x >= x", r"x\*e"),
        ("sinx <= x", r"sin\(x\)"),
        ("0 < x, y < z", "both bounds"),
        ("max(x) > 0", "1 argument"),
        ("x <= inf", "Infinity"),
        ("x > 0 for x > 1", "--where"),
    ],
)
def test_refusal(text, message):
    with pytest.raises(InputError, match=message):
        parse(text, [])
