"""Maximum likelihood with any number of features: the exponents of cycles (Section 5.4).

Exponents are homogeneous: x and z may also be the information and the number of features.
"""

from sympy import Eq, Expr, Max, Piecewise, atanh, coth, exp, log

from ..core.formula import formula, integer


@formula(
    "h-infinity", symbol=r"h_\infty(x, z)", source="Lemma 39", domain=lambda x, z: [x > 0, z > 0]
)
def h_infinity(x: Expr, z: Expr) -> Expr:
    """The limit of h for long cycles."""
    return -z * log((1 + exp(-x / z)) / 2)


@formula(
    "h",
    symbol=r"h_\ell(x, z)",
    source="Definition 7",
    domain=lambda l, x, z: [integer(l), l >= 1, x > 0, z > 0],
)
def h(l: Expr, x: Expr, z: Expr) -> Expr:
    """What a cycle of length l loses of the information x log n, for each user, when there are
    z log n equal features.

    With s = exp(-x/z) this is -(z/l) log(((1 + s)/2)^l - ((1 - s)/2)^l), written so that
    nothing cancels when s is tiny.

    >>> round(float(h(2, 3, 5)), 12)
    1.5
    """
    return h_infinity(x, z) + z * log((1 + coth(l * atanh(exp(-x / z)))) / 2) / l


@formula(
    "cycle-exponent",
    symbol=r"\ell\,(1 - x + h_\ell)",
    source="Lemma 37 and Figures 5.6 to 5.8",
    domain=lambda l, x, z: [integer(l), l >= 2, x > 0, z > 0],
)
def cycle_exponent(l: Expr, x: Expr, z: Expr) -> Expr:
    """Cycles of length l cause at most n to this power errors on average, with information
    x log n and z log n features."""
    # Swaps stand apart because no precision could show their exponent to be zero at x = 2.
    return Piecewise((2 - x, Eq(l, 2)), (l * (1 - x + h(l, x, z)), True))


@formula("critical-point", symbol=r"x_z", source="Theorem 5.4.1", domain=lambda z: [z > 0])
def critical_point(z: Expr) -> Expr:
    """The x beyond which 2-cycles dominate the errors of maximum likelihood, with z log n
    features: z log(2 exp(1/z) - 1)."""
    return 1 + z * log(2 - exp(-1 / z))


@formula(
    "max-likelihood-bound-dims",
    symbol=r"\log \mathbb{E}\,d \le b",
    source="Theorem 5.4.1, corrected",
    domain=lambda n, information, dims: [
        n >= 2,
        dims > 0,
        information > critical_point(dims / log(n)) * log(n),
    ],
)
def max_likelihood_bound_dims(n: Expr, information: Expr, dims: Expr) -> Expr:
    """Upper bound on the log of the expected errors of maximum likelihood on two databases of n
    users each, for any dims correlations."""
    ratio = n * exp(h_infinity(information, dims) - information)
    return 2 * log(n) - information - log(1 - ratio)


@formula(
    "max-likelihood-exponent",
    symbol=r"\beta",
    source="Theorem 5.4.1 and Figure 5.5",
    domain=lambda x, z: [z > 0, x > critical_point(z)],
)
def max_likelihood_exponent(x: Expr, z: Expr) -> Expr:
    """Maximum likelihood makes at most n^(1 - beta) (1 + o(1)) errors on average, with information
    x log n, z log n features and n users on each side."""
    return x - 1


@formula(
    "max-likelihood-signal",
    symbol=r"x",
    source="Theorem 5.4.1 and Figure 5.5",
    domain=lambda beta, z: [beta > 0, z > 0],
)
def max_likelihood_signal(beta: Expr, z: Expr) -> Expr:
    """Beyond this x, maximum likelihood makes at most n^(1 - beta) (1 + o(1)) errors on average,
    with z log n features and n users on each side."""
    return Max(critical_point(z), 1 + beta)
