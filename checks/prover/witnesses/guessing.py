"""A point of a domain among simple numbers, which is quicker than dividing it into cells."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from ...checker.algebra.boxes import Box
from ...checker.algebra.functions import Function, number
from ...checker.algebra.translation import Translator
from ...checker.exceptions import Stuck
from ...checker.language.terms import Term, in_order
from ..search import Search

GUESSES = (1, fmpq(1, 2), 2, fmpq(1, 4), 0, 3, fmpq(1, 10), -1, 10, fmpq(1, 100), 100, 10**4)
MOST_TRIES = 1_500

Values = dict[Term, Function]


def guessed_points(
    conditions: list[Term], names: frozenset[Term], search: Search
) -> Iterator[Values]:
    """Points that meet the conditions, found one variable at a time by backtracking."""
    equations = [
        sides
        for condition in conditions
        if condition.op == "="
        for sides in (condition.args, condition.args[::-1])
        if sides[0].is_symbol and sides[0] not in sides[1].free
    ]
    defined, tries = {name for name, _ in equations}, iter(range(MOST_TRIES))

    def extended(values: Values) -> Iterator[Values]:
        unset = [name for name in in_order(names) if name not in values]
        if not unset:
            yield values
            return
        ready = [(v, side) for v, side in equations if v in unset and side.free <= values.keys()]
        name = ready[0][0] if ready else min(unset, key=lambda v: (v in defined, lack(v, values)))
        options = []
        with suppress(Stuck):
            options = [Translator(values, Box(), search)(ready[0][1])] if ready else GUESSES
        for option, _ in zip(options, tries, strict=False):
            more = values | {name: number(option)}
            due = (c for c in conditions if name in c.free and c.free <= more.keys())
            with suppress(Stuck):
                if all(map(Translator(more, Box(), search).holds, due)):
                    yield from extended(more)

    def lack(name: Term, values: Values) -> int:
        """How many variables are still unset in the widest condition on this one."""
        return max((len(c.free - values.keys()) for c in conditions if name in c.free), default=99)

    return extended({})
