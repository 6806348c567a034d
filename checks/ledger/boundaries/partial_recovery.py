"""Tables 3.3, 3.4, 4.3 and 4.4: the signals that give n^(1 - β) errors, row by row.

Each row is a bound at every n. Those that are faulty as printed stand here as corrected, and in
`row_errata` as printed.
"""

from typing import Any

from ....theory.boundaries.tables.lookup import table
from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.proofs.steps import by, chain, have, let
from .notation import DATABASE, MODELS, PLANTED, USERS, Model
from .planes import PLANES
from .rows import Row, entries_agree

_POWER = "n^(1 - beta)"
_SCOPE = "by a bound at every n, whose factor is the table's for constant α and β"

_FEW_EXTRA = have(f"N - n <= {_POWER}", by("series/extra", c="1 - beta", alpha="alpha"))
_CONDITIONS = (
    r"It holds for any correlations. \(\rho_{\max}^2 \log N\) is \(o(1)\) under Condition 5, "
    r"and \(o(\log n)\) under Condition 4, which gives the table's two columns."
)

_ELLIPTIC_GAP = Erratum(
    ErratumKind.PROOF_GAP,
    r"The proof needs \(b - \beta\) to exceed one bound, and keeps only a smaller one, without "
    r"the factor \((1 - b + \sqrt{b(1 - b)})^2\). That factor lies between 1 and 1.46, so only "
    r"the constant of the \(O\) changes, and the row stands.",
    correction=PLANTED.bound("curved"),
    affects=["theorem-3.3.2", "theorem-3.3.3", "table-3.4/max-likelihood-elliptic"],
    failing_step="table-3.3/max-likelihood-elliptic/step",
)
_PARABOLIC_GAP = Erratum(
    ErratumKind.PROOF_GAP,
    r"The proof sums a series in \(\varepsilon = n^{\beta - (\sqrt x - \sqrt\alpha)^2}\), "
    r"which is 1 at the row's own \(x\), so that (3.9) asks for more signal than the row. The "
    "row stands: start the series at a size larger by a constant factor.",
    correction=PLANTED.bound("curved"),
    affects=["theorem-3.3.3", "table-4.4/max-likelihood-parabolic"],
    failing_step="table-3.4/max-likelihood-parabolic/step",
)
_NOTES: dict[str, dict[str, Any]] = {
    "table-3.3/max-likelihood-elliptic": {"erratum": _ELLIPTIC_GAP},
    "table-3.4/max-likelihood-parabolic": {"erratum": _PARABOLIC_GAP},
    "table-3.4/threshold-parabolic": {
        "reading": r"The root covers \(\nu + \beta\), as in (3.1) and Table 4.4."
    },
    "table-3.4/max-likelihood-elliptic": {
        "scope": f"{_SCOPE}; also at β = 1 − α, which the printed range leaves out"
    },
    "table-4.4/max-likelihood-vertical": {
        "scope": f"{_SCOPE}; also at β = 1/2, which the printed range leaves out"
    },
}


def _touching(lemma: str, nu: str, log_rivals: str) -> list[Any]:
    """The plane that touches the estimator's exponent at the row's boundary."""
    slope = {
        "test": f"sqrt(beta)/(sqrt({nu} + beta) + sqrt(beta))",
        "contest": f"sqrt(beta/({nu}))",
    }[lemma]
    return [
        let(*PLANES, f"t = {slope}"),
        have(
            f"zeta >= {log_rivals} and 0 <= t <= 1 "
            f"and E_{lemma}(zeta, {log_rivals}, t) >= beta*log(n)",
            by(f"planes/{lemma}", L="log(n)", K=log_rivals, nu=nu, t="t"),
        ),
    ]


def _threshold(model: Model, nu: str) -> list[Any]:
    plane = ("<= n*exp(-E_test(zeta, log(N), t))", model.bound("threshold-plane"))
    power = (f"<= {_POWER}", by("series/power", X="E_test(zeta, log(N), t)"))
    return [*_touching("test", nu, "log(N)"), chain("E[d_TT[log(N)]]", plane, power)]


