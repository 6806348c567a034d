"""`alignlimits simulate`."""

from pathlib import Path
from typing import Any

import click

from ..model_options import model_options
from ..terminal import echo_json, json_option, progress_bar

_file = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command()
@model_options
@click.option(
    "--estimator",
    "estimators",
    multiple=True,
    metavar="E",
    help="threshold, max-row, max-likelihood or bayes.  [default: the first three]",
)
@click.option(
    "--trials",
    default="100",
    show_default=True,
    metavar="T",
    help="The number of samples to draw from each model.",
)
@click.option(
    "--seed",
    type=int,
    default=0,
    show_default=True,
    metavar="S",
    help="The same seed gives the same samples.",
)
@click.option(
    "--threshold",
    metavar="TAU",
    help="The score above which threshold testing matches a pair.  [default: log |V|]",
)
@click.option(
    "--workers", type=int, metavar="W", help="The number of cores to use.  [default: all]"
)
@click.option("--store", type=_file, help="Keep finished trials here, and resume from them.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--csv", type=_file, help="Also write the summaries as CSV.")
@click.option("--trials-csv", type=_file, help="Also write each trial's errors as CSV.")
@json_option
def command(
    estimators: tuple[str, ...],
    csv: Path | None,
    trials_csv: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Run the estimators on fresh samples, and give their mean errors with 95% intervals.

    --n, --extra, --x, --information, --dims and --estimator take comma lists, and every
    combination is run. A seed gives the same numbers for any number of workers.
    """
    import warnings
    from contextlib import ExitStack

    from ...numerics.linking.files.output import atomic_output
    from ...numerics.simulation.running import VersionWarning, sweep
    from ...numerics.simulation.summary import summary_frame, trial_frame
    from ...theory.core.estimator import CLASSICAL
    from ...theory.core.exceptions import InputError
    from ...views.text.simulations import summary_list

    files = [path.resolve() for path in (options["store"], csv, trials_csv) if path]
    if len(set(files)) < len(files):
        raise InputError("--store, --csv and --trials-csv must be different files.")
    names = [name.strip().lower() for listed in estimators for name in listed.split(",")]
    with ExitStack() as stack:
        exports = [
            (stack.enter_context(atomic_output(path)), frame)
            for path, frame in ((csv, summary_frame), (trials_csv, trial_frame))
            if path
        ]
        notes = stack.enter_context(warnings.catch_warnings(record=True))
        warnings.simplefilter("always", VersionWarning)
        with progress_bar("Simulating", "trial") as progress:
            summaries = sweep(estimators=names or CLASSICAL, progress=progress, **options)
        for draft, frame in exports:
            frame(summaries).to_csv(draft, index=False)
    for note in notes:
        click.echo(f"Note: {note.message}", err=True)
    if as_json:
        echo_json([summary.as_json() for summary in summaries])
    else:
        click.echo(summary_list(summaries))
