"""Closed forms of sums and products."""

import math
from contextlib import suppress

from ....checker.algebra.functions import Function, lone, number
from ....checker.algebra.kernels import Kernel
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import at, replaced
from ....checker.language.terms import Term, build, equal, term
from ....checker.rules import ranges
from .closed_forms import body_of, closed_form
from .context import Context, first_of, function, nested, size, unbound_parts
from .primitives import groups, primitive
from .symbolic import Symbolic, linear_fit

FEW_TERMS = 12
MOST_PARTS = 8


def length_of(context: Context, whole: Term) -> int | None:
    """The number of terms, if it is written as a number."""
    _, low, high = whole.args
    return (
        None
        if "i" in (low.sort, high.sort)
        else Symbolic(context, whole).whole_number(high - low + 1)
    )


def written_out(context: Context, whole: Term, most: int = FEW_TERMS) -> Term | None:
    count, (_, low, high) = length_of(context, whole), whole.args
    if count is None and low.sort == high.sort == "v" and context.is_plausible(high < low):
        count = 0
    if count is None or count > most:
        return None
    return context.derive(ranges.writing_out, whole=whole, count=max(count, 0))


def at_a_corner(context: Context, whole: Term) -> Term | None:
    """Split the range where an absolute value, an extreme or a condition changes its form."""
    x, inside, body = body_of(context, whole)
    for part in unbound_parts(body):
        if x not in part.free or part.op not in ("abs", "sign", "min", "max", "<", "<=", ">", ">="):
            continue
        algebra = Symbolic(inside, body)
        turning = part.args[0] - part.args[1] if part.args[1:] else part.args[0]
        for root in algebra.roots(*algebra.explicit(turning, x)):
            cut, (_, low, high) = algebra.written(root), whole.args
            gaps = [s * (cut - end) for s, end in ((1, low), (-1, high)) if end.sort == "v"]
            context.doubts.extend(gaps)
            if not any(context.is_plausible(gap <= 0) for gap in gaps):
                return context.derive(ranges.splitting, whole=whole, cut=cut, known=False)
    return None


def from_the_middle(context: Context, whole: Term) -> Term | None:
    if whole.args[1].sort == "v":
        return None
    if whole.args[2].sort == "i":
        return context.derive(ranges.splitting, whole=whole, cut=term(0), known=False)
    return context.derive(ranges.shifting, whole=whole, offset=term(0), reflect=True)


def of_nothing(context: Context, whole: Term) -> Term | None:
    """A sum whose terms are 0, except perhaps at its ends, as a series is at x = 0."""
    _, inside, body = body_of(context, whole)
    if Symbolic(inside, body)(body) != 0:
        return None
    with suppress(Stuck):
        return context.derive(ranges.linearity, whole=whole, parts=[])
    _, low, high = whole.args
    is_first = high.sort == "i" or not context.is_plausible(equal(at(whole.args[0], low), 0))
    with nested("ends", 3):
        cut = low if is_first else high - 1
        return context.derive(ranges.splitting, whole=whole, cut=cut, known=False)


def by_telescoping(context: Context, whole: Term) -> Term | None:
    k, inside, body = body_of(context, whole)
    algebra = Symbolic(inside, body)
    partial = first_of((_by_coefficients, _by_cancelling), algebra, body, k)
    return context.derive(ranges.telescoping, whole=whole, partial=function(k, partial))


def _by_coefficients(algebra: Symbolic, body: Term, k: Term) -> Term:
    return primitive(algebra, body, k, True)


def _by_cancelling(algebra: Symbolic, body: Term, k: Term) -> Term | None:
    """A combination of the body's own parts, as for f(k + 1) - f(k) with any f."""
    f = algebra(body)
    parts = (p for p in unbound_parts(body) if k in p.free and p.sort == "v" and p.op != "neg")
    parts = sorted(dict.fromkeys(p for p in parts if p != body), key=size, reverse=True)[
        :MOST_PARTS
    ]
    options = [algebra(replaced(p, {k: k + 1})) - algebra(p) for p in parts]
    weights = linear_fit(f, options, lambda atom: algebra.holds_variable(atom, k))
    if weights is None:
        return None
    return sum(
        (algebra.written(w) * p for w, p in zip(weights, parts, strict=True) if w != 0), term(0)
    )


def by_kinds(context: Context, whole: Term) -> Term | None:
    """Take each kind of term by itself."""
    x, inside, body = body_of(context, whole)
    algebra = Symbolic(inside, body)
    f, v = algebra.explicit(body, x)
    kinds = [main * rest for main, rest in groups(f, v)]
    if len(kinds) == 1 and whole.op == "integral":
        moving = [atom for atom in f.kernels if v in atom.variables]
        kinds = _summands(f, moving)
    if not 1 < len(kinds) <= MOST_PARTS:
        return None
    parts = [(term(1), function(x, algebra.written(kind))) for kind in kinds]
    with nested("kinds", 2):
        for _, g in parts:
            closed_form(context, ranges.alike_over(whole, g))
    return context.derive(ranges.linearity, whole=whole, parts=parts)


def _summands(f: Function, moving: list[Kernel]) -> list[Function]:
    return [
        math.prod((lone(a) ** p for a, p in zip(moving, powers, strict=True)), start=c)
        / f.denominator
        for powers, c in f.collect(moving).items()
    ]


def by_quotients(context: Context, whole: Term) -> Term | None:
    """A product of linear factors telescopes by the gamma function, and b^g(k) by a sum of g."""
    k, inside, body = body_of(context, whole)
    algebra = Symbolic(inside, body)
    if not algebra.holds_variable(algebra(body), k):
        partial = build("pow", body, k - whole.args[1])
        return context.derive(ranges.telescoping, whole=whole, partial=function(k, partial))
    f, v = algebra.explicit(body, k)
    partial, constant = number(1), f
    for part, direction in ((f.numerator, 1), (f.denominator, -1)):
        for factor, times in (pair for pair in part.factors[1] if v in pair[0].variables):
            terms = factor.coefficients(v) if v in factor.kernels else {}
            require(max(terms, default=0) == 1, "a factor is not linear")
            u = factor / terms[1]
            rises = algebra.region.constant_sign(u)
            gamma = build("Gamma", algebra.written(u if rises > 0 else 1 - u))
            partial *= algebra(gamma) ** (rises * direction * times)
            constant /= (rises * u) ** (direction * times)
    found = algebra.written(partial * algebra(algebra.written(constant) ** k))
    return context.derive(ranges.telescoping, whole=whole, partial=function(k, found))


def by_logarithms(context: Context, whole: Term) -> Term:
    logarithms = function(whole.args[0].args[0], build("log", whole.args[0].args[1]))
    closed_form(context, build("sum", logarithms, *whole.args[1:]))
    return context.derive(ranges.logarithm_of_product, whole=whole)


def at_length(context: Context, whole: Term) -> Term | None:
    return written_out(context, whole, 5 * FEW_TERMS)
