"""`align_graphs` against SciPy's `quadratic_assignment` with the same anchors. Linux only.

Accuracy is the share of the vertices, other than anchors, that get their true partners. `--quick`
leaves out the largest graphs. `--connectomes FOLDER` adds pairs of the weighted edge lists in a
folder, whose vertices must have the same names in every file.
"""

import argparse
import resource
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import networkx as nx
import numpy as np
from scipy.optimize import quadratic_assignment
from scipy.sparse import csr_array, triu

from alignlimits.numerics import align_graphs, read_graph, sample_graphs
from alignlimits.numerics.graphs.adjacency import adjacency
from alignlimits.numerics.graphs.sampling import GraphPair
from alignlimits.theory import correlated_edges

Outcome = tuple[dict[Any, Any], float]


def random_pair(n: int, degree: int, correlation: float) -> GraphPair:
    return sample_graphs(n, correlated_edges(degree / n, correlation), seed=1)


def subsampled(parent: nx.Graph, keep: float) -> GraphPair:
    rng, edges = np.random.default_rng(1), np.array(parent.edges).T
    truth = rng.permutation(len(parent))
    first, second = (edges[:, rng.random(edges.shape[1]) < keep] for _ in "ab")
    return GraphPair(adjacency(len(parent), *first), adjacency(len(parent), *truth[second]), truth)


def weighted(n: int) -> GraphPair:
    """Two noisy counts of contacts, which fall off with distance, as in a connectome."""
    rng = np.random.default_rng(1)
    places, sizes, truth = rng.random((n, 3)), rng.lognormal(0, 0.7, n), rng.permutation(n)
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    mean = 300 * np.outer(sizes, sizes) * np.exp(-8 * distances) * rng.lognormal(0, 0.7, (n, n))
    a, b = (np.triu(rng.poisson(mean * rng.lognormal(0, 0.8, (n, n))), 1) for _ in "ab")
    order = truth.argsort()
    return GraphPair(csr_array(a + a.T), csr_array((b + b.T)[order][:, order]), truth)


def connectomes(folder: Path) -> Iterator[tuple[str, GraphPair, int]]:
    paths = sorted(folder.iterdir())
    for first, second in list(zip(paths[::2], paths[1::2], strict=False))[:6]:
        with warnings.catch_warnings(action="ignore"):
            a, b = read_graph(first), read_graph(second)
        if set(a.ids) == set(b.ids):
            order = np.random.default_rng(1).permutation(len(b.ids))
            place = {b.ids[old]: new for new, old in enumerate(order)}
            matrices = a.weights + a.weights.T, (b.weights + b.weights.T)[order][:, order]
            truth = np.array([place[id] for id in a.ids])
            yield f"{first.stem[:9]} and {second.stem[:9]}", GraphPair(*matrices, truth), 20


def cases(quick: bool) -> Iterator[tuple[str, GraphPair, int]]:
    if not quick:
        yield "ER, degree 40, correlation 0.8", random_pair(2000, 40, 0.8), 50
        yield "dense, weighted", weighted(1500), 20
    yield "dense, weighted", weighted(400), 20
    yield "ER, degree 20, correlation 0.9", random_pair(1200, 20, 0.9), 0
    yield "ER, degree 6, correlation 0.8", random_pair(1200, 6, 0.8), 50
    yield "ER, degree 150, correlation 0.7", random_pair(500, 150, 0.7), 20
    yield "hubs, 85% kept", subsampled(nx.barabasi_albert_graph(1200, 5, seed=1), 0.85), 20
    communities = nx.planted_partition_graph(4, 300, 0.08, 0.005, seed=1)
    yield "communities, 80% kept", subsampled(communities, 0.8), 20


def in_python(pair: GraphPair, anchors: dict[int, int]) -> Outcome:
    start = time.perf_counter()
    found = align_graphs(pair.a, pair.b, anchors)
    return found.matches, time.perf_counter() - start


def by_command(pair: GraphPair, anchors: dict[int, int]) -> Outcome:
    program = Path(sys.executable).with_name("alignlimits")
    with TemporaryDirectory() as folder:
        a, b, known, out = (Path(folder, name) for name in ("a.txt", "b.txt", "k.csv", "out.csv"))
        for path, graph in (a, pair.a), (b, pair.b):
            edges = triu(graph)
            np.savetxt(path, np.column_stack([edges.row, edges.col, edges.data]), "%d")
        np.savetxt(known, list(anchors.items()), "%d", ",", header="a,b", comments="")
        command = [
            program,
            "align-graphs",
            a,
            b,
            "-o",
            out,
            *(["--anchors", known] * bool(anchors)),
        ]
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        seconds = time.perf_counter() - start
        rows = np.genfromtxt(out, int, delimiter=",", skip_header=1, usecols=(0, 1))
    return dict(rows.tolist()), seconds


def by_scipy(pair: GraphPair, anchors: dict[int, int]) -> Outcome:
    a, b = pair.a.toarray().astype(float), pair.b.toarray().astype(float)
    known = np.array(list(anchors.items()), int).reshape(-1, 2)
    start = time.perf_counter()
    found = quadratic_assignment(a, b, options={"maximize": True, "partial_match": known})
    return dict(enumerate(found.col_ind.tolist())), time.perf_counter() - start


def choose_anchors(pair: GraphPair, count: int) -> dict[int, int]:
    """Among the vertices that both edge lists name."""
    named = np.flatnonzero((pair.a.sum(axis=1) > 0) & (pair.b.sum(axis=1)[pair.truth] > 0))
    rows = np.random.default_rng(1).choice(named, count, replace=False)
    return {int(row): int(pair.truth[row]) for row in rows}


def cell(pair: GraphPair, anchors: dict[int, int], outcome: Outcome) -> str:
    matches, seconds = outcome
    right = [matches.get(u) == v for u, v in enumerate(pair.truth) if u not in anchors]
    return f"{np.mean(right):.1%} in {seconds:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--connectomes", type=Path)
    options = parser.parse_args()
    real = connectomes(options.connectomes) if options.connectomes else ()
    in_python(random_pair(100, 10, 0.9), {})  # Compiles, or loads what was compiled.
    print("| graphs | n | anchors | Python | command | SciPy | SciPy's time over ours |")
    print("|---|---|---|---|---|---|---|")
    for name, pair, count in (*real, *cases(options.quick)):
        anchors = choose_anchors(pair, count)
        runs = [method(pair, anchors) for method in (in_python, by_command, by_scipy)]
        cells = " | ".join(cell(pair, anchors, run) for run in runs)
        ratios = " and ".join(f"{runs[2][1] / seconds:.1f}×" for _, seconds in runs[:2])
        print(f"| {name} | {len(pair.truth):,} | {count} | {cells} | {ratios} |", flush=True)
    if options.quick:
        return

    pair = random_pair(50_000, 40, 0.8)
    anchors = choose_anchors(pair, 50)
    large = cell(pair, anchors, in_python(pair, anchors))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(
        f"| ER, degree 40, correlation 0.8 | 50,000 | 50 | {large}, {peak:.2f} GB | "
        "| 20 GB a matrix | |"
    )


if __name__ == "__main__":
    main()
