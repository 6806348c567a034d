"""Theorem 5.4.1: maximum likelihood beyond the critical point."""

from sympy import Add, Expr, Max, Min, exp, log, sqrt, symbols

from ....theory.any_dimension.cycle_exponents import (
    critical_point,
    cycle_exponent,
    h,
    h_infinity,
    max_likelihood_bound_dims,
    max_likelihood_exponent,
    max_likelihood_signal,
)
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, holds, identity, simulation
from .notation import (
    BALANCED,
    CRITICAL,
    ENVELOPE,
    EVERY_LENGTH,
    RATIO,
    beta,
    by_ratio,
    dims,
    l,
    log_n,
    n,
    x,
    y,
    z,
)

# n, dims and x, just beyond the critical point, where the printed bound is below the sum that its
# proof bounds.
_CONTESTED = [(100, 20, "1.85"), (100, 4, "1.46"), (100, 100, "1.96")]


def _printed_bound(size: Expr, signal: Expr, features: Expr) -> Expr:
    critical = critical_point(features / log(size))
    return size ** (2 - signal) / (1 - size ** (1 - (signal + critical) / 2))


@claim(
    "theorem-5.4.1",
    r"Maximum likelihood has \(\mathbb E\,d \le n^{2 - x}/(1 - n^{1 - (x + x_z)/2})\). In "
    r"particular \(\mathbb E\,d \le n^{2 - x}(1 + o(1))\) if \(x \ge 1 + \omega(1/\log n)\).",
    title="Maximum likelihood beyond the critical point",
    hypotheses=[*BALANCED, rf"\(x\) is at least {CRITICAL}"],
    on_record="consistent",
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        r"Step (iii) cites Lemma 40 for \(2h_2 \ge \ell h_\ell\) at \(x_z\), but the lemma has a "
        r"further \((\ell - 2)(x_z - 1)\) on the left. The sum that the proof bounds can exceed "
        "the printed bound; we know of no case where the expected errors do. With the term "
        r"restored the denominator changes, and the last clause needs \(x \ge x_z + \omega(1/\log "
        r"n)\). The boundary of Figure 5.5 stands, and a further argument proves the printed bound "
        r"from \(x = x_z + \log 4/\log n\) on.",
        correction="theorem-5.4.1/corrected",
        failing_step="theorem-5.4.1/step",
    ),
)
def bound_as_printed(thorough: bool) -> Evidence:
    from ....numerics.models.model import database
    from ....numerics.simulation.running import sweep

    models = [database(size, dims=features, x=signal) for size, features, signal in _CONTESTED]
    trials = 4000 if thorough else 200
    passed, findings = True, []
    for run in sweep(models, ["max-likelihood"], trials=trials, seed=0, workers=1):
        bound = float(_printed_bound(run.model.n, run.model.x, run.model.dims))
        passed &= run.low <= bound
        findings.append(
            f"At n = {run.n}, x = {run.x:g} and {run.model.dims} features, {trials} trials average "
            f"{run.mean_errors:.3g} errors ({run.low:.3g} to {run.high:.3g}); the bound is "
            f"{bound:.3g}."
        )
    return simulation(
        passed,
        " ".join(findings),
        error_probability=0.025 * len(models),
        scope=f"{len(models)} models just beyond the critical point, {trials} trials with seed 0",
    )


@claim(
    "theorem-5.4.1/step",
    r"\(2h_2(x_z, z) - \ell h_\ell(x_z, z) \ge 0\).",
    hypotheses=[EVERY_LENGTH],
    on_record="refuted",
)
def third_step() -> Evidence:
    critical = critical_point(z)
    return at_points(2 * h(2, critical, z) >= l * h(l, critical, z), [{l: 3, z: 1}])


@claim(
    "theorem-5.4.1/cycle-sum",
    r"The printed proof bounds \(\sum_{\ell = 2}^n n^{\ell(1 - x + h_\ell)}\) by "
    r"\(n^{2 - x}/(1 - n^{1 - (x + x_z)/2})\). At some \(x \ge x_z\), the sum is the larger.",
    on_record="checked",
)
def cycle_sum() -> Evidence:
    size, features, signal = _CONTESTED[0]
    first = (n ** cycle_exponent(length, x, dims / log(n)) for length in range(2, 6))
    return at_points(
        Add(*first) > _printed_bound(n, x, dims),
        [{n: size, dims: features, x: signal}],
        [x >= critical_point(dims / log(n))],
        because="The first four terms are enough.",
    )


