"""Achievable, impossible and open regions, from the expressions of their boundaries."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ...numerics.array_types import Floats
from ...theory.core.exceptions import InputError, unknown_name
from . import marks, style
from .tracing import BETA, Boundary, Curve, Function

if TYPE_CHECKING:
    from ...numerics.simulation.summary import Summary

SIGNAL = r"signal $x = \zeta \,/\, \log n$"
EXPONENT = r"exponent $1 - \beta$ of the errors $n^{1 - \beta}$"
BOTTOM, LOWEST = -0.5, -2.0

# Exponents β from 0 down the plane. They crowd near 0, where boundaries are steep in β, and have
# a point on each side of 1, where the converses end.
_BETAS = np.unique(
    [*np.round(1.5 * np.linspace(0, 1, 161) ** 2, 9), 0.5, 1, 1 + 1e-9, *np.arange(1.5, 3.1, 0.25)]
)

_NAMES = {
    "achievable": "achievable",
    "partly": "achievable by some",
    "open": "open",
    "impossible": "impossible",
    "contradictory": "both achievable and impossible",
}


def plot_region(
    achievable: Boundary | Mapping[str, Boundary],
    converse: Boundary | None = None,
    *,
    signals: tuple[float, float],
    against: tuple[str, float, float] | None = None,
    simulated: Iterable["Summary"] = (),
    signal: Callable[["Summary"], float] = lambda run: run.x,
    points: Mapping[str, ArrayLike] | None = None,
    names: Mapping[str, str | None] | None = None,
    xlabel: str = SIGNAL,
    ax: Axes | None = None,
) -> Axes:
    """Draw what is achievable, what a converse rules out, and what is left open between them.

    The signal runs across, and 1 − β runs up, where the errors are about n^(1 − β). A boundary is a
    number, typed text, a SymPy expression, a formula, or a function of an array. It has at most one
    variable. If that is called beta, the boundary gives the signal that β needs. If it has any
    other name, it stands for the signal, and the boundary gives β. A number is a vertical line.

    Parameters
    ----------
    achievable
        A boundary, or several by their labels. What lies to the right of one is achievable.
    converse
        What lies to the left of this boundary is impossible.
    signals
        The left and right ends of the horizontal axis.
    against
        Another variable for the vertical axis, with its ends, such as ("alpha", 0, 2). Each
        boundary then gives the signal in terms of that variable.
    simulated
        Trials at two or more sizes for each signal, as `sweep` returns them. Each signal gets a
        point: the slope of log E d against log n, with its 95% interval.
    signal
        From one of those runs to its place on the horizontal axis. The default is its `x`.
    points
        Further points by their labels: rows of (x, y) or of (x, y, low, high).
    names
        Other legend entries for the regions "achievable", "partly", "open" and "impossible". A
        region whose name is None is not shaded.
    ax
        Matplotlib axes to draw on. By default there are new ones.

    Examples
    --------
    >>> plot_region("2 + 2 beta", converse="1 + beta", signals=(0, 5)).get_xlim()[1].item()
    5.0
    """
    for name in set(names or ()) - set(_NAMES):
        raise unknown_name("region", name, _NAMES)
    boundaries = achievable if isinstance(achievable, Mapping) else {"boundary": achievable}
    if not boundaries:
        raise InputError("Give at least one achievable boundary.")
    curves = {label: trace(edge, signals, against) for label, edge in boundaries.items()}
    limit = None if converse is None else trace(converse, signals, against)
    dots = _all_points(list(simulated), signal, points or {}, against is None)
    ax = ax or style.new_axes()
    ax.set(xlim=signals, xlabel=xlabel)
    if against:
        ax.set(ylim=against[1:], ylabel=against[0])
    else:
        ax.set(ylim=(BOTTOM, 1), ylabel=EXPONENT)
        ax.axhline(0, color="0.55", linewidth=0.5, zorder=1)
        for table in dots.values():
            make_room(ax, table)
    for index, (label, curve) in enumerate(curves.items()):
        marks.curve(ax, curve.x, curve.y, label, **style.line(index))
    _shade(ax, list(curves.values()), limit, _NAMES | dict(names or {}), against is None)
    for index, (label, table) in enumerate(dots.items()):
        marks.points(ax, table, label, **style.marker(index + len(curves)))
    style.legend_below(ax)
    return ax


def trace(
    boundary: Boundary,
    signals: tuple[float, float],
    against: tuple[str, float, float] | None = None,
) -> Curve:
    """The curve that `plot_region` draws for a boundary."""
    function, (left, right) = Function.of(boundary), _ends("signals", *signals)
    if against:
        if function.variable not in (None, against[0]):
            raise InputError(f"A boundary is in {function.variable}, and not in {against[0]}.")
        y = np.linspace(*_ends(*against), 201)
        return Curve(function(y), y)
    if function.variable in (None, BETA):
        return Curve(function(_BETAS), 1 - _BETAS)
    x = np.linspace(left, right, 401)
    return Curve(x, 1 - function(x))


def make_room(ax: Axes, rows: ArrayLike) -> None:
    """Widen the plane of errors so that it holds these points."""
    x, y, *ends = np.array(rows, float, ndmin=2).T
    y = np.where(np.isfinite(y), y, ends[1] if ends else np.nan)
    (left, right), (bottom, top), y = ax.get_xlim(), ax.get_ylim(), y[np.isfinite(y)]
    ax.set_xlim(min(left, x.min()), max(right, x.max()))
    if len(y):
        ax.set_ylim(max(min(bottom, y.min() - 0.05), LOWEST), min(max(top, y.max()), 2))


def _shade(
    ax: Axes,
    curves: list[Curve],
    converse: Curve | None,
    names: Mapping[str, str | None],
    of_errors: bool,
) -> None:
    # The shading runs past the axes, in case later points widen them.
    low, high = ax.get_xlim()
    left, right = low - 3 * (high - low), high + 3 * (high - low)
    y = 1 - _BETAS if of_errors else curves[0].y

    def edge(curve: Curve, unknown: float) -> Floats:
        x = curve.x if np.array_equal(curve.y, y) else curve.x_at(y)
        return np.nan_to_num(x, nan=unknown).clip(left, right)

    edges = np.array([edge(curve, right) for curve in curves])
    limit = np.full_like(y, left) if converse is None else edge(converse, left)
    if of_errors:
        # Where few errors are achievable, so are more; where some are unavoidable, so are fewer.
        edges = np.minimum.accumulate(edges[:, ::-1], axis=1)[:, ::-1]
        limit = np.maximum.accumulate(limit)
        # More than n errors need no signal at all.
        y, limit = np.append([2, 1], y), np.append([left, left], limit)
        edges = np.hstack([np.full((len(edges), 2), left), edges])
    first, last = edges.min(axis=0), edges.max(axis=0)
    bands = {
        "achievable": (last, right),
        "partly": (first, last),
        "open": (limit, first),
        "impossible": (left, limit),
        "contradictory": (first + (high - low) / 200, limit),
    }
    for kind, (start, end) in bands.items():
        if name := names[kind]:
            marks.band(ax, y, start, end, kind, name)


def _all_points(
    runs: list["Summary"],
    signal: Callable[["Summary"], float],
    given: Mapping[str, ArrayLike],
    of_errors: bool,
) -> dict[str, Floats]:
    found = {}
    if runs:
        from ...numerics.simulation.figure_points import slopes_by_signal

        if not of_errors:
            raise InputError("Trials give slopes, which need the axis of errors. Give `points`.")
        sizes = " to ".join(style.size(end(run.n for run in runs)) for end in (min, max))
        for name, slopes in slopes_by_signal(runs, signal).items():
            found[f"{name}: simulated slope, $n$ = {sizes}"] = np.array(slopes)
    for label, rows in given.items():
        try:
            found[label] = np.array(rows, float, ndmin=2)
        except (TypeError, ValueError):
            found[label] = np.zeros((0, 0))
        if found[label].shape[1:] not in ((2,), (4,)):
            raise InputError(f"The points {label!r} must be rows of (x, y) or (x, y, low, high).")
    return found


def _ends(name: str, low: float, high: float) -> tuple[float, float]:
    if not -np.inf < low < high < np.inf:
        raise InputError(f"The ends of {name} must be finite and rising, not {low} and {high}.")
    return low, high
