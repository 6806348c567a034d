"""Numerical estimates of any term, which steer the search and prove nothing.

An estimate is a ball. For a sum, an integral or a limit its radius is a guess at the error.
"""

import math
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import Any

from flint import arb, fmpq

from ....checker.language.terms import OPPOSITES, Term
from ....checker.workspace import remembered, tick
from .numerics import (
    Curve,
    NoEstimate,
    NoValue,
    extrapolated,
    long_sum,
    placed,
    quadrature,
    series,
    sign_of,
    summit,
)

Point = Mapping[Term, arb]

MOST_TERMS = 500
_SIGNS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


def estimate(value: Term, point: Point) -> arb:
    if value in point:
        return point[value]
    if value.op == "number":
        return arb(value.label)
    if value.op in _BINDERS:
        return _BINDERS[value.op](value, point)
    args: list[arb] = []
    if value.op == "piecewise":
        pairs = zip(value.args[::2], value.args[1::2], strict=True)
        found = next((estimate(v, point) for v, c in pairs if truth(c, point)), arb.nan())
    elif value.op in ("apply", "quantity"):
        found = _made_up(value, point)
    elif value.op in ("variable", "real_root"):
        raise NoEstimate
    else:
        args = [estimate(arg, point) for arg in value.args]
        found = (
            _OPERATIONS[value.op](*args)
            if value.op in _OPERATIONS
            else getattr(args[0], value.op)()
        )
    if not found.is_finite() and any(not a.rad() < 1e-7 or not abs(a) < 1e30 for a in args):
        raise NoEstimate  # The numbers are too rough or too large, which says nothing of a value.
    if not found.is_finite():
        raise NoValue(value, "has no value")
    return found


def truth(formula: Term, point: Point) -> bool | None:
    """Whether a formula seems true, or None if the estimates do not tell."""
    if formula.op in OPPOSITES:
        left, right = (estimate(side, point) for side in formula.args)
        found = sign_of((left - right) / (1 + abs(left).mid()))
        return None if found is None else found in _SIGNS[formula.op]
    if formula.op == "integer":
        found = estimate(formula.args[0], point)
        return found.contains_integer() and found.rad() < 1e-7
    if formula.op in ("O", "o", "~"):
        return _order(formula, point)
    if formula.op == "forall":
        return None
    answers = [truth(part, point) for part in formula.args]
    if formula.op in ("not", "implies"):
        answers[0] = None if answers[0] is None else not answers[0]
    decisive = formula.op != "and"
    return decisive if decisive in answers else None if None in answers else not decisive


def curve(function: Term, point: Point) -> Curve:
    """A lambda as a function of balls."""
    x, body = function.args

    def value(place: arb) -> arb:
        tick()
        return estimate(body, {**point, x: place})

    return value


def _made_up(value: Term, point: Point) -> arb:
    """A value between 0 and 1 for an unknown function, the same for the same arguments."""
    places = [estimate(a, point).str(9, radius=False) for a in value.args if a.sort == "v"]
    name = value.label or value.args[0].label
    return arb(fmpq(1 + zlib.crc32(f"{name}{places}".encode()) % 997, 1009))


def _as_whole(u: arb) -> int | None:
    """The integer that a ball seems to be, unless it is too long to write out."""
    found = u.unique_fmpz() if u.rad() < 1e-30 and abs(u) < 1e300 else None
    return None if found is None else int(found)


def _rounded(u: arb) -> arb:
    whole = _as_whole(u)
    return u if whole is None else arb(whole)


def _power(base: arb, exponent: arb) -> arb:
    if base.contains(0) and base.rad() < 1e-90:
        return arb(1) if _as_whole(exponent) == 0 else arb(0) if exponent > 0 else arb.nan()
    if not abs(exponent) < 1e300:
        raise NoEstimate
    return base ** _rounded(exponent)


def _binomial(n: arb, k: arb) -> arb:
    if (whole := _as_whole(k)) is not None and 0 <= whole < 30:
        return n.bin(whole)
    return (n + 1).gamma() * _rounded(k + 1).rgamma() * _rounded(n - k + 1).rgamma()


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "pi": arb.pi,
    "e": arb.const_e,
    "+": lambda *parts: sum(parts[1:], parts[0]),
    "*": lambda *parts: math.prod(parts[1:], start=parts[0]),
    "neg": lambda u: -u,
    "/": lambda u, v: u / v,
    "^": _power,
    "pow": _power,
    "sqrt": lambda u: _rounded(u).sqrt(),
    "abs": abs,
    "sign": lambda u: _rounded(u).sgn(),
    "floor": lambda u: _rounded(u).floor(),
    "ceil": lambda u: _rounded(u).ceil(),
    "min": lambda *parts: reduce(arb.min, parts),
    "max": lambda *parts: reduce(arb.max, parts),
    "log2": lambda u: u.log() / arb.const_log2(),
    "log10": lambda u: u.log() / arb.const_log10(),
    "logbase": lambda u, base: u.log() / base.log(),
    "factorial": lambda u: (u + 1).gamma(),
    "Gamma": arb.gamma,
    "loggamma": arb.lgamma,
    "binomial": _binomial,
}


def ends(whole: Term, point: Point) -> list[arb | None]:
    """The ends of a range, with None for an infinite one."""
    return [None if end.sort == "i" else estimate(end, point) for end in whole.args[1:]]


def _whole_number(whole: Term, end: arb) -> int:
    found = _as_whole(end)
    if found is None and end.contains_integer():
        raise NoEstimate
    if found is None:
        raise NoValue(whole, "has an end that is not a whole number")
    return found


