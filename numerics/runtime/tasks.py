"""Running independent tasks on several cores."""

import multiprocessing
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from typing import Any, TypeVar

from .processors import cores

Value = TypeVar("Value")
Progress = Callable[[int, int], None]

# Only ever filled in a forked worker, which inherits tasks that could not be pickled.
_inherited: dict[str, Callable[[], Any]] = {}


def run_tasks(
    tasks: Mapping[str, Callable[[], Value]], workers: int | None, progress: Progress | None
) -> dict[str, Value]:
    """The value of each task. Forking is safe on Linux alone; elsewhere they run in turn."""
    done: dict[str, Value] = {}
    for name, value in _as_finished(tasks, min(workers or cores(), len(tasks))):
        done[name] = value
        if progress:
            progress(len(done), len(tasks))
    return {name: done[name] for name in tasks}


def _as_finished(
    tasks: Mapping[str, Callable[[], Value]], workers: int
) -> Iterator[tuple[str, Value]]:
    if workers <= 1 or sys.platform != "linux":
        yield from ((name, task()) for name, task in tasks.items())
        return
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(workers, context, _inherited.update, (tasks,))
    try:
        futures = {pool.submit(_run_inherited, name): name for name in tasks}
        yield from ((futures[future], future.result()) for future in as_completed(futures))
    finally:
        pool.shutdown(cancel_futures=True)


def _run_inherited(name: str) -> Any:
    return _inherited[name]()
