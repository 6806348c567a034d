"""Lemmas 16, 17 and 19: the generating function of a cycle and of a path, and bounds on it."""

from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.library.databases import among, over_pairs
from ...claims.proofs.steps import by, cases, chain, have, let
from .notation import CORRELATION, DATABASES, EXISTS, LARGEST, mapping

CYCLE = ["n in integers", "n >= 2"]
PATH = ["n in integers", "n >= 1"]
_SMALL = {"n": ["2", "3"], "D": ["1", "2"]}


def _is_a_mapping(w: str, b: str, columns: str = "<= 1") -> list[str]:
    return [text.replace("w(u, v)", w) for text in mapping("w", b, columns)]


def _only(place: str) -> object:
    return by("sums/one-term", k=place, c=1)


def _mapping_claim(
    id: str, w: str, b: str, given: list[str], rows: object, columns: object
) -> Claim:
    facts = _is_a_mapping(w, b, "= 1" if id == "cycle" else "<= 1")
    return claim(
        f"{id}/mapping",
        states=facts,
        given=given,
        samples=_SMALL,
        proof=[have(facts[0]), have(facts[1], rows), have(facts[2], columns)],
    )


three_mappings = [
    _mapping_claim(
        "true",
        "m[n]",
        "b",
        ["b in integers", among("n", "b", first=0)],
        _only("u"),
        by("sums/at-most-one-term", f="u -> m[n]", a="n", k="v", c=1),
    ),
    _mapping_claim(
        "cycle",
        "cycle[n]",
        "n",
        CYCLE,
        cases(("u < n", _only("u + 1")), ("u = n", _only("1"))),
        cases(("v > 1", _only("v - 1")), ("v = 1", _only("n"))),
    ),
    _mapping_claim(
        "path",
        "path[n]",
        "n + 1",
        PATH,
        _only("u + 1"),
        by("sums/at-most-one-term", f="u -> path[n]", a="n", k="v - 1", c=1),
    ),
]

_TILTED = "nu*((1 - theta)*m[n] + theta*cycle[n])"
_HALVES = "nu*((m[n] + cycle[n])/2)"
_FACTORS = [
    "wave(r, t, k) = (1 - r^2*(1 - nu))^2 - r^2*nu^2 + 2*r^2*nu^2*t*(1 - t)*(1 - cos(2*pi*k/n))",
    "factor(r, k) = (1 - r^2*(1 - nu))^2 - r^2*nu^2/2*(1 + cos(2*pi*k/n))",
]
_STABLE = "forall i: abs((nu - 1)*rho(i)) < 1"
_DEFINITE = "forall i, k: wave(rho(i), theta, k) > 0"
_RISING = "forall x, y: 0 < x <= y implies log(x) <= log(y)"
_WAVES = "sum(log(wave(rho(i), theta, k)), k, 0, n - 1)"
_ANY_WAVES = "sum(log(mu(i, k)), k, 0, n - 1)"
_PRINTED = "sum(log(factor(rho(i), k)), k, 0, n - 1)"
_PRODUCT = "product(product(factor(rho(i), k), k, 0, n - 1), i, 1, D)"
_ANY_TILT = f"-n*(2 - nu)*I - sum({_WAVES}, i, 1, D)/2"
_FORMULA = f"-n*(2 - nu)*I - sum({_PRINTED}, i, 1, D)/2"
_TWO_BY_TWO = {"D": 1, "rho": "1/2", "n": 2}

