"""The matrix of scores of any model, its generating function, and the errors of the estimators.

A model is a law of independent users in which each pair's score is its log-likelihood ratio. True
and false pairs have the same null sets, so that every score is finite. Every real number stands for
some such model, so that a variable can range over them. Users are numbered so that the true pairs
are (1, 1) to (k, k).
"""

from ..statements.quantities import Quantity
from .entries import Entry

_DAI = "Dai (2023)"
_SAMPLES = {
    "model": ["planted[1]", "planted[5/2]", "features[2, 1/(i + 1)]", "features[1, -3/4]"],
    "a": ["1", "2", "3"],
    "b": ["1", "2", "3"],
    "k": ["0", "1", "2"],
    "n": ["1", "2", "3"],
    "N": ["n", "n + 1", "n + 2"],
}
_ERRORS = r"among \(n\) users who all have partners among \(N\) candidates"

CELL = "u in integers and v in integers and 1 <= u <= a and 1 <= v <= b"
MATCHED = ["n in integers", "N in integers", "1 <= n <= N"]

QUANTITIES = [
    Quantity(
        "planted[mu]",
        r"\mathrm{planted}($mu)",
        r"The planted matching whose weights are normal with variance 1, and mean \(\mu\) for a "
        "true pair and 0 for a false one.",
        "score_matrices.planted",
    ),
    Quantity(
        "features[D, rho(i)]",
        r"\mathrm{features}($D, $rho)",
        r"Gaussian databases in canonical form, with \(D\) features whose correlations are "
        r"\(\rho_i\). There are none unless each lies strictly between \(-1\) and 1.",
        "score_matrices.features",
    ),
    Quantity(
        "m[k, u, v]",
        r"m_{$k}",
        r"The matrix of the mapping that pairs the first \(k\) users with the first \(k\) "
        "candidates.",
        equals="piecewise(1 if u = v and u <= k, 0 otherwise)",
    ),
    Quantity(
        "score[Theta(u, v), k, a, b, model, omega]",
        r"\langle G, $Theta \rangle^{$a \times $b}_{$k}",
        r"The sum of \(\Theta_{u,v} G_{u,v}\) over \(a\) users and \(b\) candidates, where \(G\) "
        r"holds their scores and the true mapping is \(m_k\).",
        "score_matrices.score",
        samples=_SAMPLES,
    ),
    Quantity(
        "R[Theta(u, v), a, b, model]",
        r"R^{$a \times $b}($Theta)",
        "The generating function of the scores when no pair is true (Definition 6).",
        "score_matrices.generating_function",
        equals="E[exp(score[Theta(u, v), 0])]",
        samples=_SAMPLES,
    ),
    Quantity(
        "G_true[model, omega]",
        r"G_{\mathrm{true}}",
        "The score of a true pair.",
        equals="score[1, 1, 1, 1]",
        samples=_SAMPLES,
    ),
    Quantity(
        "G_false[model, omega]",
        r"G_{\mathrm{false}}",
        "The score of a false pair.",
        equals="score[1, 0, 1, 1]",
        samples=_SAMPLES,
    ),
    Quantity(
        "d_TT[tau, n, N, model, omega]",
        r"d_{\mathrm{TT}}($tau)",
        rf"The errors of threshold testing at \(\tau\), {_ERRORS}: half the number of pairs that "
        "it gets wrong.",
        "score_matrices.threshold_errors",
        samples=_SAMPLES,
    ),
    Quantity(
        "d_MR[n, N, model, omega]",
        r"d_{\mathrm{MR}}",
        f"The users that maximum row estimation gets wrong, {_ERRORS}. A tie counts against it.",
        "score_matrices.max_row_errors",
        samples=_SAMPLES,
    ),
    Quantity(
        "d_ML[n, N, model, omega]",
        r"d_{\mathrm{ML}}",
        f"The users that maximum likelihood gets wrong, {_ERRORS}. A tie counts against it.",
        "score_matrices.max_likelihood_errors",
        samples=_SAMPLES,
    ),
]

ENTRIES = [
    Entry(
        "linear-scores",
        "model",
        "linearity of the score",
        f"{_DAI}, Section 2.2.1",
        "score[Phi(u, v)] = x*score[Theta(u, v)] + y*score[Psi(u, v)]",
        [f"forall u, v: {CELL} implies Phi(u, v) = x*Theta(u, v) + y*Psi(u, v)"],
    ),
    Entry(
        "likelihood-ratio",
        "model",
        "scores being log-likelihood ratios",
        f"{_DAI}, Section 2.2.1",
        "E[F(score[Theta(u, v), k])] = E[F(score[Theta(u, v), 0])*exp(score[m[k], 0])]",
        ["defined(E[F(score[Theta(u, v), 0])*exp(score[m[k], 0])])"],
        samples={"model": ["planted[1/2]", "features[1, 1/4]"], "F": ["x -> tanh(x)"]},
    ),
    Entry(
        "threshold-errors",
        "model",
        "the errors of threshold testing, pair by pair",
        f"{_DAI}, Sections 2.2.3 and 2.2.4",
        "E[d_TT[tau]] = (n*Pr[G_true[] < tau] + n*(N - 1)*Pr[G_false[] >= tau])/2",
        MATCHED,
    ),
    Entry(
        "row-errors",
        "model",
        "the errors of maximum row, user by user",
        f"{_DAI}, Sections 2.2.3, 2.2.4 and 3.3.4",
        "E[d_MR[]] <= n*(Pr[G_true[] < tau] + (N - 1)*Pr[rival >= own >= tau]) "
        "and E[d_MR[]] <= n*(N - 1)*Pr[rival >= own]",
        MATCHED,
        let=["own = score[m[1], 1, 1, 2]", "rival = score[1 - m[1], 1, 1, 2]"],
    ),
]
