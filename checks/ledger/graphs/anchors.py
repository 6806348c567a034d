"""Theorems 6.3.1 and 6.3.2: the first stage of Algorithm 1, which pairs the highest degrees."""

from dataclasses import replace

from sympy import Ge, Rational, limit, log, oo, sqrt, symbols

from ....theory.graphs.degree_separation import anchor_failure, degree_gap, max_degree_tail
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, by_theorem, cited, holds, identity, refutation
from .notation import LAW, p

t = symbols("t", positive=True)
sigma, noise, width, share, log_h, gain = symbols("sigma N W tau L mu", real=True)

_GAPS = (
    r"with probability \(1 - o(1)\) each of the first \(h\) gaps between the degrees of "
    r"\(ER(n; p)\) is at least \(\frac{c}{h^2}\sqrt{np(1 - p)/\log n}\)."
)


@claim(
    "theorem-6.3.1",
    rf"If \(h = o(n)\) and \(0 < c = o(1)\), then {_GAPS}",
    title="The gaps between the highest degrees",
    on_record="refuted",
    uses=["lemma-44"],
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"Any positive gap makes the first \(h + 1\) degrees distinct, and there is no room for "
        r"that when \(h\) exceeds the largest degree. So \(h = o(n)\) is not enough. This "
        "concerns the statement as quoted here, not the book. Theorem 6.3.2 uses it only for "
        r"\(h \to \infty\) with \(h^4 = o(np(1 - p)/\log n)\).",
        correction="theorem-6.3.1/corrected",
        affects=["theorem-6.3.2", "theorem-6.2.1"],
    ),
)
def gaps_as_printed() -> Evidence:
    size, density, count = t**4, t**-2, t**3
    reach = 4 * density * (size - 1)
    found = refutation(
        identity(
            limit(max_degree_tail(size, density, 3), t, oo),
            0,
            because=r"Take \(n = t^4\), \(p = t^{-2}\) and \(h = t^3\). The chance that a degree "
            "reaches four times the mean has the limit 0.",
        ),
        by_theorem(
            "Pigeonhole principle", r"\(h + 1\) distinct degrees include one of \(h\) or more."
        ),
        holds(
            Ge(limit(reach / count, t, oo), 1, evaluate=False),
            because=r"So the limit of \(4(n - 1)p/h\) would be at least 1.",
        ),
    )
    return replace(found, witness={"n": "t^4", "p": "1/t^2", "h": "t^3", "c": "1/t", "t": "oo"})


@claim(
    "theorem-6.3.1/corrected",
    rf"If \(h \to \infty\), \(h^4 = o(np(1 - p)/\log n)\) and \(0 < c = o(1)\), then {_GAPS}",
    on_record="cited",
)
def gaps_between_degrees() -> Evidence:
    return cited(
        "The dissertation takes this from B. Bollobás, Random Graphs (2001), Theorem 3.15. We "
        "have not compared the book, and the range of h is ours: it is the one in which the "
        "stated gap can exceed 1, and all that Theorem 6.3.2 needs."
    )


@claim(
    "theorem-6.3.2",
    r"If \(\max(\log^2 h,\ n(p_{01} + p_{10})\log h) = o(np_{11}^2/(p_{1*} h^4 \log n))\), then "
    r"with probability \(1 - o(1)\) the two graphs have the same \(h\) highest-degree vertices, "
    r"in the same order, and in both the first \(h\) gaps between degrees exceed 2.",
    title="Anchor alignment",
    hypotheses=[r"\(p_{00} = 1 - o(1)\)", r"\(\omega(\log n) \le h \le o(n)\)"],
    on_record="cited",
    uses=["theorem-6.3.2/reduction", "theorem-6.3.1/corrected"],
)
def anchors_align() -> Evidence:
    return argument(
        holds(
            LAW.p11**2 / LAW.density_a <= 2 * LAW.density_a * (1 - LAW.density_a),
            [LAW.p11 > 0, LAW.p10 >= 0, LAW.density_a <= Rational(1, 2)],
            because=r"The hypothesis puts \(2h\) in the range of the corrected Theorem 6.3.1, as",
        )
    )


@claim(
    "theorem-6.3.2/reduction",
    r"Under the hypotheses of Theorem 6.3.2 there is a \(c = o(1)\) for which its conclusion "
    r"follows, if with probability \(1 - o(1)\) the first \(2h\) gaps between the degrees of "
    r"\(G_a\) are at least \(\frac{c}{4h^2}\sqrt{np_{1*}p_{0*}/\log n}\).",
    uses=["corollary-43/corrected", "lemma-44"],
    on_record="argued",
)
def anchors_from_gaps() -> Evidence:
    small = [log_h >= 1, log_h <= share * width, noise >= 0, noise * log_h <= share**2 * width**2]
    sparse = [*LAW.conditions, LAW.density_a > 0, LAW.density_a <= Rational(1, 2)]
    return argument(
        holds(
            2 * LAW.density_a * LAW.loss + LAW.gain <= 2 * (LAW.p10 + LAW.p01),
            sparse,
            because=r"Write \(L = \log h\), \(N = n(p_{01} + p_{10})\), "
            r"\(\sigma = p_{11}/p_{1*}\) and \(W^2 = np_{1*}\sigma^2/(h^4\log n)\). The hypothesis "
            r"is \(\max(L^2, NL) \le \tau^2 W^2\) with \(\tau \to 0\). By Lemma 44, "
            r"\(\Delta(G_a) \le 2np_{1*}\), and so \(\varphi \le 2N\):",
        ),
        holds(
            sigma - gain >= sigma / 2,
            [
                sigma > 0,
                sigma <= 1,
                share > 0,
                share <= Rational(1, 2),
                gain <= 2 * (share * sigma) ** 2,
            ],
            because=r"It also gives \(p_{01} \le \tau^2\sigma^2\), so that with "
            r"\(\mu = p_{01}/p_{0*}\), \(1 - \varepsilon = \sigma - \mu\) is large enough:",
        ),
        holds(
            degree_gap(2, 2 * log_h, 2 * noise, Rational(1, 2)) <= 16 * share * width,
            [*small, share > 0],
            because=r"Corollary 43 with \(k = 2\), \(\eta = 2L\) and \(s = 2h\), which "
            r"\(h = \omega(\log n)\) allows, asks for gaps of \(1/\sigma\) times the left side:",
        ),
        holds(
            128 * share * width * sqrt(1 - p) / 4 >= 16 * share * width,
            [share > 0, width > 0, p >= 0, p <= Rational(1, 2)],
            because=r"The gaps for \(c = 128\tau\) are as wide, at the density \(p = p_{1*}\).",
        ),
        identity(
            limit(anchor_failure(t, 2 * log(t)), t, oo),
            0,
            because="The corollary's failure probability has the limit 0.",
        ),
    )
