"""Rules for connectives, quantifiers and equality."""

from ..checking import Facts, Sequent, rule
from ..exceptions import require
from ..language.substitution import alike, at, evidently_has_value, fresh, replaced
from ..language.terms import Term, equal, has_value, negation, opened


def is_given(formula: Term, goal: Sequent) -> bool:
    return any(alike(formula, known) for known in goal.given)


def need_all(facts: Facts, goal: Sequent, *formulas: Term) -> None:
    """State premises that have the goal's hypotheses."""
    facts.need(*(goal.about(formula) for formula in formulas if not is_given(formula, goal)))


def need_values(facts: Facts, goal: Sequent, *values: Term) -> None:
    """State as premises that some terms have values."""
    doubtful = (v for v in values if v.sort == "v" and not evidently_has_value(v, goal.given))
    need_all(facts, goal, *map(has_value, doubtful))


@rule
def hypothesis(facts: Facts, goal: Sequent) -> None:
    """No premise: the claim is given, or is t = t for a term that evidently has a value."""
    claim = goal.claim
    is_reflexive = claim.op in ("=", "<=", ">=") and alike(*claim.args)
    require(
        is_given(claim, goal) or (is_reflexive and evidently_has_value(claim.args[0], goal.given)),
        "the claim is not among the hypotheses",
    )


@rule
def weakening(facts: Facts, goal: Sequent, keep: list[int]) -> None:
    """From the claim under only some of the hypotheses."""
    facts.need(Sequent(tuple(goal.given[place] for place in keep), goal.claim))


@rule
def lemmas(facts: Facts, goal: Sequent, formulas: list[Term]) -> None:
    """From each formula under the goal's hypotheses, and the claim with them as further ones."""
    need_all(facts, goal, *formulas)
    facts.need(goal.assuming(*formulas))


@rule
def each_part(facts: Facts, goal: Sequent) -> None:
    """A and B, from A and from B."""
    require(goal.claim.op == "and", "the claim is no conjunction")
    need_all(facts, goal, *goal.claim.args)


@rule
def one_part(facts: Facts, goal: Sequent, place: int) -> None:
    """A or B, from one of them."""
    require(goal.claim.op == "or", "the claim is no disjunction")
    need_all(facts, goal, goal.claim.args[place])


@rule
def cases(facts: Facts, goal: Sequent, options: Term) -> None:
    """From A or B, the claim under A, and the claim under B."""
    require(options.op == "or", "the cases are no disjunction")
    need_all(facts, goal, options)
    others = tuple(formula for formula in goal.given if formula != options)
    facts.need(*(Sequent((*others, option), goal.claim) for option in options.args))


@rule
def arbitrary(facts: Facts, goal: Sequent) -> None:
    """For all x, H implies C: from C under H, for an x that no hypothesis speaks of."""
    require(goal.claim.op in ("forall", "implies"), "the claim has nothing to introduce")
    facts.need(introduced(goal))


def introduced(goal: Sequent) -> Sequent:
    symbols: list[Term] = []
    for v in opened(goal.claim)[0]:
        symbols.append(fresh(v, {*goal.free, *symbols}))
    given, conclusion = instantiated(goal.claim, symbols)
    return Sequent((*goal.given, *given), conclusion)


def instantiated(theorem: Term, values: list[Term]) -> tuple[tuple[Term, ...], Term]:
    """The hypotheses and conclusion of "for all x, H implies C", with values for the x."""
    body = at(theorem.args[0], *values) if theorem.op == "forall" else theorem
    return opened(body)[1:] if body.op == "implies" else ((), body)


@rule
def instance(facts: Facts, goal: Sequent, theorem: Term, values: list[Term]) -> None:
    """From "for all x, H implies C", a value t for x, H at t, and the claim under C at t.

    A theorem with no free variable is given, or else is shown with no hypotheses.
    """
    if not is_given(theorem, goal):
        facts.need(Sequent(goal.given if theorem.free else (), theorem))
    given, conclusion = instantiated(theorem, values)
    need_all(facts, goal, *given)
    need_values(facts, goal.assuming(*given), *values)
    if not alike(conclusion, goal.claim):
        facts.need(goal.assuming(conclusion))


@rule
def counterexample(facts: Facts, goal: Sequent, values: list[Term]) -> None:
    """Not "for all x, H implies C": from a value t for x, H at t, and the opposite of C at t."""
    require(goal.claim.op == "not", "the claim is no negation")
    given, conclusion = instantiated(goal.claim.args[0], values)
    need_values(facts, goal, *values)
    need_all(facts, goal, *given, negation(conclusion))


@rule
def rewriting(facts: Facts, goal: Sequent, old: Term, new: Term) -> None:
    """From old = new, and the goal with new for old in its claim and its hypotheses."""
    need_all(facts, goal, equal(old, new))
    facts.need(rewritten(goal, old, new))


def rewritten(goal: Sequent, old: Term, new: Term) -> Sequent:
    *given, claim = (replaced(formula, {old: new}) for formula in (*goal.given, goal.claim))
    # What the equation showed, that the new term has a value, stays known.
    kept = () if evidently_has_value(new, given) else (has_value(new),)
    return Sequent((*given, *kept), claim)


@rule
def congruence(facts: Facts, goal: Sequent) -> None:
    """F(a) = F(b), from a value for F(b), and a = b for each pair of arguments that differ."""
    require(goal.claim.op == "=", "the claim is no equation")
    left, right = goal.claim.args
    require((left.op, left.label) == (right.op, right.label), "the operations differ")
    pairs = zip(left.args, right.args, strict=True)
    need_all(facts, goal, *(equal(a, b) for a, b in pairs if not alike(a, b)))
    need_values(facts, goal, right)


@rule
def whole_number(facts: Facts, goal: Sequent) -> None:
    """A floor or ceiling is an integer, from its having a value. So is a sum, product, negative,
    extreme or absolute value of integers, or an integer's power with a positive whole exponent.
    """
    require(goal.claim.op == "integer", "the claim is not that a number is whole")
    (value,) = goal.claim.args
    if value.op in ("floor", "ceil"):
        return need_values(facts, goal, *value.args)
    require(value.op in ("+", "*", "neg", "min", "max", "abs", "^"), "it need not be whole")
    need_all(facts, goal, *(Term("integer", (part,)) for part in value.args))
    if value.op == "^":
        need_all(facts, goal, value.args[1] >= 0)
        need_values(facts, goal, value)
