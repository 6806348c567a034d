"""Rules for polynomials, and for functions that are polynomials in their kernels."""

import math
from collections.abc import Iterator
from itertools import accumulate, permutations

from ..algebra.boxes import Box, Range, gaps_to_ends
from ..algebra.cylinders import is_polynomial, leading_and_discriminant, negative_point
from ..algebra.elementary import substitute
from ..algebra.functions import Function, lone, number, variable
from ..algebra.goals import Goal, Signs
from ..algebra.kernels import WAVES, Kernel, Kind, kernel
from ..algebra.translation import range_of
from ..checking import Facts, rule
from ..exceptions import require
from ..language.terms import Term
from ..workspace import tick

MOST_ORDERED = 200_000  # The terms of all orders together.


@rule
def root_isolation(facts: Facts, goal: Goal, place: int | None) -> None:
    """A polynomial is not negative at one point of each open cell on which its sign is constant.

    A zero would then be a multiple root in each variable. So a strict goal needs, for the variable
    at `place`, a leading coefficient and a discriminant that have no zero.
    """
    f, box, strict = goal
    require(is_polynomial(f) and negative_point(f, box) is None, "it may be negative")
    if strict:
        require(place in range(len(f.kernels)), "a strict goal needs a variable")
        for g in leading_and_discriminant(f, place or 0):
            Signs(facts, box).direction(g)


@rule
def orderings(facts: Facts, goal: Goal, with_one: bool) -> None:
    """A weak goal for a polynomial in positive variables, from the same in each of their orders.

    In the order x < y < z they become x, x + y and x + y + z. Ties follow by continuity. For 1 to
    take part in the order, the polynomial is first made homogeneous with one more variable. An
    order that leaves no negative coefficient needs no premise.
    """
    require(not goal.strict and can_be_ordered(goal, with_one), "its variables cannot be ordered")
    facts.need(*in_each_order(goal.f, goal.box, with_one))


def can_be_ordered(goal: Goal, with_one: bool) -> bool:
    is_orthant = all(span == (0, None) for _, span in goal.box.ranges)
    count, degree = len(goal.box.ranges) + with_one, int(goal.f.top.total_degree())
    terms = math.comb(degree + count - 1, count - 1) if count else 0
    return is_polynomial(goal.f) and is_orthant and terms * math.factorial(count) <= MOST_ORDERED


def in_each_order(f: Function, box: Box, with_one: bool) -> Iterator[Goal]:
    if with_one:
        one = box.fresh(variable("one"))
        box = Box((*box.ranges, (one, Range(number(0), None))))
        f = substitute(f, {v: lone(v) / lone(one) for v in f.kernels}, box).numerator
    for sums in permutations(accumulate(f.ring.context.gens())):
        ordered = f.top.compose(*sums)
        tick(len(ordered) // 8)
        if min(ordered.coeffs()) < 0:
            yield Goal(f.polynomial(ordered), box)


@rule
def relaxation(facts: Facts, goal: Goal, ranges: list[tuple[Term | None, Term | None]]) -> None:
    """From the goal with a new variable for each kernel, in a range that holds the kernel's values.

    A sine and a cosine become a point of the circle, and a sine alone lies between -1 and 1. They
    reach the ends of those ranges, so the goal must then be weak, and follows by continuity.
    """
    f, box, strict = goal
    images: dict[Kernel, Function] = {}
    spans: dict[Kernel, Range] = {}
    require(f.denominator == 1, "it has a denominator")
    for atom, ends in zip(f.kernels, ranges, strict=True):
        twin = kernel(Kind.COS, atom.argument, atom.n) if atom.kind in WAVES else atom
        t = variable(f"t{f.kernels.index(twin if twin in f.kernels else atom)}")
        images[atom], spans[t] = lone(t), range_of(facts, *ends)
        if atom.kind not in WAVES:
            for gap in gaps_to_ends(lone(atom), spans[t]):
                Signs(facts, box).need(gap, True)
        elif twin in f.kernels:
            top = 2 * lone(t) if atom.kind is Kind.SIN else 1 - lone(t) ** 2
            images[atom], spans[t] = top / (1 + lone(t) ** 2), Range()
        else:
            spans[t] = Range(number(-1), number(1))
        require(not (strict and atom.kind in WAVES), "a wave reaches the ends of its range")
    Signs(facts, Box(tuple(spans.items()))).need(f.evaluate(images.__getitem__, number), strict)
