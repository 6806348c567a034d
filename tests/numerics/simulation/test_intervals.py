import numpy as np
import pytest
from scipy.stats import chi2, sem, t

from alignlimits.numerics.models.model import planted
from alignlimits.numerics.simulation.intervals import mean_interval
from alignlimits.numerics.simulation.running import sweep

SIZE = 100_000
POPULATIONS = {
    "rare": lambda rng: rng.poisson(0.02, SIZE),
    "rare swaps": lambda rng: 2 * rng.poisson(0.02, SIZE),
    "bursts": lambda rng: (rng.random(SIZE) < 0.1) * (1 + rng.geometric(0.3, SIZE)),
    "lognormal": lambda rng: rng.lognormal(2, 1, SIZE).round(),
    "power law": lambda rng: np.floor(5 * rng.pareto(2.5, SIZE)),
    "overdispersed": lambda rng: rng.normal(10_000, 500, SIZE).round(),
    "cycles": lambda _: (
        sweep(planted(40, x=1.8), "max-likelihood", trials=10_000, workers=1)[0].errors
    ),
}


@pytest.mark.parametrize("name", POPULATIONS)
def test_coverage(name):
    rng = np.random.default_rng(0)
    population = POPULATIONS[name](rng).astype(float)
    mean = population.mean()
    for trials in (1, 2, 30, 300):
        samples = rng.choice(population, (600, trials))
        low, high = np.transpose(
            [mean_interval(s, rows=10**6, most=1e6, cluster=3) for s in samples]
        )
        assert ((low <= mean) & (mean <= high)).mean() >= 0.93  # 95%, less two standard errors.


@pytest.mark.parametrize("events", [0, 1, 5])
def test_single_rare_errors_get_the_poisson_interval(events):
    errors = (np.arange(10_000) < events).astype(float)
    expected = np.nan_to_num(chi2.ppf([0.025, 0.975], [2 * events, 2 * events + 2])) / 20_000
    assert mean_interval(errors, rows=10**6, most=1e6) == pytest.approx(expected, rel=0.005)


def test_many_errors_get_little_more_than_students_interval():
    errors = np.random.default_rng(0).normal(1000, 50, 400)
    low, high = mean_interval(errors, rows=10**6, most=1e6)
    assert 1 <= (high - low) / np.ptp(t.interval(0.95, 399, 0, sem(errors))) < 1.1


def test_every_row_wrong_every_time_is_not_certainty():
    low, high = mean_interval(np.full(20, 10.0), rows=10, most=10)
    assert 9 < low < high == 10
