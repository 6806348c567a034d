"""The chance that each listed candidate is a record's partner."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...array_types import Floats, Indices
from ...runtime.compilation import compiled
from .calibration import DEPTH, Calibration
from .scoring import Shortlist

_ROUNDS = 8
_ENTRIES = 10**7
_FEWEST_DRAWS = 12
# A confidence is at most this far above what all but the lowest twentieth of the draws allow.
_LEEWAY = 0.1


class Count(NamedTuple):
    """An expected number, with a 95% interval."""

    estimate: float
    low: float
    high: float


def chances(
    calibration: Calibration, shortlist: Shortlist, columns: Indices, *, exclusive: bool
) -> Floats:
    """For each draw of the calibration, the chance that each row's column is its partner.

    If partners are `exclusive`, a candidate that another record claims is less likely.
    """
    shortlist = shortlist.first(DEPTH)
    chosen = shortlist.columns == columns[:, None]
    count = max(_ENTRIES // chosen.size, _FEWEST_DRAWS)
    draws = beliefs(calibration, shortlist, count, exclusive=exclusive)
    return np.array([(own * chosen).sum(axis=1) for own in draws])


def confidence(chances: Floats) -> Floats:
    """The mean of the draws' chances, or less where it hangs on what the data leave in doubt."""
    return np.minimum(chances.mean(axis=0), np.quantile(chances, 0.05, axis=0) + _LEEWAY)


def expected_right(chances: Floats) -> Count:
    """How many matches are right, allowing for the doubt between the draws and the luck in each."""
    totals = chances.sum(axis=1)
    # Wrong matches tend to come two at a time, which doubles the variance.
    luck = 1.96 * np.sqrt(2 * (chances * (1 - chances)).sum(axis=1).mean())
    (least, most), mean = np.quantile(totals, [0.025, 0.975]), totals.mean()
    low, high = mean - np.hypot(mean - least, luck), mean + np.hypot(most - mean, luck)
    return Count(float(mean), float(max(low, 0)), float(min(high, chances.shape[1])))


def beliefs(
    calibration: Calibration, shortlist: Shortlist, count: int, *, exclusive: bool
) -> Iterator[Floats]:
    """The posterior of each listed candidate, under so many draws of the calibration."""
    columns, width = np.ascontiguousarray(shortlist.columns), shortlist.width
    for draw, ratios in enumerate(calibration.ratios(shortlist, count)):
        share = calibration.apparent[draw]
        on_list = share * (1 - calibration.unlisted[draw])
        odds = ratios * share / (1 - on_list)
        if exclusive:
            free = max(1 - on_list * len(odds) / width, 1 / width)
            found = _propagate(odds / free, columns, width)
        else:
            found = odds / (1 + odds.sum(axis=1, keepdims=True))
        yield found * (calibration.real[draw] / share if share else 0)


@compiled(error_model="numpy")
def _propagate(odds: Floats, columns: Indices, width: int) -> Floats:
    """Marginals of a random partial matching, by belief propagation (Williams and Lau, 2014)."""
    rows, depth = odds.shape
    claims, totals, found = np.zeros_like(odds), np.zeros(width), np.zeros_like(odds)
    for _ in range(_ROUNDS):
        for row in range(rows):
            total = 0.0
            for k in range(depth):
                others = max(totals[columns[row, k]] - claims[row, k], 0)
                found[row, k] = odds[row, k] / (1 + others)
                total += found[row, k]
            for k in range(depth):
                # The limit keeps a claim from swamping the others' in their sum.
                claim = min(odds[row, k] / (1 + max(total - found[row, k], 0)), 1e12)
                totals[columns[row, k]] += claim - claims[row, k]
                claims[row, k] = claim
                found[row, k] /= 1 + total
    return _with_swaps(found, odds, columns, width)


@compiled
def _with_swaps(found: Floats, odds: Floats, columns: Indices, width: int) -> Floats:
    """Propagation is too sure where two rows could swap their columns, so count those swaps."""
    holders, places = np.full(width, -1), np.zeros(len(found), np.int64)
    for row in range(len(found)):
        places[row] = found[row].argmax()
        if found[row, places[row]] > 0.5:
            holders[columns[row, places[row]]] = row
    result = found.copy()
    for row, place in enumerate(places):
        swaps = 0.0
        for k, column in enumerate(columns[row]):
            other = holders[column]
            if other >= 0 and other != row:
                for back in range(columns.shape[1]):
                    if columns[other, back] == columns[row, place]:
                        kept = odds[row, place] * odds[other, places[other]] + 1e-300
                        swaps += (
                            found[other, places[other]] * odds[row, k] * odds[other, back] / kept
                        )
        result[row, place] = min(found[row, place], 1 / (1 + swaps))
    return result
