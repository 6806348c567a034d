"""Dividing a domain into cells, on each of which an elementary claim is analytic."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from ...checker.algebra.boxes import cut
from ...checker.algebra.functions import Function, lone, number
from ...checker.algebra.translation import (
    MOST_INTEGERS,
    OPERATIONS,
    Branch,
    Rounding,
    Translator,
    Undetermined,
)
from ...checker.checking import Sequent
from ...checker.exceptions import Stuck
from ...checker.language.terms import OPPOSITES, Term, conjuncts
from ...checker.rules.cells import Cell
from ...checker.workspace import remembered, tick
from ..search import Search
from .angles import note_angle
from .splitting import Cut, split

MOST_CUTS = 60

_STRUCTURE = {"number", "variable", "piecewise", "and", "or", "integer", *OPPOSITES}

Move = tuple[str, list[Any]]


@dataclass(frozen=True)
class Region(Cell):
    """A cell, with how far the search has got in it.

    A `loose` one may have points that are outside the domain, which does no harm to a proof.
    """

    loose: bool = False
    conditions_met: int = 0
    cuts: int = 0


class Case(NamedTuple):
    """What the claim comes to on a cell: one gap for each comparison, or else a truth value."""

    cell: Region
    outcome: list[tuple[Term, Function]] | bool | Stuck


@lru_cache(maxsize=20_000)
def is_elementary(whole: Term) -> bool:
    """Whether a term or formula is made only of what has a normal form."""
    if whole.op == "real_root":
        return True
    return (whole.op in _STRUCTURE or whole.op in OPERATIONS) and all(
        map(is_elementary, whole.args)
    )


def is_bound(condition: Term) -> bool:
    """Whether it compares one variable with a constant."""
    sides = condition.args if condition.op in OPPOSITES else ()
    return len(condition.free) == 1 and any(
        side.is_symbol and not other.free for side, other in zip(sides, sides[::-1], strict=True)
    )


@remembered
def conditions_of(goal: Sequent) -> list[Term]:
    """Bounds on single variables cut the space into the fewest cells, so they go first."""

    def cost(condition: Term) -> tuple[bool, int, bool]:
        has_side = any(side.is_symbol for side in condition.args)
        return condition.op == "integer", len(condition.free), not has_side

    return sorted(filter(is_elementary, goal.given), key=cost)


@dataclass
class Division:
    """One way to divide a sequent's domain. `moves` records it for the checker, as it goes on.

    `backwards` solves for the variables in reverse. Conditions that are not `cut_at` are kept as
    constraints, and so are the branches of abs, min and max unless `cuts_branches`.
    """

    goal: Sequent
    search: Search
    backwards: bool = False
    cut_at: Collection[Term] | None = None
    cuts_branches: bool = True

    def __post_init__(self) -> None:
        self.moves: list[Move] = []
        self.conditions = conditions_of(self.goal)

    def cases(self) -> Iterator[Case]:
        """Cases whose cells cover the domain. Whoever closes one adds the move that does so."""
        pending = [Region.everything(self.goal)]
        while pending:
            tick()
            cell = pending.pop()
            in_domain = cell.conditions_met == len(self.conditions)
            try:
                if in_domain:
                    outcome = self._outcome(cell)
                else:
                    pending += reversed(self._meeting(self.conditions[cell.conditions_met], cell))
                    continue
            except Stuck as obstacle:
                if parts := self._refined(cell, obstacle, in_domain):
                    pending += reversed(parts)
                    continue
                if not in_domain:  # Without the condition the domain is only larger.
                    pending.append(
                        replace(cell, loose=True, conditions_met=cell.conditions_met + 1)
                    )
                    continue
                outcome = obstacle
            yield Case(cell, outcome)

    def _outcome(self, cell: Region) -> list[tuple[Term, Function]] | bool:
        translate, parts = cell.translator(self.search), conjuncts(self.goal.claim)
        if any(part.op not in OPPOSITES for part in parts):
            if translate.holds(self.goal.claim):
                return True
            for comparison in (node for node in self.goal.claim.walk() if node.op in OPPOSITES):
                translate.gap(comparison)  # A term with no value is told from a false claim.
            return False
        gaps = [(part, translate.gap(part)) for part in parts]
        for node in self.goal.claim.walk():
            if node.op in ("sin", "cos", "tan") and (u := translate.translated(node.args[0])):
                note_angle(u, cell.box)
        return gaps

    def _meeting(self, condition: Term, cell: Region) -> list[Region]:
        """The parts of a cell in which a condition may be true."""
        translate = cell.translator(self.search)
        met = replace(cell, conditions_met=cell.conditions_met + 1)
        if condition.op == "integer" and translate(condition.args[0]).variables:
            return self._whole_parts(condition, cell, translate)
        is_cut = self.cut_at is None or condition in self.cut_at
        if condition.op == "!=" and not is_cut:
            return [replace(met, loose=True)]
        try:
            is_true = (
                translate.holds(condition) if is_cut or condition.op not in OPPOSITES else None
            )
        except Branch as needed:
            # Where no cut is found, the condition itself is the one constraint that is wanted.
            if parts := self._by_cut(cell, needed.f):
                return parts
            if condition.op not in OPPOSITES or condition.op == "!=":
                return self._by_sign(cell, needed.f)
            is_true = None
        if is_true is None:
            narrower = met.constrained(translate.gap(condition), condition.op)
            self.moves.append(("use", [condition]))
            return [replace(narrower, loose=True)]
        if not is_true:
            self.moves.append(("outside", [condition]))
        return [met] * is_true

    def _whole_parts(self, condition: Term, cell: Region, translate: Translator) -> list[Region]:
        """Cells that hold all the points at which a term is whole: one each, if they are few."""
        value, met = translate(condition.args[0]), cell.conditions_met + 1
        v, relaxed = next(iter(value.variables)), replace(cell, loose=True, conditions_met=met)
        low, high = cell.box[v]
        if value != lone(v) or (self.cut_at is not None and condition not in self.cut_at):
            return [relaxed]
        if low is None and high is None:
            return self._pieces(cell, Cut(v, number(0)))
        first = (
            -translate.floor(-(high or number(0))) - 1 if low is None else translate.floor(low) + 1
        )
        if low is not None and high is not None:
            if translate.sign(high - first) <= 0:
                self.moves.append(("outside", [condition]))
                return []
            relaxed = cell if translate.sign(high - low - MOST_INTEGERS) <= 0 else relaxed
        below, above, on = (replace(part, cuts=0) for part in self._pieces(cell, Cut(v, first)))
        rest = replace(below if low is None else above, loose=relaxed.loose)
        rest = replace(rest, conditions_met=relaxed.conditions_met)
        return [rest, above, on] if low is None else [below, rest, on]

    def _refined(self, cell: Region, obstacle: Stuck, in_claim: bool) -> list[Region] | None:
        if isinstance(obstacle, Rounding) and obstacle.node and in_claim:
            parts = cell.rounded(obstacle.node, self.search)
            self.moves.append(("round", [obstacle.node]))
            return [replace(part, loose=True) for part in parts]
        if not isinstance(obstacle, Undetermined) or cell.cuts > MOST_CUTS:
            return None
        is_branch = isinstance(obstacle, Branch)
        parts = None if is_branch and not self.cuts_branches else self._by_cut(cell, obstacle.f)
        return parts or (self._by_sign(cell, obstacle.f) if is_branch else None)

    def _by_cut(self, cell: Region, f: Function) -> list[Region] | None:
        whole = {v for c in self.conditions if c.op == "integer" for v in c.free}
        last = {v for name in whole for v in cell.values[name].variables}
        order = sorted(cell.box.variables[:: 1 if self.backwards else -1], key=last.__contains__)
        try:
            found = split(f, cell.box, self.search, order) if cell.cuts <= MOST_CUTS else None
            return found and self._pieces(cell, found)
        except Stuck:
            return None

    def _pieces(self, cell: Region, where: Cut) -> list[Region]:
        parts = [replace(cell.within(piece), cuts=cell.cuts + 1) for piece in cut(cell.box, *where)]
        self.moves.append(("cut", list(where)))
        return parts

    def _by_sign(self, cell: Region, g: Function) -> list[Region]:
        if cell.cuts > MOST_CUTS:
            raise Stuck("the domain has too many parts")
        self.moves.append(("signs", [g]))
        return replace(cell, loose=True, cuts=cell.cuts + 1).by_sign(g)
