from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import mpmath
import pytest
import sympy
from flint import arb, ctx, fmpq
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from sympy import Rational, ceiling, cos, erf, exp, floor, log, pi, sin, sqrt, tanh

from alignlimits.numerics import evaluate, evaluate_array, to_digits
from alignlimits.numerics.evaluation.arrays import to_array
from alignlimits.numerics.evaluation.balls import sign, truth
from alignlimits.numerics.evaluation.functions import FUNCTIONS
from alignlimits.numerics.evaluation.precision import working_precision
from alignlimits.theory import InputError

x, y = sympy.symbols("x y")
quick = settings(derandomize=True, deadline=None, max_examples=10, phases=[Phase.generate])
positive = st.builds(Rational, st.integers(1, 10**9), st.sampled_from([1, 7, 10**3, 10**9]))

ZEROS = [
    sqrt(x**2 + 2 * x * y + y**2) - x - y,
    sqrt(x + y + 2 * sqrt(x * y)) - sqrt(x) - sqrt(y),
    log(x * y) - log(x) - log(y),
    log(1 - exp(-x / y)) + x / y - log(exp(x / y) - 1),
    exp(x * log(y)) - y**x,
    sqrt(log(x**2 + 2 * x + 1) / log(x + 1) - 2),
    sin(x) ** 2 + cos(x) ** 2 - 1,
    sympy.atanh(x / (x + y)) - log(1 + 2 * x / y) / 2,
    sympy.Max(x, y) + sympy.Min(x, y) - x - y,
    floor(log((x + 1) ** 3) / log(x + 1)) - 3,
    sympy.chebyshevt(3, x, evaluate=False) - 4 * x**3 + 3 * x,
    sin(pi * x / (6 * x + y) * (1 + y / (6 * x))) - Rational(1, 2),
]


@pytest.mark.parametrize("zero", ZEROS, ids=range(len(ZEROS)))
@quick
@given(positive, positive)
def test_an_identity_is_zero_and_a_near_miss_is_not(zero, a, b):
    b += a / 100  # Keeps exp(x/y) moderate.
    assert to_digits(zero, point={x: a, y: b}) == 0
    missed = sympy.Add(zero, Rational(-1, 10**400), evaluate=False)
    assert sign(missed, {x: a, y: b}) == -1


@pytest.mark.parametrize(
    "close",
    [
        sqrt(x**2 + 1) - x,
        log(x + 1) - log(x),
        1 - tanh(log(x)),
        sqrt(x + 1) + sqrt(x + 2) - 2 * sqrt(x + 1),
        1 - cos(1 / x),
        exp(1 / x) - 1 - 1 / x,
    ],
)
def test_a_gap_too_small_for_the_first_balls_is_not_zero(close):
    assert sign(close, {x: sympy.Integer(10) ** 400}) == 1


@pytest.mark.parametrize("value", ["12.345", "1.2345678901", "1e13", "1e-40"])
@pytest.mark.parametrize("name", ["threshold-margin", "threshold-tilt", "true-pair-tail"])
def test_zeros_at_the_edge_of_a_domain(name, value):
    assert evaluate(name, tau=value, information=value, dims=7) == 0
    assert evaluate_array(name, tau=float(value), information=float(value), dims=7) == 0


def test_what_sympy_would_evaluate_wrongly():
    assert to_digits(ceiling(1 - tanh(x)), point={x: 200}) == 1
    assert to_digits(floor(erf(x)), point={x: 30}) == 0
    assert truth(floor(x + floor(erf(x))) <= x, {x: sympy.Integer(10**11)}) is not False
    assert truth(sympy.Contains(tanh(x), sympy.Integers), {x: sympy.Integer(200)}) is False
    assert truth(sympy.Contains(x, sympy.Interval.open(0, 1)), {x: tanh(200)}) is True
    assert to_array(floor(x * (1 - Rational(1, 10**30))), {x: 1.0}) == 0


@pytest.mark.parametrize(
    "undefined", [0 * x + (x - y) / (x - y + sqrt(x - y)), log(x - y), sqrt(-x)]
)
def test_an_undefined_value_is_not_zero(undefined):
    with pytest.raises(InputError, match="not real"):
        to_digits(undefined, point={x: Rational(1, 10), y: Rational(1, 10)})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: evaluate(x**2, x=1), "use to_digits"),
        (lambda: evaluate_array(x**2, x=[1]), "use to_digits"),
        (lambda: to_digits(sympy.Sum(1 / x**2, (x, 1, sympy.oo))), "for Sum"),
        (lambda: to_digits(sympy.Integral(x, (x, 0, 1))), "for Integral"),
        (lambda: to_digits(x + 1), "x has no value"),
        (lambda: to_digits("pi + 1"), "not a number"),
        (lambda: to_digits(pi, 2.5), "whole number"),
        (lambda: evaluate("two-cycle", rho=0.01, dims="1e40"), "past the limit"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_floats_and_logarithms_to_a_base():
    assert to_digits(0.1 * pi / pi, 30) == to_digits(0.1, 30) == Decimal("0.1")
    assert to_digits(log(8, 2, evaluate=False)) == 3


@pytest.mark.parametrize("rho", [1e-21, 3e-20, 4e-19])
def test_a_swap_among_very_many_features_follows_the_normal_law(rho):
    expected = mpmath.ncdf(-mpmath.mpf(str(rho)) * 10**20)
    found = mpmath.mpf(str(evaluate("two-cycle", rho=rho, dims="1e40")))
    assert abs(found / expected - 1) < 1e-11


@pytest.mark.parametrize("gap", [1, 30, 150, 200, 900])
def test_the_incomplete_beta_series_enclose_arbs_own_value(gap):
    def arguments():
        return arb(1000), arb(0.5), arb(0), arb(fmpq(1000 - gap, 1000))

    with working_precision(200):
        found = FUNCTIONS[sympy.betainc_regularized](*arguments())
    with working_precision(4000):
        expected = FUNCTIONS[sympy.betainc_regularized](*arguments())
        assert found.contains(expected) and (gap == 150 or found.rad() < 1e-30 * expected)


def test_precision_does_not_leak_between_threads():
    def look(bits):
        with working_precision(bits):
            to_digits(exp(pi), 200)
            return {ctx.prec for _ in range(100_000)}

    before, precisions = ctx.prec, range(100, 108)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(look, precisions)) == [{bits} for bits in precisions]
    assert ctx.prec == before
