from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.numerics.analysis.gallager import exact_row_exponent, gallager_parameter
from alignlimits.numerics.analysis.laws.slopes import local_exponent
from alignlimits.numerics.evaluation.arrays import evaluate_array
from alignlimits.numerics.evaluation.digits import evaluate
from alignlimits.theory.core.exceptions import InputError


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.floats(1.01, 8), st.floats(0.01, 1000), st.floats(1, 3))
def test_exponent_is_the_maximum_and_beats_the_dissertations(ratio, z, nu):
    setting = {"x": ratio * nu, "z": z, "nu": nu}
    beta = exact_row_exponent(**setting)
    grid = evaluate_array("gallager-exponent", t=np.linspace(0.001, 1, 1000), **setting)
    assert grid.max() - 1e-9 <= beta <= grid.max() + 1e-5
    assert beta >= float(evaluate("max-row-exponent", **setting))
    assert beta > float(evaluate("threshold-exponent", **setting))


@pytest.mark.parametrize(
    ("x", "z", "beta"), [(2, "1e12", (2**0.5 - 1) ** 2), (6, "1e12", 2), (2, "1e-12", 1), (1, 3, 0)]
)
def test_limits(x, z, beta):
    assert exact_row_exponent(x, z) == pytest.approx(beta, rel=1e-10)


@pytest.mark.parametrize(("x", "z"), [(2, 4), (1.5, 1), (3, 1)])
def test_exact_errors_follow_this_exponent_and_not_the_threshold_bound(x, z):
    measured = local_exponent("max-row", "1e30", x, z=z)
    assert measured == pytest.approx(exact_row_exponent(x, z), abs=0.015)
    assert measured > float(evaluate("threshold-exponent", x=x, z=z, nu=1)) + 0.04


def test_parameter_keeps_its_digits_at_the_edge_of_the_region():
    # The slope at 0 is x - 1, and the curvature there is -z(1 - exp(-2x/z)).
    expected = 1e-200 / -np.expm1(-2)
    assert gallager_parameter(1 + Fraction(1, 10**200), 1) / expected == pytest.approx(1)


@pytest.mark.parametrize("values", [(0, 1), (2, 0), (2, -1), (2, 1, 0.5)])
def test_values_outside_the_domain_are_refused(values):
    with pytest.raises(InputError, match="needs"):
        exact_row_exponent(*values)
