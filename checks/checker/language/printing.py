"""A term as typed text, from which `read_term` gives the same term back."""

from collections.abc import Iterable
from functools import lru_cache

from flint import fmpq, fmpz

from .terms import OPPOSITES, TRUE, Term, term
from .tokens import BINDERS, LARGEST_EXPONENT, Level, spelling

Phrase = tuple[str, Level]  # Text, and how tightly its outer operation binds.


def typed(whole: Term) -> str:
    """The canonical text of a term of any sort."""
    return _phrase(whole)[0]


def _inside(part: Term, level: Level) -> str:
    """The text, in brackets unless it binds more tightly than the level."""
    text, own = _phrase(part)
    return text if own > level else f"({text})"


def _after_sign(part: Term, level: Level) -> str:
    text = _inside(part, level)
    return f"({text})" if text.startswith("-") else text


def _listed(parts: Iterable[Term]) -> str:
    return ", ".join(map(typed, parts))


@lru_cache(maxsize=20_000)
def _phrase(whole: Term) -> Phrase:
    op, args = whole.op, whole.args
    if op == "number":
        text = numeral(whole.label)
        return text, Level.PRODUCT if "/" in text else Level.SIGN if text[0] == "-" else Level.ATOM
    if op in ("+", "*", "/", "^", "neg", "factorial"):
        return _arithmetic(op, *args)
    if op in ("O", "o", "~") and _binds_one_name(whole):
        return _asymptotic(op, *args), Level.IMPLIES
    if op in OPPOSITES:
        return f"{typed(args[0])} {op} {typed(args[1])}", Level.COMPARISON
    if op == "integer":
        return f"{typed(args[0])} in integers", Level.COMPARISON
    if op in ("and", "or") and args:
        level = Level.AND if op == "and" else Level.OR
        return f" {op} ".join([_inside(arg, level) for arg in args]), level
    if op == "not":
        return f"not {_inside(args[0], Level.COMPARISON)}", Level.NOT
    if op == "implies":
        premise, conclusion = _inside(args[0], Level.IMPLIES), _inside(args[1], Level.LAMBDA)
        return f"{premise} implies {conclusion}", Level.IMPLIES
    if op == "forall":
        *bound, body = args[0].args
        return f"forall {_listed(bound)}: {typed(body)}", Level.LAMBDA
    if op == "lambda":
        names = _listed(args[:-1])
        return f"{f'({names})' if args[2:] else names} -> {typed(args[-1])}", Level.LAMBDA
    return _atom(whole), Level.ATOM


def _arithmetic(op: str, first: Term, *others: Term) -> Phrase:
    if op == "neg":
        return f"-{_inside(first, Level.SIGN)}", Level.SIGN
    if op == "factorial":
        return f"{_inside(first, Level.FACTORIAL)}!", Level.FACTORIAL
    if op == "^":
        base, exponent = (_inside(part, Level.FACTORIAL) for part in (first, *others))
        return f"{base}^{exponent}", Level.POWER
    if op == "+":
        return _inside(first, Level.SUM) + "".join(map(_summand, others)), Level.SUM
    head = _inside(first, Level.PRODUCT if first.op == op == "*" else Level.SUM)
    return op.join([head, *(_inside(factor, Level.SIGN) for factor in others)]), Level.PRODUCT


def _summand(part: Term) -> str:
    if part.op == "neg":
        return f" - {_after_sign(part.args[0], Level.SUM)}"
    if part.op == "number" and part.label < 0:
        return f" - {numeral(-part.label)}"
    return f" + {_after_sign(part, Level.SUM)}"


def _binds_one_name(whole: Term) -> bool:
    return len({arg.args[0] for arg in whole.args if arg.op == "lambda"}) == 1


def _asymptotic(op: str, *args: Term) -> str:
    *functions, point, within = args
    (bound, condition), (value, estimate, *error) = within.args, (f.args[1] for f in functions)
    if op == "~":
        text = f"{typed(value)} ~ {typed(estimate)}"
    else:
        leading = "" if estimate == term(0) else f"{typed(estimate)} + "
        text = f"{typed(value)} = {leading}{op}({typed(*error)})"
    text += f" as {typed(bound)} -> {typed(point)}"
    return text if condition == TRUE else f"{text} with {_inside(condition, Level.IMPLIES)}"


def _atom(whole: Term) -> str:
    op, args = whole.op, whole.args
    if op == "variable":
        return spelling(whole.label)
    if op in ("function", "apply"):
        return f"{spelling((args[0] if args else whole).label)}({_listed(args[1:])})"
    if op == "quantity":
        return f"{spelling(whole.label)}[{_listed(args)}]"
    if op == "piecewise":
        cases = zip(args[::2], args[1::2], strict=True)
        texts = (typed(v) + (" otherwise" if c == TRUE else f" if {typed(c)}") for v, c in cases)
        return f"piecewise({', '.join(texts)})"
    if op in BINDERS and _binds_one_name(whole):
        (bound, body), *rest = args[0].args, *args[1:]
        if op == "derivative":
            point = "" if rest == [bound] else f" at {typed(*rest)}"
            return f"derivative({typed(body)}, {typed(bound)}{point})"
        if op == "limit":
            condition = rest.pop().args[1]
            rest += [] if condition == TRUE else [condition]
        args = (body, bound, *rest)
    name = {"and": "true", "or": "false", "logbase": "log", "~": "equivalent"}.get(op, op)
    return f"{name}({_listed(args)})" if args else name


def numeral(value: fmpq) -> str:
    """A number as a fraction, or as a decimal where that is exact and shorter."""
    if value < 0:
        return f"-{numeral(-value)}"
    fraction, places = str(value), value.q.bit_length()
    scaled = value * fmpz(10) ** min(places, LARGEST_EXPONENT)
    if value == 0 or scaled.q != 1:
        return fraction
    digits = str(scaled).rstrip("0")
    exponent = len(str(scaled)) - len(digits) - min(places, LARGEST_EXPONENT)
    if exponent > LARGEST_EXPONENT:
        return fraction
    padded = digits.zfill(1 - exponent)
    decimal = f"{padded[:exponent]}.{padded[exponent:]}" if exponent < 0 else fraction
    plain, scientific = min(fraction, decimal, key=len), f"{digits}e{exponent}"
    return scientific if len(scientific) + 2 < len(plain) else plain  # 1000 reads better than 1e3.
