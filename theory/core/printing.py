"""Expressions as users type them, and in LaTeX."""

import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.printer import Printer
from sympy.printing.str import StrPrinter

_LATEX_NAMES = {
    "l": r"\ell",
    "information": "I",
    "dims": r"|\mathcal{D}|",
    "extra": r"\mathrm{extra}",
    "edges": r"\mathrm{edges}",
}


class _PositiveTermsFirst(Printer):
    def _as_ordered_terms(self, expr: sympy.Add, order: str | None = None) -> list[sympy.Expr]:
        terms = super()._as_ordered_terms(expr, order)
        return sorted(terms, key=lambda term: term.could_extract_minus_sign())


class _Latex(_PositiveTermsFirst, LatexPrinter):
    pass


class _Typed(_PositiveTermsFirst, StrPrinter):
    def _print_Equality(self, relation: sympy.Eq) -> str:
        return f"{self._print(relation.lhs)} = {self._print(relation.rhs)}"

    def _print_Unequality(self, relation: sympy.Ne) -> str:
        return f"{self._print(relation.lhs)} != {self._print(relation.rhs)}"

    def _print_Contains(self, condition: sympy.Contains) -> str:
        element, among = condition.args
        return f"{self._print(element)} in {self._print(among)}".replace("in Integers", "whole")

    def _print_And(self, conditions: sympy.And) -> str:
        return self.stringify(conditions.args, " and ", PRECEDENCE["And"])

    def _print_Or(self, conditions: sympy.Or) -> str:
        return self.stringify(conditions.args, " or ", PRECEDENCE["Or"])

    def _print_Dummy(self, symbol: sympy.Dummy) -> str:
        return symbol.name


def plain(expression: sympy.Basic) -> str:
    """An expression or condition on one line.

    >>> x = sympy.Symbol("x")
    >>> plain(sympy.Eq(x**2, 2) | (x > 3))
    'x > 3 or x^2 = 2'
    """
    return _Typed().doprint(expression).replace("**", "^")


def latex(expression: sympy.Basic) -> str:
    r"""An expression or condition in LaTeX, with l as ℓ.

    >>> l, x = sympy.symbols("l x")
    >>> print(latex(x - l))
    x - \ell
    """
    names = {s: _LATEX_NAMES[s.name] for s in expression.free_symbols if s.name in _LATEX_NAMES}
    return _Latex({"symbol_names": names}).doprint(expression)
