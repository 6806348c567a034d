"""Figures 3.3 to 3.5: a planted matching, or databases of many weak features."""

from collections.abc import Sequence

import numpy as np
import sympy
from matplotlib.axes import Axes

from ...numerics.array_types import Floats
from ...numerics.evaluation.arrays import evaluate_array, to_array
from ...numerics.simulation.measured_slopes import Setting
from ...theory.boundaries.curves import boundary, converse_boundary
from ...theory.core.estimator import Estimator
from .overlays import Overlay, draw_points
from .planes import BETAS, Curve, Edge, draw_curves, draw_regions

_BEST = Estimator.MAX_LIKELIHOOD
_IMPOSSIBLE = "impossible for any estimator"


def boundary_curve(label: str, estimator: Estimator, alpha: float | None = None) -> Curve:
    return Curve(
        label, boundary_signal(estimator, BETAS, alpha), 1 - BETAS, Setting(estimator, alpha)
    )


def estimators(ax: Axes, overlay: Overlay, alpha: float | None) -> None:
    curves = [
        boundary_curve(estimator.label, estimator, alpha) for estimator in reversed(Estimator)
    ]
    draw_curves(ax, curves, right=float(curves[-1].x_at(0)) + 0.7)
    draw_regions(ax, curves[:1], f"by {_BEST.label}", _converse(alpha))
    draw_points(ax, curves, overlay)


def imbalance(ax: Axes, overlay: Overlay, alphas: Sequence[float]) -> None:
    curves = [boundary_curve(rf"$\alpha$ = {alpha:g}", _BEST, alpha) for alpha in alphas]
    draw_curves(ax, curves, right=max(curve.x[-1] for curve in curves) + 0.3)
    every = r"at every $\alpha$ shown" if len(alphas) > 1 else f"by {_BEST.label}"
    draw_regions(ax, curves, every, _converse(min(alphas)))
    draw_points(ax, curves, overlay)


def boundary_signal(
    estimator: Estimator, beta: Floats | float, alpha: Floats | float | None
) -> Floats:
    b, a = sympy.symbols("beta alpha", real=True)
    expression = boundary(estimator, b, None if alpha is None else a)
    return to_array(expression, {b: beta, a: 0 if alpha is None else alpha})


def _converse(alpha: float | None) -> Edge:
    # Where one error cannot be avoided, neither can fewer.
    x = evaluate_array(converse_boundary, beta=np.minimum(BETAS, 1), alpha=alpha or 0)
    return Edge(x, _IMPOSSIBLE)
