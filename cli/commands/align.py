"""`alignlimits align`."""

from pathlib import Path

import click

from ...theory.core.estimator import Estimator
from ..file_options import header_option, input_file, notes_shown, output_option
from ..terminal import echo_json, json_option, progress_bar

_NAMES = "NAME,…"


@click.command()
@click.argument("a", type=input_file)
@click.argument("b", type=input_file)
@click.option(
    "--pairs",
    type=input_file,
    metavar="KNOWN",
    help="A file of pairs that are known to match, under a header.",
)
@output_option
@click.option("--id", metavar="COLUMN", help="The column of ids.  [default: row numbers, from 0]")
@click.option("--id-b", metavar="COLUMN", help="B's column of ids, if it has another name.")
@click.option("--columns-a", metavar=_NAMES, help="Use only these columns of A.")
@click.option("--columns-b", metavar=_NAMES, help="Use only these columns of B.")
@click.option("--ignore", metavar=_NAMES, multiple=True, help="Leave out these columns.")
@click.option("--categories", metavar=_NAMES, multiple=True, help="Read these columns as text.")
@click.option(
    "--missing", metavar="TEXT", multiple=True, help="Read this text as a missing value too."
)
@click.option(
    "--covariance",
    type=input_file,
    help="Use this covariance of A's columns and then B's, and fit none.",
)
@click.option(
    "--mean", type=input_file, help="Use these means with --covariance.  [default: the tables' own]"
)
@click.option(
    "--estimator",
    type=click.Choice([estimator.value for estimator in Estimator], case_sensitive=False),
    default=Estimator.MAX_LIKELIHOOD.value,
    show_default=True,
)
@click.option(
    "--overlap",
    type=float,
    metavar="SHARE",
    help="The share of A's records that have a partner; 1 matches all.  [default: estimated]",
)
@click.option("--threshold", type=float, metavar="NATS", help="The score that a match must pass.")
@click.option(
    "--seed", type=int, default=0, show_default=True, help="The same seed gives the same matches."
)
@header_option
@click.option(
    "--decimal",
    type=click.Choice([".", ","]),
    help="The decimal mark, where the files leave it in doubt.",
)
@click.option(
    "--day-first/--month-first", default=None, help="How dates are written, if that is in doubt."
)
@json_option
@notes_shown()
def command(
    a: Path,
    b: Path,
    pairs: Path | None,
    output: Path,
    id: str | None,
    id_b: str | None,
    columns_a: str | None,
    columns_b: str | None,
    ignore: tuple[str, ...],
    categories: tuple[str, ...],
    missing: tuple[str, ...],
    mean: Path | None,
    covariance: Path | None,
    header: bool | None,
    decimal: str | None,
    day_first: bool | None,
    as_json: bool,
    estimator: str,
    overlap: float | None,
    threshold: float | None,
    seed: int,
) -> None:
    """Match the rows of two tables, and forecast how many matches are right.

    A and B are CSV, TSV, xlsx, Parquet or npy files of numbers, dates and text, in which cells may
    be missing. KNOWN has a header, then an id of A and an id of B on each row. Without --id, the
    ids are the row names that R or pandas wrote, or else row numbers, of which the first is 0.

    OUT.csv has a row for each other record of A: a_id, b_id (empty if it seems to have no partner),
    score, confidence, runner_up and flag.
    """
    from ...numerics.linking.files.columns import Spelling
    from ...numerics.linking.files.output import atomic_output, write_csv
    from ...numerics.linking.files.pairs import read_pairs
    from ...numerics.linking.files.tables import read_matrix, read_tables
    from ...numerics.linking.tables.alignment import align
    from ...views.text.linkage import linkage_summary

    with atomic_output(output, inputs=[a, b, pairs, mean, covariance]) as draft:
        tables = read_tables(
            (a, b),
            ids=(id, id_b or id),
            columns=(_names(columns_a), _names(columns_b)),
            ignore=[name for names in ignore for name in _names(names)],
            categories=[name for names in categories for name in _names(names)],
            header=header,
            spelling=Spelling(decimal, day_first, missing),
        )
        known = pairs and read_pairs(pairs, *(table.index.tolist() for table in tables))
        with progress_bar("Matching", "%") as progress:
            # Handed over like this, large tables are freed as soon as they are fitted.
            linkage = align(
                tables.pop(0),
                tables.pop(),
                known,
                mean=mean and read_matrix(mean, decimal=decimal),
                covariance=covariance and read_matrix(covariance, decimal=decimal),
                progress=progress,
                estimator=estimator,
                overlap=overlap,
                threshold=threshold,
                seed=seed,
            )
        write_csv(draft, list(linkage.matches), linkage.matches.itertuples(index=False))
    if as_json:
        echo_json(linkage.summary())
    else:
        click.echo(linkage_summary(linkage))
        click.echo(f"Wrote {output}.")


def _names(text: str | None) -> list[str]:
    """A list with commas, in which a name that holds a comma is quoted."""
    import csv

    return next(csv.reader([text], skipinitialspace=True)) if text else []
