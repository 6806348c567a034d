"""What it says about a pair of vertices that their edges are of like or unlike kinds.

A table holds a log-likelihood ratio for each kind in A and kind in B. It is learned from the
matching itself, so weights or directions that do not carry over come to count for nothing.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...array_types import Indices
from ...graphs.compiled_loops import SHORTLIST
from . import kind_loops
from .common_neighbours import neighbour_scores
from .cosines import cosines, has_cosines
from .network import KINDS, KindRows, Network

# Counts are smoothed as if there were so many more edges, of independent kinds.
_PRIOR_EDGES = 20
_CANDIDATE_RIGOUR = 0.25
_BALANCINGS = 20


@dataclass(frozen=True)
class Comparison:
    """Two graphs, seen through a matching of some of their vertices."""

    a: Network
    b: Network
    partner: Indices

    @cached_property
    def owner(self) -> Indices:
        """For each vertex of B, the vertex of A that is matched to it, or -1."""
        owner, rows = np.full(self.b.size, -1), np.flatnonzero(self.partner >= 0)
        owner[self.partner[rows]] = rows
        return owner

    def counts(self, columns: Indices) -> NDArray[np.float64]:
        """How often each two kinds meet, if each vertex u of A in turn is put at columns[u]."""
        counts = np.zeros((KINDS, KINDS))
        kind_loops.count_kinds(*self._state, columns, self._marks, counts)
        return counts

    def scores(self, table: NDArray, rows: Indices, columns: Indices) -> NDArray[np.float64]:
        """For each pair, the table's sum over its edges to matched vertices, plus table[0, 0]."""
        scores, rows, columns = np.empty(len(rows)), rows.astype(np.int64), columns.astype(np.int64)
        kind_loops.pair_scores(*self._state, table, rows, columns, self._marks, scores)
        return scores

    def candidates(self, anchors: Indices, count: int) -> Indices:
        """For each vertex of A, the best vertices of B but its partner, in order, and then -1."""
        a, b, partner = self.a, self.b, self.partner
        if has_cosines(a, b):
            scores = cosines(a, b, partner)
            scores[:, anchors[anchors >= 0]] = -np.inf
            scores[partner >= 0, partner[partner >= 0]] = -np.inf
            best = np.empty((a.size, count), np.int64)
            for place in range(count):
                best[:, place] = columns = scores.argmax(axis=1)
                best[np.isinf(scores[np.arange(a.size), columns]), place] = -1
                scores[np.arange(a.size), columns] = -np.inf
            return best
        pairs = neighbour_scores(a.edges, b.edges, partner, anchors, partner, _CANDIDATE_RIGOUR)
        if not (a.is_plain and b.is_plain):
            pairs.data += self.scores(self.likeness(), *pairs.coords)
        order = np.lexsort((-pairs.data, pairs.row))
        rows, best = pairs.row[order], np.full((a.size, SHORTLIST), -1)
        best[rows, np.arange(len(rows)) - np.searchsorted(rows, rows)] = pairs.col[order]
        return best[:, :count]

    def exchange(
        self, table: NDArray, rows: Indices, columns: Indices, thresholds: NDArray, pinned: NDArray
    ) -> None:
        """Change the matching in place, by one Metropolis step for each pair."""
        kind_loops.sweep(*self._state, table, rows, columns, thresholds, pinned, self._marks)

    def likeness(self) -> NDArray[np.float64]:
        """The table for edges that both graphs have, against kinds that are independent."""
        table, shared = np.zeros((KINDS, KINDS)), self.counts(self.partner)[1:, 1:]
        chance = np.outer(*(_shares(shared.sum(axis=axis)) for axis in (1, 0)))
        joint = (shared + _PRIOR_EDGES * chance) / (shared.sum() + _PRIOR_EDGES)
        table[1:, 1:] = np.log(joint / chance)
        return table

    def against(self, rivals: Indices) -> NDArray[np.float64]:
        """The table that tells each vertex's partner from its rival, another vertex of B.

        Where edges cluster, a rival has nearly the partner's edges, and each edge says little. The
        counts of each two kinds are taken to be Poisson, with means in proportion to the degrees.
        """
        own, other = self.counts(self.partner), self.counts(np.where(self.partner >= 0, rivals, -1))
        smoothing = 0.5 + _PRIOR_EDGES / 4 * _shares(own + other)
        own, other = own + smoothing, other + smoothing
        if not (self.a.is_plain and self.b.is_plain):
            # Rivals may be weaker or stronger on the whole, which must not count for any pair.
            pairs = np.count_nonzero(self.partner >= 0) ** 2
            own[0, 0], other[0, 0] = (max(pairs - x.sum(), 1) for x in (own, other))
            for axis in (0, 1) * _BALANCINGS:
                other *= own.sum(axis, keepdims=True) / other.sum(axis, keepdims=True)
        own[0, 0] = other[0, 0] = 1
        table = np.log(own / other)
        ends = np.add.outer(*[np.arange(KINDS) > 0] * 2, dtype=float)
        table += ends * (other.sum() - own.sum()) / max((ends * own).sum(), 1)
        return table

    @property
    def _state(self) -> tuple[KindRows, KindRows, Indices, Indices]:
        return self.a.rows, self.b.rows, self.partner, self.owner

    @cached_property
    def _marks(self) -> NDArray[np.uint8]:
        return np.zeros(self.b.size, np.uint8)


def _shares(counts: NDArray) -> NDArray[np.float64]:
    return (counts + 0.1) / (counts + 0.1).sum()
