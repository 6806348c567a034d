"""Numerical estimates of any term, which steer the search and prove nothing.

An estimate is a ball. For a sum, an integral or a limit its radius is a guess at the error.
"""

import math
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from itertools import count, islice
from typing import Any

from flint import arb, fmpq

from ....checker.exceptions import Stuck
from ....checker.language.terms import OPPOSITES, Term
from ....checker.workspace import remembered, tick

Point = Mapping[Term, arb]
Curve = Callable[[arb], arb]

MOST_TERMS = 500
EDGE_TERMS = 60
STEPS = 16
_NEGLIGIBLE = arb(10) ** -30
_SIGNS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


class NoEstimate(Stuck):
    """A term is out of the reach of these methods."""


class NoValue(NoEstimate):
    """The term that is its first argument seems to have no value, for the reason in its second."""


def estimate(value: Term, point: Point) -> arb:
    if value in point:
        return point[value]
    if value.op == "number":
        return arb(value.label)
    if value.op in _BINDERS:
        return _BINDERS[value.op](value, point)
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
            _OPERATIONS[value.op](*args) if value.op in _OPERATIONS else getattr(*args, value.op)()
        )
    if not found.is_finite():
        raise NoValue(value, "has no value")
    return found


def sign_of(found: arb) -> int | None:
    """0 stands for a value that agrees with zero to many digits."""
    return 1 if found > 0 else -1 if found < 0 else 0 if found.rad() < 1e-7 else None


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


def _power(base: arb, exponent: arb) -> arb:
    whole = exponent.unique_fmpz() if exponent.rad() < 1e-50 else None
    if base.contains(0) and base.rad() < 1e-90:
        return arb(1) if whole == 0 else arb(0) if exponent > 0 else arb.nan()
    return base ** (exponent if whole is None else arb(whole))


def _rounded(u: arb) -> arb:
    whole = u.unique_fmpz() if u.rad() < 1e-50 else None
    return u if whole is None else arb(whole)


def _binomial(n: arb, k: arb) -> arb:
    whole = _rounded(k).unique_fmpz() if _rounded(k).is_exact() else None
    if whole is not None and 0 <= whole <= 30:
        return n.bin(int(whole))
    return (n + 1).gamma() * (k + 1).rgamma() * _rounded(n - k + 1).rgamma()


