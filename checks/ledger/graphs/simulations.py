"""The two stages of Algorithm 1 in simulation: apart, and together at real sizes."""

import math
from collections.abc import Sequence

import numpy as np
from sympy import Expr, Symbol

from ....theory.graphs.degree_separation import degree_gap
from ....theory.graphs.edge_law import EdgeLaw, correlated_edges, subsampling
from ....theory.graphs.signatures import anchors_needed, signature_exponent
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import simulation
from ...definitions.graph_enumeration import degree_difference, signature_margin
from ...definitions.tilted_sums import Steps, Tail, lower_tail

z = Symbol("z", real=True)

_SEED = 6
_FALSE_ALARM = 1e-3
_DEVIATIONS = 3.7  # Four one-sided tests share the false alarm.
_EXPONENTS = (25, 100)
_SLOPE_TOLERANCE = 0.05


def _bound_is_tight(exponents: Sequence[float], tails: Sequence[Tail], scope: str) -> Evidence:
    """Whether two tails lie under their bounds exp(−exponent), and fall as fast as those do."""
    (near, far), span = tails, exponents[1] - exponents[0]
    slope, error = (near.log - far.log) / span, math.hypot(near.error, far.error) / span
    pairs = list(zip(exponents, tails, strict=True))
    bounded = all(tail.log - _DEVIATIONS * tail.error <= -exponent for exponent, tail in pairs)
    listing = " and ".join(f"{tail.log:.1f} against {-exponent:.1f}" for exponent, tail in pairs)
    return simulation(
        bounded and abs(slope - 1) <= _SLOPE_TOLERANCE + _DEVIATIONS * error,
        f"The log probability and its bound are {listing}. The slope is {slope:.3f} ± {error:.3f}.",
        error_probability=_FALSE_ALARM,
        scope=f"{scope}, seed {_SEED}",
    )


def _at_most(events: int, trials: int, chance: float) -> bool:
    """Whether so many events fit that chance or less. Three tests share the false alarm."""
    from scipy.special import bdtrc

    return bool(bdtrc(events - 1, trials, chance) > _FALSE_ALARM / 3)


@claim(
    "lemma-41/simulation",
    r"At the gap \((\eta + 2\sqrt{\varphi\eta})/(1 - \varepsilon)\) two degrees lose their order "
    r"with probability at most \(e^{-\eta}\), and under light noise its logarithm has a slope in "
    r"\(\eta\) within 5% of \(-1\).",
    title="The first stage, simulated",
    on_record="consistent",
)
def simulated_gaps(thorough: bool) -> Evidence:
    size, law, trials = 10**9, correlated_edges("0.1", "0.99"), 10**6 if thorough else 10**4
    rng, lower = np.random.default_rng(_SEED), size // 10

    def steps(at_u: int, at_v: int, number: int) -> Steps:
        function = degree_difference(law, (at_u,), (at_v,), z).expand()
        return Steps(number, {value: float(function.coeff(z, value)) for value in (-1, 0, 1)})

    def tail(eta: int) -> Tail:
        phi = lower * law.loss + (size - lower) * law.gain
        gap = math.ceil(degree_gap(0, eta, phi, law.loss + law.gain))
        sums = [steps(1, 1, lower), steps(1, 0, gap), steps(0, 0, size - lower - gap)]
        return lower_tail(sums, 0, trials, rng)

    scope = f"n = 10⁹, density 0.1, correlation 0.99, {trials} tilted trials a gap"
    return _bound_is_tight(_EXPONENTS, [tail(eta) for eta in _EXPONENTS], scope)


@claim(
    "lemma-45/simulation",
    r"A false signature is as near as the true one with probability at most \(\exp(-h\rho^2)\), "
    r"and in sparse graphs its logarithm has a slope in \(h\) within 5% of \(-\rho^2\).",
    title="The second stage, simulated",
    on_record="consistent",
)
def simulated_signatures(thorough: bool) -> Evidence:
    law, trials = subsampling("0.05", "0.9", "0.7"), 10**6 if thorough else 10**4
    rng, exponent = np.random.default_rng(_SEED), float(signature_exponent(*law))
    function = signature_margin(law, 1, lambda gamma: z**gamma)
    margin = {value: float(function.coeff(z, value)) for value in (-1, 0, 1)}
    counts = [round(total / exponent) for total in _EXPONENTS]
    return _bound_is_tight(
        [count * exponent for count in counts],
        [lower_tail([Steps(count, margin)], 0, trials, rng) for count in counts],
        f"subsampling at 0.9 and 0.7 of density 0.05, {trials} tilted trials each at h = {counts}",
    )


