"""What a decision found, in sentences that a person can read."""

from contextlib import suppress

from ...numerics.evaluation.precision import working_precision
from ..checker.algebra.boxes import Box
from ..checker.algebra.enclosures import PRECISIONS, ball, sign_at
from ..checker.algebra.functions import Function, lone
from ..checker.algebra.translation import Translator, Undefined, Undetermined
from ..checker.certificates import Theorem
from ..checker.checking import RULES, Checker, Step
from ..checker.exceptions import Stuck, Unreadable
from ..checker.language.parsing import read_term
from ..checker.language.printing import typed
from ..checker.language.substitution import replaced
from ..checker.language.terms import OPPOSITES, Term, conjuncts, negation
from ..notation.exact_values import exact_values
from .tactics.regions import Case, Region
from .tidying import tidied
from .witnesses.points import Witness

MOST_LINES = 60
LONGEST_FORMULA = 300

# For a rule: its method, and how to tell of a step. Others are told in their docstring's words.
_TOLD = {
    "evident": ("exact algebra", "A ball, or the sign of each term, shows it."),
    "factoring": ("factoring", "Clear the denominator and factor."),
    "zero_factor": ("exact algebra", "A factor is neither negative nor positive."),
    "combination": ("exact algebra", "Take away terms that are not negative."),
    "composition": ("term by term", "Bound each term by an inequality of one variable t."),
    "orderings": ("differences", "In each order of the variables, put in their differences."),
    "squaring": ("squaring", "The part {larger} is not negative and has the larger square."),
    "no_zero": ("squaring", "Its product with {multiplier} is never zero, so it keeps one sign."),
    "logarithms": ("logarithms", "Compare the logarithms of two positive terms."),
    "exponential": ("exponentials", "Divide by {weight} and exponentiate."),
    "sines": ("angles", "No angle passes a multiple of π."),
    "wave_extremes": ("angles", "It is linear in a sine or cosine, which lies between -1 and 1."),
    "small_angle": ("angles", "A small angle has the sign of its sine."),
    "monotone": ("derivatives", "It is monotone in {name}, and its least limit is not negative."),
    "single_peak": ("derivatives", "It rises and then falls in {name}, between two limits."),
    "constant": ("derivatives", "It is constant in {name}."),
    "cutting": ("cases", "Cut the range of {name} at {root}."),
    "substitution": ("substitution", "Change the variables."),
    "interior": ("", "It holds inside the closed range, and so on its faces."),
    "taylor_cover": (
        "Taylor models",
        "Taylor models, and expansions at the ends, cover the range.",
    ),
    "bisection": ("subdivision", "Ball arithmetic shows it on smaller boxes."),
    "root_isolation": (
        "root isolation",
        "Exact roots cut the box into cells, and none is negative.",
    ),
    "relaxation": ("root isolation", "It holds whatever values its functions take."),
    "cells": ("", "Both sides have values, and their difference has the right sign."),
    "periodic": ("", "It has the period {period} in {name}."),
    "linearity": ("linearity", "Take each term of the function by itself."),
    "comparison": ("comparison", "Compare the two functions throughout the range."),
    "convergence": ("", "It converges."),
    "splitting": ("", "Split the range at {cut}."),
    "writing_out": ("", "Write out its terms."),
    "telescoping": ("telescoping", "It telescopes, by the function {partial}."),
    "antiderivative": ("antiderivative", "An antiderivative is {primitive}."),
    "shifting": ("", "Shift the index."),
    "change_of_variable": ("substitution", "Change the variable of integration."),
    "reversal": ("", "Exchange the ends."),
    "logarithm_of_product": ("logarithms", "Take the logarithm of each factor."),
    "numerical_value": ("ball arithmetic", "Ball arithmetic encloses it."),
    "induction": ("induction", "Use induction on {n}, from {start}."),
    "differentiation": ("derivatives", "Differentiate."),
    "taylor_bound": ("convexity", "The function {f} lies above its tangent at {start}."),
    "bounded_extremum": ("extrema", "The bound holds throughout the range."),
    "value_at": ("extrema", "Take the point {point}."),
    "value_toward": ("extrema", "Approach an end of the range."),
    "expansion": ("expansion", "Expand, and compare the leading terms."),
    "constant_and_range": ("explicit constant", "The constant is {constant}, on the range {near}."),
    "classical": ("classical theorem", "This is a classical fact ({name})."),
    "substituting": ("", "Put in the values found."),
    "linear_combination": ("exact algebra", "Collect the terms."),
    "rewriting": ("", "Put {new} for {old}."),
    "instance": ("", "Take a case of a general fact."),
}
_UNTOLD = {"hypothesis", "weakening", "lemmas", "each_part", "one_part", "arbitrary", "vanishing"}
_UNTOLD |= {"whole_number", "congruence"}
_OF_ANALYSIS = {"linearity", "comparison", "telescoping", "antiderivative", "change_of_variable"}
_OF_ANALYSIS |= {"numerical_value", "induction", "differentiation", "taylor_bound", "classical"}
_OF_ANALYSIS |= {"bounded_extremum", "value_at", "value_toward", "expansion", "constant_and_range"}


