"""The hypotheses and phrases that these claims share."""

from sympy import Expr, log, symbols
from sympy.logic.boolalg import Boolean

from ...claims.evidence import Step
from ...claims.library.databases import FEATURES, among
from ...claims.methods import by_theorem

rho, nu, theta, tau, n, information = symbols("rho nu theta tau n I", real=True)

CANONICAL = [*FEATURES, "model = features[D, rho(i)]"]
INFORMATION = "I = sum(mutual_information(rho(i)), i, 1, D)"

# Gaussian databases in canonical form, whose D features carry the information I.
DATABASES = [*CANONICAL, INFORMATION]
# Any bound on the correlations serves as rho_max, and so their maximum does.
LARGEST = "forall i: rho(i)^2 <= rho_max^2"
CORRELATION = "-1 < rho < 1"
WEIGHTS = "forall u, v: defined(Theta(u, v))"


def mapping(w: str, b: str = "b", columns: str = "<= 1") -> list[str]:
    """That a matrix gives each of n users a candidate of their own, among b."""
    return [
        f"forall u, v: {w}(u, v)^2 = {w}(u, v)",
        f"forall u: {among('u', 'n')} implies sum({w}(u, v), v, 1, {b}) = 1",
        f"forall v: {among('v', b)} implies sum({w}(u, v), u, 1, n) {columns}",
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
