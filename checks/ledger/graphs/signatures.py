"""Lemmas 45 and 46 and Remark 2: the second stage of Algorithm 1, which compares signatures."""

from ...claims.declaration import claim, conjunction
from ...claims.library.graphs import EDGE_LAW
from ...claims.proofs.steps import by, chain, have, words
from .notation import CORRELATED, POSITIVE_CORRELATION, each, whole

_PAIR = [whole("h"), "u >= 1", "v >= 1", "u != v"]
_VOTES = [
    "q0 = (1 - p11 - p10 - p01)*(p11 + p10) + p11*(1 - p11 - p10)",
    "q1 = p10*(1 - p11 - p10) + p01*(p11 + p10)",
]
_RHO = [*CORRELATED, "rho = sqrt(q0) - sqrt(q1)"]
_FUNCTION = "signature_generating_function(z, h, p11, p10, p01)"
_BOUND = "exp(-h*rho^2)"
_ANY_MISALIGNED = "Pr[largest[rival_lead[k], n] >= 0]"

margin_function = claim(
    "lemma-46",
    title="The generating function of a signature's margin",
    states=f"E[z^margin[u, v]] = {_FUNCTION}",
    given=[EDGE_LAW, _PAIR, "z > 0"],
    proof=["independent-pairs"],
)

function_bound = claim(
    "lemma-45/exponential",
    states="M^h <= exp((h*q0)*(z - 1) + (h*q1)*(1/z - 1))",
    given=["0 <= q1 < q0", "q0 + q1 < 1", "z > 0", "h >= 0", "M = 1 + q0*(z - 1) + q1*(1/z - 1)"],
    proof=[
        have("M > 0"),
        chain(
            "M^h",
            ("<= exp(h*(M - 1))", "lemma-41/power"),
            "= exp((h*q0)*(z - 1) + (h*q1)*(1/z - 1))",
        ),
    ],
)

exponent = claim(
    "lemma-45/exponent",
    states=f"exp(-(sqrt(h*q0) - sqrt(h*q1))^2) = {_BOUND}",
    given=["h >= 0", "q0 >= 0", "q1 >= 0", "rho = sqrt(q0) - sqrt(q1)"],
)

votes = claim(
    "lemma-45/votes",
    title="An anchor is likelier to help than to mislead",
    states=["0 <= q1", "q1 < q0", "q0 + q1 < 1"],
    given=CORRELATED,
    let=_VOTES,
)

one_way = claim(
    "lemma-45/one-way",
    states=f"Pr[margin[u, v] <= 0] <= {_BOUND}",
    given=[_RHO, _PAIR],
    let=_VOTES,
    proof=[
        have("0 <= q1 and q1 < q0 and q0 + q1 < 1", "lemma-45/votes"),
        have(
            "forall z: 0 < z <= 1 implies "
            "Pr[margin[u, v] <= 0] <= exp((h*q0)*(z - 1) + (h*q1)*(1/z - 1))",
            chain(
                "Pr[margin[u, v] <= 0]",
                ("<= E[z^margin[u, v]]", "lemma-41/chernoff"),
                (f"= {_FUNCTION}", "lemma-46"),
                ("<= exp((h*q0)*(z - 1) + (h*q1)*(1/z - 1))", "lemma-45/exponential"),
            ),
        ),
        chain(
            "Pr[margin[u, v] <= 0]",
            (
                "<= exp(-(sqrt(h*q0) - sqrt(h*q1))^2)",
                "probability",
                by("lemma-41/optimum", a="h*q0", b="h*q1"),
            ),
            (f"= {_BOUND}", by("lemma-45/exponent", q0="q0", q1="q1")),
        ),
    ],
)

pair_confusion = claim(
    "lemma-45",
    title="Two vertices are rarely confused",
    states=f"Pr[margin[u, v] <= 0 or margin[v, u] <= 0] <= 2*{_BOUND}",
    given=[_RHO, _PAIR],
    let=_VOTES,
    reading=POSITIVE_CORRELATION,
    proof=[
        chain(
            "Pr[margin[u, v] <= 0 or margin[v, u] <= 0]",
            ("<= Pr[margin[u, v] <= 0] + Pr[margin[v, u] <= 0]", "union-of-two"),
            (f"<= {_BOUND} + Pr[margin[v, u] <= 0]", by("lemma-45/one-way", u="u", v="v")),
            (f"<= 2*{_BOUND}", by("lemma-45/one-way", u="v", v="u")),
        ),
    ],
)

complements = claim(
    "lemma-45/needs-correlation",
    "Lemma 45's bound fails for graphs that are each other's complements.",
    states="Pr[margin[1, 2] <= 0] > 2*exp(-h*signature_exponent(p11, p10, p01))",
    given=["h = 2", "p11 = 0", "p10 = 1/2", "p01 = 1/2"],
    on_record="argued",
    proof=[
        have(
            "Pr[margin[1, 2] <= 0] = 1",
            words("A vertex's own two signatures differ at every anchor.", "Complements"),
        ),
    ],
)

all_vertices = claim(
    "remark-2/a",
    states=f"{_ANY_MISALIGNED} <= n*(n - 1)*{_BOUND}",
    given=[_RHO, whole("h"), whole("n", 2)],
    let=_VOTES,
    proof=[
        have(
            f"{each('u', 'n')} Pr[rival_lead[u] >= 0] <= (n - 1)*{_BOUND}",
            have(
                f"{each('j', 'n - 1')} Pr[-margin[u, other[u, j]] >= 0] <= {_BOUND}",
                by("lemma-45/one-way", v="other[u, j]"),
            ),
            by("union-for-largest", q=_BOUND),
        ),
        by("union-for-largest", q=f"(n - 1)*{_BOUND}"),
    ],
)

enough_anchors = claim(
    "remark-2/b",
    states=f"{_ANY_MISALIGNED} <= exp(-eta)",
    given=[_RHO, whole("h"), whole("n", 2), "h >= (2*log(n) + eta)/rho^2"],
    let=_VOTES,
    scope=r"for each \(\eta\), which is the remark's \(\omega(1)\)",
    samples={"h": ["12", "40"]},
    proof=[
        chain(
            _ANY_MISALIGNED,
            (f"<= n*(n - 1)*{_BOUND}", "remark-2/a"),
            ("<= exp(-eta)", "remark-2/anchors"),
        )
    ],
)

anchors = claim(
    "remark-2/anchors",
    states=f"n*(n - 1)*{_BOUND} <= exp(-eta)",
    given=["n >= 2", "h >= (2*log(n) + eta)/rho^2"],
)

formulas = claim(
    "remark-2/formulas",
    "These are the formulas of the theory.",
    states=[
        "signature_exponent(p11, p10, p01) = rho^2",
        f"signature_failure(n, h, p11, p10, p01) = n*(n - 1)*{_BOUND}",
        "anchors_needed(n, eta, p11, p10, p01) = (2*log(n) + eta)/rho^2",
    ],
    given=["q0 >= 0", "q1 >= 0", "rho > 0", "n >= 2"],
    let=[*_VOTES, "rho = sqrt(q0) - sqrt(q1)"],
)

bipartite_alignment = conjunction(
    "remark-2",
    "Algorithm 2 rarely misaligns any vertex, once there are enough anchors.",
    ["remark-2/a", "remark-2/b"],
    title="Signatures align a bipartite graph",
    reading=POSITIVE_CORRELATION
    + " The event bounded is that inequality (6.8) fails for some pair, without which Algorithm 2 "
    "makes no mistake.",
)
