from math import inf

import numpy as np
import pytest

from alignlimits.numerics import exact_errors, planted, sweep
from alignlimits.numerics.analysis.laws.slopes import Errors, local_exponent, slope_between
from alignlimits.numerics.simulation.measured_slopes import (
    Scaling,
    measured_series,
    quick_simulation,
    slope,
)
from alignlimits.theory.core.estimator import Estimator
from alignlimits.theory.core.exceptions import InputError


def test_a_slope_s_interval_joins_the_far_ends():
    found = slope_between(Errors(10, 10, 1, 100), Errors(1000, 1000, 0, 10**4))
    assert found == pytest.approx((1, -inf, 2))


def test_simulated_slopes_hold_the_exact_ones():
    setting = Scaling(Estimator.MAX_ROW, alpha=1.2)
    [series] = measured_series(quick_simulation(setting, [2, 2.5], seed=1))
    assert series.setting.resembles(setting) and len(series.points) == 2
    for x, _, low, high in series.points:
        assert low < 1 - local_exponent("max-row", 3000, x, alpha=1.2) < high


def test_one_size_gives_a_ratio():
    small, _ = quick_simulation(Scaling(Estimator.THRESHOLD), [0.2], seed=1)
    [series] = measured_series([small])
    assert series.sizes == (1000,)
    assert 1000 ** series.points[0].value == pytest.approx(small.mean_errors)


def test_the_interval_of_a_slope_covers_the_exact_one_and_is_not_idle():
    models = [planted(n, x=2) for n in (30, 100, 1000)]
    logs = np.log([[model.n, float(exact_errors(model, "max-row"))] for model in models])
    true = np.polyfit(*logs.T, 1)[0]
    found = [slope(sweep(models, "max-row", trials=30, seed=k, workers=1)) for k in range(100)]
    values, lows, highs = np.array(found).T
    assert ((lows < true) & (true < highs)).mean() >= 0.92
    assert np.mean(highs - lows) < 1.5 * 2 * 1.96 * values.std()


@pytest.mark.parametrize(
    ("models", "estimators", "message"),
    [
        ([planted(20, x=1)], "max-row", "two or more sizes"),
        ([planted(n, x=x) for n in (20, 40) for x in (1, 2)], "max-row", "one run at each"),
        ([planted(n, x=1) for n in (20, 40)], ["max-row", "threshold"], "one estimator"),
        ([planted(n, x=50) for n in (20, 40)], "max-row", "No trial at n = 20"),
    ],
)
def test_runs_that_have_no_slope(models, estimators, message):
    with pytest.raises(InputError, match=message):
        slope(sweep(models, estimators, trials=3, workers=1))
