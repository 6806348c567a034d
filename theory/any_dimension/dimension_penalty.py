"""What a Chernoff exponent keeps of the information when that is spread over few features."""

from sympy import Expr, exp, log

from ..core.formula import formula


@formula(
    "dimension-penalty",
    symbol=r"p(q)",
    source="Lemmas 26, 31 and 36",
    domain=lambda q, information, dims: [q >= 0, q <= 1, information >= 0, dims > 0],
)
def dimension_penalty(q: Expr, information: Expr, dims: Expr) -> Expr:
    """The largest value of -sum(log(1 - q rho^2))/2 over dims features that carry that much
    information, which equal features attain. It grows with dims, towards q times the information.
    """
    return -dims * log(1 - q + q * exp(-2 * information / dims)) / 2
