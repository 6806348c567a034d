"""Lemma 37 and Theorem 5.4.1: maximum likelihood beyond the critical point."""

from math import log

from ....theory.any_dimension.cycle_exponents import critical_point, h_infinity
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.methods import simulation
from ...claims.proofs.steps import by, chain, have, let, words
from .notation import CYCLE_SIZE, FEATURES, SCALING

_BALANCED = [FEATURES, SCALING]
_FROM_CYCLES = "l*cycles[n, l]*P_wins[cycle[l], l, l]"
_FROM_PATHS = "l*paths[n, n - n, l]*P_wins[path[l], l, l + 1]"
_AS_PRINTED = "n^(2 - x)/(1 - n^(1 - (x + critical_point(z))/2))"
_STEP = "s = 1 - x + h_infinity(x, z)"
_STRONG = {"rho": ["7/8", "15/16", "1 - 1/(4*i^2 + 4)"], "n": ["2", "3", "4"], "D": ["1", "2", "3"]}

# n, D and x just beyond the critical point, where the printed bound is below the sum that its proof
# bounds.
_CONTESTED = [(100, 20, "1.85"), (100, 4, "1.46"), (100, 100, "1.96")]


@claim(
    "theorem-5.4.1",
    title="Maximum likelihood beyond the critical point",
    states=f"E[d_ML[n, n]] <= {_AS_PRINTED}",
    given=[_BALANCED, "x >= critical_point(z)"],
    samples=_STRONG,
    reading=r"The closing clause follows from this bound, since \(x_z \ge 1\).",
    on_record="consistent",
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        r"Step (iii) cites Lemma 40 for \(2h_2 \ge \ell h_\ell\) at \(x_z\), but the lemma has a "
        r"further \((\ell - 2)(x_z - 1)\) on the left. The sum that the proof bounds can exceed "
        "the printed bound; we know of no case where the expected errors do. With the term "
        r"restored the denominator changes, and the last clause needs \(x \ge x_z + \omega(1/\log "
        r"n)\). The boundary of Figure 5.5 stands, and a further argument gives the printed bound "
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
        n, x = run.n, run.x
        critical = float(critical_point(run.model.dims / log(n)))
        bound = n ** (2 - x) / (1 - n ** (1 - (x + critical) / 2))
        passed &= run.low <= bound
        findings.append(
            f"At n = {n}, x = {x:g} and {run.model.dims} features, {trials} trials average "
            f"{run.mean_errors:.3g} errors ({run.low:.3g} to {run.high:.3g}); the bound is "
            f"{bound:.3g}."
        )
    return simulation(
        passed,
        " ".join(findings),
        error_probability=0.025 * len(models),
        scope=f"{len(models)} models just beyond the critical point, {trials} trials with seed 0",
    )


CYCLES = [
    claim(
        "lemma-37/one-cycle",
        states="P_wins[cycle[l], l, l] <= exp(l*(h[l, I, D] - I))",
        given=[FEATURES, CYCLE_SIZE],
        proof=[
            have("R[(m[l] + cycle[l])/2, l, l] <= exp(l*(h[l, I, D] - I))", "lemma-36/any"),
            chain(
                "P_wins[cycle[l], l, l]",
                (
                    "<= R[(m[l] + cycle[l])/2, l, l]",
                    by("corollary-11/c", theta="1/2", w="cycle[l]", n="l", a="l", b="l"),
                ),
                "<= exp(l*(h[l, I, D] - I))",
            ),
        ],
    ),
    claim(
        "lemma-37/counting",
        states="l*count*p <= exp(l*(log(n) + c))",
        given=["l > 0", "n > 0", "0 <= count <= cycle_count(n, l)", "p <= exp(l*c)"],
    ),
    claim(
        "lemma-37/units",
        states="exp(l*(log(n) + (H - I))) = n^(l*(1 - x + c))",
        given=["n >= 2", "x = I/log(n)", "H = log(n)*c"],
    ),
    claim(
        "lemma-37",
        title="Errors from cycles of one size",
        states=f"{_FROM_CYCLES} <= n^(l*(1 - x + h[l, x, z]))",
        given=[_BALANCED, CYCLE_SIZE, "l <= n"],
        reading="Users are exchangeable, so the printed sum is the number of cycles times the term "
        "of any one of them.",
        samples={"l": ["2", "3"], "n": ["3", "5"]},
        proof=[
            let("p = P_wins[cycle[l], l, l]", "H = h[l, I, D]"),
            have(
                "H = log(n)*h[l, x, z]", by("h/homogeneous", L="log(n)", x="x", z="z", I="I", D="D")
            ),
            have("p <= exp(l*(H - I))", "lemma-37/one-cycle"),
            have("0 <= cycles[n, l] <= cycle_count(n, l)", by("lemma-2/a", l="l")),
            chain(
                _FROM_CYCLES,
                (
                    "<= exp(l*(log(n) + (H - I)))",
                    by("lemma-37/counting", count="cycles[n, l]", c="H - I", p="p", l="l", n="n"),
                ),
                (
                    "= n^(l*(1 - x + h[l, x, z]))",
                    by("lemma-37/units", c="h[l, x, z]", H="H", I="I", x="x"),
                ),
            ),
        ],
    ),
    claim(
        "theorem-5.4.1/step",
        states="2*h[2, x, z] >= l*h[l, x, z]",
        given=[CYCLE_SIZE, "z > 0", "x = critical_point(z)"],
        fails_at={"l": 3, "z": 1},
        on_record="refuted",
    ),
    claim(
        "theorem-5.4.1/cycle-sum",
        "The first four terms of the sum that the printed proof bounds exceed the printed bound.",
        states=[
            "x >= critical_point(z)",
            " + ".join(f"n^cycle_exponent({size}, x, z)" for size in range(2, 6))
            + f" > {_AS_PRINTED}",
        ],
        let=["n = 100", "x = 1.85", "z = 20/log(n)"],
    ),
    claim(
        "theorem-5.4.1/series",
        states="sum(f(l), l, 2, n) <= n^a/(1 - n^s)",
        given=[
            "n in integers",
            "n >= 2",
            "s < 0",
            "forall l: l in integers and 2 <= l <= n implies f(l) <= n^(a + (l - 2)*s)",
        ],
        samples={"f": ["l -> n^(a + (l - 2)*s)*7/8"]},
        proof=chain(
            "sum(f(l), l, 2, n)",
            (
                "<= sum(exp((a + (l - 2)*s)*log(n)), l, 2, n)",
                by(
                    "sums/monotone", f="l -> f(l)", g="l -> exp((a + (l - 2)*s)*log(n))", a=2, b="n"
                ),
            ),
            "= n^a*(1 - n^((n - 1)*s))/(1 - n^s)",
            "<= n^a/(1 - n^s)",
        ),
    ),
    claim(
        "theorem-5.4.1/ratio",
        states="n^s = n*exp(h_infinity(I, D) - I)",
        given=[SCALING, "D >= 1"],
        let=[h_infinity, _STEP],
    ),
    claim(
        "theorem-5.4.1/logarithm",
        states="n^(2 - x)/(1 - t) = exp(2*log(n) - I - log(1 - r))",
        given=["n >= 2", "x = I/log(n)", "t = r", "t < 1"],
    ),
    claim(
        "theorem-5.4.1/units",
        states="n^(2 - x)/(1 - n^s) = exp(max_likelihood_bound_dims(n, I, D))",
        given=[SCALING, "D >= 1", "s < 0"],
        let=[h_infinity, _STEP],
        proof=[
            let("r = n*exp(h_infinity(I, D) - I)"),
            have("n^s = r", "theorem-5.4.1/ratio"),
            have("n^s < 1"),
            chain(
                "n^(2 - x)/(1 - n^s)",
                ("= exp(2*log(n) - I - log(1 - r))", by("theorem-5.4.1/logarithm", t="n^s")),
                "= exp(max_likelihood_bound_dims(n, I, D))",
            ),
        ],
    ),
    claim(
        "theorem-5.4.1/corrected",
        states="E[d_ML[n, n]] <= exp(max_likelihood_bound_dims(n, I, D))",
        given=[_BALANCED, "x > critical_point(z)"],
        samples=_STRONG,
        proof=[
            let(h_infinity, _STEP, "a = 2 - x"),
            have("s < 0", "lemma-40/beyond"),
            have(
                "forall l: l in integers and 2 <= l <= n implies "
                f"{_FROM_CYCLES} <= n^(a + (l - 2)*s)",
                chain(
                    _FROM_CYCLES,
                    ("<= n^(l*(1 - x + h[l, x, z]))", "lemma-37"),
                    ("<= n^(a + (l - 2)*s)", "lemma-40/every-signal"),
                ),
            ),
            chain(
                "E[d_ML[n, n]]",
                (f"<= sum({_FROM_CYCLES}, l, 2, n)", "theorem-5.4.1/cycles-only"),
                (
                    "<= n^(2 - x)/(1 - n^s)",
                    by("theorem-5.4.1/series", f=f"l -> {_FROM_CYCLES}", a="a", s="s", n="n"),
                ),
                (
                    "= exp(max_likelihood_bound_dims(n, I, D))",
                    by("theorem-5.4.1/units", I="I", D="D", x="x", z="z"),
                ),
            ),
        ],
    ),
    claim(
        "theorem-5.4.1/cycles-only",
        "With as many candidates as users, the estimate differs from the truth by cycles alone.",
        states=f"E[d_ML[n, n]] <= sum({_FROM_CYCLES}, l, 2, n)",
        given=["n in integers", "n >= 2"],
        proof=[
            have(
                f"forall l: l in integers and 1 <= l <= n implies {_FROM_PATHS} = 0",
                have("paths[n, n - n, l] = 0", by("lemma-2/b", s="n - n")),
                have("P_wins[path[l], l, l + 1] >= 0", "probability"),
            ),
            have(f"sum({_FROM_PATHS}, l, 1, n) = 0"),
            by("likelihood-errors", N="n", d=0),
        ],
    ),
    claim(
        "theorem-5.4.1/with-margin",
        r"So both printed bounds hold once the information is \(\log 4\) beyond the critical "
        r"point.",
        title="The printed bound, away from the critical point",
        states="E[d_ML[n, n]] <= n^(2 - x)",
        given=[_BALANCED, "x >= critical_point(z) + log(4)/log(n)"],
        samples=_STRONG,
        uses=["theorem-5.4.1/corrected", "lemma-40/beyond"],
        original=True,
        on_record="argued",
        proof=words(
            r"Let \(f\) and \(g\) be the likelihoods of two mappings that differ by a cycle. The "
            r"chances that each loses to the other, when true, add to the integral of \(\min(f, "
            r"g)\), and Chernoff's bound is that of \(\sqrt{fg}\). Relabelling the users swaps the "
            "mappings, so the chances are equal. This halves Lemma 37's bounds, and so the "
            r"corrected theorem's, whose denominator is at least \(1/2\) here.",
            name="Exchangeability",
        ),
    ),
    claim(
        "figure-5.5",
        r"Beyond this signal, Theorem 5.4.1 applies and gives \(n^{1 - \beta}(1 + o(1))\) errors.",
        title="The boundary of maximum likelihood",
        states=[
            "max_likelihood_signal(beta, z) = max(critical_point(z), 1 + beta)",
            "1 - max_likelihood_exponent(x, z) = cycle_exponent(2, x, z) = 2 - x",
        ],
        given=["z > 0", "x > 0"],
    ),
    claim(
        "figure-5.5/caption",
        title="The line in the caption of Figure 5.5",
        states="1 - max_likelihood_exponent(x, z) = x - 2",
        given=["z > 0", "x > critical_point(z)"],
        fails_at={"x": 3, "z": 1},
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISPRINT,
            r"The caption has \(y = x - 2\) for \(y = 2 - x\), the exponent of Theorem 5.4.1.",
            correction="figure-5.5",
        ),
    ),
]
