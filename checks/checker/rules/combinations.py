"""Joining facts about terms that the algebra cannot take apart, such as sums and integrals."""

from ..algebra.functions import Function, number
from ..checking import Facts, Sequent, rule
from ..exceptions import require
from ..language.substitution import alike, replaced
from ..language.terms import Term, build, equal
from .derivations import premises_for
from .logic import need_all
from .regions import Pointwise, Region


@rule
def substituting(facts: Facts, goal: Sequent, equations: list[Term]) -> None:
    """From equations old = new, and the goal with each new for its old, one after another.

    That goal is not needed if its claim is t = t, where t has come from the first old term.
    """
    require(all(equation.op == "=" for equation in equations), "equations are needed")
    need_all(facts, goal, *equations)
    after = substituted(goal, equations)
    has_a_value = goal.claim.op == "=" and goal.claim.args[0] == equations[0].args[0]
    if not (has_a_value and alike(*after.claim.args)):
        facts.need(after)


def substituted(goal: Sequent, equations: list[Term]) -> Sequent:
    formulas = [*goal.given, goal.claim]
    for old, new in (equation.args for equation in equations):
        formulas = [replaced(formula, {old: new}) for formula in formulas]
    return Sequent(tuple(formulas[:-1]), formulas[-1])


def larger_first(comparison: Term) -> tuple[Term, Term]:
    require(comparison.op in ("<", "<=", "=", ">=", ">"), "a comparison is needed")
    left, right = comparison.args
    return (right, left) if comparison.op in ("<", "<=") else (left, right)


@rule
def linear_combination(
    facts: Facts, goal: Sequent, parts: list[tuple[Term, Term]], rest: Term, logarithms: bool
) -> None:
    """A comparison whose gap has the normal form of w*g + ... + rest, for pairs of a weight w and a
    comparison with gap g. A gap is the larger side less the smaller, or that of their logarithms.

    From those comparisons, w >= 0 for each inequality, and rest >= 0. An equation needs equations
    and rest = 0. A strict claim needs rest > 0, or a strict comparison with w > 0.
    """
    premises = premises_for(facts, goal.given, goal.claim, parts, rest)
    translate = Pointwise(region := Region(premises))
    larger, smaller = map(translate, larger_first(goal.claim))
    if logarithms:
        larger, smaller = translate.log(larger), translate.log(smaller)
    total, is_equation, strict = translate(rest), goal.claim.op == "=", []
    for weight, formula in parts:
        above, below = map(translate, larger_first(formula))
        total += translate(weight) * (above - below)
        require(formula.op == "=" or not is_equation, "an inequality gives no equation")
        premises.need(formula)
        require(formula.op == "=" or region.shows(translate(weight)), "a weight may be negative")
        strict += [translate(weight)] if formula.op in ("<", ">") else []
    require(_same(translate, larger, smaller + total), "the gaps do not add up")
    if goal.claim.op in ("<", ">") and not any(region.shows(weight, True) for weight in strict):
        premises.need(rest > 0)
    elif translate(rest) != 0:
        premises.need(equal(rest, 0) if is_equation else build(">=", rest, 0))


def _same(translate: Pointwise, first: Function, second: Function) -> bool:
    """Whether their difference has the normal form 0, or else the logarithm of their quotient.

    That takes exp(a)*exp(b) for exp(a + b), even when a and b have different denominators.
    """
    if first - second == 0 or number(0) in (first, second):
        return first - second == 0
    ratio = first / second
    is_monomial = ratio.size == 2 and translate.region.sign(ratio.denominator) in (1, -1)
    return is_monomial and translate.log(ratio) == 0
