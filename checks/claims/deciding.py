"""Deciding one claim by itself, with the statements of the claims that it uses as premises."""

import inspect
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...theory.core.exceptions import InputError
from ..checker.certificates import Premise, is_concrete
from ..checker.checking import Sequent
from ..checker.language.printing import typed
from ..checker.language.substitution import replaced
from ..checker.language.terms import Term, build, conjuncts, in_order, negation
from ..prover.deciding import settle
from .declaration import Claim
from .evidence import Assumption, Evidence, Step, Verdict
from .library.entries import entries
from .methods import evidence_of
from .proofs.failures import explained
from .proofs.following import Follower, Obstacle, completed
from .proofs.outline import Citation, Outline, Reader, as_value
from .proofs.steps import Tested
from .statements.statement import Statement, closure
from .trials.examples import example
from .trials.trying import Trial, survives_at, try_out

TIME_LIMIT = 60
LAST_ROUND = 7
"""How many rounds of ever deeper search a step of a proof gets, counted from 0."""
GLANCE = 2
"""The seconds that the prover gets for a question whose answer the claim can do without."""


@dataclass(frozen=True)
class Finding:
    """A claim's own evidence, before the verdicts of the claims that it `uses` are known."""

    evidence: Evidence
    uses: tuple[str, ...] = ()
    outline: Outline | None = None
    trial: Trial | None = None
    seconds: float = 0


def decide_claim(
    claim: Claim, claims: Mapping[str, Claim], thorough: bool = False, timeout: float = TIME_LIMIT
) -> Finding:
    """`claims` holds all that the claim rests on. A claim that raises an error decides nothing."""
    start = time.perf_counter()
    try:
        if claim.formal is None:
            found = Finding(_as_evidence(_called(claim, thorough)), tuple(claim.uses))
        else:
            found = _Decision(claim, claim.formal, claims, thorough, timeout).finding()
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        found = Finding(
            Evidence(Verdict.UNDECIDED, "failed", (Step(f"The method failed: {cause}"),))
        )
    return replace(found, seconds=time.perf_counter() - start)


def _called(claim: Claim, thorough: bool) -> Any:
    if claim.method is None:
        raise InputError("it has neither `states` nor a function.")
    asks = "thorough" in inspect.signature(claim.method).parameters
    return claim.method(thorough=thorough) if asks else claim.method()


def _as_evidence(value: Any) -> Evidence:
    if not isinstance(value, Evidence):
        raise InputError(f"it returned {value!r}, not the evidence of a method such as holds.")
    return value


