"""Exact posteriors against enumeration, and belief propagation against the exact ones."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from alignlimits.numerics import (
    bayes,
    database,
    information_density,
    matching_distance,
    max_likelihood,
    planted,
    posteriors,
    sample_databases,
    sample_planted,
    sweep,
)
from alignlimits.numerics.estimators import bayes as module
from alignlimits.numerics.simulation import trials
from alignlimits.theory.core.exceptions import InputError


def enumerated(scores, floor):
    (n, m), chances, total = scores.shape, np.zeros(scores.shape), 0.0
    options = [*range(m), *[-1] * (max(n - m, 0) if floor is None else n)]
    for columns in set(permutations(options, n)):
        pairs = [(i, j) for i, j in enumerate(columns) if j >= 0]
        weight = np.exp(sum(scores[pair] for pair in pairs) + (floor or 0) * (n - len(pairs)))
        total += weight
        for pair in pairs:
            chances[pair] += weight
    return chances / total


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(1, 4), st.integers(1, 4), st.sampled_from([None, -1.0, 2.0]), st.integers(0, 99))
def test_exact_posteriors_are_those_of_all_matchings(n, m, floor, seed):
    rng = np.random.default_rng(seed)
    scores = np.where((rng.random((n, m)) < 0.2) > np.eye(n, m), -np.inf, rng.normal(0, 3, (n, m)))
    expected = enumerated(scores, floor)
    assert posteriors(scores, floor=floor).toarray() == pytest.approx(expected, abs=1e-12)
    assert (
        bayes(scores, floor=floor) == np.where(expected.max(1) > 0.5, expected.argmax(1), -1)
    ).all()


@pytest.mark.parametrize("candidates", [16, 4])
@pytest.mark.parametrize(("extra", "floor"), [(0, None), (1, None), (20, None), (4, 1.0)])
def test_belief_propagation_loses_little_to_the_exact_rule(extra, floor, candidates, monkeypatch):
    rng = np.random.default_rng(0)
    samples = [sample_planted(planted(11, extra=extra, x=0.7), rng).scores for _ in range(30)]
    exact = np.array([posteriors(scores, floor=floor).toarray() for scores in samples])
    monkeypatch.setattr(module, "is_small", lambda *_: False)
    monkeypatch.setattr(module, "_CANDIDATES", candidates)
    beliefs = np.array([posteriors(scores, floor=floor).toarray() for scores in samples])
    least, loss = (np.where(rule > 0.5, 1 - exact, exact).sum() for rule in (exact, beliefs))
    assert least <= loss < 1.03 * least
    assert abs(beliefs - exact)[beliefs > 0].mean() < 0.03


def test_offsets_of_rows_and_columns_change_nothing():
    rng = np.random.default_rng(0)
    scores, _ = sample_planted(planted(200, x=1), rng)
    moved = scores + rng.normal(0, 500, 200) + rng.normal(0, 500, (200, 1))
    assert np.count_nonzero(bayes(moved) != bayes(scores)) <= 3


def test_beliefs_are_calibrated_and_beat_maximum_likelihood():
    a, b, rho, truth = sample_databases(database(2500, dims=30, x=1), seed=1)
    scores = information_density(a, b, rho)
    chances = posteriors(scores)
    sure = chances.max(axis=1).toarray().ravel()
    assert (chances.argmax(axis=1) == truth).mean() == pytest.approx(sure.mean(), abs=0.03)
    fewest, likeliest = (matching_distance(run(scores), truth) for run in (bayes, max_likelihood))
    assert 0.7 < fewest / likeliest < 0.88


@pytest.mark.parametrize(
    "model",
    [
        planted(150, x=0.4),
        planted(150, extra=900, x=1.2),
        planted(150, true=stats.expon(), false=stats.expon(scale=150)),
        planted(150, true=stats.bernoulli(0.9), false=stats.bernoulli(0.01)),
    ],
    ids=lambda model: model.name,
)
def test_trials_without_a_matrix_err_as_often(model, monkeypatch):
    [built] = sweep(model, "bayes", trials=30, workers=1)
    monkeypatch.setattr(trials, "_DENSE_PLANTED", 0)
    [unbuilt] = sweep(model, "bayes", trials=60, workers=1, seed=1)
    assert stats.ttest_ind(built.errors, unbuilt.errors).pvalue > 0.001


@pytest.mark.parametrize("n", [0, 2, 50])
def test_equal_scores_match_nobody(n):
    assert (bayes(np.zeros((n, n))) == np.full(n, -1)).all()


def test_bad_scores_are_refused():
    with pytest.raises(InputError, match="Row 1 of the scores has NaN"):
        bayes([[0, 0], [0, np.nan]])
    with pytest.raises(InputError, match="No full matching"):
        bayes([[0, -np.inf], [0, -np.inf]])
