"""The errors of maximum likelihood on a planted matching, by the cavity method.

The equations are those of Moharrami, Moore and Xu (2021) and of Semerjian, Sicuro and Zdeborová
(2020). Let G be a true pair's score and F a false pair's. A user or a candidate sends its partner
the message A, which is the worth of its best other choice, and sends everyone else the message B.
With a prime for the messages of the other side, they satisfy in law

    Pr[A ≤ t] = exp(−(n − 1) Pr[F − B′ > t]),   B = max(G − A′, A),   E d = n Pr[G < A + A′].

A candidate may stay unmatched, so its A is at least 0, and an extra candidate's B is its A. The
unknowns are u = log(−log Pr[A ≤ t]) on a grid of t, which stay moderate at n = 1e100.
"""

from dataclasses import dataclass
from math import exp, inf, log, sinh, sqrt
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import logsumexp

from ....theory.core.exceptions import InputError
from ...array_types import Floats
from .score_laws import LOG_ZERO, ScoreLaw, log_any, log_difference

_COARSE_NODES, _FINE_NODES = 120, 360
_MAX_ZOOMS, _MAX_STEPS = 8, 300
_RESIDUAL = 1e-5
_LARGEST_U = 600

# Messages with a probability below exp(−14) are left off the grid.
_NEGLIGIBLE = 14


@dataclass(frozen=True)
class _Grid:
    """Cells of one width for the messages of each side: users, then candidates if they differ.

    A message that would lie below its side's floor is raised to it.
    """

    floors: tuple[float, ...]
    top_score: float
    size: int

    @property
    def step(self) -> float:
        return (self.top_score - self.floors[0] - self.floors[-1]) / self.size

    @property
    def nodes(self) -> Floats:
        return np.add.outer(self.floors, self.step * (np.arange(self.size) + 0.5))


class _Messages(NamedTuple):
    """log Pr[G − A′ < t] at the nodes of one side, and its derivatives by the other side's u."""

    log_weak: Floats
    slopes: Floats


def log_cavity_errors(law: ScoreLaw, n: int, extra: int, *, log_least: float) -> float:
    """log E d without the short cycles. Errors far below exp(`log_least`) are not resolved."""
    # By Chernoff's bound, floors with this sum cause a negligible number of errors.
    lowest = 2 * (log_least - 9 - log(n) - law.log_overlap)
    if (log_ratio := law.log_ratio(n)) > 0:
        # Long cycles win, so the messages stay within a few spreads of the tilted scores.
        lowest = max(lowest, law.centre - law.spread * (12 + 6 / sqrt(log_ratio)))
    few_extra = extra > 0 and log(extra) < log_least
    floors = (lowest, 0.0) if extra else (lowest / 2,)

    def top_score(log_errors: float) -> float:
        return law.false_quantile(log_errors - 10 - log(n) - log(n + extra))

    grid = _Grid(floors, top_score(log_least), _COARSE_NODES)
    u, log_errors = _first_guess(law, n, extra, grid), log_least
    for zoom in range(_MAX_ZOOMS + 1):
        solved = _Equations(law, n, extra, grid, few_extra).solve(u)
        if solved is None and few_extra:  # The grid may be too coarse to count them on.
            solved = _Equations(law, n, extra, grid, few_extra=False).solve(u)
        if solved is None:
            raise InputError("The cavity equations did not settle here, so there is no prediction.")
        u, log_errors = solved
        if grid.size == _FINE_NODES:
            break
        unlikely = grid.nodes[0][u[0] > log(_NEGLIGIBLE)]
        floors = (max(floors[0], unlikely.max(initial=-inf) - 2 * grid.step), *floors[1:])
        top = min(grid.top_score, top_score(max(log_errors, log_least)))
        closer = _Grid(floors, top, _COARSE_NODES)
        if closer.step > 0.5 * grid.step or zoom == _MAX_ZOOMS - 1:
            closer = _Grid(floors, top, _FINE_NODES)
        u = np.array(list(map(np.interp, closer.nodes, grid.nodes, u)))
        grid = closer
    return log_errors


def _first_guess(law: ScoreLaw, n: int, extra: int, grid: _Grid) -> Floats:
    """As if each message B were half of the score that one false pair in n reaches."""
    level = law.false_quantile(-log(n))
    offsets = np.array([[0], [level]]) if extra else level / 2
    rivals = np.array([[log(n + extra)], [log(n)]]) if extra else log(n)
    return np.clip(rivals + law.log_false_above(grid.nodes + offsets), LOG_ZERO, _LARGEST_U)


