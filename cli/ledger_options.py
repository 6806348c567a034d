"""The options of the commands that decide claims."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ..checks.claims.declaration import Claim


def _ledger(_context: click.Context, _option: object, path: str | None) -> Mapping[str, "Claim"]:
    import sys
    from contextlib import redirect_stdout

    from ..checks.claims.collection import dissertation, load_claims

    # What a user's file prints must not end up inside JSON or LaTeX.
    with redirect_stdout(sys.stderr):
        return dissertation() if path is None else load_claims(path)


claims_option = click.option(
    "--claims",
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE.py",
    callback=_ledger,
    help="Your own claims, in place of the dissertation's. The file is run as Python.",
)
thorough_option = click.option("--thorough", is_flag=True, help="Run the large simulations too.")
workers_option = click.option(
    "--workers", type=click.IntRange(min=1), help="Processes.  [default: one a core]"
)
