"""Functions of one variable: expansions near the ends and the zeros, and Taylor models between."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from flint import arb, fmpq

from ...checker.algebra.boxes import Box, cut
from ...checker.algebra.elementary import substitute
from ...checker.algebra.enclosures import Values, ball, dyadic, simplest_between, taylor
from ...checker.algebra.expansions import TooShort
from ...checker.algebra.functions import Function, number
from ...checker.algebra.goals import Goal
from ...checker.algebra.limits import LENGTHS, End
from ...checker.exceptions import Stuck
from ...checker.rules.balls import LARGEST_REACH, expansion_at, is_positive_between, taylor_cover
from ...checker.rules.calculus import cutting
from ...checker.workspace import remembered
from ..notebook import Reason, by
from ..sampling import lies_in, sampled_signs
from ..search import Search, noted
from .roots import closed_forms

MOST_INTERVALS = 3_000
MOST_ZEROS = 12
NARROW_BITS = 7
NARROWEST_BITS = 300
# An expansion's reach k is the distance 2^-k from its end within which it holds.
REACHES = (2, 3, 5, 8, 16, 32, 64, 128, 256, LARGEST_REACH)
WIDEST_WITHOUT_TERMS = 3


class Survey(NamedTuple):
    """A cover that shows a function positive, or its first zero, or a point in the way."""

    cover: Reason | None = None
    zero: Function | None = None
    doubt: fmpq | None = None


def on_a_line(goal: Goal, search: Search, most_zeros: int = MOST_ZEROS) -> Reason | None:
    f, box, strict = goal
    if len(box.ranges) != 1:
        return None
    cover, zero, _ = survey(f, box, search)
    if zero is None or strict or not most_zeros:
        return cover
    sides = (Goal(f, piece.box) for piece in cut(box, box.variables[0], zero)[:2])
    is_shown = all(noted(side, on_a_line(side, search, most_zeros - 1)) for side in sides)
    return by(cutting, name=box.variables[0], root=zero) if is_shown else None


def surveys(f: Function, box: Box, search: Search, most: int = MOST_ZEROS) -> Iterator[Survey]:
    """Those of a line, and of the lines on both sides of each zero."""
    yield (found := survey(f, box, search))
    for piece in cut(box, box.variables[0], found.zero)[:2] if found.zero and most else ():
        yield from surveys(f, piece.box, search, most - 1)


def zeros(f: Function, box: Box, search: Search) -> Iterator[Function]:
    """Points at which a function that is not negative touches zero."""
    return (found.zero for found in surveys(f, box, search) if found.zero is not None)


def survey(f: Function, box: Box, search: Search) -> Survey:
    return _survey(f, box, search.for_constants())


@remembered
def _survey(f: Function, box: Box, search: Search) -> Survey:
    try:
        return _covered(f, box, search) if sampled_signs(f, box) - {0} == {1} else Survey()
    except Stuck:
        return Survey()


def _covered(f: Function, box: Box, search: Search) -> Survey:
    ((v, span),) = box.ranges
    (start, low), (stop, high) = (_clear_of(f, End(box, v, inward), search) for inward in (1, -1))
    points, pending, narrow = [start], [stop] * (start < stop), fmpq(1, 2**NARROW_BITS)
    for _ in range(MOST_INTERVALS):
        if not pending:
            return Survey(by(taylor_cover, points=points, low=low, high=high))
        a, b = points[-1], pending[-1]
        if is_positive_between(f, v, a, b):
            points.append(pending.pop())
            continue
        middle, width = _middle(a, b), (b - a) / (1 + abs(a) + abs(b))
        if Values({v: arb(middle)})(f) < 0 or width < fmpq(1, 2**NARROWEST_BITS):
            return Survey(doubt=middle)
        if width < narrow:
            narrow = width / 2**NARROW_BITS
            for zero in closed_forms(f, v, arb(middle)):
                if lies_in(zero, span) and search.sign(substitute(f, {v: zero}, Box()), Box()) == 0:
                    return Survey(zero=zero)
        pending.append(middle)
    return Survey(doubt=points[-1])


def _clear_of(f: Function, end: End, search: Search) -> tuple[fmpq, tuple[int, int] | None]:
    """A number from which Taylor models may start, and the expansion that leads up to it."""
    edge, near = end.place, None
    if edge is None or not taylor(f, end.v, ball(edge), 1)[0] > 0:
        near = _positive_expansion(f, end, search)
        edge = end.at_distance(number(fmpq(1, 2 ** near[1])))
    outer = arb.lower if end.inward > 0 else arb.upper
    return dyadic(outer(ball(edge))) if edge.kernels else edge.rational, near


def _positive_expansion(f: Function, end: End, search: Search) -> tuple[int, int]:
    """A length and a reach at which the expansion at an end is positive."""
    sign = partial(search.sign, box=Box())
    for length in LENGTHS:
        try:
            for reach in REACHES:
                found = expansion_at(f, end, length, reach, sign)
                if found.is_positive:
                    return length, reach
                if found.terms and sign(found.terms[0][1]) != 1:
                    raise Stuck("it is not positive near an end")
                if not found.terms and reach >= WIDEST_WITHOUT_TERMS:
                    break
            else:
                break
        except TooShort:
            continue
    raise Stuck("the sign near an end is not known")


def _middle(a: fmpq, b: fmpq) -> fmpq:
    """A short fraction about halfway between two, by ratio if they are far apart in size."""
    if a * b > 0 and not fmpq(1, 8) < a / b < 8:
        mean = dyadic(arb(a * b).sqrt()) * (1 if a > 0 else -1)
        return simplest_between(mean - abs(mean) / 8, mean + abs(mean) / 8)
    return simplest_between((9 * a + 7 * b) / 16, (7 * a + 9 * b) / 16)
