import networkx as nx
import numpy as np
import pytest

from alignlimits.numerics.graphs.adjacency import rows_of, triangles
from alignlimits.numerics.graphs.compiled_loops import FAN_OUT, SHORTLIST, shortlists
from alignlimits.numerics.graphs.labelled import labelled_graph
from alignlimits.numerics.linking.graphs.common_neighbours import dense_shortlists, hubs_beside


def test_triangles_are_those_of_networkx():
    graph = nx.powerlaw_cluster_graph(200, 5, 0.5, seed=1)
    assert triangles(labelled_graph(graph, "A").matrix).tolist() == [*nx.triangles(graph).values()]


@pytest.mark.parametrize(("hub", "by_products"), [(False, False), (True, False), (True, True)])
def test_shortlists_hold_the_best_of_the_dense_scores(hub, by_products):
    n, rng = FAN_OUT + 50, np.random.default_rng(1)
    graphs = [nx.gnp_random_graph(n, 0.1, seed=seed) for seed in (1, 2)]
    for graph in graphs:
        graph.add_edges_from((0, k) for k in range(1, n * hub))
    a, b = (labelled_graph(graph, "A").matrix for graph in graphs)
    partner, barred = np.where(np.arange(n) % 3 < 2, np.arange(n), -1), rng.permutation(n)
    weight, (row_cost, column_cost) = 1 + rng.random(n), rng.random((2, n))
    listed, scores = np.zeros((n, SHORTLIST + 1), np.int64), np.zeros((n, SHORTLIST + 1))
    task = partner, weight, row_cost, column_cost, barred, listed, scores
    if by_products:
        dense_shortlists(a, b, *task)
    else:
        shortlists(rows_of(a), rows_of(b), hubs_beside(b), *task)

    dense = a.toarray() * weight * (partner >= 0) @ b.toarray() - row_cost[:, None] - column_cost
    dense[np.arange(n), barred] = 0
    best = -np.sort(-dense)[:, :SHORTLIST]
    listed, scores = listed[:, :SHORTLIST], scores[:, :SHORTLIST]
    assert -np.sort(-scores) == pytest.approx(best, abs=1e-5)
    assert np.take_along_axis(dense, listed, 1) == pytest.approx(scores, abs=1e-5)
