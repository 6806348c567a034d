"""The generating function R(Θ) = E exp⟨G, Θ⟩ of two independent databases (Section 4.2).

Θ weighs each pair of users: its rows are the users of one database and its columns those of the
other. Everything here is log R, which adds over features and over the blocks of Θ.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sympy import (
    Add,
    And,
    Expr,
    Matrix,
    MatrixBase,
    Piecewise,
    Rational,
    eye,
    factor,
    log,
    ones,
    oo,
    zeros,
)
from sympy.polys.matrices import DomainMatrix
from sympy.utilities.iterables import connected_components, iterable

from ..core.exact import Number, exact
from ..core.exceptions import InputError
from ..core.formula import formula

Weights = MatrixBase | Iterable[Iterable[Number]]
Correlations = Number | Iterable[Number]

MAX_EXACT_USERS = 200


def precision_matrix(weights: Weights, rho: Number) -> Matrix:
    """P(Θ, ρ) of Lemma 12, exactly. Tilted by Θ, one feature has precision P / (1 − ρ²).

    Its rows stand for the rows of Θ and then for the columns.

    Examples
    --------
    >>> precision_matrix([[0.5]], 0.5)
    Matrix([
    [ 7/8, -1/4],
    [-1/4,  7/8]])
    """
    matrix, value = weight_matrix(weights), _correlation(rho)
    rows, columns = matrix.shape
    users = rows + columns
    adjacency = zeros(rows).row_join(matrix).col_join(matrix.T.row_join(zeros(columns)))
    sums = adjacency * ones(users, 1)
    degrees = Matrix.from_dok(users, users, {(user, user): sums[user] for user in range(users)})
    return (1 - value**2) * eye(users) + value**2 * degrees - value * adjacency


def from_determinant(determinant: Expr, users: Expr | int, weight: Expr, rho: Expr) -> Expr:
    """log R of one feature from det P, the number of users on both sides and the sum of Θ."""
    return ((users - weight) * log(1 - rho**2) - log(determinant)) / 2


def blocks(weights: Weights, max_users: int | None = None) -> list[Matrix]:
    """The diagonal blocks of Θ (Lemma 13), without the users that have no weight.

    A block with more than `max_users` rows and columns together is refused.
    """
    matrix = weight_matrix(weights)
    rows, columns = matrix.shape
    edges = [(row, rows + column) for row, column in matrix.todok()]
    components = connected_components((list(range(rows + columns)), edges))
    if max_users is not None and (largest := max(map(len, components), default=0)) > max_users:
        raise InputError(f"A block of Θ joins {largest} users, past the limit of {max_users}.")
    return [
        matrix.extract(
            sorted(user for user in users if user < rows),
            sorted(user - rows for user in users if user >= rows),
        )
        for users in components
        if len(users) > 1
    ]


def log_generating_function(weights: Weights, rho: Correlations) -> Expr:
    """log R(Θ), exactly: infinite unless every P(Θ, ρᵢ) is positive definite.

    A block of Θ may join at most 200 users. `alignlimits.numerics.evaluate_generating_function`
    gives digits, and is much faster on large matrices.

    Parameters
    ----------
    weights
        The matrix Θ, of numbers or SymPy expressions.
    rho
        The correlation of each feature in canonical form, or of the only one.

    Examples
    --------
    >>> log_generating_function([[0.5, 0.5], [0.5, 0.5]], 0.5).equals(log(exact(0.75)) / 2)
    True
    >>> log_generating_function([[4]], [0.1, 0.5])
    oo
    """
    parts, features = blocks(weights, MAX_EXACT_USERS), feature_counts(rho).items()
    return Add(*(count * _one_feature(part, value) for part in parts for value, count in features))


def weight_matrix(weights: Any) -> Matrix:
    """Θ with exact entries, from a SymPy matrix, an array or a list of rows."""
    if isinstance(weights, MatrixBase):
        entries = weights.todok().items()
        return Matrix.from_dok(*weights.shape, {place: _real(entry) for place, entry in entries})
    rows = list(weights) if iterable(weights) else [weights]
    if not all(map(iterable, rows)):
        raise InputError("Θ must be a matrix: a list of rows, such as [[0.5, 0.5]].")
    table = [[_real(entry) for entry in row] for row in rows]
    if len(set(map(len, table))) > 1:
        raise InputError("The rows of Θ differ in length.")
    return Matrix(table)


def feature_counts(rho: Correlations) -> Counter[Expr]:
    """How many features have each correlation."""
    given: Any = rho if iterable(rho) else [rho]
    return Counter(map(_correlation, given))


def cycle_weights(l: int, nu: Expr, theta: Expr) -> Matrix:
    """Θ = ν((1 − θ)m₁ + θm₂) for two mappings of size l that form one cycle."""
    weights = even_path_weights(l, nu, theta)
    weights[:, 0] += weights[:, l]
    return weights[:, :l]


def even_path_weights(l: int, nu: Expr, theta: Expr) -> Matrix:
    """Θ = ν((1 − θ)m₁ + θm₂) for two mappings of size l that form one even path."""
    true = eye(l).row_join(zeros(l, 1))
    false = zeros(l, 1).row_join(eye(l))
    return nu * ((1 - theta) * true + theta * false)


def any_path_weights(edges: int, nu: Expr) -> Matrix:
    """Θ for a path of that many edges, odd or even, each of weight ν/2."""
    return even_path_weights((edges + 1) // 2, nu, exact("1/2"))[:, : edges // 2 + 1]


@formula(
    "pair",
    symbol=r"\log R([\nu])",
    source="Lemma 14",
    domain=lambda rho, nu: [rho > -1, rho < 1],
)
def log_pair(rho: Expr, nu: Expr) -> Expr:
    """log R of one feature for one pair of weight nu: the cumulant function of a false pair."""
    slack = 1 - rho**2 * (1 - nu) ** 2
    return Piecewise((((1 - nu) * log(1 - rho**2) - log(slack)) / 2, slack > 0), (oo, True))


def _one_feature(weights: Matrix, rho: Expr) -> Expr:
    precision = DomainMatrix.from_Matrix(precision_matrix(weights, rho)).to_dense()
    users, to_sympy = sum(weights.shape), precision.domain.to_sympy
    minors = []
    for size in range(1, users + 1):
        minors.append(to_sympy(precision[:size, :size].det()))
        if minors[-1].is_nonpositive:
            return oo
    finite = from_determinant(factor(minors[-1]), users, Add(*weights), rho)
    return Piecewise((finite, And(*(minor > 0 for minor in minors))), (oo, True))


def _real(value: Any) -> Expr:
    number = value if isinstance(value, Rational) else exact(value)
    if number.is_number and not number.is_real:
        raise InputError(f"{number} is not a finite real number.")
    return number


def _correlation(value: Number) -> Expr:
    rho = _real(value)
    if (rho**2 - 1).is_nonnegative:
        raise InputError(f"A correlation must lie strictly between -1 and 1, not {rho}.")
    return rho
