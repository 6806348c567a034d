"""Correlated Erdős–Rényi graphs from their definition: sums over the states of vertex pairs."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, product
from math import prod
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray
from sympy import Expr

from ...theory.graphs.edge_law import EdgeLaw

# Whether a pair is an edge in A, and whether in B.
State = tuple[int, int]
# Whether the first or second of two vertices is joined to an anchor, counted from 1.
Pattern = Callable[[int, int], int]

MOST_VERTICES = 5


def states(law: EdgeLaw) -> dict[State, Expr]:
    return {(1, 1): law.p11, (1, 0): law.p10, (0, 1): law.p01, (0, 0): law.p00}


def from_parent(r: Expr, in_a: tuple[Expr, Expr], in_b: tuple[Expr, Expr]) -> dict[State, Expr]:
    """The law of two independent children of a parent of density r.

    Each child is given by its chance of an edge where the parent has none, and where it has one.
    """

    def chance(p: Expr, outcome: int) -> Expr:
        return p if outcome else 1 - p

    return {
        (i, j): sum(chance(r, e) * chance(in_a[e], i) * chance(in_b[e], j) for e in (0, 1))
        for i, j in product((1, 0), repeat=2)
    }


def mean(law: EdgeLaw, pairs: int, statistic: Callable[..., Expr | int]) -> Expr:
    """The mean of a function of the states of so many independent pairs."""
    return sympy.Add(*(weight * statistic(*drawn) for drawn, weight in _draws(states(law), pairs)))


def signature_margin(law: EdgeLaw, h: int, function: Callable[[int], Expr | int]) -> Expr:
    """The mean of a function of γ = ‖sig_a(v) − sig_b(u)‖ − ‖sig_a(u) − sig_b(u)‖."""

    def statistic(*drawn: State) -> Expr | int:
        anchors = zip(drawn[:h], drawn[h:], strict=True)
        return function(sum(abs(a_v - b_u) - abs(a_u - b_u) for (a_u, b_u), (a_v, _) in anchors))

    return mean(law, 2 * h, statistic)


def degree_difference(law: EdgeLaw, at_u: tuple[int, ...], at_v: tuple[int, ...], z: Expr) -> Expr:
    """E z^(d_b(u) − d_b(v)), given the edges in A from u and from v to the other vertices."""

    def given(*drawn: State) -> int:
        return int(tuple(in_a for in_a, _ in drawn) == at_u + at_v)

    def power(*drawn: State) -> Expr:
        in_b = [in_b for _, in_b in drawn]
        return given(*drawn) * z ** (sum(in_b[: len(at_u)]) - sum(in_b[len(at_u) :]))

    pairs = 2 * len(at_u)
    return mean(law, pairs, power) / mean(law, pairs, given)


def edges_to_anchors(n: int, h: int, odds: NDArray[Any]) -> NDArray[Any]:
    """The odds of the edges from two vertices to the h highest degrees among the other n − 2.

    A pair has the state (i, j) with odds[i, j]. The result is indexed by whether the two graphs
    list the same anchors, and then by the 2h edges, each in A and then in B.
    """
    cells, pair_states = _all_graphs(n, h)
    total = np.zeros(2 ** (1 + 4 * h), odds.dtype)
    np.add.at(total, cells, odds.ravel()[pair_states].prod(axis=0))
    return total.reshape((2,) * (1 + 4 * h))


def first_pattern(x: Pattern, n: int, h: int, *law: float) -> float:
    return _pattern_odds(x, None, n, h, law).sum()


def second_pattern(y: Pattern, n: int, h: int, *law: float) -> float:
    return _pattern_odds(None, y, n, h, law).sum()


def both_patterns(x: Pattern, y: Pattern, n: int, h: int, *law: float) -> float | None:
    agree = _pattern_odds(None, None, n, h, law)[1].sum()
    return _pattern_odds(x, y, n, h, law)[1] / agree if agree else None


def _pattern_odds(
    x: Pattern | None, y: Pattern | None, n: int, h: int, law: tuple[float, ...]
) -> NDArray[np.float64]:
    """The part of `edges_to_anchors` that fits the patterns. Any edges fit None."""
    if n > MOST_VERTICES:
        raise NotImplementedError
    places = product((1, 2), range(1, h + 1), (x, y))
    edges = (pattern(i, j) if pattern else slice(None) for i, j, pattern in places)
    return _probabilities(n, h, *law)[:, *edges]


@lru_cache
def _probabilities(n: int, h: int, p11: float, p10: float, p01: float) -> NDArray[np.float64]:
    return edges_to_anchors(n, h, np.array([[1 - p11 - p10 - p01, p01], [p10, p11]], float))


@lru_cache
def _all_graphs(n: int, h: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """For every pair of graphs, its place in `edges_to_anchors` and the states of its pairs."""
    others = n - 2
    inner = list(combinations(range(others), 2))
    drawn = np.indices((2, 2) * (len(inner) + 2 * others), np.int8)
    drawn = drawn.reshape(-1, 2, drawn[0].size)
    incidence = np.array([[w in pair for pair in inner] for w in range(others)], int)
    degrees = np.tensordot(incidence, drawn[: len(inner)], 1)
    anchors = np.argsort(-degrees, axis=0, kind="stable")[:h]
    outward = drawn[len(inner) :].reshape(2, others, 2, -1)
    edges = np.take_along_axis(outward, anchors[None], axis=1).reshape(4 * h, -1)
    agree = (anchors[:, 0] == anchors[:, 1]).all(axis=0).astype(int)
    return np.ravel_multi_index((agree, *edges), (2,) * (1 + 4 * h)), 2 * drawn[:, 0] + drawn[:, 1]


def _draws(law: Mapping[State, Expr], pairs: int) -> Iterator[tuple[tuple[State, ...], Expr]]:
    for drawn in product(law, repeat=pairs):
        yield drawn, prod(law[state] for state in drawn)
