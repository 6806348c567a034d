"""Reaching a comparison from others, by adding multiples of them."""

from contextlib import suppress

from ....checker.algebra.functions import Function, lone, number
from ....checker.algebra.kernels import Kind
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import replaced
from ....checker.language.terms import Term, build, term
from ....checker.rules.combinations import larger_first, linear_combination
from ....checker.rules.derivatives import taylor_bound
from .context import ANALYTIC, Context, nested, outermost
from .symbolic import Symbolic

OPAQUE = (*ANALYTIC, "lambertw")
COMPARISONS = ("<", "<=", "=", ">=", ">")


def gap_of(comparison: Term) -> Term:
    larger, smaller = larger_first(comparison)
    return larger if smaller == term(0) else larger - smaller


def combined(
    context: Context,
    claim: Term,
    parts: list[tuple[Term, Term]],
    rest: Term,
    logarithms: bool = False,
) -> bool:
    """Whether the claim's gap is some multiples of lemmas' gaps, and a rest of the right sign."""
    sign = "=" if claim.op == "=" else ">="
    if rest != term(0) and not context.is_plausible(build(sign, rest, 0)):
        return False
    arguments = {"parts": parts, "rest": rest, "logarithms": logarithms}
    return context.with_lemmas(
        claim,
        [lemma for _, lemma in parts],
        lambda richer: richer.attempt(claim, linear_combination, **arguments),
    )


def joined(context: Context, claim: Term, *lemmas: Term) -> bool:
    """Whether the claim follows when each lemma, in turn, removes a term with no normal form."""
    algebra = Symbolic(context, claim, *lemmas)
    left, parts = algebra(gap_of(claim)), []
    rest, gone = gap_of(claim), {}
    for lemma in lemmas:
        gap = algebra(gap_of(lemma))
        atoms = (algebra(t).kernels[0] for t in outermost(lemma, OPAQUE))
        atom = next((a for a in atoms if a in left.kernels and a in gap.kernels), None)
        if atom is not None:
            weight = left.partial(atom) / gap.partial(atom)
            left -= weight * gap
            parts.append((algebra.written(weight), lemma))
            rest -= parts[-1][0] * gap_of(lemma)
    # Written as the user's own terms, the rest has a value wherever they have.
    for value in outermost(rest, OPAQUE):
        gone |= {} if algebra(value).kernels[0] in left.all_kernels else {value: term(0)}
    rest = replaced(rest, gone)
    with suppress(Stuck):
        if left != 0 and algebra(rest) == left:
            return combined(context, claim, parts, rest)
    return combined(context, claim, parts, algebra.written(left))


def from_one(context: Context, claim: Term, lemma: Term) -> bool:
    """Whether the claim is a multiple of a lemma and a rest, as in the step of an induction."""
    algebra = Symbolic(context, claim, lemma)
    new, old = algebra(gap_of(claim)), algebra(gap_of(lemma))
    weights: list[Function] = []
    opaque = [algebra(t).kernels[0] for t in outermost(lemma, (*OPAQUE, "apply", "quantity"))]
    rising = [a for a in old.kernels if a.kind in (Kind.EXP, Kind.COS) and a.variables]
    for atom in opaque or rising:
        if atom in new.kernels and atom in old.kernels:
            weights.append(new.partial(atom) / old.partial(atom))
    for after, before in zip(larger_first(claim), larger_first(lemma), strict=True):
        if not opaque and algebra(before) != 0:
            weights.append(algebra(after) / algebra(before))
    for weight in dict.fromkeys([*weights, number(1)]):
        left = new - weight * old
        if any(atom in left.kernels for atom in opaque[:1]):
            continue
        factor = algebra.written(weight)
        rest = gap_of(claim) - factor * gap_of(lemma)
        gone = (
            t for t in outermost(rest, ANALYTIC) if algebra(t).kernels[0] not in left.all_kernels
        )
        rest = term(0) if left == 0 else replaced(rest, dict.fromkeys(gone, term(0)))
        is_signed = lemma.op == "=" or context.is_plausible(factor >= 0)
        with nested("steps", 1):
            if is_signed and combined(context, claim, [(factor, lemma)], rest):
                return True
    return False


def solved_for(algebra: Symbolic, claim: Term, value: Term) -> tuple[bool, Term]:
    """Whether a claim that is linear in an opaque term bounds it from above, and by what."""
    gap, atom = algebra(gap_of(claim)), algebra(value).kernels[0]
    require(atom in gap.kernels, "the term cancels")
    weight = gap.partial(atom)
    require(atom not in weight.all_kernels, "the claim is not linear in the term")
    bound = lone(atom) - gap / weight
    require(atom not in bound.all_kernels, "the claim is not linear in the term")
    return algebra.region.sign(weight) == -1, algebra.written(bound)


def by_tangent(context: Context, claim: Term, f: Term, span: Term, start: Term, end: Term) -> bool:
    """Whether the claim follows from a convex function lying above its tangent at the start."""
    lemma = context.derive(taylor_bound, f=f, span=span, start=start, end=end, n=2)
    rest = Symbolic(context, claim, lemma).tidied(gap_of(claim) - gap_of(lemma))
    return combined(context, claim, [(term(1), lemma)], rest)
