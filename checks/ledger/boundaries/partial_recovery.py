"""Tables 3.3, 3.4, 4.3 and 4.4: each row, derived from the union bounds."""

from sympy import Basic, Max, S, log, roots, sqrt

from ....theory.boundaries.curves import parabola
from ....theory.boundaries.tables.record import Row, alpha, beta, nu, x
from ...claims.declaration import Claim, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, holds, identity
from ...definitions.union_bounds import cycle_errors, path_errors, ratio_exponent
from .notation import (
    ASYMPTOTIC,
    DATABASE,
    SETTINGS,
    UNCONDITIONAL,
    L,
    Links,
    Setting,
    as_printed,
    epsilon,
    implied,
    in_logs,
    ratio_at,
    row_hypotheses,
    row_of,
    row_statement,
    s,
)
from .printed_entries import BALANCED, UNBALANCED, Entry
from .row_errata import CORRECTED, PROOF_GAPS

_THRESHOLD = "table-3.4/threshold-parabolic"
_READINGS = {
    "table-4.3/max-row-parabolic": UNCONDITIONAL,
    "table-4.4/max-row-parabolic": UNCONDITIONAL,
    _THRESHOLD: "the root is read as covering ν + β, as in the proof",
    "table-3.4/max-likelihood-elliptic": "also at β = 1 − α, which the printed range leaves out",
    "table-4.4/max-likelihood-vertical": "also at β = 1/2, which the printed range leaves out",
}


def _from_finite_size(row: Row, where: list[Basic], factor: int = 1) -> Links:
    """That the row solves its line of the finite-size table for x."""
    candidates = nu if row.formula.has(nu) else S.One
    line = row_of(f"{row.id[:7]}.5/{row.estimator}-{row.piece}")
    bound, (lowest, *_) = in_logs(line.formula).subs(nu, candidates), line.range
    # ν is at least max(α, 1) and tends to it, so a constant β is on the same side of both.
    where = [condition.xreplace({Max(alpha, 1): nu}) for condition in where]
    return [
        identity(
            bound.subs(x, row.formula),
            (1 - beta) * L + log(factor),
            where,
            because=r"With \(L = \log n\), the finite-size bound on \(\log\mathbb E\,d\) is "
            "then this.",
        ),
        holds(lowest.subs(nu, candidates).subs(x, row.formula), where, because="It applies there."),
        holds(
            bound.diff(x) <= 0, [L > 0, nu >= 1, x > candidates], because=r"It falls with \(x\)."
        ),
    ]


def _max_row_parabolic(row: Row, where: list[Basic]) -> Links:
    return [
        *_from_finite_size(row, where, 2),
        holds(
            nu + ratio_exponent(x) <= 1 - beta,
            [x >= 4 * nu, beta <= nu],
            because=r"From \(x = 4\nu\) on, the linear bound is small enough.",
        ),
    ]


def _curved(row: Row, where: list[Basic]) -> Links:
    rivals = 1 - beta if row.piece == "elliptic" else alpha
    extra = [rivals >= alpha] if any(condition.has(alpha) for condition in row.range) else []
    return [
        identity(
            parabola(beta, rivals),
            row.formula,
            where,
            because=r"Each of \(n^{1-\beta}\) misaligned users has about \(n^\kappa\) rivals, "
            r"where \(\kappa\) is the larger of \(1 - \beta\) and \(\alpha\).",
        ),
        *implied([*extra, rivals >= beta, rivals >= 1 - beta, 2 * rivals > 1], where),
    ]


def _vertical(row: Row, where: list[Basic]) -> Links:
    unbalanced = any(condition.has(alpha) for condition in row.range)
    leading = path_errors(epsilon) if unbalanced else cycle_errors(epsilon)
    (ratio,) = (root for root in roots((leading - 1).as_numer_denom()[0]) if 0 < root < 1)
    errors = cycle_errors(ratio) + (s * path_errors(ratio) if unbalanced else 0)
    return [
        identity(
            ratio_at(row.formula),
            ratio,
            because=r"At the entry, \(\varepsilon\) makes the leading series of the union bound 1.",
        ),
        identity(errors, s + sqrt(5) - 2 if unbalanced else 1, because="The bound is then"),
        holds(1 - beta >= (alpha if unbalanced else 0), where),
        identity(row.boundary, in_logs(row.formula).subs(1 / L, 0)),
    ]


