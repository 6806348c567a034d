"""Factorials, binomial coefficients, the gamma function and Lambert's W."""

import math
from contextlib import suppress
from itertools import permutations

from flint import arb

from ....checker.algebra.functions import Function, number
from ....checker.algebra.kernels import Kernel, Kind
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import replaced
from ....checker.language.terms import Term, build, equal, term
from ....checker.rules.combinations import larger_first
from ....checker.rules.logic import cases
from ....checker.rules.regions import Pointwise, Region
from .context import GAMMAS, POWERS, Context, nested, outermost, unbound_parts
from .estimates import estimate
from .gathering import by_logarithms
from .joining import combined, from_one, gap_of, joined, solved_for
from .samples import simple_fraction
from .symbolic import Symbolic, written
from .theorems import cited, stated


def by_cancelling_gammas(context: Context, claim: Term) -> bool:
    """Divide out the gamma functions that every term has."""
    require(claim.op in ("<", "<=", ">", ">="), "it is no inequality")
    region = Region(context.quick().premises(claim))
    gap = Pointwise(region)(gap_of(claim))
    factors = [*gap.factors[1], *((g, -times) for g, times in gap.denominator.factors[1])]
    has_gamma = [(g, k) for g, k in factors if any(a.kind is Kind.LOG_GAMMA for a in g.all_kernels)]
    require(
        has_gamma and all(g.size == 2 for g, _ in has_gamma), "the gamma functions do not cancel"
    )
    weight = math.prod((g**times for g, times in has_gamma), start=number(1))
    core = build(">=" if "=" in claim.op else ">", written(region, gap / weight), 0)
    return combined(context, claim, [(written(region, weight), core)], term(0))


def by_binomial_term(context: Context, claim: Term) -> bool:
    """One term of the binomial theorem is at most the whole sum."""
    (value, *others), powers = outermost(claim, GAMMAS), outermost(claim, POWERS)
    require(value.op == "binomial" and not others and claim.op != "=", "it bounds no binomial")
    n, k = value.args
    bases = [power.args[0] for power in powers if value not in power.walk()]
    for x, y in [(term(1), term(1)), *permutations(bases[:2], 2)]:
        values = {"m": k, "n": n, "x": x, "y": y}
        one, total = stated("one binomial term", values).args
        if context.is_plausible(replaced(claim, {value: value * total / one})):
            with suppress(Stuck):
                return from_one(context, claim, cited(context, "one binomial term", **values))
    return False


def by_gamma_theorems(context: Context, claim: Term) -> bool:
    """Remove each gamma function by the duplication or reflection formula, or by Stirling's."""
    require(outermost(claim, GAMMAS), "there is no gamma function")
    algebra = Symbolic(context, claim)
    gap = algebra(gap_of(claim))
    in_logarithms = not any(atom.kind is Kind.LOG_GAMMA for atom in gap.kernels)
    if in_logarithms:
        larger, smaller = (algebra.log(algebra(side)) for side in larger_first(claim))
        gap = larger - smaller
    parts = []
    for theorem in (_identity,) if claim.op == "=" else (_identity, _stirling):
        for atom in [atom for atom in gap.kernels if atom.kind is Kind.LOG_GAMMA]:
            if atom in gap.kernels and (lemma := theorem(context, algebra, gap, atom)) is not None:
                weight = gap.partial(atom) / algebra(gap_of(lemma)).partial(atom)
                parts.append((algebra.written(weight), lemma))
                gap -= weight * algebra(gap_of(lemma))
    require(parts, "no theorem applies")
    if in_logarithms:
        return by_logarithms(context, claim, parts)
    return combined(context, claim, parts, algebra.written(gap))


def _identity(context: Context, algebra: Symbolic, gap: Function, atom: Kernel) -> Term | None:
    u = atom.argument
    others = {a.argument for a in gap.kernels if a.kind is Kind.LOG_GAMMA and a is not atom}
    if 1 - u in others:
        return cited(context, "reflection formula", x=algebra.written(u))
    if 2 * u - 1 in others:
        return cited(context, "duplication formula", x=algebra.written(u))
    return None


def _stirling(context: Context, algebra: Symbolic, gap: Function, atom: Kernel) -> Term | None:
    """The bound on the side that the claim needs."""
    if not atom.variables:
        return None
    bounds = cited(context, "Stirling's bounds", x=algebra.written(atom.argument))
    lemma = bounds.args[algebra.region.constant_sign(gap.partial(atom)) < 0]
    return lemma if context.with_lemmas(lemma, [bounds]) else None


def by_lamberts_equation(context: Context, claim: Term) -> bool:
    """Name W(x) by w exp(w) = x with w >= -1, or see that x has that form."""
    values = [t for t in dict.fromkeys(unbound_parts(claim)) if t.op == "lambertw"]
    require(values, "there is no W")
    for value in values:
        x = value.args[0]
        guesses = [
            t
            for t in dict.fromkeys(unbound_parts(claim))
            if t.sort == "v" and not outermost(t, ("lambertw",))
        ]
        for y in (*guesses, term(0), term(1), term(-1)):
            if context.is_plausible(equal(value, y), 3):
                with suppress(Stuck):
                    return context.by_substituting(claim, cited(context, "W = y", x=x, y=y))
    with suppress(Stuck):
        require(len(values) == 1 and claim.op != "=", "the claim does not bound one W")
        is_upper, y = solved_for(Symbolic(context, claim), claim, values[0])
        sign = "><"[is_upper] + "=" * ("=" in claim.op)
        if joined(context, claim, cited(context, f"W {sign} y", x=values[0].args[0], y=y)):
            return True
    lemmas = []
    for value in (value for value in values if not value.free):
        found = estimate(value, {})
        for sign, side in (("<", 1), (">", -1)):
            y = term(simple_fraction(found + side * arb(2e-20), arb(1e-20)))
            lemmas.append(cited(context, f"W {sign} y", x=value.args[0], y=y))
    if lemmas and not claim.free:
        return context.with_lemmas(claim, lemmas)
    lemmas = [cited(context, "Lambert's W", x=value.args[0]) for value in values]
    with nested("lambert", 1):
        return context.with_lemmas(claim, lemmas)


def by_vanishing_binomial(context: Context, claim: Term) -> bool:
    """Put 0 for a binomial coefficient that chooses too many."""
    for value in (t for t in unbound_parts(claim) if t.op == "binomial" and t.args[1].free):
        n, k = value.args
        outside = build("or", k < 0, k > n)
        if context.is_plausible(outside, 12):
            return context.by_substituting(claim, cited(context, "choosing too many", m=k, n=n))
        if not context.is_plausible(k <= n, 12):
            options = cited(context, "no integer between", m=k, n=n)
            with nested("binomials", 3):
                return context.attempt(claim, cases, options=options)
    return False
