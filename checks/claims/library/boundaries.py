"""Counting mappings, the edges of a planted matching, and the errors of maximum likelihood.

A false mapping gives each of l users one of b candidates, but nobody their true partner.
"""

from ..statements.quantities import Quantity
from .databases import among, over_pairs, sizes
from .entries import Entry
from .scores import CELL, MATCHED

_DAI = "Dai (2023)"
_KNUTH = "Graham, Knuth and Patashnik, Concrete Mathematics, 2nd edition (1994)"
_MODELS = {"model": ["planted[1]", "planted[5/2]", "features[2, 1/(i + 1)]", "features[1, -3/4]"]}
_SIZES = {"l": ["1", "2", "3"], "b": ["l", "l + 1"], **_MODELS}
_COUNTS = {"n": ["1", "2", "3", "4"], "s": ["0", "1", "2"], "l": ["1", "2", "3", "4"]}

QUANTITIES = [
    Quantity(
        "cycles[n, l]",
        r"C_{$l}($n)",
        r"The number of permutations of \(n\) things that move \(l\) of them round one cycle, "
        "and fix the rest.",
        "small_matchings.cycles",
        samples=_COUNTS,
    ),
    Quantity(
        "paths[n, s, l]",
        r"P_{$l}($n, $s)",
        r"The number of injections of \(n\) things into themselves and \(s\) others that move "
        r"\(l\) of them along one path, and fix the rest.",
        "small_matchings.paths",
        samples=_COUNTS,
    ),
    Quantity(
        "mappings[n, s, l]",
        r"M_{$l}($n, $s)",
        r"The number of injections of \(n\) things into themselves and \(s\) others that move "
        r"just \(l\) of them.",
        "small_matchings.misaligning",
        samples=_COUNTS,
    ),
    Quantity(
        "rival[j, l, b, u, v]",
        r"m'_{$j}",
        r"The matrix of the \(j\)th mapping of \(l\) users to \(b\) candidates that gets them all "
        "wrong. The list repeats without end.",
        "small_matchings.rival",
    ),
    Quantity(
        "G_own[l, b, model, omega]",
        r"G_{\mathrm{own}}",
        r"The total score of the true pairs of \(l\) users, among \(b\) candidates.",
        equals="score[m[l], l, l, b]",
        samples=_SIZES,
    ),
    Quantity(
        "G_best[l, b, model, omega]",
        r"G_{\mathrm{best}}",
        r"The highest total score of a false mapping of \(l\) users among \(b\) candidates.",
        "score_matrices.best_false_score",
        samples=_SIZES,
    ),
    Quantity(
        "P_wins[w(u, v), l, b, model]",
        r"p_{$l, $b}($w)",
        r"The probability that a mapping of \(l\) users to \(b\) candidates scores as much as "
        "their true pairs.",
        equals="Pr[score[w(u, v), l, l, b] >= G_own[]]",
        samples=_SIZES,
    ),
    Quantity(
        "P_typical[w(u, v), tau, l, b, model]",
        r"p_{$l, $b}($w, $tau)",
        r"The probability that it does so although the true pairs average at least \(\tau\).",
        equals="Pr[score[w(u, v), l, l, b] >= G_own[] >= tau*l]",
        samples=_SIZES,
    ),
    Quantity(
        "P_beaten[l, b, model]",
        r"q_{$l, $b}",
        r"The probability that some false mapping of \(l\) users among \(b\) candidates scores "
        "as much as their true pairs.",
        equals="Pr[G_best[] >= G_own[]]",
        samples=_SIZES,
    ),
    Quantity(
        "P_within[d, n, N, model]",
        r"\max \Pr[d \le $d]_{$n, $N, $model}",
        r"The largest probability that an estimator gets at most \(d\) of \(n\) users wrong, when "
        r"their partners among \(N\) candidates are uniformly random.",
        "score_matrices.best_chance_within",
        samples=_MODELS,
    ),
]

_EDGE = "log(integral(exp(Theta(u, v)*(mu*w - mu^2/2) - w^2/2), w, -inf, inf)/sqrt(2*pi))"

