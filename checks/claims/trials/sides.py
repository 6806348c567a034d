"""The values of a relation's two sides at a counterexample, for a reader to compare."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from flint import arb

from ....numerics.evaluation.precision import working_precision
from ...checker.certificates import Theorem
from ...checker.language.terms import OPPOSITES, Term, conjuncts
from ..statements.quantities import OUTCOME
from ..statements.statement import Statement
from ..statements.vocabulary import Vocabulary
from .evaluating import OUTCOMES, Evaluator
from .trying import ALLOWANCE, BITS

DIGITS = range(6, 41)


class Sides(NamedTuple):
    """A relation that fails, as it is shown, and the decimal digits of its two sides there."""

    relation: Term
    left: str
    right: str


def sides_at_witness(
    theorem: Theorem, statement: Statement | None, vocabulary: Vocabulary
) -> Sides | None:
    """None if the sides have no finite values, as in a limit. They have no say in a verdict."""
    relations, evaluator = list(_relations(theorem, statement)), Evaluator(vocabulary, ALLOWANCE)
    for shown, meant in relations:
        # A quantity's numerical definition may be a user's code, and may raise anything.
        with working_precision(BITS), suppress(Exception):
            variables = meant.free - {OUTCOME}
            point = {v: evaluator.value(theorem.point[v.label], {}) for v in variables}
            point[OUTCOME] = OUTCOMES
            holds = evaluator.holds(meant, point) if meant.op in OPPOSITES else True
            # Balls cannot show a tie, but the checker has shown that a lone relation fails.
            if holds is False or (holds is None and len(relations) == 1):
                digits = _digits(*(evaluator.value(side, point) for side in meant.args))
                return digits and Sides(shown, *digits)
    return None


def _relations(theorem: Theorem, statement: Statement | None) -> Iterator[tuple[Term, Term]]:
    """Each conjunct as it is shown and as it is meant."""
    if statement is None or statement.sequent != theorem.statement:
        yield from ((part, part) for part in conjuncts(theorem.statement.claim))
        return
    for phrase in statement.conclusions:
        shown, meant = conjuncts(phrase.shown), conjuncts(phrase.meant)
        yield from zip(shown if len(shown) == len(meant) else meant, meant, strict=True)


def _digits(left: arb, right: arb) -> tuple[str, str] | None:
    """The fewest digits that tell two values apart, if they differ."""
    # A side is shown as 0 if it is so to the digits of the other.
    negligible = 10.0**-DIGITS.start * (abs(left) + abs(right)) + 1e-50
    if not all(v.rel_accuracy_bits() > 12 or abs(v) < negligible for v in (left, right)):
        return None
    for count in DIGITS:
        texts = _decimal(left, count), _decimal(right, count)
        if texts[0] != texts[1] or left.overlaps(right):
            return texts
    return None


def _decimal(value: arb, digits: int) -> str:
    if value.contains(0):
        return "0"
    mantissa, e, exponent = value.str(digits, radius=False).partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    return f"{mantissa}{e}{int(exponent)}" if e else mantissa
