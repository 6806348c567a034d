"""Terms, which are never simplified, and what they mean.

Variables range over the reals, and function variables over partial functions of reals. A term has
a real value or none: log(0), 0^0 and a sum that diverges have none, and nor has an operation on a
term that has none. A comparison is true if both sides have a value and compare as it says, and is
false otherwise. A named quantity is a fixed partial function of which the checker knows nothing.
"""

import re
import threading
from collections.abc import Iterator
from typing import Any
from weakref import WeakValueDictionary

from flint import fmpq

from ..exceptions import Unreadable

UNARY = (
    *("sqrt", "exp", "log", "log2", "log10", "abs", "sign", "floor", "ceil", "erf", "erfc"),
    *("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth", "sech", "csch"),
    *("asin", "acos", "atan", "asinh", "acosh", "atanh"),
    *("factorial", "Gamma", "loggamma", "lambertw"),
)
OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}

# Each operation's sort, and a pattern for the sorts of its arguments. The sorts are value (v),
# truth (t), infinite end (i), function variable (f), and a lambda of a value (V) or a truth (T).
SIGNATURES = {
    **dict.fromkeys(("number", "variable", "pi", "e"), ("v", "")),
    **dict.fromkeys((*UNARY, "neg"), ("v", "v")),
    **dict.fromkeys(("/", "^", "binomial", "logbase"), ("v", "vv")),
    "pow": ("v", "vv"),  # The power of a series: it is x^k, except that pow(0, 0) is 1.
    **dict.fromkeys(("+", "*", "min", "max"), ("v", "vv+")),
    "piecewise": ("v", "(vt)+"),  # The value before the first true condition.
    "real_root": ("v", "Vv"),  # Of a polynomial's distinct real roots, counted from 0 at the left.
    "function": ("f", ""),
    "apply": ("v", "fv+"),
    "quantity": ("v", "[vtiVT]*"),
    **dict.fromkeys(("inf", "-inf"), ("i", "")),
    **dict.fromkeys(("sum", "product", "integral", "supremum", "infimum"), ("v", "V[vi][vi]")),
    "derivative": ("v", "Vv"),  # Of the function, at the point.
    # The last two arguments are the point approached, and the condition to approach it within.
    "limit": ("v", "V[vi]T"),
    **dict.fromkeys(("O", "o"), ("t", "VVV[vi]T")),  # f = g + O(h)
    "~": ("t", "VV[vi]T"),
    **dict.fromkeys(OPPOSITES, ("t", "vv")),
    "integer": ("t", "v"),
    **dict.fromkeys(("and", "or"), ("t", "t*")),
    "implies": ("t", "tt"),
    "not": ("t", "t"),
    "forall": ("t", "T"),
    "lambda": ("", "[vf]+[vt]"),  # The only binder: its variables, and then its body.
}


