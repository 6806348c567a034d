"""Densities, moments and integrals of Gaussian features, from first principles."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from sympy import Add, Expr, Matrix, Poly, S, Symbol, eye, log, oo, pi, symbols

Pair = tuple[int, int]


def log_normal_density(point: Sequence[Expr], covariance: Matrix | None = None) -> Expr:
    """Log-density of a centred normal vector, by default a standard one."""
    vector = Matrix(point)
    matrix: Matrix = eye(len(point)) if covariance is None else covariance
    form = vector.dot(matrix.inv() * vector)
    return -(form + len(point) * log(2 * pi) + log(matrix.det())) / 2


def log_likelihood_ratio(a: Expr, b: Expr, rho: Expr) -> Expr:
    """Log of a true pair's density over a false pair's, for one feature."""
    joint = log_normal_density([a, b], Matrix([[1, rho], [rho, 1]]))
    return joint - log_normal_density([a, b])


def log_integral(exponent: Expr, variables: Iterable[Symbol]) -> Expr:
    """log ∫ exp(exponent), for a quadratic with numbers as coefficients: oo if it diverges.

    It completes one square at a time, and takes no determinant.
    """
    total = S.Zero
    for variable in variables:
        square, linear, rest = map(Poly(exponent, variable).nth, (2, 1, 0))
        if square >= 0:
            return oo
        total += log(-pi / square) / 2
        exponent = rest - linear**2 / (4 * square)
    return total + exponent


class Databases:
    """One feature of every user of two databases, of which the listed pairs are true."""

    def __init__(self, shape: Pair, rho: Expr, true_pairs: Iterable[Pair] = ()) -> None:
        self.a = symbols(f"a:{shape[0]}", real=True)
        self.b = symbols(f"b:{shape[1]}", real=True)
        self.features = (*self.a, *self.b)
        self.rho = rho
        self.covariance = eye(len(self.features))
        for u, v in true_pairs:
            self.covariance[u, len(self.a) + v] = self.covariance[len(self.a) + v, u] = rho

    @cached_property
    def scores(self) -> Matrix:
        """The information density matrix G."""
        return Matrix([[log_likelihood_ratio(a, b, self.rho) for b in self.b] for a in self.a])

    def log_integrand(self, weights: Matrix) -> Expr:
        """The log of exp⟨G, Θ⟩ times the density of the features."""
        tilt = Add(*self.scores.multiply_elementwise(weights))
        return tilt + log_normal_density(self.features, self.covariance)

    def mean(self, polynomial: Expr) -> Expr:
        """The expectation of a polynomial in the features."""
        return Add(
            *(
                coefficient * self._moment([i for i, k in enumerate(powers) for _ in range(k)])
                for powers, coefficient in Poly(polynomial, *self.features).terms()
            )
        )

    def _moment(self, factors: list[int]) -> Expr:
        """Isserlis's theorem: the sum, over all pairings, of the products of covariances."""
        if not factors:
            return S.One
        first, *rest = factors
        return Add(
            *(
                self.covariance[first, other] * self._moment(rest[:i] + rest[i + 1 :])
                for i, other in enumerate(rest)
            )
        )
