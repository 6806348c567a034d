"""Lemmas 16 to 19: the generating function of a cycle and of a path, and bounds on it."""

from collections.abc import Callable

from sympy import Expr, Matrix, S, cos, log, symbols

from ....theory.gaussian.concentration import log_chain_bound
from ....theory.gaussian.cycles_and_paths import Link
from ....theory.gaussian.generating_function import (
    cycle_weights,
    even_path_weights,
    from_determinant,
    log_generating_function,
    precision_matrix,
)
from ....theory.gaussian.information import mutual_information
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence, Step
from ...claims.methods import argument, at_points, by_theorem, for_each, holds, identity, refutation
from .links import Factored, Squared, p, t, u, v
from .notation import (
    INFORMATIVE,
    RHO,
    bernoulli_gap,
    correlation,
    features_add,
    information,
    n,
    nu,
    rho,
    theta,
)

angle, power, largest = symbols("phi T rho_max", real=True)
determinant, edges = symbols("D k", positive=True)
distance = symbols("e", nonnegative=True)

CYCLE = r"\(m_1\) and \(m_2\) have size \(n \ge 2\) and form one cycle"
EVEN_PATH = r"\(m_1\) and \(m_2\) have size \(n\) and form one even path"
HALVES = r"\(\Theta = \nu (m_1 + m_2)/2\)"
UP_TO_TWO = r"\(0 \le \nu \le 2\)"
BOUND = r"n I_{XY} \left[\rho_{\max}^2 \max(\nu - 1, 0) - \nu (2 - \nu)/2\right]"

_EXACT_CYCLE = (
    r"\(\log R(\nu((1 - \theta) m_1 + \theta m_2))\) is least at \(\theta = 1/2\), where it is "
    r"\(-n (2 - \nu) I_{XY} - \frac12 \sum_i \sum_{k=0}^{n-1} \log\left((1 - \rho_i^2 (1 - \nu))^2 "
    r"- \frac{\rho_i^2 \nu^2}{2} (1 + \cos(2 k \pi/n))\right)\). For \(n = 2\) and \(\nu = 1\) "
    r"that is \(-I_{XY}\)."
)
_LEANING_ON_THE_BOUNDS = ["lemma-22", "lemma-23", "lemma-25"]


def _printed_factor(cosine: Expr | int) -> Expr:
    return (1 - rho**2 * (1 - nu)) ** 2 - rho**2 * nu**2 / 2 * (1 + cosine)


@claim(
    "lemma-16",
    _EXACT_CYCLE,
    title="The exact Chernoff bound for a cycle",
    hypotheses=[RHO, CYCLE, r"\(|\nu \rho_i| \le 1\)"],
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
)
def exact_cycle_as_printed() -> Evidence:
    return refutation(
        Step(r"Take \(n = 2\) and one feature. The sum is real only if its factors have one sign."),
        at_points(
            _printed_factor(1) * _printed_factor(-1) >= 0,
            [{rho: "1/2", nu: "-3/2"}],
            [*correlation(), (nu * rho) ** 2 <= 1],
        ),
    )


@claim(
    "lemma-16/corrected",
    _EXACT_CYCLE,
    hypotheses=[RHO, CYCLE, r"\(|(\nu - 1) \rho_i| < 1\)"],
    uses=["lemma-12", "cycle/eigenvalues", "link/halves"],
    on_record="argued",
)
def exact_cycle() -> Evidence:
    cosine = cos(angle)
    best, other = Link(rho, nu).eigenvalue(cosine), Link(rho, nu, theta).eigenvalue(cosine)
    swap = precision_matrix(cycle_weights(2, S.One, S.Half), rho).det().factor()
    return argument(
        identity(
            best,
            _printed_factor(cosine),
            because=r"At \(\theta = 1/2\) the factors of \(\det P\) are as printed, and positive.",
        ),
        identity(
            best - other,
            (rho * nu * (1 - 2 * theta)) ** 2 * (1 - cosine) / 2,
            because=r"At any other \(\theta\) none is larger, and \(R\) is infinite unless all are "
            "positive.",
        ),
        identity(
            from_determinant(determinant, 2 * n, n * nu, rho),
            -n * (2 - nu) * mutual_information(rho) - log(determinant) / 2,
            correlation(),
            because=r"Lemma 12 gives the formula from \(\det P = D\).",
        ),
        identity(
            from_determinant(swap, 4, 2, rho),
            -mutual_information(rho),
            correlation(),
            because=r"For \(n = 2\) and \(\nu = 1\), take the determinant itself.",
        ),
        features_add(),
    )


