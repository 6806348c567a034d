"""The three estimators of Section 2.2.3, and their distance from the truth.

Scores are any 2-D array of real numbers, read as float64, or an `information_density`, whose
matrix is never built. A score of -inf forbids a pair; NaN and +inf are refused. Ties are broken
at random by a seed, so that the order of the rows and columns cannot favour any matching.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse

from ...theory.core.exceptions import InputError
from ..runtime.memory import require_memory
from .assignment.rows import best_columns, map_reaching
from .assignment.scores import Scores, Stored, real_array
from .assignment.solving import solve, solve_sparse
from .assignment.ties import TieSeed, tie_breaker
from .density import Density

_BYTES_A_PAIR = 48


class Pairs(NamedTuple):
    rows: NDArray[np.int64]
    columns: NDArray[np.int64]


class BestTwo(NamedTuple):
    columns: NDArray[np.int64]
    scores: NDArray[np.float64]


def max_likelihood(
    scores: Any, *, floor: float | None = None, seed: TieSeed = 0
) -> NDArray[np.int64]:
    """Each row's column in the matching of greatest total score; -1 for a row left over.

    Parameters
    ----------
    scores
        An array, an `information_density`, or a SciPy sparse matrix whose absent pairs are
        forbidden.
    floor
        What an unmatched row scores, so that no pair below it is matched. Without a floor, all of
        the shorter side is matched.
    seed
        A whole number or a NumPy generator, which breaks ties.

    Examples
    --------
    >>> max_likelihood([[4, 3], [3, 0]])
    array([1, 0])
    >>> max_likelihood([[4, 3], [3, 0]], floor=2.5)
    array([ 0, -1])
    """
    floor, rng = checked_floor(floor), tie_breaker(seed)
    if not issparse(scores):
        return solve(as_scores(scores), floor, rng)
    if scores.ndim != 2 or scores.dtype.kind == "c":
        raise InputError("Sparse scores must be a 2-D matrix of real numbers.")
    return solve_sparse(scores, floor, rng)


def max_row(scores: Any, *, seed: TieSeed = 0) -> NDArray[np.int64]:
    """Each row's best column, whatever the other rows choose; -1 if all are forbidden.

    >>> max_row([[4, 3], [3, 0]])
    array([0, 0])
    """
    return best_columns(as_scores(scores), 1, tie_breaker(seed))[0][:, 0]


def best_two(scores: Any, *, seed: TieSeed = 0) -> BestTwo:
    """Each row's best and second-best column, and their scores; -1 and -inf where there is none."""
    return BestTwo(*best_columns(as_scores(scores), 2, tie_breaker(seed)))


def threshold_test(scores: Any, threshold: float | None = None) -> Pairs:
    """All pairs whose score reaches the threshold, by row. The default is log |V|.

    >>> threshold_test([[4, 3], [3, 0]], 3.5)
    Pairs(rows=array([0]), columns=array([0]))
    """
    scores = as_scores(scores)
    threshold = math.log(max(*scores.shape, 1)) if threshold is None else float(threshold)
    if not math.isfinite(threshold):
        raise InputError(f"The threshold cannot be {threshold}.")
    width, found = max(scores.shape[1], 1), 0

    def keep(rows: NDArray[np.int64], columns: NDArray[np.int64]) -> NDArray[np.int64]:
        nonlocal found
        found += len(rows)
        require_memory(_BYTES_A_PAIR * found, f"Listing {found:,} pairs above the threshold")
        return rows * width + columns

    pairs = np.concatenate([np.empty(0, np.int64), *map_reaching(scores, threshold, keep)])
    pairs.sort()
    return Pairs(*np.divmod(pairs, width))


def matching_distance(estimate: ArrayLike | Pairs, truth: ArrayLike) -> float:
    """d(M̂, M) of Section 2.2.4: half the number of pairs that are in only one of the two.

    Parameters
    ----------
    estimate
        Each row's column or -1, or the `Pairs` of a threshold test.
    truth
        Each row's true column, or -1.

    Examples
    --------
    >>> matching_distance([1, 0, 2, -1], [0, 1, 2, 3])
    2.5
    """
    truth = _columns("truth", truth)
    if isinstance(estimate, Pairs):
        if len(estimate.rows) and np.max(estimate.rows) >= len(truth):
            raise InputError(f"The estimate has more rows than the truth's {len(truth)}.")
        claimed, right = len(estimate.rows), truth[estimate.rows] == estimate.columns
    else:
        columns = _columns("estimate", estimate)
        if len(columns) != len(truth):
            raise InputError(f"The estimate has {len(columns)} rows, and the truth {len(truth)}.")
        claimed, right = np.count_nonzero(columns >= 0), (columns == truth) & (columns >= 0)
    return float((claimed + np.count_nonzero(truth >= 0)) / 2 - np.count_nonzero(right))


def _columns(name: str, values: ArrayLike) -> NDArray[np.integer]:
    columns = np.asarray(values)
    if columns.ndim != 1 or (columns.size and columns.dtype.kind not in "iu"):
        raise InputError(f"The {name} must list one whole column number for each row.")
    return columns


def checked_floor(floor: float | None) -> float:
    """The score of an unmatched row; -inf if none may stay so."""
    floor = -math.inf if floor is None else float(floor)
    if not floor < math.inf:
        raise InputError(f"The floor cannot be {floor}.")
    return floor


def as_scores(scores: Any) -> Scores:
    """A user's dense scores, checked."""
    if isinstance(scores, Density | Stored):
        return scores
    if issparse(scores):
        raise InputError("Only max_likelihood takes sparse scores.")
    if isinstance(scores, np.ma.MaskedArray):
        scores = np.ma.filled(scores.astype(np.float64), -np.inf)
    matrix = real_array("The scores", scores)
    if matrix.ndim != 2:
        raise InputError(f"The scores must be a 2-D array, not of shape {matrix.shape}.")
    return Stored(matrix)
