"""Tables 3.1, 3.2, 4.1 and 4.2: almost-exact and exact alignment, cell by cell.

Each cell is a bound at every n, in which h is the margin that the table writes with ω.
"""

from typing import Any, NamedTuple

from ....theory.core.estimator import CLASSICAL, Estimator
from ...claims.declaration import Claim, claim, conjunction
from ...claims.proofs.steps import by, chain, have, let
from .notation import DATABASE, MODELS, PLANTED, Model
from .planes import PLANES
from .rows import Row, entries_agree

_USERS = ["n in integers", "N in integers", "3 <= n <= N"]
_TEST, _ROW, _LIKELIHOOD = CLASSICAL


class Size(NamedTuple):
    """A column of the tables, which has at most k n^a candidates."""

    name: str
    given: list[str]
    a: str
    k: str
    reading: str = ""


_BALANCED = Size("balanced", ["N = n"], "1", "1")
_FEW = Size("few-extra", ["N <= 2*n"], "1", "2", r"\(n + o(n) \le 2n\) for large \(n\).")
_MANY = Size(
    "many-extra",
    ["alpha >= 0", "k >= 1", "N <= k*n^alpha"],
    "alpha",
    "k",
    r"\(N = n + n^\alpha \ge n + \Omega(n)\) is at most \(kn^\alpha\) for a constant \(k\), and "
    r"\(\alpha\) is bounded.",
)


def _from_a_plane(
    model: Model, estimator: Estimator, size: Size, lemma: str, t: str, least: str, cost: str = "1"
) -> tuple[str, list[Any]]:
    """The errors, and their proof from the plane of slope t, whose height is `least` or more.

    Correlation costs maximum likelihood at most `cost`, by the condition that the cell asks for.
    """
    bound, plane, factor, correlation = {
        _TEST: ("threshold-plane", "E_test", "n", ""),
        _ROW: ("row-plane", "E_contest", "2*n", ""),
        _LIKELIHOOD: ("likelihood-plane", "E_contest", "3*e^2*n", model.cost()),
    }[estimator]
    height = f"{plane}(zeta, log(N), {t})"
    errors = f"{factor}*exp({cost if correlation else ''} - ({least}))"
    values = {"n": "n", "X": height, "Y": least}
    if correlation:
        lower = by("series/correlated", r=correlation.removeprefix(" + "), p=cost, **values)
    else:
        lower = by(f"series/{estimator}", **values)
    return errors, [
        let(*PLANES),
        have(
            f"log(n) <= log(N) <= {size.a}*log(n) + log({size.k})",
            by("planes/candidates", alpha=size.a, k=size.k),
        ),
        have(
            f"zeta >= log(N) and {height} >= {least}",
            by(f"planes/{lemma}", L="log(n)", K="log(N)", a=size.a, c=f"log({size.k})"),
        ),
        chain(
            Row(estimator, "", "").mean,
            (f"<= {factor}*exp(-{height}{correlation})", by(model.bound(bound), t=t)),
            (f"<= {errors}", lower),
        ),
    ]


def _cell(model: Model, estimator: Estimator, size: Size, entry: str, *plane: str) -> Row:
    errors, proof = _from_a_plane(model, estimator, size, *plane)
    given, reading = [*size.given, f"h >= log({size.k})"], size.reading
    if model is DATABASE and estimator is _LIKELIHOOD:
        given += [*model.bounded, f"{model.correlation}*log(N) <= 1"]
        reading += r" Condition 5 gives the bound on \(\rho_{\max}\) for large \(n\)."
    more = {"reading": reading.strip() or None}
    return Row(f"{estimator}-{size.name}", entry, "", errors, proof, given, more)


def _almost_exact(model: Model) -> list[Row]:
    return [
        _cell(model, estimator, size, entry, "almost-exact", "1/(2*sqrt(log(n)))", least)
        for estimator in CLASSICAL
        for size, entry in ((_FEW, "1"), (_MANY, "alpha"))
        for least in [f"(h - {size.a})/4 - log({size.k})"]
    ]


def _exact_plane(estimator: Estimator, size: Size) -> tuple[str, str, str]:
    if estimator is _TEST:
        root = "sqrt(2)" if size.a == "1" else "sqrt(1 + alpha)"
        return "exact-test", f"1/(1 + {root})", f"log(n) + h/(4*{root}) - log({size.k})"
    root = "1" if size.a == "1" else "sqrt(max(alpha, 1))"
    return "exact-contest", f"1/{root}", f"log(n) + h/(1 + {root}) - 2*log({size.k})"


