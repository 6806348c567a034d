"""Figures 3.3 to 3.5: a planted matching, or databases of many weak features."""

from collections.abc import Mapping, Sequence

import numpy as np
import sympy
from matplotlib.axes import Axes

from ...numerics.evaluation.arrays import evaluate_array
from ...numerics.simulation.figure_points import PointsWanted
from ...numerics.simulation.measured_slopes import Scaling
from ...theory.boundaries.curves import boundary, converse_boundary, line
from ...theory.core.estimator import CLASSICAL, Estimator
from . import marks, style
from .overlays import draw_points
from .regions import LOWEST, plot_region, trace
from .tracing import BETA, Boundary

OPEN = "open in the dissertation"
IMPOSSIBLE = "impossible for any estimator"

_BEST = Estimator.MAX_LIKELIHOOD


def estimators(ax: Axes, wanted: PointsWanted, alpha: float | None) -> None:
    curves = {each.label: (Scaling(each, alpha), signal(each, alpha)) for each in CLASSICAL[::-1]}
    right = float(boundary(Estimator.THRESHOLD, 1, alpha)) + 0.7
    names = {"achievable": "achievable by all three", "partly": f"achievable by {_BEST.label}"}
    draw_plane(ax, curves, _converse(alpha), (0.5, right), names, wanted)
    style.note(ax, imbalance_note(alpha))


def imbalance(ax: Axes, wanted: PointsWanted, alphas: Sequence[float]) -> None:
    curves = {rf"$\alpha$ = {a:g}": (Scaling(_BEST, a), signal(_BEST, a)) for a in alphas}
    right = float(boundary(_BEST, 1.5, max(alphas))) + 0.3
    names = each_or_some(r"$\alpha$", len(curves))
    draw_plane(ax, curves, _converse(min(alphas)), (0.5, right), names, wanted)
    # Each parabola ends where β = α, and the ellipse where β = 1/2.
    ends = np.array([0.5, 1 - LOWEST])
    x = [float(line(beta, beta)) for beta in ends]
    look = {"color": "black", "linestyle": (0, (4, 3)), "linewidth": 1.1}
    marks.curve(ax, x, 1 - ends, "curved above, linear below", **look)


def draw_plane(
    ax: Axes,
    curves: Mapping[str, tuple[Scaling | None, Boundary]],
    converse: Boundary,
    signals: tuple[float, float],
    names: Mapping[str, str],
    wanted: PointsWanted,
) -> None:
    """Regions, and points for each boundary that has a scaling. Those boundaries come first."""
    boundaries = {label: edge for label, (_, edge) in curves.items()}
    names = {"open": OPEN, "impossible": IMPOSSIBLE, **names}
    plot_region(boundaries, converse, signals=signals, names=names, ax=ax)
    if wanted:
        tested = [(scaling, trace(edge, signals)) for scaling, edge in curves.values() if scaling]
        draw_points(ax, tested, wanted)


def signal(estimator: Estimator, alpha: float | None) -> sympy.Expr:
    """An estimator's boundary, as the signal that β needs."""
    return boundary(estimator, sympy.Symbol(BETA, real=True), alpha)


def each_or_some(symbol: str, count: int) -> dict[str, str]:
    """The names of the achievable regions, for that many values of a parameter."""
    each = f"achievable at each {symbol} shown" if count > 1 else "achievable"
    return {"achievable": each, "partly": f"achievable at some {symbol} shown"}


def imbalance_note(alpha: float | None) -> str:
    return "no extra candidates" if alpha is None else rf"$\alpha$ = {alpha:g}"


def _converse(alpha: float | None) -> Boundary:
    return lambda beta: evaluate_array(converse_boundary, beta=beta, alpha=alpha or 0)
