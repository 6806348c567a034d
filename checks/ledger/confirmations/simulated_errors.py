"""Simulated errors of the three estimators, against the exact laws and the finite-size bounds."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from math import inf, sqrt

from ....numerics.analysis.laws.expected_errors import exact_errors
from ....numerics.models.model import Model, database, planted
from ....theory.boundaries.tables.lookup import table
from ....theory.core.estimator import Estimator
from ...claims.declaration import Claim, claim
from ...claims.evidence import Evidence
from ...claims.methods import all_of, simulation
from .slope_checks import SEED

# Standard errors, and how often a right mean strays that far in one of a few tests, skew allowed.
_STRAY, _FALSE_ALARM = 4.5, 1e-3
_TRIALS = 400, 20_000

# n, extra and x for each row: small and near the edge of its range, where it is least slack.
_ROWS = {
    "threshold-parabolic": [(30, 0, 2), (10, 90, 5)],
    "max-row-parabolic": [(30, 0, 3), (10, 90, 6)],
    "max-row-linear": [(3, 0, 4), (4, 4, 6.2)],
    "max-likelihood-balanced": [(3, 0, 3.5), (20, 0, 2.4)],
    "max-likelihood-general": [(2, 1, 7), (10, 10, 4.6)],
}

Range = tuple[Decimal, Decimal]


def mean_within(model: Model, estimator: Estimator, allowed: Range, trials: int) -> Evidence:
    """Test whether the expected errors lie in that range."""
    from ....numerics.simulation.running import sweep

    [run] = sweep(model, estimator, trials=trials, seed=SEED)
    low, high = map(float, allowed)
    stray = _STRAY * run.errors.std(ddof=1) / sqrt(trials)
    expected = f"{low:.4g}" if low == high else f"{low:.4g} to {high:.4g}"
    expected = f"at least {low:.4g}" if high == inf else expected
    features = f", {model.dims} features" if model.dims else ""
    return simulation(
        bool(low - stray <= run.mean_errors <= high + stray),
        f"In the {model.kind} model with n = {model.n}, {model.extra} extra{features} and x = "
        f"{run.x:.3g}, {estimator.label} makes {run.mean_errors:.4g} errors ({run.low:.4g} to "
        f"{run.high:.4g}), against {expected}.",
        error_probability=_FALSE_ALARM,
        scope=f"{trials} trials of each model, seed {SEED}",
    )


def _row(number: str, name: str) -> Claim:
    @claim(
        f"table-{number}/{name}/simulated",
        f"Simulated errors stay below the bound in the {name} row of Table {number}.",
        on_record="consistent",
    )
    def below_the_bound(thorough: bool) -> Evidence:
        from ....numerics.analysis.bounds.closed_forms import closed_form

        row, tests = table(number).row(name), []
        for (n, extra, x), dims in zip(_ROWS[name], (4, 50), strict=True):
            signal = {"extra": extra, "x": x}
            model = planted(n, **signal) if number == "3.5" else database(n, dims=dims, **signal)
            bound = row.bound and closed_form(row.bound, model, 6)
            assert bound and row.estimator, "The model is outside the row's range."
            tests.append(mean_within(model, row.estimator, (Decimal(0), bound), _TRIALS[thorough]))
        return all_of(*tests)

    return below_the_bound


rows = [_row(number, name) for number in ("3.5", "4.5") for name in _ROWS]


def _each(
    models: Iterable[Model], estimator: Estimator, allowed: Callable[[Model], Range], thorough: bool
) -> Evidence:
    return all_of(*(mean_within(m, estimator, allowed(m), _TRIALS[thorough]) for m in models))


def _exact_law(estimator: Estimator, rho: list[float]) -> Claim:
    @claim(
        f"exact-laws/{estimator}/simulated",
        f"The simulated errors of {estimator.label} agree with its exact law, on both models.",
        on_record="consistent",
    )
    def agrees(thorough: bool) -> Evidence:
        def law(model: Model) -> Range:
            errors = exact_errors(model, estimator, digits=4)
            return errors, errors

        models = [
            planted(200, extra=300, x=1.5),
            database(100, x=1.5, dims=30),
            database(50, extra=100, rho=rho),
        ]
        return _each(models, estimator, law, thorough)

    return agrees


exact_laws = [
    _exact_law(Estimator.THRESHOLD, [0.99, -0.95, 0, 0.9, 0.8, 0.5]),
    _exact_law(Estimator.MAX_ROW, [0.98, -0.98, 0, 0.98]),
]


@claim(
    "finite-size/simulated",
    "Where there is no exact law, simulated errors lie between the best lower and upper bounds.",
    on_record="consistent",
)
def between_the_bounds(thorough: bool) -> Evidence:
    from ....numerics.simulation.measured_slopes import bracketed_errors

    def bracketed(estimator: Estimator, models: list[Model]) -> Evidence:
        def allowed(model: Model) -> Range:
            _, _, low, high = bracketed_errors(model, estimator)
            return Decimal(low), Decimal(high)

        return _each(models, estimator, allowed, thorough)

    unequal = database(4, extra=30, rho=[0.9, -0.85, 0, 0.88, 0.92])
    # Fano's bound, that by swaps and that by rivals are each the best for one of these.
    likelihood = [
        planted(60, x=0.2),
        database(4, x=1.5, dims=3),
        planted(3, extra=50, x=4),
        unequal,
    ]
    return all_of(
        bracketed(Estimator.MAX_LIKELIHOOD, likelihood), bracketed(Estimator.MAX_ROW, [unequal])
    )
