"""The confidence of each match, measured as its stability.

A chain from one matching shows which vertices are easily mistaken for others. But a whole region
can be in the wrong place, where its matches support each other. So the search is run again, with
some edges and anchors held out, and the chains from all the results are pooled. The held-out
anchors then show whether the confidences are too high.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit, logit

from ...array_types import Indices
from ...estimators.classical import max_likelihood
from .chain import shares_of, visits
from .cosines import distinctness, has_cosines
from .result import HeldOut, Overlap, stands_clear
from .search import Search, merit

_RERUNS = 4
_FEWEST_TO_HOLD_OUT = 8
_SURE = 0.9
_NEARLY_ALL = 0.97
# Where the decoy reaches less than these shares of the result, no rerun need confirm a matching
# whose pairs are all sure, and one rerun is enough to confirm any matching.
_FAR_BEHIND = 0.6
_BEHIND = 0.8
# Where the chains are undecided, the pairs of the best search are kept.
_HEAD_START = 0.2
_MOST_STATED = 0.995
_PRIOR_SHIFT = 1.5


class Measured(NamedTuple):
    """The matching that was most often visited, and how often each of its pairs was."""

    partner: Indices
    confidence: NDArray[np.float64]
    held_out: HeldOut


class _Run(NamedTuple):
    found: Indices
    merit: float
    shares: csr_array


def measure(search: Search, found: Indices, decoy: Indices, overlap: Overlap) -> Measured:
    """Pool a chain from the matching that the search found with chains from further searches."""
    a, b, anchors, rng = search.a, search.b, search.anchors, search.rng
    runs = [_Run(found, merit(a, b, found), visits(a, b, found, anchors, rng))]
    usual = max_likelihood(runs[0].shares, floor=0)
    free = (anchors < 0) & (found >= 0)
    sure = free & (shares_of(runs[0].shares, usual) >= _SURE)
    known, stated, right = rng.permutation(np.flatnonzero(anchors >= 0)), [], []
    known = known if len(known) >= _FEWEST_TO_HOLD_OUT else known[:0]
    rivalry = _rivalry(overlap)
    settled = rivalry < _FAR_BEHIND and sure.sum() >= _NEARLY_ALL * free.sum()

    for held in [] if settled else np.array_split(known, _RERUNS):
        given = anchors.copy()
        given[held] = -1
        again = search.again(given)
        runs.append(_Run(again, merit(a, b, again), visits(a, b, again, given, rng)))
        guess = max_likelihood(runs[-1].shares, floor=0)
        stated += shares_of(runs[-1].shares, guess)[held].tolist()
        right += (guess == anchors)[held].tolist()
        same = guess == usual
        one_is_enough = rivalry < (1 if search.effort == "quick" else _BEHIND)
        if one_is_enough and same[sure].sum() >= _NEARLY_ALL * sure.sum():
            break
        if not overlap.convincing and (~same)[free].sum() >= _NEARLY_ALL * free.sum():
            runs += runs[-1:] * (_RERUNS + 1 - len(runs))  # The rest would confirm as little.
            break

    score = -1 if overlap.convincing else merit(a, b, decoy)
    if score > _NEARLY_ALL * runs[0].merit * bool(len(known)):
        # Reruns can all fall on one side of a symmetry, while the decoy shows the other.
        runs += [runs[0], _Run(decoy, score, visits(a, b, decoy, anchors, rng))] * len(runs)
    best = max(runs, key=lambda run: run.merit)
    # A search that failed is no reason to doubt the best, if something else bears the best out: a
    # second success, or a decoy that is well behind. Quick reruns are meant to do worse.
    good = [run for run in runs if not stands_clear(best.merit, run.merit, overlap.possible)]
    borne_out = len(good) > 1 or rivalry < (_BEHIND if len(known) else _FAR_BEHIND)
    if overlap.convincing and borne_out and search.effort != "quick":
        runs = good
    pooled = sum((run.shares for run in runs[1:]), runs[0].shares) / len(runs)
    partner = _most_visited(pooled, best.found, anchors)
    confidence = shares_of(pooled, partner)
    if has_cosines(a, b) and not (a.is_plain or b.is_plain):
        confidence = np.minimum(confidence, distinctness(a, b, partner))
    confidence = _corrected(confidence, np.array(stated), np.array(right))
    return Measured(partner, confidence, HeldOut(sum(right), len(right)))


def _rivalry(overlap: Overlap) -> float:
    """The decoy's result as a share of the matching's, or 1 if that is not convincing."""
    if not overlap.convincing:
        return 1
    if overlap.agreement and overlap.decoy_agreement is not None:
        return overlap.decoy_agreement / overlap.agreement
    return overlap.decoy / overlap.reached


def _most_visited(shares: csr_array, favoured: Indices, anchors: Indices) -> Indices:
    rows = np.flatnonzero(favoured >= 0)
    head_start = csr_array((np.full(len(rows), _HEAD_START), (rows, favoured[rows])), shares.shape)
    pairs = (shares + head_start).tocoo()
    free = (anchors[pairs.row] < 0) & ~np.isin(pairs.col, anchors)
    scores = csr_array((pairs.data[free], (pairs.row[free], pairs.col[free])), shares.shape)
    return np.maximum(max_likelihood(scores, floor=0), anchors)


def _corrected(confidence: NDArray, stated: NDArray, right: NDArray) -> NDArray[np.float64]:
    """The confidences, with their log-odds lowered as far as the held-out anchors call for.

    The shift is the most probable one under a normal prior.
    """
    shifts = np.linspace(0, -6, 61)
    chances = expit(logit(stated.clip(1 - _MOST_STATED, _MOST_STATED)) + shifts[:, None])
    fit = (
        np.log(np.where(right, chances, 1 - chances)).sum(axis=1) - (shifts / _PRIOR_SHIFT) ** 2 / 2
    )
    return expit(logit(confidence.clip(max=_MOST_STATED)) + shifts[fit.argmax()])
