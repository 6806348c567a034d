"""The slope of measured errors against the size, to be set beside a boundary."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import hypot, isclose, isqrt, log
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...theory.core.estimator import Estimator
from ...theory.core.exact import Number
from ...theory.core.exceptions import InputError
from ..analysis.laws.slopes import (
    Errors,
    Slope,
    local_exponent,
    log_errors,
    scaled_model,
    slope_between,
)
from ..models.model import Model

if TYPE_CHECKING:
    from .summary import Summary

# The size and the trials of a quick slope. Small models are cheap, and their errors are noisier.
_QUICK_PLANTED = (1000, 400), (16_000, 60)
_QUICK_DATABASE = (400, 200), (3000, 30)
_QUICK_WIDE_DATABASE = (80, 40), (320, 12)
_WIDE = 16  # z


@dataclass(frozen=True)
class Scaling:
    """An estimator with n^alpha extra candidates, or none, and z log n features, or planted."""

    estimator: Estimator
    alpha: float | None = None
    z: float | None = None

    def model(self, n: Number, x: Number) -> Model:
        """The model of about that size, at that signal."""
        return scaled_model(n, x, alpha=self.alpha, z=self.z)

    def resembles(self, other: "Scaling") -> bool:
        """Whether they are the same but for the rounding of counts."""
        return self.estimator == other.estimator and all(
            mine == theirs
            if mine is None or theirs is None
            else isclose(mine, theirs, rel_tol=0.03, abs_tol=0.02)
            for mine, theirs in ((self.alpha, other.alpha), (self.z, other.z))
        )


class Measurement(NamedTuple):
    """The order of magnitude of the errors at one x, with its interval; -inf if none was seen."""

    x: float
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Series:
    """Slopes of log E d against log n between two sizes, or ratios log E d / log n at one."""

    setting: Scaling
    sizes: tuple[int, ...]
    points: list[Measurement]


def slope(runs: Iterable["Summary"]) -> Slope:
    """The least-squares slope of log E d against log n, with a 95% interval.

    The runs are the summaries of one estimator at two or more sizes, with one run at each. Errors
    that grow like n^(1−β) have the slope 1 − β. The interval covers the noise of the trials, and
    not the distance of these sizes from the limit.

    >>> from alignlimits.numerics import planted, sweep
    >>> found = slope(sweep([planted(n, x=2) for n in (100, 1000, 10_000)], "max-row", trials=50))
    >>> found.low < found.value < found.high, round(found.value, 1)
    (True, 0.8)
    """
    runs = list(runs)
    if len(names := {str(run.estimator) for run in runs}) > 1:
        raise InputError(f"A slope is of one estimator, not of {' and '.join(sorted(names))}.")
    if len({(run.model.kind, run.model.is_gaussian) for run in runs}) > 1:
        raise InputError("A slope is of one family of models, and these runs have several.")
    if len({run.n for run in runs}) < max(len(runs), 2):
        raise InputError("A slope needs runs at two or more sizes n, and only one run at each.")
    for run in runs:
        if run.mean_errors == 0:
            raise InputError(
                f"No trial at n = {run.n} made an error, so there is no slope. Run more trials, "
                "or leave that size out."
            )
    return fitted_slope([errors_of(run) for run in runs])


def fitted_slope(points: Sequence[Errors]) -> Slope:
    """`slope` for independent estimates of errors that are not 0.

    Their own intervals are combined by the method of variance estimates recovery (Zou and Donner).
    """
    sizes = np.array([log(point.n) for point in points])
    weights = (sizes - sizes.mean()) / (len(sizes) * sizes.var())
    means, *ends = np.array([[log_errors(value) for value in point[1:]] for point in points]).T
    shifts = (np.array(ends) - means)[:, weights != 0] * weights[weights != 0]
    value = float(weights @ means)
    return Slope(value, value - hypot(*shifts.min(axis=0)), value + hypot(*shifts.max(axis=0)))


def setting_of(summary: "Summary") -> Scaling:
    model, scale = summary.model, log(summary.model.n)
    alpha = log(model.extra) / scale if model.extra else None
    return Scaling(Estimator(summary.estimator), alpha, model.dims / scale if model.dims else None)


def quick_simulation(setting: Scaling, xs: Iterable[float], *, seed: int) -> list["Summary"]:
    """Trials at two sizes for each x: enough for a slope, in a few seconds."""
    from .running import sweep

    xs, summaries = list(xs), []
    database = _QUICK_WIDE_DATABASE if (setting.z or 0) > _WIDE else _QUICK_DATABASE
    for n, trials in _QUICK_PLANTED if setting.z is None else database:
        models = [setting.model(n, x) for x in xs]
        summaries += sweep(models, [setting.estimator], trials=trials, seed=seed)
    return summaries


def computed_slope(setting: Scaling, n: Number, x: float) -> Measurement:
    """The slope at size n from the exact law. Maximum likelihood has none, so its lower and upper
    bounds bracket the slope from √n to n."""
    if setting.estimator is not Estimator.MAX_LIKELIHOOD:
        value = 1 - local_exponent(setting.estimator, n, x, alpha=setting.alpha, z=setting.z)
        return Measurement(x, value, value, value)
    large = setting.model(n, x)
    small = setting.model(max(2, isqrt(large.n)), x)
    if small.n == large.n:
        raise InputError(f"n = {n} is too small for a slope of maximum likelihood here.")
    ends = (bracketed_errors(model, setting.estimator) for model in (small, large))
    return Measurement(x, *slope_between(*ends))


def measured_series(summaries: Iterable["Summary"]) -> list[Series]:
    """For each setting and x, the slope between the two largest sizes that made errors.

    Where there are not two such sizes, the ratio at each size, which nears its limit far more
    slowly. Runs of a user's own models and estimators are left out.
    """
    families: dict[Scaling, dict[float, dict[int, Summary]]] = {}
    for summary in summaries:
        if not (summary.model.is_gaussian and isinstance(summary.estimator, Estimator)):
            continue
        own = setting_of(summary)
        setting = next((known for known in families if known.resembles(own)), own)
        families.setdefault(setting, defaultdict(dict))[round(summary.x, 9)][summary.n] = summary
    found: dict[tuple[Scaling, tuple[int, ...]], list[Measurement]] = defaultdict(list)
    for setting, by_signal in families.items():
        for x, by_size in by_signal.items():
            erring = [by_size[n] for n in sorted(by_size) if by_size[n].mean_errors > 0]
            if len(erring) >= 2:
                small, large = erring[-2:]
                found[setting, (small.n, large.n)].append(Measurement(x, *slope([small, large])))
            else:
                for n, summary in by_size.items():
                    ratios = (log_errors(value) / log(n) for value in errors_of(summary)[1:])
                    found[setting, (n,)].append(Measurement(x, *ratios))
    return [Series(setting, sizes, points) for (setting, sizes), points in found.items()]


def errors_of(summary: "Summary") -> Errors:
    return Errors(summary.n, summary.mean_errors, summary.low, summary.high)


def sampled_errors(model: Model, trials: int, seed: int) -> Errors:
    """Of maximum likelihood, by importance sampling, with a 95% interval."""
    from .rare_events import rare_likelihood_errors

    found = rare_likelihood_errors(model, trials=trials, seed=seed)
    low, high = (max(1 + side * found.relative_error, 0) for side in (-1, 1))
    return Errors(model.n, found.value, found.value * Decimal(low), found.value * Decimal(high))


def bracketed_errors(model: Model, estimator: Estimator) -> Errors:
    """The best lower and upper bounds, with their geometric mean."""
    from ..analysis.bounds import Kind, error_bounds

    bounds = error_bounds(model, estimator, digits=4)
    low = max(bound.errors for bound in bounds if bound.kind is not Kind.UPPER)
    high = min((b.errors for b in bounds if b.kind is not Kind.LOWER), default=Decimal(model.n))
    return Errors(model.n, low.sqrt() * high.sqrt(), low, high)
