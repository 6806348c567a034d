"""Suprema and infima.

supremum(f, x, a, b) is the least upper bound of f over a < x < b. It has no value if that range is
empty, if f has no value at some point of it, or if f is not bounded above. An infimum is the same
with every comparison turned round.
"""

from ..language.substitution import at
from ..language.terms import Term, build
from .derivations import Premises, derivation
from .ranges import entered, toward, within

# How a value of the function compares with the extremum.
SIGNS = {"supremum": "<=", "infimum": ">="}


@derivation
def bounded_extremum(premises: Premises, whole: Term, bound: Term) -> Term:
    """A supremum is at most c, from a < b and f <= c throughout the range."""
    x, inside = entered(premises, whole, *SIGNS)
    inside.need(build(SIGNS[whole.op], at(whole.args[0], x), bound))
    return build(SIGNS[whole.op], whole, bound)


@derivation
def value_at(premises: Premises, whole: Term, point: Term) -> Term:
    """f(t) is at most the supremum, from a value for the supremum and for t, and a < t < b."""
    entered(premises, whole, *SIGNS)
    premises.need_values(whole, point)
    premises.need(*within(whole, point))
    return build(SIGNS[whole.op], at(whole.args[0], point), whole)


@derivation
def value_toward(premises: Premises, whole: Term, upper: bool) -> Term:
    """The limit of f at the upper or lower end is at most the supremum, from values for both."""
    x, _ = entered(premises, whole, *SIGNS)
    f, low, high = whole.args
    limit = toward(f, x, high, "<") if upper else toward(f, x, low, ">")
    premises.need_values(whole, limit)
    return build(SIGNS[whole.op], limit, whole)
