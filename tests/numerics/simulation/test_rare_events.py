from decimal import Decimal

import pytest

from alignlimits.numerics.analysis.laws.chains import win_probability
from alignlimits.numerics.models.model import database, planted
from alignlimits.numerics.simulation.cycle_lengths import errors_by_length
from alignlimits.numerics.simulation.rare_events import (
    rare_likelihood_errors,
    sampled_win_probability,
)
from alignlimits.numerics.simulation.running import sweep
from alignlimits.theory.core.exceptions import InputError


@pytest.mark.parametrize(
    ("model", "shape", "l"),
    [
        (planted(2, information=45), "cycle", 3),
        (planted(2, information=20), "path", 7),
        (database(2, information=70, dims=1), "cycle", 2),
        (database(2, information=70, dims="1e15"), "path", 2),
    ],
)
def test_probabilities_below_1e_30_are_within_five_percent(model, shape, l):
    sampled, exact = sampled_win_probability(model, shape, l), win_probability(model, shape, l)
    assert exact < Decimal("1e-30") and sampled.relative_error <= 0.02
    assert abs(sampled.value / exact - 1) < Decimal("0.05")


@pytest.mark.parametrize(
    "model",
    [planted(4, extra=6, x=3), database(5, extra=3, rho=[0.9, -0.8, 0, 0.9]), planted(30, x=2.2)],
)
def test_sampled_errors_agree_with_plain_simulation(model):
    """Here chains compete, so the union bound is far above both."""
    sampled, trials = rare_likelihood_errors(model, trials=2000, seed=1), 6000
    [plain] = sweep(model, "max-likelihood", trials=trials, seed=1, workers=1)
    stray = 3 * plain.errors.std() / trials**0.5 + sampled.relative_error * plain.mean_errors
    assert abs(float(sampled.value) - plain.mean_errors) < stray
    assert sum(sampled.shares.values()) == pytest.approx(1)


def test_lengths_agree_with_the_sampled_shares():
    model = planted(4, extra=6, x=3)
    errors, shares = errors_by_length(model, trials=1500), rare_likelihood_errors(model).shares
    assert errors[1] / sum(errors.values()) == pytest.approx(shares["1-path"], abs=0.12)
    assert max(errors) <= 4


def test_no_errors_have_no_lengths():
    assert errors_by_length(planted(5, x=100), trials=3) == {}


def test_a_seed_fixes_the_estimate():
    first, again, other = (sampled_win_probability(planted(9, x=3), seed=s) for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rare_likelihood_errors(planted(100, x=1.2)), "not rare"),
        (lambda: rare_likelihood_errors(planted("1e6", x=3)), "1e7 scores"),
        (lambda: rare_likelihood_errors(database(9, x=20, dims=1)), "1e-12"),
        (lambda: rare_likelihood_errors(planted(9, x=5), trials=0), "trials"),
        (lambda: sampled_win_probability(planted(9, x=10**5)), "1e4 nats"),
        (lambda: sampled_win_probability(planted(9, x=3), relative_error=0), "relative_error"),
        (lambda: sampled_win_probability(planted(9, x=3), seed=-1), "seed"),
        (lambda: sampled_win_probability(database(9, information=5000, dims=1)), "1e-1000"),
        (
            lambda: sampled_win_probability(database(9, rho=[k / 99 for k in range(1, 30)]), l=30),
            "distinct",
        ),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
