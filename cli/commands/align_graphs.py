"""`alignlimits align-graphs`."""

from pathlib import Path

import click

from ..file_options import header_option, input_file, notes_shown, output_option
from ..terminal import echo_json, json_option, progress_bar


@click.command()
@click.argument("a", type=input_file)
@click.argument("b", type=input_file)
@click.option(
    "--anchors",
    type=input_file,
    metavar="KNOWN",
    help="A file of pairs of vertices that are known to match.",
)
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
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    help="The same seed gives the same matches.",
)
@header_option
@click.option(
    "--columns",
    multiple=True,
    metavar="SOURCE,TARGET[,WEIGHT]",
    help="The columns of an edge list, by name or number. Give it twice if A and B differ.",
)
@click.option(
    "--layout",
    type=click.Choice(["edges", "matrix"], case_sensitive=False),
    help="Whether A and B are edge lists or adjacency matrices, where they leave that in doubt.",
)
@click.option(
    "--directed/--undirected",
    default=None,
    help="Whether edges have directions.  [default: if some pair is listed both ways]",
)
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
    columns: tuple[str, ...],
    layout: str | None,
    directed: bool | None,
    as_json: bool,
) -> None:
    """Match the vertices of two graphs.

    A and B are edge lists, adjacency matrices, or GraphML, SIF or Matrix Market files.
    OUT.csv has a row for each vertex of A that is not in KNOWN. KNOWN has a header, then a vertex
    of A and a vertex of B on each row.
    """
    from dataclasses import asdict

    from ...numerics.linking.files.graphs import read_graph
    from ...numerics.linking.files.output import atomic_output, write_csv
    from ...numerics.linking.files.pairs import read_pairs
    from ...numerics.linking.graphs.alignment import align_graphs
    from ...numerics.linking.graphs.result import VertexMatch
    from ...theory.core.exceptions import InputError
    from ...views.text.graph_alignment import graph_notes, graph_summary

    if len(columns) > 2:
        raise click.UsageError("Give --columns once for both graphs, or once for each.")
    chosen = [[name.strip() for name in names.split(",")] for names in columns] or [None]
    with notes_shown(), atomic_output(output, inputs=[a, b, anchors]) as draft:
        graphs, faults = [], []
        for path, names in (a, chosen[0]), (b, chosen[-1]):
            try:
                graphs.append(read_graph(path, header=header, columns=names, layout=layout))
            except InputError as error:
                faults.append(str(error))
        if faults:
            raise InputError("\n".join(dict.fromkeys(faults)))
        first, second = graphs
        known = anchors and read_pairs(anchors, first.ids, second.ids)
        with progress_bar("Aligning", "round") as progress:
            found = align_graphs(
                first,
                second,
                known,
                method=method,
                h=h,
                directed=directed,
                seed=seed,
                progress=lambda n: progress(n, 0),
            )
        write_csv(draft, VertexMatch._fields, found.rows)
    if as_json:
        overlap = asdict(found.overlap) | {"convincing": found.overlap.convincing}
        measured = {"expected_right": found.expected_right, "held_out": found.held_out._asdict()}
        notes = graph_notes(found)
        echo_json(
            {"method": method, **found.counts, **measured, "overlap": overlap, "notes": notes}
        )
    else:
        click.echo(graph_summary(found))
