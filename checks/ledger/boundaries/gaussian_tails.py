"""Lemmas 5 to 8: the concentration inequalities of a planted matching."""

from sympy import Basic, Expr, Ge, S, Symbol, erfc, exp, sqrt, symbols

from ....theory.gaussian.information import planted_density
from ....theory.gaussian.tails import (
    atypicality_exponent,
    false_positive_exponent,
    misalignment_exponent,
    typical_misalignment_exponent,
)
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence, step
from ...claims.methods import argument, at_points, by_theorem, holds, identity, refutation
from ...definitions.planted_chernoff import cumulant, stationary_point

mu, tau, tau_w, theta, eta, size = symbols("mu tau_G tau_W theta eta size", real=True)

_NOTATION = r"\(\zeta = \mu^2/2 > 0\) and \(\tau_G = \mu\tau_W - \zeta\)"
_TRUE_PAIRS = r"\(m \subseteq M\) is not empty"
_PLANTED_RESULTS = ["theorem-3.3.1", "theorem-3.3.2", "theorem-3.3.3", "theorem-3.3.4"]
_ATYPICAL = r"\Pr[\langle W_G, m\rangle \le \tau_G |m|]"
_TYPICAL = (
    r"\(\Pr[\langle W_G, m'\rangle \ge \langle W_G, m\rangle \ge \tau_G\delta] \le "
    r"\exp(-\delta(\tau_G^2 + \zeta^2)/(2\zeta))\), and the exponent is "
    r"\(\delta((\tau_W - \mu/2)^2 + \mu^2/4)\)."
)
_DISJOINT = [
    r"\(m \subseteq M\) and \(m'\) have \(\delta\) pairs each, and none in common",
    r"\(\tau_W \ge \mu/2\)",
    _NOTATION,
]


def _chernoff(
    tilted: str,
    log_moment: Expr,
    parameters: list[Symbol],
    exponent: Expr,
    in_weights: Expr,
    *thresholds: Basic,
) -> Evidence:
    """That the best tilt is allowed, and gives the exponent in terms of W_G and of W."""
    least, best = stationary_point(log_moment, *parameters)
    where, in_w = [mu > 0, *thresholds], {tau: planted_density(tau_w, mu)}
    return argument(
        by_theorem("Chernoff's bound", f"tilt by {tilted}. The edges are independent."),
        step("By the Gaussian integral, each pair adds this to the log of the bound:", log_moment),
        *(
            holds(
                Ge(value.xreplace(in_w), 0, evaluate=False),
                where,
                because=f"The best {name} is not negative.",
            )
            for name, value in zip(parameters, best, strict=True)
        ),
        identity(-least, exponent, [mu > 0], because="There the exponent is as stated."),
        identity(exponent.xreplace(in_w), in_weights, [mu > 0], because="In terms of the weights:"),
    )


def _normal_tail(z: Expr) -> Expr:
    return erfc(z / sqrt(2)) / 2


@claim(
    "lemma-5",
    rf"\({_ATYPICAL} \le \exp(-(\zeta - \tau_G)^2/(4\zeta))\).",
    title="Atypicality in a planted matching",
    hypotheses=[_TRUE_PAIRS, r"\(\tau_W \le \mu\)", _NOTATION],
    uses=["lemma-5/corrected"],
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The exponent lacks its factor \(|m|\). The bound is true without it, but the proof "
        "gives the factor, and the analysis of maximum likelihood needs it.",
        correction="lemma-5/corrected",
        affects=_PLANTED_RESULTS[:3],
        failing_step="lemma-5/step",
    ),
    on_record="argued",
)
def atypicality_as_printed() -> Evidence:
    exponent = atypicality_exponent(mu**2 / 2, tau)
    return holds(size * exponent >= exponent, [mu > 0, size >= 1], because="One pair is the worst.")


@claim(
    "lemma-5/step",
    r"The printed bound is as small as the one that the proof derives, which is a product of "
    r"\(|m|\) bounds for single pairs.",
    hypotheses=[_TRUE_PAIRS, r"\(\tau_W \le \mu\)", _NOTATION],
    on_record="refuted",
)
def atypicality_is_derived() -> Evidence:
    exponent = atypicality_exponent(mu**2 / 2, planted_density(tau_w, mu))
    return at_points(
        exp(-exponent) <= exp(-size * exponent),
        [{mu: 2, tau_w: 1, size: 2}],
        [mu > 0, tau_w <= mu, size >= 1],
    )