@claim(
    "theorem-5.4.1/corrected",
    r"Maximum likelihood has \(\mathbb E\,d \le n^{2 - x}/(1 - n^{1 - x + h_\infty}) \le "
    r"n^{2 - x}/(1 - n^{-(x - x_z)/2})\). This is \(n^{2 - x}(1 + o(1))\) if "
    r"\(x \ge x_z + \omega(1/\log n)\).",
    hypotheses=[*BALANCED, rf"\(x\) exceeds {CRITICAL}"],
    uses=["lemma-37", ENVELOPE, "figure-5.6"],
    on_record="argued",
)
def bound_beyond_the_critical_point() -> Evidence:
    rate, model = 1 - x + h_infinity(x, z), (exp(log_n), x * log_n, z * log_n)
    beyond = [log_n > 0, z > 0, x > critical_point(z)]
    return argument(
        by_theorem(
            "Union bound",
            "the estimate differs from the truth by cycles, each of which scores at least as much "
            "as the pairs it replaces. So the errors are at most the sum of Lemma 37's bounds.",
        ),
        holds(
            x > critical_point(z),
            [*max_likelihood_bound_dims.conditions(*model), log_n > 0, z > 0],
            because=r"With \(L = \log n\), the bound is offered only beyond the critical point.",
        ),
        by_theorem(
            "Geometric series",
            r"the terms lie below a progression of ratio \(n^{1 - x + h_\infty}\). The exponent is "
            r"0 at \(x_z\) and has a slope of at most \(-1/2\), so it is at most \(-(x - x_z)/2\).",
        ),
        identity(
            max_likelihood_bound_dims(*model), (2 - x) * log_n - log(1 - exp(rate * log_n)), beyond
        ),
    )


@claim(
    "theorem-5.4.1/with-margin",
    r"Maximum likelihood has \(\mathbb E\,d \le n^{2 - x}\). So both printed bounds hold once "
    r"the information is \(\log 4\) beyond the critical point.",
    title="The printed bound, away from the critical point",
    hypotheses=[*BALANCED, rf"\(x \ge x_z + \log 4/\log n\), where {CRITICAL}"],
    uses=["theorem-5.4.1/corrected"],
    original=True,
    on_record="argued",
)
def bound_with_margin() -> Evidence:
    truth, rival = symbols("f g", real=True)
    return argument(
        holds(
            Min(truth, rival) <= sqrt(truth * rival),
            [truth > 0, rival > 0],
            because=r"Let \(f\) and \(g\) be the likelihoods of two mappings that differ by a "
            "cycle. The chances that each loses to the other, when true, add to the integral of "
            r"the left side. That of the right side is Chernoff's bound \(R\).",
        ),
        by_theorem(
            "Exchangeability",
            "relabelling the users swaps the two mappings, so the chances are equal. This halves "
            "Lemma 37's bounds, and their sum.",
        ),
        holds(
            1 / (2 * (1 - exp(-y / 2))) <= 1,
            [y >= log(4)],
            because=r"With \(y = (x - x_z)\log n\),",
        ),
    )


@claim(
    "figure-5.5",
    r"Maximum likelihood makes at most \(n^{1 - \beta}(1 + o(1))\) errors on average if "
    r"\(x > \max(x_z, 1 + \beta)\): to the right of \(x = x_z\) and of \(y = 2 - x\).",
    title="The boundary of maximum likelihood",
    hypotheses=BALANCED,
    uses=["theorem-5.4.1/corrected"],
    scope=r"the caption's \(y = x - 2\) is read as \(y = 2 - x\), the theorem's exponent",
    on_record="argued",
)
def boundary() -> Evidence:
    exponent = max_likelihood_exponent(x, z)
    line = 1 + beta
    return argument(
        identity(by_ratio(1 - exponent), by_ratio(cycle_exponent(2, x, z)), RATIO),
        identity(exponent.subs(x, line), beta),
        identity(max_likelihood_signal(beta, z), Max(critical_point(z), line), [z > 0]),
    )
