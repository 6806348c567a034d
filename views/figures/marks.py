"""Curves, points and regions on axes. Each keeps its data, so that a figure can be a table too."""

from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ...numerics.linking.files.output import write_csv
from ...theory.core.exceptions import InputError
from . import style

_HEADER = ("kind", "label", "x", "y", "low", "high")

_drawn: WeakKeyDictionary[object, list[tuple[str, str, Any]]] = WeakKeyDictionary()


def curve(ax: Axes, x: ArrayLike, y: ArrayLike, label: str, **look: Any) -> None:
    """A line. A label that begins with an underscore stays out of the legend."""
    ax.plot(x, y, label=label, **look)
    _record(ax, "curve", label, np.column_stack([x, y]))


def points(ax: Axes, rows: ArrayLike, label: str, **look: Any) -> None:
    """Rows of x and y, and perhaps the ends of an interval. With no y there is only its bar."""
    table = np.array(rows, float, ndmin=2)
    x, y, *ends = table.T
    if ends:
        bars = np.clip(ends, *ax.get_ylim())
        ax.vlines(x, *bars, color=look["color"], linewidth=0.9, zorder=look["zorder"])
    seen = (y >= ax.get_ylim()[0]) & (y <= ax.get_ylim()[1])
    ax.plot(x[seen], y[seen], label=label, clip_on=False, **look)
    _record(ax, "point", label, table)


def region(ax: Axes, x: ArrayLike, y: ArrayLike, label: str, **look: Any) -> None:
    """The polygon with those corners."""
    corners = np.column_stack([x, y])
    before, after = (np.roll(corners, shift, axis=0) for shift in (1, -1))
    # Most of a shaded band's outline is straight, and a file need not hold its every point.
    straight = ((corners == before) & (corners == after)).any(axis=1)
    straight &= (corners != before).any(axis=1) & (corners != after).any(axis=1)
    ax.fill(*corners[~straight].T, label=label, **{"linewidth": 0, "zorder": 0, **look})
    _record(ax, "region", label, corners[~straight])


def band(ax: Axes, y: ArrayLike, left: ArrayLike, right: ArrayLike, kind: str, label: str) -> None:
    """Shade a kind of region between two values of x at each y, unless it is too thin to see."""
    y, left, right = np.broadcast_arrays(y, left, right)
    (x_low, x_high), (y_low, y_high) = ax.get_xlim(), ax.get_ylim()
    widths = np.clip(right, x_low, x_high) - np.clip(left, x_low, x_high)
    if abs(np.trapezoid(widths.clip(0), y.clip(y_low, y_high))) > 2e-4 * (x_high - x_low) * (
        y_high - y_low
    ):
        outline = np.append(left, np.maximum(left, right)[::-1]), np.append(y, y[::-1])
        region(ax, *outline, label, **style.REGIONS[kind])


def save_data(ax: Axes, file: str | Path) -> None:
    """Write what `plot` or `plot_region` drew on these axes as CSV.

    The columns are `kind` (curve, point or region), `label`, `x`, `y`, and the ends `low` and
    `high` of a point's interval. A region is given by the corners of its outline.
    """
    from pylatexenc.latex2text import LatexNodes2Text

    def plain(label: str) -> str:
        pieces = label.lstrip("_").replace("\n", " ").split("$")
        pieces[1::2] = (LatexNodes2Text().latex_to_text(f"${math}$") for math in pieces[1::2])
        return "".join(pieces)

    drawn = [mark for panel in (ax, *ax.child_axes) for mark in _drawn.get(panel, [])]
    if not drawn:
        raise InputError("These axes hold nothing that plot or plot_region drew.")
    named = ((kind, plain(label), table) for kind, label, table in drawn)
    rows = (
        [kind, label, *row, *[None] * (4 - len(row))]
        for kind, label, table in named
        for row in table.tolist()
    )
    write_csv(Path(file), _HEADER, rows)


def _record(ax: Axes, kind: str, label: str, table: Any) -> None:
    _drawn.setdefault(ax, []).append((kind, label, table))
