"""Whole samples of any model as scores, and a user's estimator on them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import issparse

from ...theory.core.exceptions import InputError
from ..array_types import Floats, Indices
from ..estimators.assignment.scores import Scores, Stored, check_rows
from ..estimators.assignment.ties import Order
from ..estimators.classical import Pairs, as_scores, matching_distance
from ..estimators.density import canonical_density
from ..models.discrete import DiscreteFeatures
from ..models.model import Model, ModelKind
from ..models.sampling import correlated_tables, feature_laws, hidden_truth, sample_planted
from ..models.user_functions import UserFunction
from ..runtime.memory import require_memory

Sampler = Callable[[np.random.Generator], tuple[Scores, Indices]]


def sampler(model: Model) -> Sampler:
    """A function that draws log-likelihood ratios, and a truth that their order does not betray."""
    n, m = model.n, model.columns
    if model.sampler:
        return partial(_custom, model.sampler, n)
    if model.discrete:
        return partial(_discrete, model.discrete, n, m)
    if model.kind is ModelKind.PLANTED:
        return partial(_planted, model)
    return partial(_gaussian_databases, n, m, *feature_laws(model))


def own_estimator_errors(draw: Sampler, estimator: UserFunction, rng: np.random.Generator) -> float:
    """d(M̂, M) of a user's estimator on a fresh sample, which it gets as a float64 array."""
    scores, truth = draw(rng)
    estimate = estimator(np.asarray(scores, np.float64))
    try:
        if isinstance(estimate, tuple) and len(estimate) == 2 and np.ndim(estimate[0]) == 1:
            estimate = _pairs(*estimate, scores.shape)
        else:
            _require_columns(estimate, scores.shape)
        return matching_distance(estimate, truth)
    except InputError as error:
        raise InputError(f"The estimator {estimator} gave an unusable result. {error}") from None


def _pairs(rows: Any, columns: Any, shape: tuple[int, int]) -> Pairs:
    """The distinct pairs among these, as `threshold_test` or SciPy's solver gives them."""
    try:
        return Pairs(*np.divmod(np.unique(np.ravel_multi_index((rows, columns), shape)), shape[1]))
    except (TypeError, ValueError):
        raise InputError(
            f"Its rows and columns must be places in scores of shape {shape}."
        ) from None


def _require_columns(values: Any, shape: tuple[int, int]) -> None:
    (n, m), columns = shape, np.asarray(values)
    if columns.shape != (n,) or columns.dtype.kind not in "iu":
        raise InputError(f"It must list one whole column number for each of the {n} rows.")
    if columns.min() < -1 or columns.max() >= m:
        raise InputError(f"Its columns must be from 0 to {m - 1}, or -1 for none.")


def _planted(model: Model, rng: np.random.Generator) -> tuple[Scores, Indices]:
    scores, truth = sample_planted(model, rng)
    return Stored(scores), truth


def _gaussian_databases(
    n: int, m: int, rho: Floats, noise: Floats, rng: np.random.Generator
) -> tuple[Scores, Indices]:
    a, b, _, truth = correlated_tables(n, m, rho, noise, rng)
    return canonical_density(a, b, rho, noise), truth


def _discrete(
    features: DiscreteFeatures, n: int, m: int, rng: np.random.Generator
) -> tuple[Scores, Indices]:
    truth = hidden_truth(n, m, rng)
    return Stored(features.scores(*features.tables(truth, m, rng))), truth


def _custom(sample: UserFunction, n: int, rng: np.random.Generator) -> tuple[Scores, Indices]:
    drawn = sample(rng)
    try:
        if not isinstance(drawn, tuple | list) or len(drawn) != 2:
            raise InputError("It must be a pair: the scores, and each row's true column.")
        scores = as_scores(_filled(drawn[0]) if issparse(drawn[0]) else drawn[0])
        if scores.shape[0] != n:
            raise InputError(f"Its scores have {scores.shape[0]} rows, and n is {n}.")
        if isinstance(scores, Stored):
            check_rows(scores.matrix.max(axis=1, initial=0).astype(np.float64), np.arange(n))
        truth = _checked_truth(drawn[1], scores.shape)
    except InputError as error:
        raise InputError(f"The model {sample} drew an unusable sample. {error}") from None
    # After this shuffle not even a user's estimator can gain from breaking ties by position.
    order = Order.of(scores.shape, rng)
    places = np.append(np.argsort(order.columns), -1)
    return scores.select(*order), places[truth[order.rows]]


def _checked_truth(values: Any, shape: tuple[int, int]) -> Indices:
    try:
        _require_columns(values, shape)
    except InputError as error:
        raise InputError(f"Check its truth. {error}") from None
    truth = np.asarray(values, np.int64)
    if np.bincount(truth + 1)[1:].max(initial=0) > 1:
        raise InputError("Its truth gives one column to two rows.")
    return truth


def _filled(sparse: Any) -> Floats:
    """The array of sparse scores, whose absent pairs are forbidden."""
    require_memory(16 * sparse.shape[0] * sparse.shape[1], "This sample as an array")
    entries, matrix = sparse.tocoo(copy=True), np.full(sparse.shape, -np.inf)
    entries.sum_duplicates()
    matrix[entries.coords] = entries.data
    return matrix
