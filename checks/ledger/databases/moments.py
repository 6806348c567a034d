"""Lemmas 49 and 50: the first two moments of the information density matrix.

Users are numbered so that the true pairs are (1, 1) to (k, k).
"""

from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.library.databases import SHARED, among, sizes
from ...claims.proofs.steps import By, Chain, by, chain, have
from .notation import CANONICAL, CORRELATION, DATABASES, EXISTS, LARGEST

# One feature's score is a constant, `square` times each square, and `cross` times the product.
_COEFFICIENTS = ["square(r) = -r^2/(2*(1 - r^2))", "cross(r) = r/(1 - r^2)"]
_MOMENTS = [
    *_COEFFICIENTS,
    "mean(r) = mutual_information(r) + 2*square(r) + cross(r)*r*own",
    "covariance(r) = 2*square(r)^2*(rows^2 + columns^2 + r^2*(ahead^2 + behind^2))"
    " + 2*square(r)*cross(r)*r*(rows + columns)*(ahead + behind)"
    " + cross(r)^2*(rows*columns + r^2*ahead*behind)",
    "g(u, v, r) = density[X[u], Y[v, r], r]",
]
_PAIRS = {name: ["1", "2"] for name in "uvstk"}

any_two_pairs = [
    claim(
        "lemma-49/one-feature",
        states=["E[g(u, v, rho)] = mean(rho)", "Cov[g(u, v, rho), g(s, t, rho)] = covariance(rho)"],
        given=[CORRELATION, SHARED],
        let=_MOMENTS,
        samples=_PAIRS,
        proof=by(
            "quadratic-forms",
            c="mutual_information(rho)",
            **dict.fromkeys(("A11", "A22", "B11", "B22"), "square(rho)"),
            **dict.fromkeys(("A12", "B12"), "cross(rho)/2"),
            **{name: name for name in "uvstk"},
        ),
    ),
    claim(
        "lemma-49/any-pairs",
        states=[
            "E[G[u, v]] = sum(mean(rho(i)), i, 1, D)",
            "Cov[G[u, v], G[s, t]] = sum(covariance(rho(i)), i, 1, D)",
        ],
        given=[CANONICAL, sizes("a", "b", "k"), SHARED]
        + [among(index, last) for index, last in ("ua", "sa", "vb", "tb")],
        let=_MOMENTS,
        samples={**_PAIRS, "a": ["2"], "b": ["2"], "D": ["1", "2"]},
        proof=[
            have(
                "forall i: E[g(u, v, rho(i))] = mean(rho(i)) and "
                "Cov[g(u, v, rho(i)), g(s, t, rho(i))] = covariance(rho(i))",
                by("lemma-49/one-feature", rho="rho(i)", **{name: name for name in "uvstk"}),
            ),
            by("moments-of-features", **{name: name for name in "uvstkab"}),
        ],
    ),
]

_FEW = {"D": ["1", "2", "3"]}


def _total(formula: str) -> str:
    return f"sum({formula}(rho(i)), i, 1, D)"


def _at(u: int, v: int, s: int, t: int, k: int | str, a: int = 2, b: int = 3) -> By:
    return by("lemma-49/any-pairs", u=u, v=v, s=s, t=t, k=k, a=a, b=b)


def _covariance(u: int, v: int, s: int, t: int, k: int | str) -> str:
    return f"Cov[G[{u}, {v}, {k}, 2, 3], G[{s}, {t}, {k}, 2, 3]]"


def _one_pair(part: str, score: str, k: int, mean: str, variance: str) -> Claim:
    entry, reason = f"G[1, 1, {k}, 1, 1]", _at(1, 1, 1, 1, k, a=1, b=1)
    only = "piecewise(1 if u = 1 and v = 1, 0 otherwise)"
    return claim(
        f"lemma-49/{part}",
        states=[f"E[{score}] = {_total(mean)}", f"Cov[{score}, {score}] = {_total(variance)}"],
        given=CANONICAL,
        samples=_FEW,
        proof=[
            have(
                f"forall omega: {score} = {entry}",
                by("linear-scores", x=1, y=0, Phi=1, Theta=only, Psi=only, k=k, a=1, b=1),
            ),
            chain(f"E[{score}]", f"= E[{entry}]", (f"= {_total(mean)}", reason)),
            chain(
                f"Cov[{score}, {score}]",
                f"= Cov[{entry}, {entry}]",
                (f"= {_total(variance)}", reason),
            ),
        ],
    )


