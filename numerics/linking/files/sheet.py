"""Any supported file as numbered rows of text, so that every format meets the same checks."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa

from ....theory.core.exceptions import InputError
from .binary import as_typed, read_array, read_parquet, read_workbook
from .contents import format_suffix, read_text
from .faults import FaultLog, Row

COMMENT = re.compile(r"[#%]+(\s|$)")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d\d")
_NOT_READ = {".xls", ".ods", ".npz", ".mat", ".zip", ".xz", ".json", ".feather", ".rds", ".dta"}
_OPENING = 100


class Sheet(FaultLog):
    """A text, xlsx, Parquet or npy file, as its extension says.

    Attributes
    ----------
    suffix
        The extension, under that of any compression.
    separator
        What stands between the columns of a text file.
    has_header
        Whether the first row names the columns, if the format settles that.
    stored
        The columns of a Parquet or npy file, with their own types.
    """

    def __init__(self, path: str | Path) -> None:
        super().__init__(path)
        self.suffix = format_suffix(self.path)
        self.has_header = {".parquet": True, ".pq": True, ".npy": False}.get(self.suffix)
        self.separator: str | None = None
        self.stored: pa.Table | None = None
        self._text, self._cells = "", []
        if self.suffix in _NOT_READ:
            raise self.error("this format is not read; use CSV, TSV, xlsx, Parquet or npy.")
        if not self.path.is_file():
            raise self.error("there is no regular file of this name.")
        if self.has_header is None and self.suffix not in {".xlsx", ".xlsm"}:
            self._text = read_text(self.path)
            self.separator = self._find_separator()
        else:
            self._load_binary()

    def rows(self) -> Iterator[Row]:
        """The rows that hold anything, less their trailing empty cells and any title above them."""
        rows = self._filled_rows()
        opening = list(islice(rows, _OPENING))
        if not opening:
            raise self.error("the file is empty.")
        start = next((i for i, row in enumerate(opening) if not _could_be_title(row)), 0)
        if 2 * sum(map(_could_be_title, opening[start:])) > len(opening) - start:
            start = 0  # The table itself has one column.
        for title in opening[:start]:
            self.note(f"row {title.number} is skipped as a title: {title.cells[-1]!r}.")
        first, *rest = opening[start:]
        if self._omits_row_names(first, rest):
            first.cells.insert(0, "")
        return chain([first], rest, rows)

    def release(self) -> None:
        """Let go of the file's contents, once its rows are no longer needed."""
        self._text, self._cells, self.stored = "", [], None

    def text(self, row: Row, index: int, column: str | None = None) -> str:
        """A cell as an id. If it is unfit for one, the fault is recorded and the id is empty."""
        cell = row.cells[index] if index < len(row.cells) else ""
        if cell and not _ROUNDED.fullmatch(cell):
            return cell
        cause = f"{cell} is a rounded number; store ids as text" if cell else "is missing"
        self.fault(f"the id {cause}.", row, column or index + 1)
        return ""

    def _omits_row_names(self, header: Row, rows: list[Row]) -> bool:
        """Whether the header is one name short, as R's `write.table` leaves it."""
        # Between commas, the extra cell could as well come from a decimal comma.
        if not self.separator or (self.separator == "," and not self._text.startswith('"')):
            return False
        return (
            {len(row.cells) for row in rows} == {len(header.cells) + 1}
            and len({row.cells[0] for row in rows}) == len(rows)
            and "" not in header.cells
            and not COMMENT.match(header.cells[0])
            and (self._text.startswith('"') or not any(map(is_number, header.cells)))
        )

    def _find_separator(self) -> str:
        """The first of tab, semicolon, comma, bar and space that splits most opening lines."""
        content = (line for line in self._lines() if line.strip() and not COMMENT.match(line))
        lines = [line.strip(" \r\n")[: csv.field_size_limit()] for line in islice(content, 100)]
        widths = {mark: [len(next(_split([line], mark))) for line in lines] for mark in "\t;,| "}
        fits = [mark for mark in widths if 2 * sum(w > 1 for w in widths[mark]) > len(lines)]
        if fits[:1] == ["|"] and " " in fits and len(set(widths[" "])) == 1:
            return "|" if " | " in lines[0] else " "  # Bars are common within names.
        if (
            fits == [",", " "]
            and self.suffix != ".csv"
            and len(set(widths[" "])) == 1
            and not any(", " in line for line in lines)
        ):
            raise self.error(
                "both commas and spaces could separate its columns. "
                "Name it .csv if commas do, or else separate them with tabs."
            )
        return fits[0] if fits else ","

    def _load_binary(self) -> None:
        try:
            if self.has_header is not None:
                self.stored = (read_parquet if self.has_header else read_array)(self.path)
                return
            sheets = read_workbook(self.path)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # A damaged file can raise nearly anything in these libraries.
            cause = " ".join(str(error).split())
            raise self.error(f"this is not a readable {self.suffix} file ({cause}).") from None
        titles = sorted(sheets, key=lambda title: _is_cover(sheets[title]))
        if len(titles) > 1:
            self.note(f"of its {len(titles)} sheets, only {titles[0]!r} is read.")
        self._cells = sheets[titles[0]] if titles else []

    def _lines(self) -> Iterator[str]:
        return (line[0] for line in _LINE.finditer(self._text))

    def _filled_rows(self) -> Iterator[Row]:
        number = 0 if self.stored is None else -1 - bool(self.has_header)
        try:
            for cells in self._all_rows():
                number += 1
                while cells and not cells[-1]:
                    cells.pop()
                if cells and not cells[0].startswith("```"):
                    yield Row(number, cells)
        except csv.Error as error:
            raise self.error(
                f"a quotation mark is astray ({error}).", Row(number + 1, [])
            ) from None

    def _all_rows(self) -> Iterator[list[str]]:
        if self.separator:
            for cells in _split(self._lines(), self.separator, strict=True):
                yield list(map(str.strip, cells))
        elif self.stored is None:
            yield from map(list, self._cells)
        else:
            if self.has_header:
                yield self.stored.column_names
            for batch in self.stored.to_batches(_OPENING):
                columns = (map(as_typed, column.to_pylist()) for column in batch.columns)
                yield from map(list, zip(*columns, strict=True))


def is_number(cell: object) -> bool:
    """Whether a cell is written as a number, with either decimal mark."""
    return bool(re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", str(cell)))


def _split(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _could_be_title(row: Row) -> bool:
    return len(row.cells) == 1 and not is_number(row.cells[0])


def _is_cover(rows: list[list[str]]) -> bool:
    """Whether a workbook's sheet has no row of two cells near its top."""
    return all(len(row) - row.count("") < 2 for row in rows[:_OPENING])
