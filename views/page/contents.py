"""What the report's templates ask of a survey: sections, names and addresses."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from ...checks.claims.declaration import Claim
from ...checks.claims.library.entries import Entry, entries
from ...checks.claims.standing import Standing, standing, whole
from ..text.claims import sections
from ..text.layout import Section
from ..text.overview import Overview
from ..text.proofs import cited_as


@dataclass(frozen=True)
class Contents:
    overview: Overview

    def sections(self, id: str) -> list[Section]:
        return sections(id, self.overview.results, self._claims)

    def standing(self, id: str) -> Standing:
        return standing(id, self.overview.results)

    def address(self, id: str) -> str | None:
        """Where a claim is on the page. A family with no claim of its name leads to its first."""
        target = id if id in self.overview.results else self._first_of_family.get(id)
        return target and f"#{quote(target)}"

    def citations(self, names: Iterable[str]) -> dict[str, str]:
        """The address of each claim or entry of the library, by the phrase that cites it."""
        found = {
            cited_as(name): f"#library:{name}" if name in self.library else self.address(name)
            for name in names
        }
        return {phrase: address for phrase, address in found.items() if address}

    @cached_property
    def theorems(self) -> set[str]:
        return {id for id in self.overview.results if id.startswith("theorem-")}

    @cached_property
    def surviving(self) -> set[str]:
        """The claims that hold, as printed or as corrected."""
        return {id for id in self.overview.results if self.standing(id).verdict.supports}

    @cached_property
    def library(self) -> dict[str, tuple[Entry, list[str]]]:
        """Each entry, with the counted results that assume it. A user sees only those assumed."""
        users = defaultdict(list)
        for id, result in self.overview.results.items():
            for assumption in result.evidence.assumes:
                users[assumption.name] += [id] * assumption.is_in_library
        return {
            name: (entry, self._counted(users[name]))
            for name, entry in entries().items()
            if users[name] or self.overview.is_dissertation
        }

    def _counted(self, ids: list[str]) -> list[str]:
        found = {*ids, *map(whole, ids)} if self.overview.is_dissertation else set(ids)
        return [id for id in self.overview.standings if id in found]

    @cached_property
    def _claims(self) -> dict[str, Claim]:
        return {result.claim.id: result.claim for result in self.overview.listed}

    @cached_property
    def _first_of_family(self) -> dict[str, str]:
        return {whole(id): id for id in reversed(self._claims)}
