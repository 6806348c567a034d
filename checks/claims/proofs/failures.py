"""Saying where a proof stopped."""

from ...checker.checking import Sequent
from ...checker.language.printing import typed
from ...checker.language.terms import Term, build
from ..statements.vocabulary import Vocabulary
from .following import Obstacle
from .matching import Match


def explained(obstacle: Obstacle, vocabulary: Vocabulary) -> list[str]:
    """Which step failed, what of it was wanted, and what the prover had to go on."""

    def text(formula: Term) -> str:
        return typed(_folded(formula, vocabulary))

    goal: Sequent | None = obstacle.goal
    lines = [
        f"The step to {text(obstacle.step.goal.claim)} fails: nothing shows {obstacle.wanted}."
    ]
    if goal is not None:
        lines += [f"Wanted: {text(goal.claim)}", f"Known: {'; '.join(map(text, goal.given))}"]
    return lines


def _folded(whole: Term, vocabulary: Vocabulary) -> Term:
    """With the names of abbreviations put back."""
    args = [_folded(arg, vocabulary) for arg in whole.args]
    found = build(whole.op, *args, label=whole.label) if args else whole
    for quantity in vocabulary.quantities.values() if args else ():
        if quantity.equals and quantity.symbols:
            *unknowns, body = vocabulary.abbreviated(quantity).args
            match = Match(body, found, unknowns, {})
            if body.op == found.op and not match.misses and len(match.values) == len(unknowns):
                values = (match.values[v] for v in unknowns)
                if all(match.values[v].sort != "f" for v in unknowns):
                    return build("quantity", *values, label=quantity.name)
    return found
