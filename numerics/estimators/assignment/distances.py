"""Tiles of row_terms[i] + column_terms[j] − |left[i] − right[j]|² / 2, exact and rough."""

import threading
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...array_types import Floats, Indices
from ...runtime.compilation import compiled
from .scores import View

TILE_WIDTH = 2048
FLOAT32_LIMIT = 1e30


@dataclass(frozen=True, eq=False)
class Rounded:
    """The scores as one float32 product of rank d + 1, with a rigorous bound on its rounding.

    In any order, a product of d + 1 rounded terms errs by at most about (d + 3) / 2²⁴ of the sum
    of their sizes, and Cauchy-Schwarz bounds that sum. A little more covers float64 and underflow.
    """

    left: NDArray[np.float32]
    right: NDArray[np.float32]
    row_constants: Floats
    column_constants: Floats
    sizes: Floats

    @classmethod
    def of(
        cls, left: Floats, right: Floats, row_terms: Floats, column_terms: Floats
    ) -> "Rounded | None":
        """None if float32 could overflow, or something is not a number."""
        left_squares, right_squares = squared_norms(left), squared_norms(right)
        summands = left_squares + abs(row_terms) + (right_squares + abs(column_terms)).max()
        if not summands.max() < FLOAT32_LIMIT:
            return None
        sizes = np.sqrt(left_squares * right_squares.max()) + summands * 2.0**-26 + 1e-20
        padded = [np.ones((len(side), side.shape[1] + 1), np.float32) for side in (left, right)]
        padded[0][:, :-1], padded[1][:, :-1] = left, right
        constants = row_terms - left_squares / 2, column_terms - right_squares / 2
        return cls(padded[0], padded[1], *constants, sizes)

    def view(self, prices: Floats, columns: Indices | slice) -> View:
        """Those columns, less their prices."""
        constants = self.column_constants[columns] - prices[columns]
        right = (
            self.right[columns].copy()
            if isinstance(columns, slice)
            else self.right.take(columns, 0)
        )
        right[:, -1] = constants
        sizes = self.sizes + abs(constants).max() + abs(prices).max() * 2.0**-26
        margins = np.expm1((right.shape[1] + 3) * 2.0**-24) * sizes

        scratch = threading.local()  # A fresh array for each tile would double the time, in paging.

        def tile(rows: Indices, start: int, stop: int) -> NDArray[np.float32]:
            size = len(rows) * (stop - start)
            if len(getattr(scratch, "room", ())) < size:
                scratch.room = np.empty(size, np.float32)
            room = scratch.room[:size].reshape(len(rows), -1)
            return np.matmul(self.left[rows], right[start:stop].T, out=room)

        return View(tile, np.zeros(len(right), np.float32), self.row_constants, margins, TILE_WIDTH)


def squared_norms(table: Floats) -> Floats:
    return np.einsum("ik,ik->i", table, table)


def exact_tile(
    left: Floats, features: Floats, row_terms: Floats, column_terms: Floats, start: int
) -> Floats:
    """Scores against the columns from `start` on, whose features are given transposed."""
    tile = np.empty((len(left) + 1, len(column_terms)))
    _fill_tile(left, features, row_terms, column_terms, start, tile)
    return tile[:-1]


@compiled(fastmath={"contract"})
def paired_squares(left: Floats, right: Floats, rows: Indices, columns: Indices) -> Floats:
    """|left[i] − right[j]|² for each pair."""
    squares, last = np.empty(len(rows) + 3, np.float64), len(rows) - 1
    for pair in range(0, len(rows), 4):  # Four sums at once hide each other's latency.
        second, third, fourth = min(pair + 1, last), min(pair + 2, last), min(pair + 3, last)
        i0, i1, i2, i3 = rows[pair], rows[second], rows[third], rows[fourth]
        j0, j1, j2, j3 = columns[pair], columns[second], columns[third], columns[fourth]
        s0 = s1 = s2 = s3 = 0.0
        for k in range(left.shape[1]):
            s0 += (left[i0, k] - right[j0, k]) ** 2
            s1 += (left[i1, k] - right[j1, k]) ** 2
            s2 += (left[i2, k] - right[j2, k]) ** 2
            s3 += (left[i3, k] - right[j3, k]) ** 2
        squares[pair], squares[pair + 1], squares[pair + 2], squares[pair + 3] = s0, s1, s2, s3
    return squares[: len(rows)]


@compiled(fastmath={"contract"})
def _fill_tile(
    left: Floats,
    features: Floats,
    row_terms: Floats,
    column_terms: Floats,
    start: int,
    tile: Floats,
) -> None:
    """Two rows and four features a pass bring this to the speed of a matrix product."""
    dims, width = len(features), len(column_terms)
    for i in range(0, len(left), 2):
        other, upper, lower = min(i + 1, len(left) - 1), tile[i], tile[i + 1]
        for j in range(width):
            upper[j] = lower[j] = 0.0
        for k in range(0, dims - 3, 4):
            a0, a1, a2, a3 = left[i, k], left[i, k + 1], left[i, k + 2], left[i, k + 3]
            b0, b1 = left[other, k], left[other, k + 1]
            b2, b3 = left[other, k + 2], left[other, k + 3]
            for j in range(width):
                column = np.uint64(start + j)
                f0, f1 = features[k, column], features[k + 1, column]
                f2, f3 = features[k + 2, column], features[k + 3, column]
                above = upper[j] + (a0 - f0) ** 2 + (a1 - f1) ** 2 + (a2 - f2) ** 2
                below = lower[j] + (b0 - f0) ** 2 + (b1 - f1) ** 2 + (b2 - f2) ** 2
                upper[j], lower[j] = above + (a3 - f3) ** 2, below + (b3 - f3) ** 2
        for k in range(dims - dims % 4, dims):
            a0, b0 = left[i, k], left[other, k]
            for j in range(width):
                f0 = features[k, np.uint64(start + j)]
                upper[j], lower[j] = upper[j] + (a0 - f0) ** 2, lower[j] + (b0 - f0) ** 2
        a0, b0 = row_terms[i], row_terms[other]
        for j in range(width):
            upper[j] = a0 + column_terms[j] - upper[j] / 2
            lower[j] = b0 + column_terms[j] - lower[j] / 2
