"""Using the constraints of a goal, which no cut has built into its box."""

from collections.abc import Iterator

from flint import fmpq

from ...checker.algebra.boxes import Box, Range
from ...checker.algebra.cylinders import is_polynomial
from ...checker.algebra.elementary import power, substitute
from ...checker.algebra.functions import Function, lone, number, variable
from ...checker.algebra.goals import Constraint, Goal
from ...checker.algebra.kernels import Kernel, Kind
from ...checker.exceptions import require
from ...checker.rules.calculus import interior
from ...checker.rules.signs import combination
from ..notebook import Reason, by
from ..sampling import is_plausible, lies_in
from ..search import Search, noted

MULTIPLIERS = (1, 2, 4)
MOST_ELIMINATIONS = 8
MARGIN = fmpq(1, 10**30)


def _less(goal: Goal, place: int, times: Function, search: Search) -> tuple[Goal, Reason] | None:
    """The goal that is left when a multiple of a constraint is taken away, and the step to it."""
    f, box, strict = goal
    g, relation = goal.known[place]
    if relation != "=" and not search.prove(times, box):
        return None
    is_positive = strict and relation == ">" and search.prove(times, box, True)
    parts, positive = [(times, "1", [place])], 0 if is_positive else None
    rest = Goal(f - times * g, box, strict and not is_positive, goal.known)
    return rest, by(combination, scale="1", parts=parts, positive=positive)


def _without_constraints(goal: Goal, search: Search) -> bool:
    return search.prove(goal.f, goal.box, goal.strict)


def by_elimination(goal: Goal, search: Search, used: frozenset[int] = frozenset()) -> Reason | None:
    """Remove one kernel after another, each by a constraint that is linear in it."""
    for place, times in _eliminations(goal, used, search.shallow()):
        if found := _less(goal, place, times, search.shallow()):
            rest, reason = found
            if _without_constraints(rest, search.shallow()) or (
                len(used) < MOST_ELIMINATIONS
                and is_plausible(rest)
                and noted(rest, by_elimination(rest, search, used | {place}))
            ):
                return reason
    return None


def _eliminations(
    goal: Goal, used: frozenset[int], search: Search
) -> Iterator[tuple[int, Function]]:
    """Constraints with their multipliers, for the kernel that leaves the fewest choices."""
    f, box, _ = goal
    unused = [(place, c) for place, c in enumerate(goal.known) if place not in used]
    if f == 0:
        yield from ((place, number(1)) for place, c in unused if c.relation == ">")
        return
    groups: list[list[tuple[int, Function]]] = []
    for atom in (a for a in f.kernels if a.variables and a not in f.denominator.kernels):
        terms, group = f.coefficients(atom), []
        degree = max(terms)
        for place, (g, relation) in unused:
            own = g.coefficients(atom) if atom in g.kernels else {0: g}
            fits = max(own) == degree or (max(own) and max(own) < degree)
            if fits and atom not in g.denominator.kernels and search.sign(own[max(own)], box):
                times = terms[degree] / f.denominator / own[max(own)] * g.denominator
                times *= lone(atom) ** (degree - max(own))
                if relation == "=" or is_plausible(Goal(times, box)):
                    group.append((place, times))
        groups += [group] if group else []
    groups.sort(key=len)
    # In linear arithmetic each variable must go, so the order does not matter.
    is_linear = f.top.total_degree() == 1 and all(a.kind is Kind.VARIABLE for a in f.kernels)
    for group in groups[: 1 if is_linear and used else 3]:
        yield from group


def by_one_multiple(goal: Goal, search: Search) -> Reason | None:
    """Either f is a multiple of a constraint, or some multiple of one takes a term of f away."""
    f = goal.f
    for place, (g, relation) in enumerate(goal.known):
        if g == 0 or f == 0:
            continue
        ratios = [a / b for a, s in f.summands() for b, t in g.summands() if s == t]
        signs = (1, -1) if relation == "=" else (1,)
        options = [number(r) for r in [*ratios, *(s * m for s in signs for m in MULTIPLIERS)]]
        quotient = f / g
        divides = quotient.denominator in (1, f.denominator)
        for times in dict.fromkeys([quotient] * divides + options):
            found = _less(goal, place, times, search)
            if found and _without_constraints(found[0], search):
                return found[1]
    return None


