"""Numerical methods for series, integrals and peaks. Their error estimates are guesses."""

import math
from collections.abc import Callable
from functools import reduce
from itertools import count, islice
from typing import Any

from flint import arb

from ....checker.exceptions import Stuck
from ....checker.language.terms import Term

Curve = Callable[[arb], arb]


EDGE_TERMS = 60


STEPS = 16


_NEGLIGIBLE = arb(10) ** -30


class NoEstimate(Stuck):
    """A term is out of the reach of these methods."""


class NoValue(NoEstimate):
    """The term that is its first argument seems to have no value, for the reason in its second."""


def sign_of(found: arb) -> int | None:
    """0 stands for a value that agrees with zero to many digits."""
    return 1 if found > 0 else -1 if found < 0 else 0 if found.rad() < 1e-7 else None


def long_sum(whole: Term, f: Curve, low: int, high: int) -> arb:
    """The first and last terms, and between them the Euler-Maclaurin formula."""
    first, last = low + EDGE_TERMS, high - EDGE_TERMS
    edges = sum((f(arb(k)) for k in (*range(low, first), *range(last + 1, high + 1))), arb(0))
    if any(part.op in ("floor", "ceil", "sin", "cos", "piecewise") for part in whole.walk()):
        raise NoEstimate
    try:
        span = ((arb(end - low) + 0.5).log() for end in (first, last + 1))
        middle = quadrature(whole, lambda s: f(low - 1 + s.exp()) * s.exp(), *span)
    except NoValue:
        raise NoEstimate from None
    bend = (f(arb(first)) - f(arb(first - 1)) - f(arb(last + 1)) + f(arb(last))) / 24
    curls = (f(arb(k - 1)) - 2 * f(arb(k)) + f(arb(k + 1)) for k in (first, last))
    return edges + middle + bend + arb(0, sum(map(abs, curls), abs(edges) * 1e-14).upper())


def series(whole: Term, f: Curve, start: int, step: int) -> arb:
    """An infinite sum or product, by Aitken's method on partial results of doubling length."""
    join: Any = arb.__add__ if whole.op == "sum" else arb.__mul__
    terms = (f(arb(k)) for k in count(start, step))
    totals = [reduce(join, islice(terms, 12))]
    for doubling in range(6):
        totals.append(reduce(join, islice(terms, 12 << doubling), totals[-1]))
        if abs(totals[-1] - totals[-2]) < _NEGLIGIBLE * abs(totals[-1]):
            return totals[-1] * (1 + arb(0, _NEGLIGIBLE))
    # Terms may rise for long, or fall slowly, and yet have a sum. Far out, they show which.
    places = [step * arb(2) ** bits + j for bits in (150, 300) for j in (0, 1)]
    near, _, far, next_ = ((k * (f(k) - (whole.op == "product"))).mid() for k in places)
    if abs(far) > 0.4 * abs(near) and (far * next_ > 0 or abs(far / places[2]) > 1e-3):
        raise NoValue(whole, "diverges")
    try:
        return extrapolated(whole, totals, "diverges")
    except NoValue:
        raise NoEstimate from None


def extrapolated(whole: Term, values: list[arb], otherwise: str) -> arb:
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
    if low is None:
        return (
            ((s / 2).sinh(), (s / 2).cosh() / 2)
            if high is None
            else (high - (-s).exp(), (-s).exp())
        )
    if high is None:
        return low + s.exp(), s.exp()
    share = 1 / (1 + (-s).exp())
    return low + (high - low) * share, (high - low) * share * (1 - share)


def quadrature(whole: Term, f: Curve, low: arb | None, high: arb | None) -> arb:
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
        if (
            abs(parts[j]) > largest / 50
            and abs(j) > 4 * STEPS
            and abs(parts[j]) > 0.95 * abs(parts[j - 8 * direction])
        ):
            raise NoValue(whole, "diverges at an end")
    total, size = sum(parts.values(), arb(0)), sum(map(abs, parts.values()), arb(0))
    error = abs(total - 2 * sum((v for j, v in parts.items() if j % 2), arb(0))) + 100 * edge
    peak = max(parts, key=lambda j: abs(parts[j]))
    if error > size * 1e-4 and abs(peak) < 3 * STEPS:
        top = summit(lambda j: abs(part(j)), peak - 1, peak + 1)
        if abs(part(top + 1e-7)) * 1e-7 > abs(part(top + 1e-4)) * 0.9e-4:
            raise NoValue(whole, "diverges at a pole within its range")
    if error > size / 50:
        raise NoEstimate
    return total + arb(0, (4 * error + size * 1e-14).upper())


def summit(height: Callable[[float], arb], a: float, b: float) -> float:
    """The place of a function's one peak between two numbers, by golden sections."""
    for _ in range(48):
        inner, outer = a + 0.382 * (b - a), b - 0.382 * (b - a)
        a, b = (inner, b) if height(inner) < height(outer) else (a, outer)
    return a
