"""With few features the estimators search a tree, and must find just what the matrix gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from alignlimits.numerics import database, information_density, sample_databases
from alignlimits.numerics.estimators import density
from alignlimits.numerics.estimators.assignment import rows, solving
from alignlimits.numerics.estimators.classical import best_two, max_likelihood, threshold_test


@pytest.fixture(scope="module", autouse=True)
def trees_at_any_size():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(density, "_LEAST_FOR_TREES", 1)
        patch.setattr(rows, "SMALL", 0)
        patch.setattr(solving, "SMALL", 0)
        patch.setattr(solving, "_DENSE_BUDGET", 0)
        yield


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    n=st.integers(2, 300),
    extra=st.sampled_from([0, 1, 200]),
    dims=st.integers(1, 4),
    x=st.sampled_from([0.05, 0.6, 1, 2]),
    flipped=st.booleans(),
)
def test_the_tree_agrees_with_the_matrix(n, extra, dims, x, flipped):
    a, b, rho, _ = sample_databases(database(n, extra=extra, dims=dims, x=x), n)
    scores = information_density(*((b, a) if flipped else (a, b)), rho)
    matrix = np.asarray(scores)
    assert scores.geometry is not None
    for floor in (None, 1.0):
        columns = max_likelihood(scores, floor=floor)
        gains = matrix if floor is None else np.maximum(matrix - floor, 0)
        best = gains[linear_sum_assignment(gains, maximize=True)].sum()
        assert gains[columns >= 0, columns[columns >= 0]].sum() == pytest.approx(best, rel=1e-12)
    assert (best_two(scores).columns == np.argsort(-matrix, axis=1)[:, :2]).all()
    for tau in (2.0, -3.0):
        assert np.array_equal(threshold_test(scores, tau), np.nonzero(matrix >= tau))


def test_repeated_points_and_many_features_are_scanned():
    rng = np.random.default_rng(0)
    for table in (rng.integers(3, size=(200, 2)), rng.normal(size=(200, 5))):
        assert information_density(table, table, 0.9).geometry is None
