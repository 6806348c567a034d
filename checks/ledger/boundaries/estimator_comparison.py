"""Lemma 1 and Remark 1: how the errors of the three estimators compare on one instance."""

from itertools import product

from sympy import Expr, Gt, symbols

from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, by_theorem, for_each, holds
from ...definitions.small_matchings import (
    Scores,
    errors,
    likeliest_mappings,
    row_maxima,
    threshold_mistakes,
)

n, true, rival, tau = symbols("n true rival tau", real=True)

_COMPARISON = r"\(d(\hat M_{\mathrm{MR}}, M) \le 2\,d(\hat M_{\mathrm{TT}}, M)\)"


@claim(
    "lemma-1",
    rf"For any scores and any threshold, {_COMPARISON}.",
    title="Maximum row against threshold testing",
    hypotheses=["every user has a partner, as maximum row estimation presumes"],
    on_record="argued",
)
def row_errors_are_threshold_errors() -> Evidence:
    return argument(
        holds(
            rival >= tau,
            [rival >= true, true >= tau],
            because="In a misaligned row some rival scores at least as much as the true pair. So "
            "either the true pair fails the test, or it passes and the rival passes too.",
        ),
        by_theorem(
            "Definition of d",
            "a misaligned row counts 1, and its false negative or false positive counts 1/2.",
        ),
    )


@claim(
    "lemma-1/enumerated",
    rf"{_COMPARISON} on every small matrix, however ties are broken.",
    on_record="checked",
)
def row_errors_enumerated() -> Evidence:
    return for_each(
        product(product((-1, 0, 1), repeat=3), repeat=2),
        lambda scores: max(map(errors, row_maxima(scores))) <= threshold_mistakes(scores),
        scope="2 users and 3 candidates, each score below, at or above the threshold",
        name="scores",
    )


def _remark_scores(size: Expr | int) -> tuple[int, int, Expr | int, Expr | int]:
    """(G - τ)/ε of a true pair, of the next candidate, of the closing pair, and of the rest."""
    return 1, -1, 2 * size, -2 * size


@claim(
    "remark-1",
    r"For every threshold there are scores on which maximum likelihood misaligns all \(n\) users, "
    r"while \(d(\hat M_{\mathrm{MR}}, M) = 2\,d(\hat M_{\mathrm{TT}}, M) = 1\).",
    title="Maximum likelihood can lose on one instance",
    hypotheses=[r"\(n \ge 2\)"],
    on_record="argued",
)
def likelihood_can_lose() -> Evidence:
    own, following, closing, other = _remark_scores(n)
    shift = (n - 1) * following + closing
    return argument(
        holds(
            Gt(shift, n * own, evaluate=False),
            [n >= 2],
            because=r"Above the threshold, let true pairs score 1, each user's next candidate "
            r"\(-1\), the pair \((u_n, v_1)\) \(2n\), and all others \(-2n\). The cyclic shift "
            "beats the true mapping.",
        ),
        by_theorem(
            "Induction",
            "a user who takes the next candidate forces the next user to move, so every other "
            "mapping has a pair of the lowest score.",
        ),
        holds(
            Gt(shift, other + closing + (n - 2) * own, evaluate=False),
            [n >= 2],
            because="It loses to the shift.",
        ),
        holds(
            closing > own,
            [n >= 2],
            because=r"Only the true pairs and \((u_n, v_1)\) pass the test, and only that pair "
            "beats the true one of its row.",
        ),
    )


@claim(
    "remark-1/enumerated",
    r"On the scores of Remark 1 the three estimators make \(n\), 1 and 1/2 errors.",
    on_record="checked",
)
def remark_enumerated() -> Evidence:
    def as_stated(size: int) -> bool:
        own, following, closing, other = map(int, _remark_scores(size))
        by_offset = {0: own, 1: following, 1 - size: closing}
        scores: Scores = [[by_offset.get(v - u, other) for v in range(size)] for u in range(size)]
        return (
            [errors(mapping) for mapping in likeliest_mappings(scores)] == [size]
            and [errors(mapping) for mapping in row_maxima(scores)] == [1]
            and threshold_mistakes(scores) == 1
        )

    return for_each(range(2, 8), as_stated, scope="every mapping, for n = 2 to 7", name="n")
