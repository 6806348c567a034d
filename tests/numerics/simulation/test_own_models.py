"""A user's laws, discrete features, samplers and estimators, through a sweep."""

import os
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array

from alignlimits.numerics import custom, database, load_store, max_row, planted, sweep
from alignlimits.numerics.models.user_functions import fingerprint
from alignlimits.numerics.simulation import trials
from alignlimits.numerics.simulation.samples import sampler
from alignlimits.theory.core.estimator import Estimator
from alignlimits.theory.core.exceptions import InputError

N = 60
LAWS = {
    "exponential": (stats.expon(scale=1 / 2), stats.expon(scale=N)),
    "tied": (stats.binom(6, 0.75), stats.binom(6, 0.25)),
    "two values": (stats.bernoulli(0.8), stats.bernoulli(2 / N)),
    "forbidden pairs": (stats.uniform(0, 3), stats.uniform(0, N)),
    "certain pairs": (stats.uniform(0.9, 0.2), stats.uniform(0, 1)),
}
MEAN = 2.0


def shifted(rng, mean=None, n=20):
    mean = MEAN if mean is None else mean
    return mean * (rng.normal(size=(n, n)) + mean * np.eye(n)) - mean**2 / 2, np.arange(n)


def greedy(scores):
    return scores.argmax(axis=1)


def errors(model, estimator, count=5, **options):
    return sweep(model, estimator, trials=count, **{"workers": 1, **options})[0].errors


@pytest.mark.parametrize("name", ["threshold", "max-row", "max-likelihood"])
@pytest.mark.parametrize(("laws", "extra"), [*((laws, 0) for laws in LAWS), ("exponential", 40)])
def test_trials_without_a_matrix_have_its_law(laws, extra, name, monkeypatch):
    model = planted(N, extra=extra, true=LAWS[laws][0], false=LAWS[laws][1])
    monkeypatch.setattr(trials, "_DENSE_PLANTED", 0)
    monkeypatch.setattr(trials, "_is_mostly_tied", lambda _: False)
    unbuilt = errors(model, name, 25, threshold=1)
    monkeypatch.setattr(trials, "_is_monotone", lambda _: False)
    assert stats.ttest_ind(unbuilt, errors(model, name, 60, threshold=1, seed=1)).pvalue > 0.001


def test_many_ties_at_the_best_score_are_broken_as_in_the_matrix(monkeypatch):
    model = planted(260, true=stats.bernoulli(0.95), false=stats.bernoulli(0.4))
    built = errors(model, "max-likelihood", 40)
    monkeypatch.setattr(trials, "_DENSE_PLANTED", 0)
    unbuilt = errors(model, "max-likelihood", 60)
    assert stats.ttest_ind(built, unbuilt).pvalue > 0.001
    assert stats.ttest_1samp(260 - unbuilt, 0.95 / 0.4).pvalue > 0.001
    assert errors(model, "bayes", 1) == 130
    large = planted(10**5, true=stats.laplace(3), false=stats.laplace())
    assert trials.trial_cost(large, Estimator.MAX_LIKELIHOOD).memory < 1e9


def test_normal_laws_are_the_gaussian_model():
    own, gaussian = (
        planted(2000, true=stats.norm(4), false=stats.norm),
        planted(2000, information=8),
    )
    assert float(own.information) == pytest.approx(8) and not own.is_gaussian
    found = [errors(model, "max-likelihood", 15) for model in (own, gaussian)]
    assert stats.ttest_ind(*found).pvalue > 0.001


@pytest.mark.parametrize("name", list(Estimator))
def test_monotone_laws_need_no_matrix_and_others_do(name):
    n = 10**5
    for true, false in (
        (stats.expon(0, 1 / 3), stats.expon(0, n)),
        (stats.bernoulli(0.9), stats.bernoulli(3 / n)),
    ):
        assert trials.trial_cost(planted(n, true=true, false=false), name).memory < 1e9
    with pytest.raises(InputError, match="GB of memory"):
        errors(planted(10**7, true=stats.norm(0, 0.1), false=stats.norm()), name)


