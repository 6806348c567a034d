"""O and o within an expression, as in g (1 + o(1)), brought to the checker's form g + o(g)."""

from ...theory.core.exceptions import InputError
from ..checker.language.parsing import product_of
from ..checker.language.terms import Term, build, term

_MARKS = {"O(...)": "O", "o(...)": "o"}
MISPLACED = "O and o may stand once, on the right of =, as in f = g + O(h) or f = g (1 + o(1))."


def order_term(op: str, size: Term) -> Term:
    """What stands for O(size) or o(size) until the whole equation has been read."""
    return build("quantity", size, label=f"{op}(...)")


def _is_order(part: Term) -> bool:
    return part.op == "quantity" and part.label in _MARKS


def holds_order(value: Term) -> bool:
    return any(map(_is_order, value.walk()))


def separated(value: Term) -> tuple[str, Term, Term]:
    """The letter O or o, the estimate and the size of the error, of a sum or multiple of one."""
    if _is_order(value) and not holds_order(value.args[0]):
        return _MARKS[value.label], term(0), value.args[0]
    places = [place for place, arg in enumerate(value.args) if holds_order(arg)]
    if len(places) != 1 or not (value.op in ("+", "*", "neg") or (value.op, *places) == ("/", 0)):
        raise InputError(MISPLACED)
    before, after = value.args[: places[0]], value.args[places[0] + 1 :]
    op, estimate, size = separated(value.args[places[0]])

    def scaled(part: Term) -> Term:
        if value.op == "/":
            return part / after[0]
        return product_of([*before, *([] if part == term(1) else [part]), *after])

    if value.op == "+":
        parts = [*before, *([] if estimate == term(0) else [estimate]), *after]
        return op, build("+", *parts) if parts[1:] else parts[0], size
    if value.op == "neg":
        return op, -estimate, size
    return op, estimate if estimate == term(0) else scaled(estimate), scaled(size)
