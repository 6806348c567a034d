"""Theorems 3.3.1 to 3.3.4 and 4.4.1 to 4.4.4, which state their tables."""

from ....theory.boundaries.tables.lookup import table
from ...claims.declaration import Claim, conjunction
from .notation import DATABASE, MODELS, Model

_ELLIPTIC = "table-4.4/max-likelihood-elliptic"
_SCOPE = "by bounds with explicit constants at every n, for bounded α"


def _theorems(model: Model) -> list[Claim]:
    chapter = model.chapter
    section = f"theorem-{chapter}.{chapter}"
    guarantee, unbalanced = r"\(\mathbb E\,d \le O(n^{1-\beta})\)", ["table-3.4"]
    reading = (
        "The text names databases here, but its chapter and its table are of a planted matching."
    )
    if model is DATABASE:
        guarantee = (
            r"\(\mathbb E\,d \le n^{1-\beta+o(1)}\), under Condition 4 where it asks for one"
        )
        reading = "The text names Table 4.3 here, but the unbalanced case is that of Table 4.4."
        # The theorem asks for the exponent only, which the elliptic row has at its end too.
        unbalanced = [*(row.claim for row in table("4.4").rows), f"{_ELLIPTIC}/end"]
    return [
        conjunction(
            f"{section}.1",
            rf"The signals of Table {chapter}.1 give \(\mathbb E\,d = o(n)\), and those of Table "
            rf"{chapter}.2 give \(\mathbb E\,d = o(1)\).",
            [f"table-{chapter}.1", f"table-{chapter}.2"],
            title="Exact and almost-exact alignment",
            scope=_SCOPE,
        ),
        conjunction(
            f"{section}.2",
            rf"The bounds on \(\zeta/\log n\) in Table {chapter}.3 give {guarantee}.",
            [f"table-{chapter}.3"],
            on_record="refuted",
            title="Expected errors in the balanced case",
            scope="by the exponent of n in the errors",
        ),
        conjunction(
            f"{section}.3",
            rf"The bounds on \(\zeta/\log n\) in Table {chapter}.4 give {guarantee}.",
            unbalanced,
            title="Expected errors in the unbalanced case",
            scope=_SCOPE,
            reading=reading,
        ),
        conjunction(
            f"{section}.4",
            rf"At every \(n\), \(\log\mathbb E\,d\) is at most the entries of Table {chapter}.5.",
            [f"table-{chapter}.5"],
            title="Expected errors at a finite size",
        ),
    ]


theorems = [theorem for model in MODELS for theorem in _theorems(model)]
