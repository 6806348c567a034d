"""The short cuts of a trial, against the estimators on whole samples."""

import numpy as np
import pytest
from scipy.stats import kstest, poisson, ttest_1samp, ttest_ind

from alignlimits.numerics.analysis.laws.expected_errors import exact_errors
from alignlimits.numerics.estimators.classical import (
    matching_distance,
    max_likelihood,
    max_row,
    threshold_test,
)
from alignlimits.numerics.estimators.density import information_density
from alignlimits.numerics.models.model import database, planted
from alignlimits.numerics.models.sampling import sample_databases, sample_planted
from alignlimits.numerics.simulation.planted_trials import binomial
from alignlimits.numerics.simulation.running import sweep
from alignlimits.numerics.simulation.trials import prepare_trial
from alignlimits.theory.core.estimator import Estimator

ESTIMATORS = {"threshold": threshold_test, "max-row": max_row, "max-likelihood": max_likelihood}


@pytest.mark.parametrize("name", ESTIMATORS)
def test_a_database_trial_is_the_estimator_on_the_sample(name):
    model = database(80, extra=9, rho=[0.99, -0.95, 0.8])
    for seed in range(10):
        a, b, rho, truth = sample_databases(model, seed)
        expected = matching_distance(ESTIMATORS[name](information_density(a, b, rho)), truth)
        assert prepare_trial(model, Estimator(name))(np.random.default_rng(seed)) == expected


@pytest.mark.parametrize("name", ESTIMATORS)
@pytest.mark.parametrize("model", [planted(2, extra=1, x=1), planted(30, extra=40, x=1.2)])
def test_planted_trials_have_the_law_of_whole_matrices(name, model):
    rng = np.random.default_rng(0)
    samples = (sample_planted(model, rng) for _ in range(1500))
    whole = [matching_distance(ESTIMATORS[name](scores), truth) for scores, truth in samples]
    [run] = sweep(model, name, trials=3000, workers=1)
    assert ttest_ind(whole, run.errors).pvalue > 0.001
    assert run.errors.var() == pytest.approx(np.var(whole), rel=0.2)


@pytest.mark.parametrize("name", ["threshold", "max-row"])
@pytest.mark.parametrize("extra", [0, 10**10, 10**17])
def test_vast_planted_models_meet_the_exact_law(name, extra):
    model = planted(10**5, extra=extra, x=3)
    [run] = sweep(model, name, trials=20, workers=1)
    assert ttest_1samp(run.errors, float(exact_errors(model, name))).pvalue > 0.001


@pytest.mark.parametrize("mean", [0.5, 1e4, 1e12])
def test_binomials_past_64_bits(mean):
    rng = np.random.default_rng(0)
    counts = np.array([binomial(10**24, mean / 1e24, rng) for _ in range(1500)])
    uniforms = poisson.cdf(counts - 1, mean) + rng.random(1500) * poisson.pmf(counts, mean)
    assert kstest(uniforms, "uniform").pvalue > 0.001


@pytest.mark.parametrize("name", ["max-row", "max-likelihood"])
def test_ties_do_not_favour_the_truth(name):
    [run] = sweep(database(20, rho=["1e-60"]), name, trials=300, workers=1)
    assert run.low <= 19 <= run.high < 19.5


def test_a_correlation_that_rounds_to_one():
    [run] = sweep(database(100, dims=1, x=10), "max-likelihood", trials=20, workers=1)
    assert run.mean_errors == 0
