"""No estimator may learn the truth from the order of rows and columns."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from alignlimits.numerics.estimators.assignment import rows, solving
from alignlimits.numerics.estimators.classical import matching_distance, max_likelihood, max_row
from alignlimits.numerics.estimators.density import information_density
from alignlimits.theory.core.exceptions import InputError

FORMS = {
    "array": lambda n, m: np.ones((n, m)),
    "columns first": lambda n, m: np.ones((n, m), order="F"),
    "integers": lambda n, m: np.ones((n, m), np.int8),
    "sparse": lambda n, m: csr_array(np.ones((n, m))),
    "density": lambda n, m: information_density(np.ones((n, 2)), np.ones((m, 2)), 0.5),
}


@pytest.fixture(params=["every entry", "candidates"])
def either_solver(request, monkeypatch):
    if request.param == "candidates":
        monkeypatch.setattr(rows, "SMALL", 0)
        monkeypatch.setattr(solving, "SMALL", 0)
        monkeypatch.setattr(solving, "_DENSE_BUDGET", -1e9)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("shape", [(50, 50), (30, 70), (70, 30)])
def test_equal_scores_give_a_random_matching(form, shape, either_solver):
    scores, identity = FORMS[form](*shape), np.arange(shape[0])
    found = [max_likelihood(scores, floor=floor) for floor in (None, 0)]
    found += [] if form == "sparse" else [max_row(scores)]
    assert all(np.count_nonzero(columns == identity) <= 5 for columns in found)
    assert (found[0] >= 0).sum() == len(set(found[0]) - {-1}) == min(shape)
    if shape[0] != shape[1]:  # Neither the first rows nor the first columns are preferred.
        assert (found[0][30:] >= 0).any() if shape[0] > 30 else found[0].max() >= 30


@pytest.mark.parametrize("estimator", [max_likelihood, max_row])
def test_binary_features_err_as_often_with_an_unshuffled_truth(estimator):
    rng, n, differences = np.random.default_rng(0), 100, []
    for _ in range(60):
        a = rng.choice([-1, 1], (n, 8))
        scores, truth = a @ (a * rng.choice([-1, 1], a.shape, p=[0.05, 0.95])).T, rng.permutation(n)
        plain = matching_distance(estimator(scores), np.arange(n))
        differences.append(
            plain - matching_distance(estimator(scores[:, np.argsort(truth)]), truth)
        )
    assert abs(np.mean(differences)) < 4 * np.std(differences) / np.sqrt(60) < 4


def test_a_seed_fixes_the_choice_and_does_not_replay_the_truth():
    scores = np.zeros((40, 40))
    assert (max_likelihood(scores) == max_likelihood(scores, seed=0)).all()
    assert (max_likelihood(scores) != max_likelihood(scores, seed=1)).any()
    assert matching_distance(max_likelihood(scores), np.random.default_rng(0).permutation(40)) > 34
    with pytest.raises(InputError, match="seed must be"):
        max_row(scores, seed=-1)
