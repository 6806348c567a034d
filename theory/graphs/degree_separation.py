"""When the order of the highest degrees survives noise (Section 6.3).

loss and gain are those of `EdgeLaw`, and epsilon is their sum. phi is the expected number of edges
that the higher of two vertices loses and the lower one gains.
"""

from sympy import Expr, exp, sqrt

from ..core.formula import formula, integer


@formula(
    "degree-generating-function",
    symbol=r"F_\beta(z)",
    source="Lemma 42",
    domain=lambda z, n, d_u, d_v, loss, gain: [
        *(z > 0, integer(n), integer(d_u), integer(d_v)),
        *(d_u >= 0, d_v >= 0, d_u <= n - 2, d_v <= n - 2),
        *(loss >= 0, loss <= 1, gain >= 0, gain <= 1),
    ],
)
def degree_generating_function(
    z: Expr, n: Expr, d_u: Expr, d_v: Expr, loss: Expr, gain: Expr
) -> Expr:
    """Generating function of u's degree less v's in graph B, where in graph A they have d_u and
    d_v of the other n - 2 vertices as neighbours."""
    up, down = z - 1, 1 / z - 1
    widening = (1 + loss * up) ** d_v * (1 + gain * up) ** (n - 2 - d_u)
    narrowing = (1 + loss * down) ** d_u * (1 + gain * down) ** (n - 2 - d_v)
    return z ** (d_u - d_v) * widening * narrowing


@formula(
    "degree-exponent",
    symbol=r"\eta",
    source="Proof of Lemma 41",
    domain=lambda surplus, phi: [surplus >= 0, phi >= 0],
)
def degree_exponent(surplus: Expr, phi: Expr) -> Expr:
    """Exponent of the chance that a gap in degrees falls short of its mean by surplus or more."""
    return (sqrt(phi + surplus) - sqrt(phi)) ** 2


@formula(
    "degree-gap",
    symbol=r"d_a(u) - d_a(v)",
    source="Lemma 41, sharpened",
    domain=lambda k, eta, phi, epsilon: [k >= 0, eta > 0, phi >= 0, epsilon >= 0, epsilon < 1],
)
def degree_gap(k: Expr, eta: Expr, phi: Expr, epsilon: Expr) -> Expr:
    """A gap in degrees in graph A that stays above k in B, but for a probability of exp(-eta)."""
    return (k + eta + 2 * sqrt(phi * eta)) / (1 - epsilon)


@formula(
    "anchor-failure",
    symbol=r"P_{\mathrm{anchor}}",
    source="Corollary 43",
    domain=lambda h, eta: [integer(h), h >= 1, eta > 0],
)
def anchor_failure(h: Expr, eta: Expr) -> Expr:
    """Bound on the probability that h well-separated top degrees lose their order or their gaps."""
    return 2 * h * exp(-eta) / (1 - exp(-eta))


@formula(
    "max-degree-tail",
    symbol=r"P_\Delta",
    source="Proof of Lemma 44",
    domain=lambda n, p, epsilon: [integer(n), n >= 2, p > 0, p <= 1, epsilon > 0],
)
def max_degree_tail(n: Expr, p: Expr, epsilon: Expr) -> Expr:
    """Bound on the probability that some degree of ER(n, p) reaches 1 + epsilon times the mean."""
    mean = p * (n - 1)
    return n * exp(-degree_exponent(epsilon * mean, mean))
