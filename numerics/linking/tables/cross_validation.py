"""Regularised canonical forms, each fitted with some of the known pairs left out."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from ...array_types import Floats, Indices
from .canonical import CanonicalForm, decompose
from .fitting import MAX_HELD_OUT

_WEAKEST_CORRELATION = 0.02


@dataclass(frozen=True, eq=False)
class Fold:
    """Some known pairs, by number, their features, and a form that was fitted without them."""

    form: CanonicalForm
    pairs: Indices
    a: Floats
    b: Floats

    @cached_property
    def true_scores(self) -> Floats:
        pairs = np.arange(len(self.a))
        return self.form.scores(self.a, self.b).at(pairs, pairs)

    def false_scores(self, decoys: Floats) -> Floats:
        """Each row of A against rows of B that are not its partner."""
        return np.asarray(self.form.scores(self.a, decoys))

    def excess(self, decoys: Floats) -> Floats:
        """The log of each row's mean likelihood ratio with the decoys: 0 if the form is right."""
        scores = self.false_scores(decoys)
        top = scores.max(axis=1)
        return top + np.log(np.exp(scores - top[:, None]).mean(axis=1))


class Regularisation(NamedTuple):
    """One regularisation of the joint covariance.

    It moves by `shrinkage` from that of the known pairs towards that of two unrelated tables.
    With `same_columns`, the pairs only measure the noise between a column of A and its copy in
    B, and it is each table's own covariance that moves, towards its diagonal.
    """

    ridge: float
    shrinkage: float
    same_columns: bool = False


SHRINKAGES = [
    *(Regularisation(0, shrinkage) for shrinkage in (1e-4, 0.1, 0.7)),
    *(Regularisation(0.01, shrinkage) for shrinkage in (1e-4, 0.1)),
    Regularisation(0.1, 0.1),
    *(Regularisation(1, shrinkage) for shrinkage in (0.1, 0.7)),
]
SAME_COLUMNS = [Regularisation(0.01, shrinkage, same_columns=True) for shrinkage in (0, 1)]


