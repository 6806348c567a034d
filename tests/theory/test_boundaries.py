import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import brentq

from alignlimits.theory.boundaries.curves import boundary, converse_boundary, error_exponent
from alignlimits.theory.core.exceptions import InputError

ESTIMATORS = ["max-likelihood", "max-row", "threshold"]
quick = settings(derandomize=True, deadline=None, max_examples=25)
levels = st.fractions("1/20", 3, max_denominator=20)
extras = st.none() | st.fractions(0, 3, max_denominator=10)


def contest_exponent(x, rivals):
    """The best of Lemmas 5, 7 and 8 over a grid of thresholds."""
    tau = np.linspace(0, x, 4001)[:, None]
    split = np.minimum((x - tau) ** 2 / (4 * x), (x**2 + tau**2) / (2 * x) - rivals).max(axis=0)
    return np.maximum(split, x / 2 - rivals)


@pytest.mark.parametrize("alpha", [0, 0.3, 0.5, 0.7, 1, 1.6])
@pytest.mark.parametrize("beta", [0.1, 0.4, 0.6, 0.9])
def test_likelihood_boundary_is_the_least_signal_that_excludes_larger_misalignments(alpha, beta):
    sizes = np.linspace(0, beta, 41)

    def margin(x):
        return (contest_exponent(x, np.maximum(1 - sizes, alpha)) - sizes).min() - 1e-9

    least = brentq(margin, 0.5, 10, xtol=1e-5)
    assert float(boundary("max-likelihood", beta, alpha)) == pytest.approx(least, abs=2e-3)


@quick
@given(levels, extras)
def test_more_constraints_need_less_signal(beta, alpha):
    signals = [float(boundary(estimator, beta, alpha)) for estimator in ESTIMATORS]
    if beta <= 1:
        signals.insert(0, float(converse_boundary(beta, alpha or 0)))
    assert np.all(np.diff(signals) > -1e-12)


@quick
@given(st.sampled_from(ESTIMATORS), st.fractions("31/10", 12, max_denominator=10) | levels, extras)
def test_the_exponent_of_a_signal_needs_that_signal(estimator, x, alpha):
    beta = error_exponent(estimator, x, alpha)
    foot = float(boundary(estimator, 0, alpha))
    assert float(boundary(estimator, beta, alpha)) == pytest.approx(max(x, foot), rel=1e-12)


def test_one_extra_candidate_halves_the_slope():
    assert boundary("max-likelihood", 3) == 4
    assert boundary("max-likelihood", 3, alpha=0) == 6


def test_an_unknown_estimator_gets_the_nearest_name():
    with pytest.raises(InputError, match="max-row"):
        boundary("maxrow", 1)


@pytest.mark.parametrize(
    ("curve", "values", "name"),
    [(boundary, [-1], "beta"), (boundary, [0.3, -2], "alpha"), (error_exponent, ["-1/2"], "x")],
)
def test_negative_values_are_refused(curve, values, name):
    with pytest.raises(InputError, match=f"{name} must not be negative"):
        curve("max-likelihood", *values)
