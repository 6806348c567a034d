"""The grammar of users' values: the checker's, with 2x, |x| and log x besides."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...theory.core.exceptions import InputError
from ..checker.exceptions import Unreadable
from ..checker.language.parsing import derivative
from ..checker.language.printing import typed
from ..checker.language.terms import OPPOSITES, UNARY, Term, build, symbol
from ..checker.language.tokens import FUNCTIONS, Level, name_of, number_of
from .names import unknown_function
from .orders import order_term
from .relations import Context, RelationParser
from .typed_tokens import CALLS, CONDITION_WORDS

FENCES = {"|": ("|", "abs"), "⌊": ("⌋", "floor"), "⌈": ("⌉", "ceil")}
_USAGE = {
    **{op: f"{op}(f, k, 1, n)" for op in ("sum", "product")},
    **{op: f"{op}(f, x, a, b)" for op in ("integral", "supremum", "infimum")},
    **{op: f"{op}(a, b)" for op in ("min", "max", "binomial", "pow")},
    **{"derivative": "derivative(f, x) or derivative(f, x, 2)", "real_root": "real_root(p, x, 0)"},
}


class TypedParser(RelationParser):
    """A parser of what users type. It refuses what has two readings."""

    brackets = {"(": ")", "[": "]"}  # noqa: RUF012

    def __init__(self, tokens: list[str], context: Context) -> None:
        super().__init__(tokens, context)
        self.in_bars = False

    def statement(self) -> tuple[Term, list[Term]]:
        """The claim that the whole text makes, and any conditions that it holds."""
        return self.finished(self.formulas()), []

    def hypotheses(self) -> list[Term]:
        """The conditions that the whole text states."""
        return [self.finished(self.formulas())]

    def value(self) -> Term:
        """The term, of any sort, that the rest of the text spells."""
        with self.enclosed():
            return self.finished(self.expression())

    def confusion(self, wanted: str) -> Unreadable:
        is_condition = self.peek() in (*CONDITION_WORDS, "with")
        hint = " Give the conditions apart from the claim (--where)." if is_condition else ""
        return Unreadable(f"{super().confusion(wanted)}{hint}")

    @contextmanager
    def enclosed(self, in_bars: bool = False, commas_share: bool = False) -> Iterator[None]:
        outer = self.in_bars, self.commas_share
        self.in_bars, self.commas_share = in_bars, commas_share
        yield
        self.in_bars, self.commas_share = outer

    def starts_factor(self) -> bool:
        """Whether a product goes on without a sign, as in 2x or p log(p)."""
        token = self.peek()
        if token == "|":
            return not self.in_bars
        if number_of(token) is not None:  # n 2^n is a product, but in x 2 the 2 may be a subscript.
            return self.peek(1) == "^" and number_of(self.peek(-1)) is None
        is_word = token in (*FUNCTIONS, "pi", "e") or name_of(token) is not None
        return token in (*self.brackets, *FENCES) or (is_word and token not in CONDITION_WORDS)

    def next_level(self) -> Level:
        return Level.PRODUCT if self.starts_factor() else super().next_level()

    def denominator(self) -> Term:
        found = super().denominator()
        if self.starts_factor():
            raise InputError(
                f"It is not clear whether {self.peek()!r} belongs to the denominator "
                f"{typed(found)}. Write * or add brackets."
            )
        return found

    def continued(self, left: Term, level: Level) -> Term:
        if left.sort == "v" and level in (Level.AND, Level.OR, Level.IMPLIES):
            raise self.confusion("a comparison such as >= or =")
        if left.sort == "i" and level > Level.COMPARISON:
            raise InputError("Infinity may only be an end of a range, or a point approached.")
        if left.sort == "t" and level >= Level.COMPARISON:
            raise self.confusion("'and', 'or' or a comma")
        return super().continued(left, level)

    def operand(self) -> Term:
        token = self.peek()
        if self.take("+"):
            return self.expression(Level.SIGN)
        if self.take(*FENCES):
            with self.enclosed(in_bars=token == "|"):
                inner, _ = self.side(), self.expect(FENCES[token][0])
            return build(FENCES[token][1], inner)
        if token in self.brackets:
            return self.bracketed()
        if token in ("O", "o") and self.peek(1) in self.brackets:
            self.place += 1
            return order_term(token, self.bracketed())
        if token in UNARY and self.peek(1) != "(":
            return build(self.take(token), self.bare_argument(token))
        if token in CONDITION_WORDS:
            raise self.confusion("a number, a variable or a bracket")
        if self.take("forall"):
            with self.enclosed():
                bound = self.listed(":")
            return build("forall", build("lambda", *bound, self.expression()))
        if token == "inf" and self.peek(1) == "(":
            self.tokens[self.place] = "infimum"
        found = super().operand()
        self.end_of_formula = self.place if found.sort == "t" else self.end_of_formula
        return found

    def bracketed(self) -> Term:
        holds_formula = self.brackets_a_comparison()
        closing = self.brackets[self.expect(*self.brackets)]
        with self.enclosed(commas_share=holds_formula):
            inner = [self.formulas()] if holds_formula else self.listed(closing)
        if holds_formula:
            self.expect(closing)
            self.end_of_formula = self.place
        if len(inner) == 1:
            return inner[0]
        if not (self.context.opaque and self.take("->")):
            raise InputError("Only a function's brackets may hold a list, as in sum(f, k, 1, n).")
        return build("lambda", *inner, self.expression())

    def brackets_a_comparison(self) -> bool:
        depth, token = 0, ""
        for token in self.tokens[self.place :]:
            depth += token in (*self.brackets, "{", r"\begin")
            depth -= token in (*self.brackets.values(), "}", r"\end")
            if depth <= 0 or (depth == 1 and token in (*OPPOSITES, "in", "~", "for")):
                break
            if depth == 1 and token == "->" and not self.context.opaque:
                break
        return depth > 0 and bool(token)

    def bare_argument(self, name: str) -> Term:
        """In log x the argument is clear. In sin 2x and log x^2 it is not."""
        if self.peek() not in (*FUNCTIONS, "^", "-", "+"):
            found = self.expression(Level.FACTORIAL)
            goes_on = self.starts_factor() and self.peek() not in FUNCTIONS
            if self.peek() not in ("^", "!") and not goes_on:
                return found
        raise InputError(f"Put the argument of {name} in brackets, as in {name}(2*x)^2.")

    def named(self, name: str) -> Term:
        context = self.context
        if name not in context.functions and name.rstrip("'") in context.functions:
            return self.primed(name)
        if self.peek() == "[":
            if not context.opaque:
                raise InputError(f"{name}[...] has no meaning. Write {name}_1 or {name}*(...).")
        elif self.peek() != "(" or (name in context.variables and name not in context.functions):
            return symbol(name)
        elif name not in context.functions and name in CALLS and self.take("("):
            return self.call(CALLS[name])
        with self.enclosed():
            found = super().named(name)
        if found.op == "quantity" or context.opaque or name in context.functions:
            return found
        if name == "C" and len(found.args) == 3:
            return build("binomial", *found.args[1:])
        raise unknown_function(name)

    def primed(self, name: str) -> Term:
        """A derivative of one of the user's functions, as in h'(p)."""
        stem, point = name.rstrip("'"), self.bracketed()
        bound = point if point.op == "variable" else symbol("u'")
        value = build("apply", symbol(stem, "function"), bound)
        return derivative(value, bound, len(name) - len(stem), point=point)

    def cases(self) -> Term:
        with self.enclosed():
            return super().cases()

    def call(self, name: str) -> Term:
        with self.enclosed():
            return self.limit() if name == "limit" else super().call(name)

    def applied(self, name: str, args: list[Term], point: Term | None = None) -> Term:
        try:
            return super().applied(name, args, point)
        except Unreadable:
            given = "this 1 argument" if len(args) == 1 else f"these {len(args)} arguments"
            usage = _USAGE.get(name, f"{name}(x)")
            raise InputError(f"{name} cannot take {given}. Write it as {usage}.") from None

    def limit(self) -> Term:
        body, _, bound = self.expression(), self.expect(","), self.operand()
        self.expect(",", "->")
        point, conditions = self.point_approached(bound)
        conditions += [self.expression()] if self.take(",") else []
        self.expect(")")
        within = build("and", *conditions)
        return build("limit", build("lambda", bound, body), point, build("lambda", bound, within))
