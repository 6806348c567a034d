"""SymPy expressions in Arb's ball arithmetic: the true value always lies in the ball.

Nothing is substituted or simplified in SymPy, which evaluates as it goes, and sometimes wrongly.
"""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

import sympy
from flint import arb, ctx, fmpq

from ...theory.core.exact import exact
from ...theory.core.exceptions import InputError
from .algebra import Exact, UnsettledError, as_rational, ball_of, rational
from .functions import CONSTANTS, FUNCTIONS, SLOW_FUNCTIONS
from .identities import Identities
from .precision import working_precision

Point = Mapping[sympy.Symbol, sympy.Expr | arb]

PRECISIONS = (64, 256, 1024, 8192, 65536)
BITS_FOR_SLOW_FUNCTIONS = 2**14
BITS_FOR_ALGEBRA = 1024
"""From this precision on, algebra is asked whether a ball around zero is zero."""

_STEPS = sympy.floor, sympy.ceiling, sympy.sign
_SIGNS_THAT_HOLD = {"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


class NoArithmeticError(InputError, NotImplementedError):
    """An expression holds something, such as an integral, that has no ball arithmetic here."""


class Held(sympy.AtomicExpr):
    """A positive number that SymPy must not look into.

    It would turn exp(1.2345678901*log(12)) into the root of a whole number with 10**10 digits.
    """

    is_positive = is_commutative = is_number = True
    value: sympy.Expr

    def __new__(cls, value: sympy.Expr) -> "Held":
        held = super().__new__(cls)
        held.value = value
        return held

    def __getnewargs__(self) -> tuple[sympy.Expr]:
        return (self.value,)

    def _hashable_content(self) -> tuple[sympy.Expr]:
        return (self.value,)

    def _eval_evalf(self, prec: int) -> sympy.Expr:
        return self.value._eval_evalf(prec)

    def _sympystr(self, printer: Any) -> str:
        return f"({printer.doprint(self.value)})"


def enclose(expression: sympy.Expr, point: Point | None = None) -> arb:
    """A ball around the value at a point, at the working precision; NaN if it is not real."""
    return _Evaluation(point or {}).ball(sympy.sympify(expression, strict=True))


def sign(expression: sympy.Expr, point: Point | None = None) -> int | None:
    """The certain sign at an exact point: -1, 0, 1, or None if it could not be settled."""
    expression = sympy.sympify(expression, strict=True)
    for bits in PRECISIONS:
        if bits > BITS_FOR_SLOW_FUNCTIONS and expression.has(*SLOW_FUNCTIONS):
            break
        with working_precision(bits, or_more=True):
            ball = enclose(expression, point)
        if ball > 0 or ball < 0 or ball.is_zero():
            return (ball > 0) - (ball < 0)
    return None


def truth(condition: sympy.Basic | bool, point: Point | None = None) -> bool | None:
    """Whether a condition holds at an exact point, or None if that could not be settled."""
    if condition in (True, False):
        return bool(condition)
    if isinstance(condition, sympy.And | sympy.Or):
        decisive = isinstance(condition, sympy.Or)
        answers = [truth(part, point) for part in condition.args]
        return decisive if decisive in answers else None if None in answers else not decisive
    if isinstance(condition, sympy.Not):
        answer = truth(condition.args[0], point)
        return None if answer is None else not answer
    if isinstance(condition, sympy.Implies | sympy.ITE | sympy.Xor | sympy.Equivalent):
        return truth(condition.to_nnf(simplify=False), point)
    if isinstance(condition, sympy.Rel):
        return _compare(condition.lhs, condition.rel_op, condition.rhs, point)
    if isinstance(condition, sympy.Contains):
        return _is_in(condition.args[0], condition.args[1], point)
    return None


def _compare(
    left: sympy.Expr, relation: str, right: sympy.Expr, point: Point | None
) -> bool | None:
    found = sign(sympy.Add(left, sympy.Mul(-1, right, evaluate=False), evaluate=False), point)
    return None if found is None else found in _SIGNS_THAT_HOLD[relation]


def _is_in(value: sympy.Expr, numbers: sympy.Set, point: Point | None) -> bool | None:
    if numbers == sympy.Integers:
        return _compare(sympy.floor(value, evaluate=False), "==", value, point)
    if isinstance(numbers, sympy.Interval | sympy.FiniteSet | sympy.Union) or numbers.is_subset(
        sympy.Integers
    ):
        member = sympy.Dummy()
        return truth(numbers.as_relational(member), {**(point or {}), member: value})
    return None


class _Evaluation:
    """The balls of expressions at one point and precision, with algebra where balls fall short."""

    def __init__(self, point: Point) -> None:
        self._point = point
        self._balls: dict[sympy.Basic, arb] = {}
        self._numbers: dict[sympy.Basic, Exact | None] = {}
        self._algebra = Identities()

    def ball(self, node: sympy.Expr) -> arb:
        if node not in self._balls:
            ball = self._plain_ball(node)
            if node.args and _falls_short(node, ball):
                with suppress(UnsettledError):
                    number = self._algebra.plainest(self._number(node))
                    if as_rational(number) is not None or not ball_of(number).contains(0):
                        ball = ball_of(number)
            self._balls[node] = ball
        return self._balls[node]

    def _plain_ball(self, node: sympy.Expr) -> arb:
        if node.is_Rational:
            return arb(fmpq(node.p, node.q))
        if node.func in FUNCTIONS:
            return FUNCTIONS[node.func](*map(self.ball, node.args))
        if node in CONSTANTS:
            return CONSTANTS[node]()
        meant = self._meaning(node)
        return meant if isinstance(meant, arb) else self.ball(meant)

    def _number(self, node: sympy.Expr) -> Exact:
        if node not in self._numbers:
            self._numbers[node] = None  # It stays so if algebra gives up.
            self._numbers[node] = self._new_number(node)
        if (number := self._numbers[node]) is None:
            raise UnsettledError
        return number

    def _new_number(self, node: sympy.Expr) -> Exact:
        if node.is_Rational:
            return rational(Fraction(node.p, node.q))
        if node.func in FUNCTIONS:
            return self._algebra.apply(node.func, *map(self._number, node.args))
        if node in CONSTANTS:
            return self._algebra.constant(node, CONSTANTS[node]())
        meant = self._meaning(node)
        if isinstance(meant, arb):
            raise UnsettledError
        return self._number(meant)

    def _meaning(self, node: sympy.Expr) -> sympy.Expr | arb:
        """What a symbol, a float, a held number or a `Piecewise` stands for."""
        if node.is_Symbol:
            if node not in self._point:
                raise InputError(f"{node} has no value.")
            given = self._point[node]
            return given if isinstance(given, arb) else exact(given)
        if node.is_Float:
            return exact(node)
        if isinstance(node, Held):
            return node.value
        if isinstance(node, sympy.Piecewise):
            for value, condition in node.args:
                applies = truth(condition, self._point)
                if applies is not False:
                    return value if applies else arb.nan()
            return arb.nan()
        raise NoArithmeticError(f"There is no ball arithmetic for {node.func.__name__}.")


def _falls_short(node: sympy.Expr, ball: arb) -> bool:
    """Whether the value may be on a jump, zero or at a domain's edge, where no precision helps."""
    if isinstance(node, sympy.floor | sympy.ceiling):
        return not ball.is_exact()
    return ctx.prec >= BITS_FOR_ALGEBRA and ball.contains(0) and not ball.is_zero()
