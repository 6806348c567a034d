"""Sums and integrals of any functions, which keep the prover from the insides of large terms."""

from ...claims.declaration import claim
from ...claims.proofs.steps import by, chain, have

_PIECE = ["b <= c", "forall u: b < u < c implies f(u) = g(u)"]
_SAMPLES = {"g": ["u^2"], "f": ["u^2"], "S": ["(b^3 - a^3)/3"]}

RANGES = [
    claim(
        "sums/affine",
        title="Linearity of a sum",
        states="sum(f(k), k, 0, l - 1) = a*sum(g(k), k, 0, l - 1) + l*c",
        given=["l in integers", "l >= 1", "forall k: f(k) = a*g(k) + c"],
    ),
    claim(
        "sums/monotone",
        title="Comparing two sums term by term",
        states="sum(f(k), k, a, b) <= sum(g(k), k, a, b)",
        given=[
            "a in integers and b in integers and a <= b",
            "forall k: k in integers and a <= k <= b implies f(k) <= g(k)",
        ],
        samples={"g": ["f(k) + 1/(1 + k^2)"]},
        proof=chain(
            "sum(g(k), k, a, b) - sum(f(k), k, a, b)", "= sum(g(k) - f(k), k, a, b)", ">= 0"
        ),
    ),
    claim(
        "integrals/first-piece",
        title="Integrating one piece",
        states="integral(f(u), u, b, c) = T",
        given=[_PIECE, "T = integral(g(u), u, b, c)"],
        samples=_SAMPLES,
        proof=[
            have("integral(f(u), u, b, b) = 0"),
            by("integral-by-pieces", f="u -> f(u)", g="u -> g(u)", a="b", b="b", c="c"),
        ],
    ),
    claim(
        "integrals/next-piece",
        title="Integrating a further piece",
        states="integral(f(u), u, a, c) = T",
        given=[
            "a <= b",
            _PIECE,
            "integral(f(u), u, a, b) = S",
            "T = S + integral(g(u), u, b, c)",
        ],
        samples=_SAMPLES,
        proof=have(
            "integral(f(u), u, a, c) = integral(f(u), u, a, b) + integral(g(u), u, b, c)",
            by("integral-by-pieces", f="u -> f(u)", g="u -> g(u)", a="a", b="b", c="c"),
        ),
    ),
]
