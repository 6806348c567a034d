"""Lemmas 47 and 48, which join the two stages of Algorithm 1, and Theorem 6.2.1."""

from functools import reduce

import numpy as np

from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.library.graphs import EDGE_LAW
from ...claims.methods import for_each
from ...claims.proofs.steps import by, have, let, words
from ...definitions.graph_enumeration import edges_to_anchors
from .notation import BY_DEGREE, LAWS, NOISES, first_gaps, staircase, vanishes, whole


def _independent(chance: str) -> str:
    return f"product(product({chance}, j, 1, h), i, 1, 2)"


anchors_ignore_a_pair = claim(
    "lemma-47",
    title="Anchors that ignore two vertices are independent of them",
    states=[
        f"P_first[] = {_independent('q(x(i, j), 1) + q(x(i, j), 0)')}",
        f"P_second[] = {_independent('q(1, y(i, j)) + q(0, y(i, j))')}",
        f"P_both[] = {_independent('q(x(i, j), y(i, j))')}",
    ],
    given=[
        *(EDGE_LAW, "p11 > 0", whole("h", 1), whole("n", "h + 2")),
        *(f"forall i, j: {x}(i, j) = 0 or {x}(i, j) = 1" for x in "xy"),
    ],
    let=[
        "q(a, b) = a*b*p11 + a*(1 - b)*p10 + (1 - a)*b*p01 + (1 - a)*(1 - b)*(1 - p11 - p10 - p01)"
    ],
    reading=r"There are \(h\) vertices outside \(U\), and their ties in degree are broken by their "
    r"numbers. With \(p_{11} > 0\) the two lists may agree.",
    on_record="argued",
    proof=words(
        r"The pairs outside \(U\) fix both lists. Given all of those pairs, the ones from \(U\) to "
        r"the other vertices are still independent, each with the law \(\vec p\). A list picks "
        r"\(2h\) of them, and lists that agree pick the same ones. These laws do not depend on the "
        r"pairs outside \(U\), so they hold outright, and given that the lists agree.",
        "Conditioning on the pairs outside U",
    ),
)


@claim(
    "lemma-47/enumeration",
    "The three laws of Lemma 47 are those found by summing over every pair of graphs.",
    on_record="checked",
)
def anchors_enumerated() -> Evidence:
    def independent(case: tuple[int, int, list[list[int]]]) -> bool:
        size, count, odds = case[0], case[1], np.array(case[2])
        found = edges_to_anchors(size, count, odds)
        in_a, in_b = (tuple(range(first, found.ndim, 2)) for first in (1, 2))
        laws = [
            (found[1], odds),
            (found.sum(axis=(0, *in_b)), odds.sum(axis=1)),
            (found.sum(axis=(0, *in_a)), odds.sum(axis=0)),
        ]
        powers = [(joint, reduce(np.multiply.outer, [one] * 2 * count)) for joint, one in laws]
        return all(np.array_equal(u * v.sum(), v * u.sum()) and u.any() for u, v in powers)

    return for_each(
        [(4, 2, [[1, 3], [5, 2]]), (5, 1, [[1, 3], [5, 2]]), (5, 2, [[7, 2], [1, 4]])],
        independent,
        scope="every pair of graphs on 4 and 5 vertices, with 1 or 2 anchors",
        name="(n, h, odds)",
    )


_WITHOUT = "deg[g(u, v), n, {0}] - g({0}, a) - g({0}, b)"
_ENTRIES = "forall u, v: 0 <= g(u, v) <= 1"
_SEPARATED = first_gaps("h") + " > 2"

two_edges = claim(
    "lemma-48/two-edges",
    states="high - s - t > low - v - w",
    given=["high - next > 2", "next >= low", "s <= 1", "t <= 1", "0 <= v", "0 <= w"],
)

anchors_are_stable = claim(
    "lemma-48",
    title="Well-separated anchors survive the removal of two vertices",
    states=f"{_WITHOUT.format('x')} > {_WITHOUT.format('y')}",
    given=[
        *(BY_DEGREE, _SEPARATED, "h < a < b <= n", "a in integers and b in integers"),
        *(whole("x", 1), "x <= h", whole("y", "x + 1"), "y <= n"),
        _ENTRIES,
    ],
    reading="The vertices are numbered by degree, so that the anchors are 1 to \\(h\\). The "
    r"two sides are the degrees, without \(U = \{a, b\}\), of an anchor \(x\) and of any later "
    r"vertex \(y\). That all of these keep their order is what \(\vec w = \vec w^U\) means. The "
    r"graph \(g\) is either of the two.",
    samples={
        **{"g": [staircase(4)], "n": ["16", "20"]},
        **{"h": ["1", "2"], "a": ["3", "9"], "b": ["10", "13"], "x": ["1", "h"]},
    },
    proof=[
        have("deg[g(u, v), n, x] - deg[g(u, v), n, x + 1] > 2", by(_SEPARATED, i="x")),
        have("deg[g(u, v), n, x + 1] >= deg[g(u, v), n, y]", by(BY_DEGREE[1], i="x + 1", j="y")),
        *(have(f"g(x, {w}) <= 1", by(_ENTRIES, u="x", v=w)) for w in "ab"),
        *(have(f"0 <= g(y, {w})", by(_ENTRIES, u="y", v=w)) for w in "ab"),
        by("lemma-48/two-edges", next="deg[g(u, v), n, x + 1]"),
    ],
)

