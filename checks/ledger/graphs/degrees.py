"""Lemmas 41, 42 and 44 and Corollary 43: how far noise moves the highest degrees."""

from itertools import product

from sympy import Expr, Max, Min, Sum, exp, factor, log, oo, powsimp, sqrt, symbols

from ....theory.graphs.degree_separation import (
    anchor_failure,
    degree_exponent,
    degree_gap,
    degree_generating_function,
    max_degree_tail,
)
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, holds, identity
from ...definitions.graph_enumeration import degree_difference
from .notation import LAW, POSITIVE_CORRELATION, epsilon, eta, h, k, n, p, z

d_u, d_v, loss, gain, r, surplus, x, j = symbols("d_u d_v loss gain r Delta x j", real=True)
# Square roots, which keep the algebra rational.
a, b = symbols("a b", positive=True)

_EPSILON = r"\(\varepsilon = p_{10}/p_{1*} + p_{01}/p_{0*}\)"
_PAIR = [
    POSITIVE_CORRELATION,
    r"\(G_a\) is given, with \(d_a(u) > d_a(v)\)",
    r"\(\eta > 0\)",
    _EPSILON,
    r"\(\varphi = d_a(u)\, p_{10}/p_{1*} + d_{\bar a}(v)\, p_{01}/p_{0*}\)",
]
_SEQUENCE = [
    POSITIVE_CORRELATION,
    r"\(G_a\) is given",
    r"\(k \ge 0\), \(\eta > 0\) and \(h \ge 1\)",
    _EPSILON,
    r"\(\varphi = \Delta(G_a)\, p_{10}/p_{1*} + n\, p_{01}/p_{0*}\)",
    r"\(h + \log(n/h)/\eta + 1 \le s < n\)",
]
_PRINTED_GAP = r"\((k + 4\max(\eta, \sqrt{\varphi\eta}))/(1 - \varepsilon)\)"
_SHARP_GAP = r"\((k + \eta + 2\sqrt{\varphi\eta})/(1 - \varepsilon)\)"
_SAME_ANCHORS = (
    r"then \(f_h(G_a) = f_h(G_b)\), and the first \(h\) gaps between the degrees of \(G_b\) "
    r"exceed \(k\), with probability at least \((1 - (2h + 1)e^{-\eta})/(1 - e^{-\eta})\)."
)


def _printed_gap_is_wider() -> Evidence:
    return holds(
        (1 - epsilon) * degree_gap(k, a**2, b**2, epsilon) <= k + 4 * Max(a**2, a * b),
        [epsilon < 1],
        because=r"With \(\eta = a^2\) and \(\varphi = b^2\), the sharper gap asks for less:",
    )


def _best_exponent(lower: Expr, upper: Expr) -> Expr:
    """upper² (z − 1) + lower² (1/z − 1) at its least, z = lower/upper."""
    return upper**2 * (lower / upper - 1) + lower**2 * (upper / lower - 1)


@claim(
    "lemma-42",
    r"Let \(u\) and \(v\) have \(d^u\) and \(d^v\) of the other \(n - 2\) vertices as neighbours "
    r"in \(G_a\), and \(\bar d = n - 2 - d\). With \(\lambda = p_{10}/p_{1*}\) and "
    r"\(\mu = p_{01}/p_{0*}\), \(\mathbb{E}[z^{d_b(u) - d_b(v)} \mid G_a] = z^{d^u - d^v} "
    r"(1 + \lambda(z - 1))^{d^v} (1 + \mu(z - 1))^{\bar d^u} (1 + \lambda(1/z - 1))^{d^u} "
    r"(1 + \mu(1/z - 1))^{\bar d^v}\).",
    title="The generating function of a gap in degrees",
    scope="with the bars on the complementary degrees, which our copy of the text has lost: the "
    "proof of Lemma 41 computes with them",
    on_record="argued",
)
def degree_function() -> Evidence:
    def closed(*counts: Expr | int) -> Expr:
        return degree_generating_function(z, *counts, loss, gain)

    def enumerated(form: Expr, at_u: tuple[int, ...], at_v: tuple[int, ...]) -> Evidence:
        return identity(
            factor(form.subs({loss: LAW.loss, gain: LAW.gain})),
            factor(degree_difference(LAW, at_u, at_v, z)),
            [z > 0, LAW.density_a > 0, LAW.density_a < 1],
            because=f"With the edges {at_u} to u and {at_v} to v:",
        )

    return argument(
        identity(closed(2, 0, 0), 1, [z > 0], because="With no other vertex, the gap is 0."),
        by_theorem("Independence of pairs", "each further vertex multiplies the function."),
        *(
            enumerated(powsimp(closed(n + 1, d_u + i, d_v + j) / closed(n, d_u, d_v)), (i,), (j,))
            for i, j in product((0, 1), repeat=2)
        ),
        by_theorem("Induction", "the form holds for every n."),
        enumerated(closed(4, 2, 1), (1, 1), (0, 1)),
    )


