"""Users' arrays, DataFrames and sparse matrices, checked and brought to one shape."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from scipy import sparse

from ....theory.core.exceptions import InputError
from ...array_types import Floats, Indices
from .fitting import Split

_FEWEST_COUNTED = 6
_MOST_INDICATORS = 12
_RAREST_CATEGORY = 5
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}


@dataclass(frozen=True, eq=False)
class Table:
    """Numbers, as an array or a CSR array, with the rows' ids and the columns' names.

    A missing cell is NaN, and a date is a number of days. A column of text holds each cell's place
    among the column's distinct texts, which `texts` lists under the column's number.
    """

    name: str
    values: Any
    ids: pd.Index
    columns: pd.Index
    texts: dict[int, pd.Index]

    @classmethod
    def of(cls, name: str, data: Any) -> "Table":
        """A DataFrame's ids are its index, and any other table's are row numbers from 0."""
        if sparse.issparse(data):
            values = sparse.csr_array(data, dtype=float)
            table = cls(name, values, *map(pd.RangeIndex, values.shape), texts={})
        else:
            frame = as_frame(name, data)
            values, texts = _encoded(name, frame)
            table = cls(name, values, frame.index.to_flat_index(), frame.columns, texts)
        table._check()
        return table

    @cached_property
    def has_gaps(self) -> bool:
        return not sparse.issparse(self.values) and bool(np.isnan(self.values).any())

    def dense(self) -> Floats:
        return self.values.toarray() if sparse.issparse(self.values) else self.values

    def constant_columns(self) -> np.ndarray:
        """Which columns have fewer than two distinct values."""
        if sparse.issparse(self.values):
            return (self.values.max(axis=0) - self.values.min(axis=0)).toarray().ravel() == 0
        return ~(np.fmax.reduce(self.values) > np.fmin.reduce(self.values))

    def counting_columns(self) -> np.ndarray:
        """Which columns of numbers rise by 1 from each row to the next."""
        counting = np.zeros(len(self.columns), bool)
        if not sparse.issparse(self.values) and len(self.ids) >= _FEWEST_COUNTED:
            for column in set(np.flatnonzero(self.values[1] - self.values[0] == 1)) - {*self.texts}:
                counting[column] = (np.diff(self.values[:, column]) == 1).all()
        return counting

    def names(self, columns: Any) -> str:
        return ", ".join(map(repr, self.columns[columns].tolist()))

    def with_columns(self, columns: Indices) -> "Table":
        texts = {new: self.texts[old] for new, old in enumerate(columns) if old in self.texts}
        return replace(
            self, values=self.values[:, columns], columns=self.columns[columns], texts=texts
        )

    def as_numbers(self, left_out: set[int]) -> Any:
        """The numbers, and a 0 or 1 for each common category of the texts not left out."""
        if not self.texts:
            return self.values
        parts = [np.delete(self.values, list(self.texts), axis=1)]
        for column in sorted(self.texts.keys() - left_out):
            codes, kept = self.values[:, column, None], self.common_categories(column)
            parts.append(np.where(np.isnan(codes), np.nan, codes == kept))
        return np.hstack(parts)

    def common_categories(self, column: int) -> Floats:
        """The commonest values of a column. One is left out: it is where all the others are not."""
        codes = self.values[:, column]
        found, counts = np.unique(codes[~np.isnan(codes)], return_counts=True)
        common = np.argsort(-counts, kind="stable")[: min(_MOST_INDICATORS, len(found) - 1)]
        return found[common[counts[common] >= _RAREST_CATEGORY]]

    def rows_of(self, ids: list[Any]) -> Indices:
        """Where these ids of known pairs are."""
        rows = self.ids.get_indexer(pd.Index(ids, tupleize_cols=False))
        for bad, cause in (rows < 0, "is not an id"), (pd.Index(rows).duplicated(), "is a repeat"):
            if bad.any():
                first = bad.argmax()
                raise InputError(f"Known pair {first}: {ids[first]!r} {cause} of {self.name}.")
        return rows

    def _check(self) -> None:
        if 0 in self.values.shape:
            raise InputError(f"{self.name} is empty: its shape is {self.values.shape}.")
        if self.ids.has_duplicates:
            repeated = self.ids[self.ids.duplicated()].tolist()[0]
            raise InputError(f"{self.name} repeats the id {repeated!r}.")
        if sparse.issparse(self.values):
            entries, cause = self.values.tocoo(), "a sparse table must be finite"
            places = np.c_[entries.row, entries.col][~np.isfinite(entries.data)]
        else:
            places, cause = np.argwhere(np.isinf(self.values)), "the value is infinite"
        if len(places):
            row, column = self.ids.tolist()[places[0, 0]], self.columns.tolist()[places[0, 1]]
            raise InputError(f"{self.name}, row {row!r}, column {column!r}: {cause}.")


def split_rows(a: Table, b: Table, pairs: Any, rng: np.random.Generator) -> Split:
    """The rows of the known pairs, and the others. Their random order is what breaks ties."""
    known = rng.permutation(_known_rows(pairs, a, b))
    others = []
    for table, taken in zip((a, b), known.T, strict=True):
        if len(taken) == len(table.ids):
            raise InputError(f"Every record of {table.name} is in a known pair: none is left.")
        others.append(rng.permutation(np.delete(np.arange(len(table.ids)), taken)))
    return Split(known, *others)


def as_frame(name: str, data: Any) -> pd.DataFrame:
    """Anything that pandas takes for a table."""
    try:
        return pd.DataFrame(data, copy=False).infer_objects()
    except ValueError as error:
        raise InputError(f"{name} is not a table: {error}.") from None


def _known_rows(pairs: Any, a: Table, b: Table) -> Indices:
    if isinstance(pairs, Mapping | pd.Series):
        pairs = pairs.items()
    elif isinstance(pairs, pd.DataFrame):
        pairs = pairs.iloc[:, :2].itertuples(index=False)
    elif isinstance(pairs, np.ndarray):
        pairs = pairs.tolist()
    try:
        listed = [(a_id, b_id) for a_id, b_id in pairs]
    except (TypeError, ValueError):
        raise InputError("Each known pair must be an id of A and an id of B.") from None
    return np.column_stack([t.rows_of([pair[i] for pair in listed]) for i, t in enumerate((a, b))])


def _encoded(name: str, frame: pd.DataFrame) -> tuple[Floats, dict[int, pd.Index]]:
    """The `values` and `texts` of a `Table`. Texts that differ only in case or spaces are one."""
    if all(dtype.kind in "biuf" for dtype in frame.dtypes):
        return frame.to_numpy(float, na_value=np.nan), {}
    values, texts = np.empty(frame.shape), {}
    for index, (label, column) in enumerate(frame.items()):
        kind = infer_dtype(column)
        if kind in _NUMBERS:
            values[:, index] = column.to_numpy(float, na_value=np.nan)
        elif kind in {"date", "datetime", "datetime64"}:
            dates = pd.to_datetime(column, utc=True)
            values[:, index] = (dates - pd.Timestamp(0, unit="s", tz="UTC")) / pd.Timedelta(days=1)
        elif kind in {"timedelta", "timedelta64"}:
            values[:, index] = pd.to_timedelta(column) / pd.Timedelta(days=1)
        elif kind == "complex":
            raise InputError(f"{name}, column {label!r}: it holds complex numbers.")
        else:
            text = column.astype("string").str.strip().str.casefold()
            codes, texts[index] = pd.factorize(text.replace("", pd.NA), sort=True)
            values[:, index] = np.where(codes < 0, np.nan, codes)
    return values, texts
