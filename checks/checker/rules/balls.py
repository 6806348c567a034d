"""Rules that cover a box with parts on which ball arithmetic shows a function positive."""

from itertools import pairwise

from flint import arb, fmpq

from ..algebra.boxes import Box
from ..algebra.elementary import derivative
from ..algebra.enclosures import Values, taylor
from ..algebra.expansions import Expansion, Germs
from ..algebra.functions import Function, number
from ..algebra.goals import Goal, Signs
from ..algebra.kernels import Kernel
from ..algebra.limits import End, Expander, Sign
from ..checking import Facts, rule
from ..exceptions import require
from ..language.terms import Term
from ..workspace import LONGEST_EXPANSION, remembered

TAYLOR_ORDER = 12
LARGEST_REACH = 1024
MOST_BOXES = 6_000
MOST_HALVINGS = 16


@rule
def taylor_cover(
    facts: Facts,
    goal: Goal,
    points: list[Term],
    low: tuple[int, int] | None,
    high: tuple[int, int] | None,
) -> None:
    """For one variable: Taylor models are positive between each rational point and the next.

    The points lead from end to end, except that near an end an expansion may be positive instead.
    It is given as (its number of terms, k), and holds within 2^-k of the end, or beyond ±2^k.
    """
    f, box, _ = goal
    require(len(box.ranges) == 1 and {p.op for p in points} == {"number"}, "it covers no line")
    (v,), signs = box.variables, Signs(facts, Box())
    for inward, near, point in ((1, low, points[0]), (-1, high, points[-1])):
        end = End(box, v, inward)
        edge = end.place
        if near is not None:
            length, reach = near
            require(0 < length <= LONGEST_EXPANSION and 2 <= reach <= LARGEST_REACH, "bad sizes")
            require(expansion_at(f, end, length, reach, signs.sign).is_positive, "it may be < 0")
            edge = end.at_distance(number(fmpq(1, 2**reach)))
        require(edge is not None, "an infinite end needs an expansion")
        signs.need(inward * (-number(point.label) + (edge or 0)))
    for a, b in pairwise(points):
        require(is_positive_between(f, v, a.label, b.label), "a Taylor model is not positive")


def expansion_at(f: Function, end: End, length: int, reach: int | None, sign: Sign) -> Expansion:
    return Expander(end, Germs(length, reach, sign)).expand(f).trimmed()


@remembered
def is_positive_between(f: Function, v: Kernel, a: fmpq, b: fmpq) -> bool:
    hull, centre = arb(a).union(arb(b)), arb((a + b) / 2).mid()
    if Values({v: hull})(f) > 0:
        return True
    # The coefficients are finite only if f is analytic on the whole hull, inside the box or not.
    hull = hull.union(centre)
    wide, exact = taylor(f, v, hull, TAYLOR_ORDER), taylor(f, v, centre, TAYLOR_ORDER)
    total, offset, power = arb(0), hull - centre, arb(1)
    for k in range(TAYLOR_ORDER + 1):
        # Taylor's theorem holds at each order, with the last coefficient taken over the interval.
        if total + wide[k] * power > 0:
            return True
        total, power = total + exact[k] * power, power * offset
    return False


@rule
def bisection(facts: Facts, goal: Goal) -> None:
    """No premise: a bounded box is halved until, on each part, f > 0 or a constraint fails."""
    require(is_bisected(goal), "halving the box does not show it")


@remembered
def is_bisected(goal: Goal) -> bool:
    f, box, _ = goal
    if not box.ranges or not all(span.bounded for _, span in box.ranges):
        return False
    needed = [g for g, _ in goal.known] + [-g for g, relation in goal.known if relation == "="]
    slopes = {v: derivative(f, v) for v in box.variables}
    pending, count = [({v: span.hull() for v, span in box.ranges}, 0)], 0
    while pending:
        (part, halvings), count = pending.pop(), count + 1
        values = Values(part)
        if values(f) > 0 or any(values(g) < 0 for g in needed):
            continue
        at_centre = Values({v: x.mid() for v, x in part.items()})
        changes = (values(slope) * (part[v] - part[v].mid()) for v, slope in slopes.items())
        # The mean value theorem. A ball reaches past the box, where f might jump.
        if sum(changes, at_centre(f)) > 0 and values.is_analytic(f):
            continue
        fails = at_centre(f) < 0 and all(at_centre(g) > 0 for g in needed)
        if fails or count > MOST_BOXES or halvings > MOST_HALVINGS * len(part):
            return False
        v = box.variables[halvings % len(part)]
        halves = (end.union(part[v].mid()) for end in (part[v].lower(), part[v].upper()))
        pending += [(part | {v: half}, halvings + 1) for half in halves]
    return True
