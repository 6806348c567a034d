"""The formulas that the checker takes as known, against numerical estimates of their two sides."""

from itertools import islice

import pytest
from flint import arb

from alignlimits.checks.checker.exceptions import Stuck
from alignlimits.checks.checker.language.parsing import read_term
from alignlimits.checks.checker.language.substitution import replaced
from alignlimits.checks.checker.language.terms import build, conjuncts, symbol
from alignlimits.checks.checker.rules.classical import THEOREMS
from alignlimits.checks.checker.rules.derivatives import _SLOPES
from alignlimits.checks.prover.budget import searching
from alignlimits.checks.prover.tactics.analysis.estimates import estimate, truth
from alignlimits.checks.prover.tactics.analysis.samples import balls, points


def answers(conditions, conclusion, count):
    """Whether the conclusion holds, at those sample points at which the estimates can tell."""
    if conclusion.op == "=":
        left, right = conclusion.args
        conclusion = build("abs", left - right) <= build("abs", right) / 5000
    for point in islice(points(conjuncts(conditions), conclusion.free), count):
        if all(abs(value) < 100 for value in point.values()):
            try:
                yield truth(conclusion, balls(point))
            except Stuck:
                continue


@pytest.mark.parametrize("name", THEOREMS)
def test_a_classical_theorem_holds_at_sample_points(name):
    conditions, conclusion = map(read_term, THEOREMS[name])
    with searching():
        found = list(answers(conditions, conclusion, 8))
    assert True in found
    assert False not in found


@pytest.mark.parametrize("name", [name for name in THEOREMS if "(k" in THEOREMS[name][1]])
def test_the_same_points_notice_a_series_that_is_slightly_wrong(name):
    conditions, conclusion = map(read_term, THEOREMS[name])
    left, right = conclusion.args
    with searching():
        assert False in answers(conditions, build("=", left, right * read_term("1.001")), 3)


@pytest.mark.parametrize("name", _SLOPES)
def test_a_derivative_agrees_with_a_difference_quotient(name):
    u, slope = symbol("u"), read_term(_SLOPES[name])
    place = read_term("1.3" if name == "acosh" else "0.3")
    quotient = build("derivative", build("lambda", u, build(name, u)), place)
    with searching():
        assert abs(estimate(quotient - replaced(slope, {u: place}), {})) < arb(1e-12)
