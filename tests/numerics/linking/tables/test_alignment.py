import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_breast_cancer, load_digits

from alignlimits.numerics.linking.tables.alignment import align
from alignlimits.theory.core.exceptions import InputError


def gaussian(rows, columns, rho, seed=0):
    a, noise = np.random.default_rng(seed).normal(size=(2, rows, columns))
    return a, rho * a + np.sqrt(1 - rho**2) * noise


def first(count):
    return [(row, row) for row in range(count)]


def right(linkage):
    return linkage.matches["a_id"] == linkage.matches["b_id"]


def breast_cancer():
    data = load_breast_cancer().data
    return data[:, :10], data[:, 20:]


def digits():
    return [half.reshape(-1, 32) for half in np.split(load_digits().images, 2, axis=2)]


@pytest.mark.parametrize(("tables", "plain"), [(breast_cancer, 0.80), (digits, 0.05)])
def test_public_data(tables, plain):
    a, b = tables()
    known = np.random.default_rng(0).permutation(len(a))[: len(a) // 2]
    linkage = align(a, b, np.c_[known, known])
    truth, forecast = right(linkage).mean(), linkage.forecast.accuracy
    assert truth > plain
    assert forecast.low < truth < forecast.high
    assert forecast.estimate == pytest.approx(truth, abs=0.1)
    assert linkage.matches["confidence"].mean() == pytest.approx(truth, abs=0.1)


@pytest.mark.parametrize("estimator", ["max-likelihood", "max-row", "threshold"])
def test_forecast_and_model_agree_with_gaussian_truth(estimator):
    a, b = gaussian(4100, 12, 0.87)
    linkage = align(a, b, first(1000), estimator=estimator)
    truth, forecast = right(linkage).mean(), linkage.forecast
    assert forecast.accuracy.estimate == pytest.approx(truth, abs=0.05)
    if forecast.model_estimator == estimator:
        assert forecast.model_accuracy == pytest.approx(truth, abs=0.05)
    assert linkage.information == pytest.approx(-6 * np.log(1 - 0.87**2), abs=0.4)
    for _, group in right(linkage).groupby(pd.qcut(linkage.matches["confidence"], 2)):
        chances = linkage.matches["confidence"][group.index]
        assert chances.mean() == pytest.approx(group.mean(), abs=0.08)


@pytest.mark.parametrize(("pairs", "columns"), [(20, 30), (60, 10)])
def test_unrelated_tables_show_no_information(pairs, columns):
    linkage = align(*gaussian(200, columns, 0), first(pairs))
    assert linkage.information < 0.3
    assert linkage.forecast.accuracy.estimate < 0.05
    assert linkage.matches["flag"].isin(["unmatched", "doubtful"]).all()


@pytest.mark.parametrize("orphans", [0, 10, 150])
def test_records_without_partners_are_left_unmatched(orphans):
    a, b = gaussian(380, 10, 0.99)
    b[380 - orphans :] = gaussian(orphans, 10, 0, seed=1)[0]
    linkage = align(a, b, first(80))
    has_partner = linkage.matches["a_id"] < 380 - orphans
    assert right(linkage)[has_partner].all()
    assert (linkage.matches["flag"][~has_partner] == "unmatched").sum() >= 0.95 * orphans
    assert linkage.overlap.low <= has_partner.mean() <= linkage.overlap.high
    assert align(a, b, first(80), overlap=1).matches["b_id"].notna().all()


@pytest.mark.parametrize(("rows", "candidates"), [(100, 300), (300, 100), (41, 41), (300, 41)])
def test_unequal_sizes(rows, candidates):
    a, b = gaussian(300, 8, 0.995)
    linkage = align(a[:rows], b[:candidates, :7], first(40))
    assert list(linkage.matches["a_id"]) == list(range(40, rows))
    assert right(linkage).sum() == linkage.matches["b_id"].count() == min(rows, candidates) - 40


@pytest.mark.parametrize("estimator", ["max-likelihood", "max-row"])
def test_order_and_row_numbers_give_nothing_away(estimator):
    a, b = (np.c_[np.tile(t, (4, 1)), :320] for t in gaussian(80, 6, 0.999))
    linkage = align(a, b, first(80), estimator=estimator)
    assert right(linkage).mean() == pytest.approx(1 / 3, abs=0.12)
    assert linkage.matches["flag"].str.contains("tie").all()
    assert linkage.matches["confidence"].max() <= 1 / 3
    assert linkage.forecast.accuracy.estimate < 0.5
    assert not linkage.matches.equals(align(a, b, first(80), estimator=estimator, seed=1).matches)


def test_containers_agree_and_columns_may_be_degenerate():
    a, b = gaussian(80, 5, 0.999)
    a = np.c_[a, np.ones(80), 1e12 * a[:, 0]]
    ids = [f"{row:03}" for row in range(80)]
    framed = align(pd.DataFrame(a, ids), pd.DataFrame(b, ids), {id: id for id in ids[:30]})
    assert right(framed).all()
    assert "Constant in A, so of no use: 5." in framed.notes
    stored = align(sparse.csc_matrix(a), sparse.coo_array(b), first(30))
    assert stored.matches["score"].to_numpy() == pytest.approx(framed.matches["score"].to_numpy())


def test_known_pairs_that_are_the_easy_ones():
    a, b = gaussian(200, 5, 0.999)
    a[80:], b[80:] = a[80], b[80]
    assert "not a random sample" in align(a, b, first(50)).notes[-1]


def test_wide_sparse_tables():
    a = sparse.random_array((40, 5000), density=0.01, rng=np.random.default_rng(0))
    b = a.multiply(np.random.default_rng(1).random(a.shape) < 0.8)
    assert right(align(a, b, first(10))).mean() > 0.8


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pairs": first(4)}, "at least 5"),
        ({"pairs": first(20)}, "none is left"),
        ({"pairs": [(0, 0), (1, 20)]}, "pair 1: 20 is not an id of B"),
        ({"pairs": [(0, 0), (0, 1)]}, "pair 1: 0 is a repeat of A"),
        ({"pairs": [0, 1]}, "an id of A and an id of B"),
        ({"a": pd.DataFrame({"x": [1, np.inf]}, ["p", "q"])}, "A, row 'q', column 'x'"),
        ({"b": pd.DataFrame({"x": [1j, 2]})}, "B, column 'x'"),
        ({"a": pd.DataFrame({"x": [1, 2]}, ["p", "p"])}, "repeats the id 'p'"),
        ({"a": np.ones((20, 2))}, "Every column of A is constant"),
        ({"covariance": np.eye(3)}, "covariance is 3 × 3"),
        ({"mean": np.zeros(4)}, "without a covariance"),
        ({"estimator": "best"}, "no estimator"),
    ],
)
def test_bad_input(change, message):
    a, b = gaussian(20, 2, 0.9)
    with pytest.raises(InputError, match=message):
        align(**{"a": a, "b": b, "pairs": first(10)} | change)
