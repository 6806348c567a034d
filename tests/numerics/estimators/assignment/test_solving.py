"""The optimum against SciPy's, through each of the solver's ways."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array, csr_array

from alignlimits.numerics.estimators.assignment import solving
from alignlimits.numerics.estimators.assignment.pricing import solve_by_pricing
from alignlimits.numerics.estimators.assignment.scores import Stored
from alignlimits.numerics.estimators.classical import max_likelihood
from alignlimits.numerics.estimators.density import Density, information_density
from alignlimits.numerics.models.model import database
from alignlimits.numerics.models.sampling import sample_databases
from alignlimits.theory.core.exceptions import InputError


def mostly(rng, n, m, value):
    """Uniform scores on a hidden matching and a fifth of the other pairs, and value elsewhere."""
    allowed = (rng.random((n, m)) < 0.2) | np.eye(n, m, dtype=bool)[:, rng.permutation(m)]
    return np.where(allowed, rng.random((n, m)), value)


FAMILIES = {
    "normal": lambda rng, n, m: rng.normal(size=(n, m)),
    "constant": lambda rng, n, m: np.full((n, m), 0.1),
    "zero": lambda rng, n, m: np.zeros((n, m)),
    "few values": lambda rng, n, m: rng.integers(-2, 3, (n, m), np.int8),
    "tenths": lambda rng, n, m: rng.integers(0, 30, (n, m)) / 10,
    "boolean": lambda rng, n, m: rng.random((n, m)) < 2 / m,
    "large integers": lambda rng, n, m: 10**15 + rng.integers(0, 50, (n, m)),
    "duplicate rows": lambda rng, n, m: rng.normal(size=(3, m))[rng.integers(3, size=n)],
    "duplicate columns": lambda rng, n, m: rng.normal(size=(n, 3))[:, rng.integers(3, size=m)],
    "near duplicates": lambda rng, n, m: rng.normal(size=m) + 1e-10 * rng.normal(size=(n, m)),
    "rank one": lambda rng, n, m: np.outer(rng.normal(size=n), rng.random(m)),
    "products": lambda rng, n, m: -np.outer(np.arange(n), np.arange(m)),
    "distances": lambda rng, n, m: -abs(rng.random((n, 1)) - rng.random(m)),
    "heavy tails": lambda rng, n, m: rng.standard_cauchy((n, m)),
    "huge": lambda rng, n, m: 1e300 * rng.normal(size=(n, m)),
    "tiny": lambda rng, n, m: 1e-300 * rng.normal(size=(n, m)),
    "mixed scales": lambda rng, n, m: 10 ** rng.uniform(-300, 300, (n, m)),
    "penalties": lambda rng, n, m: mostly(rng, n, m, -1e18),
    "forbidden": lambda rng, n, m: mostly(rng, n, m, -np.inf),
    "float32": lambda rng, n, m: rng.random((n, m), np.float32),
    "strided": lambda rng, n, m: rng.normal(size=(2 * m, 3 * n))[::2, ::-3].T,
    "column order": lambda rng, n, m: np.asfortranarray(rng.normal(size=(n, m))),
}


@pytest.fixture
def by_candidates(monkeypatch):
    """Send small matrices the way that large and hard ones go."""
    monkeypatch.setattr(solving, "_DENSE_BUDGET", -math.inf)


@pytest.fixture(params=["every entry", "candidates"])
def either_way(request):
    if request.param == "candidates":
        request.getfixturevalue("by_candidates")


def assert_optimal(scores, columns, floor=None, tolerance=1e-14):
    matrix, rows = np.asarray(scores, float), np.flatnonzero(columns >= 0)
    assert len(columns) == len(matrix) and len(set(columns[rows])) == len(rows)
    if floor is None:
        assert len(rows) == min(matrix.shape)
    else:
        assert (matrix[rows, columns[rows]] >= floor).all()
        matrix = np.maximum(matrix - floor, 0)
    ours, best = matrix[rows, columns[rows]], matrix[linear_sum_assignment(matrix, maximize=True)]
    assert math.fsum([*best, *-ours]) <= tolerance * abs(best).max(initial=0) * len(best) ** 0.5


def instances(family, count):
    for seed in range(count):
        rng = np.random.default_rng(seed)
        n, m = rng.integers(1, 70, 2)
        matrix = FAMILIES[family](rng, n, m if seed % 2 else n)
        typical = float(np.median(matrix[matrix > -1e17].astype(float)))
        yield matrix, typical if seed % 3 == 0 else None


@pytest.mark.parametrize("family", FAMILIES)
def test_the_optimum_is_scipys(family, either_way):
    for matrix, floor in instances(family, 60):
        exact = matrix.dtype.kind in "bi"
        assert_optimal(matrix, max_likelihood(matrix, floor=floor), floor, 0 if exact else 1e-14)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_optimum_of_a_sparse_matrix_is_scipys(family):
    for matrix, floor in instances(family, 30):
        places = np.nonzero(matrix > -np.inf)
        sparse = coo_array((matrix[places], places), matrix.shape)
        assert_optimal(matrix, max_likelihood(sparse, floor=floor), floor)


@pytest.mark.parametrize("family", ["normal", "tenths", "rank one", "duplicate rows", "forbidden"])
@pytest.mark.parametrize("shape", [(300, 300), (280, 300), (40, 5000)])
def test_candidates_reach_the_optimum_with_no_fallback(family, shape):
    matrix = FAMILIES[family](np.random.default_rng(1), *shape)
    assert_optimal(matrix, solve_by_pricing(Stored(matrix), -math.inf))


@pytest.mark.parametrize("dims", [1, 2, 7, 40])
@pytest.mark.parametrize("x", [0.001, 0.4, 1, 2])
def test_the_optimum_of_databases_is_scipys(dims, x, either_way):
    for seed, (n, extra) in enumerate([(150, 0), (90, 1), (60, 200), (2, 0)]):
        a, b, rho, _ = sample_databases(database(n, extra=extra, dims=dims, x=x), seed)
        scores = information_density(a, b, rho)
        repeated = scores.select(np.arange(n) // 5, np.arange(n) // 3)
        for variant in (scores, scores.T, repeated):
            for floor in (None, 1.0):
                assert_optimal(variant, max_likelihood(variant, floor=floor), floor, 1e-12)


def test_a_database_of_several_tiles():
    a, b, rho, _ = sample_databases(database(1200, extra=1100, dims=6, x=0.9), 0)
    scores = information_density(a, b, rho)
    best = linear_sum_assignment(np.asarray(scores), maximize=True)[1]
    assert (max_likelihood(scores) == best).all()


def test_gaps_that_float32_cannot_see(by_candidates):
    rng = np.random.default_rng(0)
    a, b = 1 + 1e-5 * rng.normal(size=(2, 200, 3))
    scores = information_density(a, b, 0.999)
    best = linear_sum_assignment(np.asarray(scores), maximize=True)[1]
    assert (max_likelihood(scores) == best).all()


@pytest.mark.parametrize("size", [1e12, 1e150, 1.7e308])
def test_one_huge_score_does_not_blur_the_rest(size, either_way):
    matrix = np.random.default_rng(0).normal(size=(80, 80))
    best = linear_sum_assignment(matrix[1:, 1:], maximize=True)[1] + 1
    matrix[0, 0], matrix[0, 1:] = size, -size
    assert max_likelihood(matrix).tolist() == [0, *best]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(-1e200, 1e200)))
def test_any_finite_matrix(matrix):
    assert_optimal(matrix, max_likelihood(matrix))


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_empty_scores(shape):
    tables = (np.zeros((count, 2)) for count in shape)
    for scores in (np.zeros(shape), csr_array(shape), information_density(*tables, 0.5)):
        assert max_likelihood(scores).tolist() == [-1] * shape[0]


@pytest.mark.parametrize("shape", [(40, 40), (40, 60), (60, 40)])
@pytest.mark.parametrize(("value", "name"), [(np.nan, "NaN"), (np.inf, r"\+inf")])
def test_an_unusable_score_names_its_row(shape, value, name, either_way):
    matrix = np.random.default_rng(0).normal(size=shape)
    matrix[37, 5] = value
    terms = np.where(np.arange(shape[0]) == 37, value, 0), np.zeros(shape[1])
    density = Density(np.ones((shape[0], 1)), np.ones((shape[1], 1)), *terms)
    for scores in (matrix, np.asfortranarray(matrix), csr_array(matrix), density):
        with pytest.raises(InputError, match=f"Row 37 of the scores has {name}"):
            max_likelihood(scores)


@pytest.mark.parametrize("allowed", [0, 2])
def test_no_full_matching(allowed, either_way):
    matrix = 1 + np.random.default_rng(0).random((50, 50))
    matrix[:3, allowed:] = -np.inf
    for scores in (matrix, matrix.T, csr_array(np.maximum(matrix, 0))):
        with pytest.raises(InputError, match="No full matching"):
            max_likelihood(scores)
    assert_optimal(matrix, max_likelihood(matrix, floor=0), 0)
