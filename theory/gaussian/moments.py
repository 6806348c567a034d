"""Means, variances and covariances of the information density of one feature (Lemma 49).

All of them add over features. The mean of a true pair is the mutual information.
"""

from collections.abc import Callable

from sympy import Expr

from ..core.formula import Formula, formula
from .information import mutual_information


def _moment(name: str, symbol: str, part: str) -> Callable[[Callable[[Expr], Expr]], Formula]:
    source = f"Lemma 49 {part}"
    return formula(name, symbol=symbol, source=source, domain=lambda rho: [rho > -1, rho < 1])


@_moment("true-pair-variance", r"\mathrm{Var}(G_{u,v})", "(a)")
def true_pair_variance(rho: Expr) -> Expr:
    """Variance of one feature's information density for a true pair."""
    return rho**2


@_moment("false-pair-mean", r"\mathbb{E}[G_{u,v'}]", "(b)")
def false_pair_mean(rho: Expr) -> Expr:
    """Mean of one feature's information density for a false pair."""
    return mutual_information(rho) - rho**2 / (1 - rho**2)


@_moment("false-pair-variance", r"\mathrm{Var}(G_{u,v'})", "(b)")
def false_pair_variance(rho: Expr) -> Expr:
    """Variance of one feature's information density for a false pair."""
    return rho**2 * (1 + rho**2) / (1 - rho**2) ** 2


@_moment("true-false-covariance", r"\mathrm{Cov}(G_{u,v}, G_{u,v'})", "(c)")
def true_false_covariance(rho: Expr) -> Expr:
    """Covariance, for one feature, of a true pair and a false pair that share a user."""
    return -(rho**4) / (2 * (1 - rho**2))


@_moment("shared-user-covariance", r"\mathrm{Cov}(G_{u,v'}, G_{u,v''})", "(d), corrected")
def shared_user_covariance(rho: Expr) -> Expr:
    """Covariance, for one feature, of two false pairs that share a user."""
    return rho**4 / (2 * (1 - rho**2) ** 2)


@_moment("swap-covariance", r"\mathrm{Cov}(G_{u_2,v_1}, G_{u_1,v_2})", "(e), corrected")
def swap_covariance(rho: Expr) -> Expr:
    """Covariance, for one feature, of the two false pairs made by swapping two true pairs."""
    return rho**4 * (1 + rho**2) / (1 - rho**2) ** 2


@_moment("split-covariance", r"\mathrm{Cov}(G_{u_2,v_1}, G_{u_1,v_2})", "(f), corrected")
def split_covariance(rho: Expr) -> Expr:
    """Covariance, for one feature, of two false pairs that each take one user of a true pair, and
    whose other users are unrelated.
    """
    return rho**6 / (2 * (1 - rho**2) ** 2)
