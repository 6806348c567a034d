"""Proving an elementary sequent cell by cell."""

from contextlib import suppress

from ...checker.algebra.functions import Function, number
from ...checker.algebra.goals import Goal
from ...checker.checking import Sequent
from ...checker.exceptions import Stuck
from ...checker.language.terms import Term, conjuncts
from ...checker.rules.cells import cells
from ..budget import at_most
from ..notebook import by, entry
from ..reasoning import Reasoner
from ..sampling import is_plausible
from ..search import WORK_GROWTH, Search, noted
from .algebra import apart
from .regions import Case, Division, conditions_of, is_bound, is_elementary

# At these efforts, variables are solved for in the opposite order.
BACKWARDS = (3, 5, 7)
CONSTRAINED_WORK = 4_000
LONGEST_SOLVED_BRANCH = 14


def by_constraints(goal: Sequent, reasoner: Reasoner) -> bool:
    """Keep hypotheses and branches as constraints, where cutting at each would make many cells."""
    everything = conditions_of(goal)
    conditions = [c for c in everything if c.op != "integer"]
    bounds = [c for c in conditions if is_bound(c)]
    open_bounds = [c for c in bounds if c.op in ("<", ">", "=")]
    branches = [t for t in goal.claim.walk() if t.op in ("abs", "min", "max") and t.free]
    is_awkward = sum(len(t.free) > 1 for t in branches) > 1 or any(
        sum(1 for _ in t.walk()) > LONGEST_SOLVED_BRANCH for t in branches
    )
    options = [open_bounds] * (len(bounds) - len(open_bounds) > 1)
    options += [bounds] * (len(conditions) > len(bounds)) + [everything] * is_awkward
    for cut_at in options:
        with suppress(Stuck), at_most(CONSTRAINED_WORK * WORK_GROWTH**reasoner.signs.depth):
            if _by(Division(goal, reasoner.signs, False, cut_at, cuts_branches=False)):
                return True
    return False


def by_cells(goal: Sequent, reasoner: Reasoner) -> bool:
    return _by(Division(goal, reasoner.signs, reasoner.effort in BACKWARDS))


def _by(division: Division) -> bool:
    if not is_elementary(division.goal.claim):
        return False
    for case in division.cases():
        move = closing_move(case, division.goal.claim, division.search)
        if move is None:
            return False
        division.moves.append((move, []))
    entry(division.goal).reason = by(cells, moves=division.moves)
    return True


def closing_move(case: Case, claim: Term, search: Search) -> str | None:
    """How the checker can close a case, if the search finds a way."""
    cell, outcome = case
    with suppress(Stuck):
        if outcome is True:
            return "holds"
        if isinstance(outcome, list):
            for part, gap in outcome:
                if part.op not in ("=", "!="):
                    _term_by_term(part, gap, case, search)
            if all(cell.shows(part, search) for part in conjuncts(claim)):
                return "holds"
    is_empty = cell.known and search.shows(Goal(number(0), cell.box, True, cell.known))
    return "empty" if is_empty else None


def _term_by_term(comparison: Term, gap: Function, case: Case, search: Search) -> None:
    """A sum of squares is plain as it was written, and no longer once it is expanded."""
    direction = 1 if ">" in comparison.op else -1
    goal = Goal(direction * gap, case.cell.box, comparison.op in ("<", ">"))
    if not any(side.op == "+" for side in comparison.args) or not is_plausible(goal):
        return
    translate = case.cell.translator(search)
    terms = [
        s * translate(summand)
        for s, side in zip((direction, -direction), comparison.args, strict=True)
        for summand in (side.args if side.op == "+" else [side])
    ]
    parts = [Goal(f, goal.box) for f in terms if f != 0]
    if len(parts) > 1 and all(part.f.variables <= gap.variables for part in parts):
        last = next((p for p in parts if is_plausible(Goal(p.f, p.box, goal.strict))), parts[0])
        parts.remove(last)
        if search.prove_all([*parts, Goal(last.f, last.box, goal.strict)]):
            noted(goal, apart(*(part.f for part in parts)))