_LAWS = [
    *(NOISES, vanishes("p11(n)"), vanishes("log(n)^(7/5)/(n^(1/5)*p11(n))")),
    *("forall n: n >= 2 implies p11(n) > 0", vanishes("(p01(n) + p10(n))*log(n)^6/p11(n)^5")),
]
_FEW_ANCHORS = "forall n: n >= 3 implies h(n) <= C*log(n)/p11(n)"
_RECOVERS = vanishes(f"P_misaligned[n, h(n), {LAWS}]")
_SLOWLY = {"p11": "log(n)^(-1/4)", "p10": "n -> 0", "p01": "n -> 0"}

recovery_as_printed = claim(
    "theorem-6.2.1",
    title="Algorithm 1 aligns correlated graphs",
    states=_RECOVERS,
    given=[_LAWS, "limit(h(n)*p11(n) - log(n), n, inf) = inf", _FEW_ANCHORS],
    reading=r"\(C\) is the constant in \(h \le O(\log n/p_{11})\).",
    fails_at={**_SLOWLY, "h": "log(n)^(5/4) + log(n)^(1/2)", "C": 2},
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.FALSE,
        r"The proof takes \(\rho^2 = 2p_{11}(1 - O(1/\log n))\), but without noise "
        r"\(\rho^2 = 2p_{11}(1 - p_{11})\), and \(p_{11}\) may fall more slowly. With "
        r"\(p_{11} \sim (\log n)^{-1/4}\) and \(h = (\log n + \log^{1/4} n)/p_{11}\), some two "
        r"vertices share a signature with probability \(1 - o(1)\). The printed proof stands "
        r"for \(p_{11} = O(1/\log n)\), which leaves Figure 6.4 as it is. Otherwise Remark 2's "
        r"\(h\) serves, and is larger only by a factor \(1 + o(1)\).",
        correction="theorem-6.2.1/corrected",
        failing_step="theorem-6.2.1/step",
    ),
    proof=[
        let(
            "H(t) = t^5 + t^2",
            "load(t) = t^4 + t^3*log(1/t) + (H(t) - t^3)*log(1 - 1/t)",
            "entropy(t) = -t^3*log(t^3/H(t)) - (H(t) - t^3)*log(1 - t^3/H(t))",
        ),
        have("limit(load(t)/(t^3*log(t)), t, inf) = -1"),
        have("limit((entropy(t) - log(H(t) + 1) + 2*load(t) - log(32))/t^2, t, inf) = 4/3"),
        words(
            r"Take \(n = e^{t^4}\) for a whole \(t\), so that \(p_{11} = 1/t\) and \(h = H(t)\). "
            r"Fix any \(h\) vertices as anchors, and a signature with \(t^3\) ones and the "
            r"probability \(\pi\). Then load is \(\log(n\pi)\), and \(n\pi \to 0\). So exactly two "
            r"other vertices have that signature with probability at least \((n\pi)^2/32\). By the "
            r"entropy bound there are at least \(e^{\mathrm{entropy}}/(h + 1)\) such signatures, "
            r"so these probabilities add up to a \(\lambda > e^{t^2}\). By Mallows's inequality "
            r"for multinomial counts, no signature is shared with probability at most "
            r"\(e^{-\lambda}\). That holds for some set of anchors with probability at most "
            r"\(n^h e^{-\lambda} \to 0\). Two equal signatures tie, and are then wrong at least "
            "half of the time.",
            "Counting shared signatures",
        ),
    ],
)

recovery_step = claim(
    "theorem-6.2.1/step",
    states=f"1 - signature_exponent({LAWS})/(2*p11(n)) = O(1/log(n)) as n -> inf",
    given=_LAWS,
    fails_at=_SLOWLY,
    on_record="refuted",
)

room = claim(
    "theorem-6.2.1/room",
    r"With \(L = \log n\) and the noise \(x\), the two ratios in the condition of Theorem 6.3.2 "
    "are those in the hypotheses of Theorem 6.2.1.",
    states=["L^2/W = C^4*L^7/(n*p^5)", "n*x*L/W = C^4*x*L^6/p^5"],
    given=["n > 0", "p > 0", "C > 0", "L > 0"],
    let=["h = C*L/p", "W = n*p/(h^4*L)"],
)

recovery = claim(
    "theorem-6.2.1/corrected",
    r"This is the printed range of \(h\) if \(p_{11} = O(1/\log n)\), since "
    r"\(\rho^2 = 2p_{11}(1 - O(p_{11}))\).",
    states=_RECOVERS,
    given=[_LAWS, f"limit(h(n)*signature_exponent({LAWS}) - 2*log(n), n, inf) = inf", _FEW_ANCHORS],
    on_record="cited",
    uses=["theorem-6.3.2", "theorem-6.2.1/room", "lemma-47", "lemma-48", "remark-2"],
    proof=[
        have("limit((signature_exponent(t, t^5, t^5) - 2*t)/t^2, t, 0+) = -2"),
        words(
            r"So \(h\) is in the range of Theorem 6.3.2, and the anchors are right and well "
            "separated. By Lemmas 48 and 47, Lemma 45 then bounds the confusion of each other "
            "pair, and the sum is that of Remark 2.",
            "The union bound over both stages",
        ),
    ],
)
