"""Signs that can be read off a function: from a ball, or from the signs of its terms."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ..exceptions import Stuck
from ..workspace import remembered
from .boxes import Box, Range
from .enclosures import Values, certain_sign, sign_at
from .functions import Function, lone, number
from .kernels import Kernel, Kind

MOST_SHIFTED_TERMS = 3_000


class Evident(NamedTuple):
    sign: int
    strict: bool


def evident_sign(f: Function, box: Box) -> Evident | None:
    try:
        return _evident_sign(f, box.only(f.variables))
    except Stuck:
        return None


@remembered
def _evident_sign(f: Function, box: Box) -> Evident | None:
    if not f.variables:
        found = sign_at(f, {})
        return Evident(found, True) if found else None
    if found := certain_sign(Values({v: span.hull() for v, span in box.ranges})(f)):
        return Evident(found, True)
    moving = [atom for atom in f.kernels if atom.variables and atom.kind is not Kind.VARIABLE]
    total = _sum(
        _product([_polynomial_sign(c, box), *map(_power_sign, moving, powers, [box] * len(moving))])
        for powers, c in f.collect(moving).items()
    )
    return total and total._replace(sign=total.sign * box.constant_sign(f.denominator))


def _sum(terms: Iterable[Evident | None]) -> Evident | None:
    signs, strict = set(), False
    for term in terms:
        if term is None or -term.sign in signs:
            return None
        signs.add(term.sign)
        strict |= term.strict
    return Evident(signs.pop(), strict)


def _product(factors: list[Evident | None]) -> Evident | None:
    known = [factor for factor in factors if factor]
    if len(known) < len(factors):
        return None
    return Evident(math.prod(k.sign for k in known), all(k.strict for k in known))


def _power_sign(atom: Kernel, power: int, box: Box) -> Evident | None:
    if power == 0 or atom.kind in (Kind.EXP, Kind.ROOT, Kind.ERFC):
        return Evident(1, True)
    found = None
    if atom.kind in (Kind.LOG, Kind.ATAN):
        found = evident_sign(atom.argument - int(atom.kind is Kind.LOG), box)
    if power % 2:
        return found
    return Evident(1, bool(found and found.strict))


def _polynomial_sign(p: Function, box: Box) -> Evident | None:
    """By the coefficients, once every variable with an end ranges over the positive numbers."""
    if not p.variables:
        return evident_sign(p, box)
    box = box.only(p.variables)
    degrees = dict(zip(p.kernels, p.top.degrees(), strict=True))
    moved = {v: span for v, span in box.ranges if span not in ((None, None), (0, None))}
    if math.prod(int(degrees[v]) + 1 for v in moved) > MOST_SHIFTED_TERMS:
        return None
    for v, span in moved.items():
        p = _from_the_ends(p, v, span)
    variables = [v for v in box.variables if v in p.kernels]
    free = [box[v] == (None, None) for v in variables]

    def term(powers: tuple[int, ...], coefficient: Function) -> Evident | None:
        unsigned = [k for k, is_free in zip(powers, free, strict=True) if k and is_free]
        found = None if any(k % 2 for k in unsigned) else sign_at(coefficient, {})
        return Evident(found, not unsigned) if found else None

    return _sum(term(*entry) for entry in p.collect(variables).items())


def _from_the_ends(p: Function, v: Kernel, span: Range) -> Function:
    """A polynomial in v > 0 that takes the signs that p takes on a range."""
    place, terms = span.place(lone(v) / (1 + lone(v))), p.coefficients(v)
    direction = sign_at(place.denominator, {v: number(1)})
    if direction is None:
        raise Stuck("an end is too close to zero")
    above, below = direction * place.numerator, direction * place.denominator
    total, weight = number(0), number(1)
    for power in range(max(terms), -1, -1):
        total, weight = total * above + weight * terms.get(power, 0), weight * below
    return total.numerator * Box().constant_sign(total.denominator)
