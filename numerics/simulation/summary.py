"""The trials of one estimator on one model, and tables of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ...theory.core.estimator import Estimator
from ..models.model import Model
from .intervals import mean_interval
from .settings import Setting

if TYPE_CHECKING:
    import pandas as pd

# A wrong matching has a cycle of two or more errors.
_LIKELIHOOD_CLUSTER = 3


@dataclass(frozen=True, eq=False)
class Summary:
    """The errors d(M̂, M) of an estimator on a model.

    Attributes
    ----------
    low, high
        A 95% interval for the expected errors.
    errors, trial_numbers
        Each trial's errors, and its number from 0.
    threshold
        The τ of threshold testing, unless it is the default of log |V|.
    """

    model: Model = field(repr=False)
    n: int
    x: float
    estimator: Estimator
    trials: int
    mean_errors: float
    low: float
    high: float
    errors: NDArray[np.float64] = field(repr=False)
    trial_numbers: NDArray[np.int64] = field(repr=False, default_factory=lambda: np.arange(0))
    seed: int = 0
    threshold: float | None = None

    def as_json(self) -> dict[str, Any]:
        """The setting and its figures, as plain values."""
        figures = {name: getattr(self, name) for name in ("trials", "mean_errors", "low", "high")}
        return _setting_columns(self) | figures


def summarise(
    setting: Setting, model: Model, numbers: NDArray[np.int64], errors: NDArray[np.float64]
) -> Summary:
    """The summary of the trials with these numbers."""
    n, estimator = model.n, setting.estimator
    most = n * model.columns / 2 if estimator is Estimator.THRESHOLD else n
    cluster = _LIKELIHOOD_CLUSTER if estimator is Estimator.MAX_LIKELIHOOD else 1
    interval = mean_interval(errors, rows=n, most=most, cluster=cluster)
    figures = len(errors), float(errors.mean()), *interval
    return Summary(
        model,
        n,
        float(model.x),
        estimator,
        *figures,
        errors,
        numbers,
        setting.seed,
        setting.threshold,
    )


def summary_frame(summaries: Iterable[Summary]) -> "pd.DataFrame":
    """A pandas table with a row for each summary."""
    import pandas as pd

    return pd.DataFrame([summary.as_json() for summary in summaries])


def trial_frame(summaries: Iterable[Summary]) -> "pd.DataFrame":
    """A pandas table with a row for each trial: its setting, `trial` and `errors`."""
    import pandas as pd

    summaries = list(summaries)
    if not summaries:
        return pd.DataFrame()
    settings = pd.DataFrame([_setting_columns(summary) for summary in summaries])
    rows = settings.loc[settings.index.repeat([summary.trials for summary in summaries])]
    return rows.reset_index(drop=True).assign(
        trial=np.concatenate([summary.trial_numbers for summary in summaries]),
        errors=np.concatenate([summary.errors for summary in summaries]),
    )


def _setting_columns(summary: Summary) -> dict[str, Any]:
    model = summary.model
    return {
        "model": str(model.kind),
        "n": model.n,
        "extra": model.extra,
        "dims": model.dims or None,
        "x": summary.x,
        "information": float(model.information),
        "estimator": str(summary.estimator),
        "threshold": summary.threshold,
        "seed": summary.seed,
    }
