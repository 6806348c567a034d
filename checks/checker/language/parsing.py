"""Reading typed text as a term, by precedence climbing. Nothing is evaluated or run.

    values     x   x'   `any name`   1/2   0.25   1e-40   pi   e   -a*b + c/d^2   n!   log(x, base)
               f(x)   quantity[x, y > 0]   piecewise(a if x > 0, b otherwise)
               sum(f, k, a, inf)   real_root(p, x, 0)   limit(f, x, a)   limit(f, x, a, x > a)
               derivative(f, x)   derivative(f, x, 2)   derivative(f, x at a)
    formulas   a < b <= c   t in integers   true   false   not p and q or r implies s
               forall x, f(): p   f = g + O(h) as x -> 0 with x > 0   f ~ g as n -> inf
    functions  f()   x -> x^2   (x, y) -> x*y

A binder may also be given the term's own arguments, as in limit(x -> f, a, y -> y > a).
"""

from functools import lru_cache

from ..exceptions import Unreadable
from .terms import OPPOSITES, TRUE, Operand, Term, build, symbol, term
from .tokens import BINDERS, CONSTANTS, FUNCTIONS, INFIXES, Level, name_of, number_of, tokenize

DEEPEST_NESTING = 120


def read_term(text: str) -> Term:
    """The term, of any sort, that the text spells. It undoes `typed`."""
    if not isinstance(text, str):
        raise Unreadable("A term must be given as text.")
    return _read(text)


@lru_cache(maxsize=20_000)
def _read(text: str) -> Term:
    parser = Parser(tokenize(text))
    return parser.finished(parser.expression())


