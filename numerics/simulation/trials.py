"""One trial of an estimator on a model, and what it costs."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...theory.core.estimator import Estimator
from ...theory.core.exceptions import InputError
from ..array_types import Indices
from ..estimators.assignment.planted import hidden_weights_bytes, solve_planted
from ..estimators.assignment.rows import best_columns, map_reaching
from ..estimators.assignment.scores import Scores, Stored
from ..estimators.assignment.solving import solve
from ..estimators.assignment.tails import NormalTails, Tails, monotone_tails
from ..estimators.assignment.tree import MOST_FEATURES
from ..estimators.bayes import bayes
from ..estimators.classical import matching_distance
from ..models.model import Model, ModelKind
from ..models.sampling import Seed, least_noise, planted_weights, true_mean
from ..models.user_functions import UserFunction
from ..runtime.memory import require_memory
from . import planted_trials as unbuilt
from .samples import Sampler, own_estimator_errors, sampler

Trial = Callable[[np.random.Generator], float]
Estimate = Callable[[np.random.Generator], tuple[Indices, Indices]]

MAX_EXTRA = 10**18
MAX_DISCRETE_EXTRA = 10**12  # SciPy resolves the tails of discrete laws only down to 1e-15.

_DENSE_PLANTED = 500**2
_RESOLVED_NOISE = 1e-26
_SPARSE_DEGREE = 50
_BYTES_A_BELIEF = 150


class Cost(NamedTuple):
    """Rough needs of one trial: they size batches and pools, and never touch a result."""

    memory: int
    seconds: float


def likelihood_trial(model: Model, seed: Seed = None) -> tuple[Indices, Indices]:
    """The maximum-likelihood estimate and the truth of one fresh sample: each row's column.

    >>> from alignlimits.numerics.models.model import planted
    >>> estimate, truth = likelihood_trial(planted(20_000, x=3), seed=1)
    >>> bool((estimate == truth).all())
    True
    """
    require_memory(trial_cost(model, Estimator.MAX_LIKELIHOOD).memory, "One trial")
    return _matcher(model, Estimator.MAX_LIKELIHOOD)(np.random.default_rng(seed))


def prepare_trial(
    model: Model, estimator: Estimator | UserFunction, threshold: float | None = None
) -> Trial:
    """A function that draws a fresh sample, runs the estimator and returns d(M̂, M)."""
    if isinstance(estimator, UserFunction):
        return partial(own_estimator_errors, sampler(model), estimator)
    # Counting is quicker than the distance, and equal to it where every row has a column.
    complete = model.sampler is None and estimator is not Estimator.BAYES
    distance = _differences if complete else matching_distance
    if estimator in (Estimator.MAX_LIKELIHOOD, Estimator.BAYES):
        run = _matcher(model, estimator)
        return lambda rng: distance(*run(rng))
    n, m, by_row = model.n, model.columns, estimator is Estimator.MAX_ROW
    if _is_monotone(model):
        tau = math.log(m) if threshold is None else threshold
        if model.laws and by_row:
            return partial(unbuilt.monotone_row_errors, n, m, model.laws)
        if model.laws:
            return partial(unbuilt.monotone_threshold_errors, n, m, model.laws, tau)
        if by_row:
            return partial(unbuilt.normal_row_errors, n, m, true_mean(model))
        return partial(unbuilt.normal_threshold_errors, n, m, true_mean(model), tau)
    draw = sampler(model)
    if by_row:
        return lambda rng: distance(*_best_by_row(*draw(rng)))
    if threshold is not None and model.is_gaussian and least_noise(model) < _RESOLVED_NOISE:
        raise InputError(
            f"With 1 − ρ² below {_RESOLVED_NOISE}, true pairs' scores are too coarse in float64 "
            "for any threshold but the default."
        )
    return lambda rng: _threshold_errors(*draw(rng), threshold)


def trial_cost(model: Model, estimator: Estimator | UserFunction) -> Cost:
    """What one trial needs. Refuses a model that cannot be simulated on any machine."""
    n, m = model.n, model.columns
    if model.kind is ModelKind.PLANTED and n <= MAX_EXTRA:
        if model.extra > MAX_EXTRA:
            raise InputError("A simulated planted matching may have at most 1e18 extra candidates.")
        if model.laws is None:
            true_mean(model)
        elif model.laws.false.is_discrete and model.extra > MAX_DISCRETE_EXTRA:
            raise InputError("With discrete laws there may be at most 1e12 extra candidates.")
    if model.correlations:
        least_noise(model)
    if isinstance(estimator, UserFunction):
        return _matrix_cost(model)
    matched = estimator in (Estimator.MAX_LIKELIHOOD, Estimator.BAYES)
    if _is_monotone(model):
        cost = _planted_cost(model) if matched else Cost(32 * n, 2e-5 + 4e-8 * min(n, 10**30))
        cost = cost if model.is_gaussian else Cost(cost.memory + 64 * n, 1e-3 + 2 * cost.seconds)
    elif model.is_gaussian:
        cost = _database_cost(n, m, model.dims, matched)
    else:
        cost = _matrix_cost(model)
    if estimator is Estimator.BAYES:
        beliefs = _BYTES_A_BELIEF * (unbuilt.BAYES_DEGREE if _is_monotone(model) else 50) * n
        return Cost(cost.memory + beliefs, 2e-3 + 8 * cost.seconds)
    return cost


def _database_cost(n: int, m: int, dims: int, matched: bool) -> Cost:
    memory = 32 * dims * (n + m) + 80 * m + (900 if matched else 200) * n
    work = n * m * (dims + 40)
    if dims <= MOST_FEATURES:
        work = min(work, 50_000 * (n + m))
    return Cost(memory, 4e-5 + min(work, 10**30) * (6e-11 if matched else 3e-11))


def _matrix_cost(model: Model) -> Cost:
    """The cost of a trial that builds the matrix of scores."""
    entries, values = model.n * model.columns, len(model.discrete.joint[0]) if model.discrete else 1
    features = 32 * model.dims * values * (model.n + model.columns)
    copies = 3 if model.sampler else 2
    return Cost(8 * copies * entries + features, 3e-4 + 5e-8 * min(entries, 10**30))


def _planted_cost(model: Model) -> Cost:
    n, m = model.n, model.columns
    if n > MAX_EXTRA:  # Such an n is refused for its memory, with the estimate.
        return Cost(300 * n, math.inf)
    seconds = min(2e-5 + 2e-8 * n * m, 2e-3 + 3e-6 * n)
    if _has_few_above_background(model):
        return Cost(100 * (_SPARSE_DEGREE * n + m), seconds)
    memory = hidden_weights_bytes(n, m - n, _tails(model))
    return _matrix_cost(model) if _is_mostly_tied(model) else Cost(memory, seconds)


def _is_monotone(model: Model) -> bool:
    """Whether the model is planted, and its false scores can be drawn from the top down."""
    return model.kind is ModelKind.PLANTED and (model.laws is None or model.laws.direction != 0)


def _has_few_above_background(model: Model) -> bool:
    if model.laws is None:
        return False
    least, chance = unbuilt.background(model.laws)
    return least > -math.inf and chance * model.columns <= _SPARSE_DEGREE


def _is_mostly_tied(model: Model) -> bool:
    """Whether so many false scores tie at the top that the matrix is the smaller thing to build."""
    if model.laws is None:
        return False
    return hidden_weights_bytes(model.n, model.extra, _tails(model)) > _matrix_cost(model).memory


def _tails(model: Model) -> Tails:
    if model.laws:
        return monotone_tails(model.laws, model.columns)
    return NormalTails(true_mean(model))


def _matcher(model: Model, estimator: Estimator) -> Estimate:
    """A function that gives the estimate of maximum likelihood or of Bayes, and the truth."""
    n, m, is_bayes = model.n, model.columns, estimator is Estimator.BAYES
    if _is_monotone(model) and n * m > _DENSE_PLANTED:
        if model.laws and _has_few_above_background(model):
            sparse = unbuilt.sparse_bayes if is_bayes else unbuilt.sparse_likelihood
            return partial(sparse, n, m, model.laws)
        if not _is_mostly_tied(model):
            hidden = unbuilt.hidden_bayes if is_bayes else solve_planted
            return partial(hidden, n, m - n, _tails(model))
    draw: Sampler = sampler(model)
    if model.is_gaussian and model.kind is ModelKind.PLANTED and not is_bayes:
        draw = partial(_raw_weights, n, m, true_mean(model))

    def run(rng: np.random.Generator) -> tuple[Indices, Indices]:
        scores, truth = draw(rng)
        return (bayes(scores, seed=rng) if is_bayes else solve(scores, -math.inf)), truth

    return run


def _raw_weights(n: int, m: int, mu: float, rng: np.random.Generator) -> tuple[Scores, Indices]:
    weights, truth = planted_weights(n, m, mu, rng)
    return Stored(weights), truth


def _differences(estimate: Indices, truth: Indices) -> int:
    return int(np.count_nonzero(estimate != truth))


def _best_by_row(scores: Scores, truth: Indices) -> tuple[Indices, Indices]:
    return best_columns(scores, 1)[0][:, 0], truth


def _threshold_errors(scores: Scores, truth: Indices, threshold: float | None) -> float:
    def false_less_true(rows: Indices, columns: Indices) -> int:
        return 2 * _differences(truth[rows], columns) - len(rows)

    tau = math.log(max(scores.shape)) if threshold is None else threshold
    return (np.count_nonzero(truth >= 0) + sum(map_reaching(scores, tau, false_less_true))) / 2
