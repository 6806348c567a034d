"""Lines, shading and legends that survive colour blindness and greyscale."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.transforms import ScaledTranslation

from ...theory.core.exact import Number, exact

# Okabe and Ito's colours, with brown for their black, which reference lines use. Each has its own
# dashes and marker, so colour is never the only cue.
_COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#7F4F24"]
_DASHES = [
    (),
    (5, 1.6),
    (5, 1.3, 1, 1.3),
    (1, 1.2),
    (9, 1.8),
    (3, 1.1, 1, 1.1, 1, 1.1),
    (8, 1, 1, 1, 1, 1),
]
_MARKERS = "os^DvPX"

REFERENCE: dict[str, Any] = {"color": "0.25", "linewidth": 0.8}

# Hatching is by lines: one of dots would add 280 kB to an SVG.
REGIONS: dict[str, dict[str, Any]] = {
    "achievable": {"facecolor": "#CFE5F4"},
    "partly": {"facecolor": "#EAF4FB"},
    "weaker": {"facecolor": "#FBEFD0"},
    "open": {"facecolor": "white", "hatch": "////", "edgecolor": "0.7"},
    "impossible": {"facecolor": "0.82"},
    "contradictory": {"facecolor": "#F4C7B0", "hatch": "xx", "edgecolor": "#D55E00"},
}

SHEET: dict[str, Any] = {"figsize": (6.0, 5.0), "layout": "constrained"}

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


def new_axes() -> Axes:
    """Axes on a figure of their own, which a notebook shows."""
    import matplotlib.pyplot as plt

    return plt.figure(**SHEET).add_subplot()


def note(ax: Axes, text: str) -> None:
    """The parameters of a figure, in its top right corner."""
    box = {"boxstyle": "round,pad=0.3", "facecolor": "white", "edgecolor": "0.7", "linewidth": 0.5}
    ax.text(0.975, 0.96, text, ha="right", va="top", transform=ax.transAxes, bbox=box, zorder=5)


def legend_below(ax: Axes, columns: int = 2) -> None:
    """A legend under the axis label, where it covers no curve. Panels share their last's."""
    below = ax.transAxes + ScaledTranslation(0, -0.5, ax.figure.dpi_scale_trans)
    panel: Any = (ax, *ax.child_axes)[-1]
    entries = zip(*panel.get_legend_handles_labels(), strict=True)
    # Lines come first, then regions, then points.
    ordered = sorted(entries, key=lambda entry: _rank(entry[0]))
    ax.legend(
        *zip(*ordered, strict=True),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        ncols=columns,
        frameon=False,
        fontsize="small",
        handlelength=3,
        columnspacing=1.2,
    )


def _rank(handle: Any) -> int:
    return 1 if isinstance(handle, Patch) else 2 if handle.get_linestyle() == "None" else 0


def size(n: Number) -> str:
    """A number of users, for a label."""
    digits = str(exact(n))
    if len(digits) <= 6:
        return f"{int(digits):,}"
    mantissa = f"{float(digits[:4]) / 1000:.2g}"
    return ("$" if mantissa == "1" else rf"${mantissa} \times ") + f"10^{{{len(digits) - 1}}}$"
