"""Expressions as they were typed: a SymPy tree that is never simplified, and its echo."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

import sympy
from flint import arb

from ...numerics.evaluation.balls import enclose
from ...theory.core.exceptions import InputError

MOST_DIGITS = 100_000

_PLAIN = "exp sin cos tan cot sec csc sinh cosh tanh coth sech csch asin acos atan asinh acosh"
_PLAIN += " atanh erf erfc floor sign"


class Binding(IntEnum):
    SUM = 0
    PRODUCT = 1
    POWER = 2
    ATOM = 3


class Phrase(NamedTuple):
    tree: Any
    text: str
    binding: Binding = Binding.ATOM

    def inside(self, binding: Binding) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def _held(function: Any) -> Callable[..., sympy.Expr]:
    return lambda *arguments: function(*arguments, evaluate=False)


_add, _multiply, _raise, _log = map(_held, (sympy.Add, sympy.Mul, sympy.Pow, sympy.log))


def _log_to_base(u: sympy.Expr, base: Any = None) -> sympy.Expr:
    return _log(u) if base is None else _multiply(_log(u), _raise(_log(base), -1))


FUNCTIONS: dict[str, Callable[..., sympy.Expr]] = {
    **{name: _held(getattr(sympy, name)) for name in _PLAIN.split()},
    "log": _log_to_base,
    "log2": lambda u: _log_to_base(u, 2),
    "log10": lambda u: _log_to_base(u, 10),
    "sqrt": lambda u: _raise(u, sympy.S.Half),
    "abs": _held(sympy.Abs),
    "ceil": _held(sympy.ceiling),
    "min": _held(sympy.Min),
    "max": _held(sympy.Max),
}
CONSTANTS = {"pi": sympy.pi, "e": sympy.E}


def call(name: str, arguments: list[Phrase]) -> Phrase:
    counts = range(2, 100) if name in ("min", "max") else (1, 2) if name == "log" else (1,)
    if len(arguments) not in counts:
        raise InputError(
            f"{name} cannot take {len(arguments)} argument{'s' * (len(arguments) > 1)}."
        )
    tree = FUNCTIONS[name](*(argument.tree for argument in arguments))
    return _of_fair_size(Phrase(tree, f"{name}({', '.join(a.text for a in arguments)})"))


def total(terms: list[tuple[str, Phrase]]) -> Phrase:
    trees = [_multiply(-1, term.tree) if sign == "-" else term.tree for sign, term in terms]
    (_, first), *others = terms
    text = first.text + "".join(f" {s} {term.inside(Binding.PRODUCT)}" for s, term in others)
    return Phrase(_add(*trees), text, Binding.SUM) if others else first


def product(factors: list[tuple[str, Phrase]]) -> Phrase:
    trees = [_raise(factor.tree, -1) if sign == "/" else factor.tree for sign, factor in factors]
    (_, first), *others = factors
    text = first.inside(Binding.PRODUCT)
    text += "".join(sign + factor.inside(Binding.POWER) for sign, factor in others)
    return Phrase(_multiply(*trees), text, Binding.PRODUCT) if others else first


def negative(phrase: Phrase) -> Phrase:
    tree = -phrase.tree if phrase.tree.is_Rational else _multiply(-1, phrase.tree)
    return Phrase(tree, f"-{phrase.inside(Binding.POWER)}", Binding.PRODUCT)


def power(base: Phrase, exponent: Phrase) -> Phrase:
    text = f"{base.inside(Binding.ATOM)}^{exponent.inside(Binding.ATOM)}"
    return _of_fair_size(Phrase(_raise(base.tree, exponent.tree), text, Binding.POWER))


def _of_fair_size(phrase: Phrase) -> Phrase:
    if not phrase.tree.free_symbols:
        size, limit = abs(enclose(phrase.tree)), arb(10) ** MOST_DIGITS
        if size.upper() > limit or 0 < size < 1 / limit:
            raise InputError(
                f"{phrase.text} has more than {MOST_DIGITS} digits, which is the limit."
            )
    return phrase
