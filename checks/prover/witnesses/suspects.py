"""Points at which a function may be negative, or zero. Each is checked before it counts."""

import itertools
import random
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from flint import arb, fmpq

from ....numerics.evaluation.precision import working_precision
from ...checker.algebra.boxes import HALF, Box, Piece, Point, cut
from ...checker.algebra.cylinders import is_polynomial, negative_point
from ...checker.algebra.elementary import derivative, exp, pi, substitute
from ...checker.algebra.enclosures import PRECISIONS, Values, ball, dyadic, taylor
from ...checker.algebra.expansions import TooShort
from ...checker.algebra.functions import Function, lone, number
from ...checker.algebra.goals import Goal
from ...checker.algebra.kernels import Kernel
from ...checker.algebra.limits import LENGTHS, End
from ...checker.algebra.translation import Undetermined
from ...checker.exceptions import Stuck
from ...checker.rules.balls import expansion_at
from ..budget import at_most
from ..sampling import INNER_SAMPLES, is_plausible, lies_in, lowest_point, sample_shares, values_at
from ..search import Search
from ..tactics import line
from ..tactics.angles import known_waves
from ..tactics.roots import solve
from ..tactics.splitting import landmarks, partition, split

DECADES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100, 150, 250, 500, 1000)
LARGEST_TOWER = 300
MOST_GRID_POINTS = 700
MOST_CRITICAL_PIECES = 40
DESCENTS = 6
MOST_CRESTS = 400
VALLEY_DECADES = 8
NEWTON_STEPS = 8
MOST_FROM_A_SOURCE = 4
WORK = {1: 5_000, 2: 30_000}


def sampled(box: Box) -> Iterator[Point]:
    return (box.point(shares) for shares in sample_shares(len(box.ranges)))


def scattered(box: Box, count: int) -> Iterator[Point]:
    draw = random.Random(count)
    for _ in range(count if box.ranges else 0):
        yield box.point([fmpq(draw.randrange(1, 997), 997) for _ in box.ranges])


def breaks(goal: Goal, point: Point) -> bool:
    """Whether the function is negative there or, for a strict goal, too small to tell from 0."""
    for bits in PRECISIONS[: 2 + (len(point) == 1)]:
        with working_precision(bits):
            value = Values({v: ball(point[v]) for v in goal.f.variables})(goal.f)
        if not value.contains(0) or not value.is_finite():
            return value < 0
    return goal.strict


def suspects(goal: Goal, box: Box, search: Search, effort: int) -> Iterator[Point]:
    """Effort 0 looks at the samples, 1 follows the function's structure, and 2 minimises it too."""
    f, own = goal.f, goal.box
    if effort == 0:
        points = () if is_plausible(goal) else sampled(own)
        yield from (box.centre | point for point in points if breaks(goal, point))
        return
    sources = [_along_axes, _by_subdivision, _near_ends, _on_a_grid, _critical, _beside_zeros]
    sources += [_at_crests, _along_valleys, _descend] if effort > 1 else []
    for source in sources if own.ranges else ():
        found: list[Point] = []
        with suppress(Stuck), at_most(WORK[effort] * (1 if len(own.ranges) > 1 else 10)):
            breaking = (point for point in source(f, own, search) if breaks(goal, point))
            found.extend(itertools.islice(breaking, MOST_FROM_A_SOURCE))
        yield from (box.centre | point for point in found)


def _along_axes(f: Function, box: Box, search: Search) -> Iterator[Point]:
    if len(box.ranges) > 2:
        yield box.point(lowest_point(f, box)[0])


def _by_subdivision(f: Function, box: Box, search: Search) -> Iterator[Point]:
    """The exact methods, which end at a negative point if they meet one."""
    signed = f.numerator * box.constant_sign(f.denominator)
    if len(box.ranges) == 1:
        for _, zero, doubt in line.surveys(signed, box, search):
            yield from ({box.variables[0]: number(x)} for x in (zero, doubt) if x is not None)
    if is_polynomial(signed) and (point := negative_point(signed, box)):
        yield box.centre | point


def _ladder(end: End, towers: bool) -> Iterator[Function]:
    low, high = end.box[end.v]
    unit = number(1) if low is None or high is None else high - low
    start = (high if end.inward > 0 else low) if end.place is None else None
    steps = (number(fmpq(1, 10**k)) for k in DECADES)
    if towers and end.place in (None, 0):
        steps = itertools.chain(steps, (exp(number(-(2**k))) for k in range(12, LARGEST_TOWER, 4)))
    return (end.at_distance(t * unit) + (start or 0) for t in steps)


def _leading_coefficient(f: Function, end: End, search: Search) -> Function:
    """A function of the other variables. Where it is not zero, f has its sign near the end."""
    for length in LENGTHS[:4]:
        with suppress(TooShort):
            if terms := expansion_at(f, end, length, None, partial(search.sign, box=end.box)).terms:
                return terms[0][1]
    raise Stuck("the leading term was not found")


def _near_ends(f: Function, box: Box, search: Search) -> Iterator[Point]:
    """Towards each end, from where the leading coefficient there is negative."""
    for v, inward in itertools.product(box.variables, (1, -1)):
        end, base = End(box, v, inward), box.without(v)
        starts: Iterator[Point] = iter([{}])
        if base.ranges:
            try:
                lead = Goal(_leading_coefficient(f, end, search), base)
            except Stuck:
                continue
            starts = itertools.chain(*(suspects(lead, base, search, effort) for effort in (0, 1)))
        for start in itertools.islice(starts, 2):
            points = (start | {v: place} for place in _ladder(end, towers=not base.ranges))
            yield from itertools.islice(filter(partial(breaks, Goal(f, box)), points), 2)


