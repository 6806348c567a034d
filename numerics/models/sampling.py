"""Samples of the two models (Section 2.1), with the true matching hidden by a shuffle."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...theory.core.exceptions import InputError
from ...theory.gaussian.information import planted_mean
from ..array_types import Floats, Indices
from ..runtime.compilation import compiled
from ..runtime.memory import require_memory
from .model import Model, ModelKind, require_gaussian

Seed = int | np.random.Generator | None

MAX_INFORMATION = 10**12
LEAST_NOISE = 1e-200

_COMPILED_FROM = 1500


class Databases(NamedTuple):
    a: Floats
    b: Floats
    rho: Floats
    truth: Indices


class Planted(NamedTuple):
    scores: Floats
    truth: Indices


def sample_databases(model: Model, seed: Seed = None) -> Databases:
    """Two tables in canonical form, where row i of a is the partner of row truth[i] of b.

    >>> from alignlimits.numerics.models.model import database
    >>> a, b, rho, truth = sample_databases(database(100, extra=20, dims=8, x=2), seed=1)
    >>> a.shape, b.shape
    ((100, 8), (120, 8))
    """
    _require_kind(model, ModelKind.DATABASE)
    require_gaussian(model, "A sample in canonical form")
    require_memory(8 * model.dims * (model.n + model.columns), "This sample")
    rho, noise = feature_laws(model)
    return correlated_tables(model.n, model.columns, rho.copy(), noise, np.random.default_rng(seed))


def sample_planted(model: Model, seed: Seed = None) -> Planted:
    """The whole matrix of log-likelihood ratios, where row i's partner is truth[i].

    For Gaussian weights it is W_G = μW − μ²/2 of Section 2.2.2.
    """
    _require_kind(model, ModelKind.PLANTED)
    require_memory(8 * model.n * model.columns, "This sample")
    n, m, rng = model.n, model.columns, np.random.default_rng(seed)
    if model.laws:
        truth, scores = hidden_truth(n, m, rng), model.laws.false_scores((n, m), rng)
        scores[np.arange(n), truth] = model.laws.true_scores(n, rng)
        return Planted(scores, truth)
    mu = true_mean(model)
    weights, truth = planted_weights(n, m, mu, rng)
    weights -= mu / 2
    weights *= mu
    return Planted(weights, truth)


def correlated_tables(
    n: int, columns: int, rho: Floats, noise: Floats, rng: np.random.Generator
) -> Databases:
    """Databases with these `feature_laws`."""
    truth, features = hidden_truth(n, columns, rng), _normals(n + columns, len(rho), rng)
    a, b = features[:n], features[n:]
    _correlate(a, b, rho, noise, truth)
    return Databases(a, b, rho, truth)


def correlated_pairs(rho: Floats, count: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """That many true pairs in canonical form, as two tables whose rows go together in order."""
    rho, (a, b) = np.array(rho, np.float64), rng.standard_normal((2, count, len(rho)))
    _correlate(a, b, rho, (1 - rho) * (1 + rho), np.arange(count))
    return a, b


def planted_weights(n: int, columns: int, mu: float, rng: np.random.Generator) -> Planted:
    """The raw weights W: standard normal, with mean mu on the true pairs."""
    truth, weights = hidden_truth(n, columns, rng), _normals(n, columns, rng)
    weights.ravel()[truth + np.arange(0, n * columns, columns)] += mu
    return Planted(weights, truth)


def hidden_truth(n: int, columns: int, rng: np.random.Generator) -> Indices:
    """A matching drawn uniformly, so that no way of breaking ties can favour it."""
    return rng.permutation(columns)[:n]


@lru_cache(maxsize=1024)
def true_mean(model: Model) -> float:
    """μ, the mean weight of a planted edge."""
    if not 1 / MAX_INFORMATION <= float(model.information) <= MAX_INFORMATION:
        raise InputError("A simulated planted matching needs between 1e-12 and 1e12 nats.")
    return float(planted_mean(model.information))


@lru_cache(maxsize=1024)
def feature_laws(model: Model) -> tuple[Floats, Floats]:
    """Each feature's ρ and 1 − ρ², which keeps its digits where ρ rounds to 1."""
    least_noise(model)
    return model.rho, np.repeat(_noises(model), [count for _, count in model.correlations])


def least_noise(model: Model) -> float:
    """The least 1 − ρ² of any feature. Refuses one that is too small to simulate."""
    least = min(_noises(model))
    if least < LEAST_NOISE:
        raise InputError(f"The signal is too strong to simulate: 1 − ρ² is below {LEAST_NOISE}.")
    return least


@lru_cache(maxsize=1024)
def _noises(model: Model) -> list[float]:
    return [float(1 - value**2) for value, _ in model.correlations]


def _normals(rows: int, columns: int, rng: np.random.Generator) -> Floats:
    """Standard normals. Numba draws NumPy's numbers in a third of the time, after a slow start."""
    if rows * columns < _COMPILED_FROM:
        return rng.standard_normal((rows, columns))
    normals = np.empty((rows, columns))
    _fill_with_normals(normals.ravel(), rng)
    return normals


@compiled
def _fill_with_normals(normals: Floats, rng: np.random.Generator) -> None:
    for place in range(len(normals)):
        normals[place] = rng.standard_normal()


@compiled
def _correlate(a: Floats, b: Floats, rho: Floats, noise: Floats, truth: Indices) -> None:
    for i, j in enumerate(truth):
        for k in range(len(rho)):
            b[j, k] = rho[k] * a[i, k] + np.sqrt(noise[k]) * b[j, k]


def _require_kind(model: Model, kind: ModelKind) -> None:
    if model.kind is not kind:
        raise InputError(f"This needs a {kind} model, not a {model.kind} one.")
