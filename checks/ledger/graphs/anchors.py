"""Corollary 43 and Theorems 6.3.1 and 6.3.2: the first stage of Algorithm 1."""

from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.methods import cited
from ...claims.proofs.steps import by, chain, have, words
from .degrees import PRINTED_GAP, SHARP_GAP
from .notation import (
    BY_DEGREE,
    BY_RATES,
    LAWS,
    LIGHT_NOISE,
    NOISE,
    NOISES,
    first_gaps,
    staircase,
    vanishes,
    whole,
)

_SEQUENCE = [
    *(LIGHT_NOISE, BY_DEGREE, whole("h", 1), "h <= n", "s in integers", "k >= 0", "eta > 0"),
    *("h + log(n/h)/eta + 1 <= s < n", "phi = deg[g(u, v), n, 1]*loss + n*gain"),
]
_SAMPLES = {
    **{"loss": ["0", "1/128"], "gain": ["0", "1/128"], "k": ["0", "1"]},
    **{"g": [staircase(9)], "n": ["48"]},
    **{"h": ["1"], "s": ["4"], "eta": ["2"]},
}
_GAPS = first_gaps("s")
_KEPT = "1 - P_reordered[] >= (1 - (2*h + 1)*exp(-eta))/(1 - exp(-eta))"
_THREATS = "(h - 1)*exp(-eta) + exp(-eta)/(1 - exp(-eta)) + n*exp(-eta*(log(n/h)/eta + 1))"

farther = claim(
    "corollary-43/farther",
    r"Vertices \(j\) places apart meet Lemma 41 with \(j\eta\) in place of \(\eta\).",
    states="degree_gap(k, j*eta, phi, epsilon) <= j*degree_gap(k, eta, phi, epsilon)",
    given=["j >= 1", "k >= 0", "eta > 0", "phi >= 0", "epsilon < 1"],
)

threats = claim(
    "corollary-43/sum",
    states=[
        f"{_THREATS} <= anchor_failure(h, eta)",
        "1 - anchor_failure(h, eta) = (1 - (2*h + 1)*exp(-eta))/(1 - exp(-eta))",
    ],
    given=["h >= 1", "n > 0", "eta > 0"],
)

anchors_keep_order = claim(
    "corollary-43/corrected",
    states=_KEPT,
    given=[_SEQUENCE, f"{_GAPS} >= {SHARP_GAP}"],
    samples=_SAMPLES,
    uses=["lemma-41/corrected", "corollary-43/farther"],
    on_record="argued",
    proof=[
        have(
            f"P_reordered[] <= {_THREATS}",
            words(
                r"Apply Lemma 41 to the \(h - 1\) pairs of consecutive anchors, and to the last "
                r"anchor with each later vertex. One that is \(j\) places later has \(j\eta\) for "
                r"\(\eta\), up to \(j = s + 1 - h\). That gives a geometric series, and then at "
                r"most \(n\) equal terms.",
                "The union bound over pairs of ranks",
            ),
        ),
        chain(
            "1 - P_reordered[]",
            f">= 1 - ({_THREATS})",
            (">= 1 - anchor_failure(h, eta)", by("corollary-43/sum", h="h", n="n", eta="eta")),
            "= (1 - (2*h + 1)*exp(-eta))/(1 - exp(-eta))",
        ),
    ],
)

anchors_as_printed = claim(
    "corollary-43",
    title="Well-separated anchors keep their order",
    states=_KEPT,
    given=[_SEQUENCE, f"{_GAPS} >= {PRINTED_GAP}"],
    reading=BY_RATES
    + r" The graph \(G_a\) is given, with its vertices numbered by degree. As a separation, \(k\) "
    r"is not negative, and \(s < n\), so that there are \(s\) gaps.",
    samples=_SAMPLES,
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        r"The proof ends at a failure probability of \((2h + 1)e^{-\eta}/(1 - e^{-\eta})\), which "
        r"is more than the statement allows; perhaps its leading 1 was meant to stand before the "
        r"fraction. It holds on either reading, because \(h\) anchors make only \(h - 1\) "
        "consecutive pairs.",
        correction="corollary-43/corrected",
        affects=["theorem-6.3.2", "theorem-6.2.1"],
        failing_step="corollary-43/step",
    ),
    on_record="argued",
    uses=["corollary-43/corrected", "lemma-41/narrower"],
    proof=words("The corrected statement asks for narrower gaps.", "The printed gap is wider"),
)

anchors_step = claim(
    "corollary-43/step",
    states="1 - (2*h + 1)*exp(-eta)/(1 - exp(-eta)) >= (1 - (2*h + 1)*exp(-eta))/(1 - exp(-eta))",
    given=["h >= 1", "eta > 0"],
    fails_at={"h": 10, "eta": 5},
    on_record="refuted",
)

_SEPARATED = vanishes("P_crowded[n, p(n), h(n), c(n)/h(n)^2*sqrt(n*p(n)*(1 - p(n))/log(n))]")
_ONE_GRAPH = [
    "forall n: n >= 2 implies 0 < p(n) < 1 and h(n) >= 1 and c(n) > 0",
    vanishes("c(n)"),
    vanishes("h(n)/n"),
]

