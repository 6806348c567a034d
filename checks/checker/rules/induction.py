"""Induction over the integers."""

from ..checking import Facts, Sequent, rule
from ..exceptions import require
from ..language.substitution import replaced
from ..language.terms import Term, build
from .logic import need_all


@rule
def induction(facts: Facts, goal: Sequent, n: Term, start: Term) -> None:
    """From n and the start being whole with n >= start, the goal at the start, and the step.

    The step assumes that n is such a number and that the hypotheses hold at n + 1. It shows that
    they hold at n, and then that the claim at n gives the claim at n + 1.
    """
    require(n.op == "variable" and n not in start.free, "the start must not depend on the variable")
    span = (build("integer", n), n >= start)
    need_all(facts, goal, build("integer", start), *span)
    following = at_value(goal, n, n + 1).assuming(*span)
    need_all(facts, following, *goal.given)
    facts.need(at_value(goal, n, start), following.assuming(*goal.given, goal.claim))


def at_value(goal: Sequent, n: Term, value: Term) -> Sequent:
    *given, claim = (replaced(formula, {n: value}) for formula in (*goal.given, goal.claim))
    return Sequent(tuple(given), claim)
