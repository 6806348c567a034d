"""Lemmas 27 to 29: the best Chernoff bound on one pair's information density."""

from typing import Any

from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.proofs.steps import by, chain, have, let
from .notation import CHERNOFF, EQUAL_FEATURES, FEATURES, SIZES

_PRINTED_TILT = [
    "D > 0",
    "0 < rho < 1",
    "I = D*mutual_information(rho)",
    "xi = 2*(I - tau)/(D*rho)",
]
_TILT = "tilt(xi) = (sqrt(1 + xi^2) - 1)/(xi*rho)"
_BEST = "theta = threshold_tilt(tau, I, D)"

TILT = [
    conjunction(
        "lemma-27",
        "",
        [f"lemma-27/{part}" for part in "abc"],
        title="The range of the best Chernoff parameter",
        reading=r"\(\xi\) has \(\sqrt{\rho^2}\) in its denominator, as in the proof and in Lemma "
        "28. The root sign is missing from the copy that we checked. Only "
        r"\(\rho^2\) matters, so \(\rho\) is taken to be positive.",
    ),
    claim(
        "lemma-27/a",
        states="0 < tilt(xi) < 1/rho",
        given=[_PRINTED_TILT, "tau < I"],
        let=_TILT,
    ),
    claim(
        "lemma-27/b",
        states="-1/rho < tilt(xi) < 0",
        given=[_PRINTED_TILT, "tau > I"],
        let=_TILT,
    ),
    claim(
        "lemma-27/margin",
        states="2*(I - tau)/(D*r) < 2*r/(1 - r^2)",
        given=["D > 0", "0 < r < 1", "I = D*mutual_information(r)", "tau >= -I"],
        proof=chain("2*(I - tau)/(D*r)", "<= 4*mutual_information(r)/r", "< 2*r/(1 - r^2)"),
    ),
    claim(
        "lemma-27/below-one",
        states="xi/((1 + sqrt(1 + xi^2))*r) < 1",
        given=["0 < r < 1", "xi < 2*r/(1 - r^2)"],
    ),
    claim(
        "lemma-27/unit-range",
        states="0 < tilt(xi) < 1",
        given=["0 < rho < 1", "xi > 0", "xi < 2*rho/(1 - rho^2)"],
        let=_TILT,
    ),
    claim(
        "lemma-27/c",
        states="0 < tilt(xi) < 1",
        given=[_PRINTED_TILT, "-I < tau < I"],
        let=_TILT,
        proof=[
            have("xi > 0"),
            chain(
                "xi",
                "= 2*(I - tau)/(D*rho)",
                ("< 2*rho/(1 - rho^2)", by("lemma-27/margin", r="rho")),
            ),
            "lemma-27/unit-range",
        ],
    ),
    claim("lemma-27/finite", states="abs(theta*equal_correlation(I, D)) < 1", given=[SIZES, _BEST]),
    claim("lemma-27/sign", states="theta >= 0", given=[SIZES, _BEST, "tau <= I"]),
    claim(
        "lemma-27/size",
        states="threshold_tilt(tau, I, D) < 1",
        given=[SIZES, "tau >= -I"],
        proof=[
            let("r = equal_correlation(I, D)", "xi = 2*(I - tau)/(D*r)"),
            have("xi < 2*r/(1 - r^2)", "lemma-27/margin"),
            chain(
                "threshold_tilt(tau, I, D)",
                "= xi/((1 + sqrt(1 + xi^2))*r)",
                ("< 1", "lemma-27/below-one"),
            ),
        ],
    ),
]

_CUMULANT = "-theta*I + dimension_penalty(theta^2, I, D)"
_EXPONENT = "tail_exponent(tau, I, D)"
_INNER = "-I <= tau <= I"
_BOUNDS = [
    "lemma-28/printed-form",
    *(f"lemma-28/{pair}-pair{suffix}" for suffix in ("", "-equal") for pair in ("true", "false")),
]
_PAIR = "R[1 - theta, 1, 1]"


