"""Passing over a matrix in tiles that fit the cache, on all cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from ...array_types import Indices
from ...runtime.processors import cores

T = TypeVar("T")

SMALL = 1400**2
"""Up to so many entries, it is quickest to build the matrix."""

TILE_ENTRIES = 2**19
_LEAST_ENTRIES = 2**15
_ENTRIES_WORTH_THREADS = 2**21

_threads: ContextVar[int | None] = ContextVar("threads", default=None)


@contextmanager
def scan_threads(count: int) -> Iterator[None]:
    """Scan on so many threads, and keep BLAS from starting its own."""
    token = _threads.set(count)
    try:
        with _blas().limit(limits=1):
            yield
    finally:
        _threads.reset(token)


def map_bands(work: Callable[[slice], T], widths: Indices, tile_width: int) -> list[T]:
    """Call work on each band of rows, a tile's height at a time. Widths must not rise."""
    bands, start, rising = [], 0, -widths
    while start < len(widths):
        width = max(min(int(widths[start]), tile_width), 1)
        alike = int(rising.searchsorted(rising[start] // 3, "right")) - start
        height = min(max(alike, _LEAST_ENTRIES // width), TILE_ENTRIES // width)
        bands.append(slice(start, start := start + max(height, 8)))
    if len(bands) > 1 and widths.sum() >= _ENTRIES_WORTH_THREADS:
        # Unless told otherwise, follow the limit that the user has set for BLAS.
        limits = [library.num_threads for library in _blas().lib_controllers]
        threads = _threads.get() or min([cores(), *limits])
        if threads > 1:
            with _blas().limit(limits=1), ThreadPoolExecutor(threads) as pool:
                return list(pool.map(work, bands))
    return list(map(work, bands))


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
