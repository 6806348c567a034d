"""A counterexample, with the values of the two sides there."""

from contextlib import suppress

from ...checks.checker.language.terms import symbol
from ...checks.claims.statements.typesetting import Notation
from ...checks.claims.verification import Result
from ...theory.core.exceptions import InputError
from .layout import Paragraph, Row
from .proofs import inline, listed


def witness_text(result: Result) -> str:
    """The point as one would type it."""
    return ", ".join(f"{name} = {value}" for name, value in (result.evidence.witness or {}).items())


def witness_paragraphs(result: Result) -> tuple[Paragraph, ...]:
    """The point, typeset, and what the two sides come to there if they have values."""
    result = result.refuted_part
    notation, sides = Notation(result.vocabulary), result.sides
    values = (result.evidence.witness or {}).items()
    place = listed(_assignment(name, value, result) for name, value in values)
    sentences = [f"Take {place}."] if place else []
    if sides is None:
        return tuple(map(Paragraph, sentences))
    left, right = (inline(_scientific(digits)) for digits in (sides.left, sides.right))
    sentences.append(f"To the digits shown, the left side is {left} and the right side is {right}")
    if result.formal and [part.shown for part in result.formal.conclusions] == [sides.relation]:
        return (Paragraph(f"{' '.join(sentences)}."),)
    return (Paragraph(f"{' '.join(sentences)} in", (Row(notation(sides.relation)),)),)


def _assignment(name: str, value: str, result: Result) -> str:
    """A case that a claim's own code names may be any text, and then stays text."""
    notation = Notation(result.vocabulary)
    with suppress(InputError):
        term = result.vocabulary.read(value).shown
        strangers = {v.label for v in term.free}.difference(result.evidence.witness or ())
        if name.rstrip("'").isidentifier() and (result.claim.fails_at or not strangers):
            return inline(f"{notation(symbol(name))} = {notation(term)}")
    return f"{name} = {value}"


def _scientific(digits: str) -> str:
    mantissa, _, exponent = digits.partition("e")
    return rf"{mantissa} \cdot 10^{{{exponent}}}" if exponent else mantissa