def _row_parabola(model: Model, nu: str) -> list[Any]:
    plane = ("<= 2*n*exp(-E_contest(zeta, log(N), t))", model.bound("row-plane"))
    power = (f"<= 2*{_POWER}", by("series/power", X="E_contest(zeta, log(N), t)"))
    return [*_touching("contest", nu, "log(N)"), chain("E[d_MR[]]", plane, power)]


def _row_line(model: Model) -> Any:
    return chain("E[d_MR[]]", ("<= n*N*exp(-zeta/2)", model.bound("row-linear")), f"<= {_POWER}")


def _curved(model: Model, name: str, entry: str, span: str, kappa: str, margin: str) -> Row:
    """Each of n^(1 - β) e^margin misaligned users has about n^κ rivals."""
    elliptic, cost = name == "elliptic", model.cost().removeprefix(" + ") or "0"
    log_rivals = f"({kappa})*log(n) + log(2)" + (f" + ({margin})" if elliptic else "")
    proof = [
        have(f"zeta/log(n) >= (sqrt({kappa}) + sqrt(beta))^2"),
        *_touching("contest", kappa, f"({kappa})*log(n)"),
        let(f"delta = {_POWER}*exp({margin})", f"K = {log_rivals}"),
        have(
            "log(min(max(delta, 1), n) + N - n) <= K and "
            f"log(delta) >= log(n) + 2 - E_contest(zeta, K, t){model.cost()}",
            by(f"planes/{name}", t="t", r=cost, m=margin),
        ),
        by(model.bound("curved"), delta="delta", K="K", t="t"),
    ]
    large = [] if elliptic else [f"(alpha + beta - 1)*log(n) >= {margin}"]
    more: dict[str, Any] = {"reading": _CONDITIONS} if model is DATABASE else {}
    if large:
        more["samples"] = {**model.samples, "n": ["2"], "N": ["11"], "beta": ["3"]}
        more["scope"] = (
            "by a bound at every n that meets the last hypothesis, as all large n do since "
            f"β > 1 − α{', given Condition 4' if model is DATABASE else ''}"
        )
    errors = f"3*({_POWER}*exp({margin}))"
    return Row(f"max-likelihood-{name}", entry, span, errors, proof, [*model.bounded, *large], more)


def _elliptic(model: Model, span: str) -> Row:
    margin = f"(3{model.cost()})/(1 - sqrt(beta/(1 - beta)))"
    return _curved(model, "elliptic", "1 + 2*sqrt(beta*(1 - beta))", span, "1 - beta", margin)


def _series(model: Model, ratio: str, total: str, *reasons: Any) -> list[Any]:
    """The union bound over cycles and paths, where their series have that ratio."""
    series = "epsilon^2/(1 - epsilon) + (N - n)*epsilon/(1 - epsilon)^2"
    return [
        let(f"epsilon = {ratio}"),
        have("n*exp(-zeta/2) <= epsilon"),
        have("epsilon < 1"),
        chain(
            "E[d_ML[]]",
            (f"<= {series}", by(model.bound("cycles-and-paths"), epsilon="epsilon")),
            (f"<= {total}", *reasons),
        ),
    ]


def balanced(model: Model) -> list[Row]:
    swaps = f"{_POWER}/(1 - n^((1 - beta)/2))"
    return [
        Row(
            "threshold-parabolic",
            "(sqrt(beta) + sqrt(1 + beta))^2",
            "0 < beta",
            _POWER,
            _threshold(model, "1"),
        ),
        Row(
            "max-row-parabolic",
            "(1 + sqrt(beta))^2",
            "0 < beta <= 1",
            f"2*{_POWER}",
            _row_parabola(model, "1"),
        ),
        Row("max-row-linear", "2*(1 + beta)", "1 < beta", _POWER, _row_line(model)),
        _elliptic(model, "0 < beta < 1/2"),
        Row(
            "max-likelihood-vertical",
            "2 + 2*log((sqrt(5) + 1)/2)/log(n)",
            "1/2 <= beta <= 1",
            _POWER,
            _series(model, "2/(sqrt(5) + 1)", "1"),
        ),
        Row(
            "max-likelihood-linear",
            "1 + beta",
            "1 < beta",
            swaps,
            _series(model, "n^((1 - beta)/2)", swaps),
        ),
    ]