exact_cycle = [
    claim(
        "lemma-16/determinant",
        title="The eigenvalues of a cycle",
        states=[
            f"logdetP[{_TILTED}, rho, n, n] = sum(log(mu(k)), k, 0, n - 1)",
            f"{over_pairs(_TILTED, 'n', 'n')} = n*nu",
        ],
        given=[
            CORRELATION,
            CYCLE,
            "abs((nu - 1)*rho) < 1",
            "forall k: wave(rho, theta, k) = mu(k)",
            "forall k: mu(k) > 0",
        ],
        let=_FACTORS,
        samples=_SMALL,
        proof=[
            *(
                have(
                    f"forall {index}: {among(index, 'n')} implies sum({_TILTED}, {other}, 1, n) = "
                    f"nu",
                    have(f"sum(m[n], {other}, 1, n) = 1", _only(index)),
                    have(f"sum(cycle[n], {other}, 1, n) = 1", "cycle/mapping"),
                    chain(
                        f"sum({_TILTED}, {other}, 1, n)",
                        f"= nu*(1 - theta)*sum(m[n], {other}, 1, n)"
                        f" + nu*theta*sum(cycle[n], {other}, 1, n)",
                        "= nu",
                    ),
                )
                for index, other in ("uv", "vu")
            ),
            have(f"{over_pairs(_TILTED, 'n', 'n')} = n*nu"),
            let("d = 1 - rho^2*(1 - nu)", "x = -rho*nu*(1 - theta)", "y = -rho*nu*theta"),
            have(f"logdetP[{_TILTED}, rho, n, n] = sum(log(mu(k)), k, 0, n - 1)", "circulant"),
        ],
    ),
    claim(
        "lemma-16/any-tilt",
        states=f"R[{_TILTED}, n, n] = exp(-n*(2 - nu)*I - sum({_ANY_WAVES}, i, 1, D)/2)",
        given=[
            DATABASES,
            CYCLE,
            _STABLE,
            "forall i, k: wave(rho(i), theta, k) = mu(i, k)",
            "forall i, k: mu(i, k) > 0",
        ],
        let=_FACTORS,
        samples=_SMALL,
        proof=[
            have(
                f"forall i: logdetP[{_TILTED}, rho(i), n, n] = {_ANY_WAVES} and "
                f"{over_pairs(_TILTED, 'n', 'n')} = n*nu",
                by("lemma-16/determinant", rho="rho(i)", mu="k -> mu(i, k)"),
            ),
            by("lemma-12", Theta=_TILTED, a="n", b="n"),
        ],
    ),
    claim(
        "lemma-16/factor",
        states=["factor(rho, k) > 0", "wave(rho, theta, k) <= factor(rho, k)"],
        given=[CORRELATION, "n > 0", "abs((nu - 1)*rho) < 1"],
        let=_FACTORS,
        proof=[
            chain("factor(rho, k)", ">= (1 - rho^2)*(1 - ((nu - 1)*rho)^2)", "> 0"),
            chain(
                "factor(rho, k) - wave(rho, theta, k)",
                "= (rho*nu*(1 - 2*theta))^2*(1 - cos(2*pi*k/n))/2",
                ">= 0",
            ),
        ],
    ),
    claim(
        "lemma-16/formula",
        states=f"R[{_HALVES}, n, n] = exp({_FORMULA})",
        given=[DATABASES, CYCLE, _STABLE],
        let=_FACTORS,
        samples=_SMALL,
        proof=[
            have(
                "forall i, k: factor(rho(i), k) > 0", by("lemma-16/factor", rho="rho(i)", theta=0)
            ),
            by("lemma-16/any-tilt", theta="1/2", mu="factor(rho(i), k)"),
        ],
    ),
    claim(
        "lemma-16/least",
        states=f"R[{_TILTED}, n, n] >= R[{_HALVES}, n, n]",
        given=[DATABASES, CYCLE, _STABLE, _DEFINITE],
        let=_FACTORS,
        samples=_SMALL,
        reading=r"The eigenvalues are positive at \(\theta\). Elsewhere \(R\) is infinite.",
        proof=[
            have(_RISING),
            have(
                "forall i, k: log(wave(rho(i), theta, k)) <= log(factor(rho(i), k))",
                by("lemma-16/factor", rho="rho(i)"),
                by(_RISING, x="wave(rho(i), theta, k)", y="factor(rho(i), k)"),
            ),
            chain(
                f"R[{_TILTED}, n, n]",
                (f"= exp({_ANY_TILT})", by("lemma-16/any-tilt", mu="wave(rho(i), theta, k)")),
                f">= exp({_FORMULA})",
                (f"= R[{_HALVES}, n, n]", "lemma-16/formula"),
            ),
        ],
    ),
    claim(
        "lemma-16/swap",
        states="R[1*((m[2] + cycle[2])/2), 2, 2] = exp(-I)",
        given=DATABASES,
        let=["mu(i, k) = (1 - rho(i)^2*(1 - 1))^2 - rho(i)^2*1^2/2*(1 + cos(2*pi*k/2))"],
        proof=[
            have("forall i: sum(log(mu(i, k)), k, 0, 2 - 1) = log(1 - rho(i)^2)"),
            have("sum(sum(log(mu(i, k)), k, 0, 2 - 1), i, 1, D) = -2*I"),
            chain(
                "R[1*((m[2] + cycle[2])/2), 2, 2]",
                (
                    "= exp(-2*(2 - 1)*I - sum(sum(log(mu(i, k)), k, 0, 2 - 1), i, 1, D)/2)",
                    by("lemma-16/formula", n=2, nu=1),
                ),
                "= exp(-2*(2 - 1)*I + I)",
                "= exp(-I)",
            ),
        ],
    ),
    conjunction(
        "lemma-16/corrected", "", [f"lemma-16/{part}" for part in ("least", "formula", "swap")]
    ),
    claim(
        "lemma-16",
        "The formula takes the logarithm of the product, which must therefore be positive.",
        title="The exact Chernoff bound for a cycle",
        states=[f"{_PRODUCT} > 0", f"R[{_HALVES}, n, n] = exp({_FORMULA})"],
        given=[DATABASES, CYCLE, "forall i: abs(nu*rho(i)) <= 1"],
        let=_FACTORS,
        fails_at={**_TWO_BY_TWO, "nu": "-3/2"},
        proof=[EXISTS, have(f"{_PRODUCT} <= 0")],
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISSING_HYPOTHESIS,
            r"The lemma holds for \(\nu \ge 0\), but its condition also admits negative \(\nu\) at "
            r"which \(R\) is infinite and the formula is not real. The exact condition is "
            r"\(|(\nu - 1) \rho_i| < 1\), as in Lemma 14. Unlike the printed one, it covers all of "
            r"\(0 \le \nu \le 2\), where Lemma 17 uses it.",
            correction="lemma-16/corrected",
            affects=["lemma-17", "lemma-24", "lemma-36", "lemma-37"],
        ),
    ),
]

