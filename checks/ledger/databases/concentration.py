"""Lemmas 20 to 23: the chances of the four error events in Gaussian databases."""

from sympy import Add, Expr, Matrix, S, exp, symbols

from ....theory.gaussian.concentration import (
    database_typical_exponent,
    log_chain_bound,
    log_pair_bound,
)
from ....theory.gaussian.generating_function import blocks
from ....theory.gaussian.information import mutual_information
from ....theory.gaussian.tails import (
    atypicality_exponent,
    misalignment_exponent,
)
from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, for_each, holds, identity, refutation
from ...claims.proofs.steps import by, chain, let
from .notation import DATABASES, INFORMATIVE, RHO, correlation, information, n, nu, rho, tau

delta, other, dims = symbols("delta k d", real=True)

SAME_SIZE = r"\(m\) and \(m'\) have one size, and \(\delta\) pairs of \(m\) are not in \(m'\)"
MISALIGNED = r"\Pr[\langle G, m \rangle \le \langle G, m' \rangle \mid M = m]"
TYPICAL = r"\Pr[\langle G, m' \rangle \ge \langle G, m \rangle \ge \tau \delta \mid m \subseteq M]"
DISJOINT = [
    RHO,
    INFORMATIVE,
    r"\(m\) and \(m'\) have size \(\delta\) and no pair in common",
    r"\(0 \le \tau \le I_{XY}\)",
]
_DATABASE_RESULTS = [f"theorem-4.4.{number}" for number in range(1, 5)]


POSITIVE_INFORMATION = r"\(I_{XY} > 0\), since the bound divides by it."

atypicality = claim(
    "lemma-20",
    title="Atypicality",
    states="Pr[score[m[n], n, n, n] <= tau*n] <= exp(-n*atypicality_exponent(I, tau))",
    given=[DATABASES, "I > 0", "-I <= tau <= I", "n in integers", "n >= 0"],
    reading=POSITIVE_INFORMATION
    + r" Only the users of \(m\) are kept, as the event is about them.",
    on_record="argued",
    proof=[
        let("theta = (I - tau)/(2*I)"),
        chain(
            "Pr[score[m[n], n, n, n] <= tau*n]",
            ("<= exp(theta*tau*n)*R[(1 - theta)*m[n], n, n]", "corollary-11/a"),
            ("<= exp(theta*tau*n - n*theta*(1 - theta)*I)", "corollary-15"),
            "= exp(-n*(I - tau)^2/(4*I))",
        ),
    ],
)

false_positive = claim(
    "lemma-21",
    title="A false positive",
    states="Pr[G_false[] >= tau] <= exp(-false_positive_exponent(I, tau))",
    given=[DATABASES, "I > 0", "-I <= tau <= I"],
    reading=POSITIVE_INFORMATION,
    on_record="argued",
    proof=[
        let("theta = (I + tau)/(2*I)"),
        chain(
            "Pr[G_false[] >= tau]",
            ("<= exp(-theta*tau)*R[theta, 1, 1]", "corollary-11/b"),
            ("<= exp(-theta*tau - theta*(1 - theta)*I)", by("lemma-14/b", theta="1 - theta")),
            "= exp(-(I + tau)^2/(4*I))",
        ),
    ],
)


@claim(
    "mappings/bound",
    r"\(\log R(\nu (m + m')/2) \le \delta I_{XY} [\rho_{\max}^2 \max(\nu - 1, 0) - "
    r"\nu (2 - \nu)/2]\), if \(\nu = 1\) or the mappings have no pair in common.",
    title="The generating function of any two mappings",
    hypotheses=[RHO, SAME_SIZE, r"\(0 \le \nu \le 2\)"],
    uses=["lemma-13", "lemma-14", "lemma-17/corrected", "lemma-19/corrected"],
    on_record="argued",
)
def two_mappings() -> Evidence:
    return argument(
        by_theorem(
            "Graphs of maximum degree 2",
            r"the blocks of \(m + m'\) are common pairs, and cycles and paths, odd or even, with "
            r"\(2 \delta\) edges in all.",
        ),
        identity(
            log_pair_bound(information, 1), 0, because=r"At \(\nu = 1\) a common pair adds 0."
        ),
        identity(
            log_chain_bound(n, information, rho, nu) + log_chain_bound(other, information, rho, nu),
            log_chain_bound(n + other, information, rho, nu),
            because="The bounds of the other blocks add.",
        ),
    )


misalignment_as_printed = conjunction(
    "lemma-22",
    rf"\({MISALIGNED} \le \exp(-\delta I_{{XY}}/2)\).",
    ["lemma-22/corrected"],
    title="Misalignment",
    hypotheses=[RHO, SAME_SIZE],
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        "The proof leaves out the pairs of odd paths of Section 2.3.1, which arise when both "
        "databases have unmatched users. They obey the same bound, so the statement stands. "
        "The theorems of Section 4.4 match every user of one database, and never meet them.",
        correction="lemma-22/corrected",
        failing_step="lemma-22/step",
        affects=_DATABASE_RESULTS,
    ),
    on_record="argued",
)


