"""Maximum row decodes a random Gaussian code, which gives its exact exponent."""

from sympy import And, Max, Min, diff, exp, factor, log, sqrt

from ....theory.any_dimension.dimension_penalty import dimension_penalty
from ....theory.any_dimension.row_exponents import (
    gallager_bound,
    gallager_exponent,
    gallager_function,
    gallager_signal,
    rival_exponent,
)
from ....theory.gaussian.information import mutual_information
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, by_theorem, holds, identity
from ...definitions.random_coding import TiltedPair
from .notation import (
    COVERED,
    FEATURE,
    MODEL,
    PENALTY,
    SCALING,
    beta,
    dims,
    extra,
    information,
    log_n,
    n,
    nu,
    offered_exactly,
    rho,
    t,
    x,
    y,
    z,
)

_TILTS = [*FEATURE, t >= 0, t <= 1]
_EXPONENT = (
    r"\(\beta(t) = t\left(\frac{z}{2}\log\left(1 + \frac{e^{2x/z} - 1}{1 + t}\right) - \nu\right)\)"
)


@claim(
    "gallager/bound",
    r"Maximum row estimation has \(\mathbb E\,d \le n(|\mathcal V| - 1)^t e^{-E_0(t)}\), where "
    r"\(E_0(t) = \frac{t}{2}\sum_i\log\left(1 + \frac{\rho_i^2}{(1 + t)(1 - \rho_i^2)}\right)\). "
    r"Of all \(D\) features with information \(I\), equal ones have the least \(E_0\).",
    title="Gallager's bound for maximum row",
    hypotheses=[COVERED, r"\(0 \le t \le 1\)"],
    uses=[PENALTY],
    original=True,
    on_record="argued",
)
def random_coding_bound() -> Evidence:
    pair, each = TiltedPair(rho, t), mutual_information(rho)
    feature, domain = gallager_function(t, each, 1), gallager_bound.conditions(t, *MODEL)
    rivals = n + extra - 1
    total = t * (information - dimension_penalty(t / (1 + t), information, dims))
    return argument(
        by_theorem(
            "Gallager's random coding bound",
            r"a row decodes a random code of \(|\mathcal V|\) words by maximum likelihood, so the "
            r"bound holds with \(e^{-E_0} = \mathbb E_a[(\mathbb E_b\,e^{G/(1 + t)})^{1 + t}]\) "
            r"for independent \(a\) and \(b\), a product over features.",
        ),
        holds(
            And(*(pivot > 0 for pivot in pair.pivots)),
            _TILTS,
            because="Completing the square, both Gaussian integrals converge,",
        ),
        identity(-pair.log_mass, feature, _TILTS, because="to one feature's term."),
        identity(feature, t * log(1 + rho**2 / ((1 + t) * (1 - rho**2))) / 2, _TILTS),
        offered_exactly(
            domain, [t**2 <= t, n >= 1, extra >= 0, rivals >= 1, information > 0, dims > 0]
        ),
        identity(
            gallager_bound(t, *MODEL),
            log(n) + t * log(rivals) - total,
            domain,
            because=r"The terms add to \(t\) times \(I\) less the penalty at \(q = t/(1 + t)\).",
        ),
    )


@claim(
    "gallager/parabola",
    r"For any features and every \(n\), maximum row estimation has \(\log\mathbb E\,d \le \log n - "
    r"(\sqrt{I} - \sqrt{\log|\mathcal V|})^2\). This is the line of Table 4.5, less its "
    r"\(\log 2\).",
    title="Maximum row's parabolic bound at every size",
    hypotheses=[COVERED, r"\(0 < \log|\mathcal V| \le I \le 4\log|\mathcal V|\)"],
    uses=["gallager/bound", PENALTY],
    original=True,
    on_record="argued",
)
def parabola_at_every_size() -> Evidence:
    best, domain = sqrt(information / y) - 1, [y > 0, information >= y, information <= 4 * y]
    exponent = t * (information - t * information / (1 + t)) - t * y
    return argument(
        holds(best >= 0, domain, because=r"With \(y = \log|\mathcal V|\), take this \(t\)."),
        holds(best <= 1, domain),
        identity(
            exponent.subs(t, best),
            (sqrt(information) - sqrt(y)) ** 2,
            domain,
            because=r"The penalty at \(q\) is at most \(qI\), which leaves the exponent",
        ),
    )


