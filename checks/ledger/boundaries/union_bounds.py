"""The union bounds of Sections 3.3 and 4.4, from which every row of the tables is derived."""

from sympy import Expr, Le, exp, log, symbols

from ....theory.boundaries.curves import max_row_beta, parabola, threshold_beta
from ....theory.boundaries.finite_size import misalignment_ratio
from ....theory.boundaries.tables.record import beta, n, x
from ....theory.gaussian.concentration import database_typical_exponent
from ....theory.gaussian.misalignments import cycle_count, log_mapping_count, path_count
from ....theory.gaussian.tails import (
    atypicality_exponent,
    misalignment_exponent,
    typical_misalignment_exponent,
)
from ...claims.declaration import Claim, claim
from ...claims.evidence import Evidence
from ...claims.methods import all_of, argument, by_theorem, holds, identity
from ...definitions.union_bounds import (
    contest_plane,
    equalising_threshold,
    path_errors,
    ratio_exponent,
    threshold_plane,
)
from .notation import (
    ASYMPTOTIC,
    CONSTANTS,
    DATABASE,
    SETTINGS,
    USERS,
    K,
    L,
    Setting,
    rho,
    s,
    t,
    tau,
    zeta,
)

delta, w, r, kappa = symbols("delta w r kappa", real=True)

_EXPONENT = (
    r"\(E(\zeta, K)\) is 0 up to \(\zeta = K\), then \((\sqrt\zeta - \sqrt K)^2\) up to "
    r"\(\zeta = 4K\), then \(\zeta/2 - K\)"
)
_CORRELATION = r"\(\rho\) is the largest correlation, and 0 for a planted matching"


@claim(
    "union-bound/planes",
    r"\(E(\zeta, K) \ge t\zeta/(1 + t) - tK\), and "
    r"\(\max(\zeta - K, 0)^2/(4\zeta) \ge t(1 - t)\zeta - tK\).",
    title="Planes below the error exponents",
    hypotheses=[_EXPONENT, r"\(0 \le t \le 1\)", r"\(\zeta > 0\) and \(K \ge 0\)"],
)
def planes() -> Evidence:
    where = [zeta > 0, K >= 0, t >= 0, t <= 1]
    return all_of(
        holds(max_row_beta(zeta, K) >= contest_plane(zeta, K, t), where),
        holds(threshold_beta(zeta, K) >= threshold_plane(zeta, K, t), where),
    )


def _contest(setting: Setting) -> Claim:
    @claim(
        setting.union_bound("contest"),
        r"Let \(\delta\) users have at most \(e^{\delta K}\) mappings made of false pairs. The "
        r"probability that one scores as much as their true pairs is at most "
        r"\(2\exp(-\delta(E(\zeta, K) - \rho^2 K))\).",
        title="True pairs against their rivals",
        hypotheses=[setting.signal, r"\(K \ge 0\)", _EXPONENT, _CORRELATION],
        uses=[setting.atypical, setting.misaligned, setting.typical],
        on_record="argued",
    )
    def contest() -> Evidence:
        atypical, stated = atypicality_exponent(zeta, tau), max_row_beta(zeta, K)
        beaten = typical_misalignment_exponent(zeta, tau) - K
        best = {tau: equalising_threshold(beaten, zeta, tau)}
        weak, allowed = [K > 0, zeta > K, zeta <= 4 * K], [zeta > 0, tau >= 0, tau <= zeta]
        return argument(
            by_theorem(
                "Union bound",
                r"either the true pairs average less than \(\tau\), or one of the rivals wins "
                "although they do not.",
            ),
            holds(atypical.diff(tau) <= 0, allowed, because="The first exponent falls."),
            holds(beaten.diff(tau) >= 0, allowed, because="The second rises."),
            identity(
                atypical.xreplace(best),
                stated,
                weak,
                because=r"So the best \(\tau\) makes them equal, if \(K < \zeta \le 4K\).",
            ),
            identity(beaten.xreplace(best), stated, weak),
            holds(best[tau] >= 0, weak, because=r"That \(\tau\) is allowed."),
            holds(best[tau] <= K, weak),
            *([_cost_of_correlation()] if setting is DATABASE else []),
            identity(
                misalignment_exponent(zeta) - K,
                stated,
                [K >= 0, zeta > 4 * K],
                because="At a stronger signal, bound each rival's chance without a threshold.",
            ),
            identity(stated, 0, [zeta > 0, zeta <= K], because="At a weaker one the bound is 2."),
        )

    return contest


