from math import inf

import pytest

from alignlimits.numerics.analysis.laws.slopes import Errors, local_exponent, slope_between
from alignlimits.numerics.simulation.measured_slopes import (
    Setting,
    measured_series,
    quick_simulation,
)
from alignlimits.theory.core.estimator import Estimator


def test_a_slope_s_interval_joins_the_far_ends():
    slope = slope_between(Errors(10, 10, 1, 100), Errors(1000, 1000, 0, 10**4))
    assert slope == pytest.approx((1, -inf, 2))


def test_simulated_slopes_hold_the_exact_ones():
    setting = Setting(Estimator.MAX_ROW, alpha=1.2)
    [series] = measured_series(quick_simulation(setting, [2, 2.5], seed=1))
    assert series.setting.resembles(setting) and len(series.points) == 2
    for x, _, low, high in series.points:
        assert low < 1 - local_exponent("max-row", 3000, x, alpha=1.2) < high


def test_one_size_gives_a_ratio():
    small, _ = quick_simulation(Setting(Estimator.THRESHOLD), [0.2], seed=1)
    [series] = measured_series([small])
    assert series.sizes == (1000,)
    assert 1000 ** series.points[0].value == pytest.approx(small.mean_errors)
