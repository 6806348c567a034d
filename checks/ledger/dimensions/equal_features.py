"""Lemmas 26, 31 and 36: of all features with the same information, equal ones are the worst."""

from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.proofs.steps import by, chain, have, let
from ..databases.notation import DATABASES
from .notation import CYCLE_SIZE, EQUAL_FEATURES, FEATURES, TWO_CANDIDATES

_EQUAL = "equal = features[D, equal_correlation(I, D)]"
_SAME_INFORMATION = (
    "Both pairs of databases have the same information, as the text before Lemma 26 says. The "
    "equal correlations are taken to be positive."
)
_CORRELATIONS = [
    "D in integers",
    "D >= 1",
    "forall i: -1 < rho(i) < 1",
    "I = sum(mutual_information(rho(i)), i, 1, D)",
]

PENALTY = [
    claim(
        "lemma-26/tangent",
        "A feature's term is a concave function of its information, so it lies below its tangents.",
        states="-log(1 - q*r^2)/2 <= dimension_penalty(q, y, 1)"
        " + q/(q + (1 - q)*exp(2*y))*(mutual_information(r) - y)",
        given=["0 <= q <= 1", "-1 < r < 1"],
    ),
    claim(
        "lemma-26/below-a-line",
        states="sum(f(i), i, 1, D) <= D*a + s*(I - D*y)",
        given=[_CORRELATIONS, "forall i: f(i) <= a + s*(mutual_information(rho(i)) - y)"],
        samples={"f": ["a + s*(mutual_information(rho(i)) - y) - 1/(1 + i^2)"]},
    ),
    claim(
        "lemma-26/penalty",
        title="Equal features are the worst",
        states="sum(-log(1 - q*rho(i)^2)/2, i, 1, D) <= dimension_penalty(q, I, D)",
        given=[_CORRELATIONS, "0 <= q <= 1"],
        proof=[
            let("y = I/D", "a = dimension_penalty(q, y, 1)", "s = q/(q + (1 - q)*exp(2*y))"),
            have(
                "forall i: -log(1 - q*rho(i)^2)/2 <= a + s*(mutual_information(rho(i)) - y)",
                by("lemma-26/tangent", r="rho(i)"),
            ),
            chain(
                "sum(-log(1 - q*rho(i)^2)/2, i, 1, D)",
                ("<= D*a + s*(I - D*y)", by("lemma-26/below-a-line", f="-log(1 - q*rho(i)^2)/2")),
                "= dimension_penalty(q, I, D)",
            ),
        ],
    ),
    claim(
        "lemma-26/attained",
        states="sum(-log(1 - q*equal_correlation(I, D)^2)/2, i, 1, D) = dimension_penalty(q, I, D)",
        given=["D in integers", "D >= 1", "I > 0", "0 <= q <= 1"],
    ),
    claim(
        "lemma-26/any-number",
        states="dimension_penalty(q, I, D) <= q*I",
        given=["0 <= q <= 1", "I >= 0", "D > 0"],
    ),
]

