"""Theorem 3.4.1 and Table 3.6. The dissertation cites the converse; the proof here is our own."""

from sympy import Expr, log, symbols

from ....theory.boundaries.curves import parabola
from ....theory.boundaries.tables.lookup import table
from ....theory.gaussian.tails import atypicality_exponent
from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import all_of, argument, by_theorem, holds, identity
from ...claims.proofs.steps import have, words
from .rows import Row, entries_agree, same_range

b, k, eta, loss, users, s, K, V = symbols("b k eta m N s K V", real=True)

_GENIE = "table-3.6/atypical-users"
_ERRS = (
    "P_within[n^(1 - beta), n, n + s(n), planted[sqrt(2*zeta(n))]] = o(1) "
    "as n -> inf with n in integers"
)
_UNIFORM = (
    r"\(M\) is uniformly random, or an estimator could know it. \(\alpha\) and \(\beta\) are "
    "constants."
)
_LARGE = "forall n: n in integers and n >= n_0 implies"


def _weak_signal(constant: str) -> list[str]:
    """That ζ ≤ c log n − ω(log log n), with at most n^α extra candidates."""
    return [
        "alpha >= 0",
        "log(log(n)) = o(h(n)) as n -> inf with n in integers",
        f"{_LARGE} h(n) >= 0 and 0 <= zeta(n) <= ({constant})*log(n) - h(n)",
        f"{_LARGE} s(n) in integers and 0 <= s(n) <= n^alpha",
    ]


@claim(
    _GENIE,
    title="Atypical users cannot be aligned",
    states=_ERRS,
    given=[
        *_weak_signal("(sqrt(kappa) + sqrt(beta))^2"),
        "0 < beta <= 1",
        "kappa > 0",
        f"{_LARGE} kappa = 1 - beta or s(n) >= n^kappa - 1",
    ],
    original=True,
    on_record="argued",
)
def atypical_users() -> Evidence:
    where = [eta > 0, eta < b, eta < k]
    signal = (k + b - 2 * eta) ** 2
    level = (k + b - 2 * eta) * (k - b)
    rarity = atypicality_exponent(signal, level)
    missed = users / (2 * V)
    log_mappings, log_near = users * (K - 1), users * log(2) + 2 * missed * K
    return argument(
        by_theorem("Data processing", "added noise weakens a signal, so take the strongest."),
        holds(
            signal >= parabola(b**2, k**2) - 4 * eta * (k + b),
            where,
            because=r"With \(b^2 = \beta\log n\) and \(k^2 = \kappa\log n\), let "
            r"\(\zeta = (k + b - 2\eta)^2\). So \(\eta b\) and \(\eta k\) may be "
            r"\(\omega(\log\log n)\).",
        ),
        by_theorem(
            "Mills' ratio",
            r"a true pair has \(W_G \le \tau\) with a probability \(p \ge e^{-A - m}\), where "
            r"\(A = (\zeta - \tau)^2/(4\zeta)\) and \(m = O(\log\log n)\).",
        ),
        holds(level < signal, where, because=r"Take \(\tau = (k + b - 2\eta)(k - b)\)."),
        holds(rarity <= b**2 - eta * b, where, because=r"This bounds \(A\)."),
        by_theorem(
            "Chebyshev's inequality",
            r"the users at or below \(\tau\) are binomial, so with high probability they number "
            r"\(N \ge np/2 \ge n^{1-\beta}(\log n)^{\omega(1)}\).",
        ),
        by_theorem(
            "Bayes' rule",
            r"reveal who they are, which is independent of \(M\), and the partners of all others. "
            r"That can only help an estimator. The mappings of these \(N\) users to the \(N + s\) "
            "candidates left are equally likely. Against independent false pairs, each pair of a "
            r"mapping multiplies the likelihood by 0, or by \(e^{W_G}/p \le \Lambda = e^\tau/p\).",
        ),
        holds(
            level + rarity <= k**2 - eta * k,
            where,
            because=r"This bounds \(\log\Lambda - m\).",
        ),
        by_theorem(
            "Change of measure",
            r"\(d \le j\) has a probability of at most \(\Lambda^N\) times the largest fraction of "
            r"the mappings that lie within \(j\) errors of one estimate. Those differ from it in "
            r"at most \(2j\) rows, so they number at most \(2^N(N + s)^{2j}\).",
        ),
        identity(
            _log_factorial(users).diff(users),
            log(users),
            [users > 0],
            because=r"There are \((N + s)!/s!\) mappings. The log of that is a sum of a rising "
            "function, and so at least its integral.",
        ),
        holds(
            _log_factorial(users + s) - _log_factorial(s) >= log_mappings.subs(K, log(users + s)),
            [users >= 1, s > 0],
            because=r"At \(s = 0\), in the limit, these sides are equal.",
        ),
        holds(
            level + rarity + loss + (log_near - log_mappings) / users <= 3 + loss - eta * k,
            [*where, users >= 1, k**2 <= K, K <= V],
            because=r"Let \(K = \log(N + s) \ge k^2\), \(V = \log|\mathcal V|\) and "
            r"\(j = N/(2V)\), which exceeds \(n^{1-\beta}\). The log of the probability is at most "
            r"\(N\) times this, which tends to \(-\infty\).",
        ),
    )


