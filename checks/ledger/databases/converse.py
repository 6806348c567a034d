"""Lemmas 24 and 25 and Theorem 4.5.1: below I = 2 log n, some two users are best swapped."""

from sympy import Expr, Matrix, Mul, erfc, exp, limit, log, oo, pi, sqrt, symbols

from ....theory.gaussian.information import feature_density, mutual_information
from ....theory.gaussian.tails import misalignment_exponent
from ...claims.declaration import claim, conjunction
from ...claims.evidence import Evidence, Step
from ...claims.methods import argument, by_theorem, holds, identity
from .notation import INFORMATIVE, LOW_CORRELATION, RHO, bernoulli_gap, correlation, n, rho

x, y, z, sine = symbols("x y z s", real=True)
information, log_n, margin = symbols("I L epsilon", positive=True)

MISALIGNED = "P"
SWAP = r"\(m'\) swaps the partners of two users of \(m\)"


def _mills_factor(information: Expr) -> Expr:
    return sqrt(pi) * (sqrt(information) + sqrt(information + 2))


@claim(
    "swap/lower-bound",
    rf"\({MISALIGNED} \ge \mathrm{{erfc}}(\sqrt{{I_{{XY}}}})/2\), its value in a planted matching,"
    r" for any correlations. That exceeds \(e^{-I_{XY}}/f(I_{XY})\), where \(f(I) = \sqrt{\pi} "
    r"(\sqrt{I} + \sqrt{I + 2})\).",
    title="The chance of a swap",
    hypotheses=[RHO, INFORMATIVE, SWAP],
    uses=["information/density", "lemma-51/weak"],
    original=True,
    on_record="argued",
)
def swap_lower_bound() -> Evidence:
    a, b = symbols("a1:3", real=True), symbols("b1:3", real=True)
    scores = Matrix(2, 2, lambda u, v: feature_density(a[u], b[v], rho))
    gain = scores[0, 1] + scores[1, 0] - scores.trace()
    ratio = rho**2 / (1 - rho**2)
    return argument(
        identity(
            gain,
            -rho * (a[0] - a[1]) * (b[0] - b[1]) / (1 - rho**2),
            correlation(),
            because="For one feature, the swap gains:",
        ),
        by_theorem(
            "Conditional law of a normal pair",
            r"the two differences are \(\sqrt2 X\) and \(\sqrt2 (\rho X + \sqrt{1 - \rho^2} Z)\), "
            r"for independent standard normal \(X\) and \(Z\).",
        ),
        identity(
            -2 * rho * x * (rho * x + sqrt(1 - rho**2) * z) / (1 - rho**2),
            -2 * ratio * x**2 - 2 * rho * x * z / sqrt(1 - rho**2),
            correlation(),
            because=r"With \(\kappa_i = \rho_i^2/(1 - \rho_i^2)\) and \(S = \sum_i \kappa_i X_i^2\)"
            r", the whole gain given \(X\) is normal with mean \(-2S\) and variance \(4S\):",
        ),
        by_theorem(
            "Craig's formula",
            r"a standard normal exceeds \(\sqrt{S}\) with the chance \(\frac1\pi \int_0^{\pi/2} "
            r"e^{-S/2s} d\phi\), where \(s = \sin^2 \phi\).",
        ),
        by_theorem(
            "The Gaussian integral",
            r"the integrand has the mean \(\prod_i (1 + \kappa_i/s)^{-1/2}\).",
        ),
        identity(
            -log(1 + ratio / sine) / 2 + mutual_information(rho) / sine,
            -bernoulli_gap(ratio, 1 / sine) / 2,
            [*correlation(), sine > 0, sine <= 1],
            because=r"That is at least \(e^{-I_{XY}/s}\), by Lemma 51 with \(1/s \ge 1\). So the "
            r"chance is at least that of a standard normal exceeding \(\sqrt{2 I_{XY}}\).",
        ),
        holds(
            erfc(x) / 2 > exp(-(x**2)) / _mills_factor(x**2),
            [x > 0],
            because=r"Bound that tail, with \(x = \sqrt{I_{XY}}\).",
        ),
    )


@claim(
    "lemma-24",
    rf"\({MISALIGNED} \ge \exp(-I_{{XY}} (1 + o(1)))\).",
    title="A swap is as likely as its Chernoff bound",
    hypotheses=[
        SWAP,
        r"all \(|\rho_i|\) are equal",
        LOW_CORRELATION,
        r"\(I_{XY} \ge \Omega(\log n)\)",
    ],
    uses=["swap/lower-bound"],
    scope="by its exact exponent",
    on_record="argued",
)
def swap_exponent() -> Evidence:
    log_bound = -information - log(_mills_factor(information))
    return argument(
        Step(
            "The printed proof appeals to Cramér's theorem, which is for a fixed law, whereas "
            r"\(\rho \to 0\). swap/lower-bound holds for all correlations at once."
        ),
        identity(
            limit(log_bound / information, information, oo),
            -1,
            because=r"As \(I_{XY} \to \infty\), its logarithm over \(I_{XY}\) tends to:",
        ),
    )


