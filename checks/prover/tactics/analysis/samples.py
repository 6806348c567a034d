"""Seeded points at which some hypotheses seem to hold."""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations, islice

from flint import arb, fmpq

from ....checker.algebra.enclosures import dyadic, simplest_between
from ....checker.exceptions import Stuck
from ....checker.language.terms import OPPOSITES, Term, build, in_order
from ....checker.workspace import remembered
from .estimates import Point, estimate, truth

Exact = dict[Term, fmpq]

# The first point is generic: its values are positive where they may be, and meet no coincidence.
_GENERIC = [fmpq(p, 97) for p in (23, 31, 41, 59, 67, 131, 167, 229, 311)]
_SIMPLE = [fmpq(p, q) for p, q in ((1, 2), (1, 1), (2, 1), (3, 1), (1, 3), (3, 4), (3, 2), (5, 1))]
_EXTREME = [fmpq(p, q) for p, q in ((1, 10), (1, 100), (9, 10), (99, 100), (10, 1), (30, 1))]
# For some of the points, by their place, values to try for the first integer and for the others.
_LARGE = {2: (10**5, 12), 4: (3, 400), 7: (10**15, 10**6), 11: (400, 200)}
_ANALYTIC = ("sum", "product", "integral", "limit", "supremum", "infimum", "derivative")
_UNKNOWN = ("function", "quantity", "forall")


def balls(point: Mapping[Term, fmpq]) -> dict[Term, arb]:
    return {v: arb(value) for v, value in point.items()}


@remembered
def is_numerical(formula: Term) -> bool:
    """Whether its estimates mean anything."""
    return all(part.op not in _UNKNOWN for part in formula.walk())


@remembered
def is_plain(formula: Term) -> bool:
    """Whether it is quick to estimate, so that sample points are chosen to meet it."""
    return all(part.op not in (*_UNKNOWN, *_ANALYTIC) for part in formula.walk())


def simple_fraction(value: arb, slack: arb | None = None) -> fmpq:
    """The simplest fraction within some slack of a value."""
    middle, room = dyadic(value), dyadic((1 + abs(value)) * 1e-40 if slack is None else slack)
    return simplest_between(middle - room, middle + room)


def seems_true(formula: Term, point: Point) -> bool:
    try:
        return bool(truth(formula, point))
    except Stuck:
        return False


def points(given: tuple[Term, ...], symbols: frozenset[Term], tries: int = 150) -> Iterator[Exact]:
    """Different points: a generic one, then simple ones, and then also extreme ones."""
    usable = list(filter(is_plain, given))
    variables = [v for v in in_order(symbols.union(*(f.free for f in given))) if v.op == "variable"]
    is_whole = {v for v in variables if build("integer", v) in usable}.__contains__
    draw, seen = random.Random(0), []
    for attempt in range(tries if variables else 1):
        point: Exact = {}
        boldness = 0 if not seen and attempt < 30 else 1 if len(seen) < 6 and attempt < 40 else 2
        is_large = len(seen) in _LARGE and attempt < 40
        for v in variables if is_large and attempt < 20 else draw.sample(variables, len(variables)):
            settled = [f for f in usable if v in f.free and f.free <= {v, *point}]
            there = balls(point)
            options = _options(
                v, settled, there, draw, boldness, len(seen) in (1, 3) and attempt < 9
            )
            if is_large and is_whole(v):
                options.insert(0, fmpq(_LARGE[len(seen)][any(map(is_whole, point))]))
            elif len(seen) in (6, 8, 9) and attempt < 40 and draw.random() < 0.7:
                options.insert(0, fmpq(200 if len(seen) == 6 else 10**9))
            fits = (x for x in options if all(seems_true(f, {**there, v: arb(x)}) for f in settled))
            if (value := next(fits, None)) is None:
                break
            point[v] = value
        else:
            if point not in seen:
                seen.append(point)
                yield point


def _options(
    v: Term, settled: list[Term], there: Point, draw: random.Random, boldness: int, on_edge: bool
) -> list[fmpq]:
    """Values to try, around the places where a hypothesis that is linear in v would turn."""
    marks = []
    for formula in (f for f in settled if f.op in OPPOSITES):
        with suppress(Stuck):
            gap = formula.args[0] - formula.args[1]
            one, two = (estimate(gap, {**there, v: arb(x)}) for x in (1, 2))
            marks.append(simple_fraction(1 + one / (one - two)))
    is_whole = build("integer", v) in settled
    if is_whole:
        steps = [fmpq(k) for k in ((5, 6, 7, 9), (1, 2, 3, 4), (1, 2, 5, 8, 13, 30, 64))[boldness]]
    else:
        steps = (_GENERIC, _SIMPLE, _SIMPLE + _EXTREME)[boldness]
    shares = [step for step in (_GENERIC if is_whole else steps) if step < 1]
    between = [a + (b - a) * share for a, b in combinations(marks, 2) for share in shares]
    rising = [mark + step for mark in (0, *marks) for step in steps] + between
    falling = [mark - step for mark in (0, *marks) for step in steps]
    if boldness:
        groups = [marks * on_edge, rising + falling + [fmpq(0), *marks] * 2]
    else:
        taken = {simple_fraction(x) for x in there.values()}
        groups = [[x for x in rising if x > 0 and x not in taken], rising, falling, marks]
    options = [x for group in groups for x in draw.sample(group, len(group))]
    return [fmpq(x.floor()) for x in options] if is_whole else options


@remembered
def _drawn(
    given: tuple[Term, ...], symbols: frozenset[Term]
) -> tuple[list[Point], Iterator[Exact]]:
    return [], points(given, symbols, 90)


def few_points(given: tuple[Term, ...], symbols: frozenset[Term], count: int) -> Iterator[Point]:
    """The first of those points, each found once and only when it is needed."""
    variables = frozenset(v for v in symbols if v.op == "variable")
    found, source = _drawn(tuple(filter(is_plain, given)), variables)
    for place in range(count):
        if place == len(found):
            found += map(balls, islice(source, 1))
        yield from found[place : place + 1]
