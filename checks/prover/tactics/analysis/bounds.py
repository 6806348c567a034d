"""Bounds on sums, products and integrals that have no closed form, by comparison."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from ....checker.algebra.elementary import derivative
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import at, replaced
from ....checker.language.terms import Term, build, equal, has_value, term
from ....checker.rules import ranges
from ...budget import at_most
from .closed_forms import body_of, closed_form
from .context import GAMMAS, RANGED, Context, function, moved, nested, outermost, size, with_ends
from .joining import by_tangent, gap_of, joined, solved_for
from .majorants import simpler_terms, tilted_terms
from .primitives import primitive
from .samples import is_numerical
from .symbolic import Symbolic

WORK = 12_000


def by_comparison(context: Context, claim: Term) -> bool:
    """Replace one sum, product or integral by a simpler one that bounds it on the right side."""
    require(claim.op != "=", "an equation is not reached by bounds")
    with nested("comparison", 2 + (context.reasoner.effort > 0)):
        for whole in outermost(claim, RANGED)[:3]:
            with suppress(Stuck):
                is_upper, target = solved_for(Symbolic(context, claim), claim, whole)
                methods = (_by_wider_range, _by_tilting, _by_weierstrass)
                if any(method(context, claim, whole, is_upper) for method in methods):
                    return True
                counts = (0, 1, 2, 4) if claim.free else (0, 1, 4, 40)
                for peeled in counts if whole.op == "sum" and is_numerical(whole) else (0,):
                    if _by_majorant(context, claim, whole, is_upper, target, peeled):
                        return True
    return False


def _by_tilting(context: Context, claim: Term, whole: Term, is_upper: bool) -> bool:
    """Bound the tail of a law by the whole of a tilted one."""
    if whole.op != "sum" or not is_upper or not outermost(whole.args[0].args[1], GAMMAS):
        return False
    k, inside, body = body_of(context, whole)
    for bound in tilted_terms(Symbolic(inside, body), whole, k, body):
        other = ranges.alike_over(whole, function(k, bound))
        for wider in _wider(other) if inside.is_plausible(body <= bound, 12) else ():
            with suppress(Stuck):
                require(context.is_plausible(replaced(claim, {whole: wider})), "it is too large")
                lemmas = _widened(context, other, wider, True, False)
                richer = context.assuming(*lemmas)
                compared = _compared(richer, whole, other, True, False, None)
                value = equal(wider, closed_form(context, wider))
                if context.with_lemmas(compared, lemmas):
                    return joined(context, claim, compared, *lemmas, value)
    return False


def _by_weierstrass(context: Context, claim: Term, whole: Term, is_upper: bool) -> bool:
    """A product of factors 1 - u in [0, 1] is at least 1 less the sum of the u, by induction."""
    if whole.op != "product" or is_upper or outermost(claim, ("sum",)):
        return False
    k, body = whole.args[0].args
    bound = 1 - build("sum", function(k, 1 - body), *whole.args[1:])
    is_enough = context.is_plausible(replaced(claim, {whole: bound}))
    return is_enough and context.shows(whole >= bound) and joined(context, claim, whole >= bound)


def _tail(whole: Term, peeled: int) -> Term:
    """A sum without its first few terms, as the rule for splitting writes it."""
    return with_ends(whole, moved(whole.args[1], peeled - 1) + 1) if peeled else whole


def _by_majorant(
    context: Context, claim: Term, whole: Term, is_upper: bool, target: Term, peeled: int
) -> bool:
    tail, first = _tail(whole, peeled), whole.args[1]
    head = with_ends(whole, high=moved(first, peeled - 1)) if peeled else term(0)
    if peeled and not context.is_plausible(ranges.ordered(first + peeled, "<=", whole.args[2], 1)):
        return False
    x, inside, body = body_of(context, tail)
    options = _candidates(inside, tail, x, body, target, is_thorough=peeled < 2)
    for bound, tangent in options:
        pointwise = build("<=", *(body, bound)[:: 1 if is_upper else -1])
        other = ranges.alike_over(tail, function(x, bound))
        if not inside.is_plausible_pointwise(pointwise):
            continue
        if not context.is_plausible(replaced(claim, {whole: head + other if peeled else other}), 5):
            continue
        lemmas = []
        with suppress(Stuck), at_most(WORK * 4**context.reasoner.effort):
            lemmas = [_compared(context, tail, other, is_upper, claim.op in ("<", ">"), tangent)]
        with suppress(Stuck):
            require(lemmas, "the terms were not compared")
            if peeled:
                cut = head.args[2]
                lemmas.insert(
                    0, context.derive(ranges.splitting, whole=whole, cut=cut, known=False)
                )
            if joined(context, claim, *lemmas):
                return True
    return False


def _compared(
    context: Context, whole: Term, other: Term, is_upper: bool, strict: bool, tangent: Term | None
) -> Term:
    """Prove that one sum or integral is below another, perhaps by an antiderivative's tangent."""
    smaller, larger = (whole, other)[:: 1 if is_upper else -1]
    x, inside = context.inside(smaller)
    sides = at(smaller.args[0], x), at(larger.args[0], x)
    strict = strict and whole.op != "product" and inside.is_plausible_pointwise(build("<", *sides))
    pointwise = build("<" if strict else "<=", *sides)
    # The elementary tactics are quicker, but only with one variable and no log log.
    is_nested = any(outermost(t.args[0], ("log",)) for t in outermost(pointwise, ("log",)))
    if tangent is not None and not strict and (len(pointwise.free) > 1 or is_nested):
        for sign, step in product((1, -1), (1, -1)):
            span = function(x, x >= whole.args[1] + min(step, 0))
            f = function(x, sign * at(tangent, x))
            slope = sign * at(whole.args[0], x)
            if (
                Symbolic(inside, f)(gap_of(pointwise) - at(f, x + step) + at(f, x) + step * slope)
                == 0
            ):
                with suppress(Stuck):
                    by_tangent(inside, pointwise, f, span, x, x + step)
    inside.need(pointwise)
    if is_upper and "i" in (whole.args[1].sort, whole.args[2].sort):
        with suppress(Stuck):
            context.quick().derive(ranges.convergence, whole=whole, bound=other.args[0])
    return context.derive(ranges.comparison, whole=smaller, larger=larger.args[0], strict=strict)


