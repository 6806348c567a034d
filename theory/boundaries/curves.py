"""The signal x = ζ / log n at which an estimator makes n^(1 - β) errors, and back.

There are n users and n^ν = n + n^α candidates, so that ν = max(1, α) in the limit. The boundaries
hold for a planted matching, and for databases of many weakly correlated features.
"""

from sympy import Expr, Max, Min, Piecewise, S, sqrt

from ..core.estimator import Estimator
from ..core.exact import Number, exact
from ..core.exceptions import InputError
from ..core.formula import formula

_ACHIEVABLE = "Tables 3.3, 3.4, 4.3 and 4.4"


def parabola(beta: Expr, nu: Expr) -> Expr:
    """x(β) where most errors are atypical true pairs, each with n^ν rivals."""
    return (sqrt(nu) + sqrt(beta)) ** 2


def parabola_beta(x: Expr, nu: Expr) -> Expr:
    return (sqrt(x) - sqrt(nu)) ** 2


def line(beta: Expr, nu: Expr) -> Expr:
    """x(β) where most errors are single false pairs, among n^ν rivals for each user."""
    return 2 * (nu + beta)


def line_beta(x: Expr, nu: Expr) -> Expr:
    return x / 2 - nu


def ellipse(beta: Expr) -> Expr:
    """x(β) where the misaligned users are each other's rivals."""
    return 1 + 2 * sqrt(beta * (1 - beta))


def ellipse_beta(x: Expr) -> Expr:
    return (1 - sqrt(x * (2 - x))) / 2


def vertical() -> Expr:
    """The x at which cycles of every length are equally likely."""
    return S(2)


def swap_line(beta: Expr) -> Expr:
    """x(β) where most errors are two users who swap partners."""
    return 1 + beta


def swap_line_beta(x: Expr) -> Expr:
    return x - 1


def threshold_parabola_beta(x: Expr, nu: Expr) -> Expr:
    return (x - nu) ** 2 / (4 * x)


@formula(
    "threshold-boundary",
    symbol="x",
    source=_ACHIEVABLE,
    domain=lambda beta, nu: [beta >= 0, nu >= 1],
)
def threshold_boundary(beta: Expr, nu: Expr) -> Expr:
    """The x = ζ / log n at which threshold testing makes n^(1 - beta) errors, with n^nu candidates.
    The balanced case is nu = 1."""
    return (sqrt(nu + beta) + sqrt(beta)) ** 2


@formula(
    "threshold-beta", symbol=r"\beta", source=_ACHIEVABLE, domain=lambda x, nu: [x >= 0, nu >= 1]
)
def threshold_beta(x: Expr, nu: Expr) -> Expr:
    """Threshold testing makes n^(1 - beta) errors at signal x log n, with n^nu candidates."""
    return Piecewise((0, x <= nu), (threshold_parabola_beta(x, nu), True))


@formula(
    "max-row-boundary", symbol="x", source=_ACHIEVABLE, domain=lambda beta, nu: [beta >= 0, nu >= 0]
)
def max_row_boundary(beta: Expr, nu: Expr) -> Expr:
    """The x = ζ / log n at which maximum row estimation makes n^(1 - beta) errors, with n^nu
    candidates. The balanced case is nu = 1."""
    return Piecewise((parabola(beta, nu), beta <= nu), (line(beta, nu), True))


@formula(
    "max-row-beta", symbol=r"\beta", source=_ACHIEVABLE, domain=lambda x, nu: [x >= 0, nu >= 0]
)
def max_row_beta(x: Expr, nu: Expr) -> Expr:
    """Maximum row estimation makes n^(1 - beta) errors at signal x log n, with n^nu candidates."""
    return Piecewise((0, x <= nu), (parabola_beta(x, nu), x <= 4 * nu), (line_beta(x, nu), True))


@formula("balanced-boundary", symbol="x", source=_ACHIEVABLE, domain=lambda beta: [beta >= 0])
def balanced_boundary(beta: Expr) -> Expr:
    """The x = ζ / log n at which maximum likelihood makes n^(1 - beta) errors, with n
    candidates."""
    return Piecewise(
        (ellipse(beta), 2 * beta < 1), (vertical(), beta <= 1), (swap_line(beta), True)
    )


@formula("balanced-beta", symbol=r"\beta", source=_ACHIEVABLE, domain=lambda x: [x >= 0])
def balanced_beta(x: Expr) -> Expr:
    """Maximum likelihood makes n^(1 - beta) errors at signal x log n, with n candidates. At x = 2
    beta jumps from 1/2 to 1, and this is its limit from above."""
    return Piecewise((0, x <= 1), (ellipse_beta(x), x < vertical()), (swap_line_beta(x), True))


