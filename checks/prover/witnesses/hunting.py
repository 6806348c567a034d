"""Looking through the cells of a sequent for a point of its domain, or one where it fails."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from ...checker.algebra.boxes import Point
from ...checker.algebra.goals import Goal
from ...checker.algebra.translation import Undefined
from ...checker.checking import Sequent
from ...checker.language.terms import TRUE
from ..search import Search
from ..tactics.cells import closing_move
from ..tactics.periods import within_one_period
from ..tactics.regions import Case, Division, conditions_of
from .edges import beside_crossings, with_whole_roundings
from .guessing import guessed_points
from .points import Finding, Witness, witnesses
from .suspects import sampled, scattered, suspects

SCATTERED = (0, 100, 1000)
MOST_CELLS = 300
MOST_GUESSED = 4


def domain_points(goal: Sequent, search: Search) -> Iterator[Witness]:
    """Points that meet the elementary conditions. Raises `LookupError` if there can be none."""
    domain, loose = goal.about(TRUE), []
    names = frozenset(v for v in domain.free if v.op == "variable")
    conditions = conditions_of(domain)
    if all(condition.free for condition in conditions):
        guessed = islice(guessed_points(conditions, names, search), MOST_GUESSED)
        yield from (Witness(Finding.HOLDS, values) for values in guessed)
    for cell, _ in Division(domain, search).cases():
        if closing_move(Case(cell, False), TRUE, search) is None:
            loose.append(cell)
            yield from witnesses(domain, cell, [cell.box.centre], {Finding.HOLDS}, search)
    if not loose:
        raise LookupError
    for cell in loose:
        points = chain(sampled(cell.box), scattered(cell.box, SCATTERED[1]))
        yield from witnesses(domain, cell, points, {Finding.HOLDS}, search)


@dataclass
class Hunt:
    """The search for a counterexample to an elementary claim, over the rounds of a decision.

    `hole` is a point at which the claim has no value. `open` holds the cases that have no proof.
    """

    goal: Sequent
    hole: Witness | None = None
    open: list[Case] = field(default_factory=list)
    has_proved_case: bool = False
    _searched: set[object] = field(default_factory=set)

    def counterexamples(self, search: Search, backwards: bool, effort: int) -> Iterator[Witness]:
        """Effort 0 looks at samples, 1 follows the structure of the claim, and 2 minimises too."""
        division = Division(within_one_period(self.goal, search), search, backwards)
        self.open = []
        for case in islice(division.cases(), MOST_CELLS * 4**effort):
            yield from self._within(case, search, 0)
            # After one failure the round is lost, and the other cases get only a quick try.
            within = search.shallow() if self.open and not self.hole else search
            if closing_move(case, self.goal.claim, within):
                self.has_proved_case = True
            else:
                self.open.append(case)
                if len(self.open) == 1 and len(case.cell.box.ranges) > 2:
                    yield from self._within(case, search.shallow(), 1)
        for level in range(1, effort + 1):
            for case in self.open:
                yield from self._within(case, search.shallow(), level)

    def _within(self, case: Case, search: Search, effort: int) -> Iterator[Witness]:
        cell, outcome = case
        key = cell.box, *cell.values.values(), cell.known, effort
        if outcome is True or key in self._searched:
            return
        self._searched.add(key)
        if isinstance(outcome, Undefined) and self.hole:
            return
        wanted = {Finding.FAILS} if self.hole else {Finding.FAILS, Finding.UNDEFINED}
        for found in witnesses(self.goal, cell, _points(case, search, effort), wanted, search):
            if found.finding is Finding.UNDEFINED:
                self.hole = found
                return
            yield found


def _points(case: Case, search: Search, effort: int) -> Iterator[Point]:
    cell, outcome = case
    if isinstance(outcome, list):
        targets = (
            Goal(gap**2 if part.op == "!=" else goal.f, cell.box, goal.strict)
            for part, gap in outcome
            for goal in cell.goals(part.op, gap)[: 1 if part.op == "!=" else 2]
        )
        points = chain.from_iterable(suspects(goal, cell.box, search, effort) for goal in targets)
    else:
        points = iter(()) if effort else sampled(cell.box)
    # Where a cell or its outcome is only approximate, the claim itself must be tried.
    if cell.loose or not isinstance(outcome, list):
        edges = beside_crossings(cell) if effort == 1 else ()
        points = with_whole_roundings(cell, points, search)
        points = chain(points, edges, scattered(cell.box, SCATTERED[effort]))
    return points
