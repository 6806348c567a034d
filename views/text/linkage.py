"""The summary of a linkage of two tables, for the terminal."""

from collections.abc import Sequence
from math import ceil, floor, log
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...numerics.linking.tables.result import Linkage

_MOST_NAMED = 10


def linkage_summary(linkage: "Linkage") -> str:
    """What `alignlimits align` prints: how many records are matched, and how far to trust that."""
    forecast, expected, summary = linkage.forecast, linkage.expected_right, linkage.summary()
    shared = [str(a) if a == b else f"{a} with {b}" for a, b in linkage.agreement]
    suspects = [f"{a} with {b}" for a, b in linkage.suspect_pairs]
    lines = {
        "Matched": f"{summary['matched']:,} of {summary['records']:,} records, "
        f"among {linkage.candidates:,} candidates, by {linkage.estimator.label}",
        "Expected": expected
        and f"{expected.estimate:,.0f} (95%: {floor(expected.low):,} to {ceil(expected.high):,}) "
        "of these matches are right",
        "Forecast": forecast.accuracy
        and f"{forecast.accuracy} of the records with a partner get the right one, "
        f"measured on {forecast.held_out:,} held-out pairs",
        "Model": forecast.model_accuracy is not None
        and f"{forecast.model_accuracy:.1%} by {forecast.model_estimator.label}, "
        "if the tables were Gaussian and complete",
        "Overlap": f"{linkage.overlap} of the records have a partner",
        "Information": linkage.information is not None
        and f"{linkage.information:.2f} nats held out, on {linkage.features} features; "
        f"log(candidates) is {log(linkage.candidates):.2f}",
        "Agreement": shared and f"counts in {_some(shared)}",
        "Flags": ", ".join(f"{count:,} {flag}" for flag, count in summary["flags"].items()),
        "Suspect": suspects and f"known pairs that look wrong: {_some(suspects)}",
    }
    shown = [*lines.items(), *(("Note", note) for note in linkage.notes)]
    return "\n".join(f"{label:12} {text}" for label, text in shown if text)


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")