def proof(theorem: Theorem) -> tuple[str, tuple[str, ...]]:
    """The methods of a proof, and its steps: a reason, a line break and a goal, premises first."""
    last = next(goal for goal in reversed(theorem.steps) if _states(goal, theorem))
    steps = []
    for goal, step in theorem.steps.items():
        steps += [] if step["rule"] in _UNTOLD else [(goal, step)]
        if goal == last:  # The steps after it only show that the domain is not empty.
            break
    steps = [(goal, step) for goal, step in steps if step["rule"] != "evident"] or steps
    if any(step["rule"] in _OF_ANALYSIS for _, step in steps):
        steps = _outline(steps, theorem)
    methods = (_TOLD.get(s["rule"], (s["rule"].replace("_", " "),))[0] for _, s in steps)
    lines = (f"{_told(step)} So:\n{_short(_sentence(goal))}" for goal, step in steps[-MOST_LINES:])
    omitted = ["The first steps are left out."] * (len(steps) > MOST_LINES)
    return "; ".join(dict.fromkeys(filter(None, methods))) or "exact algebra", (*omitted, *lines)


def _outline(steps: list[tuple[str, Step]], theorem: Theorem) -> list[tuple[str, Step]]:
    """The steps of a proof in analysis without its side conditions, such as signs and values.

    Each keeps only the hypotheses that are its own: neither conditions nor earlier results.
    """
    known = {typed(f) for f in theorem.statement.given}
    outline: dict[str, tuple[str, Step]] = {}
    for goal, step in (entry for entry in steps if "|- " in entry[0]):
        given, _, claim = goal.rpartition("|- ")
        formula = read_term(claim)
        is_minor = formula.op not in OPPOSITES or formula.args[0] == formula.args[1]
        is_minor = is_minor or all(len(list(side.walk())) < 4 for side in formula.args)
        is_minor = is_minor or any(side.op == "number" for side in formula.args)
        if step["rule"] in _OF_ANALYSIS or not is_minor or _states(goal, theorem):
            own = [f for f in given.strip().split("; ") if f not in known]
            outline.setdefault(claim, (f"{'; '.join(own)} |- {claim}".strip(), step))
        known.update([claim] if claim in outline else ())
    return list(outline.values())


def _states(goal: str, theorem: Theorem) -> bool:
    return goal.endswith(f"|- {typed(theorem.statement.claim)}")


def _told(step: Step) -> str:
    if step["rule"] in _TOLD:
        return _TOLD[step["rule"]][1].format_map(
            {k: _short(_tidy(str(v))) for k, v in step.items()}
        )
    return " ".join((RULES[step["rule"]][0].__doc__ or "").split("\n\n")[0].split())


def _sentence(goal: str) -> str:
    given, is_sequent, claim = goal.rpartition("|- ")
    if not is_sequent:
        return goal
    conditions = ", ".join(map(_tidy, given.strip().split("; ")))
    return _tidy(claim) + f", where {conditions}" * bool(conditions)


def _tidy(text: str) -> str:
    with suppress(Unreadable):
        return typed(tidied(read_term(text)))
    return text


def _short(text: str) -> str:
    half = LONGEST_FORMULA // 2
    return text if len(text) <= LONGEST_FORMULA else f"{text[:half]} ... {text[-half:]}"


def _at(point: dict[str, Term]) -> str:
    values = ", ".join(f"{name} = {value}" for name, value in exact_values(point).items())
    return f" at {values}" if values else ""


def refutation(theorem: Theorem) -> tuple[str, ...]:
    """The counterexample, and by how much the claim fails there."""
    claim, facts = theorem.statement.claim, Checker(lambda goal: theorem.steps.get(goal.text))
    there = replaced(claim, {v: theorem.point[v.label] for v in claim.free})
    translate = Translator({}, Box(), facts)
    for part in conjuncts(there):
        with suppress(Stuck):
            if part.op in OPPOSITES and translate.holds(negation(part)):
                return (f"It fails{_at(theorem.point)}: {_difference(translate.gap(part))}.",)
    return (f"It fails{_at(theorem.point)}.",)


def _difference(gap: Function) -> str:
    for bits in PRECISIONS:
        with working_precision(bits):
            value = ball(gap)
        if value.rel_accuracy_bits() > 20 and not value.contains(0):
            return f"the left side less the right is {value.str(6, radius=False)}"
    return "the two sides are equal" if sign_at(gap, {}) is None else "the two sides differ"


def hole(witness: Witness) -> str:
    culprit = typed(witness.culprit) if witness.culprit else "a term"
    advice = " Leave such points out of the domain." if witness.values else ""
    return f"The claim is not defined{_at(witness.point)}: {culprit} has no real value.{advice}"


def obstacle(case: Case) -> str:
    cell, outcome = case
    if isinstance(outcome, list):
        what = f"the sign of {' and of '.join(_short(gap.text) for _, gap in outcome)} is open"
    elif isinstance(outcome, Undetermined):
        what = f"it may not be defined, since the sign of {_short(outcome.f.text)} is open"
    elif isinstance(outcome, Undefined):
        what = f"{typed(outcome.args[0])} may not be defined"
    else:
        what = str(outcome) if isinstance(outcome, Stuck) else "it may be false"
    place = _place(cell)
    return f"Stuck{f' where {place}' if place else ''}: {what}."


def _place(cell: Region) -> str:
    """A cell in words, such as "q = p*q', p in (0, 1), q' in (0, 1)"."""
    moved = [
        f"{typed(name)} = {_short(value.text)}"
        for name, value in cell.values.items()
        if not any(value == lone(v) and v.name == name.label for v in cell.box.variables)
    ]
    return ", ".join(filter(None, [*moved, cell.box.text, *(_short(c.text) for c in cell.known)]))
