"""Exact posterior chances of pairs, which are ratios of permanents, for a few rows."""

import numpy as np

from ..array_types import Floats
from ..runtime.compilation import compiled

_MOST_STATES = 2**20


def is_small(n: int, m: int) -> bool:
    """Whether n rows against m ≥ n columns can be solved exactly in a fraction of a second."""
    return n <= 16 and m << n <= _MOST_STATES


@compiled
def exact_posteriors(scores: Floats, floor: float) -> Floats:
    """Each pair's share of the total likelihood of all matchings. Some matching must be possible.

    This is the forward–backward algorithm. It passes over the columns, and its state is the set of
    rows that they have taken. Sums are kept as logarithms, so nothing cancels or overflows.
    """
    n, m = scores.shape
    before = np.full((m + 1, 1 << n), -np.inf)
    before[0, 0] = 0.0
    sizes = np.zeros(1 << n, np.int64)
    for taken in range(1, 1 << n):
        sizes[taken] = sizes[taken >> 1] + (taken & 1)
    for j in range(m):
        for taken in range(1 << n):
            total = before[j, taken]
            if total == -np.inf or (floor == -np.inf and n - sizes[taken] > m - j):
                continue
            before[j + 1, taken] = np.logaddexp(before[j + 1, taken], total)
            for i in range(n):
                if not taken >> i & 1:
                    more = taken | 1 << i
                    before[j + 1, more] = np.logaddexp(before[j + 1, more], total + scores[i, j])
    after, whole = np.zeros(1 << n), -np.inf
    for taken in range(1 << n):
        after[taken] = 0.0 if sizes[taken] == n else floor * (n - sizes[taken])
        whole = np.logaddexp(whole, before[m, taken] + after[taken])
    chances = np.zeros((n, m))
    for j in range(m - 1, -1, -1):
        for taken in range(1 << n):  # In rising order, so that each reads sets not yet updated.
            if before[j, taken] == -np.inf:
                continue
            for i in range(n):
                if not taken >> i & 1 and after[taken | 1 << i] > -np.inf:
                    rest = scores[i, j] + after[taken | 1 << i]
                    chances[i, j] += np.exp(before[j, taken] + rest - whole)
                    after[taken] = np.logaddexp(after[taken], rest)
    return chances