def _cost_of_correlation() -> Evidence:
    lost = typical_misalignment_exponent(zeta, tau) - database_typical_exponent(zeta, rho, tau)
    where = [zeta > 0, tau >= 0, tau <= K]
    return holds(lost <= rho**2 * K, where, because="Correlated scores cost this much at most.")


def _cycles_and_paths(setting: Setting) -> Claim:
    @claim(
        setting.union_bound("cycles-and-paths"),
        r"Maximum likelihood has \(\mathbb E\,d \le \varepsilon^2/(1 - \varepsilon) + "
        r"s\varepsilon/(1 - \varepsilon)^2\).",
        title="The union bound over cycles and paths",
        hypotheses=[setting.signal, USERS, r"\(\varepsilon = n e^{-\zeta/2} < 1\)"],
        uses=["lemma-2", setting.misaligned],
        on_record="argued",
    )
    def cycles_and_paths() -> Evidence:
        chance = exp(-delta * misalignment_exponent(x * log(n)))
        power, where = exp(delta * ratio_exponent(x) * log(n)), [n >= 2, delta >= 1, x > 0]
        return argument(
            by_theorem(
                "Linearity of expectation",
                "each cycle or path of the likeliest mapping scores as much as the true pairs "
                r"that it replaces, or undoing it would gain. It adds its size \(\delta\) to "
                r"\(d\).",
            ),
            identity(
                misalignment_ratio(n, x),
                exp(ratio_exponent(x) * log(n)),
                where,
                because=r"With \(\zeta = x\log n\), this is \(\varepsilon\).",
            ),
            identity(
                delta * cycle_count(n, delta) * chance,
                power,
                where,
                because=r"Cycles of each size \(\delta \ge 2\) add \(\varepsilon^\delta\).",
            ),
            identity(
                delta * path_count(n, s, delta) * chance,
                s * delta * power,
                where,
                because=r"Paths of each size \(\delta \ge 1\) add \(s\delta\varepsilon^\delta\).",
            ),
            by_theorem("Geometric series", "its sum and its derivative give the two terms."),
        )

    return cycles_and_paths


def _size_exponent(signal: Expr, log_size: Expr, rivals: Expr, slope: Expr) -> Expr:
    """φ, with r for the cost of correlation."""
    return 1 + L - log_size - contest_plane(signal, rivals, slope) + r


def _sizes(setting: Setting) -> Claim:
    @claim(
        setting.union_bound("sizes"),
        r"Maximum likelihood has \(\Pr[d = \delta] \le 2e^{\delta\varphi}\), where \(\varphi = 1 + "
        r"\log(n/\delta) - t\zeta/(1 + t) + t\log(\delta + s) + \rho^2\log|\mathcal V|\). If "
        r"\(\varphi \le -1\) for all \(\delta \ge \delta^*\), then \(\mathbb E\,d \le \delta^* + "
        r"2\). If \(e^\varphi \le q < 1\) for all \(\delta\), then \(\mathbb E\,d \le "
        r"2q/(1 - q)^2\).",
        title="The union bound over the sizes of a misalignment",
        hypotheses=[setting.signal, USERS, r"\(0 \le t \le 1\)", _CORRELATION],
        uses=["lemma-3", setting.union_bound("contest"), "union-bound/planes"],
        original=True,
        on_record="argued",
    )
    def sizes() -> Evidence:
        count = log_mapping_count(n, s, delta, delta / s)
        return argument(
            by_theorem(
                "Union bound",
                r"if \(d = \delta\), then some \(\delta\) users lose a contest among their own "
                r"partners and the \(s\) extra candidates.",
            ),
            identity(
                count - delta * contest_plane(zeta, log(delta + s), t) - delta * log(delta + s),
                delta * _size_exponent(zeta, log(delta), log(delta + s), t).subs({L: log(n), r: 0}),
                [n >= 1, s > 0, delta >= 1, t >= 0],
                because=r"Of the count in Lemma 3, the factor \((\delta + s)^\delta\) is the "
                "rivals of one contest, and the rest is the number of contests.",
            ),
            by_theorem("Geometric series", r"\(\sum_\delta \delta q^\delta = q/(1 - q)^2\)."),
            holds(
                Le(path_errors(exp(-1)), 1, evaluate=False),
                because=r"At \(q = 1/e\) the sum is below 1.",
            ),
        )

    return sizes


