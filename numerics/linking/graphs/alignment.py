"""Aligning two graphs of a user's own."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....theory.core.exceptions import InputError, unknown_name
from ...array_types import Indices
from ...graphs.adjacency import edge_counts, shared_neighbours
from ...graphs.labelled import anchor_partners, labelled_graph
from .chain import shares_of, visits
from .colours import Colouring
from .confidence import measure
from .network import Network, agreement, network
from .result import LEAST_CONFIDENCE, GraphAlignment, GraphInput, HeldOut, Overlap, VertexMatch
from .search import Search

if TYPE_CHECKING:
    from ...models.sampling import Seed

METHODS = ("refine", "algorithm-1")

# A full search adds nothing to a quick one whose decoy reaches less than this share of its edges.
_EASY = 0.75


class _Found(NamedTuple):
    partner: Indices
    confidence: NDArray[np.float64]
    tied: NDArray[np.bool_]
    overlap: Overlap
    held_out: HeldOut


def align_graphs(
    a: Any,
    b: Any,
    anchors: Any = None,
    *,
    method: str = "refine",
    h: int | None = None,
    directed: bool | None = None,
    seed: "Seed" = 0,
    progress: Callable[[int], None] | None = None,
) -> GraphAlignment:
    """Match the vertices of two graphs by their edges alone.

    Parameters
    ----------
    a, b
        Each an adjacency matrix (dense, sparse or a DataFrame), a list, array or DataFrame of
        edges, a NetworkX graph, or what `read_graph` returns. They may differ in size. Weights and
        directions count as evidence. Loops are ignored, and so are the ids, except in the result.
    anchors
        Pairs known to match, with A's id first: a mapping, a list or a DataFrame.
    method
        `refine` starts from anchors and degree profiles, and grows the matching by common matched
        neighbours. `algorithm-1` is the dissertation's, which may use a vertex of B twice.
    h
        How many anchors Algorithm 1 picks by degree if it is given none. By default, those that
        Remark 2 asks for without noise, up to a quarter of the vertices.
    directed
        Whether edges have directions. By default they do if a graph says so, or if it lists some
        pair both ways and is not symmetric.
    seed
        For breaking ties and measuring confidence.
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
    first, second = labelled_graph(a, "A", directed), labelled_graph(b, "B", directed)
    known = anchor_partners(anchors, first.ids, second.ids)
    if h is not None and (method == "refine" or known.max() >= 0):
        raise InputError("h is for the method algorithm-1, when it is given no anchors.")

    # All that follows sees shuffled vertices, so no tie can be broken by position.
    rng = np.random.default_rng(seed)
    rows, columns = rng.permutation(len(first.ids)), rng.permutation(len(second.ids))
    directed = first.directed and second.directed
    graphs = (
        network(first.weights, rows, directed=directed),
        network(second.weights, columns, directed=directed),
    )
    fixed = np.append(columns.argsort(), -1)[known[rows]]
    if method == "refine":
        rounds = count(1)
        found = _by_search(Search(*graphs, fixed, rng, lambda: progress and progress(next(rounds))))
    else:
        found = _by_signatures(*graphs, fixed, h, rng)

    shared = shared_neighbours(graphs[0].edges, graphs[1].edges, found.partner)
    partner = np.where(shared > 0, found.partner, -1)
    confidence = np.where(partner >= 0, found.confidence, 0).round(3)
    sure = confidence >= LEAST_CONFIDENCE
    status = np.select(
        [partner < 0, sure, found.tied & found.overlap.convincing],
        ["unmatched", "matched", "tied"],
        "doubtful",
    )
    shown = rows.argsort()[known < 0]
    b_ids = [*(second.ids[column] for column in columns), None]
    cells = (values[shown].tolist() for values in (rows, partner, shared, status, confidence))
    matches = tuple(
        VertexMatch(first.ids[row], b_ids[column], *rest)
        for row, column, *rest in zip(*cells, strict=True)
    )
    one, other = (GraphInput(x.weighted, x.directed, x.loops, x.repeats) for x in (first, second))
    return GraphAlignment(matches, found.overlap, found.held_out, (one, other), method)


class _Attempt(NamedTuple):
    search: Search
    colouring: Colouring
    copy: Indices | None
    found: Indices
    decoy: Indices
    overlap: Overlap


