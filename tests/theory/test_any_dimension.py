"""Chapter 5's closed forms against the sums that define them, also where digits are at risk."""

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.numerics.evaluation.arrays import evaluate_array
from alignlimits.numerics.evaluation.digits import evaluate
from alignlimits.theory.core.exceptions import InputError

quick = settings(derandomize=True, deadline=None, max_examples=25)


@pytest.mark.parametrize("z", ["0.01", "1", "1e12"])
@pytest.mark.parametrize("l", [1, 2, 3, 50])
def test_h_is_the_sum_of_definition_7(l, z):
    with mpmath.workdps(200):
        square = -mpmath.expm1(-3 / mpmath.mpf(z))
        terms = (mpmath.log(1 - square * mpmath.cospi(mpmath.mpf(k) / l) ** 2) for k in range(l))
        expected = -mpmath.mpf(z) * mpmath.fsum(terms) / (2 * l)
        found = mpmath.mpf(str(evaluate("h", l=l, x=1.5, z=z, digits=40)))
        assert abs(found / expected - 1) < 1e-39


def test_h_keeps_its_digits_when_both_powers_agree_to_thousands():
    # With s = exp(-x/z) tiny, the difference of the powers is 2 l s / 2^l.
    l, x, z = 10**6, 1.5, 1e-4
    expected = x / l + z * np.log(2) - z * np.log(2 * l) / l
    assert float(evaluate("h", l=l, x=x, z=z)) == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize(
    ("z", "expected"), [("1e12", "1.9999999999990000000"), ("1e-4", "1.0000693147180559945")]
)
def test_critical_point_at_the_extremes(z, expected):
    assert str(evaluate("critical-point", z=z, digits=20)) == expected


def test_swaps_cost_one_error_at_twice_the_threshold():
    assert evaluate("cycle-exponent", l=2, x=2, z=3) == 0


def test_penalty_keeps_its_digits_when_one_feature_carries_much():
    assert evaluate("dimension-penalty", q=1, information=10**6, dims=1) == 10**6


@quick
@given(st.integers(2, 60))
def test_lorenz_curves_sum_the_sorted_cosines_and_are_ordered(l):
    cosines = np.sort(np.cos(2 * np.pi * np.arange(l) / l))
    p = np.linspace(0.01, 0.99, 37)
    expected = np.interp(p, np.arange(l + 1) / l, np.cumsum([0, *cosines]) / l)
    mixture = evaluate_array("lorenz-z", l=l, p=p)
    assert evaluate_array("lorenz-w", l=l, p=p) == pytest.approx(expected)
    assert np.all(-np.minimum(p, 1 - p) <= mixture + 1e-12)
    assert np.all(mixture <= expected + 1e-12)


@quick
@given(st.integers(2, 300), st.integers(1, 500), st.floats(1.001, 2))
def test_corrected_likelihood_bound_covers_the_sum_over_cycles(n, dims, excess):
    z = dims / np.log(n)
    x = excess * float(evaluate("critical-point", z=z))
    exponents = evaluate_array("cycle-exponent", l=np.arange(2, n + 1), x=x, z=z)
    bound = evaluate("max-likelihood-bound-dims", n=n, information=x * np.log(n), dims=dims)
    assert np.logaddexp.reduce(exponents * np.log(n)) <= float(bound) + 1e-9


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("max-likelihood-bound-dims", {"n": 100, "information": 8, "dims": 20}),
        ("threshold-bound-dims", {"n": 100, "extra": 900, "information": 6, "dims": 20}),
        ("threshold-converse", {"n": 100, "extra": 0, "information": 5}),
    ],
)
def test_bounds_are_refused_where_their_hypotheses_fail(name, values):
    with pytest.raises(InputError, match="needs"):
        evaluate(name, **values)
