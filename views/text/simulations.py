"""The results of a sweep, for the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...numerics.simulation.summary import Summary


def summary_list(summaries: Sequence["Summary"]) -> str:
    """A table with a line for each summary. Columns that do not apply are left out."""
    columns = {
        "n": [str(run.n) for run in summaries],
        "extra": [str(run.model.extra) for run in summaries],
        "dims": [str(run.model.dims) for run in summaries],
        "x": [f"{run.x:.6g}" for run in summaries],
        "estimator": [str(run.estimator) for run in summaries],
        "trials": [str(run.trials) for run in summaries],
        "mean errors": [_figure(run.mean_errors) for run in summaries],
        "95% interval": [f"{_figure(run.low)} to {_figure(run.high)}" for run in summaries],
    }
    padded = []
    for name, cells in columns.items():
        if name not in ("extra", "dims") or set(cells) != {"0"}:
            width, pad = (
                max(map(len, [name, *cells])),
                str.ljust if name == "estimator" else str.rjust,
            )
            padded.append([pad(cell, width) for cell in [name, *cells]])
    return "\n".join("  ".join(line) for line in zip(*padded, strict=True))


def _figure(value: float) -> str:
    return f"{value:.0f}" if 1000 <= value < 1e12 else f"{value:.4g}"
