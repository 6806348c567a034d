"""The grammar of users' comparisons: lists, intervals, sets, infinite ends and asymptotics."""

from dataclasses import dataclass, field
from itertools import takewhile

from ...theory.core.exceptions import InputError
from ..checker.language.parsing import Parser
from ..checker.language.printing import typed
from ..checker.language.terms import OPPOSITES, Term, build, equal, has_value, term
from ..checker.language.tokens import Level, name_of
from .orders import MISPLACED, holds_order, separated

# Whether the members of each set are integers, and how they compare with a number.
_SETS: dict[str, tuple[bool, tuple[str, int] | None]] = {
    **dict.fromkeys(("integers", "Integers", "Z"), (True, None)),
    **dict.fromkeys(("naturals", "N", "N_+", "Z_+"), (True, (">=", 1))),
    **dict.fromkeys(("N0", "N_0", "Z_0"), (True, (">=", 0))),
    **dict.fromkeys(("reals", "Reals", "R"), (False, None)),
    "R_+": (False, (">", 0)),
    "R_0": (False, (">=", 0)),
}
_AFTER_A_SIDE = (")", "}", ",", "", "with", "and", "for", r"\quad")


@dataclass
class Context:
    """What the texts of one claim share."""

    opaque: bool = False
    variables: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    reals: set[Term] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


