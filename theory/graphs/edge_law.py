"""Correlated Erdős–Rényi graphs: the joint law of one vertex pair in the two (Section 6.1.4)."""

from typing import Any, NamedTuple

from sympy import Expr, sqrt

from ..core.exact import Number, exact
from ..core.formula import formula


class EdgeLaw(NamedTuple):
    """The probabilities that a pair is an edge in both graphs, in A alone and in B alone."""

    p11: Expr
    p10: Expr
    p01: Expr

    @property
    def p00(self) -> Expr:
        return 1 - self.p11 - self.p10 - self.p01

    @property
    def density_a(self) -> Expr:
        return self.p11 + self.p10

    @property
    def density_b(self) -> Expr:
        return self.p11 + self.p01

    @property
    def covariance(self) -> Expr:
        return self.p11 - self.density_a * self.density_b

    @property
    def loss(self) -> Expr:
        """The probability that an edge of A is missing from B."""
        return self.p10 / self.density_a

    @property
    def gain(self) -> Expr:
        """The probability that a non-edge of A is an edge of B."""
        return self.p01 / (1 - self.density_a)

    @property
    def conditions(self) -> list[Any]:
        """What makes it a law."""
        return [cell >= 0 for cell in (*self, self.p00)]


def correlated_edges(p: Number, rho: Number) -> EdgeLaw:
    """Two graphs of density p whose edge indicators have correlation rho.

    >>> correlated_edges(0.5, 0.8)
    EdgeLaw(p11=9/20, p10=1/20, p01=1/20)
    """
    density = exact(p)
    alone = density * (1 - density) * (1 - exact(rho))
    return EdgeLaw(density - alone, alone, alone)


def subsampling(r: Number, s_a: Number, s_b: Number) -> EdgeLaw:
    """A keeps each edge of a parent of density r with probability s_a, and B with s_b."""
    parent, a, b = exact(r), exact(s_a), exact(s_b)
    return EdgeLaw(parent * a * b, parent * a * (1 - b), parent * (1 - a) * b)


def perturbation(r: Number, delta: Number) -> EdgeLaw:
    """Each graph differs from a parent of density r at each pair with probability delta."""
    flip = exact(delta)
    alone = flip - flip**2
    return EdgeLaw(exact(r) * (1 - 2 * flip) + flip**2, alone, alone)


def _varying(p11: Expr, p10: Expr, p01: Expr) -> list[Any]:
    law = EdgeLaw(p11, p10, p01)
    densities = (law.density_a, law.density_b)
    return [*law.conditions, *(p > 0 for p in densities), *(p < 1 for p in densities)]


@formula("edge-correlation", symbol=r"\rho_e", source="Not in the dissertation", domain=_varying)
def edge_correlation(p11: Expr, p10: Expr, p01: Expr) -> Expr:
    """Correlation of a pair's edge indicators in two correlated Erdős–Rényi graphs."""
    law = EdgeLaw(p11, p10, p01)
    a, b = law.density_a, law.density_b
    return law.covariance / sqrt(a * (1 - a) * b * (1 - b))
