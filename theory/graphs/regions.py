"""Where correlated Erdős–Rényi graphs with symmetric noise can be aligned exactly (Figure 6.4).

The plane has x = log p01 / log n, the noise, across, and y = log p11 / log n, the density, up.
"""

from dataclasses import dataclass
from itertools import combinations

import sympy
from sympy import Expr, Rational, Symbol

from ..core.exact import Number, exact

noise, density = Symbol("x", real=True), Symbol("y", real=True)


@dataclass(frozen=True)
class GraphRegion:
    """A convex region of the plane: the points at which every margin is at least zero."""

    letter: str
    label: str
    margins: tuple[Expr, ...]

    def contains(self, x: Number, y: Number) -> bool:
        point = {noise: exact(x), density: exact(y)}
        return all(margin.subs(point) >= 0 for margin in self.margins)

    def corners(self, left: Number = "-5/2") -> list[tuple[Expr, Expr]]:
        """The corners, anticlockwise, of the part with x ≥ left."""
        edges = combinations((*self.margins, noise - exact(left)), 2)
        crossings = {point for pair in edges for point in sympy.linsolve(pair, noise, density)}
        inside = [p for p in crossings if not p.free_symbols and p[0] >= exact(left)]
        hull = sympy.convex_hull(*(point for point in inside if self.contains(*point)))
        return [tuple(corner) for corner in hull.vertices]


def graph_regions() -> dict[str, GraphRegion]:
    """The four regions by letter. They overlap: D holds C, and C holds A and B.

    >>> graph_regions()["B"].corners()
    [(-2, -1/7), (-17/9, 0), (-2, 0)]
    """
    x, y = noise, density
    dense = y + Rational(1, 5)
    regions = [
        GraphRegion("A", "Algorithm 1, no noise", (-y, dense, -2 - x)),
        GraphRegion("B", "Algorithm 1, adversarial noise", (-y, x + 2, y - (9 * x + 17) / 7)),
        GraphRegion("C", "Algorithm 1, random noise", (-y, dense, 5 * y - x)),
        GraphRegion("D", "Any algorithm, random noise", (-y, y + 1, y - 2 * x)),
    ]
    return {region.letter: region for region in regions}
