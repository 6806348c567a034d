from collections import Counter

import pytest

from alignlimits.checks.checker.checking import Sequent
from alignlimits.checks.checker.language.terms import OPPOSITES, build, conjuncts, equal, negation
from alignlimits.checks.claims.library.entries import MOST_ENTRIES, entries, is_entry, vocabulary
from alignlimits.checks.claims.proofs.outline import opened_goal
from alignlimits.checks.claims.trials.trying import try_out

DEFINED_TWICE = [q for q in vocabulary().quantities.values() if q.equals and q.value]


def opposite(relation):
    """For an equation, another equation: that two balls are equal is never certain."""
    left, right = relation.args
    return (
        equal(left, right + 1 + build("abs", right)) if relation.op == "=" else negation(relation)
    )


def test_the_library_keeps_to_its_size():
    counts = Counter(entry.kind for entry in entries().values())
    assert all(counts[kind] <= most for kind, most in MOST_ENTRIES.items()), counts


@pytest.mark.parametrize("name", entries())
def test_an_entry_holds_at_seeded_points_and_its_opposite_does_not(name):
    statement = entries()[name].statement
    goal, setting = statement.meant, (statement.vocabulary, statement.samples)
    trial = try_out(goal, *setting, effort=2)
    assert trial.broken_at is None and trial.held, str(trial)
    opened = opened_goal(goal)
    relations = (part for part in conjuncts(opened.claim) if part.op in OPPOSITES)
    opposites = [opposite(part) for part in relations if part.args[0] != part.args[1]]
    assert all(
        try_out(opened.about(o), *setting, effort=2).broken_at is not None for o in opposites
    )


@pytest.mark.parametrize("quantity", DEFINED_TWICE, ids=lambda quantity: quantity.name)
def test_a_numerical_definition_agrees_with_the_text_that_it_abbreviates(quantity):
    named, text = quantity.of(quantity.parameters), vocabulary().read(quantity.equals).meant
    trial = try_out(Sequent((equal(named, named),), equal(named, text)), vocabulary(), effort=2)
    assert trial.broken_at is None and trial.held, str(trial)


def test_only_an_entry_word_for_word_is_an_entry():
    premise, other = entries()["chernoff"].premise, entries()["probability"].premise
    assert is_entry(premise)
    assert not is_entry(premise._replace(formula=other.formula))
    assert not is_entry(premise._replace(kind="model"))
