from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from flint import arb
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.numerics import evaluate, evaluate_array
from alignlimits.numerics.evaluation.balls import sign
from alignlimits.numerics.evaluation.digits import to_digits
from alignlimits.numerics.evaluation.functions import power
from alignlimits.theory import InputError

quick = settings(derandomize=True, deadline=None, max_examples=40)


def decimals(low, high):
    return st.builds("{}e{}".format, st.integers(100, 999), st.integers(low - 2, high - 3))


def plain_h(l, x, z):
    """The closed form as it is usually written, with enough digits to survive its cancellation."""
    with mpmath.workdps(100 + int(float(x) / float(z))):
        x, z = mpmath.mpf(x), mpmath.mpf(z)
        s = mpmath.exp(-x / z)
        return Decimal(
            mpmath.nstr(-z / l * mpmath.log(((1 + s) / 2) ** l - ((1 - s) / 2) ** l), 70)
        )


@quick
@given(st.sampled_from([2, 3, 17, 10**6]), decimals(-2, 1), decimals(-2, 13), st.integers(1, 50))
def test_every_digit_is_right(l, x, z, digits):
    value = evaluate("h", l=l, x=x, z=z, digits=digits)
    assert len(value.as_tuple().digits) <= digits
    last_place = Fraction(10) ** (value.adjusted() - digits + 1)
    assert abs(Fraction(value) - Fraction(plain_h(l, x, z))) <= last_place * Fraction(500001, 10**6)


def test_digits_survive_a_tiny_z():
    assert f"{evaluate('h', l=3, x=1.5, z='1e-4', digits=30)}" == f"{plain_h(3, '1.5', '1e-4'):.30}"


@quick
@given(st.sampled_from([2, 5, 10**6]), decimals(-3, 2), decimals(-4, 13))
def test_arrays_agree_with_digits(l, x, z):
    expected = float(evaluate("cycle-exponent", l=l, x=x, z=z))
    found = evaluate_array("cycle-exponent", l=l, x=[float(x)], z=float(z))
    assert found[0] == pytest.approx(expected, rel=2e-10, abs=0)


def test_arrays_broadcast_and_are_nan_outside_the_domain():
    found = evaluate_array("h", l=[[2], [2.5]], x=[-1, 3, np.nan], z=1)
    np.testing.assert_allclose(found, [[np.nan, 1.5, np.nan], [np.nan] * 3])


@pytest.mark.parametrize("z", [1, "1e-4", "1e12"])
def test_a_hidden_zero_is_zero(z):
    assert evaluate("cycle-exponent", l=2, x=2, z=z) == 0


def test_a_tiny_value_is_not_zero():
    x = sympy.Symbol("x")
    gap, point = sympy.exp(x) - 1 - x, {x: sympy.Rational(1, 10**900)}
    assert sign(gap, point) == 1
    assert to_digits(gap, 3, point) == Decimal("5.00e-1801")


def test_a_power_of_a_ball_around_zero_is_a_ball():
    square = power(arb(0, 1), arb(2))
    assert square.is_finite() and square.contains(0) and square.contains(1)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"l": 2.5, "x": 1, "z": 1}, "needs l whole, but l = 2.5"),
        ({"l": 2, "x": 1, "z": "-1/3"}, "needs z > 0, but z = -1/3"),
        ({"l": 2, "x": 1}, "needs z"),
        ({"l": 2, "x": 1, "z": 1, "y": 1}, "no argument 'y'"),
        ({"l": 2, "x": "1,5", "z": 1}, "not a number"),
        ({"l": 2, "x": float("nan"), "z": 1}, "not a number"),
        ({"l": 2, "x": "1/0", "z": 1}, "divides by zero"),
        ({"l": 2, "x": "1e999999999", "z": 1}, "past the limit"),
        ({"l": 2, "x": 1, "z": 1, "digits": 0}, "digits must be"),
    ],
)
def test_bad_arguments_are_named(values, message):
    with pytest.raises(InputError, match=message):
        evaluate("h", **values)
