"""A small computer algebra for guessing, which takes each sign from one sample point."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from flint import fmpq

from ....checker.algebra import elementary as el
from ....checker.algebra.functions import Function, lone, number, variable
from ....checker.algebra.kernels import POWERS, WAVES, Kernel, Kind
from ....checker.checking import Facts
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import replaced
from ....checker.language.terms import Term, build, term
from ....checker.rules.derivations import Premises, premises_for
from ....checker.rules.regions import Pointwise, Region
from .context import Context
from .estimates import Point
from .samples import seems_true


class Sampled(Facts):
    """Takes a claim to be shown if it seems true at one point, and notes what it was asked."""

    def __init__(self, point: Point, doubts: list[Term]) -> None:
        self.point, self.doubts = point, doubts

    def shows(self, goal: Any) -> bool:
        claim = goal.claim
        if any(v.op == "variable" and v not in self.point for v in claim.free):
            return True
        if claim.args[1:] and claim.args[0] == claim.args[1]:
            return True
        holds = seems_true(claim, self.point)
        if holds and claim.args[1:] == (term(0),):
            self.doubts.append(claim.args[0])
        return holds


def sampled_premises(context: Context, *terms: Term) -> Premises:
    points = context.points(*terms, count=1)
    require(points, "no sample point was found")
    return premises_for(Sampled(points[0], context.doubts), (), terms, context.given)


class Symbolic(Pointwise):
    """Turns terms into normal forms, and with `written` turns those back into terms."""

    def __init__(self, context: Context, *terms: Term) -> None:
        super().__init__(Region(sampled_premises(context, *terms)))

    def _translate(self, node: Term) -> Function:
        found = super()._translate(node)
        zeros = [a for a in found.kernels if a.kind is Kind.SIN and _half_turns(self.region, a)]
        if not zeros:
            return found
        return found.evaluate(lambda a: number(0) if a in zeros else lone(a), number)

    def written(self, f: Function) -> Term:
        return written(self.region, f)

    def tidied(self, value: Term) -> Term:
        return self.written(self(value))

    def whole_number(self, value: Term) -> int | None:
        found = self(value).rational
        return int(found) if found is not None and found.q == 1 else None

    def meaning(self, atom: Kernel) -> Term:
        return self.region.term(lone(atom))

    def holds_variable(self, f: Function | Kernel, x: Term) -> bool:
        return any(x in self.meaning(v).free for v in f.variables)

    def explicit(self, value: Term, x: Term) -> tuple[Function, Kernel]:
        """A term's function and the kernel of x, if no opaque part of the term holds x."""
        f, v = self(value), variable(x.label)
        require(not any(self.holds_variable(u, x) for u in f.variables - {v}), "it is not explicit")
        return f, v

    def at(self, f: Function, x: Term, place: Term) -> Function:
        return self(replaced(self.written(f), {x: place}))

    def roots(self, f: Function, v: Kernel) -> list[Function]:
        """Some solutions of f = 0, where kernels can be undone one by one."""
        found: list[Function] = []
        for factor, _ in f.factors[1] if v in f.variables else ():
            try:
                found += self._roots(factor, v) if v in factor.variables else []
            except Stuck:
                continue
        return found

    def _roots(self, f: Function, v: Kernel) -> list[Function]:
        moving = [atom for atom in f.kernels if v in atom.variables]
        parts = f.collect(moving)
        if len(moving) == 1:
            values = self._polynomial_roots(f.coefficients(moving[0]))
            return [root for value in values for root in self._undone(moving[0], value, v)]
        if all(atom.kind is Kind.LOG for atom in moving) and all(sum(p) <= 1 for p in parts):
            return self.roots(el.exp(f / f.partial(moving[0])) - 1, v)
        if len(parts) == 2 and any(atom.kind is Kind.EXP for atom in moving):
            first, second = (c * monomial(moving, powers) for powers, c in parts.items())
            ratio = -first / second
            is_plain = all(a is v or a.kind in POWERS for a in moving)
            return self.roots(self.log(ratio), v) if is_plain else []
        root = next((a for a in moving if a.kind is Kind.ROOT and a.n == 2), None)
        if root is None:
            return []
        terms = f.coefficients(root)
        return self.roots(terms.get(0, number(0)) ** 2 - terms[1] ** 2 * root.argument, v)

    def _polynomial_roots(self, terms: dict[int, Function]) -> list[Function]:
        degree, zero = max(terms), number(0)
        if terms.keys() == {0, degree}:
            value = -terms[0] / terms[degree]
            root = value if degree == 1 else self.power(value, number(fmpq(1, degree)))
            return [root] if degree % 2 else [root, -root]
        if degree != 2:
            return [zero] if len(terms) == 1 else []
        a, b, c = (terms.get(power, zero) for power in (2, 1, 0))
        return [(s * self.sqrt(b**2 - 4 * a * c) - b) / (2 * a) for s in (1, -1)]

    def _undone(self, atom: Kernel, value: Function, v: Kernel) -> list[Function]:
        if atom is v:
            return [value]
        if atom.kind is Kind.LOG:
            return self.roots(atom.argument - el.exp(value), v)
        if atom.kind not in (Kind.EXP, Kind.ROOT) or self.region.sign(value) != 1:
            return []
        inner = atom.n * self.log(value) if atom.kind is Kind.EXP else value**atom.n
        return self.roots(atom.argument - inner, v)


