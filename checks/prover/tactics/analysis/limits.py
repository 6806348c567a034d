"""Limits, O, o and ~."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from ....checker.algebra.boxes import HALF
from ....checker.algebra.enclosures import dyadic
from ....checker.algebra.expansions import Expansion
from ....checker.algebra.functions import Function
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import alike, at
from ....checker.language.terms import TRUE, Term, build, conjuncts, equal, negation, opened, term
from ....checker.rules.asymptotics import Estimate, constant_and_range, expansion, sides
from ....checker.rules.combinations import larger_first
from ....checker.rules.logic import instantiated
from ...budget import at_most
from .bounds import envelopes
from .closed_forms import known_forms
from .context import ANALYTIC, ORDERS, RANGED, Context, function, moved, outermost, unbound_parts
from .estimates import approaches, estimate
from .joining import COMPARISONS
from .samples import is_plain
from .symbolic import sampled_premises, written

CONSTANTS = (1, 4, 32)
EXPLICIT_WORK = 8_000

# The arguments of the rule `expansion`.
Plan = tuple[Term, list[Estimate], bool]


def _plans(context: Context, whole: Term, value: Term | None = None) -> Iterator[Plan]:
    """Ways to expand: as it stands, or with closed forms or bounds for its sums and integrals."""
    *functions, point, condition = whole.args
    x = context.premises(whole).new_variable(condition)
    bodies = build("+", 0, *(at(f, x) for f in functions))
    parts = [t for t in outermost(bodies, (*ANALYTIC, "apply", "quantity")) if x in t.free]
    speeds = (False, True)
    if not parts:
        yield from ((function(x, TRUE), [], slowly) for slowly in speeds)
        return
    yield from _given_bounds(context, x, bodies)
    near = _near(x, point, parts)
    there = context.assuming(at(condition, x), near)
    forms = known_forms(there, build("+", 0, *parts))
    options = [[(forms[t], forms[t])] if t in forms else envelopes(there, t) for t in parts]
    for choice, slowly in product(product(*options), speeds):
        triples = ((t, *pair) for t, pair in zip(parts, choice, strict=True))
        estimates = [
            (function(x, t), function(x, low), function(x, high)) for t, low, high in triples
        ]
        yield function(x, near), estimates, slowly
    if whole.op == "limit" and value is not None:
        whole = build("o", functions[0], function(x, value), function(x, term(1)), point, condition)
    if len(forms) < len(parts) and whole.op in ORDERS:
        yield from _claimed_bounds(there, whole, x, near)


def _given_bounds(context: Context, x: Term, bodies: Term) -> Iterator[Plan]:
    """The bounds, or the values, that "for all" hypotheses give to parts of the functions."""
    near: list[Term] = []
    lows: dict[Term, Term] = {}
    highs: dict[Term, Term] = {}
    parts = [t for t in unbound_parts(bodies) if x in t.free and not is_plain(t)]
    for theorem in (f for f in context.given if f.op == "forall"):
        if [v.op for v in opened(theorem)[0]] != ["variable"]:
            continue
        conditions, conclusion = instantiated(theorem, [x])
        for fact, part in product((f for f in conjuncts(conclusion) if f.op in COMPARISONS), parts):
            larger, smaller = larger_first(fact)
            for own, other, side in ((larger, smaller, lows), (smaller, larger, highs)):
                if alike(own, part) and (is_plain(other) or not other.free & {x}):
                    for bounds in (lows, highs) if fact.op == "=" else (side,):
                        bounds[part] = other
                    near += [condition for condition in conditions if condition.op != "integer"]
    if bounded := [t for t in lows if t in highs]:
        estimates = [(function(x, t), function(x, lows[t]), function(x, highs[t])) for t in bounded]
        yield function(x, build("and", *dict.fromkeys(near))), estimates, False


def _near(x: Term, point: Term, parts: list[Term]) -> Term:
    """A condition that holds close to the point, and puts the ranges that hold x in order."""
    ordered = []
    for _, low, high in (t.args for t in parts if t.op in RANGED and point.sort == "i"):
        if (
            low.sort == high.sort == "v"
            and x in low.free | high.free
            and (low.free | high.free) - {x}
        ):
            ordered.append(high >= low)
    close = {"inf": [x >= 2], "-inf": [x <= -2]}.get(point.op)
    return build("and", *(close or [x > moved(point, -HALF), x < moved(point, HALF)]), *ordered)


def _claimed_bounds(there: Context, whole: Term, x: Term, near: Term) -> Iterator[Plan]:
    """Bounds that the claim itself suggests, with a constant found by trying."""
    f, g, *rest = (at(h, x) for h in whole.args[:-2])
    point, size = whole.args[-2], build("abs", (rest or [g])[0])
    small = 1 / build("abs", x) if point.sort == "i" else build("abs", x - point)
    shares = (
        [term(1)] if whole.op == "O" else [small, build("sqrt", small), 1 / build("log", 1 / small)]
    )
    for share, constant in product(shares, CONSTANTS):
        low, high = (g + sign * constant * share * size for sign in (-1, 1))
        if there.is_plausible(build("and", low <= f, f <= high), 12):
            yield function(x, near), [(function(x, f), function(x, low), function(x, high))], False
            return


def _constant_term(found: Expansion) -> Function:
    large, constant, _ = found.trimmed().parts()
    require(not large, "the limit is infinite")
    return constant


def by_leading_term(context: Context, whole: Term) -> Term | None:
    for plan in _plans(context, whole):
        with suppress(Stuck):
            for translate, (f,) in sides(sampled_premises(context, whole), whole, *plan):
                region = translate.region
                claim = equal(whole, written(region.base, region.expanded(f, _constant_term)))
                if _by_plan(context, claim, plan) or context.shows(claim):
                    return claim
                break
    return None


def _by_plan(context: Context, claim: Term, plan: Plan) -> bool:
    near, estimates, slowly = plan
    holds = context.attempt(claim, expansion, near=near, estimates=estimates, slowly=slowly)
    context.doubts.has_failed |= not holds
    return holds


def by_expansion(context: Context, claim: Term) -> bool:
    """An O, o or ~, its negation, or that a limit is some term."""
    whole = claim.args[0] if claim.op in ("not", "=") else claim
    if whole.op not in (("limit",) if claim.op == "=" else ORDERS) or claim.args[1:] == (whole,):
        return False
    for near, estimates, slowly in _plans(
        context, whole, *claim.args[1:2] if claim.op == "=" else ()
    ):
        # At one sample point first, which takes the estimates as true and notes the doubts.
        facts = sampled_premises(context, claim).facts
        with suppress(Stuck):
            if claim.op != "=":
                expansion(facts, context.goal(negation(claim)), near, estimates, slowly)
                return False
        with suppress(Stuck):
            expansion(facts, context.goal(claim), near, estimates, slowly)
            if claim.op == "O" and not claim.free and not estimates and _explicitly(context, claim):
                return True
            if _by_plan(context, claim, (near, estimates, slowly)):
                return True
    return False


def _explicitly(context: Context, claim: Term) -> bool:
    """Prove an O with a constant and a range, which tell a reader more than an expansion does."""
    *functions, point, condition = claim.args
    x = context.premises(claim).new_variable(condition)
    f, g, h = (at(part, x) for part in functions)
    near, ratio = _near(x, point, []), build("abs", (f - g) / h)
    apart = [build("!=", x, point)] if point.sort == "v" else []
    there = context.assuming(at(condition, x), near, *apart)
    with suppress(Stuck), at_most(EXPLICIT_WORK):
        sizes = [estimate(ratio, place) for place in there.points(ratio, count=20)]
        sizes += [abs((a - b) / c) for rows in approaches(claim, {}) for a, b, c in rows]
        constant = term(int(dyadic(max(size.mid() for size in sizes) * 1.25).floor()) + 1)
        return context.quick().attempt(
            claim, constant_and_range, constant=constant, near=function(x, near)
        )
    return False