_EXTREMES = "log(1 + rho^2*(nu - 1)) + (log(1 - rho^2) + log(1 - rho^2*(nu - 1)^2))/2"
_SLOPE = "(log(1 - rho^2) + log(1 - rho^2*(nu - 1)^2))/2 - log(1 + rho^2*(nu - 1))"
_LEANING_ON_THE_BOUNDS = ["lemma-22", "lemma-23", "lemma-25"]
_PATH_HALVES = "nu*((m[n] + path[n])/2)"

cycle_bound = [
    claim(
        "link/bound",
        title="What one link adds to the logarithm of R",
        states=f"((2 - nu)*log(1 - rho^2) - ({_EXTREMES}))/2 <= "
        "log_chain_bound(1, mutual_information(rho), rho, nu)",
        given=[CORRELATION, "0 <= nu <= 2"],
        proof=[
            have(
                "log(1 - rho^2*(nu - 1)^2) >= (nu - 1)^2*log(1 - rho^2)",
                by("lemma-51/weak", a="-rho^2", x="(nu - 1)^2"),
            ),
            cases(
                (
                    "nu <= 1",
                    have(
                        "log(1 + rho^2*(nu - 1)) >= (1 - nu)*log(1 - rho^2)",
                        by("lemma-51/weak", a="-rho^2", x="1 - nu"),
                    ),
                ),
                (
                    "nu > 1",
                    chain(
                        "log(1 + rho^2*(nu - 1))",
                        (">= (nu - 1)*log(1 + rho^2)", by("lemma-51/weak", a="rho^2", x="nu - 1")),
                        ">= -(nu - 1)*(1 - rho^2)*log(1 - rho^2)",
                    ),
                ),
            ),
        ],
    ),
    claim(
        "cycle/cosines",
        states="sum(cos(2*pi*k/n), k, 0, n - 1) = 0",
        given=CYCLE,
    ),
    claim(
        "lemma-17/all-links",
        states="-n*(2 - nu)*J - S/2 <= log_chain_bound(n, J, rho_max, nu)",
        given=[
            "n >= 0 and J >= 0 and rho^2 <= rho_max^2",
            "l = -2*J",
            "S >= n*E",
            "((2 - nu)*l - E)/2 <= log_chain_bound(1, J, rho, nu)",
        ],
        proof=chain(
            "-n*(2 - nu)*J - S/2",
            "<= n*(((2 - nu)*l - E)/2)",
            "<= n*log_chain_bound(1, J, rho, nu)",
            "<= log_chain_bound(n, J, rho_max, nu)",
        ),
    ),
    claim(
        "lemma-17/one-feature",
        states="-n*(2 - nu)*mutual_information(rho) - sum(log(factor(rho, k)), k, 0, n - 1)/2 <= "
        "log_chain_bound(n, mutual_information(rho), rho_max, nu)",
        given=[CORRELATION, CYCLE, "0 <= nu <= 2", "rho^2 <= rho_max^2"],
        let=_FACTORS,
        proof=[
            have(
                f"forall k: log(factor(rho, k)) >= ({_EXTREMES}) + ({_SLOPE})*cos(2*pi*k/n)",
                by("lemma-17/one-factor", x="cos(2*pi*k/n)"),
            ),
            have(
                f"sum(log(factor(rho, k)), k, 0, n - 1) >= n*({_EXTREMES})",
                "cycle/cosines",
                by(
                    "sums/centred",
                    f="log(factor(rho, k))",
                    x="cos(2*pi*k/n)",
                    p=_EXTREMES,
                    q=_SLOPE,
                ),
            ),
            "link/bound",
            by(
                "lemma-17/all-links",
                S="sum(log(factor(rho, k)), k, 0, n - 1)",
                E=_EXTREMES,
                J="mutual_information(rho)",
                l="log(1 - rho^2)",
            ),
        ],
    ),
    claim(
        "lemma-17/one-factor",
        states=f"log(d^2 - rho^2*nu^2/2*(1 + x)) >= ({_EXTREMES}) + ({_SLOPE})*x",
        given=[CORRELATION, "0 <= nu <= 2", "-1 <= x <= 1"],
        let=["d = 1 - rho^2*(1 - nu)"],
        proof=by("lemma-52/one-factor", tau="d^2 - rho^2*nu^2/2", sigma="-rho^2*nu^2/2"),
    ),
    claim(
        "lemma-17/corrected",
        states=f"R[{_HALVES}, n, n] <= exp(log_chain_bound(n, I, rho_max, nu))",
        given=[DATABASES, LARGEST, CYCLE, "0 <= nu <= 2"],
        let=_FACTORS,
        samples=_SMALL,
        proof=[
            have(
                f"forall i: -n*(2 - nu)*mutual_information(rho(i)) - {_PRINTED}/2 <= "
                "log_chain_bound(n, mutual_information(rho(i)), rho_max, nu)",
                by("lemma-17/one-feature", rho="rho(i)"),
            ),
            chain(
                f"R[{_HALVES}, n, n]",
                (f"= exp({_FORMULA})", "lemma-16/formula"),
                "<= exp(log_chain_bound(n, I, rho_max, nu))",
            ),
        ],
    ),
    claim(
        "lemma-17",
        title="The Chernoff bound for a cycle",
        states=f"log(R[{_HALVES}, n, n])/I <= -n/2*nu*(2 - nu) + n*rho_max^2*(nu - 1)",
        given=[DATABASES, "I > 0", LARGEST, CYCLE, "0 <= nu <= 2"],
        fails_at={**_TWO_BY_TWO, "rho_max": "1/2", "nu": "1/2"},
        proof=[EXISTS, by("lemma-16/formula", I="sum(mutual_information(1/2), i, 1, 1)")],
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.FALSE,
            r"The bound fails for \(\nu < 1\): the proof takes \(\nu - 1\) to lie in "
            r"\([0, 1]\). It "
            r"holds with \(\max(\nu - 1, 0)\) in place of \(\nu - 1\), and is only used with "
            r"\(\nu \ge 1\).",
            correction="lemma-17/corrected",
            affects=_LEANING_ON_THE_BOUNDS,
        ),
    ),
]

