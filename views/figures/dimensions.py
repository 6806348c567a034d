"""Figures 5.1, 5.2 and 5.5 to 5.8: databases of z log n features."""

from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes

from ...numerics.analysis.gallager import exact_row_exponent
from ...numerics.evaluation.arrays import evaluate_array
from ...numerics.simulation.measured_slopes import Setting
from ...theory.any_dimension.cycle_exponents import (
    critical_point,
    cycle_exponent,
    max_likelihood_signal,
)
from ...theory.any_dimension.row_exponents import max_row_exponent
from ...theory.any_dimension.threshold_exponents import threshold_exponent
from ...theory.boundaries.curves import converse_boundary
from ...theory.core.estimator import Estimator
from ...theory.core.formula import Formula
from . import style
from .boundaries import boundary_curve
from .overlays import Overlay, draw_points
from .planes import BETAS, BOTTOM, Curve, Edge, draw_curves, draw_regions


def threshold(ax: Axes, overlay: Overlay, zs: Sequence[float], alpha: float | None) -> None:
    curves = _bounds(ax, Estimator.THRESHOLD, threshold_exponent, zs, alpha)
    converse = Edge(np.full_like(BETAS, _nu(alpha)), "impossible for threshold testing")
    draw_regions(ax, curves[:-1], _whose(zs), converse)
    draw_points(ax, curves, overlay)


def max_row(ax: Axes, overlay: Overlay, zs: Sequence[float], alpha: float | None) -> None:
    curves = _bounds(ax, Estimator.MAX_ROW, max_row_exponent, zs, alpha)
    for index, (z, curve) in enumerate(zip(zs, curves, strict=False)):
        x = np.linspace(_nu(alpha), float(curve.x_at(BOTTOM)), 40)
        y = [1 - exact_row_exponent(signal, z, _nu(alpha)) for signal in x.tolist()]
        ax.plot(x, y, **style.line(index, linewidth=0.7))
    ax.plot([], [], label="thin: exact exponent (new)", **style.REFERENCE)
    draw_regions(ax, curves[:-1], _whose(zs), _exact_alignment_converse())
    draw_points(ax, curves, overlay)


def max_likelihood(ax: Axes, overlay: Overlay, zs: Sequence[float]) -> None:
    estimator = Estimator.MAX_LIKELIHOOD
    curves = [
        Curve(
            f"$z$ = {z:g}",
            evaluate_array(max_likelihood_signal, beta=BETAS, z=z),
            1 - BETAS,
            Setting(estimator, z=z),
        )
        for z in zs
    ]
    curves.append(_many_features(estimator, None))
    draw_curves(ax, curves, left=0.9, right=2.7)
    draw_regions(ax, curves[:-1], _whose(zs), _exact_alignment_converse())
    draw_points(ax, curves, overlay)


def cycles(ax: Axes, overlay: Overlay, z: float, lengths: Sequence[float]) -> None:
    x, critical = np.linspace(0.5, 3, 251), float(evaluate_array(critical_point, z=z))
    draw_curves(ax, [], left=x[0], right=x[-1])
    ax.set(ylim=(-2.5, 2.5), ylabel=r"$\ell\,(1 - x + h_\ell)$")
    shades = matplotlib.colormaps["viridis"](np.linspace(0, 0.85, len(lengths)))
    for index, (length, colour) in enumerate(zip(lengths, shades, strict=True)):
        y = evaluate_array(cycle_exponent, l=length, x=x, z=z)
        look = style.line(index, color=colour, linewidth=1.3)
        ax.plot(x, y, label=rf"$\ell$ = {length:g}", **look)
    ax.axvline(critical, label=f"$x_z$ = {critical:.4g}", **style.REFERENCE)
    style.shade(ax, ax.get_ylim(), critical, x[-1], "achievable", "2-cycles dominate")
    style.shade(ax, ax.get_ylim(), x[0], critical, "open", "open in the dissertation")
    swaps = evaluate_array(cycle_exponent, l=2, x=x, z=z)
    draw_points(ax, [Curve("", x, swaps, Setting(Estimator.MAX_LIKELIHOOD, z=z))], overlay)


def _bounds(
    ax: Axes, estimator: Estimator, exponent: Formula, zs: Sequence[float], alpha: float | None
) -> list[Curve]:
    limit = _many_features(estimator, alpha)
    right = limit.x[-1]
    x = _nu(alpha) + (right - _nu(alpha)) * np.linspace(0, 1, 401) ** 2
    curves = [
        Curve(
            f"$z$ = {z:g}",
            x,
            1 - evaluate_array(exponent, x=x, z=z, nu=_nu(alpha)),
            Setting(estimator, alpha, z),
        )
        for z in zs
    ]
    right = max(float(curve.x_at(0)) for curve in (*curves, limit)) + 0.7
    draw_curves(ax, [*curves, limit], right)
    return [*curves, limit]


def _many_features(estimator: Estimator, alpha: float | None) -> Curve:
    return boundary_curve(r"$z \to \infty$ (Chapter 4)", estimator, alpha)


def _exact_alignment_converse() -> Edge:
    """Theorem 4.5.1, which the claim swap/converse extends to any correlations."""
    x = np.where(BETAS > 1, evaluate_array(converse_boundary, beta=1, alpha=0), np.nan)
    return Edge(x, "impossible for any estimator")


def _nu(alpha: float | None) -> float:
    return max(1, alpha or 0)


def _whose(zs: Sequence[float]) -> str:
    return "at each finite $z$ shown" if len(zs) > 1 else f"at $z$ = {zs[0]:g}"
