"""Ways to turn a table's columns into features. Each is learnt from one table, without pairs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds
from scipy.spatial.distance import cdist
from scipy.special import ndtri

from ...array_types import Floats

Transform = Callable[[Floats], Floats]

MAX_COLUMNS = 512
COMPONENTS = 128
_MAX_KERNEL_SHAPE = (10_000, 64)
_LANDMARKS = 100
ROWS_AT_ONCE = 2000
# Past so many cells, standardised features keep seven digits, in half of the memory.
_LARGEST_IN_DOUBLE = 10**6


def linear(sample: Floats) -> Transform:
    """Each column with mean 0 and variance 1; a constant one becomes 0. Gaps stay NaN."""
    extent = np.fmax.reduce(sample) - np.fmin.reduce(sample)
    varying = extent > 0
    centre, scale = np.zeros(len(extent)), np.full(len(extent), np.inf)
    centre[varying] = np.nanmean(sample[:, varying], axis=0)
    # Dividing by the extent first keeps the squares from overflowing.
    scale[varying] = np.nanstd(sample[:, varying] / extent[varying], axis=0) * extent[varying]
    return lambda rows: np.where(varying, (rows - centre) / scale, 0)


def normal_scores(sample: Floats) -> Transform:
    """Each value's rank in its column, as a normal quantile. This tames skew and outliers."""
    knots = []
    for column in sample.T:
        column = column[~np.isnan(column)] if not np.isnan(column).all() else np.zeros(1)
        values, counts = np.unique(column, return_counts=True)
        knots.append((values, ndtri((counts.cumsum() - counts / 2) / len(column))))

    def quantiles(rows: Floats) -> Floats:
        return np.transpose([np.interp(x, *knot) for x, knot in zip(rows.T, knots, strict=True)])

    return _standardised(quantiles, sample)


def kernel(sample: Floats) -> Transform:
    """The columns, and each row's nearness to some others, so that curved relations count."""
    standard = linear(sample)
    landmarks = standard(sample[:_LANDMARKS]).clip(-3, 3)
    width = landmarks.var(axis=0).sum() or 1

    def nearness(rows: Floats) -> Floats:
        clipped = standard(rows).clip(-3, 3)
        return np.hstack([clipped, np.exp(-cdist(clipped, landmarks, "sqeuclidean") / width)])

    return _standardised(nearness, sample)


FEATURE_MAPS = {"linear": linear, "normal-scores": normal_scores, "kernel": kernel}


def suits_kernel(a: Floats, b: Floats, pairs: int) -> bool:
    """Whether there are pairs enough to fit so many features, and the tables can afford them."""
    if pairs < _LANDMARKS or np.greater([a.shape, b.shape], _MAX_KERNEL_SHAPE).any():
        return False
    return not (np.isnan(a).any() or np.isnan(b).any())


def in_batches(transform: Transform, table: Floats) -> np.ndarray:
    """The features of a whole table, without the copies that one call would make of it."""
    precision = np.float32 if table.size > _LARGEST_IN_DOUBLE else np.float64
    features = np.empty((len(table), transform(table[:1]).shape[1]), precision)
    for start in range(0, len(table), ROWS_AT_ONCE):
        features[start : start + ROWS_AT_ONCE] = transform(table[start : start + ROWS_AT_ONCE])
    return features


def narrowed(a: Any, b: Any, rng: np.random.Generator) -> list[Floats]:
    """Both tables as dense arrays; past MAX_COLUMNS, as their leading singular components."""
    if a.shape[1] == b.shape[1] > MAX_COLUMNS:
        # Shared axes keep the columns in step, in case the tables measure the same things.
        both = sparse.vstack([a, b]) if sparse.issparse(a) or sparse.issparse(b) else np.r_[a, b]
        return np.split(_components(both, rng), [a.shape[0]])
    tables: list[Any] = [t if t.shape[1] <= MAX_COLUMNS else _components(t, rng) for t in (a, b)]
    return [table.toarray() if sparse.issparse(table) else table for table in tables]


def _components(table: Any, rng: np.random.Generator) -> Floats:
    # Centring would fill in a sparse table, whose columns are usually counts on one scale.
    table = table if sparse.issparse(table) else np.nan_to_num(linear(table)(table))
    count = min(COMPONENTS, table.shape[0] - 1)
    _, _, axes = svds(table, count, v0=rng.normal(size=min(table.shape)), tol=1e-3)
    return table @ axes.T


def _standardised(transform: Transform, sample: Floats) -> Transform:
    standard = linear(transform(sample))
    return lambda rows: standard(transform(rows))
