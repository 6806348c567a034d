"""Lemma 30 and Theorem 5.1.2: no test of single pairs succeeds below the best threshold."""

from sympy import Le, Max, exp, log, symbols

from ....theory.any_dimension.threshold_exponents import threshold_converse
from ....theory.gaussian.generating_function import log_pair
from ....theory.gaussian.information import mutual_information
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence, Step
from ...claims.methods import argument, at_points, by_theorem, holds, identity
from .notation import BEST_THRESHOLD, FEATURE, extra, information, log_n, n, rho, tau, theta

g, p, errors = symbols("g p epsilon", real=True)


def _any_test_of_pairs() -> Step:
    return by_theorem(
        "Neyman–Pearson lemma",
        r"a false pair's law is a true pair's times \(e^{-G}\), so any test of single pairs "
        r"has \(2\,\mathbb E\,d \ge n\,\mathbb E\min(1, (e^{\tau^*} - 1)e^{-G})\) over a true "
        "pair.",
    )


@claim(
    "lemma-30",
    r"Whether \(u\) and \(v\) are matched has \(H(M_{u,v} \mid A_u, B_v) \ge p\,(\log(1/p) - I)\), "
    r"where \(p = n/|\mathcal U \times \mathcal V|\).",
    title="What a pair's own features leave unknown",
    on_record="argued",
)
def conditional_entropy() -> Evidence:
    m, a, b, ma, mb, ab, mab = symbols("H_M H_A H_B H_MA H_MB H_AB H_MAB", real=True)
    between, with_a, with_b, given = a + b - ab, m + a - ma, m + b - mb, ma + mb - m - mab
    entropy = -p * log(p) - (1 - p) * log(1 - p)
    return argument(
        identity(
            mab - ab,
            m + between - with_a - with_b - given,
            because=r"In joint entropies, \(H(M \mid A, B) = H(M) + I(A; B) - I(M; A) - I(M; B) - "
            r"I(A; B \mid M)\).",
        ),
        by_theorem(
            "Properties of mutual information",
            r"\(I(A; B) \ge 0\), and it is zero between independent variables. So "
            r"\(I(M; A) = I(M; B) = 0\) and \(I(A; B \mid M) = pI\).",
        ),
        holds(entropy >= -p * log(p), [p > 0, p < 1], because=r"It remains to bound \(H(M)\)."),
    )


@claim(
    "theorem-5.1.2",
    r"Threshold testing has \(\mathbb E\,d \ge \frac{n}{2}\,\frac{\tau^* - I}"
    r"{\log|\mathcal U \times \mathcal V| + 1}\). So it makes \(\Omega(n)\) errors if "
    r"\(I \le \tau^*(1 - O(1))\).",
    title="Converse for threshold testing",
    hypotheses=[BEST_THRESHOLD],
    uses=["theorem-5.1.2/corrected", "theorem-5.1.2/no-margin"],
    scope=r"the \(O(1)\) is any term that is not negative, such as the \(\Omega(1)\) of the "
    "sentence before the theorem",
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        "The last step drops the logarithm of the expected number of wrong pairs, and treats only "
        "the case where that number is at least 1. The theorem stands: a direct argument gives a "
        "larger bound at every size.",
        correction="theorem-5.1.2/corrected",
        failing_step="theorem-5.1.2/step",
    ),
    on_record="argued",
)
def converse_as_printed() -> Evidence:
    return holds(
        Max(1, tau) <= log_n + tau + 1,
        [tau >= 0, log_n >= 0],
        because=r"The consequence holds whenever \(I \le \tau^*\). The bound says nothing unless "
        r"\(I < \tau^*\), and then the corrected one has the smaller denominator:",
    )


@claim(
    "theorem-5.1.2/step",
    r"If \(\epsilon/n \ge (\tau^* - I)/(\log|\mathcal U \times \mathcal V| + 1 - \log\epsilon)\), "
    r"then the same holds without \(\log\epsilon\). The theorem needs this; its proof claims it "
    r"only where the right side is at least \(1/n\).",
    hypotheses=[r"\(\epsilon\) is the expected number of wrong pairs"],
    on_record="refuted",
)
def fano_step() -> Evidence:
    margin, scale = log(n) - information, log(n**2) + 1
    return at_points(
        errors / n >= margin / scale,
        [{n: 10, information: 2, errors: "1/2"}],
        [errors / n >= margin / (scale - log(errors))],
        because=r"Take \(n\) users on each side.",
    )


@claim(
    "theorem-5.1.2/corrected",
    r"Threshold testing at any threshold has \(\mathbb E\,d \ge \frac{n}{2}\,"
    r"\frac{\tau^* - I}{\max(1, \tau^*)}\). So has that of a planted matching, with \(\zeta\) for "
    r"\(I\).",
    hypotheses=[BEST_THRESHOLD],
    uses=["information/mutual", "information/planted"],
    on_record="argued",
)
def converse() -> Evidence:
    line = tau + 1 - g - exp(-g)
    averaged = (line / Max(1, tau)).subs(exp(-g), 1).subs(g, information)
    return argument(
        _any_test_of_pairs(),
        holds(line <= tau, because=r"Divided by \(\max(1, \tau^*)\), this lies below 1,"),
        holds(line <= (exp(tau) - 1) * exp(-g), because="and below the other term."),
        identity(
            exp(threshold_converse(n, extra, information)),
            n * averaged.subs(tau, log(n + extra)) / 2,
            threshold_converse.conditions(n, extra, information),
            because=r"A true pair has \(\mathbb E\,e^{-G} = 1\) and \(\mathbb E\,G = I\).",
        ),
    )


@claim(
    "theorem-5.1.2/no-margin",
    r"If \(I \le \tau^*\), threshold testing of databases at any threshold has "
    r"\(\mathbb E\,d \ge \frac{n}{4}(1 - e^{-\tau^*})\).",
    hypotheses=[BEST_THRESHOLD],
    uses=["lemma-10", "lemma-14"],
    on_record="argued",
)
def converse_up_to_the_threshold() -> Evidence:
    centred = log_pair(rho, 1 + theta) - theta * mutual_information(rho)
    floor = 1 - exp(-tau)
    return argument(
        _any_test_of_pairs(),
        identity(
            centred,
            centred.subs(theta, -theta),
            [*FEATURE, theta > -1, theta < 1],
            because=r"A true pair's \(G - I\) has an even cumulant function, so it is symmetric, "
            r"and \(G \le I \le \tau^*\) with probability at least \(1/2\).",
        ),
        holds(
            Le(floor, 1, evaluate=False),
            because=r"There the minimum is at least \(1 - e^{-\tau^*}\).",
        ),
        holds(floor <= (exp(tau) - 1) * exp(-g), [tau >= 0, g <= tau]),
    )
