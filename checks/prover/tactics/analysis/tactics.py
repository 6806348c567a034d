"""The tactics of analysis, in the two groups that go before and after the elementary ones."""

from collections.abc import Callable
from contextlib import suppress

from ....checker.algebra.functions import variable
from ....checker.checking import Sequent
from ....checker.exceptions import Stuck, require
from ....checker.language.terms import OPPOSITES, Term, build, equal, has_value, in_order
from ....checker.rules import logic, ranges
from ...budget import at_most
from ...reasoning import Reasoner
from ..regions import is_elementary
from . import bounds, extrema, gathering, integers, integrals, limits, series, special, sums
from .closed_forms import METHODS, by_normal_form, known_forms
from .context import (
    ANALYTIC,
    GAMMAS,
    ORDERS,
    POWERS,
    RANGED,
    Context,
    context_of,
    first_of,
    is_analytic,
    is_within,
    nested,
    outermost,
    seems_false,
)
from .joining import COMPARISONS
from .numbers import by_enclosures
from .samples import is_plain
from .symbolic import Symbolic

Method = Callable[[Context, Term], bool]

DEEPEST_CASES = 4
WORK = 60_000

METHODS.update(
    sum=(
        sums.written_out,
        sums.at_a_corner,
        sums.from_the_middle,
        sums.of_nothing,
        series.by_theorem,
        sums.by_telescoping,
        sums.by_kinds,
        sums.at_length,
    ),
    product=(sums.written_out, sums.by_quotients, sums.by_logarithms, sums.at_length),
    integral=(
        sums.at_a_corner,
        integrals.by_antiderivative,
        integrals.by_eulers_integrals,
        sums.by_kinds,
        integrals.by_substitution,
    ),
    derivative=(integrals.by_calculus,),
    limit=(limits.by_leading_term,),
    supremum=(extrema.by_optimiser,),
    infimum=(extrema.by_optimiser,),
)


def evaluating(goal: Sequent, reasoner: Reasoner) -> bool:
    """Steps that are quick, or that leave no choice."""
    if not is_analytic(goal.claim):
        return False
    methods = [limits.by_expansion, _has_value, _identity, integers.by_previous_case]
    has_gammas = any(t.free for t in outermost(goal.claim, GAMMAS)) and is_elementary(goal.claim)
    if has_gammas and (len(goal.claim.free) > 1 or outermost(goal.claim, ("binomial",))):
        methods += [special.by_cancelling_gammas, special.by_binomial_term, integers.by_induction]
    return first_of(methods, context_of(goal, reasoner), goal.claim)


def by_closed_forms(goal: Sequent, reasoner: Reasoner) -> bool:
    """Put closed forms in place of the sums, integrals and limits that have them."""
    context, claim = context_of(goal, reasoner), goal.claim
    forms = _useful_forms(context, claim)
    return bool(forms) and context.by_substituting(claim, *(equal(*pair) for pair in forms.items()))


def _useful_forms(context: Context, claim: Term) -> dict[Term, Term]:
    """At first, a product is bounded factor by factor and not through gamma functions."""
    is_bound = claim.op in ("<", "<=", ">", ">=") and claim.free and not context.reasoner.effort

    def is_kept(whole: Term) -> bool:
        if not is_bound or whole.op != "product" or whole.args[0].args[1].op in ("exp", *POWERS):
            return True
        return sums.length_of(context, whole) is not None

    return known_forms(context, build("+", 0, 0, *filter(is_kept, outermost(claim, ANALYTIC))))


