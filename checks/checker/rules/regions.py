"""Normal forms that hold wherever some hypotheses do, or just beside a point, and not on a box.

A region stands in for a box and its signs. What is said of a function there is true at each point.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from flint import arb, fmpq

from ..algebra import elementary as el
from ..algebra.boxes import Range
from ..algebra.enclosures import sign_at
from ..algebra.expansions import Expansion, Germs, TooShort
from ..algebra.functions import Function, lone, number, variable
from ..algebra.kernels import POWERS, Kernel
from ..algebra.limits import LENGTHS, End, Expander
from ..algebra.translation import MOST_INTEGERS, Translator, Undefined
from ..exceptions import Stuck, require
from ..language.parsing import read_term
from ..language.substitution import at, fresh, replaced
from ..language.terms import Term, build, equal, symbol
from .derivations import Premises


class Region:
    """The points at which the hypotheses hold. Each variable of its functions stands for a term."""

    def __init__(self, premises: Premises) -> None:
        self.premises, self.box = premises, self
        self.meanings = {v: v for v in premises.in_use}

    def only(self, variables: Collection[Kernel]) -> "Region":
        return self

    def new_kernel(self, meaning: Term | None = None) -> Kernel:
        name = fresh(symbol("u"), self.meanings)
        self.meanings[name] = meaning or name
        return variable(name.label)

    def term(self, f: Function) -> Term:
        return replaced(read_term(f.text), self.meanings)

    def shows(self, f: Function, strict: bool = False) -> bool:
        f = _without_powers(f)
        if f == 0:
            return not strict
        if not f.variables and (found := sign_at(f, {})):
            return found > 0
        return self.premises.shows(build(">" if strict else ">=", self.term(f), 0))

    def sign(self, f: Function) -> int | None:
        strict = next((s for s in (1, -1) if self.shows(s * f, True)), None)
        return strict or (0 if f == 0 or self.premises.shows(equal(self.term(f), 0)) else None)

    def constant_sign(self, f: Function) -> int:
        found = self.sign(f)
        require(found, "a factor may change its sign")
        return found or 0


def _without_powers(f: Function) -> Function:
    """A function of the same sign, without the factors that are exponentials or roots."""
    for part, direction in ((f.numerator, -1), (f.denominator, 1)) if f.kernels else ():
        for atom in (atom for atom in part.kernels if atom.kind in POWERS):
            f *= lone(atom) ** (direction * min(part.coefficients(atom)))
    return f


class Pointwise(Translator):
    """Translates on a region. A term that it cannot take apart becomes a variable, if it has a
    value and does not hold the `moving` variable.
    """

    def __init__(self, region: Any, moving: Term | None = None) -> None:
        names = (v for v in region.premises.in_use if v.op == "variable")
        self.given = {v: lone(variable(v.label)) for v in names}
        super().__init__(self.given, region, region.premises.facts)
        self.region, self.moving = region, moving
        self._variables: dict[object, Function] = {}

    @property
    def signs(self) -> Any:
        return self.region

    def _translate(self, node: Term) -> Function:
        try:
            if node.op in ("^", "pow") and node not in self.given and node.args[1].free:
                return self._whole_power(*node.args) or super()._translate(node)
            return super()._translate(node)
        except Stuck as failure:
            if isinstance(failure, Undefined) or self.moving in node.free:
                raise
        return self._natural_power(node) or self._opaque(node)

    def _natural_power(self, node: Term) -> Function | None:
        """b^(n + j) is b^j pow(b, n) for natural numbers n and j, whatever the sign of b."""
        premises = self.region.premises
        if node.op not in ("^", "pow") or not premises.shows(build("integer", node.args[1])):
            return None
        base, exponent = map(self, node.args)
        constant = _constant_term(exponent)
        for j in (int(constant), 0) if constant in range(1, MOST_INTEGERS) else (0,):
            if self.region.shows(exponent - j):
                premises.need_values(*([] if node.op == "pow" or j else [node]))
                power = build("pow", node.args[0], self.region.term(exponent - j))
                return base**j * self._opaque(power, has_value=True)
        return None

    def _opaque(self, node: Term, has_value: bool = False) -> Function:
        """A variable for a term, the same for the same operation on equal arguments."""
        key: object = node
        with suppress(Stuck):
            parts = (self(arg) if arg.sort == "v" else _anonymous(arg) for arg in node.args)
            key = node.op, node.label, *parts
        if key not in self._variables:
            self.region.premises.need_values(*([] if has_value else [node]))
            self._variables[key] = lone(self.region.new_kernel(node))
        return self._variables[key]

    def _whole_power(self, base: Term, exponent: Term) -> Function | None:
        """For b < 0 and a whole n, b^n is cos(pi n) |b|^n."""
        if self.region.sign(self(base)) != -1:
            return None
        self.need_whole(exponent)
        n = self(exponent)
        return el.sin_cos(el.pi() * n, self.box)[1] * el.power(-self(base), n, self.box)

    def need_whole(self, value: Term) -> None:
        self.region.premises.need(build("integer", value))

    def log_gamma(self, u: Function) -> Function:
        """With the whole part of the constant term moved out, so that shifts share one kernel."""
        if not u.variables:
            return super().log_gamma(u)
        require(self.region.shows(u, True), "the gamma function needs a positive argument")
        steps = int(_constant_term(u).floor())
        steps = steps if abs(steps) <= MOST_INTEGERS else 0
        while steps > 0 and not self.region.shows(u - steps, True):
            steps -= 1
        ups, downs = (
            [el.log(u + j, self.box) for j in js] for js in (range(-steps, 0), range(-steps))
        )
        return sum(ups, el.log_gamma(u - steps)) - sum(downs, number(0))

    def floor(self, u: Function) -> Function:
        require(not u.kernels, "a floor is not settled")
        return super().floor(u)


def _constant_term(f: Function) -> fmpq:
    return sum((times for times, part in f.summands() if part == 1), fmpq(0))


def _anonymous(part: Term) -> Term:
    """A lambda of one variable under a name that does not depend on the one it had."""
    if part.op != "lambda" or len(part.args) != 2:
        return part
    name = fresh(symbol("u", part.args[0].op), part.free)
    return build("lambda", name, at(part, name))


class Approach(Region):
    """For each point of a region, all values of one more variable s that are large enough.

    Each variable in `errors` stands for an unknown function of s, which is O of its function there.
    """

    def __init__(self, premises: Premises) -> None:
        super().__init__(premises)
        self.base = Region(premises)
        self.base.meanings = self.meanings
        self.s = self.new_kernel()
        self.errors: dict[Kernel, Function] = {}

    def without(self, v: Kernel) -> Region:
        return self.base

    def __getitem__(self, v: Kernel) -> Range:
        return Range()

    def moves(self, f: Function | Kernel) -> bool:
        return self.s in f.variables or not f.variables.isdisjoint(self.errors)

    def error(self, size: Function) -> Function:
        self.errors[unknown := self.new_kernel()] = size
        return lone(unknown)

    def expanded(self, f: Function, read: Callable[[Expansion], Any]) -> Any:
        """What `read` finds in the shortest expansion of f for which it is not too short."""
        for length in LENGTHS[:4]:
            with suppress(TooShort):
                return read(_Expander(self, Germs(length, None, self.base.sign)).expand(f))
        raise Stuck("the leading term was not found")

    def shows(self, f: Function, strict: bool = False) -> bool:
        return self.sign(f) == 1 if self.moves(f) else self.base.shows(f, strict)

    def sign(self, f: Function) -> int | None:
        def leading(found: Expansion) -> int:
            found = found.trimmed()
            return found.direction() if found.terms or found.rests else 0

        f = _without_powers(f)
        return self.expanded(f, leading) if self.moves(f) else self.base.sign(f)


class _Expander(Expander):
    def __init__(self, approach: Any, germs: Germs) -> None:
        super().__init__(End(approach, approach.s, -1), germs)
        self.approach = approach

    def _of_kernel(self, atom: Kernel) -> Expansion:
        if atom not in self.known and atom in self.approach.errors:
            size = self.expand(self.approach.errors[atom])
            self.known[atom] = size * self.germs.bounded(arb.nan())
        elif atom not in self.known and self.approach.moves(atom):
            self.known[atom] = self._apply(atom)
        return super()._of_kernel(atom)


class Beside(Pointwise):
    """Translates on an approach, for those values of the moving variable that meet a condition."""

    def __init__(self, premises: Premises, x: Term, condition: Term) -> None:
        super().__init__(Approach(premises.on(x)), x)
        self.there = premises.on(x, condition)

    def _translate(self, node: Term) -> Function:
        if node.op == "lambertw" and self.moving in node.free and node not in self.given:
            return self._lambert(self(node.args[0]))
        return super()._translate(node)

    def _lambert(self, u: Function) -> Function:
        """By its expansions at infinity and at 0 (DLMF 4.13.10 and 4.13.5)."""
        if self.region.expanded(u, lambda found: found.grows() and found.direction() > 0):
            first = self.log(u)
            second = self.log(first)
            return first - second + second / first + self.region.error((second / first) ** 2)
        large, constant, _ = self.region.expanded(u, Expansion.parts)
        require(not large and constant == 0, "W is expanded only at 0 and at infinity")
        return u - u**2 + 3 * u**3 / 2 + self.region.error(u**4)

    def need_whole(self, value: Term) -> None:
        self.there.need(build("integer", value))

    def floor(self, u: Function) -> Function:
        return u + self.region.error(number(1)) if self.region.moves(u) else super().floor(u)

    def log_gamma(self, u: Function) -> Function:
        if not self.region.moves(u):
            return super().log_gamma(u)
        require(self.sign(u) > 0, "the gamma function is supported only for positive arguments")
        return el.log_gamma(u)

    def go_to(self, point: Term, side: int, slowly: bool) -> None:
        """Let the variable tend to a point from above (1) or below (-1), as s or exp(s) grows."""
        large = el.exp(lone(self.region.s)) if slowly else lone(self.region.s)
        place = -side * large if point.sort == "i" else self(point) + number(side) / large
        self.given[self.moving] = place
