"""Any supported file as a stream of numbered rows, so that every format meets the same checks."""

import csv
import datetime
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import click

from ....theory.core.exceptions import InputError

COMMENT = re.compile(r"[#%]+(\s|$)")
# Spreadsheets keep 15 digits of a number.
_LARGEST_EXACT_ID = 1e15


class Row(NamedTuple):
    """A row's number in its file, and its cells: stripped text, values, or "" where empty."""

    number: int
    cells: list[Any]


@dataclass
class Sheet:
    """A CSV, TSV, text, xlsx, Parquet or npy file, by its extension. It is read row by row."""

    path: Path

    def __post_init__(self) -> None:
        self._suffix = self.path.suffix.lower()
        self._notes: set[str] = set()
        if self._suffix in {".xls", ".ods", ".npz", ".mat", ".gz", ".zip", ".json", ".feather"}:
            raise self.error("this format is not read; use CSV, TSV, xlsx, Parquet or npy.")
        if self.path.exists() and not self.path.is_file():
            raise self.error("this is not a regular file.")

    @property
    def has_header(self) -> bool | None:
        """Whether the first row names the columns, if the format settles that."""
        return {".parquet": True, ".pq": True, ".npy": False}.get(self._suffix)

    @cached_property
    def separator(self) -> str | None:
        """The first of tab, semicolon, comma and space that splits most of the opening lines."""
        if self.has_header is not None or self._suffix in {".xlsx", ".xlsm"}:
            return None
        content = (line for line in self._lines() if line.strip() and not COMMENT.match(line))
        lines = [line.strip(" \r\n") for line in islice(content, 100)]
        widths = {mark: [len(next(_split([line], mark))) for line in lines] for mark in "\t;, "}
        fits = [mark for mark in widths if 2 * sum(w > 1 for w in widths[mark]) > len(lines)]
        if (
            fits == [",", " "]
            and self._suffix != ".csv"
            and len(set(widths[" "])) == 1
            and not any(", " in line for line in lines)
        ):
            raise self.error(
                "both commas and spaces could separate its columns. "
                "Name it .csv if commas do, or else separate them with tabs."
            )
        return fits[0] if fits else ","

    def rows(self) -> Iterator[Row]:
        """The rows that hold anything, less their trailing empty cells and any title above them."""
        rows = self._filled_rows()
        opening = list(islice(rows, 20))
        if not opening:
            raise self.error("the file is empty.")
        start = next((i for i, row in enumerate(opening) if not _could_be_title(row)), 0)
        if 2 * sum(map(_could_be_title, opening[start:])) > len(opening) - start:
            start = 0  # The table itself has one column.
        for title in opening[:start]:
            self.note(f"row {title.number} is skipped as a title: {title.cells[-1]!r}.")
        return chain(opening[start:], rows)

    def text(self, row: Row, index: int, column: str | None = None) -> str:
        """A cell as an id. One that is stored as a number or a date reads as it would be typed."""
        cell = row.cells[index] if index < len(row.cells) else ""
        place = column or index + 1
        if cell == "" or cell != cell:
            raise self.error("the id is missing.", row, place)
        if isinstance(cell, float) and abs(cell) >= _LARGEST_EXACT_ID:
            raise self.error(
                f"the id {cell} is stored as a rounded number; store ids as text.", row, place
            )
        if isinstance(cell, float) and cell.is_integer():
            return str(int(cell))
        if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
            return str(cell.date())
        return str(cell)

    def error(
        self, message: str, row: Row | None = None, column: str | int | None = None
    ) -> InputError:
        """The error that names this file, and the row and column at fault."""
        place = [str(self.path), row and f"row {row.number}", column and f"column {column!r}"]
        return InputError(f"{', '.join(filter(None, place))}: {message}")

    def note(self, message: str) -> None:
        """Say on standard error, once, what is not used."""
        if message not in self._notes:
            self._notes.add(message)
            click.echo(f"Note: {self.path}: {message}", err=True)

    def _filled_rows(self) -> Iterator[Row]:
        if self.separator:
            rows = self._text_rows(self.separator)
        elif self._suffix == ".npy":
            rows = self._array_rows()
        else:
            rows = self._parquet_rows() if self.has_header else self._workbook_rows()
        try:
            for row in rows:
                while row.cells and row.cells[-1] == "":
                    row.cells.pop()
                if row.cells:
                    yield row
                elif self.has_header is not None:
                    raise self.error("every cell is missing.", row)
        except InputError:
            raise
        except (BadZipFile, EOFError, KeyError, SyntaxError, ValueError) as error:
            raise self.error(f"this is not a readable {self._suffix} file ({error}).") from None

    def _lines(self) -> Iterator[str]:
        try:
            with self.path.open(encoding="utf-8-sig", newline="") as file:
                yield from file
        except UnicodeDecodeError:
            raise self.error("this is not UTF-8 text; save it as UTF-8 (CSV UTF-8).") from None

    def _text_rows(self, separator: str) -> Iterator[Row]:
        number = 0
        try:
            for number, cells in enumerate(_split(self._lines(), separator, strict=True), 1):
                yield Row(number, list(map(str.strip, cells)))
        except csv.Error as error:
            raise self.error(
                f"a quotation mark is astray ({error}).", Row(number + 1, [])
            ) from None

    def _workbook_rows(self) -> Iterator[Row]:
        from openpyxl import load_workbook

        with self.path.open("rb") as file:
            with warnings.catch_warnings(action="ignore"):  # They concern styles, not values.
                book = load_workbook(file, read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                sheet.reset_dimensions()  # Some programs record too small a range.
            filled = [sheet for sheet in sheets if any(map(any, sheet.values))]
            if len(filled) > 1:
                filled.sort(key=_is_cover)
                self.note(f"of its {len(filled)} sheets, only {filled[0].title!r} is read.")
            for number, cells in enumerate(filled[0].iter_rows() if filled else (), 1):
                yield Row(number, _cleaned(map(_shown, cells)))

    def _parquet_rows(self) -> Iterator[Row]:
        from pyarrow import default_memory_pool
        from pyarrow.parquet import ParquetFile

        with self.path.open("rb") as file:
            table = ParquetFile(file, buffer_size=2**16, pre_buffer=False)
            # This is how pandas stores an index that has no name.
            names = (re.sub(r"__index_level_0__", "index", n) for n in table.schema_arrow.names)
            yield Row(-1, _cleaned(names))
            parts = table.iter_batches(1024, use_threads=False)
            batches = ([column.to_pylist() for column in part.columns] for part in parts)
            records = chain.from_iterable(zip(*batch, strict=True) for batch in batches)
            yield from (Row(number, _cleaned(cells)) for number, cells in enumerate(records))
        del table, parts
        default_memory_pool().release_unused()  # Arrow would hold on to it until the run ends.

    def _array_rows(self) -> Iterator[Row]:
        from numpy.lib.format import open_memmap

        array = open_memmap(self.path, mode="r")
        if array.ndim not in (1, 2) or array.dtype.kind not in "biufU":
            raise self.error(f"a table is expected, not a {array.ndim}-D array of {array.dtype}.")
        yield from (Row(number, cells.reshape(-1).tolist()) for number, cells in enumerate(array))


def is_number(cell: object) -> bool:
    """Whether a cell is written as a number, with either decimal mark."""
    return bool(re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", str(cell)))


def _split(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _could_be_title(row: Row) -> bool:
    return len(row.cells) == 1 and not is_number(row.cells[0])


def _cleaned(cells: Iterable[Any]) -> list[Any]:
    return ["" if c is None else c.strip() if isinstance(c, str) else c for c in cells]


def _is_cover(sheet: Any) -> bool:
    """Whether a workbook's sheet has no row of two cells near its top."""
    return all(len(row) - row.count(None) < 2 for row in islice(sheet.values, 100))


def _shown(cell: Any) -> object:
    """A workbook cell's value, with the leading zeros that its format shows."""
    if type(cell.value) is not int:
        return cell.value
    if abs(cell.value) >= _LARGEST_EXACT_ID:
        return float(cell.value)
    padded = re.fullmatch("00+", cell.number_format)
    return str(cell.value).zfill(len(cell.number_format)) if padded else cell.value
