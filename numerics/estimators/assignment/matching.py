"""The solver: a matching of greatest weight on a growing list of edges, with its duals.

Rows and columns are treated alike. Each has a dual and a floor, which is what it is worth
unmatched. A matching is optimal when no edge outweighs the duals of its ends, matched edges equal
them, no dual is below its floor, and every unmatched vertex is at its floor.
"""

from heapq import heappop, heappush
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...array_types import Floats, Indices
from ...runtime.compilation import compiled


class Edges(NamedTuple):
    rows: Indices
    columns: Indices
    weights: Floats

    def where(self, chosen: NDArray[np.bool_]) -> "Edges":
        return Edges(self.rows[chosen], self.columns[chosen], self.weights[chosen])


class Graph(NamedTuple):
    """The edges of vertex i are those from starts[i] to starts[i + 1]."""

    starts: Indices
    targets: NDArray[np.int32]
    weights: Floats


class Matching:
    """Edges, the matching on them, and duals that no edge outweighs.

    Attributes
    ----------
    u, v
        The duals of the rows and of the columns.
    column_of, row_of
        Each row's column and each column's row, or -1.
    """

    def __init__(self, u: Floats, v: Floats) -> None:
        self.u, self.v = u.copy(), v.copy()
        self.column_of, self.row_of = np.full(len(u), -1), np.full(len(v), -1)
        self._by_row = Graph(np.zeros(len(u) + 1, np.int64), np.empty(0, np.int32), np.empty(0))
        self._by_column = self._by_row

    def add(self, edges: Edges, tolerance: float = 0.0) -> float:
        """List more edges, raising duals and unmatching rows where the new ones outweigh them.

        Returns the most by which a new edge did. An excess within the relative tolerance is none.
        """
        starts, targets, weights, excess = _merge(*self._by_row, *edges, *self._state, tolerance)
        self._by_row = Graph(starts, targets, weights)
        self._by_column = Graph(*_transpose(starts, targets, weights, len(self.v)))
        return excess

    def edges(self) -> Edges:
        """All that have been listed."""
        starts, targets, weights = self._by_row
        rows = np.repeat(np.arange(len(self.u)), np.diff(starts))
        return Edges(rows, targets.astype(np.int64), weights)

    def add_columns(self, count: int, dual: float) -> None:
        """Append unmatched columns."""
        self.v = np.concatenate([self.v, np.full(count, dual)])
        self.row_of = np.concatenate([self.row_of, np.full(count, -1)])

    def solve(self, row_floors: Floats, column_floors: Floats) -> None:
        """Make the matching optimal, or stop at a vertex with no floor that cannot be matched."""
        _augment(*self._by_row, *self._state, row_floors)
        _augment(*self._by_column, *self._mirrored, column_floors)

    def centre(self, u: Floats, v: Floats, row_floors: Floats, column_floors: Floats) -> None:
        """Move the duals, as far as the edges allow, until each pair is equally far above u and v.

        Augmenting leaves duals at an extreme, where edges that are not listed outweigh them.
        """
        _lift(*self._by_row, *self._state, u, v, column_floors)
        _lift(*self._by_column, *self._mirrored, v, u, row_floors)

    def settled(self, row_floors: Floats, column_floors: Floats) -> bool:
        """Whether every unmatched vertex is at its floor."""
        waiting_rows = (self.column_of < 0) & (self.u > row_floors)
        return not waiting_rows.any() and not ((self.row_of < 0) & (self.v > column_floors)).any()

    @property
    def _state(self) -> tuple[Floats, Floats, Indices, Indices]:
        return self.u, self.v, self.column_of, self.row_of

    @property
    def _mirrored(self) -> tuple[Floats, Floats, Indices, Indices]:
        return self.v, self.u, self.row_of, self.column_of


@compiled
def _merge(
    starts: Indices,
    targets: NDArray[np.int32],
    weights: Floats,
    rows: Indices,
    columns: Indices,
    new_weights: Floats,
    u: Floats,
    v: Floats,
    column_of: Indices,
    row_of: Indices,
    tolerance: float,
) -> tuple[Indices, NDArray[np.int32], Floats, float]:
    """The graph with the new edges, less those that it has at that weight already."""
    first, following = np.empty(len(u), np.int64), np.empty(len(rows), np.int64)
    listed_at = np.empty(len(v), np.int64)
    first[:], listed_at[:] = -1, -1
    for edge in range(len(rows) - 1, -1, -1):
        following[edge], first[rows[edge]] = first[rows[edge]], edge
    room = len(targets) + len(rows)
    all_starts, all_targets = np.empty(len(starts), np.int64), np.empty(room, np.int32)
    all_weights = np.empty(room, np.float64)
    size, worst = 0, 0.0
    for i in range(len(u)):
        all_starts[i] = size
        for edge in range(starts[i], starts[i + 1]):
            all_targets[size], all_weights[size] = targets[edge], weights[edge]
            if first[i] >= 0:
                listed_at[targets[edge]] = size
            size += 1
        edge = first[i]
        while edge >= 0:
            j, weight, edge = columns[edge], new_weights[edge], following[edge]
            if listed_at[j] >= all_starts[i] and all_weights[listed_at[j]] >= weight:
                continue
            all_targets[size], all_weights[size] = j, weight
            size += 1
            excess = weight - v[j] - u[i]
            if excess <= 0 or excess < tolerance * (abs(u[i]) + abs(v[j])):
                continue
            worst = max(worst, excess)
            if column_of[i] >= 0 and row_of[j] < 0:
                v[j] = weight - u[i]
                continue
            u[i] = weight - v[j]
            if column_of[i] >= 0:
                row_of[column_of[i]], column_of[i] = -1, -1
    all_starts[len(u)] = size
    return all_starts, all_targets[:size], all_weights[:size], worst


