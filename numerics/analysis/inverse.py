"""The information at which the expected errors fall to a given number."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from math import exp, log

import sympy
from scipy.optimize import brentq

from ...theory.core.estimator import Estimator
from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError
from ...theory.gaussian.information import equal_correlation, mutual_information
from ..evaluation.digits import to_digits
from ..models.model import Model, require_gaussian
from .bounds.known import Kind, bounds_of_kind
from .laws.expected_errors import DIGITS, has_exact_law
from .laws.slopes import log_errors
from .predictions.predicted_errors import has_prediction, log_predicted_errors

# A target that is met with less information than this needs none to speak of.
_NEGLIGIBLE = 1e-12
_RELATIVE_ERROR = 1e-7
_PREDICTED_RELATIVE_ERROR = 1e-4


@dataclass(frozen=True)
class Needed:
    """The information, in nats, that an estimator needs.

    Attributes
    ----------
    information, x
        This much suffices; x is it over log n.
    at_least
        Less than this does not. It equals `information` where there is an exact law.
    predicted
        The information at which `predicted_errors` meets the target, for maximum likelihood on a
        planted matching; otherwise None. It is not a bound.
    """

    information: float
    x: float
    at_least: float
    predicted: float | None = None


def information_needed(model: Model, estimator: Estimator | str, errors: Number) -> Needed:
    """The information at which the expected errors are that many, in a model of those sizes.

    The model's own signal is scaled up or down, and each feature keeps its share of it. Without
    an exact law, the best upper and lower bounds give a range.

    >>> from alignlimits.numerics.models.model import planted
    >>> round(information_needed(planted("1e6", x=1), "max-row", errors=1).x, 3)
    3.505
    """
    require_gaussian(model, "Scaling the signal")
    estimator, target = Estimator(estimator), exact(errors)
    if not target.is_positive:
        raise InputError(f"errors must be positive, not {errors}.")
    if estimator is not Estimator.THRESHOLD and target >= model.n:
        return Needed(0.0, 0.0, 0.0, 0.0 if has_prediction(model, estimator) else None)
    goal = float(to_digits(target, 2 * DIGITS).ln())

    def by_bounds(kind: Kind, best: Callable[..., Decimal], default: float) -> float:
        def log_best(scaled: Model) -> float:
            found = [bound.errors for bound in bounds_of_kind(scaled, estimator, kind, DIGITS)]
            return log_errors(best(found)) if found else default

        return _crossing(model, log_best, goal, _RELATIVE_ERROR)

    if has_exact_law(model, estimator):
        enough = by_bounds(Kind.EXACT, min, goal)
        return Needed(enough, enough / log(model.n), enough)
    # A bound may jump where its hypotheses start to hold, so stay on the safe side of a root.
    enough = by_bounds(Kind.UPPER, min, goal + 1) * (1 + 2 * _RELATIVE_ERROR)
    too_little = by_bounds(Kind.LOWER, max, goal - 1) * (1 - 2 * _RELATIVE_ERROR)
    predicted = None
    if has_prediction(with_information(model, exact(enough or 1)), estimator):
        predicted = min(max(predicted_information(model, goal), too_little), enough)
    return Needed(enough, enough / log(model.n), too_little, predicted)


def predicted_information(model: Model, log_target: float) -> float:
    """The information at which the predicted log E d of maximum likelihood meets a target."""
    return _crossing(model, log_predicted_errors, log_target, _PREDICTED_RELATIVE_ERROR)


def with_information(model: Model, information: sympy.Expr) -> Model:
    """The same sizes with that much information, shared among the features as before."""
    factor = information / model.information
    correlations = tuple(
        (equal_correlation(information, count), count)
        if len(model.correlations) == 1
        else (equal_correlation(factor * mutual_information(rho), 1), count)
        for rho, count in model.correlations
    )
    return replace(model, information=information, correlations=correlations)


def _crossing(
    model: Model, log_errors_of: Callable[[Model], float], goal: float, tolerance: float
) -> float:
    def excess(log_information: float) -> float:
        return log_errors_of(with_information(model, exact(f"{exp(log_information):.12g}"))) - goal

    return _falling_root(excess, log(log(model.columns) + abs(log(model.n) - goal)), tolerance)


def _falling_root(function: Callable[[float], float], start: float, tolerance: float) -> float:
    """e to the root of a function that is positive to its left; 0 if it is negative throughout."""
    function = cache(function)
    low, high, step = start, start + 1, 1.0
    while function(high) > 0:
        low, high = high, high + 1
    while function(low) <= 0:
        if exp(low) < _NEGLIGIBLE:
            return 0.0
        low, high, step = low - step, low, 1.5 * step
    return exp(brentq(function, low, high, xtol=tolerance))
