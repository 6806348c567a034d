"""The share of A's records that have a partner in B at all."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ...estimators.classical import best_two
from .fitting import Fit

_SAMPLE = 3000


class Share(NamedTuple):
    """An estimate between 0 and 1, with its 95% interval."""

    estimate: float
    low: float
    high: float

    def __str__(self) -> str:
        interval = f" (95%: {self.low:.1%} to {self.high:.1%})" if self.low < self.high else ""
        return f"{self.estimate:.1%}{interval}"


def estimate_overlap(fit: Fit) -> Share:
    """Compare the records' best scores with those of held-out records, with and without partners.

    This is a posterior median and interval. Half of the prior lies on the largest share that the
    tables' sizes allow, so records are taken to have partners until the data say otherwise.
    """
    bests: list[list[float]] = [[], [], []]
    for index, fold in enumerate(fit.folds):
        rows = np.r_[fold.a, fit.a[index : _SAMPLE : len(fit.folds)]]
        best = best_two(fold.form.scores(rows, fit.b)).scores[:, 0]
        alone, actual = np.split(best, [len(fold.a)])
        for found, scores in zip(
            bests, (alone, np.maximum(alone, fold.true_scores), actual), strict=True
        ):
            found.extend(scores)
    centre = (np.median(bests[0]) + np.median(bests[1])) / 2
    alone, partnered, actual = (expit(np.array(scores) - centre) for scores in bests)

    shares = np.linspace(0, min(len(fit.b) / len(fit.a), 1), 1001)
    mixtures = alone + shares[:, None] * (partnered - alone)
    # The last term allows for a kind of pair too rare to have been held out.
    variance = mixtures.var(axis=1) / len(alone) + _spread(actual) + 2 / len(alone) ** 2
    log_likelihood = (
        -((mixtures.mean(axis=1) - actual.mean()) ** 2 / variance + np.log(variance)) / 2
    )
    posterior = np.exp(log_likelihood - log_likelihood.max())
    posterior[-1] *= len(shares)
    quantiles = np.quantile(shares, [0.5, 0.025, 0.975], weights=posterior, method="inverted_cdf")
    return Share(*quantiles.tolist())


def _spread(values: np.ndarray) -> float:
    """The variance of a mean of values in [0, 1], which a few values that agree do not make 0."""
    return float(np.var(np.r_[values, 0, 1])) / len(values)