def _sum(whole: Term, point: Point) -> arb:
    f, is_sum = curve(whole.args[0], point), whole.op == "sum"
    low, high = (None if end is None else _whole_number(whole, end) for end in ends(whole, point))
    join: Any = arb.__add__ if is_sum else arb.__mul__
    if low is None or high is None:
        upward = [series(whole, f, low or 0, 1)] if high is None else []
        downward = [series(whole, f, -1 if high is None else high, -1)] if low is None else []
        return reduce(join, upward + downward)
    if high - low <= MOST_TERMS:
        return reduce(join, (f(arb(k)) for k in range(low, high + 1)), arb(not is_sum))
    if is_sum:
        return long_sum(whole, f, low, high)
    return long_sum(whole, lambda k: f(k).log(), low, high).exp()


def _integral(whole: Term, point: Point) -> arb:
    if whole.args[1].op == "inf" or whole.args[2].op == "-inf":
        raise NoEstimate
    return quadrature(whole, curve(whole.args[0], point), *ends(whole, point))


def _derivative(whole: Term, point: Point) -> arb:
    f, x = curve(whole.args[0], point), estimate(whole.args[1], point)
    has_errors = any(part.op in _BINDERS and part.op != "derivative" for part in whole.walk())
    step = arb(2) ** (-12 if has_errors else -60)
    left, middle, right = (f(x + j * step).mid() for j in (-1, 0, 1))
    bend = abs(right - 2 * middle + left) / step
    if bend > 0.1 * (1 + abs(right - left) / step):
        raise NoValue(whole, "does not exist")
    return (right - left) / (2 * step) + arb(0, (bend + step * abs(middle)).upper())


def approaches(whole: Term, point: Point) -> Iterator[list[list[arb]]]:
    """For each side from which a limit or an order is approached, its functions ever nearer."""
    *functions, place, condition = whole.args
    has_sums = any(
        part.op in ("sum", "product", "integral") for f in functions for part in f.walk()
    )
    for side in {"inf": [-1], "-inf": [1]}.get(place.op, [1, -1]):
        far = [arb(2) ** (j if has_sums else 4 * j) for j in range(7, 12)]
        places = [
            -side * s if place.sort == "i" else estimate(place, point) + side / s for s in far
        ]
        try:
            if truth(condition.args[1], {**point, condition.args[0]: places[-1]}):
                yield [[curve(f, point)(x) for f in functions] for x in places]
        except NoValue:
            continue


def _limit(whole: Term, point: Point) -> arb:
    sides = ([row[0] for row in rows] for rows in approaches(whole, point))
    found = [extrapolated(whole, values, "is not finite, or does not exist") for values in sides]
    if not found:
        raise NoValue(whole, "has no points to approach through")
    if not found[0].overlaps(found[-1]):
        raise NoValue(whole, "differs from one side to the other")
    return found[0]


def _order(formula: Term, point: Point) -> bool | None:
    for rows in approaches(formula, point):
        first, *_, last = (abs((row[0] - row[1]) / row[-1]) for row in rows)
        if not (last <= 1.1 * first if formula.op == "O" else last <= 0.9 * first):
            return False if last >= 0.9 * first else None
    return True


def optimum(whole: Term, point: Point) -> tuple[arb, arb, int]:
    """A supremum or infimum, the place where it is reached, and -1 or 1 if that is at an end."""
    f, (low, high) = curve(whole.args[0], point), ends(whole, point)
    direction = 1 if whole.op == "supremum" else -1

    def height(s: float) -> arb:
        return (direction * f(placed(low, high, arb(s))[0])).mid()

    grid = [-60, -40, -20, -12, *(j / 2 for j in range(-16, 17)), 12, 20, 40, 60]
    heights = [height(s) for s in grid]
    best = max(range(len(grid)), key=lambda j: (heights[j], -abs(grid[j])))
    if best in (0, len(grid) - 1):
        gain = heights[best] - heights[1 if best == 0 else -2]
        if gain > 0.1:
            raise NoValue(whole, "is infinite")
        place = placed(low, high, arb(grid[best]))[0]
        return direction * heights[best] + arb(0, gain + 1e-20), place, 1 if best else -1
    top = summit(height, grid[best - 1], grid[best + 1])
    return (
        direction * height(top) * (1 + arb(0, 1e-9)) + arb(0, 1e-9),
        placed(low, high, arb(top))[0],
        0,
    )


def _once(method: Callable[[Term, Point], arb]) -> Callable[[Term, Point], arb]:
    def remembering(whole: Term, point: Point) -> arb:
        if any(v.op == "variable" and v not in point for v in whole.free):
            raise NoEstimate
        key = whole, frozenset((v, point[v].mid().man_exp()) for v in whole.free if v in point)
        if key not in _known():
            try:
                _known()[key] = method(whole, point)
            except NoValue as failure:
                # Large parameters move what matters beyond the places that are looked at.
                is_far = any(abs(point[v]) > 150 for v in whole.free if v in point)
                raise NoEstimate if is_far and failure.args[0] == whole else failure from None
        return _known()[key]

    return remembering


@remembered
def _known() -> dict[object, arb]:
    return {}


_BINDERS = {
    **dict.fromkeys(("sum", "product"), _once(_sum)),
    **dict.fromkeys(("supremum", "infimum"), _once(lambda *place: optimum(*place)[0])),
    "integral": _once(_integral),
    "derivative": _derivative,
    "limit": _once(_limit),
}