ENTRIES = [
    Entry(
        "one-term",
        "textbook",
        "one term of a sum",
        f"{_KNUTH}, Section 2.3",
        "F(j) <= sum(F(v), v, 1, n)",
        [
            "n in integers and j in integers and 1 <= j <= n",
            "forall v: v in integers and 1 <= v <= n implies F(v) >= 0",
        ],
        samples={"F": ["F0(v)^2"]},
    ),
    Entry(
        "sifting",
        "textbook",
        "the sum of an indicator",
        f"{_KNUTH}, Section 2.1",
        f"{over_pairs('A(u, v)')} = a",
        [
            *sizes("a", "b"),
            f"forall u: {among('u', 'a')} implies {among('f(u)', 'b')}",
            f"forall u, v: {CELL} implies A(u, v) = piecewise(1 if v = f(u), 0 otherwise)",
        ],
        samples={"f": ["u", "1", "b + 1 - u"]},
    ),
    Entry(
        "arrangements",
        "model",
        "a cycle or a path being a sequence of distinct users",
        f"{_DAI}, Section 2.3.1",
        [
            "cycles[n, l] = piecewise(product(n - i, i, 0, l - 1)/l if l >= 2, 0 otherwise)",
            "paths[n, s, l] = s*product(n - i, i, 0, l - 1)",
        ],
        ["n in integers and s in integers and l in integers", "s >= 0", "1 <= l <= n"],
    ),
    Entry(
        "binomial-bound",
        "textbook",
        "the bound on a binomial coefficient",
        "Cormen, Leiserson, Rivest and Stein, Introduction to Algorithms, 3rd edition (2009), "
        "Section C.1",
        "0 <= binomial(n, l) <= exp(l*(1 + log(n/l)))",
        ["n in integers", among("l", "n")],
    ),
    Entry(
        "planted-edges",
        "model",
        "the independent normal edges of a planted matching",
        f"{_DAI}, Sections 2.1.2 and 2.2.2",
        [
            "forall z: defined(planted[z])",
            f"R[Theta(u, v), a, b, planted[mu]] = exp({over_pairs(_EDGE)})",
        ],
        [*sizes("a", "b"), "forall u, v: defined(Theta(u, v))"],
        samples={"mu": ["1/2", "1"], "a": ["1", "2"], "b": ["1", "2"]},
    ),
    Entry(
        "false-mappings",
        "model",
        "the false mappings, one by one",
        f"{_DAI}, Sections 2.3 and 3.1",
        [
            "forall u, v: rival[j]^2 = rival[j] and rival[j]*m[l] = 0",
            "forall u: rival[j, l, b, u, u] = 0",
            f"forall u: {among('u', 'l')} implies sum(rival[j], v, 1, b) = 1",
            f"forall v: {among('v', 'b')} implies sum(rival[j], u, 1, l) <= 1",
            "P_beaten[] <= sum(P_wins[rival[k]], k, 1, b^l)",
            "P_beaten[] <= Pr[G_own[l, l] <= tau*l] + sum(P_typical[rival[k]], k, 1, b^l)",
        ],
        ["l in integers and b in integers", "1 <= l <= b", "b >= 2"],
        samples={"l": ["1", "2"]},
    ),
    Entry(
        "likelihood-errors",
        "model",
        "the errors of maximum likelihood, misalignment by misalignment",
        f"{_DAI}, Sections 2.2.3 and 2.3",
        [
            "E[d_ML[]] <= sum(l*cycles[n, l]*P_wins[cycle[l], l, l], l, 2, n) "
            "+ sum(l*paths[n, N - n, l]*P_wins[path[l], l, l + 1], l, 1, n)",
            "E[d_ML[]] <= d + sum(piecewise(l*binomial(n, l)*P_beaten[l, l + N - n] "
            "if l > d and l + N - n >= 2, 0 otherwise), l, 1, n)",
        ],
        [*MATCHED, "d >= 0"],
    ),
]
