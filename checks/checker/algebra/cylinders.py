"""Where a polynomial is negative, by Collins's cylindrical decomposition into open cells."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

from flint import fmpq, fmpq_mpoly, fmpq_poly

from ..exceptions import Stuck
from ..workspace import remembered, tick
from .boxes import Box, Point, Range
from .enclosures import ball, dyadic, rationals_around, real_roots, simplest_between, univariate
from .functions import Function, number
from .kernels import Kind

MOST_VARIABLES = 4
MOST_CELLS = 4_000
# Bounds on the degree and the terms of a resultant, by the variables that are left in it.
LARGEST_DEGREES = (10_000, 260, 50, 24)
MOST_TERMS = 400


def is_polynomial(f: Function) -> bool:
    return bool(f.kernels) and all(a.kind is Kind.VARIABLE for a in f.kernels) and f.bottom.is_one()


def leading_and_discriminant(f: Function, place: int) -> list[Function]:
    """Where neither is zero, the polynomial has no multiple root in one of its variables."""
    refuse_if_large(f.top, f.top, place)
    terms = f.coefficients(f.kernels[place])
    return [terms[max(terms)], f.polynomial(f.top.discriminant(place))]


@remembered
def negative_point(f: Function, box: Box) -> Point | None:
    """A point of each open cell is tried, so None proves that the polynomial is never negative."""
    if len(f.kernels) > MOST_VARIABLES:
        raise Stuck("a polynomial has too many variables")
    degrees, generators = f.top.degrees(), f.ring.context.gens()
    order = sorted(range(len(f.kernels)), key=lambda place: degrees[place])
    bounds = {place: _rational_bounds(box[f.kernels[place]]) for place in order}
    family, levels = [f.top], []
    for place in order:
        family += [generators[place] - end for end in bounds[place] if end is not None]
        factors = {str(g): g for p in family for g, _ in p.factor()[1]}.values()
        moving = [g for g in factors if g.degrees()[place]]
        levels.insert(0, (place, moving))
        family = [g for g in factors if not g.degrees()[place]]
        family += _projection(moving, place) if place != order[-1] else []

    def points(level: int, given: dict[int, fmpq]) -> Iterator[dict[int, fmpq]]:
        if level == len(levels):
            yield given
            return
        (place, moving), one = levels[level], fmpq_poly([1])
        product = math.prod((univariate(g.subs(given)) for g in moving), start=one)
        low, high = bounds[place]
        for value in _between_roots(product):
            if (low is None or low < value) and (high is None or value < high):
                yield from points(level + 1, given | {place: value})

    for count, point in enumerate(points(0, {})):
        if count > MOST_CELLS:
            raise Stuck("a polynomial has too many cells")
        if f.top(*(point[place] for place in range(len(order)))) < 0:
            return {f.kernels[place]: number(value) for place, value in point.items()}
    return None


def _rational_bounds(span: Range) -> list[fmpq | None]:
    return [
        end and (end.rational if not end.kernels else rationals_around(ball(end))[side])
        for side, end in enumerate(span)
    ]


def _projection(family: list[fmpq_mpoly], place: int) -> list[fmpq_mpoly]:
    """Where none of these is zero, the real roots in one variable neither meet nor escape."""
    found = []
    for g in family:
        refuse_if_large(g, g, place)
        lead = g
        for _ in range(g.degrees()[place]):
            lead = lead.derivative(place)
        found += [lead, g.discriminant(place)]
    for g, h in combinations(family, 2):
        refuse_if_large(g, h, place)
        found.append(g.resultant(h, place))
    return found


def refuse_if_large(g: fmpq_mpoly, h: fmpq_mpoly, place: int) -> None:
    tick()
    others = [k for k in range(len(g.degrees())) if k != place and g.degrees()[k] + h.degrees()[k]]
    (m, p), (n, q) = (
        (d[place], max([0, *(d[k] for k in others)])) for d in (g.degrees(), h.degrees())
    )
    if m * q + n * p > LARGEST_DEGREES[len(others)] or max(len(g), len(h)) > MOST_TERMS:
        raise Stuck("a resultant would be too large")


def _between_roots(polynomial: fmpq_poly) -> list[fmpq]:
    tick()
    if polynomial.degree() > LARGEST_DEGREES[1]:
        raise Stuck("a degree is too large to isolate the roots")
    roots = [(dyadic(r.lower()), dyadic(r.upper())) for r in real_roots(polynomial)]
    if not roots:
        return [fmpq(0)]
    gaps = [(a, b) for (_, a), (b, _) in pairwise(roots)]
    if any(a >= b for a, b in gaps):
        raise Stuck("two roots are too close")
    inner = [simplest_between((3 * a + b) / 4, (a + 3 * b) / 4) for a, b in gaps]
    return [fmpq(roots[0][0].floor() - 1), *inner, fmpq(roots[-1][1].ceil() + 1)]
