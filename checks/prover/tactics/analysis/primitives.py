"""Antiderivatives and telescoping terms, by undetermined coefficients.

This is the parallel method of Risch and Norman (1977). For sums it covers most of what Gosper's
algorithm (1978) does.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import suppress

from ....checker.algebra import elementary as el
from ....checker.algebra.functions import Function, lone, number
from ....checker.algebra.kernels import POWERS, WAVES, Kernel, Kind, kernel
from ....checker.exceptions import Stuck, require
from ....checker.language.terms import Term, symbol
from .symbolic import Symbolic, linear_fit, lone_kernel, monomial

MOST_CANDIDATES = 60
SHIFTS = 4


def groups(f: Function, v: Kernel) -> list[tuple[Function, Function]]:
    """Pairs (M, R) whose products add up to f, where M is made of exponentials and roots in v."""
    below = f.denominator.factors[1]
    tangled = {a for factor, _ in below if not lone_kernel(factor) for a in factor.kernels}
    atoms = [a for a in f.kernels if a.kind in POWERS and v in a.variables and a not in tangled]
    shared = math.prod((g**k for g, k in below if lone_kernel(g) in atoms), start=number(1))
    parts = f.collect(atoms).items()
    return [(monomial(atoms, p) / shared, c * shared / f.denominator) for p, c in parts]


def moving_factors(f: Function, v: Kernel) -> list[tuple[Function, int]]:
    return [(factor, times) for factor, times in f.factors[1] if v in factor.variables]


def _candidates(rest: Function, bottom: Function, v: Kernel) -> list[Function]:
    """Monomials over a denominator, of one degree more than a quotient may need."""
    top = (rest * bottom).numerator
    degrees = {v: 1}
    for part in (top, bottom):
        for atom, degree in zip(part.kernels, part.top.degrees(), strict=False):
            if v in atom.variables:
                rises = atom is v or atom.kind in (Kind.LOG, Kind.ATAN, Kind.ERFC, Kind.COS)
                degrees[atom] = max(degrees.get(atom, 0), int(degree) + rises)
    for atom in [a for a in degrees if a.kind in WAVES]:
        sine, cosine = (kernel(kind, atom.argument, atom.n) for kind in WAVES)
        degrees |= {
            sine: degrees.get(sine, 0) + (atom is cosine or cosine not in degrees),
            cosine: 1,
        }
    require(math.prod(d + 1 for d in degrees.values()) <= MOST_CANDIDATES, "there are too many")
    powers = itertools.product(*(range(degree + 1) for degree in degrees.values()))
    return [monomial(degrees, p) / bottom for p in powers]


def _solved(
    target: Function, options: list[Function], operator: Callable[[Function], Function], v: Kernel
) -> Function | None:
    weights = linear_fit(target, [operator(g) for g in options], lambda a: v in a.variables)
    if weights is None:
        return None
    return sum((w * g for w, g in zip(weights, options, strict=True)), number(0))


def antiderivative_of(
    algebra: Symbolic, main: Function, rest: Function, v: Kernel
) -> Function | None:
    """A function whose derivative is the product of a group's two parts."""
    bottom = math.prod((g**k for g, k in moving_factors(rest.denominator, v)), start=number(1))
    scale, extras = number(1), []
    plain = _candidates(rest, bottom, v)
    if (u := _bell(algebra, main, v)) is not None:
        scale, main, extras = el.exp(algebra.log(main) + u**2), el.exp(-(u**2)), [el.erfc(u)]
        for atom in (a for a in rest.kernels if a.kind is Kind.ERFC and v in a.variables):
            both = main * el.gaussian(atom.argument)
            extras += [el.erfc(u) * lone(atom), el.erfc(_bell(algebra, both, v) or u)]
            extras += [both * lone(v) ** j for j in range(3)]
    roots = [atom.argument for atom in main.kernels if atom.kind is Kind.ROOT and atom.n == 2]
    if any(atom.kind is Kind.ROOT for atom in main.kernels):
        plain += [g * lone(v) for g in plain[-1:]]
    with suppress(Stuck):
        extras += _new_kernels(algebra, rest, v) if main == 1 else ()
        extras += _inverse_sines(algebra, math.prod(roots, start=number(1)), v) if roots else ()
    options = [*(main * g for g in plain), *extras]
    found = _solved(main * rest, options, lambda g: el.derivative(g, v), v)
    return found and scale * found


