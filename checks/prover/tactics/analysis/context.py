"""What the tactics of analysis share: hypotheses to prove things under, and sample points."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from flint import fmpq

from ....checker.checking import Sequent, Unshown
from ....checker.exceptions import Stuck, Unreadable, require
from ....checker.language.parsing import read_term
from ....checker.language.substitution import evidently_has_value, replaced
from ....checker.language.terms import (
    OPPOSITES,
    TRUE,
    Term,
    build,
    conjuncts,
    has_value,
    opened,
    symbol,
    term,
)
from ....checker.rules import logic
from ....checker.rules.combinations import substituting
from ....checker.rules.derivations import Premises, premises_for
from ....checker.rules.ranges import within
from ....checker.workspace import remembered
from ...budget import at_most
from ...notebook import entry
from ...reasoning import Reasoner
from .estimates import Point, truth
from .numerics import NoEstimate, NoValue
from .samples import few_points, is_numerical, is_plain, seems_true

Found = TypeVar("Found")

MOST_WORK = 1_500
# A guess may also fail on a shape that it did not expect, such as a missing power.
FAILURES = (Stuck, Unreadable, ArithmeticError, LookupError, ValueError)

RANGED = ("sum", "product", "integral")
ANALYTIC = (*RANGED, "limit", "derivative", "supremum", "infimum")
GAMMAS = ("factorial", "binomial", "Gamma", "loggamma")
ORDERS = ("O", "o", "~")
POWERS = ("^", "pow")


class Doubts(list[Term]):
    """Terms whose signs a guess took for granted. Cases may help once a guess has failed."""

    has_failed = False


@dataclass(frozen=True)
class Context:
    """A search under some hypotheses. Methods that return no truth value raise `Stuck` to fail."""

    reasoner: Reasoner
    given: tuple[Term, ...]
    outer: "Context | None" = None

    @property
    def doubts(self) -> "Doubts":
        return self.outer.doubts if self.outer else _doubts(self.given)

    def goal(self, claim: Term) -> Sequent:
        return Sequent(self.given, claim)

    def assuming(self, *formulas: Term) -> "Context":
        return Context(self.reasoner, conjuncts(*self.given, *formulas), self)

    def quick(self) -> "Context":
        return Context(self.reasoner.quick(), self.given, self.outer)

    def premises(self, *arguments: Any) -> Premises:
        return premises_for(self.reasoner, self.given, *arguments)

    def inside(self, whole: Term) -> "tuple[Term, Context]":
        """The variable that the rules give a range, and the context of their premises on it."""
        x = self.premises(whole).new_variable(whole.args[0])
        return x, self.assuming(*within(whole, x))

    def shows(self, claim: Term) -> bool:
        goal = self.goal(claim)
        return claim == TRUE or logic.is_given(claim, goal) or self.reasoner.shows(goal)

    def need(self, *claims: Term) -> None:
        for claim in claims:
            if not self.shows(claim):
                self._note_doubt(claim)
                raise Stuck("a premise is not shown")

    def has_value(self, value: Term) -> bool:
        return evidently_has_value(value, self.given) or self.shows(has_value(value))

    def attempt(self, claim: Term, rule: Callable[..., None], **arguments: Any) -> bool:
        return self.reasoner.attempt(self.goal(claim), rule, **arguments)

    def derive(self, rule: Any, **arguments: Any) -> Term:
        """The conclusion of a derivation, proved."""
        try:
            found = rule.__wrapped__(self.premises(*arguments.values()), **arguments)
        except Stuck as failure:
            self._note_doubt(failure.args[0].claim if isinstance(failure, Unshown) else TRUE)
            raise
        require(self.attempt(found, rule, **arguments), "the rule fails")
        return found

    def _note_doubt(self, claim: Term) -> None:
        self.doubts.has_failed = True
        if claim.op in OPPOSITES and claim.args[0] != claim.args[1]:
            self.doubts.insert(0, claim.args[0] - claim.args[1])

    def by_substituting(self, claim: Term, *equations: Term) -> bool:
        return self.attempt(claim, substituting, equations=list(equations))

    def with_lemmas(
        self, claim: Term, lemmas: Iterable[Term], finish: "Callable[[Context], bool] | None" = None
    ) -> bool:
        """Whether the claim follows from some lemmas, by `finish` or else by any tactic."""
        formulas = list(lemmas)
        richer = self.assuming(*formulas)
        if not (finish(richer) if finish else richer.shows(claim)):
            return False
        return self.attempt(claim, logic.lemmas, formulas=formulas)

    def by_schema(self, claim: Term, theorem: str, *values: Term) -> bool:
        """Whether the claim is a case of an elementary theorem, which is proved too."""
        return self.attempt(claim, logic.instance, theorem=read_term(theorem), values=list(values))

    def points(self, *terms: Term, count: int = 8) -> list[Point]:
        """Sample points with values for the terms' variables. The first one is generic."""
        symbols = frozenset().union(*(t.free for t in (*terms, *self.given)))
        return list(few_points(self.given, symbols, count))

    def is_plausible(self, claim: Term, count: int = 8) -> bool:
        """False if the claim fails, or has no value, at a sample point."""
        return not is_numerical(claim) or next(_failures(self.goal(claim), count), None) is None

    def is_plausible_pointwise(self, claim: Term) -> bool:
        """The same, with each value of an unknown function as a variable that hypotheses bound."""
        given = [*self.given, *self.instances(claim)]
        unknowns = outermost(build("and", claim, *given), ("apply", "quantity"))
        names = {value: symbol(f"value {place}") for place, value in enumerate(unknowns)}
        general = conjuncts(*(replaced(formula, names) for formula in given))
        return Context(self.reasoner, general).is_plausible(replaced(claim, names), 20)

    def instances(self, value: Term) -> Iterator[Term]:
        """The conclusions of "for all" hypotheses, where a term applies unknown functions."""
        places = (arg for t in outermost(value, ("apply", "quantity")) for arg in t.args)
        for place in dict.fromkeys(arg for arg in places if arg.sort == "v"):
            for theorem in (formula for formula in self.given if formula.op == "forall"):
                if [v.op for v in opened(theorem)[0]] == ["variable"]:
                    yield from conjuncts(logic.instantiated(theorem, [place])[1])


