"""A claim and its domain, with what the symbols' assumptions say made explicit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from ...theory.core.exact import exact
from ...theory.core.exceptions import InputError

_ASSUMPTIONS = {
    "positive": sympy.Gt,
    "negative": sympy.Lt,
    "nonnegative": sympy.Ge,
    "nonpositive": sympy.Le,
    "nonzero": sympy.Ne,
}


class AllOf(sympy.Basic):
    """A conjunction that SymPy leaves as it was typed."""


class AnyOf(sympy.Basic):
    """A disjunction that SymPy leaves as it was typed."""


@dataclass(frozen=True)
class Problem:
    """Every one of the parts holds wherever the conditions do and the integers are whole."""

    parts: tuple[Any, ...]
    conditions: tuple[Any, ...]
    integers: tuple[sympy.Symbol, ...] = ()

    @cached_property
    def names(self) -> dict[sympy.Symbol, str]:
        """The symbols in order, with distinct names."""
        everything = sympy.Tuple(*self.parts, *self.conditions, *self.integers)
        names: dict[sympy.Symbol, str] = {}
        for symbol in sympy.ordered(everything.free_symbols):
            names[symbol] = symbol.name
            while list(names.values()).count(names[symbol]) > 1:
                names[symbol] += "_"
        return names

    def without_weak_conditions(self) -> "Problem":
        """A problem that implies this one, and has far fewer cells."""
        strict = [c for c in self.conditions if not isinstance(c, sympy.Ge | sympy.Le)]
        return replace(self, conditions=tuple(strict))


def pose(relation: Any, where: Iterable[Any]) -> Problem:
    """The problem of a SymPy relation under SymPy conditions."""
    parts = _conjuncts([relation])
    given = _conjuncts(where)
    integers = [c.args[0] for c in given if _says_whole(c)]
    conditions = [c for c in given if not _says_whole(c)]
    for symbol in sympy.ordered(sympy.Tuple(*parts, *given).free_symbols):
        if symbol.is_real is False:
            raise InputError(f"{symbol} is not real, and claims are decided over the reals.")
        integers += [symbol] if symbol.is_integer else []
        known = (rel for name, rel in _ASSUMPTIONS.items() if symbol.assumptions0.get(name))
        conditions += [rel(symbol, 0, evaluate=False) for rel in islice(known, 1)]
    # Bounds on single variables cut the space into the fewest cells, so they go first.
    conditions.sort(key=lambda c: (len(c.free_symbols), not _is_bound(c)))
    return Problem(tuple(parts), tuple(conditions), tuple(dict.fromkeys(integers)))


def _conjuncts(statements: Iterable[Any]) -> list[Any]:
    found = []
    for statement in statements:
        statement = sympy.sympify(statement) if isinstance(statement, bool) else statement
        if not isinstance(statement, Boolean | AllOf | AnyOf) or statement.is_Symbol:
            raise InputError(f"{statement!r} is not a SymPy relation, such as x > 0 or Eq(x, y).")
        is_conjunction = isinstance(statement, sympy.And | AllOf)
        found += _conjuncts(statement.args) if is_conjunction else [exact(statement)]
    return found


def _says_whole(condition: sympy.Basic) -> bool:
    is_membership = isinstance(condition, sympy.Contains) and condition.args[0].is_Symbol
    return is_membership and condition.args[1] == sympy.Integers


def _is_bound(condition: sympy.Basic) -> bool:
    return isinstance(condition, sympy.Rel) and any(side.is_Symbol for side in condition.args)
