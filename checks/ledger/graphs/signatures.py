"""Lemmas 45 and 46 and Remark 2: the second stage of Algorithm 1, which compares signatures."""

from sympy import Expr, Rational, binomial, exp, expand_func, log, powsimp, symbols

from ....theory.graphs.edge_law import correlated_edges
from ....theory.graphs.signatures import (
    anchors_needed,
    signature_exponent,
    signature_failure,
    signature_generating_function,
    signature_votes,
)
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, by_theorem, holds, identity
from ...definitions.graph_enumeration import signature_margin
from .notation import LAW, POSITIVE_CORRELATION, eta, h, n, z

x = symbols("x", real=True)
a, b = symbols("a b", positive=True)

_VOTES = r"\(q_0 = p_{00}p_{1*} + p_{11}p_{0*}\) and \(q_1 = p_{10}p_{0*} + p_{01}p_{1*}\)"
_RHO = rf"\(\rho = \sqrt{{q_0}} - \sqrt{{q_1}}\), where {_VOTES}"


def _by_roots(form: Expr) -> Expr:
    """A form in the edge law, with a² for q0 and b² for q1."""
    return form.xreplace(dict(zip(signature_votes(LAW), (a**2, b**2), strict=True)))


@claim(
    "lemma-46",
    r"On \(h\) anchors, \(\gamma = \|\mathrm{sig}_a(v) - \mathrm{sig}_b(u)\| - "
    r"\|\mathrm{sig}_a(u) - \mathrm{sig}_b(u)\|\) has the generating function "
    rf"\((1 + q_0(z - 1) + q_1(1/z - 1))^h\), where {_VOTES}.",
    title="The generating function of a signature's margin",
    on_record="argued",
)
def margin_function() -> Evidence:
    def closed(count: Expr | int) -> Expr:
        return signature_generating_function(z, count, *LAW)

    def enumerated(count: int) -> Expr:
        return signature_margin(LAW, count, lambda gamma: z**gamma)

    return argument(
        identity(closed(0), enumerated(0), [z > 0]),
        by_theorem("Independence of pairs", "each further anchor multiplies the function."),
        identity(
            powsimp(closed(h + 1) / closed(h)),
            enumerated(1),
            [z > 0],
            because="The factor is the sum over the 16 states of an anchor's two pairs:",
        ),
        by_theorem("Induction", "the form holds for every h."),
        identity(closed(2), enumerated(2), [z > 0], because="It does for the 256 states of two:"),
    )


@claim(
    "lemma-45",
    r"On \(h\) anchors, \(u\) or \(v\) has a signature at least as near to the other's as to its "
    r"own with probability at most \(2\exp(-h\rho^2)\).",
    title="Two vertices are rarely confused",
    hypotheses=[POSITIVE_CORRELATION, _RHO],
    uses=["lemma-46"],
    on_record="argued",
)
def pair_confusion() -> Evidence:
    right, wrong = signature_votes(LAW)
    one_anchor = _by_roots(signature_generating_function(z, 1, *LAW)).subs(z, b / a)
    return argument(
        identity(right - wrong, 2 * LAW.covariance, because=r"\(q_0 > q_1\), since"),
        by_theorem(
            "Chernoff's bound",
            r"\(\Pr(\gamma \le 0) \le F(z)\) at \(z = \sqrt{q_1/q_0} < 1\), or in the limit if "
            r"\(q_1 = 0\).",
        ),
        identity(
            one_anchor,
            1 - _by_roots(signature_exponent(*LAW)),
            because=r"With \(q_0 = a^2\) and \(q_1 = b^2\), an anchor's factor is \(1 - \rho^2\):",
        ),
        holds(1 - x <= exp(-x)),
        by_theorem("Union bound", r"the same holds with \(u\) and \(v\) exchanged."),
    )


@claim(
    "lemma-45/needs-correlation",
    r"Lemma 45's bound fails for negatively correlated graphs: if each is the other's complement, "
    r"at density \(1/2\), two vertices are always confused on two anchors.",
    on_record="argued",
)
def confusion_of_complements() -> Evidence:
    law = correlated_edges(Rational(1, 2), -1)
    confused = signature_margin(law, 2, lambda gamma: int(gamma <= 0))
    return argument(
        identity(confused, 1, because="On two anchors, by enumeration:"),
        holds(signature_failure(2, 2, *law) < 1),
    )


@claim(
    "remark-2",
    r"Algorithm 2 aligns all \(n\) vertices with probability at least "
    r"\(1 - n(n - 1)\exp(-h\rho^2)\). That is at least \(1 - e^{-\eta}\) for "
    r"\(h \ge (2\log n + \eta)/\rho^2\), and so tends to 1 if \(\eta \to \infty\).",
    title="Signatures align a bipartite graph",
    hypotheses=[POSITIVE_CORRELATION, _RHO],
    uses=["lemma-45"],
    on_record="argued",
)
def bipartite_alignment() -> Evidence:
    exponent = _by_roots(signature_exponent(*LAW))
    failure = _by_roots(signature_failure(n, h, *LAW))
    enough = _by_roots(anchors_needed(n, eta, *LAW))
    return argument(
        by_theorem("Union bound", "if no two vertices are confused, every nearest one is right."),
        identity(failure, expand_func(binomial(n, 2)) * 2 * exp(-h * exponent)),
        identity(enough * exponent, 2 * log(n) + eta, [n >= 2, a > b]),
        identity(
            failure.subs(h, enough),
            (1 - 1 / n) * exp(-eta),
            [n >= 2, a > b],
            because=r"The bound falls with \(h\), and at the least \(h\) it is",
        ),
    )
