"""`alignlimits show`."""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from ..ledger_options import claims_option


@click.command()
@click.argument("id")
@claims_option
@click.option("--latex", is_flag=True, help="For a document that loads amsmath and amssymb.")
def command(id: str, **options: Any) -> None:
    """Set out one claim, or one formula.

    A claim comes with its steps, its witness, its correction and what uses it.
    """
    from ...views.text.showing import show

    with redirect_stdout(sys.stderr):
        text = show(id, **options)
    click.echo(text)
