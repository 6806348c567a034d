"""An estimator's decisions, with the option of leaving a record unmatched."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....theory.core.estimator import Estimator
from ...array_types import Floats, Indices
from ...estimators.assignment.solving import solve
from ...estimators.classical import max_likelihood
from .calibration import DEPTH, Calibration
from .confidence import beliefs
from .fitting import Fit
from .scoring import Shortlist

_MOST_STORED = 2000**2
_BAYES_DRAWS = 8
# A row that must be matched gives way only if staying would cost the others this many nats.
_RELUCTANCE = 30


class Decisions(NamedTuple):
    """For each row: its column or -1 and that score, then the best other column and its score."""

    columns: Indices
    scores: Floats
    rivals: Indices
    rival_scores: Floats


@dataclass(frozen=True)
class Rule:
    """An estimator, the score that a match must pass, if any, and what the scores mean."""

    estimator: Estimator
    floor: float | None
    calibration: Calibration

    @property
    def exclusive(self) -> bool:
        """Whether rows compete, since each column is used once."""
        return self.estimator in (Estimator.MAX_LIKELIHOOD, Estimator.BAYES)

    def choose(self, shortlist: Shortlist) -> Indices:
        """Each row's column among those listed, or -1."""
        floor = -np.inf if self.floor is None else self.floor
        if self.estimator == Estimator.MAX_LIKELIHOOD:
            if self.floor is None:
                floor = np.median(shortlist.scores[:, -1]) - _RELUCTANCE
            return max_likelihood(shortlist.as_sparse(), floor=floor)
        if self.estimator == Estimator.BAYES:
            listed = shortlist.first(DEPTH)
            total = sum(beliefs(self.calibration, listed, _BAYES_DRAWS, exclusive=True))
            chances = np.where(listed.scores >= floor, total, 0) / _BAYES_DRAWS
            return max_likelihood(listed._replace(scores=chances).as_sparse(), floor=0.5)
        return np.where(shortlist.scores[:, 0] >= floor, shortlist.columns[:, 0], -1)

    def decide(self, fit: Fit) -> Decisions:
        """Run the estimator on the real records."""
        exact = self.estimator == Estimator.MAX_LIKELIHOOD
        columns = self._assign(fit) if exact else self.choose(fit.shortlist)
        shortlist, rows = fit.shortlist, fit.rows
        scores = fit.scorer.at(rows.a, rows.b[columns, None])[:, 0]
        other = np.arange(len(columns)), (shortlist.columns[:, 0] == columns).astype(int)
        rivals = np.c_[shortlist.columns[:, :2], np.full(len(columns), -1)][other]
        rival_scores = np.c_[shortlist.scores[:, :2], np.full(len(columns), -np.inf)][other]
        return Decisions(columns, np.where(columns >= 0, scores, np.nan), rivals, rival_scores)

    def _assign(self, fit: Fit) -> Indices:
        """The best matching; or, of a large blend, the best on the shortlists and then the rest."""
        rows, columns = fit.rows.a, fit.rows.b
        if density := fit.scorer.density(rows, columns):
            # The records are in random order already, and the solver's own shuffle would copy them.
            return solve(density, -np.inf if self.floor is None else self.floor)
        if len(rows) * len(columns) <= _MOST_STORED:
            return max_likelihood(fit.scorer.at(rows, columns[None]), floor=self.floor)
        chosen = self.choose(fit.shortlist)
        while self.floor is None:
            free = np.setdiff1d(np.arange(len(columns)), chosen)
            left = np.flatnonzero(chosen < 0)[: _MOST_STORED // max(len(free), 1)]
            if not (len(free) and len(left)):
                break
            found = max_likelihood(fit.scorer.at(rows[left], columns[None, free]))
            chosen[left] = np.where(found >= 0, free[found], -1)
        return chosen


def default_floor(
    estimator: Estimator, fit: Fit, calibration: Calibration, *, stated: bool
) -> float | None:
    """Match where that is likelier than having no partner, at the top of the overlap's interval."""
    (rows, columns), overlap = fit.shape, calibration.overlap
    if estimator in (Estimator.THRESHOLD, Estimator.BAYES):
        return float(np.log(columns)) if estimator == Estimator.THRESHOLD else None
    most = (rows if estimator == Estimator.MAX_ROW else min(rows, columns)) - 0.5

    def even_odds(share: float) -> float:
        pairs = np.clip(share * rows, 0.5, most)
        taken = 0 if estimator == Estimator.MAX_ROW else pairs
        return float(np.log((rows - pairs) * (columns - taken) / pairs))

    if overlap.high * rows < most:
        return even_odds(overlap.high)
    if stated:
        return None
    # Every record may have a partner, so refuse only scores well below any held-out pair's.
    true = fit.true_scores[~fit.looks_wrong]
    floor = min(even_odds(overlap.estimate), float(true.min() - true.std()))
    # Where all probably do, a record with a wild cell is best matched by elimination.
    return floor - 3 * float(true.std()) * (overlap.estimate * rows >= most)