path_bound = [
    claim(
        "lemma-19/whole-weights",
        states="logdetP[2*((m[1] + path[1])/2), 1/2, 1, 1 + 1] = log(3/4)",
        proof="schur-complement",
    ),
    claim(
        "lemma-19",
        title="The Chernoff bound for an even path",
        states=f"log(R[{_PATH_HALVES}, n, n + 1])/I <= "
        "-n/2*nu*(2 - nu) - (nu - 1)^2*nu^2 + 6*n*rho_max^2*(nu - 1)",
        given=[DATABASES, "I > 0", LARGEST, PATH, "1 <= nu <= 2"],
        fails_at={"D": 1, "rho": "1/2", "rho_max": "1/2", "n": 1, "nu": 2},
        proof=[
            EXISTS,
            "lemma-19/whole-weights",
            by("lemma-12", Theta=_PATH_HALVES, a="n", b="n + 1"),
        ],
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.FALSE,
            r"The term \(-(\nu - 1)^2 \nu^2\) is not there: at \(\nu = 2\) every path has "
            r"\(R = 1\). "
            r"Without it the bound holds, even with 2 in place of 6, and no later proof uses it.",
            correction="lemma-19/corrected",
            affects=_LEANING_ON_THE_BOUNDS,
        ),
    ),
    claim(
        "lemma-19/corrected",
        states=f"R[{_PATH_HALVES}, n, n + 1] <= exp(n*I*(2*rho_max^2*(nu - 1) - nu*(2 - nu)/2))",
        given=[DATABASES, LARGEST, PATH, "1 <= nu <= 2"],
        samples=_SMALL,
        proof=[
            have("sum(sum(m[n]*path[n], u, 1, n), v, 1, n + 1) = 0"),
            by("true/mapping", b="n + 1"),
            "path/mapping",
            by("mappings/bound", w="m[n]", z="path[n]", b="n + 1", K=0),
        ],
    ),
]
