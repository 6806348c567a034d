"""How goals are established: each by one step, whose rule asks for further goals in turn.

Steps come from an adviser, which nobody trusts: a certificate that is read, or the search. A goal
counts only once the rule of its step has returned, so that no proof can go in a circle. Each
kind of goal has a `text` that says it in full, under which a certificate files its step.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_args, get_origin

from .exceptions import Stuck, Unreadable, require
from .language.parsing import read_term
from .language.printing import typed
from .language.terms import Term, conjuncts

Rule = TypeVar("Rule", bound=Callable[..., None])
# A step is plain data: {"rule": name, argument: value, ...}, with terms as typed text.
Step = dict[str, Any]

RULES: dict[str, tuple[Callable[..., None], Any, dict[str, Any]]] = {}


@dataclass(frozen=True)
class Sequent:
    """The claim is true for all values of the variables at which every given formula is."""

    given: tuple[Term, ...]
    claim: Term

    def __post_init__(self) -> None:
        object.__setattr__(self, "given", conjuncts(*self.given))
        require(all(f.sort == "t" for f in (*self.given, self.claim)), "a formula is needed")

    @cached_property
    def free(self) -> frozenset[Term]:
        return self.claim.free.union(*(formula.free for formula in self.given))

    @cached_property
    def text(self) -> str:
        return f"{'; '.join(map(typed, self.given))} |- {typed(self.claim)}".strip()

    def about(self, claim: Term) -> "Sequent":
        """Another claim, with the same formulas given."""
        return Sequent(self.given, claim)

    def assuming(self, *formulas: Term) -> "Sequent":
        return Sequent((*self.given, *formulas), self.claim)


class Facts:
    """What a rule may ask. The checker answers by checking, and the search by searching."""

    def shows(self, goal: Any) -> bool:
        """Whether the goal is established. False says nothing of its truth."""
        raise NotImplementedError

    def need(self, *goals: Any) -> None:
        """State premises: the rule fails unless each is established."""
        for goal in goals:
            if not self.shows(goal):
                raise Unshown(goal)


class Unshown(Stuck):
    def __str__(self) -> str:
        return f"nothing shows {self.args[0].text}"


def rule(function: Rule) -> Rule:
    """Register a rule: `function(facts, goal, **arguments)` returns only if the goal holds.

    Its annotations say which goals it takes, and how to read its arguments: as `Term`, `int`,
    `bool` or `str`, or lists, tuples and optionals of those.
    """
    _, goal, *others = inspect.signature(function).parameters.values()
    assert function.__name__ not in RULES
    RULES[function.__name__] = function, goal.annotation, {p.name: p.annotation for p in others}
    return function


def apply_step(facts: Facts, goal: Any, step: Step) -> None:
    """Run a step's rule, with its arguments read from their text."""
    arguments = dict(step)
    name = arguments.pop("rule", None)
    require(isinstance(name, str) and name in RULES, "there is no such rule")
    function, goal_type, types = RULES[name]
    require(isinstance(goal, goal_type), f"{name} is no rule for such a goal")
    require(arguments.keys() == types.keys(), f"{name} takes {', '.join(types) or 'nothing'}")
    function(facts, goal, **{key: _read(arguments[key], types[key]) for key in types})


def _read(data: Any, kind: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if type(None) in inner:
        return None if data is None else _read(data, inner[0])
    written_as = list if origin else str if kind is Term else kind
    require(type(data) is written_as, "an argument has the wrong type")
    if origin is tuple:
        return tuple(_read(*pair) for pair in zip(data, inner, strict=True))
    if origin is list:
        return [_read(item, inner[0]) for item in data]
    return read_term(data) if kind is Term else data


class Checker(Facts):
    """Checks each goal once, by the step that the adviser gives for it.

    `steps` collects those that held, premises first, and `failures` says why others did not.
    """

    def __init__(self, adviser: Callable[[Any], Step | None]) -> None:
        self._adviser = adviser
        self._answers: dict[Any, bool] = {}
        self.steps: dict[str, Step] = {}
        self.failures: list[str] = []

    def shows(self, goal: Any) -> bool:
        if goal not in self._answers:
            self._answers[goal] = False
            if (step := self._adviser(goal)) is not None:
                try:
                    apply_step(self, goal, step)
                except (Stuck, Unreadable, ArithmeticError, LookupError, ValueError) as failure:
                    self.failures.append(f"the step for {goal.text} fails: {failure}")
                else:
                    self._answers[goal], self.steps[goal.text] = True, step
        return self._answers[goal]
