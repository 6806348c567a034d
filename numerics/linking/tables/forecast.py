"""How many records an estimator gets right: as measured, and as the Gaussian model has it."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import betaincinv

from ....theory.core.estimator import Estimator
from ...array_types import Floats
from ...estimators.density import information_density
from .canonical import gaussian_pairs
from .fitting import Fit
from .matching import Rule
from .overlap import Share
from .rehearsal import Outcomes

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
        What Gaussian tables of this size, with these correlations, give in a simulation.
    model_estimator
        The estimator of that simulation: for large tables, maximum row stands in for maximum
        likelihood.
    """

    accuracy: Share | None
    held_out: int
    model_accuracy: float
    model_estimator: Estimator


def forecast(
    outcomes: Outcomes | None, fit: Fit, rule: Rule, overlap: float, rng: np.random.Generator
) -> Forecast:
    """The forecast where a share `overlap` of the rows have partners."""
    rows, columns = fit.shape
    if rule.estimator == Estimator.MAX_LIKELIHOOD and rows * columns > _MAX_SIMULATED_SCORES:
        rule = replace(rule, estimator=Estimator.MAX_ROW)
    pairs = max(round(overlap * rows), 1)
    model = _model_accuracy(fit.form.rho, rule, fit.shape, pairs, rng), rule.estimator
    if outcomes is None:
        return Forecast(None, 0, *model)
    return Forecast(_predicted_share(outcomes.right, pairs), len(outcomes.right), *model)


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
    rho: Floats, rule: Rule, shape: tuple[int, int], pairs: int, rng: np.random.Generator
) -> float:
    rows, columns = shape
    if rule.estimator != Estimator.MAX_LIKELIHOOD:  # Rows do not compete, so a few will do.
        rows = pairs = min(pairs, _SIMULATED_PAIRS)
    runs = min(
        -(-_SIMULATED_PAIRS // pairs),
        _MAX_SIMULATIONS,
        1 + _MAX_SIMULATED_SCORES // (rows * columns),
    )
    right = []
    for _ in range(runs):
        a, b = gaussian_pairs(rho, rows + columns - pairs, rng)
        scores = information_density(a[:rows], np.r_[b[:pairs], b[rows:]], rho)
        right.extend(rule.decide(scores, np.arange(pairs)).columns == np.arange(pairs))
    return float(np.mean(right))
