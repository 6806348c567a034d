"""`alignlimits errata`."""

import click

from ..ledger_options import workers_option
from ..terminal import progress_bar


@click.command()
@workers_option
def command(workers: int | None) -> None:
    """Decide the ledger, and print its errata as Markdown."""
    from ...views.text.errata import errata_page
    from ...views.text.overview import survey

    with progress_bar("Verifying", "claim") as progress:
        overview = survey(workers=workers, progress=progress)
    click.echo(errata_page(overview), nl=False)
