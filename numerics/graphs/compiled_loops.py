"""The compiled loops of graph alignment. A graph is the pair (indptr, indices) of its rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..runtime.compilation import compiled

Rows = tuple[NDArray, NDArray]

SHORTLIST = 12
# A vertex proposes at most so many of its neighbours, lest a hub cost the square of its degree.
FAN_OUT = 256
# The most that is added to a score to break ties.
JITTER = 1e-6
# Marks a column as reached without adding to its score.
_TRACE = 1e-300


@compiled
def shortlists(
    a: Rows,
    b: Rows,
    hubs: Rows,
    partner: NDArray,
    weight: NDArray,
    row_cost: NDArray,
    column_cost: NDArray,
    barred: NDArray,
    listed: NDArray,
    scores: NDArray,
) -> None:
    """Fill in each row's best columns and their scores: its gains less both costs.

    Only positive scores are listed. Both outputs start as zeros, and have a spare last column.
    `hubs` is B's rows, kept to neighbours of degree > FAN_OUT.
    """
    n, m = len(partner), len(weight)
    total, reached, hub_of = np.empty(m), np.empty(m + 1, np.uint32), np.empty(m, np.int64)
    for v in range(m):
        total[v], hub_of[v] = 0.0, -1
    for u in range(n):
        if row_cost[u] == np.inf:
            continue
        count, has_hub = 0, False
        for k in range(a[0][u], a[0][u + 1]):
            x = partner[a[1][k]]
            if x < 0:
                continue
            start, stop, gain = b[0][x], b[0][x + 1], weight[x]
            if stop - start > FAN_OUT:
                # A hub's weight is added below, for the columns that others propose too.
                start += int(_noise(u, x) * (stop - start - FAN_OUT + 1))
                stop, gain, hub_of[x], has_hub = start + FAN_OUT, _TRACE, u, True
            for v in b[1][start:stop]:
                reached[count] = v
                count += total[v] == 0
                total[v] += gain
        least = 0.0
        for v in reached[:count]:
            score, total[v] = total[v] - row_cost[u] - column_cost[v], 0.0
            if has_hub:
                for x in hubs[1][hubs[0][v] : hubs[0][v + 1]]:
                    score += weight[x] * (hub_of[x] == u)
            if score > least and v != barred[u]:
                score, place = score + JITTER * _noise(u, np.int64(v)), SHORTLIST
                while place > 0 and score > scores[u, place - 1]:
                    scores[u, place], listed[u, place] = scores[u, place - 1], listed[u, place - 1]
                    place -= 1
                scores[u, place], listed[u, place] = score, v
                least = max(scores[u, SHORTLIST - 1] - JITTER, 0.0)


@compiled
def common_neighbours(a: Rows, b: Rows, partner: NDArray, beside: NDArray, shared: NDArray) -> None:
    """Add to `shared` the edges at each vertex of A that the matching takes to edges of B.

    `beside` is room for a mark on each vertex of B and on -1, and starts below zero.
    """
    for u in range(len(partner)):
        v = partner[u]
        if v >= 0:
            for x in b[1][b[0][v] : b[0][v + 1]]:
                beside[x] = u
            for w in a[1][a[0][u] : a[0][u + 1]]:
                shared[u] += beside[partner[w]] == u


@compiled
def _noise(u: int, v: Any) -> float:
    """A fixed number in [0, 1) for each pair. It is random because the vertices are shuffled."""
    mixed = np.uint64(u) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(v)
    for _ in range(2):
        mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    return (mixed >> np.uint64(11)) / 2.0**53
