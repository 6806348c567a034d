"""Limits on what a claim may hold, so that too large a one is refused at once."""

from functools import lru_cache, reduce
from math import prod

from flint import arb

from ...numerics.evaluation.precision import working_precision
from ...theory.core.exceptions import InputError
from ..checker.language.printing import typed
from ..checker.language.terms import UNARY, Term

MOST_CHARACTERS = 4_000
MOST_DIGITS = 100_000
MOST_OPERATIONS = 50_000
DEEPEST = 110

_UNKNOWN = arb("nan")
_BALLS = {
    **{op: getattr(arb, op) for op in UNARY if hasattr(arb, op)},
    "pi": arb.pi,
    "e": arb.const_e,
    "+": lambda *parts: sum(parts),
    "*": lambda *parts: prod(parts),
    "/": lambda a, b: a / b,
    "^": lambda a, b: a**b,
    "pow": lambda a, b: a**b,
    "neg": lambda a: -a,
    "abs": abs,
    "sign": arb.sgn,
    "min": lambda *parts: reduce(arb.min, parts),
    "max": lambda *parts: reduce(arb.max, parts),
    "log2": lambda a: a.log_base(2),
    "log10": lambda a: a.log_base(10),
    "logbase": lambda a, base: a.log() / base.log(),
    "Gamma": arb.gamma,
    "loggamma": arb.lgamma,
    "factorial": lambda a: (a + 1).gamma(),
    "binomial": lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
}
_GROWING = (
    "^",
    "pow",
    "exp",
    "sinh",
    "cosh",
    "sech",
    "csch",
    "erfc",
    "Gamma",
    "factorial",
    "binomial",
)


@lru_cache(maxsize=MOST_OPERATIONS)
def _extent(whole: Term) -> tuple[int, int]:
    """The number of operations in a term when it is written out, and its depth."""
    parts = [_extent(arg) for arg in whole.args]
    return 1 + sum(size for size, _ in parts), 1 + max((depth for _, depth in parts), default=0)


def of_fair_extent(whole: Term) -> Term:
    size, depth = _extent(whole)
    if size > MOST_OPERATIONS or depth > DEEPEST:
        raise InputError(
            f"Written out, a claim may hold at most {MOST_OPERATIONS} operations, "
            f"nested at most {DEEPEST} deep."
        )
    return whole


def refuse_huge_constants(whole: Term) -> None:
    with working_precision(256):
        _enclosure(whole)


def _enclosure(whole: Term) -> arb:
    parts = [_enclosure(arg) for arg in whole.args]
    if whole.op == "number":
        return arb(whole.label)
    if whole.op not in _BALLS or not all(part.is_finite() for part in parts):
        return _UNKNOWN
    value, limit = _BALLS[whole.op](*parts), arb(10) ** MOST_DIGITS
    size = abs(value).upper()
    if whole.op in _GROWING and (size > limit or 0 < size < 1 / limit):
        raise InputError(f"{typed(whole)} has more than {MOST_DIGITS} digits, which is the limit.")
    return value