def test_one_law_has_one_recipe_however_it_is_typed(tmp_path):
    store = tmp_path / "store"
    first = errors(planted(N, true=stats.gamma(2, 0, 3), false=stats.expon), "max-row", store=store)
    same = planted(N, true=stats.gamma(scale=3.0, a=2), false=stats.expon(loc=0))
    assert (errors(same, "max-row", store=store) == first).all()
    assert [run.model for run in load_store(store)] == [same]
    assert planted(N, true=stats.expon, false=stats.expon(0, 10**30)).laws.direction == -1


def test_laws_that_scipy_does_not_name_are_kept_apart(tmp_path):
    laws = [stats.rv_histogram(([1, k], [0, 1, 2])) for k in (1, 5, 6)]
    sweep([planted(9, true=law, false=laws[0]) for law in laws[1:]], trials=2, store=tmp_path / "s")
    assert len(load_store(tmp_path / "s")) == 6


@pytest.mark.parametrize("joint", [[[0.45, 0.05], [0.05, 0.45]], [[0.5, 0.1, 0], [0, 0.1, 0.3]]])
def test_discrete_scores_are_log_likelihood_ratios(joint):
    model = database(400, extra=50, joint=joint, dims=3)
    scores, truth = sampler(model)(np.random.default_rng(0))
    matrix = np.asarray(scores)
    true = matrix[np.arange(400), truth]
    assert stats.ttest_1samp(true, float(model.information)).pvalue > 0.001
    assert np.exp(matrix).mean() == pytest.approx(1, abs=0.05)
    assert len(np.unique(matrix)) <= 21  # Equal counts of cells tie exactly.


@pytest.mark.parametrize("estimator", ["max-row", "max-likelihood", greedy, linear_sum_assignment])
def test_no_estimator_gains_from_an_unshuffled_truth(estimator):
    flat = custom(20, lambda _: (np.zeros((20, 20)), np.arange(20)))
    assert errors(flat, estimator, 100).mean() == pytest.approx(19, abs=0.4)


@pytest.mark.parametrize(
    "model",
    [
        custom(20, shifted),
        database(20, extra=3, dims=3, x=1),
        planted(20, true=stats.t(3, 4), false=stats.t(3)),
    ],
)
def test_a_function_sees_the_samples_of_the_named_estimators(model):
    named, own = sweep(model, ["max-row", greedy], trials=9, workers=1)
    assert named.errors.tolist() == own.errors.tolist() and str(own.estimator) == "greedy"


def test_a_sample_may_be_sparse_and_leave_rows_without_partners():
    scores = csr_array(([5.0, 4.0, 3.0], ([0, 1, 2], [1, 0, 2])))
    runs = sweep(custom(3, lambda _: (scores, [1, 0, -1])), trials=2, workers=1)
    assert [run.mean_errors for run in runs] == [0.5] * 3


def test_a_store_keeps_different_functions_of_one_name_apart(tmp_path, monkeypatch):
    store, model = tmp_path / "store", custom(20, shifted, name="mine")
    weak = errors(model, max_row, store=store)
    monkeypatch.setattr(sys.modules[__name__], "MEAN", 30.0)
    assert weak.all() and not errors(model, max_row, store=store).any()
    for estimator in (lambda s: s.argmax(axis=1), lambda s: s.argmin(axis=1)):
        assert (errors(model, estimator, store=store) == errors(model, estimator)).all()
    stored = load_store(store)
    assert len({run.as_json()["fingerprint"] for run in stored}) == len(stored) == 4
    with pytest.raises(InputError, match="but not its code"):
        errors(stored[0].model, "max-row")


