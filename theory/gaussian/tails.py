"""Chernoff exponents of the four error events, for each pair of users that an event involves.

An event on δ pairs has probability at most exp(-δ · exponent). The exponents are homogeneous, so
the information and the threshold may both be given in units of log n.
"""

from sympy import Expr

from ..core.formula import formula


@formula(
    "atypicality-exponent",
    symbol=r"E_{\mathrm{atypical}}",
    source="Lemmas 5 and 20",
    domain=lambda information, tau: [information > 0, tau >= -information, tau <= information],
)
def atypicality_exponent(information: Expr, tau: Expr) -> Expr:
    """Exponent, for each pair, of true pairs averaging a log-likelihood ratio of at most tau."""
    return (information - tau) ** 2 / (4 * information)


@formula(
    "false-positive-exponent",
    symbol=r"E_{\mathrm{false}}",
    source="Lemmas 6 and 21",
    domain=lambda information, tau: [information > 0, tau >= -information, tau <= information],
)
def false_positive_exponent(information: Expr, tau: Expr) -> Expr:
    """Exponent of a false pair having a log-likelihood ratio of at least tau."""
    return (information + tau) ** 2 / (4 * information)


@formula(
    "misalignment-exponent",
    symbol=r"E_{\mathrm{misaligned}}",
    source="Lemmas 7 and 22",
    domain=lambda information: [information > 0],
)
def misalignment_exponent(information: Expr) -> Expr:
    """Exponent, for each misaligned pair, of a false mapping scoring as much as the true one."""
    return information / 2


@formula(
    "typical-misalignment-exponent",
    symbol=r"E_{\mathrm{typical}}",
    source="Lemma 8",
    domain=lambda information, tau: [information > 0, tau >= 0],
)
def typical_misalignment_exponent(information: Expr, tau: Expr) -> Expr:
    """Exponent, for each pair of a planted matching, of false pairs scoring as much as true pairs
    that average a log-likelihood ratio of at least tau."""
    return (information**2 + tau**2) / (2 * information)
