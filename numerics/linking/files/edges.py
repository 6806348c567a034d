"""Edge lists. Columns are taken only where the file leaves no doubt about them."""

import math
import re
from collections.abc import Sequence
from itertools import combinations, product
from statistics import median_low
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from ...graphs.edge_columns import EdgeColumns, named_columns, named_weight
from ...graphs.labelled import Edges, numbered
from .faults import Row
from .sheet import Sheet, is_number

_NETWORKX_WEIGHT = re.compile(r"'weight': (?:np\.\w+\()?([^,)}]+)")
_DIGIT = re.compile(r"\d+")
_WHOLE = re.compile(r"(-?\d+)\.0+")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_MISSING = {"NA", "NaN", "nan", "NULL", "None", "#N/A"}
_SAY_WHICH = "Say which, with --columns SOURCE,TARGET or --columns SOURCE,TARGET,WEIGHT."


def listed_edges(
    sheet: Sheet, rows: list[Row], header: bool | None, chosen: Sequence[str | int] | None
) -> Edges:
    """The edges in a sheet's rows. Faults are left on the sheet."""
    rows = [_without_attributes(row) for row in rows]
    if header is None:
        by_name = any(not str(name).isdecimal() for name in chosen or ())
        header = by_name or _begins_with_header(sheet, rows)
    names, rows = (rows[0].cells, rows[1:]) if header else ([], rows)
    if not rows:
        raise sheet.error("there are no edges.")
    width = len(names) or median_low(len(row.cells) for row in rows)
    _check_width(sheet, rows, max(width, 2))
    columns = (
        _chosen(sheet, names, width, chosen) if chosen else _evident(sheet, names, width, rows)
    )
    pairs = [(sheet.text(row, columns.source), sheet.text(row, columns.target)) for row in rows]
    ids, ends = numbered(_as_one_spelling(sheet, rows, pairs))
    _note_lookalikes(sheet, ids)
    if columns.weight is None:
        return Edges(ids, ends)
    weights = weights_in(sheet, rows, [columns.weight])[:, 0]
    if zeros := np.count_nonzero(weights == 0):
        sheet.note(f"rows of weight 0 are not edges ({zeros:,}).")
    return Edges(ids, ends, weights)


def weights_in(sheet: Sheet, rows: list[Row], places: Sequence[int]) -> NDArray[np.float64]:
    """Some columns as weights, with either decimal mark. Other cells are recorded as faults."""
    cells = {_cell(row, k) for row in rows for k in places}
    commas = [cell for cell in cells if "," in cell and is_number(cell)]
    decimal = (
        ","
        if commas and (sheet.separator == ";" or not all(map(_GROUPED.fullmatch, commas)))
        else "."
    )
    values, faults = {}, {}
    for cell in cells:
        if _GROUPED.fullmatch(cell) and decimal not in cell:
            faults[cell] = f"the mark in {cell} could stand for decimals or for thousands."
        elif is_number(cell) and math.isfinite(value := float(cell.replace(",", "."))):
            values[cell] = value
        else:
            cause = f"{cell!r} is not a weight" if cell else "the weight is missing"
            faults[cell] = f"{cause}. Write a number, or 0 for no edge."
    for row, k in product(rows if faults else (), places):
        if fault := faults.get(_cell(row, k)):
            sheet.fault(fault, row, k + 1)
    return np.array([[values.get(_cell(row, k), 1.0) for k in places] for row in rows])


def _without_attributes(row: Row) -> Row:
    """The row with its weight in place of the dictionary that NetworkX writes."""
    if not _cell(row, 2).startswith("{"):
        return row
    weight = _NETWORKX_WEIGHT.search(" ".join(row.cells[2:]))
    return Row(row.number, [*row.cells[:2], weight[1].strip() if weight else "1"])


def _begins_with_header(sheet: Sheet, rows: list[Row]) -> bool:
    first, below = rows[0].cells, {cell for row in rows[1:] for cell in row.cells}
    recurring = sum(cell in below for cell in first)
    named = named_columns(first) is not None
    if not first[0] or (named and not recurring):
        return True
    if recurring > named:
        return False
    # A column's name seldom has a digit if the ids or weights below it all do.
    if any(
        not _DIGIT.search(name) and all(_DIGIT.search(_cell(row, k)) for row in rows[1:])
        for k, name in enumerate(first if below else ())
    ):
        sheet.note(f"row {rows[0].number} is read as a header: {', '.join(first)}.")
        return True
    shapes = {_DIGIT.sub("0", cell) for cell in below}
    if not below or is_number(first[-1]) or {_DIGIT.sub("0", x) for x in first} <= shapes:
        return False
    raise sheet.error(
        f"{', '.join(map(repr, first))} could be a header or an edge. "
        "Say which, with --header or --no-header.",
        rows[0],
    )


