"""SymPy's functions and constants on Arb's balls, with repairs where Arb's own lose every bit."""

import math
from collections.abc import Callable
from functools import reduce

import sympy
from flint import arb, ctx


def power(base: arb, exponent: arb) -> arb:
    """base ** exponent. Arb's own gives NaN for whole powers of a ball that contains zero."""
    whole = exponent.unique_fmpz() if exponent.is_exact() else None
    if whole is None or whole <= 0 or not base.contains(0) or not base.is_finite():
        return base**exponent
    ends = (base.lower() ** whole).union(base.upper() ** whole)
    return ends.union(arb(0))


def _erfc(z: arb) -> arb:
    """Arb's erfc is tight far out only at exact numbers. It is monotone, so the ends suffice."""
    return z.lower().erfc().union(z.upper().erfc()) if z > 8 else z.erfc()


def normal_tail(t: arb) -> arb:
    """The probability that a standard normal exceeds t."""
    return _erfc(t / arb(2).sqrt()) / 2


def _incomplete_beta(a: arb, b: arb, x: arb) -> arb:
    """The regularised incomplete beta function I_x(a, b). Arb's own fails or stalls for a large a.

    There it is summed by DLMF 8.17.7 and 8.17.8, from whichever end of (0, 1) is quicker.
    """
    if x.is_zero() or x == 1:
        return x if a > 0 and b > 0 else arb.nan()
    if not (a > 4 * ctx.prec and 0 < b < 1):
        return x.beta_lower(a, b, regularized=1)
    if not 0 < x < 1:
        return arb.nan()
    y = 1 - x
    scale = (a * x.log() + b * y.log() + (a + b).lgamma() - a.lgamma() - b.lgamma()).exp()
    if (a * y / x).mid() > ctx.prec:
        return scale / (a * y) * _alternating_sum(lambda k: (k + 1 - b) / (a + 1 + k) * x / y)
    return 1 - scale / b * _positive_sum(lambda k: (a + b + k) / (b + 1 + k) * y)


def _alternating_sum(ratio: Callable[[int], arb]) -> arb:
    """1 − r₀ + r₀r₁ − …, for a Stieltjes series: the first omitted term bounds the remainder."""
    total, term, small = arb(0), arb(1), arb(2) ** -ctx.prec
    for k in range(ctx.prec):
        if abs(term) < small:
            break
        total, term = total + term, -term * ratio(k)
    return total.union(total + term)


def _positive_sum(ratio: Callable[[int], arb]) -> arb:
    """1 + r₀ + r₀r₁ + …, for falling ratios: once they are below ½, a term bounds all after it."""
    total, term, small = arb(0), arb(1), arb(2) ** -ctx.prec
    for k in range(8 * ctx.prec):
        step = ratio(k)
        if 2 * step < 1 and term < small * total:
            return total.union(total + 2 * term)
        total, term = total + term, term * step
    return arb.nan()


_NAMED_ALIKE = "exp log sin cos tan cot sec csc sinh cosh tanh coth sech csch asin acos atan"
_NAMED_ALIKE += " asinh acosh atanh erf gamma floor"

FUNCTIONS: dict[type, Callable[..., arb]] = {
    **{getattr(sympy, name): getattr(arb, name) for name in _NAMED_ALIKE.split()},
    sympy.Add: lambda *terms: sum(terms, arb(0)),
    sympy.Mul: lambda *factors: math.prod(factors, start=arb(1)),
    sympy.Pow: power,
    sympy.log: lambda value, base=None: value.log() if base is None else value.log() / base.log(),
    sympy.Abs: lambda value: abs(value),
    sympy.Min: lambda *values: reduce(arb.min, values),
    sympy.Max: lambda *values: reduce(arb.max, values),
    sympy.ceiling: arb.ceil,
    sympy.sign: lambda value: arb.nan() if value.is_nan() else value.sgn(),
    sympy.erfc: _erfc,
    sympy.loggamma: arb.lgamma,
    sympy.factorial: lambda n: (n + 1).gamma(),
    sympy.binomial: lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
    sympy.betainc_regularized: lambda a, b, low, high: (
        _incomplete_beta(a, b, high) - _incomplete_beta(a, b, low)
    ),
    sympy.chebyshevt: lambda degree, w: w.chebyshev_t(degree),
    sympy.chebyshevu: lambda degree, w: w.chebyshev_u(degree),
}

SLOW_FUNCTIONS = (
    sympy.erf,
    sympy.erfc,
    sympy.gamma,
    sympy.loggamma,
    sympy.factorial,
    sympy.binomial,
    sympy.betainc_regularized,
    sympy.chebyshevt,
    sympy.chebyshevu,
)
"""The functions that can take minutes at a million bits."""

CONSTANTS: dict[sympy.Basic, Callable[[], arb]] = {
    sympy.pi: arb.pi,
    sympy.E: arb.const_e,
    sympy.EulerGamma: arb.const_euler,
    sympy.Catalan: arb.const_catalan,
    sympy.GoldenRatio: lambda: (1 + arb(5).sqrt()) / 2,
    sympy.oo: arb.pos_inf,
    -sympy.oo: arb.neg_inf,
    sympy.nan: arb.nan,
    sympy.zoo: arb.nan,
    sympy.I: arb.nan,
}
