"""Features of a vertex that do not depend on its name, which make two graphs two databases.

The degree is the first. Each further one sums, over the neighbours, a product of cosines of the
ranks of their earlier features. So there is one for each rooted tree, and if a share s of the
edges survives, a tree of k edges gives a correlation of about s^k. Triangles, short walks to the
anchors, and the weights and directions of edges count in the same way.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import csr_array

from ...array_types import Indices
from ...estimators.density import Density, information_density
from ...graphs.adjacency import degrees, triangles
from .network import Network

_LARGEST_TREE = 7
_LONGEST_WALK = 4
_MOST_ANCHORS = 24
_ASSUMED_SURVIVAL = 0.8
_RIDGE = 0.02
_SKETCH = 48
# Sums are rounded, so that the order of their terms cannot tell two equal vertices apart.
_DECIMALS = 8


class _Feature(NamedTuple):
    values: NDArray
    edges: int


def profile_scores(a: Network, b: Network, anchors: Indices) -> Density:
    """The information density of each pair's features."""
    rows = np.flatnonzero(anchors >= 0)
    rows = rows[np.argsort(-degrees(a.edges)[rows], kind="stable")[:_MOST_ANCHORS]]
    kinds = not (a.is_plain or b.is_plain)
    (first, edges), (second, _) = _table(a, rows, kinds), _table(b, anchors[rows], kinds)
    covariance = (first.T @ first + second.T @ second) / (len(first) + len(second))
    # Cholesky's factor takes from each feature what the ones before it explain.
    factor = cholesky(covariance + _RIDGE * np.eye(len(edges)), lower=True)
    whitening = solve_triangular(factor, np.eye(len(edges)), lower=True).T
    first, second = first @ whitening, second @ whitening
    return information_density(first, second, _ASSUMED_SURVIVAL**edges)


def nearness(a: csr_array, b: csr_array, trusted: Indices, rng: np.random.Generator) -> Density:
    """For each pair, the cosine between its two vertices' two-step walks to the trusted pairs.

    It is estimated from a random sketch. Where edges cluster, neighbours fit a vertex's place
    almost as well as its partner does, and this tells them apart sooner.
    """
    rows = np.flatnonzero(trusted >= 0)
    sketch = rng.standard_normal((len(rows), _SKETCH), np.float32)
    sides = []
    for graph, sources in (a, rows), (b, trusted[rows]):
        spread = np.zeros((graph.shape[0], _SKETCH), np.float32)
        spread[sources] = sketch
        spread = _step(graph, _step(graph, spread)).astype(float)
        sides.append(spread / np.linalg.norm(spread, axis=1, keepdims=True).clip(min=1e-30))
    return Density.from_products(sides[0], sides[1], np.zeros(a.shape[0]), np.zeros(b.shape[0]))


def _table(network: Network, anchors: Indices, kinds: bool) -> tuple[NDArray, NDArray]:
    """The standardised features, a column each, and the number of edges behind each."""
    graph = network.edges
    features = _tree_features(graph)
    features.insert(1, _Feature(np.sqrt(triangles(graph)), 2))
    if kinds:
        features[1:1] = _kind_features(network)
    spread = np.equal.outer(np.arange(graph.shape[0]), anchors).astype(float)
    for length in range(1, _LONGEST_WALK + 1):
        spread = _step(graph, spread)
        features += [_Feature(column, length) for column in np.sqrt(spread).T]
    table = np.column_stack([feature.values for feature in features])
    table -= table.mean(axis=0)
    table /= table.std(axis=0).clip(min=10.0**-_DECIMALS)
    return table, np.array([feature.edges for feature in features])


def _tree_features(graph: csr_array) -> list[_Feature]:
    """A feature for each small tree whose root has one child."""
    degree = degrees(graph)
    mass = degree / degree.sum()
    features = [_Feature(np.sqrt(degree), 1)]
    angles: list[NDArray] = []
    # By their number of edges, the products over forests, each with the last feature in it.
    forests = [[(np.ones(len(degree)), -1)]]
    for edges in range(1, _LARGEST_TREE):
        angles += [np.pi * _ranks(feature.values, mass) for feature in features[len(angles) :]]
        forests.append(
            [
                (product * np.cos(copies * angles[index]), index)
                for index, feature in enumerate(features)
                for copies in range(1, edges // feature.edges + 1)
                for product, last in forests[edges - copies * feature.edges]
                if last < index
            ]
        )
        products = np.column_stack([product for product, _ in forests[edges]])
        sums = (graph @ (products - mass @ products)).T / np.sqrt(degree.clip(min=1))
        features += [_Feature(values, edges + 1) for values in sums.round(_DECIMALS)]
    return features


def _kind_features(network: Network) -> list[_Feature]:
    """Sums over the edges of their weights' ranks and their flows, and of the neighbours' sums."""
    degree = degrees(network.edges)
    mass, root = degree / degree.sum(), np.sqrt(degree.clip(min=1))
    angle = np.pi * _ranks(network.strength, np.full(degree.sum(), 1 / degree.sum()))
    values = [np.cos(k * angle) for k in (1, 2, 3)]
    if network.flow is not None:
        values.append(np.sign(network.flow).astype(float))
    layers = [network.matrix(value) for value in values]
    own = [(layer.sum(axis=1) / root).round(_DECIMALS) for layer in layers]
    around = [np.cos(np.pi * _ranks(value, mass)) for value in (degree, own[0], own[-1])]
    sums = [layer @ value / root for layer in (network.edges, *layers) for value in around]
    return [_Feature(x, 1) for x in own] + [_Feature(x.round(_DECIMALS), 2) for x in sums[1:]]


def _ranks(values: NDArray, mass: NDArray) -> NDArray:
    """The mass below each value, with half of that at it."""
    _, level = np.unique(values, return_inverse=True)
    masses = np.bincount(level, mass)
    return (np.cumsum(masses) - masses / 2)[level]


def _step(graph: csr_array, spread: NDArray) -> NDArray:
    scale = np.sqrt(degrees(graph).clip(min=1), dtype=spread.dtype)[:, None]
    return graph @ (spread / scale) / scale
