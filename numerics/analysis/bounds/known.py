"""The exact errors of a model, and every bound whose hypotheses it meets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

import sympy

from ....theory.any_dimension.cycle_exponents import max_likelihood_bound_dims
from ....theory.any_dimension.row_exponents import (
    gallager_bound,
    max_row_threshold_bound,
    max_row_union_bound,
)
from ....theory.any_dimension.threshold_exponents import threshold_bound_dims, threshold_converse
from ....theory.boundaries.tables.lookup import table
from ....theory.core.estimator import CLASSICAL, Estimator
from ....theory.core.exact import exact
from ...models.model import Model, ModelKind
from ..gallager import gallager_parameter
from ..laws.expected_errors import (
    DIGITS,
    exact_errors,
    has_exact_law,
    require_in_range,
    squared_correlations,
    threshold_errors,
)
from ..laws.quadrature import settle
from .closed_forms import best_size_bound, closed_form
from .sharp import fano_bound, rival_bound, sphere_packing_bound, swap_bound, union_bound


class Kind(StrEnum):
    UPPER = "upper"
    EXACT = "exact"
    PREDICTED = "predicted"
    LOWER = "lower"


@dataclass(frozen=True)
class Bound:
    """One fact about the expected errors, with the id of the ledger's claim that supports it."""

    estimator: Estimator
    kind: Kind
    claim: str
    errors: Decimal

    @property
    def log10_errors(self) -> float:
        return float(self.errors.log10())


# A claim's id, and its value here; None if its hypotheses fail.
_Finding = tuple[str, Decimal | None]


def error_bounds(
    model: Model,
    estimators: str | Iterable[str] = CLASSICAL,
    *,
    digits: int = DIGITS,
) -> list[Bound]:
    """For each estimator, its upper bounds, exact value and lower bounds, from largest to least.

    Threshold testing is at τ = log |V|. Each value is rounded to that many significant digits.

    >>> from alignlimits.numerics.models.model import planted
    >>> for bound in error_bounds(planted(1000, x=3), "threshold", digits=3):
    ...     print(bound.kind, bound.errors, bound.claim)
    upper 100 table-3.5/threshold-parabolic
    exact 12.4 exact-laws/threshold
    """
    names = [estimators] if isinstance(estimators, str) else estimators
    return [
        bound
        for estimator in dict.fromkeys(map(Estimator, names))
        for kind in (Kind.UPPER, Kind.EXACT, Kind.LOWER)
        for bound in bounds_of_kind(model, estimator, kind, digits)
    ]


def bounds_of_kind(model: Model, estimator: Estimator, kind: Kind, digits: int) -> list[Bound]:
    """From largest to least."""
    require_in_range(model)
    find = {Kind.UPPER: _upper, Kind.EXACT: _exact, Kind.LOWER: _lower}[kind]
    found = [
        Bound(estimator, kind, claim, errors)
        for claim, errors in find(model, estimator, digits)
        if errors is not None
    ]
    return sorted(found, key=lambda bound: bound.errors, reverse=True)


def _exact(model: Model, estimator: Estimator, digits: int) -> Iterator[_Finding]:
    if has_exact_law(model, estimator):
        yield f"exact-laws/{estimator}", exact_errors(model, estimator, digits=digits)


def _upper(model: Model, estimator: Estimator, digits: int) -> Iterator[_Finding]:
    # No estimator makes fewer errors than the Bayes estimator.
    estimator = Estimator.MAX_LIKELIHOOD if estimator is Estimator.BAYES else estimator
    planted = model.kind is ModelKind.PLANTED
    for row in table("3.5" if planted else "4.5").rows:
        if row.estimator is estimator and row.bound:
            yield row.claim, closed_form(row.bound, model, digits)
    if estimator is Estimator.MAX_ROW:
        tau = sympy.log(model.columns)
        yield "lemma-1", settle(lambda error: 2 * threshold_errors(model, tau, error), digits)
    if estimator is Estimator.MAX_LIKELIHOOD:
        yield "finite-size/union", union_bound(model, digits)
        yield "finite-size/sizes", best_size_bound(model, digits)
    if not planted:
        yield from _upper_for_given_dims(model, estimator, digits)


def _upper_for_given_dims(model: Model, estimator: Estimator, digits: int) -> Iterator[_Finding]:
    if estimator is Estimator.THRESHOLD:
        yield "theorem-5.1.1/b", closed_form(threshold_bound_dims, model, digits)
    elif estimator is Estimator.MAX_ROW:
        yield "theorem-5.2.1/a", closed_form(max_row_union_bound, model, digits)
        yield "theorem-5.2.1/b", closed_form(max_row_threshold_bound, model, digits)
        dims = squared_correlations(model).total()
        t = gallager_parameter(model.information, dims, sympy.log(model.columns - 1))
        yield "gallager/bound", closed_form(gallager_bound, model, digits, t=exact(t))
    elif model.extra == 0:
        yield "theorem-5.4.1/corrected", closed_form(max_likelihood_bound_dims, model, digits)


def _lower(model: Model, estimator: Estimator, digits: int) -> Iterator[_Finding]:
    if estimator is Estimator.THRESHOLD:
        yield "theorem-5.1.2/corrected", closed_form(threshold_converse, model, digits)
        return
    if estimator is Estimator.MAX_ROW:
        # Where maximum row has an exact law, its bound by rivals is that law again.
        if not has_exact_law(model, estimator):
            yield "finite-size/rivals", rival_bound(model, model.columns - 1, digits)
        yield "finite-size/sphere-packing", sphere_packing_bound(model, model.columns - 1, digits)
    elif estimator is Estimator.MAX_LIKELIHOOD:
        yield "finite-size/swaps", swap_bound(model, digits)
        yield from _converses(model, digits, share=1)
    else:
        # The Bayes estimator may leave users unmatched: see the claim finite-size/bayes.
        yield from _converses(model, digits, share=0.5)


def _converses(model: Model, digits: int, share: float) -> Iterator[_Finding]:
    """That share of the lower bounds for every estimator that gives each user one candidate."""
    yield "finite-size/fano", fano_bound(model, digits, share)
    if model.extra:
        yield "finite-size/rivals", rival_bound(model, model.extra, digits, share)
        yield "finite-size/sphere-packing", sphere_packing_bound(model, model.extra, digits, share)
