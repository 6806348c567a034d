"""Taking a sequent apart by its connectives, until what is left is elementary."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from ...checker.algebra.translation import OPERATIONS
from ...checker.checking import Sequent
from ...checker.language.substitution import alike, evidently_has_value, fresh, replaced
from ...checker.language.terms import (
    FALSE,
    OPPOSITES,
    Term,
    build,
    equal,
    for_all,
    in_order,
    symbol,
)
from ...checker.rules import logic
from ..reasoning import Reasoner
from .regions import is_elementary

MOST_COMPARED = 12


def directly(goal: Sequent, reasoner: Reasoner) -> bool:
    """The rules that leave no choice."""
    claim = goal.claim
    if reasoner.attempt(goal, logic.hypothesis):
        return True
    if claim.op in ("forall", "implies"):
        return reasoner.attempt(goal, logic.arbitrary)
    if claim.op == "and" and not (claim.free and is_elementary(claim)):
        return reasoner.attempt(goal, logic.each_part)
    return claim.op == "integer" and reasoner.quick().attempt(goal, logic.whole_number)


def by_options(goal: Sequent, reasoner: Reasoner) -> bool:
    """One side of a disjunction that is claimed, or each side of one that is given."""
    places = range(len(goal.claim.args)) if goal.claim.op == "or" else ()
    if any(reasoner.attempt(goal, logic.one_part, place=place) for place in places):
        return True
    given = (
        f for f in goal.given if f.op == "or" and not is_elementary(build("and", f, goal.claim))
    )
    options = next(given, None)
    return options is not None and reasoner.attempt(goal, logic.cases, options=options)


def by_contradiction(goal: Sequent, reasoner: Reasoner) -> bool:
    """Any claim follows from hypotheses that cannot all be true."""
    is_apt = reasoner.effort > 0 and len(goal.given) > 1 and goal.claim != FALSE
    return is_apt and reasoner.quick().attempt(goal, logic.cases, options=FALSE)


def relevant(goal: Sequent) -> list[int]:
    """The places of the elementary hypotheses that variables link to the claim."""
    linked, count = set(goal.free if goal.claim == FALSE else goal.claim.free), -1
    usable = [(place, f) for place, f in enumerate(goal.given) if is_elementary(f)]
    while count < len(linked):
        count = len(linked)
        linked.update(*(f.free for _, f in usable if f.free & linked))
    return [place for place, f in usable if f.free & linked]


def with_fewer_hypotheses(goal: Sequent, reasoner: Reasoner) -> bool:
    """An elementary claim with the hypotheses on its own variables, and then the linked ones."""
    if not is_elementary(goal.claim):
        return False
    linked = relevant(goal)
    own = [place for place in linked if goal.given[place].free <= goal.claim.free]
    return any(
        len(keep) < len(goal.given) and attempter.attempt(goal, logic.weakening, keep=keep)
        for keep, attempter in ((own, reasoner.quick()), (linked, reasoner))
    )


def opaque_terms(whole: Term) -> Iterator[Term]:
    """The outermost terms that have no normal form, such as sums and named quantities."""
    if is_elementary(whole) or whole.op == "lambda":
        return
    if whole.sort == "v" and whole.op != "piecewise" and whole.op not in OPERATIONS:
        yield whole
    else:
        for arg in whole.args:
            yield from opaque_terms(arg)


def _is_arithmetic(formula: Term) -> bool:
    if formula.op in ("and", "or"):
        return all(map(_is_arithmetic, formula.args))
    return formula.op in OPPOSITES or formula.op == "integer"


def by_congruence(goal: Sequent, reasoner: Reasoner) -> bool:
    """Make two opaque terms one, if their arguments are equal."""
    if not _is_arithmetic(goal.claim):
        return False
    formulas = [goal.claim, *filter(_is_arithmetic, goal.given)]
    terms = list(dict.fromkeys(t for formula in formulas for t in opaque_terms(formula)))
    for first, second in combinations(terms[:MOST_COMPARED], 2):
        if (first.op, first.label) != (second.op, second.label):
            continue
        for old, new in ((first, second), (second, first)):
            same = goal.about(equal(old, new))
            if evidently_has_value(new, goal.given) and old not in new.walk():
                if _may_agree(old, new) and reasoner.quick().attempt(same, logic.congruence):
                    return reasoner.attempt(goal, logic.rewriting, old=old, new=new)
                break
    return False


def _may_agree(first: Term, second: Term) -> bool:
    """Whether they differ only in values, or within values that have the same operation."""
    pairs = zip(first.args, second.args, strict=False)
    return all(alike(a, b) or a.sort == b.sort == "v" for a, b in pairs)


def by_abstraction(goal: Sequent, reasoner: Reasoner) -> bool:
    """Prove the sequent with a new variable for each opaque term."""
    if not _is_arithmetic(goal.claim):
        return False
    known = (t for formula in filter(_is_arithmetic, goal.given) for t in opaque_terms(formula))
    valued = [t for t in known if evidently_has_value(t, goal.given)]
    return generalised(goal, reasoner, [*opaque_terms(goal.claim), *valued])


def generalised(goal: Sequent, reasoner: Reasoner, terms: Iterable[Term]) -> bool:
    """Whether the sequent is proved with a new variable for each term, and a value for each."""
    images: dict[Term, Term] = {}
    for value in dict.fromkeys(terms):
        images[value] = fresh(symbol(f"u{len(images) + 1}"), goal.free)
    general = Sequent(
        tuple(replaced(formula, images) for formula in goal.given), replaced(goal.claim, images)
    )
    if not images or not is_elementary(general.claim):
        return False
    given = tuple(general.given[place] for place in relevant(general))
    symbols = in_order(Sequent(given, general.claim).free)
    originals = {new: old for old, new in images.items()}
    if not originals.keys() & set(symbols):
        return False
    theorem = for_all(symbols, given, general.claim)
    values = [originals.get(v, v) for v in symbols]
    return reasoner.attempt(goal, logic.instance, theorem=theorem, values=values)
