"""The generating function of two mappings of the same users, whatever cycles and paths they form.

The dissertation takes each cycle and path by itself. Bounding the determinant by a trace covers
them all at once, and leaves one inequality for each candidate.
"""

from ...claims.declaration import claim
from ...claims.library.databases import among, over_pairs, sizes
from ...claims.proofs.steps import by, cases, chain, have, let
from .notation import CORRELATION, DATABASES, LARGEST, mapping

HALVES = "nu*((w(u, v) + z(u, v))/2)"
COMMON = "sum(sum(w(u, v)*z(u, v), u, 1, n), v, 1, b)"
TWO_MAPPINGS = [*sizes("n", "b"), mapping("w"), mapping("z")]
SOME_MAPPINGS = {"n": ["2", "3"], "b": ["n", "n + 1"], "z": ["m[n]"], "w": ["cycle[n]", "path[n]"]}

# A matched user's entry of P, and how far the logarithm of an eigenvalue can fall below its square.
_CONSTANTS = [
    "d = 1 + rho^2*(nu - 1)",
    "L = 2*log(d) - log(1 - rho^2) - log(1 - rho^2*(nu - 1)^2)",
]
_EACH = "log(d) - (1 - rho^2*(nu - 1))*log(1 - rho^2) - L/2"
_RANGE = [CORRELATION, "1 <= nu <= 2"]


def _candidate(weight: str, squares: str) -> str:
    """What a candidate adds to log det P, from the sums of its column of Θ and of (Θ/ν)²."""
    entry = f"(1 - rho^2 + rho^2*{weight})"
    return f"log({entry}) - L*(d/{entry}*{squares})"


def _share(chosen: str, common: str) -> str:
    """A lower bound on that, which is linear in how often the mappings choose the candidate."""
    return f"log(1 - rho^2) + ({chosen})/2*({_EACH}) - L*{common}/2"


_W = "((w(u, v) + z(u, v))/2)"
_COLUMN = _candidate(f"sum(nu*{_W}, u, 1, n)", f"sum({_W}^2, u, 1, n)")
_SUMS = ["sum(w(u, v), u, 1, n)", "sum(z(u, v), u, 1, n)", "sum(w(u, v)*z(u, v), u, 1, n)"]
_SHARE = _share(f"{_SUMS[0]} + {_SUMS[1]}", _SUMS[2])
_LEAST = f"n*log(d) + b*log(1 - rho^2) + n*({_EACH}) - L*K/2"

candidates = [
    claim(
        "mappings/slack",
        states="-t*S/4 - r*x*y/2 >= 0",
        given=["0 <= t <= r", "0 <= S <= -2*x*y"],
    ),
    claim(
        "mappings/midpoint",
        states="-log(1 - t^2)/2 >= t/4*log((1 + t)/(1 - t))",
        given="0 <= t < 1",
    ),
    claim(
        "mappings/end",
        title="The end of a path",
        states=f"{_candidate('(nu/2)', '(1/4)')} - ({_share('1', '0')}) >= 0",
        given=_RANGE,
        let=_CONSTANTS,
        proof=[
            let("t = rho^2*nu/(d + 1 - rho^2)", "S = log(d) - log(1 - rho^2*(nu - 1)^2)"),
            have("0 <= t <= rho^2"),
            have("t < 1"),
            have("0 <= S"),
            chain(
                "S",
                "<= rho^2*(nu - 1) - log(1 - rho^2*(nu - 1)^2)",
                (
                    "<= rho^2*(nu - 1) - (nu - 1)^2*log(1 - rho^2)",
                    by("lemma-51/weak", a="-rho^2", x="(nu - 1)^2"),
                ),
                "<= -2*(nu - 1)*log(1 - rho^2)",
            ),
            chain(
                f"{_candidate('(nu/2)', '(1/4)')} - ({_share('1', '0')})",
                "= -log(1 - t^2)/2 - t/4*log((1 + t)/(1 - t)) - t*S/4"
                " - rho^2*(nu - 1)*log(1 - rho^2)/2",
                (">= -t*S/4 - rho^2*(nu - 1)*log(1 - rho^2)/2", "mappings/midpoint"),
                (">= 0", by("mappings/slack", r="rho^2", x="nu - 1", y="log(1 - rho^2)")),
            ),
        ],
    ),
    claim(
        "mappings/candidate",
        title="A candidate that each mapping chooses at most once",
        states=f"{_candidate('(nu*(x + y)/2)', '((x + y + 2*c)/4)')} >= {_share('x + y', 'c')}",
        given=[_RANGE, "x = 0 or x = 1", "y = 0 or y = 1", "0 <= c <= x", "c <= y"],
        let=_CONSTANTS,
        samples={"x": ["0", "1"], "y": ["0", "1"], "c": ["0", "x*y"]},
        proof=cases(
            "x = 0 and y = 0 and c = 0",
            ("x + y = 1 and c = 0", "mappings/end"),
            "x = 1 and y = 1",
        ),
    ),
]

