"""A formula at every combination of some values of its arguments."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import product
from math import prod

import sympy

from ...theory.core.exact import exact
from ...theory.core.exceptions import InputError
from ...theory.core.formula import Formula
from .digits import broken_condition, evaluate

MAX_POINTS = 10**6

Grid = dict[str, list[sympy.Expr]]


def read_grid(typed: Mapping[str, str]) -> Grid:
    """Each argument's values, from numbers and ranges FIRST:LAST:STEP with commas between them.

    >>> read_grid({"x": "0:1:0.5, 7"})
    {'x': [0, 1/2, 1, 7]}
    """
    ranges = {key: [_range(piece) for piece in text.split(",")] for key, text in typed.items()}
    if prod(sum(count for *_, count in pieces) for pieces in ranges.values()) > MAX_POINTS:
        raise InputError(f"The grid is past the limit of {MAX_POINTS:,} points.")
    return {
        key: [first + k * step for first, step, count in pieces for k in range(count)]
        for key, pieces in ranges.items()
    }


def evaluate_grid(
    formula: Formula, grid: Grid, digits: int
) -> Iterator[tuple[tuple[sympy.Expr, ...], Decimal | None]]:
    """Each point with its value, which is None outside the domain. The last key varies fastest."""
    for point in product(*grid.values()):
        values = dict(zip(grid, point, strict=True))
        inside = broken_condition(formula, **values) is None
        yield point, evaluate(formula, digits=digits, **values) if inside else None


def _range(text: str) -> tuple[sympy.Expr, sympy.Expr, int]:
    """The first value, the step and the count."""
    first, *rest = map(exact, text.split(":"))
    if not rest:
        return first, sympy.S.Zero, 1
    if len(rest) != 2 or rest[1] == 0 or (rest[0] - first) / rest[1] < 0:
        raise InputError(f"{text!r} is not a range FIRST:LAST:STEP, such as 0:2:0.1.")
    return first, rest[1], int((rest[0] - first) / rest[1]) + 1
