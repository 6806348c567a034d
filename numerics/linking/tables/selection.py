"""The Gaussian score, with the features and the regularisation that cross-validate best."""

from functools import partial

import numpy as np
from scipy.linalg import block_diag
from scipy.special import expit

from ...array_types import Floats
from .canonical import CanonicalForm
from .cross_validation import SAME_COLUMNS, SHRINKAGES, CrossValidation, Fold, Regularisation
from .features import FEATURE_MAPS, in_batches, suits_kernel
from .fitting import FEW_DECOYS, MANY_DECOYS, MAX_HELD_OUT, Fit, HeldOut, Split
from .gaps import Features, draw_completions, estimate_covariance
from .scoring import Gaussian, Scorer

GROUPS = 5
_SAMPLE = 10_000
# With this share of pairs standing out already, kernels are not worth their cost.
_ENOUGH = 0.9
# Past this, each fit is slow and fewer are made.
_MANY_FEATURES = 400
_COMPLETED_ROWS = 1000


def gaussian_fit(a: Floats, b: Floats, rows: Split, rng: np.random.Generator) -> Fit:
    """Fit on the known pairs, and hold each of them out in turn."""
    best = _best_trial(a, b, rows, rng)
    # A pair's own merit has no say in the regularisation that it will test.
    choices = [best.tried[i] for i in (best.totals[:, None] - best.merits).argmax(axis=0)]
    if np.isnan(best.pairs).any():
        forms = _refitted_forms(best, choices)
    else:
        groups, parts = _testing_folds(*best.pairs.shape)
        testing = best.validation(groups)
        forms = [
            (fold.form, fold.pairs)
            for choice in dict.fromkeys(choices)
            for index, group in enumerate(testing.folds(choice, parts))
            if choices[index % GROUPS] == choice
            for fold in group
        ]
    form = best.validation(len(forms)).final_form(best.tried[best.totals.argmax()])
    x, y = map(Features.of, map(in_batches, best.maps, (a, b)), best.covariances)
    folds = [HeldOut(Scorer(Gaussian(own, x, y)), rows.known[pairs]) for own, pairs in forms]
    return Fit(best.name, rows, Scorer(Gaussian(form, x, y)), folds)


class _Trial:
    """One kind of features, and the merit of each regularisation on each group of known pairs."""

    def __init__(
        self,
        a: Floats,
        b: Floats,
        rows: Split,
        samples: list[Floats],
        rng: np.random.Generator,
        name: str,
        tried: list[Regularisation],
    ) -> None:
        self.name, self.tried, self._rng = name, tried, rng
        self.maps = of_a, of_b = [FEATURE_MAPS[name](sample) for sample in samples]
        self.covariances = [_covariance(of_a(samples[0])), _covariance(of_b(samples[1]))]
        self.pairs = np.c_[of_a(a[rows.known[:, 0]]), of_b(b[rows.known[:, 1]])]
        self.validation = self.validation_of(self.pairs)
        choosing = self.validation(GROUPS)
        decoys = of_b(b[rows.decoys(MANY_DECOYS)])
        self._decoys = draw_completions(decoys, self.covariances[1], 1, rng)[:, 0]
        folds = [choosing.quick_folds(each) for each in tried]
        self.merits = np.array([[self._merit(f, len(rows.b)) for f in own] for own in folds])
        self.totals = self.merits.sum(axis=1)
        self._best_folds = folds[self.totals.argmax()]

    def validation_of(self, pairs: Floats) -> partial[CrossValidation]:
        """Cross-validation on these pairs, with their gaps drawn from what they alone show."""
        unrelated, copies = block_diag(*self.covariances), pairs[:, None]
        if np.isnan(pairs).any():
            joint = estimate_covariance(pairs, unrelated, len(unrelated) / 4)
            count = min(-(-_COMPLETED_ROWS // len(pairs)), 10)
            copies = draw_completions(pairs, joint, count, self._rng)
        return partial(CrossValidation, copies, len(self.covariances[0]), unrelated)

    def reciprocal_ranks(self) -> Floats:
        """Of each pair among the decoys, under the best regularisation."""
        ahead = (f.false_scores(self._decoys) > f.true_scores[:, None] for f in self._best_folds)
        return 1 / (1 + np.concatenate([rivals.sum(axis=1) for rivals in ahead]))

    def _merit(self, fold: Fold, candidates: int) -> float:
        """A smoothed count of the fold's pairs that would stand out among that many candidates."""
        lead = fold.true_scores - fold.excess(self._decoys[:FEW_DECOYS]) - np.log(candidates)
        return expit(1 + lead / 2).sum()


def _covariance(features: Floats) -> Floats:
    identity = np.eye(features.shape[1])
    if np.isnan(features).any():
        return estimate_covariance(features, identity, 0.1)
    # The whole table may have gaps where this sample has none, and those need an inverse.
    return features.T @ features / len(features) + 1e-13 * identity


def _best_trial(a: Floats, b: Floats, rows: Split, rng: np.random.Generator) -> _Trial:
    samples = [table[rng.permutation(len(table))[:_SAMPLE]] for table in (a, b)]
    trial = partial(_Trial, a, b, rows, samples, rng)
    tried = SHRINKAGES + SAME_COLUMNS * (a.shape[1] == b.shape[1])
    linear = trial("linear", tried)
    kept = 2 if a.shape[1] + b.shape[1] > _MANY_FEATURES else 6
    tried = [tried[index] for index in np.argsort(-linear.totals)[:kept]]
    best = max(linear, trial("normal-scores", tried), key=lambda found: found.totals.max())
    pairs = len(rows.known)
    if best.totals.max() > _ENOUGH * min(pairs, MAX_HELD_OUT) or not suits_kernel(a, b, pairs):
        return best
    # Kernels count evidence twice, which a merit rewards, so they must clearly improve the ranks.
    # They are slow to fit: one regularisation must show some gain before the others are tried.
    ranks = best.reciprocal_ranks()
    if trial("kernel", [Regularisation(0.01, 0.1)]).reciprocal_ranks().mean() < ranks.mean():
        return best
    kernel = trial("kernel", [each for each in SHRINKAGES if each.ridge])
    gains = kernel.reciprocal_ranks() - ranks
    return kernel if gains.mean() > 2 * gains.std() / np.sqrt(len(gains)) else best


def _refitted_forms(
    trial: _Trial, choices: list[Regularisation]
) -> list[tuple[CanonicalForm, np.ndarray]]:
    """Forms and the pairs that they leave out, which must not even help to fill in the others."""
    count = len(trial.pairs)
    groups, forms = min(GROUPS * (2 if count < 200 else 1), count), []
    for start in range(groups):
        held = np.arange(start, count, groups)
        validation = trial.validation_of(np.delete(trial.pairs, held, axis=0))(GROUPS)
        forms.append(
            (validation.final_form(choices[start % GROUPS]), held[: MAX_HELD_OUT // groups])
        )
    return forms


def _testing_folds(pairs: int, features: int) -> tuple[int, int]:
    """Groups, and folds to a group. The fewer pairs to a feature, the more each one is missed."""
    if features > _MANY_FEATURES:
        return GROUPS, 4
    return (4 if 2.5 * features > pairs else 2) * GROUPS, 2 if 7 * features > pairs else 1
