"""The value of a term at a point, with each named quantity taken from its numerical definition."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np
from flint import arb

from ...checker.language.substitution import at
from ...checker.language.terms import OPPOSITES, Term
from ..statements.quantities import OUTCOME
from ..statements.vocabulary import Vocabulary
from .arithmetic import (
    NoValue,
    Unknown,
    as_floats,
    compare,
    for_python,
    from_python,
    operate,
    whole_number,
)

OUTCOMES = np.arange(6000.0)
"""Random variables are arrays, with one entry for each of these equally likely outcomes."""

MOST_TERMS = 300
SERIES_TERMS = 80
# The values at which a "for all" is tried: all of them for one variable, and fewer for more.
_EVERY = [1, 2, 0, 3, 4, 0.5, -1, 5, 6, -0.25, 7, 8, 0.875, 0.125, 1.5, -3, -0.75, 2**-7, 12, 40]

Point = Mapping[Term, Any]


class OutOfWork(Exception):
    """The evaluator has used up its allowance."""


class Evaluator:
    """Evaluates terms, and counts its work so that a run does not depend on the clock."""

    def __init__(self, vocabulary: Vocabulary, allowance: int) -> None:
        self.vocabulary, self.allowance = vocabulary, allowance

    def holds(self, formula: Term, point: Point) -> bool | None:
        """Whether it is true at every outcome, or None if the tester cannot tell."""
        try:
            return bool(np.all(self.truth(formula, point)))
        except Unknown:
            return None

    def truth(self, formula: Term, point: Point) -> Any:
        op, args = formula.op, formula.args
        if op == "and":
            return self._all((part, point, True) for part in args)
        if op == "or":
            return np.logical_not(self._all((part, point, False) for part in args))
        if op == "implies":
            return np.logical_not(self._all([(args[0], point, True), (args[1], point, False)]))
        if op == "not":
            return np.logical_not(self.truth(args[0], point))
        if op == "forall":
            *bound, body = args[0].args
            return self._all((body, {**point, **more}, True) for more in _some_values(bound))
        try:
            values = [self.value(arg, point) for arg in args]
        except NoValue:
            return False
        if op in OPPOSITES:
            is_about_having_a_value = (
                op == "=" and args[0] == args[1] and isinstance(values[0], arb)
            )
            return is_about_having_a_value or compare(op, *values)
        ball = values[0] if op == "integer" else None
        if isinstance(ball, arb) and (ball.is_integer() or not ball.contains_integer()):
            return ball.is_integer()
        raise Unknown

    def _all(self, tests: Any) -> Any:
        """Whether each formula has the truth that is wanted of it. One that has not is decisive."""
        found, doubt = True, None
        for formula, point, wanted in tests:
            try:
                found = found & (self.truth(formula, point) == wanted)
            except Unknown as unknown:
                doubt = doubt or unknown
            if not np.any(found):
                return False
        if doubt:
            raise doubt
        return found

    def value(self, whole: Term, point: Point) -> Any:
        self.allowance -= 1
        if self.allowance < 0:
            raise OutOfWork
        op, args = whole.op, whole.args
        if whole.is_symbol:
            return point[whole]
        if op == "number":
            return arb(whole.label)
        if op in ("pi", "e"):
            return arb.pi() if op == "pi" else arb(1).exp()
        if op == "lambda":
            return self._function(whole, point)
        if op == "apply":
            return point[args[0]](*(self.value(arg, point) for arg in args[1:]))
        if op == "quantity":
            return self._quantity(whole, point)
        if op == "piecewise":
            return self._piecewise(args, point)
        if op in ("sum", "product"):
            return self._finite(whole, point)
        if op == "integral":
            return self._integral(whole, point)
        if op == "derivative":
            f, x, step = self._function(args[0], point), self.value(args[1], point), arb(2) ** -40
            slope = (f(x + step) - f(x - step)) / (2 * step)
            return slope + arb(0, 1e-10) * (abs(slope) + 1)
        if whole.sort != "v" or any(arg.sort != "v" for arg in args):
            raise Unknown
        return operate(op, [self.value(arg, point) for arg in args])

    def _function(self, function: Term, point: Point) -> Callable[..., Any]:
        *bound, body = function.args
        evaluate = self.truth if body.sort == "t" else self.value
        return lambda *values: evaluate(body, {**point, **dict(zip(bound, values, strict=True))})

    def _quantity(self, whole: Term, point: Point) -> Any:
        quantity = self.vocabulary.quantities[whole.label]
        if quantity.function is None:
            if not quantity.equals:
                raise Unknown
            meaning = self.vocabulary.abbreviated(quantity)
            return self.value(at(meaning, *whole.args) if whole.args else meaning, point)
        self.allowance -= 30
        arguments = [self._argument(arg, point) for arg in whole.args]
        try:
            return from_python(quantity.function(*arguments))
        except (NotImplementedError, OverflowError):
            raise Unknown from None

    def _argument(self, argument: Term, point: Point) -> Any:
        if argument.op != "lambda":
            value = (
                self.value(argument, point) if argument.sort != "t" else self.truth(argument, point)
            )
            return for_python(value)
        function = self._function(argument, point)

        def on_floats(*values: Any) -> Any:
            return for_python(
                function(*(v if isinstance(v, np.ndarray) else arb(v) for v in values))
            )

        # The definition of Pr needs the outcomes, and whether a model was sampled on them.
        named = (part for part in argument.walk() if part.op == "quantity")
        on_floats.__dict__.update(
            outcomes=OUTCOMES, is_sampled=any(OUTCOME in q.free for q in named)
        )
        return on_floats

    def _piecewise(self, args: tuple[Term, ...], point: Point) -> Any:
        if not args:
            raise NoValue
        condition = self.truth(args[1], point)
        if not isinstance(condition, np.ndarray):
            return self.value(args[0], point) if condition else self._piecewise(args[2:], point)
        otherwise = as_floats(self._piecewise(args[2:], point)) if args[2:] else np.nan
        return np.where(condition, as_floats(self.value(args[0], point)), otherwise)

    def _finite(self, whole: Term, point: Point) -> Any:
        if whole.op == "sum" and whole.args[2].op == "inf":
            return self._series(*(self.value(arg, point) for arg in whole.args[:2]))
        f, *ends = (self.value(arg, point) for arg in whole.args)
        if not all(isinstance(end, arb) and end.is_exact() for end in ends):
            raise Unknown
        if not all(end.is_integer() for end in ends):
            raise NoValue
        low, high = map(whole_number, ends)
        if high - low > MOST_TERMS:
            raise Unknown
        op, unit = ("+", 0) if whole.op == "sum" else ("*", 1)
        return operate(op, [arb(unit), arb(unit), *(f(arb(k)) for k in range(low, high + 1))])

    def _series(self, f: Callable[..., Any], start: Any) -> arb:
        """Only a series whose terms have plainly died away is summed."""
        if not (isinstance(start, arb) and start.is_integer()):
            raise Unknown
        terms = [f(start + k) for k in range(SERIES_TERMS)]
        total = operate("+", terms)
        if not isinstance(total, arb):
            raise Unknown
        earlier, last = (sum(map(abs, part), arb(0)) for part in (terms[-20:-10], terms[-10:]))
        if not (2 * last < earlier and last < 1e-9 * abs(total)):
            raise Unknown
        return total + arb(0, 100) * last

    def _integral(self, whole: Term, point: Point) -> arb:
        from scipy.integrate import quad

        f = self._function(whole.args[0], point)
        ends = [float(e.op if e.sort == "i" else self.value(e, point)) for e in whole.args[1:]]
        try:
            total, error, _, *warning = quad(lambda x: float(f(arb(x))), *ends, full_output=True)
        except (NoValue, TypeError):
            raise Unknown from None
        if warning or not np.isfinite(total):
            raise Unknown
        return arb(total, 100 * error + 1e-8 * abs(total))


def _some_values(bound: list[Term]) -> Iterator[dict[Term, Any]]:
    numbers = [v for v in bound if v != OUTCOME]
    if any(v.op == "function" for v in bound) or len(numbers) > 3:
        raise Unknown
    values = list(map(arb, _EVERY[: {2: 8, 3: 4}.get(len(numbers))]))
    for chosen in product(values, repeat=len(numbers)):
        outcomes = {OUTCOME: OUTCOMES} if OUTCOME in bound else {}
        yield outcomes | dict(zip(numbers, chosen, strict=True))