@claim(
    "link/bound",
    r"With \(a_i = 1 + \rho_i^2 (\nu - 1)\) and \(u_i^2 = (1 - \rho_i^2)(1 - \rho_i^2 (\nu - 1)^2)"
    r"\), \(\frac{n}{2} \sum_i [(2 - \nu) \log(1 - \rho_i^2) - \log(a_i u_i)] \le "
    + BOUND
    + r"\).",
    title="The step that Lemmas 17 and 19 share",
    hypotheses=[RHO, UP_TO_TWO, r"\(n > 0\)"],
    uses=["lemma-51/corrected"],
    on_record="argued",
)
def link_bound() -> Evidence:
    r, where = rho**2, [*correlation(), distance <= 1]

    def slack(nu: Expr) -> Expr:
        link = Link(rho, nu)
        log_product = log(1 + link.excess) + log(link.in_phase) / 2
        sum_of_links = n * ((2 - nu) * log(1 - r) - log_product) / 2
        return log_chain_bound(n, mutual_information(rho), rho, nu) - sum_of_links

    shared = bernoulli_gap(-r, distance**2) / 2
    return argument(
        identity(
            slack(1 - distance),
            n * (shared + bernoulli_gap(-r, distance)) / 2,
            where,
            because=r"For one feature and \(\nu = 1 - e\), the slack is a sum of gaps of Lemma 51.",
        ),
        identity(
            slack(1 + distance),
            n * (shared + bernoulli_gap(r, distance) + distance * bernoulli_gap(-r, r)) / 2,
            where,
            because=r"So it is for \(\nu = 1 + e\).",
        ),
        identity(
            log_chain_bound(n, information, largest, 1 + distance)
            - log_chain_bound(n, information, rho, 1 + distance),
            n * information * distance * (largest**2 - r),
            because=r"Raising each \(\rho_i^2\) to \(\rho_{\max}^2\) only loosens the bound, which "
            "then adds over the features.",
        ),
    )


def _printed_bound(
    weights: Callable[[int, Expr, Expr], Matrix],
    size: int,
    bound: Expr,
    weight: str,
    least_weight: int,
) -> Evidence:
    """Test a bound on log R / I against the determinant, for one feature with ρ = 1/2."""

    def at_size(size: int) -> Evidence:
        found = log_generating_function(weights(size, nu, S.Half), rho)
        # The first case of the determinant formula, with its condition of a definite P.
        (finite, definite), _ = found.args
        return at_points(
            finite / mutual_information(rho) <= bound.subs(n, size),
            [{rho: "1/2", nu: weight}],
            [*correlation(), nu >= least_weight, nu <= 2, definite],
            because=r"The determinant formula gives \(\log R/I_{XY}\), for one feature.",
        )

    return for_each([size], at_size, scope=f"n = {size}", name="n")


@claim(
    "lemma-17",
    r"\(\log R(\Theta)/I_{XY} \le -\frac{n}{2} \nu (2 - \nu) + n \rho_{\max}^2 (\nu - 1)\).",
    title="The Chernoff bound for a cycle",
    hypotheses=[RHO, INFORMATIVE, CYCLE, HALVES, UP_TO_TWO],
    uses=["lemma-12"],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.FALSE,
        r"The bound fails for \(\nu < 1\): the proof takes \(\nu - 1\) to lie in \([0, 1]\). It "
        r"holds with \(\max(\nu - 1, 0)\) in place of \(\nu - 1\), and is only used with "
        r"\(\nu \ge 1\).",
        correction="lemma-17/corrected",
        affects=_LEANING_ON_THE_BOUNDS,
    ),
)
def cycle_bound_as_printed() -> Evidence:
    printed = -n * nu * (2 - nu) / 2 + n * rho**2 * (nu - 1)
    return _printed_bound(cycle_weights, 2, printed, weight="1/2", least_weight=0)


