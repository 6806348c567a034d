"""The standing hypotheses of Chapter 6."""

from ...claims.library.graphs import EDGE_LAW

CORRELATED = [*EDGE_LAW, "p11 > (p11 + p10)*(p11 + p01)"]
RATES = ["0 <= loss <= 1", "0 <= gain <= 1"]
LIGHT_NOISE = [*RATES, "loss + gain < 1"]
NOISE = [*CORRELATED, "loss = p10/(p11 + p10)", "gain = p01/(1 - p11 - p10)"]

POSITIVE_CORRELATION = r"\(p_{11} > p_{1*} p_{*1}\), as Section 6.1.2 assumes."
BY_RATES = (
    r"The law enters only through loss \(= p_{10}/p_{1*}\) and gain \(= p_{01}/p_{0*}\). Their sum "
    r"\(\varepsilon\) is below 1, since Section 6.1.2 assumes positive correlation."
)

# The law, as it varies with the number of vertices.
LAWS = "p11(n), p10(n), p01(n)"
NOISES = "forall n: p10(n) >= 0 and p01(n) >= 0"

# The graph g has its vertices numbered in decreasing order of degree.
BY_DEGREE = [
    "n in integers",
    "forall i, j: i in integers and j in integers and 1 <= i <= j <= n "
    "implies deg[g(u, v), n, i] >= deg[g(u, v), n, j]",
]


def whole(name: str, least: int | str = 0) -> str:
    return f"{name} in integers and {name} >= {least}"


def each(name: str, last: str) -> str:
    """The start of a fact about each whole number from 1 to `last`."""
    return f"forall {name}: {name} in integers and 1 <= {name} <= {last} implies"


def first_gaps(count: str) -> str:
    """The start of a hypothesis on each of the first gaps between the degrees of the graph g."""
    return f"{each('i', count)} deg[g(u, v), n, i] - deg[g(u, v), n, i + 1]"


def vanishes(expression: str) -> str:
    return f"{expression} = o(1) as n -> inf"


def same(names: str) -> dict[str, str]:
    """For `by`: these variables of the cited theorem mean what they mean here."""
    return {name: name for name in names.split()}


def staircase(step: int) -> str:
    """For the tester: a graph on n vertices whose highest degrees lie about `step` apart."""
    return f"piecewise(1 if u != v and max(u, v) + {step}*min(u, v) <= n + {step}, 0 otherwise)"
