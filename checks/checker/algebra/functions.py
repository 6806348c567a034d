"""Functions in normal form: quotients of polynomials in kernels.

A function belongs to an open box. On all of that box its kernels are analytic and its denominator
is not zero. Whoever divides, or makes a kernel, has first shown that this stays true.
"""

import math
import re
from collections.abc import Callable, Iterable
from typing import Any

from flint import fmpq, fmpq_mpoly

from ..exceptions import Stuck
from ..workspace import lazy, remembered, tick
from .kernels import POWERS, Kernel, Kind, Ring, carry, common_ring, kernel, ring_of

LARGEST_PRODUCT = 2_000_000
LARGEST_REMEMBERED = 40
LARGEST_DEGREE = 4_000
LARGEST_BITS = 400_000
MOST_TERMS_FACTORED = 1_500
LARGEST_DEGREE_FACTORED = 200

# A polynomial for Horner's rule: a number, or a kernel with (power, coefficient) from the top down.
Nested = fmpq | tuple[Kernel, list[tuple[int, "Nested"]]]


class Function:
    """Immutable. Equal normal forms are equal functions; the converse nearly always holds."""

    def __init__(self, ring: Ring, top: fmpq_mpoly, bottom: fmpq_mpoly) -> None:
        self.ring, self.top, self.bottom = ring, top, bottom
        self.kernels = ring.kernels
        self.rational: Any = None if ring.kernels else top.leading_coefficient()

    @lazy
    def _key(self) -> tuple[object, ...]:
        if not self.kernels:
            return int(self.rational.p), int(self.rational.q)
        return self.kernels, str(self.top), str(self.bottom)

    @lazy
    def _hash(self) -> int:
        return hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Function):
            return self._key == other._key
        return not self.kernels and self.rational == other

    @lazy
    def text(self) -> str:
        """As typed text."""
        top, bottom = (
            re.sub(r"k(\d+)", lambda name: self.kernels[int(name[1])].text, str(part))
            for part in (self.top, self.bottom)
        )
        return top if self.bottom.is_one() else f"({top})/({bottom})"

    @lazy
    def all_kernels(self) -> list[Kernel]:
        """Its kernels, and those within their arguments."""
        nested = (
            a for a in self.kernels if a.argument is not None and a.kind is not Kind.ALGEBRAIC
        )
        inner = (part for atom in nested for part in atom.argument.all_kernels)
        return list(dict.fromkeys([*self.kernels, *inner]))

    @lazy
    def variables(self) -> frozenset[Kernel]:
        return frozenset().union(*(atom.variables for atom in self.kernels))

    @lazy
    def numerator(self) -> "Function":
        return self if self.bottom.is_one() else _polynomial(self.ring, self.top)

    @lazy
    def denominator(self) -> "Function":
        return _polynomial(self.ring, self.bottom)

    def polynomial(self, top: fmpq_mpoly) -> "Function":
        """Another polynomial in the same kernels."""
        return _polynomial(self.ring, top)

    @lazy
    def size(self) -> int:
        return len(self.top) + len(self.bottom)

    def __add__(self, other: "Operand") -> "Function":
        other = number(other)
        if not self.kernels and not other.kernels:
            return number(self.rational + other.rational)
        return _sum(self, other)

    def __mul__(self, other: "Operand") -> "Function":
        other = number(other)
        if not self.kernels:
            return other._scaled(self.rational)
        if not other.kernels:
            return self._scaled(other.rational)
        return _product(self, other)

    def _scaled(self, factor: fmpq) -> "Function":
        if not self.kernels or not factor:
            return number(factor and factor * self.rational)
        return self if factor == 1 else Function(self.ring, self.top * factor, self.bottom)

    def __pow__(self, exponent: int) -> "Function":
        if exponent < 0:
            if self == 0:
                raise Stuck("a denominator is zero")
            return _normal(self.ring, self.bottom, self.top) ** -exponent
        if exponent < 2:
            return self if exponent else number(1)
        if exponent * max((c.height_bits() for c in self.top.coeffs()), default=0) > LARGEST_BITS:
            raise Stuck("a power is too large to expand")
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __neg__(self) -> "Function":
        return self._negative

    @lazy
    def _negative(self) -> "Function":
        return self._scaled(fmpq(-1))

    def __sub__(self, other: "Operand") -> "Function":
        return self + -number(other)

    def __rsub__(self, other: "Operand") -> "Function":
        return -self + other

    def __truediv__(self, other: "Operand") -> "Function":
        return self * number(other) ** -1

    def __rtruediv__(self, other: "Operand") -> "Function":
        return self**-1 * other

    __radd__, __rmul__ = __add__, __mul__

    def collect(self, atoms: Iterable[Kernel]) -> "dict[tuple[int, ...], Function]":
        """The numerator as a polynomial in some of its kernels: coefficients by their powers."""
        places = [self.kernels.index(atom) for atom in atoms]
        groups: dict[tuple[int, ...], dict[tuple[int, ...], fmpq]] = {}
        for powers, coefficient in self.top.terms():
            others = tuple(0 if place in places else k for place, k in enumerate(powers))
            groups.setdefault(tuple(int(powers[p]) for p in places), {})[others] = coefficient
        build = self.ring.context.from_dict
        return {powers: _polynomial(self.ring, build(terms)) for powers, terms in groups.items()}

    def coefficients(self, atom: Kernel) -> "dict[int, Function]":
        """The numerator as a polynomial in one kernel."""
        return {power: value for (power,), value in self.collect([atom]).items()}

    def partial(self, atom: Kernel) -> "Function":
        """The derivative with respect to one kernel, the others held fixed."""
        place, a, b = self.kernels.index(atom), self.top, self.bottom
        return _normal(self.ring, a.derivative(place) * b - a * b.derivative(place), b * b)

    def summands(self) -> "list[tuple[fmpq, Function]]":
        """Rational multiples of single terms, which add up to the function."""
        whole, remainder = divmod(self.top, self.bottom)
        one, term = self.ring.context.constant(1), self.ring.context.term
        parts = [
            _normal(self.ring, term(coefficient, powers), bottom)
            for top, bottom in ((whole, one), (remainder, self.bottom))
            for powers, coefficient in top.terms()
        ]
        return [(part.lead, part / part.lead) for part in parts]

    @property
    def lead(self) -> fmpq:
        return self.top.leading_coefficient()

    @lazy
    def factors(self) -> "tuple[fmpq, list[tuple[Function, int]]]":
        """The numerator as a number times powers of polynomials, irreducible unless it is huge."""
        tick(1 + self.size)
        if len(self.top) > MOST_TERMS_FACTORED or max(self.top.degrees()) > LARGEST_DEGREE_FACTORED:
            return fmpq(1), [(self.numerator, 1)]
        content, found = self.top.factor()
        found.sort(key=lambda entry: str(entry[0]))
        return content, [(_polynomial(self.ring, factor), int(times)) for factor, times in found]

    def evaluate(self, value: Callable[[Kernel], Any], embed: Callable[[fmpq], Any]) -> Any:
        """The value in any arithmetic, from those of the kernels and of rational numbers."""

        def horner(nested: Nested) -> Any:
            if not isinstance(nested, tuple):
                return embed(nested)
            base, ((power, first), *others) = value(nested[0]), nested[1]
            total = horner(first)
            for lower, coefficient in others:
                total, power = total * _power(base, power - lower) + horner(coefficient), lower
            return total * _power(base, power) if power else total

        tick(1 + self.size // 8)
        top, bottom = self._nested
        return horner(top) if self.bottom.is_one() else horner(top) / horner(bottom)

    @lazy
    def _nested(self) -> list[Nested]:
        return [_nest(self.kernels, list(part.terms()), 0) for part in (self.top, self.bottom)]


Operand = Function | fmpq | int


def number(value: Operand) -> Function:
    if isinstance(value, Function):
        return value
    return _number(str(fmpq(value)))


@remembered
def _number(text: str) -> Function:
    ring, value = ring_of(frozenset()), fmpq(text)
    return Function(ring, ring.context.constant(value), ring.context.constant(1))


@remembered
def lone(atom: Kernel) -> Function:
    """A kernel as a function."""
    ring = ring_of(frozenset([atom]))
    return Function(ring, ring.context.gen(0), ring.context.constant(1))


def variable(name: str) -> Kernel:
    return kernel(Kind.VARIABLE, name=name)


def _power(base: Any, exponent: int) -> Any:
    """By multiplication, since Arb's own power is NaN on a ball around zero."""
    if exponent == 1:
        return base
    half = _power(base, exponent // 2)
    return half * half * base if exponent % 2 else half * half


def _nest(kernels: tuple[Kernel, ...], terms: list[Any], place: int) -> Nested:
    if place == len(kernels):
        return terms[0][1] if terms else fmpq(0)
    groups: dict[int, list[Any]] = {}
    for term in terms:  # They come in lexicographic order, the highest first.
        groups.setdefault(int(term[0][place]), []).append(term)
    parts = [(power, _nest(kernels, group, place + 1)) for power, group in groups.items()]
    return (kernels[place], parts) if parts[0][0] else parts[0][1]


def _remembered_if_small(operation: Callable[[Function, Function], Function]) -> Any:
    """The same terms are translated again and again, for each goal and cell that holds them."""
    cached = remembered(operation)
    return lambda f, g: (cached if f.size + g.size <= LARGEST_REMEMBERED else operation)(f, g)


@_remembered_if_small
def _sum(first: Function, second: Function) -> Function:
    ring, a, b, c, d = _together(first, second)
    return _normal(ring, a + c, b) if b == d else _normal(ring, a * d + c * b, b * d)


@_remembered_if_small
def _product(first: Function, second: Function) -> Function:
    ring, a, b, c, d = _together(first, second)
    return _normal(ring, a * c, b * d)


def _together(first: Function, second: Function) -> tuple[Any, ...]:
    tick(1 + first.size * second.size // 50)
    if first.size * second.size > LARGEST_PRODUCT:
        raise Stuck("the algebra grows too large")
    ring = common_ring(first.ring, second.ring)
    return ring, *(carry(p, f.ring, ring) for f in (first, second) for p in (f.top, f.bottom))


def _polynomial(ring: Ring, top: fmpq_mpoly) -> Function:
    return _normal(ring, top, ring.context.constant(1))


def _normal(ring: Ring, top: fmpq_mpoly, bottom: fmpq_mpoly) -> Function:
    if top.is_zero():
        return number(0)
    if not bottom.is_one():
        common = top.gcd(bottom)
        common *= bottom.leading_coefficient() / common.leading_coefficient()
        top, bottom = top / common, bottom / common
    degrees = list(map(max, top.degrees(), bottom.degrees()))
    if max(degrees) > LARGEST_DEGREE:
        raise Stuck("a degree grows too large")
    for atom, degree in zip(ring.kernels, degrees, strict=False):
        if degree and (simpler := _rewritten(ring, top, bottom, atom, degree)) is not None:
            return simpler
    if all(degrees):
        return Function(ring, top, bottom)
    used = ring_of(frozenset(a for a, degree in zip(ring.kernels, degrees, strict=False) if degree))
    return Function(used, carry(top, ring, used), carry(bottom, ring, used))


def _rewritten(
    ring: Ring, top: fmpq_mpoly, bottom: fmpq_mpoly, atom: Kernel, degree: int
) -> Function | None:
    """The quotient after one use of what is known of a kernel's powers, if there is a use."""
    if atom.kind in (Kind.ROOT, Kind.COS, Kind.ALGEBRAIC):
        order, value = _relation(atom)
        generator = ring.generator(atom)
        if degree >= order:
            parts = (divmod(part, generator**order) for part in (top, bottom))
            above, below = (_polynomial(ring, q) * value + _polynomial(ring, r) for q, r in parts)
            return above / below
        if atom.kind is Kind.ROOT and (bottom % generator).is_zero():
            above = _polynomial(ring, top * generator ** (order - 1))
            return above / (_polynomial(ring, bottom / generator) * value)
    if atom.kind in POWERS and math.gcd(atom.n, int(degree)) > 1:
        place = ring.kernels.index(atom)
        stride = math.gcd(atom.n, *(int(m[place]) for p in (top, bottom) for m in p.monoms()))
        if stride > 1:
            coarser = kernel(atom.kind, atom.argument, atom.n // stride)
            target = ring_of(frozenset(ring.kernels) - {atom} | {coarser})
            images = [target.generator(coarser if a is atom else a) for a in ring.kernels]
            strides = [stride if a is atom else 1 for a in ring.kernels]
            parts = (p.deflate(strides).compose(*images, ctx=target.context) for p in (top, bottom))
            return _normal(target, *parts)
    return None


@remembered
def _relation(atom: Kernel) -> tuple[int, Function]:
    """A power of an algebraic kernel, and its value in lower terms."""
    if atom.kind is Kind.ROOT:
        return atom.n, atom.argument
    if atom.kind is Kind.COS:
        return 2, 1 - lone(kernel(Kind.SIN, atom.argument, atom.n)) ** 2
    ring, polynomial = lone(atom).ring, atom.argument.top / atom.argument.lead
    order = int(polynomial.total_degree())
    return order, Function(ring, ring.generator(atom) ** order - polynomial, lone(atom).bottom)
