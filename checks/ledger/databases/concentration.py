"""Lemmas 20 to 23: the chances of the four error events in Gaussian databases."""

from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.library.databases import among, over_pairs, sizes
from ...claims.proofs.steps import by, cases, chain, have, let, words
from .chain_bounds import CYCLE, PATH
from .notation import DATABASES, LARGEST, mapping

_DATABASE_RESULTS = [f"theorem-4.4.{number}" for number in range(1, 5)]
POSITIVE_INFORMATION = r"\(I_{XY} > 0\), since the bound divides by it."

atypicality = claim(
    "lemma-20",
    title="Atypicality",
    states="Pr[score[m[n], n, n, n] <= tau*n] <= exp(-n*atypicality_exponent(I, tau))",
    given=[DATABASES, "I > 0", "-I <= tau <= I", "n in integers", "n >= 0"],
    reading=POSITIVE_INFORMATION
    + r" Only the users of \(m\) are kept, as the event is about them.",
    proof=[
        let("theta = (I - tau)/(2*I)"),
        chain(
            "Pr[score[m[n], n, n, n] <= tau*n]",
            ("<= exp(theta*tau*n)*R[(1 - theta)*m[n], n, n]", "corollary-11/a"),
            ("<= exp(theta*tau*n - n*theta*(1 - theta)*I)", "corollary-15/b"),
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


_SCORES = ["own = score[m[n], n, n, b]", "rival = score[w(u, v), n, n, b]"]
_SAME_USERS = [*sizes("n", "b"), "n <= b", mapping("w")]
_DISJOINT = "forall u: w(u, u) = 0"
_SOME = {"n": ["2", "3"], "b": ["n", "n + 1"], "w": ["cycle[n]", "path[n]"]}
_COMMON = "sum(sum(m[n]*w(u, v), u, 1, n), v, 1, b)"
_NONE_IN_COMMON = have(
    f"{_COMMON} = 0",
    have("forall u, v: m[n]*w(u, v) = 0", cases(("u = v", by(_DISJOINT, u="u")), "u != v")),
)

# Two mappings of size n between a users and b candidates, which may leave out different users.
_ANY_TWO = [
    *sizes("n", "a", "b"),
    "n <= a and n <= b",
    "forall u, v: w(u, v)^2 = w(u, v)",
    f"forall u: {among('u', 'a')} implies sum(w(u, v), v, 1, b) <= 1",
    f"forall v: {among('v', 'b')} implies sum(w(u, v), u, 1, a) <= 1",
    f"{over_pairs('w(u, v)')} - n = 0",
]
_ANY_SCORES = ["own = score[m[n], n]", "rival = score[w(u, v), n]"]
_ODD_PATHS = "piecewise(1 if u = v and 2 <= u <= n + 1, 0 otherwise)"
_SOME_TWO = {"n": ["1", "2"], "a": ["n + 1"], "b": ["n + 1"], "w": ["path[n]", _ODD_PATHS]}


def _one_chain(kind: str, b: str, given: list[str]) -> Claim:
    return claim(
        f"lemma-22/{kind}",
        states=f"Pr[score[{kind}[n], n, n, {b}] >= score[m[n], n, n, {b}]] <= "
        "exp(-n*misalignment_exponent(I))",
        given=[DATABASES, given],
        samples={"n": ["2", "3"]},
        proof=[f"{kind}/mapping", by("lemma-22/disjoint", w=f"{kind}[n]", b=b)],
    )


misalignment = [
    claim(
        "lemma-22/corrected",
        states="Pr[rival >= own] <= exp(-delta*misalignment_exponent(I))",
        given=[DATABASES, _ANY_TWO, f"delta = n - {over_pairs('m[n]*w(u, v)')}"],
        let=_ANY_SCORES,
        samples=_SOME_TWO,
        uses=["corollary-11/c", "lemma-13", "any-path/bound", "lemma-17/corrected"],
        proof=words(
            r"The blocks of \((m + m')/2\) are common pairs, cycles, and paths, odd or even, with "
            r"\(2 \delta\) edges in all. At \(\nu = 1\) their bounds add up to the claim.",
            name="Graphs of maximum degree 2",
        ),
        on_record="argued",
    ),
    conjunction(
        "lemma-22",
        "",
        ["lemma-22/corrected"],
        title="Misalignment",
        on_record="argued",
        erratum=Erratum(
            ErratumKind.PROOF_GAP,
            "The proof leaves out the pairs of odd paths of Section 2.3.1, which arise when both "
            "databases have unmatched users. They obey the same bound, so the statement stands. "
            "The printed proof is complete when both mappings map the same users of one database, "
            "as they do in the theorems of Section 4.4: lemma-22/same-users proves that case.",
            correction="lemma-22/corrected",
            failing_step="lemma-22/step",
            affects=_DATABASE_RESULTS,
        ),
    ),
    claim(
        "lemma-22/step",
        "Each block is a common pair, a cycle or an even path, in all of which the two mappings "
        "map the same users of one database.",
        states="sum(w(1, v), v, 1, 2) = 1 or sum(w(u, 1), u, 1, 2) = 1",
        given=[
            "forall u, v: w(u, v)^2 = w(u, v)",
            f"{over_pairs('w(u, v)', '2', '2')} = 1",
        ],
        fails_at={"w": "piecewise(1 if u = 2 and v = 2, 0 otherwise)"},
        on_record="refuted",
    ),
    claim(
        "lemma-22/same-users",
        states="Pr[rival >= own] <= exp(-delta*misalignment_exponent(I))",
        given=[DATABASES, _SAME_USERS, f"delta = n - {_COMMON}"],
        let=_SCORES,
        samples={**_SOME, "w": [*_SOME["w"], "m[n]"]},
        proof=chain(
            "Pr[rival >= own]",
            ("<= R[(1 - 1/2)*m[n] + 1/2*w(u, v), n, b]", by("corollary-11/c", theta="1/2", a="n")),
            "= R[1*((m[n] + w(u, v))/2), n, b]",
            (
                "<= exp(-delta*I/2)",
                "true/mapping",
                by("mappings/bound", w="m[n]", z="w(u, v)", nu=1, rho_max=1),
            ),
        ),
    ),
    claim(
        "lemma-22/disjoint",
        states="Pr[rival >= own] <= exp(-n*misalignment_exponent(I))",
        given=[DATABASES, _SAME_USERS, _DISJOINT],
        let=_SCORES,
        samples=_SOME,
        proof=[_NONE_IN_COMMON, by("lemma-22/same-users", delta="n")],
    ),
    _one_chain("cycle", "n", CYCLE),
    _one_chain("path", "n + 1", PATH),
]

_TYPICAL = ["I > 0", LARGEST, "0 <= tau <= I"]

despite_typicality = [
    claim(
        "lemma-23",
        title="Misalignment despite typicality",
        scope="by the explicit bound, of which the form with o(1) is the limit under Condition 4",
        states="Pr[score[w(u, v), k] >= score[m[n], k] >= tau*n] <= "
        "exp(-n*(I^2 + tau^2)/(2*I) + 6*n*rho_max^2*tau)",
        given=[DATABASES, _TYPICAL, _ANY_TWO, "forall u, v: m[n]*w(u, v) = 0", "n <= k"],
        fails_at={"D": 12, "rho": "4/5", "rho_max": "4/5", "tau": 0}
        | {"n": 1, "k": 2, "a": 2, "b": 2, "w": "piecewise(1 if u = 2 and v = 2, 0 otherwise)"},
        uses=["lemma-20"],
        proof=[
            have("defined(features[12, 4/5])", by("databases/exist", D=12, rho="4/5")),
            words(
                r"The mappings are two different true pairs. By Lemma 20 each scores above 0 with "
                r"a chance of over \(3/4\), and either is as likely as the other to score more. So "
                r"the event has a chance of over \(1/4\), and the bound is below \(1/20\).",
                name="Symmetry",
            ),
        ],
        on_record="refuted",
        erratum=Erratum(
            ErratumKind.MISSING_HYPOTHESIS,
            r"The statement lets \(m'\) hold true pairs outside \(m\), whereas the proof takes "
            r"\(M = m\) on the users involved. That is so in every use of the lemma, where "
            r"\(m\) and "
            r"\(m'\) map the same users of \(U\). The bound then holds, even with 2 in place of 6.",
            correction="lemma-23/corrected",
            affects=_DATABASE_RESULTS,
        ),
    ),
    claim(
        "lemma-23/corrected",
        states="Pr[rival >= own >= tau*n] <= "
        "exp(-n*(typical_misalignment_exponent(I, tau) - 2*rho_max^2*tau))",
        given=[DATABASES, _TYPICAL, _SAME_USERS, _DISJOINT],
        let=_SCORES,
        samples=_SOME,
        proof=[
            let("nu = 1 + tau/I"),
            _NONE_IN_COMMON,
            have(
                "R[nu*((m[n] + w(u, v))/2), n, b] <= exp(n*I*(2*rho_max^2*(nu - 1) - nu*(2 - "
                "nu)/2))",
                "true/mapping",
                by("mappings/bound", w="m[n]", z="w(u, v)", K=0),
            ),
            chain(
                "Pr[rival >= own >= tau*n]",
                (
                    "<= exp(-tau*n*(nu - 1))*R[nu*((m[n] + w(u, v))/2), n, b]",
                    by("corollary-11/d", theta="1/2", a="n"),
                ),
                "<= exp(-tau*n*(nu - 1))*exp(n*I*(2*rho_max^2*(nu - 1) - nu*(2 - nu)/2))",
                "= exp(-n*(typical_misalignment_exponent(I, tau) - 2*rho_max^2*tau))",
            ),
        ],
    ),
    claim(
        "lemma-23/sharper",
        states="Pr[rival >= own >= tau*n] <= exp(-n*database_typical_exponent(I, rho_max, tau))",
        given=[DATABASES, _TYPICAL, _SAME_USERS, _DISJOINT],
        let=_SCORES,
        samples=_SOME,
        uses=["corollary-11/d", "lemma-13", "lemma-17/corrected", "any-path/bound"],
        proof=[
            let("nu = 1 + tau/I"),
            chain(
                "Pr[rival >= own >= tau*n]",
                (
                    "<= exp(-tau*n*(nu - 1) + log_chain_bound(n, I, rho_max, nu))",
                    words(
                        r"In Corollary 11, the blocks are cycles and paths of \(2n\) edges in all, "
                        "and their bounds add.",
                        name="Graphs of maximum degree 2",
                    ),
                ),
                "= exp(-n*database_typical_exponent(I, rho_max, tau))",
            ),
        ],
        on_record="argued",
    ),
]
