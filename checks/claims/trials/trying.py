"""Trying one statement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np
from flint import arb, fmpq

from ....numerics.evaluation.precision import working_precision
from ...checker.checking import Sequent
from ...checker.language.printing import typed
from ...checker.language.terms import Term, in_order, term
from ..proofs.outline import opened_goal
from ..statements.quantities import OUTCOME
from ..statements.vocabulary import Vocabulary
from .arithmetic import NoValue, Unknown, WithinError
from .evaluating import OUTCOMES, Evaluator, OutOfWork
from .sampling import Sampler

POINTS = 24
TRIES = 400
ALLOWANCE = 25_000
BITS = 200
_ASYMPTOTIC = {"O", "o", "~", "limit", "supremum", "infimum", "real_root"}


@dataclass(frozen=True)
class Trial:
    """What the tester found.

    Attributes
    ----------
    met, held
        How many points met the hypotheses, and at how many of those it could see the claim hold.
    broken_at
        The values at a point where the claim fails, as text, and in `exact_point` as terms if all
        of them are numbers.
    """

    met: int = 0
    held: int = 0
    broken_at: Mapping[str, str] | None = None
    exact_point: dict[str, Term] | None = field(default=None, repr=False)
    has_finite_content: bool = True

    @property
    def is_unmet(self) -> bool:
        """Whether no point met the hypotheses, so that the statement may be about nothing."""
        return self.has_finite_content and not self.met

    def __str__(self) -> str:
        if self.broken_at is not None:
            place = ", ".join(f"{name} = {value}" for name, value in self.broken_at.items())
            return f"fails at {place}" if place else "fails"
        if self.held:
            return f"holds at {self.held} seeded point{'s' * (self.held > 1)}"
        return (
            "has hypotheses that no seeded point meets"
            if self.is_unmet
            else "has nothing finite to try"
        )


def try_out(
    goal: Sequent,
    vocabulary: Vocabulary,
    samples: Mapping[str, Sequence[str]] | None = None,
    *,
    effort: int = 1,
) -> Trial:
    """Try a statement at points that depend on its text alone. `effort` multiplies their number."""
    goal = opened_goal(goal)
    if any(map(_is_infinite, goal.given)):
        return Trial(has_finite_content=False)
    named = {p.label for f in (*goal.given, goal.claim) for p in f.walk() if p.op == "quantity"}
    hints = {k: v for name in sorted(named) for k, v in vocabulary.quantities[name].samples.items()}
    evaluator = Evaluator(vocabulary, ALLOWANCE * effort)
    sampler = Sampler(goal, hints | dict(samples or {}), evaluator, Random(goal.text))
    met = held = 0
    with working_precision(BITS):
        try:
            for _ in range(TRIES * effort if goal.free else 1):
                if met < POINTS * effort and (point := sampler.point()) is not None:
                    met += 1
                    outcome = _passes(goal.claim, point, evaluator)
                    if outcome is False:
                        return Trial(met, held, *_described(point, goal))
                    held += bool(outcome)
        except OutOfWork:
            pass
    return Trial(met, held)


def _passes(claim: Term, point: dict[Term, Any], evaluator: Evaluator) -> bool | None:
    try:
        return bool(np.all(evaluator.truth(claim, point)))
    except Unknown as doubt:
        return isinstance(doubt, WithinError) or None


def survives_at(goal: Sequent, point: Mapping[Term, Term], vocabulary: Vocabulary) -> bool:
    """Whether a supposed counterexample plainly is none: a hypothesis fails, or the claim holds."""
    evaluator = Evaluator(vocabulary, ALLOWANCE)
    with working_precision(BITS):
        try:
            values = {v: evaluator.value(value, {}) for v, value in point.items()}
            values.setdefault(OUTCOME, OUTCOMES)
            is_outside = any(evaluator.holds(formula, values) is False for formula in goal.given)
            return is_outside or (
                goal.claim.op != "forall" and _plainly(goal.claim, evaluator, values)
            )
        except (NoValue, Unknown, OutOfWork):
            return False


def _plainly(claim: Term, evaluator: Evaluator, values: dict[Term, Any]) -> bool:
    """True with room to spare: a counterexample may be a tie, or closer than floats can see."""
    strict = {"<=": "<", ">=": ">", "<": "<", ">": ">"}.get(claim.op)
    return strict is not None and bool(evaluator.holds(Term(strict, claim.args), values))


def _is_infinite(formula: Term) -> bool:
    return any(part.op in _ASYMPTOTIC for part in formula.walk())


def _described(
    point: dict[Term, Any], goal: Sequent
) -> tuple[dict[str, str], dict[str, Term] | None]:
    shown, exact = {}, {}
    for v in in_order(goal.free - {OUTCOME}):
        value = point[v]
        if isinstance(value, arb) and value.is_exact():
            exact[v.label] = exactly(value)
            shown[v.label] = typed(exact[v.label])
        elif isinstance(value, arb):
            shown[v.label] = value.str(6, radius=False)
        else:
            shown[v.label] = "as defined" if hasattr(value, "__code__") else str(value)
    return shown, exact if len(exact) == len(goal.free) else None


def exactly(value: arb) -> Term:
    """The number that a ball of no width holds."""
    mantissa, exponent = value.man_exp()
    return term(fmpq(mantissa) * fmpq(2) ** int(exponent))
