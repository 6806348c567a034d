"""Suspects on the edges of a cell that its box does not show: constraints, and whole values."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from flint import fmpq

from ...checker.algebra.boxes import HALF, Box, Point
from ...checker.algebra.elementary import substitute
from ...checker.algebra.enclosures import ball, certain_sign, dyadic
from ...checker.algebra.functions import Function, number
from ...checker.algebra.translation import Undetermined
from ...checker.exceptions import Stuck
from ...checker.rules.cells import Cell
from ..sampling import lies_in, sample_shares, values_at
from ..search import Search
from ..tactics.roots import solve

HALVINGS = 340


def beside_crossings(cell: Cell) -> Iterator[Point]:
    """Points just either side of where a constraint changes its sign."""
    box, stops = cell.box, sorted(share for (share,) in sample_shares(1))
    for g, _ in cell.known:
        for v in box.only(g.variables).variables:
            line = [[share if u is v else HALF for u in box.variables] for share in stops]
            for first, second in pairwise(line):
                yield from map(box.point, _bisected(g, box, first, second))


def _bisected(g: Function, box: Box, first: list[fmpq], second: list[fmpq]) -> list[list[fmpq]]:
    start, stop = (certain_sign(values_at(box, shares)(g)) for shares in (first, second))
    if not start or stop != -start:
        return []
    for _ in range(HALVINGS):
        middle = [(a + b) / 2 for a, b in zip(first, second, strict=True)]
        keeps_sign = certain_sign(values_at(box, middle)(g)) == start
        first, second = (middle, second) if keeps_sign else (first, middle)
    return [first, second]


def with_whole_roundings(cell: Cell, points: Iterable[Point], search: Search) -> Iterator[Point]:
    """Each point, and then points near it at which the cell's value for a floor is whole."""
    roundings = [value for node, value in cell.values.items() if not node.is_symbol]
    moves = [(value, v) for value in roundings for v in cell.box.only(value.variables).variables]
    for point in points:
        yield point
        for value, v in moves:
            fixed = {u: place for u, place in point.items() if u is not v}
            with suppress(Stuck, Undetermined):
                whole = number(fmpq(dyadic(ball(substitute(value, point, Box()))).ceil()))
                roots = solve(substitute(value, fixed, cell.box) - whole, v, cell.box, search)
                yield from (fixed | {v: root} for root in roots if lies_in(root, cell.box[v]))
