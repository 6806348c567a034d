import numpy as np
import pytest
from scipy.stats import binom

from alignlimits.checks.claims.evidence import Verdict
from alignlimits.checks.definitions import random_graphs
from alignlimits.checks.definitions.tilted_sums import Steps, lower_tail
from alignlimits.checks.ledger.graphs import simulations


@pytest.mark.parametrize("factor", [0.85, 1.15])
@pytest.mark.parametrize(
    ("claim", "formula"),
    [
        (simulations.simulated_gaps, "degree_gap"),
        (simulations.simulated_signatures, "signature_exponent"),
        (simulations.simulated_boundary, "anchors_needed"),
    ],
)
def test_a_boundary_moved_by_15_percent_is_rejected(monkeypatch, claim, formula, factor):
    right = getattr(simulations, formula)
    monkeypatch.setattr(simulations, formula, lambda *values: factor * right(*values))
    assert claim.method(thorough=False).verdict is Verdict.UNDECIDED


def test_tilted_tails_are_binomial_ones():
    steps = [Steps(300, {0: 0.6, 1: 0.4}), Steps(700, {0: 0.6, 1: 0.4})]
    tail = lower_tail(steps, 200, 10_000, np.random.default_rng(1))
    assert tail.log == pytest.approx(binom.logcdf(200, 1000, 0.4), abs=4 * tail.error)
    assert tail.error < 0.05


def test_sampled_probabilities_of_graphs_match_small_cases_by_hand():
    # Three vertices have a single highest degree only if they form a path.
    assert float(random_graphs.crowded(3, 0.5, 1, 1)) == pytest.approx(5 / 8, abs=0.08)
    # In two complete graphs every choice is a tie: the anchor, and then each other vertex.
    assert float(random_graphs.misaligned(3, 1, 1, 0, 0)) == pytest.approx(11 / 12, abs=0.05)
    # A star on five vertices has the only first gap above 2, and is 5 of the 1024 graphs.
    assert 0.98 < float(random_graphs.unanchored(5, 1, 0.5, 0, 0)) <= 1


def test_a_star_keeps_its_centre_unless_it_loses_most_edges():
    def star(u, v):
        return (u == 1) != (v == 1)

    # With no gains, the centre of three leaves stays ahead if it keeps two edges.
    assert float(random_graphs.reordered(star, 4, 1, 0, 0.5, 0)) == pytest.approx(0.5, abs=0.08)
    assert random_graphs.degree(star, 4, 1) == 3
    assert random_graphs.degree(lambda u, v: u < v, 4, 1) is None
