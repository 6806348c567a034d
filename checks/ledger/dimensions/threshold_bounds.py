"""Theorem 5.1.1: what threshold testing achieves with any number of features."""

from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.library.scores import MATCHED
from ...claims.proofs.steps import by, chain, have, let, words
from .notation import (
    BY_PAIRS,
    FEATURES,
    FEW_FEATURES,
    GROWING,
    ONE_FAMILY,
    PAIRS,
    POWERS,
    SIGNAL,
    SIZES,
)

_SETTING = [FEATURES, PAIRS, "tau < I"]
_LOSS = "loss(y) = (1 + log(1 + y)/2)/y"

BOUNDS = [
    claim(
        "theorem-5.1.1/both-kinds",
        r"At \(\tau^*\), one bound serves for the false negatives and for the false positives.",
        states="errors_TT[tau] <= n*exp(-c)",
        given=[PAIRS, "Pr[G_true[] <= tau] <= exp(-c)", "Pr[G_false[] >= tau] <= exp(-c - tau)"],
        proof=[
            have("Pr[G_true[] < tau] <= Pr[G_true[] <= tau]", "inclusion"),
            chain("errors_TT[tau]", "<= (n*exp(-c) + (P - n)*exp(-c - tau))/2", "<= n*exp(-c)"),
        ],
    ),
    claim(
        "theorem-5.1.1/any-parameter",
        states="errors_TT[tau] <= n*exp(-c)",
        given=[
            FEATURES,
            PAIRS,
            "0 <= theta <= 1",
            "theta*(I - tau) - dimension_penalty(theta^2, I, D) >= c",
        ],
        proof=[
            let("K = -theta*tau - c"),
            chain(
                "R[1 - theta, 1, 1]",
                ("<= exp(-theta*I + dimension_penalty(theta^2, I, D))", "lemma-26/any"),
                "<= exp(K)",
            ),
            have("Pr[G_true[] <= tau] <= exp(-c)", "lemma-28/false-negative"),
            have("Pr[G_false[] >= tau] <= exp(-c - tau)", "lemma-28/false-positive"),
            "theorem-5.1.1/both-kinds",
        ],
    ),
    claim(
        "theorem-5.1.1/a",
        states="errors_TT[tau] <= n*exp(-(I - tau)^2/(4*I)) = P*exp(-(I + tau)^2/(4*I))",
        given=_SETTING,
        proof=[
            let("theta = (I - tau)/(2*I)"),
            have("tau >= 0"),
            have(
                "dimension_penalty(theta^2, I, D) <= theta^2*I",
                by("lemma-26/any-number", q="theta^2"),
            ),
            chain(
                "errors_TT[tau]",
                (
                    "<= n*exp(-(theta*(I - tau) - theta^2*I))",
                    by("theorem-5.1.1/any-parameter", c="theta*(I - tau) - theta^2*I"),
                ),
                "= n*exp(-(I - tau)^2/(4*I))",
            ),
        ],
    ),
    claim(
        "theorem-5.1.1/b",
        states="errors_TT[tau] <= n*exp(-tail_exponent(tau, I, D))",
        given=[FEATURES, PAIRS, "tau <= I"],
        proof=[
            let("c = tail_exponent(tau, I, D)"),
            have("tau >= -I"),
            have("Pr[G_true[] <= tau] <= exp(-c)", "lemma-28/true-pair"),
            have("Pr[G_false[] >= tau] <= exp(-c - tau)", "lemma-28/false-pair"),
            "theorem-5.1.1/both-kinds",
        ],
    ),
    claim(
        "theorem-5.1.1/matched",
        "The second bound, when every user has a partner.",
        states="E[d_TT[log(N)]] <= exp(threshold_bound_dims(n, N - n, I, D))",
        given=[FEATURES, MATCHED, "log(N) <= I"],
        proof=chain(
            "E[d_TT[log(N)]]",
            ("= errors_TT[log(N), n, n*N]", "threshold-errors"),
            (
                "<= n*exp(-tail_exponent(log(N), I, D))",
                by("theorem-5.1.1/b", tau="log(N)", P="n*N"),
            ),
            "= exp(threshold_bound_dims(n, N - n, I, D))",
        ),
    ),
    claim(
        "theorem-5.1.1/two-features",
        title="Threshold testing with two features",
        states="limit(errors_TT[log(n), n, n^2, features[2, sqrt(1 - exp(-Delta)/n)]]/n, n, inf)"
        " = (3 + 2*Delta)*exp(-Delta)/8",
        given="Delta > 0",
        on_record="argued",
        proof=[
            have(
                "(integral(exp(-w)/2, w, Delta, inf) + integral(exp(-Delta)/2, w, 0, Delta)"
                " + integral(exp(-2*w - Delta)/2, w, 0, inf))/2 = (3 + 2*Delta)*exp(-Delta)/8"
            ),
            words(
                r"Here \(I = \tau^* + \Delta\). By equation (5.1), a true pair has \(G = I + \rho "
                r"W\) for a standard Laplace variable \(W\), and \(\rho\) tends to 1. So twice the "
                r"errors for each user tend to \(\Pr(W < -\Delta) + \mathbb E[e^{-\Delta - W}; W "
                r"\ge -\Delta]\), which is those three integrals.",
                name="Dominated convergence",
            ),
        ],
    ),
    claim(
        "theorem-5.1.1/c",
        title="Threshold testing with few features",
        states="max(1 + log(errors(n)/n)/(I(n) - log(n)), 0) = o(1) as n -> inf",
        given=FEW_FEATURES,
        let=GROWING,
        reading=ONE_FAMILY,
        fails_at={"D": "2", "I": "log(n) + 4"},
        uses=["theorem-5.1.1/two-features"],
        proof=[
            have("2 = o(log(n)) as n -> inf"),
            have("forall n: n > 1 implies log(n) + 4 > log(n)"),
            have("(3 + 2*4)*exp(-4)/8 > exp(-4)"),
            words(
                r"With \(I - \tau^* = 4\), the errors for each user tend to the left side, and "
                "the bound to the right.",
                name="Comparing the limits",
            ),
        ],
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISSING_HYPOTHESIS,
            "The theorem's first two bounds are right. The third rests on Lemma 29, and needs "
            r"\(I - \tau^*\) to outgrow the number of features. Its weaker form "
            r"\(\log|\mathcal U \times \mathcal V| - I(1 - o(1))\) holds without that, and Figure "
            "5.1 stands.",
            correction="theorem-5.1.1/corrected",
            affects=["theorem-5.2.1"],
        ),
    ),
    claim(
        "theorem-5.1.1/penalty",
        states="theta*Delta - dimension_penalty(theta^2, I, D) >= Delta*(1 - loss(Delta/D))",
        given=[SIZES, "Delta > 0", "theta = Delta/(Delta + D)"],
        let=_LOSS,
        proof=have("dimension_penalty(theta^2, I, D) <= D*log(1 + Delta/D)/2"),
    ),
    claim(
        "theorem-5.1.1/few-features",
        states="errors_TT[tau] <= n*exp(-((I - tau)*(1 - loss((I - tau)/D))))",
        given=_SETTING,
        let=_LOSS,
        scope=r"with its \(o(1)\) written out, which vanishes if \(I - \tau^* = \omega(D)\)",
        proof=[
            let("Delta = I - tau", "theta = Delta/(Delta + D)", "c = Delta*(1 - loss(Delta/D))"),
            have("theta*Delta - dimension_penalty(theta^2, I, D) >= c", "theorem-5.1.1/penalty"),
            "theorem-5.1.1/any-parameter",
        ],
    ),
    claim(
        "theorem-5.1.1/weaker-form",
        r"As \(I > \log n = \omega(D)\), this is \(P e^{-I(1 - o(1))}\) whatever the margin.",
        states="errors_TT[tau] <= P*exp(-(I*(1 - loss(I/D))))",
        given=_SETTING,
        let=_LOSS,
        proof=[
            let("theta = I/(I + D)", "c = I*(1 - loss(I/D)) - tau"),
            have("tau >= 0"),
            have(
                "theta*I - dimension_penalty(theta^2, I, D) >= I*(1 - loss(I/D))",
                by("theorem-5.1.1/penalty", Delta="I"),
            ),
            chain(
                "errors_TT[tau]",
                ("<= n*exp(-c)", "theorem-5.1.1/any-parameter"),
                "= P*exp(-(I*(1 - loss(I/D))))",
            ),
        ],
    ),
    claim("theorem-5.1.1/loss", states="limit(loss(y), y, inf) = 0", let=_LOSS),
    conjunction(
        "theorem-5.1.1",
        "",
        [f"theorem-5.1.1/{part}" for part in "abc"],
        title="Threshold testing with any number of features",
        reading=rf"The threshold is \(\tau^*\), as in the proof. {BY_PAIRS}",
        on_record="refuted",
    ),
    conjunction(
        "theorem-5.1.1/corrected",
        "",
        [f"theorem-5.1.1/{part}" for part in ("a", "b", "few-features", "weaker-form", "loss")],
    ),
    claim(
        "figure-5.1",
        r"With \(L = \log n\), the second bound of Theorem 5.1.1 is \(n^{1 - \beta}\).",
        title="The boundary of threshold testing",
        states=f"threshold_bound_dims({POWERS}, x*L, z*L) = (1 - threshold_exponent(x, z, nu))*L",
        given=[SIGNAL, "L > 0"],
    ),
]
