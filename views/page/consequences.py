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
    """For each claim with an erratum, those that it `affects`, and the counted results beyond.

    The ledger's proofs are followed from there, and so are the printed proofs of other errata.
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
    found = {}
    for correction in overview.corrections:
        id = correction.printed.claim.id
        reached = {other for other in _reached(id, leaning) if whole(other) != whole(id)}
        counted = [other for other in overview.standings if other in reached]
        found[id] = list(dict.fromkeys([*correction.leaning, *counted]))
    return found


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
