"""Chapter 5's boundaries with many features, where they are Chapter 4's, and with few."""

from sympy import Eq, Expr, exp, sqrt, symbols

from ....theory.any_dimension.cycle_exponents import (
    critical_point,
    max_likelihood_bound_dims,
    max_likelihood_exponent,
)
from ....theory.any_dimension.row_exponents import (
    gallager_exponent,
    max_row_union_bound,
    rival_exponent,
)
from ....theory.any_dimension.threshold_exponents import threshold_margin
from ....theory.boundaries.curves import (
    line_beta,
    parabola_beta,
    swap_line_beta,
    threshold_parabola_beta,
    vertical,
)
from ....theory.boundaries.finite_size import (
    max_likelihood_balanced_bound,
    max_row_linear_bound,
    threshold_bound,
)
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, holds, identity
from .notation import COVERED, SCALING
from .rechecked_limit import tends_to

# SymPy's limits need the signs. The margin is x − ν.
nu, margin, t, z, share, log_n = symbols("nu m t z w L", positive=True)

_ABOVE = [nu >= 1, margin > 0]
_SETTING = [COVERED, SCALING, r"\(x > \nu\)"]
_LEMMA_29 = ["figure-5.1", "lemma-29/corrected"]


def _with_many(expression: Expr, value: Expr, because: str = "") -> Evidence:
    return tends_to(expression.subs(z, 1 / share), share, 0, value, because=because)


def _threshold_with_many() -> Expr:
    """zξ²/8, which by Lemma 29 has the limit of threshold testing's exponent."""
    return z * threshold_margin(nu, nu + margin, z) ** 2 / 8


def _rival_line() -> Expr:
    """The exponent of Theorem 5.2.1's first bound."""
    return rival_exponent(nu + margin, z) - nu


@claim(
    "chapter-5/many-features",
    r"As \(z\) grows, the boundaries tend to Chapter 4's. Threshold testing's \(\beta\) tends to "
    r"\((x - \nu)^2/(4x)\), that of Theorem 5.2.1's first bound to \(x/2 - \nu\), and Gallager's "
    r"to \((\sqrt x - \sqrt\nu)^2\) at \(t = \sqrt{x/\nu} - 1\), for \(x \le 4\nu\). The critical "
    r"point stays below the vertical segment \(x = 2\), and tends to it.",
    title="The limit of many features",
    hypotheses=_SETTING,
    uses=_LEMMA_29,
    on_record="argued",
)
def many_features() -> Evidence:
    x = nu + margin
    gallager = t * (x / (1 + t) - nu)
    return argument(
        _with_many(
            _threshold_with_many(),
            threshold_parabola_beta(x, nu),
            because=r"Let \(x = \nu + m\) and \(w = 1/z\). By Lemma 29, the first limit is that "
            r"of \(z\xi^2/8\).",
        ),
        _with_many(_rival_line(), line_beta(x, nu)),
        _with_many(gallager_exponent(t, x, z, nu), gallager),
        identity(gallager.subs(t, sqrt(x / nu) - 1), parabola_beta(x, nu), _ABOVE),
        identity(max_likelihood_exponent(x, z), swap_line_beta(x), _ABOVE),
        _with_many(critical_point(z), vertical()),
        holds(
            critical_point(z) < vertical(),
            [z > 0],
            because=r"At any finite \(z\), databases do better than the planted converse.",
        ),
    )


@claim(
    "chapter-5/finite-size",
    r"At every \(n\), as the number of features grows, the second bound of Theorem 5.1.1, the "
    "first of Theorem 5.2.1 and the corrected one of Theorem 5.4.1 tend to those of Table 4.5.",
    title="The limit of many features, at a finite size",
    hypotheses=[SCALING, r"\(x > \nu\), and \(x > 2\) for maximum likelihood"],
    uses=_LEMMA_29,
    on_record="argued",
)
def many_features_at_a_finite_size() -> Evidence:
    n, x, strong, dims = exp(log_n), nu + margin, 2 + margin, z * log_n
    sizes = n, exp(nu * log_n) - n
    threshold = (1 - _threshold_with_many()) * log_n
    row = max_row_union_bound(*sizes, x * log_n, dims)
    likelihood = max_likelihood_bound_dims(n, strong * log_n, dims)
    return argument(
        _with_many(threshold, threshold_bound(*sizes, x)),
        _with_many(row, max_row_linear_bound(*sizes, x)),
        _with_many(likelihood, max_likelihood_balanced_bound(n, 0, strong)),
    )


@claim(
    "chapter-5/few-features",
    r"As \(z\) tends to 0, the bounds on threshold testing and maximum row reach "
    r"\(\beta = x - \nu\), and the critical point tends to 1. So with \(\nu = 1\) the three "
    "estimators' bounds share one boundary.",
    title="The limit of few features",
    hypotheses=_SETTING,
    uses=_LEMMA_29,
    on_record="argued",
)
def few_features() -> Evidence:
    x = nu + margin
    return argument(
        tends_to(
            z * threshold_margin(nu, x, z) / 2,
            z,
            0,
            margin,
            because=r"Let \(x = \nu + m\). By Lemma 29, the first limit is that of \(z\xi/2\).",
        ),
        tends_to(_rival_line(), z, 0, margin),
        tends_to(critical_point(z), z, 0, 1),
        identity(max_likelihood_exponent(x, z).subs(nu, 1), margin, [margin > 0]),
    )


@claim(
    "section-5.2",
    r"As \(D/\log n\) grows, the second bound of Theorem 5.2.1 tends to the first.",
    title="The limits of maximum row's second bound",
    on_record="refuted",
    uses=["chapter-5/many-features"],
    erratum=Erratum(
        ErratumKind.MISPRINT,
        "The sentence after Theorem 5.2.1 repeats the one after Theorem 5.1.1, where it is right. "
        "Here the limit is twice the first bound of Theorem 5.1.1.",
        correction="chapter-5/many-features",
    ),
)
def second_bound_as_printed() -> Evidence:
    x = nu + margin
    return at_points(
        Eq(threshold_parabola_beta(x, nu), line_beta(x, nu), evaluate=False),
        [{nu: 1, margin: 2}],
        because=r"Compare the limits of their exponents, at \(x = \nu + m\).",
    )
