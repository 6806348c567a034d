"""The operations of terms, on balls and on arrays that have one entry for each outcome."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from flint import arb

TOLERANCE = 1e-9
"""The relative error that is allowed to a float."""


class NoValue(Exception):
    """The term certainly has no value at the point."""


class Unknown(Exception):
    """The tester cannot tell: the term has no finite content, or is too near an edge."""


class WithinError(Unknown):
    """Two sides agree within their error, which is too wide to call them equal."""


def whole_number(ball: arb) -> int:
    """The integer that a ball holds exactly."""
    return int(ball.unique_fmpz() or 0)


def _power(base: arb, exponent: arb) -> arb:
    if (base.is_zero() and exponent <= 0) or (base < 0 and not exponent.contains_integer()):
        raise NoValue
    if exponent.is_integer():
        return base ** whole_number(exponent)
    return arb(0) if base.is_zero() and exponent > 0 else base**exponent


def _rounded(whole: arb) -> arb:
    if not whole.is_exact():
        raise Unknown
    return whole


_ON_BALLS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "abs": abs,
    "^": _power,
    "pow": lambda base, exponent: arb(1) if exponent.is_zero() else _power(base, exponent),
    "sign": arb.sgn,
    "floor": lambda x: _rounded(x.floor()),
    "ceil": lambda x: _rounded(x.ceil()),
    "log2": lambda x: x.log_base(2),
    "log10": lambda x: x.log_base(10),
    "logbase": lambda x, base: x.log() / base.log(),
    "factorial": lambda x: (x + 1).gamma(),
    "Gamma": arb.gamma,
    "loggamma": arb.lgamma,
    "binomial": lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
}
_ON_ARRAYS: dict[str, Callable[..., Any]] = {
    **{op: _ON_BALLS[op] for op in ("+", "*", "/", "neg", "abs")},
    **{op: getattr(np, op) for op in ("exp", "log", "sqrt", "sin", "cos", "tanh", "cosh", "sign")},
    "pow": np.power,
    **{"^": np.power, "min": np.minimum, "max": np.maximum, "floor": np.floor, "ceil": np.ceil},
}
_OUTSIDE: dict[str, Callable[..., bool]] = {
    "/": lambda _, y: y.is_zero(),
    "log": lambda x: x <= 0,
    "sqrt": lambda x: x < 0,
    **dict.fromkeys(("asin", "acos"), lambda x: abs(x) > 1),
    "atanh": lambda x: abs(x) >= 1,
    "acosh": lambda x: x < 1,
}


def operate(op: str, values: list[Any]) -> Any:
    """An operation's value. In an array, NaN marks an outcome at which there is none."""
    if not all(isinstance(value, arb | np.ndarray) for value in values):
        raise Unknown
    if any(isinstance(value, np.ndarray) for value in values):
        if op not in _ON_ARRAYS:
            raise Unknown
        with np.errstate(all="ignore"):
            found = _folded(_ON_ARRAYS[op], list(map(as_floats, values)))
        if np.isinf(found).any():
            raise Unknown
        return found
    if op in _OUTSIDE and _OUTSIDE[op](*values):
        raise NoValue
    if op == "exp" and not abs(values[0]) < 1e18:
        raise Unknown
    if (function := _ON_BALLS.get(op) or getattr(arb, op, None)) is None:
        raise Unknown
    found = _folded(function, values)
    if not found.is_finite():
        raise Unknown
    return found


def _folded(function: Callable[..., Any], values: list[Any]) -> Any:
    return reduce(function, values) if values[1:] else function(*values)


def as_floats(value: Any) -> Any:
    return float(value) if isinstance(value, arb) else value


def compare(op: str, left: Any, right: Any) -> Any:
    """True or False, or an array of those. Values that agree to their tolerance count as equal."""
    if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
        left, right = as_floats(left), as_floats(right)
        slack = TOLERANCE * (abs(left) + abs(right) + 1)
        below, above = left < right - slack, left > right + slack
        level = abs(left - right) <= slack
    elif not (isinstance(left, arb) and isinstance(right, arb)):
        below, above, level = left != right, False, left == right
    else:
        gap = left - right
        below, above = gap < 0, gap > 0
        level = not (below or above)
        is_sharp = gap.rad() <= 1e3 * TOLERANCE * (abs(left.mid()) + abs(right.mid())) + 1e-12
        if level and not gap.is_zero() and op in ("<", ">", "!="):
            raise Unknown
        if level and not is_sharp:
            raise WithinError
    return {
        "<": below,
        ">": above,
        "=": level,
        "<=": below | level,
        ">=": above | level,
        "!=": below | above,
    }[op]


def for_python(value: Any) -> Any:
    """An argument as a numerical definition gets it: whole numbers as `int`, others as floats."""
    if isinstance(value, arb) and value.is_integer() and abs(value) < 2**53:
        return whole_number(value)
    return as_floats(value)


def from_python(value: Any) -> Any:
    """What a numerical definition returned, with a float as a ball of its tolerance."""
    if value is None or (isinstance(value, float) and math.isinf(value)):
        raise NoValue
    if isinstance(value, float | np.floating):
        if math.isnan(value):
            raise Unknown
        return arb(float(value), TOLERANCE * abs(float(value)) + 1e-13)
    if isinstance(value, np.ndarray):
        return value.astype(float)
    if isinstance(value, int | np.integer):
        return arb(int(value))
    return arb(value.numerator) / value.denominator if hasattr(value, "denominator") else value
