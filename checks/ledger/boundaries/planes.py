"""Planes below the estimators' exponents, for a signal ζ and a log K of the number of rivals.

A plane is linear in both, so it shows what the terms of lower order do. Each row of a table takes
the plane that touches the exponent at its boundary.
"""

from typing import Any

from ...claims.declaration import Claim, claim
from ...claims.proofs.steps import by, cases, chain, have, let

PLANES = [
    "E_test(zeta, K, t) = t*(1 - t)*zeta - t*K",
    "E_contest(zeta, K, t) = t*zeta/(1 + t) - t*K",
]


def _plane(name: str, caption: str, states: list[str], *given: str, proof: Any = ()) -> Claim:
    return claim(f"planes/{name}", caption, states=states, given=given, let=PLANES, proof=proof)


_SLOPE = "zeta > 0", "K >= 0", "0 <= t <= 1"
_POWER = "L > 0", "nu > 0", "beta > 0", "K = nu*L"
# L is log n, and there are at most k n^a candidates, where c is log k.
_NEAR = "L >= 1", "a >= 0", "c >= 0", "L <= K <= a*L + c"

planes = [
    _plane(
        "below",
        "The planes lie below the exponents of threshold testing and of a contest.",
        [
            "E_test(zeta, K, t) <= (zeta - K)^2/(4*zeta)",
            "E_contest(zeta, K, t) <= (sqrt(zeta) - sqrt(K))^2",
        ],
        *_SLOPE,
    ),
    _plane(
        "strong",
        "At a strong signal a contest's planes lie below its linear exponent too.",
        ["E_contest(zeta, K, t) <= zeta/2 - K"],
        *_SLOPE,
        "zeta >= 4*K",
    ),
    _plane(
        "monotone",
        "The planes rise with the signal and fall with the rivals, and a contest's is the higher.",
        ["E_test(zeta, K, t) >= E_test(Z, J, t)", "E_contest(zeta, K, t) >= E_test(zeta, K, t)"],
        "0 <= Z <= zeta",
        "K <= J",
        "0 <= t <= 1",
    ),
    _plane(
        "test",
        r"The plane that gives threshold testing the exponent \(\beta L\).",
        ["zeta >= K", "0 <= t <= 1", "E_test(zeta, K, t) >= beta*L"],
        *_POWER,
        "t = sqrt(beta)/(sqrt(nu + beta) + sqrt(beta))",
        "zeta/L >= (sqrt(nu + beta) + sqrt(beta))^2",
    ),
    _plane(
        "contest",
        r"The plane that gives a contest the exponent \(\beta L\).",
        ["zeta >= K", "0 <= t <= 1", "E_contest(zeta, K, t) >= beta*L"],
        *_POWER,
        "beta <= nu",
        "t = sqrt(beta/nu)",
        "zeta/L >= (sqrt(nu) + sqrt(beta))^2",
    ),
    _plane(
        "almost-exact",
        r"A margin of \(h\sqrt L\) gives each estimator an exponent that grows with \(h\).",
        [
            "zeta >= K",
            "E_test(zeta, K, 1/(2*sqrt(L))) >= (h - a)/4 - c",
            "E_contest(zeta, K, 1/(2*sqrt(L))) >= (h - a)/4 - c",
        ],
        *_NEAR,
        "h >= c",
        "zeta >= a*L + h*sqrt(L)",
        proof=[
            let("t = 1/(2*sqrt(L))"),
            chain("zeta", ">= a*L + h*sqrt(L)", ">= a*L + c", ">= K"),
            chain(
                "E_test(zeta, K, t)",
                (
                    ">= E_test(a*L + h*sqrt(L), a*L + c, t)",
                    by("planes/monotone", Z="a*L + h*sqrt(L)", J="a*L + c"),
                ),
                ">= (h - a)/4 - c",
            ),
            chain(
                "E_contest(zeta, K, t)",
                (">= E_test(zeta, K, t)", by("planes/monotone", Z="zeta", J="K")),
                ">= (h - a)/4 - c",
            ),
        ],
    ),
    _plane(
        "proportional",
        r"A margin of \(\eta L\) gives an exponent that is a multiple of \(L\).",
        ["zeta >= K", "E_contest(zeta, K, eta/(2*(a + eta))) >= L*eta^2/(4*(a + eta)) - c"],
        *_NEAR,
        "eta > 0",
        "eta*L >= c",
        "zeta >= (a + eta)*L",
    ),
    _plane(
        "exact-test",
        r"At the boundary of exact alignment the exponent of threshold testing is \(L\).",
        ["zeta >= K", "E_test(zeta, K, 1/(1 + sqrt(1 + a))) >= L + h/(4*sqrt(1 + a)) - c"],
        *_NEAR,
        "h >= c",
        "zeta >= (1 + sqrt(1 + a))^2*L + h",
    ),
    _plane(
        "exact-contest",
        r"So is that of a contest. If \(a < 1\), then it is within \(c/L\) of 1.",
        [
            "zeta >= K",
            "E_contest(zeta, K, 1/sqrt(max(a, 1))) >= L + h/(1 + sqrt(max(a, 1))) - 2*c",
        ],
        *_NEAR,
        "h >= c",
        "zeta >= (1 + sqrt(a))^2*L + h",
        proof=cases(
            ("a >= 1", have("max(a, 1) = a")),
            (
                "a < 1",
                chain("zeta", ">= (1 + sqrt(a))^2*L + h", ">= (1 + 3*a)*L + h"),
                chain("zeta", ">= (1 + 3*a)*L + h", ">= a*L + c", ">= K"),
                chain(
                    "E_contest(zeta, K, 1/sqrt(max(a, 1)))",
                    "= zeta/2 - K",
                    ">= ((1 + 3*a)*L + h)/2 - (a*L + c)",
                    ">= L + h/2 - 2*c",
                    "= L + h/(1 + sqrt(max(a, 1))) - 2*c",
                ),
            ),
        ),
    ),
]

