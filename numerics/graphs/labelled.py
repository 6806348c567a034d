"""Users' graphs, in whatever form, as adjacency matrices with their vertices' ids."""

import sys
from collections.abc import Hashable, Iterable, Mapping, Sized
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, issparse

from ...theory.core.exceptions import InputError
from ..array_types import Indices
from .adjacency import adjacency
from .edge_columns import EdgeColumns, named_columns, named_weight

# Weights that differ by less than this share of the greatest are the same but for rounding.
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class LabelledGraph:
    """A graph with no loops.

    Attributes
    ----------
    weights
        The entry [u, v] is the weight of the edge from u to v, or 1 if it has none. An edge with no
        direction may stand in either place or in both.
    ids
        The id of each vertex.
    directed
        Whether the edges have directions.
    loops, repeats
        How many loops were left out, and how many repeated edges were merged.
    """

    weights: csr_array
    ids: list[Hashable]
    directed: bool
    loops: int
    repeats: int

    @property
    def matrix(self) -> csr_array:
        """The edges, without their weights and directions."""
        return adjacency(len(self.ids), *self.weights.nonzero())

    @property
    def weighted(self) -> bool:
        return bool((self.weights.data != self.weights.data[0]).any())


class Edges(NamedTuple):
    """Edges as they are listed: the vertices' ids, and two rows with the places of the ends."""

    ids: list[Hashable]
    ends: NDArray
    weights: NDArray | None = None
    directed: bool | None = None


def labelled_graph(graph: Any, name: str, directed: bool | None = None) -> LabelledGraph:
    """Take any of the forms that `align_graphs` does. Messages call the graph by that name.

    Unless the graph or `directed` says otherwise, edges have directions if some pair is listed both
    ways and the whole is not symmetric. A list that has each pair once may be in any order.
    """
    if isinstance(graph, LabelledGraph):
        return graph if directed is None else replace(graph, directed=directed)
    ids, ends, weights, declared = graph if isinstance(graph, Edges) else _edges(graph, name)
    values = np.ones(ends.shape[1]) if weights is None else weights
    if not np.isfinite(values).all():
        raise InputError(f"{name} has a weight that is infinite or missing. Write 0 for no edge.")
    loops = (ends[0] == ends[1]) & (values != 0)
    kept = np.flatnonzero(~loops & (values != 0))
    rows, columns = (side[kept].astype(np.int32) for side in ends)
    matrix = csr_array((values[kept], (rows, columns)), shape=(len(ids), len(ids)))
    repeats = len(kept) - matrix.nnz
    matrix.eliminate_zeros()
    if not matrix.nnz:
        raise InputError(f"{name} has no edge between two vertices.")
    if weights is None:
        matrix.data[:] = 1
    directed = declared if directed is None else directed
    if directed is None:
        back = matrix.T.tocsr()
        uneven = abs((matrix - back).data).max(initial=0) > _ROUNDING * abs(matrix.data).max()
        directed = bool(uneven and matrix.multiply(back).nnz)
    return LabelledGraph(matrix, ids, directed, int(loops.sum()), repeats)


def numbered(
    pairs: Iterable[Any], vertices: Iterable[Hashable] = ()
) -> tuple[list[Hashable], NDArray]:
    """The ids in their order of appearance, and the places of the pairs' ends in two rows."""
    position = {id: number for number, id in enumerate(vertices)}
    ends = (position.setdefault(id, len(position)) for pair in pairs for id in pair)
    numbers = np.fromiter(ends, np.int64)
    return list(position), numbers.reshape(-1, 2).T


def anchor_partners(anchors: Any, a_ids: list[Hashable], b_ids: list[Hashable]) -> Indices:
    """For each vertex of A, the position in B of its known partner, or -1."""
    partner = np.full(len(a_ids), -1)
    if anchors is None:
        return partner
    keyed = isinstance(anchors, Mapping) or _is_pandas(anchors, "Series")
    pairs = _pairs(anchors.items() if keyed else anchors, "anchors")
    sides = []
    for side, (name, ids) in enumerate([("A", a_ids), ("B", b_ids)]):
        free = {id: position for position, id in enumerate(ids)}
        sides.append([])
        for number, id in enumerate((pair[side] for pair in pairs), 1):
            if id not in free:
                fault = "is already paired" if id in ids else "is not there"
                raise InputError(f"anchors, pair {number}: vertex {id!r} of {name} {fault}.")
            sides[side].append(free.pop(id))
    partner[sides[0]] = sides[1]
    return partner


