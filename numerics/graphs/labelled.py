"""Users' graphs, in whatever form, as adjacency matrices with their vertices' ids."""

import sys
from collections.abc import Hashable, Iterable, Mapping, Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, issparse

from ...theory.core.exceptions import InputError
from ..array_types import Indices
from .adjacency import adjacency


class LabelledGraph(NamedTuple):
    """A simple undirected graph, and a note on each thing that was left out to make it one."""

    matrix: csr_array
    ids: list[Hashable]
    notes: list[str]


def labelled_graph(graph: Any, name: str) -> LabelledGraph:
    """Read any of the forms that `align_graphs` takes. Messages call the graph by that name."""
    ids, ends, weighted = _parts(graph, name)
    matrix, loops = adjacency(len(ids), *ends), np.count_nonzero(ends[0] == ends[1])
    if not matrix.nnz:
        raise InputError(f"{name} has no edge between two vertices.")
    listed = len(ends[0]) - loops
    notes = [f"{name}: weights play no part."] * weighted
    if loops:
        notes.append(f"{name}: loops are left out ({loops:,}).")
    if listed not in (matrix.nnz // 2, matrix.nnz):
        merged = listed - matrix.nnz // 2
        notes.append(f"{name}: edges have no direction, and repeats are merged ({merged:,}).")
    return LabelledGraph(matrix, ids, notes)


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


def _parts(graph: Any, name: str) -> tuple[list[Hashable], NDArray, bool]:
    """The ids, the positions of the edges' ends in two rows, and whether weights came too."""
    if _is_pandas(graph, "DataFrame"):
        if len(graph) > 2 and set(graph.index) == set(graph.columns) and graph.index.is_unique:
            return list(graph.index), *_entries(graph[graph.index].to_numpy(), name)
        return *_numbered([], _pairs(graph, name)), graph.shape[1] > 2
    if hasattr(graph, "nodes") and hasattr(graph, "edges"):
        weighted = any(weight not in (None, 1) for *_, weight in graph.edges(data="weight"))
        return *_numbered(graph.nodes, graph.edges()), weighted
    if _is_square_list(graph):
        graph = np.array(graph, object)
    if issparse(graph) or isinstance(graph, np.ndarray):
        if graph.ndim == 2 and graph.shape[0] == graph.shape[1]:
            return list(range(graph.shape[0])), *_entries(graph, name)
        if issparse(graph) or graph.shape[1:] != (2,):
            raise InputError(
                f"{name} has the shape {graph.shape}. An adjacency matrix is square, "
                "and an array of edges has two columns."
            )
    return *_numbered([], _pairs(graph, name)), False


def _is_square_list(rows: Any) -> bool:
    size = len(rows) if isinstance(rows, list | tuple) else 0
    return size > 2 and all(isinstance(row, Sized) and len(row) == size for row in rows)


def _entries(matrix: Any, name: str) -> tuple[NDArray, bool]:
    try:
        entries = coo_array(matrix if issparse(matrix) else np.asarray(matrix, float), copy=True)
    except (TypeError, ValueError):
        raise InputError(f"{name} is square, so it must be a matrix of numbers.") from None
    entries.sum_duplicates()
    entries.eliminate_zeros()
    if np.isnan(entries.data).any():
        raise InputError(f"{name} has a missing entry (NaN). Write 0 where there is no edge.")
    return np.stack(entries.coords), bool((entries.data != 1).any())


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


def _numbered(vertices: Iterable[Hashable], edges: Iterable[Any]) -> tuple[list[Hashable], NDArray]:
    position = {id: number for number, id in enumerate(vertices)}
    ends = (position.setdefault(id, len(position)) for edge in edges for id in edge)
    numbers = np.fromiter(ends, np.int64)
    return list(position), numbers.reshape(-1, 2).T
