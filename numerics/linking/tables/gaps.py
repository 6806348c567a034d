"""Missing cells under the Gaussian model: filled in for a fit, and integrated out of a score."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...array_types import Floats, Indices
from ...runtime.compilation import compiled
from .canonical import CanonicalForm

_STEPS = 12
_RIDGE = 1e-4
_MOST_ROWS = 2000
_ENTRIES_AT_ONCE = 2**21


def estimate_covariance(rows: Floats, prior: Floats, weight: float) -> Floats:
    """The covariance of centred rows with gaps, drawn towards a prior worth `weight` rows.

    It is found by expectation and maximisation (Dempster, Laird and Rubin, 1977).
    """
    rows, covariance = rows[:_MOST_ROWS], prior
    for _ in range(_STEPS if np.isnan(rows).any() else 1):
        filled, total = np.nan_to_num(rows), weight * prior
        for where, gaps, means, covariances in _conditionals(rows, covariance):
            filled[where, gaps] = means
            np.add.at(total, (gaps[:, :, None], gaps[:, None]), covariances)
        covariance = (total + filled.T @ filled) / (weight + len(rows)) + _RIDGE * np.eye(
            len(prior)
        )
    return covariance


def draw_completions(
    rows: Floats, covariance: Floats, count: int, rng: np.random.Generator
) -> Floats:
    """That many copies of each row, with its gaps drawn at random given its other cells."""
    copies = np.repeat(rows[None], count, axis=0)
    for where, gaps, means, covariances in _conditionals(rows, covariance):
        noise = np.linalg.cholesky(covariances) @ rng.standard_normal((count, *gaps.shape, 1))
        copies[:, where, gaps] = means + noise[..., 0]
    return copies.swapaxes(0, 1)


def _conditionals(
    rows: Floats, covariance: Floats
) -> Iterator[tuple[Indices, Indices, Floats, np.ndarray]]:
    """Batches of rows with equally many gaps: the rows, the gaps, their means and covariances."""
    missing = np.isnan(rows)
    if not missing.any():
        return
    counts, precision = missing.sum(axis=1), np.linalg.inv(covariance)
    for count in np.unique(counts[counts > 0]):
        alike = np.flatnonzero(counts == count)
        for batch in np.array_split(alike, 1 + len(alike) * count**2 // _ENTRIES_AT_ONCE):
            gaps = np.nonzero(missing[batch])[1].reshape(-1, count)
            covariances = np.linalg.inv(precision[gaps[:, :, None], gaps[:, None]])
            pulls = np.take_along_axis(np.nan_to_num(rows[batch]) @ precision, gaps, axis=1)
            yield batch[:, None], gaps, -(covariances @ pulls[..., None])[..., 0], covariances


@dataclass(frozen=True, eq=False)
class Features:
    """A table's centred features, with each gap at its mean given the rest of its row.

    Row i lacks the columns `gaps[starts[i]:starts[i + 1]]`, and `volumes[i]` is half of the log of
    the determinant of their covariance.
    """

    values: Floats
    covariance: Floats
    starts: Indices
    gaps: Indices
    volumes: Floats

    @classmethod
    def of(cls, rows: Floats, covariance: Floats) -> "Features":
        """Fill the gaps of these rows, in place."""
        missing, volumes = np.isnan(rows), np.zeros(len(rows))
        for where, gaps, means, covariances in _conditionals(rows, covariance):
            rows[where, gaps] = means
            volumes[where[:, 0]] = np.linalg.slogdet(covariances)[1] / 2
        starts = np.r_[0, missing.sum(axis=1).cumsum()]
        return cls(rows, covariance, starts, np.nonzero(missing)[1].copy(), volumes)

    @property
    def gaps_a_row(self) -> float:
        return len(self.gaps) / len(self.values)


def gap_corrections(
    form: CanonicalForm, a: Features, b: Features, rows: Indices, columns: Indices, picks: Indices
) -> Floats:
    """What to add to the scores of filled rows, to get those of the cells that are present.

    Row i is paired with `columns[picks[i]]`. The score is quadratic in the missing cells, so
    its mean likelihood ratio over them is a Gaussian integral.
    """
    cross = form.rho / (1 - form.rho**2)
    x, y, own = form.of_a(a.values[rows]), form.of_b(b.values[columns]), cross * form.rho
    a_axes, b_axes = form.a_axes, form.b_axes
    coupling = -a_axes * cross @ b_axes.T
    curvature = np.block(
        [
            [_inverse(a) + a_axes * own @ a_axes.T, coupling],
            [coupling.T, _inverse(b) + b_axes * own @ b_axes.T],
        ]
    )
    row_slopes = x @ np.c_[-(a_axes * own).T, (b_axes * cross).T]
    column_slopes = y @ np.c_[(a_axes * cross).T, -(b_axes * own).T]
    a_side = row_slopes, a.starts[rows], a.starts[rows + 1], a.gaps
    b_side = column_slopes, b.starts[columns], b.starts[columns + 1], b.gaps
    integrals = _integrals(curvature, len(a_axes), a_side, b_side, picks)
    return integrals - a.volumes[rows, None] - b.volumes[columns][picks]


def _inverse(features: Features) -> np.ndarray:
    """The precision, which a table with no gaps need not have."""
    return np.linalg.inv(features.covariance) if len(features.gaps) else 0 * features.covariance


@compiled(fastmath={"reassoc", "contract"})
def _integrals(curvature: Floats, split: int, a: tuple, b: tuple, picks: Indices) -> Floats:
    """g' J⁻¹ g / 2 − log det J / 2 over each pair's gaps, by Cholesky's factorisation."""
    (a_slopes, a_starts, a_stops, a_gaps), (b_slopes, b_starts, b_stops, b_gaps) = a, b
    integrals, root = np.zeros((len(a_slopes), picks.shape[1])), np.zeros_like(curvature)
    gaps, solved, pivots = np.empty(len(root), np.int64), np.empty(len(root)), np.empty(len(root))
    for row in range(len(a_slopes)):
        own = a_stops[row] - a_starts[row]
        gaps[:own] = a_gaps[a_starts[row] : a_stops[row]]
        for place, column in enumerate(picks[row % len(picks)]):
            count = own + b_stops[column] - b_starts[column]
            for i in range(own, count):
                gaps[i] = split + b_gaps[b_starts[column] + i - own]
            total, product = 0.0, 1.0
            for i in range(count):
                if i >= own or place == 0:  # The factor of the row's own gaps does not change.
                    for j in range(i + 1):
                        entry = curvature[gaps[i], gaps[j]]
                        for k in range(j):
                            entry -= root[i, k] * root[j, k]
                        if j < i:
                            root[i, j] = entry * pivots[j]
                        else:
                            pivots[i] = 1 / np.sqrt(max(entry, 1e-3))
                slope = a_slopes[row, gaps[i]] + b_slopes[column, gaps[i]]
                for k in range(i):
                    slope -= root[i, k] * solved[k]
                solved[i] = slope * pivots[i]
                total += solved[i] ** 2 / 2
                product *= pivots[i]
                if i % 16 == 15 or i == count - 1:  # A longer product could underflow.
                    total, product = total + np.log(product), 1.0
            integrals[row, place] = total
    return integrals
