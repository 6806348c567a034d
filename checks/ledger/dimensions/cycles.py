"""Lemmas 37 to 40: the exponents of cycles, and the critical point."""

from sympy import Add, Eq, Expr, Rational, Symbol, cos, diff, exp, log, pi

from ....theory.any_dimension.cycle_exponents import critical_point, cycle_exponent, h, h_infinity
from ....theory.gaussian.cycles_and_paths import Link
from ....theory.gaussian.generating_function import (
    cycle_weights,
    from_determinant,
    log_generating_function,
)
from ....theory.gaussian.information import equal_correlation, mutual_information
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, for_each, holds, identity
from .notation import (
    BALANCED,
    CLOSED_FORM,
    CRITICAL,
    ENVELOPE,
    EVERY_LENGTH,
    FEATURE,
    RATIO,
    by_ratio,
    l,
    log_n,
    q,
    rho,
    x,
    y,
    z,
)

phi = Symbol("phi", real=True)

_SIGNAL = [x > 0, z > 0]
_CYCLE = r"\(m_1\) and \(m_2\) form a cycle of size \(\ell\)"


@claim(
    CLOSED_FORM,
    r"Definition 7's \(h_\ell = -\frac{z}{2\ell}\sum_{k < \ell}\log\left(1 - \frac{\rho^2}{2}"
    r"\left(1 + \cos\frac{2\pi k}{\ell}\right)\right)\) equals "
    r"\(-z\log\frac{1 + e^{-x/z}}{2} - \frac{z}{\ell}\log(1 - q^\ell)\), where "
    r"\(q = \tanh\frac{x}{2z}\). In particular \(h_2 = x/2\).",
    title="The cycle exponent in closed form",
    hypotheses=[r"\(\rho^2 = 1 - e^{-2x/z}\)", r"\(\ell \ge 1\)"],
    original=True,
    on_record="argued",
)
def closed_form() -> Evidence:
    factor = 1 - equal_correlation(x, z) ** 2 * (1 + cos(phi)) / 2
    return argument(
        identity(
            by_ratio(factor),
            (1 - 2 * q * cos(phi) + q**2) / (1 + q) ** 2,
            RATIO,
            because=r"Write each term by \(q\).",
        ),
        by_theorem(
            "Cotes's theorem",
            r"over the angles \(\phi = 2\pi k/\ell\), the product of \(1 - 2q\cos\phi + q^2\) is "
            r"\((1 - q^\ell)^2\).",
        ),
        identity(by_ratio(h(l, x, z)), z * log(1 + q) - z * log(1 - q**l) / l, [*RATIO, l >= 1]),
        identity(by_ratio(h_infinity(x, z)), z * log(1 + q), RATIO),
        identity(by_ratio(h(2, x, z)), by_ratio(x / 2), RATIO),
    )


@claim(
    "lemma-37",
    r"Over the mappings \(m'\) that differ from \(M\) by one cycle of size \(\ell\), "
    r"\(\sum \ell\Pr(\langle G, M\rangle \le \langle G, m'\rangle) \le "
    r"n^{\ell(1 - x + h_\ell(x, z))}\).",
    title="Errors from cycles of one size",
    hypotheses=[*BALANCED, EVERY_LENGTH],
    uses=["lemma-2", "corollary-11/c", "lemma-16/corrected", "lemma-36", CLOSED_FORM],
    on_record="argued",
)
def errors_from_cycles() -> Evidence:
    log_chernoff = l * (h(l, x * log_n, z * log_n) - x * log_n)
    return argument(
        by_theorem("Linearity of expectation", r"there are at most \(n^\ell/\ell\) such cycles."),
        identity(
            l * log_n + log_chernoff,
            cycle_exponent(l, x, z) * log_n,
            [*_SIGNAL, l >= 2, log_n > 0],
            because=r"Each wins with probability at most \(R\), which is largest for equal "
            r"features, where \(\log R = \ell(h_\ell(I, D) - I)\).",
        ),
    )


@claim(
    "lemma-38",
    r"\(\partial h_\ell/\partial x \le \partial h_2/\partial x = 1/2\).",
    title="The slope of the cycle exponent",
    hypotheses=[EVERY_LENGTH],
    uses=[CLOSED_FORM],
    on_record="argued",
)
def slope() -> Evidence:
    domain = [*RATIO, l >= 2]
    return argument(
        identity(
            by_ratio(1 - 2 * diff(h(l, x, z), x)),
            q * (1 - q ** (l - 2)) / (1 - q**l),
            domain,
            because=r"With \(q = \tanh\frac{x}{2z}\), twice the difference is",
        ),
        holds(
            q ** (l - 2) <= 1, domain, because=r"This is not negative, and is 0 at \(\ell = 2\)."
        ),
        holds(q**l < 1, domain),
    )


@claim(
    "lemma-39",
    r"As \(\ell\) grows, \(h_\ell(x, z)\) tends to \(h_\infty = -z\log\frac{1 + e^{-x/z}}{2}\).",
    title="The exponent of long cycles",
    uses=[CLOSED_FORM],
    on_record="argued",
)
def long_cycles() -> Evidence:
    domain = [q > 0, q < 1, l >= 1]
    return argument(
        identity(h_infinity(x, z), -z * log((1 + exp(-x / z)) / 2), _SIGNAL),
        holds(q**l > 0, domain, because=r"The difference is \(-\frac{z}{\ell}\log(1 - q^\ell)\)."),
        holds(
            q**l <= q,
            domain,
            because=r"So it is positive, and at most the constant \(-z\log(1 - q)\) over \(\ell\):",
        ),
    )