class _Equations:
    """The cavity equations on a grid.

    With fewer extra candidates than errors, raising the users' messages and lowering the
    candidates' all but solves the equations again. Then one more equation counts the unmatched
    candidates, and one more unknown, a shift of the users' u that comes out near 0, keeps the
    system square.
    """

    def __init__(self, law: ScoreLaw, n: int, extra: int, grid: _Grid, few_extra: bool) -> None:
        self.n, self.extra, self.size, self.few_extra = n, extra, grid.size, few_extra
        step = grid.step
        middles = np.arange(0.5, 2 * grid.size, dtype=np.float64)
        edges = grid.floors[0] + grid.floors[-1] + step * middles
        below, above = law.log_true_below(edges), law.log_false_above(edges)
        # Rounding both scores to the grid would raise n E exp((F − G)/2), and move the threshold.
        rounding = 2 * log(sinh(step / 4) / (step / 4))
        self.below = below[: grid.size]
        self.true = sliding_window_view(log_difference(below[1:], below[:-1]), grid.size)
        self.false = sliding_window_view(
            log_difference(above[:-1], above[1:]) - rounding, grid.size
        )

    def solve(self, u: Floats) -> tuple[Floats, float] | None:
        """The fixed point and its log E d, by pseudo-transient continuation (Kelley and Keyes).

        Short steps follow the damped iteration, which converges, and long ones are Newton's. The
        result is None if they do not settle.
        """
        shift, pace = 0.0, 1.0
        residual, jacobian = self._linearised(u, shift)
        for _ in range(_MAX_STEPS):
            worst = abs(residual).max()
            if worst < _RESIDUAL:
                return u, self._log_errors(u)
            damping = np.diag((np.arange(len(residual)) < u.size) / pace)
            try:
                change = np.linalg.solve(damping - jacobian, residual)
            except np.linalg.LinAlgError:
                return None
            moved = np.clip(u + change[: u.size].reshape(u.shape), LOG_ZERO, _LARGEST_U)
            shifted = shift + change[u.size :].sum()
            trial = self._linearised(moved, shifted)
            if abs(trial[0]).max() < 1.5 * worst or pace < 0.3:
                u, shift, (residual, jacobian), pace = moved, shifted, trial, 3 * pace
            else:
                pace /= 4
        return None

    def _weak(self, other: Floats) -> _Messages:
        hazard = np.exp(other)
        log_above = log_any(other)
        terms = np.column_stack([self.true + log_above, self.below])
        log_weak, shares = _log_sums(terms)
        return _Messages(log_weak, shares[:, :-1] * np.exp(other - hazard - log_above))

    def _linearised(self, u: Floats, shift: float) -> tuple[Floats, Floats]:
        """The residual of the equations, and its Jacobian."""
        sides, size = len(u), self.size
        count = u.size + self.few_extra
        residual, jacobian = np.zeros(count), -np.eye(count)
        for side in range(sides):
            other = sides - 1 - side
            own, across = (slice(k * size, (k + 1) * size) for k in (side, other))
            hazard, weak = np.exp(u[other]), self._weak(u[side])
            matched = log(self.n - 1) + weak.log_weak
            senders = np.logaddexp(matched, log(self.extra)) if side < other else matched
            image, shares = _log_sums(self.false + (senders - hazard))
            shares[(image <= LOG_ZERO) | (image >= _LARGEST_U)] = 0
            residual[own] = np.clip(image, LOG_ZERO, _LARGEST_U) - u[side]
            jacobian[own, across] -= shares * hazard
            jacobian[own, own] += (shares * np.exp(matched - senders)) @ weak.slopes
            if side < other and self.few_extra:
                residual[own] += shift
                jacobian[own, -1], jacobian[-1, -1] = 1, 0
                # As many extra candidates are matched as partners are left unmatched.
                log_odds = log(self.n) - log(self.extra) + _at_floor(weak.log_weak)
                matches = np.logaddexp(0, log_odds)
                residual[-1] = log(matches) - _at_floor(u[other])
                jacobian[-1, own] = exp(log_odds - matches) / matches * _at_floor(weak.slopes)
                jacobian[-1, across][:2] = -_at_floor(np.eye(2))
        return residual, jacobian

    def _log_errors(self, u: Floats) -> float:
        log_weak, log_above = self._weak(u[0]).log_weak, log_any(u[-1])
        between = log_difference(log_above[:-1], log_above[1:]) + (log_weak[:-1] + log_weak[1:]) / 2
        lowest = _at_floor(log_weak) - exp(u[-1, 0])
        return log(self.n) + min(float(logsumexp([lowest, *between])), 0)


def _at_floor(values: Floats) -> Floats:
    """The value half a cell below the first node."""
    return 1.5 * values[0] - 0.5 * values[1]


def _log_sums(terms: Floats) -> tuple[Floats, Floats]:
    """The log of each row's sum of exp(terms), and each term's share of that sum."""
    peaks = terms.max(axis=1, keepdims=True)
    gaps = terms - peaks
    shares = np.exp(gaps, where=gaps > -60, out=np.zeros_like(gaps))
    totals = shares.sum(axis=1, keepdims=True)
    return (peaks + np.log(totals)).ravel(), shares / totals