def _edges(graph: Any, name: str) -> Edges:
    if _is_pandas(graph, "DataFrame"):
        if len(graph) > 2 and set(graph.index) == set(graph.columns) and graph.index.is_unique:
            return Edges(list(graph.index), *_entries(graph[graph.index].to_numpy(), name))
        return _frame_edges(graph, name)
    if hasattr(graph, "nodes") and hasattr(graph, "edges"):
        weights = _weights([weight for *_, weight in graph.edges(data="weight")], name)
        return Edges(*numbered(graph.edges(), graph.nodes), weights, graph.is_directed())
    if _is_square_list(graph):
        graph = np.array(graph, object)
    if issparse(graph) or isinstance(graph, np.ndarray):
        if graph.ndim == 2 and graph.shape[0] == graph.shape[1]:
            return Edges(list(range(graph.shape[0])), *_entries(graph, name))
        if issparse(graph) or graph.shape[1:] != (2,):
            raise InputError(
                f"{name} has the shape {graph.shape}. An adjacency matrix is square, "
                "and an array of edges has two columns."
            )
    if isinstance(graph, list) and {len(x) if isinstance(x, tuple) else 0 for x in graph} == {3}:
        pairs = _pairs([edge[:2] for edge in graph], name)
        return Edges(*numbered(pairs), _weights([edge[2] for edge in graph], name))
    return Edges(*numbered(_pairs(graph, name)))


def _frame_edges(frame: Any, name: str) -> Edges:
    names = [str(column) for column in frame.columns]
    columns = named_columns(names)
    if columns is None and (len(names) == 2 or (len(names) == 3 and named_weight(names) == 2)):
        columns = EdgeColumns(*range(len(names)))
    if columns is None:
        raise InputError(
            f"{name} has the columns {', '.join(names)}, and it is unclear which hold the edges. "
            "Name them source, target and, if there is one, weight."
        )
    source, target, weight = columns
    weights = None if weight is None else _weights(frame.iloc[:, weight].tolist(), name)
    return Edges(*numbered(_pairs(frame.iloc[:, [source, target]], name)), weights)


def _weights(values: list[Any], name: str) -> NDArray | None:
    """The weights as numbers. Where only some edges have one, the rest weigh 1, as in NetworkX."""
    if all(value is None for value in values):
        return None
    try:
        return np.array([1 if value is None else value for value in values], float)
    except (TypeError, ValueError):
        raise InputError(f"{name} has a weight that is not a number.") from None


def _is_square_list(rows: Any) -> bool:
    size = len(rows) if isinstance(rows, list | tuple) else 0
    return size > 2 and all(isinstance(row, Sized) and len(row) == size for row in rows)


def _entries(matrix: Any, name: str) -> tuple[NDArray, NDArray]:
    try:
        entries = coo_array(matrix if issparse(matrix) else np.asarray(matrix, float))
    except (TypeError, ValueError):
        raise InputError(f"{name} is square, so it must be a matrix of numbers.") from None
    if np.isnan(entries.data).any():
        raise InputError(f"{name} has a missing entry (NaN). Write 0 where there is no edge.")
    return np.stack(entries.coords), entries.data.astype(float)


def _pairs(source: Any, name: str) -> list[tuple[Hashable, Hashable]]:
    if _is_pandas(source, "DataFrame"):
        ends = source.iloc[:, :2]
        source = ends.astype(object).where(ends.notna(), None).to_numpy()
    if isinstance(source, str | dict) or not isinstance(source, Iterable):
        raise InputError(f"{name} cannot be read from a {type(source).__name__}.")
    pairs = []
    for number, row in enumerate(source.tolist() if isinstance(source, np.ndarray) else source, 1):
        pair = tuple(row) if isinstance(row, (tuple, list, np.ndarray)) else ()
        if len(pair) != 2 or not (_is_id(pair[0]) and _is_id(pair[1])):
            raise InputError(f"{name}, pair {number}: {pair or row!r} is not two vertex ids.")
        pairs.append(pair)
    return pairs


def _is_id(value: Any) -> bool:
    return value.__hash__ is not None and value is not None and value == value


def _is_pandas(value: Any, kind: str) -> bool:
    """Whoever has such a value has loaded pandas, and nobody else need wait for it."""
    return "pandas" in sys.modules and isinstance(value, getattr(sys.modules["pandas"], kind))
