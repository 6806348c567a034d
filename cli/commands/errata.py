"""`alignlimits errata`."""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from ..ledger_options import claims_option, workers_option
from ..terminal import progress_bar


@click.command()
@claims_option
@workers_option
def command(**options: Any) -> None:
    """Decide the ledger, or your own, and print its errata as Markdown."""
    from ...views.text.errata import errata_page
    from ...views.text.overview import survey

    with progress_bar("Verifying", "claim") as progress, redirect_stdout(sys.stderr):
        overview = survey(progress=progress, **options)
    click.echo(errata_page(overview), nl=False)
