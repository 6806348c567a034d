"""Goals about one function on a box, and the questions that rules ask about signs.

The function of a goal is analytic on the box. Only rules make goals, and each keeps that true.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..checking import Facts
from ..exceptions import require
from .boxes import Box
from .enclosures import sign_at
from .functions import Function


class Constraint(NamedTuple):
    """g > 0, g >= 0 or g = 0."""

    g: Function
    relation: str

    @property
    def text(self) -> str:
        return f"{self.g.text} {self.relation} 0"


@dataclass(frozen=True)
class Goal:
    """f ≥ 0, or f > 0 if it is strict, at each point of the box that meets the constraints."""

    f: Function
    box: Box
    strict: bool = False
    known: tuple[Constraint, ...] = ()

    def __post_init__(self) -> None:
        used = self.f.variables.union(*(g.variables for g, _ in self.known))
        object.__setattr__(self, "box", self.box.only(used))

    def __iter__(self) -> Iterator[Any]:
        return iter((self.f, self.box, self.strict))

    @property
    def text(self) -> str:
        where = ", ".join(filter(None, [self.box.text, *(c.text for c in self.known)]))
        return f"{self.f.text} {'>' if self.strict else '>='} 0{f' for {where}' * bool(where)}"


@dataclass(frozen=True)
class Zero:
    """f = 0 on the box."""

    f: Function
    box: Box

    @property
    def text(self) -> str:
        return f"{self.f.text} = 0{f' for {self.box.text}' * bool(self.box.ranges)}"


class Signs(NamedTuple):
    """What is established of the signs of functions on one box. A ball settles a constant."""

    facts: Facts
    box: Box

    def shows(self, f: Function, strict: bool = False) -> bool:
        if (found := _of_constant(f)) is not None:
            return found >= strict
        return self.facts.shows(Goal(f, self.box, strict))

    def need(self, f: Function, strict: bool = False) -> None:
        """State as a premise that f ≥ 0, or that f > 0."""
        if not self.shows(f, strict):
            self.facts.need(Goal(f, self.box, strict))

    def vanishes(self, f: Function) -> bool:
        return f == 0 or (bool(f.kernels) and self.facts.shows(Zero(f, self.box.only(f.variables))))

    def sign(self, f: Function) -> int | None:
        """-1, 0 or 1, if f has that sign on all of the box."""
        if (found := _of_constant(f)) is not None:
            return found
        strict = next((s for s in (1, -1) if self.shows(s * f, True)), None)
        return strict or (0 if self.vanishes(f) else None)

    def direction(self, f: Function) -> int:
        """The sign of f, with the premise that it is never zero."""
        found = self.sign(f)
        require(found, "a function that must not be zero may be")
        return found or 0


def _of_constant(f: Function) -> int | None:
    if not f.kernels:
        return (f.rational > 0) - (f.rational < 0)
    return None if f.variables else sign_at(f, {})
