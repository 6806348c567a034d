import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array, csr_matrix

from alignlimits.numerics import align_graphs
from alignlimits.numerics.graphs.labelled import labelled_graph
from alignlimits.theory import InputError

GRAPH = nx.gnp_random_graph(30, 0.3, seed=1)
MATRIX = nx.to_numpy_array(GRAPH)
FORMS = {
    "networkx": GRAPH,
    "directed": nx.DiGraph(list(GRAPH.edges)),
    "multigraph": nx.MultiGraph([*GRAPH.edges, *GRAPH.edges]),
    "dense": MATRIX,
    "boolean": MATRIX > 0,
    "upper triangle": np.triu(MATRIX),
    "nested lists": MATRIX.tolist(),
    "sparse matrix": csr_matrix(MATRIX),
    "weighted sparse array": coo_array(MATRIX / 3),
    "adjacency frame": nx.to_pandas_adjacency(GRAPH).iloc[:, ::-1],
    "edge frame": nx.to_pandas_edgelist(GRAPH),
    "edge list": list(GRAPH.edges),
    "weighted edge list": [(u, v, 2.5) for u, v in GRAPH.edges],
    "edge view": GRAPH.edges,
    "edge array": np.array(GRAPH.edges),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_graph(form):
    graph = labelled_graph(FORMS[form], "A")
    assert np.array_equal(graph.matrix.toarray(), MATRIX[graph.ids][:, graph.ids])
    assert (graph.directed, graph.weighted) == (form == "directed", False)


def test_weights_add_up_and_nothing_is_left_out_in_silence():
    rows = [(7, "a", "b", 2), (8, "b", "a", 1), (9, "a", "a", 1), (10, "a", "b", 3)]
    graph = labelled_graph(pd.DataFrame(rows, columns=["id", "from", "to", "weight"]), "A")
    assert graph.weights.toarray().tolist() == [[0, 5], [1, 0]]
    assert (graph.directed, graph.loops, graph.repeats) == (True, 1, 1)


def test_stored_zeros_are_no_edges_and_the_input_is_untouched():
    given = csr_matrix(([1.0, 0.0], ([0, 1], [1, 2])), shape=(3, 3))
    assert labelled_graph(given, "A").matrix.nnz == 2
    assert given.nnz == 2


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (np.ones((3, 4)), r"shape \(3, 4\)"),
        (np.eye(3), "no edge between two vertices"),
        ([], "no edge between two vertices"),
        (np.full((3, 3), np.nan), "missing entry"),
        (np.full((3, 3), "x"), "matrix of numbers"),
        ("edges.csv", "cannot be read from a str"),
        (pd.DataFrame([(0, 1, 2), (1, 2, 3)]), "unclear which hold the edges"),
        (nx.Graph([(0, 1, {"weight": "heavy"})]), "not a number"),
        ([(1, 2), (3, None)], "pair 2"),
        ([(1, 2), (3, [4])], "pair 2"),
        (pd.DataFrame({"u": [1, 2], "v": pd.array([3, None], "Int64")}), "pair 2"),
    ],
)
def test_bad_graphs_are_named(graph, message):
    with pytest.raises(InputError, match=message):
        labelled_graph(graph, "A")


@pytest.mark.parametrize(
    "anchors",
    [
        {0: 0, 1: 1},
        [(0, 0), (1, 1)],
        np.array([[0, 0], [1, 1]]),
        pd.Series([0, 1]),
        pd.DataFrame({"a": [0, 1], "b": [0, 1]}),
    ],
)
def test_anchors_come_in_any_form(anchors):
    assert align_graphs(GRAPH, MATRIX, anchors).matches == {k: k for k in range(2, 30)}


@pytest.mark.parametrize(
    ("anchors", "message"),
    [
        ({0: 99}, "vertex 99 of B is not there"),
        ([(0, 1), (0, 2)], "pair 2: vertex 0 of A is already"),
    ],
)
def test_bad_anchors_are_named(anchors, message):
    with pytest.raises(InputError, match=message):
        align_graphs(GRAPH, GRAPH, anchors)


def test_the_table_keeps_ids_as_they_are():
    graph = nx.relabel_nodes(GRAPH, {0: 2**60 + 1})
    graph.add_node(-1)
    table = align_graphs(graph, graph).table
    assert table["b_id"].tolist() == [2**60 + 1, *range(1, 30), None]
