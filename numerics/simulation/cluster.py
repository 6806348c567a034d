"""Running batches of trials on a Dask cluster, which runs a lost worker's batches again."""

from collections.abc import Iterable
from concurrent.futures import CancelledError
from contextlib import ExitStack
from typing import Any

from ...theory.core.exceptions import InputError
from ..runtime.memory import available_memory, require_memory
from .settings import Batch, library_versions
from .workers import Finished, run_on

_CONNECT_SECONDS = 10
_LEAST_WINDOW = 256


def run_on_cluster(batches: Iterable[Batch], scheduler: Any, memory: int, what: str) -> Finished:
    """Each batch with its errors, from a scheduler's address or a `distributed.Client`."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.addressing import resolve_address
    except ImportError:
        raise InputError("A scheduler needs Dask: install alignlimits[dask].") from None

    with ExitStack() as stack:
        client: Any = scheduler
        if not isinstance(scheduler, Client):
            try:
                resolve_address(scheduler)  # A Client that meets a bad address hangs at exit.
                client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
            except (OSError, TypeError, ValueError) as error:
                raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from None
            stack.enter_context(client)
        _check_workers(client, memory, what)
        try:
            yield from _run(client, batches)
        except CancelledError:
            raise InputError("The Dask scheduler was lost, or cancelled the sweep.") from None
        except KilledWorker:
            raise InputError(
                "A batch killed several workers, perhaps for want of memory."
            ) from None


def _run(client: Any, batches: Iterable[Batch]) -> Finished:
    pool, threads = client.get_executor(pure=False), sum(client.nthreads().values())
    try:
        yield from run_on(pool, batches, max(4 * threads, _LEAST_WINDOW))
    finally:
        pool.shutdown(wait=False)


def _check_workers(client: Any, memory: int, what: str) -> None:
    ours = library_versions()
    for worker, theirs in client.run(library_versions, on_error="return").items():
        if not isinstance(theirs, OSError) and theirs != ours:  # OSError: the worker has left.
            raise InputError(f"The worker at {worker} needs these versions installed: {ours}.")
    room = client.run(available_memory, on_error="ignore")
    if room:
        require_memory(memory, what, max(room.values()))
