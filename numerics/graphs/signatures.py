"""Algorithms 1 and 2 of the dissertation: anchors by degree, then the nearest signature.

Each vertex of A gets a vertex of B; the dissertation writes the same map from B to A.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from ...theory.core.exceptions import InputError
from ..array_types import Indices
from ..models.model import whole_number
from ..models.sampling import Seed
from .adjacency import degrees
from .labelled import labelled_graph

_BLOCK = 1 << 17


class Nearest(NamedTuple):
    """Each row's choice, and whether it was drawn from several equally near."""

    partner: Indices
    tied: NDArray[np.bool_]


def pack_signatures(edges: Any) -> NDArray[np.uint64]:
    """The rows of a vertices × anchors matrix as bits, 64 anchors to a word."""
    entries = coo_array(edges)
    rows, anchors = entries.nonzero()
    packed = np.zeros((entries.shape[0], -(-entries.shape[1] // 64)), np.uint64)
    np.bitwise_or.at(packed, (rows, anchors >> 6), np.uint64(1) << (anchors & 63).astype(np.uint64))
    return packed


def hamming(first: NDArray[np.uint64], second: NDArray[np.uint64]) -> NDArray[np.int32]:
    """Distances between packed signatures, which lie along the last axis and broadcast."""
    total = np.zeros(np.broadcast_shapes(first.shape, second.shape)[:-1], np.int32)
    for word in range(first.shape[-1]):
        total += np.bitwise_count(first[..., word] ^ second[..., word])
    return total


def bipartite_align(a: Any, b: Any, seed: Seed = None) -> Nearest:
    """Algorithm 2: for each row of a, the row of b at the least Hamming distance.

    Rows are vertices and columns are anchors. Several rows may choose the same one.

    >>> bipartite_align([[1, 0, 0], [0, 1, 1]], [[0, 1, 0], [1, 0, 0]]).partner.tolist()
    [1, 0]
    """
    a, b = coo_array(a), coo_array(b)
    if a.ndim != 2 or a.shape[1:] != b.shape[1:] or not b.shape[0]:
        raise InputError("a and b must be matrices with a row a vertex and the same anchors.")
    rng = np.random.default_rng(seed)
    first, second = pack_signatures(a), np.asfortranarray(pack_signatures(b))
    found = Nearest(np.empty(len(first), np.int64), np.empty(len(first), bool))
    step = max(1, _BLOCK // len(second))
    for start in range(0, len(first), step):
        block = slice(start, start + step)
        distances = hamming(first[block, None], second)
        nearest = distances == distances.min(axis=1, keepdims=True)
        counts = nearest.sum(axis=1)
        drawn = np.cumsum(counts) - 1 - rng.integers(counts)
        found.partner[block] = np.flatnonzero(nearest)[drawn] % len(second)
        found.tied[block] = counts > 1
    return found


def highest_degrees(graph: csr_array, h: int, seed: Seed = None) -> Indices:
    """f_h: the h vertices of highest degree, in order, with equal degrees in random order."""
    shuffled = np.random.default_rng(seed).permutation(graph.shape[0])
    return shuffled[np.argsort(-degrees(graph)[shuffled], kind="stable")[:h]]


def match_signatures(
    a: csr_array, b: csr_array, anchors_a: Indices, anchors_b: Indices, seed: Seed = None
) -> Nearest:
    """The second stage of Algorithm 1: Algorithm 2 on the edges to paired anchors."""
    found = Nearest(np.full(a.shape[0], -1), np.zeros(a.shape[0], bool))
    found.partner[anchors_a] = anchors_b
    rows, columns = np.flatnonzero(found.partner < 0), np.delete(np.arange(b.shape[0]), anchors_b)
    if len(columns):
        nearest = bipartite_align(a[rows][:, anchors_a], b[columns][:, anchors_b], seed)
        found.partner[rows], found.tied[rows] = columns[nearest.partner], nearest.tied
    return found


def degree_anchors(
    a: csr_array, b: csr_array, h: int, seed: Seed = None
) -> tuple[Indices, Indices]:
    """The first stage of Algorithm 1: the h highest degrees of each graph, rank by rank."""
    rng, count = np.random.default_rng(seed), whole_number("h", h, least=1)
    if count > (smaller := min(a.shape[0], b.shape[0])):
        raise InputError(f"h is {count}, but the smaller graph has {smaller} vertices.")
    return highest_degrees(a, count, rng), highest_degrees(b, count, rng)


def anchor_sign_align(a: Any, b: Any, h: int, seed: Seed = None) -> Nearest:
    """Algorithm 1, AnchorSignAlign, on adjacency matrices and with h anchors."""
    rng = np.random.default_rng(seed)
    a, b = labelled_graph(a, "A").matrix, labelled_graph(b, "B").matrix
    return match_signatures(a, b, *degree_anchors(a, b, h, rng), rng)
