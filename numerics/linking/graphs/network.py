"""A graph with the weights and directions of its edges, in a form that two graphs can compare.

Seen from one of its ends, an edge has a *kind*: a small number that gives its direction and the
level of its weight. Levels go by rank, so the two graphs need no common unit.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...array_types import Indices
from ...graphs.adjacency import degrees, is_dense, rows_of

# Kind 0 is no edge. A directed edge has a level each way, of which one may be 0.
KINDS = 16
_LEVELS = 12
_DIRECTED_LEVELS = 3
_NEARLY_COMPLETE = 0.6
_NEARLY_COMPLETE_IF_WEIGHTED = 0.4

KindRows = tuple[NDArray, NDArray, NDArray]
Layer = csr_array | NDArray[np.float32]


@dataclass(frozen=True)
class Network:
    """The edges as a symmetric matrix of ones, and arrays with a value for each of its entries.

    Attributes
    ----------
    strength
        The mean of the square roots of the weights in the two directions. The root keeps a few
        heavy edges from deciding everything.
    flow
        Half of their difference, which is positive if the edge mostly leaves the row's vertex.
        It is None if the graph has no directions.
    kind
        The edge's kind.
    """

    edges: csr_array
    strength: NDArray
    flow: NDArray | None
    kind: NDArray[np.uint8]

    @property
    def size(self) -> int:
        return self.edges.shape[0]

    @property
    def is_nearly_complete(self) -> bool:
        """Whether so many pairs are edges that common neighbours are a poor guide."""
        least = _NEARLY_COMPLETE if self.is_plain else _NEARLY_COMPLETE_IF_WEIGHTED
        return self.edges.nnz > least * self.size**2

    @cached_property
    def is_plain(self) -> bool:
        """Whether all edges are alike, so that only their presence is evidence."""
        return bool((self.kind == self.kind[:1]).all())

    @cached_property
    def rows(self) -> KindRows:
        """The graph for a compiled loop."""
        return *rows_of(self.edges), self.kind

    @cached_property
    def layers(self) -> list[Layer]:
        """The strengths and any flows, lighter at hubs, in the form that multiplies faster."""
        total = self.matrix(abs(self.strength)) @ np.ones(self.size, np.float32)
        scale = (total + total.mean() / 5 + 1e-9) ** (-0.25 if self.is_plain else -0.5)
        scale = np.repeat(scale, degrees(self.edges)) * scale[self.edges.indices]
        layers = [self.matrix(x * scale) for x in (self.strength, self.flow) if x is not None]
        return [layer.toarray() if is_dense(self.edges) else layer for layer in layers]

    def matrix(self, values: NDArray) -> csr_array:
        """The matrix that holds a value for each entry."""
        return _with_values(self.edges, values)

    def plain(self) -> "Network":
        """The graph without its weights and directions."""
        return Network(self.edges, self.edges.data, None, np.ones_like(self.kind))

    def thinned(self, share: float, rng: np.random.Generator) -> "Network":
        """The graph without a random share of its edges, or of their weights if it has most."""
        phase = rng.integers(2**16, size=self.size, dtype=np.uint16)
        kept = np.repeat(phase, degrees(self.edges)) + phase[self.edges.indices] >= share * 2**16
        if self.is_nearly_complete and not self.is_plain:
            return replace(self, strength=np.where(kept, self.strength, self.strength.mean()))
        edges = self.matrix(kept.astype(np.float32)).copy()
        edges.eliminate_zeros()
        flow = None if self.flow is None else self.flow[kept]
        return Network(edges, self.strength[kept], flow, self.kind[kept])


def network(weights: csr_array, order: Indices, *, directed: bool) -> Network:
    """The graph with these weights, in which vertex k is the matrix's vertex order[k]."""
    # A conversion between rows and columns sorts the entries in linear time.
    weights = weights[order].tocsc()[:, order].tocsr()
    data = weights.data / abs(weights.data).max()
    root = np.copysign(np.sqrt(abs(data)), data).astype(np.float32)
    level = _levels(data, _DIRECTED_LEVELS if directed else _LEVELS)
    # The two parts of a complex entry tell where the weights out and back are.
    places = _with_values(weights, np.arange(1, weights.nnz + 1))
    both = (places + 1j * places.T).tocsr()
    out, back = both.data.real.astype(np.int64), both.data.imag.astype(np.int64)
    root, level = np.insert(root, 0, 0), np.insert(level, 0, 0)
    edges = _with_values(both, np.ones(both.nnz, np.float32))
    if not directed:
        heavier = np.where(abs(root[out]) > abs(root[back]), out, back)
        return Network(edges, root[heavier], None, level[heavier])
    kind = level[out] + (_DIRECTED_LEVELS + 1) * level[back]
    return Network(edges, (root[out] + root[back]) / 2, (root[out] - root[back]) / 2, kind)


def agreement(a: Network, b: Network, partner: Indices) -> float:
    """The correlation of the two graphs' strengths and flows, over all pairs of vertices."""
    rows = np.flatnonzero(partner >= 0)
    pairs, columns = min(a.size, b.size) * (min(a.size, b.size) - 1), partner[rows]
    product = squares_a = squares_b = 0.0
    for first, second in zip(a.layers, b.layers, strict=False):
        x, y = first[rows][:, rows].astype(float), second[columns][:, columns].astype(float)
        product += (x * y).sum() - x.sum() * y.sum() / pairs
        squares_a += (x * x).sum() - x.sum() ** 2 / pairs
        squares_b += (y * y).sum() - y.sum() ** 2 / pairs
    # Leaving out the vertices that are hard to match must not raise the figure.
    covered = len(rows) / min(a.size, b.size)
    return float(covered * product / np.sqrt(max(squares_a * squares_b, 1e-30)))


def _levels(weights: NDArray, count: int) -> NDArray[np.uint8]:
    """Levels from 1 up. They are narrower among heavy edges, whose weights are the less noisy."""
    bounds = np.sort(weights)[(np.sqrt(np.arange(1, count) / count) * len(weights)).astype(int)]
    # If the top level would be empty, it begins at the greatest weight.
    bounds[-1] = min(bounds[-1], np.nextafter(weights.max(), -np.inf))
    return sum((weights > bound for bound in np.unique(bounds)), np.ones(len(weights), np.uint8))


def _with_values(matrix: csr_array, values: NDArray) -> csr_array:
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
