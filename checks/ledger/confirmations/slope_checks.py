"""Testing a boundary by the slope of log E d against log n, which is 1 − β."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum
from math import inf

from ....numerics.analysis.laws.slopes import Slope, local_exponent, slope_between
from ....numerics.simulation.measured_slopes import (
    Scaling,
    bracketed_errors,
    fitted_slope,
    sampled_errors,
    slope,
)
from ....theory.boundaries.curves import candidate_exponent
from ....theory.core.estimator import Estimator
from ...claims.declaration import Claim, claim
from ...claims.evidence import Evidence, Step, Verdict
from ...claims.exponents import grows_like, stated_range
from ...claims.methods import argument, for_each

SEED = 1

# Each size, with its number of trials.
Runs = tuple[tuple[int, int], ...]

# The least and the largest β that a statement allows, in a setting at some x.
Allowed = Callable[[Scaling, float], tuple[float, float]]

_BOUNDS = ["fano", "rivals", "sizes", "sphere-packing", "swaps", "union"]


class Source(Enum):
    EXACT = "the exact law"
    BOUNDS = "the finite-size bounds"
    SIMULATION = "simulation"
    SAMPLING = "importance sampling"

    @property
    def is_random(self) -> bool:
        return self in (Source.SIMULATION, Source.SAMPLING)


@dataclass(frozen=True)
class Probe:
    """Where and how to measure a slope, and how far from the boundary it may be.

    A probe with no quick runs is for thorough checks only. With an infinite tolerance it reports
    the gap and decides nothing.
    """

    setting: Scaling
    x: float
    source: Source
    tolerance: float
    quick: Runs
    large: Runs = ()


@dataclass(frozen=True)
class Measurement:
    """A measured β, and its interval."""

    probe: Probe
    runs: Runs
    beta: float
    low: float
    high: float

    @property
    def slope(self) -> Slope:
        return Slope(1 - self.beta, 1 - self.high, 1 - self.low)


def by_exact_law(setting: Scaling, x: float) -> Probe:
    return Probe(setting, x, Source.EXACT, 0.01, ((10**100, 0),))


def by_bounds(setting: Scaling, x: float) -> Probe:
    """The bounds differ by powers of log n, so the two sizes lie far apart."""
    largest = 10 ** int(990 / candidate_exponent(setting.alpha))
    return Probe(setting, x, Source.BOUNDS, 0.01, ((10**50, 0), (largest, 0)))


def measure(probe: Probe, runs: Runs) -> Measurement:
    setting, x = probe.setting, probe.x
    if probe.source is Source.EXACT:
        beta = local_exponent(setting.estimator, runs[0][0], x, alpha=setting.alpha, z=setting.z)
        return Measurement(probe, runs, beta, beta, beta)
    sized = [(setting.model(n, x), trials) for n, trials in runs]
    if probe.source is Source.BOUNDS:
        found = slope_between(*(bracketed_errors(model, setting.estimator) for model, _ in sized))
    elif probe.source is Source.SAMPLING:
        found = fitted_slope([sampled_errors(model, trials, SEED) for model, trials in sized])
    else:
        from ....numerics.simulation.running import sweep

        found = slope(sweep(model, setting.estimator, trials=k, seed=SEED)[0] for model, k in sized)
    return Measurement(probe, runs, 1 - found.value, 1 - found.high, 1 - found.low)


@dataclass(frozen=True)
class SlopeCheck:
    """A statement about β, and the probes that test it."""

    id: str
    statement: str
    allowed: Allowed
    probes: Sequence[Probe]
    original: bool = False

    def measurements(self, thorough: bool = False) -> list[Measurement]:
        chosen = (
            (probe, probe.large if thorough and probe.large else probe.quick)
            for probe in self.probes
        )
        return [measure(probe, runs) for probe, runs in chosen if runs]

    def judge(self, measurements: Sequence[Measurement]) -> Evidence:
        """A certain interval must lie within the tolerance, and a random one must reach it."""
        links: list[Evidence | Step] = []
        for measured in measurements:
            probe = measured.probe
            least, most = self.allowed(probe.setting, probe.x)
            gap, *ends = (
                max(least - v, v - most, 0) for v in (measured.beta, measured.low, measured.high)
            )
            finding = _finding(measured, least, most, gap)
            scope = f"gap {gap:.3f} by {_place(measured)}"
            if probe.source.is_random:
                allowed, tolerance = (1 - most, 1 - least), probe.tolerance
                test = grows_like(measured.slope, allowed, tolerance=tolerance, scope=scope)
                links += [Step(finding), test]
            else:
                near = max(ends) <= probe.tolerance
                links += [Step(finding), _computed(finding.removesuffix("."), near, scope)]
        return argument(*links)

    def as_claim(self) -> Claim:
        sources = {probe.source for probe in self.probes}
        estimator = self.probes[0].setting.estimator
        uses = [f"exact-laws/{estimator}"] if Source.EXACT in sources else []
        if Source.BOUNDS in sources:
            uses += ["exact-laws/chains", *(f"finite-size/{name}" for name in _BOUNDS)]
        return claim(
            f"{self.id}/slope",
            self.statement,
            on_record=Verdict.CONSISTENT if any(s.is_random for s in sources) else Verdict.CHECKED,
            uses=uses,
            scope=r"by the slope of \(\log\mathbb E\,d\) against \(\log n\)",
            original=self.original,
        )(lambda thorough: self.judge(self.measurements(thorough)))


def jump(boundary: float, below: float, above: float, x: float) -> tuple[float, float]:
    """What a vertical boundary allows: β is at most `below` on its left, and at least `above`."""
    return (-inf, below) if x < boundary else (above, inf)


def likelihood(alpha: float | None = None, z: float | None = None) -> Scaling:
    return Scaling(Estimator.MAX_LIKELIHOOD, alpha, z)


def _computed(finding: str, near: bool, scope: str) -> Evidence:
    found = for_each([finding], lambda _: near, scope=scope, name="measurement")
    return replace(
        found, method="slope of exact errors or bounds", steps=() if near else found.steps
    )


def _finding(measured: Measurement, least: float, most: float, gap: float) -> str:
    probe = measured.probe
    stated = stated_range(least, most)
    interval = (
        "" if probe.source is Source.EXACT else f" ({measured.low:.4f} to {measured.high:.4f})"
    )
    limit = "" if probe.source.is_random else f", where {probe.tolerance} is allowed"
    return (
        f"By {_place(measured)}, β is {measured.beta:.4f}{interval} against {stated}: "
        f"a gap of {gap:.4f}{limit}."
    )


def _place(measured: Measurement) -> str:
    probe = measured.probe
    given = {"x": probe.x, "α": probe.setting.alpha, "z": probe.setting.z}
    facts = [f"{name} = {value:g}" for name, value in given.items() if value is not None]
    facts.append("n ≈ " + " to ".join(_size(n) for n, _ in measured.runs))
    if probe.source.is_random:
        facts += [
            " and ".join(str(trials) for _, trials in measured.runs) + " trials",
            f"seed {SEED}",
        ]
    return f"{probe.source.value} at {', '.join(facts)}"


def _size(n: int) -> str:
    return str(n) if n < 10**5 else f"{Decimal(n):.0e}".replace("+", "")
