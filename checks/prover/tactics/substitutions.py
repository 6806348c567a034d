"""Changes of variable that map a box onto a box: scalings, shifts, and undoing a kernel."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations

from ...checker.algebra.boxes import HALF, Box, Piece, Range, cut
from ...checker.algebra.elementary import atan, derivative, pi, power, sin_cos, substitute
from ...checker.algebra.functions import Function, lone, number
from ...checker.algebra.goals import Goal
from ...checker.algebra.kernels import WAVES, Kernel, Kind
from ...checker.algebra.limits import End, limit
from ...checker.exceptions import Stuck
from ...checker.rules.calculus import cutting, substitution
from ...checker.workspace import remembered
from ..notebook import Reason, by
from ..search import Search, noted
from .roots import undo


def fewer_variables(goal: Goal, search: Search) -> Reason | None:
    """A homogeneous function, or one of differences, has a variable to spare."""
    for piece, g in _rescaled(goal.f, goal.box, search.shallow()):
        if _needs(g) < len(goal.box.ranges):
            return _through(piece, g, goal, search)
    return None


def in_squares(goal: Goal, search: Search) -> Reason | None:
    """An even polynomial is one in the square. Zero follows by continuity, for a weak goal."""
    f, box, strict = goal
    for v, span in box.ranges if len(box.ranges) > 1 else ():
        alone = [atom for atom in f.kernels if v in atom.variables] == [v]
        if (
            alone
            and span == (None, None)
            and not strict
            and not any(k % 2 for k in f.coefficients(v))
        ):
            t = box.fresh(v)
            target = box.replacing(v, t, Range(number(0), None))
            for side, half in zip((-1, 1), cut(box, v, number(0)), strict=False):
                piece = Piece({v: side * power(lone(t), HALF, target)}, target)
                part = Goal(f, half.box)
                if not noted(part, _through(piece, substitute(f, *piece), part, search)):
                    return None
            return by(cutting, name=v, root="0")
    return None


def without_plain_roots(goal: Goal, search: Search) -> Reason | None:
    """A positive variable whose nth root is taken becomes an nth power."""
    f, box, _ = goal
    target, images = box, {}
    for v, span in box.ranges if len(box.ranges) > 1 else ():
        orders = [a.n for a in f.all_kernels if a.kind is Kind.ROOT and a.argument == lone(v)]
        if orders and span == (0, None):
            t = Box(box.ranges + target.ranges).fresh(v)
            target, images[v] = target.replacing(v, t, span), lone(t) ** math.lcm(*orders)
    piece = Piece(images, target)
    return _through(piece, substitute(f, *piece), goal, search) if images else None


def rationalised(goal: Goal, search: Search) -> Reason | None:
    for piece in _undoings(goal.f, goal.box, search.shallow(), (Kind.ROOT, *WAVES)):
        g = substitute(goal.f, *piece)
        if _irrationals(g) < _irrationals(goal.f):
            return _through(piece, g, goal, search)
    return None


def _irrationals(f: Function) -> int:
    weights = {Kind.ROOT: 1, Kind.SIN: 1, Kind.COS: 1, Kind.ATAN: 100}
    return sum(weights.get(atom.kind, 0) for atom in _inner_kernels(f))


def simpler_kernels(goal: Goal, search: Search) -> Reason | None:
    f, box, _ = goal
    if len(box.ranges) < 2:
        return None
    options = [
        (piece, substitute(f, *piece))
        for piece in _undoings(f, box, search.shallow(), (Kind.EXP, Kind.LOG))
    ]
    for piece, g in [*options, *_rescaled(f, box, search.shallow())]:
        if _nesting(g) < _nesting(f) and (reason := _through(piece, g, goal, search.below())):
            return reason
    return None


def _through(piece: Piece, g: Function, goal: Goal, search: Search) -> Reason | None:
    if not search.prove(g, piece.box, goal.strict):
        return None
    spans = dict(zip(goal.box.variables, (span for _, span in piece.box.ranges), strict=True))
    changes = [(v, image, *spans[v]) for v, image in piece.images.items()]
    return search.for_constants().verified(goal, by(substitution, changes=changes))


def _needs(f: Function) -> int:
    return max((len(factor.variables) for factor, _ in f.factors[1]), default=0)


def _nesting(f: Function) -> int:
    """A measure of how far a function is from a polynomial."""
    atoms = [atom for atom in f.kernels if atom.variables and atom.kind is not Kind.VARIABLE]
    return sum(len(atom.variables) + _nesting(atom.argument) for atom in atoms)


def _inner_kernels(f: Function) -> list[Kernel]:
    return [atom for atom in f.all_kernels if atom.variables and atom.kind is not Kind.VARIABLE]


@remembered
def _rescaled(f: Function, box: Box, search: Search) -> list[tuple[Piece, Function]]:
    found = []
    for images in _linear_maps(f, box, search):
        target, renamed = box, {}
        for v, (times, shift) in images.items():
            t = Box(box.ranges + target.ranges).fresh(v)
            target, renamed[v] = target.replacing(v, t, box[v]), times * lone(t) + shift
        try:
            found.append((Piece(renamed, target), substitute(f, renamed, target)))
        except Stuck:
            continue
    return found


def _linear_maps(
    f: Function, box: Box, search: Search
) -> Iterator[dict[Kernel, tuple[Function, Function]]]:
    """Factors and shifts, free of the variables that they move, that keep each range as it is."""
    zero, one = number(0), number(1)
    cones = [v for v, span in box.ranges if all(end in (None, 0) for end in span)]
    lines = [v for v, span in box.ranges if span == (None, None)]
    for u in box.variables:
        direction = search.sign(lone(u), box)
        if direction and u in cones and len(cones) > 1:
            yield {v: (direction * lone(u), zero) for v in cones if v is not u}
        if others := [v for v in lines if v is not u]:
            yield dict.fromkeys(others, (one, lone(u)))
    for v, u in permutations(box.variables, 2):
        if v in cones and (direction := search.sign(lone(u), box)):
            yield {v: (direction * lone(u), zero)}
            yield {v: (direction / lone(u), zero)}
    for atom in _inner_kernels(f):
        for v in cones:
            slope = _slope_in(atom.argument, v)
            if slope and slope.variables and (direction := search.sign(slope, box)):
                yield {v: (direction / slope, zero)}


def _slope_in(u: Function, v: Kernel) -> Function | None:
    """The slope of a function that is linear in v."""
    if [atom for atom in u.kernels if v in atom.variables] != [v]:
        return None
    return None if v in u.partial(v).variables else u.partial(v)


def _undoings(f: Function, box: Box, search: Search, kinds: tuple[Kind, ...]) -> Iterator[Piece]:
    """New variables that make a kernel of one variable rational."""
    atoms = [a for a in _inner_kernels(f) if len(a.variables) == 1 and a.kind in kinds]
    for atom in atoms:
        (v,) = atom.variables
        t = box.fresh(v)
        for forward, backward in _inverse_pairs(atom, atoms, lone(t), box, search):
            sign = partial(search.sign, box=box)
            if direction := search.sign(derivative(forward, v), box):
                ends = (limit(forward, End(box, v, s), sign) for s in (direction, -direction))
                span = Range(*(end if isinstance(end, Function) else None for end in ends))
                target = box.replacing(v, t, span)
                yield Piece({v: backward(target)}, target)


def _inverse_pairs(
    atom: Kernel, atoms: list[Kernel], t: Function, box: Box, search: Search
) -> Iterator[tuple[Function, Callable[[Box], Function]]]:
    """t as a function of the kernel's variable v, and v as a function of t on a box."""
    (v,), u = atom.variables, atom.argument
    slope, squares = _slope_in(u, v), [a for a in atoms if a.kind is Kind.ROOT and a.n == 2]
    if atom.kind in WAVES:
        half = u / (2 * atom.n)
        if slope is not None and search.sign(pi() ** 2 / 4 - half**2, box) == 1:
            sine, cosine = sin_cos(half, box)
            yield sine / cosine, lambda _: lone(v) + (2 * atom.n * atan(t) - u) / slope
        return
    if slope is None:
        bend = _slope_in(derivative(u, v), v) if atom in squares else None
        if bend is not None and derivative(bend, v) == 0 and search.sign(bend, box) == 1:
            # Euler's: u = w² + c for a linear w, and t = w + √u.
            size = power(bend / 2, HALF, box)
            w = derivative(u, v) / (2 * size)
            if search.sign(w + lone(atom), box) == 1:
                yield w + lone(atom), lambda _: lone(v) + ((t - (u - w**2) / t) / 2 - w) / size
        return
    for other in squares if atom in squares else ():
        ratio = _slope_in(other.argument, v) if other.variables == {v} else None
        if ratio is not None and search.sign(ratio * slope, box) == -1:
            # √s and √(1 - s) are the sine and cosine of an angle, and t is its half's tangent.
            whole = u - other.argument * slope / ratio
            s = u / whole
            forward = power(s, HALF, box) / (1 + power(1 - s, HALF, box))
            yield forward, lambda _, c=whole: lone(v) + (c * (2 * t / (1 + t**2)) ** 2 - u) / slope
    yield lone(atom), lambda target: lone(v) + (undo(atom, t, target) - u) / slope
