import subprocess
import sys
import tracemalloc

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import quadratic_assignment

from alignlimits.numerics import align_graphs, sample_graphs
from alignlimits.theory import InputError, correlated_edges


def random_pair(n, degree, correlation, seed=1):
    return sample_graphs(n, correlated_edges(degree / n, correlation), seed)


def first(count, truth):
    return dict(enumerate(truth[:count].tolist()))


def children(parent, keep, seed=1):
    """Two subsamples of a graph's edges, on the same vertex names."""
    rng, copies = np.random.default_rng(seed), [parent.copy(), parent.copy()]
    for copy in copies:
        copy.remove_edges_from([edge for edge in parent.edges if rng.random() > keep])
    return copies


def accuracy(rows, truth=None):
    return np.mean([row.b_id == (row.a_id if truth is None else truth[row.a_id]) for row in rows])


def with_status(found, status):
    return [row for row in found.rows if row.status == status]


@pytest.mark.parametrize("anchors", [50, 0])
def test_correlated_random_graphs_are_aligned_exactly(anchors):
    a, b, truth = random_pair(2000, 40, 0.8)
    found = align_graphs(a, b, first(anchors, truth))
    assert accuracy(found.rows, truth) == 1
    assert found.counts["matched"] == 2000 - anchors


def test_the_overlap_is_that_of_the_matching():
    a, b, truth = random_pair(300, 12, 0.8)
    found = align_graphs(a, b, first(40, truth))
    partner = first(40, truth) | found.matches
    edges = [(u, v) for u, v in zip(*a.nonzero(), strict=True) if u < v and v >= 40]
    kept = sum(u in partner and v in partner and b[partner[u], partner[v]] for u, v in edges)
    assert found.overlap.reached == kept
    assert found.overlap.share(found.overlap.random) == pytest.approx(12 / 300, rel=0.15)
    assert found.overlap.random < found.overlap.decoy < kept


@pytest.mark.parametrize(
    "parent",
    [
        nx.barabasi_albert_graph(500, 6, seed=1),
        nx.powerlaw_cluster_graph(500, 6, 0.6, seed=1),
        nx.planted_partition_graph(4, 100, 0.2, 0.01, seed=1),
    ],
    ids=["hubs", "clusters", "communities"],
)
def test_realistic_graphs_need_no_anchors(parent):
    found = align_graphs(*children(parent, 0.9))
    assert accuracy(found.rows) > 0.98
    assert accuracy(with_status(found, "matched")) > 0.995


def test_dense_uneven_graphs_are_aligned_as_well_as_by_scipy():
    rng = np.random.default_rng(1)
    places, reach = rng.random((200, 3)), rng.lognormal(0, 0.5, 200)
    affinity = np.outer(reach, reach) / (np.linalg.norm(places[:, None] - places, axis=2) + 0.1)
    a, b = (np.triu(affinity * rng.lognormal(0, 0.25, affinity.shape) > 1.5, 1) for _ in "ab")
    order = rng.permutation(200)
    a, b, truth = (a | a.T) * 1.0, (b | b.T)[order][:, order] * 1.0, order.argsort()
    options = {"maximize": True, "partial_match": list(first(10, truth).items()), "rng": rng}
    peer = quadratic_assignment(a, b, options=options).col_ind
    ours = accuracy(align_graphs(a, b, first(10, truth)).rows, truth)
    assert ours >= np.mean(peer[10:] == truth[10:]) > 0.5


@pytest.mark.parametrize(("in_a", "in_b"), [(500, 350), (350, 500), (420, 420)])
def test_a_vertex_with_no_partner_is_never_called_matched(in_a, in_b):
    a, b = children(nx.gnp_random_graph(500, 0.06, seed=1), 0.9)
    a, b = a.subgraph(range(in_a)), b.subgraph(range(500 - in_b, 500))
    found = align_graphs(a, b, {k: k for k in range(200, 220)})
    assert accuracy(with_status(found, "matched")) == 1
    assert accuracy(row for row in found.rows if row.a_id in b) == 1


