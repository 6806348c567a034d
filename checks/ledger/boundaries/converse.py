"""Theorem 3.4.1 and Table 3.6. The dissertation cites the converse; the proof here is our own."""

from collections.abc import Callable
from typing import NamedTuple

from sympy import And, Basic, Expr, Max, Min, Or, S, log, sqrt, symbols

from ....theory.boundaries.curves import (
    balanced_beta,
    balanced_boundary,
    converse_beta,
    converse_boundary,
    max_row_boundary,
    parabola,
    unbalanced_boundary,
)
from ....theory.boundaries.tables.lookup import table
from ....theory.boundaries.tables.record import Row, alpha, beta, x
from ....theory.gaussian.tails import atypicality_exponent
from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, holds, identity
from .curves import CONTEST, LARGER_CURVE
from .notation import (
    CONSTANTS,
    PLANTED,
    USERS,
    K,
    Links,
    as_printed,
    implied,
    inverts,
    on_branch,
    row_of,
    s,
)

b, k, eta, loss, users, V = symbols("b k eta m N V", real=True)

_GENIE = "table-3.6/atypical-users"
_UNIFORM = r"\(M\) is uniformly random"
_ERRS = r"every estimator has \(d \ge \Omega(n^{1-\beta})\) with probability \(1 - o(1)\)"
_SETTING = [PLANTED.signal, USERS, _UNIFORM, CONSTANTS, r"\(\alpha = 0\) also covers \(s = 0\)"]
_SCOPE = "by exponents, for constant α and β and a uniformly random true mapping"
_MATCH = "The conditions of Table 3.6 match the boundary of maximum likelihood in Table 3.4 for"


@claim(
    _GENIE,
    rf"If \(\zeta \le (\sqrt\kappa + \sqrt\beta)^2\log n - \omega(\log\log n)\), then {_ERRS}.",
    title="Atypical users cannot be aligned",
    hypotheses=[
        PLANTED.signal,
        USERS,
        _UNIFORM,
        r"\(0 < \beta \le 1\) and \(\kappa > 0\) are constants, and \(n \to \infty\)",
        r"\(\kappa = 1 - \beta\) or \(s \ge n^\kappa\)",
        r"\(s\) is at most a power of \(n\)",
    ],
    scope=_SCOPE,
    original=True,
    on_record="argued",
)
def atypical_users() -> Evidence:
    where = [eta > 0, eta < b, eta < k]
    signal = (k + b - 2 * eta) ** 2
    level = (k + b - 2 * eta) * (k - b)
    rarity = atypicality_exponent(signal, level)
    missed = users / (2 * V)
    log_mappings, log_near = users * (K - 1), users * log(2) + 2 * missed * K
    return argument(
        by_theorem("Data processing", "added noise weakens a signal, so take the strongest."),
        holds(
            signal >= parabola(b**2, k**2) - 4 * eta * (k + b),
            where,
            because=r"With \(b^2 = \beta\log n\) and \(k^2 = \kappa\log n\), let "
            r"\(\zeta = (k + b - 2\eta)^2\). So \(\eta b\) and \(\eta k\) may be "
            r"\(\omega(\log\log n)\).",
        ),
        by_theorem(
            "Mills' ratio",
            r"a true pair has \(W_G \le \tau\) with a probability \(p \ge e^{-A - m}\), where "
            r"\(A = (\zeta - \tau)^2/(4\zeta)\) and \(m = O(\log\log n)\).",
        ),
        holds(level < signal, where, because=r"Take \(\tau = (k + b - 2\eta)(k - b)\)."),
        holds(rarity <= b**2 - eta * b, where, because=r"This bounds \(A\)."),
        by_theorem(
            "Chebyshev's inequality",
            r"the users at or below \(\tau\) are binomial, so with high probability they number "
            r"\(N \ge np/2 \ge n^{1-\beta}(\log n)^{\omega(1)}\).",
        ),
        by_theorem(
            "Bayes' rule",
            r"reveal who they are, which is independent of \(M\), and the partners of all others. "
            r"That can only help an estimator. The mappings of these \(N\) users to the \(N + s\) "
            "candidates left are equally likely. Against independent false pairs, each pair of a "
            r"mapping multiplies the likelihood by 0, or by \(e^{W_G}/p \le \Lambda = e^\tau/p\).",
        ),
        holds(
            level + rarity <= k**2 - eta * k,
            where,
            because=r"This bounds \(\log\Lambda - m\).",
        ),
        by_theorem(
            "Change of measure",
            r"\(d \le j\) has a probability of at most \(\Lambda^N\) times the largest fraction of "
            r"the mappings that lie within \(j\) errors of one estimate. Those differ from it in "
            r"at most \(2j\) rows, so they number at most \(2^N(N + s)^{2j}\).",
        ),
        identity(
            _log_factorial(users).diff(users),
            log(users),
            [users > 0],
            because=r"There are \((N + s)!/s!\) mappings. The log of that is a sum of a rising "
            "function, and so at least its integral.",
        ),
        holds(
            _log_factorial(users + s) - _log_factorial(s) >= log_mappings.subs(K, log(users + s)),
            [users >= 1, s > 0],
            because=r"At \(s = 0\), in the limit, these sides are equal.",
        ),
        holds(
            level + rarity + loss + (log_near - log_mappings) / users <= 3 + loss - eta * k,
            [*where, users >= 1, k**2 <= K, K <= V],
            because=r"Let \(K = \log(N + s) \ge k^2\), \(V = \log|\mathcal V|\) and "
            r"\(j = N/(2V)\), which exceeds \(n^{1-\beta}\). The log of the probability is at most "
            r"\(N\) times this, which tends to \(-\infty\).",
        ),
    )


