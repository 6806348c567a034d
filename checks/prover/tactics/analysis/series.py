"""Sums that are classical series, perhaps shifted or without a few terms."""

from collections.abc import Iterator
from contextlib import suppress

from ....checker.algebra.functions import Function, lone
from ....checker.algebra.kernels import Kernel, Kind
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import at
from ....checker.language.terms import Term, equal, symbol, term
from ....checker.rules import ranges
from .closed_forms import body_of, closed_form
from .context import Context, nested
from .joining import joined
from .primitives import groups
from .symbolic import Symbolic, linear_fit
from .theorems import Case, by_linearity, cited, stated

HIGHEST_MOMENT = 4
MOST_PEELED = 8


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
                used = [
                    (algebra.written(w), c) for w, c in zip(weights, cases, strict=True) if w != 0
                ]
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
            yield shift, [("odd terms of zeta(2)", {})]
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
    """Prove `whole = value`, where its term at k combines those of some series at k - shift."""
    algebra, low = Symbolic(context, whole), whole.args[1]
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
    return by_linearity(context, whole, parts, forms)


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
