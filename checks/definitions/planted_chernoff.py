"""Chernoff's bound for the edges of a planted matching, from the Gaussian integral."""

from sympy import Dummy, Expr, Symbol, factor, solve

from ...theory.gaussian.information import planted_density


def cumulant(weight: Expr, mean: Expr, mu: Expr) -> Expr:
    """log E exp(weight · W_G) of an edge that is normal with that mean and unit variance."""
    w = Dummy(real=True)
    integrand = weight * planted_density(w, mu) - (w - mean) ** 2 / 2
    # The integrand's log is a shifted -w²/2, so the integral is its peak times the normaliser.
    return stationary_point(integrand, w)[0]


def stationary_point(quadratic: Expr, *variables: Symbol) -> tuple[Expr, list[Expr]]:
    """The value of a quadratic where its gradient vanishes, and that point."""
    (point,) = solve([quadratic.diff(variable) for variable in variables], variables, dict=True)
    return factor(quadratic.xreplace(point)), [point[variable] for variable in variables]
