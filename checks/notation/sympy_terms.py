"""SymPy's expressions as terms, and terms as SymPy's expressions. Neither way evaluates."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import Any

import sympy
from flint import fmpq
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean

from ...theory.core.exact import exact_as_typed
from ...theory.core.exceptions import InputError
from ..checker.checking import Sequent
from ..checker.exceptions import Unreadable
from ..checker.language.parsing import derivative, product_of
from ..checker.language.substitution import fresh
from ..checker.language.terms import (
    FALSE,
    PI,
    TRUE,
    Term,
    build,
    equal,
    has_value,
    negation,
    symbol,
    term,
)
from .conventions import completed
from .orders import holds_order, order_term, separated
from .signs import negative, without_sign
from .sizes import of_fair_extent, refuse_huge_constants
from .sympy_forms import BINDERS, OPERATIONS
from .sympy_forms import as_sympy as as_sympy

_OPS = {kind: op for op, kind in OPERATIONS.items()}
_BINDERS = {kind: op for op, kind in BINDERS.items()}
_NO_VALUE = term(1) / 0
_CONSTANTS = {
    **{sympy.pi: PI, sympy.E: Term("e"), sympy.oo: Term("inf"), -sympy.oo: Term("-inf")},
    **{sympy.true: TRUE, sympy.false: FALSE, sympy.GoldenRatio: (1 + build("sqrt", 5)) / 2},
    **{sympy.nan: _NO_VALUE, sympy.zoo: _NO_VALUE},
}
_SIGNS = {
    **{"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="},
    **{"zero": "=", "nonzero": "!="},
}
# Assumptions that bear on no real number, or that the ones above and `integer` restate.
_RESTATED = {
    *("real", "extended_real", "complex", "finite", "infinite", "imaginary", "commutative"),
    *("hermitian", "antihermitian", "integer", "noninteger", "even", "odd"),
    *_SIGNS,
    *(f"extended_{name}" for name in _SIGNS),
}
_UNRESTRICTED = [sympy.Function("f", **real).default_assumptions for real in ({}, {"real": True})]


def statement_of(relation: Any, where: Iterable[Any] = ()) -> Sequent:
    """The statement of a relation under conditions, with its symbols' assumptions among them."""
    formulas = [relation, *([where] if isinstance(where, sympy.Basic | bool) else where)]
    for formula in formulas:
        if isinstance(formula, bool) or type(formula).__name__ in ("bool", "bool_"):
            raise InputError(
                f"Python has turned a relation into {formula}, as it does with == and !=. "
                "Write Eq(a, b) or Ne(a, b)."
            )
        is_formula = isinstance(formula, Boolean) and not formula.is_Symbol
        if not (is_formula or getattr(formula, "sort", "") == "t"):
            raise InputError(f"{formula!r} is not a SymPy relation, such as x > 0 or Eq(x, y).")
    copier = Copier()
    claim, *given = map(copier.whole, formulas)
    assumed = [c for s, v in copier.symbols.items() for c in copier.hypotheses(s, v, claim, given)]
    statement = Sequent((*given, *assumed), claim)
    # The ends of a sum must be integers, but SymPy's factorial is a function of a real number.
    sums = [part for part in claim.walk() if part.op in ("sum", "product")]
    ends = {v for part in sums for end in part.args[1:] for v in end.free}
    return completed(statement, reals=set(copier.symbols.values()) - ends)[0]


def term_of(expression: Any) -> Term:
    """An expression or relation as a term. What its symbols assume is not part of it."""
    return Copier().whole(expression)


def assumptions_of(variable: sympy.Symbol, image: Term) -> list[Term]:
    """All that a symbol assumes, as formulas about the term that stands for it."""
    known = variable.assumptions0
    if variable.is_real is False or not variable.is_commutative:
        raise InputError(f"{variable} is not real, and claims are decided over the reals.")
    # Over the reals, negative=False is nonnegative, and extended_positive is positive.
    restated = {name: value for name, value in known.items() if name in _RESTATED}
    try:
        real = sympy.Dummy(**(restated | {"real": True}))
    except ValueError:
        raise InputError(f"No real number meets the assumptions of {variable}.") from None
    for name in sorted(set(known) - _RESTATED):
        if real.assumptions0.get(name) != known[name]:
            stated = ", ".join(sorted(set(variable._assumptions_orig) - _RESTATED)) or name
            raise InputError(f"The assumption {stated} of {variable} cannot be put in a claim.")
    signs = [op for name, op in _SIGNS.items() if getattr(real, f"is_{name}")]
    found = [equal(image, 0)] if "=" in signs else [build(op, image, 0) for op in signs[:1]]
    if real.is_integer is not None:
        found.append(build("integer", image) if real.is_integer else build("floor", image) < image)
    for is_so, half in ((real.is_even, image / 2), (real.is_odd, (image - 1) / 2)):
        if is_so:
            found.append(build("integer", half))
        elif is_so is False and real.is_integer is not False and not (real.is_even or real.is_odd):
            found.append(build("floor", half) < half)
    return found


