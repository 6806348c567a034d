"""Trials on a planted matching that never build its matrix, and have exactly its law."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import coo_array
from scipy.special import log_ndtr, ndtr

from ..array_types import Floats, Indices
from ..estimators.assignment.matching import Edges, Matching
from ..estimators.assignment.planted import HiddenWeights, best_matching
from ..estimators.assignment.solving import solve_sparse
from ..estimators.assignment.tails import Tails, TiedTails
from ..estimators.bayes import likelier_than_not
from ..estimators.propagation import Shortlisted, propagate, without_repeats
from ..models.sampling import hidden_truth

if TYPE_CHECKING:
    from ..models.weights import WeightLaws

BAYES_DEGREE = 12
"""About how many more false weights of each row are drawn for belief propagation."""

_DEEPEST_NATS = 12
_LARGEST_BINOMIAL = 2**24


def normal_row_errors(n: int, m: int, mu: float, rng: np.random.Generator) -> float:
    """A row errs if the best of its false weights, for which −log Φ is exponential, is higher."""
    true = rng.normal(mu, 1, n)
    return int(np.count_nonzero(rng.standard_exponential(n) / (m - 1) < -log_ndtr(true)))


def normal_threshold_errors(
    n: int, m: int, mu: float, tau: float, rng: np.random.Generator
) -> float:
    cut = tau / mu + mu / 2
    missed = int(np.count_nonzero(rng.normal(mu, 1, n) < cut))
    return (missed + binomial(n * (m - 1), ndtr(-cut), rng)) / 2


def monotone_row_errors(n: int, m: int, laws: "WeightLaws", rng: np.random.Generator) -> float:
    """Each row's best false score is drawn from its law.

    A true score that ties with it takes a uniformly random rank among the false ones of its value.
    """
    true, chances = laws.true_scores(n, rng), -np.expm1(-rng.standard_exponential(n) / (m - 1))
    best = laws.false_score(chances)
    tied = np.flatnonzero(best == true)
    lost = 0
    if len(tied):
        values, places = np.unique_inverse(true[tied])
        ends = [
            [_passing(laws, t) for t in (np.nextafter(value, np.inf), value)] for value in values
        ]
        above, reaching = np.array(ends)[places].T
        lost = np.count_nonzero(chances[tied] < above + rng.random(len(tied)) * (reaching - above))
    return int(np.count_nonzero(best > true) + lost)


def monotone_threshold_errors(
    n: int, m: int, laws: "WeightLaws", tau: float, rng: np.random.Generator
) -> float:
    missed = int(np.count_nonzero(laws.true_scores(n, rng) < tau))
    return (missed + binomial(n * (m - 1), _passing(laws, tau), rng)) / 2


@lru_cache(maxsize=1024)
def _passing(laws: "WeightLaws", tau: float) -> float:
    return float(laws.false_tail([tau])[0])


def binomial(count: int, chance: float, rng: np.random.Generator) -> int:
    """How many of so many uniforms fall below `chance`, for counts far past NumPy's 64 bits.

    The uniform of a given rank is a beta variate, and settles all those on one side of it.
    """
    below = 0
    while count > _LARGEST_BINOMIAL:
        rank = min(count // 2, int(2 * chance * count) + 64)
        value = rng.beta(rank, count + 1 - rank)
        if value > chance:
            count, chance = rank - 1, chance / value
        else:
            below, count = below + rank, count - rank
            chance = (chance - value) / (1 - value)
    return below + int(rng.binomial(count, chance))


def hidden_bayes(
    n: int, extra: int, tails: Tails, rng: np.random.Generator
) -> tuple[Indices, Indices]:
    """The Bayes estimate of a fresh sample and its truth.

    Weights are drawn until the best matching is certain, and then some way below its duals. The
    mean likelihood ratio of a pair that stays hidden is the chance that a true weight is as low.
    """
    weights = HiddenWeights(n, extra, tails, rng)
    if isinstance(tails, TiedTails):  # Among so many equals, none is likelier than not.
        return np.full(n, -1), weights.truth
    matching = best_matching(weights)
    depth = weights.depth_for(BAYES_DEGREE, _DEEPEST_NATS / tails.unit)
    a, b, spare = weights.row_levels - depth, weights.column_levels, weights.extra_level
    edges = without_repeats(matching.edges(), weights.reveal(a, b, spare))
    unseen = n + extra - weights.columns
    copies = np.append(np.ones(weights.columns), unseen)
    levels = np.append(b, np.full(len(copies) - n, spare if extra else 0.0))
    # A true weight below the levels must stay as hidden as a false one.
    shown = edges.weights >= a[edges.rows] + levels[edges.columns] - 1e-8
    rows, columns, values = edges.where(shown)
    origin = spare if extra else 0.0
    u = tails.zero + tails.unit * (matching.u + origin)
    v = tails.unit * (np.append(matching.v[:n], levels[n:]) - origin)
    rests = _hidden_sums(tails, a, levels, u, v, copies)
    scores = Edges(rows, columns, values * tails.unit + tails.zero)
    chances = propagate(Shortlisted(scores, u, v, *rests, copies, -math.inf))
    return likelier_than_not(chances, n), weights.truth


def _hidden_sums(
    tails: Tails, a: Floats, b: Floats, u: Floats, v: Floats, copies: Floats
) -> tuple[Floats, Floats]:
    """The mean of exp(score − u − v) over pairs below the levels a + b, by row and by column."""
    (row_levels, row_groups), (column_levels, column_groups) = _grouped(a), _grouped(b)
    below = tails.true_below(row_levels[:, None] + column_levels)
    # Duals that are far above the least make factors that vanish, and none that overflow.
    row_factors, column_factors = np.exp(u.min() - u), np.exp(v.min() - v)
    with np.errstate(divide="ignore"):
        below = np.exp(np.minimum(np.log(below) - u.min() - v.min(), 200))
    across = below @ np.bincount(column_groups, column_factors * copies)
    down = np.bincount(row_groups, row_factors) @ below
    return row_factors * across[row_groups], column_factors * down[column_groups]


def _grouped(levels: Floats) -> tuple[Floats, Indices]:
    """The mean level of each group of nearly equal ones, and the group of each."""
    keys = np.round(np.log1p(levels - levels.min()) * 100)
    _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    return np.bincount(groups, levels) / sizes, groups


@lru_cache(maxsize=1024)
def background(laws: "WeightLaws") -> tuple[float, float]:
    """The least score of a false pair, and the chance of a higher one."""
    least = float(laws.false_score([1.0])[0])
    return least, _passing(laws, np.nextafter(least, np.inf))


def _above_background(
    n: int, m: int, laws: "WeightLaws", rng: np.random.Generator
) -> tuple[Edges, Indices]:
    """All the pairs of a fresh sample that score more than the least, less that; and its truth."""
    least, chance = background(laws)
    truth, count = hidden_truth(n, m, rng), binomial(n * m, chance, rng)
    rows, columns = np.divmod(rng.choice(n * m, count, replace=False), m)
    false = Edges(rows, columns, laws.false_score(chance * (1 - rng.random(count))))
    false = false.where(columns != truth[rows])
    rows, columns, scores = without_repeats(
        false, Edges(np.arange(n), truth, laws.true_scores(n, rng))
    )
    above = scores > least
    return Edges(rows[above], columns[above], scores[above] - least), truth


def sparse_likelihood(
    n: int, m: int, laws: "WeightLaws", rng: np.random.Generator
) -> tuple[Indices, Indices]:
    """The best matching and the truth, where all but a few pairs a row share one finite score.

    The rows that those few leave unmatched take free columns at random.
    """
    (rows, columns, gains), truth = _above_background(n, m, laws, rng)
    estimate = solve_sparse(coo_array((gains, (rows, columns)), (n, m)), 0.0, rng)
    left_over = estimate < 0
    free = np.setdiff1d(np.arange(m), estimate)
    estimate[left_over] = rng.choice(free, np.count_nonzero(left_over), replace=False)
    return estimate, truth


def sparse_bayes(
    n: int, m: int, laws: "WeightLaws", rng: np.random.Generator
) -> tuple[Indices, Indices]:
    """The Bayes estimate and the truth, for the laws of `sparse_likelihood`."""
    edges, truth = _above_background(n, m, laws, rng)
    floors = np.zeros(n), np.zeros(m)
    matching = Matching(*floors)
    matching.add(edges)
    matching.solve(*floors)
    matching.centre(*floors, *floors)
    row_factors, column_factors = np.exp(-matching.u), np.exp(-matching.v)
    rests = row_factors * column_factors.sum(), column_factors * row_factors.sum()
    listed = Shortlisted(edges, matching.u, matching.v, *rests, np.ones(m), -math.inf)
    return likelier_than_not(propagate(listed), n), truth
