"""What every tactic on sequents sees of the search: it can try a rule, or ask for a proof."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..checker.checking import Facts, Sequent, apply_step
from ..checker.exceptions import Stuck, Unreadable
from ..checker.language.terms import Term
from ..checker.workspace import tick
from .notebook import Reason, entry
from .search import Search, Tactics

# For each effort, how many reductions of a goal on a box are chained.
DEPTHS = (1, 2, 3, 3, 4, 4, 6, 6)

Tactic = Callable[[Sequent, "Reasoner"], bool]
# Values for a sequent's free variables, by name.
Assignment = dict[str, Term]


@dataclass(frozen=True)
class Reasoner(Facts):
    """A search for proofs of sequents, whose `effort` grows from 0 over the rounds of a decision.

    Results are remembered, so a tactic builds a proof from its leaves: it first proves a premise
    with `attempt`, and then attempts the rule that needs it.
    """

    tactics: Sequence[Tactic]
    on_boxes: Tactics
    effort: int

    @property
    def signs(self) -> Search:
        """The search that answers a rule's questions about functions on boxes."""
        return Search(self.on_boxes, DEPTHS[self.effort])

    def shows(self, goal: Any) -> bool:
        """Whether some tactic proves the goal. A failure says nothing of its truth."""
        if not isinstance(goal, Sequent):
            return self.signs.shows(goal)
        attempts = (replace(self, effort=effort) for effort in range(self.effort + 1))
        return any(entry(goal).settle(r.effort, partial(r._by_tactics, goal)) for r in attempts)

    def attempt(self, goal: Sequent, rule: Callable[..., None], **arguments: Any) -> bool:
        """Whether one of the checker's rules proves the goal, with its premises searched for."""
        found = entry(goal)
        if found.reason is None:
            reason = Reason(rule, arguments)
            try:
                apply_step(self, goal, reason.step)
            except (Stuck, Unreadable):
                return False
            found.reason = found.reason or reason
        return True

    def quick(self) -> "Reasoner":
        """For side conditions, which are easy if they are true."""
        return replace(self, effort=0)

    def at_least(self, effort: int) -> "Reasoner":
        return replace(self, effort=max(self.effort, effort))

    def _by_tactics(self, goal: Sequent) -> Reason | None:
        for tactic in self.tactics:
            tick()
            try:
                if tactic(goal, self):
                    break
            except Stuck:
                continue
        return entry(goal).reason
