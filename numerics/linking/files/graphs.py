"""A graph from a file: an edge list, an adjacency matrix, GraphML, SIF or Matrix Market."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import numpy as np

from ....theory.core.exceptions import InputError, unknown_name
from ...graphs.edge_columns import named_columns
from ...graphs.labelled import Edges, LabelledGraph, labelled_graph, numbered
from .contents import format_suffix, read_bytes
from .edges import listed_edges, weights_in
from .faults import Row
from .sheet import COMMENT, Sheet, is_number

LAYOUTS = ("edges", "matrix")
_NOT_READ = {".gml", ".gexf", ".net", ".paj", ".dot", ".gv", ".xml", ".xgmml", ".adjlist"}


def read_graph(
    path: str | Path,
    *,
    header: bool | None = None,
    columns: Sequence[str | int] | None = None,
    layout: str | None = None,
) -> LabelledGraph:
    """Read a graph for `align_graphs`, as `alignlimits align-graphs` does. Its ids are text.

    The options are needed only where the file leaves a doubt, and the error then names the option.

    Parameters
    ----------
    header
        Whether the first row holds names and not data.
    columns
        The source, the target and perhaps the weight of an edge list, by name or by number from 1.
    layout
        `edges` or `matrix`.
    """
    path, suffix = Path(path), format_suffix(Path(path))
    if layout not in (None, *LAYOUTS):
        raise unknown_name("layout", str(layout), LAYOUTS)
    if suffix in _NOT_READ:
        raise InputError(f"{path}: this format is not read; use GraphML or an edge list.")
    if suffix in (".graphml", ".mtx"):
        return _by_library(path, suffix)
    with Sheet(path) as sheet:
        rows = [row for row in sheet.rows() if not COMMENT.match(row.cells[0])]
        header = header if sheet.has_header is None else sheet.has_header
        if not rows:
            raise sheet.error("there are no edges.")
        if suffix == ".sif" and not columns:
            edges = _interactions(sheet, rows)
        elif layout == "matrix" or (not layout and not columns and _is_matrix(sheet, rows)):
            edges = _matrix(sheet, rows, header)
        else:
            edges = listed_edges(sheet, rows, header, columns)
    return labelled_graph(edges, str(path))


def _by_library(path: Path, suffix: str) -> LabelledGraph:
    from networkx import read_graphml
    from scipy.io import mmread

    file = BytesIO(read_bytes(path))
    try:
        graph = read_graphml(file) if suffix == ".graphml" else mmread(file)
    except Exception as error:  # A damaged file can raise nearly anything in these libraries.
        raise InputError(f"{path}: this is not a readable {suffix} file ({error}).") from None
    found = labelled_graph(graph, str(path))
    if suffix == ".mtx":
        found.ids[:] = [str(number + 1) for number in range(len(found.ids))]
    return found


def _interactions(sheet: Sheet, rows: list[Row]) -> Edges:
    """Cytoscape's format: a vertex, a kind of interaction, and any number of other vertices."""
    for row in rows:
        if len(row.cells) == 2:
            sheet.fault("a row of SIF has a vertex, an interaction and another vertex.", row)
    pairs = [
        (sheet.text(row, 0), sheet.text(row, k)) for row in rows for k in range(2, len(row.cells))
    ]
    return Edges(*numbered(pairs, dict.fromkeys(row.cells[0] for row in rows)))


def _is_matrix(sheet: Sheet, rows: list[Row]) -> bool:
    """Whether the rows are a square of numbers, with or without names above and beside it."""
    width = max(len(row.cells) for row in rows)
    names = [row.cells[0] for row in rows[1:]]
    if len(names) > 2 and sorted(names) == sorted(rows[0].cells[1:]):
        return True
    if width < 3 or abs(len(rows) - width) > 1 or named_columns(rows[0].cells):
        return False
    cells = [cell for row in rows[1:] for cell in row.cells[1:]]
    if width == 3 and {*cells, *names} <= {"0", "1"}:
        raise sheet.error("this could be a matrix or a list of edges. Say which, with --layout.")
    return width > 3 and sum(map(is_number, cells)) > 0.9 * len(cells)


def _matrix(sheet: Sheet, rows: list[Row], header: bool | None) -> Edges:
    """Without names, the vertices are numbered from 0, as they are in Python."""
    width, top = max(len(row.cells) for row in rows), rows[0].cells
    beside = [row.cells[0] for row in rows[1:]]
    if header is None:
        named_twice = len(set(beside)) == len(beside) and sorted(beside) == sorted(top[1:])
        header = len(rows) > width or (
            len(rows) == width and (named_twice or not is_number(top[0]))
        )
    body = rows[1:] if header else rows
    skipped = width - len(body)
    if skipped not in (0, 1):
        raise sheet.error(f"a matrix is square, but this has {len(body)} rows of {width} cells.")
    ids = [sheet.text(row, 0) for row in body] if skipped else None
    above = top[skipped:] if header else ids or [str(number) for number in range(width)]
    ids = ids or above
    if len(set(ids)) < len(body) or sorted(ids) != sorted(above):
        raise sheet.error("a matrix needs the same names, each once, for its rows and its columns.")
    values = weights_in(sheet, body, range(skipped, width))
    place = {id: number for number, id in enumerate(above)}
    values = values[:, [place[id] for id in ids]]
    return Edges([*ids], np.stack(values.nonzero()), values[values != 0])
