"""Theorem 5.1.1: what threshold testing achieves with any number of features."""

from sympy import Add, Expr, Symbol, diff, exp, integrate, log, oo

from ....theory.any_dimension.dimension_penalty import dimension_penalty
from ....theory.any_dimension.threshold_exponents import (
    false_pair_tail,
    threshold_bound_dims,
    threshold_exponent,
    true_pair_tail,
)
from ....theory.gaussian.generating_function import log_pair
from ....theory.gaussian.information import mutual_information
from ....theory.gaussian.tails import atypicality_exponent
from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import all_of, argument, at_points, by_theorem, holds, identity
from .notation import (
    BEST_THRESHOLD,
    COVERED,
    MODEL,
    PENALTY,
    SCALING,
    TAIL_EXPONENT,
    dims,
    extra,
    information,
    log_n,
    n,
    nu,
    offered_exactly,
    rho,
    scaled_model,
    tau,
    theta,
    x,
    y,
    z,
)

gap = Symbol("Delta", positive=True)

_SETTING = [rf"the threshold is {BEST_THRESHOLD}", r"\(\tau^* < I\)"]
_FEW_FEATURES = (
    r"\(\log\mathbb E\,d \le \log n - (I - \tau^*)(1 - o(1))\) if there are \(D = o(\log n)\) "
    "features"
)
_FIRST_BOUNDS = (
    r"Threshold testing makes at most \(ne^{-E(\tau^*)}\) errors on average, and at most "
    r"\(ne^{-(I - \tau^*)^2/(4I)}\)."
)
_WEAKER_FORM = r"\(\log|\mathcal U \times \mathcal V| - I(1 - o(1))\)"


def two_feature_errors(margin: Expr) -> Expr:
    """The limit of E d / n with two equal features, if I − τ* stays at that margin."""
    return (3 + 2 * margin) * exp(-margin) / 8


@claim(
    "theorem-5.1.1/a",
    r"For any features, threshold testing has \(\log\mathbb E\,d \le \log n - (I - \tau^*)^2/(4I) "
    r"= \log|\mathcal U \times \mathcal V| - (I + \tau^*)^2/(4I)\).",
    hypotheses=_SETTING,
    uses=["theorem-5.1.1/b", "lemma-28/corrected", PENALTY],
    on_record="argued",
)
def bound_for_any_features() -> Evidence:
    tilt = (information - tau) / (2 * information)
    exponent = atypicality_exponent(information, tau)
    domain = [tau >= 0, tau < information]
    return argument(
        holds(tilt <= 1, domain, because=r"Take this Chernoff parameter in place of \(\theta^*\),"),
        identity(
            tilt * (information - tau) - tilt**2 * information,
            exponent,
            domain,
            because=r"and \(p(\theta^2) \le \theta^2 I\).",
        ),
        identity(exponent + tau, (information + tau) ** 2 / (4 * information), domain),
    )


@claim(
    "theorem-5.1.1/b",
    r"For any \(D\) features, threshold testing has \(\log\mathbb E\,d \le \log n - E(\tau^*)\).",
    hypotheses=[rf"the threshold is {BEST_THRESHOLD}", r"\(\tau^* \le I\)", TAIL_EXPONENT],
    uses=["lemma-28/corrected"],
    on_record="argued",
)
def bound_for_given_dims() -> Evidence:
    bound, domain = threshold_bound_dims(*MODEL), threshold_bound_dims.conditions(*MODEL)
    setting = log(n + extra), information, dims
    return argument(
        offered_exactly(domain, [n >= 1, extra >= 0, *true_pair_tail.conditions(*setting)]),
        identity(
            log(n) + true_pair_tail(*setting),
            bound,
            domain,
            because=r"Write \(|\mathcal U \times \mathcal V| = n(n + \mathit{extra})\). The bound "
            "holds for the false negatives,",
        ),
        identity(
            log(n * (n + extra)) + false_pair_tail(*setting),
            bound,
            domain,
            because="and for the false positives.",
        ),
        by_theorem("Linearity of expectation", "the errors are the mean of the two counts."),
    )


