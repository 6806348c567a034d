"""The points that test a boundary: from exact laws, bounds, predictions and trials."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import log
from typing import TYPE_CHECKING

from ...theory.core.estimator import Estimator
from ...theory.core.exact import Number
from ...theory.core.exceptions import InputError
from ..analysis.laws.slopes import log_errors
from .measured_slopes import (
    Measurement,
    Scaling,
    Series,
    bracketed_errors,
    computed_slope,
    measured_series,
    quick_simulation,
    slope,
)

if TYPE_CHECKING:
    from .summary import Summary

# Bounds, and quick trials, that leave a slope more open than this say nothing worth drawing.
WIDEST_BRACKET, WIDEST_QUICK_INTERVAL = 0.25, 0.6

Signals = Mapping[Scaling, Sequence[float]]


@dataclass(frozen=True)
class PointsWanted:
    """The sources of points that were asked for. `alignlimits.views.plot` describes each."""

    exact: Number | None = None
    predicted: Number | None = None
    simulated: Sequence["Summary"] = ()
    seed: int | None = None

    def __bool__(self) -> bool:
        return self != PointsWanted()


@dataclass(frozen=True)
class Points:
    """Either all are slopes of log E d against log n, or all are ratios log E d / log n.

    Attributes
    ----------
    left_out
        The number of signals whose trials give no slope, on a plot of slopes.
    """

    are_ratios: bool
    computed: dict[Scaling, list[Measurement]] = field(default_factory=dict)
    predicted: dict[Scaling, list[Measurement]] = field(default_factory=dict)
    simulated: list[Series] = field(default_factory=list)
    left_out: int = 0


def find_points(wanted: PointsWanted, to_compute: Signals, to_simulate: Signals) -> Points:
    """Points at those signals. They are ratios only if no trials give a slope."""
    found = _simulated_series(wanted, to_simulate)
    slopes = [series for series in found if len(series.sizes) > 1]
    are_ratios = bool(found) and not slopes
    computed, predicted = {}, {}
    if wanted.exact is not None:
        measure = _computed_ratio if are_ratios else computed_slope
        for scaling, xs in to_compute.items():
            points = [measure(scaling, wanted.exact, x) for x in xs]
            computed[scaling] = _within(points, WIDEST_BRACKET)
    if wanted.predicted is not None:
        for scaling, xs in to_compute.items():
            if scaling.estimator is Estimator.MAX_LIKELIHOOD and scaling.z is None:
                predicted[scaling] = [
                    _predicted(scaling, wanted.predicted, x, are_ratios) for x in xs
                ]
        if not predicted:
            raise InputError("Only maximum likelihood on a planted matching is predicted.")
    shown = slopes or found
    if slopes and not wanted.simulated:
        shown = [replace(s, points=_within(s.points, WIDEST_QUICK_INTERVAL)) for s in shown]
        shown = [series for series in shown if series.points]
    left_out = _places(found) - _places(shown)
    return Points(are_ratios, computed, predicted, shown, len(left_out))


def quick_trials(signals: Signals, seed: int | None) -> list["Summary"]:
    """A quick simulation at each of those signals; none without a seed."""
    if seed is None:
        return []
    return [
        run for scaling, xs in signals.items() for run in quick_simulation(scaling, xs, seed=seed)
    ]


def signal_for_one_error(scaling: Scaling, wanted: PointsWanted) -> float | None:
    """The x at which one error is expected, by an exact law or for maximum likelihood by its
    prediction; None if that was not asked for."""
    from ..analysis.inverse import information_needed, predicted_information

    if scaling.estimator is Estimator.MAX_LIKELIHOOD:
        if wanted.predicted is None:
            return None
        model = scaling.model(wanted.predicted, 1)
        return predicted_information(model, 0) / log(model.n)
    if wanted.exact is None:
        return None
    return information_needed(scaling.model(wanted.exact, 1), scaling.estimator, 1).x


def slopes_by_signal(
    runs: Iterable["Summary"], signal: Callable[["Summary"], float]
) -> dict[str, list[Measurement]]:
    """For each estimator, by its name, and each signal: the slope over the sizes that erred."""
    groups: dict[tuple[str, float], list[Summary]] = defaultdict(list)
    for run in runs:
        x = float(f"{signal(run):.9g}")
        if x != x:
            raise InputError(f"{run.model.name} has no x; give `signal`, a function of a run.")
        groups[str(run.estimator), x].append(run)
    found: dict[str, list[Measurement]] = defaultdict(list)
    for (estimator, x), group in groups.items():
        if len(group) < 2:
            raise InputError(
                f"A slope needs two sizes n at each signal, and {estimator} has one at {x:g}. If "
                "the horizontal axis is not the x of a run, give `signal`, a function of a run."
            )
        erring = [run for run in group if run.mean_errors > 0]
        nothing = Measurement(x, *[float("nan")] * 3)
        found[estimator].append(Measurement(x, *slope(erring)) if len(erring) > 1 else nothing)
    return found


def _simulated_series(wanted: PointsWanted, signals: Signals) -> list[Series]:
    runs = [*wanted.simulated, *quick_trials(signals, wanted.seed)]
    estimators = {scaling.estimator for scaling in signals}
    if Estimator.MAX_LIKELIHOOD in estimators:  # The two have the same boundaries.
        estimators.add(Estimator.BAYES)
    found = [series for series in measured_series(runs) if series.setting.estimator in estimators]
    if runs and not found:
        names = " or ".join(sorted({scaling.estimator.label for scaling in signals}))
        raise InputError(
            f"This figure is about {names} on a Gaussian model, and none of the trials ran that."
        )
    return found


def _within(points: list[Measurement], width: float) -> list[Measurement]:
    return [point for point in points if point.high - point.low <= width]


def _places(found: list[Series]) -> set[tuple[Scaling, float]]:
    return {(series.setting, point.x) for series in found for point in series.points}


def _computed_ratio(scaling: Scaling, n: Number, x: float) -> Measurement:
    size, *errors = bracketed_errors(scaling.model(n, x), scaling.estimator)
    return Measurement(x, *(log_errors(value) / log(size) for value in errors))


def _predicted(scaling: Scaling, n: Number, x: float, as_ratio: bool) -> Measurement:
    from ..analysis.predictions.predicted_errors import log_predicted_errors, predicted_exponent

    if as_ratio:
        model = scaling.model(n, x)
        value = log_predicted_errors(model) / log(model.n)
    else:
        value = 1 - predicted_exponent(n, x, alpha=scaling.alpha)
    return Measurement(x, value, value, value)
