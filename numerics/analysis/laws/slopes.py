"""The exponent β of E d = n^(1−β), as the slope of log E d against log n.

The slope nears its limit long before the ratio log E d / log n does, since constants drop out.
"""

from decimal import Decimal
from math import log
from typing import NamedTuple

import sympy

from ....theory.core.estimator import Estimator
from ....theory.core.exact import Number, exact
from ....theory.core.exceptions import InputError
from ...evaluation.balls import truth
from ...evaluation.digits import to_digits
from ...models.model import Model, database, planted, whole_number
from .expected_errors import exact_errors


class Errors(NamedTuple):
    """The expected errors at one size, with an interval that holds them."""

    n: int
    mean: Decimal | float
    low: Decimal | float
    high: Decimal | float


class Slope(NamedTuple):
    """1 − β, with an interval."""

    value: float
    low: float
    high: float


def scaled_model(
    n: Number, x: Number, *, alpha: Number | None = None, z: Number | None = None
) -> Model:
    """The model of about size n with information x log n, n^alpha extra columns, z log n features.

    Without z it is a planted matching, and without alpha it is balanced. With z, n moves to the
    nearest size at which z log n is a whole number, so that rounding does not disturb a slope.

    >>> model = scaled_model(1000, 2, alpha=0.5, z=1)
    >>> model.n, model.extra, model.dims
    (1097, 33, 7)
    """
    size, dims = whole_number("n", n, least=2), None
    if z is not None:
        if not truth(exact(z) > 0):
            raise InputError(f"z must be positive, not {z}.")
        dims = max(1, _nearest(exact(z) * sympy.log(size)))
        size = max(2, _nearest(sympy.exp(dims / exact(z))))
    if alpha is not None and not truth(exact(alpha) >= 0):
        raise InputError(f"alpha must be at least 0, not {alpha}.")
    extra = 0 if alpha is None else _nearest(sympy.Pow(size, exact(alpha), evaluate=False))
    if dims is None:
        return planted(size, extra=extra, x=x)
    return database(size, extra=extra, x=x, dims=dims)


def local_exponent(
    estimator: Estimator | str,
    n: Number,
    x: Number,
    *,
    alpha: Number | None = None,
    z: Number | None = None,
) -> float:
    """β at size n from the exact law, to about four decimals. Arguments are as in `scaled_model`.

    >>> round(local_exponent("max-row", "1e100", 1.5), 3)
    0.053
    """
    first = scaled_model(n, x, alpha=alpha, z=z)
    # The next size has at least one more feature.
    growth = 2 if z is None else max(2, _nearest(sympy.exp(1 / exact(z))))
    models = first, scaled_model(first.n * growth, x, alpha=alpha, z=z)
    errors = [exact_errors(model, estimator, digits=5) for model in models]
    ends = (Errors(model.n, mean, mean, mean) for model, mean in zip(models, errors, strict=True))
    return 1 - slope_between(*ends).value


def slope_between(small: Errors, large: Errors) -> Slope:
    """The slope of log E d against log n. Its interval joins the ends of the two sizes' own."""
    run = log(large.n) - log(small.n)

    def rise(before: Decimal | float, after: Decimal | float) -> float:
        return (log_errors(after) - log_errors(before)) / run

    return Slope(
        rise(small.mean, large.mean), rise(small.high, large.low), rise(small.low, large.high)
    )


def log_errors(errors: Decimal | float) -> float:
    """Also of 0, and past the range of a float."""
    return float(Decimal(errors).ln())


def _nearest(value: sympy.Expr) -> int:
    rounded = to_digits(value, 30)
    if rounded.adjusted() > 1000:
        raise InputError("A size of this family is past the limit of 1e1000.")
    return round(rounded)
