"""Rules that follow a function along one variable, or change the box that it is on."""

import math

from ..algebra.boxes import Box, Piece, cut, gaps_to_ends
from ..algebra.elementary import derivative, substitute
from ..algebra.functions import Function, lone
from ..algebra.goals import Goal, Signs
from ..algebra.kernels import Kernel
from ..algebra.limits import End, limit
from ..algebra.translation import function_of, range_of, variable_of
from ..checking import Facts, rule
from ..exceptions import require
from ..language.terms import Term


def _divided(facts: Facts, f: Function, box: Box, divisor: Term) -> Function:
    positive = function_of(facts, box, divisor, f)
    Signs(facts, box).need(positive, True)
    return f / positive


def _need_limit(facts: Facts, f: Function, end: End, strict: bool) -> None:
    signs = Signs(facts, end.box)
    value = limit(f, end, signs.sign)
    if isinstance(value, Function):
        signs.need(value, strict)
    else:
        require(value > 0, "the limit is -∞")


@rule
def monotone(facts: Facts, goal: Goal, name: Term, divisor: Term, rises: bool, steep: bool) -> None:
    """For g = f/d with d > 0: from the sign of g′, and a limit ≥ 0 at the end where g is least.

    For a strict goal, g′ has no zero (it is `steep`) or the limit is positive.
    """
    f, box, strict = goal
    v, g, direction = variable_of(box, name), _divided(facts, f, box, divisor), 1 if rises else -1
    Signs(facts, box).need(direction * derivative(g, v), steep)
    _need_limit(facts, g, End(box, v, direction), strict and not steep)


@rule
def single_peak(
    facts: Facts, goal: Goal, name: Term, divisor: Term, slope_divisor: Term, steep: bool
) -> None:
    """For g = f/d with d > 0: from (g′/e)′ ≤ 0 for an e > 0, and a limit ≥ 0 at each end.

    Then g never falls and rises again. For a strict goal, (g′/e)′ < 0 or the limits are positive.
    """
    f, box, strict = goal
    v, g = variable_of(box, name), _divided(facts, f, box, divisor)
    slope = _divided(facts, derivative(g, v), box, slope_divisor)
    Signs(facts, box).need(-derivative(slope, v), steep)
    for inward in (1, -1):
        _need_limit(facts, g, End(box, v, inward), strict and not steep)


@rule
def constant(facts: Facts, goal: Goal, name: Term, divisor: Term) -> None:
    """For g = f/d with d > 0: from g′ = 0, and the same goal for g with its variable fixed."""
    f, box, strict = goal
    v, g, signs = variable_of(box, name), _divided(facts, f, box, divisor), Signs(facts, box)
    require(signs.vanishes(derivative(g, v)), "it need not be constant")
    signs.need(substitute(g, {v: box.centre[v]}, box), strict)


def pieces_of(facts: Facts, box: Box, v: Kernel, root: Function) -> list[Piece]:
    """The pieces below, above and on v = root, with the premise that the root is in range."""
    require(v not in root.variables, "the place of a cut depends on its variable")
    for gap in gaps_to_ends(root, box[v]):
        Signs(facts, box).need(gap, True)
    return cut(box, v, root)


@rule
def cutting(facts: Facts, goal: Goal, name: Term, root: Term) -> None:
    """From the goal below and above a root. On it, a weak goal follows by continuity."""
    f, box, strict = goal
    pieces = pieces_of(facts, box, variable_of(box, name), function_of(facts, box, root, f))
    for piece in pieces if strict else pieces[:2]:
        Signs(facts, piece.box).need(substitute(f, *piece), strict)


@rule
def substitution(
    facts: Facts, goal: Goal, changes: list[tuple[Term, Term, Term | None, Term | None]]
) -> None:
    """From the goal after changes v = φ(v′), each given as (v, φ, the ends of the range of v′).

    Each φ is strictly monotone in its own new variable, has no other new one, and has the ends of
    v as its limits. So the new box maps onto the old one.
    """
    f, box, strict = goal
    target, moved = box, []
    for name, image, low, high in changes:
        v = variable_of(box, name)
        t = Box(box.ranges + target.ranges).fresh(v)
        target = target.replacing(v, t, range_of(facts, low, high))
        moved.append((v, t, image))
    signs, images = Signs(facts, target), {}
    for v, t, image in moved:
        images[v] = phi = function_of(facts, target, image)
        require(phi.variables - set(box.variables) == {t}, "a change has other new variables")
        direction = signs.direction(derivative(phi, t))
        for side, end in zip((1, -1), box[v], strict=True):
            value = limit(phi, End(target, t, side * direction), signs.sign)
            if isinstance(value, Function):
                require(end is not None and signs.vanishes(value - end), "an end is not reached")
            else:
                require(end is None and value == -side * math.inf, "an end is passed")
    signs.need(substitute(f, images, target), strict)


@rule
def interior(facts: Facts, goal: Goal, ranges: list[tuple[Term, Term | None, Term | None]]) -> None:
    """A weak goal, from the same on a smaller box whose closure holds the constrained points.

    Each (v, low, high) moves the ends of v that it names, to where a constraint v - low ≥ 0 or
    high - v ≥ 0 has them. The function is continuous there.
    """
    f, box, strict = goal
    require(not strict, "only a weak inequality passes to the closure")
    bounds = {constraint.g for constraint in goal.known}
    for name, low, high in ranges:
        v, new = variable_of(box, name), range_of(facts, low, high)
        require(bounds.issuperset(gaps_to_ends(lone(v), new)), "no constraint gives that end")
        for side, end in enumerate(new):
            if end is not None:
                box = pieces_of(facts, box, v, end)[1 - side].box
    Signs(facts, box).need(f)
