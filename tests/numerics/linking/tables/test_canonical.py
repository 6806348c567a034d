import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from alignlimits.numerics.linking.tables.canonical import canonical_form
from alignlimits.theory.core.exceptions import InputError


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(1, 5), st.integers(1, 5), st.integers(0, 2**32))
def test_scores_are_the_likelihood_ratio_of_the_raw_columns(left, right, seed):
    rng, size = np.random.default_rng(seed), left + right
    root, mean = rng.normal(size=(size, 2 * size)), rng.normal(size=size)
    covariance, rows = root @ root.T, rng.normal(size=(3, size))

    def log_density(part):
        return multivariate_normal(mean[part], covariance[part, part]).logpdf(rows[:, part])

    expected = log_density(np.s_[:]) - log_density(np.s_[:left]) - log_density(np.s_[left:])
    scores = canonical_form(mean, covariance, left).scores(rows[:, :left], rows[:, left:])
    assert np.asarray(scores).diagonal() == pytest.approx(expected)


def test_constant_collinear_and_rescaled_columns_change_nothing():
    mix = np.array([[1e9, 0], [0, 0], [-3, 0], [0, 1e-9], [0, 2]])
    form = canonical_form(np.zeros(5), mix @ [[1, 0.6], [0.6, 1]] @ mix.T, 3)
    assert form.rho == pytest.approx([0.6])


@pytest.mark.parametrize(
    ("covariance", "message"),
    [
        ([[1, 2], [2, 1]], "not positive semidefinite"),
        ([[1, 0.5], [0, 1]], "not symmetric"),
        ([[1, 0], [0, 0]], "constant"),
        ([[1, np.nan], [np.nan, 1]], "finite"),
        ([[1]], "shape"),
    ],
)
def test_unsound_covariance(covariance, message):
    with pytest.raises(InputError, match=message):
        canonical_form([0, 0], covariance, 1)
