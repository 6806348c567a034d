"""Computed, predicted and simulated points on a figure's plane of errors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...numerics.simulation.figure_points import Points, PointsWanted, find_points
from ...numerics.simulation.measured_slopes import Measurement, Scaling, Series
from ...theory.boundaries.curves import candidate_exponent
from ...theory.core.estimator import Estimator
from . import marks, style
from .regions import make_room
from .tracing import Curve

_KEY = {"color": "0.2", "marker": "o", "markersize": 4.5, "linestyle": "none"}
HOLLOW = {"markerfacecolor": "white"}
PREDICTED = {"marker": "*", "markersize": 8, "markeredgewidth": 0.6, **HOLLOW}


def draw_points(ax: Axes, curves: Sequence[tuple[Scaling, Curve]], wanted: PointsWanted) -> None:
    """Points in the style of the curves that they test, which are the first on the axes."""
    if not wanted:
        return
    to_compute = {scaling: _signals(ax, scaling, curve, -0.4, 6) for scaling, curve in curves}
    to_simulate = {scaling: _signals(ax, scaling, curve, 0.2, 5) for scaling, curve in curves}
    found, scalings = find_points(wanted, to_compute, to_simulate), [pair[0] for pair in curves]
    measure = r"ratio $\log \mathrm{\mathbb{E}}\,d \,/\, \log n$" if found.are_ratios else "slope"
    simulated = (series.points for series in found.simulated)
    for points in filter(None, [*found.computed.values(), *found.predicted.values(), *simulated]):
        make_room(ax, points)
    if wanted.exact is not None:
        bracketed = {scaling.estimator is Estimator.MAX_LIKELIHOOD for scaling in scalings}
        kinds = " or ".join(("exact", "bracketed")[kind] for kind in sorted(bracketed))
        label = f"{kinds} {measure}, $n$ = {style.size(wanted.exact)}"
        _draw_each(ax, scalings, found.computed, label, HOLLOW)
    if wanted.predicted is not None:
        label = f"predicted {measure}, $n$ = {style.size(wanted.predicted)}"
        _draw_each(ax, scalings, found.predicted, label, PREDICTED)
    _draw_simulated(ax, scalings, found, measure)


def key(ax: Axes, label: str, **look: Any) -> None:
    """A legend entry for points of all colours."""
    ax.plot([], [], label=label, **_KEY | look)


def _signals(ax: Axes, scaling: Scaling, curve: Curve, lowest: float, count: int) -> list[float]:
    stop = np.fmin(curve.x_at(lowest), ax.get_xlim()[1] - 0.1)
    start = float(candidate_exponent(scaling.alpha))
    return np.round(np.linspace(start, stop, count + 1)[1:], 2).tolist()


def _draw_each(
    ax: Axes,
    scalings: list[Scaling],
    found: dict[Scaling, list[Measurement]],
    label: str,
    look: dict[str, Any],
) -> None:
    for scaling, points in found.items():
        if points:
            marker = style.marker(scalings.index(scaling)) | look
            marks.points(ax, points, f"_{_describe(scaling)}: {label}", **marker)
    key(ax, label, **look)


def _draw_simulated(ax: Axes, scalings: list[Scaling], found: Points, measure: str) -> None:
    spare, sizes = len(ax.get_legend_handles_labels()[0]), []
    for series in found.simulated:
        label = f"{_describe(series.setting)}:\nsimulated {measure}, $n$ = {_sizes(series)}"
        index = next((i for i, own in enumerate(scalings) if own.resembles(series.setting)), None)
        if index is None or found.are_ratios:
            index, spare = spare, spare + 1
        else:
            label, sizes = f"_{label}", [*sizes, *series.sizes]
        marks.points(ax, series.points, label, **style.marker(index))
    if sizes:
        key(ax, f"simulated slope, $n$ = {style.size(min(sizes))} to {style.size(max(sizes))}")
    if found.left_out:
        key(ax, f"signals with too few errors for a slope: {found.left_out}", marker="none")


def _sizes(series: Series) -> str:
    return " to ".join(map(style.size, series.sizes))


def _describe(scaling: Scaling) -> str:
    notes = [scaling.estimator.label]
    notes += [] if scaling.alpha is None else [rf"$\alpha$ = {scaling.alpha:.3g}"]
    notes += [] if scaling.z is None else [f"$z$ = {scaling.z:.3g}"]
    return ", ".join(notes)