@formula(
    "unbalanced-boundary",
    symbol="x",
    source=_ACHIEVABLE,
    domain=lambda beta, alpha: [beta >= 0, alpha >= 0],
)
def unbalanced_boundary(beta: Expr, alpha: Expr) -> Expr:
    """The x = ζ / log n at which maximum likelihood makes n^(1 - beta) errors, with n + n^alpha
    candidates."""
    return Piecewise(
        (ellipse(beta), (beta <= 1 - alpha) & (2 * beta < 1)),
        (vertical(), beta <= 1 - alpha),
        (parabola(beta, alpha), beta <= alpha),
        (line(beta, alpha), True),
    )


@formula(
    "unbalanced-beta",
    symbol=r"\beta",
    source=_ACHIEVABLE,
    domain=lambda x, alpha: [x >= 0, alpha >= 0],
)
def unbalanced_beta(x: Expr, alpha: Expr) -> Expr:
    """Maximum likelihood makes n^(1 - beta) errors at signal x log n, with n + n^alpha candidates.
    For alpha < 1/2 beta jumps at x = 2, and this is its limit from above."""
    unmatched = max_row_beta(x, alpha)
    return Piecewise((Min(balanced_beta(x), unmatched), x < vertical()), (unmatched, True))


@formula(
    "converse-boundary",
    symbol="x",
    source="Table 3.6",
    domain=lambda beta, alpha: [beta >= 0, beta <= 1, alpha >= 0],
)
def converse_boundary(beta: Expr, alpha: Expr) -> Expr:
    """The x = ζ / log n below which every estimator of a planted matching makes n^(1 - beta) errors
    or more, with n + n^alpha candidates. For n candidates take alpha = 0."""
    return Max(balanced_boundary(beta), parabola(beta, alpha))


@formula(
    "converse-beta",
    symbol=r"\beta",
    source="Table 3.6",
    domain=lambda x, alpha: [alpha >= 0, x >= 0, x < converse_boundary(1, alpha)],
)
def converse_beta(x: Expr, alpha: Expr) -> Expr:
    """No estimator of a planted matching has an error exponent above beta at signal x log n, with
    n + n^alpha candidates. For n candidates take alpha = 0."""
    unmatched = parabola_beta(x, alpha)
    return Piecewise(
        (0, x <= alpha), (Min(balanced_beta(x), unmatched), x < vertical()), (unmatched, True)
    )


def boundary(estimator: Estimator | str, beta: Number, alpha: Number | None = None) -> Expr:
    """x(β) of an estimator, with n + n^alpha candidates, or with n if alpha is None.

    >>> boundary("max-row", 1), boundary("max-likelihood", 1), boundary("max-likelihood", 1, 0.5)
    (4, 2, 3)
    """
    _refuse_negative(beta=beta, alpha=alpha)
    match Estimator(estimator):
        case Estimator.THRESHOLD:
            return threshold_boundary(beta, candidate_exponent(alpha))
        case Estimator.MAX_ROW:
            return max_row_boundary(beta, candidate_exponent(alpha))
        case Estimator.MAX_LIKELIHOOD | Estimator.BAYES:
            return balanced_boundary(beta) if alpha is None else unbalanced_boundary(beta, alpha)


def error_exponent(estimator: Estimator | str, x: Number, alpha: Number | None = None) -> Expr:
    """β(x) of an estimator, with n + n^alpha candidates, or with n if alpha is None.

    >>> error_exponent("threshold", 2), error_exponent("max-likelihood", 3, alpha=0.25)
    (1/8, 5/4)
    """
    _refuse_negative(x=x, alpha=alpha)
    match Estimator(estimator):
        case Estimator.THRESHOLD:
            return threshold_beta(x, candidate_exponent(alpha))
        case Estimator.MAX_ROW:
            return max_row_beta(x, candidate_exponent(alpha))
        case Estimator.MAX_LIKELIHOOD | Estimator.BAYES:
            return balanced_beta(x) if alpha is None else unbalanced_beta(x, alpha)


def _refuse_negative(**values: Number | None) -> None:
    for name, value in values.items():
        if value is not None and exact(value).is_negative:
            raise InputError(f"{name} must not be negative, but is {value}.")


def candidate_exponent(alpha: Number | None) -> Expr:
    """ν = max(1, α), where n + n^α candidates are about n^ν. None stands for n candidates.

    >>> candidate_exponent(None), candidate_exponent(0.5), candidate_exponent("3/2")
    (1, 1, 3/2)
    """
    return S.One if alpha is None else Max(1, exact(alpha))