def _tails(suffix: str, model: list[Any], true: str, false: str, reason: list[Any]) -> list[Claim]:
    """Chernoff's two bounds at the best parameter, for that reason and on those ranges."""
    best = [
        let(_BEST, f"K = {_CUMULANT}", f"c = {_EXPONENT}"),
        have(f"{_PAIR} <= exp(K)", *reason),
        have("K = -theta*tau - c", "lemma-28/exponent"),
    ]
    return [
        claim(
            f"lemma-28/true-pair{suffix}",
            states="Pr[G_true[] <= tau] <= exp(true_pair_tail(tau, I, D))",
            given=[model, true],
            proof=[*best, "lemma-27/sign", "lemma-28/false-negative"],
        ),
        claim(
            f"lemma-28/false-pair{suffix}",
            states="Pr[G_false[] >= tau] <= exp(false_pair_tail(tau, I, D))",
            given=[model, false],
            proof=[*best, "lemma-27/size", "lemma-28/false-positive"],
        ),
    ]


TAILS = [
    claim(
        "lemma-28/printed-form",
        states="tail_exponent(tau, I, D) = "
        "D/2*(sqrt(1 + xi^2) - 1 + log((sqrt(1 + xi^2) - 1)/xi^2) + log(2))",
        given=[SIZES, "tau != I", "xi = 2*(I - tau)/(D*sqrt(1 - exp(-2*I/D)))"],
    ),
    claim(
        "lemma-28/exponent",
        r"\(E\) is Chernoff's exponent at \(\theta^*\).",
        states=f"{_CUMULANT} = -theta*tau - {_EXPONENT}",
        given=[SIZES, _BEST],
    ),
    claim(
        "lemma-28/false-negative",
        "Corollary 11 for one true pair.",
        states="Pr[G_true[] <= tau] <= exp(-c)",
        given=["theta >= 0", CHERNOFF],
        proof=[
            have(
                "forall omega: score[m[1], 1, 1, 1] = G_true[]",
                by("linear-scores", x=1, y=0, Theta=1, Psi=1, Phi="m[1]"),
            ),
            have(
                "forall omega: score[(1 - theta)*m[1], 0, 1, 1] = score[1 - theta, 0, 1, 1]",
                by("linear-scores", x=1, y=0, Theta="1 - theta", Psi=1, Phi="(1 - theta)*m[1]"),
            ),
            chain(
                "Pr[G_true[] <= tau]",
                (f"<= exp(theta*tau)*{_PAIR}", by("corollary-11/a", n=1, a=1, b=1)),
                "<= exp(-c)",
            ),
        ],
    ),
    claim(
        "lemma-28/false-positive",
        states="Pr[G_false[] >= tau] <= exp(-c - tau)",
        given=["theta <= 1", CHERNOFF],
        proof=by("corollary-11/b", theta="1 - theta"),
    ),
    claim(
        "lemma-28/unequal",
        r"\(\theta^*\) lies between 0 and 1, where unequal features only lower the bound.",
        states=f"{_PAIR} <= exp({_CUMULANT})",
        given=[FEATURES, _INNER, _BEST],
        proof=["lemma-27/sign", "lemma-27/size", "lemma-26/any"],
    ),
    *_tails("", FEATURES, _INNER, _INNER, ["lemma-28/unequal"]),
    *_tails(
        "-equal", EQUAL_FEATURES, "tau <= I", "tau >= -I", ["lemma-27/finite", "lemma-26/equal"]
    ),
    claim(
        "lemma-28/monotone",
        title="The tail bounds are monotone",
        states="derivative(true_pair_tail(tau, I, D), I) <= 0",
        given=[SIZES, "tau < I"],
        fails_at={"tau": -2, "I": "1/10", "D": 1},
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISSING_HYPOTHESIS,
            r"The bounds are right. The closing sentence, that they are monotone, needs "
            r"\(|\tau| \le I\), which holds wherever the dissertation uses it.",
            correction="lemma-28/corrected",
            affects=["theorem-5.1.1", "theorem-5.2.1"],
        ),
    ),
    claim(
        "lemma-28/in-information",
        states="derivative(tail_exponent(tau, I, D), I) >= 0",
        given=[SIZES, _INNER],
        proof=[
            let(_BEST, "s = exp(-2*I/D)"),
            have("theta >= 0", "lemma-27/sign"),
            have("theta < 1", "lemma-27/size"),
            chain(
                "derivative(tail_exponent(tau, I, D), I)",
                "= theta - theta^2*s/(1 - theta^2*(1 - s))",
                (">= 0", by("lemma-28/slope")),
            ),
        ],
    ),
    claim(
        "lemma-28/slope",
        states="theta - theta^2*s/(1 - theta^2*(1 - s)) >= 0",
        given=["0 <= theta <= 1", "0 < s < 1"],
    ),
    claim(
        "lemma-28/envelope",
        states="derivative(tail_exponent(tau, I, D), D) = "
        "theta^2*(I/D)/(theta^2 + (1 - theta^2)*exp(2*(I/D))) - dimension_penalty(theta^2, I/D, 1)",
        given=[SIZES, _BEST],
    ),
    claim(
        "lemma-28/in-dimension",
        states="derivative(tail_exponent(tau, I, D), D) <= 0",
        given=[SIZES, _INNER],
        proof=[
            let(_BEST, "q = theta^2", "y = I/D"),
            have("theta >= 0", "lemma-27/sign"),
            have("theta < 1", "lemma-27/size"),
            chain(
                "derivative(tail_exponent(tau, I, D), D)",
                ("= q*y/(q + (1 - q)*exp(2*y)) - dimension_penalty(q, y, 1)", "lemma-28/envelope"),
                ("<= 0", "lemma-28/intercept"),
            ),
        ],
    ),
    claim(
        "lemma-28/intercept",
        states="theta^2*y/(theta^2 + (1 - theta^2)*exp(2*y))"
        " - dimension_penalty(theta^2, y, 1) <= 0",
        given=["theta >= 0", "theta < 1"],
        proof=by("lemma-26/tangent", q="theta^2", r=0),
    ),
    conjunction(
        "lemma-28",
        "",
        [*_BOUNDS, "lemma-28/monotone"],
        title="Tails of the information density",
        reading=r"The exponent is written in a form that has a value at \(\xi = 0\) too. "
        "Equal correlations are taken to be positive, as their signs change no law of the scores.",
        on_record="refuted",
    ),
    conjunction(
        "lemma-28/corrected", "", [*_BOUNDS, "lemma-28/in-information", "lemma-28/in-dimension"]
    ),
]

