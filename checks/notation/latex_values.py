"""The grammar of values in LaTeX: groups, fractions, powers, and functions without brackets."""

import re

from ...theory.core.exceptions import InputError
from ..checker.language.parsing import product_of
from ..checker.language.printing import typed
from ..checker.language.terms import TRUE, UNARY, Term, build, symbol, term
from ..checker.language.tokens import Level, name_of, number_of
from .grammar import TypedParser
from .latex_tokens import BREAK, GAP, OPERATORS
from .names import in_ascii, unknown_function
from .relations import Context

_FUNCTIONS = (*UNARY, "min", "max")
_OPENINGS = ("{", r"\frac", r"\binom", r"\sqrt", r"\lvert", r"\begin", *OPERATORS)
# Letters that papers use for numbers, and letters that they use for functions.
_OF_NUMBERS = (*"abckmnpqtxyz", "alpha", "delta", "epsilon", "varepsilon", "lambda", "theta")
_OF_FUNCTIONS = (*"fghFGHQ", "Phi", "Psi", "phi", "varphi", "psi", "zeta")
_PERIODIC = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")


class LatexValues(TypedParser):
    """A parser of LaTeX's values. Each letter is a variable, and letters in a row are a product."""

    brackets = {**TypedParser.brackets, r"\{": r"\}"}  # noqa: RUF012

    def __init__(self, tokens: list[str], context: Context) -> None:
        super().__init__([token for token in tokens if token != GAP], context)

    def at_number(self) -> bool:
        return number_of(self.peek()) is not None

    def starts_factor(self) -> bool:
        if self.at_number() and self.peek(-1) in ("}", ")", "!"):
            return True
        if self.peek() == "(" and self.brackets_a_comparison():
            return False
        return self.peek() in _OPENINGS or super().starts_factor()

    def argument(self) -> Term:
        """A group in braces, or else one digit, letter or command."""
        if self.take("{"):
            with self.enclosed():
                return self.rest_of_group(self.side())
        token = self.peek()
        if token.isdigit() and token[1:]:
            self.tokens[self.place : self.place + 1] = [token[0], token[1:]]
        elif name := name_of(token):
            self.place += 1
            return symbol(name)
        elif not (token.isdigit() or token in ("e", "pi", "inf", r"\frac", r"\sqrt")):
            raise self.confusion("braces")
        return self.expression(Level.ATOM) if token != "inf" else build(self.take("inf"))

    def rest_of_group(self, first: Term) -> Term:
        if word := self.take(r"\over", r"\choose"):
            first = build("/" if word == r"\over" else "binomial", first, self.side())
        self.expect("}")
        return first

    def superscript(self) -> Term:
        if self.at_number() and len(self.peek()) > 1:
            raise InputError(f"TeX raises only the first digit of ^{self.peek()}. Add braces.")
        found = self.argument()
        if self.peek() == "^":
            raise InputError("A double superscript has two readings. Add braces.")
        return found

    def continued(self, left: Term, level: Level) -> Term:
        if left.sort != "v" or not self.take("^"):
            return super().continued(left, level)
        found = left ** self.superscript()
        is_function = left.op == "variable" and in_ascii(left.label) in _OF_FUNCTIONS
        if is_function and self.peek() == "(" and self.peek(2) in (")", ","):
            raise unknown_function(left.label)
        return found

    def operand(self) -> Term:
        token = self.peek()
        if (
            token.isdigit()
            and re.match(
                r"\\frac(\{[0-9]+\}|[0-9]){2}",
                "".join(self.tokens[self.place + 1 : self.place + 8]),
            )
            and self.peek(-1) not in ("^", "_")
        ):
            raise InputError(rf"Is {token} and a fraction a sum or a product? Write + or \cdot.")
        if self.take("{"):
            return self.group()
        if self.take(r"\frac", r"\binom"):
            return build("/" if token == r"\frac" else "binomial", self.argument(), self.argument())
        if self.take(r"\sqrt"):
            if self.peek() == "[":
                degree = super().bracketed()
                return self.argument() ** (1 / degree)
            return build("sqrt", self.bracketed() if self.peek() == "(" else self.argument())
        if self.take(r"\lvert"):
            with self.enclosed():
                inner, _ = self.side(), self.expect(r"\rvert")
            return build("abs", inner)
        if self.take(r"\begin"):
            return self.cases()
        if self.take(*_FUNCTIONS):
            return self.function(token)
        if token in ("[", r"\{") and self.peek(2) == self.brackets[token]:
            raise InputError(
                f"{token}{self.peek(1)}{self.peek(2)} may be a whole or a fractional part. "
                r"Use \lfloor, or round brackets."
            )
        return super().operand()

    def group(self) -> Term:
        """Braces do not show in print, so they may not do the work of brackets."""
        with self.enclosed():
            first = self.expression(Level.SIGN)
            is_one_factor = self.peek() == "}"
            while (level := self.next_level()) > Level.COMPARISON:
                first = self.continued(first, level)
            is_closed = is_one_factor or self.peek() != "}"
            found = self.rest_of_group(first)
        if not is_closed and (found.op == "+" or self.peek() in ("^", "!")):
            raise InputError(f"The braces around {typed(found)} do not show. Use brackets.")
        return found

    def named(self, name: str) -> Term:
        if name in self.context.functions and self.take("^"):
            power = self.power_of(name)
            return super().named(name) ** power
        if self.peek() not in ("(", "[") or not self.starts_factor():
            return symbol(name)
        if name.rstrip("'") in self.context.functions or (
            self.context.opaque and self.peek() == "("
        ):
            return super().named(name)
        if name in self.context.variables:
            return symbol(name)
        inner = self.peek(2) in ("+", "-") or self.peek(1) == "e"
        if inner and in_ascii(name) in _OF_NUMBERS:
            return symbol(name)
        raise unknown_function(name)

    def power_of(self, function: str) -> Term:
        is_bracketed, power = self.peek(1) == "(" and self.peek() == "{", self.superscript()
        if is_bracketed or power == term(-1):
            raise InputError(
                f"This superscript of {function} may be a power, an inverse or an order."
            )
        return power

    def function(self, name: str) -> Term:
        base = self.argument() if name == "log" and self.take("_") else None
        power = self.power_of(name) if self.take("^") else None
        base = self.argument() if base is None and name == "log" and self.take("_") else base
        if name in ("min", "max"):
            closing = self.brackets[self.expect(*self.brackets)]
            with self.enclosed():
                found = self.applied(name, self.listed(closing))
        else:
            found = self.applied(name, [self.function_argument(name)])
        if base is not None:
            is_usual = base in (term(2), term(10))
            found = (
                build(f"log{base.label}", *found.args)
                if is_usual
                else build("logbase", *found.args, base)
            )
        return found if power is None else found**power

    def function_argument(self, name: str) -> Term:
        if self.peek() in (*self.brackets, "{"):
            found = self.argument() if self.peek() == "{" else self.bracketed()
            if self.peek() in ("^", "!") and (name == "log" or self.peek(-1) == "}"):
                raise InputError(
                    f"It is not clear whether {self.peek()} applies to {name} or to its argument. "
                    rf"Write (\{name} x)^2 or \{name}(x^2)."
                )
            return found
        if self.peek() in ("+", "-"):
            raise self.confusion(f"the argument of {name}, in brackets,")
        first, is_multiple = self.peek(), self.at_number() or self.peek() == "pi"
        factors = [self.expression(Level.SIGN)]
        while name in _PERIODIC and is_multiple and (name_of(self.peek()) or self.peek() == "pi"):
            factors.append(self.expression(Level.SIGN))
        ends = (*_FUNCTIONS, *OPERATORS)
        is_divided = self.peek() == "/" and self.peek(1) not in (*ends, first)
        if is_divided or (self.starts_factor() and self.peek() not in ends):
            raise InputError(
                f"It is not clear where the argument of {name} ends, after "
                f"{typed(product_of(factors))}. Put it in brackets."
            )
        return product_of(factors)

    def skip(self, *tokens: str) -> None:
        while self.take(*tokens):
            pass

    def cases(self) -> Term:
        parts: list[Term] = []
        while not parts or not self.take(r"\end"):
            with self.enclosed():
                self.skip(BREAK)
                parts.append(self.side())
                self.skip(",", BREAK, "for")
                parts.append(TRUE if self.take("otherwise") else self.expression())
            self.skip(",", BREAK)
        return build("piecewise", *parts)