def _curved(setting: Setting) -> Claim:
    @claim(
        setting.union_bound("curved"),
        r"If \(\zeta \ge (\sqrt\kappa + \sqrt\beta)^2\log n\), then maximum likelihood has "
        r"\(\mathbb E\,d \le n^{1 - \beta}\exp(O(1 + \rho^2\log n))\).",
        title="The curved boundaries of maximum likelihood",
        hypotheses=[
            setting.signal,
            USERS,
            CONSTANTS,
            r"\(\kappa\) is a constant, at least \(\alpha\), \(\beta\) and \(1 - \beta\), and "
            r"\(\kappa > 1/2\)",
            _CORRELATION,
            r"\(\rho = o(1)\)",
        ],
        uses=[setting.union_bound("sizes")],
        scope=ASYMPTOTIC,
        on_record="argued",
    )
    def curved() -> Evidence:
        # β is t²κ, so that the signal is where the plane of slope t touches the exponent.
        where = [kappa > 0, t > 0, t <= 1, L > 0]
        signal, level = (1 + t) ** 2 * kappa, t**2 * kappa
        size, room = (1 - level) * L + w, (kappa + level - 1) * L
        cost = 1 + t * log(2) + r
        return argument(
            identity(
                parabola(level, kappa),
                signal,
                where,
                because=r"Take \(t = \sqrt{\beta/\kappa}\). A stronger signal lowers \(\varphi\).",
            ),
            identity(
                _size_exponent(signal * L, size, kappa * L + log(2), t),
                cost - w,
                where,
                because=r"Write \(L = \log n\), \(r = \rho^2\log|\mathcal V|\) and \(\delta = "
                r"n^{1 - \beta}e^w\). Up to \(\delta = n^\kappa\) there are at most \(2n^\kappa\) "
                r"rivals, and \(\varphi\) is at most",
            ),
            identity(
                _size_exponent(signal * L, size, size + log(2), t),
                cost - (1 - t) * w - t * room,
                where,
                because=r"Beyond it there are at most \(2\delta\), and \(\varphi\) is at most",
            ),
            holds(
                room.subs(t, 1) > 0,
                [L > 0, 2 * kappa > 1],
                because=r"For \(t < 1\) this falls with \(w\), as \(\kappa \ge 1 - \beta\). For "
                r"\(t = 1\) its last term is of order \(L\), which exceeds \(r\). So "
                r"\(\varphi \le -1\) from some \(w = O(1 + r)\) on, which is the claim for "
                r"\(\beta \le 1\).",
            ),
            holds(
                kappa > 1,
                [*where, level > 1],
                because=r"For \(\beta > 1\), every \(\delta \le n\) is in the first case.",
            ),
            identity(
                (cost - w).subs(w, (beta - 1) * L),
                (1 - beta) * L + cost,
                because=r"There \(\varphi\) is largest at \(\delta = 1\), and \(q = e^\varphi\) "
                "tends to 0.",
            ),
        )

    return curved


union_bounds = [
    declare(setting)
    for setting in SETTINGS
    for declare in (_contest, _cycles_and_paths, _sizes, _curved)
]