class CrossValidation:
    """Known pairs dealt into groups: pair i goes to group i mod `groups`.

    Parameters
    ----------
    pairs
        A's features beside B's, of which the first `split` are A's, by pair and by copy. A pair
        with gaps has several copies, each filled in at random.
    unrelated
        The covariance of the features if the tables had nothing in common.
    """

    def __init__(self, pairs: Floats, split: int, unrelated: Floats, groups: int) -> None:
        self._split, self._unrelated = split, unrelated
        self._groups = [pairs[start::groups] for start in range(min(groups, len(pairs)))]
        self._sums = [_sums(group) for group in self._groups]
        self._total = np.sum(self._sums, axis=0)

    def folds(self, regularisation: Regularisation, parts: int = 1) -> list[list[Fold]]:
        """Each group as that many folds. No pair has any part in its own form or correlations."""
        products: list[list[Floats]] = [[] for _ in self._groups]
        for i, j in combinations(range(len(self._groups)), 2):
            form = self._form(regularisation, self._total - self._sums[i] - self._sums[j])
            products[i].append(self._products(form, j))
            products[j].append(self._products(form, i))
        folds = []
        for start, (group, own) in enumerate(zip(self._groups, self._sums, strict=True)):
            folds.append([])
            for places in np.array_split(np.arange(len(group)), min(parts, len(group))):
                part = group[places]
                form = self._form(
                    regularisation, self._total - (own if parts == 1 else _sums(part))
                )
                folds[-1].append(
                    self._fold(_calibrated(form, products[start]), start, places, parts)
                )
        return folds

    def final_form(self, regularisation: Regularisation) -> CanonicalForm:
        """The form fitted on all of the pairs."""
        products = [
            self._products(self._form(regularisation, self._total - own), group)
            for group, own in enumerate(self._sums)
        ]
        return _calibrated(self._form(regularisation, self._total), products)

    def quick_folds(self, regularisation: Regularisation) -> list[Fold]:
        """A fold for each group, at a third of the cost, to compare regularisations by.

        The correlations come from the other groups' folds, whose forms have seen this group.
        """
        forms = [self._form(regularisation, self._total - own) for own in self._sums]
        products = [self._products(form, group) for group, form in enumerate(forms)]
        return [
            self._fold(_calibrated(form, products[:i] + products[i + 1 :]), i, np.arange(len(own)))
            for i, (form, own) in enumerate(zip(forms, self._groups, strict=True))
        ]

    def _fold(self, form: CanonicalForm, group: int, places: Indices, parts: int = 1) -> Fold:
        groups, split = len(self._groups), self._split
        tested = places[: MAX_HELD_OUT // (parts * groups)]
        pairs = self._groups[group][tested, 0]
        return Fold(form, group + groups * tested, pairs[:, :split], pairs[:, split:])

    def _products(self, form: CanonicalForm, group: int) -> Floats:
        """The group's sums of 2xy and of x² + y², along the form's axes."""
        pairs = _flat(self._groups[group])
        x, y = form.of_a(pairs[:, : self._split]), form.of_b(pairs[:, self._split :])
        return np.array([2 * x * y, x**2 + y**2]).sum(axis=1)

    def _form(self, regularisation: Regularisation, sums: Floats) -> CanonicalForm:
        ridge, shrinkage, same_columns = regularisation
        mean, second = sums[0, 1:] / sums[0, 0], sums[1:, 1:] / sums[0, 0]
        d, unrelated = self._split, self._unrelated
        if same_columns:
            noise = second.diagonal()[:d] + second.diagonal()[d:] - 2 * second.diagonal(d)
            own = (1 - shrinkage) * unrelated + shrinkage * np.diag(unrelated.diagonal())
            own[:d, d:] = own[d:, :d] = (own[:d, :d] + own[d:, d:] - np.diag(noise)) / 2
            form = decompose(np.zeros_like(mean), own, d, ridge)
        else:
            covariance = (1 - shrinkage) * (second - np.outer(mean, mean)) + shrinkage * unrelated
            form = decompose((1 - shrinkage) * mean, covariance, d, ridge)
        return _orthonormal(form, unrelated)


def _orthonormal(form: CanonicalForm, unrelated: Floats) -> CanonicalForm:
    """The same steps of Gram-Schmidt on A's axes and B's, under the tables' own covariance.

    Axes from a ridge or from few pairs overlap there, and would count their evidence many times.
    """
    axes, split = np.concatenate([form.a_axes, form.b_axes]), len(form.a_axes)
    gram = axes.T @ unrelated @ axes / 2
    gram.flat[:: len(gram) + 1] += 1e-8 * gram.diagonal() + 1e-12
    axes = axes @ np.linalg.inv(np.linalg.cholesky(gram)).T
    return CanonicalForm(form.a_mean, form.b_mean, axes[:split], axes[split:], form.rho)


def _flat(pairs: Floats) -> Floats:
    return pairs.reshape(-1, pairs.shape[-1])


def _sums(pairs: Floats) -> Floats:
    """Of 1, z and z z', so that pairs are left out of a fit by subtraction."""
    rows = _flat(pairs)
    lifted = np.c_[np.ones(len(rows)), rows]
    return lifted.T @ lifted


def _calibrated(form: CanonicalForm, products: list[Floats]) -> CanonicalForm:
    """Fitted correlations overfit, so use those of held-out pairs, smoothed to a falling curve."""
    dims = min(len(form.rho), *(own.shape[1] for own in products))
    cross, squares = np.sum([own[:, :dims] for own in products], axis=0)
    weights = np.maximum(squares, np.finfo(float).eps)
    rho = isotonic_regression(cross / weights, weights=weights, increasing=False).x
    return form.with_correlations(rho, above=_WEAKEST_CORRELATION)
