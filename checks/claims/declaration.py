"""A claim as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from html import escape

from .evidence import Evidence, Verdict

Method = Callable[..., Evidence]


class ErratumKind(StrEnum):
    MISPRINT = "misprint"
    MISSING_HYPOTHESIS = "missing-hypothesis"
    FALSE = "false"
    PROOF_GAP = "proof-gap"


@dataclass(frozen=True)
class Erratum:
    """What is wrong with a printed statement or its proof.

    Attributes
    ----------
    correction
        The id of the corrected claim.
    affects
        The ids of the results whose printed proofs lean on this one. Whether each survives is
        read from its verdict.
    failing_step
        For a proof gap: the id of the claim that states the step, which comes out refuted.
    """

    kind: ErratumKind | str
    explanation: str
    correction: str
    affects: Sequence[str] = ()
    failing_step: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", ErratumKind(self.kind))

    @property
    def claims(self) -> list[str]:
        """The ids of the failing step, if there is one, and of the correction."""
        return [id for id in (self.failing_step, self.correction) if id]


@dataclass(frozen=True, eq=False, repr=False)
class Claim:
    """A statement, with the method that decides it. Make one with `claim` or `conjunction`."""

    id: str
    title: str
    statement: str
    method: Method | None
    on_record: Verdict
    hypotheses: Sequence[str] = ()
    uses: Sequence[str] = ()
    parts: Sequence[str] = ()
    erratum: Erratum | None = None
    scope: str = ""
    original: bool = False

    def __repr__(self) -> str:
        return f"<Claim {self.id}>"

    def _repr_html_(self) -> str:
        given = f" Given: {'; '.join(self.hypotheses)}." if self.hypotheses else ""
        return f"<p><b>{escape(self.id)}.</b> {escape(self.statement + given)}</p>"


def claim(
    id: str,
    statement: str,
    *,
    on_record: Verdict | str = Verdict.PROVED,
    title: str = "",
    hypotheses: Sequence[str] = (),
    uses: Sequence[str] = (),
    erratum: Erratum | None = None,
    scope: str = "",
    original: bool = False,
) -> Callable[[Method], Claim]:
    r"""Declare a claim, on the function that decides it.

    The function returns the evidence of a method such as `holds`. If it has a parameter
    `thorough`, it is told whether the large runs were asked for.

    Parameters
    ----------
    statement, hypotheses
        Text, with LaTeX between \( and \).
    on_record
        The verdict that a run is compared with. It has no say in the verdict.
    uses
        The ids of the claims that the argument rests on. The verdict is no stronger than theirs.
    scope
        How the statement is read, if that needs saying: "by its exact exponent".
    original
        True for a result beyond the dissertation, as opposed to a correction or a step of a check.
    """
    return lambda method: Claim(
        id,
        title,
        statement,
        method,
        Verdict(on_record),
        hypotheses=hypotheses,
        uses=uses,
        erratum=erratum,
        scope=scope,
        original=original,
    )


def conjunction(
    id: str,
    statement: str,
    parts: Sequence[str],
    *,
    on_record: Verdict | str = Verdict.PROVED,
    title: str = "",
    hypotheses: Sequence[str] = (),
    erratum: Erratum | None = None,
    scope: str = "",
) -> Claim:
    """The claim that all those parts hold: refuted if one is, else as strong as the weakest."""
    return Claim(
        id,
        title,
        statement,
        None,
        Verdict(on_record),
        hypotheses=hypotheses,
        parts=parts,
        erratum=erratum,
        scope=scope,
    )
