"""log R of one feature on a cycle or a path, in closed form for any length.

With Θ = ν((1 − θ)m₁ + θm₂), eliminating one side's users from P leaves a tridiagonal matrix whose
interior repeats one `Link`. Where chains of every length are positive definite the determinants
are sums of two powers. Past that only short chains are, and Chebyshev polynomials take over.
"""

from dataclasses import dataclass

from sympy import (
    Abs,
    Dummy,
    Eq,
    Expr,
    Piecewise,
    Poly,
    S,
    atanh,
    chebyshevt,
    chebyshevu,
    cos,
    floor,
    log,
    oo,
    pi,
    sqrt,
)
from sympy.logic.boolalg import Boolean

from ..core.exceptions import InputError
from ..core.formula import formula, integer
from .generating_function import from_determinant, log_pair

MAX_EXACT_LENGTH = 200


@dataclass(frozen=True)
class Link:
    """One user with an edge of each mapping, of weights ν(1 − θ) and νθ."""

    rho: Expr
    nu: Expr
    theta: Expr = S.Half

    @property
    def excess(self) -> Expr:
        """h, where a = 1 + h is the user's diagonal entry of P."""
        return self.rho**2 * (self.nu - 1)

    @property
    def coupling(self) -> Expr:
        """B, where −B is next to the diagonal of a²I − ρ²ΘᵀΘ."""
        return self.rho**2 * self.nu**2 * self.theta * (1 - self.theta)

    @property
    def in_phase(self) -> Expr:
        """c − 2B, the eigenvalue of a²I − ρ²ΘᵀΘ for a constant vector."""
        return (1 - self.rho**2) * (1 - self.rho**2 * (self.nu - 1) ** 2)

    @property
    def out_of_phase(self) -> Expr:
        """c + 2B, the eigenvalue for a vector of alternating signs."""
        return (1 + self.excess) ** 2 - self.rho**2 * self.nu**2 * (1 - 2 * self.theta) ** 2

    @property
    def diagonal(self) -> Expr:
        """c, on the diagonal of a²I − ρ²ΘᵀΘ."""
        return self.in_phase + 2 * self.coupling

    @property
    def stable(self) -> Boolean:
        """The condition that cycles and paths of every length have a finite R."""
        return (self.in_phase > 0) & (self.out_of_phase > 0)

    @property
    def growth(self) -> Expr:
        """p, where each link of a long, stable chain multiplies det P by p²."""
        return (sqrt(self.out_of_phase) + sqrt(self.in_phase)) / 2

    @property
    def decay(self) -> Expr:
        """t = B/p², in (−1, 1): a stable chain of l links feels its ends by tˡ."""
        return self.coupling / self.growth**2

    @property
    def rate(self) -> Expr:
        """What each link of a long, stable chain adds to log R."""
        return (1 - self.nu / 2) * log(1 - self.rho**2) - log(self.growth)

    @property
    def untilted(self) -> Boolean:
        """The condition that both weights are 0 or 1, so that the rate is exactly zero.

        The formulas single it out, since no numerical precision can show that terms cancel.
        """
        weights = self.nu * self.theta, self.nu * (1 - self.theta)
        return Eq(sum(abs(weight**2 - weight) for weight in weights), 0)

    def eigenvalue(self, cosine: Expr) -> Expr:
        """The eigenvalue of a²I − ρ²ΘᵀΘ for a wave whose step has that cosine."""
        return self.diagonal - 2 * self.coupling * cosine

    def stable_cycle(self, l: Expr) -> Expr:
        """log R of a stable cycle of l links."""
        return l * self.rate - log(1 - self.decay**l)

    def stable_even_path(self, l: Expr) -> Expr:
        """log R of a stable path of l links."""
        t, h = self.decay, self.excess
        return l * self.rate - log(1 + t * (t - h) * (1 - t ** (2 * l)) / (1 - t**2)) / 2

    def stable_any_path(self, edges: Expr) -> Expr:
        """log R of a stable path of that many edges, odd or even, for θ = 1/2."""
        t, p = self.decay, self.growth
        return edges * self.rate / 2 - log(1 + t * (1 - p) * (1 - t**edges) / (1 - t)) / 2

    def ends(self, longer: Expr, shorter: Expr) -> tuple[Expr, Expr]:
        """The trace of what is left of an even path once its interior is eliminated, scaled by a
        positive number, and det P. The arguments are the determinants of l and of l − 1 links.
        """
        h, spare = self.excess, 1 - self.rho**2
        trace = 2 * longer - (self.diagonal - (1 + h) * spare) * shorter
        return trace, spare * (longer - h * self.coupling * shorter)

    def chebyshev(self, kind: type[chebyshevt | chebyshevu], degree: Expr) -> Expr:
        """Bⁿ times a Chebyshev polynomial of degree n at c/2B, written out if n is a number."""
        if degree.is_Integer:
            w, scale = Dummy(), Dummy()
            polynomial = Poly(kind(degree, w), w).homogenize(scale)
            return polynomial.as_expr(self.diagonal / 2, self.coupling)
        position = self.diagonal / (2 * self.coupling)
        return self.coupling**degree * kind(degree, position, evaluate=False)


