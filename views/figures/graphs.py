"""Figure 6.4: where correlated Erdős–Rényi graphs can be aligned."""

import numpy as np
from matplotlib.axes import Axes

from ...theory.graphs.regions import graph_regions
from . import marks

# From the largest region to the smallest, lighter to darker.
_FILLS = {"D": "#E3F0F8", "C": "#9CCBE8", "A": "#4C9ACB", "B": "#D55E00"}
_LEFT = -2.5
_OUTLINE = {"edgecolor": "0.2", "linewidth": 0.7}


def regions(ax: Axes) -> None:
    for letter, colour in _FILLS.items():
        region = graph_regions()[letter]
        x, y = np.array(region.corners(_LEFT), dtype=float).T
        marks.region(ax, x, y, f"{letter}: {region.label}", facecolor=colour, **_OUTLINE)
        if letter == "B":  # Its triangle is too small to hold a letter, so that stands above it.
            arrow = {"arrowstyle": "-|>", "color": "black", "linewidth": 0.8, "shrinkB": 0}
            inside, above = (x.mean(), y.mean()), (x.mean(), 0.06)
            ax.annotate(letter, inside, above, arrowprops=arrow, ha="center", weight="bold")
        else:
            ax.text(x.mean(), y.mean(), letter, ha="center", va="center", weight="bold")
    ax.fill([], [], facecolor="white", label="not covered", **_OUTLINE)
    ax.set(xlim=(_LEFT, 0), ylim=(-1.1, 0))
    ax.set_xlabel(r"noise, $\log p_{01} \,/\, \log n$")
    ax.set_ylabel(r"density, $\log p_{11} \,/\, \log n$")
