"""A Markov chain of matchings, which exchanges partners as often as the evidence allows.

The share of its time that it spends with a pair measures how easily that vertex is mistaken for a
similar one, or given a partner when it has none. It stays near its start, so it cannot tell that a
whole region is in the wrong place.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from ...array_types import Indices
from ...estimators.classical import max_likelihood
from ...graphs.adjacency import degrees
from .evidence import Comparison
from .network import Network

_CANDIDATES = 6
_RECORDS = 50
_BURN_IN = 10
# A step costs a vertex's degree, so fewer are made between two records if degrees are high.
_MOST_SWEEPS = 4
_SWEPT_DEGREE = 100
# A pair that leads by so many nats is not offered an exchange.
_DECISIVE = 9
# The best rival is a harder test than most, so plain edges say more than their table has it.
# The weights at a vertex err together, so above some degree each of them says less.
_PLAIN_FACTOR = 1.25
_INDEPENDENT_WEIGHTS = 10
# The chain's log-odds that a vertex has a partner. Below these, whole regions would come loose.
_PARTNER_ODDS = 2.0, 4.5


def visits(
    a: Network, b: Network, start: Indices, anchors: Indices, rng: np.random.Generator
) -> csr_array:
    """The share of its time that a chain from this matching spends with each pair."""
    state, degree = Comparison(a, b, start.copy()), a.edges.nnz / a.size
    candidates = state.candidates(anchors, _CANDIDATES)
    rivals = np.where(candidates[:, 0] >= 0, candidates[:, 0], rng.integers(b.size, size=a.size))
    plain = a.is_plain and b.is_plain
    factor = _PLAIN_FACTOR if plain else min(_INDEPENDENT_WEIGHTS / degree, 1) ** 0.25
    table = factor * state.against(rivals)
    options, moving = _offers(state, _with_odds(table, _PARTNER_ODDS[0]), candidates)
    moving = moving[anchors[moving] < 0]
    steps = math.ceil(min(_SWEPT_DEGREE / degree, _MOST_SWEEPS) * len(moving))
    size = max(np.count_nonzero(degrees(graph.edges)) for graph in (a, b))

    states, odds = [], []
    for _ in range(_BURN_IN + _RECORDS):
        paired = min(np.count_nonzero(state.partner >= 0), size)
        odds.append(math.log((paired + 1) / (size - paired + 1)))
        rows = np.resize(rng.permutation(moving), steps)
        offers = options[rows, rng.integers(options.shape[1], size=steps)]
        current = _with_odds(table, np.clip(odds[-1] + 1, *_PARTNER_ODDS))
        state.exchange(current, rows, offers, -rng.exponential(size=steps), anchors >= 0)
        states.append(state.partner.astype(np.int32))
    columns = np.column_stack(states[_BURN_IN:])
    rows = np.nonzero(columns >= 0)[0]
    shares = csr_array((np.ones(len(rows)), (rows, columns[columns >= 0])), (a.size, b.size))

    # No vertex is paired more often than its evidence allows at the odds that were observed.
    usual = max_likelihood(shares, floor=0)
    evidence = Comparison(a, b, usual).scores(table, np.arange(a.size), usual)
    most = expit(evidence + np.mean(odds[_BURN_IN:]))
    scale = np.minimum(1 / _RECORDS, most / shares.sum(axis=1).clip(min=1))
    return csr_array(shares * scale[:, None])


def shares_of(shares: csr_array, partner: Indices) -> NDArray[np.float64]:
    """The share of each of a matching's pairs, or 0 for a vertex with no partner."""
    pairs = shares.tocoo()
    own = partner[pairs.row] == pairs.col
    return np.bincount(pairs.row[own], pairs.data[own], len(partner)).clip(max=1).astype(float)


def _offers(state: Comparison, table: NDArray, candidates: Indices) -> tuple[Indices, Indices]:
    """The columns to offer each vertex, -1 among them, and the vertices that might accept one."""
    start, size = state.partner, len(state.partner)
    options = np.column_stack([start, np.full(size, -1), candidates])
    rows = np.repeat(np.arange(size), options.shape[1])
    scores = state.scores(table, rows, options.ravel()).reshape(options.shape)
    hopeless = scores < scores.max(axis=1, keepdims=True) - 2 * _DECISIVE
    lead = scores[:, 0] - scores[:, 1:].max(axis=1)
    return np.where(hopeless, start[:, None], options), np.flatnonzero(lead < _DECISIVE)


def _with_odds(table: NDArray, log_odds: float) -> NDArray:
    table = table.copy()
    table[0, 0] += log_odds
    return table
