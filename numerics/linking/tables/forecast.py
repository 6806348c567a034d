"""How many records an estimator gets right: as measured, and as the Gaussian model has it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from ....theory.core.estimator import Estimator
from ...array_types import Floats
from ...estimators.classical import best_two, max_likelihood
from ...estimators.density import information_density
from ...models.sampling import correlated_pairs
from .calibration import Share
from .fitting import Fit
from .matching import Rule

_SIMULATED_PAIRS = 1000
_MAX_SIMULATED_SCORES = 3000**2
_MAX_SIMULATIONS = 100


@dataclass(frozen=True)
class Forecast:
    """Of the records that have a partner, the share that are given the right one.

    Attributes
    ----------
    accuracy
        Measured on held-out known pairs, with a 95% interval for the share in this very run. None
        if there are no known pairs.
    held_out
        How many pairs it was measured on.
    model_accuracy
        What Gaussian tables of this size, with these correlations, give in a simulation. None
        if the tables are compared by text alone.
    model_estimator
        The estimator of that simulation: maximum likelihood stands in for Bayes, and for large
        tables maximum row stands in for both.
    """

    accuracy: Share | None
    held_out: int
    model_accuracy: float | None
    model_estimator: Estimator


def forecast(right: np.ndarray | None, fit: Fit, rule: Rule, rng: np.random.Generator) -> Forecast:
    """The forecast, from whether each held-out record was given its partner."""
    (rows, columns), estimator = fit.shape, rule.estimator
    if rule.exclusive:
        large = rows * columns > _MAX_SIMULATED_SCORES
        estimator = Estimator.MAX_ROW if large else Estimator.MAX_LIKELIHOOD
    pairs, model = max(round(rule.calibration.overlap.estimate * rows), 1), None
    if gaussian := fit.scorer.gaussian:
        model = _model_accuracy(gaussian.form.rho, estimator, rule.floor, fit.shape, pairs, rng)
    if right is None:
        return Forecast(None, 0, model, estimator)
    return Forecast(_predicted_share(right, pairs), len(right), model, estimator)


def _predicted_share(right: np.ndarray, pairs: int) -> Share:
    """Clopper and Pearson's interval, widened for the luck of the real run.

    Both kinds of pair count for half their number: wrong matches tend to come two at a time, and
    each held-out pair also trains the others' forms.
    """
    share = float(right.mean())
    size = 1 / (2 / len(right) + 2 / pairs)
    hits, misses = share * size, (1 - share) * size
    low = betaincinv(hits, misses + 1, 0.025) if hits else 0
    high = betaincinv(hits + 1, misses, 0.975) if misses else 1
    return Share(share, float(low), float(high))


def _model_accuracy(
    rho: Floats,
    estimator: Estimator,
    floor: float | None,
    shape: tuple[int, int],
    pairs: int,
    rng: np.random.Generator,
) -> float:
    rows, columns = shape
    if estimator != Estimator.MAX_LIKELIHOOD:  # Rows do not compete, so a few will do.
        rows = pairs = min(pairs, _SIMULATED_PAIRS)
    runs = min(
        -(-_SIMULATED_PAIRS // pairs),
        _MAX_SIMULATIONS,
        1 + _MAX_SIMULATED_SCORES // (rows * columns),
    )
    right = []
    for _ in range(runs):
        a, b = correlated_pairs(rho, rows + columns - pairs, rng)
        scores = information_density(a[:rows], np.r_[b[:pairs], b[rows:]], rho)
        if estimator == Estimator.MAX_LIKELIHOOD:
            chosen = max_likelihood(scores, floor=floor)[:pairs]
        else:
            best = best_two(scores)
            passed = best.scores[:, 0] >= (-np.inf if floor is None else floor)
            chosen = np.where(passed, best.columns[:, 0], -1)
        right.extend(chosen == np.arange(pairs))
    return float(np.mean(right))
