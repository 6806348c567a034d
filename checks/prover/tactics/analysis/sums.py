"""Closed forms of sums and products."""

import math
from collections.abc import Iterator
from contextlib import suppress

from ....checker.algebra.functions import Function, lone, number
from ....checker.algebra.kernels import Kernel, Kind
from ....checker.exceptions import Stuck, require
from ....checker.language.parsing import read_term
from ....checker.language.substitution import at, replaced
from ....checker.language.terms import Term, build, equal, symbol, term
from ....checker.rules import ranges
from ....checker.rules.classical import THEOREMS, classical
from .closed_forms import body_of, closed_form, method
from .context import Context, first_of, function, nested, unbound_parts
from .joining import joined
from .primitives import groups, primitive
from .symbolic import Symbolic, linear_fit

FEW_TERMS = 12
MOST_PEELED = 8
HIGHEST_MOMENT = 4

# A theorem of the checker's table, and values for its variables by name.
Case = tuple[str, dict[str, Term]]


def cited(context: Context, name: str, **values: Term) -> Term:
    """A case of a classical theorem, proved."""
    return context.derive(classical, name=name, values=[values[v] for v in sorted(values)])


def stated(name: str, values: dict[str, Term]) -> Term:
    """A case of a classical theorem, not yet proved."""
    return replaced(read_term(THEOREMS[name][1]), {symbol(v): t for v, t in values.items()})


def length_of(context: Context, whole: Term) -> int | None:
    """The number of terms, if it is written as a number."""
    _, low, high = whole.args
    return None if "i" in (low.sort, high.sort) else Symbolic(context, whole).whole_number(high - low + 1)


@method("sum", "product")
def written_out(context: Context, whole: Term, most: int = FEW_TERMS) -> Term | None:
    count, (_, low, high) = length_of(context, whole), whole.args
    if count is None and low.sort == high.sort == "v" and context.is_plausible(high < low):
        count = 0
    if count is None or count > most:
        return None
    return context.derive(ranges.writing_out, whole=whole, count=max(count, 0))


@method("sum", "integral")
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


@method("sum")
def from_the_middle(context: Context, whole: Term) -> Term | None:
    if whole.args[1].sort == "v":
        return None
    if whole.args[2].sort == "i":
        return context.derive(ranges.splitting, whole=whole, cut=term(0), known=False)
    return context.derive(ranges.shifting, whole=whole, offset=term(0), reflect=True)


@method("sum", "product")
def of_nothing(context: Context, whole: Term) -> Term | None:
    """A sum whose terms are 0, except perhaps at its ends, as a series is at x = 0."""
    _, inside, body = body_of(context, whole)
    if whole.op != "sum" or Symbolic(inside, body)(body) != 0:
        return None
    with suppress(Stuck):
        return context.derive(ranges.linearity, whole=whole, parts=[])
    _, low, high = whole.args
    is_first = high.sort == "i" or not context.is_plausible(equal(at(whole.args[0], low), 0))
    with nested("ends", 3):
        cut = low if is_first else high - 1
        return context.derive(ranges.splitting, whole=whole, cut=cut, known=False)


@method("sum")
def by_theorem(context: Context, whole: Term) -> Term | None:
    """A sum as a combination of the series of one theorem, after a shift of its index."""
    k, inside, body = body_of(context, whole)
    algebra = Symbolic(inside, body)
    f, v = algebra.explicit(body, k)
    require(len(groups(f, v)) == 1, "the terms are of several kinds")
    for shift, cases in _families(algebra, f, v, whole):
        series = [stated(*case).args[0] for case in cases]
        with suppress(Stuck), nested("theorems", 4):
            options = [algebra(at(s.args[0], k - shift)) for s in series]
            weights = linear_fit(f, options, lambda atom: v in atom.variables)
            if weights is not None:
                used = [(algebra.written(w), c) for w, c in zip(weights, cases, strict=True) if w != 0]
                return _from_series(context, whole, shift, used)
    return None


