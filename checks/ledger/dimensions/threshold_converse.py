"""Lemma 30 and Theorem 5.1.2: no test of single pairs succeeds below the best threshold."""

from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.library.scores import MATCHED
from ...claims.proofs.steps import Have, by, cases, chain, have, let, words
from ..databases.notation import DATABASES
from .notation import BY_PAIRS, PAIRS

_MEANS = ["E[G_true[]] = I", "defined(E[G_false[]])"]
_PLANTED = {"model": ["planted[1/2]", "planted[1]"]}
_COSTS = [
    "G = G_true[]",
    "s = max(1, tau)",
    "missed = piecewise(1 if G < t, 0 otherwise)",
    "alarm = piecewise(1 if G >= t, 0 otherwise)*exp(-G)",
    "least = (tau + 1 - G - exp(-G))/s",
]
_AS_PRINTED = "n/2*(tau - I)/(log(P) + 1)"


def _has_value(score: str, true_pairs: int) -> Have:
    same = by("linear-scores", x=1, y=0, Theta=1, Psi=1, Phi=1, k=true_pairs, a=1, b=1)
    return have(f"forall omega: defined({score})", same)


ENTROPY = [
    claim(
        "lemma-30/tangent",
        r"The surprise at a true pair is convex in its score \(g\), so it lies above its tangents.",
        states="log(1 + c*exp(-g)) >= log(1 + c*exp(-I)) - c*(g - I)/(c + exp(I))",
        given="c > 0",
    ),
    claim(
        "lemma-30",
        title="What a pair's own features leave unknown",
        states="H_pair[p] >= p*(log(1/p) - I)",
        given=[DATABASES, "0 < p < 1", "defined(H_pair[p])"],
        reading=r"The mapping is uniformly random, as Section 2.1.3 intends, so that each pair is "
        r"true with probability \(p = n/|\mathcal U \times \mathcal V|\). The case \(p = 1\) is "
        "trivial, and the entropy of one bit is taken to be finite.",
        proof=[
            let("c = 1/p - 1", "s = c/(c + exp(I))"),
            let("true_term = log(1 + c*exp(-G_true[]))", "false_term = log(1 + exp(G_false[])/c)"),
            let("tangent = log(1 + c*exp(-I)) - c*(G_true[] - I)/(c + exp(I))"),
            have("E[G_true[]] = I and I >= 0", "lemma-30/means"),
            _has_value("G_true[]", 1),
            _has_value("G_false[]", 0),
            have("forall omega: true_term >= tangent", by("lemma-30/tangent", g="G_true[]")),
            chain(
                "E[true_term]",
                (">= E[tangent]", "monotone-mean"),
                (
                    "= log(1 + c*exp(-I))",
                    by(
                        "linearity",
                        X="G_true[]",
                        Y="G_true[]",
                        x="-s",
                        y=0,
                        c="log(1 + c*exp(-I)) + s*I",
                        Z="tangent",
                    ),
                ),
                ">= log(1/p) - I",
            ),
            chain(
                "E[false_term]",
                (">= E[0]", "monotone-mean"),
                ("= 0", by("linearity", X="G_true[]", Y="G_true[]", x=0, y=0, c=0, Z=0)),
            ),
        ],
    ),
    claim(
        "lemma-30/means",
        states=[*_MEANS, "I >= 0"],
        given=DATABASES,
        proof=[
            have("sum(mutual_information(rho(i)), i, 1, D) >= 0"),
            "lemma-49/a",
            "lemma-49/b",
        ],
    ),
]

