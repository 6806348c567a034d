"""Signs of sines and cosines, from where their angles lie."""

import math
from itertools import combinations, permutations

from flint import fmpq

from ...checker.algebra.boxes import Box
from ...checker.algebra.elementary import pi, sin_cos, substitute
from ...checker.algebra.enclosures import ball, dyadic
from ...checker.algebra.functions import Function, lone
from ...checker.algebra.goals import Goal
from ...checker.algebra.kernels import WAVES, Kind
from ...checker.rules.signs import sines, small_angle, wave_extremes
from ...checker.workspace import remembered
from ..notebook import Reason, by
from ..search import Search
from .algebra import apart

MOST_WAVES = 8


@remembered
def angles_seen() -> dict[Function, Function]:
    """Angles as they were written, with their sines. A normal form has taken them apart."""
    return {}


def note_angle(u: Function, box: Box) -> None:
    sine, cosine = sin_cos(u, box)
    if u.variables and all(a.kind in WAVES or not a.variables for a in sine.kernels):
        angles_seen().update({u: sine, u + pi() / 2: cosine})


def known_waves(f: Function) -> list[tuple[Function, Function]]:
    """Angles and their sines, built from angles that f has. So they are analytic where f is."""
    waves = [atom for atom in f.kernels if atom.kind in WAVES]
    own = {atom.argument for atom in waves}
    found = {
        angle: sine
        for angle, sine in (angles_seen().items() if own else ())
        if all(term in own for _, term in angle.summands() if term.variables)
    }
    for atom in waves:
        if atom.variables:
            found.setdefault(
                atom.argument / atom.n + pi() / 2 * (atom.kind is Kind.COS), lone(atom)
            )
    return list(found.items())


def between_zeros(goal: Goal, search: Search) -> Reason | None:
    """A sine, or a difference of two, keeps its sign while its angles pass no multiple of π."""
    f, box, _ = goal
    waves = known_waves(f)
    options = [([angle], sine) for angle, sine in waves]
    for (u, first), (w, second) in combinations(waves[:MOST_WAVES], 2):
        options += [
            ([(u - s * w) / 2, (u + s * w + pi()) / 2], first - s * second) for s in (1, -1)
        ]
    for angles, product in options:
        if product != 0 and not (product / f).variables:
            turns = [(u, _half_turns(u, box)) for u in angles]
            gaps = (gap for u, k in turns for gap in (u - k * pi(), (k + 1) * pi() - u))
            if search.prove_all(Goal(gap, box, True) for gap in gaps):
                return search.verified(goal, by(sines, angles=turns))
    return None


def _half_turns(angle: Function, box: Box) -> int:
    return int(dyadic(ball(substitute(angle, box.centre, Box()) / pi())).floor())


def two_waves(goal: Goal, search: Search) -> Reason | None:
    """A sin u + B sin w is (A ± B) sin u + B (sin w ∓ sin u)."""
    f, box, strict = goal
    for (_, first), (_, second) in permutations(known_waves(f)[:MOST_WAVES], 2):
        b = _weight(f, second, first)
        if b is None or any(a.kind in WAVES for a in ((f - b * second) / first).kernels):
            continue
        for shared in (b * (second - first), b * (second + first)):
            if search.below().prove_all([Goal(shared, box), Goal(f - shared, box, strict)]):
                return apart(shared)
    return None


def _weight(f: Function, wave: Function, other: Function) -> Function | None:
    """The multiple of a wave that f holds, judged by a term that another wave lacks."""
    own = [atom for atom in wave.kernels if atom.kind in WAVES and atom not in other.kernels]
    if not own or not set(own) <= set(f.kernels):
        return None
    powers, part = max(wave.collect(own).items(), key=lambda entry: entry[0])
    weight = f.collect(own).get(powers, 0 * f) * wave.denominator / part
    return None if weight.denominator.variables or weight == 0 else weight


def at_extremes(goal: Goal, search: Search) -> Reason | None:
    f, box, strict = goal
    for atom in (atom for atom in f.kernels if atom.kind in WAVES and atom.variables):
        terms = f.coefficients(atom)
        goals = [Goal(terms.get(0, 0) + s * terms[max(terms)], box, strict) for s in (1, -1)]
        if max(terms) == 1 and search.below().prove_all(goals):
            return by(wave_extremes, place=f.kernels.index(atom))
    return None


def by_its_sine(goal: Goal, search: Search) -> Reason | None:
    """For a constant sum of arctangents that is very near zero."""
    f, box, strict = goal
    if f.variables or all(atom.kind is not Kind.ATAN for atom in f.kernels):
        return None
    weights = [abs(times) for times, term in f.summands() if term != pi()]
    times = fmpq(math.lcm(*(int(w.q) for w in weights)), math.gcd(*(int(w.p) for w in weights)))
    angle = f * times
    is_shown = abs(ball(angle)) < 1 and search.below().prove(sin_cos(angle, box)[0], box, strict)
    return by(small_angle, times=times) if is_shown else None
