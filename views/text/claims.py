"""Claims with their results, set out once for the terminal, LaTeX and the report."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...checks.claims.declaration import Claim
from ...checks.claims.evidence import Verdict
from ...checks.claims.standing import dependants, standing
from ...checks.claims.verification import Result
from .layout import Paragraph, Section
from .proofs import cited_as, method_steps, proof_of, quantities_defined, stated
from .witnesses import witness_paragraphs

MOST_PARTS_IN_FULL = 4

_ASSUMED = {
    "textbook": "Textbook theorems",
    "model": "Facts of the model",
    "cited": "Other work",
    "words": "Steps in words",
}


def sections(
    id: str, results: Mapping[str, Result], claims: Mapping[str, Claim], *, inner: bool = False
) -> list[Section]:
    """All there is to say of a claim. Other claims show a verdict if `results` has one.

    With `inner`, a proof is followed by the prover's own steps.
    """
    result = results[id]
    claim = result.claim

    def links(ids: Iterable[str]) -> tuple[tuple[str, str], ...]:
        return tuple((i, str(results[i].verdict) if i in results else "") for i in ids)

    in_full = _in_full(result)
    formal = [(part.formal, part.outline) for part in in_full or [result] if part.formal]
    found = [Section("Notation", tuple(quantities_defined(formal)))]
    if in_full != [result]:
        found.append(Section("Statement", _prose(claim.statement, _given(claim))))
    for part in in_full:
        name = "" if part is result else f" of {part.claim.id}"
        found.append(Section(f"Statement{name}", statement_paragraphs(part, witness=False)))
        found.append(
            Section(
                f"{_kind_of_proof(part)}{name.replace(' of ', ' for ', 1)}", _proof(part, inner)
            )
        )
    found += [
        Section("Reading", _prose(result.reading)),
        Section("Verdict", (Paragraph(_verdict(result)), *_assumptions(result))),
        Section("Witness", witness_paragraphs(result)),
    ]
    for owner, erratum in result.errata.items():
        name = "Erratum" if owner == id else f"Erratum of {owner}"
        found.append(Section(f"{name} ({erratum.kind})", _prose(erratum.explanation)))
        for other in filter(results.__contains__, erratum.claims):
            heading = "Correction" if other == erratum.correction else "Failing step"
            found.append(Section(heading, statement_paragraphs(results[other]), links([other])))
        leaning = ((i, str(standing(i, results)) if i in results else "") for i in erratum.affects)
        found.append(Section("Printed proofs that lean on it", links=tuple(leaning)))
    named = {*claim.parts, *(i for erratum in result.errata.values() for i in erratum.claims)}
    used = dict.fromkeys(
        i for part in (result, *in_full) for i in part.uses if i not in claim.parts
    )
    related = (i for i in claims if i.startswith(f"{id}/") and i not in named and i not in used)
    found += [
        Section("Parts", links=links(claim.parts)),
        Section("Rests on", links=links(used)),
        Section("Used by", links=links(dependants(id, claims))),
        Section("See also", links=links(related)),
    ]
    return [section for section in found if section.paragraphs or section.links]


def statement_paragraphs(result: Result, witness: bool = True) -> tuple[Paragraph, ...]:
    """A claim in brief: its caption, its statement as decided, and its witness."""
    claim, statement = result.claim, result.formal
    found = list(_prose(claim.statement, "" if statement else _given(claim)))
    found += stated(statement) if statement else []
    for part in _in_full(result) if result.parts else ():
        found += statement_paragraphs(part, witness=False)
    point = witness_paragraphs(result) if witness else ()
    return (*found, *(replace(part, text=f"Witness: {part.text}") for part in point))


def heading(claim: Claim) -> str:
    return f"{claim.id}: {claim.title}" if claim.title else claim.id


def _in_full(result: Result) -> list[Result]:
    """The claim itself, or its parts if they are few."""
    found = [leaf for part in result.parts for leaf in _in_full(part) or [None]] or [result]
    leaves = [leaf for leaf in found if leaf]
    return leaves if len(leaves) == len(found) <= MOST_PARTS_IN_FULL else []


def _prose(*texts: str | None) -> tuple[Paragraph, ...]:
    return tuple(Paragraph(text) for text in texts if text)


def _given(claim: Claim) -> str:
    return f"Given: {'; '.join(claim.hypotheses)}." if claim.hypotheses else ""


def _kind_of_proof(result: Result) -> str:
    kinds = {"proved": "Proof", "argued": "Argument", "refuted": "Refutation"}
    return kinds.get(result.verdict, "Evidence")


def _proof(result: Result, inner: bool) -> tuple[Paragraph, ...]:
    statement, steps = result.formal, result.evidence.steps
    written = proof_of(statement, result.outline) if statement and result.outline else []
    if written:
        return (*written, *method_steps((s for s in steps if s.is_inner), inner))
    alone = f"The prover decides it alone, by {result.evidence.method}."
    return tuple(method_steps(steps, inner)) or (Paragraph(alone, basis="computed"),)


def _verdict(result: Result) -> str:
    text = str(result.verdict)
    if result.verdict is Verdict.REFUTED and result.evidence.rests_on_words:
        text += ", if its steps in words hold"
    elif not (result.parts or result.outline or result.verdict is Verdict.UNDECIDED):
        text += f", by {result.evidence.method}"
    sentences = [f"{text}.", f"Scope: {result.scope}." * (result.scope != "as stated")]
    if (
        result.trial
        and result.trial.broken_at is None
        and (result.trial.held or result.trial.is_unmet)
    ):
        sentences.append(f"The statement {result.trial}.")
    if not result.as_recorded:
        sentences.append(f"The verdict on record is {result.claim.on_record}.")
    return " ".join(filter(None, sentences))


def _assumptions(result: Result) -> list[Paragraph]:
    """One sentence for each kind of thing that the verdict rests on, through other claims too."""
    names: dict[str, dict[str, None]] = {kind: {} for kind in _ASSUMED}
    assumes = result.evidence.assumes
    for assumption in assumes:
        name = cited_as(assumption.name) if assumption.is_in_library else assumption.name
        names[assumption.kind][name.rstrip(".")] = None
    return [
        Paragraph(
            f"{_ASSUMED[kind]} assumed: {'; '.join(found)}.",
            cites=tuple(a.name for a in assumes if a.kind == kind and a.is_in_library),
        )
        for kind, found in names.items()
        if found
    ]
