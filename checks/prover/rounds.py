"""One decision: rounds of ever deeper search for a proof, and between them for a witness."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

import sympy

from ..claims.evidence import Evidence, Step, Verdict
from . import verdicts
from .cells import Case, cases
from .comparisons import compare, failures
from .edges import beside_crossings, with_whole_roundings
from .periods import within_one_period
from .problem import Problem
from .proofs import every
from .search import Search
from .suspects import sampled, scattered, suspects
from .translation import Undefined
from .verdicts import Proved
from .witnesses import Finding, first_witness
from .workspace import OutOfTime, Stuck, workspace

# The depth of the search, whether variables are solved for backwards, and the effort on witnesses.
ROUNDS = (
    (1, False, 0),
    (2, False, 1),
    (3, False, 1),
    (3, True, 1),
    (4, False, 2),
    (4, True, 1),
    (6, False, 1),
    (6, True, 2),
)
SCATTERED = (0, 100, 1000)


def run(problem: Problem, deadline: float) -> tuple[Evidence, bool]:
    """The evidence, and whether it is final: more time would not change it."""
    decision = _Decision(within_one_period(problem))
    with workspace(deadline):
        try:
            return decision.reach(), True
        except OutOfTime:
            pass
        except Stuck as obstacle:
            return decision.undecided(f"Stuck: {obstacle}."), True
        except RecursionError:
            return decision.undecided("The claim is nested too deeply."), True
    return decision.undecided("The time ran out."), False


@dataclass
class _Decision:
    problem: Problem
    obstacle: tuple[Step, ...] = ()
    hole: tuple[Step, ...] = ()
    searched: set[object] = field(default_factory=set)

    def reach(self) -> Evidence:
        if proved := self._identity_on_more():
            return proved
        for depth, backwards, effort in ROUNDS:
            search = Search(depth)
            found: list[Case] = []
            for case in cases(self.problem, search, backwards):
                found.append(case)
                if refuted := self._refute(case, search, 0):
                    return refuted
            if not found:
                reason = Step("No point satisfies the conditions, so the claim says nothing.")
                return Evidence(Verdict.UNDECIDED, "empty domain", (reason,))
            proved, left = self._prove(found, search)
            if not left and self._is_inhabited(found):
                return verdicts.proof(proved)
            for level in range(1, effort + 1):
                for case in left:
                    if refuted := self._refute(case, search.shallow(), level):
                        return refuted
            if self.hole and all(isinstance(case.outcome, Undefined) for case in left):
                rest = [Step("It holds wherever it is defined.")] if proved else []
                return Evidence(Verdict.UNDECIDED, "undefined", (*self.hole, *rest))
            if self.hole and effort == 2:
                break
        return self.undecided("No proof and no counterexample were found.")

    def undecided(self, why: str) -> Evidence:
        if self.hole:
            return Evidence(Verdict.UNDECIDED, "undefined", self.hole)
        return Evidence(Verdict.UNDECIDED, "search", (Step(why), *self.obstacle))

    def _identity_on_more(self) -> Evidence | None:
        """Closed ranges have many faces, and an identity rarely needs them."""
        wider, search = self.problem.without_weak_conditions(), Search(0)
        is_identity = all(isinstance(part, sympy.Eq) for part in wider.parts)
        branches = sympy.Tuple(*wider.parts).has(sympy.Piecewise, sympy.Min, sympy.Max, sympy.Abs)
        if not is_identity or branches or len(self.problem.conditions) - len(wider.conditions) < 2:
            return None
        for count, (_, outcome) in enumerate(cases(wider, search)):
            if count > 8 or not isinstance(outcome, list) or any(gap != 0 for _, gap in outcome):
                return None
        inhabited = self._is_inhabited(cases(self.problem, Search(1)))
        return verdicts.by_cancelling() if inhabited else None

    def _prove(self, found: list[Case], search: Search) -> tuple[Proved, list[Case]]:
        proved: Proved = []
        left: list[Case] = []
        for case in found:
            cell, outcome = case
            proofs = () if outcome is True else None
            # After one failure the round is lost, and the other cases get only a glance.
            within = search.shallow() if left and not self.hole else search
            if isinstance(outcome, list):
                with suppress(Stuck):
                    proofs = every(compare(*pair, cell, within) for pair in outcome)
            if proofs is None:
                self.obstacle = self.obstacle if left else verdicts.obstacle(case)
                left.append(case)
            else:
                proved.append((cell, proofs))
        return proved, left

    def _is_inhabited(self, found: Iterator[Case] | list[Case]) -> bool:
        loose = []
        for case in found:
            if not case.cell.loose and not self._has_odd_symbols():
                return True
            loose.append(case.cell)
        wanted = {Finding.HOLDS}
        tries = (
            (cell, chain(sampled(cell.box), scattered(cell.box, SCATTERED[1]))) for cell in loose
        )
        if any(first_witness(self.problem, cell, points, wanted) for cell, points in tries):
            return True
        self.obstacle = (Step("No point of the domain was found: it may be empty."),)
        return False

    def _has_odd_symbols(self) -> bool:
        """Whether an assumption, such as even or prime, narrows the domain beyond its cells."""
        return any(symbol.is_rational is not None for symbol in self.problem.names)

    def _refute(self, case: Case, search: Search, effort: int) -> Evidence | None:
        cell, outcome = case
        key = cell.box, *cell.values.values(), *cell.assumed.items(), effort
        if outcome is True or key in self.searched:
            return None
        self.searched.add(key)
        if isinstance(outcome, list):
            targets = (goal for pair in outcome for goal in failures(*pair, cell))
            points = chain.from_iterable(suspects(goal, search, effort) for goal in targets)
        else:
            points = iter(()) if effort else sampled(cell.box)
        # Where a cell or its outcome is only approximate, the claim itself must be tried.
        if cell.loose or not isinstance(outcome, list):
            edges = beside_crossings(cell) if effort == 1 else ()
            points = with_whole_roundings(cell, points, search)
            points = chain(points, edges, scattered(cell.box, SCATTERED[effort]))
        wanted = {Finding.FAILS} if self.hole else {Finding.FAILS, Finding.UNDEFINED}
        if isinstance(outcome, Undefined) and self.hole:
            return None
        witness = first_witness(self.problem, cell, points, wanted)
        if witness and witness.finding is Finding.UNDEFINED:
            self.hole = verdicts.hole(self.problem, witness)
            return None
        return witness and verdicts.refutation(self.problem, witness)
