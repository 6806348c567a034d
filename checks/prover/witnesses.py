"""Exact points of the domain at which a claim fails, checked from the claim as it was stated."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

import sympy
from flint import arb, ctx, fmpq

from ...numerics.evaluation.balls import enclose
from .boxes import Box, Point
from .cells import Cell
from .elementary import substitute
from .enclosures import PRECISIONS, ball, dyadic, simplest_between
from .functions import Function, number
from .narration import as_sympy
from .problem import Problem
from .roots import Undetermined
from .search import Search
from .translation import SIGNS_THAT_HOLD, Translator, Undefined
from .workspace import Stuck

Assignment = dict[sympy.Symbol, Function]


ROUNDINGS = (2, 5, 10, 20, 40, 80, 160)


class Finding(Enum):
    OUTSIDE = auto()  # of the domain, or not known to be inside
    HOLDS = auto()  # or is not known to fail
    FAILS = auto()
    UNDEFINED = auto()


class Witness(NamedTuple):
    finding: Finding
    values: Assignment
    culprit: Any = None

    @property
    def is_tie(self) -> bool:
        """Whether the two sides of the comparison that fails are exactly equal."""
        translate = Translator(dict(self.values.items()), Box(), Search(3))
        try:
            return translate.sign(translate.gap(self.culprit)) == 0
        except (Stuck, Undetermined):
            return False


def first_witness(
    problem: Problem, cell: Cell, points: Iterable[Point], wanted: set[Finding]
) -> Witness | None:
    """The first of some points of a cell with a wanted finding, rounded as far as it keeps it."""
    for point in points:
        try:
            values = {s: substitute(cell.values[s], point, Box()) for s in problem.names}
            for whole in _with_whole_numbers(values, problem):
                if (found := examine(problem, whole)).finding in wanted:
                    return found if found.finding is Finding.HOLDS else _rounded(problem, found)
        except Stuck:
            continue
    return None


def examine(problem: Problem, values: Assignment) -> Witness:
    translate = Translator(dict(values.items()), Box(), Search(3))
    try:
        inside = all(_fits(symbol, value, problem) for symbol, value in values.items()) and all(
            translate.holds(condition, undefined=False) for condition in problem.conditions
        )
    except (Stuck, Undetermined):
        inside = False
    if not inside:
        return Witness(Finding.OUTSIDE, values)
    failing = []
    for part in problem.parts:
        try:
            if not translate.holds(part) and _in_balls(part, values) is not True:
                failing.append(part)
        except Undefined as undefined:
            return Witness(Finding.UNDEFINED, values, undefined.expression)
        except (Stuck, Undetermined):
            failing += [part] if _in_balls(part, values) is False and _is_real(part, values) else []
    return Witness(Finding.FAILS, values, failing[0]) if failing else Witness(Finding.HOLDS, values)


def gap_ball(relation: sympy.Rel, values: Assignment) -> arb:
    """Left side less right, from the statement itself and not from its normal form."""
    gap = arb.nan()
    for bits in PRECISIONS:
        with ctx.workprec(bits):
            point = _in_arb(values)
            try:
                gap = enclose(relation.lhs, point) - enclose(relation.rhs, point)
            except NotImplementedError:
                break
        if gap.rel_accuracy_bits() > 20:
            break
    return gap


def _in_arb(values: Assignment) -> dict[sympy.Symbol, Any]:
    return {s: ball(v) if v.kernels else as_sympy(v) for s, v in values.items()}


def _is_real(relation: sympy.Rel, values: Assignment) -> bool:
    """Whether balls show every part to be defined. Arb itself gives sign(1/0) and 0^0 a value."""
    point = _in_arb(values)
    nodes = [node for side in relation.args for node in sympy.preorder_traversal(side)]
    try:
        return all(
            enclose(node, point).is_finite()
            and (not node.is_Pow or enclose(node.base, point) != 0 or enclose(node.exp, point) > 0)
            for node in nodes
            if isinstance(node, sympy.Expr)
        )
    except NotImplementedError:
        return False


def _in_balls(part: sympy.Basic, values: Assignment) -> bool | None:
    gap = gap_ball(part, values) if isinstance(part, sympy.Rel) else arb.nan()
    return (1 if gap > 0 else -1) in SIGNS_THAT_HOLD[part.rel_op] if gap > 0 or gap < 0 else None


def _fits(symbol: sympy.Symbol, value: Function, problem: Problem) -> bool:
    if symbol in problem.integers and (value.kernels or value.rational.q != 1):
        return False
    return symbol.is_rational is None or sympy.check_assumptions(as_sympy(value), symbol) is True


def _with_whole_numbers(values: Assignment, problem: Problem) -> Iterator[Assignment]:
    for rounding in (fmpq.floor, fmpq.ceil) if problem.integers else (fmpq.floor,):
        yield values | {s: number(fmpq(rounding(_near(values[s])))) for s in problem.integers}


def _near(value: Function) -> fmpq:
    return dyadic(ball(value)) if value.kernels else value.rational


def _rounded(problem: Problem, found: Witness) -> Witness:
    """The same finding at simpler numbers, if there are any nearby."""
    for symbol in found.values:
        for bits in ROUNDINGS:
            try:
                near = _near(found.values[symbol])
            except Stuck:
                break
            simpler = number(
                simplest_between(near - abs(near) / 2**bits, near + abs(near) / 2**bits)
            )
            if not found.values[symbol].kernels and _digits(near) <= _digits(simpler.rational):
                break
            if (
                again := examine(problem, found.values | {symbol: simpler})
            ).finding is found.finding:
                found = again
                break
    return found


def _digits(value: fmpq) -> int:
    return sum(len(str(part).rstrip("0")) for part in (value.p, value.q))
