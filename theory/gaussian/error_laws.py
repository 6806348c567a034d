"""Error probabilities that have a closed form at every size."""

from sympy import Expr, Rational, betainc_regularized, erfc, pi, sin, sqrt

from ..core.formula import formula, integer
from .information import planted_mean


def normal_tail(t: Expr) -> Expr:
    """The probability that a standard normal exceeds t."""
    return erfc(t / sqrt(2)) / 2


@formula(
    "planted-false-negative",
    symbol=r"\Pr(W_G < \tau \mid u \sim v)",
    source="Not in the dissertation; Lemma 5 bounds it",
    domain=lambda zeta, tau: [zeta > 0],
)
def planted_false_negative(zeta: Expr, tau: Expr) -> Expr:
    """The probability that a planted edge fails the threshold test at tau."""
    return normal_tail((zeta - tau) / planted_mean(zeta))


@formula(
    "planted-false-positive",
    symbol=r"\Pr(W_G \ge \tau \mid u \nsim v)",
    source="Not in the dissertation; Lemma 6 bounds it",
    domain=lambda zeta, tau: [zeta > 0],
)
def planted_false_positive(zeta: Expr, tau: Expr) -> Expr:
    """The probability that an edge outside the planted matching passes the test at tau."""
    return normal_tail((zeta + tau) / planted_mean(zeta))


@formula(
    "planted-win",
    symbol=r"p_\ell",
    source="Not in the dissertation; Lemma 7 bounds it",
    domain=lambda l, zeta: [integer(l), l >= 1, zeta > 0],
)
def planted_win(l: Expr, zeta: Expr) -> Expr:
    """The probability that l given false edges outweigh l planted ones, as in a cycle or a path."""
    return normal_tail(sqrt(l * zeta))


@formula(
    "two-cycle",
    symbol=r"p_2",
    source="Not in the dissertation; Lemma 24 gives its exponent",
    domain=lambda rho, dims: [rho > -1, rho < 1, integer(dims), dims >= 1],
)
def two_cycle_win(rho: Expr, dims: Expr) -> Expr:
    """The probability that two users score better with their partners swapped, for equal features.

    It is the tail of Student's t with dims degrees of freedom, beyond |rho| √(dims / (1 − rho²)).
    """
    return betainc_regularized(dims / 2, Rational(1, 2), 0, 1 - rho**2) / 2


def planted_double_swap(zeta: Expr) -> Expr:
    """The probability that two swaps with one user in common gain weight in sum."""
    return normal_tail(4 * sqrt(zeta / 5))


def cycle_modes(l: int) -> list[Expr]:
    """The positive eigenvalues of the Laplacian of the l candidates that a cycle passes round."""
    return [4 * sin(pi * j / l, evaluate=False) ** 2 for j in range(1, l)]


def path_modes(l: int) -> list[Expr]:
    """The positive eigenvalues of the Laplacian of the l + 1 candidates along an even path."""
    return cycle_modes(2 * (l + 1))[:l]


def mode_weights(stiffness: Expr) -> tuple[Expr, Expr]:
    """(g, h), where a mode adds (g U² − h V²)/2 to the false mapping's lead, for standard normals
    U and V. Its stiffness is its eigenvalue times ρ²/(1 − ρ²)."""
    gain = 2 / (1 + sqrt(1 + 4 / stiffness))
    return gain, gain + stiffness
