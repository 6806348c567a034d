"""A point that meets a statement's hypotheses, which shows that its proof is about something."""

from random import Random

from flint import arb

from ....numerics.evaluation.precision import working_precision
from ...checker.certificates import is_concrete
from ...checker.checking import Sequent
from ...checker.language.terms import Term, in_order
from ..proofs.following import completed
from ..statements.statement import Statement
from .evaluating import Evaluator, OutOfWork
from .sampling import Sampler
from .trying import ALLOWANCE, BITS, TRIES, exactly


def example(statement: Statement) -> dict[str, Term] | None:
    """Exact values for the variables of the elementary hypotheses, if the tester draws some.

    Drawing is far quicker than the prover's own search, where the hypotheses are many.
    """
    given = tuple(filter(is_concrete, statement.sequent.given))
    if not given:
        return None
    goal, evaluator = Sequent(given, given[0]), Evaluator(statement.vocabulary, ALLOWANCE)
    defined = {formula.args[0] for formula in given if formula.op == "="}
    sampler = Sampler(goal, statement.samples, evaluator, Random(0))
    with working_precision(BITS):
        try:
            point = next(filter(None, (sampler.point() for _ in range(TRIES))), {})
        except OutOfWork:
            return None
    drawn = {
        v: exactly(value)
        for v, value in point.items()
        if v not in defined and isinstance(value, arb) and value.is_exact()
    }
    values = completed(drawn, in_order(goal.free), given)
    return {v.label: values[v] for v in goal.free} if goal.free <= values.keys() else None
