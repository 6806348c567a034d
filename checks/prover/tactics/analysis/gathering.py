"""Bringing several sums, products or integrals of a claim together into one."""

from collections import defaultdict
from contextlib import suppress
from itertools import product

from ....checker.algebra.functions import Function, number
from ....checker.algebra.kernels import Kind
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import alike, at, replaced
from ....checker.language.terms import Term, build, term
from ....checker.rules import ranges
from .context import GAMMAS, RANGED, Context, function, nested, outermost, unbound_parts
from .joining import COMPARISONS, combined, gap_of
from .symbolic import Symbolic


def by_alignment(context: Context, claim: Term) -> bool:
    """Split a range at an end of another with the same function, in the claim or a hypothesis."""
    own = outermost(claim, RANGED)
    others = own + [t for f in context.given if f.op in COMPARISONS for t in outermost(f, RANGED)]
    for whole, other in product(own, others):
        if whole == other or whole.op != other.op or not alike(whole.args[0], other.args[0]):
            continue
        step, (_, low, high) = int(whole.op != "integral"), whole.args
        for cut, shift in ((other.args[2], 0), (other.args[1], step)):
            if cut.sort == "i":
                continue
            cut = cut - shift if shift else cut
            algebra = Symbolic(context, claim, other)
            gaps = [cut + step - low] if low.sort == "v" else []
            gaps += [high - cut] if high.sort == "v" else []
            if all(
                algebra.region.sign(algebra(gap)) == 1 and context.is_plausible(gap >= 0)
                for gap in gaps
            ):
                with nested("alignment", 4):
                    return _by_splitting(context, claim, whole, cut)
    return False


def _by_splitting(context: Context, claim: Term, whole: Term, cut: Term) -> bool:
    known = any(whole in outermost(formula, RANGED) for formula in context.given)
    parts = context.derive(ranges.splitting, whole=whole, cut=cut, known=known)
    return context.by_substituting(claim, parts)


def by_reflection(context: Context, claim: Term) -> bool:
    """Count a sum of a function of n - k, which ends near n, from its other end."""
    for whole in outermost(claim, ("sum",)):
        k, inside = context.inside(whole)
        body = at(whole.args[0], k)
        for part in (t for t in unbound_parts(body) if t.op == "+" and t.free & whole.args[2].free):
            offset = Symbolic(inside, body).tidied(part + k)
            if k in part.free and k not in offset.free and not outermost(body, GAMMAS):
                with nested("reflection", 1):
                    turned = context.derive(
                        ranges.shifting, whole=whole, offset=offset, reflect=True
                    )
                    f = turned.args[1].args[0]
                    j, there = context.inside(turned.args[1])
                    tidy = function(j, Symbolic(there, f).tidied(at(f, j)))
                    same = context.derive(
                        ranges.linearity, whole=turned.args[1], parts=[(term(1), tidy)]
                    )
                    return context.by_substituting(claim, turned, same)
    return False


def by_terms(context: Context, claim: Term) -> bool:
    """Gather the sums or integrals over one range into one, with those of hypotheses if need be."""
    own = outermost(claim, ("sum", "integral"))
    require(own, "there is nothing to gather")
    first = own[0]
    x, inside = context.inside(
        build(first.op, function(first.args[0].args[0], gap_of(claim)), *first.args[1:])
    )
    algebra = Symbolic(inside, claim)

    def beside(value: Term) -> list[Term]:
        found = outermost(value, (first.op,))
        return [t for t in found if t.args[1:] == first.args[1:]]

    facts = [f for f in context.given if f.op in COMPARISONS and beside(f)][-3:]

    def cost(uses: tuple[int, ...]) -> tuple[bool, bool, int]:
        """No hypothesis first, then those that leave nothing outside the sums."""
        gap = sum((-use * gap_of(f) for use, f in zip(uses, facts, strict=True)), gap_of(claim))
        outside = algebra(replaced(gap, dict.fromkeys(beside(gap), term(0))))
        return any(uses), outside != 0, sum(map(abs, uses))

    for uses in sorted(product((0, 1, -1), repeat=len(facts)), key=cost):
        used = [(use, f) for use, f in zip(uses, facts, strict=True) if use]
        if any(use < 0 and f.op != "=" for use, f in used):
            continue
        gap = sum((-use * gap_of(f) for use, f in used), gap_of(claim))
        members = [t for t in beside(gap) if algebra(t).kernels[0] in algebra(gap).kernels]
        weights = [algebra(gap).partial(algebra(t).kernels[0]) for t in members]
        if len(members) < 2 or any(
            algebra(t).kernels[0] in w.all_kernels for t in members for w in weights
        ):
            continue
        parts = [(algebra.written(w), t.args[0]) for w, t in zip(weights, members, strict=True)]
        total = ranges.alike_over(first, function(x, build("+", *(w * at(g, x) for w, g in parts))))
        left = algebra(gap) - sum(
            (w * algebra(t) for w, t in zip(weights, members, strict=True)), number(0)
        )
        length = (
            first.args[2] - first.args[1] + 1
            if first.args[2].sort == first.args[1].sort == "v"
            else 1
        )
        each = total.args[0].args[1] + algebra.written(left) / length
        if used and not inside.is_plausible_pointwise(
            build("=" if claim.op == "=" else ">=", each, 0)
        ):
            continue
        with suppress(Stuck), nested("gathering", 1):
            linear = context.derive(ranges.linearity, whole=total, parts=parts)
            steps = [(term(-1), linear), *((term(use), f) for use, f in used)]
            if combined(context, claim, steps, total + algebra.written(left)):
                return True
    return False


def by_exponentials(context: Context, claim: Term) -> bool:
    """Write products of positive terms as the exponentials of sums, and then take logarithms."""
    products = outermost(claim, ("product",))
    has_logarithms = all(context.is_plausible(side > 0) for side in claim.args if side != term(0))
    require(has_logarithms, "a side may not be positive")
    for whole in products:
        x, inside = context.inside(whole)
        require(inside.is_plausible_pointwise(at(whole.args[0], x) > 0), "a factor may be 0")
    if products:
        equations = [context.derive(ranges.logarithm_of_product, whole=t) for t in products]
        return context.by_substituting(claim, *equations)
    algebra = Symbolic(context, claim)
    gap, sums = algebra(gap_of(claim)), [algebra(t).kernels[0] for t in outermost(claim, RANGED)]
    inner = {a for atom in gap.kernels if atom.kind is Kind.EXP for a in atom.variables}
    if inner.isdisjoint(sums):
        return False
    if term(0) not in claim.args:
        return by_logarithms(context, claim, [])
    sides: dict[int | None, Function] = defaultdict(lambda: number(0))
    for times, part in gap.summands():
        sides[algebra.region.sign(times * part)] += times * part
    sign = {"<": ">", "<=": ">="}.get(claim.op, claim.op)
    apart = build(sign, algebra.written(sides[1]), algebra.written(-sides[-1]))
    return by_logarithms(context, apart, []) and combined(
        context, claim, [(term(1), apart)], term(0)
    )


def by_logarithms(context: Context, claim: Term, parts: list[tuple[Term, Term]]) -> bool:
    """Compare the logarithms of the sides, after taking away multiples of some lemmas."""
    algebra = Symbolic(context, claim)
    larger, smaller = claim.args[:: -1 if claim.op in ("<", "<=") else 1]
    left = algebra.log(algebra(larger)) - algebra.log(algebra(smaller))
    left -= sum((algebra(weight * gap_of(lemma)) for weight, lemma in parts), number(0))
    with nested("logarithms", 1):
        return combined(context, claim, parts, algebra.written(left), logarithms=True)
