"""The best parameter of Gallager's bound, which has no closed form."""

import numpy as np
import sympy
from scipy.optimize import brentq

from ...theory.any_dimension.row_exponents import gallager_exponent
from ...theory.core.exact import Number, exact
from ..array_types import Floats
from ..evaluation.arrays import evaluate_array
from ..evaluation.balls import sign
from ..evaluation.digits import evaluate, to_digits


def gallager_parameter(x: Number, z: Number, nu: Number = 1) -> float:
    """The t between 0 and 1 at which `gallager_exponent` is largest.

    The exponent is homogeneous, so the best t of `gallager_bound` is that of
    (information, dims, log(n + extra - 1)).

    >>> round(gallager_parameter(2, 4), 6)
    0.67956
    """
    evaluate(gallager_exponent, t=0, x=x, z=z, nu=1)  # Refuses an x or z outside the domain.
    t, *others = gallager_exponent.arguments
    slope = sympy.diff(gallager_exponent.expression, t)
    given = dict(zip(others, map(exact, (x, z, nu)), strict=True))
    if sign(slope, {**given, t: sympy.S.Zero}) != 1:
        return 0.0
    if sign(slope, {**given, t: sympy.S.One}) != -1:
        return 1.0

    def slope_at(value: float) -> float:
        return float(to_digits(slope, 8, {**given, t: exact(value)}))

    # The root is as small as x - nu, and bisection needs a step for each of its leading zero bits.
    return brentq(slope_at, 0, 1, xtol=1e-300, maxiter=5000)


def exact_row_exponent(x: Number, z: Number, nu: Number = 1) -> float:
    """The beta for which maximum row estimation makes n^(1 - beta + o(1)) errors on average.

    The information is x log n, spread equally over z log n features, and each user has n^nu
    candidates. With unequal features beta is at least this.

    >>> round(exact_row_exponent(2, 4), 4)
    0.2781
    """
    return float(evaluate(gallager_exponent, t=gallager_parameter(x, z, nu), x=x, z=z, nu=nu))


def exact_row_exponents(xs: Floats, z: float, nu: float) -> Floats:
    """`exact_row_exponent` at many signals at once, to about five decimals."""
    t = np.linspace(0, 1, 201)[1:, None]
    return evaluate_array(gallager_exponent, t=t, x=xs, z=z, nu=nu).max(axis=0).clip(0)
