"""Sparse samples of correlated Erdős–Rényi graphs, with the true matching hidden by a shuffle."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError
from ...theory.graphs.edge_law import EdgeLaw
from ..array_types import Indices
from ..models.model import whole_number
from ..models.sampling import Seed
from .adjacency import adjacency

MAX_ENTRIES = 10**8


class GraphPair(NamedTuple):
    """Two sparse matrices; row u of a and row truth[u] of b are the same vertex."""

    a: csr_array
    b: csr_array
    truth: Indices


def sample_graphs(n: Number, law: EdgeLaw, seed: Seed = None) -> GraphPair:
    """The adjacency matrices of ER(n; p), in time and memory that grow as the edges do.

    >>> from alignlimits.theory.graphs.edge_law import subsampling
    >>> sample_graphs(1000, subsampling(0.01, 0.9, 0.9), seed=1).a.shape
    (1000, 1000)
    """
    rng, size = np.random.default_rng(seed), whole_number("n", n, least=2)
    edges = _present(size, size * (size - 1) // 2, law, rng)
    # Pair k joins vertex k mod n to the one that is k // n + 1 further round a circle.
    in_a, in_b = (np.stack([k % size, (k + k // size + 1) % size]) for k in edges)
    truth = rng.permutation(size)
    return GraphPair(adjacency(size, *in_a), adjacency(size, *truth[in_b]), truth)


def sample_bipartite(n: Number, h: Number, law: EdgeLaw, seed: Seed = None) -> GraphPair:
    """ER(n, h; p): for each of n vertices, its edges to h anchors whose matching is known."""
    rng = np.random.default_rng(seed)
    size, anchors = whole_number("n", n, least=1), whole_number("h", h, least=1)
    a, b = (
        csr_array((np.ones(len(k), np.float32), np.divmod(k, anchors)), shape=(size, anchors))
        for k in _present(size, size * anchors, law, rng)
    )
    truth = rng.permutation(size)
    return GraphPair(a, b[np.argsort(truth)], truth)


def _present(size: int, pairs: int, law: EdgeLaw, rng: np.random.Generator) -> list[Indices]:
    """Which of so many independent pairs are edges in A, and which in B."""
    law = EdgeLaw(*map(exact, law))
    if not all(law.conditions):
        raise InputError("p11, p10 and p01 must be at least 0, with a sum of at most 1.")
    if max(size, pairs * sum(law)) > MAX_ENTRIES:
        raise InputError(f"A sample may have at most {MAX_ENTRIES:,} vertices and as many edges.")
    both, a_alone, b_alone, _ = rng.multinomial(pairs, [*map(float, law), float(law.p00)])
    chosen = rng.choice(pairs, a_alone + both + b_alone, replace=False)
    return [chosen[: a_alone + both], chosen[a_alone:]]