def _attempt(search: Search) -> _Attempt:
    """The decoy is a second search, as long as the first, in which the first's pairs are barred."""
    a, b, anchors = search.a, search.b, search.anchors
    colouring = Colouring(a, b, anchors, search.rng)
    copy = colouring.as_copies()

    def with_effort(effort: str) -> _Attempt:
        found, used = replace(search, effort=effort).run(copy)
        decoy, _ = used.run(avoiding=found)
        return _Attempt(used, colouring, copy, found, decoy, _overlap(a, b, anchors, found, decoy))

    if copy is not None or not search.suits_annealing:
        return with_effort("full")
    quick = with_effort("quick")
    if not (a.is_plain or b.is_plain) or quick.overlap.decoy < _EASY * quick.overlap.reached:
        return quick
    full = with_effort("full")
    return full._replace(search=quick.search) if quick.overlap.convincing else full


def _by_search(search: Search) -> _Found:
    attempt, a, b = _attempt(search), search.a, search.b
    plain, full = a.is_plain and b.is_plain, a.is_nearly_complete and b.is_nearly_complete
    if not (attempt.overlap.convincing or plain or full):
        # Weights that have nothing in common can hide what the edges alone would show.
        other = _attempt(replace(search, a=a.plain(), b=b.plain()))
        attempt = other if other.overlap.convincing else attempt
    search, colouring, copy, found, decoy, overlap = attempt
    a, b, anchors = search.a, search.b, search.anchors
    kept = 2 * edge_counts(a.edges, b.edges, found).shared
    if copy is not None and kept == a.edges.nnz == b.edges.nnz:
        # Between exact copies, only a symmetry can make a match wrong.
        partner, confidence, held_out = found, np.ones(a.size), HeldOut(0, 0)
    else:
        partner, confidence, held_out = measure(search, found, decoy, overlap)
    alike = colouring.alike(partner)
    overlap = _overlap(a, b, anchors, partner, decoy)
    return _Found(partner, np.minimum(confidence, 1 / alike), alike > 1, overlap, held_out)


def _by_signatures(
    first: Network, second: Network, anchors: Indices, h: int | None, rng: np.random.Generator
) -> _Found:
    """The decoy is a second run, in which each anchor has the next one's partner."""
    # These load SymPy, which would double the start-up time of the default method.
    from ....theory.graphs.edge_law import correlated_edges
    from ....theory.graphs.signatures import anchors_needed
    from ...graphs.signatures import degree_anchors, match_signatures

    a, b, rows = first.edges, second.edges, np.flatnonzero(anchors >= 0)
    columns = anchors[rows]
    if not len(rows):
        n = min(a.shape[0], b.shape[0])
        needed = anchors_needed(n, 0, *correlated_edges(a.nnz / a.shape[0] ** 2, 1))
        rows, columns = degree_anchors(a, b, math.ceil(min(needed, n / 4)) if h is None else h, rng)
    partner, tied = match_signatures(a, b, rows, columns, rng)
    decoy = match_signatures(a, b, rows, np.roll(columns, 1), rng).partner
    overlap = _overlap(first, second, anchors, partner, decoy)
    single = np.where(_repeated(partner), -1, partner)
    confidence = shares_of(visits(first, second, single, anchors, rng), single) * overlap.convincing
    return _Found(
        partner, np.where(tied, confidence.clip(max=0.5), confidence), tied, overlap, HeldOut(0, 0)
    )


def _overlap(
    first: Network, second: Network, anchors: Indices, partner: Indices, decoy: Indices
) -> Overlap:
    """Only one-to-one pairs count, or a vertex of B could supply the same edge many times."""
    a, b = first.edges, second.edges
    partner, decoy = (np.where(_repeated(found), -1, found) for found in (partner, decoy))
    decoy = np.where(anchors >= 0, anchors, decoy)
    given, reached = edge_counts(a, b, anchors), edge_counts(a, b, partner)
    pairs = math.comb(np.count_nonzero(partner >= 0), 2)
    random = (reached.a - given.a) * reached.b / max(pairs, 1)
    plain = first.is_plain and second.is_plain
    return Overlap(
        min(a.nnz // 2 - given.a, b.nnz // 2 - given.b),
        reached.shared - given.shared,
        max(edge_counts(a, b, decoy).shared - given.shared, math.floor(random)),
        random,
        *(None if plain else agreement(first, second, found) for found in (partner, decoy)),
    )


def _repeated(partner: Indices) -> NDArray[np.bool_]:
    return (partner >= 0) & (np.bincount(partner + 1)[partner + 1] > 1)
