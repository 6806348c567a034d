"""The converses, against the estimator that makes the fewest errors.

Maximum likelihood need not be the best estimator for partial recovery, so its errors could respect
a converse that is false. Those of the Bayes estimator could not.
"""

from decimal import Decimal
from math import inf

from ....numerics.models.model import Model, database, planted
from ....theory.boundaries.curves import error_exponent
from ....theory.core.estimator import Estimator
from ...claims.declaration import claim
from ...claims.evidence import Evidence, Step
from ...claims.exponents import grows_like
from ...claims.methods import all_of, argument, simulation
from .simulated_errors import mean_within
from .slope_checks import SEED

# Each size with its trials, for a quick check and for a thorough one.
_SLOPE_RUNS = ((1000, 60), (16_000, 5)), ((10_000, 100), (100_000, 20))


def _converse(model: Model, trials: int) -> Evidence:
    from ....numerics.analysis.bounds import Kind, error_bounds

    lower = [b for b in error_bounds(model, Estimator.BAYES, digits=4) if b.kind is Kind.LOWER]
    best = max(lower, key=lambda bound: bound.errors)
    names = ", ".join(bound.claim for bound in lower)
    return argument(
        Step(f"Of the converses that apply ({names}), the strongest here is {best.claim}."),
        mean_within(model, Estimator.BAYES, (best.errors, Decimal(inf)), trials),
    )


@claim(
    "best-estimator/converses",
    "The simulated errors of the Bayes estimator, which no estimator beats, lie above every "
    "finite-size converse.",
    title="The converses against the Bayes estimator",
    on_record="consistent",
    original=True,
)
def converses(thorough: bool) -> Evidence:
    # The posteriors are exact at these sizes.
    small = [planted(8, x=0.1), database(8, x=0.1, dims=3), planted(3, extra=50, x=2)]
    large = [
        planted(10**5, x=0.8),
        planted(2000, extra=10**5, x=2),
        database(10**4, x=0.7, dims=20),
    ]
    return all_of(
        *(_converse(model, 5000 if thorough else 300) for model in small),
        *(_converse(model, 5) for model in large if thorough),
    )


@claim(
    "best-estimator/slope",
    "On a planted matching the errors of the Bayes estimator follow the elliptic boundary, as "
    "those of maximum likelihood do. So no estimator has a better exponent there.",
    title="The ellipse against the Bayes estimator",
    on_record="consistent",
    scope=r"by the slope of \(\log\mathbb E\,d\) against \(\log n\)",
    original=True,
)
def elliptic_slope(thorough: bool) -> Evidence:
    from ....numerics.simulation.running import sweep

    def test(x: float) -> Evidence:
        sizes = _SLOPE_RUNS[thorough]
        runs = [sweep(planted(n, x=x), "bayes", trials=k, seed=SEED)[0] for n, k in sizes]
        ellipse = 1 - error_exponent(Estimator.MAX_LIKELIHOOD, x)
        return argument(Step(f"Take x = {x}."), grows_like(runs, ellipse, tolerance=0.06))

    return all_of(*map(test, (1.2, 1.5, 1.7) if thorough else (1.5,)))


@claim(
    "best-estimator/fewer-errors",
    r"On a planted matching at \(x = 1\), the Bayes estimator makes from 15% to 30% fewer errors "
    "than maximum likelihood.",
    title="What the Bayes estimator gains",
    on_record="consistent",
    original=True,
)
def fewer_errors(thorough: bool) -> Evidence:
    from ....numerics.simulation.running import sweep

    n, trials = (10**5, 5) if thorough else (1000, 20)
    best, likeliest = sweep(planted(n, x=1), ["bayes", "max-likelihood"], trials=trials, seed=SEED)
    least, most = 1 - best.high / likeliest.low, 1 - best.low / likeliest.high
    return simulation(
        0 < least <= 0.3 and most >= 0.15,
        f"They make {best.mean_errors:.0f} and {likeliest.mean_errors:.0f} errors: a saving of "
        f"{1 - best.mean_errors / likeliest.mean_errors:.0%} ({least:.0%} to {most:.0%}).",
        error_probability=0.05,
        scope=f"n = {n}, {trials} trials, seed {SEED}",
    )
