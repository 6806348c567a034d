"""Rules that work out their own conclusion from their arguments, as those of analysis do."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import update_wrapper
from typing import Any

from ..checking import Facts, Sequent, rule
from ..exceptions import require
from ..language.substitution import alike, fresh
from ..language.terms import TRUE, Term, conjuncts
from .logic import need_all, need_values


@dataclass(frozen=True)
class Premises:
    """Where a rule states its premises, which all have the `given` formulas as hypotheses."""

    facts: Facts
    given: tuple[Term, ...]
    in_use: frozenset[Term]

    def need(self, *formulas: Term) -> None:
        need_all(self.facts, Sequent(self.given, TRUE), *conjuncts(*formulas))

    def need_values(self, *values: Term) -> None:
        need_values(self.facts, Sequent(self.given, TRUE), *values)

    def shows(self, formula: Term) -> bool:
        return self.facts.shows(Sequent(self.given, formula))

    def new_variable(self, function: Term) -> Term:
        """A variable to apply a lambda to, which neither a hypothesis nor an argument mentions."""
        require(function.op == "lambda" and len(function.args) == 2, "a function is needed")
        return fresh(function.args[0], self.in_use)

    def on(self, x: Term, *formulas: Term) -> "Premises":
        """The place for premises about a new variable, with further hypotheses on it."""
        return replace(self, given=conjuncts(*self.given, *formulas), in_use=self.in_use | {x})


def premises_for(facts: Facts, given: tuple[Term, ...], *arguments: Any) -> Premises:
    def free(value: Any) -> frozenset[Term]:
        if isinstance(value, list | tuple):
            return frozenset().union(*map(free, value))
        return value.free if isinstance(value, Term) else frozenset()

    return Premises(facts, given, free([given, arguments]))


def _conclude(derive: Callable[..., Term], facts: Facts, goal: Sequent, arguments: Any) -> None:
    conclusion = derive(premises_for(facts, goal.given, *arguments.values()), **arguments)
    require(alike(conclusion, goal.claim), "the rule concludes something else")


def derivation(derive: Callable[..., Term]) -> Callable[..., None]:
    """Register `derive(premises, **arguments)` as a rule for the formula that it returns."""

    def check(facts: Facts, goal: Sequent, **arguments: Any) -> None:
        _conclude(derive, facts, goal, arguments)

    facts, goal, _ = inspect.signature(check).parameters.values()
    _, *arguments = inspect.signature(derive).parameters.values()
    update_wrapper(check, derive)
    vars(check)["__signature__"] = inspect.Signature([facts, goal, *arguments])
    return rule(check)
