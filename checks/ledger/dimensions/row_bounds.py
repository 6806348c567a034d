"""Theorem 5.2.1: maximum row estimation with any number of features."""

from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.library.scores import MATCHED
from ...claims.proofs.steps import by, chain, have, let, words
from ..databases.notation import DATABASES
from .notation import (
    CHERNOFF,
    FEATURES,
    FEW_FEATURES,
    GROWING,
    ONE_FAMILY,
    POWERS,
    SIGNAL,
    TWO_CANDIDATES,
)

_OWN, _RIVAL = "score[m[1], 1, 1, 2]", "score[1 - m[1], 1, 1, 2]"
_PAIR_TERM = "pair_term(theta, r) = -log(1 - theta^2*r^2)/2"
_PAIR = "-theta*I + sum(pair_term(theta, rho(i)), i, 1, D)"

TYPICAL_ROWS = [
    claim(
        "max-row/two-terms",
        r"A user is wrong only if the true score is below \(\tau\), or a rival's is above both.",
        states="E[d_MR[]] <= 2*n*exp(-c)",
        given=[
            MATCHED,
            "theta >= 0",
            "phi <= 1/2",
            CHERNOFF,
            "R[1 - phi, 1, 2] <= exp((1 - 2*phi)*tau - c - log(N))",
        ],
        samples={"c": ["-1", "-3/2"], "theta": ["1/2"], "phi": ["1/4", "1/2"], "tau": ["1/2"]},
        proof=[
            chain(
                "Pr[G_true[] < tau]",
                ("<= Pr[G_true[] <= tau]", "inclusion"),
                ("<= exp(-c)", "lemma-28/false-negative"),
            ),
            chain(
                f"Pr[{_RIVAL} >= {_OWN} >= tau]",
                (
                    "<= exp(-(1 - 2*phi)*tau)*R[1 - phi, 1, 2]",
                    by("corollary-11/d", theta="1/2", nu="2 - 2*phi", w="1 - m[1]", n=1, a=1, b=2),
                ),
                "<= exp(-c)/N",
            ),
            chain(
                "E[d_MR[]]",
                (
                    f"<= n*(Pr[G_true[] < tau] + (N - 1)*Pr[{_RIVAL} >= {_OWN} >= tau])",
                    "row-errors",
                ),
                "<= n*(exp(-c) + (N - 1)*exp(-c)/N)",
                "<= 2*n*exp(-c)",
            ),
        ],
    ),
    claim(
        "max-row/half-parameter",
        states="rival_term(theta/2, r) <= pair_term(theta, r)",
        given=["0 <= theta <= 1", "-1 < r < 1"],
        let=[TWO_CANDIDATES, _PAIR_TERM],
    ),
    claim(
        "max-row/threshold",
        "Maximum row obeys twice any Chernoff bound on threshold testing, as Lemma 1 implies.",
        states="E[d_MR[]] <= 2*n*exp(-c)",
        given=[
            DATABASES,
            MATCHED,
            "theta >= 0",
            "theta < 1",
            "tau = log(N)",
            CHERNOFF,
        ],
        proof=[
            let(TWO_CANDIDATES, _PAIR_TERM),
            have(
                "forall i: rival_term(theta/2, rho(i)) <= pair_term(theta, rho(i))",
                by("max-row/half-parameter", r="rho(i)"),
            ),
            chain(
                "R[1 - theta/2, 1, 2]",
                (
                    "= exp(-2*(theta/2)*I + sum(rival_term(theta/2, rho(i)), i, 1, D))",
                    by("lemma-31/logarithm", theta="theta/2"),
                ),
                f"<= exp({_PAIR})",
                ("= R[1 - theta, 1, 1]", "lemma-26/logarithm"),
            ),
            by("max-row/two-terms", phi="theta/2"),
        ],
    ),
    claim(
        "max-row/one-feature",
        "What one feature adds to the rivals' term, it saves in the true pair's.",
        states="(1 - 2*theta)*pair_term(theta, r) + theta*rival_term(theta, r)"
        " <= theta^2*mutual_information(r)",
        given=["0 <= theta <= 1/2", "-1 < r < 1"],
        let=[TWO_CANDIDATES, _PAIR_TERM],
    ),
    claim(
        "max-row/any-parameter",
        states="E[d_MR[]] <= 2*n*exp(theta*log(N)/(1 - theta) - theta*I)",
        given=[DATABASES, MATCHED, "0 <= theta <= 1/2"],
        proof=[
            let(TWO_CANDIDATES, _PAIR_TERM),
            let("A = sum(pair_term(theta, rho(i)), i, 1, D)"),
            let("B = sum(rival_term(theta, rho(i)), i, 1, D)"),
            have(
                "forall i: (1 - 2*theta)*pair_term(theta, rho(i)) + theta*rival_term(theta, rho(i))"
                " <= theta^2*mutual_information(rho(i))",
                by("max-row/one-feature", r="rho(i)"),
            ),
            have("(1 - 2*theta)*A + theta*B <= theta^2*I"),
            have("R[1 - theta, 1, 1] = exp(-theta*I + A)", "lemma-26/logarithm"),
            have("R[1 - theta, 1, 2] = exp(-2*theta*I + B)", "lemma-31/logarithm"),
            "max-row/balance",
        ],
    ),
    claim(
        "max-row/balance",
        states="E[d_MR[]] <= 2*n*exp(theta*log(N)/(1 - theta) - theta*I)",
        given=[
            MATCHED,
            "0 <= theta <= 1/2",
            "R[1 - theta, 1, 1] = exp(-theta*I + A)",
            "R[1 - theta, 1, 2] = exp(-2*theta*I + B)",
            "(1 - 2*theta)*A + theta*B <= theta^2*I",
        ],
        samples={
            "A": ["log(R[1 - theta, 1, 1]) + theta*I"],
            "B": ["log(R[1 - theta, 1, 2]) + 2*theta*I"],
        },
        proof=[
            let("tau = (log(N) - theta*I + B - A)/(1 - theta)", "c = theta*(I - tau) - A"),
            chain(
                "E[d_MR[]]",
                ("<= 2*n*exp(-c)", by("max-row/two-terms", phi="theta", K="-theta*I + A")),
                "<= 2*n*exp(theta*log(N)/(1 - theta) - theta*I)",
            ),
        ],
    ),
    claim(
        "max-row/parabola",
        "This is the line of Table 4.5, for any correlations.",
        title="Maximum row's parabolic bound at every size",
        states="E[d_MR[]] <= 2*n*exp(-(sqrt(I) - sqrt(log(N)))^2)",
        given=[DATABASES, MATCHED, "0 < log(N) <= I <= 4*log(N)"],
        original=True,
        proof=[
            let("theta = 1 - sqrt(log(N)/I)"),
            chain(
                "E[d_MR[]]",
                ("<= 2*n*exp(theta*log(N)/(1 - theta) - theta*I)", "max-row/any-parameter"),
                "= 2*n*exp(-(sqrt(I) - sqrt(log(N)))^2)",
            ),
        ],
    ),
]