def _failures(goal: Sequent, count: int) -> Iterator[Point]:
    for point in few_points(goal.given, goal.free, count):
        answer = None
        try:
            with at_most(MOST_WORK):
                answer = [truth(goal.claim, point)]
        except NoValue:
            answer = [False]
        except NoEstimate:
            continue
        if answer is None:
            return
        if answer == [False]:
            yield point


class Screening(Reasoner):
    """A search that does not try to prove what is false at a sample point."""

    def shows(self, goal: Any) -> bool:
        is_new = isinstance(goal, Sequent) and entry(goal).reason is None
        if is_new and is_plain(goal.claim) and not outermost(goal.claim, GAMMAS):
            # Lemmas, and the hypothesis of an induction, would only slow this search.
            slow = [is_numerical(f) and outermost(f, (*GAMMAS, *ANALYTIC)) for f in goal.given]
            keep = [place for place, is_slow in enumerate(slow) if not is_slow]
            if len(keep) < len(goal.given):
                return self.attempt(goal, logic.weakening, keep=keep)
        return not (is_new and self.effort < 2 and seems_false(goal)) and super().shows(goal)


@remembered
def is_analytic(formula: Term) -> bool:
    """Whether it holds something that the elementary tactics know little or nothing of."""
    return any(
        part.op in (*ANALYTIC, *ORDERS, *GAMMAS, "lambertw")
        or (part.op in POWERS and part.args[1].free)
        for part in formula.walk()
    )


@remembered
def seems_false(goal: Sequent, count: int = 3) -> bool:
    """Whether a comparison fails at a sample point where all the hypotheses on it seem to hold."""
    claim = goal.claim
    if claim.op not in OPPOSITES or not is_numerical(claim) or outermost(claim, ("limit",)):
        return False
    others = [f for f in goal.given if not is_plain(f) and f.op != "forall"]
    others = [f for f in others if is_numerical(f) or f.free & claim.free]
    if not all(map(is_numerical, others)):
        return False
    failures = _failures(goal, 10 if is_plain(claim) else count)
    return any(all(seems_true(f, point) for f in others) for point in islice(failures, 1))


def context_of(goal: Sequent, reasoner: Reasoner) -> Context:
    return Context(Screening(**vars(reasoner)), goal.given)


@remembered
def _doubts(given: tuple[Term, ...]) -> Doubts:
    return Doubts()


@remembered
def _depths() -> Counter[str]:
    return Counter()


def is_within(kind: str) -> bool:
    return _depths()[kind] > 0


@contextmanager
def nested(kind: str, most: int) -> Iterator[None]:
    """Refuse to go more than so deep into a tactic whose premises come back to it."""
    depths = _depths()
    require(depths[kind] < most, "the search is too deep")
    depths[kind] += 1
    try:
        yield
    finally:
        depths[kind] -= 1


def first_of(methods: Iterable[Callable[..., Found | None]], *arguments: Any) -> Found:
    """The result of the first method that does not fail, by `Stuck`, None or False."""
    for method in methods:
        with suppress(*FAILURES):
            found = method(*arguments)
            if found is not None and found is not False:
                return found
    raise Stuck("no method applies")


def outermost(whole: Term, ops: Collection[str]) -> list[Term]:
    """The outermost subterms with such operations that no lambda encloses."""
    if whole.op in ops:
        return [whole]
    inner = (outermost(arg, ops) for arg in whole.args if arg.op != "lambda")
    return list(dict.fromkeys(part for group in inner for part in group))


def unbound_parts(whole: Term) -> Iterator[Term]:
    """All subterms that no lambda encloses, the outer first."""
    yield whole
    for arg in whole.args:
        yield from unbound_parts(arg) if arg.op != "lambda" else ()


def moved(value: Term, step: fmpq | int) -> Term:
    """A term plus a number, as one number where both are."""
    return term(value.label + step) if value.op == "number" else value + step if step else value


def size(whole: Term) -> int:
    return sum(1 for _ in whole.walk())


def function(x: Term, body: Term) -> Term:
    return build("lambda", x, body)


def with_ends(whole: Term, low: Term | None = None, high: Term | None = None) -> Term:
    return build(whole.op, whole.args[0], low or whole.args[1], high or whole.args[2])
