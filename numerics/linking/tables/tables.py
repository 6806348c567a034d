"""Users' arrays, DataFrames and sparse matrices, checked and brought to one shape."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ....theory.core.exceptions import InputError
from ...array_types import Floats, Indices
from .fitting import Split

_FEWEST_COUNTED = 6


@dataclass(frozen=True, eq=False)
class Table:
    """Finite numbers, as an array or a CSR array, with the rows' ids and the columns' names."""

    name: str
    values: Any
    ids: pd.Index
    columns: pd.Index

    @classmethod
    def of(cls, name: str, data: Any) -> "Table":
        """A DataFrame's ids are its index, and any other table's are row numbers from 0."""
        if sparse.issparse(data):
            values = sparse.csr_array(data, dtype=float)
            table = cls(name, values, *map(pd.RangeIndex, values.shape))
        else:
            frame = _numeric_frame(name, data)
            values = frame.to_numpy(float, na_value=np.nan)
            table = cls(name, values, frame.index.to_flat_index(), frame.columns)
        table._check()
        return table

    def constant_columns(self) -> np.ndarray:
        extent = self.values.max(axis=0) - self.values.min(axis=0)
        return (extent.toarray() if sparse.issparse(extent) else extent).ravel() == 0

    def counting_columns(self) -> np.ndarray:
        """Which columns rise by 1 from each row to the next."""
        if sparse.issparse(self.values) or len(self.ids) < _FEWEST_COUNTED:
            return np.zeros(len(self.columns), bool)
        return (np.diff(self.values, axis=0) == 1).all(axis=0)

    def names(self, columns: np.ndarray) -> str:
        return ", ".join(map(repr, self.columns[columns].tolist()))

    def with_columns(self, columns: Indices) -> "Table":
        return replace(self, values=self.values[:, columns], columns=self.columns[columns])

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
            entries = self.values.tocoo()
            places = np.c_[entries.row, entries.col][~np.isfinite(entries.data)]
        else:
            places = np.argwhere(~np.isfinite(self.values))
        if len(places):
            row, column = self.ids.tolist()[places[0, 0]], self.columns.tolist()[places[0, 1]]
            raise InputError(
                f"{self.name}, row {row!r}, column {column!r}: the value is missing or infinite."
            )


def split_rows(a: Table, b: Table, pairs: Any, rng: np.random.Generator) -> Split:
    """The rows of the known pairs, and the others. Their random order is what breaks ties."""
    known = rng.permutation(_known_rows(pairs, a, b))
    others = []
    for table, taken in zip((a, b), known.T, strict=True):
        if len(taken) == len(table.ids):
            raise InputError(f"Every record of {table.name} is in a known pair: none is left.")
        others.append(rng.permutation(np.delete(np.arange(len(table.ids)), taken)))
    return Split(known, *others)


def moments(a: Table, b: Table, mean: Any, covariance: Any) -> tuple[Floats, Floats]:
    """A user's mean and covariance, in the order of A's columns and then B's."""
    if covariance is None:
        raise InputError("A mean is of no use without a covariance.")
    if mean is None:
        mean = np.r_[a.values.mean(axis=0), b.values.mean(axis=0)]
    columns, arrays = a.columns.append(b.columns), []
    for name, data, axes in ("mean", mean, 1), ("covariance", covariance, 2):
        frame = _numeric_frame(f"The {name}", data)
        if name == "mean" and len(frame) == 1:
            frame = frame.T
        if frame.shape != (len(columns), len(columns) ** (axes - 1)):
            raise InputError(
                f"The {name} is {' × '.join(map(str, frame.shape))}, "
                f"but A has {len(a.columns)} columns and B has {len(b.columns)}."
            )
        # Labels that are the columns' names settle the order.
        labels = frame.index if axes == 1 else frame.columns
        named = labels.is_unique and set(labels) == set(columns)
        order = labels.get_indexer(columns) if named else np.arange(len(columns))
        values = frame.to_numpy(float, na_value=np.nan)[order]
        arrays.append(values[:, 0] if axes == 1 else values[:, order])
    return arrays[0], arrays[1]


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


def _numeric_frame(name: str, data: Any) -> pd.DataFrame:
    try:
        frame = pd.DataFrame(data, copy=False).infer_objects()
    except ValueError as error:
        raise InputError(f"{name} is not a table: {error}.") from None
    for column, dtype in frame.dtypes.items():
        if dtype.kind not in "biuf":
            raise InputError(
                f"{name}, column {column!r}: it holds {dtype}, not real numbers. "
                "Make it the index if it is the id, or else encode it or leave it out."
            )
    return frame
