"""Derivatives, and Taylor's theorem.

derivative(f, x at a) is the ordinary, two-sided derivative, so f needs values all around a.
A function is *smooth* at a point if it has derivatives of every order all around that point.
"""

import math

from ..exceptions import require
from ..language.parsing import read_term
from ..language.substitution import at, fresh, replaced
from ..language.terms import Term, build, conjuncts, equal, for_all, has_value, symbol, term
from .derivations import Premises, derivation

HIGHEST_ORDER = 8

# Each function is smooth wherever both it and this formula for its derivative have a value.
_SLOPES = {
    "sqrt": "1/(2*sqrt(u))", "exp": "exp(u)", "lambertw": "exp(-lambertw(u))/(1 + lambertw(u))",
    "log": "1/u", "log2": "1/(u*log(2))", "log10": "1/(u*log(10))",
    "abs": "u/abs(u)", "sign": "0/u", "floor": "0/(u - floor(u))", "ceil": "0/(u - floor(u))",
    "erf": "2*exp(-u^2)/sqrt(pi)", "erfc": "-2*exp(-u^2)/sqrt(pi)", "neg": "-1",
    "sin": "cos(u)", "cos": "-sin(u)", "tan": "1/cos(u)^2", "cot": "-1/sin(u)^2",
    "sec": "sin(u)/cos(u)^2", "csc": "-cos(u)/sin(u)^2",
    "sinh": "cosh(u)", "cosh": "sinh(u)", "tanh": "1/cosh(u)^2", "coth": "-1/sinh(u)^2",
    "sech": "-sinh(u)/cosh(u)^2", "csch": "-cosh(u)/sinh(u)^2",
    "asin": "1/sqrt(1 - u^2)", "acos": "-1/sqrt(1 - u^2)", "atan": "1/(1 + u^2)",
    "asinh": "1/sqrt(u^2 + 1)", "acosh": "1/sqrt(u^2 - 1)", "atanh": "1/(1 - u^2)",
}  # fmt: skip
_ZERO, _ONE = term(0), term(1)


def differentiated(premises: Premises, value: Term, x: Term) -> Term:
    """The derivative of a term in a variable, with the premises that make the term smooth in it."""
    slope, conditions = _differentiated(value, x)
    premises.need_values(value)
    premises.need(*conditions)
    return slope


def _differentiated(value: Term, x: Term) -> tuple[Term, list[Term]]:
    """The derivative, and conditions under which a term that has a value is smooth."""
    conditions: list[Term] = []

    def slope(t: Term) -> Term:
        if x not in t.free or t == x:
            return _ONE if t == x else _ZERO
        if t.op in _SLOPES:
            outer = replaced(read_term(_SLOPES[t.op]), {symbol("u"): t.args[0]})
            conditions.extend([] if t.op in ("neg", "exp") else [has_value(outer)])
            return _times(outer, slope(t.args[0]))
        match t.op, t.args:
            case "+", parts:
                return _plus(*map(slope, parts))
            case "*", parts:
                others = (parts[:i] + parts[i + 1 :] for i in range(len(parts)))
                return _plus(*(_times(slope(p), *o) for p, o in zip(parts, others, strict=True)))
            case "/", (u, v):
                return _plus(_times(slope(u), 1 / v), _times(slope(v), -u / v**2))
            case "^" | "pow", (u, n) if n.op == "number" and n.label.q == 1 and n.label >= 1:
                return _times(n, u ** (n.label - 1) if n.label > 1 else _ONE, slope(u))
            case "^" | "pow", (u, v):
                conditions.append(u > 0 if x in v.free else build("!=", u, 0))
                return _times(t, _plus(_times(slope(v), build("log", u)), _times(slope(u), v / u)))
            case "logbase", (u, base):
                return slope(build("log", u) / build("log", base))
            case "min" | "max", (u, v):
                gap = build("abs", u - v)
                return slope((u + v + (gap if t.op == "max" else -gap)) / 2)
            case "derivative", (f, point):
                y = fresh(f.args[0], t.free)
                inner, needed = _differentiated(at(f, y), y)
                conditions.extend(replaced(c, {y: point}) for c in (has_value(at(f, y)), *needed))
                slope(point + at(f, point))  # For its conditions.
                return slope(replaced(inner, {y: point}))
            case "sum" | "integral", (f, low, high):
                return under_the_sign(t, f, low, high)
        require(False, f"{t.op} is not differentiated")
        return t

    def under_the_sign(t: Term, f: Term, low: Term, high: Term) -> Term:
        """Leibniz's rule, where the integrand is smooth on a closed, bounded range."""
        y = fresh(f.args[0], t.free)
        body, parts = at(f, y), []
        require(t.op == "integral" or x not in low.free | high.free, "an end of a sum moves")
        along = [has_value(body), *(_differentiated(body, y)[1] if t.op == "integral" else [])]
        for end, direction in ((low, -1), (high, 1)):
            if x in end.free:
                conditions.extend(replaced(c, {y: end}) for c in along)
                parts.append(_times(term(direction), at(f, end), slope(end)))
        if x in f.free:
            require(low.sort == high.sort == "v", "the range is not bounded")
            inner, across = _differentiated(body, x)
            span = (low <= y, y <= high, *([build("integer", y)] if t.op == "sum" else []))
            conditions.append(for_all([y], span, build("and", *along, *across)))
            conditions.extend([low <= high] if t.op == "integral" else [])
            parts.append(build(t.op, build("lambda", y, inner), low, high))
        return _plus(*parts)

    return slope(value), conditions


def _plus(*parts: Term) -> Term:
    kept = [part for part in parts if part != _ZERO] or [_ZERO]
    return build("+", *kept) if kept[1:] else kept[0]


def _times(*parts: Term) -> Term:
    kept = [part for part in parts if part != _ONE] or [_ONE]
    return _ZERO if _ZERO in kept else build("*", *kept) if kept[1:] else kept[0]


@derivation
def differentiation(premises: Premises, whole: Term) -> Term:
    """derivative(f, x at a) is what the rules of calculus give, from f being smooth at a."""
    require(whole.op == "derivative", "that is no derivative")
    f, point = whole.args
    x = premises.new_variable(f)
    slope, conditions = _differentiated(at(f, x), x)
    premises.need_values(point, at(f, point))
    premises.need(*(replaced(condition, {x: point}) for condition in conditions))
    return equal(whole, replaced(slope, {x: point}))


@derivation
def taylor_bound(premises: Premises, f: Term, span: Term, start: Term, end: Term, n: int) -> Term:
    """f(end) is at least its Taylor polynomial of degree n - 1 around the start.

    From: both points lie in the span, which is a list of bounds on its variable; f is smooth with
    its n-th derivative at least 0 throughout the span; and start <= end if n is odd. For n = 1 this
    says that f increases, and for n = 2 that a convex function lies above its tangents.
    """
    require(1 <= n <= HIGHEST_ORDER, "the order is out of range")
    x = premises.new_variable(f)
    for bound in conjuncts(at(span, x)):
        is_bound = bound.op in ("<", "<=", ">", ">=") and bound.args[0] == x
        require(is_bound and x not in bound.args[1].free, "the span is no interval")
    premises.need_values(start, end)
    premises.need(at(span, start), at(span, end), *([start <= end] if n % 2 else []))
    inside, slope, parts = premises.on(x, at(span, x)), at(f, x), []
    for order in range(n):
        weight = (end - start) ** order / math.factorial(order) if order else _ONE
        parts.append(_times(replaced(slope, {x: start}), weight))
        slope = differentiated(inside, slope, x)
    inside.need(slope >= 0)
    return at(f, end) >= _plus(*parts)
