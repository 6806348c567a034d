"""SymPy's functions on exact numbers, each by an identity that holds wherever it is real."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

import sympy
from flint import arb

from .algebra import (
    ONE,
    ZERO,
    Algebra,
    Exact,
    UnsettledError,
    add,
    as_rational,
    ball_of,
    rational,
    scaled,
    whole_part,
)
from .functions import FUNCTIONS

_HALF = Fraction(1, 2)
_SQUARED_SINES: dict[Fraction | int, Fraction | int] = {
    0: 0,
    30: _HALF / 2,
    45: _HALF,
    60: 3 * _HALF / 2,
    90: 1,
}
_LARGEST_DEGREE = 200
_LARGEST_FACTORIAL = 5_000


class Identities(Algebra):
    """Algebra with a method for each function that has an identity, named after the function."""

    def apply(self, function: type, *operands: Exact) -> Exact:
        """The function's value: by an identity if there is one, and otherwise as a new atom."""
        identity: Callable[..., Exact | None] | None = getattr(
            self, f"_{function.__name__.lower()}", None
        )
        value = identity(*operands) if identity else None
        if value is not None:
            return value
        operands = tuple(map(self.plainest, operands))
        ball = FUNCTIONS[function](*map(ball_of, operands))
        if ball.is_exact() and abs(ball) <= 1 and ball.is_integer():
            return rational(whole_part(ball))
        return self.opaque((function, operands), ball)

    def constant(self, name: sympy.Basic, ball: arb) -> Exact:
        """The constant that has that name and lies in that ball."""
        if name is sympy.GoldenRatio:
            return scaled(add(ONE, self.power(rational(5), _HALF)), _HALF)
        return self.exp(ONE) if name is sympy.E else self.opaque(name, ball)

    def _add(self, *terms: Exact) -> Exact:
        return add(*terms)

    def _mul(self, *factors: Exact) -> Exact:
        return self.times(*factors)

    def _pow(self, base: Exact, exponent: Exact) -> Exact:
        ratio = self._ratio(exponent)
        if ratio is not None:
            return self.power(base, ratio)
        if self.sign(base) == 0 and self.sign(exponent) > 0:
            return ZERO
        return self.exp(self.times(exponent, self.log(base)))

    def _exp(self, x: Exact) -> Exact:
        return self.exp(x)

    def _log(self, x: Exact, base: Exact | None = None) -> Exact:
        return self.log(x) if base is None else self._over(self.log(x), self.log(base))

    def _abs(self, x: Exact) -> Exact:
        return scaled(x, self.sign(x))

    def _sign(self, x: Exact) -> Exact:
        return rational(self.sign(x))

    def _max(self, *values: Exact) -> Exact:
        return reduce(lambda x, y: x if self.sign(_minus(x, y)) >= 0 else y, values)

    def _min(self, *values: Exact) -> Exact:
        return reduce(lambda x, y: x if self.sign(_minus(x, y)) <= 0 else y, values)

    def _floor(self, x: Exact) -> Exact:
        if (ratio := as_rational(x)) is not None:
            return rational(math.floor(ratio))
        ball = ball_of(x)
        whole = whole_part(ball + 0.5) if abs(ball) < 2**4096 else None
        if whole is None or not abs(ball - whole) < 1:
            raise UnsettledError
        nearest = rational(whole)
        return _minus(nearest, ONE) if self.sign(_minus(x, nearest)) < 0 else nearest

    def _ceiling(self, x: Exact) -> Exact:
        return scaled(self._floor(scaled(x, -1)), -1)

    def _sinh(self, x: Exact) -> Exact:
        return scaled(_minus(self.exp(x), self.exp(scaled(x, -1))), _HALF)

    def _cosh(self, x: Exact) -> Exact:
        return scaled(add(self.exp(x), self.exp(scaled(x, -1))), _HALF)

    def _tanh(self, x: Exact) -> Exact:
        return self._over(self._sinh(x), self._cosh(x))

    def _coth(self, x: Exact) -> Exact:
        return self._over(self._cosh(x), self._sinh(x))

    def _asinh(self, x: Exact) -> Exact:
        return self.log(add(x, self.power(add(self.times(x, x), ONE), _HALF)))

    def _acosh(self, x: Exact) -> Exact:
        return self.log(add(x, self.power(_minus(self.times(x, x), ONE), _HALF)))

    def _atanh(self, x: Exact) -> Exact:
        return scaled(_minus(self.log(add(ONE, x)), self.log(_minus(ONE, x))), _HALF)

    def _erf(self, x: Exact) -> Exact:
        return _minus(ONE, self.apply(sympy.erfc, x))

    def _cos(self, x: Exact) -> Exact:
        """±√(1 − sin²x), so that only sines become atoms."""
        if self._ratio(self._over(x, self._pi())) is not None:
            return self._sin(add(x, scaled(self._pi(), _HALF)))
        ball, sine = ball_of(x).cos(), self._sin(x)
        if ball.contains(0):
            raise UnsettledError
        root = self.power(_minus(ONE, self.times(sine, sine)), _HALF)
        return root if ball > 0 else scaled(root, -1)

    def _sin(self, x: Exact) -> Exact:
        sign, angle = self.sign(x), self._ratio(self._over(x, self._pi()))
        if angle is None:
            size = self.plainest(scaled(x, sign))
            return scaled(self.opaque((sympy.sin, size), ball_of(size).sin()), sign)
        sign, angle = (1 if angle % 2 < 1 else -1), min(angle % 1, -angle % 1)
        if 180 * angle in _SQUARED_SINES:
            return scaled(self.power(rational(_SQUARED_SINES[180 * angle]), _HALF), sign)
        size = scaled(self._pi(), angle)
        return scaled(self.opaque((sympy.sin, size), ball_of(size).sin()), sign)

    def _tan(self, x: Exact) -> Exact:
        return self._over(self._sin(x), self._cos(x))

    def _cot(self, x: Exact) -> Exact:
        return self._over(self._cos(x), self._sin(x))

    def _factorial(self, n: Exact) -> Exact | None:
        whole = self._whole(n, _LARGEST_FACTORIAL)
        return (
            self.apply(sympy.gamma, add(n, ONE))
            if whole is None
            else rational(math.factorial(whole))
        )

    def _gamma(self, x: Exact) -> Exact | None:
        whole = self._whole(_minus(x, ONE), _LARGEST_FACTORIAL)
        return None if whole is None else rational(math.factorial(whole))

    def _loggamma(self, x: Exact) -> Exact | None:
        return self.log(self.apply(sympy.gamma, x)) if self.sign(x) > 0 else None

    def _binomial(self, n: Exact, k: Exact) -> Exact | None:
        top, bottom = self._whole(n, 2**64), self._whole(k, _LARGEST_FACTORIAL)
        return None if top is None or bottom is None else rational(math.comb(top, bottom))

    def _chebyshevt(self, degree: Exact, w: Exact) -> Exact | None:
        return self._chebyshev(degree, w, w)

    def _chebyshevu(self, degree: Exact, w: Exact) -> Exact | None:
        return self._chebyshev(degree, w, scaled(w, 2))

    def _chebyshev(self, degree: Exact, w: Exact, first: Exact) -> Exact | None:
        count, this, following = self._whole(degree, _LARGEST_DEGREE), ONE, first
        for _ in range(count or 0):
            this, following = following, _minus(scaled(self.times(w, following), 2), this)
        return None if count is None else this

    def _pi(self) -> Exact:
        return self.opaque(sympy.pi, arb.pi())

    def _over(self, top: Exact, bottom: Exact) -> Exact:
        return self.times(top, self.power(bottom, -1))

    def _ratio(self, x: Exact) -> Fraction | None:
        return as_rational(self.plainest(x))

    def _whole(self, x: Exact, most: int) -> int | None:
        ratio = self._ratio(x)
        return int(ratio) if ratio is not None and ratio % 1 == 0 and 0 <= ratio <= most else None


def _minus(x: Exact, y: Exact) -> Exact:
    return add(x, scaled(y, -1))
