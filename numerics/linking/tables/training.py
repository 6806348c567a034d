"""A score fitted on the known pairs, from whatever columns the tables have."""

from dataclasses import replace
from itertools import compress

import numpy as np
from threadpoolctl import threadpool_limits

from ....theory.core.exceptions import InputError
from ...array_types import Indices
from .agreement import Agreement
from .blending import blended
from .features import COMPONENTS, MAX_COLUMNS, narrowed
from .fitting import MAX_HELD_OUT, Fit, HeldOut, Split
from .scoring import Scorer
from .selection import GROUPS, gaussian_fit
from .shared_columns import on_one_scale, shared_columns
from .tables import Table

MIN_PAIRS = 5
# Suspects that lower the mean score of the known pairs by less than this are not worth a new fit.
_TOLERATED_NATS = 0.25


def useful_columns(a: Table, b: Table) -> tuple[Table, Table, list[str]]:
    """The tables less their row numbers, with namesakes in one order, and notes on what is lost."""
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
    return a, b, notes


def unused_texts(a: Table, b: Table, fit: Fit) -> list[str]:
    """Notes on the columns of text that neither agree with the other table's nor are categories."""
    notes = []
    for side, table in enumerate((a, b)):
        shared = {names[side] for names in fit.shared}
        unused = [i for i in table.texts if table.columns[i] not in shared]
        if unused := [
            i for i in unused if len(table.texts[i]) > 1 and not len(table.common_categories(i))
        ]:
            notes.append(
                f"Text in {table.name} that agrees with nothing in the other table, and is too "
                f"varied to be a category, so of no use: {table.names(unused)}."
            )
    return notes


def trained(a: Table, b: Table, rows: Split, rng: np.random.Generator) -> tuple[Fit, Indices]:
    """The fit, and the known pairs that look wrong.

    Those are left out of the fit where they would sway it. They stay in its tests, since they may
    only be hard.
    """
    if not len(rows.known):
        raise InputError("Give known pairs to fit on, or else a covariance.")
    if len(rows.known) < MIN_PAIRS:
        raise InputError(f"Fitting needs at least {MIN_PAIRS} known pairs, not {len(rows.known)}.")
    # Threads slow hundreds of small factorisations down, twentyfold on a busy machine.
    with threadpool_limits(1, "blas"):
        fit = _fit(a, b, rows, rng)
        suspects = fit.suspects()
        trusted = rows.known[~np.isin(rows.known[:, 0], suspects[:, 0])]
        if len(suspects) == 0 or len(trusted) < MIN_PAIRS or not _could_mislead(fit):
            return fit, suspects
        del fit
        fit = _fit(a, b, rows._replace(known=trusted), rng)
    tested = suspects[: -(-len(suspects) * MAX_HELD_OUT // len(rows.known))]
    fit = replace(fit, rows=rows, folds=[*fit.folds, HeldOut(fit.scorer, tested)])
    return fit, fit.suspects()


def _could_mislead(fit: Fit) -> bool:
    """Whether the suspects are so far out that they have a say in the Gaussian score."""
    if not fit.scorer.gaussian:
        return False
    gaussians = [(fold.scorer.gaussian, fold.pairs) for fold in fit.folds]
    scores = np.concatenate([own.at(p[:, 0], p[:, 1:])[:, 0] for own, p in gaussians if own])
    shortfalls = np.median(scores) - scores[fit.looks_wrong]
    return bool(shortfalls.sum() > _TOLERATED_NATS * len(scores))


def _fit(a: Table, b: Table, rows: Split, rng: np.random.Generator) -> Fit:
    shared = shared_columns(a, b, rows.known)
    is_text = np.array([column.a in a.texts for column in shared], bool)
    x, y = a.as_numbers({c.a for c in shared}), b.as_numbers({c.b for c in shared})
    if _varies(x) and _varies(y):
        x, y = narrowed(x, y, rng)
        fit = gaussian_fit(x, y, rows, rng)
    elif shared:
        groups = (rows.known[start:MAX_HELD_OUT:GROUPS] for start in range(GROUPS))
        fit = Fit("text", rows, Scorer(None), [HeldOut(Scorer(None), own) for own in groups])
    else:
        raise InputError(
            "The tables have nothing to compare: they share no column of text, and one of them "
            "has no numbers, dates or common categories."
        )
    gaps = a.has_gaps or b.has_gaps
    if not (shared or gaps):
        return fit
    agreement = Agreement.of(*on_one_scale(a, b, shared)) if shared else None
    needed = gaps or is_text.any() or not fit.scorer.gaussian or any(c.copied for c in shared)
    fit = blended(fit, agreement, is_text, optional=not needed)
    weights = () if fit.scorer.weights is None else fit.scorer.weights[1:]
    a_names, b_names = a.columns.tolist(), b.columns.tolist()
    return replace(
        fit, shared=tuple((a_names[c.a], b_names[c.b]) for c in compress(shared, weights))
    )


def _varies(values: np.ndarray) -> bool:
    if not isinstance(values, np.ndarray):
        return True
    return bool((np.fmax.reduce(values) > np.fmin.reduce(values)).any())
