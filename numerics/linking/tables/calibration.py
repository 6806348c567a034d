"""What the scores say about partners, and how many records have one, with the doubt in both.

A record's shortlist gives a few statistics, and the likelihood ratio of its having a partner is
taken to be log-linear in them. Three samples bear on the slopes: held-out records with their
partners among the candidates, the same records without them, and the real records, which are a
mixture of the two kinds. This is the likelihood of Anderson (1979, "Multivariate logistic
compounds"). Its posterior is drawn by differential evolution (ter Braak, 2006).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logsumexp

from ...array_types import Floats
from .fitting import Fit
from .scoring import Shortlist

DEPTH = 16
_WALKERS, _STEPS = 48, 120
# Scores have heavier tails than their model, so beyond a few nats they count logarithmically.
_LINEAR_NATS = 6
# Of a constant, the best score, its lead, and the log odds that a partner is off the list.
_PRIOR_MEAN = np.array([-0.4, 0.65, 0.1, -2.5])
_PRIOR_SPREAD = np.array([1.3, 0.35, 0.15, 2.0])
# The overlap is uniform on this range, and then clipped: none and all are both common.
_OVERLAPS = (-0.15, 1.5)
_SHARPNESSES = np.geomspace(0.1, 4, 30)
_HOPELESS = 0.01
# A record with one clear candidate and no second shows that lookalikes are rare. How many held-out
# records it is worth, like the priors above, was chosen on public data.
_CLEAR_NATS, _TESTS_A_CLEAR_RECORD = 3, 4


class Share(NamedTuple):
    """An estimate between 0 and 1, with its 95% interval."""

    estimate: float
    low: float
    high: float

    def __str__(self) -> str:
        interval = f" (95%: {self.low:.1%} to {self.high:.1%})" if self.low < self.high else ""
        return f"{self.estimate:.1%}{interval}"


@dataclass(frozen=True, eq=False)
class Calibration:
    """Draws from the posterior, one to a row of each array, and the overlap that they give.

    Attributes
    ----------
    slopes
        Of the log likelihood ratio, on a record's statistics.
    sharpness
        How much of a gap between two scores counts towards the odds between those candidates.
    unlisted
        The chance that a partner is not on the record's shortlist.
    apparent
        The share of the records that look as if they had a partner.
    real
        The share that have one. It is less by those whose lookalike is someone else.
    """

    slopes: Floats
    sharpness: Floats
    unlisted: Floats
    apparent: Floats
    real: Floats
    overlap: Share

    def ratios(self, shortlist: Shortlist, count: int) -> Iterator[Floats]:
        """For so many draws, each candidate's likelihood ratio, over the number of candidates."""
        gaps, statistics = _gaps(shortlist), _statistics(shortlist)
        for slopes, sharpness in zip(self.slopes[:count], self.sharpness, strict=False):
            within, totals = np.exp(sharpness * gaps), np.exp((statistics @ slopes).clip(-40, 40))
            yield within * (totals / within.sum(axis=1))[:, None]


def calibrate(fit: Fit, overlap: float | None, rng: np.random.Generator) -> Calibration:
    """The posterior, given the overlap if it is known."""
    records, width = fit.shape
    alone = Shortlist.stack(fit.held_out_shortlists)
    partnered = alone.beside(fit.true_scores[:, None]).first(DEPTH)
    listed = (partnered.columns == width) & (_gaps(partnered) > -2 * _LINEAR_NATS)
    samples = alone.first(DEPTH), partnered, fit.sample_shortlist.first(DEPTH)
    most = min(width / records, 1)
    statistics = list(map(_statistics, samples))
    draws = _posterior(statistics, listed.any(axis=1), most, overlap, rng)

    apparent = draws[:, -1]
    real = apparent
    if overlap is None:
        # Lookalikes that are too rare to have been among the held-out records' candidates.
        clear = np.count_nonzero(statistics[2] @ draws[:, :3].mean(axis=0) > _CLEAR_NATS)
        twins = rng.beta(0.5, len(alone.scores) + _TESTS_A_CLEAR_RECORD * clear, len(apparent))
        real = ((apparent - twins) / (1 - twins)).clip(min=0)
    share = _summary(apparent, most)
    last = np.s_[-_WALKERS:]
    sharpness = _sharpness(_gaps(partnered), listed, rng)
    return Calibration(
        draws[last, :3], sharpness, expit(draws[last, 3]), apparent[last], real[last], share
    )


