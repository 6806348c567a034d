"""A claim as data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from html import escape
from typing import Any

from ...theory.core.exceptions import InputError
from .evidence import Verdict
from .library.entries import entries, vocabulary
from .proofs.steps import sources
from .statements.statement import Statement, flattened, read_statement
from .statements.typesetting import Notation

Method = Callable[..., Any]

_collected: ContextVar["list[Claim] | None"] = ContextVar("collected", default=None)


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
    """A statement, with what decides it. Make one with `claim` or `conjunction`.

    `statement` and `hypotheses` are words for the reader. What is decided is `states`, or if there
    is none, the relations that `method` decides.
    """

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
    reading: str | None = None
    states: Any = None
    given: Any = ()
    let: Any = ()
    random: str = ""
    proof: Any = ()
    fails_at: Mapping[str, Any] | None = None
    samples: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __call__(self, method: Method) -> "Claim":
        """The claim with a function that proves it, as when `claim` is a decorator."""
        return _noted(replace(self, method=method), in_place_of=self)

    @cached_property
    def formal(self) -> Statement | None:
        """Its statement as terms. Nothing is read before this is asked for."""
        if self.states is None:
            return None
        names = replace(vocabulary(), random=frozenset(self.random.replace(",", " ").split()))
        names = names.with_names(flattened(self.let))
        return read_statement(self.states, self.given, names, self.samples)

    def __repr__(self) -> str:
        return f"<Claim {self.id}>"

    def _repr_html_(self) -> str:
        text, conditions = self.statement, self.hypotheses
        if self.formal:
            notation = Notation(self.formal.vocabulary)
            shown = (f"\\({notation(part.shown)}\\)" for part in self.formal.conclusions)
            text = f"{text} {' and '.join(shown)}.".lstrip()
            given = notation.conditions(part.shown for part in self.formal.hypotheses)
            conditions = [f"\\({condition}\\)" for condition in given]
        text += f" Given: {'; '.join(conditions)}." if conditions else ""
        return f"<p><b>{escape(self.id)}.</b> {escape(text)}</p>"


def claim(
    id: str,
    statement: str = "",
    *,
    states: Any = None,
    given: Any = (),
    let: Any = (),
    random: str = "",
    proof: Any = (),
    fails_at: Mapping[str, Any] | None = None,
    samples: Mapping[str, Sequence[str]] | None = None,
    reading: str | None = None,
    on_record: Verdict | str = Verdict.PROVED,
    title: str = "",
    hypotheses: Sequence[str] = (),
    uses: Sequence[str] = (),
    erratum: Erratum | None = None,
    scope: str = "",
    original: bool = False,
) -> Claim:
    r"""Declare a claim. docs/claims.md has examples.

    It may decorate a function, which returns its proof or the evidence of a method such as `holds`.
    If that has a parameter `thorough`, it is told whether the large runs were asked for.

    Parameters
    ----------
    statement, hypotheses
        A caption for the reader, with LaTeX between \( and \). No program reads it.
    states, given
        What is claimed, and its hypotheses: typed text or SymPy relations, one or a list.
    let
        Names for those to use: definitions such as "h(p) = p*log(p)", quantities, and Python
        functions of SymPy expressions, such as formulas.
    random
        The names that stand for random variables, such as "X Y".
    proof
        A list of steps and reasons. With none, and no function, the prover tries alone.
    fails_at
        A counterexample, by variable. The proof then shows that the statement fails there.
    samples
        For a variable that the tester cannot draw by itself, some values to try, as typed text.
    reading
        How a printed statement was read, where its surroundings say more than it does.
    on_record
        The verdict that a run is compared with. It has no say in the verdict.
    uses
        The ids of claims that it may rest on, besides those that its proof cites.
    scope
        How far the claim goes, if that needs saying: "by its exact exponent".
    original
        True for a result beyond the dissertation, as opposed to a correction or a step of a check.
    """
    if isinstance(states, bool):
        raise InputError(f"Python has turned {id}'s relation into {states}. Write Eq or Ne.")
    if states is None and any(part is not None and part != () for part in (given, proof, fails_at)):
        raise InputError(f"{id} has hypotheses or a proof, but no `states`.")
    cited = (name for name in sources(proof) if name not in entries())
    declared = Claim(
        id,
        title,
        statement,
        None,
        Verdict(on_record),
        hypotheses=hypotheses,
        uses=tuple(dict.fromkeys([*flattened(uses), *cited])),
        erratum=erratum,
        scope=scope,
        original=original,
        reading=reading,
        states=states,
        given=given,
        let=let,
        random=random,
        proof=proof,
        fails_at=fails_at,
        samples=samples or {},
    )
    return _noted(declared)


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
    reading: str | None = None,
) -> Claim:
    """The claim that all those parts hold: refuted if one is, else as strong as the weakest.

    Its `statement` is a caption: what is decided is the statements of the parts.
    """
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
        reading=reading,
    )


@contextmanager
def declarations() -> Iterator[list[Claim]]:
    """Collect the claims with `states` that are declared meanwhile, which need have no name."""
    token = _collected.set(found := [])
    try:
        yield found
    finally:
        _collected.reset(token)


def _noted(declared: Claim, in_place_of: Claim | None = None) -> Claim:
    found = _collected.get()
    if found is not None and declared.states is not None:
        found[:] = [*(other for other in found if other is not in_place_of), declared]
    return declared