_OPERATIONS: dict[str, Callable[..., arb]] = {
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
    found = end.unique_fmpz() if end.rad() < 1e-7 else None
    if found is None:
        raise NoValue(whole, "has an end that is not a whole number")
    return int(found)


def _sum(whole: Term, point: Point) -> arb:
    f, is_sum = curve(whole.args[0], point), whole.op == "sum"
    low, high = (None if end is None else _whole_number(whole, end) for end in ends(whole, point))
    join: Any = arb.__add__ if is_sum else arb.__mul__
    if low is not None and high is not None:
        if high - low > MOST_TERMS:
            return _long_sum(whole, f, low, high) if is_sum else _long_sum(whole, lambda k: f(k).log(), low, high).exp()
        return reduce(join, (f(arb(k)) for k in range(low, high + 1)), arb(not is_sum))
    upward = [count(low or 0)] if high is None else []
    downward = [count(-1 if high is None else high, -1)] if low is None else []
    tails = (_series(whole, (f(arb(k)) for k in places), join) for places in upward + downward)
    try:
        return reduce(join, tails)
    except NoValue as failure:
        # Terms may rise for long, or fall slowly, and yet have a sum.
        far = [arb(2) ** bits * (1 if upward else -1) for bits in (150, 300)]
        sizes = [abs(k * (f(k) - (not is_sum))).mid() for k in far if failure.args[0] == whole]
        if sizes and not sizes[1] > 0.4 * sizes[0]:
            raise NoEstimate from None
        raise


def _long_sum(whole: Term, f: Curve, low: int, high: int) -> arb:
    """The first and last terms, and between them the Euler-Maclaurin formula."""
    first, last = low + EDGE_TERMS, high - EDGE_TERMS
    edges = sum((f(arb(k)) for k in (*range(low, first), *range(last + 1, high + 1))), arb(0))
    if any(part.op in ("floor", "ceil", "sin", "cos", "piecewise") for part in whole.walk()):
        raise NoEstimate
    try:
        span = ((arb(end - low) + 0.5).log() for end in (first, last + 1))
        middle = _quadrature(whole, lambda s: f(low - 1 + s.exp()) * s.exp(), *span)
    except NoValue:
        raise NoEstimate from None
    bend = (f(arb(first)) - f(arb(first - 1)) - f(arb(last + 1)) + f(arb(last))) / 24
    curls = (f(arb(k - 1)) - 2 * f(arb(k)) + f(arb(k + 1)) for k in (first, last))
    return edges + middle + bend + arb(0, sum(map(abs, curls), abs(edges) * 1e-14).upper())


def _series(whole: Term, terms: Iterator[arb], join: Any) -> arb:
    """By Aitken's extrapolation of the partial results after 12, 24, 48, ... terms."""
    totals = [reduce(join, islice(terms, 12))]
    for doubling in range(6):
        totals.append(reduce(join, islice(terms, 12 << doubling), totals[-1]))
        last, totals[-1] = totals[-1], join(totals[-1], next(terms))
        before, totals[-1] = totals[-1], join(totals[-1], next(terms))
        if abs(totals[-1] - totals[-2]) < _NEGLIGIBLE * abs(last):
            return totals[-1] * (1 + arb(0, _NEGLIGIBLE))
    if abs(before - last) > (abs(last) + 1) / 20:
        raise NoValue(whole, "diverges")
    return _extrapolated(whole, totals, "diverges")


def _extrapolated(whole: Term, values: list[arb], otherwise: str) -> arb:
    """The limit of values whose differences shrink geometrically."""

    def aitken(a: arb, b: arb, c: arb) -> arb:
        if sign_of(c - b) == 0:
            return c
        if not abs(c - b) < 0.985 * abs(b - a):
            raise NoValue(whole, otherwise)
        return c - (c - b) ** 2 / (c - 2 * b + a)

    last = aitken(*values[-3:])
    return last + arb(0, 4 * abs(last - aitken(*values[-4:-1])).upper() + _NEGLIGIBLE)


def placed(low: arb | None, high: arb | None, s: arb) -> tuple[arb, arb]:
    """A smooth, rising map of the line onto a range, and its derivative."""
    if low is None and high is None:
        return (s / 2).sinh(), (s / 2).cosh() / 2
    if low is None or high is None:
        step = (s if high is None else -s).exp()
        return (low + step if high is None else high - step), step
    share = 1 / (1 + (-s).exp())
    return low + (high - low) * share, (high - low) * share * (1 - share)


def _integral(whole: Term, point: Point) -> arb:
    if whole.args[1].op == "inf" or whole.args[2].op == "-inf":
        raise NoEstimate
    return _quadrature(whole, curve(whole.args[0], point), *ends(whole, point))


def _quadrature(whole: Term, f: Curve, low: arb | None, high: arb | None) -> arb:
    """By the tanh-sinh rule of Takahasi and Mori, with twice the step for an error estimate."""

    def part(j: float) -> arb:
        t = (j + 0.37) / STEPS  # Off centre, where a function often has no value.
        x, slope = placed(low, high, arb(math.pi * math.sinh(t)))
        return (f(x) * slope * (math.pi * math.cosh(t) / STEPS)).mid()

    parts, edge = {0: part(0)}, arb(0)
    for direction in (1, -1):
        largest, j = abs(parts[0]), 0
        for j in range(direction, direction * 5 * STEPS, direction):
            parts[j] = part(j)
            largest = largest.max(abs(parts[j]))
            if abs(j) > STEPS and abs(parts[j]) + abs(parts[j - direction]) < largest * 1e-18:
                break
        edge += abs(parts[j])
        if abs(parts[j]) > largest / 2 and abs(parts[j]) > 1.6 * abs(parts[j - 8 * direction]):
            raise NoValue(whole, "diverges at an end")
    total, size = sum(parts.values(), arb(0)), sum(map(abs, parts.values()), arb(0))
    error = abs(total - 2 * sum((v for j, v in parts.items() if j % 2), arb(0))) + 100 * edge
    peak = max(parts, key=lambda j: abs(parts[j]))
    if error > size * 1e-4 and abs(peak) < 3 * STEPS:
        top = _summit(lambda j: abs(part(j)), peak - 1, peak + 1)
        if abs(part(top + 1e-7)) * 1e-7 > abs(part(top + 1e-4)) * 0.9e-4:
            raise NoValue(whole, "diverges at a pole within its range")
    if error > size / 50:
        raise NoEstimate
    return total + arb(0, (4 * error + size * 1e-14).upper())


def _summit(height: Callable[[float], arb], a: float, b: float) -> float:
    """The place of a function's one peak between two numbers, by golden sections."""
    for _ in range(48):
        inner, outer = a + 0.382 * (b - a), b - 0.382 * (b - a)
        a, b = (inner, b) if height(inner) < height(outer) else (a, outer)
    return a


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
    found = [_extrapolated(whole, values, "is not finite, or does not exist") for values in sides]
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
    top = _summit(height, grid[best - 1], grid[best + 1])
    return direction * height(top) * (1 + arb(0, 1e-9)) + arb(0, 1e-9), placed(low, high, arb(top))[0], 0


def _once(method: Callable[[Term, Point], arb]) -> Callable[[Term, Point], arb]:
    def remembering(whole: Term, point: Point) -> arb:
        if any(v.op == "variable" and v not in point for v in whole.free):
            raise NoEstimate
        key = whole, frozenset((v, point[v].mid().man_exp()) for v in whole.free if v in point)
        if key not in _known():
            _known()[key] = method(whole, point)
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
