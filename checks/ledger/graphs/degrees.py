"""Lemmas 41 and 42: how far noise moves the gap between two degrees."""

from functools import reduce

from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.proofs.steps import by, chain, have, let
from .notation import BY_RATES, LIGHT_NOISE, RATES, same, whole

_DEGREES = ["0 <= d_u <= n - 2", "0 <= d_v <= n - 2"]
_NEITHER = "n - 2 - d_u - d_v + common >= 0"
_NEIGHBOURS = [
    *("n in integers", "d_u in integers", "d_v in integers", *_DEGREES),
    *(whole("common"), "common <= d_u", "common <= d_v", _NEITHER),
]
# x is 1 if u and v are joined in the first graph, so that their degrees are d_u + x and d_v + x.
_PHI = "phi = (d_u + x)*loss + (n - 1 - d_v - x)*gain"
# So many other vertices are joined there to both, to u alone, to v alone and to neither.
_COUNTS = ["d_u = common + n10", "d_v = common + n01", "n = 2 + common + n10 + n01 + n00", _PHI]
_KINDS = [whole(count) for count in ("common", "n10", "n01", "n00")]
_PAIR = [
    *(LIGHT_NOISE, _KINDS),
    *("x in integers", "0 <= x <= 1", "d_u > d_v", "eta > 0"),
]
_MEANS = ["r = d_u*loss + (n - 2 - d_v)*gain", "surplus = (d_u - d_v)*(1 - loss - gain) - k"]
_SAMPLES = {
    **{"loss": ["0", "1/32", "1/8"], "gain": ["0", "1/64", "1/8"]},
    **{"common": ["0", "2"], "n10": ["6", "14"], "n01": ["0", "2"], "n00": ["0", "8"]},
    **{"eta": ["1/4", "1", "2"], "x": ["0", "1"]},
}
_FUNCTION = "degree_generating_function(z, n, d_u, d_v, loss, gain)"
_GAP_CLOSES = "Pr[gap_b[] <= k] <= exp(-eta)"
_GIVEN_GRAPH = r"The probability is given all of \(G_a\), which fixes the degrees there."

PRINTED_GAP = "(k + 4*max(eta, sqrt(phi*eta)))/(1 - loss - gain)"
SHARP_GAP = "degree_gap(k, eta, phi, loss + gain)"

_BASES = [
    *("A = 1 + loss*(z - 1)", "B = 1 + gain*(z - 1)"),
    *("C = 1 + loss*(1/z - 1)", "D = 1 + gain*(1/z - 1)"),
]
_POSITIVE = " and ".join(f"{base} > 0" for base in "ABCD")
_FACTORS = "z^(d_u - d_v)*A^d_v*B^(n - 2 - d_u)*C^d_u*D^(n - 2 - d_v)"
_BY_KIND = (
    "(A*C)^common*(z*C*D)^(d_u - common)*(A*B/z)^(d_v - common)*(B*D)^(n - 2 - d_u - d_v + common)"
)
_POWERS = [
    *zip("zABCD", ("d_u - d_v - k", "d_v", "n - 2 - d_u", "d_u", "n - 2 - d_v"), strict=True)
]
_EXPONENTIAL = "exp((r + surplus)*(z - 1) + r*(1/z - 1))"
_PHI_IS_ENOUGH = have(
    "0 <= r <= phi and 0 <= phi", by("lemma-41/phi", **same("x d_u d_v n loss gain"))
)

factors = claim("lemma-42/factors", states=f"{_BY_KIND} = {_FACTORS}", given=["z > 0", _POSITIVE])