@dataclass
class _Decision:
    claim: Claim
    statement: Statement
    claims: Mapping[str, Claim]
    thorough: bool
    timeout: float

    def finding(self) -> Finding:
        proof = self.claim.proof
        if self.claim.method:
            proof = _called(self.claim, self.thorough)
            if proof is None:
                raise InputError("it returned nothing, in place of a proof.")
        if self.claim.fails_at is not None:
            return self.refutation(proof)
        trial = self.tried(self.statement.meant)
        if trial.broken_at is not None:
            return replace(self.broken(trial, proof), trial=trial)
        if isinstance(proof, Tested):
            found = Finding(_tested(trial))
        elif isinstance(proof, Evidence):
            found = self.from_evidence(proof)
        else:
            found = self.from_steps(proof)
        if not trial.held and (refuted := self.glanced_at(found)):
            return refuted
        # The checker has itself found a point that meets such hypotheses.
        is_met = found.evidence.theorems and all(map(is_concrete, self.statement.meant.given))
        return replace(found, trial=None if is_met and trial.is_unmet else trial)

    def glanced_at(self, found: Finding) -> Finding | None:
        """The tester cannot see a limit, so the prover looks for a counterexample in its place."""
        sequent, verdict = self.statement.sequent, found.evidence.verdict
        if verdict is Verdict.PROVED or not verdict.supports or not _is_concrete(sequent):
            return None
        outcome = settle(sequent, timeout=GLANCE, expect="refuted", effort=1)
        return Finding(evidence_of(outcome)) if outcome.theorem else None

    def tried(self, goal: Sequent) -> Trial:
        effort = 10 if self.thorough else 1
        return try_out(goal, self.statement.vocabulary, self.statement.samples, effort=effort)

    def broken(self, trial: Trial, proof: Any) -> Finding:
        """The tester's word is enough to withhold a verdict, but only the checker's refutes."""
        sequent = self.statement.sequent
        points = [None] if _is_concrete(sequent) else []
        for point in [trial.exact_point, *points] if trial.exact_point else points:
            outcome = settle(sequent, timeout=self.timeout / 6, expect="refuted", point=point)
            if outcome.theorem:
                return Finding(evidence_of(outcome))
        if isinstance(proof, Evidence) and proof.verdict is Verdict.REFUTED:
            return Finding(_joined(proof), tuple(self.claim.uses))
        why = Step(f"By the definitions of its quantities, the statement {trial}.")
        return Finding(Evidence(Verdict.UNDECIDED, "seeded points", (why,)))

    def from_evidence(self, evidence: Evidence) -> Finding:
        """A function's theorems must give the statement: they may be about something else."""
        sequent, uses = self.statement.sequent, tuple(self.claim.uses)
        if evidence.verdict not in (Verdict.PROVED, Verdict.REFUTED):
            return Finding(evidence, uses)
        if [theorem.statement for theorem in evidence.theorems] == [sequent]:
            return Finding(evidence)
        if evidence.verdict is Verdict.PROVED:
            facts = [closure(theorem.statement) for theorem in evidence.theorems]
            return self.from_steps((), [Citation("", f, None, is_optional=True) for f in facts])
        if evidence.rests_on_words and not is_concrete(sequent.claim):
            return Finding(evidence, uses)
        return self.from_steps(())

    def from_steps(self, proof: Any, facts: list[Citation] | None = None) -> Finding:
        sequent, reader = self.statement.sequent, Reader(self.statement.vocabulary, self.premises)
        outline = reader.outline(self.statement.meant, proof)
        cited = {citation.name for part in outline.walk() for citation in part.citations}
        others = [id for id in self.claim.uses if id not in cited]
        if outline.granted:
            return self.followed(outline, also=others)
        offered = [replace(c, is_optional=True) for id in others for c in reader.citations(id, {})]
        if outline.is_empty and _is_concrete(sequent):
            outcome = settle(sequent, timeout=GLANCE if offered or facts else self.timeout)
            if outcome.theorem or not (offered or facts):
                return Finding(evidence_of(outcome), outline=outline)
        return self.followed(
            replace(outline, citations=(*outline.citations, *offered, *(facts or ())))
        )

    def refutation(self, proof: Any) -> Finding:
        meant, unfolded = self.statement.meant, self.statement.vocabulary.unfolded
        point = self.counterexample()
        if survives_at(meant, point, self.statement.vocabulary):
            why = Step("At the point given, a hypothesis fails or the statement holds.")
            return Finding(Evidence(Verdict.UNDECIDED, "seeded points", (why,)))
        exact = {v: unfolded(value) for v, value in point.items()}
        conditions = conjuncts(
            *(replaced(formula, exact) for formula in self.statement.sequent.given)
        )
        goal = Sequent((), replaced(negation(meant.claim), point))
        outline = Reader(self.statement.vocabulary, self.premises, point).outline(goal, proof)
        opposite = replaced(negation(self.statement.sequent.claim), exact)
        found = self.followed(
            outline,
            lambda proof: Follower(proof, conditions, opposite),
            {v.label: value for v, value in exact.items()},
            also=list(self.claim.uses) if outline.granted else [],
        )
        witness = {name: str(value) for name, value in (self.claim.fails_at or {}).items()}
        return replace(found, evidence=replace(found.evidence, witness=witness))

    def counterexample(self) -> dict[Term, Term]:
        meant, given = self.statement.meant, self.claim.fails_at or {}
        whole, variables = build("and", *meant.given, meant.claim), in_order(meant.free)
        if strangers := given.keys() - {v.label for v in variables}:
            raise InputError(f"the statement has no variable {min(strangers)}.")
        read = self.statement.vocabulary.read
        named = {
            v: as_value(v, read(given[v.label]).meant, whole) for v in variables if v.label in given
        }
        point = completed(named, variables, meant.given)
        if missing := ", ".join(v.label for v in variables if v not in point):
            raise InputError(f"fails_at leaves out {missing}.")
        return point

    def followed(
        self,
        outline: Outline,
        follower: Callable[[Outline], Follower] = Follower,
        point: dict[str, Term] | None = None,
        also: list[str] | None = None,
    ) -> Finding:
        """`also` names claims that steps in words may lean on without citing them."""
        for granted in outline.granted:
            is_whole = granted.meant == self.statement.meant
            if not is_whole and (trial := self.tried(granted.meant)).broken_at is not None:
                why = f"The step in words to {typed(granted.meant.claim)} {trial}."
                return Finding(Evidence(Verdict.UNDECIDED, "seeded points", (Step(why),)))
        plan, expect = follower(outline), "proved" if point is None else "refuted"
        search = partial(
            settle, self.statement.sequent, outline.premises, self.timeout, plan, expect
        )
        drawn = example(self.statement) if point is None else None
        outcome = search(drawn or point, LAST_ROUND)
        if drawn and plan.has_finished and outcome.theorem is None:
            outcome = search(None, LAST_ROUND)
        if outcome.theorem is None:
            why = outcome.lines if plan.has_finished else self.explained(plan.obstacle)
            return Finding(Evidence(Verdict.UNDECIDED, "proof", tuple(map(Step, why))))
        if (leaner := outline.without_unused(plan.applied)).premises != outline.premises:
            return self.followed(leaner, follower, point, also)
        evidence = evidence_of(outcome)
        names = [p.name for p in outline.premises if p.kind == "claim" or p.name in self.claims]
        cited = [c.name for part in outline.walk() for c in part.citations if c.name in self.claims]
        uses = tuple(dict.fromkeys([*names, *cited, *(also or ())]))
        method = "words" if outline.ending in outline.granted and not outline.steps else "proof"
        return Finding(replace(evidence, method=method), uses, outline)

    def explained(self, obstacle: Obstacle) -> list[str]:
        lines = explained(obstacle, self.statement.vocabulary)
        return [*lines, f"By the definitions, that step {self.tried(obstacle.step.goal)}."]

    def premises(self, name: str) -> list[Premise]:
        """The statements that a reason stands for: none, if it is a claim in words alone."""
        if name in entries() and name not in self.claim.uses:
            return [entries()[name].premise]
        if name not in self.claims:
            raise InputError(f"its proof cites {name}, which must then be among its `uses`.")
        used = self.claims[name]
        if used.parts:
            parts = [self.premises(part) for part in used.parts]
            return [premise for part in parts for premise in part] if all(parts) else []
        if used.formal is None:
            if used.on_record is not Verdict.PROVED:
                return []
            theorems = _as_evidence(_called(used, False)).theorems
            proved = (t.statement for t in theorems if t.verdict == "proved")
            return [Premise(name, "claim", closure(statement)) for statement in proved]
        own = self.statement.vocabulary.quantities
        for label, quantity in used.formal.vocabulary.quantities.items():
            if own.get(label, quantity) is not quantity:
                raise InputError(f"{name} means another quantity by {label}.")
        return [Premise(name, "claim", used.formal.formula)]


def _is_concrete(sequent: Sequent) -> bool:
    return all(map(is_concrete, (*sequent.given, sequent.claim)))


def _tested(trial: Trial) -> Evidence:
    verdict = Verdict.CHECKED if trial.held else Verdict.UNDECIDED
    scope = f"{trial.held} seeded points" if trial.held else ""
    return Evidence(verdict, "seeded points", (Step(f"The statement {trial}."),), scope)


def _joined(evidence: Evidence) -> Evidence:
    link = Assumption("That what was refuted follows from the statement", "words")
    return evidence if evidence.rests_on_words else replace(evidence, assumes=(link,))
