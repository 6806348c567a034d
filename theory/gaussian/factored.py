"""P(Θ, ρ) and R(Θ) of one feature, in factors, for a person to read."""

from typing import NamedTuple

from sympy import Add, Dummy, Expr, Matrix, Mul, Pow, S, factor, log
from sympy.polys.matrices import DomainMatrix

from ..core.exceptions import InputError
from .generating_function import MAX_EXACT_USERS, from_determinant, precision_matrix


class Factored(NamedTuple):
    """R(Θ) is `value` where each of `conditions` is positive, and is infinite elsewhere."""

    precision: Matrix
    determinant: Expr
    value: Expr
    conditions: list[Expr]


def factored_generating_function(weights: Matrix, rho: Expr) -> Factored:
    """By Lemma 12, with Sylvester's criterion for P to be positive definite.

    >>> from sympy import Symbol
    >>> factored_generating_function(Matrix([[2]]), Symbol("rho")).determinant
    (rho - 1)**2*(rho + 1)**2
    """
    users = sum(weights.shape)
    if users > MAX_EXACT_USERS:
        raise InputError(f"Θ joins {users} users, past the limit of {MAX_EXACT_USERS}.")
    precision = precision_matrix(weights, rho)
    dense = DomainMatrix.from_Matrix(precision).to_dense()
    minors = [factor(dense.domain.to_sympy(dense[:k, :k].det())) for k in range(1, users + 1)]
    if any(minor.is_nonpositive for minor in minors):
        return Factored(precision.applyfunc(factor), minors[-1], S.Infinity, [])
    # log R is linear in the logarithms of these two bases, and their coefficients are the powers.
    determinant, r = Dummy(), Dummy()
    log_value = from_determinant(determinant, users, Add(*weights), r).expand(log=False)
    bases = {determinant: minors[-1], 1 - r**2: 1 - rho**2}
    value = Mul(*(Pow(base, factor(log_value.coeff(log(key)))) for key, base in bases.items()))
    conditions = list(dict.fromkeys(minor for minor in minors if not minor.is_positive))
    return Factored(precision.applyfunc(factor), minors[-1], value, conditions)