def monomial(atoms: Iterable[Kernel], powers: Iterable[int]) -> Function:
    return math.prod((lone(a) ** p for a, p in zip(atoms, powers, strict=True)), start=number(1))


def lone_kernel(f: Function) -> Kernel | None:
    return f.kernels[0] if len(f.kernels) == 1 and f == lone(f.kernels[0]) else None


def _half_turns(region: Region, atom: Kernel) -> Term | None:
    """For the sine or cosine of pi n with n whole, that n."""
    turns = atom.argument / (el.pi() * atom.n)
    whole = build("integer", region.term(turns))
    return whole.args[0] if turns.variables and region.premises.shows(whole) else None


def written(region: Region, f: Function) -> Term:
    """A function as a person would write it: factored, with powers and gamma functions."""
    if not f.kernels:
        return term(f.rational)
    content, exponent = fmpq(1), number(0)
    powers: dict[Function, Function] = defaultdict(lambda: number(0))
    gammas: dict[Function, Function] = defaultdict(lambda: number(0))
    for part, direction in ((f.numerator, 1), (f.denominator, -1)):
        constant, factors = part.factors
        content *= constant**direction
        for factor, count in factors:
            atom, times = lone_kernel(factor), count * direction
            if atom and atom.kind is Kind.ROOT:
                powers[atom.argument] += fmpq(times, atom.n)
            elif atom and atom.kind is Kind.EXP:
                u = atom.argument * times / atom.n
                inner = [a for a in u.kernels if a.kind in (Kind.LOG, Kind.LOG_GAMMA)]
                if len(inner) == 1 and inner[0] not in (weight := u / lone(inner[0])).kernels:
                    (powers if inner[0].kind is Kind.LOG else gammas)[inner[0].argument] += weight
                else:
                    exponent += u
            else:
                is_turned = times < 0 or content < 0
                flip = (
                    -1 if -factor in powers or (is_turned and _is_negative(region, factor)) else 1
                )
                powers[factor * flip] += times
                content *= flip**count
    pieces = [(_gamma(region, u, times, powers), times) for u, times in list(gammas.items())]
    pieces += [(_polynomial(region, base), times) for base, times in powers.items()]
    pieces += [(build("exp", written(region, exponent)), number(1))] if exponent != 0 else []
    return _quotient(region, content, pieces)


def _is_negative(region: Region, f: Function) -> bool:
    return f.size > 2 and region.shows(-f, True)


def _gamma(region: Region, u: Function, times: Function, powers: dict[Function, Function]) -> Term:
    """Gamma(u), which takes in the factors u, u + 1, ... that stand beside it."""
    while times.rational is not None:
        base = next((b for b in powers if (b / u).rational and powers[b].rational), None)
        if base is None or powers[base].rational / times.rational < 1 or times.rational.q != 1:
            break
        powers[base] -= times
        if (scale := (base / u).rational) != 1:
            powers[number(scale)] += times
        u += 1
    return build("Gamma", written(region, u))


def _quotient(region: Region, content: fmpq, pieces: list[tuple[Term, Function]]) -> Term:
    top, bottom = [term(abs(content))] * (abs(content) != 1), []
    for base, times in pieces:
        if times.rational is None:
            top.append(build("pow" if base.free else "^", base, written(region, times)))
        elif power := abs(times.rational):
            raised = build("sqrt", base) if power == fmpq(1, 2) else base**power
            (top if times.rational > 0 else bottom).append(base if power == 1 else raised)
    above, below = (
        build("*", *side) if side[1:] else (side or [term(1)])[0] for side in (top, bottom)
    )
    size = above / below if bottom else above
    return size if content > 0 else -size


def _polynomial(region: Region, f: Function) -> Term:
    atom = lone_kernel(f)
    if atom is None:
        parts = [written(region, part * times) for times, part in f.summands()]
        parts.sort(key=lambda part: part.op == "neg" or (part.op == "number" and part.label < 0))
        return build("+", *parts) if parts[1:] else parts[0]
    if atom.kind is Kind.COS and (turns := _half_turns(region, atom)):
        return term(-1) ** turns
    if atom.kind in (*WAVES, Kind.LOG, Kind.ATAN, Kind.ERFC, Kind.LOG_GAMMA):
        name = atom.kind.name.lower().replace("_", "")
        return build(name, written(region, atom.argument / atom.n))
    return region.term(f)


def linear_fit(
    target: Function, options: Sequence[Function], moves: Callable[[Kernel], bool]
) -> list[Function] | None:
    """Weights, free of the kernels that move, with which the options add up to the target."""
    unknowns = [variable(f"weight {place}") for place in range(len(options))]
    error = sum((lone(a) * option for a, option in zip(unknowns, options, strict=True)), -target)
    pivots: list[tuple[Kernel, Function]] = []
    for equation in error.collect(filter(moves, error.kernels)).values():
        for unknown, value in pivots:
            equation = _with(equation, unknown, value)
        if equation == 0:
            continue
        unknown = next((a for a in unknowns if a in equation.kernels), None)
        if unknown is None:
            return None
        pivots.append((unknown, lone(unknown) - equation / equation.partial(unknown)))
    weights = dict.fromkeys(unknowns, number(0))
    for unknown, value in reversed(pivots):
        for other in [a for a in value.kernels if a in weights]:
            value = _with(value, other, weights[other])
        weights[unknown] = value
    return list(weights.values())


def _with(linear: Function, atom: Kernel, value: Function) -> Function:
    if atom not in linear.kernels:
        return linear
    return linear + linear.partial(atom) * (value - lone(atom))
