"""Formulas for log E d, at a model."""

from decimal import Decimal
from math import log, sqrt

import sympy
from flint import arb
from scipy.optimize import brentq

from ....theory.boundaries.sharp_bounds import size_bound, size_exponent
from ....theory.core.exact import exact
from ....theory.core.formula import Formula
from ...evaluation.balls import enclose
from ...evaluation.digits import broken_condition, to_digits
from ...models.model import Model
from ..laws.expected_errors import largest_correlation, squared_correlations

# The values of φ to try. A steeper one makes δ larger, and the sum beyond it smaller.
_SIZE_EXPONENTS = (-0.01, -0.1, -0.5, -2)


def closed_form(formula: Formula, model: Model, digits: int, **more: sympy.Expr) -> Decimal | None:
    """The errors from a formula for their logarithm; None if the model is outside its domain."""
    known = {
        "n": model.n,
        "extra": model.extra,
        "x": model.x,
        "information": model.information,
        "dims": squared_correlations(model).total(),
        "rho": largest_correlation(model),
        **more,
    }
    values = {symbol.name: exact(known[symbol.name]) for symbol in formula.arguments}
    if broken_condition(formula, **values) is not None:
        return None
    return to_digits(sympy.exp(formula.expression, evaluate=False), digits, formula.bind(values))


def best_size_bound(model: Model, digits: int) -> Decimal | None:
    """`size_bound` at a good t and δ; None if it needs δ > n."""
    signal = float(model.information)
    exponent = size_exponent(*size_bound.arguments)
    fixed = {"n": exact(model.n), "extra": exact(model.extra), "information": arb(signal)}
    fixed["rho"] = enclose(largest_correlation(model))

    def best_t(log_size: float) -> float:
        rivals = float((arb(log_size).exp() + model.extra).log())
        return 1.0 if signal >= 4 * rivals else max(sqrt(signal / rivals) - 1, 0.0)

    def excess(log_size: float, goal: float) -> float:
        chosen = {"t": arb(best_t(log_size)), "delta": arb(log_size).exp()}
        return float(enclose(exponent, size_bound.bind(fixed | chosen))) - goal

    most, found = log(model.n), []
    for goal in _SIZE_EXPONENTS:
        if excess(most, goal) < 0:
            log_size = 0.0 if excess(0, goal) <= 0 else brentq(excess, 0, most, args=(goal,))
            delta = int(Decimal(log_size).exp().to_integral("ROUND_CEILING"))
            chosen = {"t": exact(best_t(log(delta))), "delta": exact(delta)}
            found.append(closed_form(size_bound, model, digits, **chosen))
    return min(filter(None, found), default=None)
