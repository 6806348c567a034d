"""One estimator on one model: its regime, its bounds and its prediction."""

from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from ...theory.boundaries.regime import Regime
from ...theory.core.estimator import Estimator
from ..models.model import Model
from .bounds.known import Bound, Kind, error_bounds
from .bounds.regimes import find_regime
from .predictions.predicted_errors import PREDICTED_DIGITS, has_prediction, log_predicted_errors


@dataclass(frozen=True)
class Outlook:
    """Its rows are the upper bounds, then an exact value or a prediction, then the lower bounds."""

    estimator: Estimator
    regime: Regime
    rows: list[Bound]


def outlook(model: Model, estimator: Estimator, digits: int) -> Outlook:
    """A prediction keeps at most three digits, since it has no more to give."""
    rows = error_bounds(model, estimator, digits=digits)
    if has_prediction(model, estimator):
        rounding = Context(min(digits, PREDICTED_DIGITS), Emin=MIN_EMIN, Emax=MAX_EMAX)
        errors = rounding.exp(Decimal(log_predicted_errors(model)))
        rows.append(Bound(estimator, Kind.PREDICTED, "prediction/simulation", errors))
    rows.sort(key=lambda row: list(Kind).index(row.kind))
    return Outlook(estimator, find_regime(model, estimator), rows)
