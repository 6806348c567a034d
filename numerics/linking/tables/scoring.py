"""The score of a pair of records, and each record's best candidates."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array

from ...array_types import Floats, Indices
from ...estimators.assignment.distances import squared_norms
from ...estimators.assignment.rows import best_columns
from ...estimators.assignment.tiles import map_bands
from ...estimators.density import Density
from ...runtime.compilation import compiled
from .agreement import Agreement
from .canonical import CanonicalForm
from .features import ROWS_AT_ONCE
from .gaps import Features, gap_corrections

# In a blend, a Gaussian score counts for no less than minus this many nats.
_SOFT_FLOOR = 30
# Integrating over gaps is dear, so only the candidates that pass a rough score get it.
_SCREENED = 100
_OPERATIONS = 2e8
_ROUGH_CORRELATION = 0.9
_SMALL = 1400**2


class Shortlist(NamedTuple):
    """Each row's best columns, best first, and their scores, out of `width` columns."""

    columns: Indices
    scores: Floats
    width: int

    @classmethod
    def of(cls, scores: Floats, count: int) -> "Shortlist":
        """The best entries of each row of a matrix."""
        return cls(*_largest(scores, min(count, scores.shape[1])), scores.shape[1])

    @classmethod
    def stack(cls, lists: list["Shortlist"]) -> "Shortlist":
        """The rows of several shortlists of the same columns."""
        columns, scores, widths = zip(*lists, strict=True)
        return cls(np.vstack(columns), np.vstack(scores), widths[0])

    def of_rows(self, rows: Indices | slice) -> "Shortlist":
        return Shortlist(self.columns[rows], self.scores[rows], self.width)

    def first(self, count: int) -> "Shortlist":
        return Shortlist(self.columns[:, :count], self.scores[:, :count], self.width)

    def as_sparse(self) -> coo_array:
        rows, depth = self.columns.shape
        places = np.arange(rows).repeat(depth), self.columns.ravel()
        return coo_array((self.scores.ravel(), places), (rows, self.width))

    def beside(self, scores: Floats) -> "Shortlist":
        """The lists, longer by one, after columns with these scores are added."""
        added = np.broadcast_to(self.width + np.arange(scores.shape[1]), scores.shape)
        best = Shortlist.of(np.c_[self.scores, scores], self.columns.shape[1] + 1)
        columns = np.take_along_axis(np.c_[self.columns, added], best.columns, axis=1)
        return Shortlist(columns, best.scores, self.width + scores.shape[1])


@dataclass(frozen=True, eq=False)
class Gaussian:
    """The information density of the cells that are present, under a canonical form."""

    form: CanonicalForm
    a: Features
    b: Features

    @property
    def gaps_a_pair(self) -> float:
        return self.a.gaps_a_row + self.b.gaps_a_row

    def density(self, rows: Indices, columns: Indices) -> Density:
        """The scores of the rows as they are filled in."""
        if max(len(rows), len(columns)) <= ROWS_AT_ONCE:
            return self.form.scores(self.a.values[rows], self.b.values[columns])
        # In one piece, the copies along the way would take three times the memory of the result.
        left, right = (np.empty((len(own), len(self.form.rho))) for own in (rows, columns))
        whole = Density(left, right, np.empty(len(rows)), np.empty(len(columns)))
        for start in range(0, max(whole.shape), ROWS_AT_ONCE):
            band = np.s_[start : start + ROWS_AT_ONCE]
            part = self.density(rows[band], columns[band])
            left[band], whole.row_terms[band] = part.left, part.row_terms
            right[band], whole.column_terms[band] = part.right, part.column_terms
        return whole

    def at(self, rows: Indices, candidates: Indices) -> Floats:
        """Each row's scores with its own row of candidates, or with one row that all share."""
        columns, picks = np.unique(candidates, return_inverse=True)
        density, picks = self.density(rows, columns), picks.reshape(candidates.shape)
        if len(picks) == 1:
            scores = np.asarray(density).take(picks[0], axis=1)
        else:
            scores = density.at(np.arange(len(rows))[:, None], picks)
        if self.gaps_a_pair:
            scores += gap_corrections(self.form, self.a, self.b, rows, columns, picks)
        return scores

    def rough(self, rows: Indices, columns: Indices) -> Density:
        """Scores that forgive a cell that was filled in wrongly."""
        if not self.gaps_a_pair:
            return self.density(rows, columns)
        form = replace(self.form, rho=self.form.rho * _ROUGH_CORRELATION)
        return replace(self, form=form).density(rows, columns)


