"""Relations that follow from others by adding them up, whatever their terms are."""

from ...checker.checking import Sequent
from ...checker.language.terms import Term
from ...checker.rules.logic import weakening
from ...prover.reasoning import Reasoner
from ...prover.tactics.structure import generalised
from .matching import MIRRORED


def by_summands(goal: Sequent, reasoner: Reasoner) -> bool:
    """Put a variable for each summand of the claim, and of the hypotheses that share some."""
    if goal.claim.op not in MIRRORED:
        return False
    left, right = (set(_summands(side)) for side in goal.claim.args)
    facts = {f: _compound(f) for f in goal.given if f.op in MIRRORED and f.args[0] != f.args[1]}
    wanted = {part for part in left ^ right if not part.is_symbol}
    if not wanted or not wanted <= set().union(*facts.values()):
        return False
    for _ in range(2):
        wanted = wanted.union(*(parts for parts in facts.values() if parts & wanted))
    terms = [
        part
        for formula in (goal.claim, *(f for f in facts if facts[f] & wanted))
        for part in _summands(formula)
        if not part.is_symbol
    ]
    keep = [
        place
        for place, formula in enumerate(goal.given)
        if formula not in facts or facts[formula] <= wanted
    ]
    lean = Sequent(tuple(goal.given[place] for place in keep), goal.claim)
    is_shown = generalised(lean, reasoner.quick(), terms)
    return is_shown and (lean == goal or reasoner.attempt(goal, weakening, keep=keep))


def _compound(relation: Term) -> set[Term]:
    return {part for part in _summands(relation) if not part.is_symbol}


def _summands(whole: Term) -> list[Term]:
    varying = [arg for arg in whole.args if arg.op != "number"]
    if whole.op in (*MIRRORED, "+", "neg") or (whole.op == "*" and not varying[1:]):
        return [part for arg in whole.args for part in _summands(arg)]
    return [] if whole.op == "number" else [whole]
