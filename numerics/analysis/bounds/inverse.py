"""The information at which the expected errors fall to a given number."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from math import exp, log

import sympy
from scipy.optimize import brentq

from ....theory.core.estimator import Estimator
from ....theory.core.exact import Number, exact
from ....theory.core.exceptions import InputError
from ....theory.gaussian.information import equal_correlation, mutual_information
from ...evaluation.digits import to_digits
from ...models.model import Model
from ..laws.expected_errors import DIGITS, has_exact_law
from .known import Kind, bounds_of_kind

# A target that is met with less information than this needs none to speak of.
_NEGLIGIBLE = 1e-12
_RELATIVE_ERROR = 1e-7


@dataclass(frozen=True)
class Needed:
    """The information, in nats, that an estimator needs.

    Attributes
    ----------
    information, x
        This much suffices; x is it over log n.
    at_least
        Less than this does not. It equals `information` where there is an exact law.
    """

    information: float
    x: float
    at_least: float


def information_needed(model: Model, estimator: Estimator | str, errors: Number) -> Needed:
    """The information at which the expected errors are that many, in a model of those sizes.

    The model's own signal is scaled up or down, and each feature keeps its share of it. Without
    an exact law, the best upper and lower bounds give a range.

    >>> from alignlimits.numerics.models.model import planted
    >>> round(information_needed(planted("1e6", x=1), "max-row", errors=1).x, 3)
    3.505
    """
    estimator, target = Estimator(estimator), exact(errors)
    if not target.is_positive:
        raise InputError(f"errors must be positive, not {errors}.")
    if estimator is not Estimator.THRESHOLD and target >= model.n:
        return Needed(0.0, 0.0, 0.0)
    goal = float(to_digits(target, 2 * DIGITS).ln())

    def crossing(kind: Kind, best: Callable[..., Decimal]) -> float:
        def excess(log_information: float) -> float:
            scaled = with_information(model, exact(f"{exp(log_information):.12g}"))
            found = [bound.errors for bound in bounds_of_kind(scaled, estimator, kind, DIGITS)]
            return float(best(found, default=Decimal(2 * model.n)).ln()) - goal

        return _falling_root(excess, start=log(log(model.columns) + abs(log(model.n) - goal)))

    if has_exact_law(model, estimator):
        enough = too_little = crossing(Kind.EXACT, min)
    else:
        # A bound may jump where its hypotheses start to hold, so stay on the safe side of a root.
        enough = crossing(Kind.UPPER, min) * (1 + 2 * _RELATIVE_ERROR)
        too_little = crossing(Kind.LOWER, max) * (1 - 2 * _RELATIVE_ERROR)
    return Needed(enough, enough / log(model.n), too_little)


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


def _falling_root(function: Callable[[float], float], start: float) -> float:
    """e to the root of a function that is positive to its left; 0 if it is negative throughout."""
    function = cache(function)
    low, high, step = start, start + 1, 1.0
    while function(high) > 0:
        low, high = high, high + 1
    while function(low) <= 0:
        if exp(low) < _NEGLIGIBLE:
            return 0.0
        low, high, step = low - step, low, 1.5 * step
    return exp(brentq(function, low, high, xtol=_RELATIVE_ERROR))
