import numpy as np
import pytest
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from alignlimits.numerics.estimators.assignment import rows
from alignlimits.numerics.estimators.assignment.tiles import scan_threads
from alignlimits.numerics.estimators.classical import (
    Pairs,
    best_two,
    matching_distance,
    max_likelihood,
    max_row,
    threshold_test,
)
from alignlimits.numerics.estimators.density import Density, information_density
from alignlimits.numerics.models.model import database
from alignlimits.numerics.models.sampling import sample_databases
from alignlimits.theory.core.exceptions import InputError


@pytest.fixture(params=["built", "never built"])
def either_way(request, monkeypatch):
    if request.param == "never built":
        monkeypatch.setattr(rows, "SMALL", 0)


def density(n, extra, dims, x):
    return information_density(*sample_databases(database(n, extra=extra, dims=dims, x=x), 0)[:3])


@pytest.mark.parametrize("sizes", [(300, 2200, 9, 1), (200, 0, 1, 2.5), (150, 3, 70, 0.01)])
def test_rows_and_thresholds_agree_with_the_matrix(sizes, either_way):
    scores = density(*sizes)
    matrix = np.asarray(scores)
    order, ranked = np.argsort(-matrix, axis=1)[:, :2], np.sort(matrix, axis=None)
    for given in (scores, matrix):
        assert (max_row(given) == order[:, 0]).all()
        columns, values = best_two(given)
        assert (columns == order).all()
        assert values == pytest.approx(np.take_along_axis(matrix, order, axis=1), rel=1e-14)
        for tau in (None, ranked[-50:-48].mean(), ranked[100:102].mean()):
            expected = np.nonzero(matrix >= (np.log(matrix.shape[1]) if tau is None else tau))
            assert np.array_equal(threshold_test(given, tau), expected)


def test_threads_change_nothing():
    scores, found = density(1000, 1200, 5, 1), []
    for limit in (threadpool_limits(1), scan_threads(3)):
        with limit:
            found.append([max_likelihood(scores), max_row(scores), *threshold_test(scores)])
    assert all(map(np.array_equal, *found))


def test_a_score_equal_to_the_threshold_passes(either_way):
    scores = density(50, 0, 4, 1)
    row, column = 7, 9
    passed = threshold_test(scores, float(scores.at(row, column)))
    assert (row, column) in zip(*passed, strict=True)


def test_rows_with_too_few_columns():
    scores = np.array([[-np.inf, -np.inf], [-np.inf, 1e308]])
    assert max_row(scores).tolist() == [-1, 1]
    assert best_two(scores).columns.tolist() == [[-1, -1], [1, -1]]
    assert scores[1, 1] == 1e308
    assert max_row(np.zeros((2, 0))).tolist() == [-1, -1]
    assert len(threshold_test(np.zeros((0, 2))).rows) == 0


def test_masked_pairs_are_forbidden():
    assert max_likelihood(np.ma.masked_equal([[9, 1], [1, 2]], 9)).tolist() == [1, 0]


def test_a_stored_zero_is_allowed_and_an_absent_pair_is_not():
    scores = csr_array(([0.0, -5.0, -1.0], ([0, 0, 1], [0, 1, 1])))
    assert max_likelihood(scores).tolist() == [0, 1]


@pytest.mark.parametrize("estimator", [max_row, best_two, threshold_test])
def test_nan_names_its_row(estimator, either_way):
    terms = np.where(np.arange(30) == 21, np.nan, 0), np.zeros(30)
    scores = Density(np.ones((30, 2)), np.ones((30, 2)), *terms)
    for given in (scores, np.asarray(scores)):
        with pytest.raises(InputError, match="Row 21 of the scores has NaN"):
            estimator(given)


@pytest.mark.parametrize("scores", [[1, 2], [[1, 2], [3]], [["a"]], [[1j]], None])
def test_scores_must_be_a_real_matrix(scores):
    with pytest.raises(InputError, match="The scores must be"):
        max_likelihood(scores)


def test_distance_is_half_the_squared_difference_of_the_matrices():
    rng = np.random.default_rng(0)
    for _ in range(50):
        truth, columns = rng.permutation(6)[:5] - 1, rng.integers(-1, 5, 5)
        true, chosen = (np.equal.outer(c, np.arange(5)) for c in (truth, columns))
        passed = rng.random((5, 5)) < 0.3
        assert matching_distance(columns, truth) == (chosen != true).sum() / 2
        assert matching_distance(Pairs(*np.nonzero(passed)), truth) == (passed != true).sum() / 2
    with pytest.raises(InputError, match="2 rows"):
        matching_distance([0, 1], [0, 1, 2])