@claim(
    "lemma-17/corrected",
    rf"\(\log R(\Theta) \le {BOUND}\).",
    hypotheses=[RHO, CYCLE, HALVES, UP_TO_TWO],
    uses=["lemma-16/corrected", "lemma-52", "link/bound"],
    on_record="argued",
)
def cycle_bound() -> Evidence:
    link = Link(rho, nu)
    return argument(
        identity(
            _printed_factor(1),
            link.in_phase,
            because=r"Lemma 16's factors are affine in the cosine. At 1 they are \(u^2\).",
        ),
        identity(_printed_factor(-1), (1 + link.excess) ** 2, because=r"At −1 they are \(a^2\)."),
        by_theorem("Roots of unity", r"for \(n \ge 2\) the cosines add up to 0."),
        identity(
            from_determinant(u**n * v**n, 2 * n, n * nu, rho),
            n * ((2 - nu) * log(1 - rho**2) - log(u * v)) / 2,
            correlation(),
            because=r"By Lemma 52 \(\det P \ge (uv)^n\), with \(v = a\). That leaves the sum which "
            "link/bound bounds.",
        ),
    )


@claim(
    "lemma-18",
    r"\(R([1/2, 1/2])^2 = \prod_i (1 - \rho_i^2)/(1 - \rho_i^2/2)\).",
    title="The shortest even path",
    hypotheses=[RHO],
    uses=["lemma-12"],
    on_record="argued",
)
def shortest_even_path() -> Evidence:
    (finite, definite), _ = log_generating_function([[S.Half, S.Half]], rho).args
    return argument(
        *(
            holds(minor, correlation(), because=r"A leading minor of \(P\) is positive.")
            for minor in definite.args
        ),
        identity(
            finite,
            log((1 - rho**2) / (1 - rho**2 / 2)) / 2,
            correlation(),
            because="The determinant formula gives, for one feature:",
        ),
        features_add(),
    )


@claim(
    "lemma-19",
    r"\(\log R(\Theta)/I_{XY} \le -\frac{n}{2} \nu (2 - \nu) - (\nu - 1)^2 \nu^2 + "
    r"6 n \rho_{\max}^2 (\nu - 1)\).",
    title="The Chernoff bound for an even path",
    hypotheses=[RHO, INFORMATIVE, EVEN_PATH, HALVES, r"\(1 \le \nu \le 2\)"],
    uses=["lemma-12"],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.FALSE,
        r"The term \(-(\nu - 1)^2 \nu^2\) is not there: at \(\nu = 2\) every path has \(R = 1\). "
        r"Without it the bound holds, even with 1 in place of 6, and no later proof uses it.",
        correction="lemma-19/corrected",
        affects=_LEANING_ON_THE_BOUNDS,
    ),
)
def path_bound_as_printed() -> Evidence:
    printed = -n * nu * (2 - nu) / 2 - (nu - 1) ** 2 * nu**2 + 6 * n * rho**2 * (nu - 1)
    return _printed_bound(even_path_weights, 1, printed, weight="2", least_weight=1)


@claim(
    "lemma-19/corrected",
    rf"\(\log R(\Theta) \le {BOUND}\), for odd paths too.",
    hypotheses=[
        RHO,
        r"\(m_1\) and \(m_2\) form one path of \(2n\) edges, an even or odd number",
        HALVES,
        UP_TO_TWO,
    ],
    uses=["any-path/closed-form", "link/halves", "link/bound"],
    on_record="argued",
)
def path_bound() -> Evidence:
    link, squared = Factored(rho, nu), Squared(rho, nu)
    ends = link.stable_any_path(edges).subs(t**edges, power) - edges * link.rate / 2
    return argument(
        holds(
            ends <= 0,
            [*correlation(), t >= 0, t < 1, p <= 1, power >= 0, power <= 1],
            because=r"In the closed form, with \(T = t^{2n}\), the ends only lower \(\log R\).",
        ),
        identity(
            n * link.rate,
            n * ((2 - nu) * log(1 - rho**2) - log(p**2)) / 2,
            correlation(),
            because="What is left is:",
        ),
        identity(
            squared.growth**2 - u * v,
            (u - v) ** 2 / 4,
            because=r"And \(p^2 \ge uv\), with \(v = a\). That leaves the sum which link/bound "
            "bounds.",
        ),
    )
