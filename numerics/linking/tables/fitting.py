"""What matching needs of two tables: features, a canonical form, and pairs to test it on."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...array_types import Floats, Indices
from .canonical import CanonicalForm, gaussian_pairs
from .cross_validation import MAX_HELD_OUT, Fold

FEW_DECOYS = 300
MANY_DECOYS = 3000


class Split(NamedTuple):
    """Row numbers in random order: the known pairs, and the other records of A and of B."""

    known: Indices
    a: Indices
    b: Indices


@dataclass(frozen=True, eq=False)
class Fit:
    """The features of the records to match, the form to match them by, and pairs to test it on."""

    features: str
    a: Floats
    b: Floats
    form: CanonicalForm
    folds: list[Fold]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.a), len(self.b)

    @property
    def true_scores(self) -> Floats:
        return np.concatenate([fold.true_scores for fold in self.folds])

    def information(self) -> float:
        """The mean score of held-out pairs, in nats.

        Far from Gaussian data a score can flatter every pair, so the false pairs' excess is taken
        off. Scores stop at -10, or one wild record would outweigh all the rest.
        """
        decoys = self.b[:MANY_DECOYS]
        excess = np.median(np.concatenate([fold.excess(decoys) for fold in self.folds]))
        return max(float((self.true_scores - max(excess, 0)).clip(min=-10).mean()), 0)

    def beats_chance(self) -> bool:
        """Whether held-out partners outscore other records, by a rank test near the 5% level."""
        wins = []
        for fold in self.folds:
            others = fold.false_scores(np.r_[self.b[:FEW_DECOYS], fold.b[:FEW_DECOYS]])
            wins.extend(np.sign(fold.true_scores[:, None] - others).mean(axis=1))
        # Each is uniform on (-1, 1) by chance. Pairs also train, which doubles the variance.
        return bool(np.sum(wins) > 1.96 * np.sqrt(2 * len(wins) / 3))


def given(form: CanonicalForm, a: Any, b: Any, rows: Split, rng: np.random.Generator) -> Fit:
    """Take the form as it is. It is tested on the known pairs, or else on pairs drawn from it."""
    x, y, dims = form.of_a(a), form.of_b(b), len(form.rho)
    if len(rows.known):
        tested = x[rows.known[:MAX_HELD_OUT, 0]], y[rows.known[:MAX_HELD_OUT, 1]]
    else:
        tested = gaussian_pairs(form.rho, MAX_HELD_OUT, rng)
    identity = CanonicalForm(np.zeros(dims), np.zeros(dims), np.eye(dims), np.eye(dims), form.rho)
    return Fit("given", x[rows.a], y[rows.b], identity, [Fold(identity, *tested)])
