"""The SymPy class for each operation of a term, and a term as a SymPy expression."""

from collections.abc import Callable, Mapping
from typing import Any

import sympy

from ...theory.core.exceptions import InputError
from ..checker.language.printing import typed
from ..checker.language.terms import UNARY, Term, conjuncts


class _Extremum(sympy.Expr):
    is_commutative = True

    def __new__(cls, function: Any, limits: Any) -> "_Extremum":
        ends = sympy.Tuple(*limits)
        if len(ends) != 3 or not ends[0].is_Symbol:
            raise InputError(f"Write {cls.__name__}(f, (x, a, b)), for the range a < x < b.")
        return super().__new__(cls, sympy.sympify(function, strict=True), ends)

    @property
    def free_symbols(self) -> set[sympy.Basic]:
        function, (bound, low, high) = self.args  # pyright: ignore[reportGeneralTypeIssues]
        return function.free_symbols - {bound} | low.free_symbols | high.free_symbols

    def _eval_subs(self, old: Any, new: Any) -> Any:
        function, (bound, *ends) = self.args  # pyright: ignore[reportGeneralTypeIssues]
        apart = bound.as_dummy() if bound in old.free_symbols | new.free_symbols else bound
        body = function.xreplace({bound: apart})._subs(old, new)
        return self.func(body, (apart, *(end._subs(old, new) for end in ends)))


class Supremum(_Extremum):
    """`Supremum(f, (x, a, b))` is the least upper bound of f over a < x < b."""


class Infimum(_Extremum):
    """`Infimum(f, (x, a, b))` is the greatest lower bound of f over a < x < b."""


_RENAMED = {"abs": "Abs", "ceil": "ceiling", "Gamma": "gamma", "lambertw": "LambertW"}
OPERATIONS: dict[str, Any] = {
    **{
        op: getattr(sympy, _RENAMED.get(op, op))
        for op in UNARY
        if op not in ("sqrt", "log2", "log10")
    },
    **{"+": sympy.Add, "*": sympy.Mul, "^": sympy.Pow, "min": sympy.Min, "max": sympy.Max},
    **{"<": sympy.Lt, "<=": sympy.Le, ">": sympy.Gt, ">=": sympy.Ge, "=": sympy.Eq, "!=": sympy.Ne},
    **{"and": sympy.And, "or": sympy.Or, "not": sympy.Not, "implies": sympy.Implies},
    "binomial": sympy.binomial,
}
BINDERS: dict[str, Any] = {
    **{"sum": sympy.Sum, "product": sympy.Product, "integral": sympy.Integral},
    **{"supremum": Supremum, "infimum": Infimum},
}
_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "inf": sympy.oo, "-inf": -sympy.oo}


def as_sympy(
    whole: Term,
    symbols: Mapping[Term, Any] | None = None,
    *,
    evaluate: bool = False,
    quantities: Mapping[str, Callable[..., Any]] | None = None,
) -> Any:
    """A term as a SymPy expression, in real symbols unless `symbols` has others for its variables.

    With `evaluate`, SymPy simplifies as it builds, and may give x/x a value at 0. A named quantity
    is an undefined function, unless `quantities` has what builds it.
    """

    def made(kind: Any, *args: Any) -> Any:
        return kind(*args, evaluate=evaluate)

    def over(above: Any, below: Any) -> Any:
        inverse = made(sympy.Pow, below, -1)
        return inverse if above == 1 else made(sympy.Mul, above, inverse)

    def copy(part: Term) -> Any:
        op = part.op
        if symbols and part in symbols:
            return symbols[part]
        if op == "number":
            return sympy.Rational(int(part.label.p), int(part.label.q))
        if part.is_symbol:
            return (sympy.Symbol if op == "variable" else sympy.Function)(part.label, real=True)
        if op in _CONSTANTS:
            return _CONSTANTS[op]
        if op in (*BINDERS, "derivative", "limit", "real_root"):
            return binder(part, *map(copy, part.args[0].args))
        if op in ("forall", "O", "o", "~"):
            raise InputError(f"SymPy has no form for {typed(part)}.")
        args = [copy(arg) for arg in part.args]
        if op in ("and", "or") and not args:
            return sympy.true if op == "and" else sympy.false
        if op in OPERATIONS:
            return made(OPERATIONS[op], *args)
        match op:
            case "neg":
                return made(sympy.Mul, -1, *args)
            case "pow":
                return made(sympy.Pow, *args)
            case "/":
                return over(*args)
            case "sqrt":
                return made(sympy.Pow, *args, sympy.S.Half)
            case "log2" | "log10" | "logbase":
                base = args[1] if args[1:] else int(op[3:])
                return over(made(sympy.log, args[0]), made(sympy.log, base))
            case "piecewise":
                return made(sympy.Piecewise, *zip(args[::2], args[1::2], strict=True))
            case "integer":
                return made(sympy.Contains, *args, sympy.S.Integers)
            case "lambda":
                return sympy.Lambda(tuple(args[:-1]), args[-1])
            case "apply":
                return args[0](*args[1:])
        return ((quantities or {}).get(part.label) or sympy.Function(part.label, real=True))(*args)

    def binder(part: Term, bound: Any, body: Any) -> Any:
        if part.op in BINDERS:
            return BINDERS[part.op](body, (bound, *map(copy, part.args[1:])))
        point = copy(part.args[1])
        if part.op == "derivative":
            slope = sympy.Derivative(body, bound, evaluate=False)
            return slope if point == bound else sympy.Subs(slope, bound, point)
        if part.op == "limit":
            return sympy.Limit(body, bound, point, _direction(part))
        try:
            return sympy.Poly(body.doit(), bound).sqf_part().real_roots()[point]
        except (
            sympy.polys.polyerrors.BasePolynomialError,
            NotImplementedError,
            LookupError,
            TypeError,
        ):
            raise InputError(f"SymPy has no form for {typed(part)}.") from None

    return copy(whole)


def _direction(limit: Term) -> str:
    """The side of approach. SymPy's limits have no place for any other condition."""
    point, (bound, condition) = limit.args[1], limit.args[2].args
    sides = conjuncts(condition)
    if point.sort == "i":
        return "+"
    if {bound > point, point < bound}.intersection(sides):
        return "+"
    return "-" if {bound < point, point > bound}.intersection(sides) else "+-"
