"""Running batches of trials on this machine's cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ...theory.core.exceptions import InputError
from ..estimators.assignment.tiles import scan_threads
from .settings import Batch
from .trials import prepare_trial

Finished = Generator[tuple[Batch, NDArray[np.float64]], None, None]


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
    if workers == 1:
        yield from ((batch, run_batch(batch, threads)) for batch in batches)
        return
    try:
        with scan_threads(threads), _pool(workers) as pool:
            yield from run_on(pool, batches, 2 * workers, threads)
    except BrokenExecutor:
        raise InputError("A worker was killed, perhaps for want of memory. Use fewer.") from None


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


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    """Forked processes where that is safe, else threads. Neither imports the user's script."""
    alone = threading.current_thread() is threading.main_thread()
    lifeline = os.pipe()
    if sys.platform == "linux" and alone and not multiprocessing.current_process().daemon:
        context = multiprocessing.get_context("fork")
        pool = ProcessPoolExecutor(workers, context, _follow_parent, lifeline)
    else:
        pool = ThreadPoolExecutor(workers)
    try:
        yield pool
    finally:
        for end in lifeline:
            os.close(end)
        pool.shutdown(cancel_futures=True)


def _follow_parent(reading_end: int, writing_end: int) -> None:
    """End this worker when the parent closes the pipe, as it does even if it is killed."""

    def follow() -> None:
        os.read(reading_end, 1)
        os._exit(0)

    os.close(writing_end)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
