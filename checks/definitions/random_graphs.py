"""Correlated Erdős–Rényi graphs by sampling: one coin for each pair of vertices and outcome."""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from itertools import product
from typing import Any

import numpy as np

from .expectations import estimated_share

MOST_VERTICES = 64
GRAPHS = 400
"""How many whole graphs are drawn to estimate a probability."""

Function = Callable[..., Any]


def largest(values: Function, n: int) -> Any:
    return reduce(np.maximum, map(values, _first(n))) if n >= 1 else None


def tally(
    term: Function,
    u: float,
    v: float,
    vertex: Function,
    h: int,
    p11: float,
    p10: float,
    p01: float,
    outcomes: np.ndarray,
) -> np.ndarray:
    def state(*pair: float) -> tuple[np.ndarray, np.ndarray]:
        return _edges(_coins(frozenset(pair), len(outcomes)), p11, p10, p01)

    return _summed(term, ((*state(u, w), *state(v, w)) for w in map(vertex, _first(h))), outcomes)


def tally_given(
    term: Function,
    n11: int,
    n10: int,
    n01: int,
    n00: int,
    loss: float,
    gain: float,
    outcomes: np.ndarray,
) -> np.ndarray:
    def state(in_a: int, *pair: float) -> tuple[int, np.ndarray]:
        return in_a, _coins(frozenset(pair), len(outcomes)) < (1 - loss if in_a else gain)

    counts = zip(product((1, 0), repeat=2), (n11, n10, n01, n00), strict=True)
    kinds = enumerate(kind for kind, count in counts for _ in _first(count))
    return _summed(term, ((*state(a, -1, w), *state(c, -2, w)) for w, (a, c) in kinds), outcomes)


def degree(graph: Function, n: int, i: int) -> int | None:
    edges = _adjacency(graph, n)
    is_simple = np.array_equal(edges, np.triu(edges == 1, 1) + np.triu(edges == 1, 1).T)
    return int(edges[i - 1].sum()) if is_simple and i in _first(n) else None


def reordered(graph: Function, n: int, h: int, k: float, loss: float, gain: float) -> Any:
    degrees = (_pair_coins(n) < np.where(_adjacency(graph, n), 1 - loss, gain)).sum(axis=2)
    ranked = np.column_stack([degrees[:, :h], degrees[:, h:].max(axis=1)])
    return estimated_share((-np.diff(ranked) <= max(k, 0)).any(axis=1))


def crowded(n: float, p: float, h: float, gap: float) -> Any:
    return estimated_share(_least_gap(_pair_coins(int(n)) < p, int(h)) < gap)


def unanchored(n: float, h: float, p11: float, p10: float, p01: float) -> Any:
    a, b = _edges(_pair_coins(int(n)), p11, p10, p01)
    differ = (_by_degree(a) != _by_degree(b))[:, : int(h)].any(axis=1)
    return estimated_share(differ | (np.minimum(_least_gap(a, int(h)), _least_gap(b, int(h))) <= 2))


def misaligned(n: float, h: float, p11: float, p10: float, p01: float) -> Any:
    rng, count = np.random.default_rng(0), int(h)

    def is_wrong(a: np.ndarray, b: np.ndarray) -> bool:
        # A fraction added to a whole number breaks its ties.
        first, second = (np.argsort(rng.random(len(g)) - g.sum(axis=1)) for g in (a, b))
        anchors, others = first[:count], first[count:]
        in_a, in_b = (g[np.ix_(others, anchors)] for g in (a, b))
        distances = (in_b[:, None] != in_a).sum(axis=2) + rng.random((len(others),) * 2)
        is_beaten = distances < distances.diagonal()[:, None]
        return bool((anchors != second[:count]).any() or is_beaten.any())

    return estimated_share(list(map(is_wrong, *_edges(_pair_coins(int(n)), p11, p10, p01))))


def _first(count: int) -> range:
    if not isinstance(count, int) or not 0 <= count <= MOST_VERTICES:
        raise NotImplementedError
    return range(1, count + 1)


@lru_cache(maxsize=256)
def _coins(pair: frozenset[float], count: int) -> np.ndarray:
    return np.random.default_rng(np.array(sorted(pair), float).view(np.uint32)).random(count)


@lru_cache(maxsize=2)
def _pair_coins(n: int) -> np.ndarray:
    """Symmetric matrices of uniform numbers, with a diagonal that makes no edge."""
    size = len(_first(n))
    upper = np.triu(np.random.default_rng(size).random((GRAPHS, size, size)), 1)
    return upper + upper.transpose(0, 2, 1) + np.eye(size)


def _edges(coins: np.ndarray, p11: float, p10: float, p01: float) -> tuple[np.ndarray, np.ndarray]:
    return coins < p10 + p11, (p10 <= coins) & (coins < p10 + p11 + p01)


def _summed(term: Function, states: Iterable[tuple[Any, ...]], outcomes: np.ndarray) -> np.ndarray:
    values = np.array([term(*bits) for bits in product((0, 1), repeat=4)], float)
    found = (values[8 * a + 4 * b + 2 * c + d] for a, b, c, d in states)
    return sum(found, np.zeros(len(outcomes)))


def _adjacency(graph: Function, n: int) -> np.ndarray:
    u, v = np.meshgrid(*[np.array(_first(n), float)] * 2, indexing="ij")
    return np.broadcast_to(graph(u, v), u.shape)


def _by_degree(graphs: np.ndarray) -> np.ndarray:
    return np.argsort(-graphs.sum(axis=2), axis=1, kind="stable")


def _least_gap(graphs: np.ndarray, h: int) -> np.ndarray:
    return np.diff(np.sort(-graphs.sum(axis=2)))[:, :h].min(axis=1, initial=MOST_VERTICES)
