"""What runs inside a worker: it loads each call that its parent sends, and answers it."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from .pickling import pickled

_SECONDS_OF_GRACE = 5
_PACKAGE = __name__.partition(".")[0]


class Request(NamedTuple):
    """A pickled call, with the folder and import path that it has in the parent."""

    call: bytes
    folder: str
    path: list[str]
    seconds: float | None


class Answer(NamedTuple):
    """A pickled value or exception, and when each file of users' code in use was last changed."""

    outcome: bytes
    raised: bool
    sources: dict[str, int | None]

    def result(self) -> Any:
        """Return the value, or raise the exception."""
        if self.raised:
            raise pickle.loads(self.outcome)
        return pickle.loads(self.outcome)


def last_changed(path: str) -> int | None:
    """The time of a file's last change, or None if it is gone."""
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return None


def serve(connection: Any, lifeline: Any) -> None:
    """Answer each request twice: with None or an error once it is loaded, then with its outcome."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C ends.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _end_with_parent(lifeline)
    sources = _Sources()
    with open(os.devnull, "wb") as nowhere, suppress(EOFError, ConnectionError):
        while True:
            request: Request = connection.recv()
            try:
                os.chdir(request.folder)
                sys.path[:] = request.path
                call = pickle.loads(request.call)
            except Exception as error:
                connection.send(f"{type(error).__name__}: {error}")
                continue
            connection.send(None)
            if request.seconds is not None:
                # This timer needs no interpreter lock, so it ends an orphan that is stuck in C.
                limit = request.seconds + _SECONDS_OF_GRACE
                faulthandler.dump_traceback_later(limit, exit=True, file=nowhere)
            outcome, raised = _outcome(call)
            faulthandler.cancel_dump_traceback_later()
            with suppress(OSError, AttributeError):
                sys.stdout.flush()
            connection.send(Answer(outcome, raised, sources.in_use()))
            del request, call, outcome


def _outcome(call: Callable[[], Any]) -> tuple[bytes, bool]:
    try:
        return pickled(call()), False
    except BaseException as error:
        story = traceback.format_exc()
        try:
            pickle.loads(outcome := pickled(_Raised(error, story)))
        except Exception:
            outcome = pickled(RuntimeError(story))
        return outcome, True


class _Raised(NamedTuple):
    """An exception that loads with its traceback as its cause, since pickle drops tracebacks."""

    error: BaseException
    story: str

    def __reduce__(self) -> tuple[Any, ...]:
        return _caused, tuple(self)


def _caused(error: BaseException, story: str) -> BaseException:
    error.__cause__ = RuntimeError(f"In a worker:\n{story}")
    return error


class _Sources:
    """The files of the imported modules that are neither installed nor ours."""

    def __init__(self) -> None:
        self._seen = set(sys.modules)
        self._changed: dict[str, int | None] = {}

    def in_use(self) -> dict[str, int | None]:
        if len(sys.modules) != len(self._seen):
            modules = sys.modules.copy()
            for name in modules.keys() - self._seen:
                path = getattr(modules[name], "__dict__", {}).get("__file__")
                if isinstance(path, str) and name.partition(".")[0] != _PACKAGE:
                    is_installed = "-packages" in path or path.startswith(sys.base_prefix + "/lib")
                    if not is_installed:
                        self._changed[path] = last_changed(path)
            self._seen = set(modules)
        return self._changed


def _end_with_parent(lifeline: Any) -> None:
    """End this process when the parent's end of the pipe closes, as it does even on a kill."""

    def follow() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    if sys.platform == "linux":
        import fcntl

        # The kernel then sends SIGIO, which is fatal even while C code holds the interpreter lock.
        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    threading.Thread(target=follow, daemon=True).start()
