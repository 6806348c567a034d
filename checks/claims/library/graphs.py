"""Correlated Erdős–Rényi graphs, and the stages of Algorithm 1 on them.

Every real number is a vertex. Each pair of vertices has its own independent state: it is an edge
of both graphs with probability p11, of the first alone with p10, and of the second alone with p01.
A graph of n vertices is the part on 1 to n, and the anchors of a bipartite graph are −1 to −h.
"""

from itertools import product

from ..statements.quantities import Quantity
from .entries import Entry

_SOURCE = "Dai (2023), Section 6.1.4"
_DURRETT = "Durrett, Probability: Theory and Examples, 5th edition (2019)"
_BITS = list(product((1, 0), repeat=2))
_LAWS = {"p11": ["1/4", "3/8", "1/2"], "p10": ["0", "1/16", "1/8"], "p01": ["0", "1/16", "3/16"]}
_MILD = {"z": ["3/4", "7/8", "5/4"], "F": ["b - d", "a*d - 2*b*c", "a + b/2 - c*d"]}
_SIZES = {"u": ["1", "2"], "v": ["3", "4"], "n": ["2", "3", "5"], "h": ["0", "1", "3", "12"]}
_PATTERNS = {
    "n": ["3", "4", "4", "5"],
    "h": ["1", "2"],
    **{x: [f"piecewise(1 if {x}0(i, j) > 1/3, 0 otherwise)"] for x in "xy"},
    **_LAWS,
}
_PAIR_LEFT_OUT = r"\(U\) is two of \(n\) vertices, and the graphs are those of Definition 13."
_ROUNDED = "Sizes are rounded down."

EDGE_LAW = ["p11 >= 0", "p10 >= 0", "p01 >= 0", "p11 + p10 + p01 <= 1"]

QUANTITIES = [
    Quantity(
        "largest[X(k), n]",
        r"\max_{k \le $n} $_X",
        r"The largest of the values at \(k = 1, \dots, n\).",
        "random_graphs.largest",
    ),
    Quantity(
        "other[u, j]",
        r"o_{$u}($j)",
        r"The \(j\)th vertex other than \(u\).",
        equals="piecewise(j if j < u, j + 1 otherwise)",
    ),
    Quantity(
        "tally[F(a, b, c, d), u, v, w(j), h, p11, p10, p01, omega]",
        r"\Sigma^{$h}_{$u, $v}($F)",
        r"The sum of a function over \(h\) vertices \(w_j\) of correlated graphs. Its arguments "
        r"\(a, b\) are 1 or 0 as \(w_j\) is joined to \(u\) or not, in \(G_a\) and in \(G_b\), "
        r"and \(c, d\) say the same of \(v\).",
        "random_graphs.tally",
        samples=_LAWS | _MILD | _SIZES,
    ),
    Quantity(
        "tally_given[F(a, b, c, d), n11, n10, n01, n00, loss, gain, omega]",
        r"\Sigma($F \mid $n11, $n10, $n01, $n00)",
        r"That sum, in its law given \(G_a\), in which so many of the vertices are joined to both "
        r"\(u\) and \(v\), to \(u\) alone, to \(v\) alone and to neither. An edge of \(G_a\) is "
        r"missing from \(G_b\) with the probability loss, and a non-edge is in \(G_b\) with the "
        "probability gain.",
        "random_graphs.tally_given",
        samples=_MILD,
    ),
    Quantity(
        "gap_b[d_u, d_v, common, n, loss, gain, omega]",
        r"\beta",
        r"The gap \(d_b(u) - d_b(v)\), in its law given \(G_a\). There \(u\) and \(v\) have "
        r"\(d_u\) and \(d_v\) of the other \(n - 2\) vertices as neighbours, some in common.",
        equals="tally_given[b - d, common, d_u - common, d_v - common, n - 2 - d_u - d_v + common]",
        samples=_MILD,
    ),
    Quantity(
        "degree[u, n, p, omega]",
        r"d_G($u)",
        r"The degree of the vertex \(u\) in \(G \sim ER(n; p)\).",
        equals="tally[a, u, 0, other[u, j], n - 1, p, 0, 0]",
        samples=_MILD | _SIZES,
    ),
    Quantity(
        "margin[u, v, h, p11, p10, p01, omega]",
        r"\gamma($u, $v)",
        r"On \(h\) anchors, the Hamming distance from the signature of \(u\) in the second graph "
        r"to that of \(v\) in the first, less the distance to its own.",
        equals="tally[abs(c - b) - abs(a - b), u, v, -j]",
        samples=_LAWS | _MILD | _SIZES,
    ),
    Quantity(
        "rival_lead[u, n, h, p11, p10, p01, omega]",
        r"\Gamma($u)",
        r"The largest \(-\gamma(u, v)\) over the other \(n - 1\) vertices \(v\). Algorithm 2 is "
        r"sure to align \(u\) if this is negative.",
        equals="largest[-margin[u, other[u, k]], n - 1]",
        samples=_LAWS | _SIZES,
    ),
    Quantity(
        "deg[g(u, v), n, i]",
        r"d_{$g}($i)",
        r"The degree of vertex \(i\) in the graph on \(n\) vertices with that adjacency matrix. It "
        "has no value unless that is a simple graph.",
        "random_graphs.degree",
    ),
    Quantity(
        "P_reordered[g(u, v), n, h, k, loss, gain]",
        r"P_{\mathrm{reordered}}($h, $k)",
        r"Given that \(G_a\) is that graph, the probability that \(f_h(G_b)\) is not the vertices "
        r"1 to \(h\) in order, or that one of the first \(h\) gaps between the degrees of \(G_b\) "
        r"is at most \(k\).",
        "random_graphs.reordered",
    ),
    Quantity(
        "P_first[x(i, j), n, h, p11, p10, p01]",
        r"\Pr[B_a^U = $x]",
        rf"The probability of a \(2 \times h\) pattern of edges in \(B_a^U\). {_PAIR_LEFT_OUT}",
        "graph_enumeration.first_pattern",
        samples=_PATTERNS,
    ),
    Quantity(
        "P_both[x(i, j), y(i, j), n, h, p11, p10, p01]",
        r"\Pr[B_a^U = $x, B_b^U = $y \mid \mathcal{E}^H(U)]",
        "The probability of two patterns, given that the two lists of anchors agree. "
        + _PAIR_LEFT_OUT,
        "graph_enumeration.both_patterns",
        samples=_PATTERNS,
    ),
    Quantity(
        "P_second[y(i, j), n, h, p11, p10, p01]",
        r"\Pr[B_b^U = $y]",
        rf"The probability of a \(2 \times h\) pattern of edges in \(B_b^U\). {_PAIR_LEFT_OUT}",
        "graph_enumeration.second_pattern",
        samples=_PATTERNS,
    ),
    Quantity(
        "P_crowded[n, p, h, g]",
        r"P_{\mathrm{crowded}}($n, $p, $h, $g)",
        r"The probability that one of the first \(h\) gaps between the degrees of \(ER(n; p)\) is "
        rf"below \(g\). {_ROUNDED}",
        "random_graphs.crowded",
    ),
    Quantity(
        "P_unanchored[n, h, p11, p10, p01]",
        r"P_{\mathrm{unanchored}}($n, $h)",
        r"The probability that correlated graphs on \(n\) vertices differ in their lists of the "
        r"\(h\) highest degrees, or that in either one of the first \(h\) gaps between degrees is "
        rf"at most 2 (Definition 11). {_ROUNDED}",
        "random_graphs.unanchored",
    ),
    Quantity(
        "P_misaligned[n, h, p11, p10, p01]",
        r"P_{\mathrm{misaligned}}($n, $h)",
        r"The probability that Algorithm 1, with \(h\) anchors and ties broken at random, gets any "
        rf"of \(n\) vertices wrong. {_ROUNDED}",
        "random_graphs.misaligned",
    ),
]


