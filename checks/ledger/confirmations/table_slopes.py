"""Every row of Tables 3.3, 3.4, 3.6, 4.3 and 4.4, against the slope of the true errors."""

from dataclasses import replace
from functools import partial
from math import inf

from ....numerics.simulation.measured_slopes import Scaling
from ....theory.boundaries.curves import candidate_exponent
from ....theory.boundaries.tables import record
from ....theory.boundaries.tables.lookup import table
from ....theory.core.estimator import Estimator
from ....theory.core.exact import exact
from .slope_checks import Probe, SlopeCheck, Source, by_bounds, by_exact_law, jump, likelihood

# Features for each nat of log n. Exact laws and bounds can afford a correlation that is negligible.
WEAK_FEATURES = 100_000
SAMPLED_FEATURES = 100
SIMULATED_FEATURES = 20

_PLANTED_RUNS = ((2000, 100), (40_000, 7)), ((100_000, 50), (1_000_000, 6))
_DATABASE_RUNS = ((250, 150), (1200, 20)), ((2000, 150), (15_000, 10))
_RARE_RUNS = ((40, 40), (200, 25)), ((300, 200), (2000, 60))


def by_simulation(alpha: float | None, database: bool, x: float, tolerance: float = 0.06) -> Probe:
    setting = likelihood(alpha, SIMULATED_FEATURES if database else None)
    runs = _DATABASE_RUNS if database else _PLANTED_RUNS
    return Probe(setting, x, Source.SIMULATION, tolerance, *runs)


def by_sampling(setting: Scaling, x: float) -> Probe:
    """Whole samples keep n small, where a factor 1/√(log n) still moves the slope by 0.1."""
    return Probe(setting, x, Source.SAMPLING, 0.15, *_RARE_RUNS)


def _exact_probes(estimator: Estimator, form: str, balanced: bool, z: float | None) -> list[Probe]:
    few, many = (None, None) if balanced else (0.5, 1.5)
    weak, strong = (5, 8) if form == "linear" else (2, 3.5)
    return [
        by_exact_law(Scaling(estimator, few, z), weak),
        by_exact_law(Scaling(estimator, many, z), strong),
    ]


def _bound_probes(form: str, balanced: bool, z: float | None) -> list[Probe]:
    few = None if balanced else 0.2
    points = {
        "elliptic": [(few, 1.3), (few, 1.55)],
        "parabolic": [(0.8, 2.2), (1.2, 3)],
        "vertical": [(few, 1.85), (few, 2.15)],
        "linear": [(few, 3)],
    }
    return [by_bounds(likelihood(alpha, z), x) for alpha, x in points[form]]


def _random_probes(form: str, balanced: bool, database: bool) -> list[Probe]:
    few = None if balanced else 0.2
    if form == "elliptic":
        return [by_simulation(few, database, 1.35 if database else 1.5)]
    if form == "parabolic":
        return [by_simulation(0.95, database, 1.6)]
    if form == "vertical":
        near = by_simulation(few, database, 1.85, tolerance=inf)
        return [by_simulation(few, database, 1.6), replace(near, quick=())]
    # The bounds on rare errors all but meet, so they stand in for trials at the largest sizes.
    setting = likelihood(few, WEAK_FEATURES if database else None)
    return [
        Probe(setting, 3, Source.BOUNDS, 0.06, ((10**5, 0), (10**6, 0))),
        by_sampling(likelihood(few, SAMPLED_FEATURES if database else None), 3),
    ]


def _allowed(number: str, name: str, setting: Scaling, x: float) -> tuple[float, float]:
    row, alpha = table(number).row(name), setting.alpha or 0
    assert row.boundary is not None
    if row.exponent is None:
        return jump(float(row.boundary), 1 / 2, 1 - alpha, x)
    point = {record.x: x, record.alpha: alpha, record.nu: candidate_exponent(setting.alpha)}
    beta = float(row.exponent.xreplace({symbol: exact(value) for symbol, value in point.items()}))
    return beta, beta


def _achievability(number: str) -> list[SlopeCheck]:
    database, balanced = number.startswith("4"), number.endswith("3")
    z = WEAK_FEATURES if database else None
    model = "databases of many weak features" if database else "a planted matching"
    pieces = {
        Estimator.THRESHOLD: ["parabolic"],
        Estimator.MAX_ROW: ["parabolic", "linear"],
        Estimator.MAX_LIKELIHOOD: [
            "elliptic",
            "vertical",
            "linear",
            *["parabolic"] * (not balanced),
        ],
    }
    return [
        SlopeCheck(
            f"table-{number}/{estimator}-{form}",
            f"On {model}, the true errors of {estimator.label} follow the {form} boundary of "
            f"Table {number}, from both sides.",
            partial(_allowed, number, f"{estimator}-{form}"),
            [*_bound_probes(form, balanced, z), *_random_probes(form, balanced, database)]
            if estimator is Estimator.MAX_LIKELIHOOD
            else _exact_probes(estimator, form, balanced, z),
        )
        for estimator, forms in pieces.items()
        for form in forms
    ]


def _converse(form: str) -> SlopeCheck:
    return SlopeCheck(
        f"table-3.6/{form}",
        f"Where Table 3.6 calls its {form} boundary tight, lower bounds on the expected errors of "
        "every estimator follow it, and so do the errors of maximum likelihood.",
        partial(_allowed, "3.6", form),
        _bound_probes(form, balanced=False, z=None),
    )


CHECKS = [
    *(check for number in ("3.3", "3.4", "4.3", "4.4") for check in _achievability(number)),
    *map(_converse, ("elliptic", "parabolic", "vertical")),
]

slopes = [check.as_claim() for check in CHECKS]
