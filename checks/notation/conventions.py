"""What a claim leaves unsaid: which variables are integers, and where a condition belongs."""

from collections.abc import Collection, Iterator
from math import prod
from typing import NamedTuple

from flint import fmpq

from ...theory.core.exceptions import InputError
from ..checker.checking import Sequent
from ..checker.language.printing import typed
from ..checker.language.terms import Term, build, conjuncts, has_value, in_order, negation, term
from .names import LETTERS, in_ascii

APPROACHES = ("limit", "O", "o", "~")
_COUNTING_LETTERS = (*"dijklmnr", "ell")
_LARGEST_START = 64


class _Range(NamedTuple):
    """Two integers, the lower first, that a sum, a product, a factorial or a binomial asks for."""

    low: Term
    high: Term
    is_of_sum: bool
    integers: frozenset[Term]


def completed(statement: Sequent, reals: Collection[Term] = ()) -> tuple[Sequent, list[str]]:
    """The statement as its author means it, and sentences that say what was added or looks wrong.

    `reals` are the variables that were said to be real, and so are never taken to be integers.
    """
    statement = Sequent(tuple(map(_affirmed, statement.given)), _affirmed(statement.claim))
    claim, notes = statement.claim, []
    given = [
        c for c in statement.given if c not in map(has_value, c.free) and not _is_idle(c, claim)
    ]
    bound = {v for part in claim.walk() if part.op == "lambda" for v in part.args[:-1]} - claim.free
    unplaced = {condition for condition in given if condition.free & bound}
    moved = [condition for condition in given if condition in unplaced]
    given = [condition for condition in given if condition not in unplaced]

    def within(part: Term, outer: frozenset[Term], hidden: frozenset[Term]) -> Term:
        """The part, under the variables of outer approaches and those hidden by other binders."""
        if part.op not in APPROACHES:
            hidden |= set(part.args[:-1] if part.op == "lambda" else ())
            return (
                build(part.op, *(within(a, outer, hidden) for a in part.args), label=part.label)
                if part.args
                else part
            )
        *functions, point, (v, condition) = *part.args[:-1], part.args[-1].args
        outer, hidden = outer | {v}, hidden - {v} | ({v} - bound)
        own = [c for c in moved if v in c.free and c.free & bound <= outer and not c.free & hidden]
        unplaced.difference_update(own)
        is_count = any(v in r.integers for f in functions for r in _ranges(f.args[1]))
        is_said = v in reals or build("integer", v) in conjuncts(condition, *own)
        if is_count and point.sort == "i" and not is_said:
            own.append(build("integer", v))
            notes.append(f"Here {v.label} is taken to be an integer.")
        functions = [
            build("lambda", f.args[0], within(f.args[1], outer, hidden)) for f in functions
        ]
        condition = build("and", *conjuncts(condition, *own)) if own else condition
        return build(part.op, *functions, point, build("lambda", v, condition))

    claim = within(claim, frozenset(), frozenset())
    for condition in (c for c in moved if c in unplaced):
        name = in_order(condition.free & bound)[0].label
        raise InputError(
            f"The condition {typed(condition)} is on {name}, which is bound within the claim and "
            "has its range there. Leave the condition out, or change that range."
        )
    added = _implied(claim, given, reals)
    notes += _unrelated(claim, given) + _said(added)
    in_series = with_series_powers(claim, "pow")
    notes += ["In a sum or product, 0^0 is taken to be 1."] if in_series != claim else []
    return Sequent((*given, *added), in_series), notes


def _affirmed(formula: Term) -> Term:
    """With x >= 1 for "not x < 1", so that nothing is true for want of a value."""
    if formula.op not in ("and", "or", "not", "implies"):
        return formula
    parts = list(map(_affirmed, formula.args))
    if formula.op == "implies":
        return build("or", negation(parts[0]), parts[1])
    return negation(parts[0]) if formula.op == "not" else build(formula.op, *parts)


def with_series_powers(whole: Term, op: str, indices: frozenset[Term] = frozenset()) -> Term:
    """The term with `op` for each power such as x^k, where k is the index of a sum or product."""
    if not whole.args:
        return whole
    inner = indices | {whole.args[0].args[0]} if whole.op in ("sum", "product") else indices
    args = [with_series_powers(a, op, inner if a.op == "lambda" else indices) for a in whole.args]
    is_power = whole.op in ("^", "pow") and args[1].free & indices and args[0].free - indices
    return build(op if is_power else whole.op, *args, label=whole.label)


def _is_idle(condition: Term, claim: Term) -> bool:
    """Whether a condition only repeats the range of a variable that the claim binds."""
    own = condition.free - claim.free
    binders = [
        part
        for part in claim.walk()
        if part.args and part.args[0].op == "lambda" and own.intersection(part.args[0].args[:-1])
    ]
    return bool(binders) and all(condition in _restatements(part) for part in binders)


def _restatements(binder: Term) -> Iterator[Term]:
    is_sum, v = binder.op in ("sum", "product"), binder.args[0].args[0]
    if is_sum:
        yield build("integer", v)
    if is_sum or binder.op in ("integral", "supremum", "infimum"):
        for low, high in ((binder.args[1], v), (v, binder.args[2])):
            if low.sort == high.sort:
                yield from (low <= high, high >= low, *(() if is_sum else (low < high, high > low)))


