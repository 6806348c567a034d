"""The methods that decide a claim, and the ways to combine them. Each sets its own strength."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ..checker.checking import Sequent
from ..checker.language.printing import typed
from ..notation.exact_values import exact_values
from ..prover.deciding import Outcome, settle
from ..prover.time_limit import settle_within
from .evidence import Assumption, Evidence, Step, Verdict, step, weakest

Case = TypeVar("Case")
Texts = str | Iterable[str]

TIME_LIMIT = 120
JOINED = Assumption("That the steps add up to the statement", "words")


def check(text: str, where: Texts = (), timeout: float = 20, *, let: Texts = ()) -> Evidence:
    """Decide a typed claim over the reals. The first step echoes it as it was understood.

    Parameters
    ----------
    text
        An inequality, an equation or a chain of them.
    where
        The conditions that make the domain.
    timeout
        Seconds after which the verdict is undecided.
    let
        Your own notation, such as "h(p) = -p log(p) - (1-p) log(1-p)".

    Examples
    --------
    >>> check("exp(x) > 1 + x").witness
    {'x': '0'}
    """
    from ..notation.typed_claims import read_claim

    statement, echo = read_claim(text, where, let)
    return evidence_of(settle_within(statement, timeout), Step(echo, about=statement))


def decide(relation: Any, where: Iterable[Any] = (), *, timeout: float = 20) -> Evidence:
    """Decide a SymPy relation over the reals.

    SymPy simplifies as it builds, so that x/x is 1 before it arrives here. `check` does not.

    Parameters
    ----------
    relation
        An inequality or `Eq`, or an `And` or `Or` of them.
    where
        The conditions that make the domain. Symbols' own assumptions count too.
    timeout
        Seconds after which the verdict is undecided.

    Examples
    --------
    >>> import sympy
    >>> x = sympy.Symbol("x", real=True)
    >>> print(decide(sympy.log(x) <= x - 1, [x > 0]).verdict)
    proved
    """
    from ..notation.sympy_terms import statement_of

    statement = statement_of(relation, where)
    return evidence_of(settle_within(statement, timeout), claim_step(statement))


def claim_step(statement: Sequent) -> Step:
    domain = ", ".join(map(typed, statement.given))
    return Step(
        f"Claim, where {domain}:" if domain else "Claim:", typed(statement.claim), about=statement
    )


def evidence_of(outcome: Outcome, *first: Step) -> Evidence:
    """What the prover found. A theorem that has a step in words as a premise is `argued`."""
    theorem = outcome.theorem
    lines = (line.partition("\n") for line in outcome.lines)
    steps = (*first, *(Step(text, plain, is_inner=theorem is not None) for text, _, plain in lines))
    if theorem is None:
        return Evidence(Verdict.UNDECIDED, outcome.method, steps)
    assumes = tuple(Assumption(p.name, p.kind) for p in theorem.premises if p.kind != "claim")
    limits = {"words": Verdict.ARGUED, "cited": Verdict.CITED}
    verdict = weakest(
        [Verdict(theorem.verdict), *(limits.get(a.kind, Verdict.PROVED) for a in assumes)]
    )
    return Evidence(
        verdict,
        outcome.method,
        steps,
        witness=exact_values(theorem.point) if verdict is Verdict.REFUTED else None,
        assumes=assumes,
        theorems=(theorem,),
    )


def holds(relation: Any, where: Sequence[Any] = (), *, because: str = "") -> Evidence:
    """Decide an inequality or identity over the reals, on the whole domain `where`."""
    evidence = decide(relation, where, timeout=TIME_LIMIT)
    return replace(evidence, steps=(Step(because), *evidence.steps)) if because else evidence


def identity(left: Any, right: Any, where: Sequence[Any] = (), *, because: str = "") -> Evidence:
    """Decide whether two expressions are equal on the whole domain `where`."""
    from sympy import Eq

    from ...theory.core.exact import exact_as_typed

    return holds(Eq(*map(exact_as_typed, (left, right)), evaluate=False), where, because=because)


def at_points(
    relation: Any,
    points: Iterable[Mapping[Any, Any]],
    where: Sequence[Any] = (),
    *,
    because: str = "",
) -> Evidence:
    """Test a SymPy relation at exact points of its domain, in ball arithmetic.

    It is `checked` at best. It is refuted if the checker confirms that it fails at one of them.
    """
    from ...numerics.evaluation.balls import truth
    from ...theory.core.exact import exact_as_typed
    from ...theory.core.printing import latex
    from ..notation.sympy_terms import statement_of, term_of

    method, tried = "ball arithmetic at points", []
    for given in points:
        point = {symbol: exact_as_typed(value) for symbol, value in given.items()}
        shown = {str(symbol): str(value) for symbol, value in point.items()}
        place = ", ".join(rf"\({latex(symbol)} = {latex(at)}\)" for symbol, at in point.items())
        if not all(truth(condition, point) for condition in where):
            return Evidence(Verdict.UNDECIDED, method, (Step(f"{place} is not in the domain."),))
        answer = truth(relation, point)
        if answer is None:
            return Evidence(Verdict.UNDECIDED, method, (step(f"Unsettled at {place}:", relation),))
        if not answer:
            values = {str(symbol): term_of(value) for symbol, value in point.items()}
            statement = statement_of(relation, where)
            outcome = settle(statement, timeout=TIME_LIMIT, expect="refuted", point=values)
            failure = step(f"{because} This fails at {place}:".strip(), relation)
            return replace(evidence_of(outcome, failure), method=method, witness=shown)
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

    `test` returns evidence, or the outcome of an exact comparison. The checker cannot see that
    comparison, so a refutation by one lists it among its assumptions.
    """
    method, results = "exact enumeration", []
    for case in cases:
        found = test(case)
        if not isinstance(found, Evidence):
            found = Evidence(Verdict.CHECKED, method) if found else _failed_case(method, name, case)
        if not found.verdict.supports:
            witness = {name: str(case), **(found.witness or {})}
            # Only a refutation keeps its witness, so any other verdict needs the case as a step.
            named = [] if found.verdict is Verdict.REFUTED else [Step(f"Take {name} = {case}.")]
            return replace(found, steps=(*named, *found.steps), witness=witness)
        results.append(found)
    if not results:
        return Evidence(Verdict.UNDECIDED, method, (Step("There was no case to test."),))
    verdict = weakest([Verdict.CHECKED, *(found.verdict for found in results)])
    summary = Step(f"Each of {len(results)} cases holds: {scope}.")
    methods = _distinct(found.method for found in results)
    assumes = tuple(assumption for found in results for assumption in found.assumes)
    return Evidence(verdict, methods, (summary,), scope, assumes=assumes)