class Copier:
    """Copies expressions node by node, and keeps distinct symbols of one name apart.

    A class of expressions says what term it is with a method `as_term(self, copy)`, where `copy`
    makes the term of an argument.
    """

    def __init__(self) -> None:
        self.symbols: dict[Any, Term] = {}

    def whole(self, expression: Any) -> Term:
        try:
            found = of_fair_extent(self(expression))
        except Unreadable as error:
            raise InputError(f"{expression} cannot be put in a claim: {error}") from None
        except RecursionError:
            raise InputError("The expression is nested too deeply.") from None
        if holds_order(found):
            raise InputError("O(...) may stand only on the right of Eq, as in Eq(f, g + O(h)).")
        refuse_huge_constants(found)
        return found

    def hypotheses(self, original: Any, image: Term, claim: Term, given: list[Term]) -> list[Term]:
        is_free = any(image in formula.free for formula in (claim, *given))
        return assumptions_of(original, image) if is_free and image.op == "variable" else []

    def __call__(self, node: Any) -> Term:
        if isinstance(node, Term):
            return node
        if isinstance(node, float | sympy.Float | Fraction) or type(node) is int:
            return self(exact_as_typed(node))
        if not isinstance(node, sympy.Basic):
            raise InputError(f"{node!r} is not a SymPy expression.")
        return self._node(node)

    def _node(self, node: Any) -> Term:
        if hasattr(node, "as_term"):
            return node.as_term(self)
        if isinstance(node, sympy.Rational):
            return term(fmpq(node.p, node.q))
        if isinstance(node, sympy.Symbol):
            return self._symbol(node, node.name, "variable")
        if node.is_Atom and node in _CONSTANTS:
            return _CONSTANTS[node]
        for kind in type(node).__mro__:
            if special := _SPECIAL.get(kind):
                return special(self, node)
            if kind in _BINDERS:
                return self._over_ranges(_BINDERS[kind], node)
            if kind in _OPS:
                return build(_OPS[kind], *map(self, node.args))
        raise InputError(f"{node} cannot be put in a claim, which has no {type(node).__name__}.")

    def _symbol(self, original: Any, name: str, kind: str) -> Term:
        if original not in self.symbols:
            self.symbols[original] = fresh(symbol(name, kind), set(self.symbols.values()))
        return self.symbols[original]

    def _call(self, node: Any) -> Term:
        if node.func.default_assumptions not in _UNRESTRICTED:
            raise InputError(f"The assumptions of {node.func} cannot be put in a claim.")
        function = self._symbol(node.func, node.func.__name__, "function")
        return build("apply", function, *map(self, node.args))

    def _sum(self, node: Any) -> Term:
        parts = [self(arg) for arg in node.args]
        signed = [without_sign(part) for part in parts]
        # SymPy keeps the constant first, and people put it last, unless that begins with a minus.
        signed.sort(key=lambda pair: pair[1].op == "number")
        lead = next((place for place, (is_minus, _) in enumerate(signed) if not is_minus), 0)
        (is_minus, first), *others = signed.pop(lead), *signed
        later = (-part if is_minus else part for is_minus, part in others)
        return build("+", negative(first) if is_minus else first, *later)

    def _product(self, node: Any) -> Term:
        above, below, is_minus = [], [], False
        for factor in map(self, node.args):
            if factor.op == "number":
                is_minus ^= factor.label < 0
                above += [term(abs(factor.label.p))]
                below += [term(factor.label.q)]
            elif factor.op == "/" and factor.args[0] == term(1):
                below.append(factor.args[1])
            else:
                above.append(factor)
        top, bottom = ([f for f in part if f != term(1)] or [term(1)] for part in (above, below))
        found = product_of(top) if bottom == [term(1)] else product_of(top) / product_of(bottom)
        return negative(found) if is_minus else found

    def _power(self, node: Any) -> Term:
        base, exponent = map(self, node.args)
        if exponent.op != "number":
            return base**exponent
        size = abs(exponent.label)
        raised = base if size == 1 else build("sqrt", base) if 2 * size == 1 else base**size
        return 1 / raised if exponent.label < 0 else raised

    def _relation(self, node: Any) -> Term:
        op, (left, right) = _OPS[type(node)], map(self, node.args)
        if op == "=" and holds_order(right) and not holds_order(left):
            order = next(iter(node.rhs.atoms(sympy.Order)))
            if len(order.variables) != 1:
                raise InputError(f"{order} must have one variable.")
            (op, *values), v = separated(right), self(order.variables[0])
            functions = [build("lambda", v, value) for value in (left, *values)]
            return build(op, *functions, self(order.point[0]), self._within(order.variables[0]))
        low, high = (left, right) if "<" in op else (right, left)
        if op in ("<", ">") and (low.op == "-inf") != (high.op == "inf"):
            return has_value(high if low.op == "-inf" else low)
        return build(op, left, right)

    def _within(self, variable: sympy.Symbol, *conditions: Term) -> Term:
        v = self(variable)
        return build(
            "lambda", v, build("and", *dict.fromkeys([*conditions, *assumptions_of(variable, v)]))
        )

    def _limit(self, node: Any) -> Term:
        body, v, point = map(self, node.args[:3])
        side = {"+": [">"], "-": ["<"]}.get(str(node.args[3]), []) if point.sort == "v" else []
        within = self._within(node.args[1], *(build(sign, v, point) for sign in side))
        return build("limit", build("lambda", v, body), point, within)

    def _over_ranges(self, op: str, node: Any) -> Term:
        found = self(node.args[0])
        for bound, *ends in node.args[1:]:
            if len(ends) != 2:
                raise InputError(f"{node} needs both ends of the range of {bound}.")
            found = build(op, build("lambda", self(bound), found), *map(self, ends))
        return found

    def _derivative(self, node: Any) -> Term:
        found = self(node.expr)
        for bound, order in node.variable_count:
            found = derivative(found, self(bound), self(order))
        return found

    def _substitution(self, node: Any) -> Term:
        found, bound, points = self(node.expr), *(tuple(map(self, part)) for part in node.args[1:])
        if found.op != "derivative" or bound != (found.args[1],) or bound[0] in found.args[0].free:
            raise InputError(f"{node} cannot be put in a claim. Make the substitution first.")
        return build("derivative", found.args[0], *points)

    def _membership(self, node: Any) -> Term:
        return self._member(self(node.args[0]), node.args[1])

    def _member(self, value: Term, group: Any) -> Term:
        least = {sympy.S.Integers: [], sympy.S.Naturals: [1], sympy.S.Naturals0: [0]}
        if group in least:
            return build("and", build("integer", value), *(value >= n for n in least[group]))
        if isinstance(group, sympy.FiniteSet):
            return build("or", *(equal(value, self(element)) for element in group.args))
        if isinstance(group, sympy.Union):
            return build("or", *(self._member(value, part) for part in group.args))
        if not isinstance(group, sympy.Interval):
            raise InputError(f"The set {group} cannot be put in a claim.")
        low, high = self(group.start), self(group.end)
        links = [("<" if group.left_open else "<=", low, value)] if low.sort == "v" else []
        links += [("<" if group.right_open else "<=", value, high)] if high.sort == "v" else []
        return build("and", *(build(*link) for link in links)) if links else has_value(value)


