"""The errors of maximum likelihood, by the length of the cycle or path that they lie in."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ...theory.core.exact import Number
from ..models.model import Model, whole_number
from .trials import likelihood_trial


def errors_by_length(model: Model, *, trials: Number, seed: int = 0) -> dict[int, float]:
    """For each length that occurs, the mean number of users in cycles and paths of that length.

    >>> from alignlimits.numerics.models.model import planted
    >>> list(errors_by_length(planted(2, x=0.1), trials=20))
    [2]
    """
    count = whole_number("trials", trials, least=1)
    rng = np.random.default_rng(whole_number("seed", seed, least=0))
    lengths = np.concatenate([_lengths(*likelihood_trial(model, rng)) for _ in range(count)])
    return {int(l): float(l * k / count) for l, k in zip(*np.unique_counts(lengths), strict=True)}


def _lengths(estimate: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Each misaligned user is an edge from the true partner to the estimated one."""
    wrong = estimate != truth
    candidates, ends = np.unique_inverse(np.stack([truth[wrong], estimate[wrong]]))
    edges = coo_array((np.ones(wrong.sum()), tuple(ends)), shape=(len(candidates),) * 2)
    _, components = connected_components(edges, directed=False)
    return np.bincount(components[ends[0]])
