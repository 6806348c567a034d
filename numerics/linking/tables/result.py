"""What `align` returns: the matches under the user's ids, and a summary of them."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from ....theory.core.estimator import Estimator
from ...array_types import Floats, Indices
from .fitting import Fit
from .forecast import Forecast
from .matching import Decisions, Rule
from .overlap import Share


@dataclass(frozen=True, eq=False, repr=False)
class Linkage:
    """What `align` found. Print it for a summary.

    Attributes
    ----------
    matches
        A row for each record of A outside the known pairs, in A's order: `a_id`, `b_id` (None if
        unmatched), `score` in nats, `confidence`, `runner_up` (the best other id of B) and `flag`.
    forecast
        The share of the records with a partner that are given the right one.
    overlap
        The share of these records of A that have a partner in B.
    information
        The mean score of held-out known pairs, in nats; None if there are none.
    rho
        The canonical correlations in use.
    features
        "linear", "normal-scores" or "kernel", as cross-validation chose; or "given".
    floor
        The score that a match had to pass, if any.
    notes
        What a reader of the result should know.
    """

    matches: pd.DataFrame
    forecast: Forecast
    overlap: Share
    information: float | None
    rho: Floats
    features: str
    estimator: Estimator
    candidates: int
    floor: float | None
    notes: tuple[str, ...]

    def summary(self) -> dict[str, Any]:
        """Everything but the matches themselves, as plain values."""
        forecast = self.forecast
        flags = self.matches["flag"].str.split().explode().value_counts()
        return {
            "estimator": self.estimator.value,
            "records": len(self.matches),
            "candidates": self.candidates,
            "matched": int(self.matches["b_id"].count()),
            "flags": flags.sort_index().to_dict(),
            "forecast": forecast.accuracy and forecast.accuracy._asdict(),
            "held_out": forecast.held_out,
            "model_forecast": forecast.model_accuracy,
            "model_estimator": forecast.model_estimator.value,
            "overlap": self.overlap._asdict(),
            "information": self.information,
            "features": self.features,
            "rho": self.rho.tolist(),
            "floor": self.floor,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        forecast, summary = self.forecast, self.summary()
        flags = ", ".join(f"{count:,} {flag}" for flag, count in summary["flags"].items())
        lines = {
            "Forecast": forecast.accuracy
            and f"{forecast.accuracy} of the records with a partner get the right one, "
            f"measured on {forecast.held_out:,} held-out pairs",
            "Model": f"{forecast.model_accuracy:.1%} by {forecast.model_estimator.label}, "
            "if the tables were Gaussian",
            "Overlap": f"{self.overlap} of the records have a partner",
            "Information": self.information is not None
            and f"{self.information:.2f} nats held out, on {self.features} features; "
            f"log(candidates) is {np.log(self.candidates):.2f}",
            "Matched": f"{summary['matched']:,} of {len(self.matches):,} records, "
            f"among {self.candidates:,} candidates, by {self.estimator.label}",
            "Flags": flags,
        }
        shown = [*lines.items(), *(("Note", note) for note in self.notes)]
        return "\n".join(f"{label:12} {text}" for label, text in shown if text)


def match_table(
    fit: Fit, rule: Rule, decisions: Decisions, chances: Floats, ids: tuple[pd.Index, pd.Index]
) -> pd.DataFrame:
    """The decisions under the records' ids, with flags."""
    columns = decisions.columns
    matched = columns >= 0
    a_copies, b_copies = _copies(fit.form.of_a(fit.a)), _copies(fit.form.of_b(fit.b))
    copies = np.maximum(a_copies, np.where(matched, b_copies[columns], 1))
    chances = np.minimum(chances, 1 / copies)
    flags = {
        "unmatched": ~matched,
        "doubtful": chances < 0.5,
        "tie": copies > 1,
        "shared": matched & pd.Index(columns).duplicated(keep=False),
        "several": (rule.estimator == Estimator.THRESHOLD)
        & (decisions.rival_scores >= (rule.floor or 0)),
    }
    b_ids = pd.Series([*ids[1], None], dtype=object)  # So that -1 finds None.
    return pd.DataFrame(
        {
            "a_id": ids[0],
            "b_id": b_ids.iloc[columns].reset_index(drop=True),
            "score": decisions.scores,
            "confidence": chances,
            "runner_up": b_ids.iloc[decisions.rivals].reset_index(drop=True),
            "flag": [" ".join(compress(flags, row)) for row in zip(*flags.values(), strict=True)],
        }
    )


def _copies(features: Floats) -> Indices:
    """For each row, how many rows equal it."""
    # Equal rows can differ in the last digits once they have been through a matrix product.
    hashes = pd.util.hash_pandas_object(pd.DataFrame(features.round(9) + 0), index=False)
    return hashes.map(hashes.value_counts()).to_numpy()