def _exact(model: Model) -> list[Row]:
    def cell(estimator: Estimator, size: Size, entry: str) -> Row:
        return _cell(model, estimator, size, entry, *_exact_plane(estimator, size))

    def by_cycles(name: str, entry: str, ratio: str, *given: str) -> Row:
        few_paths = have(f"(N - n)*({ratio}) <= exp(-h/2)", by("series/few", r="exp(-h/2)"))
        proof = [
            have(f"n*exp(-zeta/2) <= {ratio}"),
            have(f"{ratio} < 1"),
            *([few_paths] if "alpha" in ratio else []),
            by(model.bound("cycles-and-paths"), epsilon=ratio),
            by("series/vanishing", q=ratio, r="exp(-h/2)", s="N - n"),
        ]
        errors = "2*exp(-h/2)/(1 - exp(-h/2))^2"
        return Row(f"{_LIKELIHOOD}-{name}", entry, "", errors, proof, [*given, "h > 0"])

    return [
        cell(_TEST, _BALANCED, "(1 + sqrt(2))^2"),
        cell(_TEST, _FEW, "(1 + sqrt(2))^2"),
        cell(_TEST, _MANY, "(1 + sqrt(1 + alpha))^2"),
        cell(_ROW, _BALANCED, "4"),
        cell(_ROW, _FEW, "4"),
        cell(_ROW, _MANY, "(1 + sqrt(alpha))^2"),
        by_cycles("balanced", "2", "exp(-h/2)", "N = n"),
        by_cycles(
            "few-extra", "2*(alpha + 1)", "exp(-h/2)/n^alpha", "alpha >= 0", "N - n <= n^alpha"
        ),
        cell(_LIKELIHOOD, _MANY, "(1 + sqrt(alpha))^2"),
    ]


def _under_condition_4(
    id: str, size: Size, signal: str, plane: tuple[str, ...], *given: str
) -> Claim:
    """A cell of maximum likelihood with a margin of order log n. `plane` ends in its cost."""
    errors, proof = _from_a_plane(DATABASE, _LIKELIHOOD, size, *plane)
    condition = f"{DATABASE.correlation}*log(N) <= {plane[-1]}"
    return claim(
        f"{id}/{_LIKELIHOOD}-{size.name}/condition-4",
        states=f"E[d_ML[]] <= {errors}",
        given=[*DATABASE.given, *DATABASE.bounded, *_USERS, *size.given, *given, signal, condition],
        proof=proof,
        reading=rf"{size.reading} Condition 4 bounds \(\rho_{{\max}}\) so for large \(n\).",
        scope="by a bound at every n, which vanishes as it must for a constant η > 0",
    )


def _almost_exact_under_condition_4(size: Size) -> Claim:
    gain = f"log(n)*eta^2/(4*({size.a} + eta))"
    plane = "proportional", f"eta/(2*({size.a} + eta))", f"{gain} - log({size.k})", f"{gain}/2"
    return _under_condition_4(
        "table-4.1",
        size,
        f"zeta >= ({size.a} + eta)*log(n)",
        plane,
        "eta > 0",
        f"eta*log(n) >= log({size.k})",
    )


_CONDITION_4 = {
    "table-4.1": [_almost_exact_under_condition_4(size) for size in (_FEW, _MANY)],
    "table-4.2": [
        _under_condition_4(
            "table-4.2",
            _MANY,
            "zeta >= ((1 + sqrt(alpha))^2 + eta)*log(n)",
            (*_exact_plane(_LIKELIHOOD, _MANY), "h/(2*(1 + sqrt(max(alpha, 1))))"),
            "h = eta*log(n)",
            "h >= log(k)",
        )
    ],
}


def _table(model: Model, exact: bool) -> list[Claim]:
    id, errors = f"table-{model.chapter}.{1 + exact}", "o(1)" if exact else "o(n)"
    margin, scope = "h" if exact else "h*sqrt(log(n))", f"by a bound that is {errors} as h → ∞"
    cells = [
        claim(
            f"{id}/{row.name}",
            states=f"{row.mean} <= {row.errors}",
            given=[*model.given, *_USERS, *row.given, f"zeta >= {row.entry}*log(n) + {margin}"],
            proof=row.proof,
            scope=scope,
            samples=model.samples,
            **row.more,
        )
        for row in (_exact if exact else _almost_exact)(model)
    ] + _CONDITION_4.get(id, [])
    whole = conjunction(
        id,
        rf"Each cell's signal gives \(\mathbb E\,d = {errors}\), for its estimator and number of "
        "candidates.",
        [cell.id for cell in cells],
        title="Exact alignment" if exact else "Almost-exact alignment",
        scope=scope,
    )
    return [whole, *cells]


tables = [c for model in MODELS for exact in (False, True) for c in _table(model, exact)]
entries = [
    entries_agree("3.1", _almost_exact(PLANTED)),
    entries_agree("3.2", _exact(PLANTED), "alpha >= 0"),
]
