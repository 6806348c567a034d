"""Expansions at an end of an interval, with exact terms and a rigorous remainder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cmp_to_key
from typing import Any

from flint import arb, arb_series

from ..exceptions import Stuck
from ..workspace import remembered, tick
from .enclosures import ball, series_coefficients
from .functions import Function, Operand, number
from .scales import Scale, scale, span

Term = tuple[Scale, Function]
Rest = tuple[Scale, arb]

_coefficient_ball = remembered(ball)


class TooShort(Stuck):
    """The terms have cancelled, and a longer expansion may help."""


@dataclass(eq=False)
class Germs:
    """The arithmetic of expansions in t that keep some number of terms.

    Remainders are bounded for 0 < t ≤ 2^-reach. With no reach they have only an order of size, and
    the coefficients may then depend on other variables, whose signs `sign` finds.
    """

    length: int
    reach: int | None
    sign: Callable[[Function], int | None]

    def __post_init__(self) -> None:
        self.one = scale({})
        self._trends: dict[Scale, int] = {self.one: 0}

    def trend(self, rate: Scale) -> int:
        """1 if the scale grows, -1 if it decays, and 0 if it is constant."""
        if rate not in self._trends:
            found = self.sign(rate.weights[0][1])
            if not found:
                raise Stuck("two rates of growth could not be compared")
            self._trends[rate] = found
        return self._trends[rate]

    def size(self, term: Term | Rest, unit: Scale) -> arb:
        """A ball around a term divided by a scale that is at least its own."""
        if self.reach is None:
            return arb.nan()
        rate, weight = term
        weight = weight if isinstance(weight, arb) else _coefficient_ball(weight)
        return weight * span(rate / unit, self.reach)

    def _compare(self, first: Term | Rest, second: Term | Rest) -> int:
        return self.trend(first[0] / second[0])

    def gather(self, terms: Iterable[Term], rests: Iterable[Rest] = ()) -> "Expansion":
        tick()
        totals: dict[Scale, Function] = {}
        for rate, weight in terms:
            totals[rate] = totals[rate] + weight if rate in totals else weight
        order = cmp_to_key(self._compare)
        ranked = sorted((term for term in totals.items() if term[1] != 0), key=order, reverse=True)
        rests = list(rests)
        if not rests and len(ranked) <= self.length:
            return Expansion(self, ranked, [])
        unit = max([*rests, *ranked[self.length : self.length + 1]], key=order)[0]
        kept = [term for term in ranked[: self.length] if self.trend(term[0] / unit) > 0]
        bound = sum((self.size(term, unit) for term in [*rests, *ranked[len(kept) :]]), arb(0))
        return Expansion(self, kept, [(unit, bound)])

    def constant(self, value: Operand) -> "Expansion":
        return self.gather([(self.one, number(value))])

    def bounded(self, values: arb) -> "Expansion":
        return self.gather([], [(self.one, values)])


@dataclass(frozen=True, eq=False)
class Expansion:
    """Terms in falling order, then at most one remainder: a ball times a smaller scale."""

    germs: Germs
    terms: list[Term]
    rests: list[Rest]

    def __add__(self, other: "Expansion | Operand") -> "Expansion":
        other = self._like(other)
        return self.germs.gather([*self.terms, *other.terms], [*self.rests, *other.rests])

    def __mul__(self, other: "Expansion | Operand") -> "Expansion":
        other = self._like(other)
        terms = [(r * s, a * b) for r, a in self.terms for s, b in other.terms]
        rests = [
            (rate * unit, values * bound)
            for rate, values in self.rests
            for unit, bound in other.envelope()
        ]
        exact = Expansion(self.germs, self.terms, []).envelope() if other.rests else []
        rests += [(r * unit, values * bound) for r, values in other.rests for unit, bound in exact]
        return self.germs.gather(terms, rests)

    def __truediv__(self, other: "Expansion") -> "Expansion":
        rate, weight, small = other.factored()
        series = small.compose(lambda k: (-1) ** k, lambda s: (-(1 + s).log()).exp())
        return self * series * self.germs.gather([(rate**-1, 1 / weight)])

    def _like(self, other: "Expansion | Operand") -> "Expansion":
        return other if isinstance(other, Expansion) else self.germs.constant(other)

    def envelope(self) -> list[Rest]:
        """The whole as one remainder, or none if it is zero."""
        parts = [*self.terms, *self.rests]
        unit = parts[0][0] if parts else self.germs.one
        return [(unit, sum((self.germs.size(p, unit) for p in parts), arb(0)))] if parts else []

    @property
    def is_positive(self) -> bool:
        """Whether it is positive for every t within the reach."""
        return any(values > 0 for _, values in self.envelope())

    def trimmed(self) -> "Expansion":
        """Without leading terms that are zero although their normal form is not."""
        terms = self.terms
        while terms and self.germs.sign(terms[0][1]) == 0:
            terms = terms[1:]
        return Expansion(self.germs, terms, self.rests)

    def direction(self) -> int:
        """The sign of the leading coefficient, which must never be zero."""
        if not self.terms:
            raise TooShort("the leading term was not found")
        found = self.germs.sign(self.terms[0][1])
        if not found:
            raise Stuck("a leading coefficient may vanish")
        return found

    def factored(self) -> "tuple[Scale, Function, Expansion]":
        """A scale m, a coefficient c that is never zero, and a small s: this is c·m·(1 + s)."""
        whole = self.trimmed()
        whole.direction()
        (rate, weight), *others = whole.terms
        tail = Expansion(self.germs, others, self.rests)
        return rate, weight, tail * self.germs.gather([(rate**-1, 1 / weight)])

    def parts(self) -> "tuple[list[Term], Function, Expansion]":
        """The terms that grow, the constant term, and the rest, which decays."""
        trend = self.germs.trend
        if any(trend(rate) >= 0 for rate, _ in self.rests):
            raise TooShort("the constant term was not found")
        small = Expansion(self.germs, [t for t in self.terms if trend(t[0]) < 0], self.rests)
        constant = dict(self.terms).get(self.germs.one, number(0))
        return [t for t in self.terms if trend(t[0]) > 0], constant, small

    def grows(self) -> bool:
        return bool(self.terms) and self.germs.trend(self.terms[0][0]) > 0

    def compose(self, coefficient: Callable[[int], Operand], series: Any) -> "Expansion":
        """A function of this decaying expansion, by Taylor's theorem with Lagrange's remainder.

        `coefficient` gives its exact Taylor coefficients, and `series` applies it in Arb.
        """
        germs, lagrange = self.germs, arb.nan()
        if germs.reach is not None:
            values = sum((germs.size(rest, germs.one) for rest in self.envelope()), arb(0))
            around = arb_series([values.union(0), 1], prec=germs.length + 1)
            lagrange = series_coefficients(series(around), germs.length)[-1]
        total = germs.bounded(lagrange)
        for k in reversed(range(germs.length)):
            total = total * self + coefficient(k)
        return total
