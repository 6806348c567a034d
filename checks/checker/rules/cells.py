"""The rule that turns a sequent of elementary formulas into goals about functions on boxes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from ..algebra.boxes import Box, Piece, Range
from ..algebra.elementary import substitute
from ..algebra.functions import Function, lone, number, variable
from ..algebra.goals import Constraint, Goal
from ..algebra.translation import Translator, function_of, variable_of
from ..checking import Facts, Sequent, rule
from ..exceptions import require
from ..language.substitution import replaced
from ..language.terms import OPPOSITES, PI, Term, build, conjuncts, in_order
from .calculus import pieces_of
from .logic import need_all

_DIRECTIONS = {">": (1,), ">=": (1,), "<": (-1,), "<=": (-1,), "=": (1, -1), "!=": (1, -1)}
_WAVES = ("sin", "cos", "tan", "cot", "sec", "csc")


@dataclass(frozen=True)
class Cell:
    """Values of the variables, as functions on the points of a box that meet some constraints."""

    values: Mapping[Term, Function]
    box: Box
    known: tuple[Constraint, ...] = ()

    @classmethod
    def everything(cls, goal: Sequent) -> Self:
        names = {v: variable(v.label) for v in in_order(goal.free) if v.op == "variable"}
        box = Box(tuple((v, Range()) for v in names.values()))
        return cls({name: lone(v) for name, v in names.items()}, box)

    def translator(self, facts: Facts) -> Translator:
        return Translator(self.values, self.box, facts, self.known)

    def within(self, piece: Piece) -> Self:
        values = {name: substitute(value, *piece) for name, value in self.values.items()}
        known = tuple(Constraint(substitute(g, *piece), relation) for g, relation in self.known)
        return replace(self, values=values, box=piece.box, known=known)

    def constrained(self, g: Function, relation: str) -> Self:
        """Its points with g < 0, g <= 0, g = 0, g >= 0 or g > 0."""
        new = Constraint(_DIRECTIONS[relation][0] * g, relation.replace("<", ">"))
        return replace(self, known=(*self.known, new))

    def by_sign(self, g: Function) -> list[Self]:
        return [self.constrained(g, relation) for relation in "><="]

    def rounded(self, node: Term, facts: Facts) -> list[Self]:
        """Cells in which a floor or ceiling is its argument, or any value less than 1 from it."""
        inner, gap = self.translator(facts)(node.args[0]), self.box.fresh(variable("rounding"))
        wider = Box((*self.box.ranges, (gap, Range(number(0), number(1)))))
        moved = inner + {"floor": -1, "ceil": 1}[node.op] * lone(gap)
        return [
            replace(self, values={**self.values, node: value}, box=box)
            for value, box in ((inner, self.box), (moved, wider))
        ]

    def goals(self, relation: str, gap: Function) -> list[Goal]:
        """What a comparison of `gap` with 0 needs: both of them for =, and one for !=."""
        strict = relation in ("<", ">", "!=")
        return [Goal(s * gap, self.box, strict, self.known) for s in _DIRECTIONS[relation]]

    def shows(self, claim: Term, facts: Facts) -> bool:
        translate = self.translator(facts)
        if claim.op not in OPPOSITES:
            return translate.holds(claim)
        gap = translate.gap(claim)
        if claim.op == "=" and translate.signs.vanishes(gap):
            return True
        return (any if claim.op == "!=" else all)(
            translate.signs.shows(goal.f, goal.strict) or facts.shows(goal)
            for goal in self.goals(claim.op, gap)
        )


@rule
def cells(facts: Facts, goal: Sequent, moves: list[tuple[str, list[Term]]]) -> None:
    """Space is divided into cells, on each of which a hypothesis is false or the claim is true.

    Each move takes the next cell from a stack, and closes it or puts its parts there.

    - `cut v root`: the parts below, above and on v = root.
    - `signs g`: the parts with g > 0, g < 0 and g = 0.
    - `round t`: for a floor or ceiling t, the parts in which it is its argument and is not.
    - `use H`: the part where the hypothesis H, a comparison, is true.
    - `outside H`: the hypothesis H is false on the cell.
    - `empty`: its constraints imply 0 > 0.
    - `holds`: the claim is true on it.
    """
    pending = [Cell.everything(goal)]
    for move, terms in moves:
        cell, parts = pending.pop(), []
        translate, box = cell.translator(facts), cell.box
        match move, terms:
            case "cut", [name, root]:
                v, place = variable_of(box, name), function_of(facts, box, root)
                parts = [cell.within(piece) for piece in pieces_of(facts, box, v, place)]
            case "signs", [g]:
                parts = cell.by_sign(function_of(facts, box, g))
            case "round", [node]:
                parts = cell.rounded(node, facts)
            case "use", [formula] if formula in goal.given and formula.op in OPPOSITES:
                require(formula.op != "!=", "!= is no constraint")
                parts = [cell.constrained(translate.gap(formula), formula.op)]
            case "outside", [formula] if formula in goal.given:
                require(not translate.holds(formula), "the hypothesis is true on the cell")
            case "empty", []:
                facts.need(Goal(number(0), box, True, cell.known))
            case _:
                shown = (cell.shows(part, facts) for part in conjuncts(goal.claim))
                require(move == "holds" and all(shown), "the claim is not shown on a cell")
        pending += reversed(parts)
    require(not pending, "a cell is left over")


@rule
def periodic(facts: Facts, goal: Sequent, name: Term, start: Term, period: Term) -> None:
    """From the goal for start ≤ x ≤ start + p, where p > 0 turns each angle by whole circles.

    Only those hypotheses are kept in which, as in the claim, x stands within angles alone.
    """
    require(name.op == "variable" and not start.free and not period.free, "they must be constant")
    found, kept = angles(goal.claim, name), []
    require(found is not None, "the variable stands outside an angle")
    turning = list(found or ())
    for formula in goal.given:
        if (found := angles(formula, name)) is not None:
            kept.append(formula)
            turning += found
    turns = ((replaced(u, {name: name + period}) - u) / (2 * PI) for u in turning)
    wholes = (build("integer", count) for count in turns)
    need_all(facts, Sequent((), goal.claim), start + period > start, *wholes)
    facts.need(Sequent((name >= start, name <= start + period, *kept), goal.claim))


def angles(whole: Term, x: Term) -> list[Term] | None:
    """The arguments of trigonometric functions that hold x, or None if x stands elsewhere too."""
    if x not in whole.free:
        return []
    if whole.op in _WAVES:
        return [whole.args[0]]
    inner = [angles(arg, x) for arg in whole.args]
    if whole == x or whole.op == "lambda" or any(group is None for group in inner):
        return None
    return [u for group in inner for u in group or ()]
