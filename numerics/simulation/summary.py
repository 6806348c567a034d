"""The trials of one estimator on one model, and tables of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import isfinite
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...theory.core.estimator import Estimator
from ..models.model import Model
from ..models.user_functions import UserFunction
from .intervals import mean_interval
from .settings import Setting

if TYPE_CHECKING:
    import pandas as pd

# A wrong matching has a cycle of two or more errors.
_MATCHING_CLUSTER = 3


class Trials(NamedTuple):
    """Each trial's number from 0, its errors, and the `library_versions` that ran it."""

    numbers: NDArray[np.int64]
    errors: NDArray[np.float64]
    versions: NDArray[np.object_]

    def select(self, chosen: NDArray[Any]) -> "Trials":
        return Trials(self.numbers[chosen], self.errors[chosen], self.versions[chosen])


@dataclass(frozen=True, eq=False)
class Summary:
    """The errors d(M̂, M) of an estimator on a model.

    Attributes
    ----------
    x
        The model's information over log n; NaN for a custom model.
    estimator
        An `Estimator` or a user's function. `str` gives the name of either.
    low, high
        A 95% interval for the expected errors.
    errors, trial_numbers
        Each trial's errors, and its number from 0.
    threshold
        The τ of threshold testing, unless it is the default of log |V|.
    versions
        Each set of library versions that ran some of the trials. The seed reproduces a trial only
        under the versions that ran it.
    """

    model: Model = field(repr=False)
    n: int
    x: float
    estimator: Estimator | UserFunction
    trials: int
    mean_errors: float
    low: float
    high: float
    errors: NDArray[np.float64] = field(repr=False)
    trial_numbers: NDArray[np.int64] = field(repr=False, default_factory=lambda: np.arange(0))
    seed: int = 0
    threshold: float | None = None
    versions: tuple[str, ...] = field(repr=False, default=())

    def as_json(self) -> dict[str, Any]:
        """The setting and its figures, as plain values."""
        figures = {name: getattr(self, name) for name in ("trials", "mean_errors", "low", "high")}
        return _setting_columns(self) | figures


def summarise(setting: Setting, model: Model, trials: Trials) -> Summary:
    """The summary of these trials."""
    n, estimator, errors = model.n, setting.estimator, trials.errors
    one_a_row = isinstance(estimator, Estimator) and estimator is not Estimator.THRESHOLD
    most = n if one_a_row else np.inf if model.sampler else n * model.columns / 2
    cluster = 1 if estimator in (Estimator.THRESHOLD, Estimator.MAX_ROW) else _MATCHING_CLUSTER
    interval = mean_interval(errors, rows=n, most=most, cluster=cluster)
    figures = len(errors), float(errors.mean()), *interval
    source = trials.numbers, setting.seed, setting.threshold, tuple(dict.fromkeys(trials.versions))
    return Summary(model, n, float(model.x), estimator, *figures, errors, *source)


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
    model, information = summary.model, float(summary.model.information)
    functions = [f for f in (model.sampler, summary.estimator) if isinstance(f, UserFunction)]
    return {
        "model": model.name,
        "n": model.n,
        "extra": model.extra,
        "dims": model.dims or None,
        "x": summary.x if isfinite(summary.x) else None,
        "information": information if isfinite(information) else None,
        "estimator": str(summary.estimator),
        "fingerprint": " ".join(function.fingerprint for function in functions) or None,
        "threshold": summary.threshold,
        "seed": summary.seed,
        "versions": "; ".join(summary.versions),
    }
