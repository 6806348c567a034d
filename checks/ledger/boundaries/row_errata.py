"""The rows of Tables 3.3, 3.4, 4.3 and 4.4 that are faulty as printed, or whose proofs are."""

from dataclasses import replace

from sympy import Gt, Le, Max, Min, S, log, sqrt, symbols

from ....theory.boundaries.curves import ellipse, parabola
from ....theory.boundaries.tables.record import alpha, beta, n, nu
from ...claims.declaration import Claim, Erratum, ErratumKind, claim
from ...claims.evidence import Evidence, Verdict, weakest
from ...claims.methods import argument, at_points, by_theorem, holds, identity, refutation
from .long_cycles import LONG_CYCLES, log_errors
from .notation import (
    CONDITION_4,
    DATABASE,
    PLANTED,
    SETTINGS,
    L,
    Setting,
    implied,
    ratio_at,
    row_hypotheses,
    row_of,
    row_statement,
)

gap = symbols("gamma", real=True)

_ELLIPSE = r"1 + 2\sqrt{\beta(1 - \beta)}"
_ORDER = r"O(n^{1-\beta})"
_LINEAR = "table-3.4/max-row-linear"
_PARABOLIC = "table-3.4/max-likelihood-parabolic"
_CLOSED_ELLIPSE = "table-4.4/max-likelihood-elliptic"
_VERTICAL = "table-{}.3/max-likelihood-vertical"

# The rows that are stated here as printed, and in `partial_recovery` as corrected.
CORRECTED = {_LINEAR, _CLOSED_ELLIPSE, _VERTICAL.format(3), _VERTICAL.format(4)}

PROOF_GAPS = {
    _PARABOLIC: Erratum(
        ErratumKind.PROOF_GAP,
        r"The proof sums a series in \(\varepsilon = n^{\beta - (\sqrt x - \sqrt\alpha)^2}\), "
        r"which is 1 at the row's own \(x\), so that (3.9) asks for more signal than the row. The "
        "row stands: start the series at a size larger by a constant factor.",
        correction=PLANTED.union_bound("curved"),
        affects=["theorem-3.3.3", "table-4.4/max-likelihood-parabolic"],
        failing_step=f"{_PARABOLIC}/step",
    )
}


def _vertical(setting: Setting) -> Claim:
    id, database = _VERTICAL.format(setting.chapter), setting is DATABASE
    uncovered = r" The printed ranges also leave \(\beta = 1/2\) to no row." if database else ""

    @claim(
        id,
        row_statement(
            "max-likelihood-vertical",
            r"2 + 2\log((\sqrt 5 - 1)/2)/\log n",
            r"1/2 < \beta \le 1" if database else r"1/2 \le \beta \le 1",
            r"n^{1-\beta}",
        ),
        hypotheses=row_hypotheses(setting, "3"),
        on_record="refuted",
        uses=[LONG_CYCLES, *(["lemma-50"] if database else [])],
        scope="by the exponent of n in the errors",
        erratum=Erratum(
            ErratumKind.MISPRINT,
            r"The row has \(\sqrt 5 - 1\) where the proof has \(\sqrt 5 + 1\). At the printed "
            r"signal the proof's series diverges, and the errors grow as a small power of \(n\)."
            + uncovered,
            correction=f"{id}/corrected",
            affects=["theorem-4.4.2" if database else "theorem-3.3.2"],
        ),
    )
    def vertical() -> Evidence:
        ratio = ratio_at(2 + 2 * log((sqrt(5) - 1) / 2) / L)
        many_features = by_theorem(
            "Central limit theorem",
            r"at each \(n\), spread the information over ever more features. The scores are sums "
            "of small independent terms, uncorrelated in the limit, so their law and the expected "
            "errors tend to those of a planted matching.",
        )
        failure = at_points(
            log_errors(ratio) <= 1 - beta,
            [{beta: 1}],
            because=r"This compares the exponents of \(n\) in the errors and in the row.",
        )
        witness = {
            **(failure.witness or {}),
            "zeta": "2*log(n) + 2*log((sqrt(5) - 1)/2)",
            "n": "oo",
        }
        return refutation(
            *([many_features] if database else []),
            holds(
                Gt(ratio, 1, evaluate=False),
                because=r"At the printed signal, \(1 < \varepsilon \le e\).",
            ),
            holds(Le(ratio, S.Exp1, evaluate=False)),
            replace(failure, witness=failure.witness and witness),
        )

    return vertical


vertical_rows = [_vertical(setting) for setting in SETTINGS]


@claim(
    _LINEAR,
    row_statement(
        "max-row-linear", r"2(\nu + \beta)\log n", r"\max(\alpha, 1) < \beta", r"n^{1-\beta}"
    ),
    hypotheses=row_hypotheses(PLANTED, "4"),
    uses=[f"{_LINEAR}/corrected"],
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The entry is a bound on \(\zeta/\log n\), but keeps a factor \(\log n\). So it is true, "
        "but asks for far more signal than the proof.",
        correction=f"{_LINEAR}/corrected",
        affects=["theorem-3.3.3"],
        failing_step=f"{_LINEAR}/step",
    ),
    on_record="argued",
)
def linear_row() -> Evidence:
    row, where = row_of(_LINEAR), [L >= 1, nu >= 1, beta > Max(alpha, 1)]
    return argument(holds(2 * (nu + beta) * L >= row.formula, where), *implied(row.range, where))


