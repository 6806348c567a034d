"""Exact and simulated points on the plane of errors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes

from ...numerics.simulation.measured_slopes import (
    Measurement,
    Series,
    Setting,
    computed_slope,
    measured_series,
    quick_simulation,
)
from ...theory.core.estimator import Estimator
from ...theory.core.exact import Number
from ...theory.core.exceptions import InputError
from . import style
from .planes import Curve

if TYPE_CHECKING:
    from ...numerics.simulation.summary import Summary

_WIDEST_BRACKET = 0.25
_KEY = {"color": "0.2", "marker": "o", "markersize": 4.5, "linestyle": "none"}


@dataclass(frozen=True)
class Overlay:
    """The points that were asked for. See `plot` for the fields."""

    exact: Number | None = None
    simulated: Sequence["Summary"] = ()
    seed: int | None = None

    def __bool__(self) -> bool:
        return self.exact is not None or bool(self.simulated) or self.seed is not None


def draw_points(ax: Axes, curves: Sequence[Curve], overlay: Overlay) -> None:
    """Points in the style of the curves that they test."""
    settings = {index: curve.setting for index, curve in enumerate(curves) if curve.setting}
    if overlay.exact is not None:
        for index, setting in settings.items():
            xs = _signals(ax, curves[index], setting, -0.4, 7)
            points = [computed_slope(setting, overlay.exact, x) for x in xs]
            sharp = [point for point in points if point.high - point.low <= _WIDEST_BRACKET]
            if sharp:
                _draw_series(ax, sharp, index, markerfacecolor="white")
        bracketed = {s.estimator is Estimator.MAX_LIKELIHOOD for s in settings.values()}
        kinds = " or ".join(("exact", "bracketed")[kind] for kind in sorted(bracketed))
        key(ax, f"{kinds} slope, $n$ = {style.size(overlay.exact)}", filled=False)
    summaries = list(overlay.simulated)
    if overlay.seed is not None:
        for index, setting in settings.items():
            xs = _signals(ax, curves[index], setting, 0.2, 5)
            summaries += quick_simulation(setting, xs, seed=overlay.seed)
    if summaries:
        _draw_measured(ax, settings, len(curves), measured_series(summaries))


def key(ax: Axes, label: str, *, filled: bool) -> None:
    """A legend entry for points of all colours."""
    ax.plot([], [], label=label, markerfacecolor="0.2" if filled else "white", **_KEY)


def _signals(ax: Axes, curve: Curve, setting: Setting, lowest: float, count: int) -> list[float]:
    start, stop = max(1, setting.alpha or 0), min(float(curve.x_at(lowest)), ax.get_xlim()[1] - 0.1)
    return np.round(np.linspace(start, stop, count + 1)[1:], 2).tolist()


def _draw_measured(ax: Axes, settings: dict[int, Setting], spare: int, found: list[Series]) -> None:
    estimators = {setting.estimator for setting in settings.values()}
    relevant = [series for series in found if series.setting.estimator in estimators]
    if not relevant:
        wanted = " or ".join(sorted(estimator.label for estimator in estimators))
        raise InputError(f"This figure is about {wanted}, and none of the trials ran that.")
    slope_sizes: list[int] = []
    for series in relevant:
        index = next((i for i, s in settings.items() if s.resembles(series.setting)), None)
        if index is not None and len(series.sizes) == 2:
            slope_sizes += series.sizes
            _draw_series(ax, series.points, index)
        else:
            _draw_series(ax, series.points, spare, label=_describe(series))
            spare += 1
    if slope_sizes:
        sizes = f"{style.size(min(slope_sizes))} to {style.size(max(slope_sizes))}"
        key(ax, f"simulated slope, $n$ = {sizes}", filled=True)


def _draw_series(ax: Axes, points: list[Measurement], index: int, **marks: Any) -> None:
    x, value, low, high = np.array(points).T
    seen, look = np.isfinite(value), style.marker(index)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    shown = np.where(seen, value, high)
    ax.set_xlim(min(left, x.min() - 0.1), max(right, x.max() + 0.1))
    ax.set_ylim(min(bottom, shown.min() - 0.1), max(top, shown.max() + 0.05))
    # Where no error was seen there is only an upper limit, drawn as a bar with no point.
    ends = np.clip([low, high], *ax.get_ylim())
    ax.vlines(x, *ends, color=look["color"], linewidth=0.9, zorder=look["zorder"])
    ax.plot(x[seen], value[seen], **look, **marks)


def _describe(series: Series) -> str:
    setting, sizes = series.setting, " to ".join(map(style.size, series.sizes))
    notes = [setting.estimator.label, f"{'ratio' if len(series.sizes) == 1 else 'slope'}"]
    notes[-1] += f" at $n$ = {sizes}"
    notes += [] if setting.alpha is None else [rf"$\alpha$ = {setting.alpha:.2f}"]
    notes += [] if setting.z is None else [f"$z$ = {setting.z:.3g}"]
    return f"{notes[0]},\n{', '.join(notes[1:])}"
