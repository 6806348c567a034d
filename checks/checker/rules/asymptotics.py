"""Limits, O, o and ~, for each value of the other variables.

They speak of the points x, other than a, that meet the condition and at which the functions have
values. There must be such points as near to a as one likes. Then f = g + O(h) says that
|f - g| <= C|h| at all those that are near enough, for some C, and f = g + o(h) says so for every
C > 0. f ~ g is f = g + o(g). The limit of f is the real number L with f = L + o(1), if any.
"""

from collections.abc import Iterator

from ..algebra.expansions import Expansion, TooShort
from ..algebra.functions import Function
from ..algebra.translation import Undefined
from ..checking import Facts, Sequent, rule
from ..exceptions import require
from ..language.substitution import at
from ..language.terms import Term, build, conjuncts, term
from .derivations import Premises, premises_for
from .regions import Beside

# A function of the moving variable, and two that it lies between.
Estimate = tuple[Term, Term, Term]


def sides(
    premises: Premises, whole: Term, near: Term, estimates: list[Estimate], slowly: bool
) -> Iterator[tuple[Beside, list[Function]]]:
    """The functions of a limit, O, o or ~, on each side of its point from which it is approached.

    On such a side `near` must hold close to the point, and with the condition give the estimates.
    """
    *functions, point, condition = whole.args
    x = premises.new_variable(condition)
    for side in {"inf": [-1], "-inf": [1]}.get(point.op, [1, -1]):
        beside = [] if point.sort == "i" else [build(">" if side > 0 else "<", x, point)]
        translate = Beside(premises, x, build("and", at(condition, x), *beside))
        translate.go_to(point, side, slowly)
        # There are integers as far out as one likes.
        others = (c for c in conjuncts(at(condition, x)) if beside or c != build("integer", x))
        if not translate.holds(build("and", *others)):
            continue
        require(translate.holds(at(near, x)), "the estimates do not reach the point")
        for estimate in estimates:
            value, low, high = (at(function, x) for function in estimate)
            translate.there.on(x, at(near, x)).need(low <= value, value <= high)
            width = translate(high) - translate(low)
            translate.given[value] = translate(low) + translate.region.error(width)
        try:
            yield translate, [translate(at(function, x)) for function in functions]
        except Undefined:
            continue


@rule
def expansion(
    facts: Facts, goal: Sequent, near: Term, estimates: list[Estimate], slowly: bool
) -> None:
    """An O, o or ~, its negation, or that a limit equals a term: from the leading terms.

    The premises are the signs that the expansions need, and that each estimate holds where `near`
    and the condition do. `slowly` expands in log x, so that log log x can be written.
    """
    premises = premises_for(facts, goal.given, goal.claim, near, estimates)
    denied = goal.claim.op == "not"
    whole = goal.claim.args[0] if goal.claim.op in ("not", "=") else goal.claim
    require(whole.op in (("limit",) if goal.claim.op == "=" else ("O", "o", "~")), "it is no order")
    # The quotient of f - g by h must grow no faster than a constant, or must decay.
    most, answers = 0 if whole.op == "O" else -1, []

    def is_within(found: Expansion) -> bool:
        trend = found.germs.trend
        if all(trend(rate) <= most for rate, _ in found.envelope()):
            return True
        found = found.trimmed()
        if not found.terms and found.rests:
            raise TooShort("the leading term was not found")
        if all(trend(rate) <= most for rate, _ in found.envelope()):
            return True
        return not found.direction()

    for translate, (f, *others) in sides(premises, whole, near, estimates, slowly):
        if whole.op == "limit":
            others = [translate(goal.claim.args[1]), translate(term(1))]
        error = f - others[0]
        ratio = error if error == 0 else translate.divide(error, others[-1])
        answers.append(translate.region.expanded(ratio, is_within))
    require(answers, "there are no points to approach through")
    require(all(answers) != denied, "the leading terms say otherwise")


@rule
def constant_and_range(facts: Facts, goal: Sequent, constant: Term, near: Term) -> None:
    """f = g + O(h), from |f - g| <= C|h| wherever the condition and `near` hold.

    `near` must hold close to the point, and C is a number.
    """
    require(goal.claim.op == "O" and constant.op == "number", "it is no O with a constant")
    premises = premises_for(facts, goal.given, goal.claim, near)
    *functions, point, condition = goal.claim.args
    approached = build("limit", build("lambda", near.args[0], 0), point, condition)
    require(list(sides(premises, approached, near, [], False)), "there are no points to approach")
    x = premises.new_variable(condition)
    f, g, h = (at(function, x) for function in functions)
    there = premises.on(x, at(condition, x), at(near, x))
    there = there.on(x, build("!=", x, point)) if point.sort == "v" else there
    there.need(build("abs", f - g) <= constant * build("abs", h))
