"""Points at which a claim of analysis may fail, and what numerical tests say of it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, product

from flint import fmpq

from ...checker.checking import Sequent
from ...checker.exceptions import Stuck
from ...checker.language.printing import typed
from ...checker.language.substitution import replaced
from ...checker.language.terms import Term, build, term
from ..budget import at_most
from ..reasoning import Assignment, Reasoner
from ..tactics.analysis.closed_forms import known_forms
from ..tactics.analysis.context import ORDERS, context_of, outermost
from ..tactics.analysis.estimates import truth
from ..tactics.analysis.numerics import NoEstimate, NoValue
from ..tactics.analysis.samples import Exact, balls, is_numerical, points
from ..tactics.regions import is_elementary
from .hunting import Hunt

POINTS = (10, 40, 120)
WORK = (12_000, 60_000, 200_000)
LARGEST = (10**25, 10**30, 10**100)
MOST_SUSPECTS = 3


@dataclass
class Trial:
    """Numerical tests of a statement, which go on over the rounds of a decision."""

    goal: Sequent
    passed: int = 0
    failures: list[Exact] = field(default_factory=list)
    hole: tuple[Exact, Term, str] | None = None
    _tried: list[Exact] = field(default_factory=list)
    _level: int = -1

    def at_samples(self, level: int) -> Iterator[Assignment]:
        """Sample points at which the claim seems false."""
        if not is_numerical(build("and", *self.goal.given, self.goal.claim)):
            return
        found = len(self.failures)
        with at_most(WORK[level]):
            every = islice(
                points(self.goal.given, self.goal.free, 60 + 3 * POINTS[level]), POINTS[level]
            )
            for point in sorted((p for p in every if p not in self._tried), key=_height):
                self._try(point)
                if len(self.failures) >= found + MOST_SUSPECTS:
                    break
        yield from map(_assignment, self.failures[found:] or self.failures[:1])

    def suspects(self, reasoner: Reasoner, level: int) -> Iterator[Assignment]:
        """Those, then the failures of its closed form, and then those far along an integer."""
        yield from self.at_samples(level)
        claim, context = self.goal.claim, context_of(self.goal, reasoner)
        if not self.goal.free:
            yield {}
        elif outermost(claim, ORDERS) or (outermost(claim, ("limit",)) and not reasoner.effort):
            yield from map(_assignment, islice(points(self.goal.given, self.goal.free), 4))
        closed = replaced(claim, known_forms(context, claim))
        if closed != claim and is_elementary(closed) and self.goal.free:
            with suppress(Stuck):
                found = Hunt(self.goal.about(closed)).counterexamples(reasoner.signs, False, level)
                for witness in islice(found, MOST_SUSPECTS):
                    yield {**_assignment((self._tried or [{}])[0]), **witness.point}
        if level > self._level and not self.failures and is_numerical(claim):
            self._level = level
            with suppress(Stuck):
                yield from map(_assignment, self._along_integers(level))

    def _try(self, point: Exact) -> None:
        self._tried.append(point)
        try:
            if all(truth(formula, balls(point)) for formula in self.goal.given):
                answer = truth(self.goal.claim, balls(point))
                self.passed += answer is True
                self.failures += [point] * (answer is False)
        except NoValue as failure:
            self.hole = self.hole or (point, *failure.args)
        except NoEstimate:
            return

    def _along_integers(self, level: int) -> Iterator[Exact]:
        """Points at which the claim seems false, as one integer is raised ever faster."""
        counters = [f.args[0] for f in self.goal.given if f.op == "integer" and f.args[0].is_symbol]
        found = len(self.failures)
        with at_most(WORK[level]):
            for n, start in product(counters, self._tried[: 1 + level]):
                value = max(int(start[n]), 1)
                while value < LARGEST[level] and len(self.failures) == found:
                    value = _after(value)
                    self._try({**start, n: fmpq(value)})
        yield from self.failures[found:]

    @property
    def findings(self) -> list[str]:
        """What the tests found, in a sentence if they found anything."""
        if self.hole:
            point, value, reason = self.hole
            return [f"Numerical tests suggest that {typed(value)} {reason}{_at(point)}."]
        if self.failures:
            return [f"It seems to fail{_at(self.failures[0])}, but that could not be proved."]
        if self.passed:
            where = f" at all {self.passed} points that were tried" if self.goal.free else ""
            return [f"Numerical tests agree with it{where}, which is no proof."]
        return []


def _after(n: int) -> int:
    """The next integer to try, in steps that grow ever faster."""
    return n + 1 + n // 6 if n < 64 else 2 * n if n < 2**16 else n**2 // 2**10


def _height(point: Exact) -> int:
    return sum(int(abs(value.p) + value.q) for value in point.values())


def _assignment(point: Exact) -> Assignment:
    return {v.label: term(value) for v, value in sorted(point.items(), key=lambda p: p[0].label)}


def _at(point: Exact) -> str:
    values = ", ".join(f"{name} = {value.label}" for name, value in _assignment(point).items())
    return f" at {values}" if values else ""
