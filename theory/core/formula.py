"""A named closed form with its domain."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, overload

import sympy

from .exact import Number, exact, exact_as_typed
from .exceptions import InputError
from .printing import latex, plain

Value = TypeVar("Value")
Build = Callable[..., sympy.Expr]
Conditions = Callable[..., Sequence[Any]]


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
    build: Build
    conditions: Conditions

    def __call__(self, *args: Number, **kwargs: Number) -> sympy.Expr:
        named = {name: exact(value) for name, value in kwargs.items()}
        value = sympy.sympify(self.build(*map(exact, args), **named), strict=True)
        if not value.has(sympy.Float):
            return value
        # The function has a decimal in it, which only `expression` holds exactly.
        given = inspect.signature(self.build).bind(*map(exact, args), **named).arguments
        return self.expression.xreplace(self.bind(given))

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
        found = self._on_symbols(lambda *given: sympy.sympify(self.build(*given), strict=True))
        for symbol in found.free_symbols - set(self.arguments):
            raise InputError(f"{self.name} uses {symbol}, which is not among its arguments.")
        return exact_as_typed(found) if found.has(sympy.Float) else found

    @cached_property
    def domain(self) -> tuple[sympy.Basic, ...]:
        found = self._on_symbols(self.conditions)
        conditions = [found] if isinstance(found, sympy.Basic | bool) else list(found)
        if not all(isinstance(condition, sympy.Basic) for condition in conditions):
            raise InputError(
                f"A condition of {self.name} is not SymPy's. For == and !=, use its Eq and Ne."
            )
        return tuple(exact_as_typed(c) if c.has(sympy.Float) else c for c in conditions)

    def _on_symbols(self, function: Callable[..., Any]) -> Any:
        try:
            return function(*self.arguments)
        except (TypeError, AttributeError, sympy.SympifyError) as error:
            raise InputError(
                f"{self.name} and its domain must work on SymPy symbols, with SymPy's functions "
                f"and one comparison in each condition: {error}"
            ) from error

    @property
    def latex(self) -> str:
        return f"{self.symbol} = {latex(self.expression)}"

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))}) = {plain(self.expression)}"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex}$"


@overload
def formula(name: Build, /) -> Formula: ...
@overload
def formula(
    name: str = "", *, symbol: str = "", source: str = "", domain: Conditions | None = None
) -> Callable[[Build], Formula]: ...
def formula(
    name: str | Build = "", *, symbol: str = "", source: str = "", domain: Conditions | None = None
) -> Formula | Callable[[Build], Formula]:
    """Declare a function of SymPy expressions as a formula. Its docstring is its summary.

    Parameters
    ----------
    name
        What `alignlimits eval` calls it; by default the function's name, with hyphens. The
        function's parameters are the keys.
    symbol
        Its left-hand side, in LaTeX.
    source
        Where it is stated.
    domain
        From the same parameters to the list of conditions that they must meet.

    Examples
    --------
    >>> @formula(domain=lambda rate: [rate > 0])
    ... def cycle_ratio(rate):
    ...     return 4 / rate
    >>> cycle_ratio
    cycle-ratio(rate) = 4/rate
    """
    if not isinstance(name, str):
        return formula()(name)

    def declare(build: Build) -> Formula:
        called = spelling(name or build.__name__)
        if not re.fullmatch(r"[\w.-]+", called):
            raise InputError(f"A formula's name has letters, digits and hyphens, not {called!r}.")
        left = symbol or rf"\text{{{called}}}"
        return Formula(called, left, source, build, domain or (lambda *_: []))

    return declare


def spelling(name: str) -> str:
    """A formula's name as it is listed."""
    return name.lower().replace("_", "-")
