"""Decisions under a limit of time that holds even when a library call never returns."""

import time

from ...numerics.runtime.processes import CrashError, TimeLimitError, within
from ...theory.core.exceptions import InputError
from ..checker.checking import Sequent
from .deciding import OUT_OF_TIME, Outcome, settle
from .tactics.regions import is_elementary

LONGEST_TIMEOUT = 86_400
# Most claims take less time than starting a worker does, so they get this long without one.
SECONDS_HERE = 0.5
LONGEST_BITS_HERE = 1024
LARGEST_POWER_HERE = 64
GRACE = 0.25


def settle_within(statement: Sequent, timeout: float) -> Outcome:
    """The outcome of `settle`, or an undecided one once the seconds have passed."""
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise InputError(f"The timeout must be above 0 and at most {LONGEST_TIMEOUT} seconds.")
    start = time.monotonic()
    if _is_small(statement):
        outcome = settle(statement, timeout=min(SECONDS_HERE, timeout))
        if outcome.lines[:1] != OUT_OF_TIME.lines or timeout <= SECONDS_HERE:
            return outcome
    left = max(timeout - (time.monotonic() - start), 0)
    try:
        return within(left + GRACE, settle, statement, timeout=left)
    except TimeLimitError:
        return OUT_OF_TIME
    except CrashError:
        return Outcome(None, "search", ("The search crashed, perhaps for want of memory.",))


def _is_small(statement: Sequent) -> bool:
    """Whether every library call will be short. Only a worker can be stopped in a long one."""
    formulas = (*statement.given, statement.claim)
    nodes = [node for formula in formulas for node in formula.walk()]
    numbers = (node.label for node in nodes if node.op == "number")
    powers = (
        node.args[1].label for node in nodes if node.op == "^" and node.args[1].op == "number"
    )
    return (
        all(map(is_elementary, formulas))
        and all(number.height_bits() <= LONGEST_BITS_HERE for number in numbers)
        and all(abs(power) <= LARGEST_POWER_HERE for power in powers)
    )
