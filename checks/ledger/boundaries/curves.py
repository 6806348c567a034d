"""The boundaries as whole curves: what they optimise, and how the tables' rows make them up."""

from collections.abc import Sequence

from sympy import And, Basic, Expr, Gt, Max, Min, Or, S, symbols

from ....theory.boundaries.curves import (
    balanced_beta,
    balanced_boundary,
    boundary,
    candidate_exponent,
    converse_beta,
    converse_boundary,
    error_exponent,
    max_row_beta,
    max_row_boundary,
    unbalanced_boundary,
    vertical,
)
from ....theory.boundaries.tables.lookup import table
from ....theory.boundaries.tables.record import Row, alpha, beta, nu, x
from ....theory.core.estimator import CLASSICAL, Estimator
from ...claims.declaration import Claim, claim
from ...claims.evidence import Evidence, Step
from ...claims.methods import all_of, argument, by_theorem, holds, identity

K = symbols("K", real=True)

_PROPER = r"\(\alpha \ge 0\), \(\beta > 0\) and \(\nu = \max(\alpha, 1)\)"

_CONTEST = "boundary/contest"
_LARGER_CURVE = by_theorem(
    "Inverse of a maximum", "the larger of two rising curves has the smaller of their inverses."
)


def _implied(conditions: Sequence[Basic], where: Sequence[Basic]) -> list[Evidence]:
    """That the conditions hold on a domain; those that it lists need no proof."""
    return [holds(c, where) for c in conditions if c is not S.true and c not in where]


def _on_branch(cases: Expr, index: int, value: Expr, where: Sequence[Basic]) -> Evidence:
    """That one branch of a Piecewise applies on a whole domain, and has this value."""
    *earlier, (taken, condition) = cases.args[: index + 1]
    return all_of(
        *_implied([*(~skipped for _, skipped in earlier), condition], where),
        identity(taken - value, 0, where),
    )


def _inverts(row: Row, where: Sequence[Basic]) -> Evidence:
    """That a row's β(x) is the inverse of its x(β), over its range."""
    assert row.exponent is not None
    return identity(row.exponent.subs(x, row.boundary), beta, [*where, *row.range])


@claim(
    _CONTEST,
    r"Let \(X(\beta, \kappa)\) be the signal at which a contest with \(n^\kappa\) rivals has the "
    r"exponent \(\beta\). It rises with \(\kappa\). The boundary of maximum likelihood is "
    r"\(X(\beta, \max(1 - \beta, \alpha))\), or \(X(\beta, 1 - \beta)\) for \(\beta \le 1\) with "
    "no extra candidates.",
    title="The boundary of maximum likelihood is that of a contest",
    hypotheses=[r"\(\alpha \ge 0\) and \(\beta > 0\)"],
    original=True,
)
def contests() -> Evidence:
    signal = max_row_boundary(beta, K)
    (curved, corner), (straight, _) = signal.args
    return all_of(
        identity(max_row_beta(signal, K), beta, [beta > 0, K >= 0]),
        holds(curved.diff(K) > 0, [beta > 0, corner], because="Both pieces rise, and they meet."),
        holds(Gt(straight.diff(K), 0, evaluate=False)),
        identity(curved.subs(K, beta), straight.subs(K, beta), [beta > 0]),
        identity(
            max_row_boundary(beta, Max(1 - beta, alpha)),
            unbalanced_boundary(beta, alpha),
            [beta > 0, alpha >= 0],
            because=r"Each of \(n^{1-\beta}\) misaligned users has the partners of the others and "
            "the extra candidates for rivals.",
        ),
        identity(max_row_boundary(beta, 1 - beta), balanced_boundary(beta), [beta > 0, beta <= 1]),
    )


def _signal(row: Row) -> Expr:
    assert row.boundary is not None
    return row.boundary.xreplace({nu: candidate_exponent(alpha)})


def _make_a_curve(estimator: Estimator, rows: list[Row], extra: Expr | None) -> Evidence:
    proper = [alpha >= 0, beta > 0]
    return all_of(
        holds(
            Or(*(And(*row.range) for row in rows)),
            proper,
            because=rf"The ranges of {estimator.label} cover all \(\beta\).",
        ),
        *(
            identity(
                boundary(estimator, beta, extra),
                _signal(row),
                [*proper, *(condition.lts <= condition.gts for condition in row.range)],
                because=f"The {row.piece} row is the curve over its range, and at both its ends.",
            )
            for row in rows
        ),
        *(_inverts(row, [*proper, nu >= 1]) for row in rows if row.exponent is not None),
    )


def _is_inverse(estimator: Estimator, rows: list[Row], extra: Expr | None) -> Evidence:
    exponent = error_exponent(estimator, x, extra)
    if estimator is Estimator.MAX_LIKELIHOOD and extra is not None:
        unmatched, proper = max_row_beta(x, alpha), [alpha >= 0, x > 0]
        return argument(
            Step(r"It is the larger of \(X(\beta, \alpha)\) and the balanced curve, held at 2."),
            _LARGER_CURVE,
            _on_branch(exponent, 0, Min(balanced_beta(x), unmatched), [*proper, x < vertical()]),
            _on_branch(exponent, 1, unmatched, [*proper, x >= vertical()]),
        )
    return all_of(
        *(
            identity(
                error_exponent(estimator, _signal(row), extra),
                1 if row.exponent is None else beta,
                [alpha >= 0, beta > 0, *row.range],
            )
            for row in rows
        ),
        identity(
            exponent,
            0,
            [alpha >= 0, x > 0, x <= boundary(estimator, S.Zero, extra)],
            because="Below the curve's foot, nothing is guaranteed.",
        ),
    )


def _pieces(number: str, extra: Expr | None, uses: list[str]) -> Claim:
    @claim(
        f"table-{number}/pieces",
        f"For each estimator, the rows of Table {number} as corrected cover all "
        r"\(\beta\), and meet in one curve \(x(\beta)\), to leading order. \(\beta(x)\) is its "
        "inverse, and takes the top of a vertical piece.",
        title="The pieces of the boundaries",
        hypotheses=[_PROPER],
        uses=uses,
        on_record="argued" if uses else "proved",
    )
    def pieces() -> Evidence:
        rows = table(number).rows
        return all_of(
            *(
                check(estimator, [row for row in rows if row.estimator is estimator], extra)
                for estimator in CLASSICAL
                for check in (_make_a_curve, _is_inverse)
            )
        )

    return pieces


tables = [_pieces("3.3", None, []), _pieces("3.4", alpha, [_CONTEST, "table-3.3/pieces"])]


@claim(
    "table-3.6/pieces",
    r"The converse boundary \(x(\beta)\) is the largest of the rows that apply. It never exceeds "
    r"the boundary of maximum likelihood, and \(\beta(x)\) is its inverse.",
    hypotheses=[r"\(\alpha \ge 0\) and \(0 < \beta \le 1\)"],
    uses=[_CONTEST, "table-3.3/pieces"],
    on_record="argued",
)
def converse_pieces() -> Evidence:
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
        *(_inverts(row, proper) for row in (elliptic, parabolic)),
        _LARGER_CURVE,
        _on_branch(inverse, 0, S.Zero, [*proper, x <= alpha]),
        _on_branch(
            inverse,
            1,
            Min(balanced_beta(x), parabolic.exponent),
            [*proper, x > alpha, x < vertical.formula],
        ),
        _on_branch(inverse, 2, parabolic.exponent, [*proper, x > alpha, x >= vertical.formula]),
    )
