"""Trying exact points on an elementary sequent, before the checker is asked about one."""

import math
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from flint import fmpq

from ...checker.algebra.boxes import Box, Point
from ...checker.algebra.elementary import log, substitute
from ...checker.algebra.enclosures import ball, dyadic, simplest_between
from ...checker.algebra.functions import Function, number
from ...checker.algebra.kernels import Kind
from ...checker.algebra.translation import Translator, Undefined
from ...checker.checking import Sequent
from ...checker.exceptions import Stuck
from ...checker.language.parsing import read_term
from ...checker.language.terms import OPPOSITES, Term, build, negation
from ...checker.rules.cells import Cell
from ..reasoning import Assignment
from ..search import Search
from ..tactics.regions import conditions_of

ROUNDINGS = (2, 5, 10, 20, 40, 80, 160)


class Finding(Enum):
    OUTSIDE = auto()  # of the domain, or not known to be inside
    HOLDS = auto()  # or is not known to fail
    FAILS = auto()
    UNDEFINED = auto()


class Witness(NamedTuple):
    finding: Finding
    values: dict[Term, Function]
    culprit: Term | None = None  # The term that has no value.

    @property
    def point(self) -> Assignment:
        return {name.label: _as_written(value) for name, value in self.values.items()}


def _as_written(value: Function) -> Term:
    """A constant as one would write it: exp(-1) and not 1/exp(1), pi/2 and not 1/2*pi."""
    if [atom.kind for atom in value.kernels] == [Kind.EXP] and ball(value) > 0:
        exponent = log(value, Box())
        if not exponent.kernels:
            return build("exp", exponent.rational)
    below = math.lcm(*(int(c.q) for c in value.top.coeffs())) if value.kernels else 1
    return read_term((value * below).text) / below if below > 1 else read_term(value.text)


def witnesses(
    goal: Sequent, cell: Cell, points: Iterable[Point], wanted: set[Finding], search: Search
) -> Iterator[Witness]:
    """Those points of a cell that have a wanted finding, each rounded as far as it keeps it."""
    search = search.for_constants()
    for point in points:
        try:
            names = (name for name in cell.values if name.is_symbol)
            values = {name: substitute(cell.values[name], point, Box()) for name in names}
            found = (examine(goal, whole, search) for whole in _with_whole_numbers(values, goal))
            found = next((each for each in found if each.finding in wanted), None)
        except Stuck:
            continue
        if found:
            yield found if found.finding is Finding.HOLDS else _rounded(goal, found, search)


def examine(goal: Sequent, values: dict[Term, Function], search: Search) -> Witness:
    translate, finding = Translator(values, Box(), search), Finding.OUTSIDE
    try:
        if all(map(translate.holds, conditions_of(goal))):
            finding = Finding.HOLDS
            if translate.holds(negation(goal.claim)):
                return Witness(Finding.FAILS, values)
            for part in () if translate.holds(goal.claim) else goal.claim.walk():
                if part.op in OPPOSITES:
                    translate.gap(part)
    except Undefined as undefined:
        return Witness(Finding.UNDEFINED, values, undefined.args[0])
    except Stuck:
        pass
    return Witness(finding, values)


def _with_whole_numbers(
    values: dict[Term, Function], goal: Sequent
) -> Iterator[dict[Term, Function]]:
    wholes = [c.args[0] for c in goal.given if c.op == "integer"]
    names = {name for whole in wholes for name in whole.free if name in values}
    # An even or odd number may lie one step further on.
    steps = (0, 1, -1, 2) if any(not w.is_symbol for w in wholes) else (0, 1) if wholes else (0,)
    for step in steps:
        yield values | {name: number(fmpq(_near(values[name]).floor() + step)) for name in names}


def _near(value: Function) -> fmpq:
    return dyadic(ball(value)) if value.kernels else value.rational


def _rounded(goal: Sequent, found: Witness, search: Search) -> Witness:
    """The same finding at simpler numbers, if there are any nearby."""
    for name in found.values:
        for bits in ROUNDINGS:
            try:
                near = _near(found.values[name])
            except Stuck:
                break
            simpler = simplest_between(near - abs(near) / 2**bits, near + abs(near) / 2**bits)
            if not found.values[name].kernels and _digits(near) <= _digits(simpler):
                break
            again = examine(goal, found.values | {name: number(simpler)}, search)
            if again.finding is found.finding:
                found = again
                break
    return found


def _digits(value: fmpq) -> int:
    return sum(len(str(part).rstrip("0")) for part in (value.p, value.q))
