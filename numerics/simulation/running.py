"""Sweeps over models and estimators."""

import math
import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...theory.core.estimator import Estimator
from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError
from ..models.model import Model, whole_number
from ..runtime.memory import available_memory, require_memory
from ..runtime.processors import cores
from .cluster import run_on_cluster
from .settings import Batch, Setting
from .store import StorePath, appending, read_trials
from .summary import Summary, summarise
from .trials import Cost, trial_cost
from .workers import Finished, run_batch, run_locally

_BATCH_SECONDS = 0.1
_BYTES_A_RESULT = 32
_BYTES_A_WORKER = 2**26


def sweep(
    models: Model | Iterable[Model],
    estimators: str | Iterable[str] = tuple(Estimator),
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
    threshold
        The τ of threshold testing; by default log |V|.
    workers
        Cores to use; by default all, or one inside another pool's worker process.
    store
        A file that keeps finished trials. Those that it has already are not run again.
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
    names = [estimators] if isinstance(estimators, str) else list(estimators)
    count, seed = whole_number("trials", trials, least=1), whole_number("seed", seed, least=0)
    tau = None if threshold is None else float(exact(threshold))
    if tau is not None and not math.isfinite(tau):
        raise InputError(f"The threshold {threshold} is too large to simulate.")
    if workers is None:
        workers = cores() if multiprocessing.parent_process() is None else 1
    workers = whole_number("workers", workers, least=1)
    runs = [
        (model, Setting.of(model, Estimator(name), seed, tau))
        for model in ([models] if isinstance(models, Model) else models)
        for name in names
    ]
    costs = {setting: trial_cost(model, setting.estimator) for model, setting in runs}
    total = count * len(costs)
    require_memory(_BYTES_A_RESULT * total, "Keeping so many trials")
    errors = _stored_errors(store, costs, count)
    missing = {setting: np.flatnonzero(np.isnan(found)) for setting, found in errors.items()}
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
                errors[batch.setting][batch.trials.start : batch.trials.stop] = found
                done += len(found)
                if progress:
                    progress(done, total)
    return [summarise(setting, model, np.arange(count), errors[setting]) for model, setting in runs]


def _stored_errors(
    store: StorePath | None, settings: Iterable[Setting], count: int
) -> dict[Setting, NDArray[np.float64]]:
    """The errors of each setting's first trials, with NaN for those that are still to run."""
    errors = {setting: np.full(count, np.nan) for setting in settings}
    if store is not None and Path(store).exists():
        for setting, (numbers, found) in read_trials(Path(store)).items():
            if setting in errors:
                errors[setting][numbers[numbers < count]] = found[numbers < count]
    return errors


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
        _load_kernels(costs)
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


def _load_kernels(costs: dict[Setting, Cost]) -> None:
    """Run a quick trial of each kind here, so that workers inherit its compiled code."""
    quick = [setting for setting in costs if costs[setting].seconds < _BATCH_SECONDS / 10]
    quick.sort(key=lambda setting: costs[setting].seconds)
    for setting in {(setting.model.kind, setting.estimator): setting for setting in quick}.values():
        run_batch(Batch(setting, range(1)))


def _short(n: int) -> str:
    return f"{n:,}" if n < 10**12 else f"{Decimal(n):.3g}"
