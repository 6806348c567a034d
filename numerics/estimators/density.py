"""The information density of two databases (Section 2.2.1), as a matrix that is never stored."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ...theory.core.exceptions import InputError
from ..array_types import Floats, Indices
from ..runtime.compilation import compiled
from ..runtime.memory import require_memory
from .assignment.distances import (
    FLOAT32_LIMIT,
    TILE_WIDTH,
    Rounded,
    exact_tile,
    paired_squares,
    squared_norms,
)
from .assignment.scores import View, as_floats, real_array
from .assignment.tree import MOST_FEATURES, Geometry, Tree

LARGEST_FEATURE = 1e100

_LEAST_FOR_TREES = 1000
_LARGEST_IN_TREES = 1e140
_MOST_REPEATS = 0.01


@dataclass(frozen=True, eq=False)
class Density:
    """Scores G[i, j] = row_terms[i] + column_terms[j] − |left[i] − right[j]|² / 2.

    Nothing cancels in this form, however near to 1 a correlation is. `numpy.asarray` builds the
    matrix, and `at` gives single entries by the same sums.
    """

    left: Floats
    right: Floats
    row_terms: Floats
    column_terms: Floats
    _trees: tuple[Tree, Tree] | None = field(default=None, repr=False)

    @classmethod
    def from_products(
        cls, left: Floats, right: Floats, row_terms: Floats, column_terms: Floats
    ) -> "Density":
        """The scores left[i] · right[j] + row_terms[i] + column_terms[j]."""
        left, right = as_floats(left), as_floats(right)
        terms = row_terms + squared_norms(left) / 2, column_terms + squared_norms(right) / 2
        return cls(left, right, *terms)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.left), len(self.right)

    @property
    def T(self) -> "Density":
        return Density(self.right, self.left, self.column_terms, self.row_terms)

    def select(self, rows: Indices | slice, columns: Indices | slice) -> "Density":
        """The scores of these rows against these columns."""
        terms = self.row_terms[rows], self.column_terms[columns]
        return Density(self.left[rows], self.right[columns], *terms)

    def at(self, rows: ArrayLike, columns: ArrayLike) -> Floats:
        """The scores of the pairs (rows[k], columns[k]). The indices broadcast."""
        rows, columns = np.asarray(rows), np.asarray(columns)
        if rows.size == 0 or columns.size == 0:
            return np.empty(np.broadcast_shapes(rows.shape, columns.shape))
        terms = self.row_terms[rows] + self.column_terms[columns]
        pairs = np.empty((2, *terms.shape), np.int64)
        pairs[0], pairs[1] = rows, columns
        squares = paired_squares(self.left, self.right, *pairs.reshape(2, -1))
        return terms - squares.reshape(terms.shape) / 2

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray:
        require_memory(8 * len(self.left) * len(self.right), "The whole matrix of scores")
        matrix = exact_tile(self.left, self.right.T.copy(), self.row_terms, self.column_terms, 0)
        return np.asarray(matrix, dtype)

    def view(self, prices: Floats, columns: Indices | None = None, *, rough: bool = True) -> View:
        """Tiles for the solver. Rough ones are float32 matrix products, unless those overflow."""
        chosen = slice(None) if columns is None else columns
        if rough and self._rounded and abs(prices).max() < FLOAT32_LIMIT:
            return self._rounded.view(prices, chosen)
        features, terms = self.right[chosen].T.copy(), self.column_terms[chosen]

        def tile(rows: Indices, start: int, stop: int) -> Floats:
            left, row_terms = self.left[rows], self.row_terms[rows]
            return exact_tile(left, features, row_terms, terms[start:stop], start)

        zeros = np.zeros(len(self.left))
        return View(tile, prices[chosen], zeros, zeros, TILE_WIDTH)

    @property
    def geometry(self) -> Geometry | None:
        return self._geometry

    @cached_property
    def _geometry(self) -> Geometry | None:
        """The points in trees, if they are many and distinct, and have few features.

        Equal rows would all find the same columns in a tree, where a scan spreads them out.
        """
        parts = self.left, self.right, self.row_terms, self.column_terms
        if self.left.shape[1] > MOST_FEATURES or min(self.shape) < _LEAST_FOR_TREES:
            return None
        if not all(abs(part).max(initial=0) < _LARGEST_IN_TREES for part in parts):
            return None
        rows, columns = self._trees or (Tree.of(self.left), Tree.of(self.right))
        if max(rows.repeats, columns.repeats) > _MOST_REPEATS:
            return None
        return Geometry(rows, columns, self.left, self.row_terms, self.column_terms)

    def in_leaf_order(self) -> "Density":
        """The scores in the order of their `geometry`, where near points are near in memory."""
        if self.geometry is None:
            return self
        rows, columns = self.geometry.rows, self.geometry.columns
        trees = rows.renumbered(), columns.renumbered()
        return replace(self.select(rows.order, columns.order), _trees=trees)

    @cached_property
    def _rounded(self) -> Rounded | None:
        return Rounded.of(self.left, self.right, self.row_terms, self.column_terms)

    def guess_prices(self) -> Floats:
        """Column duals to start from.

        Below x = 1, the best matching is closer than the true one. Its duals resemble those of
        the correlations, in the same proportion, that would carry log n nats.
        """
        couplings = np.einsum("jk,jk->k", self.right, self.right) / len(self.right)
        scaled = np.geomspace(1, 1e6, 120)[:, None] * couplings
        gaps = 2 / (1 + np.hypot(1, 2 * scaled))
        enough = np.flatnonzero(-np.log(gaps).sum(axis=1) / 2 >= np.log(min(self.shape)))
        step = enough[0] if len(enough) else -1
        if step == 0:
            return np.zeros(len(self.right))
        return self.column_terms - self.right**2 @ (1 - scaled[step] * gaps[step]) / 2


def information_density(a: ArrayLike, b: ArrayLike, rho: ArrayLike) -> Density:
    """The log-likelihood ratio of each row of a with each row of b, without the matrix.

    Parameters
    ----------
    a, b
        Tables in canonical form: a row a user, and standard normal features, of which only
        a[:, k] and b[:, k] are correlated.
    rho
        Those correlations, or one for all features.

    Examples
    --------
    >>> scores = information_density([[1.0], [-1.0]], [[-0.9], [1.2], [0.0]], 0.8)
    >>> scores.shape, scores.at([0, 1], [1, 0]).round(3)
    ((2, 3), array([1.009, 0.902]))
    """
    a, b = as_floats(real_array("a", a)), as_floats(real_array("b", b))
    rho = as_floats(real_array("rho", rho))
    if a.ndim != 2 or b.ndim != 2 or a.shape[1] != b.shape[1]:
        raise InputError(
            f"a and b must be tables with the same features, not of shapes {a.shape} and {b.shape}."
        )
    if rho.shape not in [(), (1,), a.shape[1:]]:
        raise InputError(f"There are {a.shape[1]} features, but rho has the shape {rho.shape}.")
    if not (abs(rho) < 1).all():
        raise InputError("Each rho must lie strictly between -1 and 1.")
    for name, table in (("a", a), ("b", b)):
        if not abs(table).max(initial=0) < LARGEST_FEATURE:
            row = np.argmin((abs(table) < LARGEST_FEATURE).all(axis=1))
            raise InputError(f"Row {row} of {name} has NaN or a value past ±{LARGEST_FEATURE:g}.")
    rho = np.full(a.shape[1], rho)
    return canonical_density(a, b, rho, (1 - rho) * (1 + rho))


def canonical_density(a: Floats, b: Floats, rho: Floats, noise: Floats) -> Density:
    """`information_density` of sound input, where noise is 1 − ρ² to full precision."""
    parts = np.empty(a.shape), np.empty(b.shape), np.empty(len(a)), np.empty(len(b))
    _factor(a, b, rho, noise, *parts)
    return Density(*parts)


@compiled
def _factor(
    a: Floats,
    b: Floats,
    rho: Floats,
    noise: Floats,
    left: Floats,
    right: Floats,
    row_terms: Floats,
    column_terms: Floats,
) -> None:
    """A feature scores I + |ρ|(a² + b²) / 2(1 + |ρ|) − |ρ|(a ∓ b)² / 2(1 − ρ²)."""
    factors, information = np.empty((3, len(rho)), np.float64), 0.0
    for k, size in enumerate(rho):
        information -= (np.log1p(-size * size) if noise[k] > 0.5 else np.log(noise[k])) / 2
        factors[0, k] = np.sqrt(abs(size) / noise[k])
        factors[1, k] = np.copysign(factors[0, k], size)
        factors[2, k] = abs(size) / (1 + abs(size)) / 2
    for side, (table, scaled, terms) in enumerate(((a, left, row_terms), (b, right, column_terms))):
        for i in range(len(table)):
            total = information / 2
            for k in range(len(rho)):
                scaled[i, k] = factors[side, k] * table[i, k]
                total += factors[2, k] * table[i, k] * table[i, k]
            terms[i] = total
