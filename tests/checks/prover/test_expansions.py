import pytest
from flint import arb, fmpq

from alignlimits.checks.checker.algebra.boxes import Box, Range
from alignlimits.checks.checker.algebra.enclosures import Values, ball
from alignlimits.checks.checker.algebra.expansions import Germs
from alignlimits.checks.checker.algebra.functions import number, variable
from alignlimits.checks.checker.algebra.limits import End, Expander
from alignlimits.checks.checker.algebra.scales import LOG_LOG
from alignlimits.checks.checker.algebra.translation import function_of
from alignlimits.checks.checker.language.parsing import read_term
from alignlimits.checks.checker.workspace import workspace
from alignlimits.checks.prover.strategy import reasoner

FUNCTIONS = [
    "log(1 + x)/x",
    "(2 + x)^x",
    "(1 + 1/x)^x",
    "x*log(x)^3 + sqrt(x + x^2)",
    "log(cosh(x))",
    "atan(1 + x)*sin(x)",
    "exp(-1/x)*cos(1/x)",
    "erfc(x)",
    "erfc(1 - x)",
    "x^pi/(1 + x + log(1 + x))",
]


def size(rate, t):
    large = -t.log()
    ranks = {
        rank: large.log() if rank == LOG_LOG else large ** float(rank[1]) / t ** float(rank[0])
        for rank, _ in rate.weights
    }
    return sum((ball(weight) * ranks[rank] for rank, weight in rate.weights), arb(0)).exp()


@pytest.mark.parametrize("inward", [1, -1])
@pytest.mark.parametrize("text", FUNCTIONS)
def test_the_remainder_holds_the_error_up_to_the_reach(text, inward):
    with workspace():
        x, search = variable("x"), reasoner().signs
        box = Box(((x, Range(number(0), None)),))
        f = function_of(search, box, read_term(text))
        end = End(box, x, inward)
        found = Expander(end, Germs(4, 4, lambda c: search.sign(c, Box()))).expand(f)
        ((unit, bound),) = found.rests
        assert bound.is_finite()
        for t in (fmpq(1, 16), fmpq(1, 23), fmpq(1, 70)):
            value = Values({x: ball(end.at_distance(number(t)))})(f)
            terms = sum((ball(c) * size(rate, arb(t)) for rate, c in found.terms), arb(0))
            assert value.overlaps(terms + bound * size(unit, arb(t)))
