"""Breaking ties at random: the solvers go by position, so positions are shuffled first."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ....theory.core.exceptions import InputError
from ...array_types import Floats, Indices
from .scores import Scores, Stored, View, as_floats

TieSeed = int | np.random.Generator

# Keeps a seed's shuffle unrelated to a truth that was shuffled with the same seed.
_STREAM = 0x71E5


class Order(NamedTuple):
    """The original row, and the original column, that stands at each position."""

    rows: Indices
    columns: Indices

    @classmethod
    def of(cls, shape: tuple[int, int], rng: np.random.Generator | None) -> "Order":
        """A uniformly random order; without a generator, the original one."""
        arrange = np.arange if rng is None else rng.permutation
        return cls(arrange(shape[0]), arrange(shape[1]))

    def apply(self, scores: Scores) -> Scores:
        if isinstance(scores, Stored):
            return Reordered(scores.matrix, *self)
        return scores.select(*self)

    def original_columns(self, columns: Indices) -> Indices:
        """The original numbers of these columns. -1 stays -1."""
        return np.append(self.columns, -1)[columns]

    def restore(self, columns: Indices) -> Indices:
        """Each original row's original column, from each row's column in this order."""
        restored = np.empty_like(columns)
        restored[self.rows] = self.original_columns(columns)
        return restored


def tie_breaker(seed: TieSeed) -> np.random.Generator:
    if isinstance(seed, np.random.Generator):
        return seed
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"seed must be a whole number of at least 0 or a generator, not {seed}.")
    return np.random.default_rng(np.random.SeedSequence(int(seed), spawn_key=[_STREAM]))


@dataclass(frozen=True, eq=False)
class Reordered(Stored):
    """A stored matrix that is read in another order, and never copied whole."""

    rows: Indices
    columns: Indices

    @property
    def T(self) -> "Reordered":
        return Reordered(self.matrix.T, self.columns, self.rows)

    @property
    def is_native(self) -> bool:
        return False

    def select(self, rows: Indices | slice, columns: Indices | slice) -> Stored:
        return Stored(self._block(self.rows[rows], self.columns[columns]))

    def at(self, rows: ArrayLike, columns: ArrayLike) -> Floats:
        return super().at(self.rows[np.asarray(rows)], self.columns[np.asarray(columns)])

    def view(self, prices: Floats, columns: Indices | None = None, *, rough: bool = True) -> View:
        chosen = self.columns if columns is None else self.columns[columns]

        def tile(rows: Indices, start: int, stop: int) -> Floats:
            return as_floats(self._block(self.rows[rows], chosen[start:stop]))

        return super().view(prices, columns)._replace(tile=tile)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray:
        return np.asarray(self._block(self.rows, self.columns), dtype)

    def _block(self, rows: Indices, columns: Indices) -> NDArray:
        if 8 * len(columns) < self.shape[1]:
            return self.matrix[rows[:, None], columns]
        return self.matrix[rows].take(columns, axis=1, mode="clip")  # "clip" skips the checks.
