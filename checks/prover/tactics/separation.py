"""A sum of functions of different variables is least where each of them is."""

from flint import fmpq

from ...checker.algebra.enclosures import ball, dyadic, simplest_between
from ...checker.algebra.functions import Function, number
from ...checker.algebra.goals import Goal
from ...checker.algebra.kernels import Kernel
from ..notebook import Reason
from ..sampling import lowest_point
from ..search import Search
from .algebra import apart

ACCURACY = fmpq(1, 10**10)


def by_separating(goal: Goal, search: Search) -> Reason | None:
    f, box, strict = goal
    parts = _independent_parts(f) if len(box.ranges) > 2 and f.denominator == 1 else []
    if len(parts) < 2:
        return None
    lowest = [dyadic(lowest_point(part, box.only(part.variables))[1]) for part in parts]
    rest = f - sum(parts, number(0))
    slack = dyadic(ball(rest)) + sum(lowest)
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
