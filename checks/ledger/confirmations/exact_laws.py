"""The exact laws of the errors, against the definitions of the models."""

from math import isclose, log, prod

from sympy import Expr, Rational, Symbol, exp, sqrt

from ....numerics.analysis.laws.chains import Chain, Shape, win_probability
from ....numerics.analysis.laws.expected_errors import exact_errors
from ....numerics.evaluation.digits import evaluate, to_digits
from ....numerics.models.model import database, planted
from ....theory.gaussian.error_laws import (
    cycle_modes,
    mode_weights,
    normal_tail,
    path_modes,
    two_cycle_win,
)
from ....theory.gaussian.generating_function import log_generating_function
from ....theory.gaussian.information import planted_mean
from ...claims.declaration import Claim, claim
from ...claims.evidence import Evidence
from ...claims.library.scores import MATCHED
from ...claims.methods import all_of, for_each, identity
from ...claims.proofs.steps import chain, have, let, words

# n, extra, the correlation and the number of features.
_DATABASES = [(2, 0, 0.6, 4), (30, 70, 0.9, 7)]
_DIRECT = "to 7 digits, against direct quadrature"
_CHAINS = [Chain(shape, size) for shape in Shape for size in range(1 + (shape == "cycle"), 6)]


zeta = Symbol("zeta", positive=True)


def is_normal_tail(tail: Expr, mean: Expr, variance: Expr) -> Evidence:
    """Whether it is the probability that a normal variable of that mean and variance is ≥ 0."""
    return identity(tail, normal_tail(-mean / sqrt(variance)))


_PLANTED = ["zeta > 0", "mu = planted_mean(zeta)", "model = planted[mu]"]
_FAILS, _PASSES = "planted_false_negative(zeta, tau)", "planted_false_positive(zeta, tau)"
_SAMPLES = {"zeta": ["1/8", "1/2", "2"], "tau": ["-1/2", "0", "1"], "l": ["1", "2", "3"]}

normal_law = claim(
    "exact-laws/normal-tail",
    title="The tail of a standard normal variable",
    states=[
        "derivative(normal_tail(w), w) = -exp(-w^2/2)/sqrt(2*pi)",
        "limit(normal_tail(t), t, inf) = 0",
    ],
    let=[normal_tail],
)

planted_threshold = claim(
    "exact-laws/threshold/planted",
    states=f"E[d_TT[tau]] = (n*{_FAILS} + n*(N - 1)*{_PASSES})/2",
    given=[_PLANTED, MATCHED],
    let=[normal_tail, planted_mean],
    samples=_SAMPLES,
    uses=["exact-laws/normal-tail"],
    on_record="argued",
    proof=[
        let("w = tau/mu + mu/2"),
        have("planted_density(w, mu) = tau"),
        have(f"normal_tail(mu - w) = {_FAILS} and normal_tail(w) = {_PASSES}"),
        have(
            f"Pr[G_true[] < tau] = {_FAILS} and Pr[G_false[] >= tau] = {_PASSES}",
            words(r"An edge passes if its normal weight reaches \(w\).", "Normal weights"),
        ),
        chain(
            "E[d_TT[tau]]",
            ("= (n*Pr[G_true[] < tau] + n*(N - 1)*Pr[G_false[] >= tau])/2", "threshold-errors"),
            f"= (n*{_FAILS} + n*(N - 1)*{_PASSES})/2",
        ),
    ],
)


def _planted_chain(shape: str, shortest: int, candidates: str) -> Claim:
    wins = f"P_wins[{shape}[l], l, {candidates}]"
    lead = words(
        r"The lead is \(l\) weights of mean 0, less \(l\) of mean \(\mu\).", "Normal weights"
    )
    return claim(
        f"exact-laws/chains/planted-{shape}",
        states=f"{wins} = planted_win(l, zeta)",
        given=[_PLANTED, "l in integers", f"l >= {shortest}"],
        let=[normal_tail, planted_mean],
        samples=_SAMPLES,
        uses=["exact-laws/normal-tail"],
        on_record="argued",
        proof=chain(wins, ("= normal_tail(l*mu/sqrt(2*l))", lead), "= planted_win(l, zeta)"),
    )


planted_chains = [_planted_chain("cycle", 2, "l"), _planted_chain("path", 1, "l + 1")]


@claim(
    "exact-laws/threshold",
    r"Threshold testing has \(\mathbb E\,d = \frac n2(\Pr[\text{a true pair fails}] + "
    r"(|\mathcal V| - 1)\Pr[\text{a false pair passes}])\). For a planted matching these are "
    r"normal tails. For databases, a true pair's score is \(I + \sum_i\rho_i(U_i^2 - V_i^2)/2\) "
    r"for independent standard normals, and a false pair's law is that one times \(e^{-G}\).",
    title="The exact errors of threshold testing",
    on_record="checked",
    uses=["exact-laws/threshold/planted"],
    original=True,
)
def threshold_law() -> Evidence:
    from ...definitions.direct_quadrature import database_pair_errors

    def agrees(case: tuple[int, int, float, int]) -> bool:
        n, extra, rho, dims = case
        negative, positive = database_pair_errors(rho, dims, log(n + extra))
        found = exact_errors(database(n, extra=extra, rho=[rho], dims=dims), "threshold")
        return isclose(found, n * (negative + (n + extra - 1) * positive) / 2, rel_tol=1e-7)

    return for_each(_DATABASES, agrees, scope=f"two databases, {_DIRECT}")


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

    return all_of(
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
    uses=["lemma-12", "exact-laws/chains/planted-cycle", "exact-laws/chains/planted-path"],
    original=True,
)
def chain_law() -> Evidence:
    rho = Rational(3, 5)

    def has_the_generating_function(case: tuple[Chain, Rational]) -> bool:
        walk, theta = case
        modes = cycle_modes(walk.l) if walk.shape is Shape.CYCLE else path_modes(walk.l)
        weights = (mode_weights(mode * rho**2 / (1 - rho**2)) for mode in modes)
        product = prod((1 - theta * gain) * (1 + theta * loss) for gain, loss in weights)
        determinant = exp(-2 * log_generating_function(walk.weights(theta), rho))
        return to_digits(product, 30) == to_digits(determinant, 30)

    def is_students_tail(dims: int) -> bool:
        found = win_probability(database(2, rho=[rho], dims=dims), digits=25)
        return found == evaluate(two_cycle_win, rho=rho, dims=dims, digits=25)

    return all_of(
        for_each(
            [(walk, theta) for walk in _CHAINS for theta in (Rational(1, 3), Rational(1, 2))],
            has_the_generating_function,
            scope="against R(Θ) to 30 digits at two points, for up to 5 users",
        ),
        for_each([3, 200], is_students_tail, scope="Student's tail to 25 digits", name="dims"),
    )
