"""A joint covariance of a and b features, and the maps that Lemma 4 constructs from it."""

from typing import Any

import numpy as np
from scipy.linalg import block_diag, fractional_matrix_power

from .score_matrices import Weights, matrix


def _joint(entry: Weights, a: int, b: int) -> Any:
    whole = matrix(entry, a + b, a + b)
    is_definite = np.allclose(whole, whole.T) and np.linalg.eigvalsh(whole).min() > 1e-6
    return whole if is_definite else None


def information(entry: Weights, a: int, b: int) -> float | None:
    if (whole := _joint(entry, a, b)) is None:
        return None
    first, second, both = (np.linalg.slogdet(m)[1] for m in (whole[:a, :a], whole[a:, a:], whole))
    return float(first + second - both) / 2


def transformed(entry: Weights, a: int, b: int, row: int, column: int) -> float | None:
    if (whole := _joint(entry, a, b)) is None or not {row, column} <= set(range(1, a + b + 1)):
        return None
    left, right = (np.linalg.inv(np.linalg.cholesky(m)) for m in (whole[:a, :a], whole[a:, a:]))
    u, _, v = np.linalg.svd(left @ whole[:a, a:] @ right.T)
    maps = block_diag(u.T @ left, v @ right)
    return float((maps @ whole @ maps.T)[row - 1, column - 1])


def whitened_norm(entry: Weights, a: int, b: int) -> float | None:
    if (whole := _joint(entry, a, b)) is None:
        return None
    left, right = (fractional_matrix_power(m, -0.5) for m in (whole[:a, :a], whole[a:, a:]))
    return float(np.linalg.norm(left @ whole[:a, a:] @ right, 2))