def _failed_case(method: str, name: str, case: object) -> Evidence:
    computation = Assumption(f"The claim's own computation at {name} = {case}", "words")
    return Evidence(Verdict.REFUTED, method, witness={}, assumes=(computation,))


def simulation(passed: bool, finding: str, *, error_probability: float, scope: str) -> Evidence:
    """The outcome of a statistical test that would reject a true claim with that probability.

    A rejection is undecided, not refuted: it has no witness to recheck.
    """
    verdict = Verdict.CONSISTENT if passed else Verdict.UNDECIDED
    steps = (Step(finding), *(() if passed else (Step("The test rejects the claim."),)))
    return Evidence(verdict, "simulation", steps, f"{scope}; false alarm {error_probability:g}")


def cited(source: str) -> Evidence:
    """A result of other work, with no finite content to test."""
    return Evidence(
        Verdict.CITED, "citation", (Step(source),), assumes=(Assumption(source, "cited"),)
    )


def by_theorem(name: str, use: str) -> Step:
    """A step that a standard theorem or a definition takes. No program checks it."""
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
        assumes=tuple(assumption for part in parts for assumption in part.assumes),
        theorems=tuple(theorem for part in parts for theorem in part.theorems),
    )


def argument(*links: Evidence | Step) -> Evidence:
    """Steps that words join into the claim, so it is `argued` at best.

    A false step leaves it undecided, not refuted.
    """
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

    Every computed step before the last must be proved. The words that join them are listed among
    the refutation's assumptions.
    """
    *before, last = links
    found = argument(*before)
    computed = any(isinstance(link, Evidence) for link in before)
    if not isinstance(last, Evidence) or (computed and found.verdict is not Verdict.ARGUED):
        return Evidence(Verdict.UNDECIDED, found.method, (*found.steps, Step("This is no proof.")))
    verdict = Verdict.REFUTED if last.verdict is Verdict.REFUTED else Verdict.UNDECIDED
    steps, assumes = (*found.steps, *last.steps), (*found.assumes, *last.assumes)
    assumes = assumes if before else last.assumes
    return replace(last, verdict=verdict, steps=steps, assumes=assumes)


def _distinct(phrases: Iterable[str]) -> str:
    pieces = (piece for phrase in phrases for piece in phrase.split("; ") if piece)
    return "; ".join(dict.fromkeys(pieces))
