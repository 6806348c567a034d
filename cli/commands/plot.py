"""`alignlimits plot`."""

from pathlib import Path

import click

from ...numerics.linking.files.output import atomic_output
from ...theory.core.exceptions import InputError
from ..file_options import input_file


@click.command()
@click.argument("number", required=False)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .pdf, .svg or .png file.")
@click.option("--alpha", metavar="A,…", help="Your own α: there are n^α extra candidates.")
@click.option("--z", metavar="Z,…", help="Your own z: there are z log n features.")
@click.option("--l", metavar="L,…", help="Your own cycle lengths.")
@click.option("--exact", metavar="N", help="Add points from the exact laws at size N.")
@click.option("--seed", type=click.IntRange(min=0), help="Add points from a quick simulation.")
@click.option("--store", type=input_file, help="Add points from a store of `simulate`.")
def command(
    number: str | None,
    output: Path | None,
    exact: str | None,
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
            click.echo(f"{known}  {drawing.caption}{options}")
        return
    if output is None:
        raise InputError("Name the figure's file with -o, such as -o figure.pdf.")
    simulated = []
    if store is not None:
        from ...numerics.simulation.store import load_store

        simulated = load_store(store)
    values = {name: text.split(",") for name, text in lists.items() if text is not None}
    with atomic_output(output, inputs=[store]) as draft:
        save_figure(number, draft, None, exact=exact, simulated=simulated, seed=seed, **values)
