"""Runs of the estimator on the real records, with held-out pairs slipped in among them."""

import math
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from ...array_types import Floats, Indices
from .features import ROWS_AT_ONCE
from .fitting import Fit
from .matching import Rule
from .scoring import Shortlist

# A rehearsal adds at most this share of candidates, so that it is hardly harder than the real run.
_CROWDING = 0.08
_MAX_REHEARSALS = 100
_MOST_RESCORED = 3 * 10**7


def rehearse(
    fit: Fit, rule: Rule, rng: np.random.Generator, progress: Callable[[float], None]
) -> np.ndarray:
    """Whether each held-out record is given its partner."""
    right, total = [], len(fit.true_scores)
    for real, held_out in islice(_batches(fit, rule.exclusive), _MAX_REHEARSALS):
        count, width = len(held_out.columns), held_out.width
        columns, scores, _ = held_out if real is None else Shortlist.stack([real, held_out])
        # Ties must not be settled by position.
        rows, names = rng.permutation(len(columns)), rng.permutation(width)
        chosen = rule.choose(Shortlist(names[columns[rows]], scores[rows], width))
        right.extend(chosen[np.argsort(rows)[-count:]] == names[-count:])
        progress(len(right) / total)
    return np.array(right)


def _batches(fit: Fit, exclusive: bool) -> Iterator[tuple[Shortlist | None, Shortlist]]:
    """The lists of the real records, if rows compete, and of a few held-out ones.

    The partners of those few are added to the candidates, in the same order.
    """
    size, folds = math.ceil(_CROWDING * max(fit.shape)), range(len(fit.folds))
    # Real records that are scored by another fit than the held-out ones crowd these out. That
    # costs a point or two, which large tables pay to save time; with kernels it can cost ten.
    rescore = fit.features == "kernel" or _cost(fit) <= _MOST_RESCORED
    for group in [[index] for index in folds] if rescore else [folds]:
        scorer = fit.folds[group[0]].scorer if rescore else fit.scorer
        real = None
        if exclusive:
            real = fit.shortlist
            if scorer is not fit.scorer:
                real = scorer.shortlist(fit.rows.a, fit.rows.b, real.columns.shape[1])
        own = [fit.folds[index] for index in group]
        partners = np.concatenate([fold.pairs[:, 1] for fold in own])
        among = np.vstack([fold.scorer.at(fold.pairs[:, 0], partners[None]) for fold in own])
        alone = Shortlist.stack([fit.held_out_shortlists[index] for index in group])
        for batch in np.array_split(np.arange(len(partners)), math.ceil(len(partners) / size)):
            added = real and _beside(real, fit.rows.a, partners[batch], scorer.at)
            yield added, alone.of_rows(batch).beside(among[np.ix_(batch, batch)])


def _cost(fit: Fit) -> float:
    """The work of scoring the real records under every fold, in scores of complete rows."""
    gaps = fit.scorer.gaussian.gaps_a_pair if fit.scorer.gaussian else 0
    columns = len(fit.scorer.agreement.a) if fit.scorer.agreement else 0
    return math.prod(fit.shape) * len(fit.folds) * (1 + columns / 4 + gaps + gaps**2 / 4)


def _beside(
    real: Shortlist, rows: Indices, added: Indices, at: Callable[[Indices, Indices], Floats]
) -> Shortlist:
    parts = []
    for start in range(0, len(rows), ROWS_AT_ONCE):
        band = np.s_[start : start + ROWS_AT_ONCE]
        parts.append(real.of_rows(band).beside(at(rows[band], added[None])))
    return Shortlist.stack(parts)