@claim(
    "remark-2/simulation",
    r"With \((2\log n + 2)/\rho^2\) anchors Algorithm 2 fails with probability at most \(e^{-2}\). "
    r"Without noise, at density 0.02, the boundary is sharp: it fails at most a third of the time "
    r"with \(2\log n/\rho^2\) anchors, and at least half of the time with 7/8 of them.",
    title="Algorithm 2 on either side of its boundary",
    on_record="consistent",
)
def simulated_boundary(thorough: bool) -> Evidence:
    from ....numerics.graphs.sampling import sample_bipartite
    from ....numerics.graphs.signatures import bipartite_align

    size, trials = (1000, 200) if thorough else (300, 160)
    noisy, clean = correlated_edges("0.1", "0.9"), correlated_edges("0.02", 1)
    rng = np.random.default_rng(_SEED)

    def failures(law: EdgeLaw, anchors: Expr) -> int:
        samples = (sample_bipartite(size, math.ceil(anchors), law, rng) for _ in range(trials))
        return sum((bipartite_align(a, b, rng).partner != truth).any() for a, b, truth in samples)

    above = failures(noisy, anchors_needed(size, 2, *noisy))
    at, below = (failures(clean, anchors_needed(size, 0, *clean) * k / 8) for k in (8, 7))
    events = [(above, math.exp(-2)), (at, 1 / 3), (trials - below, 1 / 2)]
    return simulation(
        all(_at_most(count, trials, chance) for count, chance in events),
        f"It failed {above}, {at} and {below} times in those three cases.",
        error_probability=_FALSE_ALARM,
        scope=f"n = {size}, density 0.1 with correlation 0.9, then density 0.02 without noise, "
        f"{trials} trials a case, seed {_SEED}",
    )


least_size = claim(
    "theorem-6.2.1/least-size",
    "At these sizes the density that Theorem 6.2.1 asks to exceed is above 1.",
    title="Where Theorem 6.2.1 begins",
    states="log(n)^(7/5)/n^(1/5) > 1",
    given="4 <= n <= 2*10^9",
    original=True,
)


@claim(
    "theorem-6.2.1/real-sizes",
    r"With thousands of vertices, density 0.1 and the \((2\log n + 5)/\rho^2\) anchors of Remark "
    "2, Algorithm 1 fails in its first stage, even without noise: it recovers the whole alignment "
    "at most once in 100 times. Handed the anchors' true partners, it fails at most once in 100 "
    "times.",
    title="How far Algorithm 1 is from its theorem",
    on_record="consistent",
    original=True,
)
def real_sizes(thorough: bool) -> Evidence:
    from ....numerics.graphs.stages import stage_shares

    plan = {1000: 40, 4000: 10, 16_000: 2} if thorough else {1000: 8}
    law = correlated_edges("0.1", 1)
    rng, shares, findings = np.random.default_rng(_SEED), [], []
    for size, trials in plan.items():
        count = math.ceil(anchors_needed(size, 5, *law))
        shares += [stage_shares(size, count, law, rng) for _ in range(trials)]
        anchors, vertices, helped = np.mean(shares[-trials:], axis=0)
        findings.append(
            f"At n = {size}, {anchors:.0%} of {count} anchors and {vertices:.1%} of all vertices "
            f"were right; {helped:.1%} with true anchors."
        )
    _, recovered, helped = (np.array(shares) == 1).sum(axis=0)
    return simulation(
        _at_most(recovered, len(shares), 0.01)
        and _at_most(len(shares) - helped, len(shares), 0.01),
        f"{' '.join(findings)} Of {len(shares)} pairs of graphs, {recovered} were recovered "
        f"exactly; {helped} with true anchors.",
        error_probability=_FALSE_ALARM,
        scope=f"density 0.1, n = {list(plan)}, {list(plan.values())} trials, seed {_SEED}",
    )
