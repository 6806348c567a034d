"""Lemma 1 and Remark 1: how the errors of the three estimators compare on one instance.

G(u, v) is any matrix of scores, in which user u's true partner is candidate u.
"""

from ...claims.declaration import claim
from ...claims.library.databases import among, over_pairs
from ...claims.library.scores import MATCHED
from ...claims.proofs.steps import by, cases, chain, have, words

_WRONG = "wrong(u) = piecewise(1 if f(u) != u, 0 otherwise)"
_FAILS = (
    "fails(u, v) = piecewise(1 if v = u and G(u, v) < tau, 1 if v != u and G(u, v) >= tau, "
    "0 otherwise)"
)
_USER = among("u", "n")
_PICKED = f"forall u: {_USER} implies {among('f(u)', 'N')} and G(u, f(u)) >= G(u, u)"

either = claim("lemma-1/either", states="g < tau or g >= tau")

passing_rival = claim(
    "lemma-1/rival",
    "A wrong candidate whose score passes the test is a false positive.",
    states="piecewise(1 if v != u, 0 otherwise) <= "
    "piecewise(1 if v = u and g < tau, 1 if v != u and g >= tau, 0 otherwise)",
    given=["g >= tau"],
)

row_errors_are_threshold_errors = claim(
    "lemma-1",
    r"Maximum row gives each user \(u\) a candidate \(f(u)\) that scores at least as much as the "
    "true one. Its errors are at most the pairs that threshold testing gets wrong, which are "
    r"\(2\,d(\hat M_{\mathrm{TT}}, M)\).",
    title="Maximum row against threshold testing",
    states=f"sum(wrong(u), u, 1, n) <= {over_pairs('fails(u, v)', 'n', 'N')}",
    given=[*MATCHED, "forall u, v: defined(G(u, v))", _PICKED],
    let=[_WRONG, _FAILS],
    samples={"f": ["u", "1", "piecewise(N if G(u, N) >= G(u, u), u otherwise)"]},
    reading="Every user has a partner, as maximum row estimation presumes.",
    proof=[
        have(
            f"forall u: {_USER} implies wrong(u) <= sum(fails(u, v), v, 1, N)",
            have(f"{among('f(u)', 'N')} and G(u, f(u)) >= G(u, u)", by(_PICKED, u="u")),
            have("G(u, u) < tau or G(u, u) >= tau", by("lemma-1/either", g="G(u, u)")),
            cases(
                *(
                    (
                        case,
                        chain(
                            "wrong(u)",
                            (f"<= fails(u, {pair})", *reasons),
                            (
                                "<= sum(fails(u, v), v, 1, N)",
                                by("one-term", F="v -> fails(u, v)", n="N", j=pair),
                            ),
                        ),
                    )
                    for case, pair, *reasons in (
                        ("G(u, u) < tau", "u"),
                        (
                            "G(u, u) >= tau",
                            "f(u)",
                            chain("G(u, f(u))", ">= G(u, u)", ">= tau"),
                            by("lemma-1/rival", v="f(u)", g="G(u, f(u))"),
                        ),
                    )
                )
            ),
        ),
        by("series/termwise", F="wrong(u)", G="sum(fails(u, v), v, 1, N)"),
    ],
)

row_errors_on_average = claim(
    "lemma-1/mean",
    states="E[d_MR[]] <= 2*E[d_TT[tau]]",
    given=MATCHED,
    uses=["lemma-1"],
    proof=words("Apply Lemma 1 to the scores of each outcome.", name="Lemma 1, on average"),
    on_record="argued",
)

_REMARK_SCORES = (
    "G(u, v) = tau + epsilon*piecewise(1 if v = u, -1 if v = u + 1, 2*n if u = n and v = 1, "
    "-2*n otherwise)"
)

likelihood_can_lose = claim(
    "remark-1",
    r"On these scores the cyclic shift, which misaligns all \(n\) users, beats every other "
    r"mapping \(f\). Yet only user \(n\) has a rival that reaches the true pair, and only that "
    "pair is tested wrongly.",
    title="Maximum likelihood can lose on one instance",
    states=[
        "sum(G(u, f(u)), u, 1, n) < n*tau + (n + 1)*epsilon",
        "sum(G(u, u + 1), u, 1, n - 1) + G(n, 1) = n*tau + (n + 1)*epsilon",
        "G(n, 1) > G(n, n)",
        "forall u, v: G(u, u) > tau and (v != u and (u != n or v != 1) implies G(u, v) < tau)",
    ],
    given=[
        "n in integers",
        "n >= 2",
        "epsilon > 0",
        f"forall u: {_USER} implies {among('f(u)', 'n')}",
        f"forall u, v: {_USER} and {among('v', 'n')} and u != v implies f(u) != f(v)",
        f"{among('j', 'n - 1')} and f(j) != j + 1",
    ],
    let=[_REMARK_SCORES],
    samples={"f": ["u", "n + 1 - u"]},
    on_record="argued",
    proof=have(
        "sum(G(u, f(u)), u, 1, n) < n*tau + (n + 1)*epsilon",
        words(
            "A user who takes the next candidate forces the next user to move. So a mapping is "
            r"the true one, or the shift, or has a pair of score \(\tau - 2n\varepsilon\), which "
            "cancels the gain of the highest.",
            name="The other mappings",
        ),
    ),
)
