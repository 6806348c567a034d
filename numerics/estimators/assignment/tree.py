"""Exact searches among scores of the form term − |left − right|² / 2, for a few features.

The columns are points in a k-d tree (Friedman, Bentley and Finkel, 1977). No score in a node is
above its largest term less half the squared distance to its box, so most nodes are never opened.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...array_types import Floats, Indices
from ...runtime.compilation import compiled
from .tiles import map_bands

MOST_FEATURES = 4

_LEAF = 12
_PAIRS_A_SEARCH = 128  # About how many a row's search reads; this only sizes the threads' shares.


@dataclass(frozen=True, eq=False)
class Tree:
    """Points in the order of the leaves. Node k has the children 2k and 2k + 1, and the root is 1.

    Attributes
    ----------
    order
        The original number of each point.
    starts
        Where each leaf's points begin. Of L leaves, the first is node L.
    boxes
        The least and the largest coordinates in each node.
    """

    points: Floats
    order: Indices
    starts: Indices
    boxes: Floats

    @classmethod
    def of(cls, points: Floats) -> "Tree":
        padded = padded_features(points)
        leaves = 1 << max((len(points) - 1) // _LEAF, 0).bit_length()
        return cls(padded, *_build(padded, leaves))

    @property
    def repeats(self) -> float:
        """About the share of points that equal another."""
        return float((self.points[1:] == self.points[:-1]).all(axis=1).sum() / len(self.points))

    def renumbered(self) -> "Tree":
        """The same tree, with its points numbered in the order of the leaves."""
        return replace(self, order=np.arange(len(self.order)))

    @cached_property
    def places(self) -> Indices:
        """Where each point stands in the order of the leaves."""
        places = np.empty_like(self.order)
        places[self.order] = np.arange(len(places))
        return places

    def ceilings(self, terms: Floats) -> tuple[Floats, Floats]:
        """The terms in the order of the leaves, and the largest in each node."""
        terms = terms[self.order]
        return terms, _ceilings(terms, self.starts)

    def keep_best(
        self, queries: Floats, ceilings: tuple[Floats, Floats], values: Floats, found: Indices
    ) -> None:
        """Merge into each query's descending values all that are higher, and note their points."""
        parts = self.points, self.order, self.starts, self.boxes
        _search(padded_features(queries), *parts, *ceilings, values, found)


class Geometry(NamedTuple):
    """Scores row_terms[i] + column_terms[j] − |rows[i] − columns[j]|² / 2, as two trees."""

    rows: Tree
    columns: Tree
    left: Floats
    row_terms: Floats
    column_terms: Floats

    def best(
        self, rows: Indices, prices: Floats, cuts: Floats, length: int
    ) -> tuple[Indices, Floats]:
        """Each of these rows' best columns by score less price, of those above its cut.

        Returns the columns, padded with -1, and a bound on all the others. A price of +inf
        leaves its column out.
        """
        terms = self.columns.ceilings(self.column_terms - prices)
        # Neighbours in turn keep their part of the tree in the cache.
        turns = np.argsort(self.rows.places[rows], kind="stable")
        found, bounds = np.empty((len(rows), length), np.int64), np.empty(len(rows))

        def search(band: slice) -> None:
            own = rows[turns[band]]
            values = np.repeat((cuts[own] - self.row_terms[own])[:, None], length, axis=1)
            columns = np.full(values.shape, -1)
            self.columns.keep_best(self.left[own], terms, values, columns)
            found[turns[band]] = columns
            full = columns[:, -1] >= 0
            bounds[turns[band]] = np.where(full, values[:, -1] + self.row_terms[own], cuts[own])

        map_bands(search, np.full(len(rows), _PAIRS_A_SEARCH), _PAIRS_A_SEARCH)
        return found, bounds


def padded_features(points: Floats) -> Floats:
    """A copy with `MOST_FEATURES` coordinates, so that compiled loops have a fixed length."""
    padded = np.zeros((len(points), MOST_FEATURES))
    padded[:, : points.shape[1]] = points
    return padded


