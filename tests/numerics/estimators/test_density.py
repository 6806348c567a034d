import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from alignlimits.numerics.estimators.classical import max_likelihood
from alignlimits.numerics.estimators.density import Density, information_density
from alignlimits.numerics.models.model import database
from alignlimits.numerics.models.sampling import sample_databases
from alignlimits.theory.core.exceptions import InputError
from alignlimits.theory.gaussian.information import feature_density


def test_scores_are_log_likelihood_ratios():
    rng, rho = np.random.default_rng(0), np.array([0.9, -0.5, 0, 0.1, 0.999, 0.3])
    a, b = rng.normal(size=(5, 6)), rng.normal(size=(7, 6))
    joint = multivariate_normal(
        cov=np.block([[np.eye(6), np.diag(rho)], [np.diag(rho), np.eye(6)]])
    )
    pairs = np.concatenate(np.broadcast_arrays(a[:, None], b), axis=2)
    expected = joint.logpdf(pairs) - norm.logpdf(pairs).sum(axis=2)
    scores = information_density(a, b, rho)
    assert np.asarray(scores) == pytest.approx(expected, rel=1e-10)
    assert scores.at(np.arange(5)[:, None], np.arange(7)) == pytest.approx(expected, rel=1e-10)
    assert np.asarray(scores.T.select([6, 2], slice(1, 4))) == pytest.approx(
        expected.T[[6, 2], 1:4]
    )


def test_digits_survive_a_correlation_near_one():
    a, b, rho = 1.5, 1.5 + 2e-7, 1 - 2.0**-45
    expected = feature_density(*map(Fraction, (a, b, rho))).evalf(30)
    assert information_density([[a]], [[b]], rho).at(0, 0) == pytest.approx(float(expected), 1e-9)


def test_from_products():
    rng = np.random.default_rng(0)
    left, right, rows, columns = (rng.normal(size=size) for size in [(3, 2), (4, 2), 3, 4])
    scores = Density.from_products(left, right, rows, columns)
    assert np.asarray(scores) == pytest.approx(left @ right.T + rows[:, None] + columns)


@pytest.mark.parametrize("rho", [1e-6, 0.5, 1 - 1e-9])
def test_rough_tiles_are_within_their_margins(rho):
    rng = np.random.default_rng(0)
    scores = information_density(*rng.standard_t(2, (2, 100, 33)), rho)
    prices = rng.normal(size=100)
    view = scores.view(prices)
    rough = view.tile(np.arange(100), 0, 100)
    error = rough + view.offsets[:, None] - (np.asarray(scores) - prices)
    assert rough.dtype == np.float32 and (abs(error) <= view.margins[:, None]).all()


def test_solving_builds_no_matrix():
    n = 6000
    a, b, rho, truth = sample_databases(database(n, dims=8, x=2.5), 0)
    max_likelihood(information_density(a[:1500], b[:1500], rho))
    tracemalloc.start()
    columns = max_likelihood(information_density(a, b, rho))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (columns == truth).all() and peak < 8 * n * n / 4


def test_a_matrix_that_cannot_fit_is_refused():
    table = np.zeros((10**6, 1))
    with pytest.raises(InputError, match=r"needs about 8,?000 GB"):
        np.asarray(information_density(table, table, 0.5))


@pytest.mark.parametrize(
    ("a", "b", "rho", "message"),
    [
        ([[1, 2]], [[1]], 0.5, "same features"),
        ([[1, 2]], [[1, 2]], [0.5] * 3, "2 features"),
        ([[1]], [[1]], 1, "strictly between"),
        ([[1]], [[1]], np.nan, "strictly between"),
        ([[1]], [[1], [np.nan]], 0.5, "Row 1 of b"),
        ([["one"]], [[1]], 0.5, "real numbers"),
    ],
)
def test_bad_tables(a, b, rho, message):
    with pytest.raises(InputError, match=message):
        information_density(a, b, rho)
