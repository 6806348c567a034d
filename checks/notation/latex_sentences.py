"""The grammar of a lemma in LaTeX: which of its formulas are claimed, and which are conditions."""

from ...theory.core.exceptions import InputError
from ..checker.language.printing import typed
from ..checker.language.terms import OPPOSITES, Term, build, conjuncts, in_order, symbol
from ..checker.language.tokens import Level, name_of
from .latex_operators import LatexOperators
from .latex_tokens import BREAK, KINDS
from .relations import Context

_PAUSES = (",", BREAK, ":")
_WORDS = ("for", "then", "as", *KINDS)
_SETS = {r"\integer": "Z", r"\natural": "N", r"\real": "R"}
_SIMPLE = ("number", "variable", "pi", "e", "neg", "+", "*", "/", "sqrt")


class LatexParser(LatexOperators):
    """A parser of a formula and the words around it, as in: for all x > 0, log x < x."""

    def __init__(self, tokens: list[str], context: Context) -> None:
        if tokens[:1] == ["as"] and "," in tokens:
            tokens = [*tokens[tokens.index(",") + 1 :], ",", *tokens[: tokens.index(",")]]
        while tokens[-1:] in ([","], [BREAK]):
            tokens = tokens[:-1]
        super().__init__(tokens, context)
        self.announced: set[Term] = set()  # The formulas that a word has shown to be conditions.

    def next_level(self) -> Level:
        is_pause = self.peek() in (",", "and") and self.peek(1) in (*_WORDS, BREAK)
        return Level.ANY if is_pause else super().next_level()

    def statement(self) -> tuple[Term, list[Term]]:
        claims, given = [], []
        self.skip(*_PAUSES, "then")
        while self.peek() == "for" and not claims:
            formulas = self.conditions()
            claims = [] if self.take("then") else [self.claim_among(formulas)]
            given += formulas
            self.skip(*_PAUSES, "then")
        claims = claims or [self.clause()]
        while self.peek() in (*_PAUSES, "and", "("):
            is_apart = BREAK in (self.peek(), self.peek(1)) or self.peek() == "("
            self.skip(*_PAUSES, "and")
            if self.peek() in _WORDS:
                break
            found = self.clause()
            if is_apart and _is_range(found) and _is_range(claims[0]):
                raise InputError(
                    rf"Is {typed(found)} a condition? Put \text{{for}} or \text{{and}} before it."
                )
            (given if _is_range(found) and not _is_range(claims[0]) else claims).append(found)
        given += self.conditions() if self.peek() in ("for", *KINDS) else []
        claim = build("and", *claims)
        self.finished(claim)
        return claim, given

    def hypotheses(self) -> list[Term]:
        return [self.finished(build("and", *self.conditions()))]

    def conditions(self) -> list[Term]:
        found = []
        while not found or self.peek() in (*_PAUSES, "for", "and", *KINDS):
            self.skip(*_PAUSES, "for", "and")
            if found and self.peek() in ("then", ""):
                break
            is_announced = self.peek(-1) in ("for", "and")
            found.append(self.clause())
            self.announced.update(found[-1:] if is_announced else ())
        return found

    def claim_among(self, formulas: list[Term]) -> Term:
        """With no `then`, the claim is the one formula after `for` that is no range."""
        candidates = [formula for formula in formulas[1:] if formula not in self.announced]
        claims = [formula for formula in candidates if not _is_range(formula)] or candidates[-1:]
        if len(claims) != 1:
            raise InputError(
                "It is not clear which formula is claimed. Put \\text{then} before it, or give "
                "the conditions apart from the claim (--where)."
            )
        formulas.remove(claims[0])
        return claims[0]

    def kinds(self) -> list[str]:
        found = []
        while kind := self.take(*KINDS):
            found.append(kind)
        return found

    def clause(self) -> Term:
        """A formula or a list of variables, with words such as `positive integer` around it."""
        if self.peek() == "(" and self.peek(1) in ("for", *KINDS):
            _, inner, _ = self.take("("), self.conditions(), self.expect(")")
            return build("and", *inner)
        kinds, names = self.kinds(), self.names_ahead()
        if (
            names
            and self.peek(2 * len(names) - 1) in (*_PAUSES, *_WORDS, "", ")")
            and (kinds or self.peek(-1) in ("for", "and") or self.peek(2 * len(names) - 1) in KINDS)
        ):
            self.place += 2 * len(names) - 1
            self.skip(BREAK)
            links = []
        else:
            links = [self.expression()]
            if links[0].sort != "t":
                raise self.confusion("a comparison such as >= or =")
        following = (token for token in self.tokens[self.place + 1 :] if token not in KINDS)
        if self.peek(1) in KINDS and next(following) in (*_PAUSES, "and", "for", "then", ""):
            self.take(BREAK)  # As in: let n > 0 be an integer.
        kinds += self.kinds()
        sides = {side for link in conjuncts(*links) for side in link.args if side.op == "variable"}
        subjects = names or in_order(frozenset(sides))
        if kinds and not subjects:
            raise InputError(f"It is not clear which variable of {typed(links[0])} is meant.")
        for kind in kinds:
            if kind in _SETS:
                links.append(self.in_set(subjects, _SETS[kind]))
            else:
                links += [v > 0 if kind == r"\positive" else v >= 0 for v in subjects]
        return build("and", *links)

    def names_ahead(self) -> list[Term]:
        """The variables that come next, with commas between them."""
        names: list[Term] = []
        while not names or self.peek(2 * len(names) - 1) in (",", "and"):
            name = name_of(self.peek(2 * len(names)))
            follows = self.peek(2 * len(names) + 1)
            if (
                name is None
                or symbol(name) in names
                or follows not in (*(*_PAUSES, *_WORDS, *OPPOSITES, "in", "and", "", ")"),)
            ):
                break
            names.append(symbol(name))
        return names

    def approach(self, op: str, *values: Term) -> Term:
        self.skip(",", BREAK)
        is_bracketed = self.take("(")
        self.skip("as", "for")
        if name_of(self.peek()) and self.peek(1) == "->":
            self.place -= 1
            self.tokens[self.place] = "as"
        found = super().approach(op, *values)
        if is_bracketed:
            self.expect(")")
        return found


def _is_range(formula: Term) -> bool:
    """Whether a formula only places variables, as 0 < p < 1, |x| < 1 and n in N do."""
    for link in conjuncts(formula):
        sides = [side.args[0] if side.op == "abs" else side for side in link.args]
        is_simple = all(part.op in _SIMPLE for side in sides for part in side.walk())
        bare = [side for side in sides if side.op == "variable"]
        is_apart = any(all(s == v or v not in s.free for s in sides) for v in bare)
        if not (is_simple and is_apart):
            return False
    return True
