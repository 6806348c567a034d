"""A variable that only ever turns an angle need range over no more than one period."""

import math
from contextlib import suppress
from typing import NamedTuple

from ...checker.algebra.elementary import derivative, pi
from ...checker.checking import Sequent
from ...checker.exceptions import Stuck
from ...checker.language.terms import PI, Term, in_order
from ...checker.rules.cells import Cell, angles, periodic
from ..reasoning import Reasoner
from ..search import Search
from .regions import is_bound

MOST_TURNS = 12


class Period(NamedTuple):
    name: Term
    start: Term
    period: Term


def by_period(goal: Sequent, reasoner: Reasoner) -> bool:
    found = period_of(goal, reasoner.signs)
    return found is not None and reasoner.attempt(goal, periodic, **found._asdict())


def within_one_period(goal: Sequent, search: Search) -> Sequent:
    """The same claim, with a finite range for each periodic variable that had none."""
    while found := period_of(goal, search):
        x, start, period = found
        goal = Sequent((x >= start, x <= start + period, *goal.given), goal.claim)
    return goal


def period_of(goal: Sequent, search: Search) -> Period | None:
    for x in in_order(goal.claim.free):
        bounds = [c for c in goal.given if x in c.free and is_bound(c) and c.op not in ("=", "!=")]
        groups = [angles(f, x) for f in (goal.claim, *goal.given) if f not in bounds]
        if len(bounds) > 1 or any(group is None for group in groups):
            continue
        with suppress(Stuck):
            period = _period([u for group in groups for u in group or ()], x, goal, search)
            start = -period / 2
            for bound in bounds:
                low, high = bound.args[:: 1 if "<" in bound.op else -1]
                start = low if high == x else high - period
            return Period(x, start, period)
    return None


def _period(turning: list[Term], x: Term, goal: Sequent, search: Search) -> Term:
    cell = Cell.everything(goal)
    (v,) = cell.translator(search)(x).kernels
    speeds = [derivative(cell.translator(search)(u), v) for u in turning]
    for unit, circle in ((1, 2 * PI), (pi(), 2 * PI / PI)):
        ratios = [(speed / unit).rational for speed in speeds]
        if None not in ratios and (turns := math.lcm(*(int(r.q) for r in ratios))) <= MOST_TURNS:
            return turns * circle
    raise Stuck("it has no short period")
