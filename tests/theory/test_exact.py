from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.theory.core.exact import exact, exact_as_typed
from alignlimits.theory.core.exceptions import InputError

x = sympy.Symbol("x")
quick = settings(derandomize=True, deadline=None, max_examples=100)


@quick
@given(st.floats(allow_nan=False, allow_infinity=False, allow_subnormal=False))
def test_a_float_means_the_same_in_any_wrapping(number):
    meant = sympy.Rational(Fraction(repr(number)))
    wrapped = number, np.float64(number), sympy.Float(number), mpmath.mpf(number)
    assert [exact(value) for value in wrapped] == [meant] * 4
    assert exact(x <= number).rhs == meant


@pytest.mark.parametrize("text", ["0.1", "0.9999999999999999", "1.000000000000000000000000000007"])
def test_a_float_of_high_precision_keeps_its_digits(text):
    assert exact(sympy.Float(text, 40)) == exact(sympy.Float(text)) == sympy.Rational(text)


def test_reading_floats_evaluates_nothing_else():
    ratio = sympy.Mul(0.5 * x, 1 / x, evaluate=False)
    assert exact(ratio).args == (x / 2, 1 / x)
    step = sympy.ceiling(1 - sympy.tanh(200.0, evaluate=False), evaluate=False)
    assert exact(step).args == (1 - sympy.tanh(200),)
    assert exact(1.0 * x**2.0 + 0.5) == x**2 + sympy.S.Half


@quick
@given(st.integers(-(10**9), 10**9), st.integers(-30, 30))
def test_typed_decimals_are_accepted(digits, exponent):
    text = f"{digits}e{exponent}"
    assert exact_as_typed(x < float(text)).rhs == exact_as_typed(float(text)) == exact(text)


def test_computed_floats_are_refused():
    quotients = [p / q for q in (3, 7, 11, 13, 97) for p in range(1, q)]
    for number in [*quotients, 0.1 + 0.2, 2**0.5, np.pi, 1 - 2**-53]:
        with pytest.raises(InputError, match="rounded result"):
            exact_as_typed(x <= number)