def _unrelated(claim: Term, given: list[Term]) -> list[str]:
    related, count = set(claim.free), -1
    while count < (count := len(related)):
        related.update(*(c.free for c in given if c.free & related))
    strangers = in_order(frozenset().union(*(c.free for c in given)) - related)
    names = ", ".join(v.label for v in strangers)
    return [f"The claim has nothing to do with {names}, which is likely a slip."] if names else []


def _said(added: list[Term]) -> list[str]:
    names = [c.args[0].label for c in added if c.op == "integer"]
    kind = "are taken to be integers" if names[1:] else "is taken to be an integer"
    bounds = " and ".join(typed(c) for c in added if c.op != "integer")
    return [f"Here {', '.join(names)} {kind}{bounds and f', with {bounds}'}."] if names else []


def _is_whole_form(value: Term) -> bool:
    """Whether it is made of integers and variables, as n - 1 and 2n are, and n/2 and p n not."""
    if value.op == "*" and sum(bool(factor.free) for factor in value.args) > 1:
        return all(map(counts, value.free)) and all(map(_is_whole_form, value.args))
    if value.op == "number":
        return value.label.q == 1
    is_arithmetic = value.op in ("variable", "+", "*", "neg", "^", "inf", "-inf")
    return is_arithmetic and all(map(_is_whole_form, value.args))


def counts(variable: Term) -> bool:
    """Whether the letter is one that is used for integers, as n is and x is not."""
    letter = in_ascii(variable.label).rstrip("'0123456789").partition("_")[0]
    return letter in _COUNTING_LETTERS or (
        letter not in LETTERS and letter.lower() in _COUNTING_LETTERS
    )


def _ranges(whole: Term, bound: frozenset[Term] = frozenset()) -> Iterator[_Range]:
    pairs, is_of_sum = [], whole.op in ("sum", "product")
    if is_of_sum:
        pairs = [whole.args[1:]]
    elif whole.op in ("factorial", "binomial"):
        pairs = [(term(0), arg) for arg in whole.args]
        pairs += [whole.args[::-1]] if whole.args[1:] and whole.args[1].free else []
    for low, high in pairs:
        whole_ends = [end for end in (low, high) if _is_whole_form(end)]
        free = frozenset().union(*(end.free for end in whole_ends)) - bound
        if is_of_sum or all(map(counts, free)):
            yield _Range(low, high, is_of_sum, free)
    for arg in whole.args:
        yield from _ranges(arg, bound | set(whole.args[:-1] if whole.op == "lambda" else ()))


def _implied(claim: Term, given: list[Term], reals: Collection[Term]) -> list[Term]:
    """That the ends of sums, and the arguments of factorials, are integers in their usual range."""
    ranges = [r for r in _ranges(claim) if not r.integers.intersection(reals)]
    integers = in_order(frozenset().union(*(r.integers for r in ranges)))
    added = [build("integer", v) for v in integers if build("integer", v) not in given]
    for v in integers:
        if any(v in condition.free for condition in given):
            continue
        own = [r for r in ranges if v in r.integers == r.low.free | r.high.free]
        if starts := [(r.is_of_sum, _start(v, r)) for r in own if len(r.integers) == 1]:
            some_sum_runs = min((start for is_of_sum, start in starts if is_of_sum), default=0)
            start = max([some_sum_runs, *(start for is_of_sum, start in starts if not is_of_sum)])
            added.append(v >= start + _lacks_value(claim, {v: fmpq(start)}))
        added += [r.low <= r.high for r in own if r.integers - {v} and r.low.sort == r.high.sort]
    return list(dict.fromkeys(added))


def _start(v: Term, wanted: _Range) -> int:
    """The least natural number at which the range is not empty."""
    for start in range(_LARGEST_START):
        low, high = (_value(end, {v: fmpq(start)}) for end in (wanted.low, wanted.high))
        if low is None or high is None or low <= high:
            return start
    return 0


def _value(value: Term, point: dict[Term, fmpq]) -> fmpq | None:
    """The value at the point, where it is plain to see."""
    if value.op in ("number", "variable"):
        return point.get(value) if value.op == "variable" else value.label
    if value.op not in ("+", "*", "/", "neg", "sqrt", "^"):
        return None
    parts = [_value(arg, point) for arg in value.args]
    known = [part for part in parts if part is not None]
    if (value.op == "*" and 0 in known) or (value.op in ("/", "sqrt", "^") and parts[0] == 0):
        return fmpq(0)
    if len(known) < len(parts) or value.op in ("/", "sqrt", "^"):
        return None
    return (
        sum(known, fmpq(0))
        if value.op == "+"
        else prod(known, start=fmpq(-1 if value.op == "neg" else 1))
    )


def _lacks_value(claim: Term, point: dict[Term, fmpq]) -> bool:
    """Whether the claim plainly holds 1/0, log(0) or 0^0 at the point."""
    for part in claim.walk():
        if part.op in ("/", "^", "log", "log2", "log10", "logbase"):
            first, last = (_value(arg, point) for arg in (part.args[0], part.args[-1]))
            if part.op == "^" and (last is None or last > 0):
                continue
            if (last if part.op == "/" else first) == 0:
                return True
    return False
