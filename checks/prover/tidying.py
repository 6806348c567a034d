"""Terms as a reader would write them. The rules build 1 + 0 + 1 and 1*x, and never simplify."""

import math

from flint import fmpq

from ..checker.language.terms import Term, build, term


def tidied(whole: Term) -> Term:
    """The term with the numbers of each sum and product gathered. It is only for display.

    >>> from alignlimits.checks.checker.language.parsing import read_term
    >>> tidied(read_term("(1 + 0) + 1*(x - 1)")) == read_term("x")
    True
    """
    args = [tidied(arg) for arg in whole.args]
    if whole.op == "neg" and args[0].op == "neg":
        return args[0].args[0]
    if whole.op not in ("+", "*"):
        return build(whole.op, *args, label=whole.label) if args else whole
    parts = [part for arg in args for part in (arg.args if arg.op == whole.op else [arg])]
    numbers = [part.label for part in parts if part.op == "number"]
    unit = fmpq(int(whole.op == "*"))
    total = math.prod(numbers, start=unit) if unit else sum(numbers, unit)
    others = [part for part in parts if part.op != "number"]
    if total != unit or not others:
        place = next(place for place, part in enumerate(parts) if part.op == "number")
        others.insert(place, term(total))
    return build(whole.op, *others) if len(others) > 1 else others[0]
