"""Lemmas 26, 31 and 36: of all features with the same information, equal ones are the worst."""

from sympy import Expr, Rational, Symbol, cos, diff, log

from ....theory.any_dimension.dimension_penalty import dimension_penalty
from ....theory.any_dimension.row_exponents import rival_exponent
from ....theory.gaussian.generating_function import log_generating_function, log_pair
from ....theory.gaussian.information import mutual_information
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, by_theorem, holds, identity
from .notation import FEATURE, PENALTY, dims, information, q, rho, theta

_SAME_INFORMATION = r"both have \(D\) features and the same information \(I\)"


def _penalty_of_feature(weight: Expr) -> Expr:
    return dimension_penalty(weight, mutual_information(rho), 1)


@claim(
    PENALTY,
    r"Let \(p(q) = -\frac{D}{2}\log\left(1 - q(1 - e^{-2I/D})\right)\). Any \(D\) features with "
    r"information \(I\) have \(-\frac12\sum_i \log(1 - q\rho_i^2) \le p(q)\), with equality if "
    r"they are equal. As \(D\) grows, \(p(q)\) rises to \(qI\).",
    title="Equal features are the worst",
    hypotheses=[r"\(0 \le q \le 1\)"],
    on_record="argued",
)
def equal_features_are_worst() -> Evidence:
    domain = [q >= 0, q <= 1, information >= 0]
    one = dimension_penalty(q, information, 1)
    return argument(
        identity(
            _penalty_of_feature(q),
            -log(1 - q * rho**2) / 2,
            [*FEATURE, q >= 0, q <= 1],
            because="A feature's term is a function of its information.",
        ),
        holds(diff(one, information, 2) <= 0, domain, because="That function is concave,"),
        identity(one.subs(information, 0), 0, because="and starts at zero."),
        by_theorem(
            "Jensen's inequality",
            "equal shares give the largest sum, and a further feature may take a share of zero.",
        ),
        identity(
            dimension_penalty(q, dims * information, dims),
            dims * one,
            [*domain, dims > 0],
            because=r"The sum over equal shares is \(p(q)\).",
        ),
        identity(
            diff(one, information).subs(information, 0),
            q,
            because=r"As \(D\) grows, that tends to \(I\) times the slope at zero:",
        ),
    )


@claim(
    "lemma-26",
    r"Of two pairs of databases, the one with equal features has \(R([\theta])\) at least as "
    "large.",
    title="Equal features are the worst for one pair",
    hypotheses=[_SAME_INFORMATION, r"\(0 \le \theta \le 1\)"],
    uses=["lemma-14", PENALTY],
    on_record="argued",
)
def equal_features_for_a_pair() -> Evidence:
    return identity(
        log_pair(rho, 1 - theta),
        _penalty_of_feature(theta**2) - theta * mutual_information(rho),
        [*FEATURE, theta >= 0, theta <= 1],
        because=r"Summed over features, \(\log R([1 - \theta])\) is \(-\theta I\) plus the "
        r"penalty at \(q = \theta^2\).",
    )


@claim(
    "lemma-31",
    r"Of two pairs of databases, the one with equal features has \(R([1/2, 1/2])\) at least as "
    r"large, namely \(e^{-I}\left(2/(1 + e^{-2I/D})\right)^{D/2}\).",
    title="Equal features are the worst for one rival",
    hypotheses=[_SAME_INFORMATION],
    uses=["lemma-12", PENALTY],
    on_record="argued",
)
def equal_features_for_a_rival() -> Evidence:
    half, each = Rational(1, 2), mutual_information(rho)
    return argument(
        identity(
            log_generating_function([[half, half]], rho),
            _penalty_of_feature(half) - each,
            FEATURE,
            because=r"By the determinant, a feature adds its penalty at \(q = 1/2\), less its "
            "information.",
        ),
        identity(
            dims * (_penalty_of_feature(half) - each),
            -rival_exponent(dims * each, dims),
            [*FEATURE, dims > 0],
            because="Equal features give",
        ),
    )


@claim(
    "lemma-36",
    r"Of two pairs of databases, the one with equal features has \(R((m_1 + m_2)/2)\) at least "
    r"as large.",
    title="Equal features are the worst for a cycle",
    hypotheses=[_SAME_INFORMATION, r"\(m_1\) and \(m_2\) form a cycle"],
    uses=["section-5.3.3/corrected", PENALTY],
    on_record="argued",
)
def equal_features_for_a_cycle() -> Evidence:
    weight = (1 + cos(Symbol("phi", real=True))) / 2
    return argument(
        holds(
            weight >= 0,
            because=r"Each angle \(\phi = 2\pi k/\ell\) adds \(-I\) and the penalty at this \(q\), "
            "which lies between 0 and 1.",
        ),
        holds(weight <= 1),
    )
