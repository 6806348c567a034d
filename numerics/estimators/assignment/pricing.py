"""Exact assignment on a few candidates a row, with more listed until the duals cover all pairs."""

import numpy as np

from ...array_types import Floats, Indices
from .auction import auction
from .dense import LARGEST
from .matching import Matching
from .scan import Shortlist, shortlist
from .scores import Scores

_CANDIDATES = 8
_LATER_CANDIDATES = 32
_AUCTIONS = 24
_SAMPLE_ROWS = 32


def solve_by_pricing(
    scores: Scores, floor: float, *, rounds: float = np.inf, largest_dual: float = LARGEST
) -> Indices | None:
    """Each row's column, or -1. None if that takes more rounds, or larger duals, than allowed.

    With a floor of -inf there must be no more rows than columns.
    """
    n, m = scores.shape
    prices, listed = _initial_prices(scores, floor)
    if floor == -np.inf and (listed.columns[:, 0] < 0).any():
        return None
    row_floors = np.full(n, floor)
    column_floors = np.full(m, -np.inf if n == m and floor == -np.inf else 0.0)
    matching = Matching(row_floors, prices)
    matching.add(listed.edges())
    bounds, step_limit, tolerance = listed.bounds, _candidate_spread(listed, prices), 2.0**-52
    while rounds > 0:
        rounds -= 1
        # No dual falls by more than `step_limit` in a round: far down, the candidates say little.
        u, v = matching.u, matching.v
        targets = np.maximum(bounds, u - 2 * step_limit)
        matching.solve(
            np.maximum(row_floors, u - step_limit), np.maximum(column_floors, v - step_limit)
        )
        matching.centre(targets, prices, row_floors, column_floors)
        size = abs(u).max() + abs(v).max()
        if not size <= largest_dual:
            break
        waiting = np.count_nonzero((matching.column_of < 0) & (u > row_floors))
        if waiting and floor == -np.inf:
            # Any worth of an unmatched column gives the same matching, so it may fall too.
            column_floors -= step_limit * waiting / (waiting + m - n)
        # The last full scan clears each row of all but the columns whose duals have fallen most.
        columns = np.argsort(v - prices)
        widths = np.searchsorted((v - prices)[columns], bounds - u)
        cuts = np.maximum(row_floors, u - step_limit / 4)
        if widths.mean() > m / 4:
            prices, listed = v.copy(), shortlist(scores, v, cuts, _CANDIDATES)
            bounds = listed.bounds
        else:
            rows = np.argsort(-widths)[: np.count_nonzero(widths)]
            listed = shortlist(
                scores, v, cuts, _LATER_CANDIDATES, rows=rows, columns=columns, widths=widths[rows]
            )
        excess = matching.add(listed.edges(), tolerance)
        if excess == 0 and matching.settled(row_floors, column_floors):
            return matching.column_of
        if 0 < excess < 2.0**-44 * size:  # Ties that rounding has split are not worth chasing.
            tolerance = min(2 * tolerance, 2.0**-42)
        if waiting or excess == 0:
            step_limit *= 1.5 if excess else 8
    return None


def top_values(scores: Scores, prices: Floats) -> list[Floats]:
    """For a few rows, the distinct finite values of score less price, from the best down."""
    n, m = scores.shape
    sample = scores.at(_sample(n)[:, None], np.arange(m)) - prices
    return [np.unique(row[np.isfinite(row)])[::-1] for row in sample]


def _sample(n: int) -> Indices:
    return np.arange(0, n, max(n // _SAMPLE_ROWS, 8))


def _candidate_spread(listed: Shortlist, prices: Floats) -> float:
    """How far a typical row's best candidate is above its last."""
    some = listed.columns[:, 0] >= 0
    values = (listed.scores - prices[listed.columns])[some]
    gaps = values[:, 0] - np.maximum(values[:, -1], listed.bounds[some])
    gaps, sizes = gaps[gaps > 0], abs(values[:, 0])
    return min(_median(gaps, np.inf), 16 * _median(sizes[sizes > 0], 1.0))


def _median(values: Floats, default: float) -> float:
    middle = len(values) // 2
    return float(np.partition(values, middle)[middle]) if len(values) else default


def _normalised(prices: Floats, n: int) -> Floats:
    """Prices shifted so that the columns that must stay unmatched cost nothing."""
    spare = max(len(prices) - n, 0)
    return np.maximum(prices - np.partition(prices, spare)[spare], 0)


def _initial_prices(scores: Scores, floor: float) -> tuple[Floats, Shortlist]:
    """Prices at which the rows' candidates spread over the columns, and those candidates."""
    n, m = scores.shape
    floors = np.full(n, floor)
    prices = _normalised(scores.guess_prices(), n) if floor == -np.inf else np.zeros(m)
    listed = shortlist(scores, prices, floors, _CANDIDATES)
    wanted = np.count_nonzero(np.bincount(listed.columns.ravel() + 1)[1:])
    if wanted >= 0.9 * min(m, np.count_nonzero(listed.columns[:, -1] >= 0)):
        return prices, listed
    spreads = [row[0] - row[len(row) // 2] for row in top_values(scores, prices) if len(row) > 1]
    step = _median(np.array(spreads), 0.0) / 4
    for _ in range(_AUCTIONS if step else 0):
        prices = _normalised(auction(scores, prices, step, floor), n)
        gap = _candidate_spread(
            shortlist(scores, prices, floors, _CANDIDATES, rows=_sample(n)), prices
        )
        if step < 0.4 * gap:
            break
        step /= 4
    return prices, shortlist(scores, prices, floors, _CANDIDATES)
