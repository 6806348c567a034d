"""Theorems 5.3.1 and 5.3.2: majorization is the order of sums of convex functions."""

from typing import Any

from ...claims.declaration import claim, conjunction
from ...claims.proofs.steps import by, cases, chain, have, induction, words

_LEAD = "lead(m) = sum(x(k), k, 1, m) - sum(y(k), k, 1, m)"
_SORTED = "forall j, k: j <= k implies {0}(j) >= {0}(k)"
_CONVEX = "forall s, t: h(t) >= h(s) + slope(s)*(t - s)"
_SAMPLES = {
    "x": ["k -> 2*(n + 1 - 2*k)", "k -> n + 1 - 2*k"],
    "y": ["k -> n + 1 - 2*k", "k -> 0"],
    "h": ["t -> t^2"],
    "slope": ["t -> 2*t"],
}
_READING = (
    r"A convex \(h\) is one that lies above a line of some slope at each point. The converse needs "
    r"only \(h(t) = \pm t\) and the hinges \(\max(t - c, 0)\), and assumes no more."
)


def _in_two(sign: str) -> list[Any]:
    """Compare a sum of hinges with its first m arguments."""
    first, rest = (f"sum(max(x(k) - c, 0), k, {ends})" for ends in ("1, m", "m + 1, n"))
    return [
        have(f"{rest} {sign} 0"),
        chain(
            "sum(max(x(k) - c, 0), k, 1, n)",
            f"= {first} + {rest}",
            f"{sign} {first}",
            f"{sign} sum(x(k), k, 1, m) - m*c",
        ),
    ]


KARAMATA = [
    conjunction(
        "theorem-5.3.1",
        "",
        ["theorem-5.3.1/only-if", "theorem-5.3.1/if"],
        title="Karamata's inequality and its converse",
        reading=_READING,
    ),
    claim(
        "theorem-5.3.1/chord",
        states="u >= v",
        given=["a > b", "q >= p + u*(b - a)", "p >= q + v*(a - b)"],
    ),
    claim(
        "theorem-5.3.1/slopes",
        states="slope(a) >= slope(b)",
        given=[_CONVEX, "a >= b"],
        samples=_SAMPLES,
        proof=cases(
            ("a = b", by(_CONVEX, s="b", t="b")),
            (
                "a > b",
                have("h(b) >= h(a) + slope(a)*(b - a)", by(_CONVEX, s="a", t="b")),
                have("h(a) >= h(b) + slope(b)*(a - b)", by(_CONVEX, s="b", t="a")),
                by("theorem-5.3.1/chord", p="h(a)", q="h(b)", u="slope(a)", v="slope(b)"),
            ),
        ),
    ),
    claim(
        "theorem-5.3.1/by-parts",
        states="sum(d(k), k, 1, n) >= c(n)*lead(n)",
        given=[
            "n in integers",
            "n >= 1",
            "forall k: d(k) >= c(k)*(x(k) - y(k))",
            "forall k: c(k) >= c(k + 1)",
            "forall m: m in integers and 1 <= m < n implies lead(m) >= 0",
        ],
        let=_LEAD,
        samples={**_SAMPLES, "c": ["k -> -k"], "d": ["k -> c(k)*(x(k) - y(k)) + 1/8"]},
        proof=induction(
            "n",
            1,
            step=[
                have(
                    "lead(n) >= 0",
                    by("forall m: m in integers and 1 <= m < n + 1 implies lead(m) >= 0", m="n"),
                ),
                have("c(n) >= c(n + 1)", by("forall k: c(k) >= c(k + 1)", k="n")),
                have("lead(n + 1) = lead(n) + (x(n + 1) - y(n + 1))"),
                chain(
                    "sum(d(k), k, 1, n + 1)",
                    "= sum(d(k), k, 1, n) + d(n + 1)",
                    ">= c(n)*lead(n) + c(n + 1)*(x(n + 1) - y(n + 1))",
                    ">= c(n + 1)*lead(n + 1)",
                ),
            ],
        ),
    ),
    claim("theorem-5.3.1/no-lead", states="c*(a - b) = 0", given="a - b = 0"),
    claim(
        "theorem-5.3.1/only-if",
        states="sum(h(x(k)), k, 1, n) >= sum(h(y(k)), k, 1, n)",
        given=[
            "n in integers",
            "n >= 1",
            *map(_SORTED.format, "xy"),
            "forall m: m in integers and 1 <= m < n implies lead(m) >= 0",
            "lead(n) = 0",
            _CONVEX,
        ],
        let=_LEAD,
        samples=_SAMPLES,
        proof=[
            have("forall i: defined(x(i))", by(_SORTED.format("x"), j="i", k="i")),
            have("forall i: y(i) >= y(i + 1)", by(_SORTED.format("y"), j="i", k="i + 1")),
            have(
                "forall k: slope(y(k)) >= slope(y(k + 1))",
                by("theorem-5.3.1/slopes", a="y(k)", b="y(k + 1)"),
            ),
            have(
                "forall k: h(x(k)) - h(y(k)) >= slope(y(k))*(x(k) - y(k))",
                by(_CONVEX, s="y(k)", t="x(k)"),
            ),
            have("defined(slope(y(n)))", by("theorem-5.3.1/slopes", a="y(n)", b="y(n)")),
            have("forall i: defined(h(x(i)), h(y(i)))"),
            chain(
                "sum(h(x(k)), k, 1, n) - sum(h(y(k)), k, 1, n)",
                "= sum(h(x(k)) - h(y(k)), k, 1, n)",
                (
                    ">= slope(y(n))*lead(n)",
                    by(
                        "theorem-5.3.1/by-parts",
                        d="k -> h(x(k)) - h(y(k))",
                        c="k -> slope(y(k))",
                        x="k -> x(k)",
                        y="k -> y(k)",
                    ),
                ),
                (
                    "= 0",
                    by(
                        "theorem-5.3.1/no-lead",
                        c="slope(y(n))",
                        a="sum(x(k), k, 1, n)",
                        b="sum(y(k), k, 1, n)",
                    ),
                ),
            ),
        ],
    ),
    claim(
        "theorem-5.3.1/hinge",
        states="sum(max(x(k) - c, 0), k, 1, n) >= sum(x(k), k, 1, m) - m*c",
        given=["n in integers", "m in integers", "1 <= m <= n", "forall k: defined(x(k))"],
        proof=_in_two(">="),
    ),
    claim(
        "theorem-5.3.1/tight",
        states="sum(max(x(k) - c, 0), k, 1, n) = sum(x(k), k, 1, m) - m*c",
        given=[
            "n in integers",
            "m in integers",
            "1 <= m <= n",
            "forall k: k <= m implies x(k) >= c",
            "forall k: k >= m implies x(k) <= c",
        ],
        samples={"x": ["k -> c + m - k"]},
        proof=_in_two("="),
    ),
    claim(
        "theorem-5.3.1/leads",
        states=["a - b >= 0", "s - t = 0"],
        given=["a - c >= b - c", "s >= t", "-s >= -t"],
        samples={"s": ["t"]},
    ),
    claim(
        "theorem-5.3.1/if",
        states=["lead(m) >= 0", "lead(n) = 0"],
        given=[
            "n in integers",
            "m in integers",
            "1 <= m <= n",
            *map(_SORTED.format, "xy"),
            "sum(x(k), k, 1, n) >= sum(y(k), k, 1, n)",
            "-sum(x(k), k, 1, n) >= -sum(y(k), k, 1, n)",
            "forall c: sum(max(x(k) - c, 0), k, 1, n) >= sum(max(y(k) - c, 0), k, 1, n)",
        ],
        let=_LEAD,
        samples=_SAMPLES,
        proof=[
            have("forall i: defined(x(i))", by(_SORTED.format("x"), j="i", k="i")),
            have("forall i: defined(y(i))", by(_SORTED.format("y"), j="i", k="i")),
            have("forall i: i <= m implies x(i) >= x(m)", by(_SORTED.format("x"), j="i", k="m")),
            have("forall i: i >= m implies x(i) <= x(m)", by(_SORTED.format("x"), j="m", k="i")),
            chain(
                "sum(x(k), k, 1, m) - m*x(m)",
                ("= sum(max(x(k) - x(m), 0), k, 1, n)", by("theorem-5.3.1/tight", c="x(m)")),
                (
                    ">= sum(max(y(k) - x(m), 0), k, 1, n)",
                    by(
                        "forall c: sum(max(x(k) - c, 0), k, 1, n) >= "
                        "sum(max(y(k) - c, 0), k, 1, n)",
                        c="x(m)",
                    ),
                ),
                (
                    ">= sum(y(k), k, 1, m) - m*x(m)",
                    by("theorem-5.3.1/hinge", x="k -> y(k)", c="x(m)"),
                ),
            ),
            by(
                "theorem-5.3.1/leads",
                a="sum(x(k), k, 1, m)",
                b="sum(y(k), k, 1, m)",
                c="m*x(m)",
                s="sum(x(k), k, 1, n)",
                t="sum(y(k), k, 1, n)",
            ),
        ],
    ),
]

