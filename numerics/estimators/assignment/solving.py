"""The way to the best matching for each kind and size of scores."""

from typing import Any, NoReturn

import numpy as np

from ....theory.core.exceptions import InputError
from ...array_types import Floats, Indices
from ...runtime.memory import require_memory
from .dense import LARGEST, solve_dense
from .matching import Edges, Matching
from .pricing import solve_by_pricing, top_values
from .rows import best_columns
from .scan import UnusableScore
from .scores import Scores, Stored, check_rows
from .ties import Order
from .tiles import SMALL
from .tree import Geometry

_DENSE_BUDGET = 2e7  # Entries that the dense solver may read before candidates are tried.
_SHRINK = LARGEST / 2.0**1023 / 4


def solve(scores: Scores, floor: float, rng: np.random.Generator | None = None) -> Indices:
    """Each row's column, or -1. With a floor of -inf, all of the shorter side is matched.

    The generator breaks ties. Without one they go by position, which must then tell nothing.
    """
    n, m = scores.shape
    if n == 0 or m == 0:
        return np.full(n, -1)
    stored = isinstance(scores, Stored)
    flipped = n > m or (n == m and stored and np.isfortran(scores.matrix))
    upright = scores.T if flipped else scores
    order = Order.of(upright.shape, rng)
    # An array gives no hint of its prices, so candidates take longer to pay there.
    budget, columns = _DENSE_BUDGET * (8 if stored else 1), None
    if n * m <= SMALL or (isinstance(upright, Stored) and upright.is_native):
        # Most rows of an easy matrix are placed at first sight, which nothing can beat.
        columns = _by_every_entry(upright, floor, order, budget / max(n, m))
    if columns is None and n * m * min(n, m) > budget:
        columns = _by_pricing(upright if rng is None else order.apply(upright), floor)
        columns = None if columns is None else order.restore(columns)
    if columns is None:
        best_columns(scores, 1)  # This refuses NaN and +inf, and names the row.
        columns = _at_any_cost(upright, floor, order)
    return _inverse(columns, n) if flipped else columns


def solve_sparse(matrix: Any, floor: float, rng: np.random.Generator) -> Indices:
    """`solve` for a SciPy sparse matrix, where only the stored entries may be matched."""
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    (n, m), (rows, columns) = entries.shape, (k.astype(np.int64) for k in entries.coords)
    weights = entries.data.astype(np.float64)
    check_rows(weights, rows)
    kept = weights > floor
    places = Order.of((n, m), rng)
    rows, columns, weights = places.rows[rows[kept]], places.columns[columns[kept]], weights[kept]
    rising = np.argsort(columns if n <= m else rows)  # The order of a row's edges breaks ties too.
    rows, columns, weights = rows[rising], columns[rising], weights[rising]
    if _largest(weights, floor) >= LARGEST:
        weights, floor = weights * _SHRINK, floor * _SHRINK
    edges = Edges(columns, rows, weights) if n > m else Edges(rows, columns, weights)
    row_floors, column_floors = np.full(min(n, m), floor), np.zeros(max(n, m))
    matching = Matching(row_floors, column_floors)
    matching.add(edges)
    matching.solve(row_floors, column_floors)
    if floor == -np.inf and (matching.column_of < 0).any():
        _refuse_infeasible()
    found = matching.row_of if n > m else matching.column_of
    return Order(_inverse(places.rows, n), _inverse(places.columns, m)).restore(found)


def _by_pricing(scores: Scores, floor: float) -> Indices | None:
    try:
        if scores.geometry is not None:
            return _among_points(scores, scores.geometry, floor)
        if not isinstance(scores, Stored):
            return solve_by_pricing(scores, floor)
        # Duals far above the gaps between good scores would round those gaps away.
        rows = top_values(scores, np.zeros(scores.shape[1]))
        with np.errstate(over="ignore", invalid="ignore"):
            gaps = np.concatenate([-np.diff(row[:64]) for row in rows])
            limit = min(np.quantile(gaps, 0.1) * 2.0**30, LARGEST) if len(gaps) else LARGEST
            rounds = 10 + scores.shape[0] // 50  # About the cost of the worst case on every entry.
            return solve_by_pricing(scores, floor, rounds=rounds, largest_dual=limit)
    except UnusableScore:
        return None


def _among_points(scores: Scores, geometry: Geometry, floor: float) -> Indices | None:
    (n, m), trees = scores.shape, (geometry.rows, geometry.columns)
    if geometry.left.shape[1] == 1 and n == m and floor == -np.inf:
        # On a line, the matching of least squared distance keeps the points in order.
        order = Order(*(tree.order[np.argsort(tree.points[:, 0])] for tree in trees))
        return order.restore(np.arange(n))
    columns = solve_by_pricing(scores.in_leaf_order(), floor)
    return None if columns is None else Order(*(tree.order for tree in trees)).restore(columns)


def _by_every_entry(scores: Scores, floor: float, order: Order, budget: float) -> Indices | None:
    matrix, columns = np.ascontiguousarray(scores, np.float64), np.empty(scores.shape[0], np.int64)
    split = floor == -np.inf and len(matrix) == matrix.shape[1] and not isinstance(scores, Stored)
    return columns if solve_dense(matrix, floor, *order, columns, budget, split) else None


def _at_any_cost(scores: Scores, floor: float, order: Order) -> Indices:
    """Solve on every entry, however long that takes. Huge scores are scaled down first."""
    require_memory(17 * scores.shape[0] * scores.shape[1], "Solving these scores")
    matrix = np.asarray(scores, np.float64)
    if _largest(matrix, floor) >= LARGEST:
        matrix, floor = matrix * _SHRINK, floor * _SHRINK
    columns = _by_every_entry(Stored(matrix), floor, order, np.inf)
    return _refuse_infeasible() if columns is None else columns


def _largest(scores: Floats, floor: float) -> float:
    lowest = scores.min(where=scores > -np.inf, initial=0)
    return max(scores.max(initial=0), -lowest, abs(floor) if floor > -np.inf else 0)


def _inverse(rows: Indices, count: int) -> Indices:
    columns, matched = np.full(count, -1), np.flatnonzero(rows >= 0)
    columns[rows[matched]] = matched
    return columns


def _refuse_infeasible() -> NoReturn:
    raise InputError(
        "No full matching avoids the forbidden pairs (scores of -inf, or absent from a sparse "
        "matrix). Give a floor to let rows stay unmatched."
    )
