"""Growing a matching from its surest pairs, by common matched neighbours.

Each round trusts some pairs, scores the rest by them, and solves one sparse assignment. The
trusted set is chosen afresh by margin and grows slowly, because a matching that trusts all of its
own guesses confirms them. A pass ends after a few rounds that trust every pair, and the next one
starts again from the surest pairs that it found.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array
from scipy.special import log_softmax

from ...array_types import Indices
from ...estimators.classical import max_likelihood
from ...estimators.density import Density
from ...graphs.adjacency import degrees, shared_neighbours, taken
from ...graphs.compiled_loops import JITTER
from .common_neighbours import neighbour_scores
from .evidence import Comparison
from .network import Network
from .profiles import nearness

# The first guesses are among the highest degrees alone, so that their cost does not grow with n.
_GUESSED_AMONG = 3000
_FIRST_TRUSTED = 100
_FIRST_SHARE = 0.05
_GROWTH = 1.4
_MOST_PASSES = 4
# Chance overlap creeps up for ever, so a search and its decoy get the same number of rounds.
_WHOLE_ROUNDS = 5
_PROGRESS = 1.005
_SETTLED = 0.99
_HOPELESS = 0.2
_LAST_RIGOUR = 0.25
_PROFILE_WEIGHT = 0.7
_PROFILE_RANGE = 20
_NEARNESS_WEIGHT = 10


class Matching(NamedTuple):
    """Each row's column or -1, how sure each pair is, and the number of edges that they keep."""

    partner: Indices
    sureness: NDArray[np.float64]
    shared: int


