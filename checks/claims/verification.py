"""Running claims: each method once, then each verdict held to those that it rests on."""

import inspect
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from graphlib import CycleError, TopologicalSorter
from html import escape

from ...numerics.runtime.processes import Progress, run_tasks
from ...theory.core.exceptions import InputError, unknown_name
from .collection import dissertation, select
from .declaration import Claim, Erratum
from .evidence import Evidence, Step, Verdict, weakest
from .methods import all_of

Outcome = tuple[Evidence, float]


@dataclass(frozen=True, repr=False)
class Result:
    """A claim with the verdict of this run, and the results of its parts."""

    claim: Claim
    evidence: Evidence
    seconds: float
    parts: tuple["Result", ...] = ()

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

    def as_json(self) -> dict[str, object]:
        """The row of `alignlimits verify --json`."""
        witness = self.evidence.witness
        return {
            "id": self.claim.id,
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
    """
    claims = dissertation() if claims is None else claims
    chosen = select(claims, ids) if ids else list(claims.values())
    results = run_claims(chosen, claims, thorough=thorough, workers=workers, progress=progress)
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
    methods = {claim.id: partial(run_method, claim, thorough) for claim in needed if claim.method}
    return settle(needed, run_tasks(methods, workers, progress))


def with_foundations(chosen: Iterable[Claim], claims: Mapping[str, Claim]) -> list[Claim]:
    """The chosen claims and all that they rest on, each after those that it rests on."""
    found = {claim.id: claim for claim in chosen}
    pending = list(found.values())
    for claim in pending:
        for id in (*claim.uses, *claim.parts):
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


def run_method(claim: Claim, thorough: bool = False) -> Outcome:
    """A claim's own evidence and the seconds it took. A method that fails decides nothing."""
    assert claim.method is not None
    start = time.perf_counter()
    try:
        asks = "thorough" in inspect.signature(claim.method).parameters
        evidence = claim.method(thorough=thorough) if asks else claim.method()
        if not isinstance(evidence, Evidence):
            raise TypeError(f"it returned {evidence!r}, not the evidence of a method such as holds")
    except (Exception, SystemExit) as error:
        failure = Step(f"The method failed: {type(error).__name__}: {error}")
        evidence = Evidence(Verdict.UNDECIDED, "failed", (failure,))
    return evidence, time.perf_counter() - start


def settle(ordered: Iterable[Claim], outcomes: Mapping[str, Outcome]) -> dict[str, Result]:
    """Results from the methods' outcomes, for claims in the order of `with_foundations`."""
    results: dict[str, Result] = {}
    for claim in ordered:
        parts = tuple(results[id] for id in claim.parts)
        if claim.method is None:
            lines = tuple(Step(f"{part.claim.id} is {part.verdict}.") for part in parts)
            evidence, seconds = replace(all_of(*(p.evidence for p in parts)), steps=lines), 0.0
        else:
            evidence, seconds = outcomes[claim.id]
        for id in claim.uses:
            evidence = _resting_on(evidence, results[id])
        results[claim.id] = Result(claim, evidence, seconds, parts)
    return results


def _resting_on(evidence: Evidence, used: Result) -> Evidence:
    if evidence.verdict is Verdict.REFUTED:
        verdict = Verdict.REFUTED if used.verdict in ("proved", "argued") else Verdict.UNDECIDED
    else:
        limit = used.verdict if used.verdict.supports else Verdict.UNDECIDED
        verdict = weakest([evidence.verdict, limit])
    evidence = replace(evidence, assumes=(*evidence.assumes, *used.evidence.assumes))
    if verdict is evidence.verdict:
        return evidence
    reason = f"rests on {used.claim.id}, which is {used.verdict}"
    scope = "; ".join(filter(None, [evidence.scope, reason, used.evidence.scope]))
    steps = (*evidence.steps, Step(f"This {reason}."))
    return Evidence(verdict, evidence.method, steps, scope, assumes=evidence.assumes)
