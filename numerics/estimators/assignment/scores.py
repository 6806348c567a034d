"""What the solver needs of a matrix of scores, and that for a matrix that is stored."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ....theory.core.exceptions import InputError
from ...array_types import Floats, Indices
from .tree import Geometry


class View(NamedTuple):
    """Scores less their columns' prices, a tile at a time.

    Row i's are within margins[i] of tile(rows, start, stop) - prices[start:stop] + offsets[i].
    A thread's next tile may overwrite its last.
    """

    tile: Callable[[Indices, int, int], NDArray[np.floating]]
    prices: NDArray[np.floating]
    offsets: Floats
    margins: Floats
    tile_width: int


class Scores(Protocol):
    @property
    def shape(self) -> tuple[int, int]: ...

    @property
    def T(self) -> Self: ...

    @property
    def geometry(self) -> Geometry | None:
        """The scores as distances among points in trees, if searching those beats a scan."""
        ...

    def in_leaf_order(self) -> Self:
        """The scores in the order of their `geometry`, where near points are near in memory."""
        ...

    def select(self, rows: Indices | slice, columns: Indices | slice) -> "Scores": ...

    def at(self, rows: ArrayLike, columns: ArrayLike) -> Floats:
        """The scores of the pairs (rows[k], columns[k])."""
        ...

    def view(self, prices: Floats, columns: Indices | None = None, *, rough: bool = True) -> View:
        """Those columns, or all. Only a rough view may have margins."""
        ...

    def guess_prices(self) -> Floats:
        """Column duals to start from, up to a constant."""
        ...

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray: ...


@dataclass(frozen=True, eq=False)
class Stored:
    """A matrix of any real type and layout. It is read as float64, a tile at a time."""

    matrix: NDArray

    @property
    def shape(self) -> tuple[int, int]:
        return self.matrix.shape

    @property
    def T(self) -> "Stored":
        return Stored(self.matrix.T)

    @property
    def geometry(self) -> None:
        return None

    def in_leaf_order(self) -> Self:
        return self

    @property
    def is_native(self) -> bool:
        """Whether kernels can read the matrix as it is."""
        return self.matrix.dtype == np.float64 and self.matrix.flags.c_contiguous

    def select(self, rows: Indices | slice, columns: Indices | slice) -> "Stored":
        return Stored(self.matrix[rows][:, columns])

    def at(self, rows: ArrayLike, columns: ArrayLike) -> Floats:
        return self.matrix[np.asarray(rows), np.asarray(columns)].astype(np.float64, copy=False)

    def view(self, prices: Floats, columns: Indices | None = None, *, rough: bool = True) -> View:
        def tile(rows: Indices, start: int, stop: int) -> Floats:
            if columns is not None:
                part = self.matrix[rows[:, None], columns[start:stop]]
            elif np.array_equal(rows, np.arange(rows[0], rows[0] + len(rows))):
                part = self.matrix[rows[0] : rows[-1] + 1, start:stop]
            else:
                part = self.matrix[rows, start:stop]
            return as_floats(part)

        zeros = np.zeros(self.shape[0])
        chosen = prices if columns is None else prices[columns]
        return View(tile, chosen, zeros, zeros, max(len(chosen), 1))

    def guess_prices(self) -> Floats:
        return np.zeros(self.shape[1])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray:
        return np.asarray(self.matrix, dtype, copy=copy)


def as_floats(array: NDArray) -> Floats:
    """The array in the one type and layout that kernels are compiled for."""
    return np.require(array, np.float64, ["C", "A", "W"])


def real_array(name: str, values: ArrayLike) -> NDArray:
    """The values as an array of a real type, which is not copied if it is one already."""
    with suppress(TypeError, ValueError, OverflowError):
        array = np.asarray(values)
        if array.dtype.kind in "biuf":
            return array
        if array.dtype.kind == "O":
            return array.astype(np.float64)
    raise InputError(f"{name} must be an array of real numbers.")


def check_rows(scores: Floats, rows: Indices) -> None:
    """Refuse NaN and +inf, by the row that each of these scores comes from."""
    if not scores.max(initial=0) < np.inf:
        first = np.argmin(scores < np.inf)
        value = "NaN" if np.isnan(scores[first]) else "+inf"
        raise InputError(f"Row {rows[first]} of the scores has {value}.")