def _chosen(sheet: Sheet, names: list[str], width: int, chosen: Sequence[str | int]) -> EdgeColumns:
    places = []
    for name in map(str, chosen):
        if names.count(name) == 1 and not name.isdecimal():
            places.append(names.index(name))
        elif name.isdecimal() and 0 < int(name) <= width:
            places.append(int(name) - 1)
        else:
            known = ", ".join(names) or f"1 to {width}"
            raise sheet.error(f"{name!r} is not one of its columns, which are {known}.")
    if len(places) not in (2, 3) or len(set(places)) < len(places):
        raise sheet.error("--columns takes two or three different columns: SOURCE,TARGET,WEIGHT.")
    return EdgeColumns(*places)


def _evident(sheet: Sheet, names: list[str], width: int, rows: list[Row]) -> EdgeColumns:
    """The columns that the names give, or else the first two if the values bear that out."""
    places = range(names[:1] == [""], width)
    if len(places) < 2 or (len(places) == 2 and "weight" in map(str.lower, names)):
        raise sheet.error(
            "an edge needs two columns of vertices, separated by commas, tabs or spaces."
        )
    values = {k: {_cell(row, k) for row in rows} - {""} for k in places} if len(places) > 2 else {}
    label = {k: repr(names[k]) if names else str(k + 1) for k in places}
    numeric = [k for k in values if 2 * sum(map(is_number, values[k])) > len(values[k])]
    if (columns := named_columns(names)) is None:
        if values and not _first_two_are_vertices(list(values.values()), len(rows)):
            listed = ", ".join(label.values())
            raise sheet.error(
                f"it is unclear which of the columns {listed} hold the edges. {_SAY_WHICH}"
            )
        weight = named_weight(names) if names else 2 if 2 in numeric else None
        columns = EdgeColumns(places[0], places[1], None if weight in places[:2] else weight)
    unused = [k for k in places if k not in columns]
    for k in unused if columns.weight is None else ():
        if k in numeric and k > columns.target and values[k] & {"0", "0.0"}:
            raise sheet.error(
                f"column {label[k]} could be a weight, with 0 for no edge, or not. {_SAY_WHICH}"
            )
    if unused or (columns.weight and not names):
        roles = zip(("source", "target", "weight"), columns, strict=True)
        used = ", ".join(f"column {label[k]} as the {role}" for role, k in roles if k is not None)
        sheet.note(f"it is read with {used}. --columns chooses others.")
    return columns


def _first_two_are_vertices(values: list[set[str]], rows: int) -> bool:
    """The two columns of vertices share the most values. Ids of rows and labels look otherwise."""
    shared = [len(x & y) / max(len(x | y), 1) for x, y in combinations(values, 2)]
    row_ids = len(values[0]) == rows and max(shared[1:]) > 0
    return shared[0] >= 0.8 * max(shared) and len(values[1]) > 1 and not row_ids


def _check_width(sheet: Sheet, rows: list[Row], width: int) -> None:
    """A row with more cells than the rest has been split within a name, or lists many edges."""
    for row in rows:
        if len(row.cells) > width:
            sheet.fault(
                f"{row.cells[width]!r} is beyond the {width} columns of other rows. Give each edge "
                "a row, and put a name that holds the separator in quotes.",
                row,
                width + 1,
            )


def _as_one_spelling(
    sheet: Sheet, rows: list[Row], pairs: list[tuple[str, str]]
) -> list[tuple[str, str]]:
    """The pairs with 2.0 as 2, where both occur because a column was saved as decimals."""
    ids = {id for pair in pairs for id in pair}
    if ids & _MISSING and all(map(is_number, ids - _MISSING - {""})):
        for row, pair in zip(rows, pairs, strict=True):
            for id in _MISSING.intersection(pair):
                sheet.fault(f"the id is missing ({id}).", row)
    whole = {id: match[1] for id in ids if (match := _WHOLE.fullmatch(id))}
    twice = min((id for id in whole if whole[id] in ids), default=None)
    if twice is None:
        return pairs
    if any("." in id and is_number(id) for id in ids - whole.keys()):
        sheet.note(f"{twice} and {whole[twice]} are two vertices, since other ids have decimals.")
        return pairs
    sheet.note(f"ids such as {twice} and {whole[twice]} are one vertex, called {whole[twice]}.")
    return [(whole.get(u, u), whole.get(v, v)) for u, v in pairs]


def _note_lookalikes(sheet: Sheet, ids: list) -> None:
    first: dict[str, str] = {}
    for id in ids:
        if (other := first.setdefault(normalize("NFKC", id).casefold(), id)) != id:
            sheet.note(f"ids are compared exactly, so {other!r} and {id!r} are two vertices.")
            return


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""
