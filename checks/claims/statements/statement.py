"""A statement: what is claimed, under which hypotheses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ....theory.core.exceptions import InputError
from ...checker.certificates import is_concrete
from ...checker.checking import Sequent
from ...checker.language.printing import typed
from ...checker.language.terms import Term, build, conjuncts, for_all, in_order
from ...notation.conventions import completed
from ...notation.typed_claims import read_claim
from .vocabulary import Phrase, Vocabulary, bare_names

# A quantity, defined(...), forall, or a formula of the theory.
_OWN_NAME = re.compile(r"(?<![\\\w])(?!in\[)\w+\[|\bdefined\(|(?<!\\)forall|\w{3}_\w{3,}\(")


@dataclass(frozen=True)
class Statement:
    """The conclusions hold for all values of the variables that meet the hypotheses."""

    conclusions: tuple[Phrase, ...]
    hypotheses: tuple[Phrase, ...]
    vocabulary: Vocabulary
    samples: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def meant(self) -> Sequent:
        """With its quantities as they were named, which is how the tester reads it."""
        claim = build("and", *conjuncts(*(part.meant for part in self.conclusions)))
        return Sequent(tuple(part.meant for part in self.hypotheses), claim)

    @cached_property
    def sequent(self) -> Sequent:
        """What the checker decides."""
        unfolded = self.vocabulary.unfolded
        return Sequent(tuple(map(unfolded, self.meant.given)), unfolded(self.meant.claim))

    @property
    def formula(self) -> Term:
        """The statement as one formula with no free variable, for use as a premise."""
        return closure(self.sequent)

    @property
    def text(self) -> str:
        return as_text(self.meant)


def closure(sequent: Sequent) -> Term:
    return for_all(in_order(sequent.free), sequent.given, sequent.claim)


def as_text(sequent: Sequent) -> str:
    given = f", where {'; '.join(map(typed, sequent.given))}" if sequent.given else ""
    return typed(sequent.claim) + given


def read_statement(
    states: Any, given: Any, vocabulary: Vocabulary, samples: Mapping[str, Sequence[str]]
) -> Statement:
    """Each of `states` and `given` is text, a SymPy relation, or a list of those."""
    claims, conditions = list(flattened(states)), list(flattened(given))
    if not claims:
        raise InputError("The statement is empty.")
    texts = [source for source in (*claims, *conditions) if isinstance(source, str)]
    if whole := _as_for_check(claims, conditions, texts, vocabulary):
        claims, conditions, texts = [whole.claim], list(whole.given), []
    names = {name for text in texts for name in bare_names(text)}
    vocabulary = replace(vocabulary, variables=vocabulary.variables | names)
    assumed: list[Term] = []

    def formula(source: Any) -> Phrase:
        if not isinstance(source, str | Term):
            copy = _from_sympy(source, ())
            source = copy.claim
            assumed.extend(copy.given)
        found = vocabulary.read(source)
        if found.meant.sort != "t":
            raise InputError(f"{typed(found.shown)} is no relation.")
        return found

    conclusions, hypotheses = tuple(map(formula, claims)), list(map(formula, conditions))
    hypotheses = tuple(dict.fromkeys([*hypotheses, *map(vocabulary.read, assumed)]))
    conclusions, hypotheses = _with_conventions(conclusions, hypotheses, is_read=bool(whole))
    free = (v for part in (*conclusions, *hypotheses) for v in part.meant.free)
    variables = frozenset(v.label for v in free if v.op == "variable")
    return Statement(conclusions, hypotheses, replace(vocabulary, variables=variables), samples)


def _with_conventions(
    conclusions: tuple[Phrase, ...], hypotheses: tuple[Phrase, ...], is_read: bool
) -> tuple[tuple[Phrase, ...], tuple[Phrase, ...]]:
    """As in `check`, a sum's ends are integers, and a condition on n belongs in a limit over n.

    A statement about named quantities says all that it means.
    """
    claim = build("and", *(part.meant for part in conclusions))
    before = Sequent(tuple(part.meant for part in hypotheses), claim)
    if is_read or not all(map(is_concrete, (claim, *before.given))):
        return conclusions, hypotheses
    after = completed(before)[0]
    if after.claim != claim:
        return (Phrase(after.claim, after.claim),), tuple(Phrase(f, f) for f in after.given)
    return conclusions, (*hypotheses, *(Phrase(f, f) for f in after.given if f not in before.given))


def _as_for_check(
    claims: list[Any], conditions: list[Any], texts: list[str], vocabulary: Vocabulary
) -> Sequent | None:
    """One relation that uses no names of ours is read just as `check` or `decide` reads it."""
    if claims[1:] or isinstance(claims[0], Term):
        return None
    if not texts:
        return _from_sympy(claims[0], conditions)
    has_names = vocabulary.definitions or vocabulary.functions or vocabulary.random
    if has_names or len(texts) <= len(conditions) or any(map(_OWN_NAME.search, texts)):
        return None
    return read_claim(claims[0], conditions)[0]


def _from_sympy(relation: Any, where: Sequence[Any]) -> Sequent:
    from ...notation.sympy_terms import statement_of

    return statement_of(relation, where)


def flattened(nested: Any) -> Iterator[Any]:
    """The items of nested lists. A `lambda:` among them is called, so it can put off its work."""
    if isinstance(nested, list | tuple):
        for item in nested:
            yield from flattened(item)
    elif getattr(nested, "__name__", "") == "<lambda>":
        yield from flattened(nested())
    elif nested is not None:
        yield nested
