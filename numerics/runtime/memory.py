"""Refusing, before it starts, work that cannot fit in memory."""

import sys
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import psutil

from ...theory.core.exceptions import InputError

_ALWAYS_FITS = 2**24
_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


def available_memory() -> int:
    """The bytes that this process can still have, within its container's and its own limits."""
    room = [psutil.virtual_memory().available]
    if sys.platform == "linux":
        process = psutil.Process()
        used, (address_space, _) = process.memory_info(), process.rlimit(psutil.RLIMIT_AS)
        if address_space != psutil.RLIM_INFINITY:
            room.append(address_space - used.vms)
        for path in _CONTAINER_LIMITS:
            with suppress(OSError, ValueError):  # No such file, or "max" for no limit.
                room.append(int(Path(path).read_bytes()) - used.rss)
    return max(min(room), 0)


def require_memory(size: int, what: str, available: int | None = None) -> None:
    """Raise `InputError` with the estimate, unless that many bytes are available."""
    if size > _ALWAYS_FITS:
        available = available_memory() if available is None else available
        if size > available:
            needed, free = _gigabytes(size), _gigabytes(available)
            raise InputError(f"{what} needs about {needed} of memory, and {free} is available.")


def _gigabytes(size: int) -> str:
    count = Decimal(size) / 10**9  # A float could overflow.
    return f"{count:,.0f} GB" if 100 <= count < 10**9 else f"{count:.3g} GB"
