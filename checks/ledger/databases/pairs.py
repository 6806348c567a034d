"""Lemma 14, Corollary 15 and Lemma 18: weights that join no candidate to two users."""

from ...claims.declaration import claim, conjunction
from ...claims.library.databases import FEATURES, among, over_pairs
from ...claims.proofs.steps import by, chain, have, let
from .notation import CANONICAL, CORRELATION, DATABASES, INFORMATION

_FINITE = "forall i: abs(theta*rho(i)) < 1"
_FITS = ["a in integers", "b in integers", among("n", "a", first=0), "n <= b"]
_PAIR = "sum(log_pair(rho(i), 1 - theta), i, 1, D)"

one_pair = [
    conjunction("lemma-14", "", ["lemma-14/a", "lemma-14/b"], title="One pair"),
    claim(
        "lemma-14/determinant",
        states="logdetP[1 - theta, rho, 1, 1] = log(1 - rho^2) + log(1 - rho^2*theta^2)",
        given=[CORRELATION, "abs(theta*rho) < 1"],
        proof="schur-complement",
    ),
    claim(
        "lemma-14/logarithm",
        states=f"R[1 - theta, 1, 1] = exp({_PAIR})",
        given=[CANONICAL, _FINITE],
        proof=[
            have(
                "forall i: logdetP[1 - theta, rho(i), 1, 1] = "
                "log(1 - rho(i)^2) + log(1 - rho(i)^2*theta^2)",
                by("lemma-14/determinant", rho="rho(i)"),
            ),
            by("lemma-12", Theta="1 - theta", a=1, b=1),
        ],
    ),
    claim(
        "lemma-14/a",
        states="R[1 - theta, 1, 1] = "
        "product(sqrt((1 - rho(i)^2)^theta/(1 - rho(i)^2*theta^2)), i, 1, D)",
        given=[CANONICAL, _FINITE],
        proof="lemma-14/logarithm",
    ),
    claim(
        "lemma-14/exponent",
        states=f"{_PAIR} <= -theta*(1 - theta)*I",
        given=[FEATURES, INFORMATION, "-1 <= theta <= 1"],
        proof=have(
            "forall i: log(1 - rho(i)^2*theta^2) >= theta^2*log(1 - rho(i)^2)",
            by("lemma-51/weak", a="-rho(i)^2", x="theta^2"),
        ),
    ),
    claim(
        "lemma-14/b",
        states="R[1 - theta, 1, 1] <= exp(log_pair_bound(I, 1 - theta))",
        given=[DATABASES, "-1 <= theta <= 1"],
        proof=chain(
            "R[1 - theta, 1, 1]",
            (f"= exp({_PAIR})", "lemma-14/logarithm"),
            ("<= exp(-theta*(1 - theta)*I)", "lemma-14/exponent"),
        ),
    ),
]

_TILTED = "(1 - theta)*m[n]"
_DETERMINANT = "n*log(1 - rho^2*theta^2) + (a + b - n)*log(1 - rho^2)"
_WEIGHT = over_pairs(_TILTED)
_SIDES = [("u", "a", "v", "b", "p"), ("v", "b", "u", "a", "q")]
_ROW = "sum(C(u, v)^2/q(v), v, 1, b)"
_PIVOT = f"log(p(u) - {_ROW})"
_DIAGONAL = "logdet[] = n*log(d) + n*log(z) + (a + b - 2*n)*log(s)"


def _totals(index: str, last: str, other: str, end: str) -> str:
    return (
        f"forall {index}: {among(index, last)} implies sum({_TILTED}, {other}, 1, {end}) = "
        f"piecewise(1 - theta if 1 <= {index} <= n, 0 otherwise)"
    )


def _diagonal(index: str, last: str, other: str, end: str) -> str:
    """The diagonal of P on one side."""
    return (
        f"forall {index}: {among(index, last)} implies "
        f"1 - rho^2 + rho^2*sum({_TILTED}, {other}, 1, {end}) = "
        f"piecewise(1 - rho^2*theta if {index} <= n, 1 - rho^2 otherwise)"
    )


