"""Each row's best few columns at given prices, with a rigorous bound on all the others."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...array_types import Floats, Indices
from ...runtime.compilation import compiled
from .dense import usable
from .matching import Edges
from .scores import Scores, View
from .tiles import map_bands
from .tree import Geometry

_LANES = 64
_CHUNK = 64 * _LANES


class UnusableScore(ArithmeticError):
    """A score is NaN, +inf, or so large that sums could overflow."""


class Shortlist(NamedTuple):
    """For each of the rows, columns and their exact scores, padded with -1 and -inf.

    No other column's score less its price is above the row's bound.
    """

    rows: Indices
    columns: Indices
    scores: Floats
    bounds: Floats

    def edges(self) -> Edges:
        listed = self.columns >= 0
        rows = np.repeat(self.rows, listed.sum(axis=1))
        return Edges(rows, self.columns[listed], self.scores[listed])


def shortlist(
    scores: Scores,
    prices: Floats,
    cuts: Floats,
    length: int,
    *,
    sure: int = 1,
    rows: Indices | None = None,
    columns: Indices | None = None,
    widths: Indices | None = None,
    rough: bool = True,
) -> Shortlist:
    """About the best `length` columns of each row whose score less price is above the row's cut.

    Parameters
    ----------
    sure
        So many of the best are certainly among them. Rows where float32 leaves that in doubt
        are scanned again in float64.
    rows, columns, widths
        Scan only these rows, each in at least the first widths[k] of these columns. Widths must
        not rise.
    """
    rows = np.arange(scores.shape[0]) if rows is None else rows
    if scores.geometry is not None:
        found, bounds = _search(scores.geometry, prices, cuts, length, rows, columns, widths)
        exact = np.where(found >= 0, scores.at(rows[:, None], found), -np.inf)
        return Shortlist(rows, found, exact, bounds)
    view = scores.view(prices, columns, rough=rough)
    widths = np.full(len(rows), len(view.prices)) if widths is None else widths
    offsets, margins = view.offsets[rows], view.margins[rows]
    values = np.repeat((cuts[rows] - offsets - margins)[:, None], length, axis=1)
    found, exact = np.full(values.shape, -1), np.full(values.shape, -np.inf)

    def scan_band(band: slice) -> None:
        _scan(view, rows[band], int(widths[band][0]), values[band], found[band])
        own, scored = found[band].ravel(), exact[band].ravel()
        listed = np.flatnonzero(own >= 0)
        if columns is not None:
            own[listed] = columns[own[listed]]
        scored[listed] = scores.at(rows[band][listed // length], own[listed])

    map_bands(scan_band, widths, view.tile_width)
    full = found[:, -1] >= 0
    bounds = np.where(full, values[:, -1] + offsets + margins, cuts[rows])
    doubtful = full & (values[:, sure - 1] - 2 * margins < values[:, -1])
    if doubtful.any():
        part = {"rows": rows[doubtful], "columns": columns, "widths": widths[doubtful]}
        again = shortlist(scores, prices, cuts, length, rough=False, **part)
        found[doubtful], exact[doubtful], bounds[doubtful] = again[1:]
    return Shortlist(rows, found, exact, bounds)


def _search(
    geometry: Geometry,
    prices: Floats,
    cuts: Floats,
    length: int,
    rows: Indices,
    columns: Indices | None,
    widths: Indices | None,
) -> tuple[Indices, Floats]:
    """A scan's columns and bounds, from the tree. Rows of about one width are searched together."""
    if columns is None or widths is None:
        return geometry.best(rows, prices, cuts, length)
    found, bounds, start = np.empty((len(rows), length), np.int64), np.empty(len(rows)), 0
    while start < len(rows):
        offered, wanted = np.full(len(prices), np.inf), columns[: widths[start]]
        offered[wanted] = prices[wanted]
        band = slice(start, start := int(np.searchsorted(-widths, -widths[start] / 4, "right")))
        found[band], bounds[band] = geometry.best(rows[band], offered, cuts, length)
    return found, bounds


def _scan(view: View, rows: Indices, width: int, values: Floats, found: Indices) -> None:
    # Ties go to the first seen, so each row starts at its own place: rows that are alike then
    # choose different columns.
    starts, first = range(0, width, view.tile_width), int(rows[0]) // view.tile_width
    for start in (*starts[first:], *starts[:first]):
        stop = min(start + view.tile_width, width)
        tile = view.tile(rows, start, stop)
        if not _keep_best(tile, view.prices[start:stop], start, rows, values, found):
            raise UnusableScore


@compiled
def _keep_best(
    tile: NDArray[np.floating],
    prices: NDArray[np.floating],
    first_column: int,
    turns: Indices,
    values: Floats,
    found: Indices,
) -> bool:
    """Merge a tile into each row's descending values. False if a score is unusable.

    A vectorised pass finds the maxima of interleaved lanes; only the best lanes are read again.
    """
    lanes, ranks = np.empty(_LANES, tile.dtype), np.empty(_LANES, np.int32)
    last, chunks = values.shape[1] - 1, (tile.shape[1] + _CHUNK - 1) // _CHUNK
    for i in range(len(tile)):
        for step in range(chunks):
            start = (step + turns[i] // _CHUNK) % chunks * _CHUNK
            row, costs = tile[i, start : start + _CHUNK], prices[start : start + _CHUNK]
            for lane in range(_LANES):
                lanes[lane], ranks[lane] = -np.inf, 0
            whole = len(row) - len(row) % (4 * _LANES)
            for offset in range(0, whole, 4 * _LANES):
                for lane in range(_LANES):
                    best = lanes[lane]
                    for quarter in range(4):
                        place = np.uint64(offset + quarter * _LANES + lane)
                        value = row[place] - costs[place]
                        best = value if value > best else best
                    lanes[lane] = best
            for offset in range(whole, len(row), _LANES):
                for lane in range(min(_LANES, len(row) - offset)):
                    value = row[np.uint64(offset + lane)] - costs[np.uint64(offset + lane)]
                    lanes[lane] = value if value > lanes[lane] else lanes[lane]
            sound = True
            for j in range(len(row) if tile.itemsize == 8 else 0):  # Rough tiles are all finite.
                sound &= usable(row[j])
            if not sound:
                return False
            promising = 0
            for lane in range(_LANES):
                promising += lanes[lane] > values[i, last]
            if promising == 0:
                continue
            least = -np.inf
            if promising > last:
                for other in range(_LANES):
                    maximum = lanes[other]
                    for lane in range(_LANES):
                        ranks[lane] += maximum >= lanes[lane]
                for lane in range(_LANES):
                    least = max(least, lanes[lane] if ranks[lane] > last else -np.inf)
            depth = (len(row) + _LANES - 1) // _LANES
            first_level = turns[i] // _LANES % depth
            for turn in range(turns[i], turns[i] + _LANES):
                lane = turn % _LANES
                if lanes[lane] < least or lanes[lane] <= values[i, last]:
                    continue
                for level in range(first_level, first_level + depth):
                    j = lane + _LANES * (level if level < depth else level - depth)
                    value = row[j] - costs[j] if j < len(row) else -np.inf
                    if value >= least and value > values[i, last]:
                        k = last
                        while k > 0 and values[i, k - 1] < value:
                            values[i, k], found[i, k] = values[i, k - 1], found[i, k - 1]
                            k -= 1
                        values[i, k], found[i, k] = value, first_column + start + j
    return True
