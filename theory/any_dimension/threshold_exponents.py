"""Threshold testing of databases with any number of features (Section 5.1).

Exponents are homogeneous: information, threshold and dims may all be given in units of log n.
"""

from sympy import Basic, Expr, Max, log, sqrt

from ..core.formula import formula
from ..gaussian.information import equal_correlation


def _any_threshold(tau: Expr, information: Expr, dims: Expr) -> list[Basic]:
    return [information > 0, dims > 0]


def _inner_threshold(tau: Expr, information: Expr, dims: Expr) -> list[Basic]:
    return [*_any_threshold(tau, information, dims), tau >= -information, tau <= information]


def above_threshold(n: Expr, extra: Expr, information: Expr, dims: Expr) -> list[Basic]:
    """The conditions of Theorems 5.1.1 and 5.2.1, for n users among n + extra."""
    return [n >= 1, extra >= 0, dims > 0, information > 0, information >= log(n + extra)]


def above_threshold_in_the_limit(x: Expr, z: Expr, nu: Expr) -> list[Basic]:
    """The same conditions for information x log n, z log n features and n^nu candidates."""
    return [z > 0, nu >= 1, x >= nu]


@formula("threshold-margin", symbol=r"\xi", source="Lemma 28", domain=_any_threshold)
def threshold_margin(tau: Expr, information: Expr, dims: Expr) -> Expr:
    """How far the threshold tau lies below the information, on the scale of the features."""
    return 2 * (information - tau) / (dims * equal_correlation(information, dims))


@formula("threshold-tilt", symbol=r"\theta^*", source="Lemma 27, corrected", domain=_any_threshold)
def threshold_tilt(tau: Expr, information: Expr, dims: Expr) -> Expr:
    """The best Chernoff parameter for a true pair to fall below tau, with equal features."""
    margin = threshold_margin(tau, information, dims)
    return margin / ((1 + sqrt(1 + margin**2)) * equal_correlation(information, dims))


@formula("tail-exponent", symbol=r"E(\tau)", source="Lemma 28", domain=_any_threshold)
def tail_exponent(tau: Expr, information: Expr, dims: Expr) -> Expr:
    """Chernoff's exponent for a true pair's information density to reach tau, with equal
    features."""
    root = sqrt(1 + threshold_margin(tau, information, dims) ** 2)
    return dims * (root - 1 - log((1 + root) / 2)) / 2


@formula(
    "true-pair-tail",
    symbol=r"\log \Pr(G \le \tau \mid u \sim v) \le b",
    source="Lemma 28",
    domain=_inner_threshold,
)
def true_pair_tail(tau: Expr, information: Expr, dims: Expr) -> Expr:
    """Upper bound on the log-probability of a false negative, for any dims correlations."""
    return -tail_exponent(tau, information, dims)


@formula(
    "false-pair-tail",
    symbol=r"\log \Pr(G \ge \tau \mid u \not\sim v) \le b",
    source="Lemma 28",
    domain=_inner_threshold,
)
def false_pair_tail(tau: Expr, information: Expr, dims: Expr) -> Expr:
    """Upper bound on the log-probability of a false positive, for any dims correlations."""
    return true_pair_tail(tau, information, dims) - tau


@formula(
    "threshold-bound-dims",
    symbol=r"\log \mathbb{E}\,d \le b",
    source="Theorem 5.1.1",
    domain=above_threshold,
)
def threshold_bound_dims(n: Expr, extra: Expr, information: Expr, dims: Expr) -> Expr:
    """Upper bound on the log of the expected errors of threshold testing at log(n + extra), for
    any dims correlations."""
    return log(n) + true_pair_tail(log(n + extra), information, dims)


@formula(
    "threshold-converse",
    symbol=r"\log \mathbb{E}\,d \ge b",
    source="Theorem 5.1.2, corrected",
    domain=lambda n, extra, information: [
        n >= 1,
        extra >= 0,
        information >= 0,
        information < log(n + extra),
    ],
)
def threshold_converse(n: Expr, extra: Expr, information: Expr) -> Expr:
    """Lower bound on the log of the expected errors of threshold testing of databases, at any
    threshold and for any correlations."""
    tau = log(n + extra)
    return log(n * (tau - information) / (2 * Max(1, tau)))


@formula(
    "threshold-exponent",
    symbol=r"\beta",
    source="Theorem 5.1.1 and Figure 5.1",
    domain=above_threshold_in_the_limit,
)
def threshold_exponent(x: Expr, z: Expr, nu: Expr) -> Expr:
    """Threshold testing makes at most n^(1 - beta) errors on average, with information x log n,
    z log n features and n^nu candidates for each user."""
    return tail_exponent(nu, x, z)