def homogenised(goal: Goal, search: Search) -> Reason | None:
    """Scale each term of a polynomial to one degree, by an equation between two forms."""
    f, box, _ = goal
    for place, (g, relation) in enumerate(goal.known):
        forms = _forms(g.numerator) if relation == "=" and is_polynomial(g.numerator) else {}
        if len(forms) != 2 or len(g.variables) < 2:
            continue
        (low, below), (high, above) = sorted(forms.items())
        if search.sign(above, box) is None or search.sign(-above * below, box) != 1:
            continue
        # The size is of degree 1, and is 1 where the equation holds.
        ratio, steps = -above / below, high - low
        size = power(ratio, fmpq(1, steps), box)
        scaled = substitute(f, {v: lone(v) / size for v in g.variables}, box)
        # ratio - 1 is a multiple of g, and (size - 1)·(1 + size + ...) too.
        series = sum((size**k for k in range(steps)), number(0))
        times = -_over_size_less_one(f, g.variables, size, box) / series / below * g.denominator
        if search.prove(scaled, box, goal.strict):
            parts = [(scaled, "1", []), (times, "1", [place])]
            return by(combination, scale="1", parts=parts, positive=0 if goal.strict else None)
    return None


def _over_size_less_one(
    f: Function, moved: frozenset[Kernel], size: Function, box: Box
) -> Function:
    """(f(x) - f(x/s))/(s - 1) at s = size, with the factor s - 1 cancelled."""
    s = box.fresh(variable("s"))
    wider = Box((*box.ranges, (s, Range(number(0), None))))
    scaled = substitute(f, {v: lone(v) / lone(s) for v in moved}, wider)
    quotient = (f - scaled) / (lone(s) - 1)
    require(substitute(quotient.denominator, {s: number(1)}, box) != 0, "s - 1 does not cancel")
    return substitute(quotient, {s: size}, box)


def _forms(polynomial: Function) -> dict[int, Function]:
    """The terms of each degree."""
    forms: dict[int, Function] = {}
    for times, monomial in polynomial.summands():
        degree = int(monomial.top.total_degree())
        forms[degree] = monomial * times + forms.get(degree, 0)
    return forms


def with_a_margin(goal: Goal, search: Search) -> Reason | None:
    """A strict inequality on closed ranges, as a weak one with a little taken away."""
    weak = Goal(goal.f - MARGIN, goal.box, False, goal.known)
    if goal.strict and noted(weak, in_the_interior(weak, search)):
        return by(combination, scale="1", parts=[(MARGIN, "1", [])], positive=0)
    return None


def in_the_interior(goal: Goal, search: Search) -> Reason | None:
    """Closed ranges have many faces, and a weak inequality needs none of them."""
    ranges: dict[Kernel, Range] = {}
    box = goal.box
    for constraint in () if goal.strict else goal.known:
        if (found := _bound(constraint)) and lies_in(found[2], box[found[0]]):
            v, side, end = found
            ranges[v] = ranges.get(v, Range())._replace(**{side: end})
            box = box.replacing(v, v, box[v]._replace(**{side: end}))
    if not ranges or not search.prove(goal.f, box):
        return None
    return by(interior, ranges=[(v, *span) for v, span in ranges.items()])


def _bound(constraint: Constraint) -> tuple[Kernel, str, Function] | None:
    """The variable, side and end, if the constraint is v - low ≥ 0 or high - v ≥ 0."""
    g = constraint.g
    for v in g.variables if len(g.variables) == 1 else ():
        for side, end in (("low", lone(v) - g), ("high", g + lone(v))):
            if not end.variables:
                return v, side, end
    return None