@claim(
    "gallager/exponent",
    r"With equal features, maximum row estimation makes \(n^{1 - \beta + o(1)}\) errors on "
    rf"average, where \(\beta\) is the largest of {_EXPONENT} for \(0 \le t \le 1\).",
    title="The exact exponent of maximum row",
    hypotheses=[COVERED, SCALING],
    scope="by its exact exponent",
    uses=["gallager/bound"],
    original=True,
    on_record="argued",
)
def exact_exponent() -> Evidence:
    exponent, domain = gallager_exponent(t, x, z, nu), gallager_exponent.conditions(t, x, z, nu)
    pair, feature = TiltedPair(rho, t), gallager_function(t, mutual_information(rho), 1)
    aligned, square = pair.rival_moments
    return argument(
        identity(
            gallager_function(t, x * log_n, z * log_n) - t * nu * log_n,
            exponent * log_n,
            [*domain, log_n > 0],
            because=r"With \(L = \log n\), Gallager's bound has this exponent.",
        ),
        identity(exponent, t * (z * log(1 + (exp(2 * x / z) - 1) / (1 + t)) / 2 - nu), domain),
        by_theorem(
            "Cramér's theorem",
            r"for the converse, let \(Q\) be the Gaussian law of the bound's integrand. A true "
            r"pair's mean \(a^2\), \(ab\) and \(b^2\), on which alone \(G\) depends, fall in any "
            r"small ball near \(Q\)'s with probability at least \(n^{-zA - \epsilon}\). Here \(A\) "
            r"is the relative entropy of \(Q\) from a true pair's law.",
        ),
        identity(
            pair.from_true_pair,
            feature - t * diff(feature, t),
            _TILTS,
            because=r"For one feature, \(A = E_0 - tE_0'\).",
        ),
        by_theorem(
            "Rotation invariance of the normal law",
            r"the rivals are independent of that pair and of each other, so the user's \(a\) may "
            r"be taken to have equal entries. Then a rival's \(G\) depends on its mean \(b\) and "
            r"\(b^2\) alone, and is affine in them and not constant.",
        ),
        by_theorem(
            "Cramér's theorem",
            r"so near \(Q\)'s values \(m\) and \(s\) of those means there is a ball where the "
            r"rival wins, with probability at least \(n^{-zB - \epsilon}\) for "
            r"\(B = (s - 1 - \log(s - m^2))/2\).",
        ),
        identity(
            (square - 1 - log(factor(square - aligned))) / 2,
            diff(feature, t),
            _TILTS,
            because=r"For one feature, \(B = E_0'\).",
        ),
        holds(
            1 - exp(-y) >= Min(1, y) / 2,
            [y >= 0],
            because=r"If \(y\) rivals are expected to win, one does with at least this "
            r"probability. So the exponent is at most \(zA + \max(0, zB - \nu)\).",
        ),
        identity(
            Max(0, y),
            t * y,
            [t >= 0, t <= 1, t * y >= 0, (1 - t) * y <= 0],
            because=r"That makes \(\beta - ty + \max(0, y)\), with \(y = \beta'\). At the best "
            r"\(t\), \(y\) is positive only if \(t = 1\) and negative only if \(t = 0\), so",
        ),
    )


@claim(
    "gallager/boundary",
    rf"The exponent {_EXPONENT} is concave in \(t\). For \(t > 0\) it equals \(\beta\) at "
    r"\(x = \frac{z}{2}\log\left((1 + t)e^{2(\nu + \beta/t)/z} - t\right)\).",
    title="The exact boundary of maximum row",
    hypotheses=[r"\(0 \le t \le 1\)", r"\(\beta \ge 0\)"],
    uses=["gallager/exponent"],
    original=True,
    on_record="argued",
)
def exact_boundary() -> Evidence:
    curvature = diff(gallager_function(t, mutual_information(rho), 1), t, 2)
    signal, domain = gallager_signal(t, beta, z, nu), gallager_signal.conditions(t, beta, z, nu)
    return argument(
        holds(curvature <= 0, _TILTS, because="Each feature's term is concave."),
        identity(signal, z * log((1 + t) * exp(2 * (nu + beta / t) / z) - t) / 2, domain),
        identity(gallager_exponent(t, signal, z, nu), beta, domain),
    )


@claim(
    "gallager/conjecture",
    "As Section 5.2 conjectures, the bound of threshold testing is never tight for maximum row: "
    r"Gallager's exponent is strictly larger. At \(t = 1\) it is the exponent of Theorem 5.2.1's "
    "first bound.",
    title="Maximum row beats the bound of threshold testing",
    hypotheses=[COVERED, SCALING, r"\(x > \nu\)"],
    uses=["gallager/bound", "lemma-27/corrected", "figure-5.1"],
    original=True,
    on_record="argued",
)
def conjecture() -> Evidence:
    total, unit = z * mutual_information(rho), [t > 0, t < 1, rho > 0, rho < 1]
    chernoff = t * (total - nu) - dimension_penalty(t**2, total, z)
    kept, lost = rho**2 * t**2, rho**2 * t / (1 + t)
    return argument(
        identity(
            gallager_exponent(t, total, z, nu) - chernoff,
            z * (t * log(1 - lost) - log(1 - kept)) / 2,
            [*unit, z > 0],
            because=r"Take for \(t\) the best Chernoff parameter of threshold testing, which lies "
            "strictly between 0 and 1. The exponents differ by",
        ),
        holds(-log(1 - y) >= y, [y >= 0, y < 1], because="Bound the two logarithms."),
        holds(-log(1 - y) <= y / (1 - y), [y >= 0, y < 1]),
        holds(t * lost / (1 - lost) < kept, unit, because="The difference is positive."),
        identity(gallager_exponent(1, x, z, nu), rival_exponent(x, z) - nu, [x > 0, z > 0]),
    )
