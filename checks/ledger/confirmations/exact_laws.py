"""The exact laws of the errors, against the definitions of the models."""

from math import isclose, log, prod

from sympy import Expr, Rational, S, diff, exp, limit, oo, pi, sqrt, symbols

from ....numerics.analysis.laws.chains import Chain, Shape, win_probability
from ....numerics.analysis.laws.expected_errors import exact_errors
from ....numerics.evaluation.digits import evaluate, to_digits
from ....numerics.models.model import database, planted
from ....theory.gaussian.error_laws import (
    cycle_modes,
    mode_weights,
    normal_tail,
    path_modes,
    planted_false_negative,
    planted_false_positive,
    planted_win,
    two_cycle_win,
)
from ....theory.gaussian.generating_function import log_generating_function
from ....theory.gaussian.information import planted_density, planted_mean
from ...claims.declaration import claim
from ...claims.evidence import Evidence, Step
from ...claims.methods import argument, for_each, identity

zeta, l = symbols("zeta l", positive=True)
w = symbols("w", real=True)

# n, extra, the correlation and the number of features.
_DATABASES = [(2, 0, 0.6, 4), (30, 70, 0.9, 7)]
_DIRECT = "to 7 digits, against direct quadrature"
_CHAINS = [Chain(shape, size) for shape in Shape for size in range(1 + (shape == "cycle"), 6)]


def is_normal_tail(tail: Expr, mean: Expr, variance: Expr) -> Evidence:
    """Whether it is the probability that a normal variable of that mean and variance is ≥ 0."""
    return identity(tail, normal_tail(-mean / sqrt(variance)))


@claim(
    "exact-laws/threshold",
    r"Threshold testing has \(\mathbb E\,d = \frac n2(\Pr[\text{a true pair fails}] + "
    r"(|\mathcal V| - 1)\Pr[\text{a false pair passes}])\). For a planted matching these are "
    r"normal tails. For databases, a true pair's score is \(I + \sum_i\rho_i(U_i^2 - V_i^2)/2\) "
    r"for independent standard normals, and a false pair's law is that one times \(e^{-G}\).",
    title="The exact errors of threshold testing",
    on_record="checked",
    original=True,
)
def threshold_law() -> Evidence:
    from ...definitions.direct_quadrature import database_pair_errors

    def agrees(case: tuple[int, int, float, int]) -> bool:
        n, extra, rho, dims = case
        negative, positive = database_pair_errors(rho, dims, log(n + extra))
        found = exact_errors(database(n, extra=extra, rho=[rho], dims=dims), "threshold")
        return isclose(found, n * (negative + (n + extra - 1) * positive) / 2, rel_tol=1e-7)

    mu = planted_mean(zeta)
    tau = planted_density(w, mu)
    return argument(
        identity(
            diff(normal_tail(w), w),
            -exp(-(w**2) / 2) / sqrt(2 * pi),
            because="The normal tail has the right density, and vanishes at infinity.",
        ),
        identity(limit(normal_tail(w), w, oo), 0),
        Step(
            r"A planted edge passes the test if its weight reaches the \(w\) that scores \(\tau\)."
        ),
        is_normal_tail(planted_false_negative(zeta, tau), w - mu, S.One),
        is_normal_tail(planted_false_positive(zeta, tau), -w, S.One),
        for_each(_DATABASES, agrees, scope=f"two databases, {_DIRECT}"),
    )


@claim(
    "exact-laws/max-row",
    r"Maximum row has \(\mathbb E\,d = n\,\mathbb E[1 - (1 - F)^{|\mathcal V| - 1}]\), where \(F\) "
    "is the probability that one rival beats a given true pair. That is one integral for a planted "
    r"matching, and a double integral of noncentral \(\chi^2\) laws for equal correlations.",
    title="The exact errors of maximum row",
    on_record="checked",
    original=True,
)
def row_law() -> Evidence:
    from ...definitions.direct_quadrature import database_row_error, planted_row_error

    def on_databases(case: tuple[int, int, float, int]) -> bool:
        n, extra, rho, dims = case
        found = exact_errors(database(n, extra=extra, rho=[rho], dims=dims), "max-row")
        return isclose(found, n * database_row_error(rho, dims, n + extra - 1), rel_tol=1e-7)

    def on_planted(n: int) -> bool:
        found = exact_errors(planted(n, information=8), "max-row")
        return isclose(found, n * planted_row_error(4, n - 1), rel_tol=1e-7)

    return argument(
        for_each([2, 1000], on_planted, scope=f"two planted matchings, {_DIRECT}", name="n"),
        for_each(_DATABASES, on_databases, scope=f"two databases, {_DIRECT}"),
    )


@claim(
    "exact-laws/chains",
    r"In a planted matching, a given cycle or path of \(\ell\) users wins with probability "
    r"\(\Pr[N(0, 1) \ge \sqrt{\ell\zeta}]\). For databases its lead is a sum of "
    r"\((gU^2 - hV^2)/2\) over the features and the Laplacian eigenvalues \(\lambda\) of its "
    r"candidates, where \(h - g = gh = \lambda\rho^2/(1 - \rho^2)\). With equal features, a "
    "2-cycle's probability is a tail of Student's law.",
    title="The exact probability that a cycle or a path wins",
    on_record="checked",
    uses=["lemma-12"],
    original=True,
)
def chain_law() -> Evidence:
    mu, rho = planted_mean(zeta), Rational(3, 5)

    def has_the_generating_function(case: tuple[Chain, Rational]) -> bool:
        chain, theta = case
        modes = cycle_modes(chain.l) if chain.shape is Shape.CYCLE else path_modes(chain.l)
        weights = (mode_weights(mode * rho**2 / (1 - rho**2)) for mode in modes)
        product = prod((1 - theta * gain) * (1 + theta * loss) for gain, loss in weights)
        determinant = exp(-2 * log_generating_function(chain.weights(theta), rho))
        return to_digits(product, 30) == to_digits(determinant, 30)

    def is_students_tail(dims: int) -> bool:
        found = win_probability(database(2, rho=[rho], dims=dims), digits=25)
        return found == evaluate(two_cycle_win, rho=rho, dims=dims, digits=25)

    return argument(
        Step(r"The lead is \(\ell\) weights of mean 0, less \(\ell\) of mean \(\mu\)."),
        is_normal_tail(planted_win(l, zeta), -l * mu, 2 * l),
        for_each(
            [(chain, theta) for chain in _CHAINS for theta in (Rational(1, 3), Rational(1, 2))],
            has_the_generating_function,
            scope="against R(Θ) to 30 digits at two points, for up to 5 users",
        ),
        for_each([3, 200], is_students_tail, scope="Student's tail to 25 digits", name="dims"),
    )