@claim(
    "lemma-41",
    rf"If \(d_a(u) - d_a(v)\) is at least {_PRINTED_GAP}, then "
    r"\(\Pr(d_b(u) - d_b(v) \le k) \le e^{-\eta}\).",
    title="A gap in degrees survives noise",
    hypotheses=_PAIR,
    uses=["lemma-41/corrected"],
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        "The last chain of the proof has a minimum and a maximum exchanged, and fails, for "
        r"example, at \(r = 100\eta\) and \(\Delta r = 40\eta\). The statement stands, and so "
        "does a sharper one.",
        correction="lemma-41/corrected",
        affects=["corollary-43", "theorem-6.3.2", "theorem-6.2.1"],
        failing_step="lemma-41/step",
    ),
    on_record="argued",
)
def gap_as_printed() -> Evidence:
    return argument(_printed_gap_is_wider())


@claim(
    "lemma-41/step",
    r"If \(\Delta \ge 4\max(\eta, \sqrt{r\eta})\), then "
    r"\((1 + 2\sqrt{r/\Delta})^2 \le 4\min(1, r/\eta, \sqrt{r/\eta})\).",
    on_record="refuted",
)
def gap_step() -> Evidence:
    return at_points(
        (1 + 2 * sqrt(r / surplus)) ** 2 <= 4 * Min(1, r / eta, sqrt(r / eta)),
        [{r: 100, eta: 1, surplus: 40}],
        [surplus >= 4 * Max(eta, sqrt(r * eta))],
    )


@claim(
    "lemma-41/corrected",
    rf"If \(d_a(u) - d_a(v)\) is at least {_SHARP_GAP}, then "
    r"\(\Pr(d_b(u) - d_b(v) \le k) \le e^{-\eta}\).",
    hypotheses=_PAIR,
    uses=["lemma-42"],
    on_record="argued",
)
def gap_survives() -> Evidence:
    chernoff = powsimp(degree_generating_function(z, n, d_u, d_v, loss, gain) / z**k)
    linear = sum(power * (base - 1) for base, power in chernoff.as_powers_dict().items())
    falling = loss * d_u + gain * (n - 2 - d_v)
    spare = (d_u - d_v) * (1 - loss - gain) - k
    needed = (1 - epsilon) * degree_gap(k, a**2, b**2, epsilon) - k
    return argument(
        identity(
            1 - LAW.loss - LAW.gain,
            LAW.covariance / (LAW.density_a * (1 - LAW.density_a)),
            [LAW.density_a > 0, LAW.density_a < 1],
            because=r"\(\varepsilon < 1\), so the gap in \(G_a\) exceeds \(k\):",
        ),
        by_theorem("Chernoff's bound", r"the probability is at most \(z^{-k} F(z)\), \(z \le 1\)."),
        holds(log(x) <= x - 1, [x > 0], because="This bounds the logarithm of each factor."),
        identity(
            linear,
            spare * (z - 1) + falling * (z - 1) ** 2 / z,
            [z > 0],
            because=r"The sum is \(\Delta(z - 1) + r(z - 1)^2/z\), where \(r \le \varphi\), and "
            r"\(\Delta\) is the mean gap in \(G_b\) less \(k\):",
        ),
        identity(
            _best_exponent(b, a),
            -degree_exponent(a**2 - b**2, b**2),
            because=r"For \(\varphi = b^2\) and \(\varphi + \Delta = a^2\), take \(z = b/a\) "
            r"(its limit if \(\varphi = 0\)):",
        ),
        identity(
            factor(degree_exponent(needed, b**2), deep=True),
            a**2,
            [epsilon < 1],
            because=r"The exponent grows with \(\Delta\), and is \(\eta = a^2\) at the least gap:",
        ),
    )