def _mean_given(a: int, c: int) -> str:
    """The mean of z^F over the two pairs' states in the second graph, given those in the first."""
    chance = {(1, 1): "(1 - loss)", (1, 0): "loss", (0, 1): "gain", (0, 0): "(1 - gain)"}
    return " + ".join(f"{chance[a, b]}*{chance[c, d]}*z^F({a}, {b}, {c}, {d})" for b, d in _BITS)


_MEAN = " + ".join(
    f"p{a}{b}*p{c}{d}*z^F({a}, {b}, {c}, {d})" for (a, b), (c, d) in product(_BITS, _BITS)
)

ENTRIES = [
    Entry(
        "union-for-largest",
        "textbook",
        "the union bound",
        f"{_DURRETT}, Theorem 1.1.1",
        "Pr[largest[X(k, omega), n] >= t] <= n*q",
        [
            "n in integers and n >= 1",
            "forall k: k in integers and 1 <= k <= n implies Pr[X(k, omega) >= t] <= q",
        ],
    ),
    Entry(
        "independent-pairs",
        "model",
        "the independence of the pairs of vertices",
        _SOURCE,
        "E[z^tally[F(a, b, c, d), u, v, w(j), h]] = M^h",
        [
            *EDGE_LAW,
            "z > 0 and h in integers and h >= 0 and u != v",
            "forall j: j >= 1 implies w(j) != u and w(j) != v",
            "forall i, j: 1 <= i < j implies w(i) != w(j)",
            f"M = {_MEAN}",
        ],
        let=["p00 = 1 - p11 - p10 - p01"],
        samples={"w": ["-j", "j + 4"]},
    ),
    Entry(
        "independent-noise",
        "model",
        "the independence of the pairs of vertices, given the first graph",
        _SOURCE,
        "E[z^tally_given[F(a, b, c, d)]] = M11^n11*M10^n10*M01^n01*M00^n00",
        [
            "z > 0 and 0 <= loss <= 1 and 0 <= gain <= 1",
            *(f"n{a}{c} in integers and n{a}{c} >= 0" for a, c in _BITS),
            *(f"M{a}{c} = {_mean_given(a, c)}" for a, c in _BITS),
        ],
        samples={f"n{a}{c}": ["0", "1", "2"] for a, c in _BITS},
    ),
]