@dataclass(frozen=True, eq=False)
class Scorer:
    """The Gaussian score alone, or its blend with the agreement of shared columns.

    A blend has `weights`: that of the Gaussian score, then one for each shared column.
    """

    gaussian: Gaussian | None
    agreement: Agreement | None = None
    weights: Floats | None = None
    offset: float = 0

    def density(self, rows: Indices, columns: Indices) -> Density | None:
        """The scores in the low-rank form that the exact solver takes, if they have it."""
        if self.gaussian and self.weights is None and not self.gaussian.gaps_a_pair:
            return self.gaussian.density(rows, columns)
        return None

    def at(self, rows: Indices, candidates: Indices) -> Floats:
        """Each row's scores with its own row of candidates, or with one row that all share."""
        return self._blended(self.gaussian and self.gaussian.at(rows, candidates), rows, candidates)

    def shortlist(self, rows: Indices, columns: Indices, count: int) -> Shortlist:
        """Each row's best candidates, by their places in `columns`."""
        count, gaps = min(count, len(columns)), self.gaussian.gaps_a_pair if self.gaussian else 0
        entries = len(rows) * len(columns)
        if entries <= _SMALL and entries * (gaps**3 / 6 + 10 * gaps) <= _OPERATIONS:
            return Shortlist.of(self.at(rows, columns[None]), count)
        rough = self.gaussian and self.gaussian.rough(rows, columns)
        screened = min(_SCREENED, len(columns)) if gaps else count
        if rough and not (gaps or self.agreement):
            picks, found = best_columns(rough, count)
            return Shortlist(picks, self._blended(found, rows, picks), len(columns))
        places, scores = np.empty((len(rows), count), np.int64), np.empty((len(rows), count))
        terms = rough.column_terms - squared_norms(rough.right) / 2 if rough else np.empty(0)

        def rank(band: slice) -> None:
            part = rough and _matrix(rough, band, terms)
            if self.agreement or part is None:
                part = self._blended(part, rows[band], columns[None])
            picks, found = _largest(part, screened)
            if gaps:
                order, found = _largest(self.at(rows[band], columns[picks]), count)
                picks = np.take_along_axis(picks, order, axis=1)
            places[band], scores[band] = picks, found

        map_bands(rank, np.full(len(rows), len(columns)), len(columns) // 4)
        return Shortlist(places, scores, len(columns))

    def _blended(self, gaussian: Floats | None, rows: Indices, candidates: Indices) -> Floats:
        if self.weights is None:
            assert gaussian is not None
            return gaussian
        scores = self.offset
        if gaussian is not None:
            scores = scores + self.weights[0] * softened(gaussian)
        if self.agreement:
            scores = scores + self.agreement.at(rows, candidates, self.weights[1:])
        return np.asarray(scores)


def _matrix(density: Density, band: slice, column_terms: Floats) -> Floats:
    """Some rows of the scores by a matrix product, given the terms that the product leaves out."""
    left = density.left[band]
    matrix = left @ density.right.T
    matrix += column_terms
    matrix += (density.row_terms[band] - squared_norms(left) / 2)[:, None]
    return matrix


@compiled(error_model="numpy")
def softened(scores: Floats) -> Floats:
    """Gaussian scores with their low end drawn in, so that one wild cell cannot veto a pair."""
    return scores / (1 - np.minimum(scores, 0) / _SOFT_FLOOR)


@compiled
def _largest(scores: Floats, count: int) -> tuple[Indices, Floats]:
    """The places and values of the `count` largest entries of each row, in falling order."""
    places, values = (
        np.zeros((len(scores), count), np.int64),
        np.full((len(scores), count), -np.inf),
    )
    for row in range(len(scores) if count else 0):
        best, where = values[row], places[row]
        for column, score in enumerate(scores[row]):
            if score > best[-1]:
                place = count - 1 if column >= count else column
                while place and best[place - 1] < score:
                    best[place], where[place] = best[place - 1], where[place - 1]
                    place -= 1
                best[place], where[place] = score, column
    return places, values
