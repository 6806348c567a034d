"""Lemmas 24 and 25 and Theorem 4.5.1: below I = 2 log n, some two users are best swapped."""

from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.library.databases import sizes
from ...claims.proofs.steps import by, chain, have, let, words
from .mappings import COMMON
from .notation import DATABASES, mapping

_SWAP = "Pr[score[cycle[2], 2, 2, 2] >= score[m[2], 2, 2, 2]]"
_MILLS = "mills(x) = sqrt(pi)*(sqrt(x) + sqrt(x + 2))"
_FEW = {"D": ["1", "2", "3"]}

one_swap = [
    claim(
        "swap/lower-bound",
        "The right side is the chance of a swap in a planted matching.",
        title="The chance of a swap",
        states=f"{_SWAP} >= erfc(sqrt(I))/2",
        given=[DATABASES, "I > 0"],
        samples=_FEW,
        uses=["lemma-51/b"],
        proof=words(
            r"Let \(\kappa_i = \rho_i^2/(1 - \rho_i^2)\) and \(S = \sum_i \kappa_i X_i^2\), where "
            r"\(\sqrt2 X\) is the difference of the two users' features. Given \(X\), the swap's "
            r"gain is normal with mean \(-2S\) and variance \(4S\). By Craig's formula it is "
            r"positive with the chance \(\frac1\pi \int_0^{\pi/2} e^{-S/2s} d\phi\), where "
            r"\(s = \sin^2 \phi\). The integrand has the mean \(\prod_i (1 + \kappa_i/s)^{-1/2}\), "
            r"which is at least \(e^{-I/s}\) by Lemma 51.",
            name="Craig's formula",
        ),
        original=True,
        on_record="argued",
    ),
    claim(
        "swap/normal-tail", states="erfc(x)/2 >= exp(-x^2)/mills(x^2)", given="x > 0", let=[_MILLS]
    ),
    claim(
        "lemma-24/bound",
        states=f"{_SWAP} >= exp(-I)/mills(I)",
        given=[DATABASES, "I > 0"],
        let=[_MILLS],
        samples=_FEW,
        proof=chain(
            _SWAP,
            (">= erfc(sqrt(I))/2", "swap/lower-bound"),
            (">= exp(-sqrt(I)^2)/mills(sqrt(I)^2)", by("swap/normal-tail", x="sqrt(I)")),
            "= exp(-I)/mills(I)",
        ),
        on_record="argued",
    ),
    claim("lemma-24/exponent", states="limit(log(exp(-I)/mills(I))/I, I, inf) = -1", let=[_MILLS]),
    conjunction(
        "lemma-24/corrected",
        "The bound holds for any correlations, equal or not.",
        ["lemma-24/bound", "lemma-24/exponent"],
        on_record="argued",
    ),
    conjunction(
        "lemma-24",
        "",
        ["lemma-24/corrected"],
        title="A swap is as likely as its Chernoff bound",
        reading="Only the two users whose partners are swapped are kept.",
        scope="by an explicit bound and its exponent",
        erratum=Erratum(
            ErratumKind.PROOF_GAP,
            r"Cramér's theorem gives the exponent for a fixed \(\rho\), whereas Condition 4 lets "
            r"\(\rho\) tend to 0 as the features grow in number. The statement stands, and needs "
            "neither that condition nor equal correlations.",
            correction="lemma-24/corrected",
            failing_step="lemma-24/step",
            affects=["theorem-4.5.1"],
        ),
        on_record="argued",
    ),
    claim(
        "lemma-24/step",
        r"A limit in \(z\) at each fixed \(\rho\) also holds while \(\rho\) tends to 0.",
        states="limit(f(z, z^(-1/4)), z, inf) = 1",
        given="forall r: r > 0 implies limit(f(z, r), z, inf) = 1",
        fails_at={"f": "(z, r) -> 1 + 1/(z*r^4)"},
        on_record="refuted",
    ),
]

