"""What one run of the checker shares: FLINT's precision, cached results, and a count of work."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, TypeVar, cast

from flint import ctx

Routine = TypeVar("Routine", bound=Callable[..., Any])
Value = TypeVar("Value")

PRECISION = 384
LONGEST_EXPANSION = 32

_caches: list[Any] = []
_listeners: list[Callable[[int], None]] = []
_one_at_a_time = threading.RLock()


def remembered(routine: Routine) -> Routine:
    """Cache a function until the workspace closes, so that no run depends on an earlier one."""
    cached = cache(routine)
    _caches.append(cached)
    return cast(Routine, cached)


class lazy(cached_property[Value]):
    """A `cached_property` without the lock that makes it slow before Python 3.12."""

    def __get__(self, instance: Any, owner: Any = None) -> Value:  # pyright: ignore
        found = vars(instance)[self.attrname] = self.func(instance)
        return found


def tick(work: int = 1) -> None:
    """Report some work, in units of one small operation on polynomials."""
    _listeners[-1](work)


@contextmanager
def workspace(listener: Callable[[int], None] = lambda work: None) -> Iterator[None]:
    """Compute, and tell the listener of all work. It may stop the run by raising an exception."""
    with _one_at_a_time:
        settings = ctx.prec, ctx.cap
        ctx.prec, ctx.cap = PRECISION, LONGEST_EXPANSION + 1
        _listeners.append(listener)
        try:
            yield
        finally:
            _listeners.pop()
            ctx.prec, ctx.cap = settings
            for cached in () if _listeners else _caches:
                cached.cache_clear()