def _lambert(copy: Copier, node: Any) -> Term:
    if any(branch != 0 for branch in node.args[1:]):
        raise InputError(f"{node} cannot be put in a claim, which has only the principal branch.")
    return build("lambertw", copy(node.args[0]))


def _piecewise(copy: Copier, node: Any) -> Term:
    """An infinite branch has no real value."""
    parts = (copy(part) for case in node.args for part in case.args)
    return build("piecewise", *(_NO_VALUE if part.sort == "i" else part for part in parts))


def _if_then_else(copy: Copier, node: Any) -> Term:
    test, then, otherwise = map(copy, node.args)
    return build("or", build("and", test, then), build("and", negation(test), otherwise))


def _differing(p: Term, q: Term) -> Term:
    return build("or", build("and", p, negation(q)), build("and", negation(p), q))


_SPECIAL: Mapping[type, Callable[[Copier, Any], Term]] = {
    sympy.Add: Copier._sum,
    sympy.Mul: Copier._product,
    sympy.Pow: Copier._power,
    **dict.fromkeys((sympy.Eq, sympy.Ne, sympy.Lt, sympy.Le, sympy.Gt, sympy.Ge), Copier._relation),
    sympy.Limit: Copier._limit,
    sympy.Derivative: Copier._derivative,
    sympy.Subs: Copier._substitution,
    sympy.Contains: Copier._membership,
    AppliedUndef: Copier._call,
    sympy.LambertW: _lambert,
    sympy.log: lambda copy, node: build(
        "logbase" if node.args[1:] else "log", *map(copy, node.args)
    ),
    sympy.Order: lambda copy, node: order_term("O", copy(node.expr)),
    sympy.Piecewise: _piecewise,
    sympy.ITE: _if_then_else,
    sympy.Xor: lambda copy, node: reduce(_differing, map(copy, node.args)),
    sympy.Equivalent: lambda copy, node: build(
        "and", *(negation(_differing(*pair)) for pair in pairwise(map(copy, node.args)))
    ),
    sympy.Lambda: lambda copy, node: build("lambda", *map(copy, (*node.variables, node.expr))),
    sympy.UnevaluatedExpr: lambda copy, node: copy(node.args[0]),
}
