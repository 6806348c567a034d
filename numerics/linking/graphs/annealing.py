"""A soft matching, hardened by degrees: for small graphs that are dense, uneven or weighted.

There, most vertices share many neighbours with most others, and no short list of candidates is
safe. Every pair keeps a share, which follows how well its edges agree under the shares so far. This
is the graduated assignment of Gold and Rangarajan (1996).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...array_types import Indices
from ...estimators.classical import max_likelihood
from ...graphs.adjacency import is_dense, taken
from .network import Network

# Each step holds a few square matrices, and costs the cube of their side.
_LARGEST = 1000
_LARGEST_DENSE = 5000

# Inverse temperatures, for scores in standard deviations.
SLOW = np.geomspace(1, 100, 40)
FAST = np.geomspace(5, 120, 8)
_BALANCINGS = 20
# Annealing ends early once the mean square of the rows of shares is so near to 1.
_HARD = 0.8
_LEAST_LOG = -60


def can_anneal(a: Network, b: Network) -> bool:
    dense = is_dense(a.edges) or is_dense(b.edges)
    return max(a.size, b.size) <= (_LARGEST_DENSE if dense else _LARGEST)


def annealed(
    a: Network, b: Network, anchors: Indices, barred: Indices, cooling: NDArray = SLOW
) -> Indices:
    """A matching that holds the anchors and none of the barred pairs, and keeps many edges."""
    rows, columns = np.flatnonzero(anchors < 0), np.flatnonzero(~taken(anchors, b.size))
    partner, size = anchors.copy(), max(len(rows), len(columns))
    if not len(rows) or not len(columns):
        return partner
    known = np.flatnonzero(anchors >= 0)
    pairs = list(zip(a.layers, b.layers, strict=False))
    given: Any = sum(
        first[rows][:, known] @ second[columns][:, anchors[known]].T for first, second in pairs
    )
    given = given.toarray() if isinstance(given, csr_array) else given
    pairs = [(first[rows][:, rows], second[columns][:, columns].T) for first, second in pairs]
    forbidden = np.nonzero(barred[rows, None] == columns)
    soft = np.full((len(rows), len(columns)), 1 / size, np.float32)
    # The spare rows or columns stand for having no partner, and score the mean.
    square, prices = np.zeros((size, size), np.float32), np.zeros(size, np.float32)
    for coldness in cooling.tolist():
        scores = sum((first @ soft @ second for first, second in pairs), given)
        scores -= scores.mean(axis=0)
        scores -= scores.mean(axis=1, keepdims=True)
        scores /= max(np.sqrt(np.vdot(scores, scores) / scores.size), 1e-20)
        scores[forbidden] = _LEAST_LOG
        square[: len(rows), : len(columns)] = scores
        shares, shift = _balanced(coldness * (square + prices))
        prices += shift / coldness
        soft += shares[: len(rows), : len(columns)]
        soft /= 2
        if np.vdot(soft, soft) > _HARD * min(soft.shape):
            break
    soft[forbidden] = 0
    chosen = max_likelihood(csr_array(soft * (soft > 0.5 / size)), floor=0)
    partner[rows] = np.where(chosen >= 0, columns[chosen], -1)
    return partner


def _balanced(logs: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Sinkhorn's scaling of exp(logs) to unit sums, and the logarithms of the columns' factors."""
    logs -= logs.max(axis=1, keepdims=True)
    shift = -logs.max(axis=0)
    logs += shift
    shares = np.exp(np.maximum(logs, _LEAST_LOG / 2, out=logs), out=logs)
    by_row = by_column = np.ones(len(shares), np.float32)
    for _ in range(_BALANCINGS):
        by_row = 1 / (shares @ by_column)
        by_column = 1 / (by_row @ shares)
    shares *= by_row[:, None]
    shares *= by_column
    return shares, shift + np.log(by_column)
