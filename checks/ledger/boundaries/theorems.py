"""Theorems 3.3.1 to 3.3.4 and 4.4.1 to 4.4.4, which state their tables."""

from ...claims.declaration import Claim, conjunction
from .notation import ASYMPTOTIC, CONDITION_4, DATABASE, SETTINGS, USERS, Setting, row_hypotheses
from .printed_entries import UNBALANCED

_ELLIPTIC = "table-4.4/max-likelihood-elliptic"


def _unbalanced_parts(setting: Setting) -> list[str]:
    if setting is not DATABASE:
        return ["table-3.4"]
    # The theorem asks for the exponent only, which the elliptic row has at its end too.
    rows = [f"table-4.4/{entry.name}" for entry in UNBALANCED]
    return [*(id for id in rows if id != _ELLIPTIC), f"{_ELLIPTIC}/corrected", f"{_ELLIPTIC}/end"]


def _theorems(setting: Setting) -> list[Claim]:
    chapter, database = setting.chapter, setting is DATABASE
    section = f"theorem-{chapter}.{chapter}"
    errors = r"n^{1-\beta+o(1)}" if database else r"O(n^{1-\beta})"
    guarantee = rf"\(\mathbb E\,d \le {errors}\)"
    reading = "read of a planted matching, as its table is, though the text names databases"
    if database:
        reading = "read of Table 4.4, though the text names Table 4.3"
        guarantee += f", given {CONDITION_4} where the table asks for a condition"
    return [
        conjunction(
            f"{section}.1",
            rf"The signals of Table {chapter}.1 give \(\mathbb E\,d = o(n)\), and those of Table "
            rf"{chapter}.2 give \(\mathbb E\,d = o(1)\).",
            [f"table-{chapter}.1", f"table-{chapter}.2"],
            title="Exact and almost-exact alignment",
            hypotheses=[setting.signal, USERS, r"\(n \to \infty\)"],
            scope=f"{ASYMPTOTIC}, for bounded α",
            on_record="argued",
        ),
        conjunction(
            f"{section}.2",
            rf"The bounds on \(\zeta/\log n\) in Table {chapter}.3 give {guarantee}.",
            [f"table-{chapter}.3"],
            on_record="refuted",
            title="Expected errors in the balanced case",
            hypotheses=row_hypotheses(setting, "3"),
            scope="by the exponent of n in the errors",
        ),
        conjunction(
            f"{section}.3",
            rf"The bounds on \(\zeta/\log n\) in Table {chapter}.4 give {guarantee}.",
            _unbalanced_parts(setting),
            title="Expected errors in the unbalanced case",
            hypotheses=row_hypotheses(setting, "4"),
            scope=f"{ASYMPTOTIC}; {reading}",
            on_record="argued",
        ),
        conjunction(
            f"{section}.4",
            rf"At every \(n\), \(\log\mathbb E\,d\) is at most the entries of Table {chapter}.5.",
            [f"table-{chapter}.5"],
            title="Expected errors at a finite size",
            hypotheses=[setting.signal, USERS],
            on_record="argued",
        ),
    ]


theorems = [theorem for setting in SETTINGS for theorem in _theorems(setting)]
