"""Lemmas 49 and 50: the first two moments of the information density matrix."""

from collections.abc import Callable, Sequence
from functools import partial

from sympy import Eq, Expr, limit

from ....theory.gaussian import moments
from ....theory.gaussian.information import mutual_information
from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence, Step
from ...claims.methods import argument, at_points, by_theorem, holds, identity
from ...definitions.gaussian_features import Databases, Pair
from .notation import INFORMATIVE, LOW_CORRELATION, RHO, correlation, features_add, rho

BY_LIMITS = "by the exact limit of each ratio"

SHARED_USER = "Two false pairs with a user in common have covariance"
SWAP = "The two false pairs made by swapping two true pairs have covariance"
SPLIT = "Two false pairs that split one true pair, their other users unrelated, have covariance"
TRUE_AND_FALSE = "A true pair and a false pair with a user in common have covariance"
UNRELATED = "Two pairs with no user in common, that split no true pair, have covariance 0."


def _covariance(true_pairs: Sequence[Pair], first: Pair, second: Pair) -> Expr:
    return Databases((2, 3), rho, true_pairs).score_covariance(first, second)


def _mean(true_pairs: Sequence[Pair]) -> Expr:
    pair = Databases((1, 1), rho, true_pairs)
    return pair.mean(pair.scores[0, 0])


_shared_user = partial(_covariance, [(0, 0)], (0, 1), (0, 2))
_swap = partial(_covariance, [(0, 0), (1, 1)], (1, 0), (0, 1))
_split = partial(_covariance, [(0, 0)], (1, 0), (0, 1))


def _from_moments(*sides: tuple[Expr, Expr]) -> Evidence:
    because = "Expand one feature's scores into Gaussian moments."
    equalities = (
        identity(found, closed, correlation(), because=because) for found, closed in sides
    )
    return argument(*equalities, features_add())


@claim(
    "lemma-49/a",
    r"A true pair's score has mean \(I_{XY}\) and variance \(\sum_i \rho_i^2\).",
    hypotheses=[RHO],
    on_record="argued",
)
def true_pair() -> Evidence:
    return _from_moments(
        (_mean([(0, 0)]), mutual_information(rho)),
        (_covariance([(0, 0)], (0, 0), (0, 0)), moments.true_pair_variance(rho)),
    )


@claim(
    "lemma-49/b",
    r"A false pair's score has mean \(I_{XY} - \sum_i \rho_i^2/(1 - \rho_i^2)\) and variance "
    r"\(\sum_i \rho_i^2 (1 + \rho_i^2)/(1 - \rho_i^2)^2\).",
    hypotheses=[RHO],
    on_record="argued",
)
def false_pair() -> Evidence:
    return _from_moments(
        (_mean([]), moments.false_pair_mean(rho)),
        (_covariance([], (0, 0), (0, 0)), moments.false_pair_variance(rho)),
    )


@claim(
    "lemma-49/c",
    rf"{TRUE_AND_FALSE} \(-\sum_i \rho_i^4/(2 (1 - \rho_i^2))\).",
    hypotheses=[RHO],
    on_record="argued",
)
def true_and_false_pair() -> Evidence:
    return _from_moments(
        (_covariance([(0, 0)], (0, 0), (0, 1)), moments.true_false_covariance(rho))
    )


def _as_printed(
    part: str, statement: str, found: Callable[[], Expr], printed: Callable[[], Expr], slip: str
) -> Claim:
    erratum = Erratum(
        ErratumKind.FALSE,
        rf"{slip} The covariance is still positive and \(O(\rho^4)\), as Lemma 50 needs.",
        correction=f"lemma-49/{part}/corrected",
        affects=[f"lemma-50/{part}"],
    )

    @claim(f"lemma-49/{part}", statement, hypotheses=[RHO], on_record="refuted", erratum=erratum)
    def differs() -> Evidence:
        return at_points(
            Eq(found().factor(), printed()),
            [{rho: "1/2"}],
            correlation(),
            because="Gaussian moments give the left side, for one feature.",
        )

    return differs


printed_covariances = [
    _as_printed(
        "d",
        rf"{SHARED_USER} \(\sum_i \rho_i^4/(4 (1 - \rho_i^2)^2)\).",
        _shared_user,
        lambda: rho**4 / (4 * (1 - rho**2) ** 2),
        r"The 4 should be 2: the proof's sum \(3 + 1 + 1\) leaves out the mean of \(W_0^2 W_1^2\).",
    ),
    _as_printed(
        "e",
        rf"{SWAP} \(\sum_i \rho_i^4/(1 - \rho_i^2)\).",
        _swap,
        lambda: rho**4 / (1 - rho**2),
        r"A factor \((1 + \rho^2)/(1 - \rho^2)\) is missing: in the proof, the coefficient of "
        r"\(X_1^2 X_2^2\) should have \(+4 \rho^2\) for \(-4 \rho^2\).",
    ),
    _as_printed(
        "f",
        rf"{SPLIT} \(\sum_i \rho_i^4 (1 + \rho_i^2)/(2 (1 - \rho_i^2)^2)\).",
        _split,
        lambda: rho**4 * (1 + rho**2) / (2 * (1 - rho**2) ** 2),
        r"The factor \(1 + \rho^2\) should be \(\rho^2\): the two squares in the proof have a "
        r"product of mean \(4 + 2 \rho^2\), and so a covariance of \(2 \rho^2\).",
    ),
]