def _log_factorial(size: Expr) -> Expr:
    """The integral of log up to that size."""
    return size * (log(size) - 1)


def _elliptic(row: Row, where: list[Basic]) -> Links:
    return [identity(parabola(beta, 1 - beta), row.formula, where), holds(1 - beta > 0, where)]


def _parabolic(row: Row, where: list[Basic]) -> Links:
    return [
        identity(parabola(beta, alpha), row.formula, where),
        holds(beta <= 1, where),
        holds(
            row.formula.subs(alpha, 0) <= balanced_boundary(beta),
            where,
            because=r"At \(\alpha = 0\) the other rows are stronger.",
        ),
    ]


def _vertical(row: Row, where: list[Basic]) -> Links:
    return [
        identity(parabola(S.Half, S.Half), row.formula),
        holds(1 - beta <= S.Half, where, because=r"The errors at \(\beta = 1/2\) are enough."),
    ]


class _Line(NamedTuple):
    """A row as printed: in LaTeX, then as its constant, its range and where it is tight."""

    name: str
    text: tuple[str, str, str]
    printed: Callable[[], tuple[Expr, list[Basic], list[Basic]]]
    derive: Callable[[Row, list[Basic]], Links]


_LINES = [
    _Line(
        "elliptic",
        (
            r"1 + 2\sqrt{\beta(1 - \beta)}",
            r"0 < \beta \le 1/2",
            r"0 \le \beta \le \min(1 - \alpha, 1/2)",
        ),
        lambda: (
            1 + 2 * sqrt(beta * (1 - beta)),
            [beta > 0, beta <= S.Half],
            [beta >= 0, beta <= Min(1 - alpha, S.Half)],
        ),
        _elliptic,
    ),
    _Line(
        "parabolic",
        (
            r"(\sqrt\alpha + \sqrt\beta)^2",
            r"0 < \beta \le 1",
            r"\max(1 - \alpha, 0) < \beta \le \min(\alpha, 1)",
        ),
        lambda: (
            (sqrt(alpha) + sqrt(beta)) ** 2,
            [beta > 0, beta <= 1],
            [beta > Max(1 - alpha, 0), beta <= Min(alpha, 1)],
        ),
        _parabolic,
    ),
    _Line(
        "vertical",
        ("2", r"1/2 \le \beta \le 1", r"1/2 < \beta \le 1 - \alpha"),
        lambda: (S(2), [beta >= S.Half, beta <= 1], [beta > S.Half, beta <= 1 - alpha]),
        _vertical,
    ),
]
_ROWS = [f"table-3.6/{line.name}" for line in _LINES]