@claim(
    "lemma-5/corrected",
    rf"\({_ATYPICAL} \le \exp(-|m|(\zeta - \tau_G)^2/(4\zeta))\), and the exponent is "
    r"\(|m|(\mu - \tau_W)^2/2\).",
    hypotheses=[_TRUE_PAIRS, r"\(\tau_W \le \mu\)", _NOTATION],
    on_record="argued",
)
def atypicality() -> Evidence:
    return _chernoff(
        r"\(\theta(\tau_G |m| - \langle W_G, m\rangle)\)",
        theta * tau + cumulant(-theta, mu, mu),
        [theta],
        atypicality_exponent(mu**2 / 2, tau),
        (mu - tau_w) ** 2 / 2,
        tau_w <= mu,
    )


@claim(
    "lemma-6",
    r"A false pair has \(\Pr[W \ge \tau_W] \le \exp(-\tau_W^2/2)\), and "
    r"\(\Pr[W_G \le \tau_G] \le \exp(-(\zeta + \tau_G)^2/(4\zeta))\).",
    title="False positives in a planted matching",
    hypotheses=[r"\(\tau_W \ge 0\)", _NOTATION],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The second form has \(W_G \le \tau_G\) for \(W_G \ge \tau_G\). The first form is right, "
        "and so is every use of the lemma.",
        correction="lemma-6/corrected",
        affects=_PLANTED_RESULTS,
    ),
)
def false_positive_as_printed() -> Evidence:
    exponent = false_positive_exponent(mu**2 / 2, planted_density(tau_w, mu))
    return at_points(
        _normal_tail(-tau_w) <= exp(-exponent),
        [{mu: 2, tau_w: 2}],
        [mu > 0, tau_w >= 0],
        because=r"\(W_G \le \tau_G\) is the event \(W \le \tau_W\), and \(W\) is standard normal.",
    )


@claim(
    "lemma-6/corrected",
    r"A false pair has \(\Pr[W_G \ge \tau_G] \le \exp(-(\zeta + \tau_G)^2/(4\zeta))\), and the "
    r"exponent is \(\tau_W^2/2\).",
    hypotheses=[r"\(\tau_W \ge 0\)", _NOTATION],
    on_record="argued",
)
def false_positive() -> Evidence:
    return _chernoff(
        r"\(\theta(W_G - \tau_G)\)",
        cumulant(theta, S.Zero, mu) - theta * tau,
        [theta],
        false_positive_exponent(mu**2 / 2, tau),
        tau_w**2 / 2,
        tau_w >= 0,
    )


@claim(
    "lemma-7",
    r"\(\Pr[\langle W_G, m'\rangle \ge \langle W_G, M\rangle] \le \exp(-\delta\zeta/2)\), and the "
    r"exponent is \(\delta\mu^2/4\).",
    title="Misalignment in a planted matching",
    hypotheses=[
        r"\(m'\) has the size of \(M\), and lacks \(\delta\) of its pairs",
        r"\(\zeta = \mu^2/2 > 0\)",
    ],
    on_record="argued",
)
def misalignment() -> Evidence:
    return _chernoff(
        r"\(\theta\langle W_G, m' - M\rangle\), in which \(\delta\) true and \(\delta\) false "
        "pairs remain",
        cumulant(theta, S.Zero, mu) + cumulant(-theta, mu, mu),
        [theta],
        misalignment_exponent(mu**2 / 2),
        mu**2 / 4,
    )


@claim(
    "lemma-8",
    _TYPICAL,
    title="Misalignment despite typicality in a planted matching",
    hypotheses=_DISJOINT,
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"The statement lets \(m'\) hold true pairs outside \(m\), whereas the proof takes all "
        "its pairs to be false. They are false in every use of the lemma.",
        correction="lemma-8/corrected",
        affects=_PLANTED_RESULTS,
    ),
)
def typical_misalignment_as_printed() -> Evidence:
    exponent = typical_misalignment_exponent(mu**2 / 2, planted_density(tau_w, mu))
    return refutation(
        by_theorem(
            "Symmetry",
            r"let \(m\) and \(m'\) be two different true pairs. The event is that both weights "
            r"reach \(\tau_W\) and that of \(m'\) is the larger, which is half as likely.",
        ),
        at_points(
            _normal_tail(tau_w - mu) ** 2 / 2 <= exp(-exponent),
            [{mu: 4, tau_w: 2}],
            [mu > 0, tau_w >= mu / 2],
        ),
    )


@claim(
    "lemma-8/corrected",
    _TYPICAL,
    hypotheses=[*_DISJOINT, r"no pair of \(m'\) is in \(M\)"],
    on_record="argued",
)
def typical_misalignment() -> Evidence:
    return _chernoff(
        r"\(\theta\langle W_G, m' - m\rangle + \eta(\langle W_G, m\rangle - \tau_G\delta)\)",
        cumulant(theta, S.Zero, mu) + cumulant(eta - theta, mu, mu) - eta * tau,
        [theta, eta],
        typical_misalignment_exponent(mu**2 / 2, tau),
        (tau_w - mu / 2) ** 2 + mu**2 / 4,
        tau_w >= mu / 2,
    )
