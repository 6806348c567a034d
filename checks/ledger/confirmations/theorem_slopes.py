"""Theorem 4.5.1 and the theorems of Chapter 5, against the slope of the true errors."""

from math import inf
from typing import Any

from ....numerics.evaluation.digits import evaluate
from ....numerics.simulation.measured_slopes import Scaling
from ....theory.any_dimension.cycle_exponents import critical_point, max_likelihood_exponent
from ....theory.any_dimension.row_exponents import max_row_exponent
from ....theory.any_dimension.threshold_exponents import threshold_exponent
from ....theory.boundaries.curves import candidate_exponent, vertical
from ....theory.core.estimator import Estimator
from ...claims.declaration import claim
from ...claims.evidence import Evidence, Step
from ...claims.methods import argument, simulation
from .slope_checks import (
    SEED,
    Probe,
    SlopeCheck,
    Source,
    by_bounds,
    by_exact_law,
    jump,
    likelihood,
    measure,
)
from .table_slopes import WEAK_FEATURES, by_sampling, by_simulation

_SCALING = r"with \(z\log n\) equal features"

# Each z, with some x to the left of its critical point, and its quick and its thorough runs. Sizes
# are those at which z log n is whole. At z = 0.3 they have 3 and 4 features, so they can be large.
_MANY_FEATURES = ((403, 100), (2981, 14)), ((2981, 200), (22_026, 20))
_LEFT = {
    0.3: ((1.05, 1.1, 1.15), ((), ((22_026, 10), (617_438, 3)))),
    1: ((1.15, 1.25, 1.4), _MANY_FEATURES),
    4: ((1.3, 1.5), _MANY_FEATURES),
}


def _scaled(setting: Scaling, x: float) -> dict[str, Any]:
    assert setting.z is not None
    return {"x": x, "z": setting.z, "nu": candidate_exponent(setting.alpha)}


def _exact_alignment(_: Scaling, x: float) -> tuple[float, float]:
    return jump(float(vertical()), 1, 1, x)


def _threshold(setting: Scaling, x: float) -> tuple[float, float]:
    given = _scaled(setting, x)
    beta = 0 if x <= given["nu"] else float(evaluate(threshold_exponent, **given))
    return beta, beta


def _row_bound(setting: Scaling, x: float) -> tuple[float, float]:
    from ....numerics.analysis.gallager import gallager_parameter

    given = _scaled(setting, x)
    beta = float(evaluate(max_row_exponent, **given))
    return beta, beta if gallager_parameter(**given) == 1 else inf


def _gallager(setting: Scaling, x: float) -> tuple[float, float]:
    from ....numerics.analysis.gallager import exact_row_exponent

    beta = exact_row_exponent(**_scaled(setting, x))
    return beta, beta


def _swaps(setting: Scaling, x: float) -> tuple[float, float]:
    beta = float(evaluate(max_likelihood_exponent, x=x, z=_scaled(setting, x)["z"]))
    return beta, beta


def _exact(estimator: Estimator, *points: tuple[float, float, float | None]) -> list[Probe]:
    return [by_exact_law(Scaling(estimator, alpha, z), x) for x, z, alpha in points]


CHECKS = [
    SlopeCheck(
        "theorem-4.5.1",
        r"With many weak features, the errors of maximum likelihood grow with \(n\) to the left of "
        r"\(I = 2\log n\), and fall to the right of it.",
        _exact_alignment,
        [
            by_bounds(likelihood(z=WEAK_FEATURES), 1.85),
            by_bounds(likelihood(z=WEAK_FEATURES), 2.15),
            by_simulation(None, True, 1.55),
        ],
    ),
    SlopeCheck(
        "theorem-5.1.1",
        f"The true errors of threshold testing {_SCALING} follow Theorem 5.1.1's bound for a given "
        "number of features, from both sides.",
        _threshold,
        _exact(Estimator.THRESHOLD, (1.5, 0.15, None), (2, 1, None), (4, 10, None), (3, 4, 1.5)),
    ),
    SlopeCheck(
        "theorem-5.1.2",
        rf"The true errors of threshold testing {_SCALING} grow like \(n\) just to the left of "
        r"\(I = \tau^*\), and more slowly just to the right.",
        _threshold,
        _exact(Estimator.THRESHOLD, (0.95, 0.15, None), (1.12, 0.15, None), (1.3, 4, 1.5)),
    ),
    SlopeCheck(
        "theorem-5.2.1",
        f"The true errors of maximum row {_SCALING} grow no faster than Theorem 5.2.1 allows, and "
        "just as fast as its first bound where Gallager's exponent is that bound's.",
        _row_bound,
        _exact(Estimator.MAX_ROW, (2, 4, None), (2.5, 1, None), (5, 4, 1.5)),
    ),
    SlopeCheck(
        "gallager",
        f"The true errors of maximum row {_SCALING} follow Gallager's exponent, from both sides.",
        _gallager,
        _exact(Estimator.MAX_ROW, (1.3, 1, None), (2, 4, None), (3, 10, 1.5)),
        original=True,
    ),
    SlopeCheck(
        "theorem-5.4.1",
        rf"To the right of \(x_z\), the true errors of maximum likelihood {_SCALING} follow "
        r"\(n^{2 - x}\), from both sides.",
        _swaps,
        [
            by_bounds(likelihood(z=1), 1.75),
            by_bounds(likelihood(z=4), 2.1),
            by_sampling(likelihood(z=1), 1.9),
        ],
    ),
]

slopes = [check.as_claim() for check in CHECKS]


@claim(
    "section-5.4/left-of-critical-point",
    rf"To the left of \(x_z\), where Theorem 5.4.1 says nothing, the errors of maximum likelihood "
    rf"{_SCALING} grow at least like \(n^{{2 - x}}\), and far enough to the left they grow faster.",
    title="Measured exponents of maximum likelihood",
    on_record="consistent",
    scope=r"by the slope of \(\log\mathbb E\,d\) against \(\log n\), which may not have settled",
    original=True,
)
def left_of_critical_point(thorough: bool) -> Evidence:
    links = []
    for z, (xs, sizes) in _LEFT.items():
        if not (runs := sizes[thorough]):
            continue
        (small, few), (large, fewer) = runs
        scope = f"n = {small} to {large}, {few} and {fewer} trials, seed {SEED}"
        found = {
            x: measure(Probe(likelihood(z=z), x, Source.SIMULATION, 0.06, runs), runs) for x in xs
        }
        links += [
            Step(f"At z = {z} and x = {x}, β is {at.beta:.3f} ({at.low:.3f} to {at.high:.3f}).")
            for x, at in found.items()
        ]
        no_slower = all(at.low <= x - 1 + at.probe.tolerance for x, at in found.items())
        faster = any(at.high < x - 1 for x, at in found.items())
        finding = f"Here x_z = {evaluate(critical_point, z=z, digits=4)}; compare β with x − 1."
        links.append(simulation(no_slower and faster, finding, error_probability=0.05, scope=scope))
    return argument(*links)
