"""The matrices that cycles and paths reduce to, read off P itself."""

from dataclasses import dataclass

from sympy import Expr, Matrix

from ...theory.gaussian.generating_function import precision_matrix


def without_rows(weights: Matrix, rho: Expr) -> Matrix:
    """For Θ with equal row sums: the Schur complement of the rows in P, times their diagonal."""
    rows = weights.rows
    precision = precision_matrix(weights, rho)
    pivot, cross = precision[0, 0], precision[:rows, rows:]
    return pivot * precision[rows:, rows:] - cross.T * cross


def along_the_path(weights: Matrix, rho: Expr) -> Matrix:
    """P for a path that starts at the first column of Θ, with its users in the path's order."""
    rows, columns = weights.shape
    order = [rows + k // 2 if k % 2 == 0 else k // 2 for k in range(rows + columns)]
    return precision_matrix(weights, rho).extract(order, order)


@dataclass(frozen=True)
class Tridiagonal:
    """A symmetric tridiagonal matrix of any size, constant but for the two ends of its diagonal.

    The methods speak of size n + 1. Their arguments are the determinants, at sizes n and n − 1,
    of the matrix with no special ends.

    Attributes
    ----------
    first, last
        How far each end falls short of the rest of the diagonal.
    """

    diagonal: Expr
    beside: Expr
    first: Expr
    last: Expr

    @classmethod
    def like(cls, matrix: Matrix) -> "Tridiagonal":
        """The pattern of a matrix of size 3 or more, which must follow it."""
        diagonal, size = matrix[1, 1], matrix.rows
        pattern = cls(diagonal, matrix[0, 1], diagonal - matrix[0, 0], diagonal - matrix[-1, -1])
        if not (matrix - pattern.matrix(size)).expand().is_zero_matrix:
            raise ValueError("The matrix is not tridiagonal with a constant interior.")
        return pattern

    def matrix(self, size: int) -> Matrix:
        bands = {0: self.diagonal, 1: self.beside}
        matrix = Matrix(size, size, lambda i, j: bands.get(abs(i - j), 0))
        matrix[0, 0] -= self.first
        matrix[-1, -1] -= self.last
        return matrix

    def next_minor(self, longer: Expr, shorter: Expr) -> Expr:
        """The determinant with no special ends, by expansion along the last row."""
        return self.diagonal * longer - self.beside**2 * shorter

    def determinant(self, longer: Expr, shorter: Expr) -> Expr:
        """The determinant. It is linear in each end."""
        ends = self.first * self.last * shorter - (self.first + self.last) * longer
        return self.next_minor(longer, shorter) + ends

    def end_trace(self, longer: Expr, shorter: Expr) -> Expr:
        """The trace of the Schur complement of the interior, times the interior's determinant."""
        return 2 * longer - (self.first + self.last) * shorter
