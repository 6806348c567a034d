"""Running batches of trials on this machine's cores."""

from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, ThreadPoolExecutor, wait
from functools import partial
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from ...theory.core.estimator import Estimator
from ...theory.core.exceptions import InputError
from ..estimators.assignment.tiles import scan_threads
from ..runtime.compilation import compiled
from ..runtime.processes import CrashError, as_finished
from .settings import Batch
from .trials import prepare_trial, trial_cost

Finished = Generator[tuple[Batch, NDArray[np.float64]], None, None]

_MANY_BATCHES = 1000
_SECONDS_WORTH_PROCESSES = 6
_SECONDS_OF_A_LARGE_TRIAL = 5e-4


def run_batch(batch: Batch, threads: int = 1) -> NDArray[np.float64]:
    """The errors of each trial."""
    setting, errors = batch.setting, np.empty(len(batch.trials))
    trial = prepare_trial(setting.model, setting.estimator, setting.threshold)
    rng = np.random.Generator(np.random.SFC64(0))
    with scan_threads(threads):
        for place, number in enumerate(batch.trials):
            setting.rewind(rng, number)
            errors[place] = trial(rng)
    return errors


def run_locally(batches: Iterable[Batch], workers: int, threads: int) -> Finished:
    """Each batch with its errors, as it finishes, from workers with so many threads each."""
    waiting = iter(batches)
    first = list(islice(waiting, _MANY_BATCHES))
    if workers > 1 and _suits_threads(first):
        # SymPy's numerical evaluation is not safe in threads, so its results are cached first.
        for setting in {batch.setting for batch in first}:
            prepare_trial(setting.model, setting.estimator, setting.threshold)
        with scan_threads(threads), ThreadPoolExecutor(workers) as pool:
            yield from run_on(pool, first, workers, threads)
        return
    tasks = ((batch, partial(run_batch, batch, threads)) for batch in chain(first, waiting))
    try:
        yield from as_finished(tasks, workers, _start_numba)
    except CrashError as error:
        raise InputError(f"{error} Perhaps memory ran out: use fewer workers.") from None


def _suits_threads(batches: list[Batch]) -> bool:
    """Whether the job is too short to repay a worker's start, and runs mostly in compiled code.

    Users' own functions are kept out of threads, which they may not expect.
    """
    settings = {batch.setting for batch in batches}
    if len(batches) == _MANY_BATCHES or not all(
        setting.model.is_gaussian and isinstance(setting.estimator, Estimator)
        for setting in settings
    ):
        return False
    cost = {setting: trial_cost(setting.model, setting.estimator).seconds for setting in settings}
    seconds = sum(cost[batch.setting] * len(batch.trials) for batch in batches)
    trials = sum(len(batch.trials) for batch in batches)
    return trials * _SECONDS_OF_A_LARGE_TRIAL < seconds < _SECONDS_WORTH_PROCESSES


def _start_numba() -> None:
    """Pay for Numba's start before taking a batch, which the job would then have to wait for."""
    _nothing()


@compiled
def _nothing() -> None:
    pass


def run_on(pool: Executor, batches: Iterable[Batch], window: int, threads: int = 1) -> Finished:
    """Each batch with its errors, with at most `window` handed to the pool at a time."""
    waiting, running = iter(batches), {}
    while True:
        for batch in islice(waiting, window - len(running)):
            running[pool.submit(run_batch, batch, threads)] = batch
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future.result()
