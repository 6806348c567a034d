"""FLINT's working precision, which is one setting for the whole process."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flint import ctx

_turn = threading.RLock()


@contextmanager
def working_precision(bits: int, *, or_more: bool = False) -> Iterator[None]:
    """Compute with so many bits, or with the caller's precision if that is more and is allowed.

    Threads take turns, so that none sees another's precision.
    """
    with _turn:
        before, ctx.prec = ctx.prec, max(bits, ctx.prec if or_more else 0)
        try:
            yield
        finally:
            ctx.prec = before


def _forget_other_threads() -> None:
    global _turn
    _turn = threading.RLock()


if hasattr(os, "register_at_fork"):  # The user's program may fork while a thread has its turn.
    os.register_at_fork(after_in_child=_forget_other_threads)
