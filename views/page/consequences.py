"""Which results the errata touch."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ...checks.claims.standing import whole
from ..text.overview import Overview


def with_errata(overview: Overview) -> list[str]:
    """The counted results that have an erratum, in themselves or in a part."""
    owners = {whole(found.printed.claim.id) for found in overview.corrections}
    return [id for id in overview.standings if id in owners or overview.results[id].errata]


def touched(overview: Overview) -> dict[str, list[str]]:
    """For each claim with an erratum, the counted results that rest on it, however indirectly.

    The ledger's proofs are followed, and so are the printed proofs that an erratum `affects`.
    """
    results, leaning = overview.results, defaultdict(set)
    for id, result in results.items():
        for used in (*result.claim.uses, *result.claim.parts):
            leaning[used].add(id)
        if erratum := result.claim.erratum:
            leaning[id].update(_with_parts(erratum.affects, overview))
            if whole(erratum.correction) == whole(id):
                leaning[id].add(erratum.correction)
                leaning[erratum.correction].add(id)
    reached = {id: _reached(id, leaning) for id, c in overview.claims.items() if c.erratum}
    return {
        id: [other for other in overview.standings if other in found and whole(other) != whole(id)]
        for id, found in reached.items()
    }


def _with_parts(ids: Iterable[str], overview: Overview) -> list[str]:
    found = [id for id in ids if id in overview.results]
    for id in found:
        found += overview.results[id].claim.parts
    return found


def _reached(start: str, edges: Mapping[str, set[str]]) -> set[str]:
    found, pending = {start}, [start]
    while pending:
        new = edges.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
