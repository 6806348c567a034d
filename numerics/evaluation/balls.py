"""SymPy expressions in Arb's ball arithmetic: the true value always lies in the ball."""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import sympy
from flint import arb, ctx, fmpq

Point = Mapping[sympy.Symbol, sympy.Expr | arb]

PRECISIONS = (64, 256, 1024, 8192, 65536)
ALGEBRA_AFTER = 1024
LARGEST_EXPANDED_POWER = 1000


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


_NAMED_ALIKE = "exp log sin cos tan cot sec csc sinh cosh tanh coth sech csch asin acos atan"
_NAMED_ALIKE += " asinh acosh atanh erf erfc gamma floor"

FUNCTIONS: dict[type, Callable[..., arb]] = {
    **{getattr(sympy, name): getattr(arb, name) for name in _NAMED_ALIKE.split()},
    sympy.Add: lambda *terms: sum(terms, arb(0)),
    sympy.Mul: lambda *factors: math.prod(factors, start=arb(1)),
    sympy.Abs: lambda value: abs(value),
    sympy.Min: lambda *values: reduce(arb.min, values),
    sympy.Max: lambda *values: reduce(arb.max, values),
    sympy.ceiling: arb.ceil,
    sympy.sign: arb.sgn,
    sympy.loggamma: arb.lgamma,
    sympy.factorial: lambda n: (n + 1).gamma(),
    sympy.binomial: lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
    sympy.betainc_regularized: lambda a, b, low, high: (
        high.beta_lower(a, b, regularized=1) - low.beta_lower(a, b, regularized=1)
    ),
    sympy.chebyshevt: lambda degree, w: w.chebyshev_t(degree),
    sympy.chebyshevu: lambda degree, w: w.chebyshev_u(degree),
}

_CONSTANTS: dict[sympy.Expr, Callable[[], arb]] = {
    sympy.pi: arb.pi,
    sympy.E: arb.const_e,
    sympy.GoldenRatio: lambda: (1 + arb(5).sqrt()) / 2,
    sympy.oo: arb.pos_inf,
    -sympy.oo: arb.neg_inf,
    sympy.nan: arb.nan,
    sympy.zoo: arb.nan,
    sympy.I: arb.nan,
}


def power(base: arb, exponent: arb) -> arb:
    """base ** exponent. Arb's own gives NaN for whole powers of a ball that contains zero."""
    whole = exponent.unique_fmpz() if exponent.is_exact() else None
    if whole is None or whole <= 0 or not base.contains(0) or not base.is_finite():
        return base**exponent
    ends = (base.lower() ** whole).union(base.upper() ** whole)
    return ends.union(arb(0))


def enclose(expression: sympy.Expr, point: Point | None = None) -> arb:
    """A ball around the value at an exact point, at the working precision; NaN if it is not real.

    The point is not substituted in SymPy, which would expand a power such as (1/3)**1000000.
    """
    point = point or {}
    known: dict[sympy.Basic, arb] = {}

    def visit(node: sympy.Expr) -> arb:
        if node not in known:
            known[node] = compute(node)
        return known[node]

    def compute(node: sympy.Expr) -> arb:
        if node.is_Rational:
            return arb(fmpq(node.p, node.q))
        if isinstance(node, Held):
            return visit(node.value)
        if node.is_Symbol:
            given = point[node]
            return given if isinstance(given, arb) else enclose(given)
        if isinstance(node, sympy.floor | sympy.ceiling):
            # A ball around a whole number straddles the jump at any precision.
            ratio = _rational_value(node.args[0], point)
            if ratio is not None:
                return visit(node.func(ratio))
        if node in _CONSTANTS:
            return _CONSTANTS[node]()
        if node.is_Pow:
            return power(visit(node.base), visit(node.exp))
        if isinstance(node, sympy.Piecewise):
            for value, condition in node.args:
                applies = truth(condition, point)
                if applies is not False:
                    return visit(value) if applies else arb.nan()
            return arb.nan()
        if node.func not in FUNCTIONS:
            raise NotImplementedError(f"There is no ball arithmetic for {node.func.__name__}.")
        return FUNCTIONS[node.func](*map(visit, node.args))

    return visit(sympy.sympify(expression, strict=True))


