"""Non-standardised Lorenz curves: the integral from 0 to p of a quantile function (Section 5.3).

W_l is cos(2 pi k / l) for a uniform k below l, and W_infinity is the cosine of a uniform angle.
Z_l is W_2 with probability 2/l, and W_infinity otherwise.
"""

from sympy import Basic, Expr, Piecewise, cos, cot, floor, pi, sin

from ..core.formula import formula, integer


def _domain(l: Expr, p: Expr) -> list[Basic]:
    return [integer(l), l >= 2, p >= 0, p <= 1]


@formula("lorenz-w", symbol=r"\tilde L_{W_\ell}(p)", source="Figure 5.3", domain=_domain)
def lorenz_w(l: Expr, p: Expr) -> Expr:
    """The Lorenz curve of W_l, a broken line.

    Each value -cos(pi m / l), for m = l, l - 2, ..., is its slope where l p is within 1 of m.

    >>> lorenz_w(3, "2/3")
    -1/3
    """
    m = l - 2 * floor((l * (1 - p) + 1) / 2)
    return -(sin(pi * m / l) * cot(pi / l) + (l * p - m) * cos(pi * m / l)) / l


@formula(
    "lorenz-w-infinity",
    symbol=r"\tilde L_{W_\infty}(p)",
    source="Lemma 34",
    domain=lambda p: [p >= 0, p <= 1],
)
def lorenz_w_infinity(p: Expr) -> Expr:
    """The Lorenz curve of the cosine of a uniform angle."""
    return -sin(pi * p) / pi


@formula("lorenz-z", symbol=r"\tilde L_{Z_\ell}(p)", source="Lemma 34", domain=_domain)
def lorenz_z(l: Expr, p: Expr) -> Expr:
    """The Lorenz curve of Z_l, which lies between those of W_2 and W_l."""
    middle = ((l - 2) * lorenz_w_infinity((l * p - 1) / (l - 2)) - 1) / l
    return Piecewise((-p, l * p <= 1), (p - 1, l * p >= l - 1), (middle, True))
