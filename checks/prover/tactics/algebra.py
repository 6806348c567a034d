"""Reductions by algebra: squaring, logarithms, exponentials and discriminants."""

import math
from collections.abc import Iterator
from itertools import islice

from ...checker.algebra.boxes import Box
from ...checker.algebra.cylinders import is_polynomial
from ...checker.algebra.elementary import exp, log
from ...checker.algebra.functions import Function, lone, number
from ...checker.algebra.goals import Goal
from ...checker.algebra.kernels import POWERS, Kernel, Kind
from ...checker.algebra.radicals import around_root, even_roots
from ...checker.rules.signs import combination, exponential, logarithms, no_zero, squaring
from ..notebook import Reason, by
from ..sampling import is_plausible
from ..search import Search, noted

LARGEST_COMMON_DENOMINATOR = 12
MOST_GROUPS = 4


def apart(*parts: Function) -> Reason:
    """The step that takes away some parts that are not negative, and leaves the rest to show."""
    return by(combination, scale="1", parts=[(part, "1", []) for part in parts], positive=None)


def without_root(goal: Goal, search: Search) -> Reason | None:
    f, box, strict = goal
    roots = sorted(even_roots(f), key=lambda root: not root.variables)
    for root in roots[:2]:
        even, odd = around_root(f, root)
        for larger, smaller in ((even, odd), (odd, even)):
            for rest, reason in (
                (larger**2 - smaller**2, by(squaring, larger=larger)),
                (smaller, apart(larger)),
            ):
                if search.below().prove_all([Goal(larger, box), Goal(rest, box, strict)]):
                    return reason
        if is_plausible(Goal(f, box, True)) and (
            direction := search.below().orient(even**2 - odd**2, box, strict=True)
        ):
            conjugate = direction * (even - odd)
            return by(no_zero, multiplier=conjugate) if box.constant_sign(f) > 0 else None
    return None


def logarithmic_form(f: Function, box: Box, search: Search) -> tuple[Function, Function] | None:
    """For a polynomial A - B with A and B positive and one of them a product: A, log A - log B."""
    powers = [a for a in f.kernels if a.kind in POWERS and (a.variables or not f.variables)]
    for atoms in (powers, [atom for atom in powers if atom.kind is Kind.EXP]):
        groups = f.collect(atoms)
        sides: dict[int | None, list[Function]] = {}
        for ks, c in groups.items() if 1 < len(groups) <= MOST_GROUPS else ():
            product = math.prod((lone(a) ** k for a, k in zip(atoms, ks, strict=True)), start=c)
            sides.setdefault(search.sign(c, box), []).append(product)
        has_exp = any(atom.kind is Kind.EXP for atom in atoms)
        if (
            sides.keys() == {1, -1}
            and min(map(len, sides.values())) == 1
            and (has_exp or len(groups) == 2)
        ):
            above, below = (sum(sides[s], number(0)) * s for s in (1, -1))
            return above, log(above, box) - log(below, box)
    return None


def by_logarithms(goal: Goal, search: Search) -> Reason | None:
    f, box, strict = goal
    found = logarithmic_form(f, box, search.shallow())
    if found is None:
        return None
    above, form = found
    if all(atom.kind is Kind.LOG for atom in form.kernels) and form.denominator == 1:
        search = search.below()
        for weight, powers in islice(exponential_forms(form, box, search.shallow()), 1):
            if not search.prove(powers, box, strict):
                return None
            noted(Goal(form, box, strict), by(exponential, weight=weight))
    return by(logarithms, above=above) if search.prove(form, box, strict) else None


def exponential_forms(f: Function, box: Box, search: Search) -> Iterator[tuple[Function, Function]]:
    """Weights w, and ±(exp(f/w) - 1) with the sign of the polynomial f and one logarithm less."""
    logs = [a for a in f.kernels if a.kind is Kind.LOG and (a.variables or not f.variables)]
    weights = [terms[1] for terms in (f.coefficients(atom) for atom in logs) if max(terms) == 1]
    seen: list[Function] = []
    for weight in weights:
        if any((weight / other).rational is not None for other in seen):
            continue
        seen.append(weight)
        if direction := search.sign(weight, box):
            ratios = [r for r in ((other / weight).rational for other in weights) if r is not None]
            whole = math.lcm(*(int(ratio.q) for ratio in ratios))
            times = whole if whole <= LARGEST_COMMON_DENOMINATOR else 1
            yield weight / times, direction * (exp(times * f / weight) - 1)


def by_exponentials(goal: Goal, search: Search) -> Reason | None:
    f, box, strict = goal
    for weight, form in exponential_forms(f, box, search.shallow()):
        exponents = [atom.argument for atom in form.kernels if atom.kind is Kind.EXP]
        if all(atom.kind is not Kind.LOG for u in exponents for atom in u.kernels) and (
            search.below().prove(form, box, strict)
        ):
            return by(exponential, weight=weight)
    return None


def completing_a_square(goal: Goal, search: Search) -> Reason | None:
    """A quadratic with a constant leading coefficient has a variable to spare."""
    for v in goal.box.variables if len(goal.box.ranges) > 2 and is_polynomial(goal.f) else ():
        terms = goal.f.coefficients(v)
        if max(terms) == 2 and terms[2].rational and (found := _as_quadratic_in(v, goal, search)):
            return found
    return None


def as_quadratic(goal: Goal, search: Search) -> Reason | None:
    reasons = (_as_quadratic_in(atom, goal, search.below()) for atom in goal.f.kernels)
    return next(filter(None, reasons), None)


def _as_quadratic_in(atom: Kernel, goal: Goal, search: Search) -> Reason | None:
    f, box, strict = goal
    terms = f.coefficients(atom)
    if not atom.variables or max(terms) != 2 or 1 not in terms:
        return None
    a, b, c = terms[2], terms[1], terms.get(0, 0)
    square, gap = ("1", 2 * a * lone(atom) + b, []), 4 * a * c - b**2
    if search.prove_all([Goal(a, box, True), Goal(gap, box, strict)]):
        return by(combination, scale=4 * a, parts=[square], positive=None)
    # Where a may be zero, b²/4a may still be a polynomial.
    rest = gap / (4 * a)
    if rest.denominator == 1 and (root := b / (2 * a)).denominator == 1:
        parts = [(a, lone(atom) + root, [])]
        if search.prove_all([Goal(a, box), Goal(rest, box, strict)]):
            return by(combination, scale="1", parts=parts, positive=None)
    return None
