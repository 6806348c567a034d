"""The one way to run work in another process: under a time limit, or shared among the cores.

A worker is a fresh interpreter, never a fork, and does not import the user's script. It sees the
pickled call and what that imports, so a change made to a module at run time does not reach it.
"""

import multiprocessing
import pickle
import queue
import threading
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any, Generic, TypeVar

from .pickling import pickled
from .processors import cores
from .worker import CrashError, LoadError, TimeLimitError, Worker, borrowed_worker, has_idle_worker

__all__ = [
    "CrashError",
    "LoadError",
    "Progress",
    "TimeLimitError",
    "as_finished",
    "default_workers",
    "run_tasks",
    "within",
]

Key = TypeVar("Key")
Value = TypeVar("Value")
Progress = Callable[[int, int], None]

SECONDS_ALONE = 0.25
"""A job that ends within this time starts no worker."""

_is_sharing = ContextVar("is_sharing", default=False)


def within(seconds: float, function: Callable[..., Value], /, *args: Any, **options: Any) -> Value:
    """Call a function in a warm worker, and return what it returns or raise what it raises.

    The seconds start once the worker has imported the function. The limit holds even if a library
    call never returns.

    Raises
    ------
    TimeLimitError
        The time ran out, and the worker was killed.
    CrashError
        The worker ended without an answer.

    Examples
    --------
    >>> within(5, pow, 2, 10)
    1024
    """
    call = pickled(partial(function, *args, **options))
    with borrowed_worker() as worker:
        answer = worker.run(call, max(seconds, 0))
    return answer.result()


def default_workers() -> int:
    """One worker for each core, or only one inside work that is already shared among processes."""
    return 1 if _is_sharing.get() or multiprocessing.parent_process() else cores()


def run_tasks(
    tasks: Mapping[Key, Callable[[], Value]],
    workers: int | None = None,
    progress: Progress | None = None,
) -> dict[Key, Value]:
    """The value of each task, in the tasks' order. `progress` gets the number done and in all."""
    done: dict[Key, Value] = {}
    count = min(workers or default_workers(), len(tasks))
    with closing(as_finished(tasks.items(), count)) as finished:
        for key, value in finished:
            done[key] = value
            if progress:
                progress(len(done), len(tasks))
    return {key: done[key] for key in tasks}


def as_finished(
    tasks: Iterable[tuple[Key, Callable[[], Value]]],
    workers: int,
    warm_up: Callable[[], object] | None = None,
) -> Generator[tuple[Key, Value], None, None]:
    """Each task's key and value as it finishes, from so many processes, this one included.

    This process starts on the tasks at once, and each other one joins in when it has run `warm_up`
    (by default, when it has imported a task), so no job waits for a worker to start. A task that
    cannot be pickled runs here. Closing the generator kills the workers that are still on a task.
    """
    if workers <= 1:
        yield from ((key, task()) for key, task in tasks)
        return
    job = _Job(tasks, warm_up)
    try:
        yield from job.work(workers - 1)
    finally:
        job.stop()


class _Job(Generic[Key, Value]):
    """Tasks that are shared by the calling thread and by threads that each feed one worker."""

    def __init__(
        self, tasks: Iterable[tuple[Key, Callable[[], Value]]], warm_up: Callable[[], object] | None
    ) -> None:
        self._tasks = iter(tasks)
        self._next = next(self._tasks, None)
        self._warm_up = warm_up or partial(id, self._next and self._next[1])
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._busy: set[Worker] = set()
        self._unfinished = 0
        # Each entry is called by the calling thread: it unpacks an answer, or is a task sent back.
        self._returned: queue.SimpleQueue[tuple[Any, Callable[[], Value]]] = queue.SimpleQueue()

    def work(self, helpers: int) -> Generator[tuple[Key, Value], None, None]:
        """Run tasks in this thread, beginning with the first, and yield everyone's results."""
        if first := self._take():
            self._returned.put(first)
        for _ in range(helpers):
            threading.Thread(target=self.help, daemon=True).start()
        while True:
            entry = self._take() if self._returned.empty() else self._returned.get()
            if entry is None and not self._unfinished:
                return
            key, finish = entry or self._returned.get()
            token = _is_sharing.set(True)
            try:
                value = finish()
            finally:
                _is_sharing.reset(token)
            with self._lock:
                self._unfinished -= 1
            yield key, value

    def help(self) -> None:
        """Feed one worker until no task is left. If it cannot start, the others do its share."""
        if (not has_idle_worker() and self._stopped.wait(SECONDS_ALONE)) or self._next is None:
            return
        with suppress(Exception), borrowed_worker() as worker:
            with suppress(pickle.PicklingError, TypeError, LoadError):
                worker.run(pickled(self._warm_up))
            while entry := self._take(worker):
                key, task = entry
                finish = _run_on(worker, task)
                with self._lock:
                    self._busy.discard(worker)
                self._returned.put((key, finish))

    def stop(self) -> None:
        """Hand out no more tasks, and kill the workers that have one."""
        with self._lock:
            self._stopped.set()
            for worker in self._busy:
                worker.kill()

    def _take(self, worker: Worker | None = None) -> tuple[Key, Callable[[], Value]] | None:
        with self._lock:
            entry = self._next
            if entry is None or self._stopped.is_set():
                return None
            try:
                self._next = next(self._tasks, None)
            except Exception as error:
                self._next = entry[0], partial(_raise, error)
            self._unfinished += 1
            if worker:
                self._busy.add(worker)
            return entry


def _run_on(worker: Worker, task: Callable[[], Value]) -> Callable[[], Value]:
    """What gives the task's value or raises its error: the task itself, if it cannot be sent."""
    try:
        return worker.run(pickled(task)).result
    except CrashError as error:
        return partial(_raise, error)
    except Exception:
        return task


def _raise(error: Exception) -> Any:
    raise error