_SCALED = "tail_exponent(t*L, x*L, z*L)"
_EXACT_LIMIT = (
    r"by its exact limit, for \(I = xL\), \(\tau = tL\) and \(D = zL\), where \(L = \log n\)"
)

LIMITS = [
    conjunction(
        "lemma-29",
        "",
        ["lemma-29/few", "lemma-29/many"],
        reading="The second limit is stated under the proof's hypothesis, which it needs too.",
        title="The tail exponent with few and with many features",
        on_record="refuted",
    ),
    claim(
        "lemma-29/few",
        title="The tail exponent with few features",
        states="max(1 - tail_exponent(tau(n), I(n), D(n))/abs(I(n) - tau(n)), 0)"
        " = o(1) as n -> inf",
        given="D(n) = o(log(n)) as n -> inf",
        fails_at={"D": "1", "I": "log(n)", "tau": "log(n) - 1"},
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISSING_HYPOTHESIS,
            r"The proof supposes that \(I\) and \(I - \tau\) are of order \(\log n\), which the "
            r"statement leaves out. The first limit fails if \(I - \tau\) is only of order \(D\).",
            correction="lemma-29/corrected",
            affects=["theorem-5.1.1"],
        ),
    ),
    claim(
        "lemma-29/few-corrected",
        states=f"limit({_SCALED}, z, 0, z > 0) = abs(x*L - t*L)",
        given=["L > 0", "x > 0", "t != x"],
        scope=_EXACT_LIMIT,
    ),
    claim(
        "lemma-29/many",
        states=f"limit({_SCALED}, z, inf) = (x*L - t*L)^2/(4*x*L)",
        given=["L > 0", "x > 0"],
        scope=_EXACT_LIMIT,
    ),
    conjunction("lemma-29/corrected", "", ["lemma-29/few-corrected", "lemma-29/many"]),
]
