from math import log, pi, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from alignlimits.checks.ledger.confirmations.predictions import slopes_follow
from alignlimits.numerics import (
    database,
    error_bounds,
    exact_errors,
    information_needed,
    planted,
    predicted_errors,
)
from alignlimits.numerics.analysis.predictions.predicted_errors import log_predicted_errors
from alignlimits.theory import InputError


def exponential(n, rate, extra=0):
    return planted(
        n, extra=extra, true=stats.expon(scale=1 / rate), false=stats.expon(scale=float(n))
    )


# Means of at least 200 trials each, with seed 1.
@pytest.mark.parametrize(
    ("model", "simulated"),
    [
        (planted(1000, x=1), 263.5),
        (planted(10_000, x=1.5), 218.6),
        (planted(1000, x=1.8), 1.27),
        (planted(1000, x=2), 0.148),
        (planted(1000, extra=1, x=1.8), 1.78),
        (planted(1000, extra=30, x=1.3), 93.0),
        (planted(1000, extra=1000, x=3), 1.51),
        (exponential(1000, 2), 102.4),
        (exponential(1000, 4), 1.25),
    ],
)
def test_predictions_are_near_recorded_trials(model, simulated):
    tolerance = 0.05 if simulated >= 50 else 0.3
    assert predicted_errors(model, "max-likelihood") == pytest.approx(simulated, rel=tolerance)


@pytest.mark.parametrize(("n", "extra", "mean"), [(1000, 0, 4), (1000, 20, 5.5), (10**40, 0, 17)])
def test_normal_laws_from_scipy_give_the_gaussian_prediction(n, extra, mean):
    tabulated = planted(n, extra=extra, true=stats.norm(mean), false=stats.norm())
    gaussian = planted(n, extra=extra, information=mean**2 / 2)
    assert predicted_errors(tabulated) == pytest.approx(predicted_errors(gaussian), rel=0.02)


def test_exponential_weights_have_their_threshold_at_4():
    # The share of errors vanishes like exp(−2π / √(4 − λ)) (Semerjian, Sicuro and Zdeborová).
    n, rates = 10**30, (3.9, 3.95)
    shares = [log(predicted_errors(exponential(n, rate)) / n) for rate in rates]
    exponents = [-2 * pi / sqrt(4 - rate) - 1.5 * log(4 - rate) for rate in rates]
    assert np.diff(shares) == pytest.approx(np.diff(exponents), rel=0.05)
    assert predicted_errors(exponential(n, 4.1)) < 10


@pytest.mark.parametrize(
    ("true", "false", "log10_errors"),
    [
        # One pair in 1e100 is beyond 21, and a true pair is within that with a chance of 1.7e-49.
        (stats.norm(scale=1e50), stats.norm(), 51.2),
        # One pair in 1e100 reaches 70, and a true pair falls short of that with a chance of 1e-22.
        (stats.poisson(184), stats.poisson(1), 77.7),
    ],
)
def test_laws_far_apart_keep_their_overlap(true, false, log10_errors):
    predicted = predicted_errors(planted("1e100", extra="1e100", true=true, false=false))
    assert np.log10(predicted) == pytest.approx(log10_errors, abs=1)


@pytest.mark.parametrize("n", [1e3, 1e8, 1e30, 1e100])
def test_tied_scores_give_one_share_of_errors_at_every_size(n):
    # Trials give 0.389 at n = 1,000 and 0.386 at n = 10,000.
    model = planted(n, true=stats.bernoulli(0.8), false=stats.bernoulli(1 / n))
    assert predicted_errors(model) / n == pytest.approx(0.388, rel=0.03)


def test_a_weak_signal_with_few_extra_candidates():
    balanced, unbalanced = (predicted_errors(exponential(1000, 1 / 30, extra)) for extra in (0, 3))
    assert unbalanced == pytest.approx(balanced, rel=0.01)


def test_laws_that_tell_nothing_or_everything():
    same = planted(1000, true=stats.poisson(3), false=stats.poisson(3))
    assert predicted_errors(same) == pytest.approx(999, rel=0.005)
    assert predicted_errors(planted(1000, true=stats.uniform(2), false=stats.uniform())) == 0


@settings(derandomize=True, deadline=None, max_examples=12)
@given(
    st.sampled_from([1000, 10**6, 10**30, 10**100]),
    st.sampled_from([None, 0, 0.5, 0.9, 1, 1.3]),
    st.decimals("0.1", 4, places=2),
)
def test_a_prediction_lies_between_the_bounds(n, alpha, x):
    model = planted(n, extra=0 if alpha is None else int(n**alpha), x=x)
    predicted = log_predicted_errors(model)
    assert predicted <= log(n)
    for bound in error_bounds(model, "max-likelihood", digits=4):
        gap = float(bound.errors.ln()) - predicted
        assert gap >= -0.05 if bound.kind == "upper" else gap <= 0.05


@pytest.mark.parametrize("shift", [-0.1, 0.1])
def test_the_slope_claims_reject_a_moved_boundary(shift):
    assert slopes_follow([(1.5, None)], shift).verdict == "undecided"


def test_the_information_needed_is_predicted_too():
    needed = information_needed(planted(10_000, x=1), "max-likelihood", 219)
    assert needed.at_least < needed.predicted < needed.information
    assert needed.predicted / log(10_000) == pytest.approx(1.5, abs=0.005)
    assert information_needed(planted(100, x=1), "max-row", 1).predicted is None


def test_an_exact_law_is_its_own_prediction():
    model = database(100, x=2, dims=4)
    assert predicted_errors(model, "threshold") == float(exact_errors(model, "threshold"))


@pytest.mark.parametrize(
    ("model", "estimator", "cause"),
    [
        (database(100, x=2, dims=4), "max-likelihood", "only for a planted matching"),
        (planted(100, x=2), "bayes", "no prediction for the Bayes estimator"),
        (planted(9, true=stats.norm(1e50), false=stats.norm()), "max-likelihood", "Floats cannot"),
        (planted("1e200", x=2), "max-likelihood", "limited to 1e120 users"),
    ],
)
def test_refusals(model, estimator, cause):
    with pytest.raises(InputError, match=cause):
        predicted_errors(model, estimator)
