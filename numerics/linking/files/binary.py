"""The formats that store values and not text: xlsx, Parquet and npy."""

import datetime
import re
import warnings
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from .contents import read_bytes

# Spreadsheets keep 15 digits of a number.
_LARGEST_EXACT = 1e15


def read_workbook(path: Path) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet that holds anything, by the sheet's title."""
    from openpyxl import load_workbook

    sheets = {}
    with warnings.catch_warnings(action="ignore"):  # They concern styles, not values.
        book = load_workbook(BytesIO(read_bytes(path)), read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs record too small a range.
                sheets[sheet.title] = [list(map(_shown, row)) for row in sheet.iter_rows()]
    return {title: rows for title, rows in sheets.items() if any(map(any, rows))}


def read_parquet(path: Path) -> pa.Table:
    """The file's table, in which an index that pandas saved without a name is called `index`."""
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(pa.BufferReader(read_bytes(path))).read(use_threads=False)
    names = [name.replace("__index_level_0__", "index").strip() for name in table.column_names]
    return table.rename_columns(names)


def read_array(path: Path) -> pa.Table:
    """The array as a table, whose columns have no names."""
    array = np.lib.format.read_array(BytesIO(read_bytes(path)), allow_pickle=False)
    if array.ndim not in (1, 2) or array.dtype.kind not in "biufU":
        raise ValueError(f"a table is expected, not a {array.ndim}-D array of {array.dtype}")
    columns = array.astype(array.dtype.newbyteorder("="), copy=False).reshape(len(array), -1).T
    return pa.table(list(columns), names=[""] * len(columns))


def as_typed(value: object) -> str:
    """A stored value as it would be typed.

    >>> [as_typed(value) for value in (2.0, 0.1, None, datetime.datetime(2001, 2, 3))]
    ['2', '0.1', '', '2001-02-03']
    """
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < _LARGEST_EXACT else f"{value:.16e}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value).strip()


def _shown(cell: Any) -> str:
    """A workbook's cell, with the leading zeros that its format shows."""
    if type(cell.value) is not int:
        return as_typed(cell.value)
    zeros = len(cell.number_format) if re.fullmatch("00+", cell.number_format) else 0
    return as_typed(float(cell.value)).zfill(zeros)
