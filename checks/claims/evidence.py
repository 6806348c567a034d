"""Verdicts, and what a method hands back with one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import sympy

from ...theory.core.printing import latex, plain


class Verdict(StrEnum):
    """From strongest to weakest. docs/verdicts.md says what each means."""

    PROVED = "proved"
    ARGUED = "argued"
    CHECKED = "checked"
    CONSISTENT = "consistent"
    CITED = "cited"
    UNDECIDED = "undecided"
    REFUTED = "refuted"

    @property
    def supports(self) -> bool:
        """Whether another claim may rest on it."""
        return self not in (Verdict.UNDECIDED, Verdict.REFUTED)


def weakest(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=list(Verdict).index)


class Assumption(NamedTuple):
    """Something that a verdict rests on without proof: `textbook`, `model`, `cited` or `words`."""

    name: str
    kind: str


@dataclass(frozen=True)
class Step:
    r"""One line of an argument: text, with LaTeX between \( and \), and perhaps a formula.

    The formula is kept as `plain` text for a terminal and as `latex` for a page.
    """

    text: str
    plain: str = ""
    latex: str = ""
    assumes: Assumption | None = None


def step(text: str, formula: sympy.Basic | None = None) -> Step:
    if formula is None:
        return Step(text)
    return Step(text, plain(formula), latex(formula))


@dataclass(frozen=True)
class Evidence:
    """What a method found. Only methods make one; a claim cannot ask for a verdict.

    Attributes
    ----------
    method
        How it was decided, in a few words.
    scope
        The part of the claim that the verdict covers; empty if that is all of it.
    witness
        For a refutation: names and their exact values, as text.
    """

    verdict: Verdict
    method: str
    steps: tuple[Step, ...] = ()
    scope: str = ""
    witness: Mapping[str, str] | None = field(default=None, hash=False)
    assumes: tuple[Assumption, ...] = ()
