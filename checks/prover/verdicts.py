"""What a decision found, as evidence."""

from collections.abc import Iterator
from itertools import islice

import sympy

from ..claims.evidence import Evidence, Step, Verdict
from . import narration
from .cells import Case, Cell
from .problem import Problem
from .proofs import Proof
from .roots import Undetermined
from .translation import Undefined
from .witnesses import Witness, gap_ball
from .workspace import Stuck

MOST_STEPS = 60

Proved = list[tuple[Cell, tuple[Proof, ...]]]


def by_cancelling() -> Evidence:
    reason = Step("Both sides are defined on the domain, and their difference cancels exactly.")
    return Evidence(Verdict.PROVED, "exact algebra", (reason,))


def proof(proved: Proved) -> Evidence:
    proofs = [part for _, found in proved for part in found]
    if proofs and all(part.goal.f == 0 for part in proofs):
        return by_cancelling()
    lines = _cases(proved)
    shown = list(islice(lines, MOST_STEPS))
    shown += [Step("The remaining steps are left out.") for _ in islice(lines, 1)]
    used = dict.fromkeys(method for part in proofs for method in narration.methods(part))
    return Evidence(Verdict.PROVED, "; ".join(used) or "exact algebra", tuple(shown))


def _cases(proved: Proved) -> Iterator[Step]:
    for index, (cell, found) in enumerate(proved, 1):
        place = narration.place(cell) or "no variable"
        if all(part.goal.f == 0 for part in found):
            yield Step(
                f"[{index}] Where {place}, {'the sides are equal' if found else 'it holds'}."
            )
            continue
        if cell.values:
            yield Step(f"Where {place}, take the difference of the sides.")
        for part in found:
            yield from narration.steps(part, str(index))


def obstacle(case: Case) -> tuple[Step, ...]:
    cell, outcome = case
    if isinstance(outcome, list):
        gaps = " and of ".join(narration.text(gap) for _, gap in outcome)
        what = f"the sign of {gaps} is open"
    elif isinstance(outcome, Undetermined):
        what = f"it may not be defined, since the sign of {narration.text(outcome.f)} is open"
    elif isinstance(outcome, Undefined):
        what = f"{narration.written(outcome.expression)} may not be defined"
    else:
        what = str(outcome) if isinstance(outcome, Stuck) else "it may be false"
    place = narration.place(cell)
    return (Step(f"Stuck{f' where {place}' if place else ''}: {what}."),)


def hole(problem: Problem, witness: Witness) -> tuple[Step, ...]:
    culprit = narration.written(witness.culprit)
    advice = " Leave such points out of the domain." if witness.values else ""
    return (
        Step(
            f"The claim is not defined{_at(problem, witness)}: {culprit} has no real value.{advice}"
        ),
    )


def refutation(problem: Problem, witness: Witness) -> Evidence:
    text = f"It fails{_at(problem, witness)}"
    if isinstance(witness.culprit, sympy.Rel):
        gap = gap_ball(witness.culprit, witness.values)
        if gap > 0 or gap < 0:
            text += f": the left side less the right is {gap.str(6, radius=False)}"
        elif witness.is_tie:
            text += ": the two sides are equal"
    steps = (Step(f"{text}."),)
    return Evidence(Verdict.REFUTED, "exact witness", steps, witness=_values(problem, witness))


def _values(problem: Problem, witness: Witness) -> dict[str, str]:
    exact = {s: narration.written(narration.as_sympy(value)) for s, value in witness.values.items()}
    return {problem.names[symbol]: value for symbol, value in exact.items()}


def _at(problem: Problem, witness: Witness) -> str:
    values = ", ".join(f"{name} = {value}" for name, value in _values(problem, witness).items())
    return f" at {values}" if values else ""
