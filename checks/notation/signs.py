"""The minus at the front of a product or quotient."""

from ..checker.language.terms import Term, build


def negative(value: Term) -> Term:
    """Minus a value, with the sign on its first factor, as -2*x/y is typed."""
    if value.op in ("*", "/"):
        return build(value.op, negative(value.args[0]), *value.args[1:])
    return -value


def without_sign(value: Term) -> tuple[bool, Term]:
    """Whether a value begins with a minus, and the value without it."""
    if value.op in ("*", "/"):
        is_minus, first = without_sign(value.args[0])
        return is_minus, build(value.op, first, *value.args[1:])
    if value.op == "neg":
        return True, value.args[0]
    return (True, -value) if value.op == "number" and value.label < 0 else (False, value)