def _candidates(
    inside: Context, whole: Term, x: Term, body: Term, target: Term, is_thorough: bool
) -> Iterator[tuple[Term, Term | None]]:
    """Functions to compare with, and for those of the integral test the antiderivative."""
    algebra, (_, low, high) = Symbolic(inside, body, target), whole.args
    with suppress(Stuck):
        require(not outermost(target, RANGED), "the target is no simpler")
        yield from ((g, None) for g in _differences(algebra, whole, x, target))
    if whole.op == "product":
        with suppress(Stuck):
            factor = _factor_of(algebra, whole, x, target)
            require(algebra(factor - body) != 0, "it is no simpler")
            yield factor, None
    elif is_thorough:
        yield term(0), None
    if whole.op != "product" and low.sort == high.sort == "v" and is_thorough:
        yield target / (high - low + int(whole.op == "sum")), None
    tests: list[tuple[Term, Term | None]] = []
    with suppress(Stuck):
        tests += _integral_test(algebra, x, body) if whole.op == "sum" else ()
    is_handy = bool(tests) and size(tests[0][0]) < 5 * size(body) + 10
    yield from tests if is_handy else ()
    if is_thorough:
        yield from ((bound, None) for bound in simpler_terms(inside, whole, x, body))
    yield from () if is_handy else tests


def _differences(algebra: Symbolic, whole: Term, x: Term, target: Term) -> Iterator[Term]:
    """What the target gains as an end moves: its derivative, or its difference, in that end."""
    for end, direction in ((whole.args[1], -1), (whole.args[2], 1)):
        for v in (
            v for v in end.free & target.free if v.op == "variable" and whole.op != "product"
        ):
            for root in algebra.roots(*algebra.explicit(end - x, v))[:1]:
                there = replaced(target, {v: algebra.written(root)})
                if whole.op == "integral":
                    yield algebra.written(direction * derivative(*algebra.explicit(there, x)))
                else:
                    yield there - replaced(there, {x: x - direction})


def _factor_of(algebra: Symbolic, whole: Term, x: Term, target: Term) -> Term:
    """A factor whose product is the target, which is made of sums and products over the range."""
    inner = [t for t in outermost(target, ("sum", "product")) if t.args[1:] == whole.args[1:]]
    if inner:
        require(
            algebra(replaced(target, {t: term(int(t.op == "product")) for t in inner})) == 1,
            "it is no product",
        )
        return replaced(target, {t: at(t.args[0], x) for t in inner})
    require(len(whole.args[2].free) == 1, "the end is not one variable")
    (v,) = whole.args[2].free
    there = replaced(target, {v: x + v - whole.args[2]})
    return algebra.tidied(there / replaced(there, {x: x - 1}))


def _integral_test(algebra: Symbolic, k: Term, body: Term) -> Iterator[tuple[Term, Term]]:
    """The integrals of a term over the unit intervals before k, after it and around it."""
    big = function(k, primitive(algebra, body, k, False))
    half = term(1) / 2
    for left, right in ((k - 1, k), (k, k + 1), (k - half, k + half)):
        yield at(big, right) - at(big, left), big
    yield at(big, k + 1) - at(big, k) + (body - replaced(body, {k: k + 1})) / 2, big


