"""On dense graphs, the edges from a vertex to the matched vertices are compared as one vector."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ...array_types import Indices
from ...graphs.adjacency import is_dense
from .annealing import can_anneal
from .network import Network

_LEAST_DISTANCE = 1e-5
_QUARTILES_APART = 1.35  # In standard deviations of a normal law.


def has_cosines(a: Network, b: Network) -> bool:
    """Whether the graphs are dense, and small enough for a matrix of all pairs."""
    return is_dense(a.edges) and is_dense(b.edges) and can_anneal(a, b)


def cosines(a: Network, b: Network, partner: Indices) -> NDArray[np.float32]:
    """For each pair, the correlation of its two vertices' edges to matched vertices."""
    rows, sides = np.flatnonzero(partner >= 0), []
    for graph, matched in (a, rows), (b, partner[rows]):
        vectors = np.hstack([layer[:, matched] for layer in graph.layers])
        vectors -= vectors.sum(axis=1, keepdims=True) / max(vectors.shape[1], 1)
        sides.append(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-20))
    return sides[0] @ sides[1].T


def distinctness(a: Network, b: Network, partner: Indices) -> NDArray[np.float64]:
    """The chance that each pair is right, by how much nearer it is than the nearest other pairs.

    Many weights can err for one reason, as when a point has moved. So the number of independent
    errors is not taken from the degree. It is read from how much the pairs' distances vary, as if
    they followed a gamma law, whose logarithm has a variance of about one over its shape.
    """
    rows, chances = np.flatnonzero(partner >= 0), np.zeros(len(partner))
    if not len(rows):
        return chances
    logs = np.log((1 - cosines(a, b, partner)).clip(min=_LEAST_DISTANCE))
    own = logs[rows, partner[rows]]
    logs[rows, partner[rows]] = np.log(2)
    lead = logs.min(axis=1)[rows] + logs.min(axis=0)[partner[rows]] - 2 * own
    deviation = np.subtract(*np.quantile(own, [0.75, 0.25])) / _QUARTILES_APART
    chances[rows] = expit(lead / max(deviation**2, _LEAST_DISTANCE))
    return chances