def _cut_at_zeros(f: Function, box: Box, search: Search) -> Iterator[Piece]:
    """The pieces on and beside a curve on which the function is zero, or turns."""
    for v in box.variables if len(box.ranges) > 1 else ():
        curves = [lone(v) - place for place in landmarks(f, v, box)] or [derivative(f, v)]
        pieces = (piece for g in curves for piece in partition(g, v, box, search))
        yield from (piece for piece in pieces if piece.box != box)


def _beside_zeros(f: Function, box: Box, search: Search) -> Iterator[Point]:
    for piece in _cut_at_zeros(f, box, search):
        g = substitute(f, *piece)
        inner = itertools.chain(sampled(piece.box), _near_ends(g, piece.box, search))
        if len(piece.box.ranges) < len(box.ranges):
            inner = itertools.chain(inner, suspects(Goal(g, piece.box), piece.box, search, 1))
        yield from (_image(piece, point, box) for point in inner)


def _along_valleys(f: Function, box: Box, search: Search) -> Iterator[Point]:
    """Minima in one variable as another nears an end. A sharp constant may fail only there."""
    for piece in itertools.chain([Piece({}, box)], _cut_at_zeros(f, box, search)):
        g, region = substitute(f, *piece), piece.box
        for (v, w), inward in itertools.product(
            itertools.permutations(region.variables, 2), (1, -1)
        ):
            for place in itertools.islice(_ladder(End(region, v, inward), False), VALLEY_DECADES):
                start = region.centre | {v: place}
                if lies_in(place, region[v]) and (lowest := _lowest(g, w, start, region)):
                    yield _image(piece, start | {w: lowest}, box)


def _lowest(f: Function, w: Kernel, start: Point, box: Box) -> Function | None:
    """A local minimum in w, by Newton's method."""
    fixed, x = {v: ball(value) for v, value in start.items()}, ball(start[w])
    for _ in range(NEWTON_STEPS):
        _, slope, bend = taylor(f, w, x, 2, fixed)
        if not bend > 0:
            return None
        x = (x - slope / (2 * bend)).mid()
    return found if abs(x) < 1e90 and lies_in(found := number(dyadic(x)), box[w]) else None


def _at_crests(f: Function, box: Box, search: Search) -> Iterator[Point]:
    """Where a sine or cosine is 1 or -1, outwards from the centre of the box."""
    angles = [angle for angle, _ in known_waves(f) if angle.variables <= set(box.variables)]
    for count, angle, v in itertools.product(range(MOST_CRESTS), angles, box.variables):
        fixed = {u: value for u, value in box.centre.items() if u is not v}
        middle = dyadic(ball(substitute(angle, box.centre, Box()) / pi())).floor()
        crest = pi() * (HALF + middle + (-1) ** count * ((count + 1) // 2))
        with suppress(Undetermined):
            roots = solve(substitute(angle, fixed, box) - crest, v, box, search)
            yield from (fixed | {v: root} for root in roots if lies_in(root, box[v]))


def _critical(f: Function, box: Box, search: Search) -> Iterator[Point]:
    """Points where the function or its derivatives vanish, one variable at a time."""
    budget = iter(range(MOST_CRITICAL_PIECES))

    def visit(g: Function, region: Box) -> Iterator[Point]:
        yield region.centre
        slopes = [(derivative(g, v), [v]) for v in region.variables if v in g.variables]
        for h, order in [(g, region.variables), *slopes]:
            if next(budget, None) is not None and (found := split(h, region, search, order)):
                for piece in reversed(cut(region, *found)):
                    inner = visit(substitute(g, *piece), piece.box)
                    yield from (_image(piece, point, region) for point in inner)
                return

    return visit(f, box)


def _image(piece: Piece, point: Point, box: Box) -> Point:
    return {v: substitute(piece.images.get(v, lone(v)), point, Box()) for v in box.variables}


def _on_a_grid(f: Function, box: Box, search: Search) -> Iterator[Point]:
    offsets = [fmpq(1, 10**k) for k in (2, 4, 8, 24, 64)]
    inner = [shares[0] for shares in sample_shares(1)[:INNER_SAMPLES]]
    shares = [*inner, *offsets, *(1 - t for t in offsets), *(HALF + t for t in offsets[1:3])]
    axes = [[span.place(number(share)) for share in shares] for _, span in box.ranges]
    draw, everything = random.Random(0), len(shares) ** len(axes) <= MOST_GRID_POINTS
    some = ([draw.choice(axis) for axis in axes] for _ in range(MOST_GRID_POINTS))
    for places in itertools.product(*axes) if everything else some:
        yield dict(zip(box.variables, places, strict=True))


def _descend(f: Function, box: Box, search: Search) -> Iterator[Point]:
    """Local minima, in coordinates that stretch each range over the whole line."""
    from scipy.optimize import minimize

    def shares(z: list[float]) -> list[arb]:
        return [1 / (1 + arb(-max(-60, min(60, float(c)))).exp()) for c in z]

    def height(z: list[float]) -> float:
        value = values_at(box, shares(z))(f)
        return float(value.asinh().mid()) if value.is_finite() else 1e9

    draw = random.Random(0)
    for _ in range(DESCENTS):
        start = min(([draw.gauss(0, 2) for _ in box.ranges] for _ in range(12)), key=height)
        options = {"xatol": 1e-12, "fatol": 0, "maxfev": 400}
        best = minimize(height, start, method="Nelder-Mead", options=options).x
        yield box.point([dyadic(share) for share in shares(best)])
