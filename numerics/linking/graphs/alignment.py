"""Aligning two graphs of a user's own."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ....theory.core.exceptions import InputError, unknown_name
from ...array_types import Indices
from ...graphs.adjacency import edge_counts, reordered, shared_neighbours
from ...graphs.compiled_loops import JITTER
from ...graphs.labelled import anchor_partners, labelled_graph
from .colours import Colouring
from .common_neighbours import witness_scores
from .profiles import profile_scores
from .refinement import Search, margins
from .result import GraphAlignment, Overlap, VertexMatch

if TYPE_CHECKING:
    from ...models.sampling import Seed

METHODS = ("refine", "algorithm-1")

# A match is doubtful unless it leads every other by so many nats.
_LEAST_LEAD = 2


class _Found(NamedTuple):
    partner: Indices
    tied: NDArray[np.bool_]
    doubtful: NDArray[np.bool_]
    decoy: Indices


def align_graphs(
    a: Any,
    b: Any,
    anchors: Any = None,
    *,
    method: str = "refine",
    h: int | None = None,
    seed: "Seed" = 0,
    progress: Callable[[int], None] | None = None,
) -> GraphAlignment:
    """Match the vertices of two graphs by their edges alone.

    Parameters
    ----------
    a, b
        Each an adjacency matrix (dense, sparse or a DataFrame), a list or array of edges, a
        DataFrame whose first two columns are edges, or a NetworkX graph. They may differ in size.
        Weights, directions and loops are ignored, and so are the ids, except in the result.
    anchors
        Pairs known to match, with A's id first: a mapping, a list or a DataFrame.
    method
        `refine` starts from anchors and degree profiles, and grows the matching by common matched
        neighbours. `algorithm-1` is the dissertation's, which may use a vertex of B twice.
    h
        How many anchors Algorithm 1 picks by degree if it is given none. By default, those that
        Remark 2 asks for without noise, up to a quarter of the vertices.
    seed
        For breaking ties.
    progress
        Called with the number of rounds so far.

    Examples
    --------
    >>> a = [("ann", "bob"), ("bob", "cy"), ("cy", "ann"), ("cy", "di"), ("di", "ed")]
    >>> b = [(1, 2), (2, 3), (3, 1), (3, 4), (4, 5)]
    >>> align_graphs(a, b, anchors={"ann": 2}).matches
    {'bob': 1, 'cy': 3, 'di': 4, 'ed': 5}
    """
    if method not in METHODS:
        raise unknown_name("method", method, METHODS)
    first, second = labelled_graph(a, "A"), labelled_graph(b, "B")
    known = anchor_partners(anchors, first.ids, second.ids)
    if h is not None and (method == "refine" or known.max() >= 0):
        raise InputError("h is for the method algorithm-1, when it is given no anchors.")

    # All that follows sees shuffled vertices, so no tie can be broken by position.
    rng = np.random.default_rng(seed)
    rows, columns = rng.permutation(len(first.ids)), rng.permutation(len(second.ids))
    graphs = reordered(first.matrix, rows), reordered(second.matrix, columns)
    fixed = np.append(columns.argsort(), -1)[known[rows]]
    if method == "refine":
        rounds = count(1)
        found = _by_refinement(*graphs, fixed, rng, lambda: progress and progress(next(rounds)))
    else:
        found = _by_signatures(*graphs, fixed, h, rng)

    shared = shared_neighbours(*graphs, found.partner)
    partner = np.where((shared > 0) | (fixed >= 0), found.partner, -1)
    overlap = _overlap(*graphs, fixed, partner, found.decoy)
    status = np.select(
        [partner < 0, not overlap.convincing, found.tied, found.doubtful],
        ["unmatched", "doubtful", "tied", "doubtful"],
        "matched",
    )
    shown = rows.argsort()[known < 0]
    b_ids = [*(second.ids[column] for column in columns), None]
    cells = (values[shown].tolist() for values in (rows, partner, shared, status))
    matches = tuple(
        VertexMatch(first.ids[row], b_ids[column], *rest)
        for row, column, *rest in zip(*cells, strict=True)
    )
    return GraphAlignment(matches, overlap, (*first.notes, *second.notes))


def _by_refinement(
    a: csr_array,
    b: csr_array,
    anchors: Indices,
    rng: np.random.Generator,
    after_round: Callable[[], object],
) -> _Found:
    """The decoy is a second search, as long as the first, in which the first's pairs are barred."""
    colouring, nothing = Colouring(a, b, anchors, rng), np.full_like(anchors, -1)
    profiles = profile_scores(a, b, anchors)
    search = Search(a, b, anchors, nothing, profiles, rng, after_round)
    partner, brief = search.run(colouring.as_copies())
    leads = margins(witness_scores(a, b, partner, anchors, nothing), partner)
    shared = edge_counts(a, b, partner).shared
    decoy, _ = replace(search, barred=partner, brief=brief).run(rival=shared)
    # Between exact copies, only a symmetry can make a match wrong.
    noisy = not 2 * shared == a.nnz == b.nnz
    tied = colouring.tied(partner) | (noisy & (abs(leads) <= JITTER))
    return _Found(partner, tied, noisy & (leads < _LEAST_LEAD), decoy)


def _by_signatures(
    a: csr_array, b: csr_array, anchors: Indices, h: int | None, rng: np.random.Generator
) -> _Found:
    """The decoy is a second run, in which each anchor has the next one's partner."""
    # These load SymPy, which would double the start-up time of the default method.
    from ....theory.graphs.edge_law import correlated_edges
    from ....theory.graphs.signatures import anchors_needed
    from ...graphs.signatures import degree_anchors, match_signatures

    rows = np.flatnonzero(anchors >= 0)
    columns = anchors[rows]
    if not len(rows):
        n = min(a.shape[0], b.shape[0])
        needed = anchors_needed(n, 0, *correlated_edges(a.nnz / a.shape[0] ** 2, 1))
        rows, columns = degree_anchors(a, b, math.ceil(min(needed, n / 4)) if h is None else h, rng)
    partner, tied = match_signatures(a, b, rows, columns, rng)
    decoy = match_signatures(a, b, rows, np.roll(columns, 1), rng).partner
    return _Found(partner, tied, _repeated(partner), decoy)


def _overlap(
    a: csr_array, b: csr_array, anchors: Indices, partner: Indices, decoy: Indices
) -> Overlap:
    """Only one-to-one pairs count, or a vertex of B could supply the same edge many times."""
    partner, decoy = (np.where(_repeated(found), -1, found) for found in (partner, decoy))
    given, reached = edge_counts(a, b, anchors), edge_counts(a, b, partner)
    pairs = math.comb(np.count_nonzero(partner >= 0), 2)
    random = (reached.a - given.a) * reached.b / max(pairs, 1)
    rival = edge_counts(a, b, np.where(anchors >= 0, anchors, decoy)).shared - given.shared
    return Overlap(
        possible=min(a.nnz // 2 - given.a, b.nnz // 2 - given.b),
        reached=reached.shared - given.shared,
        decoy=max(rival, math.floor(random)),
        random=random,
    )


def _repeated(partner: Indices) -> NDArray[np.bool_]:
    return (partner >= 0) & (np.bincount(partner + 1)[partner + 1] > 1)
