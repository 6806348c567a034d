"""Exact arithmetic on real numbers, to show that one is zero, which no inexact ball can show.

A number is a sum of rational multiples of products of rational powers of atoms. An atom is a
positive real, such as π, log 3 or a sum under a root, and has a ball. Relations between atoms may
be missed, so a zero may go unnoticed, but every step is an identity and no zero is ever invented.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, fmpq

Powers = frozenset[tuple["Atom", Fraction]]
Exact = frozenset[tuple[Powers, Fraction]]

ZERO: Exact = frozenset()

_MOST_PRODUCTS = 20_000
_MOST_BITS = 2**18
_LARGEST_EXPANDED_POWER = 32
_PRIMES = [p for p in range(2, 200) if all(p % d for d in range(2, p))]


class UnsettledError(Exception):
    """Algebra gives up: a sign is not known at this precision, or the work has grown too large."""


@dataclass(eq=False)
class Atom:
    """A positive real. Its kind says what it is of its content: "exp", "log", "sum" and so on."""

    kind: Hashable
    content: Exact
    ball: arb
    age: int


def rational(value: int | Fraction) -> Exact:
    """A rational as an exact number."""
    return frozenset([(frozenset(), Fraction(value))] if value else [])


def as_rational(number: Exact) -> Fraction | None:
    """The number as a fraction, if it is written as one."""
    return None if any(powers for powers, _ in number) else Fraction(sum(c for _, c in number))


def add(*numbers: Exact) -> Exact:
    """The sum."""
    total: dict[Powers, Fraction] = defaultdict(Fraction)
    for number in numbers:
        for powers, factor in number:
            total[powers] += factor
    return frozenset(term for term in total.items() if term[1])


def scaled(number: Exact, factor: int | Fraction) -> Exact:
    """The number times a rational."""
    return frozenset((powers, c * factor) for powers, c in number if factor)


def ball_of(number: Exact) -> arb:
    """A ball around the number."""
    terms = (
        math.prod((atom.ball ** _ball(e) for atom, e in powers), start=_ball(c))
        for powers, c in number
    )
    return sum(terms, arb(0))


def whole_part(ball: arb) -> int:
    """The floor of a finite ball's centre."""
    mantissa, exponent = map(int, ball.mid().man_exp())
    return mantissa << exponent if exponent >= 0 else mantissa >> -exponent


ONE = rational(1)


