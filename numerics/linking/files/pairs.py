"""Known pairs and anchors: a header, then an id of A and an id of B on each row."""

from collections.abc import Iterable
from pathlib import Path

from .output import as_text
from .sheet import Row, Sheet


def read_pairs(path: Path, a_ids: Iterable[str], b_ids: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs, each checked to join an id of A to one of B, and to use neither twice."""
    sheet = Sheet(path)
    sides = [{id: id for id in ids} for ids in (a_ids, b_ids)]
    # Ids are also known as the output spells them, so that its rows can be pasted in.
    sides = [{as_text(id): id for id in ids} | ids for ids in sides]
    rows = list(sheet.rows())
    columns = ["1", "2"] if sheet.has_header is False else _header(sheet, rows, sides)
    if any(len(row.cells) > 2 for row in rows):
        sheet.note("only the first two columns are used.")
    found: list[dict[str, int]] = [{}, {}]
    for row in rows if sheet.has_header is False else rows[1:]:
        for side, column in enumerate(columns):
            text = sheet.text(row, side, column)
            if (id := sides[side].get(text)) is None:
                hint = _hint(text, sides[side], sides[1 - side])
                raise sheet.error(f"{'AB'[side]} has no id {text!r}.{hint}", row, column)
            if (first := found[side].setdefault(id, row.number)) != row.number:
                raise sheet.error(f"the id {id!r} is already paired, in row {first}.", row, column)
    if not found[0]:
        raise sheet.error("there are no pairs under the header.")
    return list(zip(*found, strict=True))


def _header(sheet: Sheet, rows: list[Row], sides: list[dict[str, str]]) -> list[str]:
    first, *rest = rows
    if len(first.cells) < 2 or "" in first.cells[:2]:
        raise sheet.error("the first two columns need names, for A's id and B's.", first)
    names = [sheet.text(first, side) for side in (0, 1)]
    for side, name in enumerate(names):
        if (
            not sheet.has_header
            and name in sides[side]
            and all(sheet.text(row, side) != name for row in rest)
        ):
            raise sheet.error(
                f"the header seems to be missing, since {name!r} is an id of {'AB'[side]}. "
                "Begin the file with two column names that are not ids, such as a_id,b_id.",
                first,
            )
    return names


def _hint(text: str, own: dict[str, str], other: dict[str, str]) -> str:
    for id in own.values():
        if id.casefold().lstrip("0") == text.casefold().removesuffix(".0").lstrip("0"):
            return f" It has {id!r}; ids are compared as text."
    if text in other:
        return " The other side has it: A's id comes first, then B's."
    return f" Its ids run from {next(iter(own.values()))!r} to {next(reversed(own.values()))!r}."
