"""Chapter 5's boundaries with many features, where they are Chapter 4's, and with few."""

from ....theory.boundaries.curves import (
    line_beta,
    parabola_beta,
    swap_line_beta,
    threshold_parabola_beta,
    vertical,
)
from ...claims.declaration import Erratum, ErratumKind, claim
from .notation import POWERS

_ABOVE = ["nu >= 1", "x > nu"]

LIMITS = [
    claim(
        "chapter-5/many-features",
        r"As \(z\) grows, the boundaries tend to Chapter 4's. At any finite \(z\), the critical "
        "point lies to the left of the planted converse.",
        title="The limit of many features",
        states=[
            "limit(threshold_exponent(x, z, nu), z, inf) = threshold_parabola_beta(x, nu)",
            "limit(rival_exponent(x, z) - nu, z, inf) = line_beta(x, nu)",
            "limit(gallager_exponent(sqrt(x/nu) - 1, x, z, nu), z, inf) = parabola_beta(x, nu)",
            "max_likelihood_exponent(x, z) = swap_line_beta(x)",
            "limit(critical_point(z), z, inf) = edge",
            "critical_point(z) < edge",
        ],
        given=[_ABOVE, "z > 0"],
        let=[
            line_beta,
            parabola_beta,
            swap_line_beta,
            threshold_parabola_beta,
            f"edge = {vertical()}",
        ],
    ),
    claim(
        "chapter-5/finite-size",
        r"At every \(n = e^L\), the second bound of Theorem 5.1.1, the first of Theorem 5.2.1 and "
        "the corrected one of Theorem 5.4.1 tend to those of Table 4.5.",
        title="The limit of many features, at a finite size",
        states=[
            f"limit(threshold_bound_dims({POWERS}, x*L, D), D, inf) = threshold_bound({POWERS}, x)",
            f"limit(max_row_union_bound({POWERS}, x*L, D), D, inf) = "
            f"max_row_linear_bound({POWERS}, x)",
            "limit(max_likelihood_bound_dims(exp(L), y*L, D), D, inf) = "
            "max_likelihood_balanced_bound(exp(L), 0, y)",
        ],
        given=[_ABOVE, "L > 0", "y > 2"],
    ),
    claim(
        "chapter-5/few-features",
        r"As \(z\) tends to 0, the three estimators' bounds share one boundary when \(\nu = 1\).",
        title="The limit of few features",
        states=[
            "limit(threshold_exponent(x, z, nu), z, 0, z > 0) = x - nu",
            "limit(rival_exponent(x, z) - nu, z, 0, z > 0) = x - nu",
            "limit(critical_point(z), z, 0, z > 0) = 1",
        ],
        given=_ABOVE,
    ),
    claim(
        "section-5.2",
        r"As \(D/\log n\) grows, the second bound of Theorem 5.2.1 tends to the first.",
        title="The limits of maximum row's second bound",
        states="limit(threshold_exponent(x, z, nu), z, inf) = "
        "limit(rival_exponent(x, z) - nu, z, inf)",
        given=_ABOVE,
        fails_at={"x": 3, "nu": 1},
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISPRINT,
            "The sentence after Theorem 5.2.1 repeats the one after Theorem 5.1.1, where it is "
            "right. Here the limit is twice the first bound of Theorem 5.1.1.",
            correction="chapter-5/many-features",
        ),
    ),
]
