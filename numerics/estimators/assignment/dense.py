"""Shortest augmenting paths over every entry of a matrix, for when candidates do not pay."""

import numpy as np

from ...array_types import Floats, Indices
from ...runtime.compilation import compiled

LARGEST = 2.0**985
"""Sums of scores below this cannot overflow."""

_SIGN_OFF = 2**63 - 1


@compiled(inline="always")
def ordered(value: float) -> np.int64:
    """An integer that sorts as the float does. Minima of integers vectorise; of floats, not."""
    bits = np.float64(value).view(np.int64)
    return bits ^ ((bits >> 63) & _SIGN_OFF)


@compiled(inline="always")
def usable(score: float) -> bool:
    """Whether the score is not NaN, +inf, or so large that sums could overflow."""
    return (abs(score) < LARGEST) | (score == -np.inf)


@compiled
def solve_dense(
    scores: Floats,
    floor: float,
    rows: Indices,
    columns: Indices,
    column_of: Indices,
    budget: float,
    split: bool,
) -> bool:
    """Fill in each row's column, or -1. With a floor of -inf there must be no fewer columns.

    False if an entry is unusable, a row cannot be matched, or the searches read `budget` rows
    more than four for each row placed. With `split`, a column starts at the price of half its best
    score: that shortens searches, but needs every column matched and scores of one scale.
    Ties go to the earliest in `rows` and in `columns`, which list them all.
    """
    n, m = scores.shape
    if LARGEST <= abs(floor) < np.inf:
        return False
    v, open_v, distances = np.empty(m, np.float64), np.empty(m, np.float64), np.empty(m, np.float64)
    u, closed_at = np.empty(n, np.float64), np.empty(m, np.float64)
    row_of, parents, closed = np.empty(m, np.int64), np.empty(m, np.int64), np.empty(m, np.int64)
    places = np.empty(m, np.int32)
    for j in range(m):
        v[j], row_of[j], places[columns[j]] = -np.inf, -1, j
    for i in range(n if split else 0):
        for j in range(m):
            v[j] = scores[i, j] if scores[i, j] > v[j] else v[j]
    for j in range(m):
        v[j] = v[j] / 2 if abs(v[j]) < LARGEST else 0.0
    for source in rows:
        # One pass finds the least cost, and its column's place in the low bits of a near copy.
        row, least, tagged, sound = scores[source], _SIGN_OFF, _SIGN_OFF, True
        for j in range(m):
            cost = ordered(v[j] - row[j])
            least, tagged = min(least, cost), min(tagged, cost >> 31 << 31 | places[j])
            sound &= usable(row[j])
        nearest, budget = int(columns[tagged & (2**31 - 1)]), budget + 4
        if budget < 0 or not sound:
            return False
        best = ordered(v[nearest] - row[nearest]) == least
        if best and row_of[nearest] < 0 and row[nearest] > floor:
            u[source] = row[nearest] - v[nearest]
            column_of[source], row_of[nearest] = nearest, source
            continue
        for j in range(m):
            open_v[j], distances[j] = v[j], np.inf
        u[source], column_of[source] = 0.0, -1
        i, reached, count = source, 0.0, 0
        shortest, last_row = np.inf, -1
        while True:
            base = reached + u[i]
            if base - floor < shortest:
                shortest, last_row = base - floor, i
            least, row = _SIGN_OFF, scores[i]
            for j in range(m):
                distance, known = open_v[j] - row[j] + base, distances[j]
                parents[j] = i if distance < known else parents[j]
                distances[j] = distance = distance if distance < known else known
                least = min(least, ordered(distance))
            rank = 2 * m
            for j in range(m):  # Among ties, a free column ends the search.
                order = places[j] + (0 if row_of[j] < 0 else m)
                rank = min(rank, order if ordered(distances[j]) == least else 2 * m)
            nearest = columns[rank if rank < m else rank - m]
            reached = distances[nearest]
            if reached >= shortest:
                nearest = -1
                break
            if rank < m:
                shortest = reached
                break
            closed[count], closed_at[count] = nearest, reached
            open_v[nearest] = distances[nearest] = np.inf
            i, count = row_of[nearest], count + 1
        if shortest == np.inf:
            return False
        u[source], budget = -shortest, budget - count
        for k in range(count):
            v[closed[k]] += shortest - closed_at[k]
            u[row_of[closed[k]]] -= shortest - closed_at[k]
        if nearest < 0:
            nearest, column_of[last_row] = column_of[last_row], -1
        while nearest >= 0:
            i = row_of[nearest] = parents[nearest]
            nearest, column_of[i] = column_of[i], nearest
    return True
