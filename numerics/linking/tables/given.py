"""The score of a mean and a covariance that the user gives, with nothing fitted."""

from typing import Any

import numpy as np

from ....theory.core.exceptions import InputError
from ...array_types import Floats
from ...models.sampling import correlated_pairs
from .canonical import CanonicalForm, canonical_form
from .fitting import MAX_HELD_OUT, Fit, HeldOut, Split
from .gaps import Features
from .scoring import Gaussian, Scorer
from .tables import Table, as_frame


def given(
    a: Table, b: Table, mean: Any, covariance: Any, rows: Split, rng: np.random.Generator
) -> Fit:
    """Take the model as it is. It is tested on the known pairs, or else on pairs drawn from it."""
    mean, covariance = _moments(a, b, mean, covariance)
    split = len(a.columns)
    form = canonical_form(mean, covariance, split)
    dims, tested = len(form.rho), rows.known[:MAX_HELD_OUT]
    origin, identity = np.zeros(dims), np.eye(dims)
    canonical = CanonicalForm(origin, origin, identity, identity, form.rho)

    def complete(x: Floats, y: Floats) -> Scorer:
        return Scorer(Gaussian(canonical, Features.of(x, identity), Features.of(y, identity)))

    if not (a.has_gaps or b.has_gaps):
        scorer = complete(form.of_a(a.values), form.of_b(b.values))
    else:
        scale = np.sqrt(np.where(covariance.diagonal() > 0, covariance.diagonal(), 1))
        correlation = covariance / np.outer(scale, scale) + 1e-9 * np.eye(len(scale))
        x, y = (
            Features.of((table.dense() - mean[own]) / scale[own], correlation[own, own])
            for table, own in ((a, np.s_[:split]), (b, np.s_[split:]))
        )
        axes = form.a_axes * scale[:split, None], form.b_axes * scale[split:, None]
        scorer = Scorer(
            Gaussian(CanonicalForm(0 * form.a_mean, 0 * form.b_mean, *axes, form.rho), x, y)
        )
    if len(tested):
        return Fit("given", rows, scorer, [HeldOut(scorer, tested)])
    # The drawn pairs stand after the tables' own rows.
    assert scorer.gaussian
    x, y = correlated_pairs(form.rho, MAX_HELD_OUT, rng)
    real = scorer.gaussian
    x, y = np.r_[real.form.of_a(real.a.values), x], np.r_[real.form.of_b(real.b.values), y]
    drawn = np.arange(MAX_HELD_OUT)[:, None] + [len(a.ids), len(b.ids)]
    return Fit("given", rows, scorer, [HeldOut(complete(x, y), drawn)])


def _moments(a: Table, b: Table, mean: Any, covariance: Any) -> tuple[Floats, Floats]:
    """A user's mean and covariance, in the order of A's columns and then B's."""
    if covariance is None:
        raise InputError("A mean is of no use without a covariance.")
    for table in a, b:
        if table.texts:
            raise InputError(
                f"A covariance is for numbers, but {table.name} has text in "
                f"{table.names(list(table.texts))}."
            )
    if mean is None:
        means = (np.nanmean(t.values, axis=0) if t.has_gaps else t.values.mean(0) for t in (a, b))
        mean = np.concatenate(list(means))
    columns, arrays = a.columns.append(b.columns), []
    for name, data, axes in ("mean", mean, 1), ("covariance", covariance, 2):
        frame = as_frame(f"The {name}", data)
        if any(dtype.kind not in "biuf" for dtype in frame.dtypes):
            raise InputError(f"The {name} must hold real numbers only.")
        if name == "mean" and len(frame) == 1:
            frame = frame.T
        if frame.shape != (len(columns), len(columns) ** (axes - 1)):
            raise InputError(
                f"The {name} is {' × '.join(map(str, frame.shape))}, "
                f"but A has {len(a.columns)} columns and B has {len(b.columns)}."
            )
        # Labels that are the columns' names settle the order.
        labels = frame.index if axes == 1 else frame.columns
        named = labels.is_unique and set(labels) == set(columns)
        order = labels.get_indexer(columns) if named else np.arange(len(columns))
        values = frame.to_numpy(float, na_value=np.nan)[order]
        arrays.append(values[:, 0] if axes == 1 else values[:, order])
    return arrays[0], arrays[1]
