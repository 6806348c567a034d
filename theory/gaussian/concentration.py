"""Bounds on log R, and the one tail of Gaussian databases that `gaussian_tails` does not cover.

`information` is that of all features together, and `rho` is the largest of their correlations.
"""

from sympy import Expr, Max

from ..core.formula import formula
from .tails import typical_misalignment_exponent


@formula(
    "pair-bound",
    symbol=r"\log \bar R([\nu])",
    source="Lemma 14",
    domain=lambda information, nu: [information >= 0, nu >= 0, nu <= 2],
)
def log_pair_bound(information: Expr, nu: Expr) -> Expr:
    """Upper bound on log R for one pair of weight nu."""
    return -nu * (1 - nu) * information


@formula(
    "chain-bound",
    symbol=r"\log \bar R(\Theta)",
    source="Lemmas 17 and 19, corrected",
    domain=lambda l, information, rho, nu: [
        l > 0,
        information >= 0,
        rho > -1,
        rho < 1,
        nu >= 0,
        nu <= 2,
    ],
)
def log_chain_bound(l: Expr, information: Expr, rho: Expr, nu: Expr) -> Expr:
    """Upper bound on log R for a cycle or a path of 2l edges, each of weight nu/2."""
    return l * information * (rho**2 * Max(nu - 1, 0) - nu * (2 - nu) / 2)


@formula(
    "database-typical-exponent",
    symbol=r"E_{\mathrm{typical}}",
    source="Lemma 23, with 1 for its constant 6",
    domain=lambda information, rho, tau: [
        information > 0,
        rho > -1,
        rho < 1,
        tau >= 0,
        tau <= information,
    ],
)
def database_typical_exponent(information: Expr, rho: Expr, tau: Expr) -> Expr:
    """Exponent, for each pair of two databases, of false pairs scoring as much as true pairs that
    average at least tau. The largest correlation is rho.
    """
    return typical_misalignment_exponent(information, tau) - rho**2 * tau
