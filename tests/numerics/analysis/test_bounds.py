from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import expon

from alignlimits.checks.claims.collection import dissertation
from alignlimits.numerics.analysis.bounds import error_bounds, regime
from alignlimits.numerics.analysis.inverse import information_needed
from alignlimits.numerics.analysis.laws.expected_errors import exact_errors
from alignlimits.numerics.models.model import database, planted
from alignlimits.theory.core.estimator import CLASSICAL
from alignlimits.theory.core.exceptions import InputError

sizes = st.sampled_from([2, 3, 5, 40, 1000, 10**9, 10**100])
extras = st.sampled_from([0, 0, 1, 7, 10**4, 10**120])
signals = st.sampled_from(["1e-12", 0.01, 1, 2, 4, 1000, 10**6]) | st.decimals("0.5", 9, places=2)
features = st.sampled_from([3, 8, 100, 10**6])
correlations = st.lists(
    st.sampled_from([0, "1e-4", "0." + "9" * 25]) | st.decimals("-0.999", "0.999", places=3),
    min_size=3,
    max_size=6,
).filter(lambda rho: sum(value != 0 for value in rho) >= 3)


def assert_ordered(model):
    bounds = error_bounds(model, digits=4)
    for estimator in CLASSICAL:
        own = [bound for bound in bounds if bound.estimator is estimator]
        floors = [bound for bound in own if bound.kind != "upper"]
        ceilings = [bound for bound in own if bound.kind != "lower"]
        assert floors and regime(model, estimator)
        for floor in floors:
            assert 0 < floor.errors <= model.n
            assert all(floor.errors <= ceiling.errors for ceiling in ceilings), own


@settings(derandomize=True, deadline=None, max_examples=40)
@given(sizes, extras, signals)
def test_planted_bounds_are_ordered(n, extra, x):
    assert_ordered(planted(n, extra=extra, x=x))


@settings(derandomize=True, deadline=None, max_examples=10)
@given(sizes, extras, signals, features)
def test_bounds_for_equal_features_are_ordered(n, extra, x, dims):
    assert_ordered(database(n, extra=extra, x=x, dims=dims))


@settings(derandomize=True, deadline=None, max_examples=7)
@given(sizes, extras, correlations)
def test_bounds_for_any_correlations_are_ordered(n, extra, rho):
    assert_ordered(database(n, extra=extra, rho=rho))


def claims(model, estimator=CLASSICAL):
    return {bound.claim for bound in error_bounds(model, estimator, digits=3)}


def test_every_bound_names_a_claim_that_stands():
    cited = {
        id
        for x in (0.5, 3, 9)
        for extra in (0, 50)
        for model in (planted(100, extra=extra, x=x), database(100, extra=extra, x=x, dims=30))
        for id in claims(model)
    }
    assert len(cited) == 25
    assert all(dissertation()[id].on_record.supports for id in cited)


def test_bounds_need_their_hypotheses():
    balanced_only = {"theorem-5.4.1/corrected", "table-4.5/max-likelihood-balanced"}
    assert balanced_only <= claims(database(100, x=3, dims=5), "max-likelihood")
    assert not balanced_only & claims(database(100, extra=1, x=3, dims=5), "max-likelihood")
    assert "table-3.5/max-likelihood-general" not in claims(planted(100, x=2))
    assert {"table-3.5/max-row-linear", "table-3.5/max-row-parabolic"} & claims(
        planted(100, x=4)
    ) == {"table-3.5/max-row-linear"}


def test_with_two_users_the_bounds_on_maximum_likelihood_meet():
    bounds = error_bounds(database(2, rho=[0.5]), "max-likelihood", digits=5)
    assert {str(b.errors) for b in bounds if b.claim[-5:] in ("swaps", "union")} == {"0.66667"}


@pytest.mark.parametrize("errors", ["1e-300", 1, 400])
@pytest.mark.parametrize("estimator", ["threshold", "max-row"])
def test_the_inverse_returns_to_the_errors(estimator, errors):
    needed = information_needed(planted(1000, extra=10, x=1), estimator, errors)
    there = planted(1000, extra=10, information=needed.information)
    assert float(exact_errors(there, estimator)) == pytest.approx(float(errors), rel=1e-3, abs=0)
    assert needed.at_least == needed.information == pytest.approx(needed.x * log(1000))


