"""The methods that decide a claim, and the ways to combine them. Each sets its own strength."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import sympy

from ...numerics.evaluation.balls import truth
from ...theory.core.exact import Number, exact
from .evidence import Assumption, Evidence, Step, Verdict, step, weakest

Case = TypeVar("Case")

TIME_LIMIT = 120
JOINED = Assumption("That the steps add up to the statement", "words")


def holds(relation: Any, where: Sequence[Any] = (), *, because: str = "") -> Evidence:
    """Decide an inequality or identity over the reals, on the whole domain `where`."""
    from ..prover import decide

    evidence = decide(relation, where, timeout=TIME_LIMIT)
    return replace(evidence, steps=(Step(because), *evidence.steps)) if because else evidence


def identity(left: Any, right: Any, where: Sequence[Any] = (), *, because: str = "") -> Evidence:
    """Decide whether two expressions are equal on the whole domain `where`."""
    return holds(sympy.Eq(exact(left), exact(right), evaluate=False), where, because=because)


def at_points(
    relation: Any,
    points: Iterable[Mapping[sympy.Symbol, Number]],
    where: Sequence[Any] = (),
    *,
    because: str = "",
) -> Evidence:
    """Test a relation at exact points of its domain, in ball arithmetic: checked or refuted."""
    method, tried = "ball arithmetic at points", []
    for given in points:
        point = {symbol: exact(value) for symbol, value in given.items()}
        shown = {str(symbol): str(value) for symbol, value in point.items()}
        place = ", ".join(f"{name} = {value}" for name, value in shown.items())
        if not all(truth(condition, point) for condition in where):
            return Evidence(Verdict.UNDECIDED, method, (Step(f"{place} is not in the domain."),))
        answer = truth(relation, point)
        if answer is None:
            return Evidence(Verdict.UNDECIDED, method, (step(f"Unsettled at {place}:", relation),))
        if not answer:
            failure = step(f"{because} This fails at {place}:".strip(), relation)
            return Evidence(Verdict.REFUTED, method, (failure,), witness=shown)
        tried.append(place)
    if not tried:
        return Evidence(Verdict.UNDECIDED, method, (Step("There was no point to test."),))
    listing = step(f"{because} This holds at {'; '.join(tried)}:".strip(), relation)
    return Evidence(Verdict.CHECKED, method, (listing,), f"{len(tried)} listed points")


def for_each(
    cases: Iterable[Case],
    test: Callable[[Case], Evidence | bool],
    *,
    scope: str,
    name: str = "case",
) -> Evidence:
    """Test some cases, such as small sizes, of a claim that has more: checked at best.

    `test` returns evidence, or the outcome of an exact comparison.
    """
    method, results = "exact enumeration", []
    for case in cases:
        found = test(case)
        if not isinstance(found, Evidence):
            found = Evidence(Verdict.CHECKED if found else Verdict.REFUTED, method)
        if not found.verdict.supports:
            witness = {name: str(case), **(found.witness or {})}
            return replace(
                found,
                steps=(Step(f"Take {name} = {case}."), *found.steps),
                witness=witness if found.verdict is Verdict.REFUTED else None,
            )
        results.append(found)
    if not results:
        return Evidence(Verdict.UNDECIDED, method, (Step("There was no case to test."),))
    verdict = weakest([Verdict.CHECKED, *(found.verdict for found in results)])
    summary = Step(f"Each of {len(results)} cases holds: {scope}.")
    return Evidence(verdict, _distinct(found.method for found in results), (summary,), scope)


def simulation(passed: bool, finding: str, *, error_probability: float, scope: str) -> Evidence:
    """The outcome of a statistical test that would reject a true claim with that probability.

    A rejection is undecided, not refuted: it has no witness to recheck.
    """
    verdict = Verdict.CONSISTENT if passed else Verdict.UNDECIDED
    steps = (Step(finding), *(() if passed else (Step("The test rejects the claim."),)))
    return Evidence(verdict, "simulation", steps, f"{scope}; false alarm {error_probability:g}")


def cited(source: str) -> Evidence:
    """A result of other work, with no finite content to test."""
    return Evidence(Verdict.CITED, "citation", (Step(source),), assumes=(Assumption(source, "cited"),))


def by_theorem(name: str, use: str) -> Step:
    """A step that a standard theorem or a definition takes. It is trusted, not computed."""
    return Step(f"{name} (in words): {use}", assumes=Assumption(name, "words"))


def all_of(*parts: Evidence) -> Evidence:
    """Parts that together are the claim, so that one refuted part refutes it."""
    if not parts:
        return Evidence(Verdict.UNDECIDED, "none", (Step("Nothing was computed."),))
    for part in parts:
        if part.verdict is Verdict.REFUTED:
            return part
    return Evidence(
        weakest(part.verdict for part in parts),
        _distinct(part.method for part in parts),
        tuple(line for part in parts for line in part.steps),
        _distinct(part.scope for part in parts),
        assumes=tuple(dict.fromkeys(a for part in parts for a in part.assumes)),
    )


def argument(*links: Evidence | Step) -> Evidence:
    """Steps that together imply the claim. A false step leaves it undecided, not refuted."""
    found = all_of(*(link for link in links if isinstance(link, Evidence)))
    if found.verdict is Verdict.REFUTED:
        return Evidence(Verdict.UNDECIDED, found.method, (Step("A step fails."), *found.steps))
    lines = (link.steps if isinstance(link, Evidence) else (link,) for link in links)
    steps = tuple(line for group in lines for line in group)
    words = [line.assumes for line in steps if line.assumes] or [JOINED]
    verdict = weakest([found.verdict, Verdict.ARGUED])
    return replace(found, verdict=verdict, steps=steps, assumes=(*found.assumes, *words))


def refutation(*links: Evidence | Step) -> Evidence:
    """Steps that lead to a consequence of the claim, then the evidence that refutes that.

    Every computed step before the last must be proved.
    """
    *before, last = links
    found = argument(*before)
    computed = any(isinstance(link, Evidence) for link in before)
    if not isinstance(last, Evidence) or (computed and found.verdict is not Verdict.ARGUED):
        return Evidence(Verdict.UNDECIDED, found.method, (*found.steps, Step("This is no proof.")))
    verdict = Verdict.REFUTED if last.verdict is Verdict.REFUTED else Verdict.UNDECIDED
    steps, assumes = (*found.steps, *last.steps), (*found.assumes, *last.assumes)
    return replace(last, verdict=verdict, steps=steps, assumes=assumes)


def _distinct(phrases: Iterable[str]) -> str:
    pieces = (piece for phrase in phrases for piece in phrase.split("; ") if piece)
    return "; ".join(dict.fromkeys(pieces))
