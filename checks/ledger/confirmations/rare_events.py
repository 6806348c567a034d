"""Rare cycles and paths by importance sampling, and which of them cause the errors."""

from decimal import Decimal
from math import log

from sympy import Add, S, sqrt

from ....numerics.analysis.laws.chains import Chain, Shape, win_probability
from ....numerics.analysis.laws.expected_errors import squared_correlations
from ....numerics.evaluation.digits import to_digits
from ....numerics.models.model import Model, database, planted
from ....numerics.simulation.measured_slopes import bracketed_errors
from ....numerics.simulation.rare_events import rare_likelihood_errors, sampled_win_probability
from ....theory.any_dimension.cycle_exponents import critical_point, h
from ....theory.core.estimator import Estimator
from ....theory.gaussian.cycles_and_paths import log_cycle, log_even_path
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import all_of, simulation
from .slope_checks import SEED

_SAMPLED = f"draws until the 95% interval is within 2%, seed {SEED}"

# Each chain, with the information that makes its probability about 1e-30 among 40 features.
_RAREST = {
    Chain(Shape.CYCLE, 2): 67,
    Chain(Shape.CYCLE, 3): 37,
    Chain(Shape.CYCLE, 6): 20,
    Chain(Shape.PATH, 1): 81,
    Chain(Shape.PATH, 4): 27,
}


def _log_r(model: Model, chain: Chain) -> Decimal:
    one = log_cycle if chain.shape is Shape.CYCLE else log_even_path
    features = squared_correlations(model).items()
    given = {"l": chain.l, "nu": S.One, "theta": S.Half}
    return to_digits(Add(*(dims * one(rho=sqrt(r), **given) for r, dims in features)))


@claim(
    "rare-events/chains",
    r"Down to \(10^{-30}\), the sampled probability that a cycle or a path wins is within 5% of "
    r"its exact law. It is below Chernoff's bound \(R((m + m')/2)\), by less than a factor of 50.",
    title="Cycles and paths against the generating function",
    on_record="consistent",
    original=True,
)
def chains() -> Evidence:
    def test(chain: Chain, model: Model) -> Evidence:
        sampled = sampled_win_probability(model, chain.shape, chain.l, seed=SEED).value
        exact, bound = win_probability(model, chain.shape, chain.l), _log_r(model, chain).exp()
        return simulation(
            abs(sampled / exact - 1) <= Decimal("0.05") and bound / 50 < sampled < bound,
            f"With {model.dims} features, a {chain} wins with probability {sampled:.3e} by "
            f"sampling and {exact:.3e} exactly, and R is {bound:.3e}.",
            error_probability=1e-4,
            scope=_SAMPLED,
        )

    unequal = database(2, rho=[0.999999, -0.9999, 0.99, 0.9, 0])
    return all_of(
        *(test(chain, database(2, information=i, dims=40)) for chain, i in _RAREST.items()),
        test(Chain(Shape.CYCLE, 4), unequal),
    )


@claim(
    "rare-events/exponent",
    r"With information \(x\log n\) in \(z\log n\) equal features, a given \(\ell\)-cycle wins with "
    r"probability \(n^{-\ell(x - h_\ell) + o(1)}\), so that Lemma 37's exponent is exact.",
    title="Cycles against their exponent",
    on_record="consistent",
    scope=r"by the slope between \(\log n = 40\) and 80, to within 0.02, at \(x = 2\)",
    original=True,
)
def exponent() -> Evidence:
    def test(l: int, z: int) -> Evidence:
        models = (database(2, information=2 * scale, dims=z * scale) for scale in (40, 80))
        first, second = (sampled_win_probability(m, "cycle", l, seed=SEED).value for m in models)
        measured, stated = float((first / second).ln()) / 40, l * (2 - float(h(l, 2, z)))
        return simulation(
            abs(measured - stated) <= 0.02,
            f"At ℓ = {l} and z = {z}, the exponent is {measured:.4f} against {stated:.4f}.",
            error_probability=1e-4,
            scope=_SAMPLED,
        )

    return all_of(*(test(l, z) for l, z in [(2, 1), (3, 1), (5, 1), (3, 10)]))


@claim(
    "rare-events/likelihood",
    "Where they are far below 1, the sampled errors of maximum likelihood lie between the "
    "finite-size lower and upper bounds, which all but meet.",
    title="Rare errors of maximum likelihood",
    on_record="consistent",
    original=True,
)
def likelihood(thorough: bool) -> Evidence:
    trials = 2000 if thorough else 100

    def test(model: Model) -> Evidence:
        found = rare_likelihood_errors(model, trials=trials, seed=SEED)
        _, _, low, high = bracketed_errors(model, Estimator.MAX_LIKELIHOOD)
        stray = 2 * found.relative_error
        return simulation(
            float(low) * (1 - stray) <= found.value <= float(high) * (1 + stray),
            f"In the {model.kind} model with n = {model.n} and {model.extra} extra, the errors are "
            f"{found.value:.3e} ± {found.relative_error:.0%}, against {low:.3e} to {high:.3e}.",
            error_probability=1e-3,
            scope=f"{trials} whole samples of each model, seed {SEED}",
        )

    models = planted(50, x=18), planted(40, extra=10, x=8), database(50, extra=2, x=6, dims=30)
    return all_of(*map(test, models))


@claim(
    "rare-events/swaps-dominate",
    r"As the Lorenz ordering predicts, 2-cycles cause most errors of maximum likelihood to the "
    r"right of \(x_z\). Well to the left of it, longer cycles do.",
    title="Which cycles the estimator makes",
    on_record="consistent",
    original=True,
)
def swaps_dominate(thorough: bool) -> Evidence:
    from ....numerics.simulation.cycle_lengths import errors_by_length

    n, trials = (3000, 1000) if thorough else (300, 150)

    def test(dims: int, offset: float) -> Evidence:
        critical = to_digits(critical_point(dims / S(log(n))), 4)
        x = critical + Decimal(str(offset))
        runs = trials if offset > 0 else trials // 10
        errors = errors_by_length(database(n, x=x, dims=dims), trials=runs, seed=SEED)
        share = errors.get(2, 0) / sum(errors.values())
        return simulation(
            (share > 1 / 2) == (offset > 0),
            f"With {dims} features x_z = {critical}. At x = {x}, 2-cycles cause {share:.0%} of the "
            f"errors, which average {sum(errors.values()):.3g}.",
            error_probability=1e-3,
            scope=f"n = {n}, {trials} trials (a tenth of that on the left), seed {SEED}",
        )

    return all_of(test(3, 0.15), test(8, 0.1), test(8, -0.45), test(20, -0.5))
