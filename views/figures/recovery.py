"""Figure 3.2: the signal that exact and almost-exact alignment need."""

import numpy as np
import sympy
from matplotlib.axes import Axes

from ...numerics.simulation.figure_points import PointsWanted, quick_trials, signal_for_one_error
from ...numerics.simulation.measured_slopes import Scaling, setting_of
from ...theory.boundaries.curves import boundary, converse_boundary
from ...theory.core.estimator import CLASSICAL, Estimator
from ...theory.core.exceptions import InputError
from . import marks, style
from .boundaries import OPEN
from .overlays import HOLLOW, PREDICTED, key
from .regions import plot_region, trace

_BEST = Estimator.MAX_LIKELIHOOD
_ORDER = CLASSICAL[::-1]


def thresholds(ax: Axes, wanted: PointsWanted, largest: float) -> None:
    alpha, against = sympy.Symbol("alpha", real=True), ("alpha", 0, max(largest, 0.1))
    signals = 0, float(boundary(Estimator.THRESHOLD, 1, against[2])) + 0.4
    curves = {f"exact, {each.label}": boundary(each, 1, alpha) for each in _ORDER}
    names = {
        "achievable": "exact alignment by all three",
        "partly": f"exact alignment by {_BEST.label}",
        "open": f"almost exact; exact is {OPEN}",
        "impossible": None,
    }
    converse = converse_boundary(1, alpha)
    plot_region(curves, converse, signals=signals, against=against, names=names, ax=ax)
    almost, exact = (trace(x, signals, against) for x in (boundary(_BEST, 0, alpha), converse))
    marks.curve(ax, almost.x, almost.y, "almost exact, all three", **style.line(3))
    marks.band(ax, almost.y, almost.x, exact.x, "weaker", "almost exact, but never exact")
    marks.band(ax, almost.y, 0, almost.x, "impossible", "not even almost exact")
    ax.set_ylabel(r"$\alpha = \log(|\mathcal{V}| - n) \,/\, \log n$")
    alphas = almost.y[20::40].tolist()
    _draw_single_errors(ax, wanted, alphas)
    _draw_trials(ax, wanted, alphas)


def _draw_single_errors(ax: Axes, wanted: PointsWanted, alphas: list[float]) -> None:
    for index, estimator in enumerate(_ORDER):
        found = [(signal_for_one_error(Scaling(estimator, a), wanted), a) for a in alphas]
        if found[0][0] is not None:
            look = style.marker(index) | (PREDICTED if estimator is _BEST else HOLLOW)
            marks.points(ax, np.array(found), f"_{estimator.label}: one error", **look)
    if wanted.exact is not None:
        key(ax, f"one expected error at $n$ = {style.size(wanted.exact)}", **HOLLOW)
    if wanted.predicted is not None:
        key(ax, f"one predicted error at $n$ = {style.size(wanted.predicted)}", **PREDICTED)


def _draw_trials(ax: Axes, wanted: PointsWanted, alphas: list[float]) -> None:
    """Whether the trials averaged under one error."""
    shares = np.linspace(0.6, 1.1, 3)
    signals = {Scaling(_BEST, a): (shares * float(boundary(_BEST, 1, a))).round(2) for a in alphas}
    runs = [run for run in wanted.simulated if run.model.is_gaussian and run.estimator in _ORDER]
    if wanted.simulated and not runs:
        raise InputError("None of the trials ran one of the three estimators on a Gaussian model.")
    runs += quick_trials({scaling: xs.tolist() for scaling, xs in signals.items()}, wanted.seed)
    for run in runs:
        scaling, erred = setting_of(run), run.mean_errors >= 1
        look = style.marker(_ORDER.index(scaling.estimator)) | ({"marker": "x"} if erred else {})
        outcome = "one error or more" if erred else "under one error"
        label = f"_{scaling.estimator.label}, $n$ = {run.n}: {outcome}"
        marks.points(ax, [(run.x, scaling.alpha or 0)], label, **look)
    if runs:
        largest = style.size(max(run.n for run in runs))
        key(ax, rf"simulated, $n \leq$ {largest}: under one error")
        key(ax, "simulated: one error or more", marker="x")
