"""The grammar of typed claims. The text is read against it, and never run as code."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import pairwise, takewhile

import sympy
from sympy.core.alphabets import greeks

from ...theory.core.exact import exact
from ...theory.core.exceptions import InputError
from . import phrases
from .phrases import CONSTANTS, FUNCTIONS, Binding, Phrase
from .problem import AllOf, AnyOf, Problem, pose
from .tokens import is_number, is_word, tokenize

DEEPEST_NESTING = 60

_COMPARISONS = {
    "<": sympy.Lt,
    "<=": sympy.Le,
    ">": sympy.Gt,
    ">=": sympy.Ge,
    "=": sympy.Eq,
    "!=": sympy.Ne,
}
_KEYWORDS = {"and", "or", "in", "inf", "for", "if", "where", "when", "not"}
_CLOSING = {"(": ")", "[": "]", "|": "|"}
_INFINITIES = {"inf": sympy.oo, "-inf": -sympy.oo}


def parse(claim: str, conditions: list[str]) -> tuple[Problem, str]:
    """The problem that was typed, and a sentence that says how it was understood."""
    texts = [tokenize(text) for text in (claim, *conditions)]
    names = {
        token
        for tokens in texts
        for token, following in pairwise([*tokens, ""])
        if is_word(token) and following != "(" and token not in (*FUNCTIONS, *_KEYWORDS)
    }
    stated, *given = (_Parser(tokens, names).statement() for tokens in texts)
    problem = pose(stated.tree, [condition.tree for condition in given])
    variables = sorted(problem.names.values())
    for name in variables:
        _refuse_run_together(name, [other for other in variables if other != name])
    echo = f"Claim: {stated.text}"
    echo += f", for all real {', '.join(variables)}" if variables else ""
    echo += f" with {_joined('and', given).text}" if given else ""
    return problem, echo + (". Here e is exp(1)." if "e" in names else ".")


def _refuse_run_together(name: str, others: list[str]) -> None:
    """Read as one more variable, xy, xe^x or sinx would refute a claim that nobody made."""
    factor = "|".join(sorted([*others, *CONSTANTS], key=len, reverse=True))
    if name in greeks:
        return
    if call := re.fullmatch(f"((?:{factor})?)({'|'.join([*FUNCTIONS, 'ln'])})({factor})", name):
        meant = f"{call[1]} {call[2]}({call[3]})".lstrip()
        raise InputError(f"Does {name} mean {meant}? Write that, or use another name.")
    factors = re.findall(factor, name)
    if "".join(factors) == name:
        raise InputError(f"Is {name} a product? Write {'*'.join(factors)}, or use another name.")


def _joined(word: str, parts: list[Phrase]) -> Phrase:
    if len(parts) == 1:
        return parts[0]
    kind, binding = (AllOf, Binding.PRODUCT) if word == "and" else (AnyOf, Binding.SUM)
    text = f" {word} ".join(part.inside(binding) for part in parts)
    return Phrase(kind(*(part.tree for part in parts)), text, binding)


def _compared(left: Phrase, sign: str, right: Phrase) -> Phrase:
    text, ends = f"{left.text} {sign} {right.text}", (left.tree, right.tree)
    if not any(end in _INFINITIES.values() for end in ends):
        return Phrase(_COMPARISONS[sign](*ends, evaluate=False), text)
    low, high = ends if "<" in sign else ends[::-1]
    if sign not in ("<", ">") or (low == -sympy.oo) == (high == sympy.oo):
        raise InputError(f"{text} is not about real numbers. Infinity may only be an open end.")
    finite = high if low == -sympy.oo else low
    return Phrase(sympy.Eq(finite, finite, evaluate=False), text)


class _Parser:
    def __init__(self, tokens: list[str], names: set[str]) -> None:
        self.tokens, self.names = [*tokens, ""], names
        self.place = self.depth = self.open_bars = 0

    @property
    def next(self) -> str:
        return self.tokens[self.place]

    def take(self, *options: str) -> str:
        """The next token if it is one of the options, else an empty string."""
        if self.next not in options:
            return ""
        self.place += 1
        return self.tokens[self.place - 1]

    def expect(self, *options: str) -> str:
        if self.next not in options:
            raise self.confusion(" or ".join(map(repr, options)))
        return self.take(*options)

    def confusion(self, wanted: str) -> InputError:
        before = " ".join(self.tokens[max(self.place - 6, 0) : self.place])
        found = repr(self.next) if self.next else "the end"
        hint = (
            " Give the conditions apart from the claim (--where)."
            if self.next in ("for", "if", "where", "when")
            else ""
        )
        where = f"after {before!r}" if before else "at the start"
        return InputError(f"Expected {wanted} {where}, but found {found}.{hint}")

    def listed(self, item: Callable[[], Phrase], separator: str) -> list[Phrase]:
        items = [item()]
        while self.take(separator):
            items.append(item())
        return items

    def statement(self) -> Phrase:
        found = _joined("and", self.listed(self.alternatives, ","))
        if self.next:
            raise self.confusion("an operator")
        return found

    def alternatives(self) -> Phrase:
        return _joined(
            "or", self.listed(lambda: _joined("and", self.listed(self.chain, "and")), "or")
        )

    def chain(self) -> Phrase:
        """a < b <= c, or x in [0, 1). Both x, y > 0 and 0 < x, y < 1 share their comparisons."""
        if self.brackets_a_comparison():
            with self.bracket():
                self.expect("(")
                inner, _ = self.alternatives(), self.expect(")")
            return inner
        lefts = self.listed(self.side, ",")
        if self.take("in"):
            return self.membership(lefts)
        links = []
        while sign := self.take(*_COMPARISONS):
            opens = not links and not any(left.tree.free_symbols for left in lefts)
            shared = opens and self.lists_variables_before(sign)
            rights = self.listed(self.side, ",") if shared else [self.side()]
            if links and len(lefts) > 1 and rights[0].tree.free_symbols:
                listed = ", ".join(left.text for left in lefts)
                raise InputError(
                    f"It is not clear whether both bounds apply to each of {listed}. "
                    f"Write {listed} in (a, b), or join two conditions with 'and'."
                )
            links += [_compared(left, sign, right) for left in lefts for right in rights]
            lefts = rights
        if not links:
            raise self.confusion("a comparison such as >= or =")
        return _joined("and", links)

    def lists_variables_before(self, sign: str) -> bool:
        """Whether two or more variables come next, and then a comparison in the same direction."""
        ahead = list(takewhile(lambda t: t == "," or t in self.names, self.tokens[self.place :]))
        listed, following = ahead[::2], self.tokens[self.place + len(ahead)]
        is_list = set(ahead[1::2]) == {","} and len(set(listed) - set(CONSTANTS)) == len(listed)
        return is_list and sign[0] in "<>" and following.startswith(sign[0])

    def brackets_a_comparison(self) -> bool:
        depth = 0
        for token in self.tokens[self.place :]:
            depth += (token in ("(", "[")) - (token in (")", "]"))
            if depth <= 0 or token in (*_COMPARISONS, "in"):
                break
        return depth > 0 and self.next == "("

    @contextmanager
    def bracket(self, bars: int = 0) -> Iterator[None]:
        """One level deeper, with that many bars of absolute values open."""
        if self.depth == DEEPEST_NESTING:
            raise InputError(f"The text is nested more than {DEEPEST_NESTING} deep, the limit.")
        outer, self.open_bars, self.depth = self.open_bars, bars, self.depth + 1
        yield
        self.open_bars, self.depth = outer, self.depth - 1

    def membership(self, members: list[Phrase]) -> Phrase:
        if self.take("integers", "Integers", "Z"):
            if not all(member.tree.is_Symbol for member in members):
                raise InputError("Only a variable can be said to be in the integers.")
            whole = (sympy.Contains(m.tree, sympy.Integers, evaluate=False) for m in members)
            texts = (f"{member.text} in integers" for member in members)
            return _joined("and", list(map(Phrase, whole, texts)))
        opening, low, _ = self.expect("[", "("), self.side(), self.expect(",")
        high, closing = self.side(), self.expect("]", ")")
        above, below = ("<=" if bracket in "[]" else "<" for bracket in (opening, closing))
        pairs = ((_compared(low, above, m), _compared(m, below, high)) for m in members)
        return _joined("and", [link for pair in pairs for link in pair])

    def side(self) -> Phrase:
        for text, value in _INFINITIES.items():
            spelling = tokenize(text)
            if self.tokens[self.place : self.place + len(spelling)] == spelling:
                self.place += len(spelling)
                return Phrase(value, text)
        return self.sum()

    def sum(self) -> Phrase:
        terms = [("+", self.product())]
        while sign := self.take("+", "-"):
            terms.append((sign, self.product()))
        return phrases.total(terms)

    def product(self) -> Phrase:
        factors = [("*", self.signed())]
        while (sign := self.take("*", "/")) or self.starts_factor():
            if not sign and factors[-1][0] == "/":
                raise InputError(
                    f"It is not clear whether {self.next!r} belongs to the denominator "
                    f"{factors[-1][1].text}. Write * or add brackets."
                )
            factors.append((sign or "*", self.signed()))
        return phrases.product(factors)

    def starts_factor(self) -> bool:
        """Whether a product goes on without a sign, as in 2x or p log(p)."""
        if is_word(self.next):
            return self.next not in _KEYWORDS
        return self.next == "(" or (self.next == "|" and not self.open_bars)

    def signed(self) -> Phrase:
        with self.bracket(self.open_bars):
            if sign := self.take("+", "-"):
                return phrases.negative(self.signed()) if sign == "-" else self.signed()
            base = self.atom()
            return phrases.power(base, self.signed()) if self.take("^") else base

    def enclosed(self, closing: str) -> list[Phrase]:
        with self.bracket(bars=int(closing == "|")):
            inner = self.listed(self.sum, ",")
        self.expect(closing)
        return inner

    def atom(self) -> Phrase:
        token = self.next
        if self.take(*_CLOSING):
            inner = self.enclosed(_CLOSING[token])
            if len(inner) > 1:
                raise InputError("Only a function's brackets may hold a list.")
            return phrases.call("abs", inner) if token == "|" else inner[0]
        if not (is_number(token) or is_word(token)) or token in _KEYWORDS:
            raise self.confusion("a number, a variable or a bracket")
        self.place += 1
        if is_number(token):
            return Phrase(exact(token), token)
        if token in FUNCTIONS:
            return phrases.call(token, self.arguments(token))
        if token in CONSTANTS:
            return Phrase(CONSTANTS[token], token)
        if token not in self.names:
            nearest = get_close_matches(token.lower(), FUNCTIONS, n=1)
            hint = (
                f"Did you mean {nearest[0]}?" if nearest else f"For a product, write {token}*(...)."
            )
            raise InputError(f"There is no function {token!r}. {hint}")
        return Phrase(sympy.Symbol(token), token)

    def arguments(self, name: str) -> list[Phrase]:
        if self.take("("):
            return self.enclosed(")")
        # log x is clear. In sin 2x and log x^2 it is not clear where the argument ends.
        if self.next not in (*FUNCTIONS, "^"):
            with self.bracket(self.open_bars):
                found = self.atom()
            if self.next != "^" and (self.next in FUNCTIONS or not self.starts_factor()):
                return [found]
        raise InputError(f"Put the argument of {name} in brackets, as in {name}(2*x)^2.")
