from math import inf

import pytest

from alignlimits.checks.claims.exponents import grows_like
from alignlimits.numerics import local_exponent, planted, sweep
from alignlimits.numerics.analysis.laws.slopes import Slope


def test_only_the_true_exponent_is_consistent():
    runs = sweep([planted(n, x=2) for n in (300, 1000, 3000)], "max-row", trials=100, workers=1)
    true = 1 - local_exponent("max-row", 1000, 2)
    found = grows_like(runs, true, tolerance=0.01)
    assert found.verdict == "consistent" and "100 trials at n = 3000" in found.scope
    assert grows_like(runs, (-inf, 1)).verdict == "consistent"
    for wrong in (true - 0.15, true + 0.15, "1/2", (1, inf)):
        assert grows_like(runs, wrong).verdict == "undecided"


def test_an_interval_that_fits_anything_confirms_nothing():
    assert grows_like(Slope(0.5, 0, 1), 0.5).verdict == "undecided"
    assert grows_like(Slope(0.5, 0, 1), (0, inf)).verdict == "consistent"


def test_a_range_must_be_in_order():
    with pytest.raises(ValueError, match="least exponent"):
        grows_like(Slope(0.5, 0.4, 0.6), (1, 0))
