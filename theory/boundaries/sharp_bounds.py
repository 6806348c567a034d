"""Bounds on the errors at every size, most of them in terms of probabilities with exact laws.

None is in the dissertation. They hold for a planted matching and for any Gaussian databases.
"""

from sympy import Eq, Expr, Max, Min, Piecewise, exp, log

from ..core.formula import formula, integer
from .finite_size import misalignment_ratio, sizes

_SOURCE = "Not in the dissertation"


@formula(
    "swap-converse",
    symbol=r"\mathbb{E}\,d \ge b",
    source=_SOURCE,
    domain=lambda n, extra, p, q: [*sizes(n, extra), p > 0, p <= 1, q >= 0, q <= 1],
)
def swap_converse(n: Expr, extra: Expr, p: Expr, q: Expr) -> Expr:
    """Lower bound on the expected errors of maximum likelihood, where a swap of two users wins with
    probability p, and two swaps that share a user both win with probability at most q."""
    winners = n * (n - 1) * p / 2
    adjacent, apart = 2 * (n - 2) * q / p, (n - 2) * (n - 3) * p / 2
    fewest = Piecewise((2, Eq(extra, 0)), (1, True))
    return winners * Max(1 / (1 + adjacent), fewest / (1 + adjacent + apart))


def hidden_share_recovered(n: Expr, extra: Expr, information: Expr, tau: Expr, p: Expr) -> Expr:
    """Upper bound on the share of the hidden pairs of `fano_converse` that can be recovered."""
    return (Min(tau, information) - log(p) + 1) / log(n * p + extra + 1)


@formula(
    "fano-converse",
    symbol=r"\mathbb{E}\,d \ge b",
    source=_SOURCE,
    domain=lambda n, extra, information, tau, p: [
        n >= 1,
        extra >= 0,
        information > 0,
        p > 0,
        p <= 1,
    ],
)
def fano_converse(n: Expr, extra: Expr, information: Expr, tau: Expr, p: Expr) -> Expr:
    """Lower bound on the expected errors of any estimator that gives each user one candidate, where
    p is the mean of min(1, exp(tau - G)) over a true pair. Every tau gives a bound."""
    return n * p * (1 - hidden_share_recovered(n, extra, information, tau, p))


@formula(
    "sphere-packing",
    symbol=r"\Pr(\mathrm{error}) \ge b",
    source="Not in the dissertation; after Shannon, Gallager and Berlekamp (1967)",
    domain=lambda rivals, tau, p: [rivals >= 1, p > 0, p <= 1],
)
def sphere_packing(rivals: Expr, tau: Expr, p: Expr) -> Expr:
    """Lower bound on the probability that any rule picks one of that many rivals for a user's
    partner, with p as in fano-converse. Every tau gives a bound."""
    return p - exp(tau) / (rivals + 1)


@formula(
    "long-misalignments",
    symbol=r"\mathbb{E}\,d_{> \ell} \le b",
    source="After the proof of Tables 3.5 and 4.5",
    domain=lambda l, n, extra, x: [integer(l), l >= 1, *sizes(n, extra), x > 2],
)
def long_misalignments(l: Expr, n: Expr, extra: Expr, x: Expr) -> Expr:
    """Upper bound on the expected errors of maximum likelihood that lie in cycles and paths of more
    than l users."""
    ratio = misalignment_ratio(n, x)
    return ratio ** (l + 1) * (1 + extra * (l + 1 / (1 - ratio))) / (1 - ratio)


def size_exponent(t: Expr, delta: Expr, n: Expr, extra: Expr, information: Expr, rho: Expr) -> Expr:
    """φ, where maximum likelihood makes just δ errors with probability at most 2 exp(δφ)."""
    contest = t * (information / (1 + t) - log(delta + extra))
    return 1 + log(n / delta) - contest + rho**2 * log(n + extra)


@formula(
    "size-bound",
    symbol=r"\log \mathbb{E}\,d \le b",
    source="After the proof of the curved boundaries in Sections 3.3.5 and 4.4.5",
    domain=lambda t, delta, n, extra, information, rho: [
        t >= 0,
        t <= 1,
        integer(delta),
        delta >= 1,
        *sizes(n, extra),
        size_exponent(t, delta, n, extra, information, rho) < 0,
    ],
)
def size_bound(t: Expr, delta: Expr, n: Expr, extra: Expr, information: Expr, rho: Expr) -> Expr:
    """Upper bound on the log of the expected errors of maximum likelihood, where rho is the largest
    correlation, or 0 for a planted matching. Every t and delta in the domain give a bound."""
    ratio = exp(size_exponent(t, delta, n, extra, information, rho))
    return log(delta - 1 + 2 * ratio / (1 - ratio) ** 2)