@compiled
def _transpose(
    starts: Indices, targets: NDArray[np.int32], weights: Floats, count: int
) -> tuple[Indices, NDArray[np.int32], Floats]:
    places = np.empty(count + 2, np.int64)
    places[:] = 0
    for j in targets:
        places[j + 2] += 1
    for j in range(count):
        places[j + 2] += places[j + 1]
    sources, moved = np.empty(len(targets), np.int32), np.empty(len(targets), np.float64)
    for i in range(len(starts) - 1):
        for edge in range(starts[i], starts[i + 1]):
            place = places[targets[edge] + 1]
            sources[place], moved[place] = i, weights[edge]
            places[targets[edge] + 1] += 1
    return places[:-1], sources, moved


@compiled
def _augment(
    starts: Indices,
    targets: NDArray[np.int32],
    weights: Floats,
    u: Floats,
    v: Floats,
    column_of: Indices,
    row_of: Indices,
    floors: Floats,
) -> None:
    """From each waiting row, take the shortest path to a free column or to some row's floor."""
    distances, parents = np.empty(len(v), np.float64), np.empty(len(v), np.int64)
    distances[:] = np.inf
    seen, level = np.empty(len(v), np.int64), np.empty(len(v), np.int64)
    heap: list[Any] = [(0.0, 0)]
    for source in range(len(u)):
        if column_of[source] >= 0 or u[source] <= floors[source]:
            continue
        heap.clear()
        shortest, last_row, last_column = np.inf, -1, -1
        i, reached, count, head, tail = source, 0.0, 0, 0, 0
        while True:
            if reached + (u[i] - floors[i]) < shortest:
                shortest, last_row, last_column = reached + (u[i] - floors[i]), i, -1
            for edge in range(starts[i], starts[i + 1]):
                j = np.int64(targets[edge])
                distance = reached + max(v[j] - weights[edge] + u[i], 0.0)
                if distance < shortest and distance < distances[j]:
                    if distances[j] == np.inf:
                        seen[count] = j
                        count += 1
                    distances[j], parents[j] = distance, i
                    if row_of[j] < 0:
                        shortest, last_column = distance, j
                    elif distance == reached:  # Ties skip the heap, and go breadth first.
                        level[tail] = j
                        tail += 1
                    else:
                        heappush(heap, (distance, j))
            j = -1
            if head < tail:
                j = level[head]
                head += 1
            while j < 0 and len(heap) > 0:
                reached, j = heappop(heap)
                if reached > distances[j]:
                    j = -1
            if j < 0 or reached >= shortest:
                break
            i = row_of[j]
        if shortest == np.inf:
            return
        u[source] -= shortest
        for j in seen[:count]:
            if distances[j] < shortest:
                v[j] += shortest - distances[j]
                u[row_of[j]] -= shortest - distances[j]
            distances[j] = np.inf
        j = last_column
        if j < 0:
            u[last_row] = floors[last_row]
            j, column_of[last_row] = column_of[last_row], -1
        while j >= 0:
            i = row_of[j] = parents[j]
            j, column_of[i] = column_of[i], j


@compiled
def _lift(
    starts: Indices,
    targets: NDArray[np.int32],
    weights: Floats,
    u: Floats,
    v: Floats,
    column_of: Indices,
    row_of: Indices,
    row_targets: Floats,
    column_targets: Floats,
    column_floors: Floats,
) -> None:
    """Move dual from columns to their rows, where the row is the less far above its target.

    A column can give what a neighbouring row gains, plus their edge's slack: a shortest path.
    """
    shifts = np.empty(len(v), np.float64)
    for j in range(len(v)):
        i = row_of[j]
        wanted = 0.0 if i < 0 else ((v[j] - column_targets[j]) - (u[i] - row_targets[i])) / 2
        shifts[j] = max(min(wanted, v[j] - column_floors[j]), 0.0)
    heap: list[Any] = [(0.0, 0)]
    heap.clear()
    visited = 0
    while visited < len(u) or len(heap) > 0:
        if visited < len(u):
            i = visited
            gain = 0.0 if column_of[i] < 0 else shifts[column_of[i]]
            visited += 1
        else:
            gain, j = heappop(heap)
            if gain > shifts[j]:
                continue
            i = row_of[j]
        for edge in range(starts[i], starts[i + 1]):
            j = np.int64(targets[edge])
            if gain < shifts[j]:
                limit = gain + max(v[j] - weights[edge] + u[i], 0.0)
                if limit < shifts[j]:
                    shifts[j] = limit
                    if row_of[j] < visited:
                        heappush(heap, (limit, j))
    for j in range(len(v)):
        if shifts[j] > 0:
            u[row_of[j]] += shifts[j]
            v[j] = max(v[j] - shifts[j], column_floors[j])
