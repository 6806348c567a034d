"""Certificates, and the one place that makes a verdict. docs/certificates.md gives the format."""

import json
from collections.abc import Callable
from dataclasses import InitVar, dataclass
from typing import Any, NamedTuple

from . import rules  # noqa: F401 (Importing the rules registers them.)
from .checking import Checker, Sequent, Step
from .exceptions import Stuck, Unreadable, require
from .language.parsing import read_term
from .language.printing import typed
from .language.substitution import replaced
from .language.terms import Term, build, conjuncts, in_order, negation
from .workspace import workspace

FORMAT, VERSION = "alignlimits-certificate", 1
MOST_BYTES = 20_000_000
MOST_WORK = 5_000_000
KINDS = ("textbook", "model", "cited", "words", "claim")

_KEY = object()


class Premise(NamedTuple):
    """A formula with no free variable that a proof takes as true, and what kind of fact it is."""

    name: str
    kind: str
    formula: Term


@dataclass(frozen=True)
class Theorem:
    """If the premises are true, the statement is proved or refuted. Only `conclude` makes one.

    `point` lies in the statement's domain. For a refutation it is the counterexample.
    """

    statement: Sequent
    verdict: str
    premises: tuple[Premise, ...]
    point: dict[str, Term]
    steps: dict[str, Step]
    key: InitVar[object] = None

    def __post_init__(self, key: object) -> None:
        if key is not _KEY:
            raise TypeError("Only the checker makes a theorem.")

    @property
    def certificate(self) -> dict[str, Any]:
        """The theorem as data for JSON, from which `replay` makes it again."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "claim": typed(self.statement.claim),
            "where": [typed(condition) for condition in self.statement.given],
            "verdict": self.verdict,
            "proof": {
                "premises": [[name, kind, typed(formula)] for name, kind, formula in self.premises],
                "point": {name: typed(value) for name, value in self.point.items()},
                "steps": self.steps,
            },
        }


def is_concrete(formula: Term) -> bool:
    """Whether it is free of named quantities, function variables and quantifiers."""
    return all(part.op not in ("quantity", "function", "forall") for part in formula.walk())


def obligations(
    statement: Sequent, verdict: str, premises: tuple[Premise, ...], point: dict[str, Term]
) -> list[Sequent]:
    """What a verdict needs.

    A refutation needs a point where the conditions are true and the claim's opposite is. A proof
    needs the statement itself, and a point that meets the concrete conditions, since a claim about
    no point says nothing.
    """
    known = tuple(premise.formula for premise in premises)
    require(not any(formula.free for formula in known), "a premise has a free variable")
    if verdict == "proved":
        goals = [Sequent((*known, *statement.given), statement.claim)]
        there, known = build("and", *filter(is_concrete, statement.given)), ()
    else:
        goals, there = [], build("and", *statement.given, negation(statement.claim))
    images = {v: point[v.label] for v in there.free if v.label in point}
    require(there.free == images.keys(), "the point leaves out a variable")
    for v, value in images.items():
        fits = value.sort == ("v" if v.op == "variable" else "V") and not value.free
        require(fits, f"the point has no constant for {v.label}")
    values = [images[v] for v in in_order(there.free) if images[v].op not in ("number", "lambda")]
    parts = (*(build("=", value, value) for value in values), *conjuncts(replaced(there, images)))
    return [*goals, Sequent(known, build("and", *parts))]


def conclude(
    statement: Sequent,
    verdict: str,
    premises: tuple[Premise, ...],
    point: dict[str, Term],
    adviser: Callable[[Any], Step | None],
) -> Theorem:
    """Check a verdict, with the adviser's steps. Raises `Stuck` if they do not establish it."""
    require(verdict in ("proved", "refuted"), "there is no such verdict")
    written = (*statement.given, statement.claim, *(p.formula for p in premises), *point.values())
    require(all(read_term(typed(t)) == t for t in written), "the statement cannot be written down")
    checker = Checker(adviser)
    try:
        checker.need(*obligations(statement, verdict, premises, point))
    except Stuck as failure:
        raise Stuck(checker.failures[0] if checker.failures else str(failure)) from None
    except RecursionError:
        raise Stuck("the proof is nested too deeply") from None
    return Theorem(statement, verdict, premises, point, checker.steps, _KEY)


def replay(content: bytes) -> Theorem:
    """The theorem of a certificate file's content.

    Raises `Unreadable` if it is no certificate, and `Stuck` if its proof fails.
    """
    data = _loaded(content)
    proof, work = data["proof"], [0]

    def count(more: int) -> None:
        work[0] += more
        if work[0] > MOST_WORK:
            raise _TooLong

    try:
        statement = Sequent(tuple(map(read_term, data["where"])), read_term(data["claim"]))
    except Stuck:
        raise Unreadable("Its claim and conditions must be formulas.") from None
    premises = tuple(Premise(name, kind, read_term(text)) for name, kind, text in proof["premises"])
    point = {name: read_term(text) for name, text in proof["point"].items()}
    try:
        with workspace(count):
            return conclude(
                statement, data["verdict"], premises, point, lambda g: proof["steps"].get(g.text)
            )
    except _TooLong:
        raise Stuck("the proof takes more work than the limit") from None


class _TooLong(Exception):
    pass


def _loaded(content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        raise Unreadable(f"It has more than {MOST_BYTES:,} bytes, which is the limit.")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise Unreadable("It is not JSON, or is nested too deeply.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Unreadable(f'Its "format" is not "{FORMAT}".')
    if type(data.get("version")) is not int or data["version"] != VERSION:
        raise Unreadable(f"Only version {VERSION} of the format can be read.")
    match data:
        case {
            "claim": str(),
            "where": list(where),
            "verdict": "proved" | "refuted",
            "proof": {"premises": list(premises), "point": dict(point), "steps": dict(steps)},
        } if (
            all(isinstance(text, str) for text in (*where, *point.values()))
            and all(isinstance(step, dict) for step in steps.values())
            and all(map(_is_premise, premises))
        ):
            return data
    raise Unreadable('Its "claim", "where", "verdict" or "proof" is missing or malformed.')


def _is_premise(entry: object) -> bool:
    match entry:
        case [str(), str(kind), str()]:
            return kind in KINDS
    return False
