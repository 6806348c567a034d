"""The hypotheses and phrases that these claims share."""

from sympy import symbols
from sympy.logic.boolalg import Boolean

from ...claims.library.databases import FEATURES, among
from ...claims.proofs.steps import by, have

rho, nu, theta, n = symbols("rho nu theta n", real=True)

CANONICAL = [*FEATURES, "model = features[D, rho(i)]"]
INFORMATION = "I = sum(mutual_information(rho(i)), i, 1, D)"

# Gaussian databases in canonical form, whose D features carry the information I.
DATABASES = [*CANONICAL, INFORMATION]
# Any bound on the correlations serves as rho_max, and so their maximum does.
LARGEST = "forall i: rho(i)^2 <= rho_max^2"
CORRELATION = "-1 < rho < 1"
# The databases at which most misprints are refuted.
EXISTS = have("defined(features[1, 1/2])", by("databases/exist", D=1, rho="1/2"))
WEIGHTS = "forall u, v: defined(Theta(u, v))"


def mapping(w: str, b: str = "b", columns: str = "<= 1") -> list[str]:
    """That a matrix gives each of n users a candidate of their own, among b."""
    return [
        f"forall u, v: {w}(u, v)^2 = {w}(u, v)",
        f"forall u: {among('u', 'n')} implies sum({w}(u, v), v, 1, {b}) = 1",
        f"forall v: {among('v', b)} implies sum({w}(u, v), u, 1, n) {columns}",
    ]


RHO = r"\(-1 < \rho_i < 1\)"


def correlation() -> list[Boolean]:
    """The conditions on rho."""
    return [rho > -1, rho < 1]