_MIDDLE = "1*((w(u, v) + z(u, v))/2)"
_GAIN = f"score[{_MIDDLE} - m[n], n, n, n]"

two_misalignments = claim(
    "lemma-25",
    title="Two misalignments at once",
    states="Pr[first >= own and second >= own] <= exp(-delta*misalignment_exponent(I))",
    given=[
        DATABASES,
        sizes("n"),
        mapping("w", "n"),
        mapping("z", "n"),
        f"delta = n - {COMMON.replace('b)', 'n)')}",
    ],
    let=[
        f"{name} = score[{weights}, n, n, n]"
        for name, weights in (("own", "m[n]"), ("first", "w(u, v)"), ("second", "z(u, v)"))
    ],
    samples={"n": ["2", "3"], "w": ["cycle[n]"], "z": ["m[n]", "cycle[n, v, u]"]},
    proof=[
        let(f"both = score[{_MIDDLE}, n, n, n]"),
        have(
            "forall omega: both = 1/2*first + 1/2*second",
            by("linear-scores", x="1/2", y="1/2", Phi=_MIDDLE, Theta="w(u, v)", Psi="z(u, v)"),
        ),
        have(
            f"forall omega: {_GAIN} = first/2 + second/2 - own",
            by("linear-scores", x=1, y=-1, Phi=f"{_MIDDLE} - m[n]", Theta=_MIDDLE, Psi="m[n]"),
        ),
        chain(
            "Pr[first >= own and second >= own]",
            (f"<= E[exp(1*{_GAIN})]", by("chernoff", X=_GAIN, theta=1, t=0)),
            f"= E[exp({_GAIN})]",
            (f"= R[{_MIDDLE}, n, n]", by("lemma-10", Theta=f"{_MIDDLE} - m[n]")),
            (
                "<= exp(-delta*I/2)",
                by("mappings/bound", w="w(u, v)", z="z(u, v)", nu=1, rho_max=1, b="n"),
            ),
        ),
    ],
)

# Chebyshev's bound at I = (2 - epsilon) log n. It has a term for single swaps, and one for two
# swaps that share a user.
_SINGLE = "2*mills(2*log(n))*n^(2 - epsilon)/(n*(n - 1))"
_SHARING = "4*mills(2*log(n))^2*n^(1 - epsilon/2)/(n - 1)"

exact_alignment = [
    conjunction(
        "theorem-4.5.1",
        "",
        ["theorem-4.5.1/bound", "theorem-4.5.1/limit"],
        title="The converse for exact alignment",
        reading="The true mapping is uniformly random. Conditions 2 and 4 are not needed.",
        scope="by an explicit bound and its limit",
        on_record="argued",
    ),
    claim(
        "theorem-4.5.1/bound",
        states=f"P_within[0, n, N] <= {_SINGLE} + {_SHARING}",
        given=[
            DATABASES,
            sizes("n", "N"),
            "2 <= n <= N",
            "epsilon > 0",
            "I <= (2 - epsilon)*log(n)",
        ],
        let=[_MILLS],
        samples={**_FEW, "n": ["2", "3"], "N": ["n", "n + 1"]},
        uses=["lemma-24/bound", "lemma-25"],
        proof=words(
            "No algorithm beats maximum likelihood when the true mapping is uniformly random. "
            r"It fails if any swap of two users scores as much as the truth. "
            r"Let one "
            r"swap do so with chance \(e_1\), and two that share a user with chance \(e_2\). Swaps "
            r"that share none are independent. So none does with a chance of at most "
            r"\(2/(n (n - 1) e_1) + 4 e_2/((n - 1) e_1^2)\), which Lemma 24, and Lemma 25 with "
            r"\(\delta = 3\), bound by a rising function of \(I\).",
            name="Chebyshev's inequality for the number of swaps",
        ),
        on_record="argued",
    ),
    claim(
        "theorem-4.5.1/limit",
        states=[f"limit({term}, n, inf) = 0" for term in (_SINGLE, _SHARING)],
        given="0 < epsilon < 2",
        let=[_MILLS],
    ),
]
