"""Tables 3.1, 3.2, 4.1 and 4.2: almost-exact and exact alignment, cell by cell.

A plane below an estimator's exponent is linear in ζ and in the log of the number of rivals, so it
shows what the terms of lower order do.
"""

from collections.abc import Callable
from itertools import product

from sympy import Basic, Expr, Gt, Le, S, sqrt, symbols

from ....theory.boundaries.curves import boundary
from ....theory.boundaries.tables.record import Row, alpha
from ....theory.core.estimator import CLASSICAL, Estimator
from ...claims.declaration import Claim, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, holds, identity
from ...definitions.union_bounds import contest_plane, threshold_plane
from .notation import (
    ASYMPTOTIC,
    CONDITION_4,
    CONDITION_5,
    DATABASE,
    SETTINGS,
    UNCONDITIONAL,
    USERS,
    L,
    Links,
    Setting,
    row_of,
)

h, k, root, gap = symbols("h k m gamma", real=True)

_SIZES = {
    "balanced": r"|\mathcal V| = n",
    "few-extra": r"|\mathcal V| \le n + o(n)",
    "many-extra": r"|\mathcal V| \ge n + \Omega(n)",
}
_ALPHA = r"\(s = n^\alpha\) with \(\alpha\) bounded, or \(s = \alpha = 0\); \(n \to \infty\)"
_PLANES = "union-bound/planes"
_SCOPE = f"{ASYMPTOTIC}, for bounded α"

Entry = tuple[str, Callable[[], Expr]]

_ALMOST_EXACT: dict[str, Entry] = {
    "few-extra": ("1", lambda: S.One),
    "many-extra": (r"\alpha", lambda: alpha),
}
_SILVER: Entry = r"(1 + \sqrt 2)^2", lambda: (1 + sqrt(2)) ** 2
_FOUR: Entry = "4", lambda: S(4)
_PARABOLA: Entry = r"(1 + \sqrt\alpha)^2", lambda: (1 + sqrt(alpha)) ** 2
_EXACT: dict[Estimator, list[Entry]] = {
    Estimator.THRESHOLD: [
        _SILVER,
        _SILVER,
        (r"(1 + \sqrt{1 + \alpha})^2", lambda: (1 + sqrt(1 + alpha)) ** 2),
    ],
    Estimator.MAX_ROW: [_FOUR, _FOUR, _PARABOLA],
    Estimator.MAX_LIKELIHOOD: [
        ("2", lambda: S(2)),
        (r"2(\alpha + 1)", lambda: 2 * (alpha + 1)),
        _PARABOLA,
    ],
}


def _candidates(sizes: str) -> tuple[Expr, list[Basic]]:
    """κ, with log |V| = κ log n + O(1), and the values of α."""
    return (alpha, [alpha >= 1]) if sizes == "many-extra" else (S.One, [alpha >= 0, alpha <= 1])


def _on_boundary(row: Row, sizes: str, level: int) -> Evidence:
    assert row.estimator
    return identity(
        boundary(row.estimator, level, None if sizes == "balanced" else alpha),
        row.formula,
        _candidates(sizes)[1],
        because=rf"The constant is the estimator's boundary at \(\beta = {level}\).",
    )


def _almost_exact(row: Row, sizes: str, conditional: bool) -> Links:
    rivals = _candidates(sizes)[0]
    plane = threshold_plane if row.estimator != Estimator.MAX_LIKELIHOOD else contest_plane
    links: Links = [
        holds(
            plane(row.formula * root**2 + h * root, rivals * root**2 + k, 1 / root)
            >= h / 2 - rivals - k,
            [root >= 2, h >= 0, k >= 0, alpha >= 0],
            because=r"Let \(m^2 = \log n\), \(\zeta = cm^2 + hm\) and \(\log|\mathcal V| = cm^2 + "
            r"k\), where \(h \to \infty\) and \(k = O(1)\). The plane at \(t = 1/m\) tends to "
            r"infinity, and the errors are at most \(O(1)\) plus \(O(n)\) times \(e\) to minus it.",
        )
    ]
    if conditional:
        links.append(
            holds(
                plane(row.formula + gap, rivals, gap / (2 * rivals)) > 0,
                [gap > 0, gap <= 1, alpha >= S.Half],
                because=r"Correlation costs \(\rho_{\max}^2\log|\mathcal V|\). That is \(o(1)\) "
                r"under Condition 5. Under Condition 4 it is \(o(\log n)\), and at \(\zeta = (c + "
                r"\gamma)\log n\) a plane is this multiple of \(\log n\).",
            )
        )
    return [*links, _on_boundary(row, sizes, 0)]


