"""A boundary, as a user gives it, turned into a curve of the plane."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy

from ...numerics.array_types import Floats
from ...numerics.evaluation.arrays import to_array
from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError
from ...theory.core.formula import Formula

Boundary = Number | Formula | Callable[[Floats], Any]

BETA = "beta"


@dataclass(frozen=True)
class Function:
    """A boundary as a function of arrays. A constant has no variable."""

    variable: str | None
    values: Callable[[Floats], Any]

    @classmethod
    def of(cls, boundary: Boundary) -> "Function":
        if callable(boundary) and not isinstance(boundary, Formula | sympy.Basic):
            parameters = inspect.signature(boundary).parameters.values()
            return cls(_only([p.name for p in parameters if p.default is p.empty]), boundary)
        expression = _expression(boundary)
        domain = [*(boundary.domain if isinstance(boundary, Formula) else ()), *_real(expression)]
        symbols = list(expression.free_symbols)
        return cls(
            _only([str(symbol) for symbol in symbols]),
            lambda at: to_array(expression, dict.fromkeys(symbols, at), domain),
        )

    def __call__(self, at: Floats) -> Floats:
        with np.errstate(all="ignore"):
            values = self.values(at) if self.variable else self.values(at[:1])
            return np.broadcast_to(np.asarray(values, float), at.shape)


@dataclass(frozen=True)
class Curve:
    """A line through the points (x, y). Where either is NaN, the boundary says nothing."""

    x: Floats
    y: Floats

    def x_at(self, y: Floats | float) -> Floats:
        """On the plane of errors, where y falls along the curve: NaN past its lower end."""
        known = np.isfinite(self.x + self.y)
        if not known.any():
            return np.full(np.shape(y), np.nan)
        falls = np.maximum.accumulate(-self.y[known])
        return np.interp(np.negative(y), falls, self.x[known], right=np.nan)


def _expression(boundary: Any) -> sympy.Expr:
    if isinstance(boundary, Formula):
        return boundary.expression
    if isinstance(boundary, str):
        from ...checks.notation.sympy_forms import as_sympy
        from ...checks.notation.typed_claims import read_expression

        boundary = as_sympy(read_expression(boundary))
    if isinstance(boundary, sympy.Basic) and not isinstance(boundary, sympy.Expr):
        raise InputError(f"A boundary is an expression, such as 1 + beta, and not {boundary}.")
    return boundary if isinstance(boundary, sympy.Expr) else exact(boundary)


def _real(part: sympy.Expr) -> Iterator[sympy.Basic]:
    """Conditions for the roots, quotients and logarithms to be real. A case guards its own."""
    if isinstance(part, sympy.Piecewise) or not part.free_symbols:
        return
    for argument in part.args:
        yield from _real(argument)
    if part.is_Pow and not part.exp.is_integer:
        yield sympy.Ge(part.base, 0, evaluate=False)
    if part.is_Pow and part.exp.is_negative:
        yield sympy.Ne(part.base, 0, evaluate=False)
    if isinstance(part, sympy.log):
        yield sympy.Gt(part.args[0], 0, evaluate=False)


def _only(names: list[str]) -> str | None:
    if len(names) > 1:
        listed = ", ".join(sorted(names))
        raise InputError(f"A boundary has one variable, but this has {listed}. Fix the others.")
    return {"β": BETA, "α": "alpha"}.get(names[0], names[0]) if names else None