class RelationParser(Parser):
    """A parser in which x, y > 0 and 0 < x, y < 1 share their comparisons."""

    deepest = 100

    def __init__(self, tokens: list[str], context: Context) -> None:
        super().__init__(tokens)
        self.context = context
        self.commas_share = True
        self.end_of_formula = -1

    def next_level(self) -> Level:
        if self.peek() == ",":
            shares = self.commas_share and self.place != self.end_of_formula
            return Level.COMPARISON if shares else Level.ANY
        if self.peek() == "->" and not self.context.opaque:
            return Level.COMPARISON
        return Level.ANY if self.side_of_approach() else super().next_level()

    def order_is_at(self, ahead: int) -> bool:
        return False  # O(h) is read as an operand, wherever it stands.

    def formulas(self) -> Term:
        """Formulas with commas between them, all of which hold."""
        found = []
        while not found or self.take(","):
            found.append(self.expression())
            if found[-1].sort != "t":
                raise self.confusion("a comparison such as >= or =")
        return build("and", *found)

    def sides(self, first: Term) -> list[Term]:
        found = [first]
        while self.commas_share and self.take(","):
            found.append(self.side())
        return found

    def comparison(self, left: Term) -> Term:
        lefts = self.sides(left)
        if self.take("in"):
            found = self.membership(lefts)
        elif len(lefts) == 1 and self.take("~"):
            found = self.approach("~", left, self.side())
        elif len(lefts) == 1 and self.take("->"):
            value = self.side()
            found = self.compared(self.approach("limit", left), "=", value)
        else:
            found = self.chain(lefts)
        self.end_of_formula = self.place
        return found

    def chain(self, lefts: list[Term]) -> Term:
        links: list[Term] = []
        while sign := self.take(*OPPOSITES):
            opens = not links and not any(left.free for left in lefts)
            is_shared = opens and self.lists_variables_before(sign)
            rights = self.sides(self.side()) if is_shared else [self.side()]
            if holds_order(rights[0]) or holds_order(lefts[0]):
                if links or sign != "=" or lefts[1:] or holds_order(lefts[0]):
                    raise InputError(MISPLACED)
                op, estimate, size = separated(rights[0])
                return self.approach(op, lefts[0], estimate, size)
            if sign == "=" and not links and self.counts_on():
                return self.among(lefts, self.elements(rights[0]))
            if links and lefts[1:] and rights[0].free:
                listed = ", ".join(map(typed, lefts))
                raise InputError(
                    f"It is not clear whether both bounds apply to each of {listed}. "
                    f"Write {listed} in (a, b), or join two conditions with 'and'."
                )
            links += [self.compared(left, sign, right) for left in lefts for right in rights]
            lefts = rights
        if not links:
            raise self.confusion("a comparison such as >= or =")
        return build("and", *links)

    def counts_on(self) -> bool:
        """Whether a list with dots goes on from here, as in k = 1, 2, ..., n."""
        ahead = takewhile(lambda t: t not in (*OPPOSITES, "in"), self.tokens[self.place :])
        return self.peek() == "," and "..." in ahead

    def lists_variables_before(self, sign: str) -> bool:
        """Whether two or more variables come next, and then a comparison in the same direction."""
        ahead = list(takewhile(lambda t: t == "," or name_of(t), self.tokens[self.place :]))
        is_list = set(ahead[1::2]) == {","} and len(set(ahead[::2])) == len(ahead[::2])
        return is_list and sign[0] in "<>" and self.peek(len(ahead)).startswith(sign[0])

    def compared(self, left: Term, sign: str, right: Term) -> Term:
        if "i" not in (left.sort, right.sort):
            return build(sign, left, right)
        if sign == "=" and left.op == "limit":
            (bound, body), *approach = left.args[0].args, *left.args[1:]
            vanishing = build("exp", -body if right.op == "inf" else body)
            self.context.notes.append(f"An infinite limit is stated as {typed(vanishing)} -> 0.")
            return equal(build("limit", build("lambda", bound, vanishing), *approach), 0)
        low, high = (left, right) if "<" in sign else (right, left)
        finite = high if low.op == "-inf" else low if high.op == "inf" else None
        if sign not in ("<", ">") or finite is None or finite.sort != "v":
            raise InputError(
                f"{typed(left)} {sign} {typed(right)} is not about real numbers. "
                "Infinity may only be an open end."
            )
        if finite.op != "variable":
            self.context.notes.append(
                "That a value is finite is stated as its being equal to itself."
            )
        return has_value(finite)

    def membership(self, members: list[Term]) -> Term:
        if name := self.take(*_SETS):
            return self.in_set(members, name)
        if self.take("{", "\\{"):
            elements = self.elements(self.side())
            self.expect("}", "\\}")
            return self.among(members, elements)
        if self.peek() == "[" and self.peek(2) == "]":  # [n] is 1, ..., n.
            _, last, _ = self.take("["), self.side(), self.take("]")
            return self.among(members, [term(1), None, last])
        if self.peek() not in ("[", "("):
            raise self.confusion("an interval, a list in braces, 'integers' or 'reals'")
        opening, low, _ = self.take("[", "("), self.side(), self.expect(",")
        high, closing = self.side(), self.expect("]", ")")
        above, below = ("<=" if bracket in "[]" else "<" for bracket in (opening, closing))
        pairs = ((self.compared(low, above, m), self.compared(m, below, high)) for m in members)
        return build("and", *(link for pair in pairs for link in pair))

    def in_set(self, members: list[Term], name: str) -> Term:
        is_whole, bound = _SETS[name]
        links = [build("integer", member) for member in members if is_whole]
        links += [build(bound[0], member, bound[1]) for member in members if bound]
        self.context.reals.update(() if is_whole else members)
        if name in ("naturals", "N", "Z_+", "R_+"):
            self.context.notes.append(f"Here 0 is not in {name}.")
        return build("and", *(links or map(has_value, members)))

    def elements(self, first: Term) -> list[Term | None]:
        """The elements of a list, with None for its dots."""
        found: list[Term | None] = [first]
        while self.peek() == "," and (None not in found[:-1] or self.peek(1) == "..."):
            if found[-1] is None and not self.commas_continue():
                break
            self.place += 1
            found.append(None if self.take("...") else self.side())
        return found

    def commas_continue(self) -> bool:
        """Whether the comma after some dots brings a last element, and not another condition."""
        ahead = takewhile(lambda t: t not in (",", "}", "\\}"), self.tokens[self.place + 1 :])
        return not {*OPPOSITES, "in"}.intersection(takewhile(lambda t: t != "and", ahead))

    def among(self, members: list[Term], elements: list[Term | None]) -> Term:
        shown = [element for element in elements if element is not None]
        if len(shown) == len(elements):
            return build("and", *(build("or", *(equal(m, e) for e in shown)) for m in members))
        first, *others = elements[: elements.index(None)]
        last = shown[len(others) + 1 :]
        steps = enumerate(others, start=1)
        if (
            first is None
            or any(
                first.op != "number" or other != term(first.label + step) for step, other in steps
            )
            or (first.op == "number" and first.label.q != 1)
        ):
            raise InputError("A list with dots must count in integers, as 1, 2, ..., n does.")
        links = ((build("integer", m), first <= m, *(m <= end for end in last)) for m in members)
        return build("and", *(link for group in links for link in group))

    def side_of_approach(self) -> list[str]:
        """The tokens of the + in x -> 0+ or x -> 0^+, or of such a -, if they come next."""
        for sign in "+-":
            for form in ([sign], ["^", sign], ["^", "{", sign, "}"]):
                if self.peek() == form[0] and self.tokens[self.place :][: len(form)] == form:
                    return form if self.peek(len(form)) in _AFTER_A_SIDE else []
        return []

    def point_approached(self, bound: Term) -> tuple[Term, list[Term]]:
        """The point, and the condition that keeps to one side of it, if there is one."""
        point, side = self.side(), self.side_of_approach()
        self.place += len(side)
        return point, [bound > point if "+" in side else bound < point] if side else []

    def approach(self, op: str, *values: Term) -> Term:
        if self.peek() != "as":
            raise InputError("Say which variable tends to what, by adding words like: as n -> inf.")
        _, bound, _ = self.take("as"), self.operand(), self.expect("->")
        point, conditions = self.point_approached(bound)
        conditions += [self.expression(Level.IMPLIES)] if self.take("with") else []
        within = build("lambda", bound, build("and", *conditions))
        return build(op, *(build("lambda", bound, value) for value in values), point, within)