class Algebra:
    """The operations that make atoms. They raise `UnsettledError` outside their real domains."""

    def __init__(self) -> None:
        self._atoms: dict[tuple[Hashable, Exact], Atom] = {}
        self._products = 0

    def times(self, *numbers: Exact) -> Exact:
        """The product, multiplied out."""
        product = ONE
        for number in numbers:
            product = add(*(self._term([*p, *q], c * d) for p, c in product for q, d in number))
        return product

    def power(self, base: Exact, exponent: Fraction | int) -> Exact:
        """A rational power. Only a whole power of a negative number is real."""
        if exponent.denominator == 1 and 0 <= exponent <= _LARGEST_EXPANDED_POWER:
            return self.times(*[base] * int(exponent))
        sign = self.sign(base)
        if (sign == 0 and exponent < 0) or (sign < 0 and exponent.denominator > 1):
            raise UnsettledError
        if sign == 0:
            return ZERO
        powers = [(atom, e * exponent) for atom, e in self._factors(scaled(base, sign))]
        return self._term(powers, Fraction(sign if exponent % 2 else 1))

    def exp(self, number: Exact) -> Exact:
        """e to that power."""
        factors = []
        for powers, c in self.plainest(number):
            match list(powers):
                case [(Atom(kind="log", content=content), 1)]:
                    factors.append(self.power(content, c))
                case _:
                    unit = frozenset([(powers, Fraction(1))])
                    factors.append(self._term([(self._atom("exp", unit, ball_of(unit).exp()), c)]))
        return self.times(*factors)

    def log(self, number: Exact) -> Exact:
        """The natural logarithm."""
        if self.sign(number) <= 0:
            raise UnsettledError
        return add(*(scaled(self._log_of_atom(atom), e) for atom, e in self._factors(number)))

    def opaque(self, kind: Hashable, ball: arb) -> Exact:
        """A number of which only a name and a ball are known. Equal names mean equal numbers."""
        sign = 1 if ball > 0 else -1
        return self._term([(self._atom(kind, ZERO, sign * ball), Fraction(1))], Fraction(sign))

    def sign(self, number: Exact) -> int:
        """−1, 0 or 1."""
        ball = ball_of(number)
        if ball > 0 or ball < 0:
            return 1 if ball > 0 else -1
        if self._is_zero(number):
            return 0
        raise UnsettledError

    def plainest(self, number: Exact) -> Exact:
        """The number as a fraction if it is a simple one in disguise, such as log 100 / log 10."""
        ball = ball_of(number)
        if as_rational(number) is None and abs(ball) < 2**40 and ball.rad() < 2.0**-100:
            guess = Fraction(whole_part(ball * 2**100), 2**100)
            simple = rational(guess.limit_denominator(2**24))
            if ball.overlaps(ball_of(simple)) and self._is_zero(add(number, scaled(simple, -1))):
                return simple
        return number

    def _is_zero(self, number: Exact) -> bool:
        if not number or len(number) == 1 or not ball_of(number).contains(0):
            return not number
        atoms = sorted({atom for powers, _ in number for atom, _ in powers}, key=lambda a: -a.age)
        for atom in atoms:
            least = min(dict(powers).get(atom, Fraction(0)) for powers, _ in number)
            if atom.kind in ("sum", "log") and least < 0:  # Clear this denominator.
                raised = atom, Fraction(math.ceil(-least))
                return self._is_zero(add(*(self._term([*p, raised], c) for p, c in number)))
        for atom in atoms:
            rooted = frozenset(t for t in number if dict(t[0]).get(atom, 0) % 1 == Fraction(1, 2))
            conjugate = add(number, scaled(rooted, -2))
            # A + B√r is zero just when A² − B²r is, provided that A − B√r is not.
            if atom.kind in ("sum", "whole") and not ball_of(conjugate).contains(0):
                return self._is_zero(self.times(number, conjugate))
        return self._logarithms_cancel(number)

    def _logarithms_cancel(self, number: Exact) -> bool:
        """Whether, for each cofactor, the product that its sum of logarithms stands for is 1."""
        groups: dict[Powers, list[tuple[Exact, Fraction]]] = defaultdict(list)
        rest: dict[Powers, Fraction] = {}
        for powers, c in number:
            logarithms = [atom for atom, e in powers if atom.kind == "log" and e == 1]
            if logarithms:
                last = max(logarithms, key=lambda atom: atom.age)
                groups[powers - {(last, Fraction(1))}].append((last.content, c))
            else:
                rest[powers] = c
        if rest.keys() - groups.keys():
            return False
        for cofactor, terms in groups.items():
            unit = _common_divisor(c for _, c in terms)
            start = self.exp(rational(rest.get(cofactor, 0) / unit))
            product = self.times(start, *(self.power(base, c / unit) for base, c in terms))
            if not self._is_zero(add(product, rational(-1))):
                return False
        return True

    def _term(self, powers: Iterable[tuple[Atom, Fraction]], c: Fraction = Fraction(1)) -> Exact:
        """c times a product of powers, with small whole powers of sums and integers written out."""
        self._products += 1
        if self._products > _MOST_PRODUCTS or _length(c) > _MOST_BITS:
            raise UnsettledError
        exponents: dict[Atom, Fraction] = defaultdict(Fraction)
        for atom, e in powers:
            exponents[atom] += e
        sums: list[Exact] = []
        for atom, e in exponents.items():
            whole = math.floor(e)
            if atom.kind == "sum" and 0 < whole <= _LARGEST_EXPANDED_POWER:
                sums += [atom.content] * whole
                exponents[atom] -= whole
            base = atom.kind == "whole" and as_rational(atom.content)
            if base and abs(whole) * _length(base) <= _MOST_BITS // 4:
                c *= base**whole
                exponents[atom] -= whole
        term = frozenset([(frozenset(pair for pair in exponents.items() if pair[1]), c)])
        return self.times(term, *sums) if sums else term

    def _factors(self, positive: Exact) -> list[tuple[Atom, Fraction]]:
        """A positive number as a product of powers of atoms."""
        number = self.plainest(positive)
        c = _common_divisor(c for _, c in number)
        if len(number) == 1:
            factors = [pair for powers, _ in number for pair in powers]
        else:
            content = scaled(number, 1 / c)
            factors = [(self._atom("sum", content, ball_of(content)), Fraction(1))]
        for whole, side in ((c.numerator, 1), (c.denominator, -1)):
            for base, count in _some_factors(whole):
                atom = self._atom("whole", rational(base), arb(base))
                factors.append((atom, Fraction(side * count)))
        return factors

    def _log_of_atom(self, atom: Atom) -> Exact:
        if atom.kind == "exp":
            return atom.content
        sign = 1 if atom.ball > 1 else -1
        content, ball = self._term([(atom, Fraction(sign))]), sign * atom.ball.log()
        return self._term([(self._atom("log", content, ball), Fraction(1))], Fraction(sign))

    def _atom(self, kind: Hashable, content: Exact, ball: arb) -> Atom:
        if not (ball > 0 and ball.is_finite()):
            raise UnsettledError
        return self._atoms.setdefault((kind, content), Atom(kind, content, ball, len(self._atoms)))


def _ball(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def _length(value: Fraction) -> int:
    return max(abs(value.numerator), value.denominator).bit_length()


def _common_divisor(values: Iterable[Fraction]) -> Fraction:
    tops, bottoms = zip(*(value.as_integer_ratio() for value in values), strict=True)
    return Fraction(math.gcd(*tops), math.lcm(*bottoms))


def _some_factors(whole: int) -> Iterator[tuple[int, int]]:
    """Bases and counts whose powers multiply to the number: small primes, and what is left."""
    for prime in _PRIMES:
        count = 0
        while whole % prime == 0:
            step = 256 if whole % prime**256 == 0 else 1
            whole, count = whole // prime**step, count + step
        if count:
            yield prime, count
    count = 1
    while whole > 1 and (root := math.isqrt(whole)) ** 2 == whole:
        whole, count = root, 2 * count
    if whole > 1:
        yield whole, count
