"""The sample points that steer the search."""

import random
from collections.abc import Collection

from flint import arb, fmpq

from ..checker.algebra.boxes import HALF, Box, Range
from ..checker.algebra.enclosures import Values, ball, certain_sign, sign_at
from ..checker.algebra.functions import Function
from ..checker.algebra.goals import Goal
from ..checker.workspace import remembered

_INNER = [HALF, fmpq(1, 3), fmpq(2, 3), fmpq(1, 5), fmpq(6, 7), fmpq(5, 11), fmpq(8, 13)]
_OUTER = [s for k in (17, 101, 4099) for s in (fmpq(1, k), 1 - fmpq(1, k))]
INNER_SAMPLES = len(_INNER)
HALVINGS = 40
STARTS = 2

_end_ball = remembered(ball)


def values_at(box: Box, shares: Collection[fmpq | arb]) -> Values:
    """The values of functions at the point that lies some shares of the way along each range."""
    pairs = zip(box.ranges, shares, strict=True)
    return Values({v: span.place(arb(share), _end_ball) for (v, span), share in pairs})


def lies_in(constant: Function, span: Range) -> bool:
    """Whether balls show that a constant lies inside a range."""
    low, high, x = span.low, span.high, ball(constant)
    return (low is None or ball(low) < x) and (high is None or x < ball(high))


@remembered
def sample_shares(dimension: int) -> list[tuple[fmpq, ...]]:
    """Points of the unit cube. The first INNER_SAMPLES keep well away from its faces."""
    if dimension < 2:
        return [(share,) for share in _INNER + _OUTER] if dimension else [()]
    draw = random.Random(0)
    inner = [tuple(draw.choices(_INNER, k=dimension)) for _ in range(INNER_SAMPLES - 2)]
    outer = [tuple(draw.choices(_INNER + 2 * _OUTER, k=dimension)) for _ in range(36)]
    return [(HALF,) * dimension, (_INNER[2],) * dimension, *inner, *outer]


@remembered
def _sample(box: Box, index: int) -> Values:
    return values_at(box, sample_shares(len(box.ranges))[index])


def sampled_signs(f: Function, box: Box) -> frozenset[int]:
    """The signs seen at sample points, with 0 for a likely zero."""
    if f.lead < 0:
        return frozenset(-sign for sign in sampled_signs(-f, box))
    return _sampled_signs(f, box.only(f.variables))


@remembered
def _sampled_signs(f: Function, box: Box) -> frozenset[int]:
    seen = set()
    if not box.ranges:
        return frozenset([sign_at(f, {}) or 0])
    for index in range(len(sample_shares(len(box.ranges)))):
        value = _sample(box, index)(f)
        found = certain_sign(value)
        if found or (index < INNER_SAMPLES and value.rad() < 1e-80):
            seen.add(found or 0)
        if {-1, 1} <= seen:
            break
    return frozenset(seen)


def is_plausible(goal: Goal) -> bool:
    """Whether the samples leave a hope of proving the goal."""
    f, box, strict = goal
    if not goal.known:
        return sampled_signs(f, box).isdisjoint({-1, 0} if strict else {-1})
    if any(relation == "=" for _, relation in goal.known):
        return True
    samples = (_sample(box, index) for index in range(len(sample_shares(len(box.ranges)))))
    return not any(
        (at(f) < 0 or (strict and f == 0)) and all(at(g) > 0 for g, _ in goal.known)
        for at in samples
    )


@remembered
def lowest_point(f: Function, box: Box) -> tuple[list[fmpq], arb]:
    """The shares and the value at a low point, by a search along the axes from the samples."""

    def height(shares: list[fmpq]) -> arb:
        value = values_at(box, shares)(f)
        return value.mid() if value.is_finite() else arb.pos_inf()

    found = []
    for shares in sorted(map(list, sample_shares(len(box.ranges))), key=height)[:STARTS]:
        least = height(shares)
        for step in (fmpq(1, 2**k) for k in range(2, HALVINGS)):
            for axis in range(len(shares)):
                for move in (step, step, -step, -step):
                    tried = [*shares[:axis], shares[axis] + move, *shares[axis + 1 :]]
                    if 0 < tried[axis] < 1 and (value := height(tried)) < least:
                        shares, least = tried, value
        found.append((shares, least))
    return min(found, key=lambda entry: entry[1])
