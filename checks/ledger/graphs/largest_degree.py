"""Lemma 44: how large the largest degree of a random graph can be."""

from ...claims.declaration import claim, conjunction
from ...claims.proofs.steps import by, cases, chain, have, let
from .notation import each, whole

_GRAPH = [whole("n", 2), "0 < p <= 1", "epsilon > 0"]
_LARGE_DEGREE = "Pr[largest[degree[k], n] >= (1 + epsilon)*p*n]"

one_degree = claim(
    "lemma-44/one-vertex",
    states="Pr[degree[u] >= D] <= exp(-(sqrt(a) - sqrt(b))^2)",
    given=[whole("n", 2), "0 < p <= 1", "u >= 1", "b = p*(n - 1)", "b <= a <= D"],
    proof=[
        have(
            "forall i, j: 1 <= i < j implies other[u, i] != other[u, j]",
            cases("j < u", "i < u <= j", "u <= i"),
        ),
        have(
            "forall z: 0 < z <= 1 implies Pr[degree[u] >= D] <= exp(a*(z - 1) + b*(1/z - 1))",
            let("M = 1 + p*(1/z - 1)"),
            chain(
                "Pr[degree[u] >= D]",
                ("<= E[(1/z)^degree[u]]*z^D", "lemma-44/chernoff"),
                ("= M^(n - 1)*z^D", by("independent-pairs", z="1/z", M="M")),
                ("<= exp(b*(1/z - 1))*z^D", by("lemma-41/power", x="M", m="n - 1")),
                "<= exp(b*(1/z - 1))*z^a",
                "<= exp(a*(z - 1) + b*(1/z - 1))",
            ),
        ),
        by("probability", A="degree[u] >= D"),
        by("lemma-41/optimum", P="Pr[degree[u] >= D]", a="a", b="b"),
    ],
)

degree_tail = claim(
    "lemma-44/a",
    states=f"{_LARGE_DEGREE} <= max_degree_tail(n, p, epsilon)",
    given=_GRAPH,
    proof=[
        let("a = (1 + epsilon)*p*(n - 1)", "q = exp(-(sqrt(a) - sqrt(p*(n - 1)))^2)"),
        have(
            f"{each('u', 'n')} Pr[degree[u] >= (1 + epsilon)*p*n] <= q",
            "lemma-44/one-vertex",
        ),
        chain(_LARGE_DEGREE, ("<= n*q", "union-for-largest"), "= max_degree_tail(n, p, epsilon)"),
    ],
)

decay = claim(
    "lemma-44/decay", states="n*exp(-x*y) <= n*exp(-2*log(n))", given=["n > 0", "x*y >= 2*log(n)"]
)

dense_enough = claim(
    "lemma-44/b",
    states=f"{_LARGE_DEGREE} <= 1/n",
    given=[_GRAPH, "p*(n - 1)*(sqrt(1 + epsilon) - 1)^2 >= 2*log(n)"],
    proof=[
        chain(
            _LARGE_DEGREE,
            ("<= max_degree_tail(n, p, epsilon)", "lemma-44/a"),
            "= n*exp(-p*(n - 1)*(sqrt(1 + epsilon) - 1)^2)",
            (
                "<= n*exp(-2*log(n))",
                by("lemma-44/decay", x="p*(n - 1)", y="(sqrt(1 + epsilon) - 1)^2"),
            ),
            "= 1/n",
        )
    ],
)

largest_degree = conjunction(
    "lemma-44",
    r"The largest degree of \(ER(n; p)\) rarely reaches \((1 + \epsilon)pn\).",
    ["lemma-44/a", "lemma-44/b"],
    title="The largest degree",
    scope=r"by an explicit bound, whose hypothesis \(p = \omega(\log n/n)\) meets for large \(n\)",
)
