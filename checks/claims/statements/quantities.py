"""Named quantities, such as a probability or a determinant."""

import importlib
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...checker.language.parsing import read_term
from ...checker.language.terms import Term, build, symbol

OUTCOME = symbol("omega")
"""The outcome of the one experiment on which all random variables depend."""


@dataclass(frozen=True, eq=False)
class Quantity:
    r"""Something that statements name in square brackets, as in `det[A(i, j), n]`.

    Attributes
    ----------
    signature
        Its name and parameters. A parameter such as `A(i, j)` is a function: its argument is an
        expression in `i` and `j`. Arguments that are left off the end are the variables of the
        parameters' own names.
    latex
        Its notation, with `$n` for an argument, or `$_n` to put a sum in brackets.
    means
        Its definition in words, with LaTeX between \( and \).
    value
        Its numerical definition, for the tester: a Python function of the arguments, or the name
        of one in `checks/definitions`, as "module.function".
    equals
        Typed text that it abbreviates. The checker sees that text; it knows nothing of a quantity
        that has none.
    samples
        For a variable that the tester cannot draw by itself, some values to try, as typed text.
    """

    signature: str
    latex: str
    means: str
    value: Callable[..., Any] | str | None = None
    equals: str | None = None
    samples: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.signature.partition("[")[0].strip()

    @cached_property
    def parameters(self) -> tuple[Term, ...]:
        """Each is a variable, or a function variable applied to the variables that it binds."""
        return read_term(self.signature).args

    @property
    def symbols(self) -> list[Term]:
        return [p.args[0] if p.op == "apply" else p for p in self.parameters]

    def of(self, arguments: Sequence[Term]) -> Term:
        """The quantity's term, from an expression for each parameter."""
        bound = (
            build("lambda", *p.args[1:], given)
            if p.op == "apply" and given.op != "lambda"
            else given
            for p, given in zip(self.parameters, arguments, strict=True)
        )
        return build("quantity", *bound, label=self.name)

    @cached_property
    def function(self) -> Callable[..., Any] | None:
        """The numerical definition itself."""
        if not isinstance(self.value, str):
            return self.value
        module, _, name = self.value.rpartition(".")
        return getattr(importlib.import_module(f"...definitions.{module}", __package__), name)

    @property
    def definition(self) -> str:
        return " ".join(inspect.cleandoc(self.means).split())
