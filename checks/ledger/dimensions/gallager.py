"""Maximum row decodes a random Gaussian code, which gives its exact exponent."""

from sympy import And, diff, factor, log, symbols

from ....theory.any_dimension.row_exponents import gallager_function
from ....theory.gaussian.information import mutual_information
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.library.scores import MATCHED
from ...claims.methods import all_of, holds, identity
from ...claims.proofs.steps import by, chain, have, let, words
from ...definitions.random_coding import TiltedPair
from .notation import FEATURES, SIGNAL

_RIVALS = [FEATURES, MATCHED, "N >= 2"]
_FAMILY = "features[ceil(z*log(n)), equal_correlation(x, z)]"


@claim(
    "gallager/integrals",
    r"For one feature, let \(Q\) be the Gaussian law whose density is \(e^{G/(1 + t)}(\mathbb E_b\,"
    r"e^{G/(1 + t)})^t\) times that of independent \(a\) and \(b\), over its mass \(e^{-E_0}\). "
    r"Its relative entropy from a true pair's law is \(E_0 - tE_0'\), and a rival's rate of "
    r"reaching its moments is \(E_0'\).",
    original=True,
)
def gaussian_integrals() -> Evidence:
    rho, t = symbols("rho t", real=True)
    domain = [rho > -1, rho < 1, t >= 0, t <= 1]
    pair, feature = TiltedPair(rho, t), gallager_function(t, mutual_information(rho), 1)
    aligned, square = pair.rival_moments
    return all_of(
        holds(And(*(pivot > 0 for pivot in pair.pivots)), domain),
        identity(-pair.log_mass, feature, domain),
        identity(pair.from_true_pair, feature - t * diff(feature, t), domain),
        identity((square - 1 - log(factor(square - aligned))) / 2, diff(feature, t), domain),
    )


