"""A named closed form with its domain."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import sympy

from .exact import Number, exact
from .exceptions import InputError
from .printing import latex, plain

Value = TypeVar("Value")


def integer(value: sympy.Expr) -> sympy.Basic:
    """The condition that a value is a whole number."""
    return sympy.Contains(value, sympy.Integers)


@dataclass(frozen=True, eq=False, repr=False)
class Formula:
    """A closed form. Call it on numbers or SymPy expressions for its exact value there.

    Calling does not test the domain, so that a formula can be used in algebra;
    `alignlimits.numerics.evaluate` does.
    """

    name: str
    symbol: str
    source: str
    build: Callable[..., sympy.Expr]
    conditions: Callable[..., Sequence[Any]]

    def __call__(self, *args: Number, **kwargs: Number) -> sympy.Expr:
        named = {name: exact(value) for name, value in kwargs.items()}
        return sympy.sympify(self.build(*map(exact, args), **named), strict=True)

    def bind(self, values: Mapping[str, Value]) -> dict[sympy.Symbol, Value]:
        """Values by the symbols of `expression`. Each argument must have one."""
        names = [symbol.name for symbol in self.arguments]
        unknown = [name for name in values if name not in names]
        missing = [name for name in names if name not in values]
        if unknown or missing:
            fault = f"has no argument {unknown[0]!r}" if unknown else f"needs {', '.join(missing)}"
            raise InputError(f"{self.name} {fault}. It takes {'= '.join(names)}=.")
        return {symbol: values[symbol.name] for symbol in self.arguments}

    @property
    def summary(self) -> str:
        """The first paragraph of the docstring, on one line."""
        return " ".join((inspect.getdoc(self.build) or "").split("\n\n")[0].split())

    @cached_property
    def arguments(self) -> tuple[sympy.Symbol, ...]:
        names = inspect.signature(self.build).parameters
        return tuple(sympy.Symbol(name, real=True) for name in names)

    @cached_property
    def expression(self) -> sympy.Expr:
        return self(*self.arguments)

    @cached_property
    def domain(self) -> tuple[sympy.Basic, ...]:
        return tuple(self.conditions(*self.arguments))

    @property
    def latex(self) -> str:
        return f"{self.symbol} = {latex(self.expression)}"

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))}) = {plain(self.expression)}"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex}$"


def formula(
    name: str, *, symbol: str, source: str, domain: Callable[..., Sequence[Any]]
) -> Callable[[Callable[..., sympy.Expr]], Formula]:
    """Declare a function of SymPy expressions as a formula.

    Parameters
    ----------
    name
        What `alignlimits eval` calls it. The function's parameters are the keys.
    symbol
        Its left-hand side, in LaTeX.
    source
        Where the dissertation states it, or that it does not.
    domain
        From the same parameters to the list of conditions that they must meet.
    """
    return lambda build: Formula(name, symbol, source, build, domain)
