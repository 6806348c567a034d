"""Lemmas 47 and 48, which join the two stages of Algorithm 1, and Theorem 6.2.1."""

from dataclasses import replace
from functools import reduce

import numpy as np
from sympy import Gt, Le, Rational, limit, log, oo, symbols

from ....theory.graphs.edge_law import EdgeLaw, correlated_edges
from ....theory.graphs.signatures import signature_exponent, signature_votes
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence, step
from ...claims.methods import argument, by_theorem, for_each, holds, identity, refutation
from ...definitions.graph_enumeration import edges_to_anchors, mean
from .notation import LAW, n, p

t = symbols("t", positive=True)
higher, lower, lost, other_lost, m, x, log_n, C = symbols("d_i d_j x_i x_j m x L C", real=True)

_HYPOTHESES = [
    r"\(\omega(n^{-1/5}\log^{7/5} n) \le p_{11} \le o(1)\)",
    r"\(p_{01} + p_{10} = o(p_{11}^5/\log^6 n)\)",
]
_RECOVERS = r"Algorithm 1 recovers the whole alignment with probability \(1 - o(1)\)"


@claim(
    "lemma-47",
    r"Pick the \(h\) anchors of each graph by their degrees without two vertices \(U\). The edges "
    r"from \(U\) to them are \(ER(2, h; p_{1*})\) in \(G_a\) and \(ER(2, h; p_{*1})\) in \(G_b\), "
    r"and jointly \(ER(2, h; \vec p)\) given that the two lists agree.",
    title="Anchors that ignore two vertices are independent of them",
    hypotheses=[r"\(h \le n - 2\)", r"ties in degree are broken without the edges at \(U\)"],
    scope="for every size, from the model's independence; only one pair's marginals are computed",
    on_record="argued",
)
def anchors_ignore_a_pair() -> Evidence:
    return argument(
        by_theorem(
            "Independence of pairs",
            r"given all the pairs outside \(U\), which fix both lists, the pairs from \(U\) to "
            r"the other vertices are still independent, each with the law \(\vec p\).",
        ),
        by_theorem(
            "Definition 9",
            r"a list holds \(h\) distinct vertices, so it picks \(2h\) distinct pairs. Lists that "
            "agree pick the same pairs in both graphs.",
        ),
        identity(
            mean(LAW, 1, lambda pair: pair[0]),
            LAW.density_a,
            because=r"Each pair is an edge of \(G_a\) with probability \(p_{1*}\),",
        ),
        identity(
            mean(LAW, 1, lambda pair: pair[1]),
            LAW.density_b,
            because=r"and of \(G_b\) with probability \(p_{*1}\).",
        ),
        by_theorem(
            "Law of total probability",
            r"these laws do not depend on the pairs outside \(U\). So they hold outright, and "
            "given any event of those pairs, such as that the lists agree.",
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


@claim(
    "lemma-48",
    r"If the first \(h\) gaps between a graph's degrees exceed 2, then removing two vertices that "
    "are not anchors leaves the list of anchors as it is.",
    title="Well-separated anchors survive the removal of two vertices",
    on_record="argued",
)
def anchors_are_stable() -> Evidence:
    return argument(
        by_theorem("Definition of a simple graph", "a vertex has at most two edges to those two."),
        holds(
            higher - lost > lower - other_lost,
            [higher > lower + 2, lost <= 2, other_lost >= 0],
            because="So each anchor stays above every vertex that it was above:",
        ),
    )


@claim(
    "theorem-6.2.1",
    rf"{_RECOVERS} for \((\log n + \omega(1))/p_{{11}} \le h \le O(\log n/p_{{11}})\).",
    title="Algorithm 1 aligns correlated graphs",
    hypotheses=_HYPOTHESES,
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
)
def recovery_as_printed() -> Evidence:
    density, count, ones, log_size = 1 / t, t**5, t**3, t**4 - t
    entropy = -ones * log(ones / count) - (count - ones) * log(1 - ones / count)
    log_load = log_size + ones * log(density) + (count - ones) * log(1 - density)
    # With m ≥ e^L / 2 vertices, a signature is shared with probability at least load² / 32.
    log_shared = entropy - log(count + 1) + 2 * log_load - log(32)
    found = refutation(
        identity(
            count * density - log_size,
            t,
            because=r"Take no noise, \(p_{11} = 1/t\), \(h = t^5\) and \(n = \lfloor e^L \rfloor\) "
            r"with \(L = t^4 - t\). Then \(hp_{11} - \log n \to \infty\):",
        ),
        identity(
            limit((log_size / 5 + log(density) - 7 * log(log_size) / 5) / t**4, t, oo),
            Rational(1, 5),
            because=r"The logarithm of \(p_{11} n^{1/5}/\log^{7/5} n\) grows as \(t^4/5\).",
        ),
        identity(
            limit(log_load / (t**3 * log(t)), t, oo),
            -1,
            because=r"Fix any \(h\) vertices as anchors, and a signature with \(t^3\) ones and the "
            r"probability \(\pi\). Then \(\log(e^L\pi)/(t^3\log t)\) tends to −1.",
        ),
        holds(
            (m - 1) / (2 * m) * (1 - x) >= Rational(1, 8),
            [m >= 2, x >= 0, x <= Rational(1, 2)],
            because=r"So with \(m = n - h\) and \(x = m\pi\), two vertices have it with "
            r"probability \(\binom{m}{2}\pi^2(1 - \pi)^{m - 2} \ge x^2/8\):",
        ),
        by_theorem(
            "The entropy bound", r"there are at least \(e^{hH(t^{-2})}/(h + 1)\) such signatures."
        ),
        by_theorem(
            "Mallows's inequality for multinomial counts",
            r"no signature is shared with probability at most \(e^{-\lambda}\), where \(\lambda\) "
            "is the sum of those probabilities.",
        ),
        step(r"So \(\log\lambda\) is at least", log_shared),
        by_theorem(
            "Union bound",
            r"some set of \(h\) anchors avoids that with probability at most "
            r"\(e^{hL - \lambda}\). Two equal signatures tie, and are then wrong at least half "
            "of the time.",
        ),
        holds(
            Le(limit((log_shared - log(count * log_size)) / t**2, t, oo), 0, evaluate=False),
            because=r"So the theorem needs \(\log(\lambda/(hL))/t^2\) to have no positive limit.",
        ),
    )
    family = {"p11": "1/t", "p10": "0", "p01": "0", "h": "t^5", "n": "floor(exp(t^4 - t))"}
    return replace(found, witness=family | {"t": "oo"})


@claim(
    "theorem-6.2.1/step",
    r"Under the hypotheses of Theorem 6.2.1, \(\rho^2 \ge 2p_{11}(1 - O(1/\log n))\).",
    on_record="refuted",
)
def recovery_step() -> Evidence:
    shortfall = 1 - signature_exponent(*correlated_edges(1 / t, 1)) * t / 2
    found = holds(
        Gt(limit(1 / (shortfall * t**4), t, oo), 0, evaluate=False),
        because=r"With no noise and \(p_{11} = (\log n)^{-1/4} = 1/t\), the relative shortfall "
        r"times \(\log n\) would be bounded, and its reciprocal would have a positive "
        "limit.",
    )
    family = {"p11": "log(n)^(-1/4)", "p10": "0", "p01": "0", "n": "oo"}
    return replace(found, witness=family)


@claim(
    "theorem-6.2.1/corrected",
    rf"{_RECOVERS} for \((2\log n + \omega(1))/\rho^2 \le h \le O(\log n/p_{{11}})\), with Lemma "
    r"45's \(\rho^2 = 2p_{11}(1 - O(p_{11}))\). That is the printed range if "
    r"\(p_{11} = O(1/\log n)\).",
    hypotheses=_HYPOTHESES,
    on_record="cited",
    uses=["theorem-6.3.2", "lemma-47", "lemma-48", "remark-2"],
)
def recovery() -> Evidence:
    room = n * p / ((C * log_n / p) ** 4 * log_n)
    positive = [n > 0, p > 0, C > 0, log_n > 0]
    right, wrong = signature_votes(EdgeLaw(t, x * t**5, m * t**5))
    return argument(
        identity(
            log_n**2 / room,
            C**4 * log_n**7 / (n * p**5),
            positive,
            because=r"Let \(L = \log n\), \(p = p_{11} \sim p_{1*}\) and \(h \le CL/p\). The two "
            "ratios in the condition of Theorem 6.3.2 vanish. One does by the first hypothesis,",
        ),
        identity(
            n * x * log_n / room,
            C**4 * x * log_n**6 / p**5,
            positive,
            because=r"and one by the second, with \(x = p_{01} + p_{10}\).",
        ),
        identity(
            limit((right - 2 * t) / t**2, t, 0),
            -2,
            because=r"As \(p_{11} = t \to 0\), with noise of the order \(t^5\) or less, "
            r"\(q_0 = 2t - 2t^2 + o(t^2)\),",
        ),
        identity(
            limit(wrong / t**3, t, 0),
            0,
            because=r"and \(q_1 = o(t^3)\), so that \(\rho^2 = q_0 + o(t^2)\).",
        ),
        by_theorem(
            "Union bound",
            r"so \(h\) is in that theorem's range, and the anchors are right and well separated. "
            "By Lemmas 48 and 47, Lemma 45 then bounds the confusion of each other pair, and "
            "the sum is Remark 2's.",
        ),
    )