RANDOM_CODING = [
    claim(
        "gallager/bound",
        title="Gallager's bound for maximum row",
        states="E[d_MR[]] <= exp(gallager_bound(t, n, N - n, I, D))",
        given=[_RIVALS, "0 <= t <= 1"],
        uses=["gallager/integrals"],
        original=True,
        on_record="argued",
        proof=[
            let("q = t/(1 + t)", "S = sum(-log(1 - q*rho(i)^2)/2, i, 1, D)"),
            have("S <= dimension_penalty(q, I, D)", "lemma-26/penalty"),
            chain(
                "E[d_MR[]]",
                (
                    "<= n*(N - 1)^t*exp(-t*(I - S))",
                    words(
                        r"A row decodes a random code of \(N\) words by maximum likelihood. "
                        r"Gallager's \(E_0\) is a sum over features, which is \(t(I - S)\).",
                        name="Gallager's random coding bound",
                    ),
                ),
                "<= n*(N - 1)^t*exp(-t*(I - dimension_penalty(q, I, D)))",
                "= exp(gallager_bound(t, n, N - n, I, D))",
            ),
        ],
    ),
    claim(
        "gallager/any-features",
        states="exp(gallager_bound(t, n, N - n, I, D)) <= n*exp(t*log(N) - t*I/(1 + t))",
        given=["n > 0", "N >= 2", "0 <= t <= 1", "I > 0", "D > 0"],
        proof=[
            let("q = t/(1 + t)"),
            have("dimension_penalty(q, I, D) <= q*I", "lemma-26/any-number"),
            chain(
                "exp(gallager_bound(t, n, N - n, I, D))",
                "= n*exp(t*log(N - 1) - t*(I - dimension_penalty(q, I, D)))",
                "<= n*exp(t*log(N - 1) - t*(I - q*I))",
                "<= n*exp(t*log(N) - t*I/(1 + t))",
            ),
        ],
    ),
    claim(
        "gallager/parabola",
        r"This is the line of Table 4.5, less its \(\log 2\).",
        title="Gallager's bound for any number of features",
        states="E[d_MR[]] <= n*exp(-(sqrt(I) - sqrt(log(N)))^2)",
        given=[_RIVALS, "log(N) <= I <= 4*log(N)"],
        original=True,
        on_record="argued",
        proof=[
            let("t = sqrt(I/log(N)) - 1"),
            have("0 <= t <= 1"),
            chain(
                "E[d_MR[]]",
                ("<= exp(gallager_bound(t, n, N - n, I, D))", "gallager/bound"),
                ("<= n*exp(t*log(N) - t*I/(1 + t))", "gallager/any-features"),
                "= n*exp(-(sqrt(I) - sqrt(log(N)))^2)",
            ),
        ],
    ),
    claim(
        "gallager/exponent",
        title="The exact exponent of maximum row",
        states=f"limit(log(E[d_MR[n, ceil(n^nu), {_FAMILY}]])/log(n), n, inf, n in integers) = "
        "1 - supremum(gallager_exponent(t, x, z, nu), t, 0, 1)",
        given=[SIGNAL, "nu >= 1"],
        uses=["gallager/bound", "gallager/integrals"],
        original=True,
        on_record="argued",
        proof=words(
            r"Gallager's bound gives one side. For the other, a true pair's mean \(a^2\), "
            r"\(ab\) and "
            r"\(b^2\), on which alone \(G\) depends, fall in any small ball near those of \(Q\) "
            r"with "
            r"probability at least \(n^{-z(E_0 - tE_0') - \epsilon}\). By rotation invariance the "
            r"user's \(a\) may be taken to have equal entries. Then each of the independent rivals "
            r"wins with probability at least \(n^{-zE_0' - \epsilon}\). So the exponent is at most "
            r"\(\beta - t\beta' + \max(0, \beta')\). At the best \(t\), \(\beta'\) is positive "
            r"only "
            r"if \(t = 1\) and negative only if \(t = 0\), so that is \(\beta\).",
            name="Cramér's theorem",
        ),
    ),
    claim(
        "gallager/boundary",
        r"The exponent is concave in \(t\), and this is the signal at which it equals \(\beta\).",
        title="The exact boundary of maximum row",
        states=[
            "derivative(gallager_exponent(t, x, z, nu), t, 2) <= 0",
            "gallager_exponent(t, gallager_signal(t, beta, z, nu), z, nu) = beta",
            "gallager_exponent(1, x, z, nu) = rival_exponent(x, z) - nu",
        ],
        given=[SIGNAL, "0 < t <= 1", "beta >= 0", "nu >= 1"],
        original=True,
    ),
    claim(
        "gallager/gain",
        states="t*log(1 - s*t/(1 + t)) > log(1 - s*t^2)",
        given=["0 < t <= 1", "0 < s < 1"],
    ),
    claim(
        "gallager/chernoff",
        states="t*(x - nu) + z*log(1 - (1 - exp(-2*x/z))*t^2)/2 = threshold_exponent(x, z, nu)",
        given=[SIGNAL, "t = threshold_tilt(nu, x, z)"],
    ),
    claim(
        "gallager/conjecture",
        "As Section 5.2 conjectures, the bound of threshold testing is never tight for maximum "
        "row: Gallager's exponent is strictly larger.",
        title="Maximum row beats the bound of threshold testing",
        states="gallager_exponent(t, x, z, nu) > threshold_exponent(x, z, nu)",
        given=[SIGNAL, "1 <= nu < x", "t = threshold_tilt(nu, x, z)"],
        original=True,
        proof=[
            let("s = 1 - exp(-2*x/z)"),
            have("t > 0"),
            have("t < 1", by("lemma-27/size", tau="nu", I="x", D="z")),
            chain(
                "gallager_exponent(t, x, z, nu)",
                "= t*(x - nu) + z*t*log(1 - s*t/(1 + t))/2",
                ("> t*(x - nu) + z*log(1 - s*t^2)/2", "gallager/gain"),
                ("= threshold_exponent(x, z, nu)", "gallager/chernoff"),
            ),
        ],
    ),
]
