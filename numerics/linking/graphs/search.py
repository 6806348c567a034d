"""The search for a matching: which of the methods to try on two graphs, and in what order."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...array_types import Indices
from ...estimators.density import Density
from ...graphs.adjacency import edge_counts
from .annealing import FAST, SLOW, annealed, can_anneal
from .cosines import has_cosines
from .network import Network, agreement
from .profiles import profile_scores
from .refinement import Refinement

# From so many anchors, annealing finds its way on dense graphs in a few steps.
_ENOUGH_ANCHORS = 8
# The share of edges that a rerun goes without. Dense graphs with anchors can spare more.
_HELD_OUT = 0.015
_HELD_OUT_IF_QUICK = 0.15
_LOST_EDGE = 0.25


@dataclass(frozen=True)
class Search:
    """A search for a matching that holds the anchors.

    Attributes
    ----------
    effort
        `quick` is fast annealing alone, `brief` is one pass of refinement, and `full` is as many
        passes as make progress, and then slow annealing.
    """

    a: Network
    b: Network
    anchors: Indices
    rng: np.random.Generator
    after_round: Callable[[], object]
    effort: str = "full"

    @property
    def suits_annealing(self) -> bool:
        """Whether a quick search is worth a try."""
        enough = np.count_nonzero(self.anchors >= 0) >= _ENOUGH_ANCHORS
        return bool(enough) and has_cosines(self.a, self.b)

    @cached_property
    def profiles(self) -> Density:
        return profile_scores(self.a, self.b, self.anchors)

    def run(
        self, start: Indices | None = None, *, avoiding: Indices | None = None
    ) -> tuple[Indices, "Search"]:
        """The best matching found, and this search with no more effort than that took.

        A search that avoids the pairs of another matching gives up if it falls far short of it.
        """
        a, b = self.a, self.b
        barred = np.full(a.size, -1) if avoiding is None else avoiding
        if self.effort == "quick":
            self.after_round()
            return annealed(a, b, self.anchors, barred, FAST), self
        if start is None and a.is_nearly_complete and b.is_nearly_complete and can_anneal(a, b):
            return annealed(a, b, self.anchors, barred, SLOW), self
        refinement = Refinement(
            a, b, self.anchors, barred, self.profiles, self.rng, self.after_round
        )
        rival = edge_counts(a.edges, b.edges, barred).shared
        partner, passes, finished = refinement.run(start, rival, brief=self.effort == "brief")
        if finished and passes <= 1:
            brief = replace(self, effort="brief")
            vars(brief)["profiles"] = self.profiles
            return partner, brief
        found = [partner]
        if not finished and can_anneal(a, b):
            found.append(annealed(a, b, self.anchors, barred, SLOW))
        return max(found, key=lambda partner: merit(a, b, partner)), self

    def again(self, anchors: Indices) -> Indices:
        """What the same search finds from other anchors, without a random share of the edges."""
        share = _HELD_OUT_IF_QUICK if self.effort == "quick" else _HELD_OUT
        a, b = (graph.thinned(share, self.rng) for graph in (self.a, self.b))
        if not a.edges.nnz or not b.edges.nnz:
            return anchors
        return replace(self, a=a, b=b, anchors=anchors).run()[0]


def merit(a: Network, b: Network, partner: Indices) -> float:
    """How good a matching is, up to 1. One that matches all it can must not win by chance edges."""
    plain = a.is_plain and b.is_plain
    if not plain and has_cosines(a, b):
        return agreement(a, b, partner)
    shared, in_a, in_b = edge_counts(a.edges, b.edges, partner)
    kept = 2 * (shared - _LOST_EDGE * (in_a + in_b - 2 * shared)) / min(a.edges.nnz, b.edges.nnz)
    return kept if plain else (kept + agreement(a, b, partner)) / 2
