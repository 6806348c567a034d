"""R(Θ) for any matrix and any correlations, to a requested number of digits."""

from collections import Counter
from decimal import Decimal

from flint import arb, arb_mat
from sympy import Add, Dummy, Expr, ImmutableMatrix, exp

from ...theory.core.exceptions import InputError
from ...theory.gaussian.generating_function import (
    Correlations,
    Weights,
    blocks,
    feature_counts,
    from_determinant,
    log_generating_function,
    precision_matrix,
)
from .balls import enclose
from .digits import check_digits, round_ball, to_digits
from .precision import working_precision

MAX_USERS = 1_000

_SPARE_BITS = (128, 1024, 8192)


def evaluate_generating_function(
    weights: Weights, rho: Correlations, *, digits: int = 15, log: bool = False
) -> Decimal:
    """R(Θ), rounded to that many significant digits: infinite unless every P(Θ, ρᵢ) is positive
    definite. Entries are read exactly, and a block of Θ may join at most 1,000 users.

    Parameters
    ----------
    weights
        The matrix Θ: a list of rows, an array or a SymPy matrix.
    rho
        The correlation of each feature in canonical form, or of the only one.
    log
        Return log R, which keeps its digits where R is close to 1.

    Examples
    --------
    >>> evaluate_generating_function([[0.5, 0.5], [0.5, 0.5]], [0.6, -0.8], digits=5)
    Decimal('0.48000')
    >>> evaluate_generating_function([[4]], [0.1, 0.5])
    Decimal('Infinity')
    """
    check_digits(digits)
    parts = Counter(map(ImmutableMatrix, blocks(weights, MAX_USERS)))
    terms = {
        (part, value): copies * count
        for value, count in feature_counts(rho).items()
        for part, copies in parts.items()
        if value != 0
    }
    if any(part.free_symbols or value.free_symbols for part, value in terms):
        raise InputError("Θ and ρ must be numbers. log_generating_function takes symbols.")
    for spare in _SPARE_BITS:
        with working_precision(4 * digits + spare):
            total = _log_ball(terms)
            rounded = round_ball(total if log else total.exp(), digits)
        if rounded is not None:
            return rounded
    # No ball shows that P is exactly singular, or that log R is exactly zero.
    total = Add(*(count * log_generating_function(*term) for term, count in terms.items()))
    return to_digits(total if log else exp(total, evaluate=False), digits)


def _log_ball(terms: dict[tuple[ImmutableMatrix, Expr], int]) -> arb:
    """A ball around log R; NaN if the working precision cannot tell whether it is finite."""
    total, symbol = arb(0), Dummy()
    for (weights, rho), count in terms.items():
        precision = arb_mat(*[sum(weights.shape)] * 2)
        for place, entry in precision_matrix(weights, rho).todok().items():
            precision[place] = enclose(entry)
        determinant = _definite_determinant(precision)
        if determinant is None:
            return arb.pos_inf()
        one = from_determinant(symbol, precision.nrows(), Add(*weights.values()), rho)
        total += count * enclose(one, {symbol: determinant})
    return total


def _definite_determinant(matrix: arb_mat) -> arb | None:
    """The determinant of a symmetric matrix; None if it is surely not positive definite, and NaN
    if that is unsettled. It is positive definite if a corner and its Schur complement are.
    """
    if matrix.nrows() == 1:
        entry = matrix[0, 0]
        return entry if entry > 0 else None if entry <= 0 else arb.nan()
    rows, half = matrix.tolist(), matrix.nrows() // 2
    corner = arb_mat([row[:half] for row in rows[:half]])
    first = _definite_determinant(corner)
    if first is None or first.is_nan():
        return first
    cross = arb_mat([row[half:] for row in rows[:half]])
    rest = arb_mat([row[half:] for row in rows[half:]])
    second = _definite_determinant(rest - cross.transpose() * corner.solve(cross, nonstop=True))
    return None if second is None else first * second
