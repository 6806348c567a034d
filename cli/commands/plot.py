"""`alignlimits plot`."""

from contextlib import ExitStack
from pathlib import Path

import click

from ...numerics.linking.files.output import atomic_output
from ...theory.core.exceptions import InputError
from ..file_options import input_file


@click.command()
@click.argument("number", required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="Write the figure to this .pdf, .svg or .png file.",
)
@click.option(
    "--csv", type=click.Path(path_type=Path), help="Write the figure's data to this file."
)
@click.option(
    "--alpha", metavar="A,…", help="Draw these values of α, where there are n^α extra candidates."
)
@click.option(
    "--z", metavar="Z,…", help="Draw these values of z, where there are z log n features."
)
@click.option("--l", metavar="L,…", help="Draw these lengths of cycles.")
@click.option("--exact", metavar="N", help="Add points from the exact laws at size N.")
@click.option("--predicted", metavar="N", help="Add points that are predicted for size N.")
@click.option("--seed", type=click.IntRange(min=0), help="Add points from a quick simulation.")
@click.option("--store", type=input_file, help="Add points from a store of `simulate`.")
def command(
    number: str | None,
    output: Path | None,
    csv: Path | None,
    exact: str | None,
    predicted: str | None,
    seed: int | None,
    store: Path | None,
    **lists: str | None,
) -> None:
    """Draw a figure, such as 3.3, or list the figures."""
    from ...views.figures.catalogue import FIGURES
    from ...views.figures.plotting import save_figure

    if number is None:
        for known, drawing in FIGURES.items():
            options = "".join(f" [--{name}]" for name in drawing.defaults)
            click.echo(f"{known}  {drawing.title}{options}")
        return
    if output is None and csv is None:
        raise InputError("Name the figure's file with -o, such as -o figure.pdf.")
    simulated = []
    if store is not None:
        from ...numerics.simulation.store import load_store

        simulated = load_store(store)
    values = {name: text.split(",") for name, text in lists.items() if text is not None}
    if output and csv and output.resolve() == csv.resolve():
        raise InputError("The figure and its data need different files.")
    points = {"exact": exact, "predicted": predicted, "simulated": simulated, "seed": seed}
    with ExitStack() as stack:
        drafts = [stack.enter_context(atomic_output(p, inputs=[store])) for p in (output, csv) if p]
        format, data = (None if output else "csv"), (drafts[1] if output and csv else None)
        save_figure(number, drafts[0], format, csv=data, **points, **values)
