"""Counting mappings, the edges of a planted matching, and the errors of maximum likelihood.

A false mapping of l users among b candidates gives each user u a candidate f(u) other than u, and
no candidate to two users.
"""

from ..statements.quantities import Quantity
from .entries import Entry
from .scores import MATCHED

_DAI = "Dai (2023)"
_KNUTH = "Graham, Knuth and Patashnik, Concrete Mathematics, 2nd edition (1994)"
_MODELS = {"model": ["planted[1]", "planted[5/2]", "features[2, 1/(i + 1)]", "features[1, -3/4]"]}
_SIZES = {"l": ["1", "2", "3"], "b": ["l", "l + 1"], **_MODELS}
_COUNTS = {"n": ["1", "2", "3", "4"], "s": ["0", "1", "2"], "l": ["1", "2", "3", "4"]}

USER = "u in integers and 1 <= u <= l"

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
        "shift[b, u]",
        r"\sigma_{$b}($u)",
        r"The next after \(u\), round a circle of \(b\) candidates.",
        equals="piecewise(u + 1 if u < b, 1 otherwise)",
    ),
    Quantity(
        "rival[j, l, b, u]",
        r"f_{$j}($u)",
        r"The candidate of user \(u\) in the \(j\)th false mapping of \(l\) users among \(b\) "
        "candidates. The list repeats without end.",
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
        "G_other[f(u), l, b, model, omega]",
        r"G($f)",
        r"The total score of those users, if each \(u\) is given the candidate \(f(u)\).",
        equals="score[piecewise(1 if v = f(u), 0 otherwise), l, l, b]",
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
        "P_shift[l, b, model]",
        r"p_{$l, $b}",
        r"The probability that one cycle (\(b = l\)) or one even path (\(b = l + 1\)) of \(l\) "
        "users scores as much as their true pairs.",
        equals="Pr[G_other[shift[b, u]] >= G_own[]]",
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
]

ENTRIES = [
    Entry(
        "one-term",
        "textbook",
        "one term of a sum",
        f"{_KNUTH}, Section 2.3",
        "sum(F(k), k, 1, n) >= F(j)",
        [
            "n in integers and j in integers and 1 <= j <= n",
            "forall k: k in integers and 1 <= k <= n implies F(k) >= 0",
        ],
        samples={"F": ["F0(k)^2"]},
    ),
    Entry(
        "sifting",
        "textbook",
        "the sum of an indicator",
        f"{_KNUTH}, Section 2.1",
        "sum(sum(piecewise(1 if v = f(u), 0 otherwise), v, 1, b), u, 1, l) = l",
        [
            "l in integers and b in integers and l >= 0",
            f"forall u: {USER} implies f(u) in integers and 1 <= f(u) <= b",
        ],
        samples={"f": ["u", "1", "b + 1 - u"]},
    ),
    Entry(
        "arrangements",
        "textbook",
        "the rule of product",
        "Stanley, Enumerative Combinatorics, volume 1, 2nd edition (2012), Sections 1.2 and 1.3",
        [
            "cycles[n, l] = piecewise(product(n - i, i, 0, l - 1)/l if l >= 2, 0 otherwise)",
            "paths[n, s, l] = s*product(n - i, i, 0, l - 1)",
        ],
        ["n in integers and s in integers and l in integers", "s >= 0", "1 <= l <= n"],
    ),
    Entry(
        "planted-edges",
        "model",
        "the independent normal edges of a planted matching",
        f"{_DAI}, Sections 2.1.2 and 2.2.2",
        "R[Theta(u, v)] = exp(sum(sum(K(Theta(u, v)), v, 1, b), u, 1, a))",
        [
            "model = planted[mu]",
            "a in integers and b in integers and a >= 0 and b >= 0",
            "forall u, v: defined(Theta(u, v))",
            "forall t: exp(K(t)) = integral(exp(t*(mu*w - mu^2/2) - w^2/2), w, -inf, inf)"
            "/sqrt(2*pi)",
        ],
        samples={"mu": ["1/8", "1/16"], "K": ["t -> t*(t - 1)*mu^2/2"]},
    ),
    Entry(
        "false-mappings",
        "model",
        "the false mappings, one by one",
        f"{_DAI}, Sections 2.3 and 3.1",
        [
            f"forall j, u: {USER} implies rival[j] in integers and 1 <= rival[j] <= b "
            "and rival[j] != u",
            f"forall j, u, w: {USER} and w in integers and 1 <= w < u "
            "implies rival[j] != rival[j, l, b, w]",
            "P_beaten[] <= sum(Pr[G_other[rival[j]] >= G_own[]], j, 1, b^l)",
            "P_beaten[] <= Pr[G_own[l, l] <= tau*l] "
            "+ sum(Pr[G_other[rival[j]] >= G_own[] >= tau*l], j, 1, b^l)",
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
            "E[d_ML[]] <= sum(l*cycles[n, l]*P_shift[l, l], l, 2, n) "
            "+ sum(l*paths[n, N - n, l]*P_shift[l, l + 1], l, 1, n)",
            "E[d_ML[]] <= d + sum(piecewise(l*binomial(n, l)*P_beaten[l, l + N - n] "
            "if l > d and l + N - n >= 2, 0 otherwise), l, 1, n)",
        ],
        [*MATCHED, "d >= 0"],
    ),
]