@pytest.mark.parametrize(("n", "degree", "anchors"), [(40, 5, 0), (200, 10, 15)])
def test_unrelated_graphs_are_not_convincing(n, degree, anchors):
    a, b, truth = random_pair(n, degree, 0)
    found = align_graphs(a, b, first(anchors, truth))
    assert found.counts["matched"] == found.counts["tied"] == 0
    assert not found.overlap.convincing


def test_twins_are_tied_at_random_and_isolated_vertices_are_unmatched():
    graph = nx.gnp_random_graph(80, 0.15, seed=1)
    graph.add_edges_from((twin, k) for twin in "xy" for k in range(4))
    graph.add_node("alone")
    choices = set()
    for seed in range(8):
        found = align_graphs(graph, graph, seed=seed)
        choices.add(found.matches["x"])
        assert {row.a_id for row in with_status(found, "tied")} == {"x", "y"}
        assert [row.a_id for row in with_status(found, "unmatched")] == ["alone"]
    assert choices == {"x", "y"}


@pytest.mark.parametrize(
    "graph",
    [nx.grid_2d_graph(8, 9), nx.random_regular_graph(3, 60, seed=1), nx.balanced_tree(2, 5)],
    ids=["grid", "regular", "tree"],
)
def test_exact_copies_keep_every_edge(graph):
    partner = align_graphs(graph, graph).matches
    assert all(graph.has_edge(partner[u], partner[v]) for u, v in graph.edges)


def test_a_few_wrong_anchors_do_no_harm():
    a, b, truth = random_pair(400, 20, 0.85)
    anchors = first(20, truth) | {0: truth[1], 1: truth[2], 2: truth[0]}
    assert accuracy(align_graphs(a, b, anchors).rows, truth) == 1


def test_a_hub_does_not_cost_a_square_matrix():
    n = 8000
    a, b, truth = random_pair(n, 20, 0.95)
    a, b = a.tolil(), b.tolil()
    a[0], b[truth[0]] = 1, 1
    tracemalloc.start()
    found = align_graphs(a, b, first(400, truth))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert accuracy(found.rows, truth) > 0.99
    assert peak < 4 * n * n


def test_algorithm_1_works_from_enough_true_anchors():
    a, b, truth = random_pair(400, 80, 1)
    assert accuracy(align_graphs(a, b, first(80, truth), method="algorithm-1").rows, truth) == 1
    by_degree = align_graphs(a, b, method="algorithm-1", h=60)
    assert accuracy(by_degree.rows, truth) < 0.9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "refin"}, "Nearest: refine"),
        ({"h": 2}, "h is for the method algorithm-1"),
        ({"method": "algorithm-1", "h": 9}, "the smaller graph has 4 vertices"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        align_graphs(nx.path_graph(4), nx.path_graph(4), **options)


def test_the_default_method_loads_neither_sympy_nor_pandas():
    script = "import sys, alignlimits.numerics.linking.graphs.alignment; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sympy", "pandas"} & set(loaded)


edge_lists = st.lists(
    st.tuples(st.integers(0, 9), st.integers(0, 9)).filter(lambda edge: edge[0] != edge[1]),
    min_size=1,
    max_size=25,
)


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, deadline=None, max_examples=25)
@given(edge_lists, edge_lists, st.integers(0, 10), st.sampled_from(["refine", "algorithm-1"]))
def test_any_two_graphs_give_a_sound_result(a, b, count, method):
    first_graph, second_graph = nx.Graph(a), nx.Graph(b)
    anchors = dict(list(zip(first_graph, second_graph, strict=False))[:count])
    found = align_graphs(a, b, anchors, method=method)
    assert [row.a_id for row in found.rows] == [u for u in first_graph if u not in anchors]
    assert all((row.b_id is None) == (row.status == "unmatched") for row in found.rows)
    trusted = [*anchors.values(), *(row.b_id for row in with_status(found, "matched"))]
    used = [*anchors.values(), *found.matches.values()] if method == "refine" else trusted
    assert len(set(used)) == len(used)
    assert 0 <= found.overlap.reached <= found.overlap.possible
    assert len(found.table) == len(found.rows)
