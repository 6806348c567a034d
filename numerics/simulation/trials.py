"""One trial of an estimator on a model, and what it costs."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr, ndtr

from ...theory.core.estimator import Estimator
from ...theory.core.exceptions import InputError
from ..array_types import Indices
from ..estimators.assignment.planted import hidden_weights_bytes, solve_planted
from ..estimators.assignment.rows import best_columns, map_reaching
from ..estimators.assignment.scores import Scores, Stored
from ..estimators.assignment.solving import solve
from ..estimators.density import canonical_density
from ..models.model import Model, ModelKind
from ..models.sampling import Seed, correlated_tables, feature_laws, planted_weights, true_mean
from ..runtime.memory import require_memory

Trial = Callable[[np.random.Generator], float]

MAX_EXTRA = 10**18

_DENSE_PLANTED = 500**2
_RESOLVED_NOISE = 1e-26
_LARGEST_BINOMIAL = 2**24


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
    return _likelihood(model)(np.random.default_rng(seed))


def prepare_trial(model: Model, estimator: Estimator, threshold: float | None = None) -> Trial:
    """A function that draws a fresh sample, runs the estimator and returns d(M̂, M)."""
    if estimator is Estimator.MAX_LIKELIHOOD:
        run = _likelihood(model)
        return lambda rng: _differences(*run(rng))
    tau = math.log(model.columns) if threshold is None else threshold
    if model.kind is ModelKind.PLANTED:
        sizes = model.n, model.columns, true_mean(model)
        if estimator is Estimator.MAX_ROW:
            return partial(_planted_rows, *sizes)
        return partial(_planted_threshold, *sizes, tau)
    draw = _database_sampler(model)
    if estimator is Estimator.MAX_ROW:
        return lambda rng: _row_errors(*draw(rng))
    if threshold is not None and feature_laws(model)[1].min() < _RESOLVED_NOISE:
        raise InputError(
            f"With 1 − ρ² below {_RESOLVED_NOISE}, true pairs' scores are too coarse in float64 "
            "for any threshold but the default."
        )
    return lambda rng: _threshold_errors(*draw(rng), tau)


def trial_cost(model: Model, estimator: Estimator) -> Cost:
    """What one trial needs. Refuses a model that cannot be simulated on any machine."""
    n, m, dims = model.n, model.columns, model.dims
    matched = estimator is Estimator.MAX_LIKELIHOOD
    if model.kind is ModelKind.DATABASE:
        memory = 32 * dims * (n + m) + 80 * m + (900 if matched else 200) * n
        return Cost(memory, 4e-5 + min(n * m * (dims + 40), 10**30) * (6e-11 if matched else 3e-11))
    if n > MAX_EXTRA:  # Such an n is refused for its memory, with the estimate.
        return Cost(300 * n, math.inf)
    if model.extra > MAX_EXTRA:
        raise InputError("A simulated planted matching may have at most 1e18 extra candidates.")
    mu = true_mean(model)
    if not matched:
        return Cost(32 * n, 2e-5 + 4e-8 * n)
    return Cost(hidden_weights_bytes(n, m - n, mu), min(2e-5 + 2e-8 * n * m, 2e-3 + 3e-6 * n))


def _likelihood(model: Model) -> Callable[[np.random.Generator], tuple[Indices, Indices]]:
    n, m = model.n, model.columns
    if model.kind is ModelKind.DATABASE:
        draw = _database_sampler(model)
    elif n * m <= _DENSE_PLANTED:
        draw = partial(_all_weights, n, m, true_mean(model))
    else:
        return partial(solve_planted, n, m - n, true_mean(model))

    def run(rng: np.random.Generator) -> tuple[Indices, Indices]:
        scores, truth = draw(rng)
        return solve(scores, -math.inf), truth

    return run


def _all_weights(n: int, m: int, mu: float, rng: np.random.Generator) -> tuple[Scores, Indices]:
    weights, truth = planted_weights(n, m, mu, rng)
    return Stored(weights), truth


def _database_sampler(model: Model) -> Callable[[np.random.Generator], tuple[Scores, Indices]]:
    n, m, (rho, noise) = model.n, model.columns, feature_laws(model)

    def draw(rng: np.random.Generator) -> tuple[Scores, Indices]:
        a, b, _, truth = correlated_tables(n, m, rho, noise, rng)
        return canonical_density(a, b, rho, noise), truth

    return draw


def _differences(estimate: Indices, truth: Indices) -> int:
    return int(np.count_nonzero(estimate != truth))


def _row_errors(scores: Scores, truth: Indices) -> float:
    return _differences(best_columns(scores, 1)[0][:, 0], truth)


def _threshold_errors(scores: Scores, truth: Indices, tau: float) -> float:
    def false_less_true(rows: Indices, columns: Indices) -> int:
        return 2 * _differences(truth[rows], columns) - len(rows)

    return (len(truth) + sum(map_reaching(scores, tau, false_less_true))) / 2


def _planted_rows(n: int, m: int, mu: float, rng: np.random.Generator) -> float:
    """A row errs if the best of its false weights, for which −log Φ is exponential, is higher."""
    true = rng.normal(mu, 1, n)
    return int(np.count_nonzero(rng.standard_exponential(n) / (m - 1) < -log_ndtr(true)))


def _planted_threshold(n: int, m: int, mu: float, tau: float, rng: np.random.Generator) -> float:
    cut = tau / mu + mu / 2
    missed = int(np.count_nonzero(rng.normal(mu, 1, n) < cut))
    return (missed + _binomial(n * (m - 1), ndtr(-cut), rng)) / 2


def _binomial(count: int, chance: float, rng: np.random.Generator) -> int:
    """How many of so many uniforms fall below `chance`, for counts far past NumPy's 64 bits.

    The uniform of a given rank is a beta variate, and settles all those on one side of it.
    """
    below = 0
    while count > _LARGEST_BINOMIAL:
        rank = min(count // 2, int(2 * chance * count) + 64)
        value = rng.beta(rank, count + 1 - rank)
        if value > chance:
            count, chance = rank - 1, chance / value
        else:
            below, count = below + rank, count - rank
            chance = (chance - value) / (1 - value)
    return below + int(rng.binomial(count, chance))
