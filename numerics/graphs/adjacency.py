"""Simple undirected graphs as sparse matrices of ones, and the edges that a matching keeps."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, triu

from ..array_types import Indices
from . import compiled_loops

BLOCK = 1 << 22
_DENSE = 0.08


class EdgeCounts(NamedTuple):
    """Edges between matched vertices: those in both graphs, in A, and in B."""

    shared: int
    a: int
    b: int


def adjacency(size: int, first: NDArray, second: NDArray) -> csr_array:
    """The graph with the edges {first[k], second[k]}. Loops are left out and repeats merged."""
    ends = np.stack([first, second]).astype(np.int32)[:, first != second]
    present = np.ones(ends.size, bool)
    graph = csr_array((present, (ends.ravel(), ends[::-1].ravel())), shape=(size, size))
    return graph.astype(np.float32)


def reordered(graph: csr_array, order: Indices) -> csr_array:
    """The graph in which vertex k is the old vertex order[k]."""
    return graph[order][:, order].sorted_indices()


def rows_of(graph: csr_array) -> compiled_loops.Rows:
    """The graph for a compiled loop, in the one type that it is compiled for."""
    return graph.indptr.astype(np.int64), graph.indices.astype(np.int32, copy=False).view(np.uint32)


def degrees(graph: csr_array) -> Indices:
    return np.diff(graph.indptr).astype(np.int64)


def is_dense(graph: csr_array) -> bool:
    """Whether a dense matrix multiplies faster, and is not much larger."""
    return graph.nnz > _DENSE * graph.shape[0] ** 2


def triangles(graph: csr_array) -> Indices:
    """The number of triangles at each vertex."""
    order = np.argsort(degrees(graph))  # With hubs last, no vertex has many neighbours after it.
    whole = reordered(graph, order)
    upward, counts = triu(whole, format="csr"), np.zeros(len(order))
    paths = np.cumsum(whole @ degrees(upward))
    for rows in np.split(np.arange(len(order)), np.flatnonzero(np.diff(paths // BLOCK)) + 1):
        block = whole[rows]
        counts[order[rows]] = (block @ upward).multiply(block).sum(axis=1, dtype=float)
    return counts.astype(np.int64)


def shared_neighbours(a: csr_array, b: csr_array, partner: Indices) -> Indices:
    """For each vertex of A, the neighbours that are matched to neighbours of its partner.

    `partner` gives each vertex of A its own vertex of B, or -1.
    """
    shared, marks = np.zeros(len(partner), np.int64), np.full(b.shape[0] + 1, -1)
    compiled_loops.common_neighbours(rows_of(a), rows_of(b), partner, marks, shared)
    return shared


def taken(partner: Indices, size: int) -> NDArray[np.bool_]:
    """Which of B's vertices have a partner."""
    return np.bincount(partner[partner >= 0], minlength=size) > 0


def edge_counts(a: csr_array, b: csr_array, partner: Indices) -> EdgeCounts:
    sides = (a, partner >= 0), (b, taken(partner, b.shape[0]))
    ends = [(graph @ matched)[matched].sum(dtype=np.int64) for graph, matched in sides]
    return EdgeCounts(*(int(k) // 2 for k in (shared_neighbours(a, b, partner).sum(), *ends)))