CONVERSE = [
    claim(
        "theorem-5.1.2/false-pair",
        r"A false pair's law is a true pair's times \(e^{-G}\).",
        states="E[F(G_true[])*exp(-G_true[])] = E[F(G_false[])]",
        given="defined(E[F(G_false[])])",
        samples={"F": ["x -> 1/(1 + exp(-2*x))"]},
        proof=[
            have(
                "forall omega: score[m[1], 0, 1, 1] = G_false[]",
                by("linear-scores", x=1, y=0, Theta=1, Psi=1, Phi="m[1]"),
            ),
            chain(
                "E[F(G_true[])*exp(-G_true[])]",
                (
                    "= E[F(G_false[])*exp(-G_false[])*exp(score[m[1], 0, 1, 1])]",
                    by("likelihood-ratio", F="x -> F(x)*exp(-x)", Theta=1, k=1, a=1, b=1),
                ),
                "= E[F(G_false[])]",
            ),
        ],
    ),
    claim(
        "theorem-5.1.2/one-score",
        r"Whichever way a test decides at the score \(g\), it pays at least the left side.",
        states="(tau + 1 - g - exp(-g))/max(1, tau) <= piecewise(1 if g < t, 0 otherwise)"
        " + (exp(tau) - 1)*(piecewise(1 if g >= t, 0 otherwise)*exp(-g))",
        given="tau >= 0",
    ),
    claim(
        "theorem-5.1.2/alarms",
        states="E[alarm] = Pr[G_false[] >= t]",
        given="defined(E[G_false[]])",
        let=_COSTS,
        samples=_PLANTED,
        proof=[
            _has_value("G", 1),
            _has_value("G_false[]", 0),
            have(
                "E[piecewise(1 if G_false[] >= t, 0 otherwise)] = Pr[G_false[] >= t]",
                by("indicators", X="G_false[]"),
            ),
            by("theorem-5.1.2/false-pair", F="x -> piecewise(1 if x >= t, 0 otherwise)"),
        ],
    ),
    claim(
        "theorem-5.1.2/least",
        states="E[least] = (tau - E[G])/s",
        given="defined(E[G])",
        let=_COSTS,
        samples=_PLANTED,
        proof=[
            _has_value("G", 1),
            _has_value("G_false[]", 0),
            have("E[1] = 1", by("linearity", X="G", Y="G", x=0, y=0, c=1, Z=1)),
            have("E[1*exp(-G)] = 1", by("theorem-5.1.2/false-pair", F="x -> 1")),
            by("linearity", X="G", Y="1*exp(-G)", x="-1/s", y="-1/s", c="(tau + 1)/s", Z="least"),
        ],
    ),
    claim(
        "theorem-5.1.2/in-all",
        states="(n*x + (P - n)*y)/2 >= n/2*(tau - I)/max(1, tau)",
        given=[
            PAIRS,
            "m <= I",
            "a = (tau - m)/max(1, tau)",
            "b = 1*u + (exp(tau) - 1)*v + 0",
            "u = x",
            "v = y",
            "a <= b",
        ],
        proof=chain("(n*x + (P - n)*y)/2", "= n*b/2", ">= n*a/2", ">= n/2*(tau - I)/max(1, tau)"),
    ),
    claim(
        "theorem-5.1.2/any-model",
        states="errors_TT[t] >= n/2*(tau - I)/max(1, tau)",
        given=[PAIRS, "E[G_true[]] <= I", "defined(E[G_false[]])"],
        samples=_PLANTED,
        proof=[
            let(*_COSTS),
            have("E[missed] = Pr[G < t]", by("indicators", X="G", t="t")),
            have("E[alarm] = Pr[G_false[] >= t]", "theorem-5.1.2/alarms"),
            have("E[least] = (tau - E[G])/s", "theorem-5.1.2/least"),
            _has_value("G", 1),
            have(
                "forall omega: least <= missed + (exp(tau) - 1)*alarm",
                by("theorem-5.1.2/one-score", g="G"),
            ),
            have(
                "E[missed + (exp(tau) - 1)*alarm] = 1*E[missed] + (exp(tau) - 1)*E[alarm] + 0",
                by(
                    "linearity",
                    X="missed",
                    Y="alarm",
                    x=1,
                    y="exp(tau) - 1",
                    c=0,
                    Z="missed + (exp(tau) - 1)*alarm",
                ),
            ),
            have(
                "E[least] <= E[missed + (exp(tau) - 1)*alarm]",
                by("monotone-mean", X="least", Y="missed + (exp(tau) - 1)*alarm"),
            ),
            by(
                "theorem-5.1.2/in-all",
                x="Pr[G < t]",
                y="Pr[G_false[] >= t]",
                u="E[missed]",
                v="E[alarm]",
                m="E[G]",
                a="E[least]",
                b="E[missed + (exp(tau) - 1)*alarm]",
            ),
        ],
    ),
    claim(
        "theorem-5.1.2/corrected",
        states="errors_TT[t] >= n/2*(tau - I)/max(1, tau)",
        given=[DATABASES, PAIRS],
        proof=["lemma-30/means", "theorem-5.1.2/any-model"],
    ),
    claim(
        "theorem-5.1.2/matched",
        "The corrected bound, when every user has a partner.",
        states="E[d_TT[t]] >= exp(threshold_converse(n, N - n, I))",
        given=[DATABASES, MATCHED, "I < log(N)"],
        proof=chain(
            "E[d_TT[t]]",
            ("= errors_TT[t, n, n*N]", "threshold-errors"),
            (
                ">= n/2*(log(N) - I)/max(1, log(N))",
                by("theorem-5.1.2/corrected", tau="log(N)", P="n*N"),
            ),
            "= exp(threshold_converse(n, N - n, I))",
        ),
    ),
    claim(
        "theorem-5.1.2",
        title="Converse for threshold testing",
        states=f"errors_TT[t] >= {_AS_PRINTED}",
        given=[DATABASES, PAIRS, "n >= 1"],
        reading=rf"The threshold \(t\) is arbitrary. {BY_PAIRS} The closing sentence is the claim "
        "theorem-5.1.2/consequence.",
        erratum=Erratum(
            ErratumKind.PROOF_GAP,
            "The last step drops the logarithm of the expected number of wrong pairs, and treats "
            "only the case where that number is at least 1. The theorem stands: a direct argument "
            "gives a larger bound at every size.",
            correction="theorem-5.1.2/corrected",
            failing_step="theorem-5.1.2/step",
        ),
        proof=cases(
            (
                "I <= tau",
                chain(
                    "errors_TT[t]",
                    (">= n/2*(tau - I)/max(1, tau)", "theorem-5.1.2/corrected"),
                    f">= {_AS_PRINTED}",
                ),
            ),
            (
                "I > tau",
                have("Pr[G_true[] < t] >= 0", "probability"),
                have("Pr[G_false[] >= t] >= 0", "probability"),
                chain("errors_TT[t]", ">= 0", f">= {_AS_PRINTED}"),
            ),
        ),
    ),
    claim(
        "theorem-5.1.2/step",
        r"Here \(\epsilon\) is the expected number of wrong pairs. The theorem needs this step; "
        r"its "
        r"proof claims it only where the right side is at least \(1/n\).",
        states="epsilon/n >= (tau - I)/(log(P) + 1)",
        given=[PAIRS, "epsilon/n >= (tau - I)/(log(P) + 1 - log(epsilon))"],
        fails_at={"n": 10, "P": 100, "I": 2, "epsilon": "1/2"},
        on_record="refuted",
    ),
    claim(
        "theorem-5.1.2/consequence",
        title="The closing sentence of Theorem 5.1.2",
        states="errors_TT[t] >= n*(1 - exp(-tau))/4",
        given=[DATABASES, PAIRS, "I <= tau"],
        reading=r"The \(O(1)\) is not negative. If it may be, Theorem 5.1.1 refutes the sentence.",
        uses=["theorem-5.1.2/false-pair", "lemma-26/logarithm"],
        proof=words(
            r"By equation (5.1), a true pair's \(G - I\) has an even cumulant function, so \(G \le "
            r"\tau^*\) with probability at least \(1/2\). There any test pays at least "
            r"\(\min(1, (e^{\tau^*} - 1)e^{-G}) \ge 1 - e^{-\tau^*}\).",
            name="The symmetry of a true pair's score",
        ),
        on_record="argued",
        erratum=Erratum(
            ErratumKind.MISPRINT,
            r"The closing sentence has \(1 - O(1)\) for the \(1 - \Omega(1)\) of the sentence "
            r"before the theorem. The theorem's bound gives \(\Omega(n)\) errors only with that "
            r"margin, though another argument gives them whenever \(I \le \tau^*\).",
            correction="theorem-5.1.2/with-margin",
            failing_step="theorem-5.1.2/no-margin",
        ),
    ),
    claim(
        "theorem-5.1.2/no-margin",
        r"If \(c\) is \(O(1)\), then the theorem's bound is \(\Omega(n)\), and so at least "
        r"positive.",
        states=f"{_AS_PRINTED} > 0",
        given=[PAIRS, "n >= 1", "P > n", "0 <= c <= 1", "I <= tau*(1 - c)"],
        fails_at={"n": 10, "P": 100, "c": 0, "I": "log(100/10)"},
        on_record="refuted",
    ),
    claim(
        "theorem-5.1.2/with-margin",
        states="errors_TT[t] >= c*n/2",
        given=[DATABASES, PAIRS, "tau >= 1", "I <= tau*(1 - c)"],
        proof=chain(
            "errors_TT[t]",
            (">= n/2*(tau - I)/max(1, tau)", "theorem-5.1.2/corrected"),
            ">= c*n/2",
        ),
    ),
]