@claim(
    "corollary-43",
    rf"If the first \(s\) gaps between the degrees of \(G_a\) are at least {_PRINTED_GAP}, "
    + _SAME_ANCHORS,
    title="Well-separated anchors keep their order",
    hypotheses=_SEQUENCE,
    uses=["corollary-43/corrected"],
    scope="with k read as a separation, so not negative, and with s small enough to have s gaps",
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        r"The proof ends at a failure probability of \((2h + 1)e^{-\eta}/(1 - e^{-\eta})\), which "
        r"is more than the statement allows; perhaps its leading 1 was meant to stand before the "
        r"fraction. It holds on either reading, because \(h\) anchors make only \(h - 1\) "
        "consecutive pairs.",
        correction="corollary-43/corrected",
        affects=["theorem-6.3.2", "theorem-6.2.1"],
        failing_step="corollary-43/step",
    ),
    on_record="argued",
)
def anchors_as_printed() -> Evidence:
    return argument(_printed_gap_is_wider())


@claim(
    "corollary-43/step",
    r"A failure probability of \((2h + 1)e^{-\eta}/(1 - e^{-\eta})\) leaves the stated "
    r"\((1 - (2h + 1)e^{-\eta})/(1 - e^{-\eta})\).",
    on_record="refuted",
)
def anchors_step() -> Evidence:
    lost = (2 * h + 1) * exp(-eta)
    return at_points(1 - lost / (1 - exp(-eta)) >= (1 - lost) / (1 - exp(-eta)), [{h: 10, eta: 5}])


@claim(
    "corollary-43/corrected",
    rf"If the first \(s\) gaps between the degrees of \(G_a\) are at least {_SHARP_GAP}, "
    + _SAME_ANCHORS,
    hypotheses=_SEQUENCE,
    uses=["lemma-41/corrected"],
    on_record="argued",
)
def anchors_keep_order() -> Evidence:
    unit = [h >= 1, x > 0, x < 1]
    failure = anchor_failure(h, -log(x))
    series = Sum(x**j, (j, 1, oo)).doit().args[0].expr
    return argument(
        holds(
            j**2 * degree_gap(k, a**2, b**2, 0) >= degree_gap(k, j**2 * a**2, b**2, 0),
            [j >= 1, k >= 0],
            because=r"Vertices \(j^2\) places apart meet Lemma 41 with \(j^2\eta\) for \(\eta\):",
        ),
        identity(
            n * exp(-eta * (log(n / h) / eta + 1)),
            h * exp(-eta),
            [n > 0, h > 0, eta > 0],
            because=r"So the vertices past the first \(s\) threaten the last anchor this much:",
        ),
        by_theorem(
            "Union bound",
            r"add the \(h - 1\) pairs of consecutive anchors, and the vertices between.",
        ),
        holds((h - 1) * x + series + h * x <= failure, unit, because=r"With \(x = e^{-\eta}\):"),
        identity(1 - failure, (1 - (2 * h + 1) * x) / (1 - x), unit),
    )


@claim(
    "lemma-44",
    r"If \(p = \omega(\log n / n)\), then for each \(\epsilon > 0\) the largest degree of "
    r"\(ER(n; p)\) reaches \((1 + \epsilon)pn\) with probability \(o(1)\).",
    title="The largest degree",
    on_record="argued",
)
def largest_degree() -> Evidence:
    def bound(mean: Expr, root: Expr) -> Expr:
        return factor(max_degree_tail(n, mean / (n - 1), root**2 - 1), deep=True)

    return argument(
        by_theorem(
            "Chernoff's bound",
            r"a degree reaches \(D\) with probability at most \(z^{-D}(1 + p(z - 1))^{n - 1}\).",
        ),
        holds(log(1 + p * (z - 1)) <= p * (z - 1), [p >= 0, p <= 1, z >= 1]),
        holds(-log(z) <= 1 / z - 1, [z >= 1]),
        by_theorem("Union bound", r"multiply by \(n\)."),
        identity(
            bound(b**2, a),
            n * exp(_best_exponent(a * b, b)),
            [n >= 2],
            because=r"With the mean \(b^2\) and \(1 + \epsilon = a^2\), take \(z = a\):",
        ),
        identity(
            n * exp(_best_exponent(a * b, b)).subs(b, sqrt(2 * log(n)) / (a - 1)).simplify(),
            1 / n,
            [n >= 2, a > 1],
            because=r"It falls with the mean, which in the end passes \(2\log n/(a - 1)^2\):",
        ),
    )
