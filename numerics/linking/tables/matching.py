"""An estimator's decisions, with the option of leaving a record unmatched."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....theory.core.estimator import Estimator
from ...array_types import Floats, Indices
from ...estimators.classical import best_two, max_likelihood
from ...estimators.density import Density
from .fitting import Fit
from .overlap import Share


class Decisions(NamedTuple):
    """For each row: its column or -1 and that score, then the best other column and its score.

    `margins` is what the total score would lose if the row took that other column, and any row
    that holds it took this row's in exchange.
    """

    columns: Indices
    scores: Floats
    rivals: Indices
    rival_scores: Floats
    margins: Floats


@dataclass(frozen=True)
class Rule:
    """An estimator, and the score that a match must pass, if any."""

    estimator: Estimator
    floor: float | None

    def decide(self, scores: Density, rows: Indices) -> Decisions:
        """Run the estimator on all of the scores, and report on these rows."""
        best = best_two(scores.select(rows, slice(None)))
        holders = np.full(scores.shape[1] + 1, -1)
        if self.estimator == Estimator.MAX_LIKELIHOOD:
            matching = max_likelihood(scores, floor=self.floor)
            holders[matching[matching >= 0]] = np.flatnonzero(matching >= 0)
            columns = matching[rows]
        else:
            passed = best.scores[:, 0] >= (-np.inf if self.floor is None else self.floor)
            columns = np.where(passed, best.columns[:, 0], -1)
        other = np.arange(len(rows)), (best.columns[:, 0] == columns).astype(int)
        rivals, rival_scores = best.columns[other], best.scores[other]
        chosen = np.where(columns >= 0, scores.at(rows, columns), np.nan)
        held = holders[rivals]
        theirs = np.where(held >= 0, scores.at(held, rivals) - scores.at(held, columns), 0)
        return Decisions(columns, chosen, rivals, rival_scores, chosen - rival_scores + theirs)


def default_rule(estimator: Estimator, fit: Fit, overlap: Share, *, stated: bool) -> Rule:
    """Match where that is likelier than having no partner, at the top of the overlap's interval."""
    rows, columns = fit.shape
    if estimator == Estimator.THRESHOLD:
        return Rule(estimator, np.log(columns))
    most = (rows if estimator == Estimator.MAX_ROW else min(rows, columns)) - 0.5

    def even_odds(share: float) -> float:
        pairs = np.clip(share * rows, 0.5, most)
        taken = 0 if estimator == Estimator.MAX_ROW else pairs
        return float(np.log((rows - pairs) * (columns - taken) / pairs))

    if overlap.high * rows < most:
        return Rule(estimator, even_odds(overlap.high))
    if stated:
        return Rule(estimator, None)
    # Every record may have a partner, so refuse only scores well below any held-out pair's.
    true = fit.true_scores
    return Rule(estimator, min(even_odds(overlap.estimate), float(true.min() - true.std())))
