import numpy as np
import pytest
from scipy.stats import binom

from alignlimits.checks.claims.evidence import Verdict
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
