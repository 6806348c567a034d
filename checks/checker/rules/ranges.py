"""Sums, products and integrals.

A sum or product runs over the integers from a to b. Its ends must be whole or infinite, and each of
its terms must have a value. It is 0, or 1, when b < a. With an infinite end it is the limit of its
partial sums or products, and with two it must converge at each.

An integral is an improper Riemann integral: finitely many points cut the range into open intervals,
and on each the integrand is continuous and its integral converges at both ends. So there are no
principal values. Exchanging the ends changes the sign.
"""

from ..exceptions import require
from ..language.substitution import at
from ..language.terms import PI, TRUE, Term, build, equal, has_value, term
from .derivations import Premises, derivation
from .derivatives import differentiated

DISCRETE = ("sum", "product")
MOST_TERMS = 200


def within(whole: Term, x: Term) -> list[Term]:
    """The formulas which say that x lies in the range of a sum, an integral or the like."""
    _, low, high = whole.args
    lower, upper = (">=", "<=") if whole.op in DISCRETE else (">", "<")
    bounds = [build(sign, x, end) for sign, end in ((lower, low), (upper, high)) if end.sort == "v"]
    return [build("integer", x), *bounds] if whole.op in DISCRETE else bounds


def ordered(low: Term, sign: str, high: Term, slack: int = 0) -> Term:
    """That one end is below another plus some slack, where either may be infinite."""
    require(low.op != "inf" and high.op != "-inf", "the range is reversed")
    if "i" in (low.sort, high.sort):
        return TRUE
    return build(sign, low, high + slack if slack else high)


def entered(premises: Premises, whole: Term, *kinds: str) -> tuple[Term, Premises]:
    """A new variable, and the place for premises that hold at every point of the range.

    The ends are shown to be whole for a sum or product, and else to be in order.
    """
    require(whole.op in (kinds or (*DISCRETE, "integral")), "the rule is not for such a term")
    f, low, high = whole.args
    in_order = ordered(low, "<=" if whole.op == "integral" else "<", high)
    ends = [end for end in (low, high) if end.sort == "v"]
    premises.need_values(*ends)
    premises.need(*([build("integer", e) for e in ends] if whole.op in DISCRETE else [in_order]))
    x = premises.new_variable(f)
    return x, premises.on(x, *within(whole, x))


def alike_over(whole: Term, f: Term) -> Term:
    """The sum, product or integral of another function over the same range."""
    return build(whole.op, f, *whole.args[1:])


def toward(f: Term, x: Term, end: Term, side: str) -> Term:
    """The limit of a lambda at an end, which x approaches from above (">") or below ("<")."""
    return build(
        "limit", f, end, build("lambda", x, build(side, x, end) if end.sort == "v" else TRUE)
    )


@derivation
def linearity(premises: Premises, whole: Term, parts: list[tuple[Term, Term]]) -> Term:
    """The sum or integral of f is c*G + ..., for pairs (c, g) where G is that of g.

    From f = c*g + ... throughout the range, and values for c*G and the rest.
    """
    x, inside = entered(premises, whole, "sum", "integral")
    totals = [weight * alike_over(whole, g) for weight, g in parts]
    premises.need_values(*(t for weight, g in parts for t in (weight, alike_over(whole, g))))
    inside.need(equal(at(whole.args[0], x), sum((c * at(g, x) for c, g in parts), term(0))))
    return equal(whole, sum(totals[1:], totals[0]) if totals else 0)


@derivation
def comparison(premises: Premises, whole: Term, larger: Term, strict: bool) -> Term:
    """The sum, product or integral of f is at most that of g, or less.

    From values for both, and f <= g throughout the range. Less needs f < g and a range that is not
    empty. A product needs f >= 0, and is never shown to be less.
    """
    x, inside = entered(premises, whole)
    f, low, high = whole.args
    sign, other = "<" if strict else "<=", alike_over(whole, larger)
    premises.need_values(whole, other)
    inside.need(build(sign, at(f, x), at(larger, x)))
    if whole.op == "product":
        require(not strict, "products are not compared strictly")
        inside.need(at(f, x) >= 0)
    if strict:
        premises.need(ordered(low, "<=" if whole.op == "sum" else "<", high))
    return build(sign, whole, other)


@derivation
def convergence(premises: Premises, whole: Term, bound: Term | None) -> Term:
    """A sum, product or integral has a value.

    With no bound, from finite ends and a value of f throughout the range. An integrand must be
    smooth there and at the ends. With a bound g, from |f| <= g throughout the range, a value for
    the sum or integral of g, and an integrand that is smooth within the range.
    """
    x, inside = entered(premises, whole)
    f, low, high = whole.args
    if bound is None:
        require(low.sort == high.sort == "v", "an end is infinite")
        inside = inside if whole.op in DISCRETE else premises.on(x, x >= low, x <= high)
        inside.need_values(at(f, x))
    else:
        require(whole.op != "product", "a bound does not make a product converge")
        premises.need_values(alike_over(whole, bound))
        inside.need(at(f, x) <= at(bound, x), -at(f, x) <= at(bound, x))
    if whole.op == "integral":
        differentiated(inside, at(f, x), x)
    return has_value(whole)


@derivation
def splitting(premises: Premises, whole: Term, cut: Term, known: bool) -> Term:
    """The whole is the part up to a cut, and the part after it.

    From values for both parts or, if it is `known` and no product, for the whole.
    The cut lies between the ends. For a sum or product it may also be just below the first.
    """
    entered(premises, whole)
    f, low, high = whole.args
    step = int(whole.op in DISCRETE)
    first, second = build(whole.op, f, low, cut), build(whole.op, f, cut + 1 if step else cut, high)
    premises.need(ordered(low, "<=", cut, step), cut <= cut if high.sort == "i" else cut <= high)
    premises.need(*([build("integer", cut)] if step else []))
    premises.need_values(*([whole] if known and whole.op != "product" else [first, second]))
    return equal(whole, first * second if whole.op == "product" else first + second)


