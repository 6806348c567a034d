"""Elementary functions in normal form, with derivatives and substitution.

The caller has shown that the argument of a logarithm or a root is positive on the box.
"""

import math
from collections.abc import Mapping

from flint import fmpq, fmpz

from ..exceptions import Stuck
from ..workspace import remembered
from .boxes import HALF, Box
from .enclosures import ball
from .functions import Function, lone, number
from .kernels import WAVES, Kernel, Kind, kernel, multiple_angle

# Past these, a multiple such as exp(1.000001 x) is a kernel of its own and not a power of another.
LARGEST_NUMERATOR = 512
LARGEST_DENOMINATOR = 64
LARGEST_ANGLE_TERM = 16
SMOOTH_BITS = 16


def pi() -> Function:
    return lone(kernel(Kind.PI))


@remembered
def exp(u: Function) -> Function:
    return math.prod((_exp_term(*term) for term in u.summands()), start=number(1))


def _exp_term(times: fmpq, term: Function) -> Function:
    if abs(times.p) > LARGEST_NUMERATOR or times.q > LARGEST_DENOMINATOR:
        return lone(kernel(Kind.EXP, term * abs(times))) ** (1 if times > 0 else -1)
    p, q = int(times.p), int(times.q)
    if (inner := _argument_of(term, Kind.LOG)) is None:
        return lone(kernel(Kind.EXP, term, q)) ** p
    return inner**p if q == 1 else inner ** (p // q) * lone(kernel(Kind.ROOT, inner, q)) ** (p % q)


def _argument_of(f: Function, kind: Kind) -> Function | None:
    alone = len(f.kernels) == 1 and f.kernels[0].kind is kind and f == lone(f.kernels[0])
    return f.kernels[0].argument if alone else None


def log(u: Function, box: Box) -> Function:
    return _log(u, box.only(u.variables))


@remembered
def _log(u: Function, box: Box) -> Function:
    total = number(0)
    for part, direction in ((u.numerator, 1), (u.denominator, -1)):
        content, factors = part.factors
        total += (_log_whole(abs(content.p)) - _log_whole(content.q)) * direction
        # The product has no zero, so no factor has one.
        for factor, times in factors:
            total += _log_factor(factor * box.constant_sign(factor)) * (times * direction)
    return total


def _log_whole(n: fmpz) -> Function:
    primes = n.factor_smooth(SMOOTH_BITS) if n.bit_length() < 2048 else [(n, 1)]
    return sum((lone(kernel(Kind.LOG, number(fmpq(p)))) * int(k) for p, k in primes), number(0))


def _log_factor(factor: Function) -> Function:
    atom = factor.kernels[0]
    if factor == lone(atom) and atom.kind is Kind.EXP:
        return atom.argument / atom.n
    if factor == lone(atom) and atom.kind is Kind.ROOT:
        return lone(kernel(Kind.LOG, atom.argument)) / atom.n
    return lone(kernel(Kind.LOG, factor))


def power(base: Function, exponent: Function | fmpq, box: Box) -> Function:
    return exp(log(base, box) * exponent)


def sin_cos(u: Function, box: Box) -> tuple[Function, Function]:
    return _sin_cos(u, box.only(u.variables))


@remembered
def _sin_cos(u: Function, box: Box) -> tuple[Function, Function]:
    sine, cosine = number(0), number(1)
    for times, term in u.summands():
        s, c = _wave_term(abs(times), term, box)
        s = s if times > 0 else -s
        sine, cosine = sine * c + cosine * s, cosine * c - sine * s
    return sine, cosine


def _wave_term(times: fmpq, term: Function, box: Box) -> tuple[Function, Function]:
    if term == pi() and 12 % times.q == 0:
        two, six = (power(number(n), HALF, Box()) for n in (2, 6))
        return multiple_angle((six - two) / 4, (six + two) / 4, int((12 * times).p % 24) or 24)
    if max(times.p, times.q) > LARGEST_ANGLE_TERM:
        times, term = fmpq(1), term * times
    slope = _argument_of(term, Kind.ATAN)
    if slope is not None and times.q == 1:
        cosine = power(1 + slope**2, -HALF, box)
        return multiple_angle(slope * cosine, cosine, int(times.p))
    sine, cosine = (lone(kernel(kind, term, int(times.q))) for kind in WAVES)
    return multiple_angle(sine, cosine, int(times.p))


def atan(u: Function) -> Function:
    if u.lead <= 0:
        return u if u == 0 else -atan(-u)
    if not u.variables:
        twelfths = (12 * ball(u).atan() / ball(pi())).unique_fmpz()
        if twelfths is not None and abs(twelfths) < 6:
            angle = pi() * fmpq(twelfths, 12)
            sine, cosine = sin_cos(angle, Box())
            if sine - u * cosine == 0:
                return angle
    return lone(kernel(Kind.ATAN, u))


def erfc(u: Function) -> Function:
    if u.lead <= 0:
        return number(1) if u == 0 else 2 - erfc(-u)
    return lone(kernel(Kind.ERFC, u))


def log_gamma(u: Function) -> Function:
    if u in (1, HALF):
        return number(0) if u == 1 else log(pi(), Box()) / 2
    return lone(kernel(Kind.LOG_GAMMA, u))


def gaussian(u: Function) -> Function:
    """The derivative of erf."""
    return 2 * exp(-(u**2)) / power(pi(), HALF, Box())


@remembered
def derivative(f: Function, v: Kernel) -> Function:
    parts = (f.partial(atom) * _slope(atom, v) for atom in f.kernels if v in atom.variables)
    return sum(parts, number(0))


@remembered
def _slope(atom: Kernel, v: Kernel) -> Function:
    if atom is v:
        return number(1)
    u = atom.argument
    inner = derivative(u, v) / atom.n
    match atom.kind:
        case Kind.EXP:
            return inner * lone(atom)
        case Kind.ROOT:
            return inner * lone(atom) / u
        case Kind.SIN:
            return inner * lone(kernel(Kind.COS, u, atom.n))
        case Kind.COS:
            return -inner * lone(kernel(Kind.SIN, u, atom.n))
        case Kind.LOG:
            return inner / u
        case Kind.ATAN:
            return inner / (1 + u**2)
        case Kind.ERFC:
            return -inner * gaussian(u)
    raise Stuck("the gamma function is not differentiated")


def substitute(f: Function, images: Mapping[Kernel, Function], box: Box) -> Function:
    """f after a change of variables that maps `box` into the box of f."""
    known = dict(images)

    def value(atom: Kernel) -> Function:
        if atom not in known:
            changes = not atom.variables.isdisjoint(images)
            known[atom] = _apply(atom, visit(atom.argument), box) if changes else lone(atom)
        return known[atom]

    def visit(g: Function) -> Function:
        return g if g.variables.isdisjoint(images) else g.evaluate(value, number)

    return visit(f)


def _apply(atom: Kernel, u: Function, box: Box) -> Function:
    match atom.kind:
        case Kind.EXP:
            return exp(u / atom.n)
        case Kind.ROOT:
            return power(u, fmpq(1, atom.n), box)
        case Kind.SIN | Kind.COS:
            return sin_cos(u / atom.n, box)[WAVES.index(atom.kind)]
        case Kind.LOG:
            return log(u, box)
    return {Kind.ATAN: atan, Kind.ERFC: erfc, Kind.LOG_GAMMA: log_gamma}[atom.kind](u)
