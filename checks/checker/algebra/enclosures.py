"""Functions in Arb: balls around values, and Taylor coefficients."""

from collections.abc import Mapping
from typing import Any

from flint import arb, arb_series, ctx, fmpq, fmpq_poly

from ..exceptions import Stuck
from ..workspace import PRECISION
from .functions import Function
from .kernels import WAVES, Kernel, Kind

PRECISIONS = (PRECISION, 4 * PRECISION, 32 * PRECISION)

# Each serves a ball and a power series alike.
_RULES: dict[Kind, Any] = {
    Kind.EXP: lambda u, n: (u / n).exp(),
    Kind.ROOT: lambda u, n: u.sqrt() if n == 2 else (u.log() / n).exp(),
    Kind.SIN: lambda u, n: (u / n).sin(),
    Kind.COS: lambda u, n: (u / n).cos(),
    Kind.LOG: lambda u, _: u.log(),
    Kind.ATAN: lambda u, _: u.atan(),
    Kind.ERFC: lambda u, _: u.erfc(),
    Kind.LOG_GAMMA: lambda u, _: u.lgamma(),
}
# The middle and radius of a ball around all values of each bounded kernel.
_RANGES = {**dict.fromkeys(WAVES, (0, 1)), Kind.ERFC: (1, 1), Kind.ATAN: (0, 2)}


class Values:
    """The values of functions when the variables are given balls or power series."""

    def __init__(self, given: Mapping[Kernel, Any]) -> None:
        self.known = dict(given)

    def __call__(self, f: Function) -> Any:
        try:
            return f.evaluate(self.of_kernel, arb)
        except (ValueError, ZeroDivisionError):  # A power series that may have no inverse.
            return arb.nan()

    def is_analytic(self, f: Function) -> bool:
        """Whether no kernel or quotient meets a point with no value, within the given balls."""
        inner = (atom.argument for atom in f.all_kernels if atom.kind in _RULES)
        return all(self(g).is_finite() for g in (f, *inner))

    def of_kernel(self, atom: Kernel) -> Any:
        if atom not in self.known:
            self.known[atom] = self._compute(atom)
        return self.known[atom]

    def _compute(self, atom: Kernel) -> Any:
        if atom.kind is Kind.PI:
            return arb.pi()
        if atom.kind is Kind.ALGEBRAIC:
            return real_roots(univariate(atom.argument.top))[atom.n]
        inner = self(atom.argument)
        if atom.kind in _RANGES and isinstance(inner, arb) and not inner.is_finite():
            return (
                arb(*_RANGES[atom.kind])
                if all(isinstance(v, arb) for v in self.known.values())
                else inner
            )
        return _RULES[atom.kind](inner, atom.n)


def ball(constant: Function) -> arb:
    return Values({})(constant)


def certain_sign(value: arb) -> int | None:
    return 1 if value > 0 else -1 if value < 0 else None


def sign_at(f: Function, point: Mapping[Kernel, Function]) -> int | None:
    """The sign at an exact point, if some precision shows that the value is not zero."""
    for bits in PRECISIONS:
        with ctx.workprec(bits):
            found = certain_sign(Values({v: ball(point[v]) for v in f.variables})(f))
        if found:
            return found
    return None


def taylor(
    f: Function, v: Kernel, around: arb, order: int, fixed: Mapping[Kernel, arb] | None = None
) -> list[arb]:
    """Balls that hold f, f', f''/2, ... at every point of a ball."""
    given = {**(fixed or {}), v: arb_series([around, 1], prec=order + 1)}
    return series_coefficients(Values(given)(f), order)


def series_coefficients(series: arb_series | arb, order: int) -> list[arb]:
    if isinstance(series, arb) or series.prec <= order:
        return [arb.nan()] * (order + 1)
    found = series.coeffs()
    # Arb takes the derivatives of a logarithm where the logarithm itself is not real.
    if not all(value.is_finite() for value in found):
        return [arb.nan()] * (order + 1)
    return [*found, *[arb(0)] * (order + 1)][: order + 1]


def univariate(polynomial: Any) -> fmpq_poly:
    """A multivariate polynomial that uses at most one of its variables."""
    coefficients = [fmpq(0)] * (int(polynomial.total_degree()) + 1)
    for powers, coefficient in polynomial.terms():
        coefficients[int(sum(powers))] = coefficient
    return fmpq_poly(coefficients)


def real_roots(polynomial: fmpq_poly) -> list[arb]:
    """Disjoint balls around the distinct real roots, from left to right."""
    squarefree: Any = polynomial // polynomial.gcd(polynomial.derivative())
    roots = [root.real for root, _ in squarefree.complex_roots() if root.imag.is_zero()]
    return sorted(roots, key=arb.mid)


def dyadic(value: arb) -> fmpq:
    """The midpoint of a ball."""
    if not value.is_finite() or abs(value.mid().man_exp()[1]) > PRECISIONS[-1]:
        raise Stuck("a number is out of range")
    mantissa, exponent = value.mid().man_exp()
    return mantissa * fmpq(2) ** int(exponent)


def simplest_between(low: fmpq, high: fmpq) -> fmpq:
    """The fraction with the smallest terms in a closed interval, by continued fractions."""
    if low <= 0 <= high:
        return fmpq(0)
    if high < 0:
        return -simplest_between(-high, -low)
    wholes = []
    while low.ceil() > high:
        wholes.append(low.floor())
        low, high = 1 / (high - wholes[-1]), 1 / (low - wholes[-1])
    result = fmpq(low.ceil())
    for whole in reversed(wholes):
        result = whole + 1 / result
    return result


def rationals_around(value: arb) -> tuple[fmpq, fmpq]:
    """Simple fractions just below and just above a ball."""
    low, high = dyadic(value.lower()), dyadic(value.upper())
    slack = (1 + abs(low) + abs(high)) / 10**9
    below = simplest_between(low - 2 * slack, low - slack)
    return below, simplest_between(high + slack, high + 2 * slack)
