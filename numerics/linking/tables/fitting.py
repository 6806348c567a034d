"""What matching needs of two tables: a score, and known pairs that it was not fitted on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import logsumexp

from ...array_types import Floats, Indices
from .scoring import Scorer, Shortlist

MAX_HELD_OUT = 1000
FEW_DECOYS = 300
MANY_DECOYS = 3000
LISTED = 20
_SAMPLE = 2000


class Split(NamedTuple):
    """Row numbers in random order: the known pairs, and the other records of A and of B."""

    known: Indices
    a: Indices
    b: Indices

    def decoys(self, count: int) -> Indices:
        """Rows of B to compare a partner with. Those of known pairs make up a shortfall."""
        return np.r_[self.b[:count], self.known[:count, 1]][:count]


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The rows of some true pairs, and a score that was fitted without them."""

    scorer: Scorer
    pairs: Indices

    @cached_property
    def true_scores(self) -> Floats:
        return self.scorer.at(self.pairs[:, 0], self.pairs[:, 1:])[:, 0]

    def false_scores(self, decoys: Indices) -> Floats:
        """Each row of A against the decoys, with -inf in place of its own partner."""
        scores = self.scorer.at(self.pairs[:, 0], decoys[None])
        return np.where(self.pairs[:, 1:] == decoys, -np.inf, scores)

    def ranks(self, decoys: Indices) -> Floats:
        """The share of the decoys that outscore each partner, of which a tie is half."""
        false, true = self.false_scores(decoys), self.true_scores[:, None]
        return ((false > true + 1e-9).mean(axis=1) + (false > true - 1e-9).mean(axis=1)) / 2


@dataclass(frozen=True, eq=False)
class Fit:
    """The records to match, the score to match them by, and pairs to test it on.

    `shared` names the columns, of A and of B, whose agreement is part of the score.
    """

    features: str
    rows: Split
    scorer: Scorer
    folds: list[HeldOut]
    shared: tuple[tuple[Any, Any], ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows.a), len(self.rows.b)

    @property
    def true_scores(self) -> Floats:
        return np.concatenate([fold.true_scores for fold in self.folds])

    @property
    def true_pairs(self) -> Indices:
        return np.concatenate([fold.pairs for fold in self.folds])

    @cached_property
    def shortlist(self) -> Shortlist:
        """The best candidates of each record to match."""
        return self.scorer.shortlist(self.rows.a, self.rows.b, LISTED)

    @property
    def held_out_shortlists(self) -> list[Shortlist]:
        """Fold by fold, the best candidates of held-out records, none of which is the partner."""
        return [held_out for held_out, _ in self._fold_shortlists]

    @property
    def sample_shortlist(self) -> Shortlist:
        """The best candidates of some records to match, scored as the held-out ones are."""
        return Shortlist.stack([sample for _, sample in self._fold_shortlists])

    @cached_property
    def _fold_shortlists(self) -> list[tuple[Shortlist, Shortlist]]:
        sizes = np.cumsum([len(fold.pairs) for fold in self.folds])
        sample, lists = self.rows.a[:_SAMPLE], []
        parts = np.split(sample, len(sample) * sizes[:-1] // sizes[-1])
        for fold, part in zip(self.folds, parts, strict=True):
            both = fold.scorer.shortlist(np.r_[fold.pairs[:, 0], part], self.rows.b, LISTED)
            count = len(fold.pairs)
            lists.append((both.of_rows(np.s_[:count]), both.of_rows(np.s_[count:])))
        return lists

    @cached_property
    def ranks(self) -> Floats:
        return np.concatenate([fold.ranks(self.rows.decoys(FEW_DECOYS)) for fold in self.folds])

    @property
    def looks_wrong(self) -> np.ndarray:
        """Which held-out pairs score like strangers, where nearly all the others stand out."""
        return self._like_strangers(self.ranks, self.true_scores)

    def suspects(self) -> Indices:
        """The known pairs that look wrong, held out or not."""
        known, tested = self.rows.known, self.true_pairs
        found, others = [tested[self.looks_wrong]], known[~np.isin(known[:, 0], tested[:, 0])]
        for start in range(0, len(others), MAX_HELD_OUT):
            part = HeldOut(self.scorer, others[start : start + MAX_HELD_OUT])
            ranks = part.ranks(self.rows.decoys(FEW_DECOYS))
            found.append(part.pairs[self._like_strangers(ranks, part.true_scores)])
        return np.concatenate(found)

    def _like_strangers(self, ranks: Floats, scores: Floats) -> np.ndarray:
        # A stranger's rank is uniform. A partner's is seldom many times that of the usual partner.
        usual = np.quantile(self.ranks, 0.7) + 0.5 / len(self.rows.decoys(FEW_DECOYS))
        return (ranks > 30 * usual) & (scores < 0)

    def excess(self) -> float:
        """How far the score flatters false pairs: the log of their mean likelihood ratio, or 0."""
        decoys = self.rows.b[:MANY_DECOYS]
        sums = [logsumexp(fold.false_scores(decoys), axis=1) for fold in self.folds]
        return max(float(np.median(np.concatenate(sums)) - np.log(len(decoys))), 0)

    def information(self) -> float:
        """The mean score of held-out pairs, in nats, less the excess.

        Scores stop at -10, or one wild record would outweigh all the rest.
        """
        return max(float((self.true_scores - self.excess()).clip(min=-10).mean()), 0)

    def beats_chance(self) -> bool:
        """Whether held-out partners outscore other records, by a rank test near the 5% level."""
        # Each is uniform on (-1, 1) by chance. Pairs also train, which doubles the variance.
        wins = 1 - 2 * self.ranks
        return bool(wins.sum() > 1.96 * np.sqrt(2 * len(wins) / 3))
