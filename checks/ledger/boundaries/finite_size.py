"""Tables 3.5 and 4.5: bounds on the expected errors at every size."""

from sympy import Max, exp, log, symbols

from ....theory.boundaries.finite_size import candidate_exponent, misalignment_ratio, sizes
from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import all_of, holds, identity
from ...claims.proofs.steps import by, chain, have
from .notation import DATABASE, MODELS, PLANTED, USERS, Model
from .rows import Row, entries_agree

_NOTATION = [
    "s = N - n",
    "x = zeta/log(n)",
    "nu = log(N)/log(n)",
    "epsilon = n^(1 - x/2)",
]

_PROOF_FACTOR = Erratum(
    ErratumKind.PROOF_GAP,
    r"The proof gives the factor \(1 + n^{6\rho_{\max}^2(2\sqrt{\nu x} - x)}\) where the table "
    r"has 2. Under Condition 4 that is \(n^{o(1)}\), where Tables 4.3 and 4.4 have \(O(1)\). "
    "All three rows stand, and need no condition on the correlations.",
    correction=DATABASE.bound("row-parabolic"),
    affects=["theorem-4.4.4", "table-4.3/max-row-parabolic", "table-4.4/max-row-parabolic"],
    failing_step="table-4.5/max-row-parabolic/step",
)

factor_of_the_proof = claim(
    "table-4.5/max-row-parabolic/step",
    "The proof's factor is at most the table's.",
    states="1 + n^(6*rho_max^2*(2*sqrt(nu*x) - x)) <= 2",
    given=["n >= 2", "0 < rho_max < 1", "nu >= 1", "nu < x < 4*nu"],
    fails_at={"n": 1000, "rho_max": "1/2", "nu": 1, "x": "9/4"},
    on_record="refuted",
)


def _rows(model: Model) -> list[Row]:
    series = [
        have("n*exp(-zeta/2) = epsilon"),
        have("epsilon < 1"),
        have(
            "E[d_ML[]] <= epsilon^2/(1 - epsilon) + s*epsilon/(1 - epsilon)^2",
            by(model.bound("cycles-and-paths"), epsilon="epsilon"),
        ),
        by("series/simplified", q="epsilon", s="s"),
    ]
    return [
        Row(
            "threshold-parabolic",
            "(1 - (x - nu)^2/(4*x))*log(n)",
            "nu < x",
            more={"reading": r"The threshold is \(\log N\), as Section 3.3.3 chooses it."},
            proof=chain(
                "E[d_TT[log(N)]]",
                ("<= n*exp(-(zeta - log(N))^2/(4*zeta))", model.bound("threshold")),
                "= exp((1 - (x - nu)^2/(4*x))*log(n))",
            ),
        ),
        Row(
            "max-row-parabolic",
            "(1 - (sqrt(nu) - sqrt(x))^2)*log(n) + log(2)",
            "nu < x < 4*nu",
            proof=model.bound("row-parabolic"),
            more={"erratum": _PROOF_FACTOR} if model is DATABASE else {},
        ),
        Row(
            "max-row-linear", "(1 + nu - x/2)*log(n)", "4*nu <= x", proof=model.bound("row-linear")
        ),
        Row(
            "max-likelihood-balanced",
            "2*log(epsilon) - log(1 - epsilon)",
            "x > 2 and s = 0",
            proof=series,
        ),
        Row(
            "max-likelihood-general",
            "log(epsilon) - 2*log(1 - epsilon) + log(s + 1)",
            "x > 2",
            proof=series,
        ),
    ]


def _table(model: Model) -> list[Claim]:
    rows = [
        claim(
            f"table-{model.chapter}.5/{row.name}",
            states=f"{row.mean} <= exp({row.entry})",
            given=[*model.given, *USERS, row.range],
            let=_NOTATION,
            proof=row.proof,
            **row.more,
        )
        for row in _rows(model)
    ]
    whole = conjunction(
        f"table-{model.chapter}.5",
        r"Each row's entry bounds \(\log\mathbb E\,d\) at every \(n\), over its range of signals.",
        [row.id for row in rows],
        title="Expected errors at a finite size",
    )
    return [whole, *rows]


tables = [declared for model in MODELS for declared in _table(model)]
entries = entries_agree("3.5", _rows(PLANTED), "n >= 2", "nu >= 1", "s >= 0", "0 < epsilon < 1")


@claim(
    "table-3.5/sizes",
    r"The table's notation: \(n^\nu = n + s\) and \(\varepsilon = ne^{-\zeta/2}\).",
)
def notation_agrees() -> Evidence:
    n, s, x = symbols("n s x", real=True)
    where = [condition for condition in sizes(n, s) if condition.is_Relational]
    return all_of(
        *(holds(condition, [n >= 2, s >= 0]) for condition in where),
        holds(n + s >= Max(n, 2), where),
        identity(n ** candidate_exponent(n, s), n + s, where),
        identity(misalignment_ratio(n, x), n * exp(-x * log(n) / 2), where),
    )