@derivation
def writing_out(premises: Premises, whole: Term, count: int) -> Term:
    """A sum or product is its terms written out, from their number and their values.

    One with no terms needs b < a, and an integral that is 0 in this way needs b = a.
    """
    entered(premises, whole)
    f, low, high = whole.args
    require(0 <= count <= (MOST_TERMS if whole.op in DISCRETE else 0), "there are too many terms")
    empty = high < low if whole.op in DISCRETE else equal(high, low)
    premises.need(equal(high, low + (count - 1)) if count else empty)
    places = [term(low.label + i) if low.op == "number" else low + i for i in range(1, count)]
    parts = [at(f, place) for place in [low, *places][:count]]
    premises.need_values(*parts)
    op, unit = ("*", 1) if whole.op == "product" else ("+", 0)
    return equal(whole, build(op, *parts) if count > 1 else parts[0] if count else unit)


@derivation
def telescoping(premises: Premises, whole: Term, partial: Term) -> Term:
    """A sum is F(b + 1) - F(a), from f(k) = F(k + 1) - F(k) throughout the range.

    A product is F(b + 1)/F(a), from f(k)*F(k) = F(k + 1). Both need a <= b + 1, and a value for the
    result. F(inf) stands for the limit of F along the integers.
    """
    k, inside = entered(premises, whole, *DISCRETE)
    f, low, high = whole.args
    premises.need(ordered(low, "<=", high, 1))
    if high.sort == "i":
        last = build("limit", partial, high, build("lambda", k, build("integer", k)))
    else:
        last = at(partial, high + 1)
    if whole.op == "sum":
        step, total = at(partial, k) + at(f, k), last - at(partial, low)
    else:
        step, total = at(partial, k) * at(f, k), last / at(partial, low)
    inside.need(equal(step, at(partial, k + 1)))
    premises.need_values(total)
    return equal(whole, total)


@derivation
def antiderivative(premises: Premises, whole: Term, primitive: Term) -> Term:
    """An integral is the limit of F at b less that at a, each from within the range.

    From a < b, values for both limits, and F being smooth with derivative f throughout the range.
    """
    x, inside = entered(premises, whole, "integral")
    f, low, high = whole.args
    premises.need(ordered(low, "<", high))
    inside.need(equal(differentiated(inside, at(primitive, x), x), at(f, x)))
    last, first = toward(primitive, x, high, "<"), toward(primitive, x, low, ">")
    premises.need_values(last, first)
    return equal(whole, last - first)


@derivation
def shifting(premises: Premises, whole: Term, offset: Term, reflect: bool) -> Term:
    """A sum or product is that of f(c + j), or of f(c - j), over the matching range of j.

    From c being whole, and a value for the result.
    """
    j, _ = entered(premises, whole, *DISCRETE)
    f, low, high = whole.args
    premises.need(build("integer", offset))
    if reflect:
        turned = {"inf": build("-inf"), "-inf": build("inf")}
        ends = [turned.get(end.op) or offset - end for end in (high, low)]
    else:
        ends = [end if end.sort == "i" else end - offset for end in (low, high)]
    shifted = build(whole.op, build("lambda", j, at(f, offset + (-j if reflect else j))), *ends)
    premises.need_values(shifted)
    return equal(whole, shifted)


@derivation
def change_of_variable(premises: Premises, whole: Term, image: Term, rising: bool) -> Term:
    """An integral is that of f(g(t))*|g'(t)|, where `image` is the integral of g over t's range.

    From a value for the result, ends in strict order, g being smooth with a derivative of one sign
    throughout its range, and g tending to the two ends of the first integral.
    """
    entered(premises, whole, "integral")
    t, inside = entered(premises, image, "integral")
    (f, low, high), (g, first, last) = whole.args, image.args
    premises.need(ordered(first, "<", last))
    slope = differentiated(inside, at(g, t), t)
    size = slope if rising else -slope
    inside.need(size > 0)
    # Through the arctangent, an infinite limit is a finite one.
    angle = build("lambda", t, build("atan", at(g, t)))
    targets = (low, high) if rising else (high, low)
    for end, side, target in zip((first, last), "><", targets, strict=True):
        infinite = {"inf": PI / 2, "-inf": -PI / 2}.get(target.op)
        premises.need(equal(toward(angle if infinite else g, t, end, side), infinite or target))
    changed = alike_over(image, build("lambda", t, at(f, at(g, t)) * size))
    premises.need_values(changed)
    return equal(whole, changed)


@derivation
def reversal(premises: Premises, whole: Term) -> Term:
    """An integral is minus the one with its ends exchanged, from a value for that."""
    require(whole.op == "integral", "that is no integral")
    f, low, high = whole.args
    premises.need_values(build("integral", f, high, low))
    return equal(whole, -build("integral", f, high, low))


@derivation
def logarithm_of_product(premises: Premises, whole: Term) -> Term:
    """A product is the exponential of the sum of its logarithms, from a value for that sum."""
    require(whole.op == "product", "that is no product")
    f, low, high = whole.args
    logarithms = build("sum", build("lambda", f.args[0], build("log", f.args[1])), low, high)
    premises.need_values(logarithms)
    return equal(whole, build("exp", logarithms))
