"""A row of a table as it is typed here, and its comparison with the row that `theory` holds."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sympy import Basic

from ....theory.boundaries.tables.lookup import table
from ...checker.language.printing import typed
from ...claims.declaration import Claim, claim
from ...claims.evidence import Evidence
from ...claims.methods import all_of, check
from ...notation.sympy_terms import term_of


class Row(NamedTuple):
    """A row's entry and range, then the bound on the errors that it gives, and the proof of that.

    `given` holds any further hypotheses, and `more` any further arguments of `claim`.
    """

    name: str
    entry: str
    range: str
    errors: str = ""
    proof: Any = ()
    given: Sequence[str] = ()
    more: dict[str, Any] = {}  # noqa: RUF012

    @property
    def mean(self) -> str:
        """The expected errors of the row's estimator."""
        if self.name.startswith("threshold"):
            return "E[d_TT[log(N)]]"
        return "E[d_MR[]]" if self.name.startswith("max-row") else "E[d_ML[]]"


def entries_agree(number: str, rows: Sequence[Row], *given: str) -> Claim:
    """The claim that `theory` has the entries and the ranges of these rows."""

    def comparisons() -> Iterator[Evidence]:
        for held, row in zip(table(number).rows, rows, strict=True):
            span = [row.range] if row.range else []
            yield check(f"{as_text(held.formula)} = {row.entry}", [*given, *span])
            yield from same_range(held.range, span, given)

    return claim(
        f"table-{number}/entries",
        f"The table that this toolkit prints as Table {number} has the entries and the ranges that "
        "the ledger derives.",
    )(lambda: all_of(*comparisons()))


def same_range(held: Sequence[Basic], span: Sequence[str], given: Sequence[str]) -> list[Evidence]:
    conditions = [*map(as_text, held)]
    ways = (conditions, span), (span, conditions)
    return [check(" and ".join(one), [*given, *other]) for one, other in ways if one]


def as_text(expression: Basic) -> str:
    return typed(term_of(expression)).replace("varepsilon", "epsilon")
