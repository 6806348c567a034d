"""Induction, and whole powers of numbers that may be negative."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from ....checker.exceptions import Stuck, require
from ....checker.language.terms import Term, build, equal, in_order, term
from ....checker.rules import logic
from ....checker.rules.induction import at_value, induction
from .context import (
    GAMMAS,
    POWERS,
    RANGED,
    Context,
    is_within,
    nested,
    outermost,
    seems_false,
    unbound_parts,
)
from .estimates import estimate
from .joining import COMPARISONS, from_one
from .samples import is_plain
from .symbolic import Symbolic
from .theorems import cited

LATEST_START = 5


def counters(context: Context, formula: Term) -> list[Term]:
    """The integer variables that stand in the ends of sums, in exponents, or in factorials."""
    found: set[Term] = set()
    for part in unbound_parts(formula):
        if part.op in (*RANGED, *POWERS):
            found.update(*(arg.free for arg in part.args[1:]))
        elif part.op in (*GAMMAS, "apply", "quantity"):
            found.update(part.free)
    return [
        v
        for v in in_order(frozenset(found))
        if v.op == "variable" and build("integer", v) in context.given
    ]


def by_previous_case(context: Context, claim: Term) -> bool:
    """The step of an induction: the last hypothesis is the claim at a smaller integer."""
    lemma = context.given[-1] if context.given else claim
    if not (
        is_within("induction")
        and lemma.op == claim.op in COMPARISONS
        and counters(context, lemma)
        and counters(context, claim)
    ):
        return False
    is_aligned = {*outermost(claim, RANGED)} <= {*outermost(lemma, RANGED)}
    return is_aligned and from_one(context, claim, lemma)


def _starts(context: Context, n: Term, claim: Term) -> Iterator[Term]:
    """The least whole number that the hypotheses allow, if one of them gives it."""
    bounds = []
    for formula in (f for f in context.given if f.op in ("<", "<=", ">", ">=")):
        larger, smaller = formula.args[:: -1 if formula.op in ("<", "<=") else 1]
        if larger == n and n not in smaller.free:
            is_strict = formula.op in ("<", ">")
            if smaller.op == "number":
                bounds.append(
                    term(smaller.label.floor() + 1 if is_strict else smaller.label.ceil())
                )
            else:
                bounds.append(smaller + 1 if is_strict else smaller)
    for point in context.points(claim, count=1):
        yield from sorted(bounds, key=lambda bound: -float(estimate(bound, point).mid()))[:1]


def by_induction(context: Context, claim: Term) -> bool:
    require(claim.op in COMPARISONS and claim.args[0] != claim.args[1], "it is no comparison")
    require(not seems_false(context.goal(claim)), "the claim seems false")
    for n in counters(context, claim):
        for start in _starts(context, n, claim):
            with suppress(Stuck), nested("induction", 1):
                if _from(context, claim, n, start, LATEST_START if start.op == "number" else 1):
                    return True
    return False


def _from(context: Context, claim: Term, n: Term, start: Term, delays: int) -> bool:
    """Induction from the start or, if its step fails at first, from a little later."""
    goal, span = context.goal(claim), (build("integer", n), n >= start)
    step = at_value(goal, n, n + 1).assuming(*span, *goal.given, claim)
    there = Context(context.reasoner, step.given)
    is_quick = not context.reasoner.effort and is_plain(claim) and outermost(claim, GAMMAS)
    if from_one(there, step.claim, claim) if is_quick else there.shows(step.claim):
        return context.attempt(claim, induction, n=n, start=start)
    if not delays or (not context.reasoner.effort and delays < LATEST_START - 2):
        return False
    options = cited(context, "no integer between", m=n, n=start)
    first, later = (context.assuming(option) for option in options.args)
    following = term(start.label + 1) if start.op == "number" else start + 1
    return (
        _from(later, claim, n, following, delays - 1)
        and first.by_substituting(claim, equal(n, start))
        and context.attempt(claim, logic.cases, options=options)
    )


def by_signs_of_powers(context: Context, claim: Term) -> bool:
    """Write b^n for b < 0 as (-1)^n |b|^n, and then take (-1)^n to be 1 and to be -1."""
    formulas = [claim, *(f for f in context.given if f.op in COMPARISONS)]
    powers = [t for f in formulas for t in unbound_parts(f) if t.op in POWERS and t.args[1].free]
    require(any(t in powers for t in unbound_parts(claim)), "there is no power")
    quick = context.quick()
    for power in sorted(dict.fromkeys(powers), key=lambda t: t.op == "^" and t.args[0] == term(-1)):
        base, n = power.args
        if context.is_plausible(base >= 0, 12) or not quick.shows(build("integer", n)):
            continue
        if power == term(-1) ** n:
            return _by_parity(context, claim, n)
        if quick.shows(base < 0):
            name = "power of a negative" if power.op == "^" else "series power of a negative"
            return context.by_substituting(claim, cited(context, name, x=base, n=n))
        with nested("signs", 4):
            return context.attempt(claim, logic.cases, options=build("or", base < 0, base >= 0))
    return False


def _by_parity(context: Context, claim: Term, n: Term) -> bool:
    algebra = Symbolic(context, n)
    parts = [(times, algebra.written(part)) for times, part in algebra(n).summands()]
    if all(times.q == 1 for times, _ in parts) and n.op != "variable":
        odd = [part for times, part in parts if times.p % 2]
        half = sum((fmpq(times.p // 2) * part for times, part in parts), term(0))
        first, rest = (
            (odd or [term(0)])[0],
            build("+", *odd[1:]) if odd[2:] else (odd[1:] or [term(0)])[0],
        )
        if first != n:
            equation = cited(context, "product of signs", k=half, m=first, n=rest, x=n)
            with nested("parities", 8):
                return context.by_substituting(claim, equation)
    options = cited(context, "sign of a power", n=n)
    cases = (context.assuming(option).by_substituting(claim, option) for option in options.args)
    return all(cases) and context.attempt(claim, logic.cases, options=options)
