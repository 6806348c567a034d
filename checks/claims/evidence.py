"""Verdicts, and what a method hands back with one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from ..checker.certificates import Theorem
from ..checker.checking import Sequent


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

    @property
    def is_in_library(self) -> bool:
        return self.kind in ("textbook", "model")


@dataclass(frozen=True)
class Step:
    r"""One line of an argument: text, with LaTeX between \( and \), and perhaps a formula.

    The formula is kept as `plain` text for a terminal and as `latex` for a page. A step that
    `is_inner` is the prover's own, which a reader sees only on request. A step that is `about`
    a statement announces it, and a page sets the statement in place of the text.
    """

    text: str
    plain: str = ""
    latex: str = ""
    assumes: Assumption | None = None
    is_inner: bool = False
    about: Sequent | None = None


def step(text: str, formula: Any = None) -> Step:
    """A step whose formula is a SymPy expression."""
    if formula is None:
        return Step(text)
    from ...theory.core.printing import latex, plain

    return Step(text, plain(formula), latex(formula))


@dataclass(frozen=True)
class Evidence:
    """What a method found. Asking for `proved` or `refuted` without grounds gives `undecided`.

    Attributes
    ----------
    method
        How it was decided, in a few words.
    scope
        The part of the claim that the verdict covers; empty if that is all of it.
    witness
        For a refutation: names and their exact values, as text.
    assumes
        What the verdict rests on without proof.
    theorems
        The checker's theorems, one for each relation that is proved or refuted.
    """

    verdict: Verdict
    method: str
    steps: tuple[Step, ...] = ()
    scope: str = ""
    witness: Mapping[str, str] | None = field(default=None, hash=False)
    assumes: tuple[Assumption, ...] = ()
    theorems: tuple[Theorem, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        changes: dict[str, Any] = {
            "verdict": Verdict(self.verdict),
            "assumes": tuple(dict.fromkeys(self.assumes)),
        }
        if self.verdict in (Verdict.PROVED, Verdict.REFUTED) and not self._has_grounds():
            refusal = Step(f"The verdict {self.verdict} was asked for, but nothing establishes it.")
            changes |= {"verdict": Verdict.UNDECIDED, "steps": (*self.steps, refusal)}
        if changes["verdict"] not in (Verdict.PROVED, Verdict.REFUTED):
            changes |= {"theorems": (), "witness": None}
        for name, value in changes.items():
            object.__setattr__(self, name, value)

    def _has_grounds(self) -> bool:
        if not all(isinstance(t, Theorem) and t.verdict == self.verdict for t in self.theorems):
            return False
        kinds = {item.kind for t in self.theorems for item in (*t.premises, *self.assumes)}
        if self.verdict == Verdict.PROVED:
            return bool(self.theorems) and kinds.isdisjoint({"words", "cited"})
        # A case that the claim's own code computed is a refutation that rests on that code.
        return bool(self.theorems) or (self.witness is not None and self.rests_on_words)

    @property
    def rests_on_words(self) -> bool:
        return any(assumption.kind == "words" for assumption in self.assumes)

    @property
    def certificate(self) -> dict[str, Any] | None:
        """What `alignlimits replay` checks, as data for JSON, if one theorem gives the verdict."""
        return self.theorems[0].certificate if len(self.theorems) == 1 else None
