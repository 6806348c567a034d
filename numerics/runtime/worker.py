"""Workers as their parent sees them: fresh interpreters, started by loky and kept warm."""

import multiprocessing
import os
import signal
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from .processors import cores
from .serving import Answer, Request, last_changed, serve

_SECONDS_TO_LOAD = 120


class TimeLimitError(Exception):
    """A call was stopped, because its time ran out."""


class CrashError(Exception):
    """A worker ended without an answer: it crashed, or something killed it."""


class LoadError(Exception):
    """A worker could not load a call, as when it names a module that only the parent has."""


class Worker:
    """A process that runs pickled calls, one at a time."""

    def __init__(self) -> None:
        from loky.backend.process import LokyProcess

        self._sources: dict[str, int | None] = {}
        self._ending = threading.Lock()
        self._is_killed = False
        with _pool.starting, _conditions_for_starting():
            self._connection, theirs = multiprocessing.Pipe()
            their_lifeline, self._lifeline = multiprocessing.Pipe(duplex=False)
            with theirs, their_lifeline:
                self._process = LokyProcess(None, serve, args=(theirs, their_lifeline), daemon=True)
                self._process.start()
            _pool.everyone.add(self)

    def run(self, call: bytes, seconds: float | None = None) -> Answer:
        """The answer to a pickled call. Its seconds start once the worker has loaded it."""
        request = Request(call, os.getcwd(), sys.path, seconds)
        try:
            self._connection.send(request)
            if not self._connection.poll(None if seconds is None else _SECONDS_TO_LOAD):
                raise CrashError(f"A worker did not start in {_SECONDS_TO_LOAD} seconds.")
            if failure := self._connection.recv():
                raise LoadError(failure)
            if not self._connection.poll(seconds):
                raise TimeLimitError(f"There was no answer in {seconds:g} seconds.")
            answer: Answer = self._connection.recv()
        except (EOFError, OSError):
            raise CrashError(self._last_words()) from None
        self._sources = answer.sources
        return answer

    def is_fit(self) -> bool:
        """Whether this idle worker is alive, and none of the code that it imported was edited."""
        with suppress(OSError):
            is_alive = not self._is_killed and not self._connection.poll()
            return is_alive and all(last_changed(f) == then for f, then in self._sources.items())
        return False

    def kill(self) -> None:
        """End the process at once. Any thread may call this."""
        with self._ending, suppress(OSError):
            if not self._is_killed and self._process.exitcode is None:
                os.kill(self._process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            self._is_killed = True

    def close(self) -> None:
        """End the process, and free what it holds here."""
        self.kill()
        self._process.join()
        self.disconnect()

    def disconnect(self) -> None:
        """Close this process's ends of the pipes."""
        self._connection.close()
        self._lifeline.close()

    def _last_words(self) -> str:
        self._process.join(1)
        code = self._process.exitcode
        if code is None:  # No status is kept where SIGCHLD is ignored.
            return "A worker ended without an answer."
        how = f"exit code {code}" if code >= 0 else f"signal {-code} ({signal.strsignal(-code)})"
        return f"A worker ended with {how}."


class _Pool:
    def __init__(self) -> None:
        self.starting = threading.Lock()
        self.idle: list[Worker] = []
        self.everyone: weakref.WeakSet[Worker] = weakref.WeakSet()


_pool = _Pool()


def has_idle_worker() -> bool:
    """Whether a worker could be borrowed without starting one."""
    return bool(_pool.idle)


@contextmanager
def borrowed_worker() -> Iterator[Worker]:
    """A worker for this thread alone. It is kept for the next borrower unless the block raises."""
    worker = _idle_worker() or Worker()
    try:
        yield worker
    except BaseException:
        worker.close()
        raise
    if len(_pool.idle) <= cores():
        _pool.idle.append(worker)
    else:
        worker.close()


def _idle_worker() -> Worker | None:
    with suppress(IndexError):
        while not (worker := _pool.idle.pop()).is_fit():
            worker.close()
        return worker
    return None


@contextmanager
def _conditions_for_starting() -> Iterator[None]:
    with ExitStack() as restore:
        # A daemon may have no children lest it orphan them, but ours end with their parent.
        this = multiprocessing.current_process()
        if this.daemon:
            this.daemon = False
            restore.callback(setattr, this, "daemon", True)
        # Or a file such as random.py in the user's folder would be run as the worker starts.
        if "PYTHONSAFEPATH" not in os.environ:
            os.environ["PYTHONSAFEPATH"] = "1"
            restore.callback(os.environ.pop, "PYTHONSAFEPATH")
        yield


def _disown_workers() -> None:
    """If the user's program forks, the copy must not talk to the original's workers."""
    global _pool
    for worker in _pool.everyone:
        worker.disconnect()
    _pool = _Pool()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_workers)
