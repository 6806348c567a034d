"""Matching vertices by their edges to h anchors (Section 6.4).

γ is the Hamming distance from u's signature in B to v's in A, less that to u's own.
"""

from typing import Any

from sympy import Expr, exp, log, sqrt

from ..core.formula import formula, integer
from .edge_law import EdgeLaw


def signature_votes(law: EdgeLaw) -> tuple[Expr, Expr]:
    """q0 and q1: the probabilities that one anchor adds 1 to γ, and that it takes 1 away."""
    present, absent = law.density_a, 1 - law.density_a
    return law.p00 * present + law.p11 * absent, law.p10 * absent + law.p01 * present


def _correlated(p11: Expr, p10: Expr, p01: Expr) -> list[Any]:
    law = EdgeLaw(p11, p10, p01)
    return [*law.conditions, law.covariance > 0]


@formula(
    "signature-generating-function",
    symbol=r"F_\gamma(z)",
    source="Lemma 46",
    domain=lambda z, h, p11, p10, p01: [
        *(z > 0, integer(h), h >= 0),
        *EdgeLaw(p11, p10, p01).conditions,
    ],
)
def signature_generating_function(z: Expr, h: Expr, p11: Expr, p10: Expr, p01: Expr) -> Expr:
    """Generating function of the margin by which a true signature is nearer than a false one."""
    right, wrong = signature_votes(EdgeLaw(p11, p10, p01))
    return (1 + right * (z - 1) + wrong * (1 / z - 1)) ** h


@formula("signature-exponent", symbol=r"\rho^2", source="Lemma 45", domain=_correlated)
def signature_exponent(p11: Expr, p10: Expr, p01: Expr) -> Expr:
    """What each anchor adds to the exponent of the chance of confusing two vertices."""
    right, wrong = signature_votes(EdgeLaw(p11, p10, p01))
    return (sqrt(right) - sqrt(wrong)) ** 2


@formula(
    "signature-failure",
    symbol=r"P_{\mathrm{sig}}",
    source="Lemma 45 and Remark 2",
    domain=lambda n, h, p11, p10, p01: [integer(n), n >= 2, h >= 0, *_correlated(p11, p10, p01)],
)
def signature_failure(n: Expr, h: Expr, p11: Expr, p10: Expr, p01: Expr) -> Expr:
    """Bound on the probability that signatures on h anchors misalign any of n vertices."""
    return n * (n - 1) * exp(-h * signature_exponent(p11, p10, p01))


@formula(
    "anchors-needed",
    symbol="h",
    source="Remark 2",
    domain=lambda n, eta, p11, p10, p01: [n >= 2, eta >= 0, *_correlated(p11, p10, p01)],
)
def anchors_needed(n: Expr, eta: Expr, p11: Expr, p10: Expr, p01: Expr) -> Expr:
    """Anchors with which signatures align n vertices, but for a probability of exp(-eta)."""
    return (2 * log(n) + eta) / signature_exponent(p11, p10, p01)