BOUNDS = [
    claim(
        "theorem-5.2.1/a",
        states="E[d_MR[]] <= exp(max_row_union_bound(n, N - n, I, D))",
        given=[FEATURES, MATCHED],
        proof=chain(
            "E[d_MR[]]",
            (f"<= n*(N - 1)*Pr[{_RIVAL} >= {_OWN}]", by("row-errors", tau=0)),
            (
                "<= n*(N - 1)*R[1/2, 1, 2]",
                "lemma-31/any",
                by("corollary-11/c", theta="1/2", w="1 - m[1]", n=1, a=1, b=2),
            ),
            ("<= n*(N - 1)*exp(-rival_exponent(I, D))", "lemma-31/any"),
            "<= exp(max_row_union_bound(n, N - n, I, D))",
        ),
    ),
    claim(
        "theorem-5.2.1/second-bound",
        states="2*n*exp(-tail_exponent(log(N), I, D)) = "
        "exp(max_row_threshold_bound(n, N - n, I, D))",
        given=["1 <= n <= N", "I > 0", "D >= 1"],
    ),
    claim(
        "theorem-5.2.1/b",
        states="E[d_MR[]] <= exp(max_row_threshold_bound(n, N - n, I, D))",
        given=[FEATURES, MATCHED, "log(N) <= I"],
        proof=[
            let(
                "tau = log(N)", "theta = threshold_tilt(tau, I, D)", "c = tail_exponent(tau, I, D)"
            ),
            have("tau >= -I"),
            have("theta >= 0", "lemma-27/sign"),
            have("theta < 1", "lemma-27/size"),
            let("K = -theta*I + dimension_penalty(theta^2, I, D)"),
            have("R[1 - theta, 1, 1] <= exp(K)", "lemma-28/unequal"),
            have("K = -theta*tau - c", "lemma-28/exponent"),
            chain(
                "E[d_MR[]]",
                ("<= 2*n*exp(-c)", "max-row/threshold"),
                (
                    "= exp(max_row_threshold_bound(n, N - n, I, D))",
                    by("theorem-5.2.1/second-bound", n="n", N="N", I="I", D="D"),
                ),
            ),
        ],
    ),
    claim(
        "theorem-5.2.1/c",
        states="E[d_MR[]] <= n*N*exp(-I + D*log(2)/2)",
        given=[FEATURES, MATCHED],
        scope=r"with its \(O(D)\) written out",
        proof=chain(
            "E[d_MR[]]",
            ("<= exp(max_row_union_bound(n, N - n, I, D))", "theorem-5.2.1/a"),
            "= n*N*exp(-I - D*log((1 + exp(-2*I/D))/2)/2)",
            "<= n*N*exp(-I + D*log(2)/2)",
        ),
    ),
    claim(
        "theorem-5.2.1/subscript",
        title="The third bound of Theorem 5.2.1, as printed",
        states="max(log(errors(n)/n^2) + I(n), 0) = O(D(n)) as n -> inf",
        given=FEW_FEATURES,
        let=GROWING,
        reading=ONE_FAMILY,
        fails_at={"D": "2", "I": "2*log(n)"},
        uses=["theorem-5.1.1/two-features"],
        proof=words(
            r"Here \(I = \tau^* + \Delta\) with \(\Delta = \log n\). As for a fixed \(\Delta\), "
            r"the "
            r"false positives number at least a multiple of \(n\Delta e^{-\Delta}\), so the left "
            r"side grows like \(\log\Delta\).",
            name="The Laplace law of two features",
        ),
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISPRINT,
            "The third bound has the subscript TT for MR. The theorem's opening sentence and its "
            "proof are about maximum row estimation, for which all three bounds are right.",
            correction="theorem-5.2.1/corrected",
        ),
    ),
    conjunction(
        "theorem-5.2.1",
        "",
        [f"theorem-5.2.1/{part}" for part in ("a", "b", "subscript")],
        title="Maximum row estimation with any number of features",
        on_record="refuted",
    ),
    conjunction("theorem-5.2.1/corrected", "", [f"theorem-5.2.1/{part}" for part in "abc"]),
    claim(
        "figure-5.2",
        r"With \(L = \log n\), the better bound of Theorem 5.2.1 is at most \(2n^{1 - \beta}\).",
        title="The boundary of maximum row estimation",
        states=[
            f"max_row_union_bound({POWERS}, x*L, z*L) = (1 - first)*L",
            f"max_row_threshold_bound({POWERS}, x*L, z*L) = (1 - second)*L + log(2)",
            "max_row_exponent(x, z, nu) = max(first, second)",
        ],
        given=[SIGNAL, "L > 0"],
        let=["first = rival_exponent(x, z) - nu", "second = threshold_exponent(x, z, nu)"],
    ),
]
