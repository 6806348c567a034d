"""Edge lists: two vertex names a row, with or without a header, weights and comments."""

import re
from pathlib import Path

from .sheet import COMMENT, Row, Sheet, is_number

_COLUMN_NAME = re.compile(
    r"[#%]?(source|target|src|dst|dest|destination|from|to|head|tail|start|end|pre|post"
    r"|(node|vertex|id)[ _]?[12ab])([ _]?(node|vertex|id))*",
    re.IGNORECASE,
)


def read_edges(path: Path, *, header: bool | None = None) -> list[tuple[str, str]]:
    """Every edge as it is listed, loops and repeats included.

    A comment begins with `#` or `%` and a space; elsewhere those are part of a name. Unless
    `header` says what the first row is, it must be plain from the rest of the file.
    """
    with Sheet(path) as sheet:
        return _edges(sheet, header)


def _edges(sheet: Sheet, header: bool | None) -> list[tuple[str, str]]:
    opening: list[Row] = []
    edges: list[tuple[str, str]] = []
    order = None
    for row in sheet.rows():
        if COMMENT.match(str(row.cells[0])):
            sheet.note("rows that begin with '# ' or '% ' are skipped as comments.")
            continue
        if not opening and header is not False:
            order = _column_order(row)
        if order:
            row = Row(row.number, [row.cells[i] if i < len(row.cells) else "" for i in order])
            sheet.note("only the two columns that are named like vertices are used.")
        if len(opening) < 2:
            opening.append(row)
        edges.append((sheet.text(row, 0), sheet.text(row, 1)))
        if len(row.cells) > 2:
            _check_extra_cells(sheet, row, opening[0])
    if sheet.has_header is not None:
        header = sheet.has_header
    elif header is None and edges:
        header = _begins_with_header(sheet, opening, edges)
        if header:
            sheet.note(f"row {opening[0].number} is read as a header: {', '.join(edges[0])}.")
    if len(edges) <= bool(header):
        raise sheet.error("there are no edges.")
    return edges[1:] if header else edges


def _column_order(first: Row) -> list[int] | None:
    """The two columns that a header names as vertices, unless they are the first two."""
    named = [index for index, cell in enumerate(first.cells) if _COLUMN_NAME.fullmatch(str(cell))]
    return named if len(named) == 2 and named != [0, 1] else None


def _check_extra_cells(sheet: Sheet, row: Row, first: Row) -> None:
    """Weights are passed over, but a third name means that the columns are not what they seem."""
    third = row.cells[2]
    is_weight = is_number(third) or str(third).startswith("{")  # NetworkX writes a dict.
    if not is_weight and (len(first.cells) == 2 or (sheet.separator == " " and row is not first)):
        raise sheet.error(
            f"{third!r} is not a weight. Put a name that holds the separator in quotes.", row, 3
        )
    sheet.note("only the first two columns are used; weights play no part.")


def _begins_with_header(sheet: Sheet, opening: list[Row], edges: list[tuple[str, str]]) -> bool:
    first = edges[0]
    others = {name for edge in edges[1:] for name in edge}
    recurring = sum(name in others for name in first)
    weights = [row.cells[2] for row in opening if len(row.cells) > 2]
    if len(weights) == 2 and is_number(weights[1]):
        return not is_number(weights[0])
    if all(map(_COLUMN_NAME.fullmatch, first)):
        if recurring != 1:
            return not recurring
    elif recurring or not others or {*map(_shape, first)} <= {*map(_shape, others)}:
        return False
    elif any(
        all(map(is_id, others)) and not any(map(is_id, first))
        for is_id in (is_number, re.compile(r"\d").search)
    ):
        return True
    raise sheet.error(
        f"{first[0]!r} and {first[1]!r} could be a header or an edge. "
        "Say which, with --header or --no-header.",
        opening[0],
    )


def _shape(name: str) -> str:
    return re.sub(r"\d+", "0", name)
