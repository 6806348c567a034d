"""A proof with its text read as terms. The checker's steps and the printed proof come from it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ....theory.core.exceptions import InputError, unknown_name
from ...checker.certificates import Premise
from ...checker.checking import Sequent
from ...checker.exceptions import Stuck
from ...checker.language.printing import typed
from ...checker.language.substitution import replaced
from ...checker.language.terms import OPPOSITES, Term, build, in_order, opened, symbol
from ...checker.rules.binders import joined
from ...checker.rules.induction import at_value
from ...checker.rules.logic import introduced
from ..statements.statement import closure, flattened
from ..statements.vocabulary import Phrase, Vocabulary
from . import steps


@dataclass(frozen=True)
class Citation:
    """A theorem given as a reason. `premise` is None for a hypothesis or an earlier fact.

    `values` are those that the proof gives for its variables, and `namesakes` are what the same
    names mean at this place in the proof.
    """

    name: str
    formula: Term
    premise: Premise | None
    values: Mapping[Term, Term] = field(default_factory=dict)
    shown_values: Mapping[Term, Term] = field(default_factory=dict)
    namesakes: Mapping[Term, Term] = field(default_factory=dict)
    is_optional: bool = False


class Granted(NamedTuple):
    """A goal that is taken on the strength of words or a citation, as the tester reads it."""

    text: str
    premise: Premise
    meant: Sequent


class Definition(NamedTuple):
    name: str
    shown: Term


class Fact(NamedTuple):
    """A formula with its proof. As a case, the formula is assumed and the proof is the goal's."""

    shown: Term
    formula: Term
    proof: "Outline"


class Chain(NamedTuple):
    links: tuple[Fact, ...]


class Cases(NamedTuple):
    options: tuple[Fact, ...]


class Induction(NamedTuple):
    variable: Term
    start: Term
    base: "Outline"
    step: "Outline"


@dataclass(frozen=True)
class Outline:
    """Steps, then reasons, and then an ending, unless the prover is to draw the conclusion."""

    goal: Sequent
    steps: tuple[Definition | Fact | Chain, ...] = ()
    citations: tuple[Citation, ...] = ()
    ending: Cases | Induction | Granted | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.steps or self.citations or self.ending)

    def walk(self) -> "Iterator[Outline]":
        """This proof and all the proofs within it."""
        yield self
        for part in (*self.steps, self.ending):
            match part:
                case Fact(_, _, proof):
                    yield from proof.walk()
                case Chain(facts) | Cases(facts):
                    yield from (inner for fact in facts for inner in fact.proof.walk())
                case Induction(_, _, base, step):
                    yield from (*base.walk(), *step.walk())

    def without_unused(self, applied: Collection[Term]) -> "Outline":
        """Without the theorems that were only offered for the conclusion, and did not apply."""
        kept = (c for c in self.citations if c.formula in applied or not c.is_optional)
        return replace(self, citations=tuple(kept))

    @property
    def granted(self) -> list[Granted]:
        return [part.ending for part in self.walk() if isinstance(part.ending, Granted)]

    @property
    def premises(self) -> tuple[Premise, ...]:
        cited = (c.premise for part in self.walk() for c in part.citations if c.premise)
        return tuple(dict.fromkeys([*cited, *(granted.premise for granted in self.granted)]))