def _families(
    algebra: Symbolic, f: Function, v: Kernel, whole: Term
) -> Iterator[tuple[int, list[Case]]]:
    """Shifts of the index and series to try, from how the ratio of terms behaves for large k."""
    k, high = symbol(v.name), whole.args[2]
    ratio = algebra.at(f, k, k + 1) / f
    require(all(atom is v or v not in atom.variables for atom in ratio.kernels), "it is no series")
    top, bottom = (
        part.coefficients(v) if v in part.kernels else {0: part}
        for part in (ratio.numerator, ratio.denominator)
    )
    degree, lead = max(top) - max(bottom), top[max(top)] / bottom[max(bottom)]
    gammas = [a.argument for a in f.all_kernels if a.kind is Kind.LOG_GAMMA and v in a.variables]
    x, moments = algebra.written(lead), [term(m) for m in range(HIGHEST_MOMENT + 1)]
    for shift in (0, 1, -1, 2, -2):
        if high.sort == "v" and gammas and degree == 0:
            below = lead.denominator * algebra.region.constant_sign(lead.denominator)
            powers = {"x": algebra.written(-lead * below), "y": algebra.written(below)}
            for n in (algebra.tidied(high + (extra - shift)) for extra in (0, 1, 2)):
                more = [("binomial moments", {"m": m, "n": n, **powers}) for m in moments[1:]]
                yield shift, [("binomial theorem", {"n": n, **powers}), *more]
            yield from _vandermonde(algebra, gammas, v, high) if shift == 0 else ()
        elif high.sort == "v":
            return
        elif degree == -1:
            yield shift, [("exponential series", {"n": m, "x": x}) for m in moments]
        elif degree == 0 and gammas:
            for u in gammas:
                r = u - lone(v) + shift
                r = algebra.written(r if algebra.region.sign(r) == 1 else r + 1)
                yield shift, [("binomial series", {"n": m, "r": r, "x": x}) for m in moments]
        elif degree == 0:
            yield shift, [("series of log", {"x": x})]
            yield shift, [("zeta(2)", {}), ("zeta(4)", {})]
        if degree in (0, -2) and high.sort == "i":
            root = algebra.written(algebra.sqrt(algebra.absolute(lead)) * (1 - degree // 2))
            names = ("atanh", "atan") if degree == 0 else ("cosh", "sinh", "cos", "sin")
            yield from ((shift, [(f"series of {name}", {"x": root})]) for name in names)


def _vandermonde(
    algebra: Symbolic, gammas: list[Function], v: Kernel, n: Term
) -> Iterator[tuple[int, list[Case]]]:
    k, count = lone(v), algebra(n)
    firsts = [u + k for u in gammas if v not in (u + k).variables]
    seconds = [u - k + count for u in gammas if v not in (u - k).variables]
    for x, y in ((x, y) for x in firsts for y in seconds):
        values = {"n": n, "x": algebra.written(x), "y": algebra.written(y)}
        yield 0, [("Vandermonde's identity", values)]


def _from_series(context: Context, whole: Term, shift: int, used: list[tuple[Term, Case]]) -> Term:
    """Prove `whole = value`, where its terms at k are a combination of series' terms at k - shift."""
    algebra, (f, low, high) = Symbolic(context, whole), whole.args
    start = stated(*used[0][1]).args[0].args[1]
    early = algebra.whole_number(start + shift - low)
    require(early is not None and abs(early) <= MOST_PEELED, "the ranges differ")
    if early and early > 0:
        cut = algebra.tidied(low + (early - 1))
        return context.derive(ranges.splitting, whole=whole, cut=cut, known=False)
    if shift:
        return context.derive(ranges.shifting, whole=whole, offset=term(shift), reflect=False)
    parts, forms = [], []
    for weight, (name, values) in used:
        equation = cited(context, name, **values)
        parts.append((weight, equation.args[0].args[0]))
        forms.append(_restricted(context, equation, ranges.alike_over(whole, parts[-1][1])))
    lemmas = dict.fromkeys(forms)
    linear = context.assuming(*lemmas).derive(ranges.linearity, whole=whole, parts=parts)
    result = equal(whole, replaced(linear.args[1], dict(form.args for form in forms)))
    finish = lambda richer: richer.by_substituting(result, linear, *forms)  # noqa: E731
    require(context.with_lemmas(result, lemmas, finish), "the series do not add up")
    return result


def _restricted(context: Context, equation: Term, part: Term) -> Term:
    """From the value of a sum, prove that of the same sum without a few terms at its ends."""
    (whole, value), algebra = equation.args, Symbolic(context, equation, part)
    if whole == part:
        return equation
    lemmas, rest = [equation], whole
    for place in (2, 1):
        own, end = part.args[place], whole.args[place]
        if own.sort == "i" or algebra(own - end) == 0:
            continue
        cut, richer = own if place == 2 else own - 1, context.assuming(*lemmas)
        lemmas.append(richer.derive(ranges.splitting, whole=rest, cut=cut, known=True))
        require(context.with_lemmas(lemmas[-1], lemmas[:-1]), "the range is not split")
        rest, extra = lemmas[-1].args[1].args[:: 1 if place == 2 else -1]
        lemmas.append(equal(extra, closed_form(context, extra)))
        value -= lemmas[-1].args[1]
    result = equal(part, value)
    order = [f for f in reversed(lemmas) if f.args[1].args[:1] and f.args[1].args[0].op == "sum"]
    require(joined(context, result, *order, *(f for f in lemmas if f not in order)), "it fails")
    return result


@method("sum")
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
    parts = [p for p in unbound_parts(body) if k in p.free and p.sort == "v" and p != body]
    parts = [p for p in dict.fromkeys(parts) if p.op not in ("+", "neg")][:MOST_PEELED]
    options = [algebra(replaced(p, {k: k + 1})) - algebra(p) for p in parts]
    weights = linear_fit(f, options, lambda atom: algebra.holds_variable(atom, k))
    if weights is None:
        return None
    return sum((algebra.written(w) * p for w, p in zip(weights, parts, strict=True) if w != 0), term(0))


@method("sum", "integral", late=True)
def by_kinds(context: Context, whole: Term) -> Term | None:
    """Take each kind of term by itself."""
    x, inside, body = body_of(context, whole)
    algebra = Symbolic(inside, body)
    f, v = algebra.explicit(body, x)
    kinds = [main * rest for main, rest in groups(f, v)]
    if len(kinds) == 1 and whole.op == "integral":
        moving = [atom for atom in f.kernels if v in atom.variables]
        kinds = _summands(f, moving)
    if not 1 < len(kinds) <= MOST_PEELED:
        return None
    parts = [(term(1), function(x, algebra.written(kind))) for kind in kinds]
    with nested("kinds", 2):
        for _, g in parts:
            closed_form(context, ranges.alike_over(whole, g))
    return context.derive(ranges.linearity, whole=whole, parts=parts)


def _summands(f: Function, moving: list[Kernel]) -> list[Function]:
    return [
        math.prod((lone(a) ** p for a, p in zip(moving, powers, strict=True)), start=c) / f.denominator
        for powers, c in f.collect(moving).items()
    ]


@method("product")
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


@method("product")
def by_logarithms(context: Context, whole: Term) -> Term:
    logarithms = function(whole.args[0].args[0], build("log", whole.args[0].args[1]))
    closed_form(context, build("sum", logarithms, *whole.args[1:]))
    return context.derive(ranges.logarithm_of_product, whole=whole)


@method("sum", "product", late=True)
def at_length(context: Context, whole: Term) -> Term | None:
    return written_out(context, whole, 5 * FEW_TERMS)
