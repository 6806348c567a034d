"""What each row gives by itself: its best columns, and its entries above a threshold."""

from collections.abc import Callable
from itertools import chain
from typing import TypeVar

import numpy as np

from ...array_types import Floats, Indices
from .scan import UnusableScore, shortlist
from .scores import Scores, Stored, check_rows
from .ties import Order
from .tiles import SMALL, map_bands

T = TypeVar("T")

_LONGEST_LIST = 256


def best_columns(
    scores: Scores, count: int, rng: np.random.Generator | None = None
) -> tuple[Indices, Floats]:
    """Each row's best `count` columns and their scores, padded with -1 and -inf.

    The generator breaks ties. Without one they go by position, which must then tell nothing.
    """
    n, m = scores.shape
    order = None if rng is None else Order(np.arange(n), rng.permutation(m))
    if order and not isinstance(scores, Stored):
        columns, values = best_columns(order.apply(scores), count)
        return order.original_columns(columns), values
    if not isinstance(scores, Stored) and n * m > SMALL:
        try:
            listed = shortlist(scores, np.zeros(m), np.full(n, -np.inf), count + 2, sure=count)
        except UnusableScore:
            pass
        else:
            best = np.arange(n)[:, None], np.argsort(-listed.scores, axis=1)[:, :count]
            return listed.columns[best], listed.scores[best]
    columns, values = np.full((n, count), -1), np.full((n, count), -np.inf)

    def rank(band: slice) -> None:
        block = _exact_band(scores, band, copy=count > 1)
        rows = np.arange(len(block))
        for place in range(count):
            if place:
                block[rows, columns[band, place - 1]] = -np.inf
            best = block.argmax(axis=1)
            if order:  # Shuffling only the rows that have a tie saves most of the time.
                equal = block == block[rows, best][:, None]
                equal[rows, best] = False
                tied = np.flatnonzero(equal.any(axis=1))
                best[tied] = order.columns[block[tied][:, order.columns].argmax(axis=1)]
            columns[band, place] = best
            values[band, place] = block[rows, best]

    if m:
        map_bands(rank, np.full(n, m), m)
    check_rows(values[:, 0], np.arange(n))
    columns[values == -np.inf] = -1
    return columns, values


def map_reaching(scores: Scores, threshold: float, use: Callable[[Indices, Indices], T]) -> list[T]:
    """Call `use` on the rows and columns of the entries that reach the threshold, part by part."""
    n, m = scores.shape
    if isinstance(scores, Stored) or n * m <= SMALL:

        def exactly(band: slice) -> T:
            block = _exact_band(scores, band)
            if not block.max() < np.inf:
                check_rows(block.max(axis=1), np.arange(n)[band])
            rows, columns = np.divmod(np.flatnonzero(block >= threshold), m)
            return use(rows + band.start, columns)

        return map_bands(exactly, np.full(n, m), m) if m else []
    if scores.geometry is not None:
        return _map_reaching_in_tree(scores, threshold, use)
    view = scores.view(np.zeros(m))
    cuts = (threshold - view.offsets - view.margins)[:, None]

    def roughly(band: slice) -> list[T]:
        own, parts = np.arange(*band.indices(n)), []
        for start in range(0, m, view.tile_width):
            tile = view.tile(own, start, min(start + view.tile_width, m))
            # Rounding is monotone, so a cut in the tile's own type loses no entry.
            with np.errstate(over="ignore"):
                suspects = np.flatnonzero(~(tile < cuts[band].astype(tile.dtype)))
            rows, columns = np.divmod(suspects, tile.shape[1])
            rows, columns = rows + band.start, columns + start
            exact = scores.at(rows, columns)
            check_rows(exact, rows)
            parts.append(use(rows[exact >= threshold], columns[exact >= threshold]))
        return parts

    return list(chain.from_iterable(map_bands(roughly, np.full(n, m), view.tile_width)))


def _map_reaching_in_tree(
    scores: Scores, threshold: float, use: Callable[[Indices, Indices], T]
) -> list[T]:
    """List a few columns for each row, and eight times as many for the rows that fill a list."""
    (n, m), parts = scores.shape, []
    rows, length = np.arange(n), 4
    cuts = np.full(n, threshold - 1e-6 * (1 + abs(threshold)))  # Far more than any rounding.
    while len(rows) and length <= _LONGEST_LIST:
        full = []
        for band in np.array_split(rows, len(rows) * length // 2**22 + 1):
            listed = shortlist(scores, np.zeros(m), cuts, length, rows=band)
            complete = listed.columns[:, -1] < 0
            places = np.nonzero((listed.scores >= threshold) & complete[:, None])
            parts.append(use(band[places[0]], listed.columns[places]))
            full.append(band[~complete])
        rows, length = np.concatenate(full), 8 * length
    for band in np.array_split(rows, len(rows) * m // 2**20 + 1):
        places, columns = np.nonzero(np.asarray(scores.select(band, slice(None))) >= threshold)
        parts.append(use(band[places], columns))
    return parts


def _exact_band(scores: Scores, band: slice, copy: bool = False) -> Floats:
    return np.array(scores.select(band, slice(None)), np.float64, copy=copy or None)
