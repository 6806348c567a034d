"""Lazy planted weights: the right optimum, and the dense model's law."""

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.special import ndtr, ndtri
from scipy.stats import ks_2samp, kstest

from alignlimits.numerics.estimators.assignment.planted import (
    HiddenWeights,
    best_matching,
    solve_planted,
)
from alignlimits.numerics.estimators.assignment.tails import NormalTails


class Recorded(HiddenWeights):
    """Keeps what it reveals, and can draw the rest."""

    def __init__(self, n, extra, mu, rng):
        super().__init__(n, extra, NormalTails(mu), rng)
        self.seen = np.full((n, n + extra), -np.inf)

    def reveal(self, *levels):
        edges = super().reveal(*levels)
        np.maximum.at(self.seen, (edges.rows, edges.columns), edges.weights)
        return edges

    def completed(self, share):
        """All weights, where each hidden one is at that share of its conditional law."""
        columns = np.append(self.column_levels, np.full(self.extra, self.extra_level))
        hidden = ndtri(share * ndtr(self.row_levels[:, None] + columns))
        weights = np.where(self.seen > -np.inf, self.seen, hidden)
        weights[np.arange(self.n), self.truth] = self.true_weights
        return weights


def mean(n, x):
    return np.sqrt(2 * x * np.log(n))


@pytest.mark.parametrize("extra", [0, 1, 30, 900])
@pytest.mark.parametrize("x", [0.01, 0.8, 1.2, 2])
def test_no_hidden_weight_could_change_the_matching(extra, x):
    for seed, n in enumerate([2, 3, 10, 40, 100, 100, 100, 200]):
        weights = Recorded(n, extra, mean(n, x), np.random.default_rng(seed))
        columns = best_matching(weights).column_of
        highest = weights.completed(1 - 1e-12)
        assert (columns == linear_sum_assignment(highest, maximize=True)[1]).all()


@pytest.mark.parametrize("extra", [0, 7])
def test_revealed_weights_are_as_many_and_as_high_as_normal_ones(extra):
    rng, n, false = np.random.default_rng(0), 12, []
    for _ in range(400):
        weights = Recorded(n, extra, 1.5, rng)
        best_matching(weights)
        whole = weights.completed(rng.random(weights.seen.shape))
        false.append(whole[weights.truth[:, None] != np.arange(n + extra)])
    assert kstest(np.concatenate(false), "norm").pvalue > 0.001


@pytest.mark.parametrize(
    ("n", "extra", "x", "trials"), [(150, 0, 0.7, 700), (150, 0, 0.3, 100), (120, 200, 0.9, 600)]
)
def test_errors_have_the_dense_models_law(n, extra, x, trials):
    rng, mu, rows, lazy, dense = np.random.default_rng(1), mean(n, x), np.arange(n), [], []
    for _ in range(trials):
        lazy.append(np.not_equal(*solve_planted(n, extra, NormalTails(mu), rng)).sum())
        weights = rng.normal(size=(n, n + extra))
        weights[rows, rows] += mu
        dense.append((linear_sum_assignment(weights, maximize=True)[1] != rows).sum())
    spread = np.sqrt((np.var(lazy) + np.var(dense)) / trials)
    assert abs(np.mean(lazy) - np.mean(dense)) < 3 * spread
    assert 0.03 * np.mean(dense) > (3 + 1.28) * spread  # A 3% shift fails nine times in ten.
    assert ks_2samp(lazy, dense).pvalue > 0.001


def test_few_weights_are_drawn():
    class Counted(HiddenWeights):
        count = 0

        def reveal(self, *levels):
            edges = super().reveal(*levels)
            self.count += len(edges.rows)
            return edges

    n = 20_000
    for extra in (0, 1, n * n):
        weights = Counted(n, extra, NormalTails(mean(n, 1.2)), np.random.default_rng(0))
        assert len(set(best_matching(weights).column_of)) == n
        assert weights.count < 5 * n
