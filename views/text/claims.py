"""Claims with their results, laid out once for the terminal, LaTeX and the report."""

import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...checks.claims.declaration import Claim
from ...checks.claims.evidence import Step
from ...checks.claims.standing import dependants, standing
from ...checks.claims.verification import Result
from .markup import to_latex, to_plain

WIDTH = 100


@dataclass(frozen=True)
class Section:
    """A heading over steps, or over other claims, each an id with a note."""

    heading: str
    steps: tuple[Step, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    numbered: bool = False


def sections(id: str, results: Mapping[str, Result], claims: Mapping[str, Claim]) -> list[Section]:
    """All there is to say of a claim. Other claims show a verdict if `results` has one."""
    result = results[id]
    claim, evidence = result.claim, result.evidence

    def links(ids: Iterable[str]) -> tuple[tuple[str, str], ...]:
        return tuple((i, str(results[i].verdict) if i in results else "") for i in ids)

    verdict = f"{result.verdict}, by {evidence.method}. Scope: {result.scope}."
    if not result.as_recorded:
        verdict += f" The verdict on record is {claim.on_record}."
    found = [
        Section("Statement", (Step(result.statement if claim.states else claim.statement),)),
        Section("Hypotheses", tuple(map(Step, claim.hypotheses))),
        Section("Verdict", (Step(verdict),)),
        Section("Witness", (Step(witness_text(result)),) if evidence.witness else ()),
        Section("Steps", () if claim.parts else evidence.steps, numbered=True),
    ]
    for owner, erratum in result.errata.items():
        name = "Erratum" if owner == id else f"Erratum of {owner}"
        found.append(Section(f"{name} ({erratum.kind})", (Step(erratum.explanation),)))
        for other in filter(results.__contains__, erratum.claims):
            heading = "Correction" if other == erratum.correction else "Failing step"
            found.append(Section(heading, statement_steps(results[other]), links([other])))
        leaning = ((i, str(standing(i, results)) if i in results else "") for i in erratum.affects)
        found.append(Section("Printed proofs that lean on it", links=tuple(leaning)))
    listed = {*claim.parts, *(i for erratum in result.errata.values() for i in erratum.claims)}
    related = (i for i in claims if i.startswith(f"{id}/") and i not in listed)
    found += [
        Section("Parts", links=links(claim.parts)),
        Section("Rests on", links=links(claim.uses)),
        Section("Used by", links=links(dependants(id, claims))),
        Section("See also", links=links(related)),
    ]
    return [section for section in found if section.steps or section.links]


def statement_steps(result: Result) -> tuple[Step, ...]:
    """A claim in brief: its statement, hypotheses and witness."""
    hypotheses, witness = "; ".join(result.claim.hypotheses), witness_text(result)
    lines = [result.claim.statement, hypotheses and f"Given: {hypotheses}."]
    return tuple(map(Step, filter(None, [*lines, witness and f"Witness: {witness}."])))


def witness_text(result: Result) -> str:
    return ", ".join(f"{name} = {value}" for name, value in (result.evidence.witness or {}).items())


def heading(claim: Claim) -> str:
    return f"{claim.id}: {claim.title}" if claim.title else claim.id


def as_text(title: str, body: Iterable[Section]) -> str:
    """Sections for a terminal."""
    lines = [to_plain(title)]
    for section in body:
        lines += ["", section.heading, *step_lines(section.steps, section.numbered)]
        lines += [f"  {id}  {note}".rstrip() for id, note in section.links]
    return "\n".join(lines)


def step_lines(steps: Iterable[Step], numbered: bool = False) -> list[str]:
    lines = []
    for number, line in enumerate(steps, 1):
        lead = f"{number:>3}. " if numbered else "  "
        indent = " " * len(lead)
        lines += textwrap.wrap(
            to_plain(line.text),
            WIDTH,
            initial_indent=lead,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
        lines += [f"{indent}    {line.plain}"] if line.plain else []
    return lines


def as_latex(title: str, body: Iterable[Section]) -> str:
    """Sections for a document that loads amsmath and amssymb."""
    lines = [rf"\subsection*{{{to_latex(title)}}}"]
    for section in body:
        items = [
            to_latex(s.text) + (rf" \[ {s.latex} \]" if s.latex else "") for s in section.steps
        ]
        items += [rf"\texttt{{{to_latex(id)}}} {to_latex(note)}" for id, note in section.links]
        kind = "enumerate" if section.numbered else "itemize"
        if len(items) > 1:
            items = [rf"\begin{{{kind}}}", *(rf"\item{{}} {i}" for i in items), rf"\end{{{kind}}}"]
        lines += [rf"\paragraph{{{to_latex(section.heading)}}}", *items]
    return "\n".join(lines)
