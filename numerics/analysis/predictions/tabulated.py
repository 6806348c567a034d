"""The laws of the scores for any two SciPy laws of weights, from a table."""

from functools import cached_property
from math import log, sqrt

import numpy as np
from scipy.special import logsumexp

from ....theory.core.exceptions import InputError
from ...array_types import Floats
from ...models.weights import CERTAIN, Law, WeightLaws
from .score_laws import LOG_ZERO, ScoreLaw, log_any

_BINS = 2000
_FREQUENCIES = np.geomspace(1e-7, 1e4, 300)


class TabulatedScores(ScoreLaw):
    """Weights are cut into narrow cells, each with one score and a probability under each law.

    The score need not be monotone in the weight. A weight that only one law has causes no error,
    and is left out.
    """

    def __init__(self, laws: WeightLaws, columns: int) -> None:
        scores, log_true, log_false = cells = _cells(laws, depth=min(3 * log(columns) + 20, 690))
        log_tilted = (log_true + log_false) / 2
        self.log_overlap = float(logsumexp([LOG_ZERO, *log_tilted]))
        tilted = np.exp(log_tilted - self.log_overlap)
        self.centre = float(tilted @ scores)
        self._deviations, self._tilted = scores - self.centre, tilted
        untied, noise = _untied(cells, tilted, laws.true.is_discrete, columns)
        self.spread = float(tilted @ self._deviations**2 + noise**2) ** 0.5
        self._scores, self._log_true, log_false = untied[:, np.argsort(untied[0])]
        self._true_totals = np.logaddexp.accumulate(self._log_true)
        self._false_totals = np.logaddexp.accumulate(log_false[::-1])

    def log_true_below(self, scores: Floats) -> Floats:
        return _running_total(scores, self._scores, self._true_totals)

    def log_false_above(self, scores: Floats) -> Floats:
        return _running_total(-scores, -self._scores[::-1], self._false_totals)

    def false_quantile(self, log_probability: float) -> float:
        return float(np.interp(log_probability, self._false_totals, self._scores[::-1]))

    def log_row_error(self, rivals: int) -> float:
        beaten = log_any(log(rivals) + self.log_false_above(self._scores))
        return float(logsumexp(self._log_true + beaten))

    def log_wins(self, lengths: Floats) -> Floats:
        """By Parseval's identity, from the characteristic function of the tilted law."""
        kernel = _FREQUENCIES / (0.25 + _FREQUENCIES**2)
        means = self._squared_transform ** lengths[:, None] @ kernel / kernel.sum()
        return 2 * lengths * self.log_overlap + np.log(means / 2)

    @cached_property
    def _squared_transform(self) -> Floats:
        ends = -12 * self.spread, 12 * self.spread
        masses, edges = np.histogram(self._deviations, _BINS, ends, weights=self._tilted)
        transform = np.exp(1j * np.outer(_FREQUENCIES, edges[:-1])) @ masses
        return np.asarray(abs(transform) ** 2, np.float64)


def _cells(laws: WeightLaws, depth: float) -> Floats:
    """Rows of scores, and of log probabilities under each law, out to tails of exp(−depth)."""
    both, deep = (laws.true, laws.false), np.exp(-np.arange(30, depth, 0.2))
    for law in both:
        if not law.is_discrete and law.quantile(0.499) == law.quantile(0.501):
            raise InputError(f"Floats cannot tell the weights of {law} apart.")
    tails = [law.quantile(deep, upper=upper) for law in both for upper in (False, True)]
    cuts = np.concatenate([laws.true.grid, laws.false.grid, *tails])
    cuts = cuts[np.isfinite(cuts)]
    # Many laws give no quantile far out, which would leave a gap between two distant laws.
    between = np.linspace(laws.true.quantile(0.5), laws.false.quantile(0.5), _BINS)
    if not laws.true.is_discrete:
        cuts = np.append(cuts, between)
    elif not (cuts % 1).any():
        cuts = np.append(cuts, between.round())
    cuts = np.unique(cuts)
    if laws.true.is_discrete:
        edges, weights = np.append(-np.inf, cuts), cuts
    else:
        edges, weights = cuts, (cuts[:-1] + cuts[1:]) / 2
    with np.errstate(all="ignore"):
        cells = np.array([laws.score(weights), *(np.log(_masses(law, edges)) for law in both)])
    return cells[:, np.isfinite(cells).all(axis=0) & (cells[0] < CERTAIN)]


def _masses(law: Law, edges: Floats) -> Floats:
    """Each cell's probability, from the nearer tail so that a tiny one keeps its digits."""
    below, above = law.method("cdf")(edges), law.method("sf")(edges)
    masses = np.where(below[1:] < 0.5, np.diff(below), -np.diff(above))
    if law.is_discrete:
        return masses
    # In a cell that is very narrow for this law, the difference is all rounding.
    narrow = masses < 1e-7 * np.minimum(below[1:], above[:-1])
    by_density = np.exp(law.log_density((edges[:-1] + edges[1:]) / 2)) * np.diff(edges)
    return np.where(narrow, by_density, masses)


def _untied(cells: Floats, tilted: Floats, discrete: bool, columns: int) -> tuple[Floats, float]:
    """The cells with a little noise on each score that can tie, and the size of that noise.

    Noise breaks ties at random, as the estimator does. It is small beside the gaps between scores.
    """
    scores, group, counts = np.unique(cells[0].round(9), return_inverse=True, return_counts=True)
    shares = np.bincount(group, np.maximum(tilted, np.exp(cells[1])))
    tied = np.full(len(scores), True) if discrete else (counts > 8) & (shares > 1e-3)
    if not tied.any():
        return cells, 0.0
    gaps = np.diff(scores[tied & (shares > 1e-3)])
    # The noise is normal, out to where not one false pair of a row is expected.
    reach = sqrt(2 * log(columns) + 12)
    normal = np.linspace(-reach, reach, round(16 * reach))
    noise = gaps.min() / (3 * reach) if len(gaps) else 0.02
    if not discrete:  # Other scores may lie in the gaps.
        noise = min(noise, 0.3)
    atoms = np.full((3, len(scores)), -np.inf)
    atoms[0] = scores
    for row in (1, 2):
        np.logaddexp.at(atoms[row], group, cells[row])
    log_shares = -(normal**2) / 2 - logsumexp(-(normal**2) / 2)
    blurred = atoms[:, tied, None] + np.array([noise * normal, log_shares, log_shares])[:, None]
    return np.hstack([cells[:, ~tied[group]], blurred.reshape(3, -1)]), float(noise)


def _running_total(places: Floats, scores: Floats, log_totals: Floats) -> Floats:
    """A log total at any place. At a cell's own score, half of that cell has been added."""
    halfway = np.logaddexp(log_totals, np.append(-np.inf, log_totals[:-1])) - log(2)
    return np.interp(places, scores, halfway, LOG_ZERO, log_totals[-1])
