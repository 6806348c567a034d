"""Figures 5.3 and 5.4: Lorenz curves. A lower curve belongs to a more spread-out variable."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from matplotlib.axes import Axes

from ...numerics.evaluation.arrays import evaluate_array
from ...theory.any_dimension.lorenz import lorenz_w, lorenz_w_infinity, lorenz_z
from ...theory.core.formula import Formula
from . import marks, style

_P = np.linspace(0, 1, 201)
_LABEL = r"$\tilde{L}(p)$"


def ordering(ax: Axes, lengths: Sequence[float]) -> None:
    for index, length in enumerate(lengths):
        _draw(ax, lorenz_w, length, f"$W_{{{length:g}}}$", index)
    _draw_limit(ax)
    ax.set(xlabel="$p$", ylabel=_LABEL)


def mixtures(ax: Axes, lengths: Sequence[float]) -> None:
    """One panel a length, inside `ax`."""
    columns = min(2, len(lengths))
    rows = ceil(len(lengths) / columns)
    ax.set(xlabel="$p$", ylabel=_LABEL, xticks=[], yticks=[], frame_on=False)
    ax.xaxis.labelpad, ax.yaxis.labelpad = 18, 32
    for place, length in enumerate(lengths):
        row, column = divmod(place, columns)
        corner = column * 1.06 / columns, 1 - (row + 1) / rows
        panel = ax.inset_axes((*corner, 1.06 / columns - 0.06, 0.92 / rows))
        _draw(panel, lorenz_w, 2, "$W_2$", 0)
        _draw(panel, lorenz_z, length, f"_$Z_{{{length:g}}}$", 1)
        _draw(panel, lorenz_w, length, f"_$W_{{{length:g}}}$", 2)
        panel.plot([], [], label=r"$Z_\ell$", **style.line(1))
        panel.plot([], [], label=r"$W_\ell$", **style.line(2))
        _draw_limit(panel)
        panel.text(0.5, 0.85, rf"$\ell$ = {length:g}", ha="center", transform=panel.transAxes)
        panel.tick_params(labelleft=column == 0, labelbottom=place + columns >= len(lengths))
        panel.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])


def _draw(ax: Axes, curve: Formula, length: float, label: str, index: int) -> None:
    # With the corners of the broken line among the points, as long as the eye could see them.
    p = np.union1d(_P, np.linspace(0, 1, int(min(max(length, 1), 100)) + 1))
    marks.curve(ax, p, evaluate_array(curve, l=length, p=p), label, **style.line(index))


def _draw_limit(ax: Axes) -> None:
    marks.curve(ax, _P, evaluate_array(lorenz_w_infinity, p=_P), r"$W_\infty$", **style.REFERENCE)
    ax.set(xlim=(0, 1), ylim=(-0.53, 0.01))
