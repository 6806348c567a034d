from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare, kstest

from alignlimits.numerics.models.model import database, planted
from alignlimits.numerics.models.sampling import sample_databases, sample_planted
from alignlimits.theory.core.exceptions import InputError


def test_partners_have_the_models_covariance():
    a, b, rho, truth = sample_databases(database(20_000, extra=500, rho=[0.9, -0.3]), 0)
    expected = np.block([[np.eye(2), np.diag(rho)], [np.diag(rho), np.eye(2)]])
    assert rho.tolist() == [0.9, -0.3]
    assert np.cov(a.T, b[truth].T) == pytest.approx(expected, abs=0.04)
    assert np.cov(a.T, b[:20_000].T) == pytest.approx(np.eye(4), abs=0.04)


def test_planted_scores_are_normal_about_plus_and_minus_the_information():
    scores, truth = sample_planted(planted(400, extra=50, information=8), 0)
    true = truth[:, None] == np.arange(450)
    assert kstest((scores[true] - 8) / 4, "norm").pvalue > 0.001
    assert kstest((scores[~true] + 8) / 4, "norm").pvalue > 0.001


@pytest.mark.parametrize(
    ("sample", "model"),
    [
        (sample_planted, planted(2, extra=1, x=1)),
        (sample_databases, database(2, extra=1, rho=[0.5])),
    ],
)
def test_the_truth_is_uniform(sample, model):
    counts = Counter(tuple(sample(model, seed).truth) for seed in range(600))
    assert len(counts) == 6 and chisquare(list(counts.values())).pvalue > 0.001


def test_refusals():
    with pytest.raises(InputError, match="needs a planted model"):
        sample_planted(database(5, rho=[0.5]))
    with pytest.raises(InputError, match="GB of memory"):
        sample_planted(planted(10**7, x=1))
    with pytest.raises(InputError, match="too strong"):
        sample_databases(database(5, dims=1, information=1000))
