"""The bounds of `theory.sharp_bounds`, with their probabilities from the exact laws.

Where a bound takes a `share`, it is multiplied by that before it is rounded.
"""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from math import log

import sympy
from flint import arb
from scipy.optimize import brentq, minimize_scalar

from ....theory.boundaries.sharp_bounds import (
    fano_converse,
    hidden_share_recovered,
    long_misalignments,
    sphere_packing,
    swap_converse,
)
from ....theory.core.exact import exact
from ....theory.gaussian.information import mutual_information
from ...evaluation.balls import enclose
from ...evaluation.digits import broken_condition
from ...evaluation.precision import working_precision
from ...models.model import Model
from ..laws.chains import RIVAL, SWAP, chain_wins, chains_of_length, double_swap_gains
from ..laws.expected_errors import (
    enclose_at,
    has_exact_law,
    largest_correlation,
    pair_errors,
    row_errors,
    squared_correlations,
)
from ..laws.quadrature import settle

# Cycles and paths up to this length enter the union bound with their exact probabilities.
EXACT_LENGTH = 4

# Enough to choose a τ by. Every τ gives a bound.
_ROUGH = arb(1e-4)
_ROUGH_BITS = 256


def union_bound(model: Model, digits: int) -> Decimal | None:
    """Upper bound for maximum likelihood, if x > 2 or n is tiny."""
    sizes = {"l": EXACT_LENGTH, "n": model.n, "extra": model.extra, "x": model.x}
    longer = model.n > EXACT_LENGTH
    if longer and broken_condition(long_misalignments, **sizes) is not None:
        return None
    chains = [chain for l in range(1, EXACT_LENGTH + 1) for chain in chains_of_length(model, l)]

    def total(tolerance: arb) -> arb:
        short = (chain.exposure(model) * chain_wins(model, chain, tolerance) for chain in chains)
        return sum(short, enclose_at(long_misalignments, **sizes) if longer else arb(0))

    return settle(total, digits)


def swap_bound(model: Model, digits: int) -> Decimal:
    """Lower bound for maximum likelihood, from the pairs of users that do better swapped."""

    def bound(tolerance: arb) -> arb:
        p, q = chain_wins(model, SWAP, tolerance), double_swap_gains(model, tolerance)
        return enclose_at(swap_converse, n=model.n, extra=model.extra, p=p, q=q.min(p))

    return settle(bound, digits)


def rival_bound(model: Model, rivals: int, digits: int, share: float = 1) -> Decimal:
    """Lower bound for an estimator that must tell each partner from that many rivals.

    Unequal correlations have no exact law. It only helps the estimator to leave one rival, or to
    raise every correlation to the largest.
    """
    if has_exact_law(model, "max-row"):
        return row_errors(model, rivals, digits, share)
    dims = squared_correlations(model).total()
    rho = largest_correlation(model)
    raised = replace(model, information=dims * mutual_information(rho), correlations=((rho, dims),))
    one = settle(lambda tolerance: model.n * chain_wins(model, RIVAL, tolerance) * share, digits)
    return max(one, row_errors(raised, rivals, digits, share))


def sphere_packing_bound(
    model: Model, rivals: int, digits: int, share: float = 1
) -> Decimal | None:
    """Like `rival_bound`, with all rivals and any correlations; None unless it is positive."""

    def passing(tau: float) -> float:
        expected = (rivals + 1) * pair_errors(model, exact(tau), _ROUGH)[1]
        return float((expected + _ROUGH).log())

    # At the best τ, one of rivals + 1 false candidates is expected to pass.
    lowest, highest = -float(model.information) - 10, log(rivals + 1)
    with working_precision(_ROUGH_BITS):
        if passing(lowest) <= 0:
            return None
        tau = exact(brentq(passing, lowest, highest, xtol=1e-4))

    def bound(tolerance: arb) -> arb:
        return model.n * enclose_at(sphere_packing, rivals=rivals, **_hiding(model, tau, tolerance))

    return _if_positive(bound, digits, share)


def fano_bound(model: Model, digits: int, share: float = 1) -> Decimal | None:
    """Lower bound for every estimator that gives each user one candidate; None unless positive."""
    given = {"n": exact(model.n), "extra": exact(model.extra), "information": model.information}
    ceiling, signal = hidden_share_recovered(*fano_converse.arguments), float(model.information)

    def loss(tau: float | None) -> float:
        chosen = _hiding(model, None if tau is None else exact(tau), _ROUGH)
        recovered = enclose(ceiling, fano_converse.bind(given | chosen))
        if recovered < 1:
            return -float((chosen["p"] * (1 - recovered)).log())
        # Worse than any positive bound, and falling towards where there is one. With hardly a pair
        # hidden the share is too large to enclose.
        slope = recovered if recovered.is_finite() else 1 / chosen["p"]
        return 2 * signal + 100 + float(slope.log())

    with working_precision(_ROUGH_BITS):
        found = minimize_scalar(loss, bounds=(-signal, signal), options={"xatol": 0.01})
        best = None if loss(None) <= found.fun else exact(found.x)
    return _if_positive(
        lambda tolerance: enclose_at(fano_converse, **given, **_hiding(model, best, tolerance)),
        digits,
        share,
    )


def _hiding(model: Model, tau: sympy.Expr | None, tolerance: arb) -> dict[str, sympy.Expr | arb]:
    """τ, and p: the mean of min(1, exp(τ − G)) over a true pair. No τ stands for its limit."""
    if tau is None:
        return {"tau": model.information, "p": arb(1)}
    negative, positive = pair_errors(model, tau, tolerance)
    return {"tau": tau, "p": negative + enclose(tau).exp() * positive}


def _if_positive(bound: Callable[[arb], arb], digits: int, share: float) -> Decimal | None:
    with working_precision(_ROUGH_BITS):
        positive = bound(_ROUGH) > 0
    return settle(lambda tolerance: bound(tolerance) * share, digits) if positive else None