def _row(line: _Line) -> Claim:
    id, (constant, span, tight) = f"table-3.6/{line.name}", line.text

    @claim(
        id,
        rf"For \({span}\), \(c = {constant}\) and \(\zeta \le c\log n - \omega(\log\log n)\), "
        rf"{_ERRS}. For \({tight}\), \(c\) is the boundary of maximum likelihood.",
        hypotheses=_SETTING,
        uses=[_GENIE, "table-3.4/pieces"],
        scope=_SCOPE,
        on_record="argued",
    )
    def derived() -> Evidence:
        row, (formula, holding, matching), proper = row_of(id), line.printed(), [alpha >= 0]
        return argument(
            *line.derive(row, [*proper, *row.range]),
            identity(
                unbalanced_boundary(beta, alpha),
                row.formula,
                [*proper, *row.tight],
                because="It is tight where the table says.",
            ),
            as_printed(row, formula, holding, proper),
            *implied(matching, row.tight),
            *implied(row.tight, matching),
        )

    return derived


rows = [_row(line) for line in _LINES]


@claim(
    "table-3.6/caption",
    rf"{_MATCH} all \(0 < \beta \le \max(\alpha, 1 - \alpha)\).",
    hypotheses=[r"\(\alpha \ge 0\)"],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"No row holds for \(\beta > 1\), which the caption includes if \(\alpha > 1\). The "
        "table's own third column has the right ranges.",
        correction="table-3.6/caption/corrected",
    ),
)
def caption() -> Evidence:
    return at_points(
        Or(*(And(*row.range) for row in table("3.6").rows)),
        [{alpha: 2, beta: "3/2"}],
        [beta > 0, beta <= Max(alpha, 1 - alpha)],
        because="Some row would have to apply.",
    )


@claim(
    "table-3.6/caption/corrected",
    rf"{_MATCH} all \(0 < \beta \le \min(1, \max(\alpha, 1 - \alpha))\).",
    hypotheses=[r"\(\alpha \ge 0\)"],
    uses=_ROWS,
    on_record="argued",
)
def caption_corrected() -> Evidence:
    return holds(
        Or(*(And(*row.tight) for row in table("3.6").rows)),
        [alpha >= 0, beta > 0, beta <= 1, beta <= Max(alpha, 1 - alpha)],
        because="Some row is tight there.",
    )


@claim(
    "table-3.6/pieces",
    r"The converse boundary \(x(\beta)\) is the largest of the rows that apply. It never exceeds "
    r"the boundary of maximum likelihood, and \(\beta(x)\) is its inverse.",
    hypotheses=[r"\(\alpha \ge 0\) and \(0 < \beta \le 1\)"],
    uses=[CONTEST, "table-3.3/pieces"],
    on_record="argued",
)
def pieces() -> Evidence:
    elliptic, parabolic, vertical = table("3.6").rows
    whole, inverse = converse_boundary(beta, alpha), converse_beta(x, alpha)
    proper = [alpha >= 0, beta > 0, x > 0]
    assert parabolic.exponent is not None
    return argument(
        *(
            identity(whole, Max(row.boundary, parabolic.boundary), [*proper, *row.range])
            for row in (elliptic, vertical)
        ),
        holds(
            parabolic.formula <= max_row_boundary(beta, alpha),
            proper,
            because="Maximum likelihood needs this signal, and that of the balanced case.",
        ),
        *(inverts(row, proper) for row in (elliptic, parabolic)),
        LARGER_CURVE,
        on_branch(inverse, 0, S.Zero, [*proper, x <= alpha]),
        on_branch(
            inverse,
            1,
            Min(balanced_beta(x), parabolic.exponent),
            [*proper, x > alpha, x < vertical.formula],
        ),
        on_branch(inverse, 2, parabolic.exponent, [*proper, x > alpha, x >= vertical.formula]),
    )


converse_table = conjunction(
    "table-3.6",
    "Each row is a necessary condition over its range, and is tight where the table says. "
    rf"{_MATCH} all \(0 < \beta \le \max(\alpha, 1 - \alpha)\).",
    [*_ROWS, "table-3.6/caption"],
    on_record="refuted",
    title="Necessary conditions",
    hypotheses=_SETTING,
)
converse = conjunction(
    "theorem-3.4.1",
    rf"If \(\zeta \le c\log n - \omega(\log\log n)\), then {_ERRS}. Here \(c\) is "
    r"\(1 + 2\sqrt{\beta(1 - \beta)}\) for \(\beta \le 1/2\), or 2 for \(1/2 \le \beta \le 1\), or "
    r"\((\sqrt\alpha + \sqrt\beta)^2\) for \(\beta \le 1\).",
    _ROWS,
    title="The converse for a planted matching",
    hypotheses=_SETTING,
    scope=f"{_SCOPE}; the dissertation cites it, and the proof is that of {_GENIE}",
    on_record="argued",
)
