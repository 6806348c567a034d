"""One decision: rounds of ever deeper search for a proof, and between them for a witness."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from ..checker.algebra.translation import Undefined
from ..checker.certificates import Premise, Theorem, conclude, is_concrete, obligations
from ..checker.checking import Sequent, Step
from ..checker.exceptions import Stuck
from . import narration, strategy
from .budget import OutOfTime, searching
from .notebook import entry
from .reasoning import DEPTHS, Assignment, Reasoner, Tactic
from .tactics.analysis.context import is_analytic
from .tactics.cells import BACKWARDS
from .tactics.regions import is_elementary
from .witnesses.hunting import Hunt, domain_points
from .witnesses.trials import Trial

# How hard each round looks for a witness.
WITNESS_EFFORTS = (0, 1, 1, 1, 2, 1, 1, 2)
MOST_POINTS_TRIED = 20


class Outcome(NamedTuple):
    """The checker's theorem if there is one, the method in a few words, and sentences on it."""

    theorem: Theorem | None
    method: str
    lines: tuple[str, ...]


OUT_OF_TIME = Outcome(None, "search", ("The time ran out.",))


def settle(
    statement: Sequent,
    premises: tuple[Premise, ...] = (),
    timeout: float = 20,
    plan: Tactic | None = None,
    expect: str | None = None,
    point: Assignment | None = None,
    effort: int = len(DEPTHS) - 1,
) -> Outcome:
    """Search in this process for a proof or a refutation, and have the checker check it.

    The time is looked at between operations, so one long call to a library can outlast it.

    Parameters
    ----------
    plan
        A tactic that takes the place of the usual ones, for the statement or its refutation.
    expect
        "proved" or "refuted", to look for that verdict alone.
    point
        Values of the variables: a point of the domain for a proof, or the counterexample to try.
    effort
        The last round of the search, from 0.
    """
    decision = _Decision(statement, premises, plan, expect, point)
    with searching(timeout):
        try:
            return decision.outcome(effort)
        except OutOfTime:
            return decision.undecided(*OUT_OF_TIME.lines)
        except RecursionError:
            return decision.undecided("The claim is nested too deeply.")


@dataclass
class _Decision:
    statement: Sequent
    premises: tuple[Premise, ...]
    plan: Tactic | None
    expect: str | None
    point: Assignment | None

    def __post_init__(self) -> None:
        self.hunt = Hunt(self.statement)
        self.trial = Trial(self.statement)
        self.remarks: list[str] = []
        self.goal = Sequent(
            (*(premise.formula for premise in self.premises), *self.statement.given),
            self.statement.claim,
        )

    def outcome(self, last_effort: int) -> Outcome:
        for effort in range(last_effort + 1):
            reasoner = strategy.reasoner(effort)
            if self.expect != "refuted" and self._shows(self.goal, reasoner):
                if found := self._proof(reasoner):
                    return found
                continue
            for point in () if self.expect == "proved" else self._suspects(reasoner):
                if theorem := self._refutation(point, reasoner):
                    return Outcome(theorem, "exact witness", narration.refutation(theorem))
            hole, cases = self.hunt.hole, self.hunt.open
            if hole and all(isinstance(case.outcome, Undefined) for case in cases):
                rest = ["It holds wherever it is defined."] * self.hunt.has_proved_case
                return Outcome(None, "undefined", (narration.hole(hole), *rest))
            if (hole and WITNESS_EFFORTS[effort] == 2) or (self.trial.hole and effort):
                break
        return self.undecided("No proof and no counterexample were found.")

    def undecided(self, why: str) -> Outcome:
        if self.hunt.hole:
            return Outcome(None, "undefined", (narration.hole(self.hunt.hole),))
        obstacle = [narration.obstacle(case) for case in self.hunt.open[:1]]
        method = "undefined" if self.trial.hole else "search"
        return Outcome(None, method, (why, *(self.remarks[-1:] or obstacle), *self.trial.findings))

    def _shows(self, goal: Sequent, reasoner: Reasoner) -> bool:
        with suppress(Stuck):
            return (self.plan or _by_search)(goal, reasoner)
        return False

    def _proof(self, reasoner: Reasoner) -> Outcome | None:
        concrete = Sequent(tuple(filter(is_concrete, self.statement.given)), self.statement.claim)
        points = (found.point for found in domain_points(concrete, reasoner.signs))
        try:
            for point in [self.point] if self.point else islice(points, MOST_POINTS_TRIED):
                with suppress(Stuck):
                    if reasoner.shows(obligations(self.statement, "proved", (), point)[-1]):
                        theorem = self._checked("proved", point, reasoner)
                        return theorem and Outcome(theorem, *narration.proof(theorem))
        except LookupError:
            reason = "No point satisfies the conditions, so the claim says nothing."
            return Outcome(None, "empty domain", (reason,))
        self.remarks.append("No point of the domain was found: it may be empty.")
        return None

    def _suspects(self, reasoner: Reasoner) -> Iterator[Assignment]:
        if self.point is not None:
            yield self.point
            return
        if is_elementary(self.statement.claim):
            effort = reasoner.effort
            with suppress(Stuck):
                found = self.hunt.counterexamples(
                    reasoner.signs, effort in BACKWARDS, WITNESS_EFFORTS[effort]
                )
                yield from islice((witness.point for witness in found), MOST_POINTS_TRIED)
        if is_analytic(self.statement.claim):
            yield from self.trial.suspects(reasoner, WITNESS_EFFORTS[reasoner.effort])
        elif not self.statement.free and not is_elementary(self.statement.claim):
            yield {}

    def _refutation(self, point: Assignment, reasoner: Reasoner) -> Theorem | None:
        with suppress(Stuck):
            (goal,) = obligations(self.statement, "refuted", self.premises, point)
            # An elementary witness has been examined, and may need the search for constants.
            if self._shows(goal, reasoner.at_least(2) if self.hunt.open else reasoner):
                return self._checked("refuted", point, reasoner)
        return None

    def _checked(self, verdict: str, point: Assignment, reasoner: Reasoner) -> Theorem | None:
        """The checker's theorem. It may ask for a premise that the search took for granted."""

        def as_found(goal: Any) -> Step | None:
            found = entry(goal)
            if found.effort < 0:
                reasoner.shows(goal)
            return found.reason and found.reason.step

        def searched_again(goal: Any) -> Step | None:
            reasoner.at_least(2).shows(goal)
            return as_found(goal)

        for adviser in (as_found, searched_again):
            try:
                return conclude(self.statement, verdict, self.premises, point, adviser)
            except Stuck as failure:
                self.remarks.append(f"The checker refused what the search found: {failure}.")
        return None


def _by_search(goal: Sequent, reasoner: Reasoner) -> bool:
    return reasoner.shows(goal)