def _summary(overlaps: Floats, most: float) -> Share:
    """The median, and an interval that the prior's weight on none and on all does not narrow."""
    estimate, low, high = np.quantile(overlaps, [0.5, 0.025, 0.975]).tolist()
    if len(between := overlaps[(overlaps > 0) & (overlaps < most * (1 - 1e-6))]):
        least, greatest = np.quantile(between, [0.05, 0.95]).tolist()
        low, high = min(low, least), max(high, greatest)
    return Share(estimate, low, high)


def _tempered(nats: Floats) -> Floats:
    return _LINEAR_NATS * np.arcsinh(nats / _LINEAR_NATS)


def _gaps(shortlist: Shortlist) -> Floats:
    return _tempered(shortlist.scores - shortlist.scores[:, :1])


def _statistics(shortlist: Shortlist) -> Floats:
    """A constant, the list's total likelihood ratio, and the lead of its best over the next few."""
    scores = shortlist.scores
    level = logsumexp(scores, axis=1) - np.log(shortlist.width)
    lead = scores[:, 0] - scores[:, 1:4].mean(axis=1) - 2 if shortlist.width > 3 else 0 * level
    return np.c_[np.ones(len(scores)), _tempered(np.c_[level, lead].clip(-100, 100))]


def _sharpness(gaps: Floats, listed: np.ndarray, rng: np.random.Generator) -> Floats:
    """Draws of the slope of a conditional logit, for which listed candidate is the partner."""
    gaps, listed = gaps[listed.any(axis=1)], listed[listed.any(axis=1)]
    odds = np.exp(_SHARPNESSES[:, None, None] * gaps)
    chances = odds[:, listed] / odds.sum(axis=2) + _HOPELESS / DEPTH
    log_posterior = np.log(chances).sum(axis=1) - (np.log(_SHARPNESSES / 1.1) / 0.3) ** 2 / 2
    return rng.choice(_SHARPNESSES, _WALKERS, p=np.exp(log_posterior - logsumexp(log_posterior)))


def _posterior(
    samples: list[Floats],
    listed: np.ndarray,
    most: float,
    overlap: float | None,
    rng: np.random.Generator,
) -> Floats:
    """Draws of the three slopes, the log odds of an unlisted partner, and the overlap."""
    statistics, (tested, _, records) = np.vstack(samples).T.astype(np.float32), map(len, samples)
    partners = np.s_[tested : 2 * tested]

    def shares(walkers: Floats) -> Floats:
        if overlap is None:
            return most * walkers[:, -1:].clip(0, 1)
        return np.full((len(walkers), 1), min(overlap, most))

    def log_density(walkers: Floats) -> Floats:
        slopes, share = walkers[:, :3].astype(np.float32), shares(walkers).astype(np.float32)
        unlisted = expit(walkers[:, 3:4]).astype(np.float32)
        on_list = np.exp((slopes @ statistics).clip(-40, 40))
        ratios = on_list + unlisted
        mixed = 1 - share + share * ratios
        terms = (
            np.where(listed, on_list[:, partners], unlisted),
            mixed[:, 2 * tested :],
            1 / (tested * (1 + ratios) + records * mixed),
        )
        prior = -(((walkers[:, :4] - _PRIOR_MEAN) / _PRIOR_SPREAD) ** 2).sum(axis=1) / 2
        allowed = (_OVERLAPS[0] < walkers[:, -1]) & (walkers[:, -1] < _OVERLAPS[1])
        total = prior + sum(np.log(term).sum(axis=1, dtype=float) for term in terms)
        return np.where(allowed, total, -np.inf)

    # The walkers start as the better of many draws from the prior.
    start = rng.normal(_PRIOR_MEAN, _PRIOR_SPREAD, (8 * _WALKERS, 4))
    start = np.c_[start, rng.uniform(*_OVERLAPS, len(start))]
    walkers, densities, history = start, log_density(start), []
    for step in range(_STEPS):
        if step in (0, _STEPS // 5, _STEPS // 3):  # Stragglers would take long to arrive.
            order = np.argsort(-densities)[:_WALKERS]
            near = order[densities[order] > densities[order[_WALKERS // 2]] - 4] if step else order
            walkers, densities = (own[np.resize(near, _WALKERS)] for own in (walkers, densities))
        first, second = rng.integers(_WALKERS, size=(2, _WALKERS))
        stride = rng.choice([0.25, 0.6, 1], (_WALKERS, 1), p=[0.3, 0.6, 0.1])
        moved = walkers + stride * (walkers[first] - walkers[second])
        moved += rng.normal(0, 1e-3, moved.shape)
        found = log_density(moved)
        taken = found - densities > -rng.exponential(size=_WALKERS)
        walkers = np.where(taken[:, None], moved, walkers)
        densities = np.where(taken, found, densities)
        history.append(np.c_[walkers[:, :4], shares(walkers)])
    return np.vstack(history[_STEPS // 2 :])
