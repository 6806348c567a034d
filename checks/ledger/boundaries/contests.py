"""A contest of true pairs with their rivals, and the sizes of contests, as bare inequalities."""

from ...claims.declaration import claim
from ...claims.library.databases import among
from ...claims.proofs.steps import by, chain, have, let
from .planes import PLANES

_CONTEST = ["l >= 1", "b >= 2", "r >= 0", "0 <= t <= 1"]
_PLANE = "exp(l*(-E_contest(zeta, log(b), t) + r*log(b)))"
_TYPICAL = "-typical_misalignment_exponent(zeta, tau) + r*tau"

equalising_threshold = claim(
    "contest/threshold",
    r"At this \(\tau\), true pairs are as often atypical as one of \(e^K\) rivals wins.",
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