ONE_PAIR = [
    claim(
        "lemma-26/logarithm",
        "Equation (5.1).",
        states="R[1 - theta, 1, 1] = exp(-theta*I + sum(-log(1 - theta^2*rho(i)^2)/2, i, 1, D))",
        given=[DATABASES, "forall i: abs(theta*rho(i)) < 1"],
        proof="lemma-14/logarithm",
    ),
    claim(
        "lemma-26/any",
        states="R[1 - theta, 1, 1] <= exp(-theta*I + dimension_penalty(theta^2, I, D))",
        given=[FEATURES, "0 <= theta <= 1"],
        proof=chain(
            "R[1 - theta, 1, 1]",
            ("= exp(-theta*I + sum(-log(1 - theta^2*rho(i)^2)/2, i, 1, D))", "lemma-26/logarithm"),
            (
                "<= exp(-theta*I + dimension_penalty(theta^2, I, D))",
                by("lemma-26/penalty", q="theta^2"),
            ),
        ),
    ),
    claim(
        "lemma-26/equal",
        states="R[1 - theta, 1, 1] = exp(-theta*I + dimension_penalty(theta^2, I, D))",
        given=[EQUAL_FEATURES, "abs(theta*equal_correlation(I, D)) < 1"],
        proof=[
            let("r = equal_correlation(I, D)"),
            chain(
                "R[1 - theta, 1, 1]",
                (
                    "= exp(-theta*I + sum(-log(1 - theta^2*r^2)/2, i, 1, D))",
                    by("lemma-26/logarithm", rho="r"),
                ),
                "= exp(-theta*I + dimension_penalty(theta^2, I, D))",
            ),
        ],
    ),
    claim(
        "lemma-26",
        title="Equal features are the worst for one pair",
        states="R[theta, 1, 1] <= R[theta, 1, 1, equal]",
        given=[FEATURES, _EQUAL, "0 <= theta <= 1"],
        reading=_SAME_INFORMATION,
        proof=chain(
            "R[theta, 1, 1]",
            (
                "<= exp(-(1 - theta)*I + dimension_penalty((1 - theta)^2, I, D))",
                by("lemma-26/any", theta="1 - theta"),
            ),
            ("= R[theta, 1, 1, equal]", by("lemma-26/equal", theta="1 - theta", model="equal")),
        ),
    ),
]

ONE_RIVAL = [
    claim(
        "lemma-31/determinant",
        states="logdetP[1 - theta, rho, 1, 2] = log(1 - rho^2) - 2*rival_term(theta, rho)",
        given=["-1 < rho < 1", "0 <= theta <= 1/2"],
        let=TWO_CANDIDATES,
        proof="schur-complement",
    ),
    claim(
        "lemma-31/logarithm",
        r"At \(\theta = 1/2\) this is equation (5.3).",
        states="R[1 - theta, 1, 2] = exp(-2*theta*I + sum(rival_term(theta, rho(i)), i, 1, D))",
        given=[DATABASES, "0 <= theta <= 1/2"],
        let=TWO_CANDIDATES,
        proof=[
            have(
                "forall i: logdetP[1 - theta, rho(i), 1, 2] = "
                "log(1 - rho(i)^2) - 2*rival_term(theta, rho(i))",
                by("lemma-31/determinant", rho="rho(i)"),
            ),
            by("lemma-12", Theta="1 - theta", a=1, b=2),
        ],
    ),
    claim(
        "lemma-31/half",
        states="R[1/2, 1, 2] = exp(-I + sum(-log(1 - 1/2*rho(i)^2)/2, i, 1, D))",
        given=DATABASES,
        proof="lemma-18",
    ),
    claim(
        "lemma-31/any",
        states="R[1/2, 1, 2] <= exp(-rival_exponent(I, D))",
        given=DATABASES,
        proof=chain(
            "R[1/2, 1, 2]",
            ("= exp(-I + sum(-log(1 - 1/2*rho(i)^2)/2, i, 1, D))", "lemma-31/half"),
            ("<= exp(-I + dimension_penalty(1/2, I, D))", by("lemma-26/penalty", q="1/2")),
            "= exp(-rival_exponent(I, D))",
        ),
    ),
    claim(
        "lemma-31/equal",
        states="R[1/2, 1, 2] = exp(-rival_exponent(I, D))",
        given=EQUAL_FEATURES,
        proof=[
            let("r = equal_correlation(I, D)"),
            chain(
                "R[1/2, 1, 2]",
                ("= exp(-I + sum(-log(1 - 1/2*r^2)/2, i, 1, D))", by("lemma-31/half", rho="r")),
                "= exp(-rival_exponent(I, D))",
            ),
        ],
    ),
    claim(
        "lemma-31",
        title="Equal features are the worst for one rival",
        states="R[1/2, 1, 2] <= R[1/2, 1, 2, equal]",
        given=[FEATURES, _EQUAL],
        reading=_SAME_INFORMATION,
        proof=chain(
            "R[1/2, 1, 2]",
            ("<= exp(-rival_exponent(I, D))", "lemma-31/any"),
            ("= R[1/2, 1, 2, equal]", by("lemma-31/equal", model="equal")),
        ),
    ),
]

