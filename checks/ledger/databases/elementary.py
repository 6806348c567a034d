"""Lemmas 51 to 53: the elementary inequalities that bound the generating function."""

from sympy import exp, log, symbols

from ....theory.gaussian.information import mutual_information
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, holds, identity
from .notation import RHO, bernoulli_gap, correlation, rho, tau

a, x, sigma = symbols("a x sigma", real=True)

ABOVE_MINUS_ONE = r"\(a > -1\)"


@claim(
    "lemma-51",
    r"\(1 + ax\) is strictly above \((1 + a)^x\) for \(0 < x < 1\) and strictly below it outside "
    r"\([0, 1]\), and their ratio tends to 1 as \(ax \to 0\).",
    title="Bernoulli's inequality",
    hypotheses=[ABOVE_MINUS_ONE],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"The strict inequalities need \(a \ne 0\): at \(a = 0\) the two sides are equal. The "
        "dissertation uses only the weak inequality, which holds.",
        correction="lemma-51/corrected",
        affects=["lemma-14", "lemma-17", "lemma-19"],
    ),
)
def bernoulli_as_printed() -> Evidence:
    return at_points(1 + a * x > (1 + a) ** x, [{a: 0, x: "1/2"}], [a > -1, x > 0, x < 1])


@claim(
    "lemma-51/corrected",
    r"\(1 + ax \ge (1 + a)^x\) for \(0 \le x \le 1\), and the reverse holds elsewhere, strictly "
    r"unless \(a = 0\), \(x = 0\) or \(x = 1\). Their ratio tends to 1 as \(ax \to 0\), if \(a\) "
    r"is fixed or stays away from \(-1\).",
    hypotheses=[ABOVE_MINUS_ONE],
    on_record="argued",
)
def bernoulli_corrected() -> Evidence:
    gap = exp(x * log(1 + a)) - (1 + a * x)
    return argument(
        identity(gap.subs(x, 0), 0, [a > -1], because=r"The sides meet at \(x = 0\)."),
        identity(gap.subs(x, 1), 0, [a > -1], because=r"They meet at \(x = 1\)."),
        identity(
            gap.diff(x, 2),
            log(1 + a) ** 2 * exp(x * log(1 + a)),
            [a > -1],
            because=r"Their difference has a positive second derivative, unless \(a = 0\).",
        ),
        by_theorem("Convexity", "it is negative between its two zeros and positive outside."),
        holds(log(1 + a) <= a, [a > -1], because="For the limit, bound the logarithm above."),
        holds(log(1 + a) >= a / (1 + a), [a > -1], because="Bound it below."),
        by_theorem(
            "Squeeze theorem",
            r"\(x \log(1 + a)\) lies between \(ax\) and \(ax/(1 + a)\), so it tends to 0.",
        ),
    )


@claim(
    "lemma-52",
    r"\(\prod_{i=1}^n (\tau + \sigma x_i) \ge (\tau - \sigma)^{(n-s)/2} "
    r"(\tau + \sigma)^{(n+s)/2}\), where \(s = \sum_i x_i\).",
    title="A product between its extremes",
    hypotheses=[r"\(|\sigma| < \tau\)", r"\(-1 \le x_i \le 1\)"],
    uses=["lemma-51/corrected"],
    on_record="argued",
)
def product_of_affine_terms() -> Evidence:
    extremes = ((1 - x) * log(tau - sigma) + (1 + x) * log(tau + sigma)) / 2
    return argument(
        identity(
            log(tau + sigma * x) - extremes,
            bernoulli_gap(2 * sigma / (tau - sigma), (1 + x) / 2),
            [tau - sigma > 0, tau + sigma > 0, x >= -1, x <= 1],
            because="For one factor, the logarithms of the sides differ by a gap of Lemma 51.",
        ),
        by_theorem("Linearity", r"the bound is affine in \(x_i\), so it adds up to the claim."),
    )


@claim(
    "lemma-53",
    r"\(-\sum_i [\log(1 - \rho_i^2) + \log(1 + \rho_i^2)] \le \sum_i \rho_i^2 \log(1 - \rho_i^2) "
    r"\le \rho_{\max}^2 I_{XY}\).",
    title="The second-order term of the information",
    hypotheses=[RHO],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The middle term lacks its minus sign, and both sums lack a factor \(1/2\). The proofs "
        "of Lemmas 17 and 19 quote the right form.",
        correction="lemma-53/corrected",
        affects=["lemma-17", "lemma-19"],
    ),
)
def second_order_as_printed() -> Evidence:
    printed = -log(1 - rho**2) - log(1 + rho**2) <= rho**2 * log(1 - rho**2)
    return at_points(printed, [{rho: "1/2"}], correlation(), because="Take one feature.")


@claim(
    "lemma-53/corrected",
    r"\(-\frac12 \sum_i [\log(1 - \rho_i^2) + \log(1 + \rho_i^2)] \le -\frac12 \sum_i \rho_i^2 "
    r"\log(1 - \rho_i^2) \le \rho_{\max}^2 I_{XY}\).",
    hypotheses=[RHO],
    uses=["lemma-51/corrected"],
    on_record="argued",
)
def second_order_corrected() -> Evidence:
    return argument(
        identity(
            rho**2 * mutual_information(rho) + (log(1 - rho**2) + log(1 + rho**2)) / 2,
            bernoulli_gap(-(rho**2), rho**2) / 2,
            correlation(),
            because="For one feature, the first two terms differ by a gap of Lemma 51.",
        ),
        holds(
            mutual_information(rho) >= 0,
            correlation(),
            because=r"Information is not negative, so \(\rho_i^2\) may rise to \(\rho_{\max}^2\).",
        ),
    )
