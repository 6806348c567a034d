"""A score for columns that both tables hold, whose values are copied, disturbed or garbled.

It follows Fellegi and Sunter (1969, "A theory for record linkage"): the columns are independent
witnesses, a missing cell says nothing, and agreement on a rare value says more than on a common
one. In each column, B's value is drawn from a mixture of kernels about A's: an exact copy, Laplace
kernels of doubling widths, and a flat one for a value that has nothing to do with A's.
"""

from dataclasses import dataclass, replace

import numpy as np

from ...array_types import Floats, Indices
from ...runtime.compilation import compiled

# Distances are in units of a column's spread. Scores are linear between these nodes.
_NEAREST_POWER = -10
_NODES = np.r_[0, 2.0 ** np.arange(_NEAREST_POWER, 6)]
_EXACT = 1e-9
_EDGES = np.r_[_EXACT, _NODES[1:-1] * 1.4, np.inf]
_WIDTHS = 2.0 ** np.arange(-8, 2)
_KERNELS = np.c_[_NODES == 0, np.exp(-_NODES[:, None] / _WIDTHS), np.ones(len(_NODES))]
# Each column's mixture is drawn towards that of all columns, by the weight of so many pairs.
_POOLED_PAIRS = 4
_STEPS = 15
_MOST_FITTED = 2000


@dataclass(frozen=True, eq=False)
class Agreement:
    """The shared columns of both tables, one to a row of each array, and their mixtures.

    `ordered` has A's values in order, of which the first `counts` are present. They, and not B's,
    say how common a value is, since they are the same whether or not a record has a partner.
    """

    a: Floats
    b: Floats
    ordered: Floats
    counts: Indices
    mixtures: Floats

    @classmethod
    def of(cls, a: Floats, b: Floats) -> "Agreement":
        """The score of these columns before any fit, when every kernel is as likely."""
        mixtures = np.full((len(a), _KERNELS.shape[1]), 1 / _KERNELS.shape[1])
        return cls(a, b, np.sort(a), np.isfinite(a).sum(axis=1), mixtures)

    def likelihoods(self, pairs: Indices) -> Floats:
        """Each kernel's likelihood ratio, by column and pair; all 0 where a cell is missing."""
        a, b = self.a[:, pairs[:, 0]], self.b[:, pairs[:, 1]]
        distances = abs(a - b)
        kernels = np.exp(-distances[..., None] / np.r_[_WIDTHS, np.inf])
        kernels = np.concatenate([distances[..., None] < _EXACT, kernels], axis=2)
        masses = _masses(np.ascontiguousarray(a), self.ordered, self.counts)
        return np.nan_to_num(kernels / masses)

    def fitted(self, likelihoods: Floats) -> "Agreement":
        """The score whose mixtures fit those pairs, by expectation and maximisation."""
        likelihoods, mixtures = likelihoods[:, :_MOST_FITTED], self.mixtures
        for _ in range(_STEPS):
            totals = (likelihoods @ mixtures[..., None]).clip(min=1e-300)
            counts = mixtures * ((1 / totals).mT @ likelihoods)[:, 0]
            pooled = counts.sum(axis=0) + 1
            counts += _POOLED_PAIRS * pooled / pooled.sum()
            counts[:, -1] += 0.5  # Any value may be garbled, even if none was seen to be.
            mixtures = counts / counts.sum(axis=1, keepdims=True)
        return replace(self, mixtures=mixtures)

    def at(self, rows: Indices, candidates: Indices, weights: Floats) -> Floats:
        """Each row's scores with its own row of candidates, or with one row that all share."""
        a = self.a.take(rows, axis=1)
        masses = _masses(a, self.ordered, self.counts)
        return _scores(a, self.b, np.array(candidates), masses, self.mixtures, weights)


@compiled
def _masses(a: Floats, ordered: Floats, counts: Indices) -> Floats:
    """The mean of each kernel about each value, over the values of its column."""
    masses = np.ones((a.shape[0], a.shape[1], _KERNELS.shape[1]))
    for column in range(len(a)):
        values = ordered[column, : counts[column]]
        for row, value in enumerate(a[column]):
            if np.isnan(value):
                continue
            mass, low = masses[column, row], np.searchsorted(values, value)
            mass[:], high = 0, low
            for node, edge in enumerate(_EDGES):
                within = high - low
                if low and values[low - 1] >= value - edge:
                    low = np.searchsorted(values[:low], value - edge)
                if high < len(values) and values[high] < value + edge:
                    high += np.searchsorted(values[high:], value + edge)
                share = (high - low - within) / len(values)
                for kernel in range(len(mass)):
                    mass[kernel] += _KERNELS[node, kernel] * share
    return masses


@compiled
def _scores(
    a: Floats, b: Floats, candidates: Indices, masses: Floats, mixtures: Floats, weights: Floats
) -> Floats:
    width, last = candidates.shape[1], len(_NODES) - 1
    scores, table = np.zeros((a.shape[1], width)), np.zeros(last + 2)
    distances, values = np.empty(width, np.float32), np.empty((len(a), width))
    # A float's bits are its binary logarithm, made linear between the powers of two.
    bits, first = distances.view(np.int32), (126 + _NEAREST_POWER) << 23
    for row in range(a.shape[1]):
        for column in range(len(a)):
            if weights[column] == 0:
                continue
            if row < len(candidates):
                for j in range(width):
                    values[column, j] = b[column, candidates[row, j]]
            value = a[column, row]
            if np.isnan(value):
                continue
            for node in range(last + 1):
                ratio = 0.0
                for k in range(mixtures.shape[1]):
                    ratio += _KERNELS[node, k] * mixtures[column, k] / masses[column, row, k]
                table[node] = weights[column] * np.log(ratio)
            for j in range(width):
                distances[j] = abs(value - values[column, j])
            for j in range(width):
                place = min(max(bits[j] - first, 1 << 23), last << 23)
                node, part = place >> 23, (place & ((1 << 23) - 1)) / (1 << 23)
                score = table[node] + part * (table[node + 1] - table[node])
                score = table[0] if distances[j] < _EXACT else score
                scores[row, j] += 0 if np.isnan(distances[j]) else score
    return scores
