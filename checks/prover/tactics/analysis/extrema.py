"""Suprema and infima, from the place where they are reached."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from flint import arb

from ....checker.algebra.elementary import derivative
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import at, replaced
from ....checker.language.terms import Term, build, equal, in_order, term
from ....checker.rules import extrema
from ....checker.rules.ranges import toward, within
from .closed_forms import body_of, closed_form
from .context import Context, first_of, function, outermost
from .estimates import estimate, optimum
from .joining import by_tangent, joined, solved_for
from .samples import simple_fraction
from .symbolic import Symbolic

_BETWEEN = "forall a, b: a <= b and b <= a implies a = b"


def _optimisers(context: Context, whole: Term) -> Iterator[Term]:
    """Points where the derivative is 0 or a corner lies, if the optimum seems to be there."""
    x, inside, body = body_of(context, whole)
    algebra, point = Symbolic(inside, body), context.points(whole, count=1)[0]
    best = optimum(whole, point)[0]
    corners = outermost(body, ("abs", "min", "max"))
    f, v = algebra.explicit(body, x)
    equations = [derivative(f, v), *(algebra(c.args[0] - (c.args[1:] or [0])[0]) for c in corners)]
    for root in (root for g in equations for root in algebra.roots(g, v)):
        place = algebra.written(root)
        context.doubts[:0] = [place - end for end in whole.args[1:] if end.sort == "v"]
        with suppress(Stuck):
            if estimate(at(whole.args[0], place), point).overlaps(best):
                yield place


def _bounded(context: Context, whole: Term, bound: Term, place: Term | None) -> Term:
    """Prove that the extremum is within a bound, by the tangent at a place if that serves."""
    x, inside = context.inside(whole)
    claim = build(extrema.SIGNS[whole.op], at(whole.args[0], x), bound)
    if place is not None:
        bounds = within(whole, x)
        if not context.is_plausible(build("and", *within(whole, place))):
            bounds = [build(f"{b.op}=", *b.args) if b.args[1] == place else b for b in bounds]
        convex = -at(whole.args[0], x) if whole.op == "supremum" else at(whole.args[0], x)
        with suppress(Stuck):
            by_tangent(
                inside, claim, function(x, convex), function(x, build("and", *bounds)), place, x
            )
    return context.derive(extrema.bounded_extremum, whole=whole, bound=bound)


def by_optimiser(context: Context, whole: Term) -> Term | None:
    require(context.points(whole, count=1), "no sample point was found")
    with suppress(Stuck):
        for place in _optimisers(context, whole):
            if context.is_plausible(build("and", *within(whole, place))):
                value = at(whole.args[0], place)
                context.quick().need(*within(whole, place))
                bound = _bounded(context, whole, value, place)
                context.assuming(bound).derive(extrema.value_at, whole=whole, point=place)
                return _between(context, whole, value, bound)
            context.doubts.has_failed = True
    side = optimum(whole, context.points(whole, count=1)[0])[2]
    require(side, "the optimiser was not found")
    x, end = context.inside(whole)[0], whole.args[1 + (side > 0)]
    limit = toward(whole.args[0], x, end, "<" if side > 0 else ">")
    value = closed_form(context, limit)
    bound = _bounded(context, whole, value, end if end.sort == "v" else None)
    richer = context.assuming(bound)
    reached = richer.derive(extrema.value_toward, whole=whole, upper=side > 0)
    known = equal(reached.args[0], closed_form(richer, reached.args[0]))
    require(joined(richer, build(bound.op, value, whole), reached, known), "it is not reached")
    return _between(context, whole, value, bound)


def _between(context: Context, whole: Term, value: Term, bound: Term) -> Term | None:
    claim, theorem = equal(whole, value), _BETWEEN.replace("<=", bound.op)
    done = context.with_lemmas(claim, [bound], lambda c: c.by_schema(claim, theorem, whole, value))
    return claim if done else None


def enclosing(context: Context, whole: Term, slack: Term) -> list[Term]:
    """Bounds on an extremum that has no free variable, from a point close to its optimiser."""
    _, place, _ = optimum(whole, {})
    near = term(simple_fraction(place, abs(place) * 1e-7))
    value = term(simple_fraction(estimate(at(whole.args[0], near), {}), arb(slack.label) / 4))
    bound = _bounded(context, whole, value + (slack if whole.op == "supremum" else -slack), None)
    reached = context.assuming(bound).derive(extrema.value_at, whole=whole, point=near)
    require(context.with_lemmas(reached, [bound]), "it is not reached")
    return [bound, reached]


def by_uniform_bound(context: Context, claim: Term) -> bool:
    """Bound an extremum with no optimiser: throughout its range, or by its value at a point."""
    for whole in outermost(claim, extrema.SIGNS)[:1]:
        is_upper, bound = solved_for(Symbolic(context, claim), claim, whole)
        if is_upper == (whole.op == "supremum"):
            return joined(context, claim, _bounded(context, whole, bound, None))
        _, low, high = whole.args
        places = [(low + high) / 2] if low.sort == high.sort == "v" else []
        for place in (*places, term(1), *(v for v in in_order(claim.free) if v.op == "variable")):
            reached = replaced(claim, {whole: at(whole.args[0], place)})
            if context.is_plausible(build("and", *within(whole, place), reached)):
                known = first_of(
                    [partial(_bounded, bound=term(c), place=None) for c in (0, 1)], context, whole
                )
                lemma = context.assuming(known).derive(extrema.value_at, whole=whole, point=place)
                return context.with_lemmas(lemma, [known]) and joined(context, claim, lemma)
    return False
