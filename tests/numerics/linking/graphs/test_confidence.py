import networkx as nx
import numpy as np
import pytest
from scipy.optimize import quadratic_assignment
from scipy.spatial import KDTree

from alignlimits.numerics import align_graphs


def nearest_neighbours(points):
    lists = KDTree(points).query(points, 9)[1].tolist()
    return nx.Graph((u, v) for u, *others in lists for v in others)


def right(rows, status=None):
    return [row.a_id == row.b_id for row in rows if status in (None, row.status)]


@pytest.mark.parametrize(("jitter", "least"), [(0.005, 100), (0.03, 0)])
def test_matched_rows_are_right_on_spatial_graphs(jitter, least):
    rng = np.random.default_rng(1)
    points = rng.random((200, 2))
    a, b = nearest_neighbours(points), nearest_neighbours(rng.normal(points, jitter))
    found = align_graphs(a, b, {k: k for k in range(16)})
    matched = right(found.rows, "matched")
    assert not all(right(found.rows))
    assert sum(matched) >= max(0.95 * len(matched), least)
    assert found.held_out.tried


def test_one_side_of_a_symmetry_is_not_sure():
    rng = np.random.default_rng(1)
    parent = nx.disjoint_union_all([nx.gnp_random_graph(50, 0.15, seed=1)] * 2)
    a, b = ([edge for edge in parent.edges if rng.random() < 0.95] for _ in "ab")
    assert align_graphs(a, b).counts["matched"] == 0


def test_weights_align_complete_graphs_as_well_as_scipy():
    rng = np.random.default_rng(1)
    weights = rng.lognormal(0, 1, (80, 80))
    a, b = (np.triu(weights * rng.lognormal(0, 0.7, weights.shape), 1) for _ in "ab")
    a, b, known = a + a.T, 1000 * (b + b.T), [(k, k) for k in range(8)]
    options = {"maximize": True, "partial_match": known, "rng": rng}
    peer = quadratic_assignment(a, b, options=options).col_ind == np.arange(80)
    assert sum(right(align_graphs(a, b, known).rows, "matched")) >= max(peer[8:].sum(), 70)
    assert align_graphs(a > 0, b > 0, known).counts["matched"] == 0


@pytest.mark.parametrize("density", [0.06, 0.2])
def test_unrelated_weights_do_no_harm(density):
    rng, parent = np.random.default_rng(1), nx.gnp_random_graph(150, density, seed=1)
    a, b = ([(*e, rng.lognormal(0, 2)) for e in parent.edges if rng.random() < 0.9] for _ in "ab")
    assert sum(right(align_graphs(a, b, {k: k for k in range(10)}).rows, "matched")) > 130


def test_directions_align_a_tournament():
    rng = np.random.default_rng(1)
    wins = rng.random((60, 60)) < 0.5
    upsets = wins ^ (rng.random(wins.shape) < 0.1)
    a, b = (np.triu(x, 1) + np.triu(~x, 1).T for x in (wins, upsets))
    known = {k: k for k in range(10)}
    assert sum(right(align_graphs(a, b, known, directed=True).rows, "matched")) == 50
    assert align_graphs(a, b, known, directed=False).counts["matched"] == 0


def test_weights_tell_the_leaves_of_a_sparse_graph_apart():
    rng, parent = np.random.default_rng(1), nx.barabasi_albert_graph(200, 1, seed=1)
    weights = rng.lognormal(0, 2, len(parent.edges))
    a, b = nx.Graph(), nx.Graph()
    for graph in a, b:
        noisy = weights * rng.lognormal(0, 0.02, len(weights))
        graph.add_weighted_edges_from((*e, w) for e, w in zip(parent.edges, noisy, strict=True))
    assert sum(right(align_graphs(a, b).rows)) > sum(right(align_graphs(parent, parent).rows)) + 30