@compiled
def _build(points: Floats, leaves: int) -> tuple[Indices, Indices, Floats]:
    """Reorder the points, by halving each node along its widest side."""
    order, boxes = np.arange(len(points)), np.empty((2 * leaves, 2, MOST_FEATURES))
    starts = np.arange(leaves + 1) * len(points) // leaves
    span, first = leaves, 1
    while span:
        for node in range(first, 2 * first):
            leaf = (node - first) * span
            start, stop, axis = starts[leaf], starts[leaf + span], 0
            for k in range(MOST_FEATURES):
                low, high = np.inf, -np.inf
                for place in range(start, stop):
                    low, high = min(low, points[place, k]), max(high, points[place, k])
                boxes[node, 0, k], boxes[node, 1, k] = low, high
                if high - low > boxes[node, 1, axis] - boxes[node, 0, axis]:
                    axis = k
            if span > 1:
                _partition(points, order, axis, start, stop - 1, starts[leaf + span // 2])
        span, first = span // 2, 2 * first
    return order, starts, boxes


@compiled
def _partition(points: Floats, order: Indices, axis: int, low: int, high: int, middle: int) -> None:
    """Hoare's selection: no point before `middle` is left higher on that axis than one after it."""
    while low < high:
        pivot, i, j = points[middle, axis], low, high
        while i <= j:
            while points[i, axis] < pivot:
                i += 1
            while points[j, axis] > pivot:
                j -= 1
            if i <= j:
                order[i], order[j] = order[j], order[i]
                for k in range(MOST_FEATURES):
                    points[i, k], points[j, k] = points[j, k], points[i, k]
                i, j = i + 1, j - 1
        low, high = (i if j < middle else low), (j if middle < i else high)


@compiled
def _ceilings(terms: Floats, starts: Indices) -> Floats:
    leaves = len(starts) - 1
    ceilings = np.full(2 * leaves, -np.inf)
    for leaf in range(leaves):
        for place in range(starts[leaf], starts[leaf + 1]):
            ceilings[leaves + leaf] = max(ceilings[leaves + leaf], terms[place])
    for node in range(leaves - 1, 0, -1):
        ceilings[node] = max(ceilings[2 * node], ceilings[2 * node + 1])
    return ceilings


@compiled
def _search(
    queries: Floats,
    points: Floats,
    order: Indices,
    starts: Indices,
    boxes: Floats,
    terms: Floats,
    ceilings: Floats,
    values: Floats,
    found: Indices,
) -> None:
    """Depth first, and the more promising child first. Rounding is monotone, so bounds hold."""
    leaves, last = len(starts) - 1, values.shape[1] - 1
    nodes, bounds = np.empty(128, np.int64), np.empty(128, np.float64)
    for i in range(len(queries)):
        nodes[0], bounds[0], waiting, least = 1, np.inf, 1, values[i, last]
        while waiting:
            waiting -= 1
            node = nodes[waiting]
            if bounds[waiting] <= least:
                continue
            if node < leaves:
                for side in range(2):
                    child, square = 2 * node + side, 0.0
                    for k in range(MOST_FEATURES):
                        own = queries[i, k]
                        square += (min(max(own, boxes[child, 0, k]), boxes[child, 1, k]) - own) ** 2
                    nodes[waiting + side] = child
                    bounds[waiting + side] = ceilings[child] - square / 2
                if bounds[waiting] > bounds[waiting + 1]:
                    nodes[waiting], nodes[waiting + 1] = nodes[waiting + 1], nodes[waiting]
                    bounds[waiting], bounds[waiting + 1] = bounds[waiting + 1], bounds[waiting]
                waiting += 2
                continue
            for place in range(starts[node - leaves], starts[node - leaves + 1]):
                square = 0.0
                for k in range(MOST_FEATURES):
                    square += (points[place, k] - queries[i, k]) ** 2
                value = terms[place] - square / 2
                if value > least:
                    k = last
                    while k > 0 and values[i, k - 1] < value:
                        values[i, k], found[i, k] = values[i, k - 1], found[i, k - 1]
                        k -= 1
                    values[i, k], found[i, k] = value, order[place]
                    least = values[i, last]
