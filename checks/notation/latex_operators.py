"""The grammar of LaTeX's sums, products, integrals, derivatives, limits, suprema and infima."""

import re
from itertools import pairwise

from ...theory.core.exceptions import InputError
from ..checker.language.parsing import derivative
from ..checker.language.printing import typed
from ..checker.language.terms import Term, build, conjuncts, has_value, symbol, term
from ..checker.language.tokens import Level, name_of, number_of
from .conventions import counts
from .latex_tokens import BREAK, COMPARISONS, DIFFERENTIAL, OPERATORS
from .latex_values import LatexValues
from .relations import Context

_DERIVATIVE = re.compile(
    r"\\frac \{ (?:d|\\dd)(?: \^ (?:\{ )?(\d)(?: \})?)? \} "
    r"\{ (?:d|\\dd) (?:\{ )?([^ {}]+)(?: \})?(?: \^ (?:\{ (\d) \}|(\d)))? \}"
)
_JUMPING = ("floor", "ceil", "sign", "piecewise", "sum", "product", "integral", "limit")
_LINES = {r"\R": (build("-inf"), build("inf")), r"\R_+": (term(0), build("inf"))}

End = tuple[Term, bool]  # An end of a range, and whether it is left out.


class LatexOperators(LatexValues):
    """A parser in which an operator holds the product that follows it."""

    def __init__(self, tokens: list[str], context: Context) -> None:
        super().__init__(tokens, context)
        self.indices: set[Term] = set()

    def finished(self, found: Term) -> Term:
        super().finished(found)
        self.refuse_escaped_index(found)
        return found

    def refuse_escaped_index(self, found: Term) -> None:
        if escaped := sorted(index.label for index in found.free & self.indices):
            raise InputError(
                f"{escaped[0]} stands outside the sum or other operator that binds it. "
                "Put all that the operator applies to in brackets."
            )

    def operand(self) -> Term:
        if match := _DERIVATIVE.match(" ".join(self.tokens[self.place : self.place + 22])):
            self.place += len(match[0].split())
            return self.derivative(match[2], match[1] or "1", match[3] or match[4] or "1")
        match self.take(*OPERATORS):
            case "":
                return super().operand()
            case r"\int":
                return self.integral()
            case r"\lim":
                return self.limit()
            case r"\sum" | r"\prod" as word:
                return self.series("sum" if word == r"\sum" else "product")
            case word:
                return self.extremum("supremum" if word == r"\sup" else "infimum")

    def variable(self) -> Term:
        if (name := name_of(self.peek())) is None:
            raise self.confusion("a variable")
        self.place += 1
        return symbol(name)

    def body(self, op: str, index: Term) -> Term:
        """What the operator applies to, if that is clear."""
        start, found = self.place, self.expression(Level.PRODUCT)
        has_factors = self.next_level() == Level.PRODUCT
        found = self.continued(found, Level.PRODUCT) if has_factors else found
        own = self.tokens[start : self.place]
        self.indices.add(index)
        if op in ("limit", "supremum", "infimum") and self.sum_goes_on_with(index):
            return self.continued(found, Level.SUM)
        is_closed = own[-1] in self.brackets.values() or (own[-1] == "}" and r"\frac" in own)
        if (
            (op == "sum" and not is_closed and self.adds_one_symbol())
            or (op == "product" and has_factors and index not in (found.args or [found])[-1].free)
            or any(sign == "/" and token in OPERATORS for sign, token in pairwise(own))
        ):
            raise InputError(
                f"It is not clear where the {op} of {typed(found)} ends. Add brackets."
            )
        return found

    def adds_one_symbol(self) -> bool:
        """Whether one number or letter is added next, as in the sum of 2k - 1."""
        is_symbol = number_of(self.peek(1)) is not None or name_of(self.peek(1)) is not None
        is_last = self.peek(2) in (*COMPARISONS, "", ",", BREAK, "for", "+", "-")
        return self.peek() in ("+", "-") and is_symbol and is_last

    def sum_goes_on_with(self, index: Term) -> bool:
        """Whether terms are added next, and the variable stands among them."""
        depth = 0
        for token in self.tokens[self.place :] if self.peek() in ("+", "-") else ():
            depth += (token in (*self.brackets, "{")) - (token in (*self.brackets.values(), "}"))
            if (
                depth < 0
                or token in (*OPERATORS, *COMPARISONS, BREAK)
                or (token == "," and not depth)
            ):
                break
            if name_of(token) == index.label:
                return True
        return False

    def condition(self) -> tuple[Term, ...]:
        """The formulas, or the lone variable, in a subscript."""
        if self.peek() != "{" or self.peek(2) == "}":
            return (has_value(self.argument()),)
        self.place += 1
        with self.enclosed():
            found, _ = self.formulas(), self.expect("}")
        return conjuncts(found)

    def range_in(self, formulas: tuple[Term, ...]) -> tuple[Term, End, End]:
        """The variable that some formulas are about, and its two ends."""
        sides = formulas[0].args[:: -1 if formulas[1:] else 1]  # The middle of a chain comes first.
        candidates = [side for side in sides if side.op == "variable"]
        index = next((v for v in candidates if all(v in f.args for f in formulas)), None)
        ends: dict[bool, End] = {}
        for formula in formulas:
            if index is not None and formula in (has_value(index), build("integer", index)):
                continue
            is_left = formula.args[0] == index
            other, is_upper = formula.args[is_left], ("<" in formula.op) == is_left
            if formula.op[0] not in "<>" or is_upper in ends or index in (None, *other.free):
                break
            ends[is_upper] = other, "=" not in formula.op
        else:
            if index is not None:
                return (
                    index,
                    ends.get(False, (build("-inf"), True)),
                    ends.get(True, (build("inf"), True)),
                )
        raise InputError(f"{' and '.join(map(typed, formulas))} is not the range of one variable.")

    def series(self, op: str) -> Term:
        top = self.superscript() if self.take("^") else None
        _, formulas = self.expect("_"), self.condition()
        top = self.superscript() if top is None and self.take("^") else top
        first = formulas[0]
        if (
            top is not None
            and not formulas[1:]
            and first.op == "="
            and first.args[0] != first.args[1]
        ):
            (index, low), high = first.args, top
        else:
            index, (low, above), (high, below) = self.range_in(formulas)
            if top is not None or (low.sort == "i" and build("integer", index) not in formulas):
                raise InputError(rf"Give the {op} both of its ends, as in \sum_{{k=1}}^n.")
            low, high = _shifted(low, above), _shifted(high, -below)
        return build(op, build("lambda", index, self.body(op, index)), low, high)

    def extremum(self, op: str) -> Term:
        is_attained, _ = self.take(r"\attained"), self.expect("_")
        formulas = self.condition()
        index, (low, above), (high, below) = self.range_in(formulas)
        is_closed = not (above and below)
        if any(f.op == "integer" for f in formulas) or (is_closed and counts(index)):
            raise InputError(
                f"A {op} is over an interval, and {index.label} looks like an integer."
            )
        body = self.body(op, index)
        if low.sort == "i" and high in body.free and index not in body.free:
            raise InputError(f"Is the {op} over {high.label}? Write that variable first.")
        if is_closed and any(part.op in _JUMPING and index in part.free for part in body.walk()):
            raise InputError(f"A {op} is over an open interval, and this function may jump.")
        if is_closed or is_attained:
            self.context.notes.append(f"The {op} is taken over the open interval.")
        return build(op, build("lambda", index, body), low, high)

    def limit(self) -> Term:
        _, _, index, _ = self.expect("_"), self.expect("{"), self.variable(), self.expect("->")
        with self.enclosed():
            point, conditions = self.point_approached(index)
            conditions += [self.formulas()] if self.take(",") else []
        self.expect("}")
        within = build("lambda", index, build("and", *conditions))
        return build("limit", build("lambda", index, self.body("limit", index)), point, within)

    def point_approached(self, bound: Term) -> tuple[Term, list[Term]]:
        arrow = self.take(r"\down", r"\up")
        point, conditions = super().point_approached(bound)
        if arrow and point.sort == "v":
            conditions.append(bound > point if arrow == r"\down" else bound < point)
        return point, conditions

    def integral(self) -> Term:
        top = self.superscript() if self.take("^") else None
        if not self.take("_"):
            raise InputError(r"Give the integral both of its ends, as in \int_0^1.")
        braces = self.peek() == "{"
        if top is None and self.peek(braces) in _LINES:
            low, high = _LINES[self.peek(braces)]
            self.place += 1 + braces
            if braces:
                self.expect("}")
        else:
            low = self.argument()
            if top is None:
                self.expect("^")
            high = self.superscript() if top is None else top
        with self.enclosed():
            body = term(1) if self.peek() == DIFFERENTIAL else self.side()
        if not self.take(DIFFERENTIAL):
            raise self.confusion("the dx that ends the integral")
        return build("integral", build("lambda", self.variable(), body), low, high)

    def derivative(self, token: str, order: str, order_below: str) -> Term:
        if (name := name_of(token)) is None or order != order_below:
            raise InputError(r"Write a derivative as \frac{d}{dx} or \frac{d^2}{dx^2}.")
        index, is_bracketed = symbol(name), self.peek() in self.brackets
        body = self.expression(Level.PRODUCT)
        if self.next_level() == Level.PRODUCT or (
            not is_bracketed and self.sum_goes_on_with(index)
        ):
            raise InputError(
                f"It is not clear where the derivative of {typed(body)} ends. Add brackets."
            )
        return derivative(body, index, int(order))


def _shifted(end: Term, step: int) -> Term:
    if end.sort == "i" or not step:
        return end
    return term(end.label + step) if end.op == "number" else end + step
