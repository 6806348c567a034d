import random
import re

import pytest
from flint import fmpq, fmpq_mpoly_ctx, fmpz

from alignlimits.checks.checker.exceptions import Unreadable
from alignlimits.checks.checker.language.parsing import read_term
from alignlimits.checks.checker.language.printing import typed
from alignlimits.checks.checker.language.terms import SIGNATURES, UNARY, build, symbol, term

NAMES = ["x", "x", "x", "y", "x'", "ρ", "e", "sum", "O", "a b", "\\input", "`", "", "2", "integers"]
NUMBERS = [0, 1, -3, fmpq(1, 2), fmpq(-2, 3), fmpq(1, 10), fmpq(-1, 10**40), 10**9, fmpq(123, 8)]
x, y = symbol("x"), symbol("y")


def random_term(rng, sort, depth, arity=1):
    """A term of the sort, made by following the table of signatures."""
    if sort in "VT":
        kinds = ["variable"] if arity == 1 else rng.choices(["variable", "function"], k=arity)
        bound = dict.fromkeys(symbol(rng.choice(NAMES), kind) for kind in kinds)
        return build("lambda", *bound, random_term(rng, sort.lower(), depth))
    ops = [op for op, (own, _) in SIGNATURES.items() if own == sort and op not in UNARY[2:]]
    if sort == "v":
        ops += ["+", "*", "/", "^", "neg", "factorial", "number"] * 3 + [rng.choice(UNARY)]
    op = rng.choice(ops if depth > 0 or sort != "v" else ["number", "variable", "e", "pi"])
    if op == "number":
        return term(rng.choice(NUMBERS))
    if sort == "t" and depth < 0:
        return build(rng.choice(["and", "or"]))
    sorts = ""
    for group, repeat in re.findall(r"(\(\w+\)|\[\w+\]|\w)([*+]?)", SIGNATURES[op][1]):
        for _ in range(rng.randint(repeat != "*", 3 if repeat else 1)):
            sorts += rng.choice(group[1:-1]) if group[0] == "[" else group.strip("()")
    arity = rng.randint(1, 3) if op in ("forall", "quantity") else 1
    label = rng.choice(NAMES) if op in ("variable", "function", "quantity") else None
    return build(op, *(random_term(rng, s, depth - 1, arity) for s in sorts), label=label)


def test_every_term_is_read_back_from_its_text():
    rng, seen = random.Random(0), set()
    for _ in range(2500):
        whole = random_term(rng, rng.choice("vvvvttttifVT"), rng.randint(1, 3), rng.randint(1, 2))
        assert read_term(typed(whole)) == whole, typed(whole)
        seen |= {part.op for part in whole.walk()}
    assert seen >= set(SIGNATURES) - set(UNARY)


@pytest.mark.parametrize(
    "text",
    [
        "-x^2 + 1/2*x*y/3 - (x - y) - 0.1",
        "2^(3^x)*(n + 1)!/n!",
        "1e-40 + 1000 + 1e9 + 1/3 + 0.001",
        "sum(1/k^2, k, 1, inf) < integral(f(x), x, -inf, 0)",
        "limit(log(x, 2), x, 0, x > 0) = derivative(x^2, x at 1)",
        "sin(x) = x + O(x^3) as x -> 0 with x > 0 and x < 1",
        "forall x, f(): x > 0 and not (x in integers) implies Pr[k -> f(k) > x, inf] <= R[]",
        "piecewise(x' if x > 0, `e` otherwise)",
    ],
)
def test_canonical_text(text):
    assert typed(read_term(text)) == text


def test_text_groups_as_python_does():
    assert read_term("-x*y - x/y*2 + -x^-y^2") == -x * y - x / y * 2 + -(x ** -(y**2))
    assert read_term("0 < x <= 1") == build("and", term(0) < x, x <= 1)
    assert read_term("derivative(y, x, 2)") == read_term("derivative(derivative(y, x), x)")


def test_numbers_of_any_length():
    huge = fmpz(10) ** 30_000
    for value in (huge, huge + 1, fmpq(1, huge), fmpq(7, 2**20_000), fmpq(-3, 10**9999)):
        assert read_term(typed(term(value))) == term(value)


def test_a_long_polynomial_as_flint_prints_it():
    a, b = fmpq_mpoly_ctx.get(("x", "exp(x/3)")).gens()
    polynomial = (1 - a / 2 + b) ** 60
    assert len(read_term(str(polynomial)).args) == len(polynomial)


@pytest.mark.parametrize(
    "text",
    [
        *("", "x +", "2x", "x y", "(x, y)", "()", "x.y", "`x", "sin", "sin(x, y)", "n!!", "-inf^2"),
        *("x + (y > 0)", "1 + O(x)", "x < 1 + O(x) as x -> 0", "x = O(x)", "sum(k, 2, 1, 3)"),
        *("limit(x, x)", "limit(x, x, 0, y, true)", "derivative(x, x, 0)", "derivative(x at 1)"),
        *("1e10001", "1e" + "9" * 5000, "(" * 500 + "x" + ")" * 500, "x" + "/x" * 5000, None),
    ],
    ids=lambda text: str(text)[:20],
)
def test_refusal(text):
    with pytest.raises(Unreadable):
        read_term(text)
