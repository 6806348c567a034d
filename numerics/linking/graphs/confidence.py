"""The confidence of each match, measured as its stability.

Two things can make a match wrong. A vertex can be mistaken for a similar one, or for one that is
not there. A Markov chain measures that, by exchanging partners as often as the evidence allows.
Or a whole region can be in the wrong place, where its matches support each other. Further searches
measure that, each with some edges and anchors held out. The held-out anchors then show whether the
confidences are too high.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit, logit

from ...array_types import Indices
from ...estimators.classical import max_likelihood
from ...graphs.adjacency import degrees
from .evidence import Comparison
from .network import Network
from .result import HeldOut, stands_clear
from .search import Search, merit

_CANDIDATES = 6
_RECORDS = 50
_BURN_IN = 10
# A step costs a vertex's degree, so fewer are made between two records if degrees are high.
_MOST_SWEEPS = 4
_SWEPT_DEGREE = 100
# The best rival is a harder test than most, so plain edges say more than their table has it.
# That is offset where there are weights, since those at a vertex err together.
_PLAIN_FACTOR = 1.25
# The log-odds that a vertex has a partner follow the share that do, within these limits.
_PARTNER_ODDS = 2.0, 4.5
# A pair that leads by so many nats is never exchanged.
_DECISIVE = 9

_RERUNS = 4
# Where the chains are undecided, the pairs of the best search are kept.
_HEAD_START = 0.2
_HELD_OUT_EDGES = 0.04
_FEWEST_TO_HOLD_OUT = 8
_SETTLED = 0.97
_SURE = 0.9
_MOST_STATED = 0.995


class Measured(NamedTuple):
    """The matching that was most often visited, and how often each of its pairs was."""

    partner: Indices
    confidence: NDArray[np.float64]
    held_out: HeldOut


def measure(search: Search, found: Indices, *, convincing: bool) -> Measured:
    """Pool a chain from the matching that the search found with chains from further searches."""
    a, b, anchors, rng = search.a, search.b, search.anchors, search.rng
    chains, merits = [visits(a, b, found, anchors, rng)], [merit(a, b, found)]
    best = found
    usual, share = _most_visited(chains[0])
    free, sure = (anchors < 0) & (found >= 0), (anchors < 0) & (share >= _SURE)
    known, stated, right = rng.permutation(np.flatnonzero(anchors >= 0)), [], []
    known = known[: len(known) * (len(known) >= _FEWEST_TO_HOLD_OUT)]
    settled = convincing and sure.sum() >= _SETTLED * free.sum()
    for held in [] if settled else np.array_split(known, _RERUNS):
        given = anchors.copy()
        given[held] = -1
        again = search.again(given, _HELD_OUT_EDGES)
        # A search that simply failed is no reason to doubt one that did not.
        if stands_clear(max(merits), score := merit(a, b, again), a.edges.nnz // 2) and convincing:
            continue
        chains.append(visits(a, b, again, given, rng))
        best = again if score > max(merits) else best
        merits.append(score)
        guess, confidence = _most_visited(chains[-1])
        stated += confidence[held].tolist()
        right += (guess == anchors)[held].tolist()
        if convincing and np.count_nonzero((guess == usual) & sure) >= _SETTLED * sure.sum():
            break
    kept = [
        chain
        for chain, score in zip(chains, merits, strict=True)
        if not stands_clear(max(merits), score, a.edges.nnz // 2)
    ]
    pooled = sum(kept[1:], kept[0]) / len(kept)
    rows = np.flatnonzero(best >= 0)
    head_start = csr_array((np.full(len(rows), _HEAD_START), (rows, best[rows])), pooled.shape)
    partner = max_likelihood(_without_anchors(pooled + head_start, anchors), floor=0)
    confidence = _corrected(_shares_of(pooled, partner), np.array(stated), np.array(right))
    return Measured(np.maximum(partner, anchors), confidence, HeldOut(sum(right), len(right)))


def stability(
    a: Network, b: Network, partner: Indices, anchors: Indices, rng: np.random.Generator
) -> NDArray[np.float64]:
    """The share of its time that a chain from this matching spends with each of its pairs."""
    return _shares_of(visits(a, b, partner, anchors, rng), partner)


def visits(
    a: Network, b: Network, start: Indices, anchors: Indices, rng: np.random.Generator
) -> csr_array:
    """The share of its time that a chain from this matching spends with each pair."""
    state = Comparison(a, b, start.copy())
    candidates = state.candidates(anchors, _CANDIDATES)
    rivals = np.where(candidates[:, 0] >= 0, candidates[:, 0], rng.integers(b.size, size=a.size))
    table = state.against(rivals) * (_PLAIN_FACTOR if a.is_plain and b.is_plain else 1)
    constant, size = table[0, 0], max(np.count_nonzero(degrees(x.edges)) for x in (a, b))
    table[0, 0] += _PARTNER_ODDS[0]
    options = np.column_stack([start, np.full(a.size, -1), candidates])
    rows = np.repeat(np.arange(a.size), options.shape[1])
    scores = state.scores(table, rows, options.ravel()).reshape(options.shape)
    lead = scores[:, 0] - scores[:, 1:].max(axis=1)
    moving = np.flatnonzero((anchors < 0) & (lead < _DECISIVE))
    # Columns that are far behind are not offered, since that would waste most of the steps.
    behind = scores < scores.max(axis=1, keepdims=True) - 2 * _DECISIVE
    options = np.where(behind, start[:, None], options)

    states, sweeps = [], min(_SWEPT_DEGREE * a.size / a.edges.nnz, _MOST_SWEEPS)
    for _ in range(_BURN_IN + _RECORDS):
        paired = min(np.count_nonzero(state.partner >= 0), size)
        odds = 1 + np.log((paired + 1) / (size - paired + 1))
        table[0, 0] = constant + np.clip(odds, *_PARTNER_ODDS)
        rows = np.resize(rng.permutation(moving), math.ceil(sweeps * len(moving)))
        offers = options[rows, rng.integers(options.shape[1], size=len(rows))]
        state.exchange(table, rows, offers, -rng.exponential(size=len(rows)), anchors >= 0)
        states.append(state.partner.astype(np.int32))
    columns = np.column_stack(states[_BURN_IN:])
    rows = np.nonzero(columns >= 0)[0]
    shares = np.full(len(rows), 1 / _RECORDS)
    return csr_array((shares, (rows, columns[columns >= 0])), shape=(a.size, b.size))


def _most_visited(shares: csr_array) -> tuple[Indices, NDArray[np.float64]]:
    partner = max_likelihood(shares, floor=0)
    return partner, _shares_of(shares, partner)


def _shares_of(shares: csr_array, partner: Indices) -> NDArray[np.float64]:
    pairs = shares.tocoo()
    own = partner[pairs.row] == pairs.col
    return np.bincount(pairs.row[own], pairs.data[own], len(partner)).clip(max=1)


def _without_anchors(shares: csr_array, anchors: Indices) -> csr_array:
    pairs = shares.tocoo()
    free = (anchors[pairs.row] < 0) & ~np.isin(pairs.col, anchors)
    return csr_array((pairs.data[free], (pairs.row[free], pairs.col[free])), shape=shares.shape)


def _corrected(confidence: NDArray, stated: NDArray, right: NDArray) -> NDArray[np.float64]:
    """The confidences, with their log-odds lowered as far as the held-out anchors call for.

    The shift is the most probable one under a standard normal prior.
    """
    shifts = np.linspace(0, -6, 61)
    chances = expit(logit(stated.clip(1 - _MOST_STATED, _MOST_STATED)) + shifts[:, None])
    fit = np.log(np.where(right, chances, 1 - chances)).sum(axis=1) - shifts**2 / 2
    return expit(logit(confidence.clip(max=_MOST_STATED)) + shifts[fit.argmax()])
