"""Sweeps over models and estimators."""

import math
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...theory.core.estimator import CLASSICAL, Estimator
from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError
from ..models.model import Model, whole_number
from ..models.user_functions import UserFunction
from ..runtime.memory import available_memory, require_memory
from ..runtime.processes import default_workers
from ..runtime.processors import cores
from .cluster import run_on_cluster
from .settings import Batch, Setting, library_versions
from .store import StorePath, appending, read_trials
from .summary import Summary, Trials, summarise
from .trials import Cost, trial_cost
from .workers import Finished, run_locally

MAX_MODELS = 100_000

AnyEstimator = str | Callable[[Any], Any]

_BATCH_SECONDS = 0.1
_BYTES_A_RESULT = 48
_BYTES_A_WORKER = 2**26


class VersionWarning(UserWarning):
    """Stored trials were run under other library versions, so their seed may not reproduce them."""


def sweep(
    models: Model | Iterable[Model],
    estimators: AnyEstimator | Iterable[AnyEstimator] = CLASSICAL,
    *,
    trials: Number,
    seed: int = 0,
    threshold: Number | None = None,
    workers: int | None = None,
    store: StorePath | None = None,
    scheduler: Any = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[Summary]:
    """Run each estimator on fresh samples of each model, and summarise its errors.

    A trial depends only on its model, estimator, threshold, seed and number: not on the workers,
    the store or the rest of the sweep. The summaries come by model, then by estimator.

    Parameters
    ----------
    estimators
        Names, or functions from an array of log-likelihood ratios to each row's column or -1. A
        function may also return a pair of arrays: the rows and the columns that it matches.
    threshold
        The τ of threshold testing; by default log |V|.
    workers
        Cores to use; by default all, or one inside another pool's worker process.
    store
        A file that keeps finished trials. Those that it has already are not run again.
        If other library versions ran them, they still count, with a `VersionWarning`.
    scheduler
        A Dask scheduler's address, or a `distributed.Client`, to run the trials on.
    progress
        Called with the number of trials that are done, and the number in all.

    Examples
    --------
    >>> from alignlimits.numerics.models.model import planted
    >>> [run] = sweep(planted(10_000, x=1.5), "max-row", trials=20, seed=1)
    >>> run.low < run.mean_errors < run.high < 1.05 * run.low
    True
    """
    count, seed = whole_number("trials", trials, least=1), whole_number("seed", seed, least=0)
    tau = None if threshold is None else float(exact(threshold))
    if tau is not None and not math.isfinite(tau):
        raise InputError(f"The threshold {threshold} is too large to simulate.")
    workers = whole_number("workers", default_workers() if workers is None else workers, least=1)
    runs, costs, chosen = [], {}, _estimators(estimators)
    for model in _models(models):
        for estimator in chosen:
            cost = trial_cost(model, estimator)  # This refuses a model that cannot be simulated.
            runs.append((model, setting := Setting.of(model, estimator, seed, tau)))
            costs[setting] = cost
    total = count * len(costs)
    require_memory(_BYTES_A_RESULT * total, "Keeping so many trials")
    results = _stored_trials(store, costs, count)
    missing = {setting: np.flatnonzero(np.isnan(own.errors)) for setting, own in results.items()}
    costs = {setting: cost for setting, cost in costs.items() if len(missing[setting])}
    done = total - sum(map(len, missing.values()))
    if progress:
        progress(done, total)
    if costs:
        with ExitStack() as stack:
            finished = stack.enter_context(closing(_run(costs, missing, workers, scheduler)))
            keep = None if store is None else stack.enter_context(appending(Path(store)))
            for batch, found in finished:
                if keep:
                    keep(batch, found)
                results[batch.setting].errors[batch.trials.start : batch.trials.stop] = found
                done += len(found)
                if progress:
                    progress(done, total)
    summaries = [summarise(setting, model, results[setting]) for model, setting in runs]
    _warn_of_other_versions(summaries, store)
    return summaries


def _models(given: Model | Iterable[Model]) -> list[Model]:
    """The models, with each sampler's fingerprint taken now: what it refers to may have changed."""
    models = list(islice(given, MAX_MODELS + 1)) if isinstance(given, Iterable) else [given]
    if len(models) > MAX_MODELS:
        raise InputError(f"A sweep may have at most {MAX_MODELS:,} models.")
    if not all(isinstance(model, Model) for model in models):
        raise InputError("A sweep needs models from planted, database or custom.")
    return [
        replace(model, sampler=UserFunction.of(own.function, own.name))
        if (own := model.sampler) and own.function
        else model
        for model in models
    ]


def _estimators(given: AnyEstimator | Iterable[AnyEstimator]) -> list[Estimator | UserFunction]:
    def read(one: Any) -> Estimator | UserFunction:
        if isinstance(one, UserFunction):
            return UserFunction.of(one.function, one.name) if one.function else one
        return UserFunction.of(one) if callable(one) else Estimator(one)

    if isinstance(given, Iterable) and not isinstance(given, str):
        return [read(one) for one in given]
    return [read(given)]


def _stored_trials(
    store: StorePath | None, settings: Iterable[Setting], count: int
) -> dict[Setting, Trials]:
    """Each setting's first trials, with NaN for the errors of those that are still to run."""
    current = np.array([library_versions()], object)
    results = {
        setting: Trials(np.arange(count), np.full(count, np.nan), current.repeat(count))
        for setting in settings
    }
    if store is not None and Path(store).exists():
        for setting, stored in read_trials(Path(store)).items():
            if setting in results:
                numbers, errors, versions = stored.select(stored.numbers < count)
                results[setting].errors[numbers] = errors
                results[setting].versions[numbers] = versions
    return results


def _warn_of_other_versions(summaries: list[Summary], store: StorePath | None) -> None:
    others = {versions for run in summaries for versions in run.versions} - {library_versions()}
    if others:
        message = (
            f"Some trials in {store} were run with {'; '.join(sorted(others))}, and this run has "
            f"{library_versions()}. They are valid samples and are counted, but the seed may not "
            "reproduce them. For one reproducible run, use a new store."
        )
        warnings.warn(message, VersionWarning, stacklevel=3)


def _run(
    costs: dict[Setting, Cost],
    missing: dict[Setting, NDArray[np.int64]],
    workers: int,
    scheduler: Any,
) -> Finished:
    largest = max(costs, key=lambda setting: costs[setting].memory)
    memory = costs[largest].memory
    what = f"One trial of {largest.estimator.label} at n = {_short(largest.model.n)}"
    if scheduler is not None:
        return run_on_cluster(_batches(costs, missing, _BATCH_SECONDS), scheduler, memory, what)
    require_memory(memory, what)
    seconds = sum(cost.seconds * len(missing[setting]) for setting, cost in costs.items())
    pool = 1
    if workers > 1 and seconds > _BATCH_SECONDS:
        fitting = available_memory() // (memory + _BYTES_A_WORKER)
        pool = max(min(workers, cores(), fitting, sum(map(len, missing.values()))), 1)
    if pool > 1:
        seconds /= 8 * pool
    batches = _batches(costs, missing, min(_BATCH_SECONDS, 2 * seconds))
    return run_locally(batches, pool, max(min(workers, cores()) // pool, 1))


def _batches(
    costs: dict[Setting, Cost], missing: dict[Setting, NDArray[np.int64]], seconds: float
) -> Iterator[Batch]:
    """Batches of about that many seconds. Slow trials go first, so that workers end together."""
    for setting in sorted(costs, key=lambda setting: -costs[setting].seconds):
        size, numbers = max(int(seconds / costs[setting].seconds), 1), missing[setting]
        for stretch in np.split(numbers, np.flatnonzero(np.diff(numbers) > 1) + 1):
            stop = int(stretch[-1]) + 1
            for start in range(stretch[0], stop, size):
                yield Batch(setting, range(start, min(start + size, stop)))


def _short(n: int) -> str:
    return f"{n:,}" if n < 10**12 else f"{Decimal(n):.3g}"