@dataclass(frozen=True)
class Reader:
    """Reads the steps of a proof. `theorems` gives the premises that a name stands for, and
    `point` the values of the variables, in a refutation.
    """

    vocabulary: Vocabulary
    theorems: Callable[[str], list[Premise]]
    point: Mapping[Term, Term] = field(default_factory=dict)

    def outline(self, goal: Sequent, proof: Any) -> Outline:
        """The goal has its quantities as they were named, and only assumptions as hypotheses."""
        items = list(flattened(proof))
        inner = opened_goal(goal) if items else goal
        reader, found, citations, endings, excuses = self, [], [], [], []
        for item in items:
            match item:
                case steps.Let(definitions):
                    before = reader.vocabulary.definitions
                    reader = replace(reader, vocabulary=reader.vocabulary.with_names(definitions))
                    now = reader.vocabulary.definitions.items()
                    found += [Definition(n, d.shown) for n, d in now if before.get(n) is not d]
                case steps.Have(fact, own):
                    found.append(reader.fact(inner, reader.formula(fact), own))
                case steps.Chain():
                    found.append(reader.chain(inner, item))
                case steps.Cases() | steps.Induction():
                    endings.append(reader.ending(inner, item))
                case steps.Words():
                    excuses.append(item)
                case str(source) | steps.By(source):
                    cited = reader.citations(source, getattr(item, "values", {}))
                    citations += cited
                    if not cited:
                        excuses.append(steps.Words(f"This follows from {source}.", source))
                case _ if getattr(item, "verdict", None) == "cited":
                    excuses.append(steps.Words(item.steps[0].text, kind="cited"))
                case _:
                    raise InputError(f"{item!r} is neither a step nor a reason.")
        if excuses:
            endings.append(self.granted(inner, excuses))
        if endings[1:]:
            raise InputError("A proof ends in only one of cases, an induction and words.")
        return Outline(goal, tuple(found), tuple(citations), *endings)

    def phrase(self, source: Any) -> Phrase:
        shown, meant = self.vocabulary.read(source)
        return Phrase(shown, replaced(meant, self.point))

    def formula(self, source: Any) -> Phrase:
        found = self.phrase(source)
        if found.meant.sort != "t":
            raise InputError(f"{typed(found.shown)} is no relation.")
        return found

    def fact(self, goal: Sequent, formula: Phrase, proof: Any) -> Fact:
        exact = self.vocabulary.unfolded(formula.meant)
        return Fact(formula.shown, exact, self.outline(goal.about(formula.meant), proof))

    def chain(self, goal: Sequent, chain: steps.Chain) -> Chain:
        left, links = self.phrase(chain.start), []
        for link in chain.links:
            text = link.fact.strip()
            sign = max((s for s in OPPOSITES if text.startswith(s)), key=len, default=None)
            if sign is None:
                raise InputError(f"A link starts with a sign such as <=, unlike {text!r}.")
            right = self.phrase(text.removeprefix(sign))
            relation = Phrase(*(build(sign, *sides) for sides in zip(left, right, strict=True)))
            links.append(self.fact(goal, relation, link.proof))
            left = right
        try:
            joined([link.formula for link in links])
        except (Stuck, IndexError):
            raise InputError(
                f"The chain from {chain.start!r} needs links that point one way."
            ) from None
        return Chain(tuple(links))

    def ending(self, goal: Sequent, item: steps.Cases | steps.Induction) -> Cases | Induction:
        unfolded = self.vocabulary.unfolded
        if isinstance(item, steps.Cases):
            options = ((self.formula(option.fact), option.proof) for option in item.options)
            return Cases(
                tuple(
                    Fact(shown, unfolded(meant), self.outline(goal.assuming(meant), proof))
                    for (shown, meant), proof in options
                )
            )
        n, start = symbol(item.variable), self.phrase(item.start).meant
        base, step = inductive_goals(goal, n, start)
        return Induction(
            n, unfolded(start), self.outline(base, item.base), self.outline(step, item.step)
        )

    def granted(self, goal: Sequent, excuses: list[steps.Words]) -> Granted:
        text = " ".join(excuse.text for excuse in excuses)
        name = "; ".join(excuse.name or excuse.text for excuse in excuses)
        kind = "cited" if any(excuse.kind == "cited" for excuse in excuses) else "words"
        unfolded = self.vocabulary.unfolded
        exact = Sequent(tuple(map(unfolded, goal.given)), unfolded(goal.claim))
        return Granted(text, Premise(name, kind, closure(exact)), goal)

    def citations(self, source: str, values: Mapping[str, Any]) -> list[Citation]:
        """One for each statement that the name stands for, such as the parts of a conjunction."""
        if steps.is_local(source):
            formula = self.vocabulary.unfolded(self.formula(source).meant)
            found = [Citation("", formula, None)]
        else:
            premises = self.theorems(source)
            found = [
                Citation(source, p.formula, p, is_optional=len(premises) > 1) for p in premises
            ]
        names = {v.label for citation in found for v in opened(citation.formula)[0]}
        if found and (unknown := values.keys() - names):
            raise unknown_name(f"variable of {source} named", min(unknown), names)
        return [self.with_values(citation, values) for citation in found]

    def with_values(self, citation: Citation, values: Mapping[str, Any]) -> Citation:
        exact, shown, namesakes = {}, {}, {}
        for v in opened(citation.formula)[0]:
            if v.label in values:
                given = self.phrase(values[v.label])
                shown[v], meant = (as_value(v, part, citation.formula) for part in given)
                exact[v] = self.vocabulary.unfolded(meant)
            elif v.label in self.vocabulary.definitions or v in self.point:
                meant = self.phrase(f"`{v.label}`").meant if v not in self.point else self.point[v]
                namesakes[v] = self.vocabulary.unfolded(as_value(v, meant, citation.formula))
        return replace(citation, values=exact, shown_values=shown, namesakes=namesakes)


def as_value(variable: Term, given: Term, formula: Term) -> Term:
    """For a function variable, a lambda in the variables that the formula applies it to.

    An event becomes the function that is 1 where it happens.
    """
    if variable.op == "variable" or given.sort in "fV":
        return given
    uses = (part.args[1:] for part in formula.walk() if part.args[:1] == (variable,))
    plain = (u for u in uses if all(p.op == "variable" for p in u) and len(set(u)) == len(u))
    if (bound := next(plain, None)) is None:
        raise InputError(f"Give {variable.label} as a function, such as 'x -> x^2'.")
    return build("lambda", *bound, build("piecewise", 1, given) if given.sort == "t" else given)


def opened_goal(goal: Sequent) -> Sequent:
    """The goal with its "for all" variables arbitrary, and the left of its "implies" assumed."""
    while goal.claim.op in ("forall", "implies"):
        if clashes := goal.free & set(opened(goal.claim)[0]):
            name = in_order(clashes)[0].label
            raise InputError(f"{name} is already in use: give 'forall {name}' another letter.")
        goal = introduced(goal)
    return goal


def inductive_goals(goal: Sequent, n: Term, start: Term) -> tuple[Sequent, Sequent]:
    """The base and the step, as the checker's rule of induction asks for them."""
    following = at_value(goal, n, n + 1).assuming(build("integer", n), n >= start)
    return at_value(goal, n, start), following.assuming(*goal.given, goal.claim)
