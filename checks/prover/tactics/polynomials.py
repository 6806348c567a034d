"""Polynomial inequalities, and inequalities that hold whatever values their kernels take."""

from ...checker.algebra.boxes import Box, Range
from ...checker.algebra.cylinders import is_polynomial, leading_and_discriminant, negative_point
from ...checker.algebra.enclosures import Values, rationals_around
from ...checker.algebra.functions import Function, lone, number
from ...checker.algebra.goals import Goal
from ...checker.algebra.inspection import evident_sign
from ...checker.algebra.kernels import WAVES, Kernel, Kind
from ...checker.rules.balls import bisection, is_bisected
from ...checker.rules.polynomials import (
    can_be_ordered,
    in_each_order,
    orderings,
    relaxation,
    root_isolation,
)
from ..notebook import Reason, by
from ..sampling import is_plausible
from ..search import Search, noted

MOST_BISECTED = 4
MOST_TERMS_RELAXED = 40


def as_polynomial(goal: Goal, search: Search) -> Reason | None:
    f, box, strict = goal
    if not is_polynomial(f) or negative_point(f, box) is not None:
        return None
    if not strict:
        return by(root_isolation, place=None)
    for place in reversed(range(len(f.kernels))):
        if all(search.sign(g, box) for g in leading_and_discriminant(f, place)):
            return by(root_isolation, place=place)
    return None


def is_homogeneous(f: Function) -> bool:
    return is_polynomial(f) and len({sum(powers) for powers in f.top.monoms()}) == 1


def by_orderings(goal: Goal, search: Search) -> Reason | None:
    """Successive difference substitution (Yang, 2005), until no coefficient is negative."""
    f, box, strict = goal
    with_one = not is_homogeneous(f)
    if strict or len(box.ranges) < 2 or not can_be_ordered(goal, with_one):
        return None
    for part in in_each_order(f, box, with_one):
        if not (search.depth and is_plausible(part)) or not (
            noted(part, by_orderings(part, search.below()))
            or (len(box.ranges) > 3 and search.below().shows(part))
        ):
            return None
    return by(orderings, with_one=with_one)


def by_bisection(goal: Goal, search: Search) -> Reason | None:
    """For a goal that is nowhere tight."""
    fewest = 1 if goal.known else 2
    is_apt = fewest <= len(goal.box.ranges) <= MOST_BISECTED and search.depth > 1
    return by(bisection) if is_apt and is_bisected(goal) else None


def as_relaxation(goal: Goal, search: Search) -> Reason | None:
    """Let each kernel be a variable of its own, over a range that holds its values."""
    f, box, _ = goal
    if is_polynomial(f) or not f.variables or f.size > MOST_TERMS_RELAXED:
        return None
    ranges = [_range(atom, box) for atom in f.kernels]
    return search.at_depth(max(search.depth - 1, 1)).verified(goal, by(relaxation, ranges=ranges))


def _range(atom: Kernel, box: Box) -> Range:
    if atom.kind is Kind.VARIABLE:
        return box[atom]
    if atom.kind in WAVES:
        return Range(number(-1), number(1))
    value = Values({v: span.hull() for v, span in box.ranges}).of_kernel(atom)
    low = high = None
    if value.is_finite():
        low, high = (number(end) for end in rationals_around(value))
    exponent = atom.kind is Kind.EXP and evident_sign(atom.argument, box)
    if exponent and exponent.strict:
        return Range(number(1), high) if exponent.sign > 0 else Range(number(0), number(1))
    found = evident_sign(lone(atom), box)
    if found and found.strict and not (value > 0 or value < 0):
        return Range(number(0), high) if found.sign > 0 else Range(low, number(0))
    return Range(low, high)
