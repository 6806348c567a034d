"""`alignlimits replay`."""

import sys

import click

from ..terminal import echo_json, json_option


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Check certificates of proofs and refutations, with no search.

    It prints each statement, its verdict and what it assumes. Exits 0 if every proof holds, 1 if
    one does not establish its statement, and 2 if a file is not a certificate.
    """
    from ...checks.claims.replaying import replay
    from ...views.text.replays import replay_row, replay_text

    replays = replay(*files)
    if as_json:
        echo_json([replay_row(each) for each in replays])
    else:
        click.echo("\n".join(map(replay_text, replays)))
    sys.exit(int(any(each.theorem is None for each in replays)))