# For each part: the two pairs, the number of true pairs, and the formula of one feature.
_COVARIANCES = {
    "c": ((1, 1, 1, 2, 1), "true_false_covariance"),
    "d": ((1, 2, 1, 3, 1), "shared_user_covariance"),
    "e": ((2, 1, 1, 2, 2), "swap_covariance"),
    "f": ((2, 1, 1, 2, 1), "split_covariance"),
}
_MISPRINTED = {
    "d": (
        "rho(i)^4/(4*(1 - rho(i)^2)^2)",
        r"The 4 should be 2: the proof's sum \(3 + 1 + 1\) leaves out the mean of \(W_0^2 W_1^2\).",
    ),
    "e": (
        "rho(i)^4/(1 - rho(i)^2)",
        r"A factor \((1 + \rho^2)/(1 - \rho^2)\) is missing: in the proof, the coefficient of "
        r"\(X_1^2 X_2^2\) should have \(+4 \rho^2\) for \(-4 \rho^2\).",
    ),
    "f": (
        "rho(i)^4*(1 + rho(i)^2)/(2*(1 - rho(i)^2)^2)",
        r"The factor \(1 + \rho^2\) should be \(\rho^2\): the two squares in the proof have a "
        r"product of mean \(4 + 2 \rho^2\), and so a covariance of \(2 \rho^2\).",
    ),
}


def _right(part: str) -> str:
    return f"lemma-49/{part}" + "/corrected" * (part in _MISPRINTED)


exact_moments = [
    conjunction(
        "lemma-49",
        "",
        [f"lemma-49/{part}" for part in "abcdefg"],
        title="Moments of the information density",
        reading="Only the users that a part mentions are kept.",
        on_record="refuted",
    ),
    _one_pair("a", "G_true[]", 1, "mutual_information", "true_pair_variance"),
    _one_pair("b", "G_false[]", 0, "false_pair_mean", "false_pair_variance"),
    *(
        claim(
            _right(part),
            states=f"{_covariance(*pairs)} = {_total(formula)}",
            given=CANONICAL,
            samples=_FEW,
            proof=_at(*pairs),
        )
        for part, (pairs, formula) in _COVARIANCES.items()
    ),
    *(
        claim(
            f"lemma-49/{part}",
            states=f"{_covariance(*_COVARIANCES[part][0])} = sum({printed}, i, 1, D)",
            given=CANONICAL,
            fails_at={"D": 1, "rho": "1/2"},
            proof=[
                EXISTS,
                chain(
                    _covariance(*_COVARIANCES[part][0]),
                    (f"= {_total(_COVARIANCES[part][1])}", _right(part)),
                    f"{'<' if part == 'f' else '>'} sum({printed}, i, 1, D)",
                ),
            ],
            on_record="refuted",
            erratum=Erratum(
                ErratumKind.FALSE,
                rf"{slip} The covariance is still positive and \(O(\rho^4)\), as Lemma 50 needs.",
                correction=_right(part),
                affects=[f"lemma-50/{part}"],
            ),
        )
        for part, (printed, slip) in _MISPRINTED.items()
    ),
    claim(
        "lemma-49/g",
        "Either pair may be true, or both, or neither.",
        states=f"{_covariance(1, 1, 2, 2, 'k')} = 0",
        given=[CANONICAL, sizes("k")],
        samples=_FEW,
        proof=_at(1, 1, 2, 2, "k"),
    ),
]

_LOW = [DATABASES, LARGEST, "rho_max^2 < 1"]
_EXPLICIT = r"with explicit factors, which have the printed orders as the correlations tend to 0"
_TRUE, _FALSE = "G_true[], G_true[]", "G_false[], G_false[]"


