import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.checks.definitions.gaussian_features import Databases, log_integral
from alignlimits.numerics.evaluation.digits import to_digits
from alignlimits.theory.core.exact import exact
from alignlimits.theory.core.exceptions import InputError
from alignlimits.theory.gaussian.generating_function import (
    blocks,
    cycle_weights,
    log_generating_function,
    precision_matrix,
    weight_matrix,
)

entries = st.just(0) | st.fractions(-2, 3, max_denominator=5)
matrices = st.integers(1, 3).flatmap(
    lambda width: st.lists(
        st.lists(entries, min_size=width, max_size=width), min_size=1, max_size=3
    )
)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(matrices, st.fractions("-4/5", "4/5", max_denominator=7))
def test_equals_the_gaussian_integral(weights, rho):
    matrix = weight_matrix(weights)
    databases = Databases(matrix.shape, exact(rho))
    integral = log_integral(databases.log_integrand(matrix), databases.features)
    assert to_digits(log_generating_function(weights, rho), 30) == to_digits(integral, 30)


def test_symbols_keep_the_condition_of_a_definite_matrix():
    weight, rho = sympy.symbols("w rho", real=True)
    general = log_generating_function([[weight, 1]], rho)
    for value, finite in (("1/3", True), (-20, False)):
        found = to_digits(general, point={weight: exact(value), rho: exact("1/2")})
        assert found == to_digits(log_generating_function([[value, 1]], "1/2"))
        assert found.is_finite() == finite


@pytest.mark.parametrize("kind", [list, np.array, sympy.Matrix, sympy.ImmutableSparseMatrix])
def test_floats_are_read_as_decimals_from_any_kind_of_matrix(kind):
    expected = weight_matrix([["0.919", "-0.03", 0], ["-0.03", "0.919", 0], [0, 0, "0.91"]])
    assert precision_matrix(kind([[0.1, 0.0]]), 0.3) == expected


def test_blocks_are_found_in_any_order_without_idle_users():
    found = blocks([[0, 0, 2, 0], [0, 0, 0, 0], [3, 0, 0, 4]])
    assert sorted(block.tolist() for block in found) == [[[2]], [[3, 4]]]


@pytest.mark.parametrize(
    ("weights", "rho", "cause"),
    [
        ([0.5, 0.5], 0.5, "list of rows"),
        (0.5, 0.5, "list of rows"),
        ([[1], [1, 2]], 0.5, "differ in length"),
        ([[float("nan")]], 0.5, "not a number"),
        ([[sympy.I]], 0.5, "not a finite real number"),
        ([[0]], [0.5, -1], "strictly between -1 and 1"),
        (cycle_weights(101, exact(1), exact(0.5)), 0.5, "202 users, past the limit of 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named(weights, rho, cause):
    with pytest.raises(InputError, match=cause):
        log_generating_function(weights, rho)
