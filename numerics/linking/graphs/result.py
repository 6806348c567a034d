"""What `align_graphs` returns: the matches, and how far they stand above chance."""

import math
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd

# A matching is convincing if it beats the decoy by this share of the decoy's overlap, or of what
# the decoy leaves if that is less, and by this many standard deviations of an edge count.
_CLEAR_SHARE = 0.25
_CLEAR_DEVIATIONS = 3


# A match is called `matched` from this confidence up.
LEAST_CONFIDENCE = 0.85


def stands_clear(share: float, rival: float, edges: int) -> bool:
    """Whether a share of so many edges is clearly above a rival's. This is a rule of thumb."""
    rival = min(max(rival, 0), 1)
    deviation = math.sqrt(rival * (1 - rival) / max(edges, 1))
    return share - rival > max(_CLEAR_SHARE * min(rival, 1 - rival), _CLEAR_DEVIATIONS * deviation)


class GraphInput(NamedTuple):
    """Whether a graph has weights and directions, and how many loops and repeats it lost."""

    weighted: bool
    directed: bool
    loops: int
    repeats: int


class HeldOut(NamedTuple):
    """How many of the anchors that were hidden from a search it found again."""

    right: int
    tried: int


@dataclass(frozen=True)
class Overlap:
    """Numbers of edges, leaving out those between two anchors.

    Attributes
    ----------
    possible
        The edges of the graph that has fewer.
    reached
        Those that the matching takes to edges.
    decoy
        What the same method reaches when it is made to give a wrong answer. This is the figure
        to beat: a search finds much overlap in any two graphs. It stops early when it has less
        than a fifth of `reached`, and counts for at least `random`.
    random
        The mean, if the matched vertices were paired at random.
    agreement, decoy_agreement
        If edges have weights or directions, their correlation under the matching and the decoy.
    """

    possible: int
    reached: int
    decoy: int
    random: float
    agreement: float | None = None
    decoy_agreement: float | None = None

    def share(self, edges: float) -> float:
        return edges / max(self.possible, 1)

    @property
    def convincing(self) -> bool:
        """Whether the matching stands clear of the decoy. This is a rule of thumb, not a test."""
        if stands_clear(self.share(self.reached), self.share(self.decoy), self.possible):
            return True
        if self.agreement is None or self.decoy_agreement is None:
            return False
        # A correlation can rest on a few heavy edges, about as many as there are vertices.
        return stands_clear(self.agreement, self.decoy_agreement, 2 * math.isqrt(self.possible))


class VertexMatch(NamedTuple):
    """A vertex of A and its partner, or None.

    Attributes
    ----------
    shared_neighbours
        The edges at the vertex that the matching keeps.
    status
        `matched`, if the confidence is at least 0.85; or else `tied`, if the edges cannot tell it
        or its partner from another vertex; `doubtful`; or `unmatched`.
    confidence
        The chance that the partner is right, measured as the match's stability.
    """

    a_id: Hashable
    b_id: Hashable | None
    shared_neighbours: int
    status: str
    confidence: float


@dataclass(frozen=True, eq=False, repr=False)
class GraphAlignment:
    """A matching of two graphs' vertices.

    Attributes
    ----------
    rows
        One for each vertex of A that is not an anchor.
    held_out
        The anchors that were hidden from a search to test it, and how many it found.
    inputs
        What the two graphs held beyond plain edges.
    """

    rows: tuple[VertexMatch, ...]
    overlap: Overlap
    held_out: HeldOut
    inputs: tuple[GraphInput, GraphInput]
    method: str

    @property
    def table(self) -> "pd.DataFrame":
        """The rows as a DataFrame. Ids keep their types."""
        import pandas as pd

        table = pd.DataFrame(self.rows, columns=VertexMatch._fields, dtype=object)
        return table.astype({"shared_neighbours": int, "status": str, "confidence": float})

    @property
    def matches(self) -> dict[Hashable, Hashable]:
        """B's id by A's id, for each row that has one, whatever its status."""
        return {row.a_id: row.b_id for row in self.rows if row.b_id is not None}

    @property
    def counts(self) -> dict[str, int]:
        """The number of rows with each status."""
        found = Counter(row.status for row in self.rows)
        return {status: found[status] for status in ("matched", "tied", "doubtful", "unmatched")}

    @property
    def expected_right(self) -> float:
        """How many of the rows with the status `matched` to expect right."""
        return sum(row.confidence for row in self.rows if row.status == "matched")

    def __repr__(self) -> str:
        counts = ", ".join(f"{status}={count}" for status, count in self.counts.items())
        return f"GraphAlignment({counts}, convincing={self.overlap.convincing})"