def _bounded(
    moment: str, part: str, formula: str, sign: str, bound: str, *, roughly: bool = False
) -> Chain:
    """Bound a moment feature by feature. A rough bound passes through the sum of the squares."""
    squares = [f"{sign} {bound.replace('I', '(sum(rho(i)^2, i, 1, D)/2)')}"] * roughly
    return chain(moment, (f"= {_total(formula)}", _right(part)), *squares, f"{sign} {bound}")


def _between(low: str, moment: str, high: str, part: str, formula: str) -> list[Chain]:
    return [
        _bounded(moment, part, formula, ">=", low),
        _bounded(moment, part, formula, "<=", high, roughly=formula == "false_pair_variance"),
    ]


def _negligible(part: str, factor: int) -> Claim:
    pairs, formula = _COVARIANCES[part]
    moment, size = _covariance(*pairs), f"{factor}*rho_max^2*I/(1 - rho_max^2)^2"
    sign, within = ("<", ">=") if factor < 0 else (">", "<=")
    return claim(
        f"lemma-50/{part}",
        states=f"{size} <= {moment} < 0" if factor < 0 else f"0 < {moment} <= {size}",
        given=[_LOW, "forall i: rho(i) != 0"],
        samples=_FEW,
        scope=_EXPLICIT,
        proof=[
            _bounded(moment, part, formula, sign, "0"),
            _bounded(moment, part, formula, within, size, roughly=True),
        ],
    )


_TRUE_VARIANCE = ("2*I*(1 - rho_max^2)", f"Cov[{_TRUE}]", "2*I")
_FALSE_MEAN = ("-I*(1 + rho_max^2)/(1 - rho_max^2)", "E[G_false[]]", "-I")
_FALSE_VARIANCE = ("2*I", f"Cov[{_FALSE}]", "2*I*(1 + rho_max^2)/(1 - rho_max^2)^2")

limiting_moments = [
    conjunction(
        "lemma-50",
        "",
        [f"lemma-50/{part}" for part in "abcdefg"],
        title="Moments at low correlation",
        reading="The strict signs take no correlation to be 0, as Lemma 4 constructs them.",
        scope=_EXPLICIT,
    ),
    claim(
        "lemma-50/a",
        states=["E[G_true[]] = I", " <= ".join(_TRUE_VARIANCE)],
        given=_LOW,
        samples=_FEW,
        scope=_EXPLICIT,
        proof=[
            chain("E[G_true[]]", (f"= {_total('mutual_information')}", "lemma-49/a"), "= I"),
            _between(*_TRUE_VARIANCE, "a", "true_pair_variance"),
        ],
    ),
    claim(
        "lemma-50/b/mean",
        states=" <= ".join(_FALSE_MEAN),
        given=_LOW,
        samples=_FEW,
        scope=_EXPLICIT,
        proof=[
            _bounded("E[G_false[]]", "b", "false_pair_mean", "<=", "-I"),
            chain(
                "E[G_false[]]",
                (f"= {_total('false_pair_mean')}", "lemma-49/b"),
                ">= I - sum(rho(i)^2, i, 1, D)/(1 - rho_max^2)",
                f">= {_FALSE_MEAN[0]}",
            ),
        ],
    ),
    claim(
        "lemma-50/b/variance",
        states=" <= ".join(_FALSE_VARIANCE),
        given=_LOW,
        samples=_FEW,
        scope=_EXPLICIT,
        proof=[
            have(
                "forall i: false_pair_variance(rho(i)) >= 2*mutual_information(rho(i))",
                by("lemma-50/one-variance", rho="rho(i)"),
            ),
            _between(*_FALSE_VARIANCE, "b", "false_pair_variance"),
        ],
    ),
    claim(
        "lemma-50/one-variance",
        states="false_pair_variance(rho) >= 2*mutual_information(rho)",
        given=CORRELATION,
    ),
    conjunction("lemma-50/b", "", ["lemma-50/b/mean", "lemma-50/b/variance"]),
    *map(_negligible, "cdef", (-1, 1, 4, 1)),
    conjunction("lemma-50/g", "", ["lemma-49/g"]),
]
