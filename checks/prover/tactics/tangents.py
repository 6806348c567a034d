"""Bounding logarithms and roots term by term, each by a function that touches it at t = 1.

This is how Gibbs's, Jensen's and Pinsker's inequalities are proved, for any number of variables.
"""

import math
from collections.abc import Iterator
from itertools import product

from flint import fmpq, fmpq_mat

from ...checker.algebra.boxes import HALF, Box, Range
from ...checker.algebra.elementary import log, power, substitute
from ...checker.algebra.enclosures import dyadic
from ...checker.algebra.functions import Function, lone, number, variable
from ...checker.algebra.goals import Goal
from ...checker.algebra.kernels import Kernel, Kind
from ...checker.rules.signs import combination, composition
from ..notebook import Reason, by
from ..sampling import is_plausible, sample_shares, values_at
from ..search import Search, noted
from .polynomials import is_homogeneous

MOST_TERMS = 8
LARGEST_EXPONENT = 4

# A term: its weight m, and the u of which it takes a function.
Weighted = tuple[Function, Function]


def _line() -> tuple[Function, Box]:
    t = variable("t")
    return lone(t), Box(((t, Range(number(0), None)),))


def _bounded(goal: Goal, parts: list[tuple[Function, ...]]) -> tuple[Goal, Reason]:
    """What is left of the goal after each m·g(u) is taken away, and the step that leads to it."""
    f, box, strict = goal
    for m, g, u in parts:
        f -= m * substitute(g, {variable("t"): u}, box)
    return Goal(f, box, strict, goal.known), by(composition, parts=parts)


def _coefficients(f: Function, kind: Kind) -> dict[Kernel, Function]:
    """Those of a polynomial's kernels of a kind, if it is linear in them all."""
    atoms = [atom for atom in f.kernels if atom.kind is kind]
    terms = f.collect(atoms)
    if f.denominator != 1 or any(sum(powers) > 1 for powers in terms):
        return {}
    return {atoms[powers.index(1)]: c for powers, c in terms.items() if any(powers)}


def by_bounding_logarithms(goal: Goal, search: Search) -> Reason | None:
    """Write the logarithms as Σ m·log u with m > 0, and bound each from below."""
    terms = _weighted_logarithms(goal.f, goal.box, search.shallow())
    if len(goal.box.ranges) < 2 or not 1 < len(terms) <= MOST_TERMS:
        return None
    t, line = _line()
    pinsker = (t - 1) * (5 * t + 1) / (2 * t * (t + 2))
    # The tangent, the bound that gives Hellinger's distance, and two Padé approximants.
    bounds = [1 - 1 / t, 2 - 2 * power(t, -HALF, line), pinsker]
    bounds.append((t - 1) * (10 * t**2 + 19 * t + 1) / (3 * t * (t**2 + 6 * t + 3)))
    for bound in bounds:
        if bound is bounds[1] and all(atom.kind is not Kind.ROOT for atom in goal.f.kernels):
            continue
        rest, reason = _bounded(goal, [(m, log(t, line) - bound, u) for m, u in terms])
        if is_plausible(rest) and (
            (bound is pinsker and noted(rest, _by_cauchy_schwarz(rest, terms, search)))
            or search.below().prove(*rest)
            or search.below().shows(rest)
        ):
            return search.verified(goal, reason)
    return None


def _by_cauchy_schwarz(goal: Goal, terms: list[Weighted], search: Search) -> Reason | None:
    """The bound of Pinsker's inequality leaves Σ d²/w, which is at least (Σ ±d)²/Σ w."""
    pairs = [(m * (1 - 1 / u), m * (1 + 2 / u) * fmpq(2, 3)) for m, u in terms]
    total = sum((w for _, w in pairs), number(0))
    for signs in product((1,), *[(1, -1)] * (len(pairs) - 1)):
        mean = sum((s * d for s, (d, _) in zip(signs, pairs, strict=True)), number(0)) / total
        parts = [(1 / w, s * d - w * mean, []) for s, (d, w) in zip(signs, pairs, strict=True)]
        rest = goal.f - sum((m * root**2 for m, root, _ in parts), number(0))
        if search.shallow().prove(rest, goal.box, goal.strict):
            return by(combination, scale="1", parts=parts, positive=None)
    return None


def _weighted_logarithms(f: Function, box: Box, search: Search) -> list[Weighted]:
    """The weights are the smallest of the coefficients, of which the others are combinations."""
    coefficients = _coefficients(f, Kind.LOG)
    centre = values_at(box, sample_shares(len(box.ranges))[0])
    columns = sorted(coefficients, key=lambda atom: dyadic(abs(centre(coefficients[atom]))))
    vectors = [{term: c for c, term in coefficients[atom].summands()} for atom in columns]
    rows = dict.fromkeys(term for vector in vectors for term in vector)
    if len(columns) < 2:
        return []
    reduced, rank = fmpq_mat([[vector.get(row, 0) for vector in vectors] for row in rows]).rref()
    terms = []
    for shares in reduced.tolist()[:rank]:
        weight = coefficients[next(a for a, share in zip(columns, shares, strict=True) if share)]
        direction = search.sign(weight, box)
        if not direction or max(max(abs(s.p), s.q) for s in shares) > LARGEST_EXPONENT:
            return []
        factors = (
            power(a.argument, direction * s, box) for a, s in zip(columns, shares, strict=True)
        )
        terms.append((direction * weight, math.prod(factors, start=number(1))))
    return terms


def by_bounding_roots(goal: Goal, search: Search) -> Reason | None:
    """Bound the roots of several forms by rational functions, with equality at x = y = ... ."""
    f, box, _ = goal
    roots = [a for a in f.kernels if a.kind is Kind.ROOT and len(a.variables) > 1]
    terms = f.collect(roots)
    if len(roots) < 2 or len(box.ranges) < 3 or any(sum(map(bool, ks)) > 1 for ks in terms):
        return None
    mean = sum(map(lone, box.variables), number(0)) / len(box.ranges)
    if search.shallow().sign(mean, box) != 1 or not all(is_homogeneous(a.argument) for a in roots):
        return None
    options = []
    for powers, c in terms.items():
        for root, k in zip(roots, powers, strict=True):
            u, ones = root.argument, dict.fromkeys(box.variables, number(1))
            size = substitute(u, ones, Box()) * mean ** int(u.top.total_degree())
            if k and search.shallow().sign(size, box) == 1 and (s := search.sign(c, box)):
                m = s * c * power(size, fmpq(k, root.n), box)
                options.append([(m, g, u / size) for g in _above_zero(fmpq(k, root.n), s)])
    for parts in zip(*options, strict=False):
        rest, reason = _bounded(goal, list(parts))
        if search.shows(rest):
            return search.verified(goal, reason)
    return None


def _above_zero(exponent: fmpq, direction: int) -> Iterator[Function]:
    """±(t^r - b(t)) ≥ 0 for 0 < r < 1 and a rational b, from the tangent of t^r or of t^(r-1)."""
    t, line = _line()
    root = power(t, exponent, line)
    if direction < 0:
        yield from [1 + (t - 1) * exponent - root] * 2
    else:
        yield root - t * (1 + (t - 1) * (exponent - 1))
        yield root - t / (1 + (t - 1) * (1 - exponent))