degree_function = claim(
    "lemma-42",
    title="The generating function of a gap in degrees",
    states=f"E[z^gap_b[]] = {_FUNCTION}",
    given=[_NEIGHBOURS, RATES, "z > 0"],
    reading="Two of the exponents are the complementary degrees, whose bars our copy of the text "
    r"has lost: the proof of Lemma 41 computes with them. The mean is given all of \(G_a\), and "
    "depends only on the two degrees.",
    samples={"d_u": ["1", "3"], "d_v": ["1", "2"], "common": ["0", "1"], "n": ["7", "9"]},
    proof=[
        let(*_BASES),
        chain(
            "E[z^gap_b[]]",
            (
                f"= {_BY_KIND}",
                by("independent-noise", M11="A*C", M10="z*C*D", M01="A*B/z", M00="B*D"),
            ),
            (f"= {_FACTORS}", by("lemma-42/factors", **same("A B C D"))),
            f"= {_FUNCTION}",
        ),
    ],
)


def _product(count: int) -> str:
    return _nested("*", [f"{base}^({power})" for base, power in _POWERS[:count]])


def _exponential(count: int) -> str:
    terms = [f"({power})*({base} - 1)" for base, power in _POWERS[:count]]
    return f"exp({_nested('+', terms)})"


def _nested(operation: str, terms: list[str]) -> str:
    """Bracketed from the left, which is the form that each further factor extends."""
    return reduce(lambda first, last: f"({first}) {operation} {last}", terms)


next_factor = claim(
    "lemma-41/next-factor",
    states="P*x^m <= exp(s + m*(x - 1))",
    given=["P <= exp(s)", "x > 0", "m >= 0"],
    proof=chain("P*x^m", "<= exp(s)*x^m", "<= exp(s + m*(x - 1))"),
)

each_factor = claim(
    "lemma-41/factors",
    states=f"{_FACTORS}/z^k <= {_exponential(5)}",
    given=["z > 0", _POSITIVE, _DEGREES, "k <= d_u - d_v"],
    proof=[
        have(f"{_product(1)} <= {_exponential(1)}", "lemma-41/power"),
        *(have(f"{_product(i)} <= {_exponential(i)}", "lemma-41/next-factor") for i in range(2, 6)),
        chain(f"{_FACTORS}/z^k", f"= {_product(5)}", f"<= {_exponential(5)}"),
    ],
)

function_bound = claim(
    "lemma-41/exponential",
    title="Inequality (6.4)",
    states=f"{_FUNCTION}/z^k <= {_EXPONENTIAL}",
    given=[RATES, "z > 0", _DEGREES, "k <= d_u - d_v"],
    let=_MEANS,
    proof=[
        let(*_BASES),
        chain(
            f"{_FUNCTION}/z^k",
            f"= {_FACTORS}/z^k",
            (f"<= {_exponential(5)}", by("lemma-41/factors", **same("A B C D"))),
            f"= {_EXPONENTIAL}",
        ),
    ],
)

ahead = claim(
    "lemma-41/ahead", states="k <= d_u - d_v", given=[RATES, "d_u > d_v", "surplus > 0"], let=_MEANS
)

gap_tail = claim(
    "lemma-41/tail",
    states="Pr[gap_b[] <= k] <= exp(-degree_exponent(surplus, r))",
    given=[_NEIGHBOURS, RATES, "d_u > d_v", "surplus > 0"],
    let=_MEANS,
    proof=[
        have("k <= d_u - d_v", by("lemma-41/ahead", **same("k d_u d_v"))),
        have(
            f"forall z: 0 < z <= 1 implies Pr[gap_b[] <= k] <= {_EXPONENTIAL}",
            have(f"E[z^gap_b[]] = {_FUNCTION}", "lemma-42"),
            chain(
                "Pr[gap_b[] <= k]",
                ("<= E[z^gap_b[]]/z^k", "lemma-41/chernoff"),
                f"= {_FUNCTION}/z^k",
                (f"<= {_EXPONENTIAL}", "lemma-41/exponential"),
            ),
        ),
        by("probability", A="gap_b[] <= k"),
        by("lemma-41/optimum", P="Pr[gap_b[] <= k]", a="r + surplus", b="r"),
    ],
)

counts = claim("lemma-41/counts", states=_NEITHER, given="n00 >= 0", let=_COUNTS)

