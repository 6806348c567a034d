"""The estimator with the fewest expected errors, and the posterior chances that it rests on.

d(M̂, M) is half the size of a symmetric difference, so its mean is least for the estimator that
keeps exactly the pairs whose posterior chance is above ½. The prior on matchings is uniform.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...theory.core.exceptions import InputError
from ..array_types import Floats, Indices
from .assignment.matching import Edges, Matching
from .assignment.scan import UnusableScore, shortlist
from .assignment.scores import Scores
from .assignment.solving import solve
from .assignment.ties import Order, TieSeed, tie_breaker
from .assignment.tiles import TILE_ENTRIES
from .classical import as_scores, checked_floor
from .permanents import exact_posteriors, is_small
from .propagation import Shortlisted, propagate, without_repeats

_CANDIDATES = 16
_ROUNDS = 2
_NEGLIGIBLE = -80.0  # Lower exponents make subnormal numbers in float32, which are slow.
_MAJORITY = 0.5 + 1e-9  # Rounding must not decide between two pairs that are equally likely.


def bayes(scores: Any, *, floor: float | None = None, seed: TieSeed = 0) -> Indices:
    """Each row's column, if one is more likely than not to be its partner, and otherwise -1.

    The scores must be log-likelihood ratios. The arguments are those of `posteriors`.

    >>> bayes([[5, 0, 0], [0, 1, 1], [0, 1, 1]])
    array([ 0, -1, -1])
    """
    scores = as_scores(scores)
    return likelier_than_not(_chances(scores, floor, seed), scores.shape[0])


def posteriors(scores: Any, *, floor: float | None = None, seed: TieSeed = 0) -> csr_array:
    """The posterior chance that each pair is true, as a sparse matrix.

    The chances are exact up to 16 rows and columns, and for fewer rows with more columns. Beyond
    that they come from belief propagation, and only each row's likeliest pairs are listed.

    Parameters
    ----------
    scores
        Log-likelihood ratios: an array, or an `information_density`.
    floor
        What an unmatched row scores. Without a floor, all of the shorter side has a partner.
    seed
        Decides which of several equal pairs are listed.

    Examples
    --------
    >>> posteriors(np.log([[3, 1], [1, 1]])).toarray().round(2)
    array([[0.75, 0.25],
           [0.25, 0.75]])
    """
    scores = as_scores(scores)
    rows, columns, chances = _chances(scores, floor, seed)
    return csr_array((chances, (rows, columns)), scores.shape)


def likelier_than_not(chances: Edges, n: int) -> Indices:
    """The column of each of n rows whose chance is above ½, or -1."""
    kept = np.flatnonzero(chances.weights > _MAJORITY)
    # Beliefs that have not quite settled could give one column to two rows.
    kept = kept[np.argsort(-chances.weights[kept])]
    kept = kept[np.unique(chances.columns[kept], return_index=True)[1]]
    columns = np.full(n, -1)
    columns[chances.rows[kept]] = chances.columns[kept]
    return columns


def _chances(scores: Scores, floor: float | None, seed: TieSeed) -> Edges:
    floor, rng = checked_floor(floor), tie_breaker(seed)
    best = solve(scores, floor, rng)  # This also refuses bad scores, by their own rows.
    matched = np.flatnonzero(best >= 0)
    pairs = matched, best[matched]
    if scores.shape[0] <= scores.shape[1]:
        return _upright_chances(scores, floor, pairs, rng)
    columns, rows, chances = _upright_chances(scores.T, floor, (pairs[1], pairs[0]), rng)
    return Edges(rows, columns, chances)


def _upright_chances(
    scores: Scores, floor: float, best: tuple[Indices, Indices], rng: np.random.Generator
) -> Edges:
    """The chances for no more rows than columns, given the pairs of the best matching."""
    if scores.shape[0] == 0:
        return Edges(*best, np.empty(0))
    if is_small(*scores.shape):
        chances = exact_posteriors(np.array(scores, np.float64, order="C"), floor)
        rows, columns = np.nonzero(chances)
        return Edges(rows, columns, chances[rows, columns])
    order = Order.of(scores.shape, rng)
    shuffled = np.argsort(order.rows)[best[0]], np.argsort(order.columns)[best[1]]
    try:
        listed = _shortlisted(order.apply(scores), floor, *shuffled)
    except UnusableScore:
        raise InputError("The Bayes estimator needs scores below 1e296 in size, or -inf.") from None
    rows, columns, chances = propagate(listed)
    return Edges(order.rows[rows], order.columns[columns], chances)


def _shortlisted(scores: Scores, floor: float, rows: Indices, columns: Indices) -> Shortlisted:
    """The best matching's pairs, and those of each row and column that are nearest to its duals."""
    n, m = scores.shape
    row_floors = np.full(n, floor)
    column_floors = np.full(m, -np.inf if n == m and floor == -np.inf else 0.0)
    u, v = np.zeros(n), np.zeros(m)
    edges = Edges(rows, columns, scores.at(rows, columns))
    for _ in range(_ROUNDS):
        parts = [edges, shortlist(scores, v, np.full(n, -np.inf), _CANDIDATES).edges()]
        if length := _CANDIDATES * n // m:
            down = shortlist(scores.T, u, np.full(m, -np.inf), length).edges()
            parts.append(Edges(down.columns, down.rows, down.weights))
        edges = without_repeats(*parts)
        matching = Matching(row_floors, v)
        matching.add(edges)
        matching.solve(row_floors, column_floors)
        matching.centre(np.zeros(n), np.zeros(m), row_floors, column_floors)
        u, v = matching.u, matching.v
    return Shortlisted(edges, u, v, *_unlisted_sums(scores, edges, u, v), np.ones(m), floor)


def _unlisted_sums(scores: Scores, edges: Edges, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    """The sums of exp(score − u − v) over the pairs that are not listed, by row and by column."""
    n, m = scores.shape
    view, by_row, by_column = scores.view(v), np.zeros(n), np.zeros(m)
    if view.margins.max() > 0.01:
        view = scores.view(v, rough=False)
    for rows in np.array_split(np.arange(n), min(n * m // TILE_ENTRIES + 1, n)):
        tile = view.tile(rows, 0, m) - view.prices
        tile += (view.offsets[rows] - u[rows]).astype(tile.dtype)[:, None]
        listed = slice(*edges.rows.searchsorted([rows[0], rows[-1] + 1]))
        tile[edges.rows[listed] - rows[0], edges.columns[listed]] = -np.inf
        np.exp(np.clip(tile, _NEGLIGIBLE, 0, out=tile), out=tile)
        by_row[rows] = tile.sum(axis=1)
        by_column += tile.sum(axis=0)
    return by_row, by_column