def _log_factorial(size: Expr) -> Expr:
    """The integral of log up to that size."""
    return size * (log(size) - 1)


_ROWS = [
    Row(
        "elliptic",
        "1 + 2*sqrt(beta*(1 - beta))",
        "0 < beta <= 1/2",
        proof=[
            have("1 + 2*sqrt(beta*(1 - beta)) = (sqrt(1 - beta) + sqrt(beta))^2"),
            words(r"Take \(\kappa = 1 - \beta\).", name="Atypical users as each other's rivals"),
        ],
    ),
    Row(
        "parabolic",
        "(sqrt(alpha) + sqrt(beta))^2",
        "0 < beta <= 1",
        given=[f"{_LARGE} s(n) >= n^alpha - 1"],
        proof=words(
            r"Take \(\kappa = \alpha\). At \(\alpha = 0\) the other two rows are stronger.",
            name="Extra candidates as rivals",
        ),
    ),
    Row(
        "vertical",
        "2",
        "1/2 <= beta <= 1",
        proof=words(
            r"With \(\kappa = \beta = 1/2\) there are \(\sqrt n\) errors, which is enough.",
            name="The end of the ellipse",
        ),
    ),
]
_TIGHT = {
    "elliptic": "0 <= beta <= min(1 - alpha, 1/2)",
    "parabolic": "max(1 - alpha, 0) < beta <= min(alpha, 1)",
    "vertical": "1/2 < beta <= 1 - alpha",
}


def _row(row: Row) -> list[Claim]:
    id = f"table-3.6/{row.name}"
    return [
        claim(
            id,
            states=_ERRS,
            given=[*_weak_signal(row.entry), row.range, *row.given],
            reading=_UNIFORM,
            uses=[_GENIE],
            proof=row.proof,
            on_record="argued",
        ),
        claim(
            f"{id}/tight",
            "The row is the boundary of maximum likelihood where the table says.",
            states=f"unbalanced_boundary(beta, alpha) = {row.entry}",
            given=["alpha >= 0", _TIGHT[row.name]],
        ),
    ]


rows = [declared for row in _ROWS for declared in _row(row)]
entries = entries_agree("3.6", _ROWS, "alpha >= 0")


@claim("table-3.6/entries/tight", "So has its column of where the rows are tight.")
def tight_ranges_agree() -> Evidence:
    held = table("3.6").rows
    return all_of(
        *(e for row in held for e in same_range(row.tight, [_TIGHT[row.piece]], ["alpha >= 0"]))
    )


_MATCHED = "Some row is tight, so that the table matches the boundary of maximum likelihood."
_SOME_ROW = " or ".join(f"({span})" for span in _TIGHT.values())

caption = claim(
    "table-3.6/caption",
    _MATCHED,
    states=_SOME_ROW,
    given=["alpha >= 0", "0 < beta <= max(alpha, 1 - alpha)"],
    fails_at={"alpha": 2, "beta": "3/2"},
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"No row holds for \(\beta > 1\), which the caption includes if \(\alpha > 1\). The "
        "table's own third column has the right ranges.",
        correction="table-3.6/caption/corrected",
    ),
)

caption_corrected = claim(
    "table-3.6/caption/corrected",
    _MATCHED,
    states=_SOME_ROW,
    given=["alpha >= 0", "0 < beta <= max(alpha, 1 - alpha)", "beta <= 1"],
)

converse_table = conjunction(
    "table-3.6",
    "Each row is a necessary condition over its range. Together they are tight for all "
    r"\(0 < \beta \le \max(\alpha, 1 - \alpha)\).",
    [*(row.id for row in rows), "table-3.6/caption"],
    on_record="refuted",
    title="Necessary conditions",
)
converse = conjunction(
    "theorem-3.4.1",
    r"If \(\zeta \le c\log n - \omega(\log\log n)\) for a \(c\) of Table 3.6, then every estimator "
    r"has \(d \ge \Omega(n^{1-\beta})\) with probability \(1 - o(1)\).",
    [f"table-3.6/{row.name}" for row in _ROWS],
    title="The converse for a planted matching",
    scope=f"the dissertation cites it, and the proof here is that of {_GENIE}",
    on_record="argued",
)