def _exact(row: Row, sizes: str, conditional: bool) -> Links:
    (rivals, where), constant = _candidates(sizes), row.formula
    plane, slope, counted = contest_plane, 1 / sqrt(rivals), r"|\mathcal V|"
    if row.estimator == Estimator.THRESHOLD:
        plane, slope = threshold_plane, (constant - rivals) / (2 * constant)
    elif row.estimator == Estimator.MAX_LIKELIHOOD and sizes != "many-extra":
        rivals, counted = S.Zero if sizes == "balanced" else alpha, "(s + 1)"
    cost = (
        r" Correlation costs \(\rho_{\max}^2\log|\mathcal V|\): \(o(1)\) under Condition 5, and "
        r"\(o(h)\) under Condition 4, where \(h = \Omega(L)\)."
    )
    links: Links = [
        holds(Gt(slope, 0, evaluate=False), where, because=r"Take the plane with this \(t\)."),
        holds(Le(slope, 1, evaluate=False), where),
        identity(
            plane(constant * L + h, rivals * L + k, slope),
            L + plane(h, k, slope),
            where,
            because=rf"Let \(L = \log n\) and \(\zeta = cL + h\), and let \(k = O(1)\) be the rest "
            rf"of \(\log {counted}\). The errors are \(O(n)\) times \(e\) to minus the plane."
            + (cost if conditional else ""),
        ),
        holds(
            Gt(plane(1, 0, slope), 0, evaluate=False),
            where,
            because=r"They vanish as \(h \to \infty\).",
        ),
    ]
    if sizes == "many-extra":
        links.append(
            holds(
                constant.subs(alpha, 1) - constant <= 3 * (1 - alpha),
                [alpha >= 0, alpha <= 1],
                because=r"If \(\alpha < 1\), it is within \(O(1/L)\) of 1, and may be taken as 1.",
            )
        )
    return [*links, _on_boundary(row, sizes, 1)]


def _foundations(setting: Setting, estimator: Estimator, sizes: str, exact: bool) -> list[str]:
    threshold = setting.finite_size("threshold-parabolic")
    match estimator:
        case Estimator.THRESHOLD:
            return [threshold]
        case Estimator.MAX_ROW if exact:
            return [setting.finite_size(f"max-row-{form}") for form in ("parabolic", "linear")]
        case Estimator.MAX_ROW:
            return [threshold, "lemma-1"]
        case _ if exact and sizes != "many-extra":
            return [setting.finite_size("max-likelihood-general")]
        case _:
            return [setting.union_bound("sizes")]


def _cell(setting: Setting, estimator: Estimator, sizes: str, entry: Entry, exact: bool) -> Claim:
    id = f"table-{setting.chapter}.{2 if exact else 1}/{estimator}-{sizes}"
    foundations, (constant, printed) = _foundations(setting, estimator, sizes, exact), entry
    conditional = DATABASE.union_bound("sizes") in foundations
    margin, errors = (r"\omega(1)", "o(1)") if exact else (r"\omega(\sqrt{\log n})", "o(n)")
    conditions = rf" and {CONDITION_5}, or if \(\zeta \ge (c + \Omega(1))\log n\) and {CONDITION_4}"

    @claim(
        id,
        rf"For \({_SIZES[sizes]}\) and \(c = {constant}\), {estimator.label} has \(\mathbb E\,d = "
        rf"{errors}\) if \(\zeta \ge c\log n + {margin}\){conditions if conditional else ''}.",
        hypotheses=[setting.signal, USERS, _ALPHA],
        uses=[_PLANES, *foundations],
        scope=f"{_SCOPE}; {UNCONDITIONAL}" if id == "table-4.2/max-row-many-extra" else _SCOPE,
        on_record="argued",
    )
    def derived() -> Evidence:
        row = row_of(id)
        return argument(
            *(_exact if exact else _almost_exact)(row, sizes, conditional),
            identity(row.formula, printed(), [alpha >= 0], because="This is the table's entry."),
        )

    return derived


def _table(setting: Setting, exact: bool) -> list[Claim]:
    cells = [
        _cell(setting, estimator, sizes, entry, exact)
        for estimator in CLASSICAL
        for sizes, entry in (
            zip(_SIZES, _EXACT[estimator], strict=True) if exact else _ALMOST_EXACT.items()
        )
    ]
    whole = conjunction(
        f"table-{setting.chapter}.{2 if exact else 1}",
        rf"Each cell's signal gives \(\mathbb E\,d = {'o(1)' if exact else 'o(n)'}\), for its "
        "estimator and number of candidates.",
        [cell.id for cell in cells],
        title="Exact alignment" if exact else "Almost-exact alignment",
        hypotheses=[setting.signal, USERS, _ALPHA],
        scope=_SCOPE,
        on_record="argued",
    )
    return [whole, *cells]


tables = [
    declared
    for setting, exact in product(SETTINGS, (False, True))
    for declared in _table(setting, exact)
]
