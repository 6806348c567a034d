"""Goals on finite sums and named quantities that need no search.

Equations among the hypotheses are used from left to right, and sums over one range are compared
term by term.
"""

from contextlib import suppress

from ...checker.algebra.functions import number
from ...checker.checking import Sequent
from ...checker.exceptions import Stuck, Unreadable, require
from ...checker.language.parsing import read_term
from ...checker.language.substitution import alike, at, fresh, replaced
from ...checker.language.terms import Term, conjuncts, equal, opened, symbol, term
from ...checker.rules import logic, ranges
from ...checker.rules.regions import Pointwise, Region
from ...prover.reasoning import Reasoner
from ...prover.tactics.analysis.closed_forms import by_normal_form
from ...prover.tactics.analysis.context import Context, function, outermost
from ...prover.tactics.analysis.joining import COMPARISONS, combined, gap_of
from ...prover.tactics.analysis.symbolic import written
from ...prover.tactics.structure import by_abstraction
from .matching import opaque_parts

FEW_TERMS = 4
_NEEDING_SIGNS = ("log", "sqrt", "piecewise", "abs", "min", "max")
_NAMED = ("apply", "quantity")


def termwise(goal: Sequent, reasoner: Reasoner) -> bool:
    claim = goal.claim
    if claim.op not in COMPARISONS or not (parts := opaque_parts(claim)):
        return False
    if not all(part.op in _NAMED or _is_finite(part) for part in parts):
        return False
    context = Context(reasoner, goal.given)
    if alike(*claim.args) and _is_finite(claim.args[0]):
        return context.attempt(claim, ranges.convergence, whole=claim.args[0], bound=None)
    methods = [_by_name, _by_equation, _written_out]
    if not alike(*claim.args):
        methods = [_by_splitting, *methods, _by_exponents, _by_algebra, _gathered]
        sums = [part for part in parts if part.op == "sum"]
        facts = (f for f in context.given if f.op in COMPARISONS and not alike(*f.args))
        known = opaque_parts(*facts)
        is_known = any(alike(whole, part) for whole in sums for part in known)
        if is_known and sums[1:] and all(map(_is_polynomial, claim.args)):
            # Putting in the values of only some sums would leave the others nothing to compare.
            methods[1:1] = [_by_abstraction, _gathered]
    if alike(*claim.args) or all(part.op == "apply" for part in parts):
        methods.append(_by_abstraction)
    for method in methods:
        with suppress(Stuck, Unreadable):
            if method(context, claim):
                return True
    return False


def by_namesakes(goal: Sequent, reasoner: Reasoner) -> bool:
    """Use "for all k" at the claim's own k, if it holds no term that could be matched instead."""
    for theorem in (formula for formula in goal.given if formula.op == "forall"):
        unknowns, hypotheses, conclusion = opened(theorem)
        can_match = any(p.free >= set(unknowns) for p in opaque_parts(conclusion, outermost=False))
        is_new = not all(logic.is_given(part, goal) for part in conjuncts(conclusion))
        if is_new and not (hypotheses or can_match) and goal.claim.free >= set(unknowns):
            return reasoner.attempt(goal, logic.instance, theorem=theorem, values=list(unknowns))
    return False


def _is_finite(whole: Term) -> bool:
    return whole.op in ranges.DISCRETE and whole.args[1].sort == whole.args[2].sort == "v"


def _by_abstraction(context: Context, claim: Term) -> bool:
    return by_abstraction(context.goal(claim), context.reasoner.quick())


def _algebra(context: Context, claim: Term) -> Pointwise:
    return Pointwise(Region(context.premises(claim)))


def _equation_for(context: Context, part: Term) -> Term | None:
    for old, new in (formula.args for formula in reversed(context.given) if formula.op == "="):
        if alike(part, old) and not any(alike(old, inner) for inner in new.walk()):
            return equal(part, new)
    return None


def _by_equation(context: Context, claim: Term) -> bool:
    """Put the right side of a hypothesis in place of its left."""
    equations = (_equation_for(context, part) for part in opaque_parts(claim, outermost=False))
    equation = next((found for found in equations if found is not None), None)
    return equation is not None and context.by_substituting(claim, equation)


def _by_name(context: Context, claim: Term) -> bool:
    """Call a quantity by the name that the claim uses for it, as in model = features[...]."""
    for name, value in (formula.args for formula in context.given if formula.op == "="):
        if name in claim.free and value.op == "quantity":
            uses = (f for f in context.given if f.op == "=" and f.args[0] not in (name, value))
            if any(value in formula.args[0].walk() for formula in uses):
                return context.by_substituting(claim, equal(value, name))
    return False


def _written_out(context: Context, claim: Term) -> bool:
    for whole in filter(_is_finite, opaque_parts(claim)):
        _, low, high = whole.args
        count = None if low.free or high.free else _algebra(context, claim)(high - low + 1).rational
        if count is not None and 0 < count <= FEW_TERMS:
            equation = context.derive(ranges.writing_out, whole=whole, count=int(count))
            return context.by_substituting(claim, equation)
    return False


