"""Lemmas 54 and 55: a difference of sines, and the mean of the log of a cosine wave."""

from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.proofs.steps import by, cases, chain, have, let

_GAP = "f(x) = sin(2*pi*x) - sin(2*pi*alpha*x)"

SINES = [
    conjunction(
        "lemma-54",
        "",
        ["lemma-54/a", "lemma-54/b"],
        title="A difference of sines",
        erratum=Erratum(
            ErratumKind.PROOF_GAP,
            r"The proof carries the bound from \(\alpha = 5/3\) to smaller \(\alpha\) by arguing "
            r"that \(f/(\alpha - 1)^2\) decreases. It would need the ratio to increase, and the "
            "reason given shows neither. The statement stands.",
            correction="lemma-54/b",
            affects=["lemma-35"],
            failing_step="lemma-54/step",
        ),
    ),
    claim(
        "lemma-54/angles",
        states="cos(pi*u)*sin(pi*v) >= 0",
        given=["0 <= u <= 1/2", "0 <= v <= 1/2"],
    ),
    claim(
        "lemma-54/a",
        states="f(x) <= 0 <= f(-x)",
        given=["alpha >= 1", "0 <= x <= 1/(2*(alpha + 1))"],
        let=_GAP,
        proof=[
            chain(
                "f(x)",
                "= -2*cos(pi*((alpha + 1)*x))*sin(pi*((alpha - 1)*x))",
                ("<= 0", by("lemma-54/angles", u="(alpha + 1)*x", v="(alpha - 1)*x")),
            ),
            chain("f(-x)", "= -f(x)", ">= 0"),
        ],
    ),
    claim(
        "lemma-54/b",
        states="f(x) <= -pi^2*(alpha - 1)^2/24 and f(-x) >= pi^2*(alpha - 1)^2/24",
        given=["1 < alpha <= 5/3", "(alpha - 1)/(8*alpha) <= x <= 1/(4*alpha)"],
        let=_GAP,
    ),
    claim(
        "lemma-54/step",
        states="derivative(f(1/(4*alpha))/(alpha - 1)^2, alpha) <= 0",
        given="alpha > 1",
        let=_GAP,
        fails_at={"alpha": "3/2"},
        on_record="refuted",
    ),
]

_SLOPE = "derivative(log(b + c*cos(2*pi*y)), y at x)"
_FACTORED = ["-1 < q < 1", "A > 0", "b = A*(1 + q^2)", "c = -2*A*q"]
_CLOSE = "forall j: j in integers and j >= 1 implies -M/j <= J - a <= M/j"
_SUMS = "forall n: n in integers and n >= 1 implies sum(f(k/n), k, 0, n - 1) = n*a + 2*log(1 - q^n)"

