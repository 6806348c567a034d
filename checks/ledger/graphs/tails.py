"""Chernoff's bound by a generating function, in the form that Lemmas 41, 44 and 45 share."""

from ...claims.declaration import claim
from ...claims.proofs.steps import by, cases, chain, have, let

_EVERY_Z = "forall z: 0 < z <= 1 implies P <= exp(a*(z - 1) + b*(1/z - 1))"

lower_tail = claim(
    "lemma-41/chernoff",
    title="A lower tail, by the generating function",
    states="Pr[X <= k] <= E[z^X]/z^k",
    given=["0 < z <= 1", "defined(E[z^X])"],
    random="X",
    proof=[by("chernoff", A="X <= k", X="-X", t="-k", theta="-log(z)")],
)

upper_tail = claim(
    "lemma-44/chernoff",
    title="An upper tail, by the generating function",
    states="Pr[X >= k] <= E[(1/z)^X]*z^k",
    given=["0 < z <= 1", "defined(E[(1/z)^X])"],
    random="X",
    proof=[by("chernoff", A="X >= k", X="X", t="k", theta="-log(z)")],
)

power = claim("lemma-41/power", states="x^m <= exp(m*(x - 1))", given=["x > 0", "m >= 0"])

optimum = claim(
    "lemma-41/optimum",
    title="The best of Chernoff's bounds",
    states="P <= exp(-(sqrt(a) - sqrt(b))^2)",
    given=["0 <= b <= a", _EVERY_Z],
    samples={"P": ["exp(-a)", "exp(2*sqrt(a*b) - a - b)"]},
    proof=cases(
        (
            "b > 0",
            let("r = sqrt(b)/sqrt(a)"),
            chain(
                "P",
                ("<= exp(a*(r - 1) + b*(1/r - 1))", by(_EVERY_Z, z="r")),
                "= exp(-(sqrt(a) - sqrt(b))^2)",
            ),
        ),
        "b = 0 and P <= exp(-a)",
        # Here the best z would be 0, but a small one already contradicts the case.
        (
            "b = 0 and P > exp(-a)",
            have("P <= 1", by(_EVERY_Z, z="1")),
            have("a > 0"),
            have("P <= exp((log(P) - a)/2)", by(_EVERY_Z, z="(log(P) + a)/(2*a)")),
        ),
    ),
)
