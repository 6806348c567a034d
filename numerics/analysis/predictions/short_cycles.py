"""The errors of maximum likelihood in short cycles, which the cavity method does not see.

The expected number of cycles of each length that beat the truth is known exactly. Far past the
threshold each of them is an error. Near it, a cycle is lost if a detour improves a stretch of it,
and such a detour exists once the running sum of the cycle's scores ranges too widely. That sum is
nearly a Brownian bridge, whose range has Kuiper's law.
"""

from math import exp, inf, log, log1p, pi, sqrt

import numpy as np
from scipy.optimize import brentq
from scipy.special import logsumexp

from ...array_types import Floats
from .score_laws import ScoreLaw

_LONGEST = 2000

# The widest range is 2 log n at the threshold, by Chernoff's bound on the detours. These three
# corrections to it were fitted to trials with Gaussian and with exponential weights.
_PER_SPREAD, _CONSTANT, _PER_LOG_ERROR = 1.36, 4.35, 4.13


def log_cycle_errors(law: ScoreLaw, n: int, other_errors: float) -> float:
    """log E d for the short cycles alone, where so many errors have other causes."""
    lengths = np.arange(2.0, min(n, _LONGEST) + 1)
    log_arrangements = lengths * log(n) + np.cumsum(np.log1p(-(lengths - 1) / float(n)))
    log_counts = log_arrangements + law.log_wins(lengths)
    widest = law.centre - 2 * law.log_overlap + _PER_SPREAD * law.spread + _CONSTANT

    def kept(log_errors: float) -> float:
        errors = other_errors + exp(log_errors)
        if errors >= n:
            return -inf
        # Each error offers more detours, and takes a user whom a cycle might have used.
        allowed = widest - _PER_LOG_ERROR * log1p(errors)
        log_narrow = _log_kuiper(allowed / (law.spread * np.sqrt(2 * lengths)))
        return float(logsumexp(log_counts + log_narrow - lengths * sqrt(errors / (n - errors))))

    few = log(1e-9)
    if kept(few) <= few:
        return kept(few)
    return float(brentq(lambda value: max(kept(value), few) - value, few, log(n), xtol=1e-6))


def _log_kuiper(widths: Floats) -> Floats:
    """The log probability that a standard Brownian bridge has a range below each width."""
    # Past 4 the probability is 1 to twelve digits, and below it this series converges fast.
    widths, orders = np.clip(widths, 1e-3, 4), np.arange(1, 12)[:, None]
    series = logsumexp(2 * np.log(orders) - (orders * pi / widths) ** 2 / 2, axis=0)
    return series + log(sqrt(2 * pi) * pi**2) - 3 * np.log(widths)