_AT_K = [total.replace("v)", "k)") for total in _SUMS]

columns = claim(
    "mappings/column",
    title="One column of two mappings",
    states=f"{_COLUMN} >= {_SHARE}".replace("v)", "k)"),
    given=[_RANGE, TWO_MAPPINGS, among("k", "b")],
    let=_CONSTANTS,
    samples=SOME_MAPPINGS,
    proof=[
        let(f"x = {_AT_K[0]}", f"y = {_AT_K[1]}", f"c = {_AT_K[2]}"),
        have("0 <= c <= x and c <= y"),
        have(
            "x = 0 or x = 1",
            have("0 <= x <= 1"),
            by("sums/zeros-and-ones", f="u -> w(u, k)", a="n"),
        ),
        have(
            "y = 0 or y = 1",
            have("0 <= y <= 1"),
            by("sums/zeros-and-ones", f="u -> z(u, k)", a="n"),
        ),
        have("sum(nu*((w(u, k) + z(u, k))/2), u, 1, n) = nu*(x + y)/2"),
        have("sum(((w(u, k) + z(u, k))/2)^2, u, 1, n) = (x + y + 2*c)/4"),
        "mappings/candidate",
    ],
)

_ENTRY = "(1 - rho^2 + rho^2*sum(nu*W(u, v), u, 1, n))"
_SQUARES = f"d/{_ENTRY}*sum(W(u, v)^2, u, 1, n)"

trace_bound = claim(
    "mappings/trace",
    title="The determinant, bounded by a trace",
    states=f"logdetP[nu*W(u, v), rho, n, b] >= "
    f"n*log(d) + sum(log({_ENTRY}), v, 1, b) - L*sum({_SQUARES}, v, 1, b)",
    given=[_RANGE, *sizes("n", "b"), "forall u, v: W(u, v) >= 0", mapping("W")[1:]],
    let=_CONSTANTS,
    samples={**SOME_MAPPINGS, "W": ["(m[n] + cycle[n])/2", "(m[n] + path[n])/2", "1/b"]},
    proof=[
        let(
            "q(v) = 1 - rho^2 + rho^2*sum(nu*W(u, v), u, 1, n)",
            "sigma(k) = singular[W(u, v)*sqrt(d/q(v)), n, b, k]",
            "S = sum(log(d - (-rho*nu)^2*sigma(k)^2/d), k, 1, n)",
            "T = sum(d/q(v)*sum(W(u, v)^2, u, 1, n), v, 1, b)",
        ),
        have(
            f"forall u: {among('u', 'n')} implies sum(nu*W(u, v), v, 1, b) = nu",
            chain("sum(nu*W(u, v), v, 1, b)", "= nu*sum(W(u, v), v, 1, b)", "= nu"),
        ),
        have(
            f"forall v: {among('v', 'b')} implies q(v) > 0 and sum(W(u, v), u, 1, n) <= q(v)/d",
            have("0 <= sum(W(u, v), u, 1, n)"),
            have("sum(nu*W(u, v), u, 1, n) = nu*sum(W(u, v), u, 1, n)"),
        ),
        have(
            "logdetP[nu*W(u, v), rho, n, b] = sum(log(q(v)), v, 1, b) + S and "
            "sum(sigma(k)^2, k, 1, n) = T and "
            f"(forall k: {among('k', 'n')} implies 0 <= sigma(k) <= 1)",
            by("singular-values", c="-rho*nu", a="n", q="q(v)"),
        ),
        have(
            f"forall k: {among('k', 'n')} implies "
            "log(d - (-rho*nu)^2*sigma(k)^2/d) >= log(d) - L*sigma(k)^2",
            by("mappings/chord", s="sigma(k)"),
        ),
        by(
            "sums/above-a-line",
            f="log(d - (-rho*nu)^2*sigma(k)^2/d)",
            x="sigma(k)^2",
            p="log(d)",
            L="L",
            T="T",
            Q="sum(log(q(v)), v, 1, b)",
            X="logdetP[nu*W(u, v), rho, n, b]",
        ),
    ],
)

chord = claim(
    "mappings/chord",
    states="log(d - (-rho*nu)^2*s^2/d) >= log(d) - L*s^2",
    given=[_RANGE, "0 <= s <= 1"],
    let=_CONSTANTS,
    proof=by("lemma-51/weak", a="-(rho*nu/d)^2", x="s^2"),
)


def _all_chosen(w: str) -> object:
    by_columns = f"sum(sum({w}(u, v), u, 1, n), v, 1, b)"
    by_rows = over_pairs(f"{w}(u, v)", "n")
    return chain(by_columns, (f"= {by_rows}", by("exchange-of-sums", F=f"{w}(u, v)", a="n")), "= n")


