"""What `align` returns: the matches under the user's ids, and a summary of them."""

from dataclasses import dataclass
from itertools import compress
from pprint import pformat
from typing import Any

import numpy as np
import pandas as pd

from ....theory.core.estimator import Estimator
from ...array_types import Floats, Indices
from .calibration import Share
from .confidence import Count
from .fitting import Fit
from .forecast import Forecast
from .matching import Decisions, Rule


@dataclass(frozen=True, eq=False, repr=False)
class Linkage:
    """What `align` found. `alignlimits.views.linkage_summary` puts it in words.

    Attributes
    ----------
    matches
        A row for each record of A outside the known pairs, in A's order: `a_id`, `b_id` (None if
        unmatched), `score` in nats, `confidence`, `runner_up` (the best other id of B) and `flag`.
    forecast
        The share of the records with a partner that are given the right one.
    expected_right
        How many of the matches to expect right, with a 95% interval; None if there are no known
        pairs.
    suspect_pairs
        The ids of the known pairs that look wrong.
    overlap
        The share of these records of A that have a partner in B.
    information
        The mean score of held-out known pairs, in nats; None if there are none.
    rho
        The canonical correlations in use.
    features
        "linear", "normal-scores" or "kernel", as cross-validation chose; "text" if the tables
        have nothing else; or "given".
    agreement
        The columns, by A's name and B's, whose agreement is part of the score.
    floor
        The score that a match had to pass, if any.
    notes
        What a reader of the result should know.
    """

    matches: pd.DataFrame
    forecast: Forecast
    expected_right: Count | None
    suspect_pairs: tuple[tuple[Any, Any], ...]
    overlap: Share
    information: float | None
    rho: Floats
    features: str
    agreement: tuple[tuple[Any, Any], ...]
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
            "expected_right": self.expected_right and self.expected_right._asdict(),
            "suspect_pairs": list(map(list, self.suspect_pairs)),
            "flags": flags.sort_index().to_dict(),
            "forecast": forecast.accuracy and forecast.accuracy._asdict(),
            "held_out": forecast.held_out,
            "model_forecast": forecast.model_accuracy,
            "model_estimator": forecast.model_estimator.value,
            "overlap": self.overlap._asdict(),
            "information": self.information,
            "features": self.features,
            "agreement": list(map(list, self.agreement)),
            "rho": self.rho.tolist(),
            "floor": self.floor,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        shown = {key: value for key, value in self.summary().items() if key != "rho"}
        return f"Linkage({pformat(shown, sort_dicts=False, width=90)})".replace(
            "\n", "\n" + " " * 8
        )


def match_table(
    rule: Rule,
    decisions: Decisions,
    chances: Floats,
    copies: Indices,
    ids: tuple[pd.Index, pd.Index],
) -> pd.DataFrame:
    """The decisions under the records' ids, with flags."""
    columns = decisions.columns
    matched = columns >= 0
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


def duplicates(fit: Fit, columns: Indices) -> Indices:
    """For each row, how many records equal it or its match, whichever is more."""
    gaussian, agreement = fit.scorer.gaussian, fit.scorer.agreement
    a = [*(gaussian.a.values.T if gaussian else ()), *(agreement.a if agreement else ())]
    b = [*(gaussian.b.values.T if gaussian else ()), *(agreement.b if agreement else ())]
    theirs = np.where(columns >= 0, _copies(b, fit.rows.b)[columns], 1)
    return np.maximum(_copies(a, fit.rows.a), theirs)


def _copies(features: list[Floats], rows: Indices) -> Indices:
    hashes = np.zeros(len(rows), np.uint64)
    for feature in features:
        # Equal rows can differ in the last digits once they have been through a matrix product.
        hashes = pd.util.hash_array(hashes) ^ pd.util.hash_array(feature[rows].round(9) + 0)
    _, places, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    return counts[places]