def _bell(algebra: Symbolic, f: Function, v: Kernel) -> Function | None:
    """The linear function u for which f is a multiple of exp(-u^2), if there is one."""
    slope = el.derivative(f, v) / f
    bend = el.derivative(slope, v)
    is_bell = bend != 0 and v not in bend.variables and algebra.region.sign(bend) == -1
    return -slope / algebra.sqrt(-2 * bend) if is_bell else None


def _new_kernels(algebra: Symbolic, f: Function, v: Kernel) -> Iterator[Function]:
    """The logarithms, arctangents and Gaussians that integrating f may bring in."""
    bottoms = [f.denominator]
    for atom in (a for a in f.kernels if v in a.variables):
        if atom.kind in (Kind.LOG, Kind.ATAN):
            bottoms.append(el.derivative(lone(atom), v).denominator)
        if atom.kind is Kind.ERFC:
            yield from (el.gaussian(atom.argument) * lone(v) ** j for j in range(4))
    for factor in dict.fromkeys(g for bottom in bottoms for g, _ in moving_factors(bottom, v)):
        yield algebra.log(algebra.absolute(factor))
        atom, *others = [a for a in factor.kernels if v in a.variables]
        terms = factor.coefficients(atom)
        if not others and max(terms) == 2:
            a, b, c = (terms.get(power, number(0)) for power in (2, 1, 0))
            u, gap = 2 * a * lone(atom) + b, 4 * a * c - b**2
            root = algebra.sqrt(algebra.absolute(gap))
            is_angle = algebra.region.sign(gap) == 1
            yield (
                el.atan(u / root)
                if is_angle
                else algebra.log(algebra.absolute((u - root) / (u + root)))
            )


def _inverse_sines(algebra: Symbolic, square: Function, v: Kernel) -> Iterator[Function]:
    """An antiderivative of the inverse root of a quadratic, up to a factor."""
    slope = el.derivative(square, v)
    lead = el.derivative(slope, v) / 2
    if lead != 0 and v not in lead.variables:
        u, root = slope / (2 * algebra.sqrt(algebra.absolute(lead))), algebra.sqrt(square)
        is_hyperbolic = algebra.region.sign(lead) == 1
        yield algebra.log(algebra.absolute(u + root)) if is_hyperbolic else el.atan(u / root)


def antidifference_of(
    algebra: Symbolic, main: Function, rest: Function, v: Kernel
) -> Function | None:
    """A function F with F(k + 1) - F(k) equal to the product of a group's two parts."""
    k = symbol(v.name)
    ratio = algebra.at(main, k, k + 1) / main
    if any(atom is not v and v in atom.variables for atom in ratio.kernels):
        return None
    whole = math.prod((g**n for g, n in moving_factors(rest.denominator, v)), start=number(1))
    bottom = number(1)
    if whole != 1:
        # Abramov's bound: a pole of F lies between two poles of the terms, or beside one.
        moved = [
            algebra.at(whole, k, k + j) for j in range(-SHIFTS, SHIFTS) if j < 2 or whole.size < 12
        ]
        before, after = (
            math.prod(some, start=number(1)) for some in (moved[:SHIFTS], moved[SHIFTS:])
        )
        bottom = before / (before / after).numerator
        for near in moved[SHIFTS - 1 : SHIFTS + 1] if v in ratio.variables else ():
            bottom *= (near / bottom).numerator
    options = _candidates(rest * (1 if v in ratio.variables else bottom / whole), bottom, v)
    for atom in (a for a in rest.kernels if a.kind is Kind.LOG and main == 1 and v in a.variables):
        with suppress(Stuck):
            options.append(algebra.log_gamma(atom.argument / el.derivative(atom.argument, v)))
    found = _solved(rest, options, lambda g: ratio * algebra.at(g, k, k + 1) - g, v)
    return found and main * found


def primitive(algebra: Symbolic, body: Term, x: Term, is_discrete: bool) -> Term:
    """An antiderivative of a term, or a telescoping term for it."""
    f, v = algebra.explicit(body, x)
    method = antidifference_of if is_discrete else antiderivative_of
    parts = [method(algebra, main, rest, v) for main, rest in groups(f, v)]
    found = [part for part in parts if part is not None]
    require(len(found) == len(parts), "no primitive was found")
    return algebra.written(sum(found, number(0)))