@pytest.mark.parametrize("errors", [30, 2])
def test_the_inverse_keeps_each_feature_s_share(errors):
    rho = [0.5, -0.9, 0]
    model = database(100, rho=rho)
    factor = information_needed(model, "threshold", errors).information / float(model.information)
    scaled = database(100, rho=[(1 - (1 - value**2) ** factor) ** 0.5 for value in rho])
    assert float(exact_errors(scaled, "threshold")) == pytest.approx(errors, rel=1e-3)


def test_the_inverse_brackets_maximum_likelihood():
    rare = information_needed(planted(1000, x=1), "max-likelihood", 1e-6)
    assert 0.999 * rare.information < rare.at_least <= rare.information
    common = information_needed(planted(1000, x=1), "max-likelihood", 100)
    assert 0 < common.at_least < common.information


def test_a_target_that_needs_no_signal():
    assert information_needed(planted(100, x=1), "max-row", 99.5).information == 0
    assert information_needed(planted(100, x=1), "max-likelihood", 500).information == 0
    with pytest.raises(InputError, match="positive"):
        information_needed(planted(100, x=1), "max-row", 0)


@pytest.mark.parametrize(
    ("model", "estimator", "words"),
    [
        (planted(100, extra=10**4, x=1.9), "max-likelihood", "No alignment: x ≤ 2"),
        (planted(100, x=1.6), "max-likelihood", "grow like n^0.9. Most errors lie in long cycles"),
        (planted(100, extra=10, x=4), "max-likelihood", "fall like n^-0.5. Most errors are single"),
        (planted(100, x=2.25), "max-row", "grow like n^0.75. Most errors are true pairs"),
        (database(100, x=1.8, dims=4), "max-likelihood", "n^0.2. Most errors are two users"),
        (database(100, x=1.8, dims=400), "max-likelihood", "Open: x ≤ x_z"),
        (database(100, rho=[0.9999, 0.999]), "threshold", "or better"),
    ],
)
def test_regimes(model, estimator, words):
    assert words in regime(model, estimator)


@pytest.mark.parametrize("rho", ["1e-16", "1e-50", "1e-1000"])
@pytest.mark.parametrize("function", [error_bounds, regime, exact_errors])
def test_a_signal_past_the_limit_is_refused(function, rho):
    with pytest.raises(InputError, match="past the limits"):
        function(database(10, rho=[rho]), "threshold")


@pytest.mark.parametrize("information", ["1e-30", "1e11", "1e13", "1e15"])
def test_every_signal_within_the_limits_has_bounds(information):
    assert_ordered(planted(1000, extra=5, information=information))


def test_a_negligible_feature_changes_nothing():
    with_it, without = (database(10, rho=[0.9, 0.8, 0.7, rho]) for rho in ("1e-1000", 0))
    assert exact_errors(with_it, "threshold") == exact_errors(without, "threshold")


def test_bayes_has_the_upper_bounds_of_maximum_likelihood_and_half_of_each_converse():
    model = planted(100, extra=1000, x=1.5)
    best, bayes = (
        {b.claim: (b.kind, float(b.errors)) for b in error_bounds(model, name)}
        for name in ("max-likelihood", "bayes")
    )
    assert set(best) - set(bayes) == {"finite-size/swaps"}
    for claim, (kind, errors) in bayes.items():
        assert errors == pytest.approx(best[claim][1] / (2 if kind == "lower" else 1))
    assert claims(planted(100, x=3), "bayes") >= {"finite-size/union"}
    assert information_needed(planted(100, x=1), "bayes", 1).at_least < 2 * log(100)


@pytest.mark.parametrize(
    "function", [error_bounds, regime, exact_errors, lambda *given: information_needed(*given, 1)]
)
def test_results_on_gaussian_models_refuse_other_laws(function):
    with pytest.raises(InputError, match="needs a Gaussian model"):
        function(planted(100, true=expon(), false=expon(scale=100)), "threshold")
