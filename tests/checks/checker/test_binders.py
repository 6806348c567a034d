import pytest

from alignlimits.checks.checker.checking import Sequent
from alignlimits.checks.checker.language.parsing import read_term
from alignlimits.checks.checker.rules.binders import indicators, same_function, transitivity
from alignlimits.checks.prover.deciding import settle


def follows(given, claim, rule, **arguments):
    goal = Sequent(tuple(map(read_term, given)), read_term(claim))

    def plan(goal, reasoner):
        return reasoner.attempt(goal, rule, **arguments)

    return settle(goal, plan=plan, expect="proved", effort=0).theorem is not None


@pytest.mark.parametrize(
    ("old", "new", "are_the_same"),
    [
        ("x -> x + x", "y -> 2*y", True),
        ("x -> x > 1", "x -> 2*x > 2", True),
        ("x -> x + x", "x -> x", False),
        ("x -> x/x", "x -> 1", False),
        ("x -> 1", "x -> x/x", False),
        ("x -> x > 1", "x -> x > 0", False),
        ("x -> x > 0", "x -> x > 1", False),
        ("x -> a", "a -> a", False),
    ],
)
def test_only_the_same_function_may_replace_an_argument(old, new, are_the_same):
    functions = {"old": read_term(old), "new": read_term(new)}
    assert follows([f"Q[{old}] > 0"], f"Q[{new}] > 0", same_function, **functions) == are_the_same


@pytest.mark.parametrize(
    ("event", "is_indicator"),
    [
        ("piecewise(1 if x > 0) = 1", True),
        ("piecewise(2 if x > 0) = 1", False),
        ("piecewise(1 if x > 0) = 0", False),
        ("piecewise(1 if x > 0, 1 otherwise) = 1", False),
    ],
)
def test_only_an_indicator_becomes_its_event(event, is_indicator):
    assert follows([f"Q[x -> {event}] > 0"], "Q[x -> x > 0] > 0", indicators) == is_indicator


@pytest.mark.parametrize(
    ("links", "claim", "is_valid"),
    [
        (["a <= b", "b = c", "c < d"], "a < d", True),
        (["a <= b", "b = c"], "a < c", False),
        (["a <= b", "b >= c"], "a <= c", False),
        (["a <= b", "c <= d"], "a <= d", False),
        (["a != b", "b != c"], "a != c", False),
    ],
)
def test_a_chain_joins_only_links_that_meet_and_point_one_way(links, claim, is_valid):
    assert follows(links, claim, transitivity, links=list(map(read_term, links))) == is_valid


def test_each_link_of_a_chain_must_be_shown():
    links = [read_term("a <= b"), read_term("b <= c")]
    assert not follows(["a <= b"], "a <= c", transitivity, links=links)
