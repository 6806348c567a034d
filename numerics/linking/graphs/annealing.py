"""A soft matching, hardened by degrees: for small graphs that are dense or uneven.

There, most vertices share many neighbours with most others, and no short list of candidates is
safe. Every pair keeps a weight, which follows its common neighbours under the weights so far.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...array_types import Indices
from ...estimators.classical import max_likelihood
from ...graphs.adjacency import degrees, is_dense, taken

# Each step holds a few square matrices, and costs the cube of their side.
_LARGEST = 1000
_LARGEST_DENSE = 2000

# Inverse temperatures, for scores in standard deviations.
_COOLING = np.geomspace(1, 100, 40)
_BALANCINGS = 20
_LEAST_LOG = -60


def can_anneal(a: csr_array, b: csr_array) -> bool:
    return max(*a.shape, *b.shape) <= (_LARGEST_DENSE if is_dense(a) or is_dense(b) else _LARGEST)


def annealed(a: csr_array, b: csr_array, anchors: Indices, barred: Indices) -> Indices:
    """A matching that holds the anchors and none of the barred pairs, and keeps many edges."""
    rows, columns = np.flatnonzero(anchors < 0), np.flatnonzero(~taken(anchors, b.shape[0]))
    partner, size = anchors.copy(), max(len(rows), len(columns))
    if not len(rows) or not len(columns):
        return partner
    known, free = np.flatnonzero(anchors >= 0), np.ix_(rows, columns)
    allowed = barred[rows, None] != columns
    soft = np.zeros((a.shape[0], b.shape[0]), np.float32)
    soft[known, anchors[known]], soft[free] = 1, allowed / size
    first, second, prices = _damped(a), _damped(b), np.zeros(size, np.float32)
    for coldness in _COOLING.tolist():
        scores = (first @ soft @ second)[free]
        scores -= scores.mean(axis=0)
        scores -= scores.mean(axis=1, keepdims=True)
        scores = np.where(allowed, scores / max(scores.std(), 1e-20), _LEAST_LOG)
        # The spare rows or columns stand for having no partner, and score the mean.
        square = np.pad(scores, [(0, size - side) for side in scores.shape])
        weights, shift = _balanced(coldness * (square + prices))
        prices += shift / coldness
        soft[free] = (soft[free] + weights[: len(rows), : len(columns)]) / 2
    likely = soft[free] * (soft[free] > 0.5 / size) * allowed
    chosen = max_likelihood(csr_array(likely), floor=0)
    partner[rows] = np.where(chosen >= 0, columns[chosen], -1)
    return partner


def _damped(graph: csr_array) -> csr_array | NDArray[np.float32]:
    """The graph with lighter edges at high degrees, in the form that multiplies faster."""
    degree = degrees(graph)
    scale = ((degree + degree.mean() / 5) ** -0.25).astype(np.float32)
    damped = csr_array(graph * scale * scale[:, None])
    return damped.toarray() if is_dense(graph) else damped


def _balanced(logs: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Sinkhorn's scaling of exp(logs) to unit sums, and the logarithms of the columns' factors."""
    logs = logs - logs.max(axis=1, keepdims=True)
    shift = -logs.max(axis=0)
    weights = np.exp((logs + shift).clip(min=_LEAST_LOG / 2))
    by_row = by_column = np.ones(len(weights), np.float32)
    for _ in range(_BALANCINGS):
        by_row = 1 / (weights @ by_column)
        by_column = 1 / (by_row @ weights)
    return weights * by_row[:, None] * by_column, shift + np.log(by_column)
