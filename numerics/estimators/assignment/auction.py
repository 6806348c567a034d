"""Rough column prices by an auction, for scores where all rows want the same few columns.

Nothing here affects the answer: the solver is exact from any prices.
"""

import numpy as np
from numpy.typing import NDArray

from ...array_types import Floats, Indices
from ...runtime.compilation import compiled
from .dense import ordered
from .scores import Scores
from .tiles import TILE_ENTRIES

_BIDS_A_ROW = 12


def auction(scores: Scores, prices: Floats, step: float, floor: float) -> Floats:
    """Prices after rows have outbid each other by at least `step`, until nearly all are placed."""
    n, m = scores.shape
    view = scores.view(prices)
    if np.median(view.margins) > step:
        view = scores.view(prices, rough=False)
    asked, row_of, waiting = view.prices.astype(np.float64), np.full(m, -1), np.arange(n)
    height, bids = max(TILE_ENTRIES // m, 16), 0
    while len(waiting) > n // 100 and bids < _BIDS_A_ROW * n:
        for rows in np.split(waiting, range(height, len(waiting), height)):
            _bid(view.tile(rows, 0, m), rows, floor - view.offsets[rows], step, asked, row_of)
        bids += max(len(waiting), height // 4)
        waiting = waiting[waiting >= 0]
    return prices + (asked - view.prices)


@compiled
def _bid(
    tile: NDArray[np.floating],
    rows: Indices,
    floors: Floats,
    step: float,
    prices: Floats,
    row_of: Indices,
) -> None:
    """Each row takes its best column, and is replaced in `rows` by the row it ousts, or -1."""
    for k in range(len(rows)):
        row, best = tile[k], ordered(-np.inf)
        for j in range(len(row)):
            best = max(best, ordered(row[j] - prices[j]))
        choice = 0
        for j in range(len(row)):
            choice = max(choice, j if ordered(row[j] - prices[j]) == best else 0)
        if row[choice] - prices[choice] > floors[k]:
            prices[choice] += step
            rows[k], row_of[choice] = row_of[choice], rows[k]
        else:
            rows[k] = -1
