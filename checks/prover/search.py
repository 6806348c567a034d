"""The search for a proof that a function is not negative on a box."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ..checker.algebra.boxes import Box
from ..checker.algebra.functions import Function, number
from ..checker.algebra.goals import Goal, Signs, Zero
from ..checker.algebra.inspection import evident_sign
from ..checker.checking import Facts, apply_step
from ..checker.exceptions import Stuck
from ..checker.rules.signs import evident, factoring, vanishing, zero_factor
from ..checker.workspace import tick
from .budget import at_most
from .notebook import Reason, by, entry
from .sampling import is_plausible, sampled_signs

Tactic = Callable[[Goal, "Search"], Reason | None]

# The work that one tactic may do at depth 0, so that none keeps the others from their turn.
FIRST_WORK = 1_000
WORK_GROWTH = 3
LARGEST_UNSAMPLED = 8


@dataclass(frozen=True, eq=False)
class Tactics:
    """Tactics by what they do, in the order in which they are tried."""

    closing: Sequence[Tactic]  # These need no further goal.
    rewriting: Sequence[Tactic]  # These lead to one simpler goal, at no cost in depth.
    reducing: Sequence[Tactic]  # These lead to other goals, one level down.
    constrained: Sequence[Tactic]  # These are for goals with constraints.


@dataclass(frozen=True)
class Search(Facts):
    """A search that chains at most `depth` reductions. A failure says nothing of the goal."""

    tactics: Tactics
    depth: int

    def shows(self, goal: Any) -> bool:
        def find() -> Reason | None:
            with suppress(Stuck):
                return self._zero(goal) if isinstance(goal, Zero) else self._reason(goal)

        return entry(goal).settle(self.depth, find)

    def prove(self, f: Function, box: Box, strict: bool = False) -> bool:
        return self.shows(Goal(f, box, strict))

    def prove_all(self, goals: Iterable[Goal]) -> bool:
        goals = list(goals)
        return all(map(is_plausible, goals)) and all(map(self.shows, goals))

    def orient(self, f: Function, box: Box, strict: bool = False) -> int | None:
        """A sign s for which s·f is proved."""
        return next((s for s in (1, -1) if self.prove(s * f, box, strict)), None)

    def sign(self, f: Function, box: Box) -> int | None:
        """-1, 0 or 1, if f has that sign on all of the box."""
        return Signs(self, box).sign(f)

    def verified(self, goal: Goal, reason: Reason) -> Reason | None:
        """The reason, if its rule finds all the premises that it asks for."""
        with suppress(Stuck):
            apply_step(self, goal, reason.step)
            return reason

    def at_depth(self, depth: int) -> "Search":
        return replace(self, depth=depth)

    def below(self) -> "Search":
        return self.at_depth(max(self.depth - 1, 0))

    def shallow(self) -> "Search":
        """For side conditions, which are easy if they are true."""
        return self.at_depth(min(self.below().depth, 1))

    def for_constants(self) -> "Search":
        return self.at_depth(3)

    def _zero(self, goal: Zero) -> Reason | None:
        f, box = goal.f, goal.box
        for place, (factor, _) in enumerate(() if sampled_signs(f, box) - {0} else f.factors[1]):
            if self.prove_all([Goal(factor, box), Goal(-factor, box)]):
                return by(zero_factor, place=place)
        return None

    def _reason(self, goal: Goal) -> Reason | None:
        tick()
        f, box, strict = goal
        if goal.known:
            return self._first(goal, self.tactics.constrained, 3) if is_plausible(goal) else None
        if f == 0:
            return None if strict else by(evident)
        if f.size > LARGEST_UNSAMPLED and not is_plausible(goal):
            return None
        if (found := evident_sign(f, box)) and (found.strict or not strict or found.sign < 0):
            return by(evident) if found.sign > 0 else None
        if not is_plausible(goal):
            return None
        content, factors = f.factors
        if len(factors) != 1 or factors[0][1] > 1 or abs(content) != 1 or f.denominator != 1:
            return self._by_factors(goal)
        return self._by_tactics(goal)

    def _by_tactics(self, goal: Goal) -> Reason | None:
        found = self._first(goal, self.tactics.closing, 40)
        if found or not self.depth:
            return found
        return self._first(goal, self.tactics.rewriting, 3) or self._first(
            goal, self.tactics.reducing, 1
        )

    def _first(self, goal: Goal, tactics: Sequence[Tactic], shares: int) -> Reason | None:
        for tactic in tactics:
            with suppress(Stuck), at_most(shares * FIRST_WORK * WORK_GROWTH**self.depth):
                if reason := tactic(goal, self):
                    return reason
        return None

    def _by_factors(self, goal: Goal) -> Reason | None:
        f, box, strict = goal
        if not strict and Signs(self, box).vanishes(f):
            return by(vanishing)
        content, factors = f.factors
        rest = number((1 if content > 0 else -1) * box.constant_sign(f.denominator))
        directions = []
        for factor, times in factors:
            is_left = not strict and (times % 2 == 0 or {-1, 1} <= sampled_signs(factor, box))
            direction = 0 if is_left else self.orient(factor, box, strict)
            if direction is None:
                return None
            directions.append(direction)
            rest *= direction**times if direction else factor ** (times % 2)
        if rest == f:
            return self._by_tactics(goal)
        return by(factoring, directions=directions) if self.prove(rest, box, strict) else None


def noted(goal: Goal, reason: Reason | None) -> bool:
    """Keep the reason for a goal that a tactic has proved on its way, if there is one."""
    found = entry(goal)
    found.reason = found.reason or reason
    return found.reason is not None
