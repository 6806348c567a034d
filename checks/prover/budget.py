"""How long the search may go on: a deadline for the whole, and a limit of work for each tactic."""

import gc
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace

from ...numerics.evaluation.precision import working_precision
from ..checker.workspace import PRECISION, workspace

_meter = SimpleNamespace(deadline=math.inf, work=0, limit=math.inf)


class OutOfTime(Exception):
    """The deadline has passed."""


class _Spent(Exception):
    pass


def _count(work: int) -> None:
    _meter.work += work
    if time.monotonic() > _meter.deadline:
        raise OutOfTime
    if _meter.work > _meter.limit:
        raise _Spent


@contextmanager
def at_most(work: int) -> Iterator[None]:
    """Leave the block after that much work, which unlike time is the same on every run."""
    outer = _meter.limit
    _meter.limit = min(outer, _meter.work + work)
    try:
        yield
    except _Spent:
        if _meter.work > outer:
            raise
    finally:
        _meter.limit = outer


@contextmanager
def searching(seconds: float = math.inf) -> Iterator[None]:
    """Open the checker's workspace, in which work raises `OutOfTime` after so many seconds."""
    with working_precision(PRECISION), workspace(_count):
        outer, _meter.deadline = _meter.deadline, time.monotonic() + seconds
        # Nearly all that a search makes stays cached until its end, so collecting finds nothing.
        collects = gc.isenabled()
        gc.disable()
        try:
            yield
        finally:
            _meter.deadline = outer
            if collects:
                gc.enable()
