"""Running claims: each method once, then each verdict held to those that it rests on."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from graphlib import CycleError, TopologicalSorter
from html import escape
from pathlib import Path

from ...numerics.runtime.processes import Progress, run_tasks
from ...theory.core.exceptions import InputError, unknown_name
from .certificates import write_certificates
from .collection import dissertation, dissertation_if_loaded, select
from .deciding import Finding, decide_claim
from .declaration import Claim, Erratum
from .evidence import Assumption, Evidence, Step, Verdict, weakest
from .library.entries import vocabulary
from .methods import all_of
from .proofs.outline import Outline
from .statements.statement import Statement, as_text
from .statements.vocabulary import Vocabulary
from .trials.sides import Sides, sides_at_witness
from .trials.trying import Trial


@dataclass(frozen=True, repr=False)
class Result:
    """A claim with the verdict of this run.

    Attributes
    ----------
    uses
        The ids of the claims that the verdict rests on.
    outline
        The proof that the checker followed, if the claim has one.
    trial
        What the tester found, if the claim has `states`.
    decided
        What its own method proved or refuted, as typed text.
    """

    claim: Claim
    evidence: Evidence
    seconds: float
    parts: tuple["Result", ...] = ()
    uses: tuple[str, ...] = ()
    outline: Outline | None = None
    trial: Trial | None = None
    decided: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return self.evidence.verdict

    @property
    def as_recorded(self) -> bool:
        return self.verdict is self.claim.on_record

    @property
    def errata(self) -> dict[str, Erratum]:
        """Its own erratum or else those of its parts, by id; refuted parts come first."""
        if self.claim.erratum:
            return {self.claim.id: self.claim.erratum}
        parts = sorted(self.parts, key=lambda part: part.verdict is not Verdict.REFUTED)
        return {id: erratum for part in parts for id, erratum in part.errata.items()}

    @property
    def erratum_kind(self) -> str | None:
        return next((erratum.kind for erratum in self.errata.values()), None)

    @property
    def scope(self) -> str:
        return "; ".join(filter(None, [self.claim.scope, self.evidence.scope])) or "as stated"

    @property
    def statement(self) -> str:
        """What was decided, printed from the term. A claim that has no term gives its words."""
        if self.parts:
            return " AND ".join(f"({part.statement})" for part in self.parts)
        if self.formal:
            return self.formal.text
        if self.decided and not self.evidence.rests_on_words:
            return " AND ".join(self.decided)
        given = f" Given: {'; '.join(self.claim.hypotheses)}." if self.claim.hypotheses else ""
        return self.claim.statement + given

    @property
    def reading(self) -> str | None:
        """How the printed text was read, here or in its parts."""
        readings = dict.fromkeys([self.claim.reading, *(part.reading for part in self.parts)])
        return " ".join(filter(None, readings)) or None

    @property
    def formal(self) -> Statement | None:
        """Its statement as terms. None too if that cannot be read, which its evidence then says."""
        with suppress(InputError):
            return self.claim.formal
        return None

    @property
    def vocabulary(self) -> Vocabulary:
        return self.formal.vocabulary if self.formal else vocabulary()

    @property
    def refuted_part(self) -> "Result":
        """The innermost part that its witness belongs to, or else itself."""
        refuted = (part.refuted_part for part in self.parts if part.verdict is Verdict.REFUTED)
        return next(refuted, self)

    @property
    def sides(self) -> Sides | None:
        """What the two sides come to at its witness, if they have values."""
        part = self.refuted_part
        theorems, witness = part.evidence.theorems, part.evidence.witness
        if witness is None or not theorems:
            return None
        # A function may give a witness of its own, which is not the theorem's point.
        if part.claim.fails_at is None and not theorems[-1].point.keys() <= witness.keys():
            return None
        return sides_at_witness(theorems[-1], part.formal, part.vocabulary)

    def as_json(self) -> dict[str, object]:
        """The row of `alignlimits verify --json`."""
        witness = self.evidence.witness
        return {
            "id": self.claim.id,
            "statement": self.statement,
            "reading": self.reading,
            "verdict": self.verdict,
            "on_record": self.claim.on_record,
            "method": self.evidence.method,
            "scope": self.scope,
            "witness": None if witness is None else dict(witness),
            "assumes": [assumption._asdict() for assumption in self.evidence.assumes],
            "erratum": self.erratum_kind,
            "seconds": round(self.seconds, 4),
        }

    def __repr__(self) -> str:
        return f"<{self.claim.id}: {self.verdict}>"

    def _repr_html_(self) -> str:
        values = (f"{name} = {value}" for name, value in (self.evidence.witness or {}).items())
        detail = f"{self.evidence.method}; {', '.join(values) or self.scope}"
        return f"{self.claim._repr_html_()}<p><b>{self.verdict}</b> ({escape(detail)})</p>"


def verify(
    *ids: str,
    claims: Mapping[str, Claim] | None = None,
    thorough: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    certificates: str | Path | None = None,
) -> dict[str, Result]:
    """Decide the claims with those ids and their parts, or all of them.

    Parameters
    ----------
    claims
        Your own ledger, in place of the dissertation's. It may use the dissertation's claims.
    thorough
        Run the large simulations.
    workers
        Processes; by default one a core.
    progress
        Called with the number of methods that have run, and the number in all.
    certificates
        A folder for the certificates of these claims, and of those that they rest on.
    """
    claims = dissertation() if claims is None else claims
    chosen = select(claims, ids) if ids else list(claims.values())
    results = run_claims(chosen, claims, thorough=thorough, workers=workers, progress=progress)
    if certificates is not None:
        own = {id: result.evidence for id, result in results.items() if not result.parts}
        write_certificates(own, Path(certificates))
    return {claim.id: results[claim.id] for claim in chosen}


def run_claims(
    chosen: Iterable[Claim],
    claims: Mapping[str, Claim],
    *,
    thorough: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> dict[str, Result]:
    """The results of just those claims, and of all that they rest on."""
    needed = with_foundations(chosen, claims)
    if not needed:
        raise InputError("There is no claim to decide.")
    tasks = {c.id: _task(c, claims, thorough) for c in needed if not c.parts}
    return combined(needed, run_tasks(tasks, workers, progress))


def _task(claim: Claim, claims: Mapping[str, Claim], thorough: bool) -> Callable[[], Finding]:
    """A worker has the dissertation's ledger itself, and is sent only the claims of a user's."""
    if dissertation_if_loaded().get(claim.id) is claim:
        return partial(_decide_by_id, claim.id, thorough)
    return partial(decide_claim, claim, foundations_of(claim, claims), thorough)


def _decide_by_id(id: str, thorough: bool) -> Finding:
    return decide_claim(dissertation()[id], dissertation(), thorough)


def foundations_of(claim: Claim, claims: Mapping[str, Claim]) -> dict[str, Claim]:
    return {other.id: other for other in with_foundations([claim], claims) if other is not claim}


def with_foundations(chosen: Iterable[Claim], claims: Mapping[str, Claim]) -> list[Claim]:
    """The chosen claims and all that they rest on, each after those that it rests on."""
    found = {claim.id: claim for claim in chosen}
    pending = list(found.values())
    for claim in pending:
        for id in (*claim.uses, *claim.parts):
            ours = dissertation_if_loaded()
            if ours.get(claim.id) is claim and claims.get(id, ours[id]) is not ours[id]:
                raise InputError(f"{claim.id} rests on the dissertation's {id}: rename your own.")
            if id not in found:
                source = claims if id in claims else dissertation()
                if id not in source:
                    missing = unknown_name("claim", id, [*claims, *source])
                    raise InputError(f"{claim.id} rests on a missing claim. {missing}")
                found[id] = source[id]
                pending.append(found[id])
    graph = {id: (*claim.uses, *claim.parts) for id, claim in found.items()}
    try:
        return [found[id] for id in TopologicalSorter(graph).static_order()]
    except CycleError as error:
        raise InputError(f"Claims rest on each other: {' → '.join(error.args[1])}.") from None


def combined(ordered: Iterable[Claim], findings: Mapping[str, Finding]) -> dict[str, Result]:
    """Results from each claim's own finding, for claims in the order of `with_foundations`."""
    results: dict[str, Result] = {}
    for claim in ordered:
        parts = tuple(results[id] for id in claim.parts)
        if parts:
            lines = tuple(Step(f"{part.claim.id} is {part.verdict}.") for part in parts)
            found = Finding(replace(all_of(*(part.evidence for part in parts)), steps=lines))
        else:
            found = findings[claim.id]
        evidence = found.evidence
        decided = tuple(as_text(theorem.statement) for theorem in evidence.theorems)
        for id in found.uses:
            evidence = _resting_on(evidence, results[id])
        results[claim.id] = Result(
            claim, evidence, found.seconds, parts, found.uses, found.outline, found.trial, decided
        )
    return results


def _resting_on(evidence: Evidence, used: Result) -> Evidence:
    if evidence.verdict is Verdict.REFUTED:
        is_general = used.verdict in (Verdict.PROVED, Verdict.ARGUED)
        verdict = Verdict.REFUTED if is_general else Verdict.UNDECIDED
    else:
        limit = used.verdict if used.verdict.supports else Verdict.UNDECIDED
        verdict = weakest([evidence.verdict, limit])
    assumes = (*evidence.assumes, *used.evidence.assumes)
    if used.verdict in (Verdict.CHECKED, Verdict.CONSISTENT):
        assumes += (Assumption(f"{used.claim.id}, beyond the cases tried", "words"),)
    if verdict is evidence.verdict:
        return replace(evidence, assumes=assumes)
    reason = f"rests on {used.claim.id}, which is {used.verdict}"
    scope = "; ".join(filter(None, [evidence.scope, reason, used.evidence.scope]))
    steps = (*evidence.steps, Step(f"This {reason}."))
    return Evidence(verdict, evidence.method, steps, scope, assumes=assumes)
