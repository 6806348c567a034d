"""Reductions by calculus in one variable, which leave a goal at the ends of its range."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from ...checker.algebra.boxes import Box, cut
from ...checker.algebra.elementary import derivative, substitute
from ...checker.algebra.functions import Function, lone, number
from ...checker.algebra.goals import Goal, Signs
from ...checker.algebra.kernels import POWERS, WAVES, Kernel, Kind
from ...checker.algebra.limits import End, limit
from ...checker.exceptions import Stuck
from ...checker.rules import calculus as rules
from ...checker.workspace import remembered
from ..notebook import Reason, by
from ..sampling import is_plausible, sampled_signs
from ..search import Search, noted
from .roots import solve
from .splitting import landmarks, partition, seems_zero_at, split, successor

MOST_TERMS_DIFFERENTIATED = 150


class Slope(NamedTuple):
    """The derivative in v of a function divided by a divisor."""

    v: Kernel
    divisor: Function
    quotient: Function
    slope: Function


def monotone(goal: Goal, search: Search) -> Reason | None:
    for slope in _slopes(goal.f, goal.box, search.shallow()):
        try:
            if reason := _from_the_ends(slope, goal, search):
                return reason
        except Stuck:
            continue
    return None


def by_pieces(goal: Goal, search: Search) -> Reason | None:
    """Cut the box where the function turns or touches zero, and prove each piece."""
    for v, g in _curves(goal.f, goal.box, search.shallow()):
        with suppress(Stuck):
            if reason := _along(goal, v, g, search):
                return reason
    return None


def _along(goal: Goal, v: Kernel, g: Function, search: Search) -> Reason | None:
    """Cut at the zeros of g for as long as that is possible."""
    f, box, strict = goal
    can_cut = v in box.variables and g.variables <= f.variables
    found = split(g, box, search.shallow(), [v]) if can_cut else None
    for piece in cut(box, *found)[: 2 + strict] if found else ():
        part = Goal(substitute(f, *piece), piece.box, strict)
        further = _along(part, successor(v, box, piece), substitute(g, *piece), search)
        if not (noted(part, further) or search.below().shows(part)):
            return None
    return found and by(rules.cutting, name=found.v, root=found.root)


def _curves(f: Function, box: Box, search: Search) -> Iterator[tuple[Kernel, Function]]:
    """Functions, each with a variable to solve for, whose zeros cut the box in different ways."""
    turning = [(slope.v, slope.slope) for slope in _slopes(f, box, search)]
    touching = [(v, lone(v) - place) for v in box.variables for place in landmarks(f, v, box)]
    divisors = [(v, divisor) for v in box.variables for divisor in _divisors(f, v)]
    signs = [(v, lone(v)) for v in box.variables]
    seen = set()
    for v, g in chain(touching, turning, divisors, signs, _mirrored(f, box, search)):
        if {-1, 1} <= sampled_signs(g, box) and len(pieces := partition(g, v, box, search)) > 1:
            key = tuple((piece.box, *piece.images.values()) for piece in pieces)
            if key not in seen:
                seen.add(key)
                yield v, g


def _mirrored(f: Function, box: Box, search: Search) -> Iterator[tuple[Kernel, Function]]:
    """A zero of f, a place where a higher derivative changes sign, and the zero's mirror image."""
    for v in box.variables if len(box.ranges) > 1 and search.depth else ():
        for zero in landmarks(f, v, box):
            third = derivative(derivative(derivative(f, v), v), v)
            with suppress(Stuck):
                for middle in solve(third, v, box, search):
                    mirror = 2 * middle - zero
                    if seems_zero_at(f, v, mirror, box):
                        yield v, (lone(v) - zero) * (lone(v) - middle) * (lone(v) - mirror)


@remembered
def _slopes(f: Function, box: Box, search: Search) -> list[Slope]:
    """The derivatives worth a try, the simplest first."""
    if f.size > MOST_TERMS_DIFFERENTIATED:
        return []
    found = []
    for v in box.variables:
        for divisor in dict.fromkeys([number(1), *_divisors(f, v)]):
            if direction := search.sign(divisor, box):
                quotient = f / (direction * divisor)
                found.append(Slope(v, direction * divisor, quotient, derivative(quotient, v)))
    return sorted(found, key=lambda slope: _complexity(slope.slope))


def _complexity(f: Function) -> tuple[int, int]:
    factors = [factor for factor, times in f.factors[1] if times % 2 and factor.size > 2]
    moving = {a for g in factors for a in g.kernels if a.variables and a.kind is not Kind.VARIABLE}
    return len(moving), sum(factor.size for factor in factors)


def _divisors(f: Function, v: Kernel) -> list[Function]:
    """Coefficients to divide by, so that differentiation removes a term."""
    found, waves = [], sum(atom.kind in WAVES for atom in f.kernels)
    for atom in f.kernels:
        if v in atom.variables and atom is not v and (atom.kind not in WAVES or waves <= 2):
            terms = f.coefficients(atom)
            top = max(terms)
            is_power = atom.kind in POWERS
            found += (
                [terms[min(terms)], terms[top] * lone(atom) ** top] if is_power else [terms[top]]
            )
    moving = ([g**k for g, k in divisor.factors[1] if v in g.variables] for divisor in found)
    return [math.prod(factors, start=number(1)) for factors in moving if factors]


def _from_the_ends(slope: Slope, goal: Goal, search: Search) -> Reason | None:
    v, divisor, quotient, rate = slope
    box, inner = goal.box, search.below()
    signs = sampled_signs(rate, box) - {0}
    if not signs:
        value = substitute(quotient, {v: box.centre[v]}, box)
        is_shown = Signs(inner, box).vanishes(rate) and inner.prove(value, box, goal.strict)
        return by(rules.constant, name=v, divisor=divisor) if is_shown else None
    direction = sum(signs)
    ends = [End(box, v, inward) for inward in signs]
    limits = [_limit(quotient, end, search.shallow()) for end in ends]
    if -math.inf in limits:
        return None
    finite = [value for value in limits if isinstance(value, Function)]
    # A strict goal needs strict growth, or else a positive start.
    for steep, above in [(True, False), (False, True)] if goal.strict else [(False, False)]:
        if not all(is_plausible(Goal(value, box, above)) for value in finite):
            continue
        shape = {"name": v, "divisor": divisor, "steep": steep}
        if direction and inner.prove(direction * rate, box, steep):
            reason = by(rules.monotone, rises=direction > 0, **shape)
        elif not direction and (positive := _peak(v, Goal(rate, box, steep), inner)):
            reason = by(rules.single_peak, slope_divisor=positive, **shape)
        else:
            continue
        if all(inner.prove(value, box, above) for value in finite):
            return reason
    return None


def _peak(v: Kernel, slope: Goal, search: Search) -> Function | None:
    """A positive function, divided by which the slope falls: so it never turns from - to +."""
    rate, box, strict = slope
    core = rate.numerator * box.constant_sign(rate.denominator)
    for factor, times in rate.factors[1]:
        if direction := search.shallow().sign(factor, box):
            core /= (direction * factor) ** times
    options = [(rate, derivative(rate, v))]
    options += [(s.quotient, s.slope) for s in _slopes(core, box, search.shallow()) if s.v is v]
    return next((rate / g for g, second in options if search.prove(-second, box, strict)), None)


@remembered
def _limit(f: Function, end: End, search: Search) -> Function | float:
    return limit(f, end, partial(search.sign, box=end.box))
