"""Closed forms of integrals and derivatives."""

from collections.abc import Iterator
from contextlib import suppress

from ....checker.algebra import elementary as el
from ....checker.algebra.functions import Function, lone, number
from ....checker.algebra.kernels import Kernel, Kind
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import at
from ....checker.language.terms import Term, build, equal, term
from ....checker.rules import ranges
from ....checker.rules.derivatives import differentiation
from .closed_forms import body_of, closed_form
from .context import Context, function, nested
from .primitives import primitive
from .symbolic import Symbolic
from .theorems import by_linearity, cited, stated

INFINITY = build("inf")


def by_calculus(context: Context, whole: Term) -> Term:
    return context.derive(differentiation, whole=whole)


def in_order(context: Context, whole: Term) -> Term | None:
    """An integral whose ends are equal or reversed."""
    _, low, high = whole.args
    if low.sort == high.sort == "v":
        context.doubts.append(high - low)
        if context.is_plausible(equal(low, high)):
            return context.derive(ranges.writing_out, whole=whole, count=0)
    if (
        low.op == "inf"
        or high.op == "-inf"
        or (low.sort == high.sort == "v" and context.is_plausible(high < low))
    ):
        return context.derive(ranges.reversal, whole=whole)
    return None


def by_antiderivative(context: Context, whole: Term) -> Term:
    if (equation := in_order(context, whole)) is not None:
        return equation
    context.quick().need(ranges.ordered(whole.args[1], "<", whole.args[2]))
    x, inside, body = body_of(context, whole)
    found = primitive(Symbolic(inside, body), body, x, False)
    return context.derive(ranges.antiderivative, whole=whole, primitive=function(x, found))


def by_eulers_integrals(context: Context, whole: Term) -> Term | None:
    """A multiple of a gamma or beta integral, or of the Fourier transform of a Gaussian."""
    _, low, high = whole.args
    require(low == term(0) and high in (term(1), INFINITY), "the range is not that of a theorem")
    x, inside, body = body_of(context, whole)
    algebra = Symbolic(inside, body)
    f, v = algebra.explicit(body, x)
    waves = [atom for atom in body.walk() if atom.op == "cos" and x in atom.free][:1]
    logarithm = algebra.log(algebra.absolute(f / algebra(waves[0]) if waves else f))
    shapes = _shapes(algebra, logarithm, v, high == INFINITY)
    for wave in waves:
        rates = {"r": -el.derivative(logarithm, v) / (2 * lone(v)), "s": algebra(wave.args[0] / x)}
        shapes = iter([("Fourier transform of a Gaussian", rates)])
    for name, functions in shapes:
        if any(v in g.variables for g in functions.values()):
            continue
        values = {letter: algebra.written(g) for letter, g in functions.items()}
        standard = stated(name, values).args[0]
        ratio = f / algebra(at(standard.args[0], x))
        weight = el.exp(algebra.log(algebra.absolute(ratio)))
        if v not in weight.variables:
            known = cited(context, name, **values)
            parts = [(algebra.written(weight * algebra.sign(ratio)), standard.args[0])]
            return by_linearity(context, whole, parts, [known])
    return None


def _shapes(
    algebra: Symbolic, logarithm: Function, v: Kernel, is_unbounded: bool
) -> Iterator[tuple[str, dict[str, Function]]]:
    """The parameters of each theorem, read off the logarithm of the integrand."""
    x = lone(v)
    logs = [a for a in logarithm.kernels if a.kind is Kind.LOG and v in a.variables]
    s = 1 + sum((logarithm.partial(a) for a in logs if a.argument == x), number(0))
    others = [a for a in logs if a.argument != x]
    if not others:
        slope = el.derivative(logarithm - (s - 1) * algebra.log(x), v)
        if slope == 0 or not is_unbounded:
            return
        p = 1 + x * el.derivative(slope, v) / slope
        yield "gamma integral", {"s": s, "p": p, "r": -slope * x / (p * algebra.power(x, p))}
        return
    q = logarithm.partial(others[0])
    base = el.exp(sum((lone(a) for a in others), number(0)))
    slope = el.derivative(base, v)
    p = 1 + x * el.derivative(slope, v) / slope
    if is_unbounded:
        rising = slope * x / p
        r = rising / (algebra.power(x, p) * (base - rising))
        yield "beta integral on a half-line", {"s": s, "p": p, "q": -q, "r": r}
    else:
        yield "beta integral", {"s": s, "p": p, "q": q + 1}


def by_substitution(context: Context, whole: Term) -> Term | None:
    """Move the range to that of a theorem, or take away a logarithm."""
    (f, low, high), (t, _) = whole.args, context.inside(whole)
    half_line, unit = (term(0), INFINITY), (term(0), term(1))
    options: list[tuple[Term, tuple[Term, Term], bool]] = []
    if low.sort == high.sort == "i":
        with nested("halves", 1):
            closed_form(context, build("integral", f, low, term(0)))
        return context.derive(ranges.splitting, whole=whole, cut=term(0), known=False)
    if (low, high) not in (half_line, unit):
        if "i" in (low.sort, high.sort):
            options.append(
                (low + t, half_line, True) if low.sort == "v" else (high - t, half_line, False)
            )
        else:
            options.append((low + (high - low) * t, unit, True))
    if low.sort == "v" and any(part.op == "log" and f.args[0] in part.free for part in f.walk()):
        ends = [
            build("-inf") if low == term(0) else build("log", low) if low != term(1) else term(0)
        ]
        ends += [high if high.sort == "i" else build("log", high) if high != term(1) else term(0)]
        options.append((build("exp", t), (ends[0], ends[1]), True))
    for image, span, rising in options:
        with suppress(Stuck), nested("substitutions", 2):
            moved = build("integral", function(t, image), *span)
            return context.derive(
                ranges.change_of_variable, whole=whole, image=moved, rising=rising
            )
    return None
