"""Lemmas 51 to 53: the elementary inequalities that bound the generating function."""

from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.library.databases import FEATURES, sizes
from ...claims.proofs.steps import by, chain, have
from .notation import INFORMATION, LARGEST

bernoulli = [
    conjunction(
        "lemma-51",
        "",
        [f"lemma-51/{part}" for part in "abc"],
        title="Bernoulli's inequality",
        reading=r"The strict inequalities leave out the trivial case \(a = 0\), where the sides "
        r"are "
        r"equal. In the limit, \(a\) stays away from \(-1\), as the proof's series needs.",
    ),
    claim("lemma-51/a", states="1 + a*x > (1 + a)^x", given=["a > -1", "a != 0", "0 < x < 1"]),
    claim("lemma-51/b", states="1 + a*x < (1 + a)^x", given=["a > -1", "a != 0", "x < 0 or x > 1"]),
    claim(
        "lemma-51/c",
        r"So both \(1 + ax\) and \((1 + a)^x\) tend to 1 as \(ax\) tends to 0.",
        states="abs(x*log(1 + a)) <= abs(a*x)/min(1, 1 + a)",
        given="a > -1",
    ),
    claim("lemma-51/weak", states="log(1 + a*x) >= x*log(1 + a)", given=["a > -1", "0 <= x <= 1"]),
]

_AFFINE = [
    "-tau < sigma < tau",
    *sizes("n"),
    "forall i: -1 <= x(i) <= 1",
    "s = sum(x(i), i, 1, n)",
]
_EXTREMES = "(n - s)/2*log(tau - sigma) + (n + s)/2*log(tau + sigma)"

product_of_affine_terms = [
    claim(
        "lemma-52/one-factor",
        states="log(tau + sigma*x) >= (1 - x)/2*log(tau - sigma) + (1 + x)/2*log(tau + sigma)",
        given=["-tau < sigma < tau", "-1 <= x <= 1"],
        proof=by("lemma-51/weak", a="2*sigma/(tau - sigma)", x="(1 + x)/2"),
    ),
    claim(
        "lemma-52",
        title="A product between its extremes",
        states="product(tau + sigma*x(i), i, 1, n) >= "
        "(tau - sigma)^((n - s)/2)*(tau + sigma)^((n + s)/2)",
        given=_AFFINE,
        proof=[
            have(
                "forall i: log(tau + sigma*x(i)) >= "
                "(1 - x(i))/2*log(tau - sigma) + (1 + x(i))/2*log(tau + sigma)",
                by("lemma-52/one-factor", x="x(i)"),
            ),
            chain(
                "product(tau + sigma*x(i), i, 1, n)",
                "= exp(sum(log(tau + sigma*x(i)), i, 1, n))",
                f">= exp({_EXTREMES})",
                "= (tau - sigma)^((n - s)/2)*(tau + sigma)^((n + s)/2)",
            ),
        ],
    ),
]

_BOTH = "sum(log(1 - rho(i)^2) + log(1 + rho(i)^2), i, 1, D)"
_WEIGHTED = "sum(rho(i)^2*log(1 - rho(i)^2), i, 1, D)"

second_order = [
    claim(
        "lemma-53",
        title="The second-order term of the information",
        states=f"-{_BOTH} <= {_WEIGHTED} <= rho_max^2*I",
        given=[FEATURES, INFORMATION, LARGEST],
        fails_at={"D": 1, "rho": "1/2", "rho_max": "1/2"},
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISPRINT,
            r"The middle term lacks its minus sign, and both sums lack a factor \(1/2\). The "
            r"proofs "
            "of Lemmas 17 and 19 quote the right form, which holds. One step of the printed proof "
            r"also fails, as it takes \(x^{2k+1} \ge x^{2k}\); Lemma 51 replaces it.",
            correction="lemma-53/corrected",
            failing_step="lemma-53/step",
            affects=["lemma-17", "lemma-19"],
        ),
    ),
    claim(
        "lemma-53/step",
        states="x^(2*k)/(2*k - 1) + x^(2*k + 1)/(2*k) >= x^(2*k)*(1/(2*k - 1) + 1/(2*k))",
        given=["0 <= x <= 1", "k in integers", "k >= 1"],
        fails_at={"x": "1/2", "k": 1},
        on_record="refuted",
    ),
    claim(
        "lemma-53/corrected",
        states=f"-{_BOTH}/2 <= -{_WEIGHTED}/2 <= rho_max^2*I",
        given=[FEATURES, INFORMATION, LARGEST],
        proof=[
            have(f"-{_WEIGHTED}/2 <= rho_max^2*I"),
            have(
                "forall i: log(1 - rho(i)^2) + log(1 + rho(i)^2) >= rho(i)^2*log(1 - rho(i)^2)",
                by("lemma-51/weak", a="-rho(i)^2", x="rho(i)^2"),
            ),
            have(f"-{_BOTH}/2 <= -{_WEIGHTED}/2"),
        ],
    ),
]
