"""Matrices of scores from first principles: samples of them, and the errors of each estimator.

Users are numbered from 1, and user u's true partner is candidate u, for u up to k.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations, product
from typing import Any

import numpy as np
from flint import arb

from .small_matchings import false_mappings

MOST_PAIRS = 49
MOST_FEATURES = 12
SAMPLES = 6000

Weights = Callable[[int, int], float]


@dataclass(frozen=True)
class Planted:
    mu: float

    def scores(self, true: np.ndarray, rng: np.random.Generator, count: int) -> np.ndarray:
        weights = rng.standard_normal((count, *true.shape)) + self.mu * true
        return (weights**2 - (weights - self.mu) ** 2) / 2

    def log_generating_function(self, weights: np.ndarray) -> float:
        nodes, masses = np.polynomial.hermite_e.hermegauss(120)
        if abs(weights * self.mu).max(initial=0) > 8:
            raise NotImplementedError
        tilts = np.exp(weights[..., None] * (nodes**2 - (nodes - self.mu) ** 2) / 2)
        return float(np.log(tilts @ masses / masses.sum()).sum())


@dataclass(frozen=True)
class Features:
    correlations: tuple[float, ...]

    def scores(self, true: np.ndarray, rng: np.random.Generator, count: int) -> np.ndarray:
        total = np.zeros((count, *true.shape))
        for rho in self.correlations:
            left, right = (rng.standard_normal((count, size)) for size in true.shape)
            mixed = rho * left @ true + math.sqrt(1 - rho**2) * right
            x, y = left[:, :, None], np.where(true.any(axis=0), mixed, right)[:, None, :]
            # The density of y given x, over that of y alone.
            total += (y**2 - (y - rho * x) ** 2 / (1 - rho**2) - math.log(1 - rho**2)) / 2
        return total

    def log_generating_function(self, weights: np.ndarray) -> float:
        """The integrand is the exponential of a quadratic form, whose eigenvalues give the mean."""
        rows, total = len(weights), 0.0
        for rho in self.correlations:
            form = np.eye(sum(weights.shape))
            for (u, v), weight in np.ndenumerate(weights):
                residual, own = np.zeros((2, len(form)))
                residual[[u, rows + v]], own[rows + v] = (-rho, 1), 1
                form += weight * (np.outer(residual, residual) / (1 - rho**2) - np.outer(own, own))
            eigenvalues = np.linalg.eigvalsh(form)
            if abs(eigenvalues).min(initial=1) < 1e-5:
                raise NotImplementedError
            if eigenvalues.min(initial=1) < 0:
                return math.inf
            total -= (np.log(eigenvalues).sum() + weights.sum() * math.log(1 - rho**2)) / 2
        return total


def planted(mu: float) -> Planted:
    return Planted(mu)


def features(count: float, rho: Callable[[int], float]) -> Features | None:
    if count > MOST_FEATURES:
        raise NotImplementedError
    correlations = tuple(rho(i) for i in range(1, math.floor(count) + 1))
    return Features(correlations) if all(abs(value) < 1 for value in correlations) else None


def _shape(rows: float, columns: float) -> tuple[int, int]:
    shape = max(math.floor(rows), 0), max(math.floor(columns), 0)
    if shape[0] * shape[1] > MOST_PAIRS or max(shape) > MOST_PAIRS:
        raise NotImplementedError
    return shape


def matrix(entry: Weights, rows: float, columns: float) -> np.ndarray:
    shape = _shape(rows, columns)
    return np.array([entry(u + 1, v + 1) for u, v in np.ndindex(shape)], float).reshape(shape)


@lru_cache(maxsize=4)
def sampled(model: Any, k: float, shape: tuple[int, int], count: int) -> np.ndarray:
    """One matrix of scores for each outcome."""
    if not isinstance(model, Planted | Features):
        raise NotImplementedError
    true = np.eye(*shape) * (np.arange(1, shape[1] + 1) <= k)
    return model.scores(true, np.random.default_rng(shape), count)


def score(entry: Weights, k: float, a: float, b: float, model: Any, outcomes: Any) -> np.ndarray:
    weights = matrix(entry, a, b)
    return np.tensordot(sampled(model, k, _shape(a, b), len(outcomes)), weights)


def generating_function(entry: Weights, a: float, b: float, model: Any) -> float:
    if not isinstance(model, Planted | Features):
        raise NotImplementedError
    exponent = model.log_generating_function(matrix(entry, a, b))
    return math.exp(exponent)


def _all_matched(n: float, candidates: float, model: Any, outcomes: Any) -> np.ndarray:
    if not 1 <= n <= candidates or n % 1 or candidates % 1:
        raise NotImplementedError
    return sampled(model, n, _shape(n, candidates), len(outcomes))


def threshold_errors(tau: float, n: int, candidates: int, model: Any, outcomes: Any) -> np.ndarray:
    chosen = _all_matched(n, candidates, model, outcomes) >= tau
    return (chosen != np.eye(n, candidates)).sum(axis=(1, 2)) / 2


def max_row_errors(n: int, candidates: int, model: Any, outcomes: Any) -> np.ndarray:
    scores = _all_matched(n, candidates, model, outcomes)
    own = scores.diagonal(axis1=1, axis2=2)[:, :, None]
    return ((scores >= own).sum(axis=2) > 1).sum(axis=1)


def max_likelihood_errors(n: int, candidates: int, model: Any, outcomes: Any) -> np.ndarray:
    scores = _all_matched(n, candidates, model, outcomes)
    if math.perm(candidates, n) > 120:
        raise NotImplementedError
    mappings = np.array(list(permutations(range(candidates), n)))
    totals = scores[:, np.arange(n), mappings].sum(axis=2)
    wrong = (mappings != np.arange(n)).sum(axis=1)
    return (wrong * (totals == totals.max(axis=1, keepdims=True))).max(axis=1)


def best_false_score(n: int, candidates: int, model: Any, outcomes: Any) -> np.ndarray | None:
    scores, found = _all_matched(n, candidates, model, outcomes), false_mappings(n, candidates)
    if len(found) > 120:
        raise NotImplementedError
    return scores[:, np.arange(n), found].sum(axis=2).max(axis=1) if found else None


def best_chance_within(errors: float, n: int, candidates: int, model: Any) -> Any:
    """The mean of the most posterior mass that lies within that many errors of one estimate."""
    scores = _all_matched(n, candidates, model, range(SAMPLES))
    if candidates**n > 120:
        raise NotImplementedError
    mappings = np.array(list(permutations(range(candidates), n)))
    estimates = np.array(list(product(range(candidates), repeat=n)))
    totals = scores[:, np.arange(n), mappings].sum(axis=2)
    weights = np.exp(totals - totals.max(axis=1, keepdims=True))
    near = (mappings[:, None] != estimates).sum(axis=2) <= errors
    masses = (weights @ near).max(axis=1) / weights.sum(axis=1)
    return arb(masses.mean(), 3 / math.sqrt(SAMPLES))
