import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from alignlimits.numerics.linking.tables import scoring
from alignlimits.numerics.linking.tables.agreement import Agreement
from alignlimits.numerics.linking.tables.canonical import canonical_form
from alignlimits.numerics.linking.tables.gaps import Features, estimate_covariance
from alignlimits.numerics.linking.tables.scoring import Gaussian, Scorer, Shortlist


def with_gaps(left, right, count, rng, share=0.3):
    root = rng.normal(size=(left + right, 2 * (left + right)))
    covariance = root @ root.T
    rows = rng.multivariate_normal(np.zeros(left + right), covariance, count)
    rows[rng.random(rows.shape) < share] = np.nan
    a = Features.of(rows[:, :left].copy(), covariance[:left, :left])
    b = Features.of(rows[:, left:].copy(), covariance[left:, left:])
    return rows, covariance, Gaussian(canonical_form(0 * root[:, 0], covariance, left), a, b)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(1, 5), st.integers(1, 5), st.integers(0, 2**32))
def test_a_score_with_gaps_is_the_likelihood_ratio_of_the_cells_present(left, right, seed):
    rows, covariance, gaussian = with_gaps(left, right, 3, np.random.default_rng(seed))

    def log_density(row, part):
        kept = [column for column in part if not np.isnan(row[column])]
        return (
            multivariate_normal(cov=covariance[np.ix_(kept, kept)]).logpdf(row[kept]) if kept else 0
        )

    scores = gaussian.at(np.arange(3), np.arange(3)[None])
    for (i, j), score in np.ndenumerate(scores):
        pair, size = np.r_[rows[i, :left], rows[j, left:]], left + right
        apart = log_density(pair, range(left)) + log_density(pair, range(left, size))
        assert score == pytest.approx(log_density(pair, range(size)) - apart, abs=1e-6)


def test_a_covariance_is_recovered_through_gaps():
    rows, covariance, _ = with_gaps(2, 2, 2000, np.random.default_rng(0))
    assert estimate_covariance(rows, np.eye(4), 1) == pytest.approx(
        covariance, abs=0.1 * covariance.max()
    )


def test_agreement_is_a_likelihood_ratio_that_favours_rare_values():
    rng = np.random.default_rng(0)
    a = np.array([rng.normal(size=400), 1e3 * (np.arange(400) < 20)])
    b = np.where(rng.random(a.shape) < 0.2, rng.permuted(a, axis=1), a)
    b[0, 0], everyone = np.nan, np.arange(400)
    blank = Agreement.of(a, b)
    agreement = blank.fitted(blank.likelihoods(np.c_[everyone, everyone]))
    numbers, texts = (agreement.at(everyone, everyone[None], weights) for weights in np.eye(2))
    assert np.exp([numbers, texts]).mean(axis=(1, 2)) == pytest.approx(1, abs=0.1)
    assert agreement.mixtures[0, 0] == pytest.approx(0.8, abs=0.06)
    assert not numbers[:, 0].any()
    assert texts[:20].max() > 2 > texts[20:].max()


@pytest.mark.parametrize(("share", "blend"), [(0, False), (0, True), (0.1, False), (0.1, True)])
def test_shortlists_of_large_tables_are_nearly_those_of_the_whole_matrix(monkeypatch, share, blend):
    rows, _, gaussian = with_gaps(3, 3, 200, np.random.default_rng(0), share)
    agreement = Agreement.of(rows[:, :2].T.copy(), rows[:, 3:5].T.copy())
    scorer = Scorer(gaussian, agreement, np.array([0.9, 0.3, 0.3])) if blend else Scorer(gaussian)
    a, b = np.arange(199, 100, -1), np.arange(199, 20, -1)
    expected = Shortlist.of(scorer.at(a, b[None]), 3)
    monkeypatch.setattr(scoring, "_SMALL", 0)
    monkeypatch.setattr(scoring, "_OPERATIONS", 0)
    assert np.isclose(scorer.shortlist(a, b, 3).scores, expected.scores).mean() > (
        0.95 if share else 0.999
    )
