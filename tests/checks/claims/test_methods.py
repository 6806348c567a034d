import pytest
from sympy import Symbol, exp, log

from alignlimits.checks.claims.evidence import Verdict
from alignlimits.checks.claims.methods import (
    all_of,
    argument,
    at_points,
    by_theorem,
    cited,
    for_each,
    holds,
    refutation,
    simulation,
)

x = Symbol("x", real=True)


def true_step():
    return holds(exp(x) >= 1 + x)


def false_step():
    return at_points(log(1 + x) < x, [{x: 1}, {x: 0}])


def test_points_are_checked_and_never_proved():
    assert at_points(exp(x) > x, [{x: 0}, {x: "1e50"}]).verdict is Verdict.CHECKED


def test_a_failing_point_is_the_witness():
    assert false_step().witness == {"x": "0"}


def test_a_tiny_margin_is_seen():
    assert at_points(exp(x) <= 1 + x, [{x: "1e-200"}]).verdict is Verdict.REFUTED


@pytest.mark.parametrize(
    "evidence",
    [
        lambda: at_points(x > 0, [{x: -1}], where=[x > 1]),
        lambda: at_points(log(x) > 0, [{x: -1}]),
        lambda: at_points(x > 0, []),
        lambda: for_each([], bool, scope="nothing"),
        lambda: argument(by_theorem("Jensen's inequality", "so it holds.")),
        lambda: argument(true_step(), false_step()),
        lambda: refutation(true_step()),
        lambda: refutation(at_points(x > 0, [{x: 1}]), false_step()),
        lambda: simulation(False, "Far off.", error_probability=1e-6, scope="n = 10"),
    ],
    ids=[
        "outside the domain",
        "undefined",
        "no points",
        "no cases",
        "trusted steps alone",
        "a false step",
        "nothing refuted",
        "refutation on a weak step",
        "rejected by simulation",
    ],
)
def test_what_decides_nothing_is_undecided(evidence):
    assert evidence().verdict is Verdict.UNDECIDED


def test_proved_cases_are_only_checked():
    found = for_each(range(1, 4), lambda k: holds(x ** (2 * k) >= 0), scope="k ≤ 3")
    assert (found.verdict, found.scope) == (Verdict.CHECKED, "k ≤ 3")


def test_a_failing_case_is_the_witness():
    found = for_each(range(9), lambda n: 2**n >= n * n, scope="n < 9", name="n")
    assert (found.verdict, found.witness) == (Verdict.REFUTED, {"n": "3"})


def test_parts_are_as_strong_as_the_weakest():
    assert all_of(true_step(), true_step()).verdict is Verdict.PROVED
    assert all_of(true_step(), cited("Elsewhere.")).verdict is Verdict.CITED
    assert all_of(cited("Elsewhere."), false_step()).verdict is Verdict.REFUTED


def test_a_refutation_carries_the_last_witness():
    assert refutation(true_step(), false_step()).witness == {"x": "0"}
