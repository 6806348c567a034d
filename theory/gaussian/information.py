"""Mutual information and information density of one feature, and of a planted edge."""

from sympy import Expr, exp, log, sqrt

from ..core.formula import formula


@formula(
    "mutual-information",
    symbol=r"I(\rho)",
    source="Section 2.4",
    domain=lambda rho: [rho > -1, rho < 1],
)
def mutual_information(rho: Expr) -> Expr:
    """Mutual information of one feature with correlation rho. Features add."""
    return -log(1 - rho**2) / 2


@formula(
    "correlation",
    symbol=r"\rho",
    source="Section 5.1",
    domain=lambda information, dims: [information >= 0, dims > 0],
)
def equal_correlation(information: Expr, dims: Expr) -> Expr:
    """The correlation at which dims equal features carry that much information."""
    return sqrt(1 - exp(-2 * information / dims))


@formula(
    "information-density",
    symbol=r"G(a, b)",
    source="Section 2.2.1",
    domain=lambda a, b, rho: [rho > -1, rho < 1],
)
def feature_density(a: Expr, b: Expr, rho: Expr) -> Expr:
    """Information density of one feature in canonical form, at the values a and b. Features add."""
    return mutual_information(rho) - (rho**2 * (a**2 + b**2) - 2 * rho * a * b) / (2 * (1 - rho**2))


@formula("planted-mean", symbol=r"\mu", source="Section 2.2.2", domain=lambda zeta: [zeta >= 0])
def planted_mean(zeta: Expr) -> Expr:
    """Mean weight of a planted edge at signal strength zeta."""
    return sqrt(2 * zeta)


@formula("planted-density", symbol=r"W_G", source="Section 2.2.2", domain=lambda w, mu: [mu >= 0])
def planted_density(w: Expr, mu: Expr) -> Expr:
    """Log-likelihood ratio of an edge of weight w, where planted edges have mean mu."""
    return mu * w - mu**2 / 2
