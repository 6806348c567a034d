"""Where each claim stands in the report's ledger: under its result, and that under its chapter."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ...checks.claims.standing import chapter
from ...checks.claims.verification import Result
from ..text.overview import Overview

OWN = "Your claims"
ELSEWHERE = "Beyond the dissertation"


@dataclass
class Filed:
    """A result, with those whose ids continue its own after a slash."""

    result: Result
    parts: list["Filed"] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        return [self.result.claim.id, *(id for part in self.parts for id in part.ids)]


def by_chapter(overview: Overview) -> dict[str, list[Filed]]:
    """A user's own claims come first, then the chapters, and then the appendices."""
    headings, found = _headings(overview), defaultdict(list)
    for filed in _nested(overview.listed):
        found[headings[filed.result.claim.id]].append(filed)
    order = sorted(found, key=lambda name: (name != OWN, not name.startswith("Chapter"), name))
    return {name: found[name] for name in order}


def _nested(results: list[Result]) -> list[Filed]:
    every, top = {result.claim.id: Filed(result) for result in results}, []
    for id, filed in every.items():
        above = id.rpartition("/")[0]
        while above and above not in every:
            above = above.rpartition("/")[0]
        (every[above].parts if above else top).append(filed)
    return top


def _headings(overview: Overview) -> dict[str, str]:
    """A claim with no number in the text joins the claims that it serves, or else builds on.

    Failing both, it joins those whose ids begin as its own does.
    """
    found, users, families = {}, defaultdict(list), defaultdict(list)
    below = {id: (*r.claim.uses, *r.claim.parts) for id, r in overview.results.items()}
    for result in overview.listed:
        id = result.claim.id
        for used in below[id]:
            users[used].append(id)
        families[id.partition("/")[0]].append(id)
        if id in overview.claims and not overview.is_dissertation:
            found[id] = OWN
        elif name := chapter(result.claim):
            found[id] = f"Chapter {name}" if name.isdigit() else f"Appendix {name}"

    def adopted(neighbours: Callable[[str], Iterable[str]]) -> dict[str, str]:
        votes = {
            id: Counter(found[n] for n in neighbours(id) if found.get(n, OWN) != OWN)
            for id in below.keys() - found.keys()
        }
        return {
            id: max(sorted(count), key=count.__getitem__) for id, count in votes.items() if count
        }

    kinds = (users.__getitem__, below.__getitem__, lambda id: families[id.partition("/")[0]])
    while more := next(filter(None, map(adopted, kinds)), None):
        found |= more
    return dict.fromkeys(below, ELSEWHERE) | found
