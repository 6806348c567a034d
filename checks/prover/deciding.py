"""The prover's two entry points."""

import os
import threading
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import sympy

from ...theory.core.exceptions import InputError
from ...theory.core.printing import plain
from ..claims.evidence import Evidence, Step, Verdict, step
from .narration import with_long_numbers_spelt
from .parsing import parse
from .problem import Problem, pose
from .rounds import run
from .time_limit import in_child

LONGEST_TIMEOUT = 86_400
# Most relations take less time than a fork does, so they get this many seconds without one.
FIRST_GLANCE = 0.3
LONGEST_GLANCED_BITS = 1024
LARGEST_GLANCED_POWER = 64
GRACE = 0.25

_one_at_a_time = threading.Lock()


def decide(relation: Any, where: Iterable[Any] = (), *, timeout: float = 20) -> Evidence:
    """Decide a SymPy relation over the reals.

    SymPy simplifies as it builds, so that x/x is 1 before it arrives here. `check` does not.

    Parameters
    ----------
    relation
        An inequality or `Eq`, or an `And` or `Or` of them.
    where
        The conditions that make the domain. Symbols' own assumptions count too.
    timeout
        Seconds after which the verdict is undecided.

    Examples
    --------
    >>> x = sympy.Symbol("x", real=True)
    >>> print(decide(sympy.log(x) <= x - 1, [x > 0]).verdict)
    proved
    """
    problem = pose(relation, [where] if isinstance(where, sympy.Basic | bool) else where)
    evidence = _within(problem, timeout, FIRST_GLANCE if _is_small(problem) else 0)
    domain = ", ".join(plain(with_long_numbers_spelt(c)) for c in problem.conditions)
    shown = with_long_numbers_spelt(sympy.sympify(relation))
    claim = step(f"Claim, where {domain}:" if domain else "Claim:", shown)
    return replace(evidence, steps=(claim, *evidence.steps))


def check(text: str, where: str | Iterable[str] = (), timeout: float = 20) -> Evidence:
    """Decide a typed claim over the reals. The first step echoes it as it was understood.

    Parameters
    ----------
    text
        An inequality, an equation or a chain of them.
    where
        The conditions that make the domain.
    timeout
        Seconds after which the verdict is undecided.

    Examples
    --------
    >>> check("exp(x) > 1 + x").witness
    {'x': '0'}
    """
    problem, echo = parse(text, [where] if isinstance(where, str) else list(where))
    evidence = _within(problem, timeout, 0)
    return replace(evidence, steps=(Step(echo), *evidence.steps))


def _is_small(problem: Problem) -> bool:
    """Whether every library call will be short. Only a fork can interrupt a long one."""
    whole = sympy.Tuple(*problem.parts, *problem.conditions)
    powers = (node.exp for node in whole.atoms(sympy.Pow) if node.exp.is_Rational)
    return all(abs(power) <= LARGEST_GLANCED_POWER for power in powers) and not any(
        max(abs(r.p), r.q) >> LONGEST_GLANCED_BITS for r in whole.atoms(sympy.Rational)
    )


def _within(problem: Problem, timeout: float, glance: float) -> Evidence:
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise InputError(f"The timeout must be above 0 and at most {LONGEST_TIMEOUT} seconds.")
    start = time.monotonic()
    if not hasattr(os, "fork"):
        with _one_at_a_time:
            return run(problem, start + timeout)[0]
    if glance and threading.current_thread() is threading.main_thread():
        evidence, is_final = run(problem, start + min(glance, timeout))
        if is_final or timeout <= glance:
            return evidence
    found = in_child(
        lambda: run(problem, start + timeout)[0], start + timeout + GRACE - time.monotonic()
    )
    return found or Evidence(Verdict.UNDECIDED, "search", (Step("The time ran out."),))
