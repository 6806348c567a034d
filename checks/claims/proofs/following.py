"""Following an outline: the tactic that turns it into the checker's steps."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ...checker.checking import Sequent
from ...checker.language.printing import typed
from ...checker.language.substitution import alike, evidently_has_value, replaced
from ...checker.language.terms import Term, conjuncts, has_value, opened
from ...checker.rules import logic
from ...checker.rules.binders import joined, transitivity
from ...checker.rules.induction import induction
from ...prover.reasoning import Reasoner
from .matching import Values, guesses, opaque_parts
from .outline import Cases, Chain, Citation, Fact, Granted, Induction, Outline, inductive_goals
from .tactics import definitions_for, equipped, has_range, restricted, with_values_noted

Rest = Callable[[Sequent], bool]

SHORT_HYPOTHESIS = 7
"""The most parts of a hypothesis such as 0 <= t. Longer ones slow the search, so they wait."""


@dataclass
class Obstacle:
    """The step that was being tried, what of it was wanted, and the hypotheses at hand."""

    step: Outline
    wanted: str
    goal: Sequent | None = None


class Follower:
    """A tactic for the goal of one outline. After a failure, `obstacle` says where it stopped.

    A rule is attempted only after its premises are shown, so each method here takes `rest`: what
    is still to be done once its own formula is among the hypotheses.
    """

    reasoner: Reasoner

    def __init__(
        self, outline: Outline, conditions: Sequence[Term] = (), opposite: Term | None = None
    ) -> None:
        """For a refutation, the outline proves `opposite`, and the `conditions` need no reasons."""
        self.outline, self.conditions, self.opposite = outline, conditions, opposite
        # These are kept from the search. A premise with nothing to instantiate is its own fact.
        facts = {g.premise.formula for g in outline.granted if not (g.meant.free or g.meant.given)}
        general = {p.formula for p in outline.premises if p.formula.op in ("forall", "implies")}
        self.premises = general - facts
        self.applied: set[Term] = set()
        self.obstacle = Obstacle(outline, "it")
        # Other links, and hypotheses that were met: known for a rule's sake, and seldom of use.
        self.incidental: set[Term] = set()
        self.has_finished = False

    def __call__(self, goal: Sequent, reasoner: Reasoner) -> bool:
        self.reasoner = equipped(reasoner)
        if self.opposite is None:
            self.has_finished = self.follow(goal, self.outline)
        else:
            self.has_finished = self.refute(goal, self.opposite)
        return self.has_finished

    def refute(self, goal: Sequent, opposite: Term) -> bool:
        wanted = "that the point meets the hypotheses"

        reasons = replace(self.outline, steps=())

        def last(known: Sequent) -> bool:
            return self.follow(known.about(opposite), reasons) and self.knowing(
                known, [opposite], lambda ready: self.leaf(ready, self.outline, wanted)
            )

        # A condition that the prover cannot show alone may be among the proof's facts.
        plain = [c for c in self.conditions if self.leaf(goal.about(c), self.outline, wanted)]
        return self.knowing(goal, plain, lambda known: self.after(known, self.outline.steps, last))

    def knowing(self, goal: Sequent, formulas: Sequence[Term], rest: Rest) -> bool:
        """Go on with formulas that have been shown."""
        if goal.assuming(*formulas) == goal:
            return rest(goal)
        attempt = self.reasoner.attempt
        return rest(goal.assuming(*formulas)) and attempt(goal, logic.lemmas, formulas=formulas)

    def follow(self, goal: Sequent, outline: Outline) -> bool:
        if not outline.is_empty and goal.claim.op in ("forall", "implies"):
            is_shown = self.follow(logic.introduced(goal), outline)
            return is_shown and self.reasoner.attempt(goal, logic.arbitrary)
        return self.after(
            goal, outline.steps, lambda known: self.citing(known, outline, outline.citations, ())
        )

    def after(self, goal: Sequent, steps: Sequence[object], last: Rest) -> bool:
        """Establish the fact of each step in turn, and then go on."""

        def rest(known: Sequent) -> bool:
            return self.after(known, steps[1:], last)

        if not steps:
            return last(goal)
        match steps[0]:
            case Fact(_, formula, proof):
                is_shown = self.follow(goal.about(formula), proof)
                self.incidental.difference_update(conjuncts(formula))
                return is_shown and self.knowing(goal, [formula], rest)
            case Chain(links):
                ends = joined([link.formula for link in links])
                is_shown = self.linking(goal.about(ends), links, links[::-1])
                self.incidental.discard(ends)
                return is_shown and self.knowing(goal, [ends], rest)
        return rest(goal)

    def linking(self, goal: Sequent, links: Sequence[Fact], pending: Sequence[Fact]) -> bool:
        """Links are tried from the last, since a bound is what shows a quantity to be finite."""
        if not pending:
            formulas = [link.formula for link in links]
            attempt = self.reasoner.attempt
            return attempt(goal, logic.hypothesis) or attempt(goal, transitivity, links=formulas)
        obstacles = []
        for link in pending:
            if self.follow(goal.about(link.formula), link.proof):
                self.incidental.update({link.formula} - set(goal.given))
                others = [other for other in pending if other is not link]
                return self.knowing(goal, [link.formula], lambda g: self.linking(g, links, others))  # noqa: B023
            obstacles.append(self.obstacle)
        self.obstacle = obstacles[0]
        return False

    def citing(
        self, goal: Sequent, outline: Outline, citations: Sequence[Citation], new: Sequence[Term]
    ) -> bool:
        """Apply each cited theorem, and end the proof. `new` holds their conclusions so far."""
        if not citations:
            return self.ending(goal, outline, new)
        citation, *others = citations
        found = list(self.applications(goal, outline, citation))
        if not found and not citation.is_optional:
            return False

        def from_application(known: Sequent, place: int, new: Sequence[Term]) -> bool:
            if place == len(found):
                return self.citing(known, outline, others, new)
            values, needed, conclusion = found[place]

            def rest(ready: Sequent) -> bool:
                more = (*new, *conjuncts(conclusion))
                if ready.assuming(conclusion) == ready:
                    return from_application(ready, place + 1, more)
                self.applied.add(citation.formula)
                is_shown = alike(conclusion, goal.claim) or from_application(
                    ready.assuming(conclusion), place + 1, more
                )
                arguments = {"theorem": citation.formula, "values": values}
                return is_shown and self.reasoner.attempt(ready, logic.instance, **arguments)

            is_ready = all(self.leaf(known.about(f), outline, "a hypothesis") for f in needed)
            self.incidental.update(set(conjuncts(*needed)) - set(known.given))
            return is_ready and self.knowing(known, needed, rest)

        return from_application(goal, 0, new)

    def applications(
        self, goal: Sequent, outline: Outline, citation: Citation
    ) -> Iterator[tuple[list[Term], list[Term], Term]]:
        """The values at which a theorem's hypotheses hold, with those and its conclusion."""
        name = citation.name or typed(citation.formula)
        is_provable = not citation.formula.free and citation.is_optional
        if not (is_provable or logic.is_given(citation.formula, goal)):
            self.obstacle = Obstacle(outline, f"{name}, which is no hypothesis or earlier fact")
            return
        unknowns, hypotheses, _ = opened(citation.formula)
        namesakes = {**{v: v for v in unknowns if v in goal.free}, **citation.namesakes}
        local = [formula for formula in goal.given if formula not in self.premises]
        for guess in guesses(citation.formula, dict(citation.values), namesakes, goal.claim, local):
            guess = completed(guess, unknowns, hypotheses)
            if missing := ", ".join(v.label for v in unknowns if v not in guess):
                self.obstacle = Obstacle(outline, f"values for {missing} in {name}: use by(...)")
                continue
            values = [guess[v] for v in unknowns]
            needed, conclusion = logic.instantiated(citation.formula, values)
            doubtful = (v for v in values if v.sort == "v" and not evidently_has_value(v, needed))
            needed = [*needed, *map(has_value, doubtful)]
            place = ", ".join(f"{v.label} = {typed(guess[v])}" for v in unknowns if guess[v] != v)
            wanted = f"a hypothesis of {name}" + (f", taken at {place}" if place else "")
            if all(self.leaf(goal.about(formula), outline, wanted) for formula in needed):
                yield values, needed, conclusion

    def ending(self, goal: Sequent, outline: Outline, new: Sequence[Term]) -> bool:
        attempt = self.reasoner.attempt
        match outline.ending:
            case Granted(_, premise, _):
                unknowns = list(opened(premise.formula)[0])
                self.obstacle = Obstacle(outline, "the step in words", goal)
                return attempt(goal, logic.hypothesis) or attempt(
                    goal, logic.instance, theorem=premise.formula, values=unknowns
                )
            case Cases(options):
                either = Term("or", tuple(option.formula for option in options))
                others = Sequent(tuple(f for f in goal.given if f != either), goal.claim)
                return (
                    self.leaf(goal.about(either), outline, "that the cases leave nothing out")
                    and all(self.follow(others.assuming(o.formula), o.proof) for o in options)
                    and attempt(goal, logic.cases, options=either)
                )
            case Induction(n, start, base, step):
                first, following = inductive_goals(goal, n, start)
                if not (self.follow(first, base) and self.follow(following, step)):
                    return False
                wanted = f"that what is known at {n.label} + 1 holds at a whole {n.label} too"
                self.obstacle = Obstacle(outline, wanted)
                return attempt(goal, induction, n=n, start=start)
        return self.leaf(goal, outline, "it", new)

    def leaf(self, goal: Sequent, outline: Outline, wanted: str, new: Sequence[Term] = ()) -> bool:
        """Hand a goal to the search: first with the facts that bear on it, and then with all."""
        if self.reasoner.attempt(goal, logic.hypothesis):
            return True
        local = tuple(formula for formula in goal.given if formula not in self.premises)
        self.obstacle = Obstacle(outline, wanted, Sequent(local, goal.claim))
        mentioned = set(opaque_parts(goal.claim, *new, outermost=False))
        mentioned.update(opaque_parts(*definitions_for(goal)) if has_range(goal.claim) else ())
        # A recurrence may lead from f(n + 1) to f(n).
        functions = {part.args[0] for part in mentioned if part.op == "apply"}
        mentioned.update(
            p for p in opaque_parts(*local) if p.op == "apply" and p.args[0] in functions
        )

        def is_local(formula: Term) -> bool:
            return formula not in self.premises

        def is_near(formula: Term) -> bool:
            is_a_value = formula.op == "=" and formula.args[0] == formula.args[1]
            is_wanted = formula in new or is_a_value or formula not in self.incidental
            return is_local(formula) and is_wanted and mentioned.issuperset(opaque_parts(formula))

        def is_plain(formula: Term) -> bool:
            is_short = formula.op == "forall" or len(list(formula.walk())) <= SHORT_HYPOTHESIS
            return is_near(formula) and bool(is_short or formula in new or opaque_parts(formula))

        def search(known: Sequent) -> bool:
            filters = is_plain, is_near, is_local
            return any(restricted(known, self.reasoner, keeps) for keeps in filters)

        return with_values_noted(goal, self.reasoner, search)


def completed(values: Values, unknowns: Sequence[Term], hypotheses: Sequence[Term]) -> Values:
    """With a value for each further variable that a hypothesis "x = ..." defines."""
    values = dict(values)
    for name, value in [h.args for h in hypotheses if h.op == "="] * 2:
        is_ready = value.free.intersection(unknowns) <= values.keys()
        if name in unknowns and name not in values and is_ready:
            values[name] = replaced(value, values)
    return values
