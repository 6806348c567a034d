"""The weights of the Gaussian score and of agreement, as held-out pairs would have them."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from ...array_types import Floats
from .agreement import Agreement
from .fitting import MANY_DECOYS, Fit, HeldOut
from .scoring import Scorer, softened

_MOST_PAIRS = 300
_RIVALS = 20
_PRIOR_SPREAD = 0.3
# A known pair is taken to be wrong or hopeless this often, so that one such cannot set the weights.
_HOPELESS = 0.02
# Where no column is copied, a blend must beat the Gaussian score by so many nats a pair.
_CLEAR_GAIN = 0.05
_NEGLIGIBLE_WEIGHT = 0.02


def blended(fit: Fit, agreement: Agreement | None, is_text: np.ndarray, *, optional: bool) -> Fit:
    """The fit with agreement added, unless that is optional and no clear gain.

    The Gaussian score, the shared numbers and the shared texts get one weight each. These make
    held-out partners likeliest among their rivals, as in a conditional logit (McFadden, 1974).
    """
    if agreement:
        fit = _with_agreement(fit, agreement)
    # Which of a scorer's weights each of the three sets.
    parts = np.array([np.r_[1, 0 * is_text], np.r_[0, ~is_text], np.r_[0, is_text]], float)
    parts = parts[[fit.scorer.gaussian is not None, (~is_text).any(), is_text.any()]]
    leads, count = _leads(fit, parts)
    # Both scores of the numbers count the same evidence, so they begin with half a weight each.
    of_numbers = ~parts[:, 1:][:, is_text].any(axis=1)
    prior = np.where(of_numbers, 1 / max(of_numbers.sum(), 1), 1)
    weights, loss = _best_weights(leads, count, prior, [(0, 2)] * len(parts))
    if optional:
        alone = _best_weights(leads[..., :1], count, np.ones(1), [(0, 2)])[1]
        if alone - loss < max(_CLEAR_GAIN * len(leads), 2):
            return _changed(fit, agreement=None)
    if weights.max() < _NEGLIGIBLE_WEIGHT:
        weights = prior
    weights = np.where(weights < _NEGLIGIBLE_WEIGHT, 0, weights) @ parts
    fit = _changed(fit, weights=weights)
    if not weights[1:].any():
        fit = _changed(fit, agreement=None)
    return _changed(fit, offset=-fit.excess())


def _with_agreement(fit: Fit, agreement: Agreement) -> Fit:
    known = fit.rows.known[: 2 * len(fit.true_pairs)]
    likelihoods = agreement.likelihoods(known)
    whole, folds = agreement.fitted(likelihoods), []
    for fold in fit.folds:
        own = agreement.fitted(likelihoods[:, ~np.isin(known[:, 0], fold.pairs[:, 0])])
        folds.append(HeldOut(replace(fold.scorer, agreement=own), fold.pairs))
    return replace(fit, scorer=replace(fit.scorer, agreement=whole), folds=folds)


def _changed(fit: Fit, **changes: object) -> Fit:
    folds = [HeldOut(replace(fold.scorer, **changes), fold.pairs) for fold in fit.folds]
    return replace(fit, scorer=replace(fit.scorer, **changes), folds=folds)


def _leads(fit: Fit, parts: Floats) -> tuple[Floats, int]:
    """By pair, rival and part, how far the rival is ahead of the partner; and how many decoys."""
    decoys, leads = fit.rows.decoys(MANY_DECOYS), []
    for fold in fit.folds:
        pairs = fold.pairs[: -(-_MOST_PAIRS // len(fit.folds))]
        own = np.stack([_part(fold.scorer, part, pairs, decoys) for part in parts], axis=2)
        own[pairs[:, 1:] == decoys] = -1e3
        leads.append(own)
    leads = np.concatenate(leads)
    # Only the decoys that some part, or their sum, ranks high can matter.
    ranks = -np.concatenate([leads, leads.sum(axis=2, keepdims=True)], axis=2)
    count = min(_RIVALS, len(decoys))
    cuts = np.partition(ranks, count - 1, axis=1)[:, count - 1 : count]
    kept = np.argsort((ranks - cuts).min(axis=2), axis=1)[:, : count * ranks.shape[2], None]
    return np.take_along_axis(leads, kept, axis=1), len(decoys)


def _part(scorer: Scorer, part: Floats, pairs: np.ndarray, decoys: np.ndarray) -> Floats:
    def at(candidates: np.ndarray) -> Floats:
        if scorer.gaussian and part[0]:
            return softened(scorer.gaussian.at(pairs[:, 0], candidates))
        assert scorer.agreement
        return scorer.agreement.at(pairs[:, 0], candidates, part[1:])

    return at(decoys[None]) - at(pairs[:, 1:])


def _best_weights(leads: Floats, decoys: int, prior: Floats, bounds: list) -> tuple[Floats, float]:
    leads = np.concatenate([np.zeros_like(leads[:, :1]), leads], axis=1)

    def loss(weights: Floats) -> tuple[float, Floats]:
        shares = softmax(leads @ weights, axis=1)
        chances, pull = shares[:, 0] + _HOPELESS / decoys, (weights - prior) / _PRIOR_SPREAD**2
        slope = np.einsum("i,ij,ijk->k", shares[:, 0] / chances, shares, leads)
        return pull @ (weights - prior) / 2 - np.log(chances).sum(), pull + slope

    best = minimize(loss, prior, jac=True, bounds=bounds)
    return best.x, best.fun