def _linear(row: Row, where: list[Basic]) -> Links:
    ratio = ratio_exponent(row.formula)
    small = holds(ratio < 0, where, because=r"\(\varepsilon\) is a negative power of \(n\).")
    if not row.formula.has(alpha):
        return [small, identity(2 * ratio, 1 - beta, because=r"What counts is \(\varepsilon^2\).")]
    return [
        small,
        identity(alpha + ratio, 1 - beta, because=r"What counts is \(s\varepsilon\)."),
        holds(2 * ratio < 1 - beta, where, because=r"\(\varepsilon^2\) is of a lower order."),
    ]


def _with_a_shorter_root(row: Row) -> Evidence:
    return holds(
        (sqrt(nu) + beta + sqrt(beta)) ** 2 >= row.formula,
        [nu >= 1, *row.range],
        because=r"If the root covers \(\nu\) alone, the row asks for more signal, and holds too.",
    )


def _row(setting: Setting, number: str, entry: Entry) -> Claim:
    id = f"table-{number}/{entry.name}"
    row_bounds = [setting.finite_size(f"max-row-{form}") for form in ("parabolic", "linear")]
    derive, uses = {
        "threshold-parabolic": (_from_finite_size, [setting.finite_size(entry.name)]),
        "max-row-parabolic": (_max_row_parabolic, row_bounds),
        "max-row-linear": (_from_finite_size, row_bounds[1:]),
        "max-likelihood-elliptic": (_curved, [setting.union_bound("curved")]),
        "max-likelihood-parabolic": (_curved, [setting.union_bound("curved")]),
        "max-likelihood-vertical": (_vertical, [setting.union_bound("cycles-and-paths")]),
        "max-likelihood-linear": (_linear, [setting.union_bound("cycles-and-paths")]),
    }[entry.name]
    conditional = setting is DATABASE and derive is _curved

    @claim(
        f"{id}/corrected" if id in CORRECTED else id,
        row_statement(entry.name, entry.signal, entry.span, entry.errors, conditional),
        hypotheses=row_hypotheses(setting, number),
        uses=uses,
        erratum=PROOF_GAPS.get(id),
        scope="; ".join(filter(None, [ASYMPTOTIC, _READINGS.get(id)])),
        on_record="argued",
    )
    def derived() -> Evidence:
        row, proper = row_of(id), [L > 0, beta > 0, alpha >= 0, nu >= 1]
        return argument(
            *derive(row, [*proper, *row.range]),
            as_printed(row, *entry.printed(), proper),
            *([_with_a_shorter_root(row)] if id == _THRESHOLD else []),
        )

    return derived


def _table(setting: Setting, number: str, entries: list[Entry], case: str) -> list[Claim]:
    whole = conjunction(
        f"table-{number}",
        r"Each row's bound on \(\zeta/\log n\) gives its bound on \(\mathbb E\,d\), over its range "
        r"of \(\beta\).",
        [f"table-{number}/{entry.name}" for entry in entries],
        on_record={"3.4": "argued", "4.4": "checked"}.get(number, "refuted"),
        title=f"Expected errors, {case}",
        hypotheses=row_hypotheses(setting, number),
        scope=ASYMPTOTIC,
    )
    return [whole, *(_row(setting, number, entry) for entry in entries)]


tables = [
    declared
    for setting in SETTINGS
    for declared in (
        *_table(setting, f"{setting.chapter}.3", BALANCED, "balanced"),
        *_table(setting, f"{setting.chapter}.4", UNBALANCED, "unbalanced"),
    )
]