def _refuse_huge_powers(length: Expr) -> None:
    if length.is_number and length > MAX_EXACT_LENGTH:
        raise InputError(
            f"An exact expression is limited to a length of {MAX_EXACT_LENGTH}. "
            "alignlimits.numerics.evaluate gives digits for any length."
        )


def _chain_domain(l: Expr, rho: Expr) -> list[Boolean]:
    return [integer(l), l >= 1, rho > -1, rho < 1]


@formula(
    "cycle",
    symbol=r"\log R(\Theta)",
    source="Lemma 16, in closed form",
    domain=lambda l, rho, nu, theta: _chain_domain(l, rho),
)
def log_cycle(l: Expr, rho: Expr, nu: Expr, theta: Expr) -> Expr:
    """log R of one feature for Θ = nu((1 − theta)m₁ + theta m₂), where the two mappings of size l
    form a cycle. It is infinite where P is not positive definite.
    """
    _refuse_huge_powers(l)
    link = Link(rho, nu, theta)
    echo = link.decay**l
    lowest = link.eigenvalue(cos(2 * pi * floor(l / 2) / l))
    determinant = 2 * (link.chebyshev(chebyshevt, l) - link.coupling**l)
    return Piecewise(
        (log_pair(rho, nu), Eq(l, 1)),
        # −log(1 − echo), in a form that keeps its digits however small it is.
        (2 * atanh(echo / (2 - echo)), link.untilted),
        (link.stable_cycle(l), link.stable),
        (oo, (link.in_phase <= 0) | (lowest <= 0)),
        (from_determinant(determinant, 2 * l, l * nu, rho), True),
    )


@formula(
    "path",
    symbol=r"\log R(\Theta)",
    source="Lemmas 18 and 19, in closed form",
    domain=lambda l, rho, nu, theta: _chain_domain(l, rho),
)
def log_even_path(l: Expr, rho: Expr, nu: Expr, theta: Expr) -> Expr:
    """log R of one feature for Θ = nu((1 − theta)m₁ + theta m₂), where the two mappings of size l
    form an even path. It is infinite where P is not positive definite.
    """
    _refuse_huge_powers(l)
    link = Link(rho, nu, theta)
    h, b, c = link.excess, link.coupling, link.diagonal
    interior_fails = (h <= -1) | Eq(b, 0) | ((l > 1) & (c <= 2 * Abs(b) * cos(pi / l)))
    trace, determinant = link.ends(link.chebyshev(chebyshevu, l), link.chebyshev(chebyshevu, l - 1))
    return Piecewise(
        (0, link.untilted),
        (link.stable_even_path(l), link.stable),
        (oo, interior_fails),
        (from_determinant(determinant, 2 * l + 1, l * nu, rho), (trace > 0) & (determinant > 0)),
        (oo, True),
    )


@formula(
    "any-path",
    symbol=r"\log R(\Theta)",
    source="Not in the dissertation; Lemmas 22 and 23 need it",
    domain=lambda edges, rho, nu: [*_chain_domain(edges, rho), rho**2 * (nu - 1) ** 2 < 1],
)
def log_any_path(edges: Expr, rho: Expr, nu: Expr) -> Expr:
    """log R of one feature for a path with any number of edges, each of weight nu/2."""
    _refuse_huge_powers(edges)
    link = Link(rho, nu)
    return Piecewise((0, link.untilted), (link.stable_any_path(edges), True))
