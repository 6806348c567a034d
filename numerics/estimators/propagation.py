"""Posterior chances of pairs by belief propagation.

This is the sum-product algorithm for the Bethe permanent (Huang and Jebara, "Approximating the
permanent with belief propagation", 2009). Only the likeliest pairs carry messages of their own.
Each of the others is negligible, but at weak signals their sum is not, so they act together as
one matrix of rank 1 that has their sums by row and by column.
"""

from typing import NamedTuple

import numpy as np

from ..array_types import Floats, Indices
from ..runtime.compilation import compiled
from .assignment.matching import Edges

_MOST_SWEEPS = 200
_TOLERANCE = 1e-3
_TINY = 1e-100


class Shortlisted(NamedTuple):
    """A matrix of scores with no more rows than columns, of which only some pairs are listed.

    Attributes
    ----------
    edges
        The listed pairs with their scores, once each and by row.
    u, v
        The duals of the best matching, about. A column that it leaves unmatched has 0.
    row_rests, column_rests
        The sums of exp(score − u − v) over the pairs that are not listed.
    copies
        How many alike columns each column stands for. One with listed pairs stands for itself.
    floor
        What an unmatched row scores.
    """

    edges: Edges
    u: Floats
    v: Floats
    row_rests: Floats
    column_rests: Floats
    copies: Floats
    floor: float


def without_repeats(*parts: Edges) -> Edges:
    """All these edges by row, with each pair once, at its highest weight."""
    rows, columns, weights = map(np.concatenate, zip(*parts, strict=True))
    keys = rows << 32 | columns
    rising = np.argsort(keys)
    firsts = np.flatnonzero(np.diff(keys[rising], prepend=-1))
    kept = rising[firsts]
    return Edges(rows[kept], columns[kept], np.maximum.reduceat(weights[rising], firsts))


def propagate(listed: Shortlisted) -> Edges:
    """The listed pairs, with their posterior chances as weights."""
    (rows, columns, scores), u, v = listed.edges, listed.u, listed.v
    spare = listed.copies.sum() - len(u)
    open_ended = listed.floor > -np.inf
    chances = _sum_product(
        rows.searchsorted(np.arange(len(u) + 1)),
        columns,
        np.exp(np.minimum(scores - u[rows] - v[columns], 200)),
        listed.row_rests / max(listed.row_rests.sum(), _TINY),
        listed.column_rests,
        listed.copies,
        np.exp(listed.floor - u),
        np.exp(-v) if spare or open_ended else np.zeros(len(v)),
        0.0 if open_ended else spare,
    )
    return Edges(rows, columns, chances)


@compiled
def _sum_product(
    starts: Indices,
    columns: Indices,
    weights: Floats,
    row_factors: Floats,
    column_factors: Floats,
    copies: Floats,
    row_alone: Floats,
    column_alone: Floats,
    spare: float,
) -> Floats:
    """Each edge's belief. An unlisted pair weighs the product of its row's and column's factors.

    `row_alone` and `column_alone` weigh staying unmatched. If `spare` columns must stay so, their
    weights are rescaled until that many do. A sum less one term is kept as the largest term and the
    sum of the others, since a subtraction would lose all its digits where one term dominates.
    """
    n, m = len(row_factors), len(column_factors)
    beliefs, offers = np.zeros(len(weights)), np.zeros(len(weights))
    # For each column: the largest offer, the sum of all else, and the edge of the largest.
    sums, next_sums = np.zeros((m, 3)), np.zeros((m, 3))
    sums[:, 1], sums[:, 2] = 1.0, -1.0
    terms, scale = np.empty(max(np.diff(starts).max(), 1)), 1.0
    for sweep in range(_MOST_SWEEPS):
        vacancy = free = 0.0
        for j in range(m):
            share = copies[j] / (sums[j, 0] + sums[j, 1])
            vacancy += share * column_factors[j]
            free += share * scale * column_alone[j]
            next_sums[j, 0], next_sums[j, 1], next_sums[j, 2] = 0.0, _TINY, -1.0
        if spare > 0 and sweep > 0:
            scale *= np.sqrt(min(max(spare / (free + _TINY), 0.25), 4.0))
        demand = change = 0.0
        for i in range(n):
            first, count = starts[i], starts[i + 1] - starts[i]
            top, others, leader = 0.0, row_alone[i] + row_factors[i] * vacancy + _TINY, -1
            for k in range(count):
                j = columns[first + k]
                rivals = sums[j, 1]
                if sums[j, 2] != first + k:
                    rivals += sums[j, 0] - offers[first + k]
                terms[k] = term = weights[first + k] / rivals
                others += min(term, top)
                if term > top:
                    top, leader = term, k
            total = top + others
            demand += row_factors[i] / total
            for k in range(count):
                edge, j = first + k, columns[first + k]
                offers[edge] = offer = weights[edge] / (others if k == leader else total - terms[k])
                change = max(change, abs(terms[k] / total - beliefs[edge]))
                beliefs[edge] = terms[k] / total
                next_sums[j, 1] += min(offer, next_sums[j, 0])
                if offer > next_sums[j, 0]:
                    next_sums[j, 0], next_sums[j, 2] = offer, edge
        for j in range(m):
            next_sums[j, 1] += scale * column_alone[j] + column_factors[j] * demand
        sums, next_sums = next_sums, sums
        if change < _TOLERANCE and sweep >= 8:
            break
    return beliefs
