"""The checker against a search that lies.

Each line of cheats/*.txt is a false goal, as a certificate writes one, and then after ` << ` a step
for it that fails in just one premise. Every other goal gets the honest search's step.
"""

import ast
import re
from pathlib import Path

import pytest

from alignlimits.checks.checker.algebra.boxes import Box
from alignlimits.checks.checker.algebra.functions import variable
from alignlimits.checks.checker.algebra.goals import Constraint, Goal, Zero
from alignlimits.checks.checker.algebra.translation import function_of, range_of
from alignlimits.checks.checker.checking import RULES, Checker, Sequent
from alignlimits.checks.checker.language.parsing import read_term
from alignlimits.checks.prover import strategy
from alignlimits.checks.prover.budget import searching
from alignlimits.checks.prover.notebook import entry

CHEATS = [
    line
    for path in sorted(Path(__file__).with_name("cheats").glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]
RANGE = r"(\w+) in \((.+?), (.+?)\)(?:, |$)"


def read_goal(text, facts):
    if "|-" in text:
        given, _, claim = text.partition("|-")
        return Sequent(tuple(read_term(f) for f in given.split(";") if f.strip()), read_term(claim))
    stated, _, where = text.partition(" for ")
    ranges = [
        (variable(name), range_of(facts, *(None if "inf" in e else read_term(e) for e in ends)))
        for name, *ends in re.findall(RANGE, where)
    ]
    box, rest = Box(tuple(ranges)), filter(None, re.sub(RANGE, "", where).split(", "))
    (f, relation), *known = (
        Constraint(function_of(facts, box, formula.args[0]), formula.op)
        for formula in map(read_term, [stated, *rest])
    )
    return Zero(f, box) if relation == "=" else Goal(f, box, relation == ">", tuple(known))


def step_of(line):
    name, _, arguments = line.partition(" << ")[2].partition(" ")
    return {"rule": name, **ast.literal_eval(arguments or "{}")}


def run(line):
    """The goal, and the checker after it has been told the lie."""
    honest = strategy.reasoner(1)
    goal = read_goal(line.partition(" << ")[0], honest)

    def adviser(asked):
        if asked == goal:
            return step_of(line)
        return entry(asked).reason.step if honest.shows(asked) else None

    checker = Checker(adviser)
    checker.shows(goal)
    return goal, checker


def gets_through(line):
    with searching(60):
        goal, checker = run(line)
        return checker.shows(goal)


@pytest.mark.parametrize("line", CHEATS)
def test_a_step_that_cheats_is_refused(line):
    with searching(60):
        goal, checker = run(line)
        assert not checker.shows(goal)
    # A step that is merely malformed would test nothing.
    assert not re.search(
        r"no such rule|no rule for|fails: \w+ takes|wrong type", checker.failures[-1]
    )


def test_every_rule_is_cheated_at():
    assert sorted(RULES.keys() - {step_of(line)["rule"] for line in CHEATS}) == []


def test_an_honest_step_gets_through_the_same_way():
    assert gets_through(
        "x - log(x) - 1 >= 0 for x in (0, inf) << cutting {'name': 'x', 'root': '1'}"
    )