@claim(
    f"{_LINEAR}/step",
    r"The entry \(2(\nu + \beta)\log n\) is no larger than the bound on \(\zeta/\log n\) that the "
    "proof derives, in (3.2).",
    hypotheses=[r"\(\max(\alpha, 1) < \beta\)"],
    on_record="refuted",
)
def linear_row_is_derived() -> Evidence:
    row = row_of(_LINEAR)
    return at_points(
        2 * (nu + beta) * log(n) <= row.formula,
        [{n: 1000, alpha: 1, nu: log(2000) / log(1000), beta: 2}],
        row.range,
    )


@claim(
    f"{_LINEAR}/restated",
    r"Maximum row estimation has \(\mathbb E\,d \le n^{1-\beta}\) if "
    r"\(\zeta \ge (\nu + \beta)\log n\), as Sections 3.3.4 and 4.4.4 restate the row.",
    hypotheses=row_hypotheses(PLANTED, "4"),
    on_record="refuted",
    uses=["table-3.6/parabolic"],
    erratum=Erratum(
        ErratumKind.MISPRINT,
        "The restatement lacks the factor 2 of inequality (3.2) and of the tables.",
        correction=f"{_LINEAR}/corrected",
    ),
)
def linear_row_restated() -> Evidence:
    return refutation(
        by_theorem(
            "Definition of exact alignment",
            r"for \(\beta > 1\) the errors would vanish, which takes the signal of the converse "
            r"at \(\beta = 1\).",
        ),
        at_points(
            Max(alpha, 1) + beta >= row_of("table-3.6/parabolic").formula.subs(beta, 1),
            [{alpha: 1, beta: 2}],
            row_of(_LINEAR).range,
        ),
    )


@claim(
    f"{_PARABOLIC}/step",
    r"\(\varepsilon = n^{\beta - (\sqrt x - \sqrt\alpha)^2} < 1\) at "
    r"\(x = (\sqrt\alpha + \sqrt\beta)^2\).",
    hypotheses=[r"\(1 - \alpha < \beta \le \alpha\)"],
    on_record="refuted",
)
def series_converges() -> Evidence:
    ratio = n ** (beta - (sqrt(parabola(beta, alpha)) - sqrt(alpha)) ** 2)
    return at_points(ratio < 1, [{n: 100, alpha: 1, beta: "1/4"}], row_of(_PARABOLIC).range)


@claim(
    _CLOSED_ELLIPSE,
    row_statement(
        "max-likelihood-elliptic", _ELLIPSE, r"0 < \beta \le \min(1 - \alpha, 1/2)", _ORDER, True
    ),
    hypotheses=row_hypotheses(DATABASE, "4"),
    on_record="checked",
    uses=[f"{_CLOSED_ELLIPSE}/corrected", f"{_CLOSED_ELLIPSE}/end"],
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
)
def closed_elliptic_row() -> Evidence:
    printed = [beta > 0, beta <= Min(1 - alpha, S.Half)]
    found = argument(*implied(row_of(_CLOSED_ELLIPSE).range, [*printed, 2 * beta < 1]))
    return replace(
        found,
        verdict=weakest([found.verdict, Verdict.CHECKED]),
        scope="proved but for the bound under Condition 5 at β = 1/2",
    )


@claim(
    f"{_CLOSED_ELLIPSE}/step",
    r"The proof's divisor \((1 - 2\beta)^2\) is positive.",
    hypotheses=[r"\(0 < \beta \le 1/2\)"],
    on_record="refuted",
)
def constant_is_finite() -> Evidence:
    return at_points((1 - 2 * beta) ** 2 > 0, [{beta: "1/2"}], [beta > 0, 2 * beta <= 1])


@claim(
    f"{_CLOSED_ELLIPSE}/end",
    r"For \(\alpha \le 1/2\) and \(\zeta \ge 2\log n\), maximum likelihood has "
    r"\(\mathbb E\,d \le n^{1/2 + o(1)}\).",
    hypotheses=[*row_hypotheses(DATABASE, "4"), CONDITION_4],
    uses=[f"{_CLOSED_ELLIPSE}/corrected"],
    on_record="argued",
)
def end_of_the_ellipse() -> Evidence:
    where, below = [gap > 0, 2 * gap < 1, 2 * alpha <= 1], {beta: S.Half - gap}
    return argument(
        identity(ellipse(S.Half), 2),
        holds(
            ellipse(S.Half - gap) <= 2,
            where,
            because=r"The row applies at \(\beta = 1/2 - \gamma\), for every small \(\gamma > 0\).",
        ),
        *implied([condition.subs(below) for condition in row_of(_CLOSED_ELLIPSE).range], where),
    )
