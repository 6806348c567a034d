"""A method for identities between matrices."""

from sympy import Eq, MatrixExpr

from .evidence import Evidence, Verdict, step


def matrix_identity(left: MatrixExpr, right: MatrixExpr, *, because: str) -> Evidence:
    """Decide an identity in matrix symbols of any size, by cancelling each against its inverse.

    What does not cancel is undecided: this method never refutes.
    """
    cancels = (left - right).doit().expand().doit().is_ZeroMatrix
    verdict = Verdict.ARGUED if cancels else Verdict.UNDECIDED
    return Evidence(verdict, "matrix algebra", (step(because, Eq(left, right, evaluate=False)),))
