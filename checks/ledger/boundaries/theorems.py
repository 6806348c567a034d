"""Theorems 3.3.1 to 3.3.4 and 4.4.1 to 4.4.4, which state their tables."""

from ....theory.boundaries.tables.lookup import table
from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from .notation import DATABASE, MODELS, Model

_ELLIPTIC = "table-4.4/max-likelihood-elliptic"
_SCOPE = "by bounds with explicit constants at every n, for bounded α"
_MISNAMED = {
    3: "The theorem names Gaussian databases, but its chapter, its table and its proof are of a "
    "planted matching, for which it holds. Databases have Theorem 4.4.3.",
    4: "The theorem names Table 4.3, which is for the balanced case. It holds of Table 4.4.",
}
_AS_PRINTED = {
    3: "open, as it asks for all of Table 4.4, and with no condition on the correlations",
    4: "by the long cycles of that table's vertical row, which extra candidates do not remove",
}

planted_proof_serves_databases = claim(
    "theorem-3.3.3/step",
    "Databases have the exponent of Lemma 8, which the proof uses.",
    states="database_typical_exponent(zeta, rho, tau) >= typical_misalignment_exponent(zeta, tau)",
    given=["0 < rho < 1", "0 < tau <= zeta"],
    on_record="refuted",
)

balanced_table_serves = claim(
    "theorem-4.4.3/step",
    "The last entry of Table 4.3 is as much as the proof needs with extra candidates.",
    states="1 + beta >= 2*(alpha + beta)",
    given=["alpha >= 0", "beta > 1"],
    on_record="refuted",
)

_SQUARED = "rho_max^2*log(n) <= c"

condition_5 = [
    claim(
        "condition-5",
        "The condition as it is defined gives the one that the proofs use.",
        title="Very low correlation",
        states=_SQUARED,
        given=["n >= 2", "0 <= rho_max < 1", "rho_max*log(n) <= c"],
        erratum=Erratum(
            ErratumKind.MISPRINT,
            r"The definition has \(\rho_{\max} = o(1/\log n)\), where Section 4.4 and its proofs "
            r"have \(\rho_{\max}^2 = o(1/\log n)\). It asks for more, so every result holds under "
            "either.",
            correction="table-4.2/max-likelihood-many-extra",
            failing_step="condition-5/step",
        ),
    ),
    claim(
        "condition-5/step",
        "The condition that the proofs use gives the one that is defined.",
        states="rho_max*log(n) <= c",
        given=["n >= 2", "0 <= rho_max < 1", _SQUARED],
        on_record="refuted",
    ),
]


def _theorems(model: Model) -> list[Claim]:
    chapter = model.chapter
    section = f"theorem-{chapter}.{chapter}"
    guarantee, unbalanced = r"\(\mathbb E\,d \le O(n^{1-\beta})\)", ["table-3.4"]
    if model is DATABASE:
        guarantee = (
            r"\(\mathbb E\,d \le n^{1-\beta+o(1)}\), under Condition 4 where it asks for one"
        )
        # The theorem asks for the exponent only, which the elliptic row has at its end too.
        unbalanced = [*(row.claim for row in table("4.4").rows), f"{_ELLIPTIC}/end"]
    printed = "4.3" if model is DATABASE else "3.4"
    statement = rf"The bounds on \(\zeta/\log n\) in Table {chapter}.4 give {guarantee}."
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
            rf"For Gaussian databases with extra candidates, the bounds in Table {printed} give "
            f"{guarantee}.",
            ["table-4.3" if model is DATABASE else "table-4.4"],
            on_record="refuted" if model is DATABASE else "undecided",
            title="Expected errors in the unbalanced case",
            scope=_AS_PRINTED[chapter],
            erratum=Erratum(
                ErratumKind.MISPRINT,
                _MISNAMED[chapter],
                correction=f"{section}.3/corrected",
                failing_step=f"{section}.3/step",
            ),
        ),
        conjunction(f"{section}.3/corrected", statement, unbalanced, scope=_SCOPE),
        conjunction(
            f"{section}.4",
            rf"At every \(n\), \(\log\mathbb E\,d\) is at most the entries of Table {chapter}.5.",
            [f"table-{chapter}.5"],
            title="Expected errors at a finite size",
        ),
    ]


theorems = [theorem for model in MODELS for theorem in _theorems(model)]
