"""The union bounds of Sections 3.3 and 4.4 for threshold testing and for maximum row.

Each is proved in the same way for both models, from that model's concentration inequalities.
"""

from ...claims.declaration import Claim, claim
from ...claims.proofs.steps import Have, by, cases, chain, have, let
from .notation import MODELS, PLANTED, USERS, Model
from .planes import PLANES

_SINGLE = "1 - m[1]"
_FALSE = "lemma-7/false-mapping"


def _threshold(model: Model) -> list[Claim]:
    exponent = "(zeta - log(N))^2/(4*zeta)"
    given = [*model.given, *USERS, "zeta >= log(N)"]
    return [
        claim(
            model.bound("threshold"),
            title="The errors of threshold testing",
            states=f"E[d_TT[log(N)]] <= n*exp(-{exponent})",
            given=given,
            proof=[
                let("tau = log(N)"),
                chain(
                    "Pr[G_true[] < tau]",
                    ("<= Pr[G_own[1, 1] <= tau*1]", "union-bound/one-pair"),
                    (f"<= exp(-{exponent})", by(model.atypical, n=1)),
                ),
                chain(
                    "Pr[G_false[] >= tau]",
                    ("<= exp(-false_positive_exponent(zeta, tau))", model.false_positive),
                    f"= exp(-{exponent})/N",
                ),
                "threshold-errors",
            ],
        ),
        claim(
            model.bound("threshold-plane"),
            states="E[d_TT[log(N)]] <= n*exp(-E_test(zeta, log(N), t))",
            given=[*given, "0 <= t <= 1"],
            let=PLANES,
            proof=chain(
                "E[d_TT[log(N)]]",
                (f"<= n*exp(-{exponent})", model.bound("threshold")),
                ("<= n*exp(-E_test(zeta, log(N), t))", by("planes/below", K="log(N)")),
            ),
        ),
    ]


def _same_score(first: str, second: str, candidates: int) -> Have:
    """That two matrices which agree on one user's row give that user the same score."""
    size = f"1, 1, {candidates}"
    return have(
        f"forall omega: score[{first}, {size}] = score[{second}, {size}]",
        by("linear-scores", Phi=first, Theta=second, Psi=second, x=1, y=0),
    )


def _max_row(model: Model) -> list[Claim]:
    weak, exponent = "log(N) <= zeta <= 4*log(N)", "(sqrt(zeta) - sqrt(log(N)))^2"
    if model is PLANTED:
        one_rival = by(_FALSE, w=_SINGLE, l=1, b=2)
        missed, beaten = (
            "Pr[G_true[] < tau]",
            f"Pr[score[{_SINGLE}, 1, 1, 2] >= G_own[1, 2] >= tau]",
        )
        parabola = [
            let("tau = 2*sqrt(zeta*log(N)) - zeta"),
            have("0 <= tau <= zeta", by("contest/threshold", K="log(N)")),
            chain(
                "Pr[G_true[] < tau]",
                ("<= Pr[G_own[1, 1] <= tau*1]", "union-bound/one-pair"),
                ("<= exp(-atypicality_exponent(zeta, tau))", by(model.atypical, n=1)),
                (f"= exp(-{exponent})", by("contest/threshold", K="log(N)")),
            ),
            chain(
                beaten,
                (f"<= P_typical[{_SINGLE}, tau, 1, 2]", "inclusion"),
                (
                    "<= exp(-typical_misalignment_exponent(zeta, tau))",
                    by("lemma-8/corrected", w=_SINGLE, l=1, b=2),
                ),
                (f"= exp(-{exponent})/N", by("contest/threshold", K="log(N)")),
            ),
            chain(
                "E[d_MR[]]",
                (f"<= n*({missed} + (N - 1)*{beaten})", by("row-errors", tau="tau")),
                (
                    f"<= 2*n*exp(-{exponent})",
                    by("series/row", p=missed, q=beaten, c=f"exp(-{exponent})"),
                ),
            ),
        ]
    else:
        one_rival = chain(
            f"P_wins[{_SINGLE}, 1, 2]",
            ("<= P_wins[path[1], 1, 2]", _same_score(_SINGLE, "path[1]", 2), "inclusion"),
            ("<= exp(-zeta/2)", model.bound("path")),
        )
        parabola = "max-row/parabola"
    return [
        claim(
            model.bound("row-linear"),
            title="The errors of maximum row, rival by rival",
            states="E[d_MR[]] <= n*N*exp(-zeta/2)",
            given=[*model.given, *USERS],
            proof=[
                have(f"P_wins[{_SINGLE}, 1, 2] <= exp(-zeta/2)", one_rival),
                by("row-errors", tau=0),
            ],
        ),
        claim(
            model.bound("row-parabolic"),
            title="The errors of maximum row at a weak signal",
            states=f"E[d_MR[]] <= 2*n*exp(-{exponent})",
            given=[*model.given, *USERS, weak],
            proof=parabola,
        ),
        claim(
            model.bound("row-plane"),
            states="E[d_MR[]] <= 2*n*exp(-E_contest(zeta, log(N), t))",
            given=[*model.given, *USERS, "zeta >= log(N)", "0 <= t <= 1"],
            let=PLANES,
            proof=cases(
                (
                    "zeta <= 4*log(N)",
                    chain(
                        "E[d_MR[]]",
                        (f"<= 2*n*exp(-{exponent})", model.bound("row-parabolic")),
                        ("<= 2*n*exp(-E_contest(zeta, log(N), t))", by("planes/below", K="log(N)")),
                    ),
                ),
                (
                    "zeta > 4*log(N)",
                    chain(
                        "E[d_MR[]]",
                        ("<= n*exp(-(zeta/2 - log(N)))", model.bound("row-linear")),
                        ("<= n*exp(-E_contest(zeta, log(N), t))", by("planes/strong", K="log(N)")),
                    ),
                ),
            ),
        ),
    ]


one_pair = claim(
    "union-bound/one-pair",
    states="Pr[G_true[] < tau] <= Pr[G_own[1, 1] <= tau*1]",
    proof=[_same_score("1", "m[1]", 1), "inclusion"],
)
union_bounds = [c for model in MODELS for declare in (_threshold, _max_row) for c in declare(model)]
