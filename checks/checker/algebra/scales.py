"""Rates of growth as t falls to 0: products of powers of t, of L = -log t, and of exponentials."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, fmpq

from ..exceptions import Stuck
from ..workspace import remembered
from .enclosures import ball
from .functions import Function, number

# The rank (a, b) is the large quantity L^b / t^a, except that (0, 0) is log L.
Rank = tuple[Fraction, Fraction]
LOG: Rank = (Fraction(0), Fraction(1))
LOG_LOG: Rank = (Fraction(0), Fraction(0))


@dataclass(frozen=True, eq=False)
class Scale:
    """The exponential of a combination of ranks, the largest first. Equal scales are one object."""

    weights: tuple[tuple[Rank, Function], ...]

    @remembered
    def __mul__(self, other: "Scale") -> "Scale":
        total = dict(self.weights)
        for rank, weight in other.weights:
            total[rank] = weight + total.get(rank, 0)
        return scale(total)

    @remembered
    def __pow__(self, exponent: fmpq | int) -> "Scale":
        return scale({rank: weight * exponent for rank, weight in self.weights})

    def __truediv__(self, other: "Scale") -> "Scale":
        return self * other**-1

    def as_rank(self) -> Rank:
        """A large scale as a rank, so that its exponential is a scale again."""
        weights = dict(self.weights)
        a, b = (weights.pop(rank, number(0)).rational for rank in (LOG, LOG_LOG))
        if weights or a is None or b is None:
            raise Stuck("an exponential grows too fast to expand")
        return Fraction(int(a.p), int(a.q)), Fraction(int(b.p), int(b.q))


def scale(weights: Mapping[Rank, Function]) -> Scale:
    ranks = sorted((rank for rank, weight in weights.items() if weight != 0), reverse=True)
    return _interned(tuple((rank, weights[rank]) for rank in ranks))


_interned = remembered(Scale)


def of_rank(rank: Rank) -> Scale:
    if rank == LOG_LOG:
        raise Stuck("a logarithm of a logarithm is not expanded")
    a, b = (number(_rational(part)) for part in rank)
    return scale({LOG: a, LOG_LOG: b})


@remembered
def span(small: Scale, reach: int) -> arb:
    """A ball around the values of a scale that is 1 or tends to 0, for 0 < t ≤ 2^-reach ≤ 1/4."""
    if not small.weights:
        return arb(1)
    least = reach * arb.const_log2()
    (top, weight), *others = small.weights
    if top == LOG_LOG:
        return (least ** ball(weight)).union(0)
    # The logarithm is the top rank times a bracket, and each of the two is bounded.
    bracket = ball(weight)
    for rank, other in others:
        if rank == LOG_LOG:
            peak = least.max(arb.const_e())
            ratio = peak.log() / peak * _largest(LOG, top, least)
        else:
            ratio = _largest(rank, top, least)
        bracket += ball(other) * ratio.union(0)
    if not bracket < 0:
        return arb.nan()
    return (bracket.upper() / _largest((Fraction(0), Fraction(0)), top, least)).exp().union(0)


def _largest(above: Rank, below: Rank, least: arb) -> arb:
    """The supremum over L ≥ least of the quotient of two quantities L^b / t^a."""
    if above > below:
        return arb.nan()
    a, b = arb(_rational(below[0] - above[0])), arb(_rational(above[1] - below[1]))
    peak = least if a.is_zero() else least.max(b / a)
    return (-a * peak).exp() * peak**b


def _rational(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)
