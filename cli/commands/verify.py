"""`alignlimits verify`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from ..ledger_options import claims_option, thorough_option, workers_option
from ..terminal import echo_json, json_option, progress_bar


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@claims_option
@thorough_option
@workers_option
@click.option(
    "--certificates",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a certificate of each proof and refutation there, and of those that they rest on.",
)
@json_option
def command(ids: tuple[str, ...], as_json: bool, certificates: Path | None, **options: Any) -> None:
    """Decide the claims of the ledger, or your own.

    An id such as lemma-17 or table-3.3 selects its parts too. Exits 0 if every verdict is the one
    on record, else 1.
    """
    from ...checks.claims.verification import verify
    from ...views.text.verdicts import verdict_list

    with progress_bar("Verifying", "claim") as progress, redirect_stdout(sys.stderr):
        results = verify(*ids, progress=progress, certificates=certificates, **options).values()
    if as_json:
        echo_json([result.as_json() for result in results])
    else:
        click.echo(verdict_list(results))
    sys.exit(0 if all(result.as_recorded for result in results) else 1)
