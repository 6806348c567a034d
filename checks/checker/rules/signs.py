"""Rules that give the sign of a function by algebra.

A rule that does not speak of constraints ignores them, and shows its goal on the whole box.
"""

import math

from ..algebra.boxes import Box, Range
from ..algebra.elementary import exp, log, pi, sin_cos, substitute
from ..algebra.enclosures import ball
from ..algebra.functions import number, variable
from ..algebra.goals import Goal, Signs, Zero
from ..algebra.inspection import evident_sign
from ..algebra.kernels import WAVES
from ..algebra.translation import function_of
from ..checking import Facts, rule
from ..exceptions import require
from ..language.terms import Term


@rule
def evident(facts: Facts, goal: Goal) -> None:
    """No premise: f is 0, a ball around its values is positive, or no term of it is negative."""
    f, box, strict = goal
    found = evident_sign(f, box) if f != 0 else (1, False)
    require(found and found[0] > 0 and found[1] >= strict, "the sign is not evident")


@rule
def factoring(facts: Facts, goal: Goal, directions: list[int]) -> None:
    """From the signs of some factors of f, and that of the product of the others.

    Each factor has a direction, 1 or -1, or else 0 if it is among the others. The denominator has
    no zero, and so has its sign at the centre. A weak goal may leave out even powers.
    """
    f, box, strict = goal
    signs, (content, factors) = Signs(facts, box), f.factors
    rest = number(content * box.constant_sign(f.denominator))
    for (factor, times), direction in zip(factors, directions, strict=True):
        require(direction in (-1, 0, 1), "a direction is 1, -1 or 0")
        if direction:
            signs.need(direction * factor, strict)
        rest *= direction**times if direction else factor ** (times if strict else times % 2)
    signs.need(rest / abs(content), strict)


@rule
def zero_factor(facts: Facts, goal: Zero, place: int) -> None:
    """f = 0, from g ≥ 0 and -g ≥ 0 for one of its factors g."""
    factor, _ = goal.f.factors[1][place]
    facts.need(Goal(factor, goal.box), Goal(-factor, goal.box))


@rule
def vanishing(facts: Facts, goal: Goal) -> None:
    """f ≥ 0, from f = 0."""
    require(not goal.strict and Signs(facts, goal.box).vanishes(goal.f), "it need not be zero")


@rule
def combination(
    facts: Facts,
    goal: Goal,
    scale: Term,
    parts: list[tuple[Term, Term, list[int]]],
    positive: int | None,
) -> None:
    """From s > 0 and s·f = Σ m·r²·Π g + rest, where the g are constraints, m ≥ 0 and rest ≥ 0.

    A part is (m, r, the places of its constraints). Its m needs no sign if some g is zero. For a
    strict goal, either the rest is positive, or the part named `positive` has m > 0, r = 1 and
    only positive constraints.
    """
    f, box, strict = goal
    signs, times = Signs(facts, box), function_of(facts, box, scale, f)
    signs.need(times, True)
    rest = times * f
    for index, (weight, root, places) in enumerate(parts):
        m, r = (function_of(facts, box, value, f) for value in (weight, root))
        used = [goal.known[place] for place in places]
        relations = {constraint.relation for constraint in used}
        if index == positive:
            require(r == 1 and relations <= {">"}, "the part need not be positive")
            strict = False
        if "=" not in relations:
            signs.need(m, index == positive)
        rest -= math.prod((g for g, _ in used), start=m * r**2)
    _need_rest(facts, Goal(rest, box, strict, goal.known))


def _need_rest(facts: Facts, rest: Goal) -> None:
    """State a premise that holds with the goal's constraints or without them."""
    if not Signs(facts, rest.box).shows(rest.f, rest.strict):
        facts.need(rest)


@rule
def composition(facts: Facts, goal: Goal, parts: list[tuple[Term, Term, Term]]) -> None:
    """For f = Σ m·g(u) + rest: from m ≥ 0, u > 0, g(t) ≥ 0 for all t > 0, and the goal for rest."""
    f, box, strict = goal
    signs, rest, t = Signs(facts, box), f, variable("t")
    line = Box(((t, Range(number(0), None)),))
    for weight, outer, inner in parts:
        m, u = (function_of(facts, box, value, f) for value in (weight, inner))
        g = function_of(facts, line, outer)
        signs.need(m)
        signs.need(u, True)
        Signs(facts, line).need(g)
        rest -= m * substitute(g, {t: u}, box)
    _need_rest(facts, Goal(rest, box, strict, goal.known))


@rule
def squaring(facts: Facts, goal: Goal, larger: Term) -> None:
    """For f = a + b: from a ≥ 0 and the same goal for a² - b²."""
    f, box, strict = goal
    signs, a = Signs(facts, box), function_of(facts, box, larger, f)
    signs.need(a)
    signs.need(a**2 - (f - a) ** 2, strict)


@rule
def no_zero(facts: Facts, goal: Goal, multiplier: Term) -> None:
    """From f·g > 0, so that f has no zero, and f > 0 at the centre. A box is connected."""
    f, box, _ = goal
    Signs(facts, box).need(f * function_of(facts, box, multiplier, f), True)
    require(box.constant_sign(f) > 0, "it is negative")


@rule
def logarithms(facts: Facts, goal: Goal, above: Term) -> None:
    """For f = a - b: from a > 0, b > 0 and the same goal for log a - log b."""
    f, box, strict = goal
    signs, a = Signs(facts, box), function_of(facts, box, above, f)
    signs.need(a, True)
    signs.need(a - f, True)
    signs.need(log(a, box) - log(a - f, box), strict)


@rule
def exponential(facts: Facts, goal: Goal, weight: Term) -> None:
    """From the sign s of a w with no zero, and the same goal for s·(exp(f/w) - 1)."""
    f, box, strict = goal
    signs, w = Signs(facts, box), function_of(facts, box, weight, f)
    signs.need(signs.direction(w) * (exp(f / w) - 1), strict)


@rule
def sines(facts: Facts, goal: Goal, angles: list[tuple[Term, int]]) -> None:
    """For f a constant multiple of Π sin u: from kπ < u < (k + 1)π, and f > 0 at the centre."""
    f, box, _ = goal
    signs, product = Signs(facts, box), number(1)
    for angle, k in angles:
        u = function_of(facts, box, angle, f)
        signs.need(u - k * pi(), True)
        signs.need((k + 1) * pi() - u, True)
        product *= sin_cos(u, box)[0]
    ratio = product / f
    require(not ratio.variables and ball(ratio).is_finite(), "it is no multiple of the sines")
    require(box.constant_sign(f) > 0, "it is negative")


@rule
def wave_extremes(facts: Facts, goal: Goal, place: int) -> None:
    """For f = a + b·w, with w a sine or cosine: from the same goal for a + b and a - b."""
    f, box, strict = goal
    terms = f.coefficients(f.kernels[place])
    is_linear = f.denominator == 1 and max(terms) == 1
    require(f.kernels[place].kind in WAVES and is_linear, "it is not linear in a wave")
    for extreme in (1, -1):
        Signs(facts, box).need(terms.get(0, 0) + extreme * terms[1], strict)


@rule
def small_angle(facts: Facts, goal: Goal, times: Term) -> None:
    """For a constant f: from c > 0, |c·f| < 1 and the same goal for sin(c·f)."""
    f, box, strict = goal
    signs, c = Signs(facts, box), function_of(facts, box, times, f)
    signs.need(c, True)
    require(not (c * f).variables and abs(ball(c * f)) < 1, "the angle is not small")
    signs.need(sin_cos(c * f, box)[0], strict)