class Term:
    """An operation on terms. `label` is a number's value, or the name of a variable or quantity.

    Arithmetic and `<`, `<=`, `>`, `>=` build terms. Terms that are written alike are one object, so
    `==` is quick. `free` holds the variables and function variables that no lambda binds.
    """

    __slots__ = ("__weakref__", "args", "depth", "free", "label", "op", "sort")

    op: str
    args: "tuple[Term, ...]"
    label: Any
    sort: str
    depth: int
    free: "frozenset[Term]"

    def __new__(cls, op: str, args: "tuple[Term, ...]" = (), label: Any = None) -> "Term":
        # By text, since FLINT hashes a fraction slowly, and not at all while Python exits.
        key = op, tuple(args), None if label is None else str(label)
        with _one_at_a_time:
            if (found := _terms.get(key)) is None:
                found = _terms[key] = object.__new__(cls)._made(op, key[1], label)
        return found

    def _made(self, op: str, args: "tuple[Term, ...]", label: Any) -> "Term":
        fits = re.fullmatch(SIGNATURES[op][1], "".join(arg.sort for arg in args))
        if fits and op == "lambda":
            fits = all(v.is_symbol for v in args[:-1]) and len(set(args[:-1])) == len(args) - 1
        elif fits and op not in ("forall", "quantity"):
            lambdas = (arg for arg in args if arg.op == "lambda")
            fits = all(len(f.args) == 2 and f.args[0].op == "variable" for f in lambdas)
        if not fits:
            raise Unreadable(f"{op} cannot take these arguments.")
        self.op, self.args, self.label = op, args, label
        self.sort = SIGNATURES[op][0] or args[-1].sort.upper()
        self.depth = 1 + max((arg.depth for arg in args), default=0)
        free = frozenset([self] if self.is_symbol else ()).union(*(arg.free for arg in args))
        self.free = free.difference(args[:-1]) if op == "lambda" else free
        return self

    @property
    def is_symbol(self) -> bool:
        return self.op in ("variable", "function")

    def walk(self) -> "Iterator[Term]":
        """This term and all within it, the outer first, under lambdas too."""
        pending: list[Term] = [self]
        while pending:
            yield (part := pending.pop())
            pending += reversed(part.args)

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.op, self.args, self.label)

    def __repr__(self) -> str:
        return f"Term({self.op!r}, {self.args!r}, {self.label!r})"

    def __bool__(self) -> bool:
        if self.sort == "t":
            raise TypeError("A formula has no truth value in Python: give it to the prover.")
        return True

    def __add__(self, other: "Operand") -> "Term":
        return build("+", *(self.args if self.op == "+" else [self]), other)

    def __radd__(self, other: "Operand") -> "Term":
        return term(other) + self

    def __mul__(self, other: "Operand") -> "Term":
        return build("*", *(self.args if self.op == "*" else [self]), other)

    def __rmul__(self, other: "Operand") -> "Term":
        return term(other) * self

    def __neg__(self) -> "Term":
        return build("neg", self)

    def __sub__(self, other: "Operand") -> "Term":
        return self + -term(other)

    def __rsub__(self, other: "Operand") -> "Term":
        return term(other) - self

    def __truediv__(self, other: "Operand") -> "Term":
        return build("/", self, other)

    def __rtruediv__(self, other: "Operand") -> "Term":
        return build("/", other, self)

    def __pow__(self, other: "Operand") -> "Term":
        return build("^", self, other)

    def __rpow__(self, other: "Operand") -> "Term":
        return build("^", other, self)

    def __lt__(self, other: "Operand") -> "Term":
        return build("<", self, other)

    def __le__(self, other: "Operand") -> "Term":
        return build("<=", self, other)

    def __gt__(self, other: "Operand") -> "Term":
        return build(">", self, other)

    def __ge__(self, other: "Operand") -> "Term":
        return build(">=", self, other)


Operand = Term | fmpq | int

_terms: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()
_one_at_a_time = threading.RLock()


def term(value: Operand) -> Term:
    return value if isinstance(value, Term) else Term("number", label=fmpq(value))


def symbol(name: str, kind: str = "variable") -> Term:
    return Term(kind, label=name)


def build(op: str, *operands: Operand, label: str | None = None) -> Term:
    """An operation on terms. Only -3 and 1/2 are folded, since that is how numbers are written."""
    args = tuple(map(term, operands))
    if op in ("neg", "/") and all(arg.op == "number" for arg in args):
        if op == "neg":
            return term(-args[0].label)
        if args[1].label != 0:
            return term(args[0].label / args[1].label)
    return args[0] if op in ("and", "or") and len(args) == 1 else Term(op, args, label)


def equal(left: Operand, right: Operand) -> Term:
    return build("=", left, right)


def has_value(value: Term) -> Term:
    return equal(value, value)


def conjuncts(*formulas: Term) -> tuple[Term, ...]:
    parts = (conjuncts(*f.args) if f.op == "and" else (f,) for f in formulas)
    return tuple(dict.fromkeys(part for group in parts for part in group))


def in_order(symbols: frozenset[Term]) -> list[Term]:
    return sorted(symbols, key=lambda v: (v.label, v.op))


def for_all(symbols: list[Term], given: tuple[Term, ...], claim: Term) -> Term:
    body = build("implies", build("and", *given), claim) if given else claim
    return build("forall", build("lambda", *symbols, body)) if symbols else body


def opened(theorem: Term) -> tuple[tuple[Term, ...], tuple[Term, ...], Term]:
    """The variables, hypotheses and conclusion of a formula: the inverse of `for_all`."""
    *symbols, body = theorem.args[0].args if theorem.op == "forall" else (theorem,)
    if body.op == "implies":
        return tuple(symbols), conjuncts(body.args[0]), body.args[1]
    return tuple(symbols), (), body


def negation(formula: Term) -> Term:
    """A formula that is true only where this one fails, and not for want of a value."""
    if formula.op in OPPOSITES:
        return build(OPPOSITES[formula.op], *formula.args)
    if formula.op in ("and", "or"):
        return build("or" if formula.op == "and" else "and", *map(negation, formula.args))
    if formula.op == "integer":
        return build("floor", *formula.args) < formula.args[0]
    return formula.args[0] if formula.op == "not" else build("not", formula)


TRUE, FALSE, PI = Term("and"), Term("or"), Term("pi")
