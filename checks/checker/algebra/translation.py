"""From terms to normal forms, checking on the way that each operation has a value."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce

from flint import fmpq

from ..checking import Facts
from ..exceptions import Stuck, require
from ..language.parsing import read_term
from ..language.terms import OPPOSITES, Term, symbol
from . import elementary as el
from .boxes import HALF, Box, Range
from .enclosures import Values, ball, dyadic, real_roots, univariate
from .functions import Function, lone, number, variable
from .goals import Constraint, Signs
from .kernels import Kernel, Kind, kernel
from .radicals import unnested_root

LARGEST_EXPANDED_POWER = 512
LARGEST_EXACT_BITS = 100_000
MOST_GAMMA_STEPS = 200
MOST_INTEGERS = 24
LARGEST_ALGEBRAIC_DEGREE = 24

SIGNS_THAT_HOLD = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


class Undefined(Stuck):
    """The term that is its argument has no value anywhere on the box."""


class Undetermined(Stuck):
    """The sign of a function is needed, and is not known to be one on the whole box."""

    def __init__(self, f: Function) -> None:
        super().__init__("a sign is not known")
        self.f = f


class Branch(Undetermined):
    """The value depends on the sign of a function, which a constraint may give."""


class Rounding(Stuck):
    """A floor or ceiling takes too many values to try each."""

    node: Term | None = None


@dataclass
class Translator:
    """Gives a term the function that it equals, at those points of a box that meet constraints.

    `values` has the functions of the variables. Every result is analytic on the whole box.
    """

    values: Mapping[Term, Function]
    box: Box
    facts: Facts
    known: tuple[Constraint, ...] = ()
    _done: dict[Term, Function] = field(default_factory=dict)

    @property
    def signs(self) -> Signs:
        return Signs(self.facts, self.box)

    def __call__(self, node: Term) -> Function:
        if node not in self._done:
            try:
                self._done[node] = self._translate(node)
            except _NotReal:
                raise Undefined(node) from None
            except Rounding as rounding:
                rounding.node = rounding.node or node
                raise
        return self._done[node]

    def translated(self, node: Term) -> Function | None:
        """The function of a term, if it has been needed."""
        return self._done.get(node)

    def gap(self, comparison: Term) -> Function:
        left, right = map(self, comparison.args)
        return left - right

    def holds(self, formula: Term) -> bool:
        """Whether a formula is true everywhere, or else is false everywhere."""
        if formula.op in ("and", "or"):
            return (all if formula.op == "and" else any)(map(self.holds, formula.args))
        require(formula.op in (*OPPOSITES, "integer"), f"{formula.op} is not elementary")
        try:
            if formula.op == "integer":
                value = self(formula.args[0])
                return self.branch(value - self.floor(value)) == 0
            return self._compare(self.gap(formula), SIGNS_THAT_HOLD[formula.op])
        except Undefined:
            return False

    def _compare(self, gap: Function, allowed: set[int]) -> bool:
        for direction in (1, -1):
            weak = {0, direction}
            if (weak <= allowed or not weak & allowed) and self.signs.shows(direction * gap):
                return weak <= allowed
        return self.branch(gap) in allowed

    def branch(self, f: Function) -> int:
        found = self.signs.sign(f)
        if found is not None:
            return found
        for g, relation in self.known:
            if relation != ">=" and g != 0 and (ratio := (f / g).rational):
                return 0 if relation == "=" else 1 if ratio > 0 else -1
        raise Branch(f)

    def _translate(self, node: Term) -> Function:
        if node.op == "number":
            return number(node.label)
        if node in self.values:
            return self.values[node]
        if node.op == "piecewise":
            for value, condition in zip(node.args[::2], node.args[1::2], strict=True):
                if self.holds(condition):
                    return self(value)
            raise _NotReal
        if node.op == "real_root":
            return self._real_root(*node.args)
        require(node.op in OPERATIONS, f"{node.label or node.op} is not elementary")
        return OPERATIONS[node.op](self, *map(self, node.args))

    def _real_root(self, function: Term, place: Term) -> Function:
        x = variable("x")
        p = Translator({function.args[0]: lone(x)}, Box(((x, Range()),)), self.facts)(
            function.args[1]
        )
        require(p.kernels == (x,) and p.bottom.is_one(), "a root needs a polynomial")
        require(p.top.total_degree() <= LARGEST_ALGEBRAIC_DEGREE, "a degree is too large")
        places = range(len(real_roots(univariate(p.top))))
        require(place.op == "number" and place.label in places, "there is no such root")
        return lone(kernel(Kind.ALGEBRAIC, p / p.lead, int(place.label.p)))

    def sign(self, f: Function, allowed: tuple[int, ...] = (-1, 0, 1)) -> int:
        """The sign of f, where any that is not allowed leaves the operation with no value."""
        found = self.signs.sign(f)
        if found is None:
            raise Undetermined(f)
        if found not in allowed:
            raise _NotReal
        return found

    def divide(self, top: Function | int, bottom: Function) -> Function:
        self.sign(bottom, (-1, 1))
        return top / bottom

    def log(self, u: Function) -> Function:
        self.sign(u, (1,))
        return el.log(u, self.box)

    def sqrt(self, u: Function) -> Function:
        return self.power(u, number(HALF))

    def power(self, base: Function, exponent: Function) -> Function:
        whole = (
            int(exponent.rational.p) if not exponent.kernels and exponent.rational.q == 1 else None
        )
        if whole is not None:
            largest = (
                LARGEST_EXPANDED_POWER
                if base.kernels
                else LARGEST_EXACT_BITS // (base.lead.height_bits() or 1)
            )
            if abs(whole) <= largest:
                if whole <= 0:
                    self.sign(base, (-1, 1))
                return base**whole
        direction = self.sign(base)
        if direction == 0:
            self.sign(exponent, (1,))
            return number(0)
        if direction < 0 and whole is None:
            if exponent.variables or (exponent.kernels and ball(exponent).contains_integer()):
                raise Stuck("a negative number is raised to a power that may not be whole")
            raise _NotReal
        is_half = not exponent.kernels and exponent.rational.q == 2
        if is_half and (root := unnested_root(base, self.signs)):
            return (root * self.box.constant_sign(root)) ** int(exponent.rational.p)
        size = el.power(direction * base, exponent, self.box)
        return -size if direction < 0 and whole and whole % 2 else size

    def series_power(self, base: Function, exponent: Function) -> Function:
        if exponent == 0 or (base == 0 and self.sign(exponent) == 0):
            return number(1)
        return self.power(base, exponent)

    def binomial(self, n: Function, k: Function) -> Function:
        """A polynomial in n for a natural number k, and else a quotient of gamma functions."""
        if not k.kernels and k.rational in range(MOST_GAMMA_STEPS):
            return math.prod(((n - j) / (j + 1) for j in range(int(k.rational))), start=number(1))
        are_whole = all(not u.kernels and u.rational.q == 1 for u in (n, k))
        if are_whole and n.rational >= 0 and not 0 <= k.rational <= n.rational:
            return number(0)
        return el.exp(self.log_gamma(n + 1) - self.log_gamma(k + 1) - self.log_gamma(n - k + 1))

    def absolute(self, u: Function) -> Function:
        found = next((s for s in (1, -1) if self.signs.shows(s * u)), None)
        return u * (found or self.branch(u) or 1)

    def larger(self, a: Function, b: Function) -> Function:
        return (a + b + self.absolute(a - b)) / 2

    def asin(self, u: Function) -> Function:
        cosine = self.sqrt(1 - u**2)
        return el.atan(u / cosine) if cosine != 0 else el.pi() * self.sign(u) / 2

    def floor(self, u: Function) -> Function:
        if not u.kernels:
            return number(fmpq(u.rational.floor()))
        values = Values({v: span.hull() for v, span in self.box.ranges})(u)
        if not values.rad() < MOST_INTEGERS / 2:
            raise Rounding("a floor is not settled")
        whole = number(fmpq(dyadic(values.upper()).floor()))
        while not self._compare(u - whole, {0, 1}):
            whole -= 1
        return whole

    def log_gamma(self, u: Function) -> Function:
        if self.sign(u) < 1:
            raise Stuck("the gamma function is supported only for positive arguments")
        total = number(0)
        for _ in range(MOST_GAMMA_STEPS):
            if self.signs.sign(u - 1) != 1:
                break
            u -= 1
            total += el.log(u, self.box)
        return total + el.log_gamma(u)


class _NotReal(Stuck):
    pass


def _sinh(u: Function) -> Function:
    return (el.exp(u) - el.exp(-u)) / 2


def _cosh(u: Function) -> Function:
    return (el.exp(u) + el.exp(-u)) / 2


OPERATIONS: dict[str, Callable[..., Function]] = {
    "pi": lambda _: el.pi(),
    "e": lambda _: el.exp(number(1)),
    "+": lambda _, *terms: reduce(Function.__add__, terms),
    "*": lambda _, *factors: reduce(Function.__mul__, factors),
    "neg": lambda _, u: -u,
    "/": Translator.divide,
    "^": Translator.power,
    "pow": Translator.series_power,
    "sqrt": Translator.sqrt,
    "log2": lambda t, u: t.log(u) / t.log(number(2)),
    "log10": lambda t, u: t.log(u) / t.log(number(10)),
    "logbase": lambda t, u, base: t.divide(t.log(u), t.log(base)),
    "exp": lambda _, u: el.exp(u),
    "log": Translator.log,
    "abs": Translator.absolute,
    "sign": lambda t, u: number(t.branch(u)),
    "max": lambda t, *values: reduce(t.larger, values),
    "min": lambda t, *values: -reduce(t.larger, (-value for value in values)),
    "floor": lambda t, u: t.floor(u),
    "ceil": lambda t, u: -t.floor(-u),
    "sin": lambda t, u: el.sin_cos(u, t.box)[0],
    "cos": lambda t, u: el.sin_cos(u, t.box)[1],
    "tan": lambda t, u: t.divide(*el.sin_cos(u, t.box)),
    "cot": lambda t, u: t.divide(*reversed(el.sin_cos(u, t.box))),
    "csc": lambda t, u: t.divide(1, el.sin_cos(u, t.box)[0]),
    "sec": lambda t, u: t.divide(1, el.sin_cos(u, t.box)[1]),
    "sinh": lambda _, u: _sinh(u),
    "cosh": lambda _, u: _cosh(u),
    "tanh": lambda _, u: _sinh(u) / _cosh(u),
    "coth": lambda t, u: t.divide(_cosh(u), _sinh(u)),
    "csch": lambda t, u: t.divide(1, _sinh(u)),
    "sech": lambda _, u: 1 / _cosh(u),
    "asin": Translator.asin,
    "acos": lambda t, u: el.pi() / 2 - t.asin(u),
    "atan": lambda _, u: el.atan(u),
    "asinh": lambda t, u: el.log(u + t.sqrt(1 + u**2), t.box),
    "acosh": lambda t, u: t.log(u + t.sqrt(u - 1) * t.sqrt(u + 1)),
    "atanh": lambda t, u: (t.log(1 + u) - t.log(1 - u)) / 2,
    "erf": lambda _, u: 1 - el.erfc(u),
    "erfc": lambda _, u: el.erfc(u),
    "loggamma": lambda t, u: t.log_gamma(u),
    "Gamma": lambda t, u: el.exp(t.log_gamma(u)),
    "factorial": lambda t, n: el.exp(t.log_gamma(n + 1)),
    "binomial": Translator.binomial,
}


def function_of(facts: Facts, box: Box, value: Term, beside: Function | None = None) -> Function:
    """A step's argument as a function, with the premise that it is analytic on the box.

    The kernels of a function that is known to be analytic there need no proof again.
    """
    atoms = [*box.variables, *(() if beside is None else beside.all_kernels)]
    return Translator({read_term(atom.text): lone(atom) for atom in atoms}, box, facts)(value)


def variable_of(box: Box, name: Term) -> Kernel:
    """The variable of a box that a step names."""
    return {symbol(v.name): v for v in box.variables}[name]


def range_of(facts: Facts, low: Term | None, high: Term | None) -> Range:
    """A step's range, with the premise that it is not empty."""
    span = Range(*(None if end is None else function_of(facts, Box(), end) for end in (low, high)))
    if span.low is not None and span.high is not None:
        Signs(facts, Box()).need(span.high - span.low, True)
    return span
