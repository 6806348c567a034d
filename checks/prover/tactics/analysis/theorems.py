"""Cases of the classical theorems that the checker knows."""

from ....checker.exceptions import require
from ....checker.language.parsing import read_term
from ....checker.language.substitution import replaced
from ....checker.language.terms import Term, equal, symbol
from ....checker.rules import ranges
from ....checker.rules.classical import THEOREMS, classical
from .context import Context

# A theorem of the checker's table, and values for its variables by name.
Case = tuple[str, dict[str, Term]]


def cited(context: Context, name: str, **values: Term) -> Term:
    """A case of a classical theorem, proved."""
    return context.derive(classical, name=name, values=[values[v] for v in sorted(values)])


def stated(name: str, values: dict[str, Term]) -> Term:
    """A case of a classical theorem, not yet proved."""
    return replaced(read_term(THEOREMS[name][1]), {symbol(v): t for v, t in values.items()})


def by_linearity(
    context: Context, whole: Term, parts: list[tuple[Term, Term]], values: list[Term]
) -> Term:
    """Prove `whole = closed form`, from parts that add up to it and equations for their values."""
    linear = context.assuming(*values).derive(ranges.linearity, whole=whole, parts=parts)
    result = equal(whole, replaced(linear.args[1], {f.args[0]: f.args[1] for f in values}))
    done = context.with_lemmas(result, values, lambda c: c.by_substituting(result, linear, *values))
    require(done, "the parts do not add up")
    return result
