"""Scores of vertex pairs by their common matched neighbours, kept for a few pairs a vertex.

A matched pair (w, x) is a common neighbour of (u, v) if w is u's neighbour in A and x is v's in B.
The score is the log-likelihood ratio of correlated Erdős–Rényi graphs, with each neighbour's own
degree for the density: a common one adds to it, and any other matched one takes from it.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from ...array_types import Indices
from ...graphs.adjacency import BLOCK, degrees, edge_counts, is_dense, rows_of, taken
from ...graphs.compiled_loops import FAN_OUT, JITTER, SHORTLIST, Rows, shortlists

# The share of edges that survive is read off the matching, as if it had this many more edges of
# which half do. It is capped, so that a few missing edges never outweigh many that agree.
_PRIOR_EDGES = 10
_MOST_SURVIVAL = 0.9
_LEAST_COST = 0.05


def neighbour_scores(
    a: csr_array,
    b: csr_array,
    trusted: Indices,
    anchors: Indices,
    barred: Indices,
    rigour: float = 1,
) -> coo_array:
    """The best positive scores of each row, by the neighbours that `trusted` matches.

    Vertices in `anchors` get no score, nor do the pairs in `barred`. A rigour below 1 charges
    that much less for a neighbour that is not common.
    """
    n, m = a.shape[0], b.shape[0]
    shared, *edges = edge_counts(a, b, trusted)
    survival = (shared + _PRIOR_EDGES / 2) / (np.array(edges) + _PRIOR_EDGES)
    survival = survival.clip(max=_MOST_SURVIVAL)
    absent = 1 - np.array([b.nnz / m**2, a.nnz / n**2])
    cost_a, cost_b = rigour * np.log(absent / (1 - survival)).clip(min=_LEAST_COST)

    rows = np.flatnonzero(trusted >= 0)
    densities = np.maximum(degrees(a)[rows] * degrees(b)[trusted[rows]], 1) / (n * m)
    weight = np.zeros(m)
    # Every matched neighbour is charged below, so a common one is paid back.
    weight[trusted[rows]] = np.log1p(np.sqrt(survival.prod() / densities)) + cost_a + cost_b
    row_cost = np.where(anchors >= 0, np.inf, cost_a * (a @ (trusted >= 0)))
    column_cost = np.where(taken(anchors, m), np.inf, cost_b * (b @ taken(trusted, m)))

    listed, scores = np.zeros((n, SHORTLIST + 1), np.int64), np.zeros((n, SHORTLIST + 1))
    task = trusted, weight, row_cost, column_cost, barred, listed, scores
    if is_dense(b):
        dense_shortlists(a, b, *task)
    else:
        shortlists(rows_of(a), rows_of(b), hubs_beside(b), *task)
    kept = scores > 0
    kept[:, SHORTLIST] = False
    return coo_array((scores[kept], (kept.nonzero()[0], listed[kept])), shape=(n, m))


def dense_shortlists(
    a: csr_array,
    b: csr_array,
    partner: Indices,
    weight: NDArray,
    row_cost: NDArray,
    column_cost: NDArray,
    barred: Indices,
    listed: NDArray,
    scores: NDArray,
) -> None:
    """`shortlists` by matrix products, in no order."""
    (n, m), rows = (a.shape[0], b.shape[0]), np.flatnonzero(partner >= 0)
    votes = b[partner[rows]].toarray() * weight[partner[rows], None]
    # The vertices are shuffled, so fixed noise breaks ties at random.
    rng, count, height = np.random.default_rng(0), min(SHORTLIST, m), max(BLOCK // m, 1)
    for start in range(0, n, height):
        part = slice(start, start + height)
        block = a[part][:, rows].toarray() @ votes - row_cost[part, None] - column_cost
        block[barred[part, None] == np.arange(m)] = 0
        block += JITTER * rng.random(block.shape) * (block > 0)
        listed[part, :count] = best = np.argpartition(block, -count, axis=1)[:, -count:]
        scores[part, :count] = np.take_along_axis(block, best, axis=1)


def hubs_beside(graph: csr_array) -> Rows:
    """Each vertex's neighbours of a degree above FAN_OUT."""
    hubs = np.flatnonzero(degrees(graph) > FAN_OUT)
    starts, which = rows_of(graph[hubs].T.tocsr())
    return starts, hubs[which].astype(np.uint32)
