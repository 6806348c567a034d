"""How many rows `align_graphs` calls `matched`, and how many of those are right, by family.

Shares of vertices are of those that have a partner and are not anchors. `--seeds N` pools N draws
of each family.
"""

import argparse
from collections import Counter
from collections.abc import Callable

import networkx as nx
import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from alignlimits.numerics import align_graphs

# A vertex has the same name in both graphs, which `align_graphs` makes no use of.
Pair = tuple[nx.Graph, nx.Graph]
SIZE = 400


def nearest(rng: Generator, dims: int, k: int, jitter: float, seen: float = 1) -> Pair:
    """Graphs of the k nearest neighbours, among points that move by a share of their spacing."""
    points, graphs = rng.random((SIZE, dims)), []
    for moved in points, points + rng.normal(0, jitter * SIZE ** (-1 / dims), points.shape):
        names = np.flatnonzero(rng.random(SIZE) < seen)
        lists = names[KDTree(moved[names]).query(moved[names], k + 1)[1]].tolist()
        graphs.append(nx.Graph((u, v) for u, *others in lists for v in others))
    return graphs[0], graphs[1]


def samples(rng: Generator, parent: nx.Graph, kept: float, seen: float = 1) -> Pair:
    """Two samples of a graph's vertices and edges."""
    graphs = [parent.subgraph([u for u in parent if rng.random() < seen]).copy() for _ in "ab"]
    for graph in graphs:
        graph.remove_edges_from([edge for edge in graph.edges if rng.random() > kept])
    return graphs[0], graphs[1]


FAMILIES: dict[str, Callable[[Generator], Pair]] = {
    "8 nearest in the plane": lambda rng: nearest(rng, 2, 8, 0.08),
    "8 nearest in the plane, noisy": lambda rng: nearest(rng, 2, 8, 0.25),
    "12 nearest in space, 85% seen": lambda rng: nearest(rng, 3, 12, 0.03, 0.85),
    "small world": lambda rng: samples(rng, nx.watts_strogatz_graph(SIZE, 6, 0.05, rng), 0.9),
    "social, 80% seen": lambda rng: samples(
        rng, nx.powerlaw_cluster_graph(SIZE, 5, 0.8, rng), 0.9, 0.8
    ),
    "gene duplication": lambda rng: samples(
        rng, nx.duplication_divergence_graph(SIZE, 0.55, rng), 0.9
    ),
    "Les Misérables, weighted": lambda rng: samples(rng, nx.les_miserables_graph(), 0.85),
    "random, 75% seen": lambda rng: samples(rng, nx.gnp_random_graph(SIZE, 0.05, rng), 0.9, 0.75),
}


def trial(family: str, anchors: int, seed: int) -> Counter[str]:
    rng = np.random.default_rng(seed)
    a, b = FAMILIES[family](rng)
    common = [u for u in a if u in b and a.degree[u] and b.degree[u]]
    known = {common[k]: common[k] for k in rng.choice(len(common), anchors, replace=False)}
    counts = Counter[str]()
    for row in align_graphs(a, b, known).rows:
        right, matched, paired = row.a_id == row.b_id, row.status == "matched", row.a_id in b
        counts.update(paired=int(paired), right=int(right), alone=int(not paired))
        if matched:
            counts.update(matched=1, matched_right=int(right), matched_alone=int(not paired))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1)
    seeds = range(parser.parse_args().seeds)
    print(
        "| graphs | anchors | right | `matched` | right among those | no partner, but `matched` |"
    )
    print("|---|---|---|---|---|---|")
    for family in FAMILIES:
        for anchors in 15, 0:
            total = sum((trial(family, anchors, seed) for seed in seeds), Counter[str]())
            shares = " | ".join(
                f"{total[key] / total['paired']:.0%}" for key in ("right", "matched")
            )
            precision = (
                f"{total['matched_right'] / total['matched']:.1%}" if total["matched"] else ""
            )
            alone = f"{total['matched_alone']} of {total['alone']}" if total["alone"] else ""
            print(f"| {family} | {anchors} | {shares} | {precision} | {alone} |", flush=True)


if __name__ == "__main__":
    main()
