"""Known pairs and anchors: a header, then an id of A and an id of B on each row."""

from collections.abc import Iterable
from pathlib import Path

from .faults import Row
from .output import as_text
from .sheet import Sheet

# Each spelling of an id, and the id itself. None stands for any ids.
Spellings = dict[str, str] | None


def read_pairs(
    path: str | Path, a_ids: Iterable[str] | None = None, b_ids: Iterable[str] | None = None
) -> list[tuple[str, str]]:
    """Read known pairs, or anchors, as the commands do.

    No id may occur twice. Given the ids of A and B, each pair must also join one of each.
    """
    sides = [None if ids is None else _spellings(list(ids)) for ids in (a_ids, b_ids)]
    with Sheet(path) as sheet:
        rows = list(sheet.rows())
        # A column with no name holds the row names of R or pandas, or nothing.
        named = [index for index, name in enumerate(rows[0].cells) if name]
        if 2 <= len(named) < len(rows[0].cells):
            rows = [Row(n, [cells[i] for i in named if i < len(cells)]) for n, cells in rows]
        columns = ["1", "2"] if sheet.has_header is False else _header(sheet, rows, sides)
        if any(len(row.cells) > 2 for row in rows):
            sheet.note("only the first two columns are used.")
        if not (rows := rows if sheet.has_header is False else rows[1:]):
            raise sheet.error("there are no pairs under the header.")
        found = [_ids(sheet, rows, side, columns[side], sides) for side in (0, 1)]
    return list(zip(*found, strict=True))


def _spellings(ids: list[str]) -> Spellings:
    """Ids are also known as the output spells them, so that its rows can be pasted in."""
    return {as_text(str(id)): id for id in ids} | {str(id): id for id in ids}


def _header(sheet: Sheet, rows: list[Row], sides: list[Spellings]) -> list[str]:
    first, *rest = rows
    if len(first.cells) < 2 or not first.cells[1]:
        raise sheet.error("two columns with names are expected, for A's id and B's.", first)
    for side, name in enumerate(first.cells[:2]):
        unused = all(row.cells[side : side + 1] != [name] for row in rest)
        if not sheet.has_header and name in (sides[side] or ()) and unused:
            raise sheet.error(
                f"the header seems to be missing, since {name!r} is an id of {'AB'[side]}. "
                "Begin the file with two column names that are not ids, such as a_id,b_id.",
                first,
            )
    return first.cells[:2]


def _ids(
    sheet: Sheet, rows: list[Row], side: int, column: str, sides: list[Spellings]
) -> list[str]:
    own, found = sides[side], {}
    alike = {_loosely(text): id for text, id in (own or {}).items()}
    for row in rows:
        if not (text := sheet.text(row, side, column)):
            continue
        if own and text not in own:
            hint = f"Its first id is {next(iter(own.values()))!r}."
            if _loosely(text) in alike:
                hint = f"It has {alike[_loosely(text)]!r}; ids are compared as text."
            elif text in (sides[1 - side] or ()):
                hint = "The other side has it: A's id comes first, then B's."
            sheet.fault(f"{'AB'[side]} has no id {text!r}. {hint}", row, column)
        elif (first := found.setdefault(own[text] if own else text, row.number)) != row.number:
            sheet.fault(f"the id {text!r} is already paired, in row {first}.", row, column)
    return list(found)


def _loosely(id: str) -> str:
    return id.casefold().removesuffix(".0").lstrip("0")
