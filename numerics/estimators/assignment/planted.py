"""The best matching of planted weights, drawing only the weights that could matter.

Each false weight is the highest point of its own Poisson process, which has −log F(t) points above
t on average: that maximum has the law F. Disjoint regions of a Poisson process are
independent, so points can be revealed from the top down, in layers chosen in the light of those
seen, with exactly the law of the dense model. Pair (i, j) is revealed down to the sum of a level
of its row and a level of its column. Once no dual is below its level, nothing hidden can matter.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from ...array_types import Floats, Indices
from ...models.sampling import hidden_truth
from ...runtime.memory import require_memory
from .matching import Edges, Matching
from .tails import Tails

# These three affect only the time. The first two are on the standard scale of the weights.
_STEP_LIMIT = 0.25
_MARGIN = 0.05
_FIRST_DEGREE = 4
_BYTES_AN_EDGE = 100


class _Start(NamedTuple):
    """The least level of a row and of a column, and the false weights that a row then shows."""

    row: float
    column: float
    degree: float


class HiddenWeights:
    """Row i's true weight, in column truth[i] < n, and false weights everywhere else.

    The `extra` columns share one level, and get a number from n up when a weight is first seen.
    """

    def __init__(self, n: int, extra: int, tails: Tails, rng: np.random.Generator) -> None:
        self.n, self.extra, self.tails, self._rng = n, extra, tails, rng
        true = tails.draw_true(n, rng)
        self.truth = hidden_truth(n, n, rng)
        self.true_weights = tails.untied(np.arange(n), self.truth, true)
        self.row_levels, self.column_levels = np.full(n, np.inf), np.full(n, np.inf)
        self.extra_level = np.inf
        self._extra_ids, self._extra_numbers = np.empty(0, np.int64), np.empty(0, np.int64)
        self._bucket = 1.5 / n**0.25

    @property
    def columns(self) -> int:
        """How many columns have a number."""
        return self.n + len(self._extra_ids)

    def reveal(self, row_levels: Floats, column_levels: Floats, extra_level: float) -> Edges:
        """The false weights between the old levels and these, which are no higher."""
        everyone = np.arange(self.n)
        rows = np.flatnonzero(row_levels < self.row_levels)
        columns = np.flatnonzero(column_levels < self.column_levels)
        layers = [self._points(rows, row_levels, everyone, column_levels)]
        if len(rows) < self.n:
            others = np.flatnonzero(row_levels == self.row_levels)
            layers.append(self._points(others, row_levels, columns, column_levels))
        i, j, weights = map(np.concatenate, zip(*layers, strict=True))
        new = (weights < self.row_levels[i] + self.column_levels[j]) & (j != self.truth[i])
        layers = [Edges(i[new], j[new], weights[new])]
        if self.extra:
            rows = everyone if extra_level < self.extra_level else rows
            i, _, weights = self._points(
                rows, row_levels, everyone[:1], np.array([extra_level]), self.extra
            )
            new = weights < self.row_levels[i] + self.extra_level
            ids = self._rng.integers(self.extra, size=np.count_nonzero(new))
            layers.append(Edges(i[new], self._numbered(ids), weights[new]))
        self.row_levels, self.column_levels = row_levels, column_levels
        self.extra_level = extra_level
        i, j, weights = map(np.concatenate, zip(*layers, strict=True))
        return Edges(i, j, self.tails.untied(i, j, weights))

    def depth_for(self, degree: float, deepest: float) -> float:
        """How far all rows' levels can fall, until so many more weights a row are revealed."""
        everyone = np.arange(self.n)
        _, row_lows, _, heights = _buckets(everyone, self.row_levels, self._bucket)
        _, lows, _, widths = _buckets(everyone, self.column_levels, self._bucket)
        if self.extra:
            lows, widths = np.append(lows, self.extra_level), np.append(widths, float(self.extra))
        depths = np.append(0, np.geomspace(min(deepest, 1) / 50, deepest, 40))
        levels = row_lows[:, None] + lows
        counts = np.array([heights @ self.tails.rate(levels - depth) @ widths for depth in depths])
        return float(depths[counts - counts[0] <= degree * self.n][-1])

    def _points(
        self, rows: Indices, row_levels: Floats, columns: Indices, levels: Floats, copies: int = 1
    ) -> Edges:
        """Fresh points above the levels, of these rows with so many copies of these columns."""
        if len(rows) == 0 or len(columns) == 0:
            return Edges(rows[:0], columns[:0], levels[:0])
        rows, row_lows, row_starts, heights = _buckets(rows, row_levels, self._bucket)
        columns, lows, starts, widths = _buckets(columns, levels, self._bucket)
        rates = self.tails.rate(row_lows[:, None] + lows)
        means = rates * heights[:, None] * widths * float(copies)
        require_memory(int(_BYTES_AN_EDGE * means.sum()), "This planted matching")
        block = np.repeat(np.arange(rates.size), self._rng.poisson(means).ravel())
        down, across = np.divmod(block, len(lows))
        i = rows[row_starts[down] + self._rng.integers(heights[down])]
        j = columns[starts[across] + self._rng.integers(widths[across])]
        weights = self.tails.at_rate(rates.ravel()[block] * (1 - self._rng.random(len(block))))
        above = weights >= row_levels[i] + levels[j]
        return Edges(i[above], j[above], weights[above])

    def _numbered(self, ids: Indices) -> Indices:
        known = len(self._extra_ids)
        ids, places = np.unique(np.concatenate([self._extra_ids, ids]), return_inverse=True)
        numbers = np.full(len(ids), -1)
        numbers[places[:known]] = self._extra_numbers
        numbers[numbers < 0] = self.n + np.arange(known, len(ids))
        self._extra_ids, self._extra_numbers = ids, numbers
        return numbers[places[known:]]


