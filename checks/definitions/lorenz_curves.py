"""A uniform variable, and Lorenz curves from sorted outcomes."""

from typing import Any

import numpy as np
from flint import arb

# A variable's values on the tester's outcomes misplace a few of them, at each of its jumps.
MISPLACED_OUTCOMES = 12


def uniform(outcomes: Any) -> np.ndarray:
    return (outcomes + 0.5) / len(outcomes)


def lorenz(variable: Any, p: float) -> arb | None:
    values = np.sort(np.broadcast_to(variable(variable.outcomes), variable.outcomes.shape))
    if not 0 <= p <= 1 or np.isnan(values).any():
        return None
    shares = np.clip(p * len(values) - np.arange(len(values)), 0, 1)
    error = MISPLACED_OUTCOMES * abs(values).max() if variable.is_sampled else 1e-9
    return arb(float(shares @ values) / len(values), error / len(values))
