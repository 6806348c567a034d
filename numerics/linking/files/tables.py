"""Tables of numbers, with or without a header and a column of ids."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from ....theory.core.exceptions import unknown_name
from .sheet import Row, Sheet, is_number

if TYPE_CHECKING:
    import pandas as pd

# 1,234 is a little over 1 in Berlin and over a thousand in London.
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_MISSING = {"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
_PLAIN = {"true": "1", "false": "0"}
_SWAP_MARKS = str.maketrans(",.", ".,")
_ID_NAME = re.compile(r"(.*[ _])?id|index|unnamed: 0", re.IGNORECASE)


class TableFile:
    """A file's table. `header` says whether its first row names the columns, if that is known."""

    def __init__(self, path: Path, *, header: bool | None = None) -> None:
        self._sheet = sheet = Sheet(path)
        first = next(sheet.rows())
        if sheet.has_header is not None:
            header = sheet.has_header
        self._has_header = _is_header(sheet, first) if header is None else header
        self._names = [str(cell) for cell in first.cells] if self._has_header else []
        self._unnamed = [index for index, name in enumerate(self._names) if not name]
        self.columns = [
            (self._has_header and self._names[index]) or f"column{index + 1}"
            for index in range(len(first.cells))
        ]

    def find(self, name: str) -> int | None:
        """The column of that name; or failing that, of that name in another letter case."""
        for same in (str, str.casefold):
            found = [
                i for i, column in enumerate(self.columns) if same(column) == same(name.strip())
            ]
            if len(found) > 1:
                raise self._sheet.error(f"more than one column is called {name!r}.")
            if found:
                return found[0]
        return None

    def read(
        self,
        *,
        id: str | None = None,
        only: Sequence[str] = (),
        ignore: Sequence[str] = (),
        decimal: str | None = None,
    ) -> "pd.DataFrame":
        """The columns in `only`, or else all, less those in `ignore`, indexed by ids as text.

        Without an `id` column, the ids are the records' numbers from 0.
        """
        import numpy as np
        import pandas as pd

        sheet = self._sheet
        id_column = None if id is None else self._require(id)
        left_out = {id_column, *map(self.find, ignore)}
        chosen = [i for i in map(self._require, only) if i not in left_out]
        unused = [i for i in range(len(self.columns)) if not only and i not in left_out]
        used = chosen + [i for i in unused if i not in self._unnamed]
        if not used:
            raise sheet.error("no column of numbers is left to match on.")
        blank = [i for i in unused if i in self._unnamed]
        values, ids = array("d"), {}
        for row in self._records():
            for index in blank:
                if row.cells[index] != "":
                    name = self.columns[index]
                    hint = f"If it holds ids, use --id {name}; if not, --ignore {name}."
                    raise sheet.error(f"this column has no name. {hint}", row, index + 1)
            key = str(len(ids))
            if id_column is not None:
                key = sheet.text(row, id_column, self.columns[id_column])
                if key in ids:
                    repeat = f"the id {key!r} is already in row {ids[key]}."
                    raise sheet.error(repeat, row, self.columns[id_column])
            ids[key] = row.number
            cells = [row.cells[index] for index in used]
            if not decimal and _has_mark(cells):
                decimal = self._decimal_mark(used)
            values.extend(_floats(cells, decimal) or self._refuse(row, used, decimal or "."))
        if not ids:
            raise sheet.error("there are no records under the header.")
        if (last := next(reversed(ids))).casefold() in {"total", "totals", "grand total"}:
            raise sheet.error("this is a row of totals; delete it.", Row(ids[last], []))
        table = np.frombuffer(values).reshape(len(ids), -1)
        return pd.DataFrame(table, list(ids), [self.columns[i] for i in used], copy=False)

    def _require(self, name: str) -> int:
        if (index := self.find(name)) is None:
            raise self._sheet.error(str(unknown_name("column", name, self.columns)))
        return index

    def _records(self) -> Iterator[Row]:
        width = len(self.columns)
        for row in islice(self._sheet.rows(), self._has_header, None):
            if len(row.cells) > width:
                raise self._sheet.error(
                    f"this row has {len(row.cells)} cells, but the first has {width}. Look for a "
                    "stray separator, a missing column name, or lines above the header.",
                    row,
                )
            row.cells.extend([""] * (width - len(row.cells)))
            yield row

    def _decimal_mark(self, used: list[int]) -> str:
        """The mark of the first number that can be read in one way only."""
        doubt = None
        # Points separate thousands only where semicolons separate columns.
        doubtful = ".," if self._sheet.separator == ";" else ","
        for row in self._records():
            for index in used:
                cell = row.cells[index]
                if isinstance(cell, str) and (mark := re.search("[.,]", cell)) and is_number(cell):
                    if mark[0] not in doubtful or not _MAYBE_THOUSANDS.fullmatch(cell):
                        return mark[0]
                    doubt = doubt or self._sheet.error(
                        f"{mark[0]!r} in {cell} may mark decimals or thousands. For decimals, "
                        f"pass --decimal {mark[0]}  Otherwise save the file without the mark.",
                        row,
                        self.columns[index],
                    )
        if doubt:
            raise doubt
        return "."

    def _refuse(self, row: Row, used: list[int], decimal: str) -> NoReturn:
        index = next(i for i in used if _floats([row.cells[i]], decimal) is None)
        cause = _fault(str(row.cells[index]), self.columns[index], decimal)
        raise self._sheet.error(cause, row, self.columns[index])


