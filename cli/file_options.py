"""Arguments that the commands which read users' files share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click


def _named_as_text(context: click.Context, option: click.Parameter, path: Path) -> Path:
    if path.suffix.lower() in {".xls", ".xlsx", ".parquet", ".npy", ".json", ".gz", ".zip"}:
        raise click.BadParameter(f"the output is CSV or TSV, so it cannot be called {path.name}.")
    return path


@contextmanager
def notes_shown() -> Iterator[None]:
    """Print the readers' notes on standard error, as plain lines."""
    from ..numerics.linking.files.faults import FileNote

    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
        if category is FileNote:
            click.echo(f"Note: {message}", err=True)
        else:
            show_other(message, category, *place)

    with warnings.catch_warnings(action="default", category=FileNote):
        warnings.showwarning = show
        yield


input_file = click.Path(exists=True, dir_okay=False, path_type=Path)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    required=True,
    callback=_named_as_text,
    metavar="OUT.csv",
    help="Where to write the matches.",
)
header_option = click.option(
    "--header/--no-header",
    default=None,
    help="Whether A and B begin with column names, where the files leave that in doubt.",
)
