"""Values set in LaTeX: numbers, sums, products, powers and functions."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping

from ..checker.language.printing import numeral
from ..checker.language.terms import TRUE, Term
from ..checker.language.tokens import Level
from .latex_names import latex_name
from .signs import without_sign

Notation = Mapping[str, str]
Hook = Callable[[Term, Callable[[Term], str]], str | None]

_CONSTANTS = {"pi": r"\pi", "e": "e", "inf": r"\infty", "-inf": r"-\infty"}
_FENCES = {
    "abs": (r"\lvert ", r"\rvert "),
    "floor": (r"\lfloor ", r"\rfloor "),
    "ceil": (r"\lceil ", r"\rceil "),
}
# Functions whose argument needs no brackets if it is one letter or number.
_BARE = {
    **{op: f"\\{op}" for op in ("log", "sin", "cos", "tan", "cot", "sec", "csc")},
    **{op: f"\\{op}" for op in ("sinh", "cosh", "tanh", "coth")},
    **{f"a{op}": f"\\arc{op}" for op in ("sin", "cos", "tan")},
    **{"log2": r"\log_{2}", "log10": r"\log_{10}"},
}
_NAMED = {
    **{f"a{op}": rf"\operatorname{{ar{op}}}" for op in ("sinh", "cosh", "tanh")},
    **{"exp": r"\exp", "Gamma": r"\Gamma", "loggamma": r"\log\Gamma", "lambertw": "W_{0}"},
    "sign": r"\operatorname{sgn}",
}
_OPEN_ENDED = ("sum", "product", "supremum", "infimum", "limit", "derivative")
_TALL = re.compile(r"\\(frac|sum|prod|int|binom|begin|lim|sup|inf)(?![a-z])")
_LONGEST_EXPONENT = 30


def fenced(text: str, opening: str = "(", closing: str = ")") -> str:
    if _TALL.search(text) or (opening.strip() == r"\lvert" and opening in text):
        return rf"\left{opening}{text}\right{closing}"
    return f"{opening}{text}{closing}"


def _number(value: Term) -> tuple[str, Level]:
    text = numeral(value.label)
    if "/" in text:
        return r"\frac{{{}}}{{{}}}".format(*text.split("/")), Level.POWER
    digits, _, exponent = text.partition("e")
    if exponent and digits == "1":
        return f"10^{{{exponent}}}", Level.POWER
    return (rf"{digits} \cdot 10^{{{exponent}}}", Level.PRODUCT) if exponent else (text, Level.ATOM)


def is_open_ended(value: Term) -> bool:
    """Whether it ends in an operator, such as a sum, that could seem to hold what follows."""
    return value.op in _OPEN_ENDED or (value.op in ("*", "neg") and is_open_ended(value.args[-1]))


class ValueSetter(ABC):
    def __init__(self, notation: Notation, hook: Hook | None) -> None:
        self.notation, self.hook = notation, hook

    def text(self, whole: Term) -> str:
        return self.phrase(whole)[0]

    def inside(self, part: Term, level: Level) -> str:
        """The text, in brackets unless it binds more tightly than the level."""
        text, own = self.phrase(part)
        return text if own > level else fenced(text)

    def listed(self, parts: Iterable[Term]) -> str:
        return ", ".join(map(self.text, parts))

    def hooked(self, whole: Term) -> str | None:
        return self.hook(whole, self.text) if self.hook else None

    def phrase(self, whole: Term) -> tuple[str, Level]:
        if (text := self.hooked(whole)) is not None:
            return text, Level.COMPARISON if whole.sort == "t" else Level.ATOM
        if whole.sort == "t":
            return self.formula(whole)
        op, args = whole.op, whole.args
        is_minus, size = without_sign(whole)
        if is_minus:
            return f"-{self.summand(size)}", Level.SUM
        if op == "number":
            return _number(whole)
        if op == "+":
            return self.sum(args), Level.SUM
        if op == "*":
            return self.product(self.factors(whole)), Level.PRODUCT
        if op == "/":
            return rf"\frac{{{self.text(args[0])}}}{{{self.text(args[1])}}}", Level.POWER
        if op in ("^", "pow"):
            return self.power(*args), Level.POWER
        if op == "exp" and len(raised := self.exponent(args[0])) <= _LONGEST_EXPONENT:
            return f"e^{{{raised}}}", Level.POWER
        if op == "factorial":
            return f"{self.inside(args[0], Level.FACTORIAL)}!", Level.FACTORIAL
        if op in (*_OPEN_ENDED, "integral"):
            return self.operator(whole), Level.PRODUCT
        if op == "lambda":
            names = self.listed(args[:-1])
            return (
                rf"{f'({names})' if args[2:] else names} \mapsto {self.text(args[-1])}",
                Level.LAMBDA,
            )
        is_function = op in (*_BARE, "logbase", "loggamma", "exp")
        return self.atom(whole), Level.POWER if is_function else Level.ATOM

    def summand(self, part: Term) -> str:
        return self.inside(part, Level.SUM)

    def sum(self, parts: tuple[Term, ...]) -> str:
        text = ""
        for place, part in enumerate(parts):
            is_minus, size = without_sign(part) if self.hooked(part) is None else (False, part)
            following = parts[place + 1 : place + 2]
            is_unclear = is_open_ended(size) and not all(map(is_open_ended, following))
            text += (" - " if is_minus else " + ") if place else "-" * is_minus
            text += fenced(self.text(size)) if is_unclear else self.summand(size)
        return text

    def factors(self, whole: Term) -> list[Term]:
        is_plain = (
            f.op == "*" and not without_sign(f)[0] and not self.hooked(f) for f in whole.args
        )
        groups = (self.factors(f) if p else [f] for f, p in zip(whole.args, is_plain, strict=True))
        return [factor for group in groups for factor in group]

    def product(self, factors: list[Term]) -> str:
        text = ""
        for place, factor in enumerate(factors):
            is_last, piece = place == len(factors) - 1, self.summand(factor)
            if not is_last and is_open_ended(factor):
                piece = fenced(piece)
            elif not is_last and self.hooked(factor) is None and factor.op in (*_BARE, "logbase"):
                piece = self.function(factor, bare=factors[place + 1].op in _BARE)
            if place and (
                piece[:1].isdigit() or (text[-1].isdigit() and piece.startswith(r"\frac"))
            ):
                text += r" \cdot "
            elif place:
                needs_gap = factors[place - 1].op != "number" and re.match(r"\(|\\left\(", piece)
                text += r"\," if (needs_gap and text[-1] != ")") or text[-1] == "!" else " "
            text += piece
        return text

    def exponent(self, value: Term) -> str:
        """A fraction is too small to read up there, so it is written on one line."""
        is_minus, size = without_sign(value)
        if size.op == "number" and "/" in numeral(size.label):
            return numeral(value.label)
        if size.op != "/" or self.hooked(value) is not None or is_open_ended(size.args[0]):
            return self.text(value)
        above, below = size.args
        numerator = self.summand(above)
        if re.search(r"\\(log|sin|cos|tan|cot|sec|csc|arc)", numerator):
            return self.text(value)
        return f"{'-' * is_minus}{numerator}/{self.inside(below, Level.PRODUCT)}"

    def power(self, base: Term, exponent: Term) -> str:
        raised = f"^{{{self.exponent(exponent)}}}"
        is_count = exponent.op == "number" and exponent.label in range(2, 10)
        if base.op in _BARE and is_count and self.hooked(base) is None:
            return self.function(base, bare=False, raised=raised)
        text = self.inside(base, Level.FACTORIAL)
        is_raised = text.endswith("'") or ("^" in text and not text.endswith(")"))
        return f"{{{text}}}{raised}" if is_raised else text + raised

    def function(self, whole: Term, bare: bool = True, raised: str = "") -> str:
        op, argument = whole.op, whole.args[0]
        if op == "logbase":
            name = rf"\log_{{{self.text(whole.args[1])}}}"
        else:
            name = (_BARE | _NAMED).get(op, rf"\operatorname{{{op}}}")
        text, level = self.phrase(argument)
        is_simple = (level == Level.ATOM and not argument.args) or (
            text.startswith(r"\frac") and level == Level.POWER
        )
        if bare and is_simple and op in (*_BARE, "logbase"):
            return f"{name}{raised} {text}"
        return name + raised + fenced(text)

    def atom(self, whole: Term) -> str:
        op, args = whole.op, whole.args
        if whole.is_symbol:
            return self.notation.get(whole.label) or latex_name(whole.label)
        if op in _CONSTANTS:
            return _CONSTANTS[op]
        if op in _FENCES:
            return fenced(self.text(args[0]), *_FENCES[op]).rstrip()
        if op in ("quantity", "apply"):
            return (
                self.named(whole.label, args)
                if op == "quantity"
                else self.named(args[0].label, args[1:])
            )
        if op in ("min", "max"):
            return f"\\{op}" + fenced(self.listed(args), r"\{", r"\}")
        if op in ("sqrt", "binomial"):
            command = r"\sqrt" if op == "sqrt" else r"\binom"
            return command + "".join(f"{{{self.text(arg)}}}" for arg in args)
        if op == "piecewise":
            cases = (
                self.text(value)
                + (
                    r" & \text{otherwise}"
                    if case == TRUE
                    else rf" & \text{{if }} {self.text(case)}"
                )
                for value, case in zip(args[::2], args[1::2], strict=True)
            )
            return r"\begin{cases} " + r" \\ ".join(cases) + r" \end{cases}"
        if op == "real_root":
            return rf"\operatorname{{root}}_{{{self.text(args[1])}}}{fenced(self.text(args[0]))}"
        return self.function(whole)

    def named(self, name: str, args: tuple[Term, ...]) -> str:
        template, texts = self.notation.get(name, ""), list(map(self.text, args))
        if re.search("#[1-9]", template):
            return re.sub("#([1-9])", lambda slot: texts[int(slot[1]) - 1], template)
        head = template or latex_name(name, "mathrm")
        return head + (fenced(", ".join(texts)) if args else "")

    @abstractmethod
    def operator(self, whole: Term) -> str:
        """A sum, an integral, or another value that binds a variable."""

    @abstractmethod
    def formula(self, whole: Term) -> tuple[str, Level]:
        """A formula, and how tightly it binds."""