mean_loss = claim(
    "lemma-41/phi",
    states="0 <= r <= phi and 0 <= phi",
    given=[RATES, _DEGREES, "0 <= x <= 1"],
    proof=[have("0 <= r"), have("r <= phi"), have("0 <= phi", chain("0", "<= r", "<= phi"))],
    let=[_MEANS[0], _PHI],
)

enough_surplus = claim(
    "lemma-41/surplus",
    states="surplus > 0 and exp(-degree_exponent(surplus, r)) <= exp(-eta)",
    given=["eta > 0", "0 <= r <= phi", "surplus >= eta + 2*sqrt(phi*eta)"],
)

least_gap = claim(
    "lemma-41/least-gap",
    states="alpha*(1 - loss - gain) - k >= eta + 2*sqrt(phi*eta)",
    given=["eta > 0", "0 <= phi", "loss + gain < 1", f"alpha >= {SHARP_GAP}"],
)

gap_survives = claim(
    "lemma-41/corrected",
    states=_GAP_CLOSES,
    given=[_PAIR, f"d_u - d_v >= {SHARP_GAP}"],
    let=_COUNTS,
    samples=_SAMPLES,
    proof=[
        have(_NEITHER, by("lemma-41/counts", **same("common n10 n01 n00"))),
        let(*_MEANS),
        _PHI_IS_ENOUGH,
        have(
            "surplus >= eta + 2*sqrt(phi*eta)",
            by("lemma-41/least-gap", alpha="d_u - d_v", **same("k eta phi loss gain")),
        ),
        have(
            "surplus > 0 and exp(-degree_exponent(surplus, r)) <= exp(-eta)",
            by("lemma-41/surplus", **same("surplus r eta phi")),
        ),
        chain(
            "Pr[gap_b[] <= k]",
            ("<= exp(-degree_exponent(surplus, r))", "lemma-41/tail"),
            "<= exp(-eta)",
        ),
    ],
)

exact_gap = claim(
    "lemma-41/exact-gap",
    "The corrected gap is the least at which this proof gives the exponent.",
    states="degree_exponent((1 - epsilon)*degree_gap(k, eta, phi, epsilon) - k, phi) = eta",
    given=["eta > 0", "phi >= 0", "epsilon < 1"],
)

narrower_gap = claim(
    "lemma-41/narrower",
    title="The corrected gap asks for less",
    states=f"{PRINTED_GAP} >= {SHARP_GAP}",
    given=["eta > 0", "0 <= phi", "loss + gain < 1"],
)

gap_as_printed = claim(
    "lemma-41",
    title="A gap in degrees survives noise",
    states=_GAP_CLOSES,
    given=[_PAIR, f"d_u - d_v >= {PRINTED_GAP}"],
    reading=f"{BY_RATES} {_GIVEN_GRAPH}",
    let=_COUNTS,
    samples=_SAMPLES,
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        "The last chain of the proof has a minimum and a maximum exchanged, and fails, for "
        r"example, at \(r = 100\eta\) and \(\Delta r = 40\eta\). The statement stands, and so "
        "does a sharper one.",
        correction="lemma-41/corrected",
        affects=["corollary-43", "theorem-6.3.2", "theorem-6.2.1"],
        failing_step="lemma-41/step",
    ),
    proof=[
        let(_MEANS[0]),
        _PHI_IS_ENOUGH,
        chain("d_u - d_v", f">= {PRINTED_GAP}", (f">= {SHARP_GAP}", "lemma-41/narrower")),
        "lemma-41/corrected",
    ],
)

gap_step = claim(
    "lemma-41/step",
    states="(1 + 2*sqrt(r/surplus))^2 <= 4*min(1, r/eta, sqrt(r/eta))",
    given=["eta > 0", "r > 0", "surplus >= 4*max(eta, sqrt(r*eta))"],
    fails_at={"r": 100, "eta": 1, "surplus": 40},
    on_record="refuted",
)
