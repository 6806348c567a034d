import numpy as np
import pytest
from scipy.sparse import csr_array

from alignlimits.numerics.linking.graphs.evidence import Comparison
from alignlimits.numerics.linking.graphs.network import KINDS, network


@pytest.mark.parametrize("seed", range(5))
def test_an_exchange_is_judged_by_the_change_in_the_whole_score(seed):
    rng, n = np.random.default_rng(seed), 12
    weights = rng.random((2, n, n)) * (rng.random((2, n, n)) < 0.4) * (1 - np.eye(n))
    a, b = (network(csr_array(x), np.arange(n), directed=False) for x in weights)
    first, second = (graph.matrix(graph.kind).toarray() for graph in (a, b))
    table = rng.normal(size=(KINDS, KINDS))

    def whole(partner):
        rows = np.flatnonzero(partner >= 0)
        x, y = first[np.ix_(rows, rows)], second[np.ix_(partner[rows], partner[rows])]
        return table[x, y][(x > 0) | (y > 0)].sum() / 2 + table[0, 0] * len(rows)

    start = np.where(rng.random(n) < 0.8, rng.permutation(n), -1)
    for u, v in rng.integers([0, -1], n, (20, 2)):
        after = np.where((start == v) & (v >= 0), start[u], start)
        after[u] = v
        for slack, expected in (-1e-9, after), (1e-9, start):
            state, threshold = Comparison(a, b, start.copy()), whole(after) - whole(start) + slack
            state.exchange(table, *map(np.array, ([u], [v], [threshold])), np.zeros(n, bool))
            assert np.array_equal(state.partner, expected)
