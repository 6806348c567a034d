"""The names that a statement or proof may use, and reading text with them."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from ....theory.core.exceptions import InputError, unknown_name
from ...checker.exceptions import Stuck, Unreadable
from ...checker.language.parsing import read_term
from ...checker.language.substitution import at
from ...checker.language.terms import Term, build, has_value, symbol
from ...checker.language.tokens import name_of
from ...notation.grammar import TypedParser
from ...notation.relations import Context
from ...notation.typed_tokens import tokenize
from .quantities import OUTCOME, Quantity


class Phrase(NamedTuple):
    """A term as it is shown, and as it is meant: with the names that `let` gave written out."""

    shown: Term
    meant: Term


@dataclass(frozen=True)
class Vocabulary:
    """Named quantities, local definitions, Python functions of SymPy expressions, and the names
    that stand for random variables. A name among `variables` is never a function.
    """

    quantities: Mapping[str, Quantity]
    definitions: Mapping[str, Phrase] = field(default_factory=dict)
    functions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    random: frozenset[str] = frozenset()
    variables: frozenset[str] = frozenset()

    def with_names(self, entries: Iterable[Any]) -> "Vocabulary":
        """With more names: each entry is "h(p) = ...", a quantity, or a function of `theory`."""
        found = self
        for entry in entries:
            if isinstance(entry, Quantity):
                if found.quantities.get(entry.name, entry) is not entry:
                    raise InputError(f"Two quantities are named {entry.name}.")
                found = replace(found, quantities={**found.quantities, entry.name: entry})
            elif isinstance(entry, str):
                name, body = found.definition(entry)
                found = replace(found, definitions={**found.definitions, name: body})
            else:
                name = getattr(entry, "build", entry).__name__
                found = replace(found, functions={**found.functions, name: entry})
        return found

    def definition(self, text: str) -> tuple[str, Phrase]:
        """The name that "h(p) = ..." defines, and its value: a lambda if it has parameters."""
        left, _, right = text.partition("=")
        head = _guarded(read_term, left, text)
        name, *parameters = head.args if head.op == "apply" else [head]
        if not all(part.is_symbol for part in (name, *parameters)):
            raise InputError(f"A definition looks like 'h(p) = p*log(p)', unlike {text!r}.")
        outer = {n: d for n, d in self.definitions.items() if symbol(n) not in parameters}
        body = replace(self, definitions=outer).read(right)
        wrapped = (build("lambda", *parameters, part) for part in body)
        return name.label, Phrase(*wrapped) if parameters else body

    def read(self, source: Any) -> Phrase:
        """Typed text, a number or a SymPy expression, as a term."""
        if isinstance(source, Term):
            return Phrase(source, source)
        if not isinstance(source, str) and type(source) is not int:
            return self.read(_copied(source))
        text = str(source)
        readings = (lambda t, f=f: _Reader(t, self, folded=f).value() for f in (True, False))
        return Phrase(*(_guarded(reading, text, text) for reading in readings))

    def unfolded(self, whole: Term) -> Term:
        """What the checker sees: each quantity that abbreviates a term is replaced by that term."""
        if not whole.args and whole.op != "quantity":
            return whole
        args = [self.unfolded(arg) for arg in whole.args]
        if whole.op == "quantity" and self.quantities[whole.label].equals:
            meaning = self.abbreviated(self.quantities[whole.label])
            return self.unfolded(at(meaning, *args) if args else meaning)
        return build(whole.op, *args, label=whole.label)

    def abbreviated(self, quantity: Quantity) -> Term:
        """The text that a quantity abbreviates, as a lambda of its parameters."""
        if quantity not in self._abbreviations:
            self._abbreviations[quantity] = self._read_abbreviation(quantity)
        return self._abbreviations[quantity]

    @cached_property
    def _abbreviations(self) -> dict[Quantity, Term]:
        return {}

    def _read_abbreviation(self, quantity: Quantity) -> Term:
        body = Vocabulary(self.quantities).read(quantity.equals).meant
        if strays := body.free - set(quantity.symbols):
            names = ", ".join(sorted(v.label for v in strays))
            raise InputError(f"{quantity.signature} depends on {names}, which it does not list.")
        return build("lambda", *quantity.symbols, body) if quantity.symbols else body


def _guarded(reading: Callable[[str], Term], text: str, whole: str) -> Term:
    try:
        return reading(text)
    except (Unreadable, Stuck, InputError) as error:
        raise InputError(f"{whole.strip()!r} cannot be read. {error}") from None


class _Reader(TypedParser):
    """Reads text with a vocabulary. If `folded`, the names of local definitions stay as names."""

    def __init__(self, text: str, vocabulary: Vocabulary, folded: bool) -> None:
        variables = {*vocabulary.variables, *bare_names(text)}
        super().__init__(tokenize(text), Context(opaque=True, variables=variables))
        self.vocabulary, self.folded = vocabulary, folded

    def named(self, name: str) -> Term:
        known, defined = self.vocabulary, self.vocabulary.definitions.get(name)
        with self.enclosed():
            if self.take("["):
                return self.quantity(name, self.listed("]"))
            if self.peek() != "(" or (defined and defined.meant.op != "lambda"):
                return self.meaning(name, None)
            if defined or name in (*known.functions, *known.random, "defined") or _of_theory(name):
                self.expect("(")
                return self.meaning(name, self.listed(")"))
        return super().named(name)

    def quantity(self, name: str, arguments: list[Term]) -> Term:
        if name not in self.vocabulary.quantities:
            raise unknown_name("quantity", name, self.vocabulary.quantities)
        quantity = self.vocabulary.quantities[name]
        if len(arguments) > len(quantity.parameters):
            raise Unreadable(f"{quantity.signature} has too many arguments.")
        for left_off in quantity.parameters[len(arguments) :]:
            head, *points = left_off.args or [left_off]
            arguments.append(self.meaning(head.label, points or None))
        return quantity.of(arguments)

    def meaning(self, name: str, points: list[Term] | None) -> Term:
        known = self.vocabulary
        if name in known.definitions:
            shown, meant = known.definitions[name]
            if not self.folded or meant.sort in "tT":
                body = shown if self.folded else meant
                return body if points is None else at(body, *points)
        elif name in known.random:
            points = [*(points or ()), OUTCOME]
        elif name == "defined" and points:
            return build("and", *map(has_value, points))
        elif points and (function := known.functions.get(name) or _of_theory(name)):
            return at(closed_form(function, len(points)), *points)
        if points is None:
            return symbol(name)
        function = symbol(name, "function")
        return build("apply", function, *points) if points else function


def bare_names(text: str) -> set[str]:
    """The names that no bracket follows. Since x is one in x(1 - x), that is a product."""
    tokens = tokenize(text)
    names = zip(map(name_of, tokens), [*tokens[1:], ""], strict=False)
    return {name for name, following in names if name and following not in ("(", "[")}


def _of_theory(name: str) -> Callable[..., Any] | None:
    """The formula of `theory` with that Python name. Only a name with two words is looked up."""
    if min(map(len, name.partition("_")[::2])) < 3:
        return None
    from ....theory.catalogue import formulas

    found = [f for f in formulas().values() if f.build.__name__ == name]
    if len(found) != 1:
        raise Unreadable(f"No single formula of the theory is named {name}: pass it in `let`.")
    return found[0]


@cache
def closed_form(function: Callable[..., Any], count: int) -> Term:
    """A Python function of SymPy expressions, as a lambda. Where it is infinite it has no value."""
    import sympy

    names = list(inspect.signature(getattr(function, "build", function)).parameters)[:count]
    value = sympy.sympify(function(*(sympy.Symbol(name, real=True) for name in names)))
    finite = value.replace(
        lambda node: isinstance(node, sympy.Piecewise) and node.args[-1].args[0].is_infinite,
        lambda node: sympy.Piecewise(*node.args[:-1]),
    )
    return build("lambda", *map(symbol, names), _copied(finite))


def _copied(expression: Any) -> Term:
    from ...notation.sympy_terms import term_of

    return term_of(expression)
