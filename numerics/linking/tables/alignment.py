"""`align`: which records of two tables match, and how far to trust that."""

from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....theory.core.estimator import Estimator
from ....theory.core.exceptions import InputError
from .calibration import calibrate
from .confidence import chances, confidence, expected_right
from .forecast import forecast
from .given import given
from .matching import Rule, default_floor
from .rehearsal import rehearse
from .result import Linkage, duplicates, match_table
from .tables import Table, split_rows
from .training import trained, unused_texts, useful_columns

_NO_SIGNAL = (
    "Held-out pairs score no better than chance, so nothing is matched. Check the known pairs "
    "(row numbers start at 0), or state the overlap to match regardless."
)
_MAYBE_FULL = (
    "A full overlap cannot be ruled out, so weak matches are kept and flagged as doubtful. "
    "If you know the overlap, state it."
)
_UNLIKE = (
    "These records match far less clearly than the known pairs do. If those are not a random "
    "sample, the forecast is too hopeful."
)
_NOT_MEASURED = "With no known pairs nothing is measured: the overlap and flags trust the model."


def align(
    a: Any,
    b: Any,
    pairs: Any = None,
    *,
    mean: ArrayLike | None = None,
    covariance: ArrayLike | None = None,
    estimator: Estimator | str = Estimator.MAX_LIKELIHOOD,
    overlap: float | None = None,
    threshold: float | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Linkage:
    """Match the rows of two tables about the same people.

    Parameters
    ----------
    a, b
        Arrays, DataFrames or sparse matrices; their rows and columns may differ. A DataFrame may
        hold numbers, dates, categories, text and missing cells. Ids are a DataFrame's index, or
        else row numbers from 0.
    pairs
        Known pairs of ids, A's first: a list, array, DataFrame or dict. They should be a random
        sample of the true pairs.
    mean, covariance
        Of a true pair, A's columns first. With a covariance nothing is fitted, and `pairs` only
        test it. The mean defaults to the tables' own.
    overlap
        The share of A's other records that have a partner, if it is known.
    threshold
        The score that a match must pass. By default it follows from the overlap, and for
        threshold testing it is the log of the number of candidates.
    seed
        Settles the folds and the ties.
    progress
        Called with (done, total).

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> a = rng.normal(size=(100, 6))
    >>> b = a[::-1] + rng.normal(size=(100, 6)) / 20
    >>> linkage = align(a, b, [(row, 99 - row) for row in range(40)])
    >>> linkage.matches[["a_id", "b_id"]].head(2)
       a_id b_id
    0    40   59
    1    41   58
    """
    estimator = Estimator(estimator)
    _check(overlap, threshold, seed)
    rng = np.random.default_rng(seed)
    a, b, notes = Table.of("A", a), Table.of("B", b), []
    rows = split_rows(a, b, () if pairs is None else pairs, rng)
    measured = len(rows.known) > 0
    if mean is None and covariance is None:
        a, b, notes = useful_columns(a, b)
        fit, suspects = trained(a, b, rows, rng)
        notes += unused_texts(a, b, fit)
    else:
        fit = given(a, b, mean, covariance, rows, rng)
        suspects = fit.suspects() if measured else rows.known
    (records, candidates), ids = fit.shape, (a.ids, b.ids)
    del a, b  # The fit has all that is still needed of these copies.

    def report(done: float) -> None:
        if progress:
            progress(round(100 * done), 100)

    report(0.1)
    calibration = calibrate(fit, overlap, rng)
    share = calibration.overlap
    if threshold is not None:
        rule = Rule(estimator, threshold, calibration)
    elif fit.features != "given" and overlap is None and not fit.beats_chance():
        rule = Rule(Estimator.THRESHOLD, np.inf, calibration)
        notes.append(_NO_SIGNAL)
    else:
        floor = default_floor(estimator, fit, calibration, stated=overlap is not None)
        rule = Rule(estimator, floor, calibration)
        keeps_weak = estimator in (Estimator.MAX_LIKELIHOOD, Estimator.MAX_ROW)
        if keeps_weak and share.high == min(candidates / records, 1) > share.low / 0.95:
            notes.append(_MAYBE_FULL)
    report(0.4)
    decisions = rule.decide(fit)
    report(0.7)
    right = rehearse(fit, rule, rng, lambda done: report(0.7 + done / 5)) if measured else None
    expected = forecast(right, fit, rule, rng)

    copies, matched = duplicates(fit, decisions.columns), decisions.columns >= 0
    draws = chances(calibration, fit.shortlist, decisions.columns, exclusive=rule.exclusive)
    draws = np.minimum(draws, 1 / copies)
    confidences = np.where(matched, confidence(draws), np.nan)
    matches = match_table(rule, decisions, confidences, copies, (ids[0][rows.a], ids[1][rows.b]))
    if expected.accuracy is None:
        matches = matches.assign(confidence=np.nan)
        notes.append(_NOT_MEASURED)
    elif draws.mean() < (expected.accuracy.low - 0.1) * share.estimate:
        notes.append(_UNLIKE)
    report(1)
    suspects = suspects[np.argsort(suspects[:, 0])]
    return Linkage(
        matches=matches.iloc[np.argsort(rows.a)].reset_index(drop=True),
        forecast=expected,
        expected_right=expected_right(draws[:, matched]) if measured else None,
        suspect_pairs=tuple(zip(ids[0][suspects[:, 0]], ids[1][suspects[:, 1]], strict=True)),
        overlap=share,
        information=fit.information() if measured else None,
        rho=fit.scorer.gaussian.form.rho if fit.scorer.gaussian else np.empty(0),
        features=fit.features,
        agreement=fit.shared,
        estimator=estimator,
        candidates=candidates,
        floor=None if rule.floor == np.inf else rule.floor,
        notes=tuple(notes),
    )


def _check(overlap: float | None, threshold: float | None, seed: int) -> None:
    if overlap is not None and not 0 < overlap <= 1:
        raise InputError(f"overlap must be above 0 and at most 1, not {overlap}.")
    if threshold is not None and not np.isfinite(threshold):
        raise InputError(f"threshold must be finite, not {threshold}.")
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"seed must be a whole number of at least 0, not {seed!r}.")