@claim(
    "lemma-22/step",
    r"Each block of \((m + m')/2\) is a common pair, a cycle or an even path.",
    hypotheses=[SAME_SIZE],
    on_record="refuted",
)
def only_cycles_and_even_paths() -> Evidence:
    def whole_weights(mappings: tuple[list[list[int]], ...]) -> bool:
        # Each of the three kinds holds as many pairs of one mapping as of the other.
        first, second = map(Matrix, mappings)
        return all(Add(*block).is_integer for block in blocks((first + second) / 2))

    apart = ([[1, 0], [0, 0]], [[0, 0], [0, 1]])
    return for_each([apart], whole_weights, scope="two users a side", name="(m, m')")


@claim(
    "lemma-22/corrected",
    rf"\({MISALIGNED} \le R((m + m')/2) \le \exp(-\delta I_{{XY}}/2)\), whatever cycles and paths "
    "the mappings form.",
    hypotheses=[RHO, SAME_SIZE],
    uses=["corollary-11/c", "mappings/bound"],
    on_record="argued",
)
def misalignment() -> Evidence:
    return identity(
        log_chain_bound(delta, information, rho, 1),
        -delta * misalignment_exponent(information),
        because=r"Take \(\theta = 1/2\) in Corollary 11, and \(\nu = 1\) in mappings/bound.",
    )


def _printed_exponent(information: Expr) -> Expr:
    return (information**2 + tau**2) / (2 * information) - 6 * rho**2 * tau


@claim(
    "lemma-23",
    rf"\({TYPICAL} \le \exp(-\delta (I_{{XY}}^2 + \tau^2)/(2 I_{{XY}}) + "
    r"6 \delta \rho_{\max}^2 \tau)\).",
    title="Misalignment despite typicality",
    hypotheses=DISJOINT,
    uses=["lemma-20"],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"The statement lets \(m'\) hold true pairs outside \(m\), whereas the proof takes "
        r"\(M = m\) on the users involved. That is so in every use of the lemma, where \(m\) and "
        r"\(m'\) map the same users of \(U\). The bound then holds, even with 1 in place of 6, "
        "and for the odd paths that the proof leaves out, as that of Lemma 22 does.",
        correction="lemma-23/corrected",
        affects=_DATABASE_RESULTS,
    ),
)
def typical_misalignment_as_printed() -> Evidence:
    total = dims * mutual_information(rho)
    typical = 1 - exp(-atypicality_exponent(total, tau))
    return refutation(
        by_theorem(
            "Symmetry",
            r"let \(m\) and \(m'\) be two different true pairs. The event is that both scores "
            r"reach \(\tau\) and that of \(m'\) is the larger, which is half as likely.",
        ),
        at_points(
            typical**2 / 2 <= exp(-_printed_exponent(total)),
            [{dims: 40, rho: S.Half, tau: 0}],
            [*correlation(), tau >= 0, tau <= total],
            because=r"With \(d\) equal features, Lemma 20 bounds that chance from below. At "
            r"\(\tau = 0\) both sides depend on \(I_{XY}\) alone, so Condition 4 would not help.",
        ),
    )


@claim(
    "lemma-23/corrected",
    rf"\({TYPICAL} \le \exp(-\delta (I_{{XY}}^2 + \tau^2)/(2 I_{{XY}}) + "
    r"\delta \rho_{\max}^2 \tau)\), and so the printed bound holds too.",
    hypotheses=[*DISJOINT, r"\(m'\) does not map both users of any true pair outside \(m\)"],
    uses=["corollary-11/c", "corollary-11/d", "mappings/bound"],
    on_record="argued",
)
def typical_misalignment() -> Evidence:
    total, level = symbols("I", positive=True), symbols("tau", nonnegative=True)
    exponent = database_typical_exponent(information, rho, tau)
    return argument(
        by_theorem(
            "Marginalisation", r"the users of \(m\) and \(m'\) have the law that \(M = m\) gives."
        ),
        identity(
            log_chain_bound(delta, total, rho, 1 + level / total) - level * delta * level / total,
            -delta * database_typical_exponent(total, rho, level),
            because=r"Take \(\theta = 1/2\) and \(\nu = 1 + \tau/I_{XY} \le 2\) in Corollary 11, "
            r"whose part (c) covers \(\tau = 0\). Then mappings/bound gives the exponent:",
        ),
        holds(
            exponent >= _printed_exponent(information),
            [information > 0, tau >= 0],
            because="It is at least the printed one.",
        ),
    )
