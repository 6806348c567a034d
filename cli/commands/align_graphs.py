"""`alignlimits align-graphs`."""

from pathlib import Path

import click

from ..file_options import header_option, input_file, output_option
from ..terminal import echo_json, json_option, progress_bar


@click.command()
@click.argument("a", type=input_file)
@click.argument("b", type=input_file)
@click.option("--anchors", type=input_file, metavar="KNOWN", help="Pairs known to match.")
@output_option
@click.option(
    "--method",
    type=click.Choice(["refine", "algorithm-1"], case_sensitive=False),
    default="refine",
    show_default=True,
    help="Grow by common matched neighbours, or run the dissertation's Algorithm 1.",
)
@click.option("--h", type=int, metavar="H", help="How many anchors Algorithm 1 picks by degree.")
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, help="For breaking ties."
)
@header_option
@json_option
def command(
    a: Path,
    b: Path,
    anchors: Path | None,
    output: Path,
    method: str,
    h: int | None,
    seed: int,
    header: bool | None,
    as_json: bool,
) -> None:
    """Match the vertices of two edge lists.

    OUT.csv has a row for each vertex of A that is not in KNOWN. KNOWN has a header, then a vertex
    of A and a vertex of B on each row.
    """
    from dataclasses import asdict
    from itertools import chain

    from ...numerics.linking.files.edges import read_edges
    from ...numerics.linking.files.output import atomic_output, write_csv
    from ...numerics.linking.files.pairs import read_pairs
    from ...numerics.linking.graphs.alignment import align_graphs
    from ...numerics.linking.graphs.result import VertexMatch

    with atomic_output(output, inputs=[a, b, anchors]) as draft:
        first, second = (read_edges(path, header=header) for path in (a, b))
        a_ids, b_ids = (dict.fromkeys(chain.from_iterable(edges)) for edges in (first, second))
        known = anchors and read_pairs(anchors, a_ids, b_ids)
        with progress_bar("Aligning", "round") as progress:
            found = align_graphs(
                first,
                second,
                known,
                method=method,
                h=h,
                seed=seed,
                progress=lambda n: progress(n, 0),
            )
        write_csv(draft, VertexMatch._fields, found.rows)
    if as_json:
        overlap = asdict(found.overlap) | {"convincing": found.overlap.convincing}
        echo_json({"method": method, **found.counts, "overlap": overlap, "notes": found.notes})
    else:
        click.echo(found)