one_mapping = [
    conjunction(
        "corollary-15",
        "",
        ["corollary-15/a", "corollary-15/b"],
        title="One mapping",
        reading=r"The formula takes \(|\theta \rho_i| < 1\) from Lemma 14.",
    ),
    claim(
        "corollary-15/pairs",
        title="The determinant of separate pairs",
        states=_DIAGONAL,
        given=[
            _FITS,
            "s > 0",
            "-d < c < d",
            "forall u, v: C(u, v) = c*m[n]",
            *(
                f"forall {index}: {among(index, last)} implies "
                f"{name}({index}) = piecewise(d if {index} <= n, s otherwise)"
                for index, last, _, _, name in _SIDES
            ),
        ],
        let=["z = d - c^2/d"],
        samples={"d": ["1", "2"], "c": ["1/2"], "n": ["1", "2"], "a": ["n + 1"], "b": ["n", "3"]},
        proof=[
            have(
                f"forall u: {among('u', 'a')} implies "
                "sum(C(u, v)^2/q(v), v, 1, b) = piecewise(c^2/d if 1 <= u <= n, 0 otherwise)",
                by("sums/at-most-one-term", k="u", c="c^2/d", a="b", f="v -> C(u, v)^2/q(v)"),
            ),
            have(
                "sum(log(q(v)), v, 1, b) = n*log(d) + (b - n)*log(s)",
                by("sums/two-kinds", f="v -> log(q(v))", a="b", c="log(d)", d="log(s)"),
            ),
            have(
                "sum(log(p(u) - sum(C(u, v)^2/q(v), v, 1, b)), u, 1, a) = "
                "n*log(z) + (a - n)*log(s)",
                by("sums/two-kinds", c="log(z)", d="log(s)", f=f"u -> {_PIVOT}"),
            ),
            "schur-complement",
        ],
    ),
    claim(
        "corollary-15/weights",
        states=[*(_diagonal(*side[:4]) for side in _SIDES), f"{_WEIGHT} = n*(1 - theta)"],
        given=_FITS,
        proof=[
            *(
                have(
                    _totals(index, last, other, end),
                    by("sums/at-most-one-term", k=index, c="1 - theta", a=end),
                )
                for index, last, other, end, _ in _SIDES
            ),
            have(f"{_WEIGHT} = n*(1 - theta)", by("sums/two-kinds", c="1 - theta", d=0)),
        ],
    ),
    claim(
        "corollary-15/determinant",
        states=[f"logdetP[{_TILTED}, rho] = {_DETERMINANT}", f"{_WEIGHT} = n*(1 - theta)"],
        given=[CORRELATION, "abs(theta*rho) < 1", _FITS],
        proof=[
            let("d = 1 - rho^2*theta", "s = 1 - rho^2", "z = d - (-rho*(1 - theta))^2/d"),
            have(f"{_WEIGHT} = n*(1 - theta)", "corollary-15/weights"),
            chain(
                f"logdetP[{_TILTED}, rho]",
                (
                    "= n*log(d) + n*log(z) + (a + b - 2*n)*log(s)",
                    "corollary-15/weights",
                    by("corollary-15/pairs", c="-rho*(1 - theta)", d="d", s="s", n="n"),
                ),
                f"= {_DETERMINANT}",
            ),
        ],
    ),
    claim(
        "corollary-15/logarithm",
        states=f"R[{_TILTED}] = exp(n*{_PAIR})",
        given=[CANONICAL, _FINITE, _FITS],
        proof=[
            have(
                f"forall i: logdetP[{_TILTED}, rho(i)] = {_DETERMINANT.replace('rho', 'rho(i)')}"
                f" and {_WEIGHT} = n*(1 - theta)",
                by("corollary-15/determinant", rho="rho(i)"),
            ),
            by("lemma-12", Theta=_TILTED),
        ],
    ),
    claim(
        "corollary-15/a",
        states=f"R[{_TILTED}] = "
        "product(((1 - rho(i)^2)^theta/(1 - rho(i)^2*theta^2))^(n/2), i, 1, D)",
        given=[CANONICAL, _FINITE, _FITS],
        proof="corollary-15/logarithm",
    ),
    claim(
        "corollary-15/b",
        states=f"R[{_TILTED}] <= exp(n*log_pair_bound(I, 1 - theta))",
        given=[DATABASES, "-1 <= theta <= 1", _FITS],
        proof=chain(
            f"R[{_TILTED}]",
            (f"= exp(n*{_PAIR})", "corollary-15/logarithm"),
            ("<= exp(-n*theta*(1 - theta)*I)", "lemma-14/exponent"),
        ),
    ),
]

shortest_even_path = [
    claim(
        "lemma-18/determinant",
        states="logdetP[1/2, rho, 1, 2] = log(1 - rho^2) + log(1 - rho^2/2)",
        given=CORRELATION,
        proof="schur-complement",
    ),
    claim(
        "lemma-18",
        title="The shortest even path",
        states="R[1/2, 1, 2] = product(sqrt((1 - rho(i)^2)/(1 - rho(i)^2/2)), i, 1, D)",
        given=CANONICAL,
        proof=[
            have(
                "forall i: logdetP[1/2, rho(i), 1, 2] = log(1 - rho(i)^2) + log(1 - rho(i)^2/2)",
                by("lemma-18/determinant", rho="rho(i)"),
            ),
            by("lemma-12", Theta="1/2", a=1, b=2),
        ],
    ),
]
