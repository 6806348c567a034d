"""How each stage of Algorithm 1 fares on sampled graphs."""

from typing import NamedTuple

import numpy as np

from ...theory.core.exact import Number
from ...theory.graphs.edge_law import EdgeLaw
from ..models.sampling import Seed
from .sampling import sample_graphs
from .signatures import degree_anchors, match_signatures


class StageShares(NamedTuple):
    """The shares that are matched rightly: of the anchors, of all vertices, and of all vertices
    when the second stage is handed the anchors' true partners."""

    anchors: float
    vertices: float
    vertices_given_anchors: float


def stage_shares(n: Number, h: int, law: EdgeLaw, seed: Seed = None) -> StageShares:
    """One trial of Algorithm 1 with h anchors on ER(n; p)."""
    rng = np.random.default_rng(seed)
    a, b, truth = sample_graphs(n, law, rng)
    rows, columns = degree_anchors(a, b, h, rng)
    found = (match_signatures(a, b, rows, given, rng).partner for given in (columns, truth[rows]))
    shares = np.mean(columns == truth[rows]), *(np.mean(partner == truth) for partner in found)
    return StageShares(*map(float, shares))
