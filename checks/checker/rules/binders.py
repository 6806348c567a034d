"""Rules for the functions and events that named quantities take as arguments, and for chains."""

from itertools import pairwise, permutations

from ..checking import Facts, Sequent, rule
from ..exceptions import require
from ..language.substitution import alike, at, fresh, replaced
from ..language.terms import Term, build, equal, has_value, term
from .logic import need_all


@rule
def same_function(facts: Facts, goal: Sequent, old: Term, new: Term) -> None:
    """From the goal with one lambda in place of another, and the two being the same function.

    That is, at arbitrary arguments, where either has a value they are equal, or where either is
    true the other is.
    """
    require(old.op == "lambda" and old.sort == new.sort, "these are not two functions of one sort")
    facts.need(*pointwise(goal, old, new))
    *given, claim = (replaced(formula, {old: new}) for formula in (*goal.given, goal.claim))
    facts.need(Sequent(tuple(given), claim))


def pointwise(goal: Sequent, old: Term, new: Term) -> list[Sequent]:
    points: list[Term] = []
    for v in old.args[:-1]:
        points.append(fresh(v, {*goal.free, *old.free, *new.free, *points}))
    pairs = [] if alike(old, new) else permutations([at(old, *points), at(new, *points)])
    if old.sort == "T":
        return [goal.assuming(first).about(second) for first, second in pairs]
    return [goal.assuming(has_value(first)).about(equal(first, second)) for first, second in pairs]


@rule
def indicators(facts: Facts, goal: Sequent) -> None:
    """From the goal with p in place of each piecewise(1 if p) = 1."""
    facts.need(Sequent(tuple(map(as_events, goal.given)), as_events(goal.claim)))


def as_events(whole: Term) -> Term:
    args = tuple(map(as_events, whole.args))
    is_tested = whole.op == "=" and args[0].op == "piecewise" and args[1] == term(1)
    if is_tested and args[0].args[:-1] == (term(1),):
        return args[0].args[1]
    return Term(whole.op, args, whole.label)


@rule
def transitivity(facts: Facts, goal: Sequent, links: list[Term]) -> None:
    """A relation between the ends of a chain, from its links, which all point one way."""
    require(alike(goal.claim, joined(links)), "the claim does not join the ends of the chain")
    need_all(facts, goal, *links)


def joined(links: list[Term]) -> Term:
    signs = {link.op for link in links} - {"="}
    require(signs <= {"<", "<="} or signs <= {">", ">="}, "the links do not point one way")
    for link, following in pairwise(links):
        require(alike(link.args[1], following.args[0]), "two links do not meet")
    return build(min(signs, key=len, default="="), links[0].args[0], links[-1].args[1])