gaps_as_printed = claim(
    "theorem-6.3.1",
    title="The gaps between the highest degrees",
    states=_SEPARATED,
    given=_ONE_GRAPH,
    reading=r"The density lies strictly between 0 and 1, and \(h \ge 1\).",
    fails_at={"p": "n^(-1/2)", "h": "n^(3/4)", "c": "1/n"},
    on_record="refuted",
    uses=["lemma-44/a"],
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"Any positive gap makes the first \(h + 1\) degrees distinct, and there is no room for "
        r"that when \(h\) exceeds the largest degree. So \(h = o(n)\) is not enough. This "
        "concerns the statement as quoted here, not the book. Theorem 6.3.2 uses it only for "
        r"\(h \to \infty\) with \(h^4 = o(np(1 - p)/\log n)\).",
        correction="theorem-6.3.1/corrected",
        affects=["theorem-6.3.2", "theorem-6.2.1"],
    ),
    proof=[
        have("limit(max_degree_tail(n, n^(-1/2), 3), n, inf) = 0"),
        have("limit(4*n^(-1/2)*n/n^(3/4), n, inf) = 0"),
        words(
            r"So by Lemma 44 all degrees are below \(4pn\), and that is below \(h\), with a "
            r"probability that tends to 1. Then two of the first \(h + 1\) degrees are equal.",
            "The pigeonhole principle",
        ),
    ],
)

gaps_between_degrees = claim(
    "theorem-6.3.1/corrected",
    states=_SEPARATED,
    given=[_ONE_GRAPH, vanishes("1/h(n)"), vanishes("h(n)^4*log(n)/(n*p(n)*(1 - p(n)))")],
    on_record="cited",
    proof=[
        cited(
            "The dissertation takes this from B. Bollobás, Random Graphs (2001), Theorem 3.15. We "
            "have not compared the book, and the range of h is ours: it is the one in which the "
            "stated gap can exceed 1, and all that Theorem 6.3.2 needs."
        )
    ],
)

_RATIO = [
    "p(n) = p11(n) + p10(n)",
    "W(n) = sqrt(n*p11(n)^2/(p(n)*h(n)^4*log(n)))",
    "tau(n) = max(log(h(n)), sqrt(n*(p01(n) + p10(n))*log(h(n))))/W(n)",
]
_ANCHORED = vanishes(f"P_unanchored[n, h(n), {LAWS}]")
_SPARSE = [
    *(NOISES, "forall n: p11(n) > 0 and h(n) >= 1", vanishes("p(n) + p01(n)")),
    *(vanishes("log(n)/h(n)"), vanishes("h(n)/n"), vanishes("tau(n)")),
]

anchors_from_gaps = claim(
    "theorem-6.3.2/reduction",
    r"Theorem 6.3.2 follows from gaps between the degrees of \(G_a\) alone.",
    states=_ANCHORED,
    given=[
        _SPARSE,
        vanishes("P_crowded[n, p(n), 2*h(n), 32*tau(n)/h(n)^2*sqrt(n*p(n)*(1 - p(n))/log(n))]"),
    ],
    let=_RATIO,
    uses=["corollary-43/corrected", "lemma-44/b", "theorem-6.3.2/noise", "theorem-6.3.2/gap"],
    on_record="argued",
    proof=[
        have("limit(anchor_failure(t, 2*log(t)), t, inf) = 0"),
        words(
            r"Take \(k = 2\), \(\eta = 2\log h\) and \(s = 2h\) in Corollary 43, which "
            r"\(h = \omega(\log n)\) allows. By Lemma 44, \(\Delta(G_a) \le 2np\), so that "
            r"\(\varphi \le 2N\) for \(N = n(p_{01} + p_{10})\). With \(\sigma = p_{11}/p\), the "
            r"hypothesis gives \(p_{01} \le \tau^2\sigma^2\), and so "
            r"\(1 - \varepsilon \ge \sigma/2\). Then the corollary asks for gaps of "
            r"\(16\tau W/\sigma\) at most, which \(G_a\) has.",
            "Corollary 43, for large n",
        ),
    ],
)

sparse_noise = claim(
    "theorem-6.3.2/noise",
    states="2*(p11 + p10)*loss + gain <= 2*(p10 + p01)",
    given=[NOISE, "p11 + p10 <= 1/2"],
)

gap_needed = claim(
    "theorem-6.3.2/gap",
    states="degree_gap(2, 2*L, 2*N, 1/2) <= 16*tau*W",
    given=["1 <= L <= tau*W", "N >= 0", "N*L <= tau^2*W^2", "tau > 0"],
)

in_range = claim(
    "theorem-6.3.2/range",
    states="p11^2/p <= 2*p*(1 - p)",
    given=["0 < p11 <= p <= 1/2"],
)

anchors_align = claim(
    "theorem-6.3.2",
    title="Anchor alignment",
    states=_ANCHORED,
    given=_SPARSE,
    let=_RATIO,
    uses=["theorem-6.3.2/reduction", "theorem-6.3.1/corrected", "theorem-6.3.2/range"],
    on_record="cited",
    proof=words(
        r"As \(W \to \infty\), the corrected Theorem 6.3.1 applies to \(2h\), with "
        r"\(c = 128\tau\). It gives the gaps that the reduction needs.",
        "Theorem 6.3.1, for twice the anchors",
    ),
)
