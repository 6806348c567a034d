"""Closed forms: for a sum, an integral, a limit or the like, an equal term with none of them."""

from collections.abc import Callable
from contextlib import suppress

from ....checker.checking import Sequent
from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import at, replaced
from ....checker.language.terms import Term, equal, term
from ....checker.rules.combinations import linear_combination
from ....checker.workspace import remembered
from .context import ANALYTIC, Context, first_of, nested, outermost

DEEPEST = 12

# A method proves an equation with the term on its left. The right may need closed forms in turn.
Method = Callable[[Context, Term], Term | None]

# The methods for each operation, in order. They call `closed_form`, so `tactics` fills this in.
METHODS: dict[str, tuple[Method, ...]] = {}


@remembered
def _found(goal: Sequent) -> dict[int, Term | None]:
    return {}


def closed_form(context: Context, whole: Term) -> Term:
    """The closed form, with the equation `whole = closed form` proved."""
    known, effort = _found(context.goal(equal(whole, whole))), context.reasoner.effort
    if effort not in known and not any(known.values()):
        known[effort] = None  # So that no search waits for itself.
        try:
            with suppress(Stuck), nested("closed forms", DEEPEST):
                methods = map(_finishing, METHODS[whole.op])
                known[effort] = first_of(methods, context, whole)
        except BaseException:
            del known[effort]
            raise
    for value in filter(None, known.values()):
        return value
    raise Stuck("no closed form was found")


def _finishing(start: Method) -> Method:
    def finish(context: Context, whole: Term) -> Term | None:
        equation = start(context, whole)
        return None if equation is None else completed(context, equation)

    return finish


def completed(context: Context, equation: Term) -> Term:
    """The right side of a proved equation in closed form, and the left proved equal to that."""
    whole, right = equation.args
    forms = {part: closed_form(context, part) for part in outermost(right, ANALYTIC)}
    value = replaced(right, forms)
    steps = (equal(*pair) for pair in forms.items())
    require(not forms or context.by_substituting(equal(whole, value), equation, *steps), "it fails")
    return value


def known_forms(context: Context, value: Term) -> dict[Term, Term]:
    """The closed forms that can be found for the parts of a term."""
    forms = {}
    for part in outermost(value, ANALYTIC):
        with suppress(Stuck):
            forms[part] = closed_form(context, part)
    return forms


def body_of(context: Context, whole: Term) -> tuple[Term, Context, Term]:
    """A range's variable and context, and its function there with closed forms put in."""
    x, inside = context.inside(whole)
    body = at(whole.args[0], x)
    return x, inside, replaced(body, known_forms(inside, body))


def by_normal_form(context: Context, claim: Term) -> bool:
    return context.attempt(claim, linear_combination, parts=[], rest=term(0), logarithms=False)
