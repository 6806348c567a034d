"""Reading numbers exactly."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral

import sympy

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
    text = str(value).strip().replace("−", "-")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A number may have at most {MAX_CHARACTERS} characters.")
    numerator, slash, denominator = text.partition("/")
    divisor = _decimal(denominator, text) if slash else 1
    if divisor == 0:
        raise InputError(f"{text!r} divides by zero.")
    return sympy.Rational(_decimal(numerator, text) / divisor)


def _without_floats(expression: sympy.Basic) -> sympy.Expr:
    floats = expression.atoms(sympy.Float)
    return expression.xreplace({number: exact(str(number)) for number in floats})


def _decimal(part: str, whole: str) -> Fraction:
    match = _DECIMAL.fullmatch(part.strip())
    if match is None:
        raise InputError(f"{whole!r} is not a number. Write it like 3, 0.25, 1e-4 or 2/3.")
    if abs(int(match[1] or 0)) > MAX_EXPONENT:
        raise InputError(f"The exponent of {whole!r} is past the limit of ±{MAX_EXPONENT}.")
    return Fraction(match[0])
