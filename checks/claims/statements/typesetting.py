"""Terms in the notation of their named quantities."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from string import Template

from ...checker.language.substitution import at
from ...checker.language.terms import Term, build, conjuncts, symbol
from ...notation.latex_printing import latex, latex_conditions
from .quantities import OUTCOME, Quantity
from .vocabulary import Vocabulary

Setter = Callable[[Term], str]

_INDICES = frozenset(map(symbol, "ijkuv"))


@dataclass(frozen=True)
class Notation:
    """Sets terms in LaTeX. The outcome is left out, as is an argument that has its usual name."""

    vocabulary: Vocabulary

    def __call__(self, whole: Term) -> str:
        return latex(whole, hook=self._hook)

    def conditions(self, formulas: Iterable[Term]) -> list[str]:
        """Each condition, with two bounds on one value joined, and with any "for all" last."""
        parts = conjuncts(*formulas)
        plain = latex_conditions((f for f in parts if f.op != "forall"), hook=self._hook)
        return [*filter(None, plain.split(r",\ ")), *(self(f) for f in parts if f.op == "forall")]

    def named(self, wholes: Iterable[Term]) -> list[Quantity]:
        """The quantities in some terms, and in the texts that those abbreviate."""
        return list(dict.fromkeys(q for whole in wholes for q in self._named(whole)))

    def _named(self, whole: Term) -> Iterator[Quantity]:
        for part in whole.walk():
            if part.op == "quantity":
                yield (quantity := self.vocabulary.quantities[part.label])
                if quantity.equals:
                    yield from self._named(self.vocabulary.abbreviated(quantity))

    def _hook(self, whole: Term, set_out: Setter) -> str | None:
        op, args = whole.op, whole.args
        if op == "quantity":
            return self._quantity(whole, set_out)
        if op == "=" and args[0] == args[1]:
            return rf"{set_out(args[0])} \text{{ is finite}}"
        if _is_event(whole):
            return set_out(args[0])
        if op == "forall" and args[0].args[:-1] == (OUTCOME,):
            return rf"{set_out(args[0].args[-1])} \text{{ at every outcome}}"
        if op == "apply":
            name, points = set_out(args[0]), [p for p in args[1:] if p != OUTCOME]
            if not points:
                return name
            if _INDICES.issuperset(points) and "_" not in name:
                return f"{name}_{{{','.join(map(set_out, points))}}}"
            if OUTCOME in args:
                return set_out(build("apply", args[0], *points))
        return None

    def _quantity(self, whole: Term, set_out: Setter) -> str:
        quantity = self.vocabulary.quantities[whole.label]
        template, texts, unusual = Template(quantity.latex), {}, []
        for parameter, own, argument in zip(
            quantity.parameters, quantity.symbols, whole.args, strict=True
        ):
            value, name = _as_written(parameter, argument), own.label
            texts[name] = set_out(value)
            is_compound = value.op in ("+", "*", "/", "neg", "^")
            texts[f"_{name}"] = rf"\left({texts[name]}\right)" if is_compound else texts[name]
            is_shown = {name, f"_{name}"}.intersection(template.get_identifiers())
            if not is_shown and value != symbol(name):
                unusual.append(f"{set_out(symbol(name))} = {texts[name]}")
        text = template.safe_substitute(texts)
        return rf"{{{text}}}|_{{{', '.join(unusual)}}}" if unusual else text


def _is_event(whole: Term) -> bool:
    """Whether it says that an event happens, as the library does with A(omega) = 1."""
    if whole.op != "=" or whole.args[0].op != "apply" or whole.args[1].label != 1:
        return False
    name, *points = whole.args[0].args
    return name.label in ("A", "B", "C") and points[-1] == OUTCOME


def _as_written(parameter: Term, argument: Term) -> Term:
    """A function as an expression, in which a whole matrix Theta(u, v) is just Theta."""
    bound = parameter.args[1:]
    if argument.op != "lambda" or not bound or not argument.free.isdisjoint(bound):
        return argument

    def whole_functions(part: Term) -> Term:
        if part.op == "apply" and part.args[1:] == bound:
            return symbol(part.args[0].label)
        if part.op == "lambda" or not part.args or _is_event(part):
            return part
        return Term(part.op, tuple(map(whole_functions, part.args)), part.label)

    body = at(argument, *bound)
    shortened = whole_functions(body)
    is_matrix = set(bound).isdisjoint(_outside(shortened))
    return shortened if is_matrix else body


def _outside(whole: Term) -> Iterator[Term]:
    """The subterms that no quantity holds."""
    yield whole
    for arg in whole.args if whole.op != "quantity" else ():
        yield from _outside(arg)
