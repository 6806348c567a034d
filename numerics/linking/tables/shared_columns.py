"""The columns that measure the same thing in both tables, brought to one scale."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...array_types import Floats, Indices
from .features import MAX_COLUMNS
from .tables import Table

# How far apart the known pairs' values may be, as a share of how far apart strangers' are.
_FARTHEST_BY_NAME, _FARTHEST_OTHERWISE = 0.9, 0.5
_PAIRS_COMPARED = 300
_FEWEST_TO_SEARCH = 15
_MOST_SEARCHED = 64**2
# Different texts are this far apart, so that only an exact copy is near.
_APART = 1e3


class SharedColumn(NamedTuple):
    """A column's place in each table. `copied` says whether known pairs often agree exactly."""

    a: int
    b: int
    shift: float
    distance: float
    copied: bool


def shared_columns(a: Table, b: Table, known: Indices) -> list[SharedColumn]:
    """Columns of one name whose known pairs tend to agree, then any others that clearly do."""
    if any(sparse.issparse(t.values) or len(t.columns) > MAX_COLUMNS for t in (a, b)):
        return []
    x, y = a.values[known[:_PAIRS_COMPARED, 0]], b.values[known[:_PAIRS_COMPARED, 1]]
    a_constant, b_constant = a.constant_columns(), b.constant_columns()

    def compared(places: list[tuple[int, int]], farthest: float) -> Iterator[SharedColumn]:
        for i, j in places:
            if (i in a.texts) == (j in b.texts) and not (a_constant[i] or b_constant[j]):
                theirs = _in_codes_of(a, i, b, j, y[:, j])
                column = SharedColumn(i, j, *_compare(x[:, i], theirs, i in a.texts))
                if column.distance < farthest:
                    yield column

    places = {str(name).casefold(): j for j, name in enumerate(b.columns)}
    names = enumerate(str(name).casefold() for name in a.columns)
    namesakes = [(i, places[name]) for i, name in names if name in places]
    found = _one_to_one(compared(namesakes, _FARTHEST_BY_NAME))
    a_rest = sorted(set(range(x.shape[1])) - {column.a for column in found})
    b_rest = sorted(set(range(y.shape[1])) - {column.b for column in found})
    if len(known) >= _FEWEST_TO_SEARCH and len(a_rest) * len(b_rest) <= _MOST_SEARCHED:
        others = [
            (i, j)
            for i, j in product(a_rest, b_rest)
            if i in a.texts or np.mean(x[:, i] == y[:, j]) > 0.1
        ]
        found += _one_to_one(compared(others, _FARTHEST_OTHERWISE))
    return found


def on_one_scale(a: Table, b: Table, columns: list[SharedColumn]) -> tuple[Floats, Floats]:
    """Each table's values in units of their spread, with a row for each shared column."""
    x, y = np.empty((len(columns), len(a.ids))), np.empty((len(columns), len(b.ids)))
    for row, (i, j, shift, *_) in enumerate(columns):
        own, theirs = a.values[:, i], _in_codes_of(a, i, b, j, b.values[:, j]) - shift
        centre = np.nanmedian(own)
        unit = 1 / _APART if i in a.texts else np.nanmean(abs(own - centre)) or 1
        x[row], y[row] = (own - centre) / unit, (theirs - centre) / unit
    return x, y


def _in_codes_of(a: Table, i: int, b: Table, j: int, values: Floats) -> Floats:
    """Values of B's column j as A's column i would hold them. Texts that A lacks are all -1."""
    if i not in a.texts:
        return values
    codes = np.r_[a.texts[i].get_indexer(b.texts[j]), np.nan]
    return codes[np.nan_to_num(values, nan=-1).astype(int)]


def _compare(x: Floats, y: Floats, is_text: bool) -> tuple[float, float, bool]:
    """The shift, the distance and the sign of copying that `SharedColumn` holds."""
    present = np.isfinite(x + y)
    x, y = x[present], y[present]
    if len(x) < 3 or not (spread := abs(x - np.median(x)).mean()):
        # The known pairs cannot tell, so only a name can pair these columns.
        return 0, _FARTHEST_OTHERWISE, False
    unit = 1 if is_text else spread
    shift = 0 if is_text else _shift((y - x) / unit) * unit
    turns = (np.arange(len(x)) + np.arange(min(len(x), 20))[:, None]) % len(x)
    distances = (abs(y[turns] - shift - x) / unit).clip(max=1)
    true, false = distances[0], distances[1:]
    excess = np.mean(true < 1e-6) - np.mean(false < 1e-6)
    return shift, true.mean() / false.mean() if false.any() else 1, bool(excess > 0.2)


def _shift(differences: Floats) -> float:
    """What B adds to A's values, such as a year to an age; 0 unless the pairs show otherwise."""
    _, firsts, counts = np.unique(differences.round(9), return_index=True, return_counts=True)
    if counts.max() >= max(3, len(differences) / 4):
        return float(differences[firsts[counts.argmax()]])
    lean = abs(np.sign(differences).sum()) / np.sqrt(len(differences))
    # A mean, since a median would make one of the pairs an exact copy.
    return np.quantile(differences, [0.3, 0.4, 0.6, 0.7]).mean() if lean > 2.5 else 0


def _one_to_one(columns: Iterator[SharedColumn]) -> list[SharedColumn]:
    kept: list[SharedColumn] = []
    for column in sorted(columns, key=lambda column: column.distance):
        if all(column.a != other.a and column.b != other.b for other in kept):
            kept.append(column)
    return kept
