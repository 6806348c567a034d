"""Figure 6.4: where correlated Erdős–Rényi graphs can be aligned."""

import numpy as np
from matplotlib.axes import Axes

from ...theory.graphs.regions import graph_regions

# From the largest region to the smallest, lighter to darker.
_FILLS = {"D": "#E3F0F8", "C": "#9CCBE8", "A": "#4C9ACB", "B": "#D55E00"}
_LEFT = -2.5


def regions(ax: Axes) -> None:
    for letter, colour in _FILLS.items():
        region = graph_regions()[letter]
        x, y = np.array(region.corners(_LEFT), dtype=float).T
        label = f"{letter}: {region.label}"
        ax.fill(x, y, facecolor=colour, edgecolor="0.2", linewidth=0.7, label=label)
        aside = 0.08 if letter == "B" else 0  # its triangle is too small to hold a letter
        ax.text(x.mean() + aside, y.mean(), letter, ha="center", va="center", weight="bold")
    ax.fill([], [], facecolor="white", edgecolor="0.2", linewidth=0.7, label="not covered")
    ax.set(xlim=(_LEFT, 0), ylim=(-1.1, 0))
    ax.set_xlabel(r"noise, $\log p_{01} \,/\, \log n$")
    ax.set_ylabel(r"density, $\log p_{11} \,/\, \log n$")
