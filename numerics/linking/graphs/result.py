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
    """

    possible: int
    reached: int
    decoy: int
    random: float

    def share(self, edges: float) -> float:
        return edges / max(self.possible, 1)

    @property
    def convincing(self) -> bool:
        """Whether the matching stands clear of the decoy. This is a rule of thumb, not a test."""
        room = min(self.decoy, self.possible - self.decoy)
        deviation = math.sqrt(self.decoy * (1 - self.share(self.decoy)))
        return self.reached - self.decoy > max(_CLEAR_SHARE * room, _CLEAR_DEVIATIONS * deviation)

    def __str__(self) -> str:
        verdict = (
            "The matching stands clear of chance."
            if self.convincing
            else "The matching is NOT clearly better than chance: do not rely on it."
        )
        return (
            f"Edge overlap: {self.share(self.reached):.1%} "
            f"({self.reached:,} of {self.possible:,}).\n"
            f"By chance: {self.share(self.random):.1%} for a random matching, and at least "
            f"{self.share(self.decoy):.1%} for a search that is kept from this one.\n{verdict}"
        )


class VertexMatch(NamedTuple):
    """A vertex of A and its partner, or None.

    Attributes
    ----------
    shared_neighbours
        The edges at the vertex that the matching keeps.
    status
        `matched`; `tied`, if another vertex fits equally well; `doubtful`, if another fits almost
        as well or better, or the overlap is not convincing; or `unmatched`.
    """

    a_id: Hashable
    b_id: Hashable | None
    shared_neighbours: int
    status: str


@dataclass(frozen=True, eq=False, repr=False)
class GraphAlignment:
    """A matching of two graphs' vertices.

    Attributes
    ----------
    rows
        One for each vertex of A that is not an anchor.
    notes
        What was left out of the graphs to make them simple and undirected.
    """

    rows: tuple[VertexMatch, ...]
    overlap: Overlap
    notes: tuple[str, ...]

    @property
    def table(self) -> "pd.DataFrame":
        """The rows as a DataFrame. Ids keep their types."""
        import pandas as pd

        table = pd.DataFrame(self.rows, columns=VertexMatch._fields, dtype=object)
        return table.astype({"shared_neighbours": int, "status": str})

    @property
    def matches(self) -> dict[Hashable, Hashable]:
        """B's id by A's id, for each row that has one, whatever its status."""
        return {row.a_id: row.b_id for row in self.rows if row.b_id is not None}

    @property
    def counts(self) -> dict[str, int]:
        """The number of rows with each status."""
        found = Counter(row.status for row in self.rows)
        return {status: found[status] for status in ("matched", "tied", "doubtful", "unmatched")}

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.counts.items() if count)
        return "\n".join(
            [*self.notes, f"Vertices of A: {counts or 'all anchors'}.", str(self.overlap)]
        )
