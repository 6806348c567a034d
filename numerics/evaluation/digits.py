"""Formulas to a requested number of digits, all of them right."""

from collections.abc import Mapping
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from numbers import Integral

import sympy
from flint import arb

from ...theory.catalogue import find_formula
from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError
from ...theory.core.formula import Formula
from ...theory.core.printing import plain
from .balls import BITS_FOR_SLOW_FUNCTIONS, Point, enclose, truth
from .functions import SLOW_FUNCTIONS
from .precision import working_precision

MAX_DIGITS = 100_000
MAX_BITS = 2**20


def evaluate(formula: Formula | str, /, *, digits: int = 15, **values: Number) -> Decimal:
    """A formula's value, rounded to that many significant digits. Arguments are read exactly.

    Raises
    ------
    InputError
        If an argument is missing or unknown, or breaks a condition of the domain.

    Examples
    --------
    >>> evaluate("mutual-information", rho="1e-20", digits=5)
    Decimal('5.0000E-41')
    """
    formula = as_formula(formula)
    broken = broken_condition(formula, **values)
    if broken is not None:
        given = (f"{s} = {values[s.name]}" for s in formula.arguments if s in broken.free_symbols)
        raise InputError(f"{formula.name} needs {plain(broken)}, but {', '.join(given)}.")
    return to_digits(formula.expression, digits, _point(formula, values))


def broken_condition(formula: Formula, /, **values: Number) -> sympy.Basic | None:
    """The first condition of the domain that is not certain to hold there, if there is one."""
    point = _point(formula, values)
    return next((condition for condition in formula.domain if not truth(condition, point)), None)


def to_digits(expression: sympy.Expr, digits: int = 15, point: Point | None = None) -> Decimal:
    """An exact expression, rounded to that many significant digits.

    Precision doubles until the whole ball rounds to one decimal, so cancellation costs time only.
    """
    check_digits(digits)
    expression, bits = exact(expression), 4 * digits + 64
    is_slow = expression.has(*SLOW_FUNCTIONS)
    most = max(BITS_FOR_SLOW_FUNCTIONS, 2 * bits) if is_slow else MAX_BITS
    while bits <= most:
        with working_precision(bits):
            rounded = round_ball(enclose(expression, point), digits)
        if rounded is not None:
            return rounded
        bits *= 2
    raise InputError(f"The value is not real here, or needs more than {most} bits to settle.")


def as_formula(formula: Formula | str) -> Formula:
    """The formula itself, or the one with that name."""
    if isinstance(formula, str):
        return find_formula(formula)
    if not isinstance(formula, Formula):
        raise InputError(
            f"A formula or its name is needed, not a value of type {type(formula).__name__}. "
            "For the digits of a SymPy expression, use to_digits."
        )
    return formula


def check_digits(digits: int) -> None:
    if not (isinstance(digits, Integral) and 1 <= digits <= MAX_DIGITS):
        raise InputError(f"digits must be a whole number between 1 and {MAX_DIGITS}, not {digits}.")


def round_ball(ball: arb, digits: int) -> Decimal | None:
    """The decimal that every point of the ball rounds to, or None if they differ."""
    if ball.is_zero():
        return Decimal(0)
    if not ball.is_finite():
        infinite = ball.rad().is_finite() and not ball.is_nan()
        return Decimal(float(ball)) if infinite else None
    if ball.contains(0):
        return None
    middle, radius, exponent = ball.mid_rad_10exp(3 * digits + 20)
    if abs(exponent) > MAX_EMAX // 2:
        raise InputError(f"The value is past the limit of 1e±{MAX_EMAX // 2}.")
    context = Context(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN)
    low, high = (context.create_decimal(f"{middle + r}e{exponent}") for r in (-radius, radius))
    # A value on a tie never leaves it; so close to one, either neighbour is a right rounding.
    on_tie = ball.rel_accuracy_bits() > 10 * digits + 200
    return low if low == high or on_tie else None


def _point(formula: Formula, values: Mapping[str, Number]) -> Point:
    return {symbol: exact(value) for symbol, value in formula.bind(values).items()}
