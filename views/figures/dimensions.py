"""Figures 5.1, 5.2 and 5.5 to 5.8: databases of z log n features."""

from collections.abc import Callable, Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes

from ...numerics.analysis.gallager import exact_row_exponents
from ...numerics.array_types import Floats
from ...numerics.evaluation.arrays import evaluate_array
from ...numerics.simulation.figure_points import PointsWanted
from ...numerics.simulation.measured_slopes import Scaling
from ...theory.any_dimension.cycle_exponents import (
    critical_point,
    cycle_exponent,
    max_likelihood_signal,
)
from ...theory.any_dimension.row_exponents import max_row_exponent
from ...theory.any_dimension.threshold_exponents import threshold_exponent
from ...theory.boundaries.curves import boundary, candidate_exponent, vertical
from ...theory.core.estimator import Estimator
from ...theory.core.formula import Formula
from . import marks, style
from .boundaries import OPEN, draw_plane, each_or_some, imbalance_note, signal
from .overlays import draw_points
from .regions import LOWEST, SIGNAL
from .tracing import Boundary, Curve


def threshold(ax: Axes, wanted: PointsWanted, zs: Sequence[float], alpha: float | None) -> None:
    estimator, nu = Estimator.THRESHOLD, float(candidate_exponent(alpha))
    curves = _curves(estimator, zs, alpha, lambda z: _exponent(threshold_exponent, z, nu))
    names = each_or_some("$z$", len(curves)) | {"impossible": "impossible for threshold testing"}
    draw_plane(ax, curves, nu, _signals(estimator, alpha), names, wanted)
    style.note(ax, imbalance_note(alpha))


def max_row(ax: Axes, wanted: PointsWanted, zs: Sequence[float], alpha: float | None) -> None:
    estimator, nu = Estimator.MAX_ROW, float(candidate_exponent(alpha))
    curves = _curves(estimator, zs, alpha, lambda z: _exponent(max_row_exponent, z, nu))
    signals, names = _signals(estimator, alpha), each_or_some("$z$", len(curves))
    draw_plane(ax, curves, _exact_alignment_converse, signals, names, wanted)
    x = np.linspace(nu, signals[1], 80)[1:]
    for index, z in enumerate(dict.fromkeys(zs)):
        y, look = 1 - exact_row_exponents(x, z, nu), style.line(index, linewidth=0.6, linestyle="-")
        marks.curve(ax, x, y, f"_exact exponent, $z$ = {z:g}", **look)
    ax.plot([], [], label="thin: exact exponent (new)", **style.REFERENCE)
    style.note(ax, imbalance_note(alpha))


def max_likelihood(ax: Axes, wanted: PointsWanted, zs: Sequence[float]) -> None:
    def needed(z: float) -> Boundary:
        return lambda beta: evaluate_array(max_likelihood_signal, beta=beta, z=z)

    curves = _curves(Estimator.MAX_LIKELIHOOD, zs, None, needed)
    names = each_or_some("$z$", len(curves))
    draw_plane(ax, curves, _exact_alignment_converse, (0.9, 2.7), names, wanted)


def cycles(ax: Axes, wanted: PointsWanted, z: float, lengths: Sequence[float]) -> None:
    x, critical = np.linspace(0.5, 3, 126), float(evaluate_array(critical_point, z=z))
    ends = (LOWEST, 2.5)
    ax.set(xlim=(x[0], x[-1]), ylim=ends, xlabel=SIGNAL, ylabel=r"$\ell\,(1 - x + h_\ell)$")
    ax.axhline(0, color="0.55", linewidth=0.5, zorder=1)
    shades = matplotlib.colormaps["viridis"](np.linspace(0, 0.85, len(lengths)))
    for index, (length, colour) in enumerate(zip(lengths, shades, strict=True)):
        y = evaluate_array(cycle_exponent, l=length, x=x, z=z)
        look = style.line(index, color=colour, linewidth=1.3)
        marks.curve(ax, x, y, rf"$\ell$ = {length:g}", **look)
    marks.curve(ax, [critical] * 2, ends, f"$x_z$ = {critical:.4g}", **style.REFERENCE)
    marks.band(ax, ends, critical, x[-1], "achievable", "2-cycles dominate")
    marks.band(ax, ends, x[0], critical, "open", OPEN)
    swaps = Curve(x, evaluate_array(cycle_exponent, l=2, x=x, z=z))
    draw_points(ax, [(Scaling(Estimator.MAX_LIKELIHOOD, z=z), swaps)], wanted)
    ax.set_ylim(ends)
    style.note(ax, f"$z$ = {z:g}")


def _curves(
    estimator: Estimator,
    zs: Sequence[float],
    alpha: float | None,
    boundary_at: Callable[[float], Boundary],
) -> dict[str, tuple[Scaling | None, Boundary]]:
    """A boundary for each z, and their limit, which is a planted matching's."""
    curves = {f"$z$ = {z:g}": (Scaling(estimator, alpha, z), boundary_at(z)) for z in zs}
    limit = Scaling(estimator, alpha), signal(estimator, alpha)
    return {**curves, r"$z \to \infty$ (Chapter 4)": limit}


def _exponent(formula: Formula, z: float, nu: float) -> Boundary:
    return lambda x: evaluate_array(formula, x=x, z=z, nu=nu)


def _signals(estimator: Estimator, alpha: float | None) -> tuple[float, float]:
    return 0.5, float(boundary(estimator, 1, alpha)) + 0.7


def _exact_alignment_converse(beta: Floats) -> Floats:
    """Theorem 4.5.1, which the claim swap/converse extends to any correlations."""
    return np.where(beta > 1, float(vertical()), np.nan)