_CYCLE = "R[(m[l] + cycle[l])/2, l, l]"
_WEIGHT = "q(k) = (1 + cos(2*pi*k/l))/2"
_TERM = "-log(1 - q(k)*rho(i)^2)/2"
_TERMS = f"sum(sum({_TERM}, i, 1, D), k, 0, l - 1)"

ONE_CYCLE = [
    claim(
        "section-5.3.3",
        title="The generating function of a cycle, as a mean",
        states=f"{_CYCLE} = exp(-I/2 + {_TERMS})",
        given=[DATABASES, CYCLE_SIZE],
        let=_WEIGHT,
        fails_at={"l": 2, "D": 1, "rho": "1/2"},
        proof=[
            have("defined(features[1, 1/2])", by("databases/exist", D=1, rho="1/2")),
            by("section-5.3.3/corrected", rho="1/2"),
        ],
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISPRINT,
            r"The first term is \(-\ell I\), as in Lemma 16 and equation (5.6). The next display, "
            r"which writes the sum as a mean over \(W_\ell\), repeats it, and divides by \(\ell\) "
            "where it should multiply. No later result uses either.",
            correction="section-5.3.3/corrected",
        ),
    ),
    claim(
        "section-5.3.3/exchange",
        states="sum(sum(G(i, k), i, 1, D), k, 0, l - 1) = "
        "-sum(sum(F(i, k), k, 0, l - 1), i, 1, D)/2",
        given=["D in integers", "D >= 1", CYCLE_SIZE, "forall i, k: G(i, k) = -F(i, k)/2"],
        proof=[
            have(
                "forall i: sum(G(i, v - 1), v, 1, l) = -sum(F(i, k), k, 0, l - 1)/2",
                chain(
                    "sum(G(i, v - 1), v, 1, l)",
                    "= sum(G(i, k), k, 0, l - 1)",
                    "= -sum(F(i, k), k, 0, l - 1)/2",
                ),
            ),
            chain(
                "sum(sum(G(i, k), i, 1, D), k, 0, l - 1)",
                "= sum(sum(G(i, v - 1), i, 1, D), v, 1, l)",
                (
                    "= sum(sum(G(i, v - 1), v, 1, l), i, 1, D)",
                    by("exchange-of-sums", F="(u, v) -> G(u, v - 1)", a="D", b="l"),
                ),
                "= sum(-sum(F(i, k), k, 0, l - 1)/2, i, 1, D)",
                "= -sum(sum(F(i, k), k, 0, l - 1), i, 1, D)/2",
            ),
        ],
    ),
    claim(
        "section-5.3.3/corrected",
        "Equation (5.6).",
        states=f"{_CYCLE} = exp(-l*I + {_TERMS})",
        given=[DATABASES, CYCLE_SIZE],
        let=_WEIGHT,
        proof=[
            let("printed(r, k) = (1 - r^2*(1 - 1))^2 - r^2*1^2/2*(1 + cos(2*pi*k/l))"),
            let("S = sum(sum(log(printed(rho(i), k)), k, 0, l - 1), i, 1, D)"),
            have(
                f"{_TERMS} = -S/2",
                by(
                    "section-5.3.3/exchange",
                    F="(i, k) -> log(printed(rho(i), k))",
                    G=f"(i, k) -> {_TERM}",
                ),
            ),
            chain(
                _CYCLE,
                ("= exp(-l*(2 - 1)*I - S/2)", by("lemma-16/formula", n="l", nu=1)),
                f"= exp(-l*I + {_TERMS})",
            ),
        ],
    ),
    claim(
        "lemma-36/penalties",
        states="sum(dimension_penalty(q(k), I, D), k, 0, l - 1) = l*h[l, I, D]",
        given=["I > 0", "D >= 1", CYCLE_SIZE],
        let=_WEIGHT,
        proof=[
            let("f(k) = dimension_penalty(q(k), I, D)"),
            let("g(k) = log(1 - (1 - exp(-2*I/D))*(1 + cos(2*pi*k/l))/2)"),
            by("sums/affine", a="-D/2", c=0),
        ],
    ),
    claim(
        "lemma-36/any",
        states=f"{_CYCLE} <= exp(l*(h[l, I, D] - I))",
        given=[FEATURES, CYCLE_SIZE],
        proof=[
            let(_WEIGHT),
            have(
                f"forall k: sum({_TERM}, i, 1, D) <= dimension_penalty(q(k), I, D)",
                by("lemma-26/penalty", q="q(k)"),
            ),
            chain(
                _TERMS,
                (
                    "<= sum(dimension_penalty(q(k), I, D), k, 0, l - 1)",
                    by(
                        "sums/monotone",
                        f=f"k -> sum({_TERM}, i, 1, D)",
                        g="k -> dimension_penalty(q(k), I, D)",
                        a=0,
                        b="l - 1",
                    ),
                ),
                ("= l*h[l, I, D]", "lemma-36/penalties"),
            ),
            chain(
                _CYCLE,
                (f"= exp(-l*I + {_TERMS})", "section-5.3.3/corrected"),
                "<= exp(l*(h[l, I, D] - I))",
            ),
        ],
    ),
    claim(
        "lemma-36/attained",
        states="sum(term(k), k, 0, l - 1) = l*h[l, I, D]",
        given=["D in integers", "D >= 1", "I > 0", CYCLE_SIZE],
        let=[_WEIGHT, "term(k) = sum(-log(1 - q(k)*equal_correlation(I, D)^2)/2, i, 1, D)"],
        proof=[
            let("penalty(k) = dimension_penalty(q(k), I, D)"),
            have("forall k: term(k) = penalty(k)", by("lemma-26/attained", q="q(k)")),
            chain(
                "sum(term(k), k, 0, l - 1)",
                (
                    "= sum(penalty(k), k, 0, l - 1)",
                    by("sums/affine", f="k -> term(k)", g="k -> penalty(k)", a=1, c=0),
                ),
                ("= l*h[l, I, D]", "lemma-36/penalties"),
            ),
        ],
    ),
    claim(
        "lemma-36/equal",
        states=f"{_CYCLE} = exp(l*(h[l, I, D] - I))",
        given=[EQUAL_FEATURES, CYCLE_SIZE],
        proof=[
            let(_WEIGHT, "r = equal_correlation(I, D)"),
            let("S = sum(sum(-log(1 - q(k)*r^2)/2, i, 1, D), k, 0, l - 1)"),
            chain(
                _CYCLE,
                ("= exp(-l*I + S)", by("section-5.3.3/corrected", rho="r", I="I", model="model")),
                ("= exp(l*(h[l, I, D] - I))", "lemma-36/attained"),
            ),
        ],
    ),
    claim(
        "lemma-36",
        title="Equal features are the worst for a cycle",
        states=f"{_CYCLE} <= R[(m[l] + cycle[l])/2, l, l, equal]",
        given=[FEATURES, _EQUAL, CYCLE_SIZE],
        reading=_SAME_INFORMATION,
        proof=chain(
            _CYCLE,
            ("<= exp(l*(h[l, I, D] - I))", "lemma-36/any"),
            ("= R[(m[l] + cycle[l])/2, l, l, equal]", by("lemma-36/equal", model="equal")),
        ),
    ),
]