@claim(
    "lemma-25",
    r"Given \(M = m\), both \(m'\) and \(m''\) score at least as much as \(m\) with a chance of at "
    r"most \(\exp(-\delta I_{XY}/2)\).",
    title="Two misalignments at once",
    hypotheses=[RHO, r"\(m'\) and \(m''\) are bijections that differ on \(\delta\) pairs"],
    uses=["lemma-10", "lemma-22/corrected"],
    on_record="argued",
)
def two_misalignments() -> Evidence:
    return argument(
        identity(
            (y - x) / 2 + (z - x) / 2,
            (y + z) / 2 - x,
            because=r"Let \(m\), \(m'\) and \(m''\) score \(x\), \(y\) and \(z\). On the event, "
            "this is not negative:",
        ),
        by_theorem(
            "Markov's inequality",
            r"by Lemma 10 its exponential has the mean \(R((m' + m'')/2)\), which the corrected "
            "Lemma 22 bounds.",
        ),
    )


CONVERSE = (
    r"If \(I_{XY} \le (2 - \Omega(1)) \log n\), then any algorithm returns the true mapping with "
    r"probability \(o(1)\)."
)
UNIFORM = r"\(M\) is uniform among the mappings of size \(n\)"
BY_EXPONENTS = "by its exact exponents"

converse_as_printed = conjunction(
    "theorem-4.5.1",
    CONVERSE,
    ["swap/converse"],
    title="The converse for exact alignment",
    hypotheses=[r"all \(|\rho_i|\) are equal (Condition 2)", LOW_CORRELATION, UNIFORM],
    scope=BY_EXPONENTS,
    on_record="argued",
)


@claim(
    "swap/converse",
    f"{CONVERSE} This is Theorem 4.5.1 without Conditions 2 and 4.",
    title="The converse for exact alignment, for any correlations",
    hypotheses=[RHO, UNIFORM],
    uses=["swap/lower-bound", "lemma-25"],
    scope=BY_EXPONENTS,
    original=True,
    on_record="argued",
)
def exact_alignment_converse() -> Evidence:
    one, both = symbols("e_1 e_2", positive=True)
    swaps = n * (n - 1) / 2
    sharing, apart = swaps * 2 * (n - 2), swaps * (n - 2) * (n - 3) / 2
    second_moment = swaps * one + sharing * both + apart * one**2
    terms = [1 / (swaps * one), sharing * both / (swaps * one) ** 2]
    most = (2 - margin) * log_n
    bounds = {
        one: exp(-most) / _mills_factor(2 * log_n),
        both: exp(-3 * misalignment_exponent(most)),
    }

    def vanishes(name: str, term: Expr, exponent: Expr) -> Evidence:
        worst = term.subs(bounds).factor()
        # The limit of each factor apart: together they would need a case for each margin.
        factors = Mul.make_args(worst.subs(n, exp(log_n)))
        return identity(
            sum(limit(log(abs(factor)) / log_n, log_n, oo) for factor in factors),
            exponent,
            because=rf"At \(I_{{XY}} = (2 - \epsilon) \log n\), the {name} is \(n\) to the power:",
        )

    return argument(
        by_theorem(
            "Optimality of maximum likelihood",
            r"it is the best algorithm for a uniform \(M\), and is no worse if told which users "
            r"are matched. It fails if any swap of two users beats \(M\). With no information, it "
            r"is a guess among \(n!\) mappings; with any, a tie has probability 0.",
        ),
        identity(
            swaps + sharing + apart,
            swaps**2,
            because="Two swaps are equal, or share one user, or are apart and so independent.",
        ),
        identity(
            second_moment / (swaps * one) ** 2 - 1,
            sum(terms) - (swaps + sharing) / swaps**2,
            [n > 1],
            because=r"Let one swap win with chance \(e_1\), and two that share a user with chance "
            r"\(e_2\). The number that win has this variance over its squared mean:",
        ),
        by_theorem("Chebyshev's inequality", "none wins with at most that chance."),
        Step(
            r"swap/lower-bound bounds \(e_1\), and Lemma 25 with \(\delta = 3\) bounds \(e_2\). "
            r"The two positive terms are then at most a power of \(f(I_{XY})\) times "
            r"\(e^{I_{XY}}/n^2\) and \(e^{I_{XY}/2}/n\), which rise with \(I_{XY}\)."
        ),
        vanishes("first", terms[0], -margin),
        vanishes("second", terms[1], -margin / 2),
    )
