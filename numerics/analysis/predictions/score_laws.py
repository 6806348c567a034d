"""The laws of a true pair's score G and a false pair's score F, in floating point.

A score is a log-likelihood ratio, so tilting G by exp(−G/2) and F by exp(F/2) gives one law. It is
called the tilted law here. It is the law of the scores along a cycle that beats the truth.
"""

from abc import ABC, abstractmethod
from math import log, sqrt

import numpy as np
from flint import arb
from scipy.special import log_ndtr, ndtri_exp

from ...array_types import Floats
from ..laws.quadrature import settle
from ..laws.rows import planted_row_error

# Stands for log 0, so that differences of logarithms stay finite.
LOG_ZERO = -5000.0


class ScoreLaw(ABC):
    """What a prediction needs to know of a planted matching's two laws.

    Attributes
    ----------
    log_overlap
        The logarithm of Bhattacharyya's coefficient, E exp(F/2).
    centre, spread
        The mean and the standard deviation of the tilted law.
    """

    log_overlap: float
    centre: float
    spread: float

    @abstractmethod
    def log_true_below(self, scores: Floats) -> Floats:
        """log Pr[G < score]."""

    @abstractmethod
    def log_false_above(self, scores: Floats) -> Floats:
        """log Pr[F > score]."""

    @abstractmethod
    def false_quantile(self, log_probability: float) -> float:
        """The score that F exceeds with that probability."""

    @abstractmethod
    def log_row_error(self, rivals: int) -> float:
        """The log of the probability that one of so many false pairs outscores a true one."""

    @abstractmethod
    def log_wins(self, lengths: Floats) -> Floats:
        """The log of the probability that so many false pairs outscore as many true ones."""

    def log_ratio(self, n: int) -> float:
        """The log of the factor by which each further user multiplies the cycles that win."""
        return log(n) + 2 * self.log_overlap


class GaussianScores(ScoreLaw):
    """The dissertation's planted matching: G and F are normal, with means ±ζ and variance 2ζ."""

    def __init__(self, information: float) -> None:
        self.information = information
        self.log_overlap, self.centre, self.spread = -information / 4, 0.0, sqrt(2 * information)

    def log_true_below(self, scores: Floats) -> Floats:
        return log_ndtr((scores - self.information) / self.spread)

    def log_false_above(self, scores: Floats) -> Floats:
        return self.log_true_below(-scores)

    def false_quantile(self, log_probability: float) -> float:
        return -self.information - self.spread * float(ndtri_exp(log_probability))

    def log_row_error(self, rivals: int) -> float:
        mean = arb(self.spread)
        return float(settle(lambda error: planted_row_error(mean, rivals, error), 5).ln())

    def log_wins(self, lengths: Floats) -> Floats:
        return log_ndtr(-np.sqrt(lengths * self.information))


def log_difference(larger: Floats, smaller: Floats) -> Floats:
    """log(exp(larger) − exp(smaller))."""
    with np.errstate(divide="ignore"):
        gaps = np.log(-np.expm1(np.minimum(smaller - larger, 0)))
    return np.maximum(larger + gaps, LOG_ZERO)


def log_any(log_mean: Floats) -> Floats:
    """The log of the probability that a Poisson count with that log mean is not 0."""
    moderate = np.clip(log_mean, -30, 30)
    return np.where(log_mean < -30, log_mean, np.log(-np.expm1(-np.exp(moderate))))