def test_a_store_resumes_the_same_functions(tmp_path):
    law, done = stats.norm(1), []
    model = custom(9, lambda rng: (law.logpdf(law.rvs((9, 9), random_state=rng)), np.arange(9)))
    options = {"store": tmp_path / "store", "progress": lambda count, _: done.append(count)}
    first = errors(model, greedy, 4, **options)
    done.clear()
    assert (errors(model, greedy, 6, **options)[:4] == first).all() and done[0] == 4


def test_fingerprints_see_every_way_to_carry_a_parameter():
    class Sampler:
        def __init__(self, mean):
            self.mean = mean

        def __call__(self, rng):
            return shifted(rng, self.mean)

    def variants(mean):
        array, law = np.full(5000, 1.0), stats.norm(mean)
        array[2500] = mean
        return [
            partial(shifted, mean=mean),
            lambda rng: shifted(rng, mean),
            lambda rng, mean=mean: shifted(rng, mean),
            lambda rng: shifted(rng, array.max()),
            lambda rng: shifted(rng, law.mean()),
            Sampler(mean),
            Sampler(mean).__call__,
        ]

    first, again, other = ([*map(fingerprint, variants(mean))] for mean in (2, 2, 3))
    assert first == again and len({*first, *other}) == 14


def test_a_fingerprint_is_the_same_in_another_process_until_a_helper_changes(tmp_path):
    script = (
        "import helper\nfrom alignlimits.numerics.models.user_functions import fingerprint\n"
        "names = {'a', 'b', 'c'}\nprint(fingerprint(lambda rng: helper.draw(rng, names)))"
    )
    found = []
    for number, body in enumerate(["1", "1", "22"]):
        (tmp_path / "helper.py").write_text(f"def draw(rng, names):\n    return {body}\n")
        command = [sys.executable, "-B", "-c", "\n" * number + script]
        environment = os.environ | {"PYTHONHASHSEED": str(number)}
        found.append(subprocess.check_output(command, cwd=tmp_path, env=environment))
    assert found[0] == found[1] != found[2]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: planted(9, true=stats.norm(1)), "both laws"),
        (lambda: planted(9, true=stats.norm(1), false=stats.norm(), x=1), "none of x"),
        (lambda: planted(9, true=stats.poisson(1), false=stats.norm()), "both continuous"),
        (lambda: planted(9, true=stats.expon(scale=-1), false=stats.norm()), "in its range"),
        (lambda: planted(9, true=stats.norm([1, 2]), false=stats.norm()), "one number"),
        (lambda: planted(9, true=stats.gamma, false=stats.norm()), "SciPy law"),
        (lambda: planted(9, true="expon", false=stats.norm()), "SciPy law"),
        (lambda: database(9, joint=[[0.5, 0.4]], dims=2), "add up to 1"),
        (lambda: database(9, joint=[[1.5, -0.5]], dims=2), "negative"),
        (lambda: database(9, joint=[[0.5], [0.25, 0.25]], dims=2), "rows of one length"),
        (lambda: database(9, joint=[[1]]), "needs dims"),
        (
            lambda: errors(
                planted(9, extra=1e13, true=stats.poisson(9), false=stats.poisson(1)), "max-row"
            ),
            "1e12 extra",
        ),
        (lambda: custom(9, np.eye(9)), "must be a function"),
        (lambda: errors(custom(9, shifted), "max-row"), "20 rows, and n is 9"),
        (lambda: errors(custom(3, lambda _: np.eye(3)), "max-row"), "must be a pair"),
        (lambda: errors(custom(2, lambda _: (np.eye(2), [1, 1])), "max-row"), "two rows"),
        (lambda: errors(custom(2, lambda _: (np.eye(2), [1, 2])), "max-row"), "from 0 to 1"),
        (lambda: errors(custom(2, lambda _: ([[0, 0], [0, np.nan]], [0, 1])), greedy), "Row 1"),
        (lambda: errors(planted(5, x=1), lambda s: s), "estimator <lambda> .* whole column"),
        (lambda: errors(planted(5, x=1), lambda s: np.full(5, 5)), "from 0 to 4"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        make()
