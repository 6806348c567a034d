"""The rows of Tables 3.3, 3.4, 4.3 and 4.4 that are faulty as printed, and the steps that fail."""

from ...claims.declaration import Claim, Erratum, ErratumKind, claim
from ...claims.evidence import Evidence, Step, Verdict
from ...claims.proofs.steps import by, chain, have, words
from .long_cycles import vertical_row_fails
from .notation import DATABASE, MODELS, PLANTED, USERS, Model
from .partial_recovery import balanced, declared, unbalanced
from .rows import Row

_LINEAR = "table-3.4/max-row-linear"
_CLOSED_ELLIPSE = "table-4.4/max-likelihood-elliptic"


def _corrected(rows: list[Row], name: str) -> Row:
    return next(row for row in rows if row.name == name)


def _vertical(model: Model) -> Claim:
    id, database = f"table-{model.chapter}.3/max-likelihood-vertical", model is DATABASE
    uncovered = r" The printed ranges also leave \(\beta = 1/2\) to no row." if database else ""
    printed = _corrected(balanced(model), "max-likelihood-vertical")._replace(
        entry="2 + 2*log((sqrt(5) - 1)/2)/log(n)",
        range="1/2 < beta <= 1" if database else "1/2 <= beta <= 1",
        proof=(),
    )
    return declared(
        model,
        id,
        printed,
        on_record="refuted",
        uses=["boundary/long-cycles", *(["lemma-50"] if database else [])],
        scope="by the exponent of n in the errors",
        erratum=Erratum(
            ErratumKind.MISPRINT,
            r"The row has \(\sqrt 5 - 1\) where the proof has \(\sqrt 5 + 1\). At the printed "
            r"signal the proof's series diverges, and the errors grow as a small power of \(n\)."
            + uncovered,
            correction=f"{id}/corrected",
            affects=["theorem-4.4.2" if database else "theorem-3.3.2"],
        ),
    )(lambda: vertical_row_fails(database))


vertical_rows = [_vertical(model) for model in MODELS]

linear_row = declared(
    PLANTED,
    _LINEAR,
    _corrected(unbalanced(PLANTED), "max-row-linear")._replace(
        entry="2*(nu + beta)*log(n)",
        given=["n >= 3"],
        proof=[have("zeta/log(n) >= 2*(nu + beta)"), f"{_LINEAR}/corrected"],
    ),
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The entry is a bound on \(\zeta/\log n\), but keeps a factor \(\log n\). So it is true, "
        "but asks for far more signal than the proof.",
        correction=f"{_LINEAR}/corrected",
        affects=["theorem-3.3.3"],
        failing_step=f"{_LINEAR}/step",
    ),
)

linear_row_is_derived = claim(
    f"{_LINEAR}/step",
    r"The entry is no larger than the bound on \(\zeta/\log n\) that the proof derives, in (3.2).",
    states="2*(nu + beta)*log(n) <= 2*(nu + beta)",
    given=["n >= 2", "1 <= nu < beta"],
    on_record="refuted",
)

linear_row_restated = claim(
    f"{_LINEAR}/restated",
    "The row as Sections 3.3.4 and 4.4.4 restate it.",
    states="E[d_MR[]] <= n^(1 - beta)",
    given=[*PLANTED.given, *USERS, "beta > nu", "zeta >= (nu + beta)*log(n)"],
    let=["nu = log(N)/log(n)"],
    fails_at={"n": 10, "N": 10, "beta": 9, "mu": 7},
    proof=[
        have("defined(planted[mu])", by("planted-edges", Theta=0, a=1, b=1, mu="mu")),
        chain(
            "E[d_MR[]]",
            (
                ">= n*erfc(mu/2)/2",
                words(
                    "A user is misaligned if one given rival wins, and the two weights differ by "
                    r"a normal variable of mean \(\mu\) and variance 2.",
                    name="One rival",
                ),
            ),
            "> n^(1 - beta)",
        ),
    ],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISPRINT,
        "The restatement lacks the factor 2 of inequality (3.2) and of the tables.",
        correction=f"{_LINEAR}/corrected",
    ),
)

smaller_bound_suffices = claim(
    "table-3.3/max-likelihood-elliptic/step",
    r"If \(b - \beta\) reaches the last bound of the proof's chain, then it reaches the first.",
    states="gap >= c*(1 - b + sqrt(b*(1 - b)))^2/(1 - 2*b)^2",
    given=["0 < b < 1/2", "c > 0", "gap >= c/(1 - 2*b)^2"],
    fails_at={"b": "1/10", "c": "1/100", "gap": "1/64"},
    on_record="refuted",
)

series_converges = claim(
    "table-3.4/max-likelihood-parabolic/step",
    r"The ratio \(\varepsilon\) of the proof's series is below 1 at the row's own signal.",
    states="n^(beta - (sqrt(x) - sqrt(alpha))^2) < 1",
    given=["n >= 2", "1 - alpha < beta <= alpha", "x = (sqrt(alpha) + sqrt(beta))^2"],
    fails_at={"n": 100, "alpha": 1, "beta": "1/4"},
    on_record="refuted",
)

constant_is_finite = claim(
    f"{_CLOSED_ELLIPSE}/step",
    "The proof's divisor is positive.",
    states="(1 - 2*beta)^2 > 0",
    given=["0 < beta <= 1/2"],
    on_record="refuted",
)

_OPEN = r"Neither a proof nor a counterexample is known at \(\beta = 1/2\)."
_ELLIPSE = _corrected(unbalanced(DATABASE), "max-likelihood-elliptic")

closed_elliptic_row = claim(
    _CLOSED_ELLIPSE,
    r"The row under Condition 5, for databases of \(D(n)\) features.",
    states="E[d_ML[n, n + ceil(n^alpha), features[D(n), rho(n, i)]]] = O(n^(1 - beta)) "
    "as n -> inf with n in integers",
    given=[
        "alpha >= 0",
        "0 < beta <= min(1 - alpha, 1/2)",
        "forall n, i: rho(n, i)^2 <= r(n) < 1",
        "r(n)*log(n) = o(1) as n -> inf with n in integers",
        "forall n: n in integers and n >= 2 implies "
        f"sum(mutual_information(rho(n, i)), i, 1, D(n))/log(n) >= {_ELLIPSE.entry}",
    ],
    on_record="undecided",
    scope="proved for β < 1/2, as its correction; open at β = 1/2",
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        r"The range includes \(\beta = 1/2\), where the proof's constant "
        r"\(\exp(2\eta/(1 - 2\beta)^2)\) is infinite. The errors there are at most "
        r"\(n^{1/2 + o(1)}\), and the vertical row gives \(O(\sqrt n)\) for 2 more nats. No "
        "counterexample is known.",
        correction=f"{_CLOSED_ELLIPSE}/corrected",
        affects=["theorem-4.4.3"],
        failing_step=f"{_CLOSED_ELLIPSE}/step",
    ),
)(lambda: Evidence(Verdict.UNDECIDED, "open", (Step(_OPEN),)))

end_of_the_ellipse = declared(
    DATABASE,
    f"{_CLOSED_ELLIPSE}/end",
    _ELLIPSE._replace(
        entry="2",
        range="0 < beta < 1/2 and alpha <= 1/2",
        proof=[have(f"{_ELLIPSE.entry} <= 2"), f"{_CLOSED_ELLIPSE}/corrected"],
    ),
    scope="by a bound for every β < 1/2, so that the errors at β = 1/2 are n^(1/2 + o(1))",
)