@claim(
    "theorem-5.1.1/two-features",
    r"With two equal features and \(I = \tau^* + \Delta\), threshold testing's \(\mathbb E\,d/n\) "
    r"tends to \((3 + 2\Delta)e^{-\Delta}/8\) as \(n\) grows.",
    title="Threshold testing with two features",
    hypotheses=[rf"the threshold is {BEST_THRESHOLD}", r"\(\Delta > 0\) is fixed"],
    uses=["lemma-10", "lemma-14"],
    scope="by its exact limit",
    on_record="argued",
)
def two_features() -> Evidence:
    size = Symbol("w", positive=True)
    laplace = exp(-size) / 2
    # W = −w below the threshold and above it, and then W = w.
    pieces = [
        (laplace, gap, oo),
        (laplace * exp(size - gap), 0, gap),
        (laplace * exp(-size - gap), 0, oo),
    ]
    areas, slopes = [], []
    for integrand, start, end in pieces:
        primitive = integrate(integrand, size)
        slopes.append(identity(diff(primitive, size), integrand))
        areas.append(primitive.subs(size, end) - primitive.subs(size, start))
    return argument(
        identity(
            exp(2 * log_pair(rho, 1 + theta) - 2 * theta * mutual_information(rho)),
            (1 / (1 - rho * theta) + 1 / (1 + rho * theta)) / 2,
            [rho > 0, rho < 1, theta > -1, theta < 1],
            because=r"With two equal features, a true pair has \(G = I + \rho W\) for a standard "
            r"Laplace variable \(W\), whose moment generating function this is.",
        ),
        by_theorem(
            "Dominated convergence",
            r"\(\rho\) tends to 1, so \(2\,\mathbb E\,d/n\) tends to \(\Pr(W < -\Delta) + "
            r"\mathbb E[e^{-\Delta - W}; W \ge -\Delta]\). That is three integrals over "
            r"\(w = |W|\), whose primitives are checked next.",
        ),
        all_of(*slopes),
        identity(Add(*areas) / 2, two_feature_errors(gap), because="Half their sum is"),
    )


@claim(
    "theorem-5.1.1/c",
    f"Threshold testing has {_FEW_FEATURES}.",
    hypotheses=_SETTING,
    on_record="refuted",
    uses=["theorem-5.1.1/two-features"],
    scope=r"by its exact limit as \(n\) grows",
    title="Threshold testing with few features",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        "The theorem's first two bounds are right. The third rests on Lemma 29, and needs "
        r"\(I - \tau^*\) to outgrow the number of features. Its weaker form "
        f"{_WEAKER_FORM} holds without that, and Figure 5.1 stands.",
        correction="theorem-5.1.1/corrected",
        affects=["theorem-5.2.1"],
    ),
)
def few_features_as_printed() -> Evidence:
    return at_points(
        two_feature_errors(gap) <= exp(-gap),
        [{gap: 4}],
        because=r"Take two equal features and \(I = \tau^* + \Delta\). Compare the limit of "
        r"\(\mathbb E\,d/n\) with that of the bound.",
    )


as_printed = conjunction(
    "theorem-5.1.1",
    f"{_FIRST_BOUNDS} Also {_FEW_FEATURES}.",
    ["theorem-5.1.1/a", "theorem-5.1.1/b", "theorem-5.1.1/c"],
    title="Threshold testing with any number of features",
    hypotheses=[*_SETTING, TAIL_EXPONENT],
    on_record="refuted",
)


@claim(
    "theorem-5.1.1/corrected",
    rf"{_FIRST_BOUNDS} Also {_FEW_FEATURES} and \(I - \tau^* = \omega(D)\). Without that last "
    rf"condition, the bound {_WEAKER_FORM} remains.",
    hypotheses=[*_SETTING, TAIL_EXPONENT],
    uses=["theorem-5.1.1/a", "theorem-5.1.1/b", "lemma-28/corrected"],
    scope="the last two bounds by their exact exponents",
    on_record="argued",
)
def few_features() -> Evidence:
    tilts = [theta >= 0, theta < 1]
    return argument(
        holds(
            dimension_penalty(theta**2, y, 1) <= -log(1 - theta**2) / 2,
            [*tilts, y >= 0],
            because=r"Whatever its information \(y\), a feature's penalty is bounded. So for each "
            r"\(\theta < 1\) the exponent is at least \(\theta(I - \tau^*) - O(D)\).",
        ),
        holds(
            theta * (information - tau) >= theta * information - tau,
            [*tilts, tau >= 0],
            because=r"The weaker form follows too, since \(I > \tau^* \ge \log n = \omega(D)\):",
        ),
    )


@claim(
    "figure-5.1",
    r"Threshold testing at \(\log|\mathcal V|\) makes at most \(n^{1 - \beta}\) errors on average, "
    r"where \(\beta\) is Lemma 28's exponent at \((\tau, I, D) = (\nu, x, z)\). For equal "
    r"features it makes \(n^{1 - \beta + o(1)}\).",
    title="The boundary of threshold testing",
    hypotheses=[COVERED, SCALING, r"\(x \ge \nu\)"],
    uses=["theorem-5.1.1/b", "lemma-28/tails"],
    scope="by its exact exponent",
    on_record="argued",
)
def threshold_boundary() -> Evidence:
    domain = [*threshold_exponent.conditions(x, z, nu), log_n > 0]
    return argument(
        offered_exactly(domain, [log_n > 0, *threshold_bound_dims.conditions(*scaled_model())]),
        identity(
            threshold_bound_dims(*scaled_model()),
            (1 - threshold_exponent(x, z, nu)) * log_n,
            domain,
            because=r"With \(L = \log n\), Theorem 5.1.1 gives",
        ),
        by_theorem(
            "Cramér's theorem",
            "the best Chernoff exponent of a sum of equal, independent features is exact.",
        ),
    )
