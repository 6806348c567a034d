"""An entry of the library, and finding them all."""

import importlib
import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

from ...checker.certificates import Premise
from ..statements.quantities import Quantity
from ..statements.statement import Statement, read_statement
from ..statements.vocabulary import Vocabulary

MOST_ENTRIES = {"textbook": 45, "model": 12}


@dataclass(frozen=True, eq=False)
class Entry:
    """A statement that proofs may cite by its `name`, and that is tested but not proved here.

    A `textbook` theorem mentions nothing of the dissertation. A fact of the `model` ties a named
    quantity to its definition. `title` is how a proof's reader sees it cited.
    """

    name: str
    kind: Literal["textbook", "model"]
    title: str
    source: str
    states: str | Sequence[str]
    given: Sequence[Any] = ()
    let: Sequence[str] = ()
    samples: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def statement(self) -> Statement:
        names = vocabulary().with_names(self.let)
        return read_statement(self.states, self.given, names, self.samples)

    @cached_property
    def premise(self) -> Premise:
        return Premise(self.name, self.kind, self.statement.formula)


Named = TypeVar("Named", Entry, Quantity)


@cache
def entries() -> dict[str, Entry]:
    """The whole library, by name."""
    return _declared(Entry)


@cache
def vocabulary() -> Vocabulary:
    """The library's quantities, which every statement may name."""
    return Vocabulary(_declared(Quantity))


def is_entry(premise: Premise) -> bool:
    """Whether a premise is, word for word, an entry of the library."""
    return premise.name in entries() and entries()[premise.name].premise == premise


def _declared(kind: type[Named]) -> dict[str, Named]:
    found: dict[str, Named] = {}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
        for value in vars(importlib.import_module(module.name)).values():
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, kind) and found.setdefault(item.name, item) is not item:
                    raise RuntimeError(f"The library has two of the name {item.name!r}.")
    return found
