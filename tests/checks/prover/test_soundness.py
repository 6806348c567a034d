"""Random claims, each with a bound that is nearly tight, against mpmath."""

from fractions import Fraction

import mpmath
import sympy
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from alignlimits.checks import check

DIGITS = 80
SHARES = [Fraction(k, 16) for k in range(1, 16)] + [Fraction(1, 10**k) for k in (2, 3, 6)]
SHARES += [1 - Fraction(1, 10**k) for k in (2, 3, 6)]
RANGES = [(0, 1), (-1, 1), (1, 3), (-2, 0)]
UNARY = {
    "log": mpmath.log,
    "exp": mpmath.exp,
    "sqrt": mpmath.sqrt,
    "sin": mpmath.sin,
    "cos": mpmath.cos,
    "atan": mpmath.atan,
    "tanh": mpmath.tanh,
    "abs": abs,
}
BINARY = {"+": mpmath.fadd, "-": mpmath.fsub, "*": mpmath.fmul, "/": mpmath.fdiv}

trees = st.recursive(
    st.sampled_from(["x", "x", "y", "1", "2"]),
    lambda inner: (
        st.tuples(st.sampled_from(list(UNARY)), inner)
        | st.tuples(st.sampled_from(list(BINARY)), inner, inner)
    ),
    max_leaves=4,
)


def typed(tree):
    if isinstance(tree, str):
        return tree
    name, *parts = tree
    return f"{name}({typed(parts[0])})" if name in UNARY else f"({name.join(map(typed, parts))})"


def value(tree, point):
    """NaN where the expression is not real."""
    if isinstance(tree, str):
        return point[tree] if tree in point else mpmath.mpf(tree)
    name, *parts = tree
    arguments = [value(part, point) for part in parts]
    assume(not any(abs(argument) > 1e7 for argument in arguments))
    try:
        result = (UNARY | BINARY)[name](*arguments)
    except ZeroDivisionError:
        return mpmath.nan
    return result if isinstance(result, mpmath.mpf) and mpmath.isfinite(result) else mpmath.nan


def along(ends):
    low, high = ends
    return [low + (high - low) * mpmath.mpf(s.numerator) / s.denominator for s in SHARES]


@settings(
    derandomize=True, deadline=None, max_examples=120, suppress_health_check=list(HealthCheck)
)
@given(
    trees,
    st.sampled_from(RANGES),
    st.sampled_from(RANGES),
    st.sampled_from([1, -1]),
    st.integers(-1, 1),
)
def test_samples_never_break_a_proof_and_witnesses_break_the_claim(tree, xs, ys, side, slack):
    with mpmath.workdps(DIGITS):
        values = [side * value(tree, {"x": x, "y": y}) for x in along(xs) for y in along(ys)[::2]]
        defined = [v for v in values if not mpmath.isnan(v)]
        assume(defined and max(map(abs, defined)) < 1e7)
        bound = int(mpmath.nint(1000 * min(defined))) + slack
        where = [f"{xs[0]} < x < {xs[1]}", f"{ys[0]} < y < {ys[1]}"]
        evidence = check(f"{side} * {typed(tree)} >= {bound}/1000", where, timeout=1)
        if evidence.verdict == "proved":
            assert all(v >= mpmath.mpf(bound) / 1000 - 1e-60 for v in values)
        if evidence.verdict == "refuted":
            exact = {name: sympy.sympify(text) for name, text in evidence.witness.items()}
            assert xs[0] < exact["x"] < xs[1] and ys[0] < exact["y"] < ys[1]
            point = {name: mpmath.mpf(number.evalf(DIGITS)) for name, number in exact.items()}
            assert side * value(tree, point) < mpmath.mpf(bound) / 1000 + 1e-60
