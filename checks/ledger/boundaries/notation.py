"""The symbols, the two models and the look-ups that these claims share."""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import Basic, Expr, S, exp, expand, log, symbols

from ....theory.boundaries.tables.lookup import table
from ....theory.boundaries.tables.record import Row, beta, n, x
from ....theory.core.estimator import Estimator
from ...claims.evidence import Evidence, Step
from ...claims.methods import all_of, holds, identity
from ...definitions.union_bounds import ratio_exponent

# L is log n, K the log of a number of rivals, and rho the largest correlation.
L, K, zeta, tau, t, rho, s, epsilon = symbols("L K zeta tau t rho s varepsilon", real=True)

Links = list[Evidence | Step]

USERS = r"each of \(n \ge 2\) users has a partner among \(|\mathcal V| = n + s\) candidates"
CONSTANTS = r"\(s = n^\alpha\); \(\alpha \ge 0\) and \(\beta > 0\) are constants; \(n \to \infty\)"
ASYMPTOTIC = "by the limit of a bound that holds at every n"
UNCONDITIONAL = "with no condition on the correlations, which is more than the table claims"
CONDITION_4 = r"\(\rho_{\max} = o(1)\) (Condition 4)"
CONDITION_5 = r"\(\rho_{\max}^2 = o(1/\log n)\) (Condition 5)"


class Setting(NamedTuple):
    """A model, with the ids of its four concentration inequalities."""

    name: str
    chapter: str
    signal: str
    atypical: str
    false_positive: str
    misaligned: str
    typical: str

    def union_bound(self, name: str) -> str:
        return f"union-bound/{self.name}/{name}"

    def finite_size(self, row: str) -> str:
        return f"table-{self.chapter}.5/{row}"


PLANTED = Setting(
    "planted",
    "3",
    r"a planted matching with \(\zeta = \mu^2/2 > 0\)",
    "lemma-5/corrected",
    "lemma-6/corrected",
    "lemma-7",
    "lemma-8/corrected",
)
DATABASE = Setting(
    "database",
    "4",
    r"Gaussian databases with \(\zeta = I_{XY} > 0\)",
    "lemma-20",
    "lemma-21",
    "lemma-22/corrected",
    "lemma-23/corrected",
)
SETTINGS = PLANTED, DATABASE


def row_of(id: str) -> Row:
    """The row of the theory that a claim is about."""
    number, name, *_ = id.split("/")
    return table(number).row(name)


def in_logs(expression: Expr) -> Expr:
    return expression.xreplace({log(n): L})


def ratio_at(signal: Expr) -> Expr:
    """ε at a signal x that is 2 plus a multiple of 1 / log n."""
    return exp(expand(ratio_exponent(in_logs(signal)) * L))


def row_hypotheses(setting: Setting, number: str) -> list[str]:
    """The setting of Table 3.3, 3.4, 4.3 or 4.4."""
    if number.endswith("3"):
        return [setting.signal, r"\(n\) users and \(n\) candidates, and \(n \to \infty\)"]
    return [setting.signal, USERS, r"\(|\mathcal V| = n^\nu\)", CONSTANTS]


def row_statement(name: str, signal: str, span: str, errors: str, conditional: bool = False) -> str:
    """A row of those tables as a sentence, from its cells in LaTeX."""
    estimator = Estimator(name.rpartition("-")[0]).label
    conditions = rf" if {CONDITION_5}, and \(n^{{1-\beta+o(1)}}\) if {CONDITION_4}"
    return (
        rf"For \({span}\) and \(\zeta/\log n \ge {signal}\), {estimator} has "
        rf"\(\mathbb E\,d \le {errors}\){conditions if conditional else ''}."
    )


def implied(conditions: Sequence[Basic], where: Sequence[Basic]) -> list[Evidence]:
    """That the conditions hold on a domain; those that it lists need no proof."""
    return [holds(c, where) for c in conditions if c is not S.true and c not in where]


def on_branch(cases: Expr, index: int, value: Expr, where: Sequence[Basic]) -> Evidence:
    """That one branch of a Piecewise applies on a whole domain, and has this value."""
    *earlier, (taken, condition) = cases.args[: index + 1]
    return all_of(
        *implied([*(~skipped for _, skipped in earlier), condition], where),
        identity(taken - value, 0, where),
    )


def inverts(row: Row, where: Sequence[Basic]) -> Evidence:
    """That a row's β(x) is the inverse of its x(β), over its range."""
    assert row.exponent is not None
    return identity(row.exponent.subs(x, row.boundary), beta, [*where, *row.range])


def as_printed(row: Row, formula: Expr, span: Sequence[Basic], where: Sequence[Basic]) -> Evidence:
    """That the theory's row has this formula and this range."""
    return all_of(
        identity(
            in_logs(row.formula), formula, [*where, *span], because="This is the table's entry."
        ),
        *implied(span, [*where, *row.range]),
        *implied(row.range, [*where, *span]),
    )
