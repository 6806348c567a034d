import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, load_diabetes

from alignlimits.numerics.linking.tables import matching
from alignlimits.numerics.linking.tables.alignment import align
from alignlimits.views.text.linkage import linkage_summary


def first(count):
    return [(row, row) for row in range(count)]


def right(linkage):
    return linkage.matches["a_id"] == linkage.matches["b_id"]


def garbled(table, share, rng):
    return np.where(rng.random(table.shape) < share, rng.permuted(table, axis=0), table)


def test_values_that_are_copied_or_garbled():
    a = load_diabetes(scaled=False).data
    b = garbled(a, 0.2, np.random.default_rng(0))
    rows, columns = linear_sum_assignment(cdist(*(t[30:] / a.std(0) for t in (a, b)), "cityblock"))
    linkage = align(a, b, first(30))
    assert right(linkage).mean() > 0.98 > (rows == columns).mean()
    assert len(linkage.agreement) == 10


def test_tables_in_which_few_records_are_complete():
    data, rng = load_breast_cancer().data, np.random.default_rng(0)
    data = np.where(rng.random(data.shape) < 0.2, np.nan, data)[rng.permutation(len(data))]
    linkage = align(data[:, :10], pd.DataFrame(data[:, 20:]).add_prefix("worst"), first(284))
    assert (
        0.45 < right(linkage).mean() == pytest.approx(linkage.forecast.accuracy.estimate, abs=0.1)
    )


def test_gaps_under_a_given_covariance():
    a, noise = np.random.default_rng(0).normal(size=(2, 100, 8))
    b, covariance = 0.999 * a + 0.045 * noise, np.kron([[1, 0.999], [0.999, 1]], np.eye(8))
    a[::2, 0] = b[::3, 1] = np.nan
    assert right(align(a, b, covariance=covariance)).all()


@pytest.mark.parametrize("kind", ["text", "category", "recoded", "date"])
def test_each_kind_of_column_is_evidence(kind):
    rng = np.random.default_rng(0)
    codes, x = rng.integers(8, size=300), rng.normal(size=(300, 1))
    words = pd.Series(codes).map("Word{}".format)
    dates = pd.Series(pd.to_datetime(codes, unit="D"))
    own, theirs = {
        "text": (words, " " + words.str.upper()),
        "category": (words.astype("category"), words.astype(object)),
        "recoded": (words, "Other" + words),
        "date": (dates, dates.dt.date),
    }[kind]
    a, b = pd.DataFrame(x), pd.DataFrame(x + rng.normal(size=x.shape) / 50)
    without = right(align(a, b, first(150))).mean()
    linkage = align(a.assign(p=own), b.assign(q=theirs.mask(rng.random(300) < 0.05)), first(150))
    assert right(linkage).mean() > without + 0.25


@pytest.mark.parametrize("large", [False, True])
def test_tables_of_text_alone(monkeypatch, large):
    if large:
        monkeypatch.setattr(matching, "_MOST_STORED", 100**2)
    rng = np.random.default_rng(0)
    a = rng.integers(60, size=(200, 4)).astype(str)
    linkage = align(a, garbled(a, 0.1, rng), first(30), overlap=1)
    assert right(linkage).mean() > 0.95
    assert linkage.matches["b_id"].nunique() == 170
    assert "Model" not in linkage_summary(linkage)


@pytest.mark.parametrize("overlap", [0, 0.5, 1])
def test_confidence_with_thirty_pairs_at_every_overlap(overlap):
    runs = []
    for rng in map(np.random.default_rng, range(3)):
        people = rng.permutation(load_diabetes().data)
        noisy = people + people.std(axis=0) * rng.standard_t(3, people.shape) / 7
        others = np.r_[: 30 + round(200 * overlap), 230 : 430 - round(200 * overlap)]
        linkage = align(people[:230], pd.DataFrame(noisy).iloc[others], first(30))
        runs.append(linkage.matches.assign(right=right(linkage)))
        assert (
            linkage.expected_right.low - 5
            <= right(linkage).sum()
            <= linkage.expected_right.high + 5
        )
    matches = pd.concat(runs)
    sure = matches[matches["confidence"] >= 0.8]
    if overlap:
        assert len(sure) > 200 * overlap
        assert sure["right"].mean() == pytest.approx(sure["confidence"].mean(), abs=0.05)
    else:
        assert not (matches["confidence"] >= 0.5).any()


def test_wrong_known_pairs_are_named_and_do_no_harm():
    a, noise = np.random.default_rng(0).normal(size=(2, 400, 4))
    wrong = [(0, 1), (1, 2), (2, 3), (3, 0)]
    linkage = align(a, (a + noise / 30) @ noise[:4], wrong + first(50)[4:])
    assert list(linkage.suspect_pairs) == wrong
    assert "look wrong: 0 with 1, 1 with 2" in linkage_summary(linkage)
    assert right(linkage).mean() > 0.98


def test_bayes_keeps_only_the_matches_that_are_likely():
    a, noise = np.random.default_rng(0).normal(size=(2, 500, 6))
    every, likely = (
        align(a, a + noise / 2, first(200), estimator=name) for name in ("max-likelihood", "bayes")
    )
    matched = likely.matches["b_id"].dropna()
    assert matched.is_unique
    assert right(likely).sum() / len(matched) > right(every).mean() + 0.05
    assert likely.forecast.accuracy.estimate == pytest.approx(right(likely).mean(), abs=0.1)
