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
@click.option("--steps", is_flag=True, help="The prover's own steps too.")
def command(id: str, **options: Any) -> None:
    """Set out one claim, formula or entry of the library.

    A claim comes with its proof, what that assumes, its witness, its correction and what uses it.
    The ID `library` lists every entry, as Markdown.
    """
    from ...views.text.showing import show

    with redirect_stdout(sys.stderr):
        text = show(id, **options)
    click.echo(text)
