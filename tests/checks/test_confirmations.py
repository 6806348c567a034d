from dataclasses import replace
from decimal import Decimal

import pytest

from alignlimits.checks.ledger.confirmations import table_slopes, theorem_slopes
from alignlimits.checks.ledger.confirmations.simulated_errors import mean_within
from alignlimits.checks.ledger.confirmations.slope_checks import Source, measure
from alignlimits.numerics.analysis.laws.expected_errors import exact_errors
from alignlimits.numerics.models.model import planted
from alignlimits.theory.boundaries.tables import record
from alignlimits.theory.boundaries.tables.lookup import table
from alignlimits.theory.core.estimator import Estimator
from alignlimits.theory.core.exact import exact

CHECKS = {check.id: check for check in [*table_slopes.CHECKS, *theorem_slopes.CHECKS]}
ROWS = [row for number in ("3.3", "3.4", "3.6", "4.3", "4.4") for row in table(number).rows]


def moved(check, factor):
    """The check of a boundary that needs `factor` times the signal."""
    return replace(check, allowed=lambda setting, x: check.allowed(setting, x / factor))


def assert_only_the_true_boundary_passes(check, measurements, factors=(0.85, 1.15)):
    assert check.judge(measurements).verdict.supports
    for factor in factors:
        assert moved(check, factor).judge(measurements).verdict == "undecided"


@pytest.mark.parametrize("check", CHECKS.values(), ids=CHECKS)
def test_a_boundary_moved_by_15_percent_is_rejected(check):
    """A rejection by one measurement stands whatever the others say, so random ones can wait."""
    certain = [measure(probe, probe.quick) for probe in check.probes if not probe.source.is_random]
    assert_only_the_true_boundary_passes(check, certain)


@pytest.mark.parametrize(
    ("id", "x", "factors"),
    [
        # Moved the other way, each curve stays within the tolerance of so small a simulation.
        ("table-3.3/max-likelihood-elliptic", 1.6, [0.85]),
        ("table-3.4/max-likelihood-parabolic", 2.3, [1.15]),
    ],
)
def test_simulation_alone_rejects_a_moved_curve(id, x, factors):
    [probe] = (probe for probe in CHECKS[id].probes if probe.source is Source.SIMULATION)
    measurements = [measure(replace(probe, x=x), ((2000, 200), (40_000, 12)))]
    assert_only_the_true_boundary_passes(CHECKS[id], measurements, factors)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.id)
def test_every_row_is_probed_where_it_applies(row):
    for probe in CHECKS[row.id].probes:
        alpha = exact(probe.setting.alpha or 0)
        point = {record.x: exact(probe.x), record.alpha: alpha, record.nu: max(exact(1), alpha)}
        point[record.beta] = exact(0.75) if row.exponent is None else row.exponent.xreplace(point)
        assert all(condition.xreplace(point) for condition in (*row.range, *row.tight))


@pytest.mark.parametrize("factor", ["0.85", "1.15"])
def test_a_law_that_is_15_percent_off_is_rejected(factor):
    model = planted(200, x=1.5)
    wrong = exact_errors(model, "max-row") * Decimal(factor)
    assert mean_within(model, Estimator.MAX_ROW, (wrong, wrong), 400).verdict == "undecided"
