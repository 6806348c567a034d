"""`align`: which records of two tables match, and how far to trust that."""

from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

from ....theory.core.estimator import Estimator
from ....theory.core.exceptions import InputError
from .canonical import canonical_form
from .confidence import confidence
from .features import COMPONENTS, MAX_COLUMNS, narrowed
from .fitting import Fit, Split, given
from .forecast import forecast
from .matching import Rule, default_rule
from .overlap import Share, estimate_overlap
from .rehearsal import rehearse
from .result import Linkage, match_table
from .selection import fitted
from .tables import Table, moments, split_rows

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
        Arrays, DataFrames or sparse matrices of numbers; their rows and columns may differ. Ids
        are a DataFrame's index, or else row numbers from 0.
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
    tables = Table.of("A", a), Table.of("B", b)
    rows = split_rows(*tables, () if pairs is None else pairs, rng)
    if mean is None and covariance is None:
        fit, notes = _fit_on_pairs(*tables, rows, rng)
    else:
        form = canonical_form(*moments(*tables, mean, covariance), len(tables[0].columns))
        fit, notes = given(form, tables[0].values, tables[1].values, rows, rng), []
    records, candidates = fit.shape

    full = min(candidates / records, 1)
    share = estimate_overlap(fit) if overlap is None else Share(*[min(overlap, full)] * 3)
    if threshold is not None:
        rule = Rule(estimator, threshold)
    elif fit.features != "given" and overlap is None and not fit.beats_chance():
        rule = Rule(Estimator.THRESHOLD, np.inf)
        notes.append(_NO_SIGNAL)
    else:
        rule = default_rule(estimator, fit, share, stated=overlap is not None)
        if share.high == full > share.low / 0.95 and estimator != Estimator.THRESHOLD:
            notes.append(_MAYBE_FULL)

    def stage(number: int) -> Callable[[float], None]:
        return lambda done: progress(round(100 * (number + done) / 3), 100) if progress else None

    outcomes = rehearse(fit, rule, rng, stage(0), partners=True)
    tests = [(outcomes, share.estimate)]
    if share.estimate < 1:
        tests.append((rehearse(fit, rule, rng, stage(1), partners=False), 1 - share.estimate))
    decisions = rule.decide(fit.form.scores(fit.a, fit.b), np.arange(records))
    stage(2)(1)
    chances = confidence(decisions, tests, candidates)
    ids = tables[0].ids[rows.a], tables[1].ids[rows.b]
    matches = match_table(fit, rule, decisions, chances, ids).iloc[np.argsort(rows.a)]
    measured = len(rows.known) > 0
    expected = forecast(outcomes if measured else None, fit, rule, share.estimate, rng)
    if expected.accuracy is None:
        matches = matches.assign(confidence=np.nan)
        notes.append(_NOT_MEASURED)
    elif matches["confidence"].sum() < (expected.accuracy.low - 0.1) * share.estimate * records:
        notes.append(_UNLIKE)
    return Linkage(
        matches=matches.reset_index(drop=True),
        forecast=expected,
        overlap=share,
        information=fit.information() if measured else None,
        rho=fit.form.rho,
        features=fit.features,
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


def _fit_on_pairs(
    a: Table, b: Table, rows: Split, rng: np.random.Generator
) -> tuple[Fit, list[str]]:
    if not len(rows.known):
        raise InputError("Give known pairs to fit on, or else a covariance.")
    notes, tables = [], []
    for table in a, b:
        # Kept, such a column would match records by their position.
        if (counters := table.counting_columns()).any():
            notes.append(f"Left out of {table.name}, as row numbers: {table.names(counters)}.")
            table = table.with_columns(np.flatnonzero(~counters))
        if (constant := table.constant_columns()).all():
            raise InputError(f"Every column of {table.name} is constant, or numbers the rows.")
        if len(table.columns) > MAX_COLUMNS:
            notes.append(f"{table.name} is reduced to at most {COMPONENTS} leading components.")
        elif constant.any():
            notes.append(f"Constant in {table.name}, so of no use: {table.names(constant)}.")
        tables.append(table)
    a, b = tables
    if b.columns.is_unique and set(a.columns) == set(b.columns) and not a.columns.equals(b.columns):
        b = b.with_columns(b.columns.get_indexer(a.columns))
    # Threads slow hundreds of small factorisations down, twentyfold on a busy machine.
    with threadpool_limits(1, "blas"):
        x, y = narrowed(a.values, b.values, rng)
        return fitted(x, y, rows, rng), notes
