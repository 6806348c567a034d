"""Lines, shading and legends that survive colour blindness and greyscale."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from ...theory.core.exact import Number, exact

# Okabe and Ito's colours. Each has its own dashes and marker, so colour is never the only cue.
_COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
_DASHES = [(), (5, 1.6), (5, 1.3, 1, 1.3), (1, 1.2), (9, 1.8), (3, 1.1, 1, 1.1, 1, 1.1), (2.4, 2.4)]
_MARKERS = "os^DvPX"

REFERENCE: dict[str, Any] = {"color": "0.25", "linewidth": 0.8}

_REGIONS: dict[str, dict[str, Any]] = {
    "achievable": {"facecolor": "#E3F0F8"},
    "open": {"facecolor": "white", "hatch": "....", "edgecolor": "0.72"},
    "impossible": {"facecolor": "0.84"},
}

PAPER: dict[Any, Any] = {
    "font.family": "STIXGeneral",
    "mathtext.fontset": "stix",
    "font.size": 11,
    "hatch.linewidth": 0.4,
    "pdf.fonttype": 42,
    "svg.hashsalt": "alignlimits",
    "savefig.dpi": 200,
}


def line(index: int, **changes: Any) -> dict[str, Any]:
    """The style of the curve with that index. Past seven, colours and dashes pair up anew."""
    colour, dashes = _COLOURS[index % 7], _DASHES[(index + index // 7) % 7]
    pattern = (0, dashes) if dashes else "-"
    return {"color": colour, "linestyle": pattern, "linewidth": 1.7, **changes}


def marker(index: int) -> dict[str, Any]:
    """The style of the points that belong to that curve."""
    colour, shape = _COLOURS[index % 7], _MARKERS[index % 7]
    return {"color": colour, "marker": shape, "markersize": 4.5, "linestyle": "none", "zorder": 4}


def shade(ax: Axes, y: ArrayLike, left: ArrayLike, right: ArrayLike, kind: str, label: str) -> None:
    """Shade an achievable, open or impossible region, between two values of x at each y."""
    ax.fill_betweenx(y, left, right, linewidth=0, zorder=0, label=label, **_REGIONS[kind])


def legend_below(ax: Axes, columns: int = 2) -> None:
    """A legend under the axis label, where it covers no curve. Panels share their last's."""
    figure = ax.get_figure(root=True)
    below = offset_copy(ax.transAxes, figure, y=-34, units="points")
    panel: Any = (ax, *ax.child_axes)[-1]
    ax.legend(
        *panel.get_legend_handles_labels(),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        ncols=columns,
        frameon=False,
        fontsize="small",
        handlelength=3,
        columnspacing=1.2,
    )


def size(n: Number) -> str:
    """A number of users, for a label."""
    digits = str(exact(n))
    if len(digits) <= 6:
        return f"{int(digits):,}"
    mantissa = f"{float(digits[:4]) / 1000:.2g}"
    return ("$" if mantissa == "1" else rf"${mantissa} \times ") + f"10^{{{len(digits) - 1}}}$"
