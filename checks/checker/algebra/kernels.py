"""Kernels, the variables and transcendental atoms, and the polynomial rings that they generate."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from ..exceptions import Stuck
from ..language.parsing import read_term
from ..language.printing import typed
from ..language.terms import build, symbol
from ..workspace import lazy, remembered

LARGEST_MULTIPLE_ANGLE = 48
LONGEST_TEXT = 100_000


class Kind(Enum):
    """What a kernel with argument u and whole number n stands for."""

    VARIABLE = auto()
    PI = auto()
    ALGEBRAIC = auto()  # real root number n, from the left, of the polynomial u in x
    EXP = auto()  # exp(u/n)
    ROOT = auto()  # u^(1/n), for u > 0
    SIN = auto()  # sin(u/n)
    COS = auto()  # cos(u/n)
    LOG = auto()  # for u > 0
    ATAN = auto()
    ERFC = auto()
    LOG_GAMMA = auto()  # for u > 0


POWERS = (Kind.EXP, Kind.ROOT)
WAVES = (Kind.SIN, Kind.COS)


@dataclass(frozen=True, eq=False)
class Kernel:
    """Made by `kernel` alone, so that equal kernels are one object."""

    kind: Kind
    argument: Any  # A `Function`, or None.
    n: int
    name: str

    @lazy
    def text(self) -> str:
        """As typed text, which needs no further brackets."""
        if self.argument is None:
            return "pi" if self.kind is Kind.PI else typed(symbol(self.name))
        u = self.argument.text
        if len(u) > LONGEST_TEXT:
            raise Stuck("the algebra grows too large")
        if self.kind is Kind.ALGEBRAIC:
            return typed(build("real_root", build("lambda", symbol("x"), read_term(u)), self.n))
        if self.kind is Kind.ROOT:
            return f"sqrt({u})" if self.n == 2 else f"(({u})^(1/{self.n}))"
        name = self.kind.name.lower().replace("_", "")
        return f"{name}({u if self.n == 1 else (self.argument / self.n).text})"

    @lazy
    def rank(self) -> tuple[int, bool, str]:
        """Its place in an order that is the same in every run, with a kernel above its parts."""
        parts = () if self.argument is None else self.argument.kernels
        depth = max((part.rank[0] + 1 for part in parts), default=0)
        return depth, self.kind is not Kind.VARIABLE, self.text

    @lazy
    def variables(self) -> "frozenset[Kernel]":
        if self.kind is Kind.VARIABLE:
            return frozenset([self])
        return frozenset() if self.kind in (Kind.PI, Kind.ALGEBRAIC) else self.argument.variables


def kernel(kind: Kind, argument: Any = None, n: int = 1, name: str = "") -> Kernel:
    return _interned(kind, argument, n, name)


_interned = remembered(Kernel)


@dataclass(frozen=True, eq=False)
class Ring:
    """Rational polynomials in some kernels, the outermost first."""

    kernels: tuple[Kernel, ...]
    context: Any

    def generator(self, atom: Kernel) -> fmpq_mpoly:
        return self.context.gen(self.kernels.index(atom))


@remembered
def ring_of(kernels: frozenset[Kernel]) -> Ring:
    ordered = tuple(sorted(kernels, key=lambda atom: atom.rank, reverse=True))
    return Ring(ordered, fmpq_mpoly_ctx.get(("k", max(len(ordered), 1)), "lex"))


@remembered
def common_ring(first: Ring, second: Ring) -> Ring:
    """A ring for both, in which exp(x/2) and exp(x/3) have become powers of exp(x/6)."""
    families: dict[object, list[Kernel]] = {}
    for atom in (*first.kernels, *second.kernels):
        families.setdefault(_family(atom), []).append(atom)
    kernels: set[Kernel] = set()
    for members in families.values():
        some, n = members[0], math.lcm(*(atom.n for atom in members))
        if all(atom.n == some.n for atom in members):
            kernels.update(members)
        else:
            kinds = WAVES if some.kind in WAVES else (some.kind,)
            kernels.update(kernel(kind, some.argument, n) for kind in kinds)
    return ring_of(frozenset(kernels))


def _family(atom: Kernel) -> object:
    if atom.kind in WAVES:
        return WAVES, atom.argument
    return (atom.kind, atom.argument) if atom.kind in POWERS else atom


def carry(polynomial: fmpq_mpoly, source: Ring, target: Ring) -> fmpq_mpoly:
    """The same polynomial in a ring that can express every kernel that it uses."""
    if source is target:
        return polynomial
    if polynomial.is_constant():
        return target.context.constant(polynomial.leading_coefficient())
    return polynomial.compose(*_images(source, target), ctx=target.context)


@remembered
def _images(source: Ring, target: Ring) -> list[fmpq_mpoly]:
    relatives = {_family(atom): atom for atom in target.kernels}

    def image(atom: Kernel) -> fmpq_mpoly:
        if atom in target.kernels:
            return target.generator(atom)
        finer = relatives.get(_family(atom))
        if finer is None or finer.n <= atom.n:  # The polynomial does not use this kernel.
            return target.context.constant(0)
        if atom.kind in POWERS:
            return target.generator(finer) ** (finer.n // atom.n)
        sine, cosine = (target.generator(kernel(kind, atom.argument, finer.n)) for kind in WAVES)
        return multiple_angle(sine, cosine, finer.n // atom.n)[WAVES.index(atom.kind)]

    return [image(atom) for atom in source.kernels]


def multiple_angle(sine: Any, cosine: Any, times: int) -> tuple[Any, Any]:
    """The sine and cosine of a positive multiple of an angle."""
    if times > LARGEST_MULTIPLE_ANGLE:
        raise Stuck("an angle is too large a multiple of another")
    result = sine, cosine
    for _ in range(times - 1):
        result = result[0] * cosine + result[1] * sine, result[1] * cosine - result[0] * sine
    return result
