"""Simpler terms that may bound a summand or an integrand, as they are found by hand."""

from collections.abc import Iterator
from contextlib import suppress

from ....checker.algebra.elementary import derivative
from ....checker.exceptions import Stuck
from ....checker.language.substitution import replaced
from ....checker.language.terms import OPPOSITES, Term, build, term
from .context import POWERS, Context
from .symbolic import Symbolic

MOST_CANDIDATES = 40


def simpler_terms(inside: Context, whole: Term, x: Term, body: Term) -> Iterator[Term]:
    """Candidates on either side of the body. The caller tries them at sample points."""
    ends = [end for end in whole.args[1:] if end.sort == "v"]
    stated = (f.args[::s] for f in inside.instances(body) if f.op in OPPOSITES for s in (1, -1))
    found = [replaced(body, {old: new}) for old, new in stated if old.op in ("apply", "quantity")]
    found += [*_with_one_change(body, x, ends)][:MOST_CANDIDATES]
    for end in ends:
        found.append(replaced(body, {x: end}))
        with suppress(Stuck):
            found += _geometric(Symbolic(inside, body), whole, x, body, end)
        found += [body * x / end] if whole.op == "integral" and end != term(0) else []
    return (bound for bound in dict.fromkeys(found) if bound != body)


def _geometric(algebra: Symbolic, whole: Term, x: Term, body: Term, end: Term) -> list[Term]:
    """The geometric sequence, or the exponential, that starts at an end as the body does."""
    first = replaced(body, {x: end})
    if whole.op == "integral":
        f, v = algebra.explicit(body, x)
        rate = replaced(algebra.written(derivative(f, v) / f), {x: end})
        return [first * build("exp", rate * (x - end))]
    step = 1 if end == whole.args[1] else -1
    ratio = replaced(algebra.tidied(replaced(body, {x: x + step}) / body), {x: end})
    return [first * build("pow", ratio, step * (x - end))]


def tilted_terms(algebra: Symbolic, whole: Term, k: Term, body: Term) -> Iterator[Term]:
    """Chernoff's method: a power that moves the largest term to an end, where it is 1."""
    growth = algebra(replaced(body, {k: k + 1}) / body)
    for end in (end for end in whole.args[1:] if end.free):
        for place in (end, term(0)):
            with suppress(Stuck):
                tilt = algebra.at(growth.denominator, k, end - 1) / algebra.at(
                    growth.numerator, k, place
                )
                yield body * build("pow", algebra.written(tilt), k - end)


def _with_one_change(value: Term, x: Term, ends: list[Term]) -> Iterator[Term]:
    """The term with one part that holds x replaced by a standard bound on that part."""
    if x not in value.free or value.op == "lambda":
        return
    yield from _standard_bounds(value, x, ends)
    for place, arg in enumerate(value.args):
        frozen = [replaced(arg, {x: end}) for end in ends if x in arg.free and arg.sort == "v"]
        for new in (*_with_one_change(arg, x, ends), *frozen):
            yield build(
                value.op, *value.args[:place], new, *value.args[place + 1 :], label=value.label
            )


def _standard_bounds(value: Term, x: Term, ends: list[Term]) -> Iterator[Term]:
    u = value.args[0] if value.args else value
    match value.op:
        case "+":
            others = (value.args[:i] + value.args[i + 1 :] for i in range(len(value.args)))
            yield from (build("+", *rest) if rest[1:] else rest[0] for rest in others)
            yield build("exp", value - 1)
        case "log":
            yield from (u - 1, 1 - 1 / u, 2 * build("sqrt", u))
        case "cosh":
            yield build("exp", u**2 / 2)
        case "exp":
            yield from (term(1), 1 + u, 1 / (1 - u))
        case "sin" | "cos" | "tanh" | "erf":
            yield from (term(1), term(-1), u)
        case "floor" | "ceil":
            yield from (u, u - 1, u + 1)
        case "min" | "max":
            yield from value.args
        case "factorial":
            yield from (term(1), term(2) ** (u - 1), (u / build("e")) ** u)
        case "binomial":
            k = value.args[1]
            yield from (build("pow", u, k) / build("factorial", k), build("pow", u, k))
        case op if op in POWERS and u == term(-1):
            yield from (term(1), term(-1))
        case op if op in POWERS and u == x and x not in value.args[1].free:
            yield from (x * end ** (value.args[1] - 1) for end in ends if end != term(0))
            yield from (
                (x * (x - 1), x * (x + 1), x, 2 * x - 1) if value.args[1].op == "number" else ()
            )
