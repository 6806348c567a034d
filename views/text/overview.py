"""A run of a ledger as a whole: what holds, what was corrected, what is new, what rests on what."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...checks.claims.collection import OwnLedger, dissertation, is_numbered
from ...checks.claims.declaration import Claim, Erratum
from ...checks.claims.evidence import Verdict
from ...checks.claims.standing import Standing, standing, whole
from ...checks.claims.verification import Result, run_claims
from ...numerics.runtime.processes import Progress
from ...theory.catalogue import formulas
from ...theory.core.formula import Formula


class Correction(NamedTuple):
    """An erratum, with the results of the claims that it names."""

    erratum: Erratum
    printed: Result
    failing_step: Result | None
    corrected: Result | None
    leaning: dict[str, Standing]


class Dependencies(NamedTuple):
    rests_on: list[str]
    used_by: list[str]


@dataclass(frozen=True)
class Overview:
    """`results` covers the `claims` of a ledger, and those of the dissertation that they use."""

    claims: Mapping[str, Claim]
    results: Mapping[str, Result]

    @property
    def is_dissertation(self) -> bool:
        return self.claims is dissertation()

    @cached_property
    def listed(self) -> list[Result]:
        """Every result, in the ledger's order."""
        return [self.results[id] for id in {**self.claims, **self.results} if id in self.results]

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """The dissertation's numbered results, or each of a user's claims."""
        counted = filter(is_numbered, self.claims) if self.is_dissertation else self.claims
        return {id: standing(id, self.results) for id in counted}

    @property
    def tally(self) -> list[tuple[Standing, int]]:
        counts = Counter(self.standings.values())
        order = (Standing(verdict, corrected) for verdict in Verdict for corrected in (False, True))
        return [(kind, counts[kind]) for kind in order if counts[kind]]

    @property
    def readings(self) -> dict[str, str]:
        """How each counted result was read, where that needs saying."""
        return {id: text for id in self.standings if (text := self.results[id].reading)}

    @property
    def unexpected(self) -> list[Result]:
        return [result for result in self.listed if not result.as_recorded]

    @property
    def original(self) -> list[Result]:
        return [self.results[id] for id, claim in self.claims.items() if claim.original]

    @property
    def formulas(self) -> Mapping[str, Formula]:
        """Those of the theory, or those that a user's file declares."""
        if isinstance(self.claims, OwnLedger):
            return self.claims.formulas
        return formulas() if self.is_dissertation else {}

    @cached_property
    def corrections(self) -> list[Correction]:
        return [
            Correction(
                erratum,
                self.results[id],
                self.results.get(erratum.failing_step or ""),
                self.results.get(erratum.correction),
                {i: standing(i, self.results) for i in erratum.affects if i in self.results},
            )
            for id, claim in self.claims.items()
            if (erratum := claim.erratum)
        ]

    @cached_property
    def dependencies(self) -> dict[str, Dependencies]:
        """Between whole results: one rests on another if any of their parts do."""
        found = {whole(result.claim.id): Dependencies([], []) for result in self.listed}
        edges = {
            (whole(r.claim.id), whole(used))
            for r in self.listed
            for used in (*r.claim.uses, *r.claim.parts)
        }
        place = {id: index for index, id in enumerate(found)}
        for user, used in sorted(edges, key=lambda edge: [*map(place.__getitem__, edge)]):
            if user != used:
                found[user].rests_on.append(used)
                found[used].used_by.append(user)
        return {id: links for id, links in found.items() if any(links)}


def survey(
    claims: Mapping[str, Claim] | None = None,
    *,
    thorough: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Overview:
    """Decide a whole ledger. The arguments are those of `verify`."""
    claims = dissertation() if claims is None else claims
    if isinstance(claims, OwnLedger) and not claims:
        return Overview(claims, {})
    options = {"thorough": thorough, "workers": workers, "progress": progress}
    return Overview(claims, run_claims(claims.values(), claims, **options))