_WEIGHT = over_pairs(HALVES, "n")
_FEATURE = "((n + b - S)*log(1 - rho^2) - X)/2"
_LOG_R = f"((n + b - {_WEIGHT})*log(1 - rho(i)^2) - X(i))/2"
_RATE = "(n - K)*(2*rho_max^2*(nu - 1) - nu*(2 - nu)/2)"
_EXPONENT = f"({_RATE})*{{}}"

two_mappings = [
    claim(
        "mappings/all-candidates",
        title="Adding over the candidates",
        states="X >= p + b*c + n*h - L*K/2",
        given=[
            *sizes("b"),
            "X >= p + sum(f(v), v, 1, b) - L*sum(g(v), v, 1, b)",
            f"forall v: {among('v', 'b')} implies "
            "f(v) - L*g(v) >= c + (x(v) + y(v))/2*h - L*t(v)/2",
            "sum(x(v), v, 1, b) = n",
            "sum(y(v), v, 1, b) = n",
            "K = sum(t(v), v, 1, b)",
        ],
        samples={"y": ["x(v)"], "f": ["L*g(v) + c + x(v)*h - L*t(v)/2"], "b": ["1", "2"]},
        proof=chain(
            "X",
            ">= p + sum(f(v), v, 1, b) - L*sum(g(v), v, 1, b)",
            ">= p + b*c + (sum(x(v), v, 1, b) + sum(y(v), v, 1, b))/2*h - L*K/2",
            "= p + b*c + n*h - L*K/2",
        ),
    ),
    claim(
        "mappings/determinant",
        states=[f"logdetP[{HALVES}, rho, n, b] >= {_LEAST}", f"{_WEIGHT} = n*nu"],
        given=[_RANGE, TWO_MAPPINGS, f"K = {COMMON}"],
        let=_CONSTANTS,
        samples=SOME_MAPPINGS,
        proof=[
            *(
                have(
                    f"forall {index}: {among(index, last)} implies sum({_W}, {over}) {sign} 1",
                    chain(
                        f"sum({_W}, {over})",
                        f"= (sum(w(u, v), {over}) + sum(z(u, v), {over}))/2",
                        f"{sign} 1",
                    ),
                )
                for index, last, over, sign in (
                    ("u", "n", "v, 1, b", "="),
                    ("v", "b", "u, 1, n", "<="),
                )
            ),
            chain(_WEIGHT, f"= nu*{over_pairs(_W, 'n')}", "= n*nu"),
            _all_chosen("w"),
            _all_chosen("z"),
            have(
                f"forall v: {among('v', 'b')} implies {_COLUMN} >= {_SHARE}",
                by("mappings/column", k="v"),
            ),
            have(
                f"logdetP[{HALVES}, rho, n, b] >= {_LEAST}",
                by("mappings/trace", W=_W),
                by(
                    "mappings/all-candidates",
                    **dict(zip("xyt", _SUMS, strict=True)),
                    f=f"log({_ENTRY})".replace("W(u, v)", _W),
                    g=_SQUARES.replace("W(u, v)", _W),
                    p="n*log(d)",
                    c="log(1 - rho^2)",
                    h=_EACH,
                    L="L",
                    X=f"logdetP[{HALVES}, rho, n, b]",
                ),
            ),
        ],
    ),
    claim(
        "mappings/one-feature",
        states=f"{_FEATURE} <= {_EXPONENT.format('mutual_information(rho)')}",
        given=[
            _RANGE,
            "rho^2 <= rho_max^2",
            "n >= 0",
            "S = n*nu",
            "K*(nu - 1) = 0",
            f"X >= {_LEAST}",
        ],
        let=_CONSTANTS,
        samples={"K": ["0", "1"], "nu": ["1", "5/4", "2"]},
        proof=cases("nu = 1", ("K = 0", "link/bound")),
    ),
    claim(
        "mappings/bound",
        title="The generating function of two mappings of the same users",
        states=f"R[{HALVES}, n, b] <= exp({_EXPONENT.format('I')})",
        given=[
            DATABASES,
            LARGEST,
            "1 <= nu <= 2",
            TWO_MAPPINGS,
            f"K = {COMMON}",
            "K*(nu - 1) = 0",
        ],
        samples={**SOME_MAPPINGS, "nu": ["1", "5/4", "2"]},
        proof=[
            let(f"X(i) = logdetP[{HALVES}, rho(i), n, b]"),
            have(
                f"forall i: {_LOG_R} <= " + _EXPONENT.format("mutual_information(rho(i))"),
                by("mappings/determinant", rho="rho(i)"),
                by("mappings/one-feature", rho="rho(i)", X="X(i)", S=_WEIGHT),
            ),
            chain(
                f"R[{HALVES}, n, b]",
                (f"= exp(sum({_LOG_R}, i, 1, D))", by("lemma-12", Theta=HALVES, a="n")),
                (f"<= exp({_EXPONENT.format('I')})", by("sums/of-information", f=_LOG_R, c=_RATE)),
            ),
        ],
    ),
]