# δ users, who are a constant factor more than n^(1 - β), have at most e^K rivals each. Correlation
# costs r.
_FEW_ENOUGH = [
    "log(min(max(delta, 1), n) + N - n) <= K",
    "log(delta) >= log(n) + 2 - E_contest(zeta, K, t) + r",
]
_SIZES = ["n >= 2", "n <= N", "r >= 0"]

elliptic = claim(
    "planes/elliptic",
    "On the ellipse, the misaligned users are each other's rivals.",
    states=_FEW_ENOUGH,
    given=[
        *_SIZES,
        "0 <= t <= 1",
        "m >= 0",
        "(1 - t)*m >= 3 + r",
        "beta <= 1",
        "N - n <= n^(1 - beta)",
        "E_contest(zeta, (1 - beta)*log(n), t) >= beta*log(n)",
    ],
    let=[*PLANES, "delta = n^(1 - beta)*exp(m)", "K = (1 - beta)*log(n) + log(2) + m"],
    proof=[
        have("n^(1 - beta) <= delta"),
        chain("1", "<= n^(1 - beta)", "<= delta"),
        chain("N - n", "<= n^(1 - beta)", "<= delta"),
        chain("log(delta)", "= (1 - beta)*log(n) + m", ">= log(n) + 2 - E_contest(zeta, K, t) + r"),
        chain(
            "log(min(max(delta, 1), n) + N - n)",
            ("<= log(2) + log(delta)", by("planes/twice", delta="delta", c="delta")),
            "= K",
        ),
    ],
)

parabolic = claim(
    "planes/parabolic",
    "On the parabola, their rivals are the extra candidates.",
    states=_FEW_ENOUGH,
    given=[
        *_SIZES,
        "0 <= t <= 1",
        "alpha >= 0",
        "N - n <= n^alpha",
        "(alpha + beta - 1)*log(n) >= m",
        "m >= 3 + r",
        "E_contest(zeta, alpha*log(n), t) >= beta*log(n)",
    ],
    let=[*PLANES, "delta = n^(1 - beta)*exp(m)", "K = alpha*log(n) + log(2)"],
    proof=[
        have("1 <= n^alpha and delta <= n^alpha"),
        chain(
            "log(min(max(delta, 1), n) + N - n)",
            ("<= log(2) + log(n^alpha)", by("planes/twice", delta="delta", c="n^alpha")),
            "= K",
        ),
    ],
)

twice = claim(
    "planes/twice",
    states="log(min(max(delta, 1), n) + N - n) <= log(2) + log(c)",
    given=["n >= 2", "n <= N", "N - n <= c", "delta <= c", "1 <= c"],
)

candidates = claim(
    "planes/candidates",
    states="log(n) <= log(N) <= alpha*log(n) + log(k)",
    given=["3 <= n <= N", "k >= 1", "N <= k*n^alpha"],
)
