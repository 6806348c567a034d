"""Databases whose features are discrete, with one joint law for each feature of a true pair."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...theory.core.exact import exact
from ...theory.core.exceptions import InputError
from ..array_types import Floats, Indices


@dataclass(frozen=True)
class DiscreteFeatures:
    """`dims` independent features. joint[s][t] is the chance that a true pair shows s and t."""

    joint: tuple[tuple[float, ...], ...]
    dims: int

    @classmethod
    def of(cls, joint: Any, dims: int) -> "DiscreteFeatures":
        table = np.asarray(joint, object)
        if table.ndim != 2 or table.size == 0:
            raise InputError("joint must be a table of probabilities, with rows of one length.")
        rows = tuple(tuple(float(exact(entry)) for entry in row) for row in table)
        if np.min(rows) < 0:
            raise InputError(f"joint has the negative probability {np.min(rows):g}.")
        if not abs(np.sum(rows) - 1) < 1e-9:
            raise InputError(f"The entries of joint must add up to 1, not {np.sum(rows):.10g}.")
        return cls(rows, dims)

    @cached_property
    def chances(self) -> Floats:
        return np.divide(self.joint, np.sum(self.joint))

    @cached_property
    def log_ratios(self) -> Floats:
        """The score of each pair of values; -inf if no true pair shows it."""
        with np.errstate(all="ignore"):
            rows, columns = (np.log(self.chances.sum(axis=k, keepdims=True)) for k in (1, 0))
            return np.where(self.chances > 0, np.log(self.chances) - rows - columns, -np.inf)

    @property
    def information(self) -> float:
        """The mutual information of one feature of a true pair, in nats."""
        possible = self.chances > 0
        return max(float(self.chances[possible] @ self.log_ratios[possible]), 0.0)

    def tables(
        self, truth: Indices, columns: int, rng: np.random.Generator
    ) -> tuple[Indices, Indices]:
        """Two tables of values, where row i of the first goes with row truth[i] of the second."""
        cells = rng.choice(self.chances.size, (columns, self.dims), p=self.chances.ravel())
        a, b = np.divmod(cells, self.chances.shape[1])
        return a[truth], b

    def scores(self, a: Indices, b: Indices) -> Floats:
        """The matrix of log-likelihood ratios, in which equal counts of cells tie exactly."""
        possible = self.chances > 0
        # On this grid every partial sum is a float, so the order of a product cannot matter.
        largest = self.dims * max(abs(self.log_ratios[possible]).max(), 1.0)
        step = 2.0 ** (np.ceil(np.log2(largest)) - 51)
        ratios = np.round(np.where(possible, self.log_ratios, 0) / step) * step
        shown = (b[:, :, None] == np.arange(possible.shape[1])).reshape(len(b), -1)
        scores = ratios[a].reshape(len(a), -1) @ shown.T.astype(np.float64)
        if not possible.all():
            impossible = (~possible)[a].reshape(len(a), -1).astype(np.float32)
            scores[impossible @ shown.T.astype(np.float32) > 0] = -np.inf
        return scores
