from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.numerics.evaluation.digits import evaluate, to_digits
from alignlimits.numerics.evaluation.generating_function import evaluate_generating_function
from alignlimits.theory.core.exact import exact
from alignlimits.theory.core.exceptions import InputError
from alignlimits.theory.gaussian.generating_function import (
    cycle_weights,
    log_generating_function,
    precision_matrix,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.integers(0, 10**6),
    st.tuples(st.integers(1, 5), st.integers(1, 5)),
    st.lists(st.fractions("-9/10", "9/10", max_denominator=10), max_size=3),
)
def test_balls_agree_with_exact_determinants(seed, shape, rho):
    weights = np.random.default_rng(seed).integers(-2, 5, shape) / 4
    expected = log_generating_function(weights, rho)
    for log, value in ((True, expected), (False, sympy.exp(expected, evaluate=False))):
        found = evaluate_generating_function(weights, rho, digits=50, log=log)
        assert found == to_digits(value, 50)


@pytest.mark.parametrize("rho", ["-0.5", "1e-200", "0." + "9" * 30])
def test_a_long_cycle_equals_its_closed_form(rho):
    weights = cycle_weights(110, exact("1.5"), exact("0.3"))
    found = evaluate_generating_function(weights, rho, digits=30, log=True)
    assert found == evaluate("cycle", digits=30, l=110, rho=rho, nu="1.5", theta="0.3")


@pytest.mark.parametrize("gap", [-1, 0, 1])
def test_infinite_from_the_edge_on(gap):
    weight = 2 + Fraction(gap, 10**100)
    found = evaluate_generating_function([[weight, weight], [weight, weight]], ["0.1", "1/3"])
    assert found.is_finite() == (gap < 0)


def test_a_positive_determinant_is_not_enough():
    assert precision_matrix([[-9], [-9]], 0.5).det() > 0
    assert evaluate_generating_function([[-9], [-9]], 0.5).is_infinite()


def test_a_mapping_of_any_size_has_exactly_no_weight():
    assert evaluate_generating_function(sympy.eye(600), [0.3, -0.7, 0], log=True) == 0


def test_irrational_correlations():
    rho = sympy.sqrt(1 - sympy.exp(-2))
    found = evaluate_generating_function([[0.5, 0.5], [0.5, 0.5]], [rho] * 64, log=True)
    assert found == Decimal(-64)


@pytest.mark.parametrize(
    ("weights", "digits", "cause"),
    [
        ([[sympy.Symbol("w")]], 15, "must be numbers"),
        ([[1]], 0, "digits must be"),
        ([[1] * 1000], 15, "1001 users"),
    ],
)
def test_bad_input_is_named(weights, digits, cause):
    with pytest.raises(InputError, match=cause):
        evaluate_generating_function(weights, 0.5, digits=digits)
