"""The symbols, hypotheses and steps that these claims share."""

from sympy import Expr, log, symbols
from sympy.logic.boolalg import Boolean

from ...claims.evidence import Step
from ...claims.methods import by_theorem

rho, nu, theta, tau, n, information = symbols("rho nu theta tau n I", real=True)

# Gaussian databases in canonical form, whose D features carry the information I.
DATABASES = [
    "D in integers",
    "D >= 1",
    "forall i: -1 < rho(i) < 1",
    "model = features[D, rho(i)]",
    "I = sum(mutual_information(rho(i)), i, 1, D)",
]

RHO = r"\(-1 < \rho_i < 1\)"
INFORMATIVE = r"\(I_{XY} > 0\)"
LOW_CORRELATION = r"\(\rho_{\max} \to 0\) (Condition 4)"


def correlation() -> list[Boolean]:
    """The conditions on rho."""
    return [rho > -1, rho < 1]


def features_add() -> Step:
    return by_theorem("Independence of the features", r"cumulants and \(\log R\) add over them.")


def bernoulli_gap(a: Expr, x: Expr) -> Expr:
    """By Lemma 51, for a > −1: not negative if 0 ≤ x ≤ 1, and not positive if x ≥ 1."""
    return log(1 + a * x) - x * log(1 + a)