@claim(
    "lemma-49/d/corrected",
    rf"{SHARED_USER} \(\sum_i \rho_i^4/(2 (1 - \rho_i^2)^2)\).",
    hypotheses=[RHO],
    on_record="argued",
)
def shared_user() -> Evidence:
    return _from_moments((_shared_user(), moments.shared_user_covariance(rho)))


@claim(
    "lemma-49/e/corrected",
    rf"{SWAP} \(\sum_i \rho_i^4 (1 + \rho_i^2)/(1 - \rho_i^2)^2\).",
    hypotheses=[RHO],
    on_record="argued",
)
def swap() -> Evidence:
    return _from_moments((_swap(), moments.swap_covariance(rho)))


@claim(
    "lemma-49/f/corrected",
    rf"{SPLIT} \(\sum_i \rho_i^6/(2 (1 - \rho_i^2)^2)\).",
    hypotheses=[RHO],
    on_record="argued",
)
def split() -> Evidence:
    return _from_moments((_split(), moments.split_covariance(rho)))


@claim("lemma-49/g", UNRELATED, hypotheses=[RHO], on_record="argued")
def unrelated_pairs() -> Evidence:
    either_may_be_true = [[], [(1, 0)], [(0, 1)], [(1, 0), (0, 1)]]
    return _from_moments(*((_covariance(true, (1, 0), (0, 1)), 0) for true in either_may_be_true))


exact_moments = conjunction(
    "lemma-49",
    "The means, variances and covariances of the scores are those of parts (a) to (g).",
    [f"lemma-49/{part}" for part in "abcdefg"],
    title="Moments of the information density",
    hypotheses=[RHO],
    on_record="refuted",
)


def _tends_to(value: Expr, scale: Expr, constant: Expr | int, name: str) -> Evidence:
    found = limit(value / scale, rho, 0)
    return identity(found, constant, because=rf"As \(\rho \to 0\), {name} tends to:")


def _sums_keep_ratios() -> Step:
    return by_theorem(
        "Summation", r"a bound on the ratio for all \(|\rho| \le \rho_{\max}\) holds for the sums."
    )


@claim(
    "lemma-50/a",
    r"A true pair's score has mean \(I_{XY}\), and a variance between \(2 I_{XY} (1 - o(1))\) and "
    r"\(2 I_{XY}\).",
    hypotheses=[LOW_CORRELATION],
    uses=["lemma-49/a"],
    scope=BY_LIMITS,
    on_record="argued",
)
def true_pair_in_the_limit() -> Evidence:
    variance, information = moments.true_pair_variance(rho), mutual_information(rho)
    return argument(
        holds(variance <= 2 * information, correlation(), because="For one feature:"),
        _tends_to(variance, information, 2, "the variance over the information"),
        _sums_keep_ratios(),
    )


@claim(
    "lemma-50/b",
    r"A false pair's score has a mean between \(-I_{XY} (1 + o(1))\) and \(-I_{XY}\), and a "
    r"variance between \(2 I_{XY}\) and \(2 I_{XY} (1 + o(1))\).",
    hypotheses=[LOW_CORRELATION],
    uses=["lemma-49/b"],
    scope=BY_LIMITS,
    on_record="argued",
)
def false_pair_in_the_limit() -> Evidence:
    mean, variance = moments.false_pair_mean(rho), moments.false_pair_variance(rho)
    information = mutual_information(rho)
    return argument(
        holds(mean <= -information, correlation(), because="For one feature's mean:"),
        holds(variance >= 2 * information, correlation(), because="For its variance:"),
        _tends_to(mean, information, -1, "the mean over the information"),
        _tends_to(variance, information, 2, "the variance over the information"),
        _sums_keep_ratios(),
    )


def _small_covariance(
    part: str, subject: str, closed: Callable[[Expr], Expr], sign: int, order: Expr | int
) -> Claim:
    side = "above" if sign > 0 else "below"

    @claim(
        f"lemma-50/{part[0]}",
        rf"{subject} {side} 0, and of size \(O(\rho_{{\max}}^2 I_{{XY}})\).",
        hypotheses=[LOW_CORRELATION, INFORMATIVE],
        uses=[f"lemma-49/{part}"],
        scope=BY_LIMITS,
        on_record="argued",
    )
    def negligible() -> Evidence:
        covariance = closed(rho)
        return argument(
            holds(sign * covariance > 0, [*correlation(), rho**2 > 0], because="For one feature:"),
            _tends_to(
                covariance, rho**2 * mutual_information(rho), order, r"its ratio to \(\rho^2 I\)"
            ),
            _sums_keep_ratios(),
        )

    return negligible


limiting_moments = [
    _small_covariance("c", TRUE_AND_FALSE, moments.true_false_covariance, -1, -1),
    _small_covariance("d/corrected", SHARED_USER, moments.shared_user_covariance, 1, 1),
    _small_covariance("e/corrected", SWAP, moments.swap_covariance, 1, 2),
    _small_covariance("f/corrected", SPLIT, moments.split_covariance, 1, 0),
    conjunction("lemma-50/g", UNRELATED, ["lemma-49/g"], on_record="argued"),
    conjunction(
        "lemma-50",
        r"The scores have means \(\pm I_{XY}\), variances \(2 I_{XY}\) and no covariance, up to "
        r"\(o(I_{XY})\), as parts (a) to (g) state.",
        [f"lemma-50/{part}" for part in "abcdefg"],
        title="Moments at low correlation",
        hypotheses=[LOW_CORRELATION, INFORMATIVE],
        on_record="argued",
    ),
]