def _by_algebra(context: Context, claim: Term) -> bool:
    """An identity, or a hypothesis on the same quantities times a factor.

    Signs are found faster on a box, so most claims with logarithms or branches are left to it.
    """
    parts = set(opaque_parts(claim))
    is_bound = claim.op != "=" and any(part.op != "apply" for part in parts)
    require(is_bound or not outermost(_without_opaque_parts(claim), _NEEDING_SIGNS), "it has signs")
    algebra = _algebra(context, claim)
    wanted = algebra(gap_of(claim))
    if wanted == 0:
        return by_normal_form(context, claim)
    for formula in (f for f in reversed(context.given) if {f.op, claim.op} <= {"<=", ">="}):
        if set(opaque_parts(formula)) == parts and (known := algebra(gap_of(formula))) != 0:
            ratio = wanted / known
            if not opaque_parts(weight := algebra.region.term(ratio)):
                return combined(context, claim, [(weight, formula)], term(0))
    return False


def _without_opaque_parts(claim: Term) -> Term:
    return replaced(claim, dict.fromkeys(opaque_parts(claim), symbol("u")))


def _by_exponents(context: Context, claim: Term) -> bool:
    """Write a product as the exponential of a sum, and then compare the exponents."""
    require(all(side.op in ("exp", "product") for side in claim.args), "a side is no exponential")
    require(claim.op == "=" or outermost(claim, ranges.DISCRETE), "this is left to the search")
    for whole in (side for side in claim.args if side.op == "product"):
        return context.by_substituting(
            claim, context.derive(ranges.logarithm_of_product, whole=whole)
        )
    rising = read_term(f"forall x, y: x {claim.op} y implies exp(x) {claim.op} exp(y)")
    exponents = [side.args[0] for side in claim.args]
    return context.attempt(claim, logic.instance, theorem=rising, values=exponents)


def _by_splitting(context: Context, claim: Term) -> bool:
    """The claim may say that a sum is its first part and the rest, or may move its index."""
    whole, other = claim.args
    if claim.op == "=" and whole.op == other.op == "sum" and whole.args[1] != other.args[1]:
        offset = written(
            (algebra := _algebra(context, claim)).region, algebra(whole.args[1] - other.args[1])
        )
        moved = context.derive(ranges.shifting, whole=whole, offset=offset, reflect=False)
        ends = zip(moved.args[1].args[1:], other.args[1:], strict=True)
        return context.by_substituting(claim, moved, *(equal(*pair) for pair in ends))
    require(whole.op == "sum" and other.op == "+" and other.args[0].op == "sum", "it does not")
    require(alike(whole.args[0], other.args[0].args[0]), "the terms differ")
    return context.attempt(
        claim, ranges.splitting, whole=whole, cut=other.args[0].args[2], known=False
    )


def _gathered(context: Context, claim: Term) -> bool:
    """Make the gap between the sides one sum, and show that each of its terms has the sign."""
    sums = [part for part in opaque_parts(claim) if part.op == "sum"]
    others = [whole for whole in sums if whole.args[1:] != sums[0].args[1:]]
    sums = [whole for whole in sums if whole not in others]
    require(sums, "there is nothing to gather")
    is_named = any(part.op in (*_NAMED, "piecewise") for whole in sums for part in whole.walk())
    require(is_named or sums[1:], "this is left to the search")
    if not all(map(_is_polynomial, claim.args)):
        return _by_abstraction(context, claim)
    first, algebra = sums[0], _algebra(context, claim)
    (f, low, high), gap = first.args, algebra(gap_of(claim))
    x, atoms = fresh(f.args[0], context.goal(claim).free), {}
    for whole in sums:
        atoms.setdefault(algebra(whole).kernels[0], whole)
    weights = {whole: gap.partial(atom) for atom, whole in atoms.items() if atom in gap.kernels}
    rest = gap - sum((weight * algebra(whole) for whole, weight in weights.items()), number(0))
    is_linear = all(atoms.keys().isdisjoint(g.all_kernels) for g in (rest, *weights.values()))
    require(is_linear, "the claim is not linear in its sums")
    leftover = {algebra(whole).kernels[0] for whole in others}
    require(leftover.isdisjoint(rest.all_kernels), "ranges differ")
    if not weights:
        return _by_abstraction(context, claim)

    parts = [(written(algebra.region, weight), whole.args[0]) for whole, weight in weights.items()]
    lemmas = []
    if rest != 0:
        share, one = written(algebra.region, rest / algebra(high - low + 1)), function(x, term(1))
        parts.append((share, one))
        ones = ranges.alike_over(first, one)
        counted = context.derive(ranges.telescoping, whole=ones, partial=function(x, x))
        lemmas.append((-share, counted))
    body = function(x, sum((weight * at(g, x) for weight, g in parts), term(0)))
    total = ranges.alike_over(first, body)
    if claim.op == "=":
        lemmas.append((term(1), context.derive(ranges.linearity, whole=total, parts=[])))
    else:
        zero = ranges.alike_over(first, function(x, term(0)))
        above = context.derive(
            ranges.comparison, whole=zero, larger=body, strict=claim.op in ("<", ">")
        )
        lemmas += [
            (term(1), above),
            (term(1), context.derive(ranges.linearity, whole=zero, parts=[])),
        ]
    lemmas.append((term(-1), context.derive(ranges.linearity, whole=total, parts=parts)))
    return combined(context, claim, lemmas, term(0))


def _is_polynomial(side: Term) -> bool:
    """Whether only arithmetic encloses its sums."""
    if side.op in ("+", "*", "/", "neg"):
        return all(map(_is_polynomial, side.args))
    return side.op == "sum" or not outermost(side, ("sum",))
