"""`alignlimits report`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from ...numerics.linking.files.output import atomic_output
from ..ledger_options import claims_option, thorough_option, workers_option
from ..terminal import progress_bar


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="report",
    show_default=True,
    metavar="DIR",
    help="The folder for index.html.",
)
@claims_option
@thorough_option
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, help="For the figures."
)
@workers_option
def command(output: Path, seed: int, workers: int | None, **options: Any) -> None:
    """Verify, simulate and draw everything, into one page.

    Prints the page's path. Exits 0 if every verdict is the one on record, else 1.
    """
    from ...views.page.reporting import report
    from ...views.text.overview import survey

    output.mkdir(parents=True, exist_ok=True)
    page = output / "index.html"
    with atomic_output(page) as draft, redirect_stdout(sys.stderr):
        with progress_bar("Verifying", "claim") as progress:
            overview = survey(workers=workers, progress=progress, **options)
        with progress_bar("Drawing", "figure") as progress:
            draft.write_text(
                report(overview, seed=seed, workers=workers, progress=progress), encoding="utf-8"
            )
    click.echo(page)
    if overview.unexpected:
        ids = ", ".join(result.claim.id for result in overview.unexpected)
        click.echo(f"Not as on record: {ids}.", err=True)
        sys.exit(1)
