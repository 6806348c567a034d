"""Lemma 10 and Corollary 11: the Chernoff bounds that the generating function gives."""

from ...claims.declaration import claim, conjunction
from ...claims.proofs.steps import by, chain, have, let

change_of_measure = claim(
    "lemma-10",
    title="Change of measure",
    reading=r"The identity is meant where \(R\) is finite.",
    states="E[exp(score[Theta(u, v), k])] = R[Theta(u, v) + m[k]]",
    given=["forall u, v: defined(Theta(u, v))", "defined(R[Theta(u, v) + m[k]])"],
    proof=[
        have(
            "forall omega: score[Theta(u, v) + m[k], 0] = score[Theta(u, v), 0] + score[m[k], 0]",
            by(
                "linear-scores", x=1, y=1, Theta="Theta(u, v)", Psi="m[k]", Phi="Theta(u, v) + m[k]"
            ),
        ),
        chain(
            "E[exp(score[Theta(u, v), k])]",
            (
                "= E[exp(score[Theta(u, v), 0])*exp(score[m[k], 0])]",
                by("likelihood-ratio", F="x -> exp(x)"),
            ),
            "= R[Theta(u, v) + m[k]]",
        ),
    ],
)


ZERO_TOO = r"\(\theta = 0\) is allowed, as the proofs of Lemmas 20 and 21 need."

chernoff_for_atypicality = claim(
    "corollary-11/a",
    states="Pr[score[m[n], n] <= tau*n] <= exp(theta*tau*n)*R[(1 - theta)*m[n]]",
    given=["theta >= 0", "defined(R[(1 - theta)*m[n]])"],
    reading=ZERO_TOO,
    proof=[
        let("S = score[m[n], n]"),
        have(
            "forall omega: score[-theta*m[n], n] = -theta*S",
            by("linear-scores", x="-theta", y=0, Theta="m[n]", Psi="m[n]", Phi="-theta*m[n]"),
        ),
        chain(
            "Pr[S <= tau*n]",
            (
                "<= exp(theta*tau*n)*E[exp(score[-theta*m[n], n])]",
                by("chernoff", X="-S", t="-tau*n"),
            ),
            ("= exp(theta*tau*n)*R[(1 - theta)*m[n]]", "lemma-10"),
        ),
    ],
)

chernoff_for_a_false_pair = claim(
    "corollary-11/b",
    states="Pr[G_false[] >= tau] <= exp(-theta*tau)*R[theta, 1, 1]",
    given=["theta >= 0", "defined(R[theta, 1, 1])"],
    reading=ZERO_TOO,
    proof=[
        have(
            "forall omega: score[theta, 0, 1, 1] = theta*G_false[]",
            by("linear-scores", x="theta", y=0, Theta=1, Psi=1, Phi="theta"),
        ),
        by("chernoff", X="G_false[]", t="tau"),
    ],
)


_OTHER = "forall u, v: defined(w(u, v))"
_OTHERS = {"w": ["cycle[n]", "path[n]"]}
_SCORES = ["own = score[m[n], n]", "rival = score[w(u, v), n]"]
_MIXED = "R[nu*((1 - theta)*m[n] + theta*w(u, v))]"
_TILT = "(nu*(1 - theta) - 1)*m[n] + nu*theta*w(u, v)"

chernoff_for_misalignment = claim(
    "corollary-11/c",
    states="Pr[rival >= own] <= R[(1 - theta)*m[n] + theta*w(u, v)]",
    given=["theta >= 0", _OTHER, "defined(R[(1 - theta)*m[n] + theta*w(u, v)])"],
    let=_SCORES,
    samples=_OTHERS,
    proof=[
        have(
            "forall omega: score[theta*(w(u, v) - m[n]), n] = theta*rival + (-theta)*own",
            by(
                "linear-scores",
                x="theta",
                y="-theta",
                Theta="w(u, v)",
                Psi="m[n]",
                Phi="theta*(w(u, v) - m[n])",
            ),
        ),
        chain(
            "Pr[rival >= own]",
            ("<= E[exp(theta*(rival - own))]", by("chernoff", X="rival - own", t=0)),
            "= E[exp(score[theta*(w(u, v) - m[n]), n])]",
            ("= R[(1 - theta)*m[n] + theta*w(u, v)]", "lemma-10"),
        ),
    ],
)

chernoff_despite_typicality = claim(
    "corollary-11/d",
    states=f"Pr[rival >= own >= tau*n] <= exp(-tau*n*(nu - 1))*{_MIXED}",
    given=["theta >= 0", "nu >= 1", _OTHER, f"defined({_MIXED})"],
    let=_SCORES,
    samples=_OTHERS,
    reading=r"\(\nu = 1\) is allowed, as the proof of Lemma 23 needs at \(\tau = 0\).",
    proof=[
        let(f"S = score[{_TILT}, n]"),
        have(
            "forall omega: S = (nu*(1 - theta) - 1)*own + nu*theta*rival",
            by(
                "linear-scores",
                x="nu*(1 - theta) - 1",
                y="nu*theta",
                Theta="m[n]",
                Psi="w(u, v)",
                Phi=_TILT,
            ),
        ),
        chain(
            "Pr[rival >= own >= tau*n]",
            (
                "<= exp(-tau*n*(nu - 1))*E[exp(1*S)]",
                by("chernoff", X="S", theta=1, t="tau*n*(nu - 1)"),
            ),
            "= exp(-tau*n*(nu - 1))*E[exp(S)]",
            (f"= exp(-tau*n*(nu - 1))*{_MIXED}", "lemma-10"),
        ),
    ],
)

chernoff_bounds = conjunction(
    "corollary-11",
    r"\(R\) bounds the chances of atypicality, a false positive, a misalignment, and a "
    "misalignment despite typicality, as parts (a) to (d) state.",
    [f"corollary-11/{part}" for part in "abcd"],
    title="Chernoff bounds",
)
