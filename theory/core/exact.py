"""Reading numbers exactly."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from itertools import count
from numbers import Integral
from typing import Any

import sympy
from sympy.functions.elementary.miscellaneous import MinMaxBase

from .exceptions import InputError

Number = int | float | str | Fraction | Decimal | sympy.Expr

MAX_EXPONENT = 10_000
MAX_CHARACTERS = 4_000

_DECIMAL = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE]([-+]?\d+))?")


def exact(value: Number) -> sympy.Expr:
    """A number as SymPy's exact one. A float means the decimal that it prints as.

    >>> exact(0.1), exact("1e3"), exact("1.5/4")
    (1/10, 1000, 3/8)
    """
    if isinstance(value, sympy.Basic):
        return _without_floats(value)
    if isinstance(value, Integral):
        return sympy.Integer(int(value))
    if isinstance(value, Fraction):
        return sympy.Rational(value)
    if hasattr(value, "_mpf_"):  # One of mpmath's floats, which print with too few digits.
        return _without_floats(sympy.sympify(value, strict=True))
    text = (
        (repr(float(value)) if isinstance(value, float) else str(value)).strip().replace("−", "-")
    )
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A number may have at most {MAX_CHARACTERS} characters.")
    numerator, slash, denominator = text.partition("/")
    divisor = _decimal(denominator, text) if slash else 1
    if divisor == 0:
        raise InputError(f"{text!r} divides by zero.")
    return sympy.Rational(_decimal(numerator, text) / divisor)


def exact_as_typed(value: Number) -> sympy.Expr:
    """As `exact`, but refuse a float that was plainly computed and not typed, such as 1/3.

    A claim about such a float would be decided for a number that its author did not mean.

    >>> exact_as_typed(sympy.Symbol("x") <= 0.1)
    x <= 1/10
    """
    given: Any = sympy.Float(value) if isinstance(value, float) else value
    for number in given.atoms(sympy.Float) if isinstance(given, sympy.Basic) else ():
        if _was_computed(number):
            raise InputError(
                f"The float {_shortest_decimal(number)} looks like the rounded result of a "
                "calculation. Write it exactly, as in sympy.Rational(1, 3) or sympy.sqrt(2)."
            )
    return exact(value)


def _was_computed(number: sympy.Float) -> bool:
    """Whether it has more digits than its precision keeps, or is a simple fraction, rounded."""
    decimal = _shortest_decimal(number)
    digits, simple = len(decimal.as_tuple().digits), Fraction(decimal).limit_denominator(10**4)
    if simple != decimal and _rounded(simple, number._prec) == sympy.Rational(number):
        return digits > 8
    return 10**digits > 2**number._prec


def _without_floats(node: Any) -> Any:
    if node.is_Float:
        return sympy.Rational(Fraction(_shortest_decimal(node)))
    if not node.has(sympy.Float):
        return node
    operands = [_without_floats(operand) for operand in node.args]
    # SymPy evaluates as it builds: it would cancel x/x, and can misjudge a floor or a relation.
    if isinstance(node, sympy.Function | sympy.Rel | MinMaxBase) or node.func(*node.args) != node:
        with sympy.evaluate(False):
            return node.func(*operands)
    return node.func(*operands)


def _shortest_decimal(number: sympy.Float) -> Decimal:
    """The decimal with the fewest digits that rounds to the float, at the float's own precision."""
    _, _, exponent, length = number._mpf_
    if abs(exponent + length) > 10 * MAX_EXPONENT // 3:
        raise InputError(f"The exponent of {number} is past the limit of ±{MAX_EXPONENT}.")
    ratio = sympy.Rational(number)
    if number._prec == 53 and sympy.Float(float(number)) == number:
        return Context(17).normalize(Decimal(repr(float(number))))
    # A decimal of up to 0.3 digits for each bit comes back from a float unchanged.
    contexts = map(Context, count(max(3 * (number._prec - 1) // 10, 1)))
    decimals = (context.normalize(context.divide(ratio.p, ratio.q)) for context in contexts)
    return next(d for d in decimals if _rounded(Fraction(d), number._prec) == ratio)


def _rounded(value: Fraction, bits: int) -> sympy.Rational:
    return sympy.Rational(sympy.Rational(value)._eval_evalf(bits))


def _decimal(part: str, whole: str) -> Fraction:
    match = _DECIMAL.fullmatch(part.strip())
    if match is None:
        raise InputError(f"{whole!r} is not a number. Write it like 3, 0.25, 1e-4 or 2/3.")
    if abs(int(match[1] or 0)) > MAX_EXPONENT:
        raise InputError(f"The exponent of {whole!r} is past the limit of ±{MAX_EXPONENT}.")
    return Fraction(match[0])
