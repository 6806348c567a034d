"""What holds of whole numbers and not of all reals."""

from ...checker.checking import Sequent
from ...checker.language.parsing import read_term
from ...checker.language.terms import Term, build
from ...checker.rules import logic
from ..reasoning import Reasoner
from .structure import generalised

_NO_LESS_THAN_ONE = "forall m: m in integers and m > 0 implies m >= 1"


def _is_whole(value: Term, goal: Sequent) -> bool:
    if value.op == "number":
        return value.label.q == 1
    if value.op in ("+", "*", "neg"):
        return all(_is_whole(arg, goal) for arg in value.args)
    return value.op in ("floor", "ceil") or build("integer", value) in goal.given


def by_whole_steps(goal: Sequent, reasoner: Reasoner) -> bool:
    """A whole number that is greater than another is greater by at least 1."""
    for formula in goal.given:
        if formula.op in ("<", ">") and all(_is_whole(side, goal) for side in formula.args):
            low, high = formula.args[:: 1 if formula.op == "<" else -1]
            gap = high - low
            if len(formula.free) > 1 and (gap >= 1) not in goal.given:
                theorem = read_term(_NO_LESS_THAN_ONE)
                return reasoner.attempt(goal, logic.instance, theorem=theorem, values=[gap])
    return False


def by_roundings(goal: Sequent, reasoner: Reasoner) -> bool:
    """Take each floor and ceiling as any whole number within 1 of its argument."""
    nodes = (node for formula in (*goal.given, goal.claim) for node in formula.walk())
    roundings = [
        t for t in dict.fromkeys(nodes) if t.op in ("floor", "ceil") and t.free <= goal.free
    ]
    facts = []
    for whole in roundings:
        low, high = (whole, *whole.args)[:: 1 if whole.op == "floor" else -1]
        facts += [low <= high, high < low + 1, build("integer", whole)]
    if not goal.free or not facts or goal.claim in facts:
        return False
    return (
        all(reasoner.quick().shows(goal.about(fact)) for fact in facts)
        and generalised(goal.assuming(*facts), reasoner, roundings)
        and reasoner.attempt(goal, logic.lemmas, formulas=facts)
    )
