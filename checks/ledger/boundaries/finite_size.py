"""Tables 3.5 and 4.5: bounds on the expected errors at every size."""

from collections.abc import Callable
from typing import NamedTuple

from sympy import Basic, Eq, Expr, Symbol, exp, log, sqrt

from ....theory.boundaries.curves import max_row_beta
from ....theory.boundaries.finite_size import candidate_exponent, sizes
from ....theory.boundaries.tables.record import Row, n, nu, x
from ....theory.gaussian.tails import atypicality_exponent, false_positive_exponent
from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, holds, identity
from ...definitions.union_bounds import (
    cycle_errors,
    equalising_threshold,
    path_errors,
    ratio_exponent,
)
from .notation import (
    DATABASE,
    PLANTED,
    SETTINGS,
    USERS,
    L,
    Links,
    Setting,
    as_printed,
    epsilon,
    implied,
    in_logs,
    rho,
    row_of,
    s,
    tau,
)

_NOTATION = r"\(\zeta = x\log n\), \(|\mathcal V| = n^\nu\) and \(\varepsilon = n^{1 - x/2}\)"
_SIZES = "table-3.5/sizes"


@claim(
    _SIZES,
    r"\(\log n > 0\) and \(\nu = \log|\mathcal V|/\log n \ge 1\).",
    hypotheses=[USERS],
    on_record="argued",
)
def sizes_are_proper() -> Evidence:
    where = [condition for condition in sizes(n, s) if condition.is_Relational]
    return argument(
        *implied(where, [n >= 2, s >= 0]),
        holds(log(n) > 0, where),
        holds(n + s >= n, where),
        identity(candidate_exponent(n, s) * log(n), log(n + s), where),
    )


def _threshold(_: Setting, row: Row, where: list[Basic]) -> Links:
    false_positives = false_positive_exponent(x, tau) - nu
    best, bound = equalising_threshold(false_positives, x, tau), in_logs(row.formula)
    return [
        by_theorem(
            "Linearity of expectation",
            r"\(d\) is the mean of the false negatives among \(n\) pairs and the false positives "
            r"among fewer than \(n^{1 + \nu}\).",
        ),
        identity(best, nu, where, because=r"Their bounds agree at this \(\tau/\log n\)."),
        holds(abs(best) <= x, where, because="Both concentration inequalities allow it."),
        identity((1 - atypicality_exponent(x, best)) * L, bound, where),
        identity((1 - false_positives.xreplace({tau: best})) * L, bound, where),
    ]


def _max_row_parabolic(setting: Setting, row: Row, where: list[Basic]) -> Links:
    if setting is DATABASE:
        gallager = (1 - (sqrt(x) - sqrt(nu)) ** 2) * L
        return [
            *implied([x >= nu, x <= 4 * nu], where),
            holds(gallager <= in_logs(row.formula), where, because="Gallager's bound is smaller."),
        ]
    return [
        identity(
            (1 - max_row_beta(x, nu)) * L + log(2),
            in_logs(row.formula),
            where,
            because=r"Each of \(n\) users is in a contest with fewer than \(n^\nu\) rivals.",
        )
    ]


def _max_row_linear(_: Setting, row: Row, where: list[Basic]) -> Links:
    return [
        by_theorem("Union bound", r"each of \(n\) users has fewer than \(n^\nu\) rivals."),
        identity((nu + ratio_exponent(x)) * L, in_logs(row.formula), where),
    ]


def _max_likelihood(_: Setting, row: Row, where: list[Basic]) -> Links:
    errors = cycle_errors(epsilon) + s * path_errors(epsilon)
    return [
        holds(ratio_exponent(x) < 0, [*row.range], because=r"In the range, \(\varepsilon < 1\)."),
        holds(errors <= exp(row.formula), where, because="This bounds the cycles and paths."),
    ]


class _Line(NamedTuple):
    """A row as printed, with its derivation."""

    name: str
    statement: str
    printed: Callable[[], tuple[Expr, list[Basic]]]
    derive: Callable[[Setting, Row, list[Basic]], Links]
    uses: Callable[[Setting], list[str]]