@claim(
    ENVELOPE,
    r"At every \(x\), \(\ell(1 - x + h_\ell) \le 2 - x + (\ell - 2)(1 - x + h_\infty)\).",
    title="Cycle exponents lie below an arithmetic progression",
    hypotheses=[EVERY_LENGTH],
    uses=[CLOSED_FORM],
    original=True,
    on_record="argued",
)
def envelope() -> Evidence:
    progression = 2 - x + (l - 2) * (1 - x + h_infinity(x, z))
    domain = [*RATIO, l >= 2]
    return argument(
        identity(
            by_ratio(progression - cycle_exponent(l, x, z)),
            z * (log(1 - q**l) - log(1 - q**2)),
            domain,
            because=r"With \(q = \tanh\frac{x}{2z}\), the difference is",
        ),
        holds(q**l <= q**2, domain, because="It is not negative."),
    )


@claim(
    "lemma-40",
    rf"At the critical point {CRITICAL}, which is at least 1 and is where "
    r"\(1 - x + h_\infty = 0\), \(2(1 - x_z + h_2) \ge \ell(1 - x_z + h_\ell)\).",
    title="2-cycles dominate at the critical point",
    hypotheses=[EVERY_LENGTH, r"\(z > 0\)"],
    uses=[ENVELOPE],
    on_record="argued",
)
def at_the_critical_point() -> Evidence:
    critical = critical_point(z)
    return argument(
        identity(critical, z * log(2 * exp(1 / z) - 1), [z > 0]),
        holds(critical >= 1, [z > 0]),
        identity(
            1 - critical + h_infinity(critical, z),
            0,
            [z > 0],
            because="The progression that bounds the exponents is constant there.",
        ),
    )


@claim(
    "figure-5.6",
    r"From the critical point on, the exponent \(\ell(1 - x + h_\ell)\) is largest at "
    r"\(\ell = 2\). Before it, the exponent grows without bound in \(\ell\).",
    title="Which cycles dominate",
    hypotheses=[CRITICAL],
    uses=[ENVELOPE, "lemma-39", "lemma-40"],
    on_record="argued",
)
def dominant_cycles() -> Evidence:
    return holds(
        2 * diff(1 - x + h_infinity(x, z), x) <= -1,
        _SIGNAL,
        because=r"The progression that bounds the exponents has the step \(1 - x + h_\infty\), "
        r"which is also their limit for each user. It is 0 at \(x_z\), and falls:",
    )


def _log_chernoff(length: int) -> Expr:
    """log R((m₁ + m₂)/2) of a cycle with one feature, from the determinant."""
    return log_generating_function(cycle_weights(length, Rational(1), Rational(1, 2)), rho)


@claim(
    "h/determinant",
    r"For a cycle of size \(\ell\) and one feature, \(\log R\left(\frac{m_1 + m_2}{2}\right) = "
    r"\ell(h_\ell(I, 1) - I)\), by direct expansion of the determinant.",
    on_record="checked",
    uses=["lemma-12"],
)
def against_the_determinant() -> Evidence:
    each = mutual_information(rho)

    def agrees(length: int) -> Evidence:
        gap = _log_chernoff(length) - length * (h(length, each, 1) - each)
        return at_points(abs(gap) < Rational(1, 10**50), [{rho: "1/10"}, {rho: "-99/100"}])

    return for_each(range(2, 6), agrees, scope="sizes 2 to 5, to 50 decimal places", name="l")


@claim(
    "section-5.3.3",
    r"\(\log R\left(\frac{m_1 + m_2}{2}\right) = -\frac{I}{2} - \frac12\sum_i\sum_{k < \ell}\log"
    r"\left(1 - \frac{\rho_i^2}{2}\left(1 + \cos\frac{2\pi k}{\ell}\right)\right)\).",
    title="The generating function of a cycle, as a mean",
    hypotheses=[_CYCLE],
    on_record="refuted",
    uses=["lemma-12"],
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The first term is \(-\ell I\), as in Lemma 16 and equation (5.6). The next display, "
        r"which writes the sum as a mean over \(W_\ell\), repeats it, and divides by \(\ell\) "
        "where it should multiply. No later result uses either.",
        correction="section-5.3.3/corrected",
    ),
)
def cycle_as_printed() -> Evidence:
    terms = (log(1 - rho**2 * (1 + cos(pi * index)) / 2) for index in range(2))
    printed = -mutual_information(rho) / 2 - Add(*terms) / 2
    return at_points(
        Eq(_log_chernoff(2), printed, evaluate=False),
        [{rho: "1/2"}],
        because="Take a 2-cycle and one feature.",
    )


@claim(
    "section-5.3.3/corrected",
    r"\(\log R\left(\frac{m_1 + m_2}{2}\right) = \ell\,\mathbb E\left[-I - \frac12\sum_i\log"
    r"\left(1 - \frac{\rho_i^2}{2}(1 + W_\ell)\right)\right]\).",
    hypotheses=[_CYCLE, r"\(W_\ell = \cos(2\pi k/\ell)\) for a uniform \(k < \ell\)"],
    uses=["lemma-16/corrected"],
    on_record="argued",
)
def cycle_as_a_mean() -> Evidence:
    link = Link(rho, Rational(1))
    return identity(
        from_determinant(link.eigenvalue(y), 2, Rational(1), rho),
        -mutual_information(rho) - log(1 - rho**2 * (1 + y) / 2) / 2,
        [*FEATURE, y >= -1, y <= 1],
        because=r"In Lemma 16, each of the \(\ell\) cosines \(y\) adds, for one feature,",
    )
