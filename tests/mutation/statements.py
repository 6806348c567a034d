"""Mutants of statements: a relation reversed, a constant changed, or a hypothesis dropped.

A mutant keeps the claim's proof, and is decided as any claim is. One that survives may still be
true, so a much longer run of the tester then looks for a point where it fails.
"""

import random
from dataclasses import replace
from typing import NamedTuple

from flint import fmpq

from alignlimits.checks import dissertation
from alignlimits.checks.checker.language.printing import typed
from alignlimits.checks.checker.language.terms import Term, build, term
from alignlimits.checks.claims import deciding
from alignlimits.checks.claims.evidence import weakest
from alignlimits.checks.claims.trials.trying import try_out

GENERAL = ("proved", "argued")
REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "<"}
SECONDS_FOR_A_PROOF = 5
LONG_RUN = 12


class Fate(NamedTuple):
    id: str
    change: str
    verdict: str
    is_false: bool

    def __str__(self):
        if self.verdict not in GENERAL:
            return "noticed"
        truth = "FALSE" if self.is_false else "no counterexample found"
        return f"still {self.verdict} ({truth})"


def variants(whole, change):
    """The term with one subterm changed, in each way that `change` offers, and what was changed."""
    for new in change(whole):
        yield new, f"{typed(whole)[:60]} → {typed(new)[:60]}"
    # A quantity's arguments say which quantity is meant: changing those tightens nothing.
    for place, arg in enumerate(whole.args if whole.op != "quantity" else ()):
        for new, description in variants(arg, change):
            args = (*whole.args[:place], new, *whole.args[place + 1 :])
            yield Term(whole.op, args, whole.label), description


def reversal(part):
    if part.op in REVERSED and part.args[0] != part.args[1]:
        yield build(REVERSED[part.op], *part.args)


def tightening(part):
    """The larger side less a tenth of its size and a little more, or a coefficient changed."""
    if part.op in ("<", "<=", ">", ">="):
        low, high = part.args if "<" in part.op else part.args[::-1]
        yield low <= high - build("abs", high) / 10 - fmpq(1, 1000)
    elif part.op == "number":
        yield term(part.label + 1)


def mutants(goal):
    """By kind, each mutant of a sequent with its description."""
    dropped = (
        (
            replace(goal, given=tuple(f for f in goal.given if f != gone)),
            f"without {typed(gone)[:80]}",
        )
        for gone in goal.given
    )
    changed = (
        [(goal.about(claim), text) for claim, text in variants(goal.claim, change)]
        for change in (reversal, tightening)
    )
    return [*changed, list(dropped)]


def fate_of(claim, ledger, goal, change):
    statement = claim.formal
    mutant = replace(claim)
    conclusion, *hypotheses = map(statement.vocabulary.read, (goal.claim, *goal.given))
    changes = {"conclusions": (conclusion,), "hypotheses": tuple(hypotheses)}
    vars(mutant)["formal"] = replace(statement, **changes)
    verdict = deciding.decide_claim(mutant, ledger, timeout=SECONDS_FOR_A_PROOF).evidence.verdict
    is_false = verdict in GENERAL and (
        try_out(goal, statement.vocabulary, statement.samples, effort=LONG_RUN).broken_at
        is not None
    )
    return Fate(claim.id, change, str(weakest([verdict, claim.on_record])), is_false)


def fates(task):
    """The fates of one mutant of each kind, at a seeded place, or of every mutant of a claim."""
    id, every, seed = task
    deciding.LAST_ROUND = 2
    ledger, chance = dissertation(), random.Random(f"{seed} {id}")
    groups = filter(None, mutants(ledger[id].formal.meant))
    chosen = [m for group in groups for m in (group if every else [chance.choice(group)])]
    return [fate_of(ledger[id], ledger, *mutant) for mutant in chosen]
