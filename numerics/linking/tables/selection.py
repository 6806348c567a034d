"""A fit on known pairs, with the features and the regularisation that cross-validate best."""

from functools import partial

import numpy as np
from scipy.linalg import block_diag
from scipy.special import expit

from ....theory.core.exceptions import InputError
from ...array_types import Floats
from .cross_validation import MAX_HELD_OUT, SAME_COLUMNS, SETTINGS, CrossValidation, Fold, Setting
from .features import FEATURE_MAPS, suits_kernel
from .fitting import FEW_DECOYS, MANY_DECOYS, Fit, Split

MIN_PAIRS = 5
_GROUPS = 5
_SAMPLE = 20_000
# With this share of pairs standing out already, kernels are not worth their cost.
_ENOUGH = 0.9
# Past this, each fit is slow and fewer are made.
_MANY_FEATURES = 400


def fitted(a: Floats, b: Floats, rows: Split, rng: np.random.Generator) -> Fit:
    """Fit on the known pairs, and hold each of them out in turn."""
    if len(rows.known) < MIN_PAIRS:
        raise InputError(f"Fitting needs at least {MIN_PAIRS} known pairs, not {len(rows.known)}.")
    best = _best_trial(a, b, rows, rng)
    groups, parts = _testing_folds(*best.pairs.shape)
    testing = best.validation(groups)
    # A pair's own merit has no say in the setting that it will test.
    choices = (best.totals[:, None] - best.merits).argmax(axis=0)
    folds = [
        fold
        for choice in np.unique(choices)
        for index, group in enumerate(testing.folds(best.tried[choice], parts))
        if choices[index % _GROUPS] == choice
        for fold in group
    ]
    form = best.validation(len(folds)).final_form(best.tried[best.totals.argmax()])
    return Fit(best.name, best.of_a(a[rows.a]), best.of_b(b[rows.b]), form, folds)


class _Trial:
    """One kind of features, and the merit of each setting on each group of the known pairs."""

    def __init__(
        self,
        a: Floats,
        b: Floats,
        rows: Split,
        samples: list[Floats],
        name: str,
        tried: list[Setting],
    ) -> None:
        self.name, self.tried = name, tried
        self.of_a, self.of_b = map(FEATURE_MAPS[name], samples)
        x, y = self.of_a(samples[0]), self.of_b(samples[1])
        self.pairs = np.c_[self.of_a(a[rows.known[:, 0]]), self.of_b(b[rows.known[:, 1]])]
        unrelated = block_diag(x.T @ x / len(x), y.T @ y / len(y))
        self.validation = partial(CrossValidation, self.pairs, x.shape[1], unrelated)
        choosing = self.validation(_GROUPS)
        self._decoys = self.of_b(b[np.r_[rows.b, rows.known[:, 1]][:MANY_DECOYS]])
        folds = [[fold for (fold,) in choosing.folds(setting)] for setting in tried]
        self.merits = np.array([[self._merit(f, len(rows.b)) for f in own] for own in folds])
        self.totals = self.merits.sum(axis=1)
        self._best_folds = folds[self.totals.argmax()]

    def reciprocal_ranks(self) -> Floats:
        """Of each pair among the decoys, under the best setting."""
        ahead = (f.false_scores(self._decoys) > f.true_scores[:, None] for f in self._best_folds)
        return 1 / (1 + np.concatenate([rivals.sum(axis=1) for rivals in ahead]))

    def _merit(self, fold: Fold, candidates: int) -> float:
        """A smoothed count of the fold's pairs that would stand out among that many candidates."""
        lead = fold.true_scores - fold.excess(self._decoys[:FEW_DECOYS]) - np.log(candidates)
        return expit(1 + lead / 2).sum()


def _best_trial(a: Floats, b: Floats, rows: Split, rng: np.random.Generator) -> _Trial:
    samples = [table[rng.permutation(len(table))[:_SAMPLE]] for table in (a, b)]
    trial = partial(_Trial, a, b, rows, samples)
    settings = SETTINGS + SAME_COLUMNS * (a.shape[1] == b.shape[1])
    linear = trial("linear", settings)
    if a.shape[1] + b.shape[1] > _MANY_FEATURES:
        settings = [settings[index] for index in np.argsort(-linear.totals)[:2]]
    best = max(linear, trial("normal-scores", settings), key=lambda found: found.totals.max())
    pairs = len(rows.known)
    if best.totals.max() > _ENOUGH * min(pairs, MAX_HELD_OUT) or not suits_kernel(a, b, pairs):
        return best
    # Kernels count evidence twice, which a merit rewards, so they must clearly improve the ranks.
    # They are slow to fit: one setting must show some gain before the others are tried.
    ranks = best.reciprocal_ranks()
    if trial("kernel", [Setting(0.01, 0.1)]).reciprocal_ranks().mean() < ranks.mean():
        return best
    kernel = trial("kernel", [setting for setting in SETTINGS if setting.ridge])
    gains = kernel.reciprocal_ranks() - ranks
    return kernel if gains.mean() > 2 * gains.std() / np.sqrt(len(gains)) else best


def _testing_folds(pairs: int, features: int) -> tuple[int, int]:
    """Groups, and folds to a group. The fewer pairs to a feature, the more each one is missed."""
    if features > _MANY_FEATURES:
        return _GROUPS, 4
    return (4 if 2.5 * features > pairs else 2) * _GROUPS, 2 if 7 * features > pairs else 1
