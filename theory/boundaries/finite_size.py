"""Upper bounds on log E d at every size, for a planted matching and for any Gaussian databases.

There are n users, n + extra candidates and a signal of x log n nats.
"""

from sympy import Basic, Eq, Expr, log

from ..core.formula import formula, integer
from .curves import line_beta, parabola_beta, threshold_parabola_beta

_SOURCE = "Tables 3.5 and 4.5"
_SYMBOL = r"\log \mathbb{E}\,d \le b"


def candidate_exponent(n: Expr, extra: Expr) -> Expr:
    """ν, for which there are n^ν candidates."""
    return log(n + extra) / log(n)


def misalignment_ratio(n: Expr, x: Expr) -> Expr:
    """ε, the factor by which one more user changes the union bound on a cycle or a path."""
    return n ** (1 - x / 2)


def sizes(n: Expr, extra: Expr) -> list[Basic]:
    """The conditions on the numbers of users and of extra candidates."""
    return [n >= 2, integer(n), extra >= 0, integer(extra)]


@formula(
    "threshold-bound",
    symbol=_SYMBOL,
    source=_SOURCE,
    domain=lambda n, extra, x: [*sizes(n, extra), x > candidate_exponent(n, extra)],
)
def threshold_bound(n: Expr, extra: Expr, x: Expr) -> Expr:
    """Upper bound on the log of the expected errors of threshold testing at log(n + extra)."""
    return (1 - threshold_parabola_beta(x, candidate_exponent(n, extra))) * log(n)


@formula(
    "max-row-parabolic-bound",
    symbol=_SYMBOL,
    source=_SOURCE,
    domain=lambda n, extra, x: [
        *sizes(n, extra),
        x > candidate_exponent(n, extra),
        x < 4 * candidate_exponent(n, extra),
    ],
)
def max_row_parabolic_bound(n: Expr, extra: Expr, x: Expr) -> Expr:
    """Upper bound on the log of the expected errors of maximum row, at a weak signal."""
    return (1 - parabola_beta(x, candidate_exponent(n, extra))) * log(n) + log(2)


@formula(
    "max-row-linear-bound",
    symbol=_SYMBOL,
    source=_SOURCE,
    domain=lambda n, extra, x: [*sizes(n, extra), x >= 4 * candidate_exponent(n, extra)],
)
def max_row_linear_bound(n: Expr, extra: Expr, x: Expr) -> Expr:
    """Upper bound on the log of the expected errors of maximum row, at a strong signal."""
    return (1 - line_beta(x, candidate_exponent(n, extra))) * log(n)


@formula(
    "max-likelihood-balanced-bound",
    symbol=_SYMBOL,
    source=_SOURCE,
    domain=lambda n, extra, x: [*sizes(n, extra), Eq(extra, 0), x > 2],
)
def max_likelihood_balanced_bound(n: Expr, extra: Expr, x: Expr) -> Expr:
    """Upper bound on the log of the expected errors of maximum likelihood, with n candidates."""
    ratio = misalignment_ratio(n, x)
    return 2 * log(ratio) - log(1 - ratio)


@formula(
    "max-likelihood-bound",
    symbol=_SYMBOL,
    source=_SOURCE,
    domain=lambda n, extra, x: [*sizes(n, extra), x > 2],
)
def max_likelihood_bound(n: Expr, extra: Expr, x: Expr) -> Expr:
    """Upper bound on the log of the expected errors of maximum likelihood."""
    ratio = misalignment_ratio(n, x)
    return log(ratio) - 2 * log(1 - ratio) + log(extra + 1)