def read_tables(
    paths: tuple[Path, Path],
    *,
    ids: tuple[str | None, str | None],
    only: tuple[Sequence[str], Sequence[str]],
    ignore: Sequence[str],
    header: bool | None,
    decimal: str | None,
) -> list["pd.DataFrame"]:
    """Tables A and B. A column to ignore may be in either."""
    files = [
        TableFile(path, header=True if id and header is None else header)
        for path, id in zip(paths, ids, strict=True)
    ]
    for name in ignore:
        if all(file.find(name) is None for file in files):
            raise unknown_name("column", name, {*files[0].columns, *files[1].columns})
    tables = []
    for path, file, id, names in zip(paths, files, ids, only, strict=True):
        settled, others = {file.find(name) for name in (*ignore, id) if name}, []
        for index, name in enumerate(() if names else file.columns):
            if index not in settled and _ID_NAME.fullmatch(name):
                if not id:
                    hint = f"Use --id {name}, or leave it out with --ignore {name}."
                    raise Sheet(path).error(f"this looks like ids, not data. {hint}", column=name)
                Sheet(path).note(f"column {name!r} looks like more ids, so it is left out.")
                others.append(name)
        tables.append(file.read(id=id, only=names, ignore=[*ignore, *others], decimal=decimal))
    return tables


def read_matrix(path: Path, *, decimal: str | None = None) -> "pd.DataFrame":
    """A mean or a covariance: numbers alone, or with names above them or to their left."""
    sheet = Sheet(path)
    first, *rest = (row.cells for row in sheet.rows())
    header = bool(rest) and (first[0] == "" or _counts(first) or not any(map(is_number, first)))
    file = TableFile(path, header=header)
    labels = [cells[0] for cells in [first, *rest][header:]]
    if first[0] != "" and any(map(is_number, labels)):
        return file.read(decimal=decimal)
    return file.read(ignore=file.columns[:1], decimal=decimal).set_axis(labels)


def _is_header(sheet: Sheet, row: Row) -> bool:
    """Names are a header and numbers are data; but rising numbers may be years or wavelengths."""
    cells = [str(cell) for cell in row.cells if str(cell).casefold() not in _MISSING]
    numbers = [float(cell.replace(",", ".")) for cell in cells if is_number(cell)]
    whole = all(map(float.is_integer, numbers))
    if _counts(cells):
        sheet.note(f"row {row.number} is read as a header that numbers the columns.")
        return True
    if len(numbers) < len(cells):
        if whole:
            return True
    elif not ((whole or len(numbers) > 7) and all(x < y for x, y in pairwise(numbers))):
        sheet.note(f"row {row.number} holds only numbers, so it is read as a record, not a header.")
        return False
    raise sheet.error("this may be a header or a record; pass --header or --no-header.", row)


def _counts(cells: list[Any]) -> bool:
    """Whether these are the names that pandas gives to columns by default."""
    return list(map(str, cells)) == list(map(str, range(max(len(cells), 2))))


def _has_mark(cells: list[Any]) -> bool:
    text = "".join([cell for cell in cells if isinstance(cell, str)])
    return "." in text or "," in text


def _floats(cells: list[Any], decimal: str | None) -> list[float] | None:
    if decimal == ",":
        cells = [cell.translate(_SWAP_MARKS) if isinstance(cell, str) else cell for cell in cells]
    try:
        numbers = list(map(float, cells))
    except (TypeError, ValueError, OverflowError):
        plain = [_PLAIN.get(cell.lower(), cell.replace("−", "-")) for cell in map(str, cells)]
        try:
            numbers = list(map(float, plain))
        except ValueError:
            return None
    return numbers if all(map(isfinite, numbers)) else None


def _fault(cell: str, column: str, decimal: str) -> str:
    if cell.casefold() in _MISSING:
        return "the value is missing. Fill it in, or leave out the row or the column."
    if re.fullmatch(r"[+-]?\d[\d.,'\s]*", cell):
        return f"{cell!r} is not a number with the decimal mark {decimal!r} and no thousands marks."
    return (
        f"{cell!r} is not a finite number. "
        f"If this column is text, name it with --id or leave it out with --ignore {column}."
    )
