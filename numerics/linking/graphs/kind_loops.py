"""The compiled loops over the kinds of edges. A graph is its rows' (indptr, indices, kinds).

`partner` gives each vertex of A its vertex of B or -1, and `owner` is the inverse. `marks` has a
zero for each vertex of B, and is left so.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...runtime.compilation import compiled
from .network import KindRows


@compiled
def count_kinds(
    a: KindRows,
    b: KindRows,
    partner: NDArray,
    owner: NDArray,
    columns: NDArray,
    marks: NDArray,
    counts: NDArray,
) -> None:
    """Count how the kinds of edges to matched vertices meet, when each u stands at columns[u]."""
    for u in range(len(columns)):
        v = columns[u]
        if v < 0:
            continue
        for k in range(b[0][v], b[0][v + 1]):
            x = b[1][k]
            if owner[x] >= 0 and owner[x] != u:
                marks[x] = b[2][k]
                counts[0, b[2][k]] += 1
        for k in range(a[0][u], a[0][u + 1]):
            x = partner[a[1][k]]
            if x >= 0 and x != v:
                counts[a[2][k], marks[x]] += 1
                counts[0, marks[x]] -= 1
        for x in b[1][b[0][v] : b[0][v + 1]]:
            marks[x] = 0
    counts[0, 0] = 0


@compiled
def pair_scores(
    a: KindRows,
    b: KindRows,
    partner: NDArray,
    owner: NDArray,
    table: NDArray,
    rows: NDArray,
    columns: NDArray,
    marks: NDArray,
    scores: NDArray,
) -> None:
    """Fill in the score of each pair (rows[k], columns[k])."""
    for k in range(len(rows)):
        scores[k] = _score(a, b, partner, owner, table, rows[k], columns[k], marks)


@compiled
def sweep(
    a: KindRows,
    b: KindRows,
    partner: NDArray,
    owner: NDArray,
    table: NDArray,
    rows: NDArray,
    columns: NDArray,
    thresholds: NDArray,
    pinned: NDArray,
    marks: NDArray,
) -> None:
    """Offer each of the rows its column, or -1, in exchange for the one that it has.

    This is the step of Metropolis et al. (1953): the exchange is made if it changes the matching's
    score by more than the threshold. Rows that are pinned keep their partners.
    """
    for k in range(len(rows)):
        u, new = rows[k], columns[k]
        old, other = partner[u], owner[new] if new >= 0 else -1
        if new == old or (other >= 0 and pinned[other]):
            continue
        # Pairs are taken out and put in one at a time, so that each edge counts once.
        change = -_score(a, b, partner, owner, table, u, old, marks)
        _join(partner, owner, u, -1)
        _join(partner, owner, -1, old)
        if other >= 0:
            change -= _score(a, b, partner, owner, table, other, new, marks)
            _join(partner, owner, other, -1)
            _join(partner, owner, -1, new)
            change += _score(a, b, partner, owner, table, other, old, marks)
            _join(partner, owner, other, old)
        change += _score(a, b, partner, owner, table, u, new, marks)
        if change > thresholds[k]:
            _join(partner, owner, u, new)
        else:
            _join(partner, owner, u, old)
            _join(partner, owner, other, new)


@compiled
def _join(partner: NDArray, owner: NDArray, u: Any, v: Any) -> None:
    if u >= 0:
        partner[u] = v
    if v >= 0:
        owner[v] = u


@compiled
def _score(
    a: KindRows,
    b: KindRows,
    partner: NDArray,
    owner: NDArray,
    table: NDArray,
    u: Any,
    v: Any,
    marks: NDArray,
) -> float:
    """The table's entries for the edges from u and v to matched vertices, and table[0, 0] once."""
    if v < 0:
        return 0.0
    score = table[0, 0]
    for k in range(b[0][v], b[0][v + 1]):
        x = b[1][k]
        if owner[x] >= 0 and owner[x] != u:
            marks[x] = b[2][k]
            score += table[0, b[2][k]]
    for k in range(a[0][u], a[0][u + 1]):
        x = partner[a[1][k]]
        if x >= 0 and x != v:
            kind = marks[np.uint64(x)]
            score += table[a[2][k], kind] - (kind > 0) * table[0, kind]
    for x in b[1][b[0][v] : b[0][v + 1]]:
        marks[x] = 0
    return score