@dataclass(frozen=True)
class Refinement:
    """A search for a matching that holds the anchors and none of the barred pairs."""

    first: Network
    second: Network
    anchors: Indices
    barred: Indices
    profiles: Density
    rng: np.random.Generator
    after_round: Callable[[], object]

    @property
    def a(self) -> csr_array:
        return self.first.edges

    @property
    def b(self) -> csr_array:
        return self.second.edges

    def run(self, start: Indices | None, rival: int, *, brief: bool) -> tuple[Indices, int, bool]:
        """The best matching from a start or from profiles, its passes, and whether it is final.

        A brief search makes one pass. Any search gives up if its first whole matching is far short
        of a rival's number of shared edges.
        """
        best = latest = self._guesses() if start is None else self._matching(start, start >= 0)
        if 2 * best.shared == min(self.a.nnz, self.b.nnz) and (start is not None or self._is_plain):
            return best.partner, 0, True
        quota = _FIRST_SHARE * min(self.profiles.shape)
        for number in range(_MOST_PASSES):
            latest = self._pass(latest, quota if number else min(quota, _FIRST_TRUSTED), rival)
            stalled = latest.shared <= _PROGRESS * best.shared
            best = max(best, latest, key=lambda matching: matching.shared)
            if brief or self._finished(best, rival):
                return self._completed(best.partner), number + 1, True
            if stalled:
                break
        return self._completed(best.partner), _MOST_PASSES, False

    @property
    def _is_plain(self) -> bool:
        return self.first.is_plain and self.second.is_plain

    def _completed(self, partner: Indices) -> Indices:
        """With the vertices that are left over matched among themselves, on less evidence."""
        scores = neighbour_scores(self.a, self.b, partner, partner, self.barred, _LAST_RIGOUR)
        return np.maximum(partner, max_likelihood(scores.tocsr(), floor=0))

    def _sure(self, matching: Matching) -> int:
        """The number of new pairs that lead by more than the logarithm of the number of pairs."""
        lead = np.log(np.prod(self.profiles.shape, dtype=float))
        return int(np.count_nonzero((matching.sureness > lead) & (matching.partner >= 0)))

    def _finished(self, matching: Matching, rival: int) -> bool:
        free = min(self.profiles.shape) - int(np.count_nonzero(self.anchors >= 0))
        return self._sure(matching) >= _SETTLED * free or matching.shared < _HOPELESS * rival

    def _guesses(self) -> Matching:
        """The pairs whose profiles fit each other best, by their posterior probability."""
        n, m = self.profiles.shape
        rows = _highest(self.a, self.anchors < 0)
        columns = _highest(self.b, ~taken(self.anchors, m))
        partner, sureness = self.anchors.copy(), np.full(n, -np.inf)
        if len(rows) and len(columns):
            view = self.profiles.select(rows, columns).view(np.zeros(len(columns)))
            block = view.tile(np.arange(len(rows)), 0, len(columns))
            block += view.offsets[:, None]
            block[self.barred[rows, None] == columns] = block.min()
            block = log_softmax(log_softmax(block, axis=0), axis=1)
            choice, sureness[rows] = block.argmax(axis=1), block.max(axis=1)
            mutual = np.flatnonzero(sureness[rows] == block.max(axis=0)[choice])
            mutual = mutual[np.unique(choice[mutual], return_index=True)[1]]
            mutual = mutual[columns[choice[mutual]] != self.barred[rows[mutual]]]
            partner[rows[mutual]] = columns[choice[mutual]]
        return self._matching(partner, sureness)

    def _pass(self, matching: Matching, quota: float, rival: int) -> Matching:
        (partner, sureness, _), (n, m) = matching, self.profiles.shape
        best, whole_rounds, quota = None, 0, max(quota, 2)
        while whole_rounds < _WHOLE_ROUNDS:
            ranked = np.argsort(-sureness, kind="stable")
            ranked = ranked[(partner[ranked] >= 0) & (self.anchors[ranked] < 0)][: int(quota)]
            trusted, growing = self.anchors.copy(), quota < min(n, m)
            trusted[ranked] = partner[ranked]
            matching = self._round(trusted, growing)
            whole_rounds += not growing
            if best is None or matching.shared >= best.shared:
                best = matching
            unchanged = np.array_equal(partner, matching.partner)
            if not growing and (unchanged or self._finished(best, rival)):
                break
            # A pair may only lack trusted neighbours so far, so it stays until it is displaced.
            stays = growing & (matching.partner < 0) & ~taken(matching.partner, m)[partner]
            partner = np.where(stays, partner, matching.partner)
            sureness = np.where(stays, sureness.clip(max=0), matching.sureness)
            quota = min(max(quota, self._sure(matching)) * _GROWTH, n)
        return best or matching

    def _round(self, trusted: Indices, growing: bool) -> Matching:
        scores = neighbour_scores(self.a, self.b, trusted, self.anchors, self.barred)
        hints = _NEARNESS_WEIGHT * nearness(self.a, self.b, trusted, self.rng).at(*scores.coords)
        if growing:
            profiles = self.profiles.at(*scores.coords).clip(-_PROFILE_RANGE, _PROFILE_RANGE)
            hints += _PROFILE_WEIGHT * profiles
        if not self._is_plain:
            seen = Comparison(self.first, self.second, trusted)
            hints += seen.scores(seen.likeness(), *scores.coords)
        # Hints rank the pairs that have common neighbours; they never rule one out.
        scores.data = np.maximum(scores.data + hints, JITTER * scores.data)
        partner = max_likelihood(scores.tocsr(), floor=0)
        self.after_round()
        return self._matching(np.maximum(partner, self.anchors), margins(scores, partner))

    def _matching(self, partner: Indices, sureness: NDArray) -> Matching:
        shared = shared_neighbours(self.a, self.b, partner).sum() // 2
        return Matching(partner, sureness.astype(float), int(shared))


def margins(scores: coo_array, partner: Indices) -> NDArray[np.float64]:
    """How far each matched pair's score is above every other in its row and column, and above 0.

    It is -inf where the pair has no score.
    """
    rows, columns = scores.coords
    own = partner[rows] == columns
    rivals = [np.zeros(size) for size in scores.shape]
    for best, lines in zip(rivals, scores.coords, strict=True):
        np.maximum.at(best, lines[~own], scores.data[~own])
    score = np.full(len(partner), -np.inf)
    score[rows[own]] = scores.data[own]
    return score - np.maximum(rivals[0], rivals[1][partner])


def _highest(graph: csr_array, free: NDArray[np.bool_]) -> Indices:
    degree = degrees(graph) * free
    order = np.argsort(-degree, kind="stable")[:_GUESSED_AMONG]
    return order[degree[order] > 0]
