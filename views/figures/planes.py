"""The plane of most figures: signal across, order of magnitude of the errors up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ...numerics.array_types import Floats
from ...numerics.simulation.measured_slopes import Setting
from . import style

SIGNAL = r"$x = \zeta / \log n$"
BOTTOM, TOP = -0.5, 1.08

# Exponents β from 0 down the plane. They crowd near 0, where boundaries are steep in β, and have
# a point on each side of 1, where the converses end.
BETAS = np.unique([*np.round((1 - BOTTOM) * np.linspace(0, 1, 241) ** 2, 9), 0.5, 1, 1 + 1e-9])


@dataclass(frozen=True)
class Curve:
    """A line through the points (x, y), where y = 1 − β, and the setting that it speaks of."""

    label: str
    x: Floats
    y: Floats
    setting: Setting | None = None

    def x_at(self, y: Floats | float) -> Floats:
        known = np.isfinite(self.x + self.y)
        return np.interp(np.negative(y), -self.y[known], self.x[known])


class Edge(NamedTuple):
    """The edge of a region, as its x at each of `BETAS`, and the region's label."""

    x: Floats
    label: str


def draw_curves(ax: Axes, curves: Sequence[Curve], right: float, left: float = 0.5) -> None:
    ax.set(xlim=(left, right), ylim=(BOTTOM, TOP), xlabel=SIGNAL)
    ax.set_ylabel(r"$\log \mathrm{\mathbb{E}}\,d \,/\, \log n = 1 - \beta$")
    ax.axhline(0, color="0.55", linewidth=0.5, zorder=1)
    for index, curve in enumerate(curves):
        ax.plot(curve.x, curve.y, label=curve.label, **style.line(index))


def draw_regions(ax: Axes, curves: Sequence[Curve], whose: str, impossible: Edge) -> None:
    """Shade right of every curve, left of the converse, and between it and the first curve."""
    y, (left, right) = 1 - BETAS, ax.get_xlim()
    boundaries = [curve.x_at(y) for curve in curves]
    first, last = np.min(boundaries, axis=0), np.max(boundaries, axis=0)
    converse = np.nan_to_num(impossible.x, nan=left)
    style.shade(ax, y, np.minimum(last, right), right, "achievable", f"achievable {whose}")
    if np.any(first > converse + 1e-3):
        style.shade(
            ax, y, converse, np.maximum(first, converse), "open", "open in the dissertation"
        )
    style.shade(ax, y, left, converse, "impossible", impossible.label)
