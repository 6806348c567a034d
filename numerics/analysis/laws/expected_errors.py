"""Exact expected errors of threshold testing and maximum row estimation."""

from collections import Counter
from decimal import Decimal

import sympy
from flint import arb

from ....theory.core.estimator import Estimator
from ....theory.core.exact import Number, exact
from ....theory.core.exceptions import InputError
from ....theory.core.formula import Formula
from ....theory.gaussian.error_laws import planted_false_negative, planted_false_positive
from ....theory.gaussian.information import planted_mean
from ...evaluation.balls import enclose, truth
from ...models.model import Model, ModelKind, require_gaussian
from .quadratic_forms import Term, upper_tail
from .quadrature import settle
from .rows import database_row_error, planted_row_error

DIGITS = 8
MAX_DOUBLE_INTEGRAL_DIGITS = 50
LEAST_INFORMATION = sympy.Rational(1, 10**30)
MOST_INFORMATION = sympy.Integer(10**15)
MAX_DIMS = 10**30


def exact_errors(
    model: Model,
    estimator: Estimator | str,
    *,
    digits: int = DIGITS,
    threshold: Number | None = None,
) -> Decimal:
    """E d, the expected errors, rounded to that many significant digits.

    The result may lie far outside the range of a float; its `ln` and `log10` give log space.

    Parameters
    ----------
    estimator
        "threshold", or "max-row" on a planted matching or with equal correlations.
    threshold
        The threshold τ of threshold testing; by default log |V|.

    Examples
    --------
    >>> from alignlimits.numerics.models.model import database, planted
    >>> exact_errors(planted("1e100", x=1.5), "max-row", digits=6)
    Decimal('3.31109E+93')
    >>> exact_errors(database(1000, rho=[0.99, 0.999, 0.9999]), "threshold", digits=12)
    Decimal('103.407874250')
    """
    estimator = Estimator(estimator)
    require_in_range(model)
    if not has_exact_law(model, estimator):
        raise InputError(
            f"No exact law is known for {estimator.label} here; error_bounds brackets it."
        )
    if estimator is Estimator.MAX_ROW:
        if threshold is not None:
            raise InputError(f"Only threshold testing takes a threshold, not {estimator.label}.")
        return row_errors(model, model.columns - 1, digits)
    tau = sympy.log(model.columns) if threshold is None else exact(threshold)
    if not truth(abs(tau) <= MOST_INFORMATION):
        raise InputError("The threshold is past the limit of ±1e15.")
    return settle(lambda tolerance: threshold_errors(model, tau, tolerance), digits)


def has_exact_law(model: Model, estimator: Estimator | str) -> bool:
    """Whether `exact_errors` can answer."""
    if not model.is_gaussian:
        return False
    if Estimator(estimator) is Estimator.MAX_ROW:
        return len(squared_correlations(model)) <= 1
    return estimator == Estimator.THRESHOLD


def require_in_range(model: Model) -> None:
    """Refuse a signal or a number of features that is past the limits of the integrals."""
    require_gaussian(model, "An exact law or a bound")
    # SymPy would settle these comparisons itself, in floating point, and wrongly near ρ = 0.
    limits = (LEAST_INFORMATION, model.information), (model.information, MOST_INFORMATION)
    if not all(truth(sympy.Le(*pair, evaluate=False)) for pair in limits):
        raise InputError("The information is past the limits of 1e-30 to 1e15 nats.")
    if model.dims > MAX_DIMS:
        raise InputError("dims is past the limit of 1e30.")


def squared_correlations(model: Model) -> Counter[sympy.Expr]:
    """The number of features with each ρ² > 0. Signs and unrelated features change no error."""
    found: Counter[sympy.Expr] = Counter()
    for rho, count in model.correlations:
        if rho != 0:
            found[rho**2] += count
    return found


def largest_correlation(model: Model) -> sympy.Expr:
    """The largest |ρ|; 0 for a planted matching."""
    return sympy.sqrt(max(squared_correlations(model), default=0))


def enclose_at(formula: Formula, **values: sympy.Expr | int | arb) -> arb:
    """A formula at exact numbers or balls, which SymPy is not given to expand."""
    point = {k: v if isinstance(v, arb) else exact(v) for k, v in formula.bind(values).items()}
    return enclose(formula.expression, point)


def row_errors(model: Model, rivals: int, digits: int, share: float = 1) -> Decimal:
    """The expected errors if each user takes the best of the true partner and that many rivals.

    A database's correlations must be equal. The errors are multiplied by `share` before rounding.
    """
    dims = squared_correlations(model).total()
    if dims and digits > MAX_DOUBLE_INTEGRAL_DIGITS:
        raise InputError(
            f"Maximum row on databases is limited to {MAX_DOUBLE_INTEGRAL_DIGITS} digits."
        )

    def one_row(tolerance: arb) -> arb:
        if model.kind is ModelKind.PLANTED:
            return planted_row_error(enclose(planted_mean(model.information)), rivals, tolerance)
        return database_row_error(enclose(model.information), dims, rivals, tolerance)

    return settle(lambda tolerance: model.n * one_row(tolerance) * share, digits)


def threshold_errors(model: Model, tau: sympy.Expr, tolerance: arb) -> arb:
    """The mean of the expected numbers of false negatives and of false positives."""
    negative, positive = pair_errors(model, tau, tolerance)
    return model.n * (negative + (model.columns - 1) * positive) / 2


def pair_errors(model: Model, tau: sympy.Expr, tolerance: arb) -> tuple[arb, arb]:
    """The probabilities that a true pair scores below τ, and that a false pair reaches it."""
    if model.kind is ModelKind.PLANTED:
        return (
            enclose_at(planted_false_negative, zeta=model.information, tau=tau),
            enclose_at(planted_false_positive, zeta=model.information, tau=tau),
        )
    # A true pair's density is I + S, for a symmetric S; a false pair's is tilted by exp(−G).
    roots = [(enclose(r).sqrt(), dims) for r, dims in squared_correlations(model).items()]
    terms = [Term(rho, rho, dims) for rho, dims in roots]
    margin = enclose(model.information - tau)
    return (
        upper_tail(terms, margin, tolerance),
        upper_tail(terms, -margin, tolerance, tilt=1) / enclose(tau).exp(),
    )
