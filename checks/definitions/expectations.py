"""Probabilities and means over the tester's equally likely outcomes.

Each is exact for random variables that the tester made up. For those of a model it is an estimate,
and so a ball that is many standard errors wide.
"""

from typing import Any

import numpy as np
from flint import arb

STANDARD_ERRORS = 7


def probability(event: Any) -> Any:
    happens = np.broadcast_to(event(event.outcomes), event.outcomes.shape)
    return estimated_share(happens) if event.is_sampled else float(happens.mean())


def estimated_share(happens: Any) -> arb:
    """A probability, from whether the event happens in each of some independent samples."""
    share, count = float(np.mean(happens)), len(happens)
    error = (share * (1 - share) / count) ** 0.5 + 3 / count
    return arb(share, STANDARD_ERRORS * error)


def mean(variable: Any) -> Any:
    values = np.broadcast_to(variable(variable.outcomes), variable.outcomes.shape).astype(float)
    if np.isnan(values).any():
        return None
    if not variable.is_sampled:
        return arb(values.mean(), 1e-9 * abs(values).mean() + 1e-13)
    squares = (values - values.mean()) ** 2
    # Where a few outcomes carry the variance, the sample says little of the mean or its existence.
    if squares.max() > 0.05 * squares.sum() > 0 and not np.all(values * 2 == np.round(values * 2)):
        raise NotImplementedError
    error = values.std() / len(values) ** 0.5 + 3 * max(abs(values).max(), 1e-9) / len(values)
    return arb(values.mean(), STANDARD_ERRORS * error + 30 / len(values) * (not values.any()))
