from decimal import Context, Decimal
from math import acos, log, pi

import mpmath
import numpy as np
import pytest
from flint import arb

from alignlimits.numerics.analysis.laws.chains import win_probability
from alignlimits.numerics.analysis.laws.expected_errors import exact_errors
from alignlimits.numerics.analysis.laws.quadrature import (
    find_peak,
    half_line,
    integrate_peak,
    settle,
)
from alignlimits.numerics.models.model import database, planted
from alignlimits.numerics.simulation.running import sweep
from alignlimits.theory.core.exceptions import InputError


def rounded(value, digits):
    return Context(prec=digits).create_decimal(mpmath.nstr(value, digits + 10))


def test_a_narrow_distant_peak_is_found():
    def bump(t):
        return (-(t - 10**6) * (t - 10**6) * 10**8).exp()

    def integral(tolerance):
        return integrate_peak(bump, find_peak(bump, arb(0), arb(1)), tolerance)

    with mpmath.workdps(60):
        assert settle(integral, 40) == rounded(mpmath.sqrt(mpmath.pi) / 10**4, 40)


def test_an_integral_that_does_not_settle_gives_no_digits():
    def with_a_kink(tolerance):
        return half_line(lambda t: (-abs(t * t - 2)).exp(), arb(1), tolerance)

    with pytest.raises(InputError, match="did not settle"):
        settle(with_a_kink, 30)


def test_planted_rows_to_forty_digits_at_the_largest_size():
    with mpmath.workdps(55):
        n, mu = mpmath.mpf(10) ** 100, mpmath.sqrt(400 * mpmath.log(10))

        def integrand(w):
            return -mpmath.npdf(w - mu) * mpmath.expm1((n - 1) * mpmath.log1p(-mpmath.ncdf(-w)))

        cuts = [10, 18, 20, 21, 21.5, 22, 23, 25, 28, 32]
        reference = n * mpmath.quad(integrand, cuts)
        assert exact_errors(planted("1e100", x=2), "max-row", digits=40) == rounded(reference, 40)


@pytest.mark.parametrize("n", [2, 10**6, 10**100])
def test_two_features_have_laplace_tails(n):
    """Their true score is I + ρ(E₁ − E₂), for standard exponentials."""
    with mpmath.workdps(400):
        tau = mpmath.log(n)
        margin, rho = tau / 2, mpmath.sqrt(1 - mpmath.exp(-3 * tau / 2))
        missed = mpmath.exp(-margin / rho) / 2
        below = (mpmath.exp(margin * (1 - 1 / rho)) - 1) / (rho - 1)
        accepted = mpmath.exp(-3 * tau / 2) * (1 / (1 + rho) + below) / 2
        reference = rounded(n * (missed + (n - 1) * accepted) / 2, 30)
    assert exact_errors(database(n, x=1.5, dims=2), "threshold", digits=30) == reference


@pytest.mark.parametrize("dims", [2, 9])
def test_the_double_integral_meets_the_contour_for_one_rival(dims):
    model = database(2, information=40, dims=dims)
    by_rows, by_contour = exact_errors(model, "max-row"), win_probability(model, "path", 1)
    assert float(by_rows / by_contour) == pytest.approx(2, rel=1e-7)


@pytest.mark.parametrize("estimator", ["threshold", "max-row"])
def test_many_weak_features_are_a_planted_matching(estimator):
    weak, limit = database("1e100", x=3, dims="1e12"), planted("1e100", x=3)
    assert exact_errors(weak, estimator, digits=4) == exact_errors(limit, estimator, digits=4)


def test_signs_and_unrelated_features_change_nothing():
    mixed, plain = database(50, rho=[0.9, 0, -0.9, 0.9] * 3), database(50, rho=[0.9], dims=9)
    for estimator in ("threshold", "max-row"):
        assert exact_errors(mixed, estimator, digits=5) == exact_errors(plain, estimator, digits=5)


def test_one_feature_swaps_by_the_orthant_formula():
    assert float(win_probability(database(2, rho=[-0.8]))) == pytest.approx(acos(0.8) / pi)


def test_values_far_outside_the_range_of_a_float():
    errors = exact_errors(database("1e100", x=10**6, dims=1), "threshold")
    assert float(errors.log10()) == pytest.approx(100 * (2 - 10**6), abs=5)


@pytest.mark.parametrize("threshold", [None, -1, 8])
@pytest.mark.parametrize("model", [planted(20, extra=80, x=2), database(20, extra=80, x=2, dims=6)])
def test_the_threshold_is_the_simulator_s(model, threshold):
    [run] = sweep(model, "threshold", trials=500, seed=2, threshold=threshold, workers=1)
    exact = float(exact_errors(model, "threshold", threshold=threshold))
    assert abs(run.mean_errors - exact) < 4 * run.errors.std() / 500**0.5


def test_the_default_threshold_is_the_log_of_the_candidates():
    model = planted(20, extra=80, x=2)
    assert exact_errors(model, "threshold") == exact_errors(model, "threshold", threshold=log(100))


@pytest.mark.parametrize(("shape", "l"), [("cycle", 2), ("cycle", 5), ("path", 1), ("path", 3)])
def test_chains_win_as_often_as_in_plain_samples(shape, l):
    rho, draws, rng = np.array([0.3, -0.5, 0.4]), 100_000, np.random.default_rng(3)
    a, noise = rng.standard_normal((2, draws, l + 1, 3))
    b = rho * a + np.sqrt(1 - rho**2) * noise
    false = np.roll(b[:, :l], -1, axis=1) if shape == "cycle" else b[:, 1:]

    def score(partners):
        residuals = (partners - rho * a[:, :l]) ** 2 / (1 - rho**2)
        return (partners**2 - residuals).sum(axis=(1, 2))

    chance = float(win_probability(database(2, rho=rho), shape, l))
    assert abs(np.mean(score(false) >= score(b[:, :l])) - chance) < 4 * (chance / draws) ** 0.5


def test_results_have_the_digits_asked_for():
    value = exact_errors(database(100, rho=[0.9, 0.99]), "threshold", digits=60)
    assert isinstance(value, Decimal) and len(value.as_tuple().digits) == 60


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: exact_errors(planted(9, x=2), "max-likelihood"), "No exact law"),
        (lambda: exact_errors(database(9, rho=[0.5, 0.6]), "max-row"), "No exact law"),
        (lambda: exact_errors(planted(9, x=2), "max-row", threshold=1), "Only threshold"),
        (lambda: exact_errors(planted(9, x=2), "threshold", threshold="1e20"), "past the limit"),
        (lambda: exact_errors(planted(9, x=2), "threshold", digits=0), "digits"),
        (lambda: exact_errors(database(9, x=2, dims=3), "max-row", digits=51), "50 digits"),
        (lambda: exact_errors(planted(9, x="1e40"), "threshold"), "information"),
        (lambda: exact_errors(database(9, x=2, dims="1e40"), "threshold"), "dims"),
        (lambda: win_probability(planted(9, x=2), "cycle", 1), "at least 2"),
        (lambda: win_probability(planted(9, x=2), "path", 10**6), "past the limit"),
        (lambda: win_probability(planted(9, x=2), "loop"), "no shape"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
