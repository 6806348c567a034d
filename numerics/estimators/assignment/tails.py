"""Laws of planted weights, as the solver that draws them from the top down needs them.

A weight here is a score on a standard scale: a row's best false weight is about 4, and one unit
lower there are some tens of times as many.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol

import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri_exp

from ...array_types import Floats, Indices

if TYPE_CHECKING:
    from ...models.weights import WeightLaws

_RATES = np.geomspace(1e-40, 36, 5000)
_JITTER = 1e-9
_MANY_TIES = 100  # With so many a row, tied pairs lack a full matching once in e¹⁰⁰/n.


class Tails(Protocol):
    """The laws of true and false weights. A score is `zero + unit * weight`."""

    @property
    def zero(self) -> float: ...

    @property
    def unit(self) -> float: ...

    def draw_true(self, n: int, rng: np.random.Generator) -> Floats: ...

    def true_quantiles(self, z: Floats) -> Floats:
        """The true weights at these normal deviates."""
        ...

    def true_below(self, levels: Floats) -> Floats:
        """The chance that a true weight is below each level."""
        ...

    def rate(self, levels: Floats) -> Floats:
        """At least −log of the chance that a false weight is below each level."""
        ...

    def at_rate(self, rates: Floats) -> Floats:
        """The false weights at these rates."""
        ...

    def untied(self, rows: Indices, columns: Indices, weights: Floats) -> Floats:
        """The weights of these pairs, lowered by a trifle if they could tie."""
        ...


@dataclass(frozen=True)
class NormalTails:
    """Standard normal weights, with mean mu on the true pairs."""

    mu: float

    @property
    def zero(self) -> float:
        return -(self.mu**2) / 2

    @property
    def unit(self) -> float:
        return self.mu

    def draw_true(self, n: int, rng: np.random.Generator) -> Floats:
        return rng.normal(self.mu, 1, n)

    def true_quantiles(self, z: Floats) -> Floats:
        return self.mu + z

    def true_below(self, levels: Floats) -> Floats:
        return ndtr(levels - self.mu)

    def rate(self, levels: Floats) -> Floats:
        return -log_ndtr(levels)

    def at_rate(self, rates: Floats) -> Floats:
        return ndtri_exp(-rates)

    def untied(self, rows: Indices, columns: Indices, weights: Floats) -> Floats:
        return weights


@dataclass(frozen=True)
class TiedTails:
    """Random priorities, for laws under which every row has many pairs tied at the best score.

    Then those pairs hold a full matching, and maximum likelihood is a matter of breaking their
    ties. A false pair's priority is uniform, and it is tied if that is in the top `false_share`. A
    true pair is tied with the chance `true_share`, and then has a priority like theirs.
    """

    true_share: float
    false_share: float
    candidates: int
    zero: float = 0.0
    unit: float = 1.0

    def draw_true(self, n: int, rng: np.random.Generator) -> Floats:
        return self._true(rng.random(n))

    def true_quantiles(self, z: Floats) -> Floats:
        return self._true(ndtr(-z))

    def true_below(self, levels: Floats) -> Floats:
        return 1 - self._chance(levels) * self.true_share / self.false_share

    def rate(self, levels: Floats) -> Floats:
        return -np.log1p(-self._chance(levels))

    def at_rate(self, rates: Floats) -> Floats:
        return self._weight(-np.expm1(-rates))

    def untied(self, rows: Indices, columns: Indices, weights: Floats) -> Floats:
        return weights

    def _true(self, chances: Floats) -> Floats:
        return self._weight(chances * self.false_share / self.true_share)

    def _weight(self, chances: Floats) -> Floats:
        return 4 - chances * self.candidates / 9

    def _chance(self, levels: Floats) -> Floats:
        return np.clip((4 - levels) * 9 / self.candidates, 0, min(self.false_share, 0.999))


class MonotoneTails:
    """Any two laws whose likelihood ratio is monotone, for rows with so many candidates."""

    def __init__(self, laws: "WeightLaws", candidates: int) -> None:
        self.laws = laws
        scores = np.maximum.accumulate(laws.false_score(-np.expm1(-_RATES))[::-1])
        finite = np.unique(scores[scores > -np.inf])
        best, fourth = laws.false_score(np.minimum([1 / candidates, 4 / candidates], 0.5))
        if fourth == -np.inf or fourth >= best:  # Few are possible, or many are equal.
            best = max(best, finite[0]) if len(finite) else 0.0
            gaps = abs(finite[finite != best] - best)
            fourth = best - (gaps.min() if len(gaps) else 1.0)
        self.unit = 3 * float(best - fourth)
        self.zero = float(best) - 4 * self.unit
        self._false = self._standard(scores)
        true = self._standard(laws.score(laws.true.grid))
        rising = np.argsort(true, kind="stable")
        shares = laws.true.grid_shares[rising]
        self._true, self._true_below = true[rising], np.append(0, shares.cumsum())

    def draw_true(self, n: int, rng: np.random.Generator) -> Floats:
        return self._standard(self.laws.true_scores(n, rng))

    def true_quantiles(self, z: Floats) -> Floats:
        return self._true[self._true_below[1:-1].searchsorted(ndtr(z))]

    def true_below(self, levels: Floats) -> Floats:
        return self._true_below[self._true.searchsorted(levels)]

    def rate(self, levels: Floats) -> Floats:
        return _RATES[::-1][np.maximum(self._false.searchsorted(levels) - 1, 0)]

    def at_rate(self, rates: Floats) -> Floats:
        return self._standard(self.laws.false_score(-np.expm1(-rates)))

    def untied(self, rows: Indices, columns: Indices, weights: Floats) -> Floats:
        """The trifle is a hash of the pair alone, so that it cannot favour the true ones."""
        bits = (rows << 32 | columns).astype(np.uint64)
        for multiplier in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xD6E8FEB86659FD93):
            bits *= np.uint64(multiplier)
            bits ^= bits >> np.uint64(32)
        return weights - _JITTER * bits / 2.0**64

    def _standard(self, scores: Floats) -> Floats:
        return (scores - self.zero) / self.unit


@lru_cache(maxsize=256)
def monotone_tails(laws: "WeightLaws", candidates: int) -> Tails:
    """The tails of laws with a `direction`, for rows with so many candidates."""
    top = laws.false_score([1e-300])
    share = float(laws.false_tail(top)[0])
    if share * candidates < _MANY_TIES or not np.isfinite([*top, laws.information]).all():
        return MonotoneTails(laws, candidates)
    return TiedTails(min(share * float(np.exp(top[0])), 1.0), share, candidates)
