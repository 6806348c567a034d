"""What the search needs beyond its own tactics, to reason about named quantities."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations

from ...checker.checking import Sequent
from ...checker.language.substitution import alike, evidently_has_value, replaced
from ...checker.language.terms import Term, conjuncts, has_value, opened, symbol
from ...checker.rules.binders import as_events, indicators, pointwise, same_function
from ...checker.rules.logic import (
    arbitrary,
    each_part,
    hypothesis,
    instance,
    instantiated,
    introduced,
    is_given,
    lemmas,
    rewriting,
    weakening,
)
from ...prover.reasoning import Reasoner
from ...prover.tactics.structure import generalised
from .linear import by_summands
from .matching import MIRRORED, OPAQUE, Match, opaque_parts
from .termwise import by_namesakes, termwise


def by_form(goal: Sequent, reasoner: Reasoner) -> bool:
    """Take a goal apart by its form alone."""
    if reasoner.attempt(goal, hypothesis):
        return True
    if any(as_events(formula) != formula for formula in (*goal.given, goal.claim)):
        return reasoner.attempt(goal, indicators)
    if goal.claim.op in ("forall", "implies"):
        return reasoner.shows(introduced(goal)) and reasoner.attempt(goal, arbitrary)
    return goal.claim.op == "and" and reasoner.attempt(goal, each_part)


def by_instances(goal: Sequent, reasoner: Reasoner) -> bool:
    """Use each "for all" hypothesis at the terms that the goal mentions."""
    for theorem, values in _instances(goal):
        hypotheses, conclusion = instantiated(theorem, values)
        if all(is_given(part, goal) for part in conjuncts(conclusion)):
            continue
        others = Sequent(tuple(f for f in goal.given if f != theorem), goal.claim)
        if all(reasoner.quick().shows(others.about(h)) for h in hypotheses):
            for needed in hypotheses:
                restricted(goal.about(needed), reasoner, lambda f, used=theorem: f != used)
            return reasoner.attempt(goal, instance, theorem=theorem, values=values)
    return False


def _instances(goal: Sequent) -> Iterator[tuple[Term, list[Term]]]:
    near = opaque_parts(goal.claim, outermost=False)
    everywhere = opaque_parts(goal.claim, *goal.given, outermost=False)
    for theorem in (formula for formula in goal.given if formula.op == "forall"):
        unknowns, hypotheses, conclusion = opened(theorem)
        parts = opaque_parts(conclusion, *hypotheses, outermost=False)
        triggers = [part for part in parts if part.free >= set(unknowns)]
        # An instance of f(k + 1) > f(k) offers a new term to match, and so on without end.
        is_endless = any(a.args and a.free & set(unknowns) for t in triggers for a in _points(t))
        if is_endless and conclusion.op == "=" and conclusion.args[0] in triggers:
            triggers = [conclusion.args[0]]  # A recurrence is read from left to right.
        for trigger in triggers:
            for target in near if is_endless else everywhere:
                match = Match(trigger, target, unknowns, {})
                if not match.misses and len(match.values) == len(unknowns):
                    yield theorem, [match.values[v] for v in unknowns]


def _points(trigger: Term) -> list[Term]:
    return [arg for arg in trigger.args if arg.op != "lambda"]


def by_same_functions(goal: Sequent, reasoner: Reasoner) -> bool:
    """Write two quantities alike, if their arguments are one function written in two ways."""

    def pointwise_only(premise: Sequent) -> bool:
        # With the goal's other quantities at hand, the same comparison would begin again.
        dropped = {f for f in goal.given if any(p.op == "quantity" for p in opaque_parts(f))}
        return restricted(premise, reasoner.quick(), lambda formula: formula not in dropped)

    parts = opaque_parts(goal.claim, *goal.given, outermost=False)
    for first, second in combinations((p for p in parts if p.op == "quantity"), 2):
        if first.label != second.label or len(first.args) != len(second.args):
            continue
        for new, old in zip(first.args, second.args, strict=True):
            is_candidate = old.op == "lambda" and old != new and _may_agree(first, second)
            if is_candidate and all(pointwise_only(p) for p in pointwise(goal, old, new)):
                return reasoner.attempt(goal, same_function, old=old, new=new)
    return False


def _may_agree(first: Term, second: Term) -> bool:
    pairs = zip(first.args, second.args, strict=True)
    return all(alike(a, b) for a, b in pairs if a.op == b.op == "number")


def by_known_sides(goal: Sequent, reasoner: Reasoner) -> bool:
    """Where a known relation has both sides within the claim, their insides seldom matter."""
    parts = set(goal.claim.walk())
    for known in (f for f in reversed(goal.given) if f.op in MIRRORED and f.args[0] != f.args[1]):
        sides = [side for side in known.args if side.args and side.free and side in parts]
        if len(sides) == 2 and not all(side.op in OPAQUE for side in sides):
            images = {side: symbol("") for side in sides}
            others = opaque_parts(replaced(goal.claim, images))
            return generalised(goal, reasoner.quick(), [*sides, *others])
    return False


def definitions_for(goal: Sequent) -> list[Term]:
    """The hypotheses such as I = sum(...) that give a name in the claim to a sum or the like."""
    equations = (f for f in goal.given if f.op == "=" and f.args[0] in goal.claim.free)
    return [f for f in equations if f.args[0] not in f.args[1].free and has_range(f.args[1])]


def has_range(whole: Term) -> bool:
    return any(part.op in ("sum", "product", "integral") for part in opaque_parts(whole))


def by_definitions(goal: Sequent, reasoner: Reasoner) -> bool:
    """Write out a named sum."""
    for old, new in (equation.args for equation in definitions_for(goal)[:1]):
        return reasoner.attempt(goal, rewriting, old=old, new=new)
    return False


def _by_definitions_beside_sums(goal: Sequent, reasoner: Reasoner) -> bool:
    return has_range(goal.claim) and by_definitions(goal, reasoner)


def restricted(goal: Sequent, reasoner: Reasoner, keeps: Callable[[Term], bool]) -> bool:
    """Show a goal from only some of its hypotheses."""
    keep = [place for place, formula in enumerate(goal.given) if keeps(formula)]
    if len(keep) == len(goal.given):
        return reasoner.shows(goal)
    return reasoner.attempt(goal, weakening, keep=keep)


def with_values_noted(goal: Sequent, reasoner: Reasoner, then: Callable[[Sequent], bool]) -> bool:
    """Note that the claim's quantities have values, so the facts that say so can be dropped."""
    known = [p for p in opaque_parts(goal.claim) if evidently_has_value(p, goal.given)]
    noted = [f for f in map(has_value, known) if f not in goal.given and f != goal.claim]
    if not noted:
        return then(goal)
    return then(goal.assuming(*noted)) and reasoner.attempt(goal, lemmas, formulas=noted)


def equipped(reasoner: Reasoner) -> Reasoner:
    """The search, with these tactics around its own."""
    first = (
        by_form,
        by_summands,
        by_known_sides,
        _by_definitions_beside_sums,
        by_instances,
        by_namesakes,
        termwise,
        by_same_functions,
    )
    return replace(reasoner, tactics=(*first, *reasoner.tactics, by_definitions))
