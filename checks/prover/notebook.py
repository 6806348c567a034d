"""What the search has found so far: for each goal that it tried, the step that proves it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from flint import fmpq

from ..checker.checking import Step
from ..checker.language.printing import typed
from ..checker.language.terms import Term
from ..checker.workspace import remembered


class Reason(NamedTuple):
    """A rule of the checker with its arguments, among which terms and functions may stand."""

    rule: Callable[..., None]
    arguments: Mapping[str, Any]

    @property
    def step(self) -> Step:
        written = {name: _written(value) for name, value in self.arguments.items()}
        return {"rule": self.rule.__name__, **written}


def by(rule: Callable[..., None], **arguments: Any) -> Reason:
    return Reason(rule, arguments)


def _written(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_written(item) for item in value]
    if isinstance(value, Term):
        return typed(value)
    return str(value) if isinstance(value, fmpq) else getattr(value, "text", value)


@dataclass
class Entry:
    reason: Reason | None = None
    effort: int = -1

    def settle(self, effort: int, find: Callable[[], Reason | None]) -> bool:
        """Whether there is a reason, after a search unless one with that much effort has failed."""
        if self.reason is None and self.effort < effort:
            # Set first, so that a goal never waits for itself.
            before, self.effort = self.effort, effort
            try:
                found = find()
            except BaseException:
                self.effort = before
                raise
            self.reason = self.reason or found
        return self.reason is not None


@remembered
def entry(goal: object) -> Entry:
    return Entry()
