"""Where a result stands once its errata are allowed for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from .collection import dissertation_if_loaded, is_numbered
from .declaration import Claim
from .evidence import Verdict, weakest
from .verification import Result

_LAST_LEMMA_OF_CHAPTER = {4: "2", 8: "3", 25: "4", 40: "5", 48: "6", 50: "A", 55: "B"}
_CHAPTER_OF_REMARK = {"1": "2", "2": "6"}


@dataclass(frozen=True)
class Standing:
    """The verdict of a statement as printed or, if that does not hold, of its correction."""

    verdict: Verdict
    corrected: bool

    def __str__(self) -> str:
        if not self.verdict.supports:
            return str(self.verdict)
        return f"survives {'as corrected' if self.corrected else 'as printed'} ({self.verdict})"


def standing(id: str, results: Mapping[str, Result]) -> Standing:
    """The stronger of a statement as printed and as corrected."""
    result = results[id]
    erratum, parts = result.claim.erratum, result.claim.parts
    # A statement whose printed proof has a gap may be its own correction.
    if erratum and erratum.correction in results and erratum.correction != id:
        corrected = standing(erratum.correction, results).verdict
    elif parts:
        corrected = weakest(standing(part, results).verdict for part in parts)
    else:
        corrected = result.verdict
    if corrected.supports and weakest([result.verdict, corrected]) is not corrected:
        return Standing(corrected, corrected=True)
    return Standing(result.verdict, corrected=False)


def dependants(id: str, claims: Mapping[str, Claim]) -> list[str]:
    """The claims that rest directly on one."""
    return [other.id for other in claims.values() if id in (*other.uses, *other.parts)]


def whole(id: str) -> str:
    """The id of the result that a part, a correction or a step belongs to."""
    return id.partition("/")[0]


def chapter(claim: Claim) -> str | None:
    """The chapter or appendix of a claim of the ledger, if its id has the text's numbering."""
    if dissertation_if_loaded().get(claim.id) is not claim:
        return None
    if match := re.match(r"(?:theorem|table|figure|section|chapter)-(\d+)", claim.id):
        return match[1]
    if not is_numbered(whole(claim.id)):
        return None
    kind, number = whole(claim.id).split("-")
    if kind == "remark":
        return _CHAPTER_OF_REMARK[number]
    return next(name for last, name in _LAST_LEMMA_OF_CHAPTER.items() if int(number) <= last)
