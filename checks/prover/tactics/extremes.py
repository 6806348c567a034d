"""Comparisons of maxima, minima and absolute values, without a case for every order of the terms.

Where a maximum must be large it is enough that it bounds its arguments. Only where it must be small
is there a case for each argument that it may equal.
"""

from collections.abc import Iterator

from ...checker.checking import Sequent
from ...checker.language.terms import Term, build, equal
from ...checker.rules import logic
from ..reasoning import Reasoner
from .regions import is_elementary
from .structure import generalised

EXTREMES = ("max", "min", "abs")
FEWEST_VARIABLES = 4


def _options(node: Term) -> tuple[Term, ...]:
    return (node.args[0], -node.args[0]) if node.op == "abs" else node.args


def _in_the_way(value: Term, must_be_small: bool) -> Iterator[Term]:
    """The outermost maxima that must be small, and minima that must be large."""
    if value.op in EXTREMES and (value.op != "min") == must_be_small:
        yield value
    elif value.op in ("+", "neg", "max", "min", "*"):
        signs = sum(arg.op == "number" and arg.label < 0 for arg in value.args) * (value.op == "*")
        is_turned = value.op == "neg" or signs % 2 == 1
        for arg in value.args:
            yield from _in_the_way(arg, must_be_small != is_turned)


def by_extremes(goal: Sequent, reasoner: Reasoner) -> bool:
    claim = goal.claim
    is_apt = claim.op in ("<", "<=", ">", ">=") and len(claim.free) >= FEWEST_VARIABLES
    nodes = [node for node in dict.fromkeys(claim.walk()) if node.op in EXTREMES]
    if not is_apt or not nodes or not is_elementary(claim):
        return False
    small, large = claim.args[:: 1 if "<" in claim.op else -1]
    for node in (*_in_the_way(small, True), *_in_the_way(large, False)):
        return _by_cases(goal, node, reasoner)
    bounds = [
        build("<=" if node.op == "min" else ">=", node, option)
        for node in nodes
        for option in _options(node)
    ]
    return (
        claim not in bounds
        and all(_is_general(goal.about(bound), bound.args[0], reasoner) for bound in bounds)
        and generalised(goal.assuming(*bounds), reasoner, nodes)
        and reasoner.attempt(goal, logic.lemmas, formulas=bounds)
    )


def _by_cases(goal: Sequent, node: Term, reasoner: Reasoner) -> bool:
    options = build("or", *(equal(node, option) for option in _options(node)))
    return (
        all(
            reasoner.attempt(goal.assuming(case), logic.rewriting, old=node, new=case.args[1])
            for case in options.args
        )
        and _is_general(goal.about(options), node, reasoner)
        and reasoner.attempt(goal, logic.cases, options=options)
    )


def _is_general(fact: Sequent, node: Term, reasoner: Reasoner) -> bool:
    """Whether a fact about an extreme is proved, best with a variable for each argument."""
    parts = [arg for arg in node.args if arg.free and not arg.is_symbol]
    return generalised(fact, reasoner, parts) or reasoner.shows(fact)