def _wider(whole: Term) -> list[Term]:
    """The same sum or integral over the natural ranges that may hold its own."""
    f, low, high = whole.args
    tops = [t.args[0] for t in f.walk() if t.op == "binomial" and f.args[0] not in t.args[0].free]
    wider = [with_ends(whole, high=end) for end in (*tops[:1], build("inf")) if high.sort == "v"]
    wider += [with_ends(whole, low=term(end)) for end in (0, 1) if low.sort == "v" and low.free]
    return [other for other in wider if other != whole]


def _within(context: Context, whole: Term, wider: Term) -> tuple[Term, Term]:
    """A proved equation that splits the wider one into the whole and a rest, and that rest."""
    closed_form(context, wider)
    _, low, high = whole.args
    is_longer = wider.args[2] != high
    cut = high if is_longer else low - 1 if whole.op == "sum" else low
    parts = context.derive(ranges.splitting, whole=wider, cut=cut, known=True)
    return parts, parts.args[1].args[is_longer]


def _widened(
    context: Context, whole: Term, wider: Term, is_upper: bool, strict: bool
) -> list[Term]:
    """Proved lemmas: the wider one is the whole and a rest, which has a sign, and 0 sums to 0."""
    parts, extra = _within(context, whole, wider)
    zero = ranges.alike_over(extra, function(whole.args[0].args[0], term(0)))
    sign = _compared(context.assuming(parts), extra, zero, not is_upper, strict, None)
    require(context.with_lemmas(sign, [parts]), "the rest has no sign")
    return [parts, sign, equal(zero, closed_form(context, zero))]


def _by_wider_range(context: Context, claim: Term, whole: Term, is_upper: bool) -> bool:
    """A sum or integral of terms of one sign is within the same one over a natural, wider range."""
    if whole.op == "product" or not is_numerical(whole):
        return False
    for other in _wider(whole):
        if not context.is_plausible(replaced(claim, {whole: other}), 5):
            continue
        with suppress(Stuck):
            lemmas = _widened(context, whole, other, is_upper, claim.op in ("<", ">"))
            if joined(context, claim, *lemmas, equal(other, closed_form(context, other))):
                return True
    return False


def envelopes(context: Context, whole: Term) -> list[tuple[Term, Term]]:
    """Pairs of closed forms that a sum seems to lie between, by the integral test. Not proved."""
    found: list[tuple[Term, Term]] = []
    for peeled in (0, 1, 2) if whole.op == "sum" else ():
        with suppress(Stuck):
            tail = _tail(whole, peeled)
            x, inside, body = body_of(context, tail)
            head = sum((at(whole.args[0], whole.args[1] + j) for j in range(peeled)), term(0))
            tests = [
                bound for bound, _ in islice(_integral_test(Symbolic(inside, body), x, body), 2)
            ]
            for low, high in (tests, tests[::-1]):
                if inside.is_plausible(build("and", low <= body, body <= high), 12):
                    sums = (ranges.alike_over(tail, function(x, bound)) for bound in (low, high))
                    below, above = (head + closed_form(context, t) for t in sums)
                    return [(below, above)]
    return found


def by_convergence(context: Context, whole: Term) -> bool:
    """That a sum or integral has a value, since a simpler one bounds its size."""
    for other in _wider(whole):
        with suppress(Stuck):
            parts, _ = _within(context, whole, other)
            if context.with_lemmas(has_value(whole), [parts]):
                return True
    x, inside, body = body_of(context, whole)
    with nested("convergence", 2):
        tests: list[Term] = []
        with suppress(Stuck):
            tests += [
                g for g, _ in _integral_test(Symbolic(inside, body), x, body) if whole.op == "sum"
            ]
        for bound in (*tests, *simpler_terms(inside, whole, x, body)):
            other = ranges.alike_over(whole, function(x, bound))
            if inside.is_plausible_pointwise(build("abs", body) <= bound):
                with suppress(Stuck):
                    require(context.is_plausible(has_value(other), 3), "the bound diverges")
                    context.derive(ranges.convergence, whole=whole, bound=other.args[0])
                    return True
        # Each end may need a bound of its own.
        _, low, high = whole.args
        for cut in (
            [low + 1] if low.sort == "v" and high.sort == "i" else [term(0)] * (low.sort == "i")
        ):
            parts = context.derive(
                ranges.splitting,
                whole=whole,
                cut=cut - 1 if whole.op == "sum" else cut,
                known=False,
            )
            return context.by_substituting(has_value(whole), parts)
    return False
