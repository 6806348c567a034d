"""Cutting a box into boxes, along a curve on which a function is zero."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from flint import arb, fmpq

from ...checker.algebra.boxes import HALF, Box, Piece, cut, gaps_to_ends
from ...checker.algebra.elementary import substitute
from ...checker.algebra.enclosures import Values
from ...checker.algebra.functions import Function, lone, number
from ...checker.algebra.kernels import Kernel
from ...checker.algebra.translation import Undetermined
from ...checker.exceptions import Stuck
from ...checker.workspace import remembered
from ..sampling import values_at
from ..search import Search
from . import line
from .roots import known_sign, scan, solve

MOST_PIECES = 16


class Cut(NamedTuple):
    """A curve v = root, which lies inside the range of v everywhere."""

    v: Kernel
    root: Function


def split(f: Function, box: Box, search: Search, order: list[Kernel]) -> Cut | None:
    """A cut, on whose pieces f is nearer to having one sign.

    The variables of `order` are tried in turn as the one to solve for.
    """
    factors = [factor for factor, _ in f.factors[1] if not search.sign(factor, box)]
    obstacles: list[Function] = []
    for guesses in (solve, _guess):
        for factor in factors:
            for v in (v for v in order if v in factor.variables):
                try:
                    for root in guesses(factor, v, box, search):
                        if _is_inside(root, v, box, search):
                            return Cut(v, root)
                except Undetermined as needed:
                    if v not in needed.f.variables:
                        obstacles.append(needed.f)
                except Stuck:
                    continue
        # Each obstacle has fewer variables than f, so this ends.
        for obstacle in sorted(obstacles, key=lambda g: (len(g.variables), g.size)):
            rest = [*order, *(v for v in box.variables if v not in order)]
            if found := split(obstacle, box, search, rest):
                return found
        obstacles.clear()
    return None


def successor(v: Kernel, box: Box, piece: Piece) -> Kernel:
    """The variable of a piece that stands for v."""
    new = [w for w in piece.box.variables if w not in box.variables]
    return new[0] if new and v in piece.images else v


def partition(f: Function, v: Kernel, box: Box, search: Search) -> list[Piece]:
    """The pieces after splitting in v for as long as that is possible."""
    done, pending = [], [(f, v, Piece({}, box))]
    while pending and len(done) + len(pending) <= MOST_PIECES:
        g, u, piece = pending.pop(0)
        found = split(g, piece.box, search, [u]) if u in piece.box.variables else None
        if found is None:
            done.append(piece)
        for part in cut(piece.box, *found) if found else ():
            images = {w: substitute(image, *part) for w, image in piece.images.items()}
            kept = {w: image for w, image in part.images.items() if w in box.variables}
            moved = Piece(kept | images, part.box)
            pending.append((substitute(g, *part), successor(u, piece.box, part), moved))
    return [] if pending else done


def _is_inside(root: Function, v: Kernel, box: Box, search: Search) -> bool:
    gaps = gaps_to_ends(root, box[v])
    if any(search.sign(gap, box) != 1 and search.prove(-gap, box) for gap in gaps):
        return False
    return all(known_sign(gap, box, search) > 0 for gap in gaps)


def _guess(f: Function, v: Kernel, box: Box, search: Search) -> Iterator[Function]:
    if len(f.variables) > 1:
        return landmarks(f, v, box)
    touching = (zero for g in (f, -f) for zero in line.zeros(g, box.only({v}), search))
    return chain(scan(f, box), touching)


def landmarks(f: Function, v: Kernel, box: Box) -> Iterator[Function]:
    """Simple values of v, such as 1 or another variable, at which f seems to be zero."""
    others = [lone(u) for u in box.variables if u is not v and u in f.variables]
    guesses = [number(c) for c in (0, 1, -1, HALF)]
    for u in others:
        guesses += [u, -u, 1 - u, u**2]
        guesses += [1 / u] if box[u.kernels[0]].low in (0, 1) else []
    return (guess for guess in guesses if seems_zero_at(f, v, guess, box))


def seems_zero_at(f: Function, v: Kernel, place: Function, box: Box) -> bool:
    for probe in _probes(box):
        given = {u: probe.known[u] for u in box.variables} | {v: probe(place)}
        if not abs(Values(given)(f)) < arb(10) ** -80:
            return False
    return True


@remembered
def _probes(box: Box) -> list[Values]:
    count = len(box.ranges)
    return [values_at(box, [fmpq(3 + k + j, 11 + 3 * k) for k in range(count)]) for j in (0, 3)]
