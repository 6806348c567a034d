"""Theorem 5.2.1: maximum row estimation with any number of features."""

from sympy import Gt, Le, Max, Symbol, exp, log

from ....theory.any_dimension.row_exponents import (
    max_row_exponent,
    max_row_threshold_bound,
    max_row_union_bound,
    rival_exponent,
)
from ....theory.any_dimension.threshold_exponents import threshold_bound_dims, threshold_exponent
from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, holds, identity, refutation
from .notation import (
    BEST_THRESHOLD,
    COVERED,
    MODEL,
    SCALING,
    TAIL_EXPONENT,
    dims,
    extra,
    information,
    log_n,
    n,
    nu,
    scaled_model,
    x,
    y,
    z,
)
from .threshold_bounds import two_feature_errors

_SETTING = [COVERED, r"\(I \ge \log|\mathcal V|\)", TAIL_EXPONENT]


@claim(
    "theorem-5.2.1/a",
    r"For any \(D\) features, maximum row estimation has \(\log\mathbb E\,d \le "
    r"\log|\mathcal U \times \mathcal V| - I - \frac{D}{2}\log\frac{1 + e^{-2I/D}}{2}\).",
    hypotheses=[COVERED],
    uses=["corollary-11/c", "lemma-31"],
    on_record="argued",
)
def union_over_rivals() -> Evidence:
    domain, pairs = max_row_union_bound.conditions(*MODEL), log(n * (n + extra))
    printed = pairs - information - dims * log((1 + exp(-2 * information / dims)) / 2) / 2
    return argument(
        by_theorem("Union bound", r"each of \(n\) users has fewer than \(|\mathcal V|\) rivals."),
        identity(log(n) + log(n + extra) - rival_exponent(information, dims), printed, domain),
        identity(max_row_union_bound(*MODEL), printed, domain),
    )


@claim(
    "theorem-5.2.1/b",
    r"For any \(D\) features, maximum row estimation has \(\log\mathbb E\,d \le \log n - "
    r"E(\log|\mathcal V|) + \log 2\).",
    hypotheses=_SETTING,
    uses=["lemma-1", "theorem-5.1.1/b"],
    on_record="argued",
)
def by_way_of_a_threshold() -> Evidence:
    return identity(
        max_row_threshold_bound(*MODEL) - threshold_bound_dims(*MODEL),
        log(2),
        max_row_threshold_bound.conditions(*MODEL),
        because="By Lemma 1, twice the bound on threshold testing is one on maximum row.",
    )


@claim(
    "theorem-5.2.1/c",
    r"With \(D\) features, maximum row estimation has \(\log\mathbb E\,d \le "
    r"\log|\mathcal U \times \mathcal V| - I + O(D)\).",
    hypotheses=[COVERED],
    uses=["theorem-5.2.1/a"],
    scope="read of maximum row, the theorem's subject, though the subscript is TT",
    on_record="argued",
)
def with_few_features() -> Evidence:
    return holds(
        y - rival_exponent(y, 1) <= log(2) / 2,
        [y >= 0],
        because=r"In the first bound, a feature with information \(y\) adds a constant at most.",
    )


@claim(
    "theorem-5.2.1/subscript",
    r"With \(D = o(\log n)\) features, threshold testing has \(\log\mathbb E\,d \le "
    r"\log|\mathcal U \times \mathcal V| - I + O(D)\).",
    title="The third bound of Theorem 5.2.1, read by its subscript",
    hypotheses=[COVERED, r"\(I \ge \log|\mathcal V|\)", rf"the threshold is {BEST_THRESHOLD}"],
    on_record="refuted",
    uses=["theorem-5.1.1/two-features"],
    scope="by its exact limit",
    erratum=Erratum(
        ErratumKind.MISPRINT,
        "The third bound has the subscript TT for MR. The theorem's opening sentence and its proof "
        "are about maximum row estimation, for which the bound is right.",
        correction="theorem-5.2.1/c",
    ),
)
def subscript_as_printed() -> Evidence:
    factor = Symbol("C", positive=True)
    errors, bound = two_feature_errors(4 * factor), factor * exp(-4 * factor)
    return refutation(
        holds(
            Gt(errors, bound, evaluate=False),
            because=r"With two equal features and \(I = \tau^* + \Delta\), the bound is "
            r"\(Cne^{-\Delta}\) for some constant \(C\). Whatever that is, take \(\Delta = 4C\):",
        ),
        at_points(Le(errors, bound, evaluate=False), [{factor: 1}], because="For one example:"),
    )


achievability = conjunction(
    "theorem-5.2.1",
    r"Maximum row estimation makes at most \(|\mathcal U \times \mathcal V|\,e^{-I}\,"
    r"(2/(1 + e^{-2I/D}))^{D/2}\) errors on average, which is "
    r"\(|\mathcal U \times \mathcal V|\,e^{-I + O(D)}\), and at most "
    r"\(2ne^{-E(\log|\mathcal V|)}\).",
    ["theorem-5.2.1/a", "theorem-5.2.1/b", "theorem-5.2.1/c"],
    title="Maximum row estimation with any number of features",
    hypotheses=_SETTING,
    scope="the third bound is read of maximum row, though its subscript is TT",
    on_record="argued",
)


@claim(
    "figure-5.2",
    r"Maximum row estimation makes at most \(2n^{1 - \beta}\) errors on average, where \(\beta\) "
    r"is the larger of threshold testing's and \(\frac{z}{2}\log\frac{1 + e^{2x/z}}{2} - \nu\).",
    title="The boundary of maximum row estimation",
    hypotheses=[COVERED, SCALING, r"\(x \ge \nu\)"],
    uses=["theorem-5.2.1", "figure-5.1"],
    on_record="argued",
)
def row_boundary() -> Evidence:
    line, domain = rival_exponent(x, z) - nu, max_row_exponent.conditions(x, z, nu)
    return argument(
        identity(max_row_union_bound(*scaled_model()), (1 - line) * log_n, [*domain, log_n > 0]),
        identity(line, z * log((1 + exp(2 * x / z)) / 2) / 2 - nu, domain),
        identity(max_row_exponent(x, z, nu), Max(line, threshold_exponent(x, z, nu)), domain),
    )
