import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import log_ndtr, logsumexp

from alignlimits.numerics.evaluation.digits import evaluate
from alignlimits.theory.boundaries import finite_size
from alignlimits.theory.core.exceptions import InputError

quick = settings(derandomize=True, deadline=None, max_examples=25)


@quick
@given(st.integers(2, 10**6), st.integers(0, 10**7), st.floats(1.01, 8))
def test_threshold_bound_is_above_the_two_normal_tails(n, extra, excess):
    tau = math.log(n + extra)
    zeta = excess * tau
    spread = math.sqrt(2 * zeta)
    missed = math.log(n) + log_ndtr((tau - zeta) / spread)
    accepted = math.log(n * (n + extra - 1)) + log_ndtr(-(tau + zeta) / spread)
    exact = logsumexp([missed, accepted]) - math.log(2)
    bound = float(finite_size.threshold_bound(n, extra, round(zeta / math.log(n), 9)))
    assert exact < bound < exact + math.log(6 * spread)


@quick
@given(st.fractions("21/10", 30, max_denominator=10))
def test_likelihood_bounds_are_above_the_errors_of_two_users(x):
    swaps = math.log(2) + log_ndtr(-math.sqrt(2 * x * math.log(2)))
    balanced = float(finite_size.max_likelihood_balanced_bound(2, 0, x))
    assert swaps < balanced < float(finite_size.max_likelihood_bound(2, 0, x))


@pytest.mark.parametrize(
    ("bound", "extra", "x"),
    [
        (finite_size.threshold_bound, 90, 2),
        (finite_size.max_row_parabolic_bound, 90, 8),
        (finite_size.max_row_linear_bound, 90, "7.9"),
        (finite_size.max_likelihood_balanced_bound, 1, 3),
        (finite_size.max_likelihood_bound, 0, 2),
        (finite_size.max_likelihood_bound, "1/2", 3),
    ],
)
def test_no_bound_is_given_outside_its_hypotheses(bound, extra, x):
    with pytest.raises(InputError, match=bound.name):
        evaluate(bound, n=10, extra=extra, x=x)
