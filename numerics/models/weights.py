"""The laws of a planted matching's weights, when they are any two of SciPy's."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from ...theory.core.exceptions import InputError
from ..array_types import Floats

CERTAIN = 1e6
"""The score of a weight that only a true pair can have. No cycle of other scores outweighs it."""

_RESOLUTION = 2.0**-36
_LEAST_DISCRETE_TAIL = 1e-15
_LOG_ODDS = np.linspace(-30, 30, 1201)

# SciPy's random variables, such as `Normal()`, name some methods differently from its frozen laws.
_NEWER_NAMES = {"ppf": "icdf", "isf": "iccdf", "sf": "ccdf"}


@dataclass(frozen=True)
class Law:
    """A SciPy law on the real line.

    Attributes
    ----------
    recipe
        As JSON, its name with all its parameters, or with a fingerprint if SciPy has no such name.
    """

    recipe: str
    source: Any = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, role: str, source: Any) -> "Law":
        """The law of a frozen distribution or of a random variable, checked."""
        try:
            source = source.freeze() if hasattr(source, "freeze") else source
            if named := _parameters(source):
                source = _frozen(**named)
            law = cls("", source)
            points = law.quantile(np.linspace(0.01, 0.99, 99)[:, None])
            values = np.hstack([points, law.log_density(points), law.method("cdf")(points)])
        except (AttributeError, TypeError, ValueError):
            raise InputError(
                f"{role} must be a SciPy law of one number, such as scipy.stats.expon(scale=2)."
            ) from None
        if values.shape != (99, 3) or np.isnan(values).any():
            raise InputError(f"Each parameter of the law {role} must be one number in its range.")
        return cls(json.dumps(named or _fingerprinted(source, values)), source)

    @classmethod
    def from_recipe(cls, recipe: dict[str, Any]) -> "Law":
        """The law that a store names. One with a fingerprint can be compared, but not used."""
        if "fingerprint" in recipe:
            return cls(json.dumps(recipe))
        return cls.of("in the store", _frozen(**recipe))

    def __str__(self) -> str:
        parameters = json.loads(self.recipe)
        name, defaults = parameters.pop("name"), {"loc": 0, "scale": 1}
        shown = [
            f"{key}={value:g}" if key != "fingerprint" else value
            for key, value in parameters.items()
            if defaults.get(key) != value
        ]
        return f"{name}({', '.join(shown)})"

    def method(self, name: str) -> Callable[..., Any]:
        """A method by its name on a frozen distribution, such as "sf"."""
        if self.source is None:
            raise InputError(f"A store keeps the trials of {self}, but not the law itself.")
        return getattr(self.source, name, None) or getattr(
            self.source, _NEWER_NAMES.get(name, name)
        )

    @cached_property
    def is_discrete(self) -> bool:
        if hasattr(self.source, "dist"):
            return hasattr(self.source.dist, "pmf")
        return bool(np.all(self.method("logpdf")(self.method("ppf")([0.3, 0.5, 0.7])) == np.inf))

    def log_density(self, weights: ArrayLike) -> Floats:
        """The log of the density, or of the probability if the law is discrete."""
        return self.method("logpmf" if self.is_discrete else "logpdf")(weights)

    def quantile(self, chances: ArrayLike, *, upper: bool = False) -> Floats:
        """The weights with these chances of a lower one, or of a higher one if `upper`."""
        invert = self.method("isf" if upper else "ppf")
        safe = np.clip(chances, _LEAST_DISCRETE_TAIL, 1 - _LEAST_DISCRETE_TAIL)
        with np.errstate(all="ignore"):
            weights = np.array(invert(safe if self.is_discrete else chances), np.float64)
            lost = ~np.isfinite(weights)  # Many laws invert only 1 − p, which rounds to 1.
            if lost.any() and weights.shape == safe.shape:
                weights[lost] = invert(safe[lost])
        return weights

    def sample(self, shape: int | tuple[int, ...], rng: np.random.Generator) -> Floats:
        if hasattr(self.source, "rvs"):
            return np.asarray(self.source.rvs(size=shape, random_state=rng), np.float64)
        return np.asarray(self.method("sample")(shape, rng=rng), np.float64)

    def inside(self, weights: Floats) -> Floats:
        """The weights, moved off the ends of the support, where rounding may have put them."""
        low, high = map(float, self.method("support")())
        if not self.is_discrete:
            low, high = np.nextafter(low, high), np.nextafter(high, low)
        return np.clip(weights, low, high)

    @cached_property
    def grid(self) -> Floats:
        """Rising quantiles, evenly spaced in the log odds of their chance from −30 to 30."""
        tails = expit(-abs(_LOG_ODDS))
        lower, upper = tails[_LOG_ODDS < 0], tails[_LOG_ODDS >= 0]
        return self.inside(np.append(self.quantile(lower), self.quantile(upper, upper=True)))

    @property
    def grid_shares(self) -> Floats:
        """The probability that each point of the grid stands for."""
        densities = expit(_LOG_ODDS) * expit(-_LOG_ODDS)
        return densities / densities.sum()


@dataclass(frozen=True)
class WeightLaws:
    """The law of a true pair's weight, and that of every other pair's."""

    true: Law
    false: Law

    @classmethod
    def of(cls, true: Any, false: Any) -> "WeightLaws":
        if true is None or false is None:
            raise InputError("Give both laws of the weights: true and false.")
        laws = cls(Law.of("true", true), Law.of("false", false))
        if laws.true.is_discrete != laws.false.is_discrete:
            raise InputError("The laws true and false must be both continuous or both discrete.")
        return laws

    def score(self, weights: ArrayLike) -> Floats:
        """The log-likelihood ratio of each weight, from -inf to `CERTAIN`.

        Scores are rounded to 2⁻³⁶, so that they tie wherever the ratio is constant.
        """
        return np.minimum(self._log_ratio(weights), CERTAIN)

    def true_scores(self, n: int, rng: np.random.Generator) -> Floats:
        """The scores of n true pairs."""
        return self.score(self.true.inside(self.true.sample(n, rng)))

    def false_scores(self, shape: tuple[int, int], rng: np.random.Generator) -> Floats:
        """A matrix of scores of false pairs. SciPy's working arrays are kept small."""
        scores, height = np.empty(shape), max(2**16 // shape[1], 1)
        for band in np.split(scores, range(height, shape[0], height)):
            band[:] = self.score(self.false.inside(self.false.sample(band.shape, rng)))
        return scores

    def _log_ratio(self, weights: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            true, false = self.true.log_density(weights), self.false.log_density(weights)
            # Where both densities vanish no pair can be, and where both are infinite they tie.
            ratio = np.where(true == -np.inf, true, np.where(true == false, 0, true - false))
            if np.isnan(ratio).any():
                raise InputError(f"SciPy gives NaN for a density of {self.true} or {self.false}.")
            return np.round(ratio / _RESOLUTION) * _RESOLUTION

    @cached_property
    def information(self) -> float:
        """The Kullback–Leibler divergence of the true law from the false one, in nats."""
        if self.true.source is None or self.false.source is None:
            return np.nan
        weights, shares = self.true.grid, self.true.grid_shares
        if self.true.is_discrete:  # Each value stands for those since the last, if any are skipped.
            if weights[-1] - weights[0] < 10**6 and not (weights % 1).any():
                weights = np.arange(weights[0], weights[-1] + 1)
            weights = np.unique(weights)
            shares = np.diff(self.true.method("cdf")(weights), prepend=0)
        ratios = self._log_ratio(weights)
        # A quantile may round onto an end of the support, where the density vanishes.
        usable = (shares > 0) & (ratios > -np.inf)
        return max(float(np.average(ratios[usable], weights=shares[usable])), 0.0)

    @cached_property
    def direction(self) -> int:
        """1 if the score never falls as a false weight rises, -1 if it never rises, and else 0.

        It is judged at 1,201 quantiles of each law.
        """
        weights = np.union1d(self.true.grid, self.false.grid)
        scores = self.score(weights[np.isfinite(self.false.log_density(weights))])
        scores = np.maximum(scores, -1e300)
        steps, slack = np.diff(scores), 2 * _RESOLUTION + 1e-13 * abs(scores[1:])
        return 1 if (steps >= -slack).all() else -1 if (steps <= slack).all() else 0

    def false_score(self, chances: ArrayLike) -> Floats:
        """The scores that a false pair exceeds with these chances. They need a `direction`."""
        weights = self.false.quantile(chances, upper=self.direction > 0)
        return self.score(self.false.inside(weights))

    def false_tail(self, scores: ArrayLike) -> Floats:
        """The chance that a false pair reaches each score, by bisection of `false_score`."""
        scores = np.asarray(scores, np.float64)
        low, high = (np.full(scores.shape, end).view(np.int64) for end in (1e-300, 1.0))
        for _ in range(62):  # Positive floats sort as their bits do.
            middle = low + (high - low + 1) // 2
            reached = self.false_score(middle.view(np.float64)) >= scores
            low, high = np.where(reached, middle, low), np.where(reached, high, middle)
        return low.view(np.float64)


def _family(name: str) -> Any:
    """SciPy's family of laws of that name, or None."""
    from scipy import stats

    family = getattr(stats, name, None)
    return family if isinstance(family, stats.rv_continuous | stats.rv_discrete) else None


def _frozen(name: str, **parameters: float) -> Any:
    """SciPy's law of that name. It wants counts as integers, and larger numbers as floats."""
    whole = {key: int(v) for key, v in parameters.items() if v % 1 == 0 and abs(v) < 2**31}
    return _family(name)(**(parameters | whole))


def _parameters(source: Any) -> dict[str, Any] | None:
    """The name and parameters of a frozen law of SciPy's own, however they were given."""
    family = getattr(source, "dist", None)
    if family is None or type(_family(str(family.name))) is not type(family):
        return None
    defaults = {"loc": 0} if hasattr(family, "pmf") else {"loc": 0, "scale": 1}
    names = [*(family.shapes or "").replace(",", " ").split(), *defaults]
    given = defaults | dict(zip(names, source.args, strict=False)) | source.kwds
    if any(np.ndim(value) for value in given.values()):
        return None
    return {"name": family.name, **{name: float(given[name]) for name in names}}


def _fingerprinted(source: Any, values: Floats) -> dict[str, str]:
    law = Law("", source)
    values = np.concatenate([values.ravel(), law.grid, law.log_density(law.grid)])
    digits = " ".join(f"{value:.12g}" for value in values)
    name = type(getattr(source, "dist", source)).__name__
    return {"name": name, "fingerprint": blake2b(digits.encode(), digest_size=8).hexdigest()}
