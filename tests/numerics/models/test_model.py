import pickle

import numpy as np
import pytest

from alignlimits.numerics import database, planted
from alignlimits.theory import InputError


@pytest.mark.parametrize(("n", "x"), [(12, "1.2345678901"), (3**210 + 2, "1.57"), (1000, "1e-20")])
def test_equal_features_carry_the_information(n, x):
    model = database(n, x=x, dims=921)
    assert pickle.loads(pickle.dumps(model)) == model != database(n, x=3, dims=921)
    carried = -np.log1p(-(model.rho**2)).sum() / 2
    assert carried == pytest.approx(float(x) * np.log(float(n)), rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: planted(1, x=1), "at least 2"),
        (lambda: planted(10.5, x=1), "whole number"),
        (lambda: planted(10, x=1, information=1), "exactly one signal"),
        (lambda: planted(10, x=-1), "must be positive"),
        (lambda: database(10, x=1), "needs dims or rho"),
        (lambda: database(10, rho=[0.5, 1]), "between -1 and 1"),
        (lambda: database(10, rho=[0.5, 0.6], dims=3), "dims is 3"),
    ],
)
def test_a_bad_model_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
