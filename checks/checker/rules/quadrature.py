"""Rigorous numerical values of sums, products and integrals over bounded ranges."""

import math

from flint import arb, arb_series, fmpq

from ..algebra.enclosures import Values, series_coefficients
from ..algebra.functions import Function, variable
from ..algebra.kernels import Kernel
from ..exceptions import require
from ..language.substitution import at
from ..language.terms import Term, build
from ..workspace import remembered
from .derivations import Premises, derivation
from .ranges import entered
from .regions import Pointwise, Region

MOST_TERMS = 300_000
MOST_PIECES = 4_000
ORDER = 14


def enclosed(premises: Premises, whole: Term, tolerance: fmpq) -> arb:
    """A ball around a sum, product or integral. The tolerance is for that of an integral."""
    x, inside = entered(premises, whole)
    require(not whole.free and all(e.sort == "v" for e in whole.args[1:]), "it is not a number")
    translate, v = Pointwise(Region(inside), x), variable(x.label)
    f, low, high = map(translate, (at(whole.args[0], x), *whole.args[1:]))
    require(f.variables | low.variables | high.variables <= {v}, "it is not elementary")
    if whole.op == "integral":
        return _integral(f, v, Values({})(low), Values({})(high), tolerance)
    require(not low.kernels and not high.kernels, "an end is not written as a number")
    require(high.rational - low.rational < MOST_TERMS, "there are too many terms")
    return _accumulated(whole.op, f, v, range(int(low.rational), int(high.rational) + 1))


@remembered
def _accumulated(op: str, f: Function, v: Kernel, places: range) -> arb:
    terms = (Values({v: arb(k)})(f) for k in places)
    return sum(terms, arb(0)) if op == "sum" else math.prod(terms, start=arb(1))


def _integral(f: Function, v: Kernel, low: arb, high: arb, tolerance: fmpq) -> arb:
    """By Taylor's theorem on pieces, which are halved until Lagrange's remainder is small."""
    inner = [a.argument for a in f.all_kernels if a.variables and a is not v]

    def coefficients(around: arb) -> list[arb]:
        values = Values({v: arb_series([around, 1], prec=ORDER + 1)})
        if not all(series_coefficients(values(g), ORDER)[0].is_finite() for g in inner):
            return [arb.nan()] * (ORDER + 1)
        return (
            series_coefficients(values(f), ORDER) if f.variables else [values(f), *[arb(0)] * ORDER]
        )

    total, pending = arb(0), [(low, high)]
    for _ in range(MOST_PIECES):
        if not pending:
            return total
        a, b = pending.pop()
        middle, weights = (
            (a + b) / 2,
            {j: 2 * ((b - a) / 2) ** (j + 1) / (j + 1) for j in range(0, ORDER + 1, 2)},
        )
        rest = coefficients(a.union(b))[ORDER] * weights.pop(ORDER)
        if rest.rad() * MOST_PIECES < tolerance:
            there = coefficients(middle)
            total += sum((there[j] * weight for j, weight in weights.items()), rest)
        else:
            pending += [(a, middle), (middle, b)]
    return arb.nan()


@derivation
def numerical_value(premises: Premises, whole: Term, low: Term, high: Term) -> Term:
    """A sum, product or integral with no free variable lies between two numbers, by balls.

    The premises are the signs that give its function a value throughout the range.
    """
    require(low.op == high.op == "number", "the bounds must be numbers")
    found = enclosed(premises, whole, (high.label - low.label) / 4)
    require(arb(low.label) < found < arb(high.label), "the ball is not within the bounds")
    return build("and", low < whole, whole < high)
