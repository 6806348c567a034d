"""Putting terms in place of others, with bound variables kept apart from free ones."""

from collections.abc import Collection, Iterator, Mapping

from ..exceptions import require
from .terms import OPPOSITES, UNARY, Operand, Term, build, symbol, term

# Operations that have a value, or are true, only if every argument that is a value has one.
_STRICT = {*UNARY, *OPPOSITES, "neg", "+", "*", "/", "^", "min", "max", "binomial", "logbase"}
_STRICT |= {"pow", "apply", "integer", "and"}
_TOTAL = {"number", "variable", "pi", "e", "neg", "+", "*", "min", "max", "abs", "exp"}


def fresh(like: Term, taken: Collection[Term]) -> Term:
    """The symbol, with as many primes as keep it apart from those that are taken."""
    while like in taken:
        like = symbol(f"{like.label}'", like.op)
    return like


def replaced(whole: Term, images: Mapping[Term, Term]) -> Term:
    """The term with images in place of some subterms, wherever their variables are free.

    The image of a function variable is a lambda, or another function variable.
    """
    if whole in images:
        return images[whole]
    if whole.op == "lambda":
        *bound, body = whole.args
        images = {old: new for old, new in images.items() if old.free <= whole.free}
        incoming = frozenset().union(*(new.free for new in images.values()))
        for place, v in enumerate(bound):
            if v in incoming:
                bound[place] = images[v] = fresh(v, incoming | body.free | set(bound))
        return build("lambda", *bound, replaced(body, images))
    if not whole.args or not images:
        return whole
    args = [replaced(arg, images) for arg in whole.args]
    if whole.op == "apply" and args[0].op == "lambda":
        return _applied(args[0], args[1:])
    return build(whole.op, *args, label=whole.label)


def at(function: Term, *points: Operand) -> Term:
    """A lambda's body, with terms for its variables."""
    *bound, body = function.args
    require(function.op == "lambda" and len(bound) == len(points), "the arguments do not fit")
    images = dict(zip(bound, map(term, points), strict=True))
    for v, image in images.items():
        require(image.sort in ("v" if v.op == "variable" else "fV"), f"{v.label} has another sort")
    return replaced(body, images)


def _applied(function: Term, points: list[Term]) -> Term:
    value = at(function, *points)
    # f(t) has no value where t has none, even if f ignores its argument.
    for point in points:
        if not evidently_has_value(point, (value,)):
            value += 0 * point
    return value


def alike(first: Term, second: Term) -> bool:
    """Whether two terms differ at most in the names of bound variables."""
    if first == second:
        return True
    if (first.op, first.label, len(first.args)) != (second.op, second.label, len(second.args)):
        return False
    if first.op != "lambda":
        return all(map(alike, first.args, second.args))
    *bound, body = first.args
    same_kinds = [v.op for v in bound] == [v.op for v in second.args[:-1]]
    return same_kinds and first.free == second.free and alike(body, at(second, *bound))


def strict_parts(whole: Term) -> Iterator[Term]:
    """Subterms that have a value wherever the whole has one, or is true."""
    yield whole
    for arg in whole.args if whole.op in _STRICT else ():
        yield from strict_parts(arg)


def evidently_has_value(value: Term, given: Collection[Term]) -> bool:
    """Whether the form of a term shows that it has a value, where the given ones are true."""
    if value.op in _TOTAL and all(evidently_has_value(arg, given) for arg in value.args):
        return True
    return value.sort == "v" and any(alike(value, p) for g in given for p in strict_parts(g))