MEAN_LOG = [
    claim(
        "lemma-55/archimedes",
        states="d = 0",
        given="forall n: n in integers and n >= 1 implies -K/n <= d <= K/n",
        samples={"d": ["0"]},
        proof=cases(
            "d = 0",
            (
                "d != 0",
                let("N = floor((K/d)^2) + 2"),
                have("N in integers"),
                have("N > (K/d)^2 + 1"),
                by("forall n: n in integers and n >= 1 implies -K/n <= d <= K/n", n="N"),
            ),
        ),
    ),
    claim("lemma-55/positive", states="b + c*t > 0", given=["-b < c < b", "-1 <= t <= 1"]),
    claim(
        "lemma-55/slope",
        states="-K <= d <= K",
        given=[
            "-b < c < b",
            "-1 <= s <= 1",
            "-1 <= t <= 1",
            "K = 2*pi*b/(b - abs(c))",
            "d = -2*pi*c*s/(b + c*t)",
        ],
        proof=have("b + c*t >= b - abs(c)"),
    ),
    claim(
        "lemma-55/derivative",
        states=f"-K <= {_SLOPE} <= K",
        given=["-b < c < b", "K = 2*pi*b/(b - abs(c))"],
        proof=[
            let("s = sin(2*pi*x)", "t = cos(2*pi*x)"),
            have("b + c*t > 0", "lemma-55/positive"),
            have(f"{_SLOPE} = -2*pi*c*s/(b + c*t)"),
            by("lemma-55/slope", d=_SLOPE),
        ],
    ),
    claim(
        "lemma-55/power",
        states="log(1 - abs(q)) <= log(1 - q^n) <= 1",
        given=["-1 < q < 1", "n in integers", "n >= 1"],
        proof=have("-abs(q) <= q^n <= abs(q)"),
    ),
    claim(
        "lemma-55/error",
        states="-(K + 2 - 2*c)/n <= J - a <= (K + 2 - 2*c)/n",
        given=["n >= 1", "-K/n <= J - S/n <= K/n", "S = n*a + 2*L", "c <= L <= 1", "c <= 0"],
    ),
    claim(
        "lemma-55/factor",
        states="log(b + c*t) = 1*log(1 - 2*q*t + q^2) + log(A)",
        given=[_FACTORED, "-1 <= t <= 1"],
        proof=have("1 - 2*q*t + q^2 > 0"),
    ),
    claim(
        "lemma-55/riemann-sum",
        states="sum(log(b + c*cos(2*pi*(k/n))), k, 0, n - 1) = n*log(A) + 2*log(1 - q^n)",
        given=["n in integers", "n >= 1", _FACTORED],
        proof=[
            let("f(k) = log(b + c*cos(2*pi*(k/n)))", "g(k) = log(1 - 2*q*cos(2*pi*(k/n)) + q^2)"),
            have("forall k: f(k) = 1*g(k) + log(A)", by("lemma-55/factor", t="cos(2*pi*(k/n))")),
            chain(
                "sum(f(k), k, 0, n - 1)",
                (
                    "= n*log(A) + sum(g(k), k, 0, n - 1)",
                    by("sums/affine", f="k -> f(k)", g="k -> g(k)", a=1, c="log(A)", l="n"),
                ),
                ("= n*log(A) + 2*log(1 - q^n)", "cotes"),
            ),
        ],
    ),
    claim(
        "lemma-55/limit",
        "Riemann sums that tend to a number give the integral.",
        states="integral(f(x), x, 0, 1) = a",
        given=[
            "-1 < q < 1",
            "forall x: -K <= derivative(f(y), y at x) <= K",
            _SUMS,
        ],
        samples={"f": ["x -> a"], "q": ["0"]},
        proof=[
            let("J = integral(f(x), x, 0, 1)", "c = log(1 - abs(q))", "M = K + 2 - 2*c"),
            have(
                _CLOSE,
                let("S = sum(f(k/j), k, 0, j - 1)", "L = log(1 - q^j)"),
                have("-K/j <= J - S/j <= K/j", by("riemann-sums", n="j")),
                have("S = j*a + 2*L", by(_SUMS, n="j")),
                have("c <= L <= 1", by("lemma-55/power", n="j")),
                by("lemma-55/error", n="j"),
            ),
            have("-M/1 <= J - a <= M/1", by(_CLOSE, j=1)),
            by("lemma-55/archimedes", d="J - a", K="M"),
        ],
    ),
    claim(
        "lemma-55",
        title="The mean log of a cosine wave",
        states="integral(log(b + c*cos(2*pi*x)), x, 0, 1) = log(b + sqrt(b^2 - c^2)) - log(2)",
        given="-b < c < b",
        proof=[
            let("A = (b + sqrt(b^2 - c^2))/2", "q = -c/(2*A)", "K = 2*pi*b/(b - abs(c))"),
            let("f(x) = log(b + c*cos(2*pi*x))", "a = log(A)"),
            have("-1 < q < 1"),
            have(_SUMS, "lemma-55/riemann-sum"),
            have("forall x: -K <= derivative(f(y), y at x) <= K", "lemma-55/derivative"),
            chain(
                "integral(f(x), x, 0, 1)",
                ("= a", "lemma-55/limit"),
                "= log(b + sqrt(b^2 - c^2)) - log(2)",
            ),
        ],
    ),
]
