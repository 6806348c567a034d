"""Samples of standard normal variables, covariances, and determinants of block matrices."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from flint import arb

from .expectations import STANDARD_ERRORS
from .score_matrices import Weights, matrix

Diagonal = Callable[[int], float]


@lru_cache(maxsize=64)
def _standard(family: int, index: float, count: int) -> np.ndarray:
    bits = int(np.float64(index).view(np.uint64))
    return np.random.default_rng([family, bits]).standard_normal(count)


def first(u: float, outcomes: Any) -> np.ndarray:
    return _standard(0, u, len(outcomes))


def second(v: float, rho: float, k: float, outcomes: Any) -> np.ndarray | None:
    if abs(rho) >= 1:
        return None
    shared = rho * (v <= k)
    return shared * first(v, outcomes) + (1 - shared**2) ** 0.5 * _standard(1, v, len(outcomes))


def covariance(x: Any, y: Any) -> Any:
    """An estimate, as a ball that is many standard errors wide."""
    left, right = (np.broadcast_to(f(x.outcomes), x.outcomes.shape).astype(float) for f in (x, y))
    products = (left - left.mean()) * (right - right.mean())
    if np.isnan(products).any():
        return None
    return arb(products.mean(), STANDARD_ERRORS * products.std() / len(products) ** 0.5 + 1e-12)


def log_determinant(p: Diagonal, q: Diagonal, cross: Weights, a: float, b: float) -> float | None:
    block = matrix(cross, a, b)
    rows, columns = block.shape
    whole = np.diag([*map(p, range(1, rows + 1)), *map(q, range(1, columns + 1))]).astype(float)
    whole[rows:, :rows] = block.T
    eigenvalues = np.linalg.eigvalsh(whole)
    if abs(eigenvalues).min(initial=1) < 1e-5:
        raise NotImplementedError
    return float(np.log(eigenvalues).sum()) if eigenvalues.min(initial=1) > 0 else None


def singular_value(cross: Weights, a: float, b: float, k: float) -> float:
    values = np.linalg.svd(matrix(cross, a, b), compute_uv=False)
    return float(values[int(k) - 1]) if k in range(1, len(values) + 1) else 0.0
