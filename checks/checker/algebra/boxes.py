"""Open boxes, and their pieces after a cut."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from flint import arb, fmpq

from ..exceptions import Stuck
from ..workspace import lazy
from .enclosures import ball, certain_sign, sign_at
from .functions import Function, lone, number, variable
from .kernels import Kernel

Point = dict[Kernel, Function]

HALF = fmpq(1, 2)


class Range(NamedTuple):
    """An open interval with constant ends, which is not empty. None is an infinite end."""

    low: Function | None = None
    high: Function | None = None

    def place(self, share: Any, convert: Any = number) -> Any:
        """The point that lies some share, between 0 and 1, of the way along."""
        low, high = (None if end is None else convert(end) for end in self)
        if low is None:
            return (
                (2 * share - 1) / (2 * share * (1 - share))
                if high is None
                else high - (1 - share) / share
            )
        return low + share / (1 - share) if high is None else low + (high - low) * share

    @property
    def bounded(self) -> bool:
        return self.low is not None and self.high is not None

    def hull(self) -> arb:
        if self.low is None or self.high is None:
            return arb.nan()
        return ball(self.low).union(ball(self.high))


@dataclass(frozen=True)
class Box:
    ranges: tuple[tuple[Kernel, Range], ...] = ()

    @lazy
    def variables(self) -> list[Kernel]:
        return [v for v, _ in self.ranges]

    @lazy
    def text(self) -> str:
        def end(value: Function | None, infinite: str) -> str:
            return infinite if value is None else value.text

        spans = ((v.text, end(low, "-inf"), end(high, "inf")) for v, (low, high) in self.ranges)
        return ", ".join(f"{v} in ({low}, {high})" for v, low, high in spans)

    @lazy
    def _hash(self) -> int:
        return hash(self.ranges)

    def __hash__(self) -> int:
        return self._hash

    def __getitem__(self, v: Kernel) -> Range:
        return self.ranges[self.variables.index(v)][1]

    def only(self, variables: Collection[Kernel]) -> "Box":
        kept = tuple(entry for entry in self.ranges if entry[0] in variables)
        return self if len(kept) == len(self.ranges) else Box(kept)

    def without(self, v: Kernel) -> "Box":
        return Box(tuple(entry for entry in self.ranges if entry[0] is not v))

    def replacing(self, v: Kernel, new: Kernel, span: Range) -> "Box":
        return Box(tuple((new, span) if entry[0] is v else entry for entry in self.ranges))

    def fresh(self, v: Kernel) -> Kernel:
        """A new variable to stand in for v."""
        name = f"{v.name}'"
        while variable(name) in self.variables:
            name += "'"
        return variable(name)

    def point(self, shares: Collection[fmpq]) -> Point:
        pairs = zip(self.ranges, shares, strict=True)
        return {v: span.place(number(share)) for (v, span), share in pairs}

    @lazy
    def centre(self) -> Point:
        return self.point([HALF] * len(self.ranges))

    def constant_sign(self, f: Function) -> int:
        """The sign of a function that is known to have no zero here: a box is connected."""
        found = certain_sign(arb(f.rational)) if not f.kernels else sign_at(f, self.centre)
        if found is None:
            raise Stuck("a value is too close to zero to find its sign")
        return found


class Piece(NamedTuple):
    """Part of a box: the image of another box. Variables with no image stay as they are."""

    images: Mapping[Kernel, Function]
    box: Box


def gaps_to_ends(value: Function, span: Range) -> list[Function]:
    """Functions that are all positive where a value lies within a range."""
    return [s * (value - end) for s, end in zip((1, -1), span, strict=True) if end is not None]


def cut(box: Box, v: Kernel, root: Function) -> list[Piece]:
    """The pieces below, above and on a root, which lies inside the range of v everywhere."""
    low, high = box[v]
    on = Piece({v: root}, box.without(v))
    if not root.variables:
        spans = Range(low, root), Range(root, high)
        return [*(Piece({}, box.replacing(v, v, span)) for span in spans), on]
    t = box.fresh(v)

    def towards(end: Function | None, direction: int) -> Piece:
        if end is not None:
            image, span = end + (root - end) * lone(t), Range(number(0), number(1))
        elif (low, high)[direction < 0] == 0:  # A ratio keeps a homogeneous function so.
            image, span = root * lone(t), Range(number(1), None)
        else:
            image, span = root + direction * lone(t), Range(number(0), None)
        return Piece({v: image}, box.replacing(v, t, span))

    return [towards(low, -1), towards(high, 1), on]