def estimating(goal: Sequent, reasoner: Reasoner) -> bool:
    """Bounds, induction and cases."""
    context, claim = context_of(goal, reasoner), goal.claim
    if not is_analytic(claim) and not integers.counters(context, claim):
        return False
    if (is_plain(claim) or reasoner.effort < 2) and seems_false(goal, 8):
        return False
    methods: list[Method] = [special.by_lamberts_equation, special.by_vanishing_binomial]
    methods += [_either_side, _by_cases, integers.by_signs_of_powers]
    wholes = outermost(claim, ANALYTIC)
    if wholes and len(_useful_forms(context, claim)) == len(wholes) and not reasoner.effort:
        return False
    if claim.op in COMPARISONS and claim.args[0] == claim.args[1]:
        methods += [] if is_within("closed forms") else [by_enclosures, _converges]
    elif is_within("induction") and not is_within("steps"):
        methods += [gathering.by_alignment]
    elif claim.op in COMPARISONS and wholes:
        methods += [
            by_enclosures,
            gathering.by_alignment,
            gathering.by_exponentials,
            gathering.by_terms,
            gathering.by_reflection,
        ]
        late = [bounds.by_comparison, extrema.by_uniform_bound, integers.by_induction]
        methods += late[::-1] if outermost(claim, ("product",)) else late
    elif claim.op in COMPARISONS:
        late = [integers.by_induction, special.by_gamma_theorems]
        methods += late[::-1] if claim.op == "=" else late
    with at_most(WORK * 4**reasoner.effort if claim.free else 10 * WORK):
        return first_of(methods, context, claim)
    return False


def _identity(context: Context, claim: Term) -> bool:
    """An equation between normal forms, which needs no division of the domain into cells."""
    if claim.op != "=" or not is_elementary(claim) or not claim.free:
        return False
    return by_normal_form(context.quick(), claim)


def _has_value(context: Context, claim: Term) -> bool:
    """A sum over a bounded range has a value if its terms have, whatever that value is."""
    value = claim.args[0] if claim.op == "=" else claim
    if claim != has_value(value) if value.sort == "v" else True:
        return False
    if value.op in ranges.DISCRETE and value.args[1].sort == value.args[2].sort == "v":
        return context.attempt(claim, ranges.convergence, whole=value, bound=None)
    return False


def _converges(context: Context, claim: Term) -> bool:
    value = claim.args[0]
    require(value.op in RANGED, "it is no sum or integral")
    require(value.op == "integral" or "i" in (end.sort for end in value.args), "it is finite")
    return context.attempt(
        claim, ranges.convergence, whole=value, bound=None
    ) or bounds.by_convergence(context, value)


def _either_side(context: Context, claim: Term) -> bool:
    """That two terms differ, since one is the smaller."""
    for sign in "<>" if claim.op == "!=" else ():
        less = build(sign, *claim.args)
        if context.is_plausible(less, 3) and context.shows(less):
            return context.by_schema(claim, f"forall a, b: a {sign} b implies a != b", *claim.args)
    return False


def _by_cases(context: Context, claim: Term) -> bool:
    """Take each sign of a term whose sign an attempt at a closed form or a limit needed."""
    require(outermost(claim, (*ANALYTIC, *ORDERS)), "there is nothing to evaluate")
    require(context.doubts.has_failed, "no guess has failed")
    goal, quick = context.goal(claim), context.quick()
    for doubt in list(dict.fromkeys(context.doubts)):
        if not (doubt.free and doubt.free <= goal.free and is_elementary(doubt)) or is_analytic(
            doubt
        ):
            continue
        if any(quick.is_plausible(f := build(s, doubt, 0), 12) and quick.shows(f) for s in "><="):
            continue
        ruled_out = {
            s
            for s in "><="
            if quick.is_plausible(f := build(OPPOSITES[s], doubt, 0), 12) and quick.shows(f)
        }
        options = [build(sign, doubt, 0) for sign in "><=" if sign not in ruled_out]
        with nested("cases", DEEPEST_CASES):
            if all(_in_case(context, claim, option) for option in options):
                return context.attempt(claim, logic.cases, options=build("or", *options))
        return False
    return False


def _in_case(context: Context, claim: Term, option: Term) -> bool:
    there = Context(context.reasoner, context.goal(claim).assuming(option).given)
    if option.op == "=":
        algebra = Symbolic(context, option)
        for v in in_order(option.free):
            with suppress(Stuck):
                (root,) = algebra.roots(algebra(option.args[0]), variable(v.label))[:1] or [None]
                if root is not None and there.by_substituting(
                    claim, equal(v, algebra.written(root))
                ):
                    return True
    return there.shows(claim)