_LINES = [
    _Line(
        "threshold-parabolic",
        r"For \(x > \nu\), threshold testing at \(\tau = \log|\mathcal V|\) has "
        r"\(\log\mathbb E\,d \le (1 - (x - \nu)^2/(4x))\log n\).",
        lambda: ((1 - (x - nu) ** 2 / (4 * x)) * L, [x > nu]),
        _threshold,
        lambda setting: [setting.atypical, setting.false_positive],
    ),
    _Line(
        "max-row-parabolic",
        r"For \(\nu < x < 4\nu\), maximum row estimation has "
        r"\(\log\mathbb E\,d \le (1 - (\sqrt\nu - \sqrt x)^2)\log n + \log 2\).",
        lambda: ((1 - (sqrt(nu) - sqrt(x)) ** 2) * L + log(2), [x > nu, x < 4 * nu]),
        _max_row_parabolic,
        lambda setting: [
            PLANTED.union_bound("contest") if setting is PLANTED else "gallager/parabola"
        ],
    ),
    _Line(
        "max-row-linear",
        r"For \(x \ge 4\nu\), maximum row estimation has "
        r"\(\log\mathbb E\,d \le (1 + \nu - x/2)\log n\).",
        lambda: ((1 + nu - x / 2) * L, [x >= 4 * nu]),
        _max_row_linear,
        lambda setting: [setting.misaligned],
    ),
    _Line(
        "max-likelihood-balanced",
        r"For \(x > 2\) and \(s = 0\), maximum likelihood has "
        r"\(\log\mathbb E\,d \le 2\log\varepsilon - \log(1 - \varepsilon)\).",
        lambda: (2 * log(epsilon) - log(1 - epsilon), [x > 2, Eq(s, 0)]),
        _max_likelihood,
        lambda setting: [setting.union_bound("cycles-and-paths")],
    ),
    _Line(
        "max-likelihood-general",
        r"For \(x > 2\), maximum likelihood has "
        r"\(\log\mathbb E\,d \le \log\varepsilon - 2\log(1 - \varepsilon) + \log(s + 1)\).",
        lambda: (log(epsilon) - 2 * log(1 - epsilon) + log(s + 1), [x > 2]),
        _max_likelihood,
        lambda setting: [setting.union_bound("cycles-and-paths")],
    ),
]

_ERRATA = {
    "table-4.5/max-row-parabolic": Erratum(
        ErratumKind.PROOF_GAP,
        r"The proof gives the factor \(1 + n^{6\rho_{\max}^2(2\sqrt{\nu x} - x)}\) where the table "
        r"has 2. Under Condition 4 that is \(n^{o(1)}\), where Tables 4.3 and 4.4 have \(O(1)\). "
        "All three rows stand, by Gallager's bound, and need no condition on the correlations.",
        correction="gallager/parabola",
        affects=["theorem-4.4.4", "table-4.3/max-row-parabolic", "table-4.4/max-row-parabolic"],
        failing_step="table-4.5/max-row-parabolic/step",
    )
}


@claim(
    "table-4.5/max-row-parabolic/step",
    r"The proof's factor \(1 + n^{6\rho_{\max}^2(2\sqrt{\nu x} - x)}\) is at most 2.",
    hypotheses=[r"\(\nu < x < 4\nu\)"],
    on_record="refuted",
)
def factor_of_the_proof() -> Evidence:
    return at_points(
        1 + n ** (6 * rho**2 * (2 * sqrt(nu * x) - x)) <= 2,
        [{n: 1000, rho: "1/2", nu: 1, x: "9/4"}],
        [x > nu, x < 4 * nu],
    )


def _proper(formula: Expr) -> list[Basic]:
    """What the notation implies of the symbols in a row."""
    facts: dict[Symbol, list[Basic]] = {
        L: [L > 0],
        nu: [nu >= 1],
        epsilon: [epsilon > 0, epsilon < 1, s >= 0],
    }
    return [fact for symbol, known in facts.items() if formula.has(symbol) for fact in known]


def _row(setting: Setting, line: _Line) -> Claim:
    id = setting.finite_size(line.name)

    @claim(
        id,
        line.statement,
        hypotheses=[setting.signal, USERS, _NOTATION],
        uses=[_SIZES, *line.uses(setting)],
        erratum=_ERRATA.get(id),
        on_record="argued",
    )
    def derived() -> Evidence:
        row, (formula, span) = row_of(id), line.printed()
        proper = _proper(formula)
        return argument(
            *line.derive(setting, row, [*proper, *row.range]),
            as_printed(row, formula, span, proper),
        )

    return derived


rows = [_row(setting, line) for setting in SETTINGS for line in _LINES]
tables = [
    conjunction(
        f"table-{setting.chapter}.5",
        " ".join(line.statement for line in _LINES),
        [setting.finite_size(line.name) for line in _LINES],
        title="Expected errors at a finite size",
        hypotheses=[setting.signal, USERS, _NOTATION],
        on_record="argued",
    )
    for setting in SETTINGS
]
