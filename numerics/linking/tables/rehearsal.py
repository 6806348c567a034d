"""Runs of the estimator on the real records, with held-out ones slipped in among them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.linalg import null_space, orth

from ....theory.core.estimator import Estimator
from ...array_types import Floats, Indices
from ...estimators.density import Density
from .canonical import whitening
from .fitting import Fit
from .matching import Decisions, Rule

# A rehearsal adds at most this share of candidates, so that it is hardly harder than the real run.
_CROWDING = 0.08
_MAX_REHEARSALS = 100
_LARGE = 3000**2
# Added dimensions are kept small, so that the solver's first guess rests on the canonical ones.
_ADDED_SCALE = 0.01


class Outcomes(NamedTuple):
    """How held-out records fared."""

    decisions: Decisions
    right: np.ndarray


def rehearse(
    fit: Fit,
    rule: Rule,
    rng: np.random.Generator,
    progress: Callable[[float], None],
    *,
    partners: bool,
) -> Outcomes:
    """Run the estimator with a few held-out records at a time; with `partners`, with theirs too."""
    if rule.estimator != Estimator.MAX_LIKELIHOOD:  # Rows do not compete.
        fit = replace(fit, a=fit.a[:0])
    rows, columns = fit.shape
    size, total = math.ceil(_CROWDING * max(rows, columns)), len(fit.true_scores)
    decisions, right = [], []
    for scores, batch in islice(_batches(fit, size), _MAX_REHEARSALS):
        # Ties must not be settled by position.
        row_order = rng.permutation(np.r_[:rows, rows + batch])
        column_order = rng.permutation(np.r_[:columns, columns + batch[: partners * len(batch)]])
        made = rule.decide(scores.select(row_order, column_order), np.argsort(row_order)[rows:])
        decisions.append(made)
        right.extend((made.columns >= 0) & (column_order[made.columns] == columns + batch))
        progress(len(right) / total)
    return Outcomes(Decisions(*map(np.concatenate, zip(*decisions, strict=True))), np.array(right))


def _batches(fit: Fit, size: int) -> Iterator[tuple[Density, Indices]]:
    """Scores that end with held-out rows and columns, and which of those to slip in."""
    # Real records that are scored by another form than the held-out ones crowd these out. That
    # costs a point or two, which large tables pay to save runs; with kernels it can cost ten.
    if fit.features != "kernel" and len(fit.folds) > 1 and math.prod(fit.shape) > _LARGE:
        groups = [with_held_out(fit)]
    else:
        groups = (f.form.scores(np.r_[fit.a, f.a], np.r_[fit.b, f.b]) for f in fit.folds)
    for scores in groups:
        count = scores.shape[0] - len(fit.a)
        for batch in np.array_split(np.arange(count), math.ceil(count / size)):
            yield scores, batch


def with_held_out(fit: Fit) -> Density:
    """The real records' scores, then the held-out pairs' rows and columns, as one low-rank matrix.

    A held-out row keeps the scores of its own form, which never saw it. Any form's score is linear
    in B's features, but for one term a column; so a few more dimensions serve for all the forms.
    """
    left, right, column_terms = _shared_dimensions(fit)
    # Each held-out row is now right up to a constant, which its true score settles.
    pairs = np.arange(len(left))
    shifted = Density(left, right, np.zeros(len(left)), column_terms).at(pairs, len(fit.b) + pairs)
    real = fit.form.scores(fit.a, fit.b[:1])
    rows = np.zeros((len(fit.a) + len(left), right.shape[1]))
    rows[: len(fit.a), : real.left.shape[1]], rows[len(fit.a) :] = real.left, left
    return Density(rows, right, np.r_[real.row_terms, fit.true_scores - shifted], column_terms)


def _shared_dimensions(fit: Fit) -> tuple[Floats, Floats, Floats]:
    """A Density's `left` for the held-out rows, and its `right` and column terms for all rows."""
    b = np.vstack([fit.b, *(fold.b for fold in fit.folds)])
    mean = b.mean(axis=0)
    white = whitening(b.T @ b / len(b) - np.outer(mean, mean))

    def parts(scores: Density) -> tuple[Floats, Floats, Floats]:
        """The rows' and the axes' slopes along white axes, and the term of the column alone."""
        right = scores.right
        slopes = white.T @ (b.T @ right / len(b) - np.outer(mean, right.mean(axis=0)))
        terms = scores.column_terms - np.einsum("jk,jk->j", right, right) / 2
        return scores.left @ slopes.T, slopes, terms

    lefts, slopes, terms = zip(*(parts(f.form.scores(f.a, b)) for f in fit.folds), strict=True)
    real = fit.form.scores(fit.a[:1], b)
    _, real_slopes, real_terms = parts(real)
    span = orth(np.hstack([real_slopes, *slopes]))
    missing = span @ null_space(real_slopes.T @ span) * _ADDED_SCALE
    added = np.c_[b @ (white @ missing), np.subtract(terms, real_terms).T * _ADDED_SCALE]
    homes = np.repeat(np.eye(len(lefts)), [len(left) for left in lefts], axis=0)
    left = np.vstack(lefts) @ np.linalg.pinv(np.c_[real_slopes, missing]).T
    column_terms = real.column_terms + (added**2).sum(axis=1) / 2
    return np.c_[left, homes / _ADDED_SCALE], np.c_[real.right, added], column_terms
