"""A sum of functions of different variables is least where each of them is."""

from flint import arb, fmpq

from ...checker.algebra.boxes import Box
from ...checker.algebra.enclosures import dyadic, simplest_between
from ...checker.algebra.functions import Function, number
from ...checker.algebra.goals import Goal
from ...checker.algebra.kernels import Kernel
from ..notebook import Reason
from ..sampling import sample_shares, values_at
from ..search import Search
from .algebra import apart

HALVINGS = 40
STARTS = 2
ACCURACY = fmpq(1, 10**10)


def by_separating(goal: Goal, search: Search) -> Reason | None:
    f, box, strict = goal
    parts = _independent_parts(f) if len(box.ranges) > 2 and f.denominator == 1 else []
    if len(parts) < 2:
        return None
    lowest = [_least_value(part, box.only(part.variables)) for part in parts]
    rest = f - sum(parts, number(0))
    slack = dyadic(values_at(Box(), [])(rest)) + sum(lowest)
    # With room to spare each part gets a share of it. Without, each least value must be exact.
    spare = slack / (len(parts) + 1)
    ranges = [
        (m - spare, m - spare / 2) if spare > ACCURACY else (m - ACCURACY, m + ACCURACY)
        for m in lowest
    ]
    lifted = [part - simplest_between(*ends) for part, ends in zip(parts, ranges, strict=True)]
    last = f - sum(lifted[:-1], number(0))
    goals = [Goal(last, box, strict), *(Goal(part, box) for part in lifted[:-1])]
    return apart(*lifted[:-1]) if search.prove_all(goals) else None


def _independent_parts(f: Function) -> list[Function]:
    """The terms that have variables, in as many sums as share none."""
    groups: list[tuple[frozenset[Kernel], Function]] = []
    for times, term in f.summands():
        if term.variables:
            met = [group for group in groups if group[0] & term.variables]
            groups = [group for group in groups if group not in met]
            total = sum((part for _, part in met), term * times)
            groups.append((total.variables, total))
    return [part for _, part in groups]


def _least_value(f: Function, box: Box) -> fmpq:
    """An estimate, by a search along each axis in turn from the lowest samples."""

    def height(shares: list[fmpq]) -> arb:
        value = values_at(box, shares)(f)
        return value.mid() if value.is_finite() else arb.pos_inf()

    found = []
    for shares in sorted(map(list, sample_shares(len(box.ranges))), key=height)[:STARTS]:
        least = height(shares)
        for step in (fmpq(1, 2**k) for k in range(2, HALVINGS)):
            for axis in range(len(shares)):
                for move in (step, step, -step, -step):
                    tried = [*shares[:axis], shares[axis] + move, *shares[axis + 1 :]]
                    if 0 < tried[axis] < 1 and (value := height(tried)) < least:
                        shares, least = tried, value
        found.append(least)
    return dyadic(min(found))