def sign(expression: sympy.Expr, point: Point | None = None) -> int | None:
    """The certain sign at an exact point: -1, 0, 1, or None if it could not be settled."""
    expression = sympy.sympify(expression, strict=True)
    algebra_at = next((b for b in PRECISIONS if b >= bits_before_algebra(point)), PRECISIONS[-1])
    for bits in PRECISIONS:
        with ctx.workprec(max(ctx.prec, bits)):
            ball = enclose(expression, point)
        if ball > 0 or ball < 0:
            return 1 if ball > 0 else -1
        if ball.is_zero() or (bits == algebra_at and vanishes(expression, point)):
            return 0
    return None


def bits_before_algebra(point: Point | None) -> int:
    """The precision at which a ball around zero is suspected of being zero. Algebra is slow, and
    long arguments explain cancellation."""
    values: list[Any] = [v for v in (point or {}).values() if isinstance(v, sympy.Rational)]
    return max([ALGEBRA_AFTER, *(8 * (abs(value.p) + value.q).bit_length() for value in values)])


def vanishes(expression: sympy.Expr, point: Point | None = None) -> bool:
    """Whether algebra shows the value to be zero, which no ball of positive radius can."""
    given = _exact_values(expression, point or {})
    if given is None:
        return False
    # SymPy would write out 2**z or exp(z*log(2)) at z = 10**12 until memory ran out. So such a
    # value stays a symbol: zero for every value of that sign is zero for this one.
    powers = [node.exp for node in expression.atoms(sympy.Pow)]
    risky = sympy.Tuple(expression if expression.has(sympy.Function) else 0, *powers).free_symbols
    values = {
        symbol: sympy.sign(value) * sympy.Dummy(positive=True, integer=value.is_integer or None)
        if symbol in risky and value.is_Rational and _is_long(value)
        else value
        for symbol, value in given.items()
    }
    value = _active_pieces(expression, given).xreplace(values)
    if value == 0 or sympy.expand(sympy.expand_log(value, factor=True), multinomial=False) == 0:
        return True
    factors = (f for node in value.atoms(sympy.Mul) if node.has(sympy.log) for f in node.args)
    if any(factor.is_Rational and _is_long(factor) for factor in factors):
        return False
    if sympy.simplify(value) == 0:
        return True
    # A real sum of logarithms is zero if the product that it stands for is one.
    terms = sympy.expand_mul(value.rewrite(sympy.log).rewrite(sympy.exp))
    scale = sympy.Mul(*(s for s in terms.free_symbols if terms.coeff(s).has(sympy.log)))
    product = sympy.exp(sympy.expand_mul(terms / scale))
    return bool(sympy.simplify(product) == 1) and enclose(expression, point).contains(0)


def _is_long(value: sympy.Rational) -> bool:
    return max(abs(value.p), value.q) > LARGEST_EXPANDED_POWER


def _active_pieces(expression: sympy.Expr, point: Point) -> sympy.Expr:
    def piece(*cases: Any) -> sympy.Expr:
        value, condition = next(case for case in cases if truth(case[1], point) is not False)
        return value if truth(condition, point) else sympy.nan

    return expression.replace(sympy.Piecewise, lambda *cases: piece(*cases, (sympy.nan, True)))


def _rational_value(expression: sympy.Expr, point: Point) -> sympy.Rational | None:
    given = _exact_values(expression, point)
    if given is None or not all(node.exp.is_Integer for node in expression.atoms(sympy.Pow)):
        return None
    value = expression.xreplace(given)
    return value if value.is_Rational else None


def _exact_values(expression: sympy.Expr, point: Point) -> dict[sympy.Symbol, Any] | None:
    given = {symbol: point[symbol] for symbol in expression.free_symbols}
    return None if any(isinstance(value, arb) for value in given.values()) else given


_SIGNS_THAT_HOLD = {"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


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
    if isinstance(condition, sympy.Rel):
        found = sign(sympy.Add(condition.lhs, -condition.rhs, evaluate=False), point)
        return None if found is None else found in _SIGNS_THAT_HOLD[condition.rel_op]
    value = sympy.sympify(condition, strict=True).xreplace(dict(point or {}))
    return bool(value) if value in (True, False) else None
