"""The expected errors of maximum likelihood on a planted matching, at any size."""

from math import exp, inf, log

import numpy as np

from ....theory.core.estimator import Estimator
from ....theory.core.exact import Number
from ....theory.core.exceptions import InputError
from ...models.model import Model, ModelKind
from ..bounds.sharp import swap_bound, union_bound
from ..laws.expected_errors import exact_errors, has_exact_law, require_in_range
from ..laws.slopes import log_errors, scaled_model
from .cavity import log_cavity_errors
from .score_laws import LOG_ZERO, GaussianScores, ScoreLaw
from .short_cycles import log_cycle_errors

PREDICTED_DIGITS = 3
MAX_USERS, MAX_CANDIDATES, MAX_INFORMATION = 10**120, 10**240, 10**12

# The logarithm of a share of the errors that is too small to matter.
_SLIGHT = log(1e-3)


def predicted_errors(model: Model, estimator: Estimator | str = "max-likelihood") -> float:
    """A prediction of E d, the expected errors. It is never a bound.

    Maximum likelihood is predicted for a planted matching with any laws, balanced or not, from the
    cavity equations and the short cycles. An estimator with an exact law gets that law's value.
    Errors below 1e-308 are 0.0.

    >>> from alignlimits.numerics.models.model import planted
    >>> round(predicted_errors(planted(10_000, x=1.5), "max-likelihood"))
    219
    """
    estimator = Estimator(estimator)
    if has_exact_law(model, estimator):
        return float(exact_errors(model, estimator))
    if estimator is not Estimator.MAX_LIKELIHOOD:
        raise InputError(f"There is no prediction for {estimator.label} here; sweep measures it.")
    return exp(log_predicted_errors(model))


def predicted_exponent(n: Number, x: Number, *, alpha: Number | None = None) -> float:
    """β of maximum likelihood at size n, from the slope of its predicted errors.

    Arguments are as in `scaled_model`.
    """
    small = scaled_model(n, x, alpha=alpha)
    large = scaled_model(small.n * 4, x, alpha=alpha)
    return 1 - (log_predicted_errors(large) - log_predicted_errors(small)) / log(4)


def has_prediction(model: Model, estimator: Estimator) -> bool:
    """Whether `log_predicted_errors` speaks of this model and estimator."""
    return estimator is Estimator.MAX_LIKELIHOOD and _obstacle(model) is None


def log_predicted_errors(model: Model) -> float:
    """log E d of maximum likelihood, which may lie outside the range of a float."""
    if obstacle := _obstacle(model):
        raise InputError(obstacle)
    if model.laws is not None:
        from .tabulated import TabulatedScores

        return _log_errors(TabulatedScores(model.laws, model.columns), model.n, model.extra)
    require_in_range(model)
    found = _log_errors(GaussianScores(float(model.information)), model.n, model.extra)
    # Where errors are rare these two bounds all but meet, and are better than any prediction.
    least, most = swap_bound(model, 6), union_bound(model, 6)
    return min(max(found, log_errors(least)), inf if most is None else log_errors(most))


def _obstacle(model: Model) -> str | None:
    if model.kind is not ModelKind.PLANTED:
        return (
            "Maximum likelihood is predicted only for a planted matching, whose scores are "
            "independent; sweep measures it on any model."
        )
    if model.n > MAX_USERS or model.columns > MAX_CANDIDATES:
        return "A prediction is limited to 1e120 users and 1e240 candidates."
    if model.is_gaussian and float(model.information) > MAX_INFORMATION:
        return "A prediction is limited to an information of 1e12 nats."
    return None


def _log_errors(law: ScoreLaw, n: int, extra: int) -> float:
    if law.log_overlap == LOG_ZERO and law.spread == 0:  # No weight is common to both laws.
        return -inf
    log_long = _log_long_errors(law, n, extra)
    return float(np.logaddexp(log_long, log_cycle_errors(law, n, exp(log_long))))


def _log_long_errors(law: ScoreLaw, n: int, extra: int) -> float:
    """The errors in long cycles, and in paths that end at an extra candidate."""
    log_ratio, guessing = law.log_ratio(n), law.log_row_error(n + extra - 1)
    if guessing > -exp(_SLIGHT) / 2:  # Hardly a user can be matched, by any estimator.
        return log(n) + guessing
    balanced = log_cavity_errors(law, n, 0, log_least=0) if log_ratio > 0 else -inf
    if extra == 0:
        return balanced
    single = log(n) + law.log_row_error(extra)
    least = max(balanced, single)
    # Longer paths add nothing if they are rare, if nearly every rival is an extra candidate, or
    # if there are far more errors than the paths could hold.
    if min(log_ratio, log(n) - log(extra), (log(extra) - balanced) / 2) < _SLIGHT:
        return least
    return max(least, log_cavity_errors(law, n, extra, log_least=least))
