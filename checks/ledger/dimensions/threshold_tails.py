"""Lemmas 27 to 29: the best Chernoff bound on one pair's information density."""

from sympy import Expr, Symbol, diff, exp, log, oo, sqrt, symbols

from ....theory.any_dimension.dimension_penalty import dimension_penalty
from ....theory.any_dimension.threshold_exponents import (
    false_pair_tail,
    tail_exponent,
    threshold_margin,
    threshold_tilt,
    true_pair_tail,
)
from ....theory.gaussian.generating_function import log_pair
from ....theory.gaussian.information import equal_correlation, mutual_information
from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, holds, identity
from .notation import PENALTY, TAIL_EXPONENT, dims, information, offered_exactly, rho, tau, theta
from .rechecked_limit import tends_to

xi, gap = symbols("xi Delta", real=True)

_EQUAL = [rho > 0, rho < 1, dims > 0]
_TILT = (
    r"Then \(\theta^* = (\sqrt{1 + \xi^2} - 1)/(\xi|\rho|)\) lies between 0 and \(1/|\rho|\) if "
    r"\(\tau < I\), between \(-1/|\rho|\) and 0 if \(\tau > I\), and between 0 and 1 if "
    r"\(|\tau| < I\)."
)
_TAILS = (
    r"A true pair has \(\log\Pr(G \le \tau) \le -E\) for \(\tau < I\), and a false pair has "
    r"\(\log\Pr(G \ge \tau) \le -E - \tau\) for \(\tau > -I\)."
)
_PRINTED_RANGE = [TAIL_EXPONENT, r"\(|\tau| < I\), or the \(D\) features are equal"]
_LIMITS = (
    r"\(E \ge |I - \tau|(1 - o(1))\) if \(D = o(\log n)\), and "
    r"\(E \ge \frac{(I - \tau)^2}{4I}(1 - o(1))\) if \(D = \omega(\log n)\)."
)


def _at_margin(margin: Expr) -> tuple[Expr, Expr, Expr]:
    """The threshold, information and dims of equal features at which ξ has that value."""
    total = dims * mutual_information(rho)
    return total - dims * rho * margin / 2, total, dims


@claim(
    "lemma-27",
    rf"Let \(\xi = 2(I - \tau)/(D\rho^2)\) for \(D\) equal features. {_TILT}",
    title="The range of the best Chernoff parameter",
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The definition of \(\xi\) has \(\rho^2\) for \(|\rho|\), and the third statement then "
        r"fails. The proof, and Lemma 28, use \(\sqrt{\rho^2}\): only the root sign is "
        "missing from the copy that we checked.",
        correction="lemma-27/corrected",
        affects=["lemma-28"],
    ),
)
def tilt_as_printed() -> Evidence:
    total = dims * mutual_information(rho)
    printed = 2 * (total - tau) / (dims * rho**2)
    return at_points(
        (sqrt(1 + printed**2) - 1) / (printed * abs(rho)) < 1,
        [{rho: "1/10", dims: 1, tau: 0}],
        [abs(tau) < total],
    )


@claim(
    "lemma-27/corrected",
    rf"Let \(\xi = 2(I - \tau)/(D|\rho|)\) for \(D\) equal features. {_TILT}",
    on_record="argued",
)
def tilt_in_range() -> Evidence:
    tilt = threshold_tilt(*_at_margin(xi))
    plain = xi / ((1 + sqrt(1 + xi**2)) * rho)
    feature, end = [rho > 0, rho < 1], 2 * rho / (1 - rho**2)
    return argument(
        identity(threshold_margin(*_at_margin(xi)), xi, _EQUAL, because=r"Take \(\rho > 0\)."),
        identity(tilt, plain, _EQUAL, because=r"\(\theta^*\) is odd in \(\xi\), and has its sign."),
        identity(plain, (sqrt(1 + xi**2) - 1) / (xi * rho), [*feature, xi > 0]),
        holds(rho * plain < 1, [xi > 0], because="That gives the first two statements."),
        holds(
            4 * mutual_information(rho) / rho < end,
            feature,
            because=r"If \(\tau \ge -I\), then \(\xi\) is at most the left side here,",
        ),
        holds(plain < 1, [*feature, xi > 0, xi < end], because="which gives the third."),
    )


@claim(
    "lemma-28/tails",
    _TAILS,
    hypotheses=[TAIL_EXPONENT, r"\(|\tau| \le I\), or the \(D\) features are equal"],
    uses=["corollary-11/a", "corollary-11/b", "lemma-14", "lemma-26", "lemma-27/corrected"],
    on_record="argued",
)
def chernoff_tails() -> Evidence:
    # Every real ξ is 2ρθ/(1 − ρ²θ²) for one θ with |ρθ| < 1, which rids θ* of its square root.
    setting = _at_margin(2 * rho * theta / (1 - rho**2 * theta**2))
    domain = [*_EQUAL, rho**2 * theta**2 < 1]
    cumulant = dims * log_pair(rho, 1 - theta)
    missed, alarm = theta * tau + cumulant, (theta - 1) * tau + cumulant
    best, root = {tau: setting[0]}, sqrt(1 + xi**2)
    return argument(
        identity(
            tail_exponent(*_at_margin(xi)),
            dims * (root - 1 + log((root - 1) / xi**2) + log(2)) / 2,
            [*_EQUAL, xi**2 > 0],
            because=r"\(E\) is the printed exponent, in a form that is defined at \(\xi = 0\) too.",
        ),
        identity(
            threshold_tilt(*setting), theta, domain, because=r"Write \(\tau\) by \(\theta^*\)."
        ),
        identity(
            missed.subs(best),
            true_pair_tail(*setting),
            domain,
            because=r"Chernoff's bound at \(\theta^*\) is the first,",
        ),
        identity(
            alarm.subs(best),
            false_pair_tail(*setting),
            domain,
            because=r"and at \(1 - \theta^*\) it is the second.",
        ),
        identity(diff(missed, theta).subs(best), 0, domain, because="It is stationary there."),
        by_theorem(
            "Convexity of cumulant functions",
            r"so no other parameter does better. For \(|\tau| \le I\) it lies between 0 and 1, "
            "where unequal features only lower the bound.",
        ),
    )