class Parser:
    """A place in a list of tokens. Each method reads one form from there, and moves past it."""

    deepest = DEEPEST_NESTING

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = [*tokens, "", "", ""]
        self.place = self.depth = 0

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.place + ahead]

    def take(self, *options: str) -> str:
        """The next token if it is one of the options, else an empty string."""
        if self.peek() not in options:
            return ""
        self.place += 1
        return self.peek(-1)

    def expect(self, *options: str) -> str:
        if self.peek() not in options:
            raise self.confusion(" or ".join(map(repr, options)))
        return self.take(*options)

    def confusion(self, wanted: str) -> Unreadable:
        before = " ".join(self.tokens[max(self.place - 6, 0) : self.place])
        where = f"after {before!r}" if before else "at the start"
        found = repr(self.peek()) if self.peek() else "the end"
        return Unreadable(f"Expected {wanted} {where}, but found {found}.")

    def too_deep(self) -> Unreadable:
        return Unreadable(f"The text is nested more than {self.deepest} deep, the limit.")

    def finished(self, found: Term) -> Term:
        if self.peek():
            raise self.confusion("an operator")
        if found.depth > self.deepest:  # A long a/b/c/... is deep, though it has no brackets.
            raise self.too_deep()
        return found

    def expression(self, above: Level = Level.ANY) -> Term:
        """The longest term whose outer operations all bind more tightly than the level."""
        self.depth += 1
        if self.depth > self.deepest:
            raise self.too_deep()
        left = self.operand()
        while (level := self.next_level()) > above:
            left = self.continued(left, level)
        self.depth -= 1
        return left

    def next_level(self) -> Level:
        ends_expansion = self.peek() == "+" and self.order_is_at(1)
        return Level.ANY if ends_expansion else INFIXES.get(self.peek(), Level.ANY)

    def order_is_at(self, ahead: int) -> bool:
        return self.peek(ahead) in ("O", "o") and self.peek(ahead + 1) == "("

    def continued(self, left: Term, level: Level) -> Term:
        if level == Level.COMPARISON:
            return self.comparison(left)
        if level == Level.PRODUCT:
            return self.product(left)
        if self.take("!"):
            if self.peek() == "!":
                raise Unreadable("There is no double factorial. For two factorials, write (n!)!.")
            return build("factorial", left)
        if sign := self.take("->", "implies", "^"):  # These group to the right.
            right = self.expression(Level(level - 1))
            return build("lambda" if sign == "->" else sign, left, right)
        op, parts = "+" if level == Level.SUM else self.peek(), [left]
        while self.next_level() == level:
            sign = self.take("+", "-", "and", "or")
            parts.append(-self.expression(level) if sign == "-" else self.expression(level))
        return build(op, *parts)

    def product(self, first: Term) -> Term:
        factors = [first]
        while self.next_level() == Level.PRODUCT:
            if self.take("*", "/") == "/":
                factors = [product_of(factors) / self.denominator()]
            else:
                factors.append(self.expression(Level.PRODUCT))
        return product_of(factors)

    def denominator(self) -> Term:
        return self.expression(Level.PRODUCT)

    def side(self) -> Term:
        return self.expression(Level.COMPARISON)

    def comparison(self, left: Term) -> Term:
        if self.take("in"):
            self.expect("integers")
            return build("integer", left)
        if self.take("~"):
            return self.approach("~", left, self.side())
        links = []
        while sign := self.take(*OPPOSITES):
            is_expansion = sign == "=" and not links
            if is_expansion and self.order_is_at(0):
                return self.expansion(left, term(0))
            right = self.side()
            if is_expansion and self.take("+"):
                return self.expansion(left, right)
            links.append(build(sign, left, right))
            left = right
        return build("and", *links)

    def expansion(self, value: Term, estimate: Term) -> Term:
        op, _, error, _ = self.expect("O", "o"), self.expect("("), self.side(), self.expect(")")
        return self.approach(op, value, estimate, error)

    def approach(self, op: str, *values: Term) -> Term:
        _, bound, _, point = self.expect("as"), self.operand(), self.expect("->"), self.side()
        condition = self.expression(Level.IMPLIES) if self.take("with") else TRUE
        functions = (build("lambda", bound, value) for value in values)
        return build(op, *functions, point, build("lambda", bound, condition))

    def listed(self, closing: str) -> list[Term]:
        items = [] if self.peek() == closing else [self.expression()]
        while self.take(","):
            items.append(self.expression())
        self.expect(closing)
        return items

    def operand(self) -> Term:
        if self.take("-"):
            return build("-inf") if self.take("inf") else -self.expression(Level.SIGN)
        if self.take("not"):
            return build("not", self.expression(Level.NOT))
        if self.take("forall"):
            return build("forall", build("lambda", *self.listed(":"), self.expression()))
        if self.take("("):
            inner = self.listed(")")
            if len(inner) == 1:
                return inner[0]
            self.expect("->")
            return build("lambda", *inner, self.expression())
        token = self.peek()
        if self.take(*CONSTANTS):
            return CONSTANTS[token]
        if self.take(*FUNCTIONS):
            self.expect("(")
            return self.cases() if token == "piecewise" else self.call(token)
        number, name = number_of(token), name_of(token)
        if number is None and name is None:
            raise self.confusion("a number, a variable or a bracket")
        self.place += 1
        return term(number) if number is not None else self.named(str(name))

    def named(self, name: str) -> Term:
        if self.take("["):
            return build("quantity", *self.listed("]"), label=name)
        if self.take("("):
            function, points = symbol(name, "function"), self.listed(")")
            return build("apply", function, *points) if points else function
        return symbol(name)

    def cases(self) -> Term:
        parts: list[Term] = []
        while not parts or self.take(","):
            value, word = self.expression(), self.expect("if", "otherwise")
            parts += [value, self.expression() if word == "if" else TRUE]
        self.expect(")")
        return build("piecewise", *parts)

    def call(self, name: str) -> Term:
        args = [self.expression()]
        while self.take(","):
            args.append(self.expression())
        point = self.expression() if name == "derivative" and self.take("at") else None
        self.expect(")")
        return self.applied(name, args, point)

    def applied(self, name: str, args: list[Term], point: Term | None = None) -> Term:
        if name not in BINDERS or len(args) < 2 or (args[0].op == "lambda" and point is None):
            if point is not None:
                raise Unreadable("A derivative needs its variable, as in derivative(f, x at 0).")
            op = "logbase" if name == "log" and len(args) == 2 else name
            return build("~" if name == "equivalent" else op, *args)
        body, bound, *rest = args
        if name == "derivative":
            return derivative(body, bound, *rest, point=point)
        if name == "limit" and rest:
            rest = [rest[0], build("lambda", bound, *(rest[1:] or [TRUE]))]
        return build(name, build("lambda", bound, body), *rest)


def product_of(factors: list[Term]) -> Term:
    return build("*", *factors) if len(factors) > 1 else factors[0]


def derivative(body: Term, bound: Term, *order: Operand, point: Term | None = None) -> Term:
    """The derivative, of the first order unless another is given, at the variable or a point."""
    count = term(order[0] if order else 1)
    if order[1:] or count.op != "number" or count.label not in range(1, DEEPEST_NESTING // 2):
        raise Unreadable("The order of a derivative must be a small positive integer, such as 2.")
    for _ in range(int(count.label) - 1):
        body = build("derivative", build("lambda", bound, body), bound)
    return build("derivative", build("lambda", bound, body), bound if point is None else point)
