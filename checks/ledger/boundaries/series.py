"""The terms and the sums of the union bounds, as inequalities between numbers."""

from ...claims.declaration import claim
from ...claims.library.databases import among, over_pairs, sizes
from ...claims.proofs.steps import by, chain, have, let
from .planes import PLANES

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

_CONTEST = ["l >= 1", "b >= 2", "r >= 0", "0 <= t <= 1"]
_PLANE = "exp(l*(-E_contest(zeta, log(b), t) + r*log(b)))"
_TYPICAL = "-typical_misalignment_exponent(zeta, tau) + r*tau"

equalising_threshold = claim(
    "contest/threshold",
    r"At this \(\tau\), true pairs are as likely to be atypical as one of \(e^K\) rivals is to win.",
    states=[
        "0 <= tau <= K",
        "atypicality_exponent(zeta, tau) = (sqrt(zeta) - sqrt(K))^2",
        "typical_misalignment_exponent(zeta, tau) = (sqrt(zeta) - sqrt(K))^2 + K",
    ],
    given=["K > 0", "K <= zeta <= 4*K"],
    let=["tau = 2*sqrt(zeta*K) - zeta"],
)

weak_signal = claim(
    "contest/weak",
    states=f"exp(-l*atypicality_exponent(zeta, tau)) + b^l*exp(l*({_TYPICAL})) <= 2*{_PLANE}",
    given=[*_CONTEST, "log(b) <= zeta <= 4*log(b)"],
    let=[*PLANES, "tau = 2*sqrt(zeta*log(b)) - zeta", "X = (sqrt(zeta) - sqrt(log(b)))^2"],
    proof=chain(
        f"exp(-l*atypicality_exponent(zeta, tau)) + b^l*exp(l*({_TYPICAL}))",
        "= exp(-l*X) + exp(l*(-X + r*tau))",
        (
            f"<= 2*{_PLANE}",
            have("tau <= log(b)", by("contest/threshold", K="log(b)")),
            have("E_contest(zeta, log(b), t) <= X", by("planes/below", K="log(b)")),
            by("contest/both", X="X", Y="E_contest(zeta, log(b), t)", tau="tau", K="log(b)"),
        ),
    ),
)

both = claim(
    "contest/both",
    states="exp(-l*X) + exp(l*(-X + r*tau)) <= 2*exp(l*(-Y + r*K))",
    given=["l >= 1", "r >= 0", "K >= 0", "tau <= K", "Y <= X"],
    proof=[
        have("exp(-l*X) <= exp(l*(-Y + r*K))"),
        have("exp(l*(-X + r*tau)) <= exp(l*(-Y + r*K))"),
    ],
)

no_signal = claim(
    "contest/none",
    states=f"1 <= 2*{_PLANE}",
    given=[*_CONTEST, "0 < zeta < log(b)"],
    let=PLANES,
    proof=have(f"1 <= {_PLANE}"),
)

strong_signal = claim(
    "contest/strong",
    states=f"b^l*exp(-l*zeta/2) <= 2*{_PLANE}",
    given=[*_CONTEST, "zeta > 4*log(b)"],
    let=PLANES,
    proof=chain(
        "b^l*exp(-l*zeta/2)",
        "= exp(l*(log(b) - zeta/2))",
        (f"<= {_PLANE}", by("planes/strong", K="log(b)")),
        f"<= 2*{_PLANE}",
    ),
)

_PHI = "1 + log(n/l) - E_contest(zeta, log(l + N - n), t) + r*log(N)"
_SIZES = ["n in integers", among("l", "n"), "n <= N", "0 <= t <= 1", "r >= 0"]
_RIVALS = "-E_contest(zeta, log(l + N - n), t) + r*log(l + N - n)"

size = claim(
    "series/size",
    r"The term for \(l\) misaligned users is at most \(2le^{l\varphi}\).",
    states="l*binomial(n, l)*p <= 2*l*q^l",
    given=[*_SIZES, "q > 0", f"p <= 2*exp(l*({_RIVALS}))", f"{_PHI} <= log(q)"],
    let=PLANES,
    proof=[
        have("log(l + N - n) <= log(N)"),
        chain(f"(1 + log(n/l)) + ({_RIVALS})", f"<= {_PHI}", "<= log(q)"),
        have("0 <= binomial(n, l) <= exp(l*(1 + log(n/l)))", "binomial-bound"),
        by("series/product", C="binomial(n, l)", X="1 + log(n/l)", Y=_RIVALS),
    ],
)

counted = claim(
    "series/counted",
    states="piecewise(p if l > d and b >= 2, 0 otherwise) <= c",
    given=["p <= c", "l > d", "b >= 2"],
)

uncounted = claim(
    "series/uncounted",
    states="piecewise(p if l > d and b >= 2, 0 otherwise) <= c",
    given=["c >= 0", "l <= d or b < 2"],
)

product = claim(
    "series/product",
    states="l*C*p <= 2*l*q^l",
    given=["l >= 1", "q > 0", "0 <= C <= exp(l*X)", "p <= 2*exp(l*Y)", "X + Y <= log(q)"],
    proof=[
        have("exp(l*(X + Y)) <= q^l"),
        chain("l*C*p", "<= 2*l*C*exp(l*Y)", "<= 2*l*exp(l*(X + Y))", "<= 2*l*q^l"),
    ],
)

decreasing = claim(
    "series/decreasing",
    r"\(\varphi\) falls as the size grows.",
    states=f"{_PHI} <= log(min(delta, 1)) - 1",
    given=[
        *_SIZES,
        "0 < delta <= l",
        "log(min(max(delta, 1), n) + N - n) <= K",
        "log(delta) >= log(n) + 2 - E_contest(zeta, K, t) + r*log(N)",
    ],
    let=PLANES,
    proof=[
        let("d = max(delta, 1)"),
        have("d <= l"),
        have("1 <= d"),
        chain("d", "<= l", "<= n"),
        chain("log(d + N - n)", ("<= log(min(d, n) + N - n)", by("series/within", d="d")), "<= K"),
        have("t*log(l + N - n) - log(l) <= t*K - log(d)", by("series/falls", d="d")),
        have("log(n/l) = log(n) - log(l)"),
        have("log(min(delta, 1)) = log(delta) - log(d)"),
    ],
)

within = claim(
    "series/within",
    states="log(d + N - n) <= log(min(d, n) + N - n)",
    given=["1 <= d <= n <= N"],
)

falls = claim(
    "series/falls",
    states="t*log(l + N - n) - log(l) <= t*K - log(d)",
    given=["0 < d <= l", "n <= N", "0 <= t <= 1", "log(d + N - n) <= K"],
    proof=[
        have("log(l + N - n) - log(l) <= log(d + N - n) - log(d)"),
        have("log(d) <= log(l)"),
    ],
)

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