_LAWS = {
    **_SAMPLES,
    "X": [
        "piecewise(3 if omega < 2000, 0 otherwise)",
        "piecewise(4 if omega < 3000, -2 otherwise)",
    ],
    "Y": ["piecewise(3/2 if omega < 3000, 1/2 otherwise)"],
}
_LOWER = "forall q: 0 < q < 1 implies Lorenz[X, q] <= Lorenz[Y, q]"

CONVEX_ORDER = [
    conjunction(
        "theorem-5.3.2",
        "",
        ["theorem-5.3.2/only-if", "theorem-5.3.2/if"],
        title="The Lorenz order is the convex order",
        reading=f"The means are finite. {_READING}",
        on_record="argued",
    ),
    claim(
        "theorem-5.3.2/only-if",
        states="E[h(X)] >= E[h(Y)]",
        given=[_LOWER, "E[X] = E[Y]", _CONVEX, "defined(E[h(X)], E[h(Y)])"],
        random="X Y",
        samples=_LAWS,
        on_record="argued",
        proof=words(
            r"\(\mathbb E\max(c - X, 0)\) is the largest \(cp - \tilde L_X(p)\), so the order "
            r"holds "
            r"for the hinges. A convex \(h\) is the increasing limit of maxima of finitely many "
            "lines, and each of those is a line plus positive multiples of hinges.",
            name="Monotone convergence",
        ),
    ),
    claim(
        "theorem-5.3.2/if",
        states="Lorenz[X, p] <= Lorenz[Y, p]",
        given=["0 <= p <= 1", "E[X] = E[Y]", "forall c: E[max(X - c, 0)] >= E[max(Y - c, 0)]"],
        random="X Y",
        samples=_LAWS,
        on_record="argued",
        proof=words(
            r"\(\tilde L_X(p)\) is the supremum of \(cp - \mathbb E\max(c - X, 0)\), as the "
            r"quantile at \(p\) shows. With equal means, these hinges are ordered as those given.",
            name="The quantile transform",
        ),
    ),
]
