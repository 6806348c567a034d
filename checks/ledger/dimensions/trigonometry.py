"""Lemmas 54 and 55: a difference of sines, and the mean of the log of a cosine wave."""

from flint import acb, arb, ctx
from sympy import Expr, Rational, cos, log, pi, sin, sqrt, symbols

from ....numerics.evaluation.balls import enclose
from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, for_each, holds, identity

x, alpha, y, b, c = symbols("x alpha y b c", real=True)

_GAP = r"\(f(x, \alpha) = \sin(2\pi x) - \sin(2\pi\alpha x)\)"
_MEAN_LOG = r"\(\int_0^1 \log(b + c\cos(2\pi x))\,dx = \log(b + \sqrt{b^2 - c^2}) - \log 2\)"


def _gap(point: Expr) -> Expr:
    return sin(2 * pi * point) - sin(2 * pi * alpha * point)


def _is_odd() -> Evidence:
    return identity(_gap(-x), -_gap(x), because=r"\(f\) is odd, which gives the other half.")


@claim(
    "lemma-54/a",
    r"\(f(x, \alpha) \le 0 \le f(-x, \alpha)\) for \(0 \le x \le 1/(2(\alpha + 1))\).",
    hypotheses=[_GAP, r"\(\alpha \ge 1\)"],
    on_record="argued",
)
def sign_of_the_gap() -> Evidence:
    where = [alpha >= 1, x >= 0, 2 * (alpha + 1) * x <= 1]
    larger, smaller = (alpha + 1) * x, (alpha - 1) * x
    return argument(
        identity(_gap(x), -2 * cos(pi * larger) * sin(pi * smaller)),
        holds(smaller >= 0, where, because=r"Both angles lie between 0 and \(\pi/2\)."),
        holds(smaller <= larger, where),
        holds(cos(pi * y) >= 0, [y >= 0, 2 * y <= 1], because="There no factor is negative."),
        holds(sin(pi * y) >= 0, [y >= 0, 2 * y <= 1]),
        _is_odd(),
    )


@claim(
    "lemma-54/b",
    r"\(f(x, \alpha) \le -\pi^2(\alpha - 1)^2/24\) and "
    r"\(f(-x, \alpha) \ge \pi^2(\alpha - 1)^2/24\) "
    r"for \((\alpha - 1)/(8\alpha) \le x \le 1/(4\alpha)\).",
    hypotheses=[_GAP, r"\(1 < \alpha \le 5/3\)"],
    uses=["lemma-54/a"],
    on_record="argued",
)
def size_of_the_gap() -> Evidence:
    where, bound = [alpha > 1, 3 * alpha <= 5], -((pi * (alpha - 1)) ** 2) / 24
    first, last = (alpha - 1) / (8 * alpha), 1 / (4 * alpha)
    curvature = 4 * pi**2 * ((alpha**2 - 1) * sin(2 * pi * x) - alpha**2 * _gap(x))
    return argument(
        holds(last <= 1 / (2 * (alpha + 1)), where, because="The interval lies in that of (a)."),
        identity(
            _gap(x).diff(x, 2),
            curvature,
            because=r"There \(f \le 0 \le \sin(2\pi x)\), so \(f\) is convex in \(x\).",
        ),
        by_theorem("Convexity", "the largest value is at an end of the interval."),
        holds(_gap(first) <= bound, where),
        holds(_gap(last) <= bound, where),
        _is_odd(),
    )


@claim(
    "lemma-54/step",
    r"\(f(1/(4\alpha), \alpha)/(\alpha - 1)^2\) decreases in \(\alpha\).",
    hypotheses=[_GAP, r"\(\alpha > 1\)"],
    on_record="refuted",
)
def ratio_decreases() -> Evidence:
    ratio = _gap(1 / (4 * alpha)) / (alpha - 1) ** 2
    return at_points(ratio.diff(alpha) <= 0, [{alpha: "3/2"}], [alpha > 1])


sine_gap = conjunction(
    "lemma-54",
    rf"{_GAP} has \(xf \le 0\) for \(|x| \le 1/(2(\alpha + 1))\). For \(1 < \alpha \le 5/3\) "
    r"its size is at least \(\pi^2(\alpha - 1)^2/24\) on "
    r"\((\alpha - 1)/(8\alpha) \le |x| \le 1/(4\alpha)\).",
    ["lemma-54/a", "lemma-54/b"],
    title="A difference of sines",
    hypotheses=[r"\(\alpha \ge 1\)"],
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        r"The proof carries the bound from \(\alpha = 5/3\) to smaller \(\alpha\) by arguing that "
        r"\(f/(\alpha - 1)^2\) decreases. It would need the ratio to increase, and the reason "
        "given shows neither. The statement stands.",
        correction="lemma-54/b",
        affects=["lemma-35"],
        failing_step="lemma-54/step",
    ),
    on_record="argued",
)


def _mean_log() -> Expr:
    return log(b + sqrt(b**2 - c**2)) - log(2)


@claim(
    "lemma-55",
    f"{_MEAN_LOG}.",
    title="The mean log of a cosine wave",
    hypotheses=[r"\(|c| < b\)"],
    on_record="argued",
)
def mean_log() -> Evidence:
    where, scale = [b > 0, c < b, c > -b], (b + sqrt(b**2 - c**2)) / 2
    q, angle = c / (2 * scale), 2 * pi * x
    return argument(
        identity(
            b + c * cos(angle),
            scale * (1 + 2 * q * cos(angle) + q**2),
            where,
            because=r"The wave is \(A\,|1 + q e^{2\pi i x}|^2\), with \(q = c/(2A)\).",
        ),
        holds(q**2 < 1, where),
        by_theorem(
            "Mean value property",
            r"\(\log|1 + qz|\) is harmonic on the closed unit disc, so it has mean 0 on its rim.",
        ),
        identity(log(scale), _mean_log(), where, because=r"What remains is \(\log A\)."),
    )


@claim("lemma-55/integrated", f"{_MEAN_LOG}, by rigorous quadrature.", on_record="checked")
def mean_log_integrated() -> Evidence:
    def agrees(wave: tuple[int, int]) -> bool:
        level, swing = wave
        with ctx.workprec(128):
            integral = acb.integral(
                lambda t, analytic: (level + swing * (2 * t).cos_pi()).log(analytic=analytic), 0, 1
            )
            closed = enclose(_mean_log(), {b: Rational(level), c: Rational(swing)})
            return abs(integral - closed) < arb(10) ** -30

    waves = [(1, 0), (2, 1), (5, -4), (100, 99)]
    return for_each(waves, agrees, scope="4 waves, to 30 decimal places", name="(b, c)")
