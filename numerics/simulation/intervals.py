"""An interval for mean errors that allows for rare, clustered and skewed counts."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammainccinv, gammaincinv, ndtri, stdtrit

_TAIL = 0.025


def mean_interval(
    errors: NDArray[np.float64], *, rows: int, most: float, cluster: float = 1
) -> tuple[float, float]:
    """A 95% interval for the expectation of these counts.

    The total is treated as a gamma variate with the sample's mean and variance, as in Fay and
    Feuer's interval for a weighted sum of Poisson counts. The upper end allows for one more
    excess, as large as the largest seen, or up to twice that in a skewed sample. With many errors
    this nears Student's interval, and with few it nears the exact Poisson one.

    Parameters
    ----------
    rows
        n. The variance is never taken to be below that of n rows that err independently.
    most
        The largest count that is possible.
    cluster
        The mean size to allow for a burst of errors, where none has been seen.

    Examples
    --------
    >>> low, high = mean_interval(np.zeros(1000), rows=100, most=100)
    >>> low, round(high, 5)
    (0.0, 0.00369)
    """
    trials, total = len(errors), float(errors.sum())
    mean = total / trials
    if trials == 1:
        variance, unseen = total**2, max(total, cluster)
    else:
        widening = (stdtrit(trials - 1, _TAIL) / ndtri(_TAIL)) ** 2
        variance = max(trials * errors.var(ddof=1), total * (1 - mean / rows)) * widening
        excess, deficit = errors.max() - mean, max(mean - errors.min(), cluster)
        unseen = max(excess, 2 * excess - deficit, cluster)
    low = _quantile(gammaincinv, total, variance + (mean >= rows) * cluster**2) if total else 0.0
    high = _quantile(gammainccinv, total + unseen, variance + unseen**2)
    return min(low / trials, mean), min(max(high / trials, mean), float(most))


def _quantile(inverse: np.ufunc, mean: float, variance: float) -> float:
    return float(inverse(mean**2 / variance, _TAIL) * variance / mean)
