"""The steps in which a proof is written. They are data: nothing is read until the claim is run.

A proof is a list of steps and reasons. Its steps establish facts in turn, and its reasons, with
those facts, give the conclusion. A reason is the id of a claim, the name of an entry of the
library, a "forall" hypothesis or fact written out, `by`, `words` or `cited`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..statements.statement import flattened


@dataclass(frozen=True)
class By:
    source: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Words:
    text: str
    name: str = ""
    kind: str = "words"


@dataclass(frozen=True)
class Let:
    definitions: tuple[Any, ...]


@dataclass(frozen=True)
class Have:
    fact: Any
    proof: tuple[Any, ...]


@dataclass(frozen=True)
class Chain:
    start: str
    links: tuple[Have, ...]


@dataclass(frozen=True)
class Cases:
    options: tuple[Have, ...]


@dataclass(frozen=True)
class Induction:
    variable: str
    start: Any
    base: Any
    step: Any


@dataclass(frozen=True)
class Tested:
    pass


def by(source: str, /, **values: Any) -> By:
    """A theorem as a reason, with values for those of its variables that matching cannot find.

    The value for a function variable such as `rho(i)` is an expression in `i`.
    """
    return By(source, values)


def words(text: str, name: str = "") -> Words:
    """A reason that no program checks. It makes the claim `argued`, and is listed by its name."""
    return Words(text, name)


def let(*definitions: Any) -> Let:
    """Name something for the steps that follow: "theta = t/v", or "h(p) = p*log(p)"."""
    return Let(definitions)


def have(fact: Any, *proof: Any) -> Have:
    """Establish a fact, by the steps and reasons that follow it, or else by the prover alone.

    Within the proof of "forall k: H implies C", `k` is arbitrary and H is known.
    """
    return Have(fact, proof)


def chain(start: str, *links: Any) -> Chain:
    """Relate an expression to another through links, each "<= next" or ("<= next", reasons...)."""
    return Chain(start, tuple(map(_headed, links)))


def cases(*options: Any) -> Cases:
    """End a proof by cases that leave nothing out, each "x > 0" or ("x > 0", its proof...)."""
    return Cases(tuple(map(_headed, options)))


def induction(variable: str, start: Any, *, base: Any = (), step: Any = ()) -> Induction:
    """End a proof by induction on a whole number. `step` proves the goal at n + 1 from it at n."""
    return Induction(variable, start, base, step)


def tested() -> Tested:
    """In place of a proof: the statement is only tried at seeded points, and `checked` at best."""
    return Tested()


def _headed(entry: Any) -> Have:
    return Have(entry[0], tuple(entry[1:])) if isinstance(entry, tuple | list) else Have(entry, ())


def is_local(source: str) -> bool:
    """Whether a reason is a hypothesis or earlier fact written out, rather than a name."""
    return source.startswith("forall ")


def sources(proof: Any) -> Iterator[str]:
    """The names of the claims and entries of the library that a proof cites."""
    for item in flattened(proof):
        match item:
            case str(source) | By(source) if not is_local(source):
                yield source
            case Have(_, inner) | Chain(_, inner) | Cases(inner):
                yield from sources(inner)
            case Induction(_, _, base, step):
                yield from sources([base, step])
