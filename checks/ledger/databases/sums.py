"""Finite sums with few terms that count, such as the row sums of a mapping."""

from ...claims.declaration import claim
from ...claims.library.databases import FEATURES, among, sizes
from ...claims.proofs.steps import cases, chain, have, induction, let
from .notation import INFORMATION

_TOTAL = "forall j: defined(f(j))"

finite_sums = [
    claim(
        "sums/in-two",
        title="Splitting a sum",
        states="sum(f(j), j, 1, a + b) = sum(f(j), j, 1, a) + sum(f(a + j), j, 1, b)",
        given=[*sizes("a", "b"), _TOTAL],
        proof=[
            have("sum(f(j), j, a + 1, a + b) = sum(f(a + j), j, 1, b)"),
            chain(
                "sum(f(j), j, 1, a + b)",
                "= sum(f(j), j, 1, a) + sum(f(j), j, a + 1, a + b)",
                "= sum(f(j), j, 1, a) + sum(f(a + j), j, 1, b)",
            ),
        ],
    ),
    claim(
        "sums/two-kinds",
        title="A sum of two kinds of term",
        states="sum(f(j), j, 1, a) = n*c + (a - n)*d",
        given=[
            "a in integers",
            among("n", "a", first=0),
            f"forall j: {among('j', 'a')} implies f(j) = piecewise(c if j <= n, d otherwise)",
        ],
        proof=[
            have("sum(f(j), j, 1, n) = n*c"),
            have("sum(f(j), j, n + 1, a) = (a - n)*d"),
            chain(
                "sum(f(j), j, 1, a)",
                "= sum(f(j), j, 1, n) + sum(f(j), j, n + 1, a)",
                "= n*c + (a - n)*d",
            ),
        ],
    ),
    claim(
        "sums/one-term",
        title="A sum of which one term counts",
        states="sum(f(j), j, 1, a) = c",
        given=[
            "a in integers",
            among("k", "a"),
            f"forall j: {among('j', 'a')} implies f(j) = piecewise(c if j = k, 0 otherwise)",
        ],
        proof=[
            have("sum(f(j), j, 1, k - 1) = 0"),
            have("sum(f(j), j, k - 1 + 1, k) = c"),
            have("sum(f(j), j, k + 1, a) = 0"),
            chain(
                "sum(f(j), j, 1, k)", "= sum(f(j), j, 1, k - 1) + sum(f(j), j, k - 1 + 1, k)", "= c"
            ),
            chain("sum(f(j), j, 1, a)", "= sum(f(j), j, 1, k) + sum(f(j), j, k + 1, a)", "= c"),
        ],
    ),
    claim(
        "sums/at-most-one-term",
        title="A sum of which at most one term counts",
        states="sum(f(j), j, 1, a) = piecewise(c if 1 <= k <= n, 0 otherwise)",
        given=[
            "a in integers and k in integers",
            "0 <= n <= a",
            f"forall j: {among('j', 'a')} implies f(j) = piecewise(c if j = k and k <= n, 0 "
            f"otherwise)",
        ],
        proof=cases(
            ("1 <= k <= n", "sums/one-term"),
            ("k < 1 or k > n", have("sum(f(j), j, 1, a) = 0")),
        ),
    ),
    claim(
        "sums/zeros-and-ones",
        title="A sum of zeros and ones",
        states="sum(f(j), j, 1, a) <= sum(f(j), j, 1, a)^2",
        given=[*sizes("a"), "forall j: f(j)^2 = f(j)"],
        proof=induction(
            "a",
            0,
            base=have("sum(f(j), j, 1, 0) = 0"),
            step=[
                let("S = sum(f(j), j, 1, a)"),
                have("0 <= S"),
                chain(
                    "sum(f(j), j, 1, a + 1)", "= S + sum(f(j), j, a + 1, a + 1)", "= S + f(a + 1)"
                ),
                chain(
                    "sum(f(j), j, 1, a + 1)",
                    "= S + f(a + 1)",
                    "<= (S + f(a + 1))^2",
                    "= sum(f(j), j, 1, a + 1)^2",
                ),
            ],
        ),
    ),
    claim(
        "sums/centred",
        title="A sum whose terms lie above a line",
        states="sum(f(k), k, 0, n - 1) >= n*p",
        given=[*sizes("n"), "forall k: f(k) >= p + q*x(k)", "sum(x(k), k, 0, n - 1) = 0"],
        samples={"n": ["2", "3"], "x": ["k - (n - 1)/2"], "f": ["p + q*x(k) + k^2"]},
        proof=chain("sum(f(k), k, 0, n - 1)", ">= n*p + q*sum(x(k), k, 0, n - 1)", "= n*p"),
    ),
    claim(
        "sums/above-a-line",
        title="Adding a linear bound over a range",
        states="X >= n*p + Q - L*T",
        given=[
            *sizes("n"),
            "X = Q + sum(f(k), k, 1, n)",
            f"forall k: {among('k', 'n')} implies f(k) >= p - L*x(k)",
            "sum(x(k), k, 1, n) = T",
        ],
        samples={"f": ["p - L*x(k) + k"]},
        proof=chain(
            "X",
            "= Q + sum(f(k), k, 1, n)",
            ">= n*p + Q - L*sum(x(k), k, 1, n)",
            "= n*p + Q - L*T",
        ),
    ),
    claim(
        "sums/of-information",
        title="Adding a bound over the features",
        states="exp(sum(f(i), i, 1, D)) <= exp(c*I)",
        given=[FEATURES, INFORMATION, "forall i: f(i) <= c*mutual_information(rho(i))"],
        samples={"f": ["c*mutual_information(rho(i)) - i^2"]},
    ),
]