@claim(
    "lemma-28/monotone",
    r"Lemma 28's bounds \(-E\) and \(-E - \tau\) fall as \(I\) grows and rise with \(D\), for "
    r"every \(\tau\) that they allow.",
    hypotheses=_PRINTED_RANGE,
    on_record="refuted",
    title="The tail bounds are monotone",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"The bounds are right. The closing sentence, that they are monotone, needs "
        r"\(|\tau| \le I\), which holds wherever the dissertation uses it.",
        correction="lemma-28/corrected",
        affects=["theorem-5.1.1", "theorem-5.2.1"],
    ),
)
def tails_monotone_as_printed() -> Evidence:
    return at_points(
        true_pair_tail(tau, 2 * information, dims) <= true_pair_tail(tau, information, dims),
        [{tau: -2, information: "1/10", dims: 1}],
        [tau < information],
        because=r"With equal features the first bound allows any \(\tau < I\). Doubling the "
        "information should not raise it.",
    )


tails_as_printed = conjunction(
    "lemma-28",
    rf"{_TAILS} These bounds fall as \(I\) grows and rise with \(D\).",
    ["lemma-28/tails", "lemma-28/monotone"],
    title="Tails of the information density",
    hypotheses=_PRINTED_RANGE,
    on_record="refuted",
)


@claim(
    "lemma-28/corrected",
    r"For any \(D\) features, a true pair has \(\log\Pr(G \le \tau) \le -E\) and a false pair has "
    r"\(\log\Pr(G \ge \tau) \le -E - \tau\). Both bounds fall as \(I\) grows and rise with \(D\).",
    hypotheses=[TAIL_EXPONENT, r"\(|\tau| \le I\)"],
    uses=["lemma-28/tails", PENALTY],
    on_record="argued",
)
def tails_monotone() -> Evidence:
    exponent = theta * (information - tau) - dimension_penalty(theta**2, information, dims)
    inner = [dims > 0, information > 0, abs(tau) <= information]
    return argument(
        offered_exactly(true_pair_tail.conditions(tau, information, dims), inner),
        holds(
            diff(exponent, information) >= 0,
            [theta >= 0, theta <= 1, information > 0, dims > 0],
            because=r"\(E\) is the largest of \(\theta(I - \tau) - p(\theta^2)\) for "
            r"\(\theta\) between 0 and 1. Each of these falls as \(D\) grows, and rises with "
            r"\(I\):",
        ),
    )


@claim(
    "lemma-29",
    _LIMITS,
    title="The tail exponent with few and with many features",
    scope="by its exact limit",
    hypotheses=[TAIL_EXPONENT],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"The proof supposes that \(I\) and \(I - \tau\) are of order \(\log n\), which the "
        r"statement leaves out. The first limit fails if \(I - \tau\) is only of order \(D\).",
        correction="lemma-29/corrected",
        affects=["theorem-5.1.1"],
    ),
)
def limits_as_printed() -> Evidence:
    exponent = tail_exponent(information - gap, information, 1)
    return at_points(
        exponent.subs(exp(-2 * information), 0) >= gap,
        [{gap: 1}],
        because=r"Take one feature, \(I = \log n\) and \(\tau = I - \Delta\), as \(n\) grows.",
    )


@claim(
    "lemma-29/corrected",
    f"{_LIMITS} Both are equalities.",
    hypotheses=[TAIL_EXPONENT, r"\(I\) and \(|I - \tau|\) are of order \(\log n\)"],
    scope="by its exact limits",
    on_record="argued",
)
def limits() -> Evidence:
    size = Symbol("y", positive=True)
    root = sqrt(1 + xi**2)
    shape = (root - 1 - log((1 + root) / 2)).subs(xi, size)
    square = equal_correlation(size, 1) ** 2
    return argument(
        identity(
            tail_exponent(*_at_margin(xi)),
            dims * shape.subs(size, xi) / 2,
            _EQUAL,
            because=r"\(E/D\) depends on \(|\xi|\) alone.",
        ),
        tends_to(square, size, oo, 1, because=r"With few features, \(\rho^2\) tends to 1,"),
        tends_to(shape / size, size, oo, 1, because=r"\(|\xi|\) grows, and \(2E \sim D|\xi|\)."),
        tends_to(square / size, size, 0, 2, because=r"With many, \(D\rho^2 \sim 2I\),"),
        tends_to(
            4 * shape / size**2, size, 0, 1, because=r"\(\xi\) tends to 0, and \(8E \sim D\xi^2\)."
        ),
    )
