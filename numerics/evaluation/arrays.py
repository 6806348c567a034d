"""Formulas on NumPy arrays: in floating point where that is accurate, else in ball arithmetic."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np
import sympy
from flint import arb
from numpy.typing import ArrayLike, NDArray

from ...theory.core.exact import exact
from ...theory.core.formula import Formula
from ..array_types import Floats
from .balls import Point, enclose, truth
from .digits import as_formula, to_digits
from .functions import FUNCTIONS
from .precision import working_precision

Flags = NDArray[np.bool_]

RELATIVE_ERROR = 1e-10

_ROUNDING = 2 * np.finfo(float).eps
_UNDERFLOW = np.finfo(float).tiny
_BITS_TO_UNDERFLOW = 1280


def evaluate_array(formula: Formula | str, /, **values: ArrayLike) -> Floats:
    """A formula on arrays, which broadcast; NaN outside its domain.

    Each entry carries an estimate of its rounding error, and is computed again in ball
    arithmetic if that exceeds one part in 1e10.

    >>> evaluate_array("mutual-information", rho=[1e-20, 0.6, 2]).tolist()
    [5e-41, 0.22314355131420974, nan]
    """
    formula = as_formula(formula)
    return to_array(formula.expression, formula.bind(values), formula.domain)


def to_array(
    expression: sympy.Expr,
    values: Mapping[sympy.Symbol, ArrayLike],
    domain: Sequence[sympy.Basic] = (),
) -> Floats:
    """Any expression on arrays, as `evaluate_array` does it."""
    given = {symbol: np.asarray(value, float) for symbol, value in values.items()}
    shape = np.broadcast_shapes(*(array.shape for array in given.values()))
    floats, conditions = _FloatingPoint(given), sympy.And(*domain)
    with np.errstate(all="ignore"):
        value, error = floats.value(expression)
        inside, outside = floats.truth(conditions)
        accurate = inside & (error <= RELATIVE_ERROR * abs(value))
    outside = reduce(np.logical_or, (~np.isfinite(array) for array in given.values()), outside)
    result = np.array(np.broadcast_to(np.where(accurate & ~outside, value, np.nan), shape))
    for index in map(tuple, np.argwhere(np.broadcast_to(~(accurate | outside), shape))):
        point = {s: exact(float(np.broadcast_to(a, shape)[index])) for s, a in given.items()}
        if truth(conditions, point):
            result[index] = _nearest_float(expression, point)
    return result


def _nearest_float(expression: sympy.Expr, point: Point) -> float:
    # Below the least float a value is 0.0, with no need to ask whether it is exactly zero.
    with working_precision(_BITS_TO_UNDERFLOW):
        ball = enclose(expression, point)
        if ball.rel_accuracy_bits() > 64 or abs(ball) < arb(2) ** -1075:
            return float(ball) + 0.0
    return float(to_digits(expression, 17, point))


class _Estimate(NamedTuple):
    value: Floats
    error: Floats


class _FloatingPoint:
    """Evaluates expressions on given arrays, passing each rounding error on to the result."""

    def __init__(self, given: Mapping[sympy.Symbol, Floats]) -> None:
        self._known: dict[sympy.Basic, _Estimate] = {
            symbol: _input(array) for symbol, array in given.items()
        }

    def value(self, node: sympy.Expr) -> _Estimate:
        if node not in self._known:
            self._known[node] = self._compute(node)
        return self._known[node]

    def truth(self, condition: sympy.Basic) -> tuple[Flags, Flags]:
        """Where a condition surely holds, and where it surely fails."""
        if condition in (True, False):
            return np.array(bool(condition)), np.array(not condition)
        if isinstance(condition, sympy.Not):
            holds, fails = self.truth(condition.args[0])
            return fails, holds
        if isinstance(condition, sympy.And | sympy.Or):
            holds, fails = zip(*map(self.truth, condition.args), strict=True)
            if isinstance(condition, sympy.And):
                return reduce(np.logical_and, holds), reduce(np.logical_or, fails)
            return reduce(np.logical_or, holds), reduce(np.logical_and, fails)
        if isinstance(condition, sympy.Contains) and condition.args[1] == sympy.Integers:
            value, error = self.value(condition.args[0])
            return (value == np.round(value)) & (error == 0), abs(value - np.round(value)) > error
        if not isinstance(condition, sympy.Rel):
            return np.array(False), np.array(False)
        left, right = map(self.value, condition.args)
        margin = left.error + right.error
        sure = (abs(left.value - right.value) > margin) | (margin == 0)
        holds = _vectorised(condition.func, 2)(left.value, right.value)
        return sure & holds, sure & ~holds

    def _compute(self, node: sympy.Expr) -> _Estimate:
        if not node.args:
            return _constant(node)
        if isinstance(node, sympy.Piecewise):
            value = error = np.asarray(np.nan)
            for piece, condition in reversed(node.args):
                (holds, fails), here = self.truth(condition), self.value(piece)
                value = np.where(holds, here.value, value)
                error = np.where(holds, here.error, np.where(fails, error, np.nan))
            return _Estimate(value, error)
        if node.func not in FUNCTIONS:
            return _Estimate(np.asarray(np.nan), np.asarray(np.nan))
        arguments = [self.value(argument) for argument in node.args]
        values = [argument.value for argument in arguments]
        function = _vectorised(node.func, len(values))
        value = function(*values)
        if node.is_Add:
            error = sum(term.error + _ROUNDING * abs(term.value) for term in arguments)
            return _Estimate(value, np.asarray(error))
        error = _ROUNDING * abs(value) + _UNDERFLOW
        for i, (centre, shift) in enumerate(arguments):
            if shift.any():
                moved = (
                    function(*values[:i], centre + s, *values[i + 1 :]) for s in (-shift, shift)
                )
                error = error + np.maximum(*(abs(other - value) for other in moved))
        # An overflow is no value; only a literal infinity is one.
        return _Estimate(value, np.where(np.isfinite(value), error, np.nan))


def _constant(node: sympy.Expr) -> _Estimate:
    with working_precision(128):
        ball = enclose(node)
        value = np.asarray(float(ball))
        is_exact = bool(ball == arb(float(value)))
    return _Estimate(value, np.asarray(0 if is_exact else _ROUNDING * abs(value) + _UNDERFLOW))


def _input(value: Floats) -> _Estimate:
    """Whole numbers are exact; any other float stands for the decimal that it prints as."""
    whole = (value == np.round(value)) & (abs(value) <= 2**53) | np.isinf(value)
    return _Estimate(value, np.where(whole, 0, _ROUNDING * abs(value)))


@cache
def _vectorised(operation: type, arity: int) -> Callable[..., Any]:
    symbols = sympy.symbols(f"a:{arity}")
    return sympy.lambdify(symbols, operation(*symbols), ["scipy", "numpy"])
