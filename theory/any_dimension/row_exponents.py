"""Maximum row estimation with any number of features: Section 5.2, and Gallager's bound."""

from sympy import Basic, Expr, Max, Rational, exp, log

from ..core.formula import formula
from .dimension_penalty import dimension_penalty
from .threshold_exponents import (
    above_threshold,
    above_threshold_in_the_limit,
    threshold_bound_dims,
    threshold_exponent,
)

_GALLAGER = "Not in the dissertation; after Gallager (1965)"


def _some_rival(n: Expr, extra: Expr, information: Expr, dims: Expr) -> list[Basic]:
    return [n >= 1, extra >= 0, n + extra >= 2, information > 0, dims > 0]


@formula(
    "rival-exponent",
    symbol=r"-\log R([1/2, 1/2]) \ge b",
    source="Lemma 31",
    domain=lambda information, dims: [information >= 0, dims > 0],
)
def rival_exponent(information: Expr, dims: Expr) -> Expr:
    """Chernoff's exponent for one given false candidate to beat a user's true partner, for the
    worst dims correlations."""
    return information - dimension_penalty(Rational(1, 2), information, dims)


@formula(
    "max-row-union-bound",
    symbol=r"\log \mathbb{E}\,d \le b",
    source="Theorem 5.2.1, first bound",
    domain=_some_rival,
)
def max_row_union_bound(n: Expr, extra: Expr, information: Expr, dims: Expr) -> Expr:
    """Upper bound on the log of the expected errors of maximum row estimation, one rival at a
    time, for any dims correlations."""
    return log(n * (n + extra)) - rival_exponent(information, dims)


@formula(
    "max-row-threshold-bound",
    symbol=r"\log \mathbb{E}\,d \le b",
    source="Theorem 5.2.1, second bound",
    domain=above_threshold,
)
def max_row_threshold_bound(n: Expr, extra: Expr, information: Expr, dims: Expr) -> Expr:
    """Upper bound on the log of the expected errors of maximum row estimation, by way of
    threshold testing, for any dims correlations."""
    return threshold_bound_dims(n, extra, information, dims) + log(2)


@formula(
    "max-row-exponent",
    symbol=r"\beta",
    source="Theorem 5.2.1 and Figure 5.2",
    domain=above_threshold_in_the_limit,
)
def max_row_exponent(x: Expr, z: Expr, nu: Expr) -> Expr:
    """Maximum row estimation makes O(n^(1 - beta)) errors on average, with information x log n,
    z log n features and n^nu candidates for each user. Gallager's exponent is at least as large."""
    return Max(rival_exponent(x, z) - nu, threshold_exponent(x, z, nu))


@formula(
    "gallager-function",
    symbol=r"E_0(t)",
    source=_GALLAGER,
    domain=lambda t, information, dims: [t >= 0, t <= 1, information >= 0, dims > 0],
)
def gallager_function(t: Expr, information: Expr, dims: Expr) -> Expr:
    """Gallager's function of dims equal features. Features add, and equal ones give the least."""
    return t * (information - dimension_penalty(t / (1 + t), information, dims))


@formula(
    "gallager-bound",
    symbol=r"\log \mathbb{E}\,d \le b",
    source=_GALLAGER,
    domain=lambda t, *model: [t >= 0, t <= 1, *_some_rival(*model)],
)
def gallager_bound(t: Expr, n: Expr, extra: Expr, information: Expr, dims: Expr) -> Expr:
    """Upper bound on the log of the expected errors of maximum row estimation, for any dims
    correlations. Every t gives a bound."""
    return log(n) + t * log(n + extra - 1) - gallager_function(t, information, dims)


@formula(
    "gallager-exponent",
    symbol=r"\beta(t)",
    source=_GALLAGER,
    domain=lambda t, x, z, nu: [t >= 0, t <= 1, x > 0, z > 0, nu >= 1],
)
def gallager_exponent(t: Expr, x: Expr, z: Expr, nu: Expr) -> Expr:
    """Maximum row estimation makes at most n^(1 - beta) errors on average, with information
    x log n, z log n features and n^nu candidates. For equal features the best t is exact."""
    return gallager_function(t, x, z) - t * nu


@formula(
    "gallager-signal",
    symbol=r"x(t)",
    source=_GALLAGER,
    domain=lambda t, beta, z, nu: [t > 0, t <= 1, beta >= 0, z > 0, nu >= 1],
)
def gallager_signal(t: Expr, beta: Expr, z: Expr, nu: Expr) -> Expr:
    """The x at which Gallager's exponent at t is beta. At t = 1 this is the boundary of Theorem
    5.2.1's first bound, and the least value over t is maximum row's exact boundary."""
    needed = nu + beta / t
    return needed + z * log(1 + t - t * exp(-2 * needed / z)) / 2
