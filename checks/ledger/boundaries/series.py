"""The terms and the sums of the union bounds, as inequalities between numbers."""

from ...claims.declaration import claim
from ...claims.library.databases import among, over_pairs, sizes
from ...claims.proofs.steps import by, chain, have

_RATIO = ["n in integers", "n >= 2", "0 < q < 1"]

_COMBINED = "x*{} + y*{} + z*{}".format
_ENTRIES = [f"{name}(u, v)" for name in "ABC"]

linear = claim(
    "series/linear",
    states=f"{over_pairs('F(u, v)')} = {_COMBINED(*map(over_pairs, _ENTRIES))}",
    given=[*sizes("a", "b"), f"forall u, v: F(u, v) = {_COMBINED(*_ENTRIES)}"],
    proof=[
        *(
            have(
                f"forall u, v: defined({entry})",
                by(f"forall u, v: F(u, v) = {_COMBINED(*_ENTRIES)}", u="u", v="v"),
            )
            for entry in _ENTRIES
        ),
        have(
            "forall u: sum(F(u, v), v, 1, b) = "
            + _COMBINED(*(f"sum({entry}, v, 1, b)" for entry in _ENTRIES))
        ),
    ],
)

multiple = claim(
    "series/multiple",
    states=f"{over_pairs('F(u, v)')} = x*{over_pairs('A(u, v)')}",
    given=[*sizes("a", "b"), "forall u, v: F(u, v) = x*A(u, v)"],
    proof=by("series/linear", F="F(u, v)", A="A(u, v)", B=0, C=0, y=0, z=0),
)

constant = claim(
    "series/constant",
    states="sum(F(k), k, 1, M) <= M*p",
    given=["M in integers", "M >= 0", "forall k: F(k) <= p"],
    samples={"F": ["p - F0(k)^2"]},
)

geometric = claim(
    "series/geometric",
    states="sum(F(l), l, 2, n) <= q^2/(1 - q)",
    given=[*_RATIO, f"forall l: {among('l', 'n', 2)} implies F(l) <= q^l"],
    samples={"F": ["q^l - F0(l)^2/64"]},
    proof=chain("sum(F(l), l, 2, n)", "<= sum(q^l, l, 2, n)", "<= q^2/(1 - q)"),
)

weighted = claim(
    "series/weighted",
    states="sum(F(l), l, 1, n) <= c*q/(1 - q)^2",
    given=[*_RATIO, "c >= 0", f"forall l: {among('l', 'n')} implies F(l) <= c*l*q^l"],
    samples={"F": ["c*l*q^l - F0(l)^2/64"]},
    proof=[
        have("sum(l*q^l, l, 1, n) <= q/(1 - q)^2"),
        chain("sum(F(l), l, 1, n)", "<= c*sum(l*q^l, l, 1, n)", "<= c*q/(1 - q)^2"),
    ],
)

_CHANCE = ["n > 0", "l > 0", "p <= exp(-l*zeta/2)", "n*exp(-zeta/2) <= epsilon"]

terms = [
    claim(
        f"series/{kind}",
        r"Each further user multiplies the term by at most \(\varepsilon\).",
        states=f"l*count*p <= {factor}epsilon^l",
        given=[*_CHANCE, f"0 <= count <= {most}", *given],
        proof=[
            have("(n*exp(-zeta/2))^l <= epsilon^l"),
            chain(
                "l*count*p",
                "<= l*count*exp(-l*zeta/2)",
                f"<= l*({most})*exp(-l*zeta/2)",
                f"= {factor}(n*exp(-zeta/2))^l",
                f"<= {factor}epsilon^l",
            ),
        ],
    )
    for kind, most, factor, *given in (
        ("cycles", "n^l/l", ""),
        ("paths", "s*n^l", "s*l*", "s >= 0"),
    )
]

simplified = claim(
    "series/simplified",
    states=[
        "q^2/(1 - q) + s*q/(1 - q)^2 <= exp(log(q) - 2*log(1 - q) + log(s + 1))",
        "q^2/(1 - q) = exp(2*log(q) - log(1 - q))",
    ],
    given=["0 < q < 1", "s >= 0"],
)

vanishing = claim(
    "series/vanishing",
    states="q^2/(1 - q) + s*q/(1 - q)^2 <= 2*r/(1 - r)^2",
    given=["0 < q <= r < 1", "s >= 0", "s*q <= r"],
    proof=[have("q^2/(1 - q) <= r/(1 - r)^2"), have("s*q/(1 - q)^2 <= r/(1 - r)^2")],
)

leading = claim(
    "series/leading",
    states="q^2/(1 - q) + s*q/(1 - q)^2 <= p/(1 - q)^3",
    given=["0 < q < 1", "s >= 1", "p = s*q"],
)

row = claim(
    "series/row",
    states="n*(p + (N - 1)*q) <= 2*n*c",
    given=["1 <= n <= N", "c > 0", "p <= c", "q <= c/N"],
)

same = claim("series/same", states="F(x) = F(y)", given=["x = y", "defined(F(y))"])

exponents = [
    claim(f"series/{name}", states=f"{c}*exp(-X) <= {c}*exp(-Y)", given=["n >= 0", "X >= Y"])
    for name, c in (("threshold", "n"), ("max-row", "2*n"), ("max-likelihood", "3*e^2*n"))
]

correlated = claim(
    "series/correlated",
    states="3*e^2*n*exp(-X + r) <= 3*e^2*n*exp(p - Y)",
    given=["n >= 0", "X >= Y", "r <= p"],
)

power = claim(
    "series/power",
    states=["n*exp(-X) <= n^(1 - beta)", "2*n*exp(-X) <= 2*n^(1 - beta)"],
    given=["n >= 2", "X >= beta*log(n)"],
)

everyone = claim(
    "series/everyone",
    states="log(min(max(delta, 1), n) + N - n) <= log(N)",
    given=["2 <= n <= N"],
)

termwise = claim(
    "series/termwise",
    states="sum(F(u), u, 1, n) <= sum(G(u), u, 1, n)",
    given=["n in integers", "n >= 1", f"forall u: {among('u', 'n')} implies F(u) <= G(u)"],
    samples={"G": ["F(u) + G0(u)^2"]},
)

_EXTRA = ["n >= 2", "N >= n + 1", "alpha = log(N - n)/log(n)"]

extra_candidates = [
    claim("series/extra", states="N - n <= n^c", given=[*_EXTRA, "alpha <= c"]),
    claim("series/extra-paths", states="(N - n)*n^(1 - alpha - beta) = n^(1 - beta)", given=_EXTRA),
    claim(
        "series/few",
        states="(N - n)*(r/n^alpha) <= r",
        given=["n >= 2", "r > 0", "N - n <= n^alpha"],
    ),
]

lost_pairs = claim(
    "series/lost",
    states="(1/4)*A + (-1/4)*B + (-1/2)*C = -delta/2",
    given=["B = A", "delta = C"],
)
