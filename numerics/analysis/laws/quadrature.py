"""Integrals of functions with one peak, in balls whose radius includes the rule's own error.

Arb's exponents are unbounded, so values such as exp(-1e12) need no scaling.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from flint import arb

from ....theory.core.exceptions import InputError
from ...evaluation.digits import round_ball
from ...evaluation.precision import working_precision

MAX_DIGITS = 200
MAX_HALVINGS = 11
MAX_NODES = 2**15
MAX_SEARCH_STEPS = 2000

Function = Callable[[arb], arb]


class Unsettled(ArithmeticError):
    """A search or a sum did not converge at the working precision."""


class Peak(NamedTuple):
    """A place near a function's top, a distance over which it falls by about e, and its value."""

    place: arb
    width: arb
    height: arb


def settle(compute: Function, digits: int) -> Decimal:
    """A value rounded to that many digits, from a function of the relative tolerance to aim at."""
    if not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"digits must be between 1 and {MAX_DIGITS}, not {digits}.")
    for attempt in range(5):
        with working_precision(4 * digits + 384 * 2**attempt):
            try:
                rounded = round_ball(compute(arb(10) ** -(digits + 1 + attempt)), digits)
            except Unsettled:
                continue
        if rounded is not None:
            return rounded
    raise InputError(f"An integral did not settle to {digits} digits here. Ask for fewer.")


def find_peak(function: Function, start: arb, step: arb) -> Peak:
    """Climb a positive function with one peak, doubling the step while it gains."""

    def height(place: arb) -> arb:
        value = function(place)
        if not value > 0:
            raise Unsettled
        return value.mid()

    place, step = start.mid(), step.mid()
    top, narrowed = height(place), False
    for _ in range(MAX_SEARCH_STEPS):
        sides = [(place - step).mid(), (place + step).mid()]
        heights = [height(side) for side in sides]
        fall = (top / min(heights)).log()
        if max(heights) > top:
            place, top = sides[heights[1] > heights[0]], max(heights)
            step *= 2
        elif fall > 1:
            step, narrowed = step / 2, True
        elif fall < 0.1 and not narrowed:
            step *= 2
        else:
            return Peak(place, (step / fall.max(arb(0.1)).sqrt()).mid(), top)
    raise Unsettled


def integrate_peak(function: Function, peak: Peak, tolerance: arb) -> arb:
    """The integral over the real line, to a relative tolerance."""

    def both_sides(t: arb) -> arb:
        # Nodes spread out with distance, so that a slow tail costs few of them.
        sinh, cosh = (t / 3).sinh_cosh()
        offset = 3 * peak.width * sinh
        return (function(peak.place - offset) + function(peak.place + offset)) * peak.width * cosh

    return half_line(both_sides, arb(1), tolerance)


def half_line(
    function: Function,
    step: arb,
    tolerance: arb,
    envelope: Function | None = None,
) -> arb:
    """The positive integral over t ≥ 0 of an even analytic function with an exponential tail.

    The trapezoidal rule squares its error at each halving of the step, so the last change is a
    generous estimate of it, and joins the radius. A function that oscillates needs an `envelope`.
    """
    function = cache(function)
    envelope = envelope or function
    total = function(arb(0)) * step / 2
    nodes, tail = 0, arb.pos_inf()
    while not 16 * tail.mid() <= (tolerance * total).mid():
        nodes += 1
        total += function(nodes * step) * step
        tail = abs(envelope(nodes * step))
        if not total.is_finite() or nodes > MAX_NODES:
            raise Unsettled
    for _ in range(MAX_HALVINGS):
        step, nodes, coarse = step / 2, 2 * nodes, total
        total = coarse / 2 + step * sum(function(k * step) for k in range(1, nodes, 2))
        change = abs(total.mid() - coarse.mid())
        if change.mid() <= (tolerance * total + total.rad()).mid():
            return total + arb(0, (change + tail).upper())
    raise Unsettled
