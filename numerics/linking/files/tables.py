"""Tables of numbers, dates and categories, with or without a header and a column of ids."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

import pandas as pd
import pyarrow as pa

from ....theory.core.exceptions import InputError, unknown_name
from .binary import as_typed
from .columns import MISSING, ColumnParser, Spelling
from .faults import Row
from .sheet import Sheet, is_number

_ID_NAME = re.compile(r"(.*[ _])?id|index|unnamed: 0", re.IGNORECASE)
_TEXT = pd.StringDtype("pyarrow")
_ROWS_A_BATCH = 2000


def read_table(
    path: str | Path,
    *,
    id: str | None = None,
    columns: Sequence[str] = (),
    ignore: Sequence[str] = (),
    categories: Sequence[str] = (),
    missing: Sequence[str] = (),
    header: bool | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
) -> pd.DataFrame:
    """Read a table as `alignlimits align` does, with its ids, as text, for the index.

    Parameters
    ----------
    id
        The column of ids. By default the ids are the row names that R and pandas write in a first
        column with no name, or else the records' numbers from 0.
    columns, ignore
        The only columns to use, and columns to leave out.
    categories
        Columns to read as text, even if they hold numbers.
    missing
        What else stands for a missing value, besides an empty cell, `NA` and the like.
    header, decimal, day_first
        Whether the first row names the columns, the decimal mark, and whether dates begin with the
        day. Each is needed only where the file leaves it in doubt.
    """
    spelling = Spelling(decimal, day_first, tuple(_listed(missing)))
    names = _listed(columns), _listed(ignore), _listed(categories)
    return read_tables([path], [id], [names[0]], *names[1:], header, spelling)[0]


def read_tables(
    paths: Sequence[str | Path],
    ids: Sequence[str | None],
    columns: Sequence[Sequence[str]],
    ignore: Sequence[str],
    categories: Sequence[str],
    header: bool | None,
    spelling: Spelling,
) -> list[pd.DataFrame]:
    """Several tables, or the faults of them all. A column to ignore may be in any of them."""
    tables, faults, names = [], [], []
    for path, id, only in zip(paths, ids, columns, strict=True):
        try:
            with _TableFile(path, True if id and header is None else header) as file:
                names += file.columns
                tables.append(file.read(id, only, ignore, categories, spelling))
        except InputError as error:
            faults.append(str(error))
        pa.default_memory_pool().release_unused()
    for name in (*ignore, *categories) if names else ():
        if name.strip().casefold() not in map(str.casefold, names):
            faults.append(str(unknown_name("column", name, set(names))))
    if faults:
        raise InputError("\n".join(dict.fromkeys(faults)))
    return tables


def read_matrix(path: str | Path, *, decimal: str | None = None) -> pd.DataFrame:
    """Read a mean or a covariance: numbers alone, or with names above them or to their left."""
    first, *rest = (row.cells for row in Sheet(path).rows())
    header = bool(rest) and (first[0] == "" or _counts(first) or not any(map(is_number, first)))
    labelled = first[0] == "" or not any(is_number(row[0]) for row in [first, *rest][header:])
    with _TableFile(path, header) as file:
        id = file.columns[0] if labelled else None
        used = file.columns[labelled:]
        return file.read(id, used, (), (), Spelling(decimal), distinct_ids=False)


class _TableFile(Sheet):
    def __init__(self, path: str | Path, header: bool | None) -> None:
        super().__init__(path)
        first = next(self.rows())
        if self.has_header is not None:
            header = self.has_header
        self._header = self._is_header(first) if header is None else header
        width = len(first.cells)
        if self.stored is not None:
            width = self.stored.num_columns
        elif not self._header:
            width = max(len(row.cells) for row in islice(self.rows(), _ROWS_A_BATCH))
        self._names = first.cells if self._header else []
        self.columns = [
            "".join(self._names[index : index + 1]) or f"column{index + 1}"
            for index in range(width)
        ]

    def read(
        self,
        id: str | None,
        only: Sequence[str],
        ignore: Sequence[str],
        categories: Sequence[str],
        spelling: Spelling,
        *,
        distinct_ids: bool = True,
    ) -> pd.DataFrame:
        id_column, used = self._choose(id, only, ignore)
        cells = self._read_cells()
        self.release()
        if not len(cells[0]):
            self.check()
            raise self.error("there are no records under the header.")
        unnamed = [index for index, name in enumerate(self._names) if not name]
        used = [i for i in used if i not in unnamed or (cells[i] != "").any()]
        ids = list(map(str, range(len(cells[0]))))
        if id_column is not None:
            ids = self._ids(cells[id_column], distinct_ids)
        parser, as_text = ColumnParser(self, spelling), set(map(self._find, categories))
        readings = {}
        for index in used:
            column = cells[index]
            if index in as_text:
                readings[index] = {"": parser.filled(_as_text(column))}
            elif column.dtype.kind in "biufM":
                marks = [float(text) for text in spelling.missing if _is_float(text)]
                readings[index] = {"": column[~column.isin(marks)] if marks else column}
            else:
                readings[index] = parser.parse(_as_text(column))
        point = self.separator != ";"  # Points separate thousands only beside semicolons.
        values = [
            parser.settle(cells[index], readings.pop(index), point).reindex(cells[0].index)
            for index in used
        ]
        # A copy joins the columns of numbers into one array, which `align` can use as it is.
        table = pd.concat(values, axis=1).copy().set_axis(ids)
        return table.set_axis([self.columns[index] for index in used], axis=1)

    def _choose(
        self, id: str | None, only: Sequence[str], ignore: Sequence[str]
    ) -> tuple[int | None, list[int]]:
        """The column of ids, if there is one, and the columns of data."""
        for name in filter(None, (id, *only)):
            if self._find(name) is None:
                self.fault(str(unknown_name("column", name, self.columns)))
        id_column, left_out = self._find(id) if id else None, set(map(self._find, ignore))
        if self._names[:1] == [""] and 0 not in {*left_out, *map(self._find, only)}:
            left_out.add(0)
            if not id:
                self.note("its first column has no name, so it is read as the ids.")
                id_column = 0
        used = []
        for index in map(self._find, only) if only else range(len(self.columns)):
            if index is None or index == id_column or index in left_out:
                continue
            name = self.columns[index]
            if only or not _ID_NAME.fullmatch(name):
                used.append(index)
            elif id:
                self.note(f"column {name!r} looks like more ids, so it is left out.")
            else:
                hint = f"Use --id {name}, or leave it out with --ignore {name}."
                self.fault(f"this looks like ids, not data. {hint}", column=name)
        if not used:
            raise self.error("no column is left to match on.")
        return id_column, used

    def _find(self, name: str) -> int | None:
        """The column of that name; or failing that, of that name in another letter case."""
        for same in str, str.casefold:
            found = [i for i, own in enumerate(self.columns) if same(own) == same(name.strip())]
            if len(found) > 1:
                self.fault(f"more than one column is called {name!r}.")
            if found:
                return found[0]
        return None

    def _read_cells(self) -> list[pd.Series]:
        """Each column under its name, indexed by row number."""
        if self.stored is not None:
            stored = zip(self.columns, self.stored.columns, strict=True)
            return [own.to_pandas(integer_object_nulls=True).rename(name) for name, own in stored]
        numbers, batches, records = [], [], self._records()
        while rows := list(islice(records, _ROWS_A_BATCH)):
            numbers += [row.number for row in rows]
            columns = zip(*(row.cells for row in rows), strict=True)
            batches.append([pa.array(column, pa.large_string()) for column in columns])
        index = pd.Index(numbers)
        return [
            pd.Series(pa.chunked_array([b[i] for b in batches], pa.large_string()), index, _TEXT, n)
            for i, n in enumerate(self.columns)
        ]

    def _records(self) -> Iterator[Row]:
        width = len(self.columns)
        for row in islice(self.rows(), self._header, None):
            # Between spaces, nothing shows which of the cells a short row lacks.
            if len(row.cells) > width or (len(row.cells) < width and self.separator == " "):
                self.fault(
                    f"this row has {len(row.cells)} cells, but the first has {width}. Look for a "
                    "stray separator, a missing column name, or lines above the header.",
                    row,
                )
            elif row.cells[0].casefold() in {"total", "totals", "grand total"}:
                self.fault("this is a row of totals; delete it.", row)
            elif row.cells == self._names:
                self.note(f"row {row.number} repeats the header, and is skipped.")
            else:
                yield Row(row.number, row.cells + [""] * (width - len(row.cells)))

    def _ids(self, column: pd.Series, distinct: bool) -> list[str]:
        ids, rows, name = [], {}, str(column.name)
        for number, cell in zip(column.index.tolist(), column.tolist(), strict=True):
            row = Row(number, [as_typed(cell)])
            ids.append(id := self.text(row, 0, name))
            if id and distinct and (first := rows.setdefault(id, number)) != number:
                self.fault(f"the id {id!r} is already in row {first}.", row, name)
        return ids

    def _is_header(self, row: Row) -> bool:
        """Names are a header and numbers are data; but rising numbers may be years or bands."""
        cells = [cell for cell in row.cells if cell.casefold() not in MISSING]
        numbers = [float(cell.replace(",", ".")) for cell in cells if is_number(cell)]
        whole = all(map(float.is_integer, numbers))
        if _counts(cells):
            self.note(f"row {row.number} is read as a header that numbers the columns.")
            return True
        if len(numbers) < len(cells):
            # A record's categories come again in their columns, and a header's names do not.
            names = {(i, cell) for i, cell in enumerate(row.cells) if cell and not is_number(cell)}
            below = islice(self.rows(), 1, _ROWS_A_BATCH)
            if not numbers or (whole and all(names.isdisjoint(enumerate(r.cells)) for r in below)):
                return True
        elif not ((whole or len(numbers) > 7) and all(x < y for x, y in pairwise(numbers))):
            self.note(f"row {row.number} holds only numbers, so it is read as a record.")
            return False
        raise self.error("this may be a header or a record; pass --header or --no-header.", row)


def _counts(cells: list[str]) -> bool:
    """Whether these are the names that pandas gives to columns by default."""
    return cells == list(map(str, range(max(len(cells), 2))))


def _as_text(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.StringDtype):
        return column.astype(_TEXT).fillna("").str.strip()
    return pd.Series(map(as_typed, column), column.index, _TEXT, column.name)


def _is_float(text: str) -> bool:
    return is_number(text) and "," not in text


def _listed(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names
