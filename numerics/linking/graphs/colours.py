"""Colour refinement: the vertices that structure cannot tell apart, and exact copies of a graph.

Vertices keep a common colour while they have the same number of neighbours of each colour, by
each kind of edge. Both graphs are coloured as one, and each pair of anchors has its own colour.
"""

import numpy as np
from scipy.sparse import block_diag

from ...array_types import Indices
from ...graphs.adjacency import degrees, shared_neighbours, triangles
from .network import KINDS, Network

# Long paths and regular graphs need about as many passes as they have vertices, so the work of all
# passes is limited. One costs a unit for each end of an edge, and more for each vertex.
_MOST_WORK = 2 * 10**9
_VERTEX_WORK = 30


class Colouring:
    """The stable colours of two graphs."""

    def __init__(self, a: Network, b: Network, anchors: Indices, rng: np.random.Generator) -> None:
        self._a, self._b, self._split = a.edges, b.edges, a.size
        factors = rng.integers(2**63, size=KINDS, dtype=np.uint64) * 2 + 1
        self._both = block_diag([x.matrix(factors[x.kind]) for x in (a, b)], format="csr")
        size = self._both.shape[0]
        self._keys = rng.integers(2**64, size=(2, size + 1), dtype=np.uint64)
        self._passes = _MOST_WORK // (self._both.nnz + _VERTEX_WORK * size)
        # Triangles take long to count, and matter only between copies, which may be regular.
        start = triangles if a.edges.nnz == b.edges.nnz and a.is_plain else degrees
        colours = np.concatenate([start(a.edges), start(b.edges)])
        rows = np.flatnonzero(anchors >= 0)
        colours[rows] = colours[self._split + anchors[rows]] = -1 - rows
        self._colours = self._refined(np.unique(colours, return_inverse=True)[1])

    def alike(self, partner: Indices) -> Indices:
        """How many vertices have each one's colour in A, or its partner's in B if that is more."""
        in_a, in_b = (np.bincount(side)[side] for side in self._sides(self._colours))
        return np.where(partner >= 0, np.maximum(in_a, in_b[partner]), 1)

    def as_copies(self) -> Indices | None:
        """A matching by colour, or None if the colours show that the graphs differ.

        Where it breaks an edge, one pair is given a new colour and the colours are refined again.
        No choice is taken back, so rarely, or if the work runs out, some edges stay broken.
        """
        colours = self._colours
        if not self._balanced(colours):
            return None
        while True:
            first, second = self._sides(colours)
            partner = np.empty(len(first), np.int64)
            partner[first.argsort(kind="stable")] = second.argsort(kind="stable")
            broken = shared_neighbours(self._a, self._b, partner) < degrees(self._a)
            open_rows = np.flatnonzero(broken & (np.bincount(first)[first] > 1))
            self._passes -= 2
            if not len(open_rows) or (colours := self._singled_out(colours, open_rows[0])) is None:
                return partner

    def _singled_out(self, colours: Indices, row: int) -> Indices | None:
        """The refinement in which the row, and the first column that fits, have a new colour."""
        for column in np.flatnonzero(self._sides(colours)[1] == colours[row]):
            if self._passes <= 0:
                break
            trial = colours.copy()
            trial[[row, self._split + column]] = colours.max() + 1
            if self._balanced(trial := self._refined(trial, while_balanced=True)):
                return trial
        return None

    def _refined(self, colours: Indices, while_balanced: bool = False) -> Indices:
        own, around = self._keys
        count = 0
        while count <= colours.max() and self._passes > 0:
            count, self._passes = colours.max() + 1, self._passes - 1
            sums = own[colours] + self._both @ around[colours]
            colours = np.unique(sums, return_inverse=True)[1]
            if while_balanced and not self._balanced(colours):
                break
        return colours

    def _balanced(self, colours: Indices) -> bool:
        first, second = self._sides(colours)
        return np.array_equal(np.bincount(first), np.bincount(second))

    def _sides(self, colours: Indices) -> tuple[Indices, Indices]:
        return colours[: self._split], colours[self._split :]