def unbalanced(model: Model) -> list[Row]:
    paths = f"{_POWER}/(1 - n^(1 - alpha - beta))^3"
    elliptic = _elliptic(model, "0 < beta < 1/2 and beta <= 1 - alpha")
    return [
        Row(
            "threshold-parabolic",
            "(sqrt(nu + beta) + sqrt(beta))^2",
            "0 < beta",
            _POWER,
            _threshold(model, "nu"),
        ),
        Row(
            "max-row-parabolic",
            "(sqrt(nu) + sqrt(beta))^2",
            "0 < beta <= max(alpha, 1)",
            f"2*{_POWER}",
            [have("max(alpha, 1) <= nu"), *_row_parabola(model, "nu")],
        ),
        Row("max-row-linear", "2*(nu + beta)", "max(alpha, 1) < beta", _POWER, _row_line(model)),
        elliptic._replace(proof=[_FEW_EXTRA, *elliptic.proof]),
        _curved(
            model,
            "parabolic",
            "(sqrt(alpha) + sqrt(beta))^2",
            "1 - alpha < beta <= alpha",
            "alpha",
            f"3{model.cost()}",
        ),
        Row(
            "max-likelihood-vertical",
            "2 + 2*log((3 + sqrt(5))/2)/log(n)",
            "1/2 <= beta <= 1 - alpha",
            f"{_POWER} + sqrt(5) - 2",
            [
                _FEW_EXTRA,
                *_series(model, "2/(3 + sqrt(5))", "N - n + sqrt(5) - 2"),
                chain("E[d_ML[]]", "<= N - n + sqrt(5) - 2", f"<= {_POWER} + sqrt(5) - 2"),
            ],
        ),
        Row(
            "max-likelihood-linear",
            "2*(alpha + beta)",
            "max(alpha, 1 - alpha) < beta",
            paths,
            _series(
                model,
                "n^(1 - alpha - beta)",
                paths,
                have(f"(N - n)*epsilon = {_POWER}", by("series/extra-paths", alpha="alpha")),
                by("series/leading", q="epsilon", s="N - n", p=_POWER),
            ),
        ),
    ]


def declared(model: Model, id: str, row: Row, **more: Any) -> Claim:
    """The claim that a row's entry gives its errors. Its id says which table it is in."""
    is_balanced = id.partition("/")[0].endswith("3")
    sizes = ["N = n"] if is_balanced else ["N >= n + 1", "alpha = log(N - n)/log(n)"]
    signal = f"zeta/log(n) >= {row.entry}"
    usual: dict[str, Any] = {"proof": row.proof, "samples": model.samples, "scope": _SCOPE}
    return claim(
        id,
        states=f"{row.mean} <= {row.errors}",
        given=[*model.given, *USERS, *sizes, "beta > 0", row.range, signal, *row.given],
        let=[] if is_balanced else ["nu = log(N)/log(n)"],
        **usual | row.more | _NOTES.get(id, {}) | more,
    )


def _table(model: Model, number: str, rows: list[Row], case: str) -> list[Claim]:
    held = table(number).rows
    whole = conjunction(
        f"table-{number}",
        r"Each row's bound on \(\zeta/\log n\) gives its bound on \(\mathbb E\,d\), over its range "
        r"of \(\beta\).",
        [row.id for row in held],
        on_record={"3.4": "proved", "4.4": "undecided"}.get(number, "refuted"),
        title=f"Expected errors, {case}",
        scope=_SCOPE,
    )
    return [whole, *(declared(model, old.claim, row) for old, row in zip(held, rows, strict=True))]


tables = [
    claim
    for model in MODELS
    for claim in (
        *_table(model, f"{model.chapter}.3", balanced(model), "balanced"),
        *_table(model, f"{model.chapter}.4", unbalanced(model), "unbalanced"),
    )
]
entries = [
    entries_agree("3.3", balanced(PLANTED), "n >= 2", "beta > 0"),
    entries_agree("3.4", unbalanced(PLANTED), "n >= 2", "beta > 0", "alpha >= 0", "nu >= 1"),
]