def _buckets(
    members: Indices, levels: Floats, width: float
) -> tuple[Indices, Floats, Indices, Indices]:
    """The members in buckets of level, and each bucket's lowest level, start and size."""
    own = levels[members]
    least = own.min()
    keys = np.minimum((own - least) / width, 255).astype(np.uint8)
    sizes = np.bincount(keys)
    used = np.flatnonzero(sizes)
    sizes = sizes[used]
    return members[keys.argsort(kind="stable")], least + width * used, sizes.cumsum() - sizes, sizes


def solve_planted(
    n: int, extra: int, tails: Tails, rng: np.random.Generator
) -> tuple[Indices, Indices]:
    """The best matching of a fresh sample and its true one, as each row's column."""
    weights = HiddenWeights(n, extra, tails, rng)
    return best_matching(weights).column_of, weights.truth


def best_matching(weights: HiddenWeights) -> Matching:
    """Solve, lower the levels wherever the duals fell below them, reveal that layer, and repeat."""
    n, extra, true = weights.n, weights.extra, weights.true_weights
    start = _starting_levels(n, extra, weights.tails)
    b = np.empty(n)
    b[weights.truth] = shares = np.maximum(true / 2, start.column)
    a = np.maximum(true - shares, start.row)
    # What an unmatched column is worth. Any value gives the same matching, so it may fall.
    spare = start.column if extra else -np.inf
    matching, row_floors, waiting = Matching(a, b), np.full(n, -np.inf), 0
    matching.add(Edges(np.arange(n), weights.truth, true))
    while True:
        edges = weights.reveal(a, b, spare)
        matching.add_columns(weights.columns - len(matching.v), spare)
        targets = np.full(weights.columns, spare)
        if matching.add(edges, 2.0**-50) == 0 and matching.settled(row_floors, targets):
            return matching
        if waiting:
            spare -= _STEP_LIMIT * waiting / (waiting + extra)
        targets[:n] = b
        matching.solve(a - _STEP_LIMIT, np.maximum(targets - _STEP_LIMIT, spare))
        matching.centre(a, targets, row_floors, np.full(len(targets), spare))
        u, v, waiting = matching.u, matching.v[:n], np.count_nonzero(matching.column_of < 0)
        a = np.where(u < a, u - _MARGIN, a)
        b = np.where(v < b, np.maximum(v - _MARGIN, spare), b)


def hidden_weights_bytes(n: int, extra: int, tails: Tails) -> int:
    """About the most memory that `solve_planted` takes."""
    return int(n * (300 + 2 * _BYTES_AN_EDGE * _starting_levels(n, extra, tails).degree))


@lru_cache(maxsize=1024)
def _starting_levels(n: int, extra: int, tails: Tails) -> _Start:
    """Least levels that reveal few false weights, found on a grid. They affect only the time."""
    z, grid = np.linspace(-6, 6, 25), np.linspace(-6, 12, 61)
    true, shares = tails.true_quantiles(z), softmax(-z * z / 2)

    def degrees(rows: Floats, column: Floats | float, extra: float) -> Floats:
        """The mean false weights revealed in rows of these levels, at a least column level."""
        levels = rows[:, None] + np.maximum(true / 2, np.reshape(column, (-1, 1)))
        return n * tails.rate(levels) @ shares + extra * tails.rate(rows + column)

    def least(on_grid: Floats) -> float:
        return float(np.interp(-np.log(_FIRST_DEGREE), -np.log(on_grid + 1e-300), grid))

    even, options = least(degrees(grid, grid, 0)), []
    for column in even + np.arange(0, 4 if extra else 0.1, 0.25):
        row = least(degrees(grid, column, float(extra)))
        levels = np.maximum(true, 2 * even) - np.maximum(true / 2, column)
        needed = np.minimum(degrees(levels, column, float(extra)), 1000) @ shares
        degree = degrees(np.maximum(levels, row), column, float(extra)) @ shares
        options.append((needed, _Start(row, column, degree)))
    return min(options)[1]
