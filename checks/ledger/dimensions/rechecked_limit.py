"""Limits that do not rest on SymPy's word alone."""

from sympy import Expr, Rational, Symbol, limit, oo

from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, identity

_FAR = Rational(10) ** 12
_TOLERANCE = Rational(1, 10**6)


def tends_to(
    expression: Expr,
    variable: Symbol,
    end: Expr | int,
    value: Expr | int,
    *,
    because: str = "",
) -> Evidence:
    """Whether the expression tends to that value as the variable tends to 0 or to infinity.

    Every symbol is positive. SymPy finds the limit, and ball arithmetic must agree near the end.
    """
    others = sorted((expression - value).free_symbols - {variable}, key=str)
    point = {symbol: Rational(9 + 4 * place, 7) for place, symbol in enumerate(others)}
    recheck = at_points(
        (expression - value) ** 2 < _TOLERANCE**2,
        [{**point, variable: _FAR if end == oo else 1 / _FAR}],
        because="Balls confirm SymPy's limit.",
    )
    if not recheck.verdict.supports:
        return argument(recheck)
    found = identity(limit(expression, variable, end), value, because=because)
    return argument(found, *recheck.steps)
