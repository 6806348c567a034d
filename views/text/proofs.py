"""Statements and proofs as a mathematician would write them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ...checks.checker.language.substitution import alike
from ...checks.checker.language.terms import Term, build, equal, opened, symbol
from ...checks.claims.evidence import Step
from ...checks.claims.library.entries import entries, vocabulary
from ...checks.claims.proofs.matching import opaque_parts
from ...checks.claims.proofs.outline import (
    Cases,
    Chain,
    Citation,
    Definition,
    Fact,
    Granted,
    Induction,
    Outline,
)
from ...checks.claims.statements.quantities import OUTCOME, Quantity
from ...checks.claims.statements.statement import Statement
from ...checks.claims.statements.typesetting import Notation
from .layout import Basis, Paragraph, Row

_SIGNS = {"<": "<", "<=": r"\le", "=": "=", ">=": r"\ge", ">": ">"}
_NEEDS_NO_DEFINITION = ("Pr", "E")


def inline(math: str) -> str:
    return rf"\({math}\)"


def listed(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def cited_as(id: str) -> str:
    """How a proof names a claim or an entry of the library.

    >>> [cited_as(id) for id in ("lemma-14/b", "table-3.3/corrected", "chernoff", "my-bound")]
    ['Lemma 14(b)', 'Table 3.3 as corrected', "Chernoff's bound", 'my-bound']
    """
    if id in entries():
        return entries()[id].title
    form = r"(lemma|corollary|remark|theorem|table)-([\d.]+)(?:/([a-z]))?(/corrected)?"
    if not (match := re.fullmatch(form, id)):
        return id
    kind, number, part, is_corrected = match.groups()
    name = f"{kind.title()} {number}({part})" if part else f"{kind.title()} {number}"
    return f"{name} as corrected" if is_corrected else name


def stated(statement: Statement) -> list[Paragraph]:
    """Its local definitions, its hypotheses and its conclusions."""
    notation = Notation(statement.vocabulary)
    used = _definitions_used(statement)
    hypotheses = notation.conditions(part.shown for part in statement.hypotheses)
    opening = [f"Let {listed(inline(_defined(d, notation)) for d in used)}."] if used else []
    opening += [f"Suppose that {listed(map(inline, hypotheses))}. Then"] if hypotheses else []
    rows = tuple(Row(notation(part.shown)) for part in statement.conclusions)
    return [Paragraph(" ".join(opening), rows)]


def _definitions_used(statement: Statement, *more: Term) -> list[Definition]:
    """A claim's `let` may be shared with others, and give names that it never uses."""
    parts = [*(part.shown for part in (*statement.conclusions, *statement.hypotheses)), *more]
    names, found = {v.label for part in parts for v in part.free}, []
    for name, phrase in reversed(list(statement.vocabulary.definitions.items())):
        if name in names:
            found.insert(0, Definition(name, phrase.shown))
            names |= {v.label for v in phrase.shown.free}
    return found


def _defined(definition: Definition, notation: Notation) -> str:
    name, value = definition
    if value.op != "lambda":
        return rf"{notation(symbol(name))} = {notation(value)}"
    head = build("apply", symbol(name, "function"), *value.args[:-1])
    return rf"{notation(head)} = {notation(value.args[-1])}"


def quantities_defined(proofs: Iterable[tuple[Statement, Outline | None]]) -> list[Paragraph]:
    """One paragraph for each named quantity that a reader of these needs."""
    found: dict[str, Paragraph] = {}
    for statement, outline in proofs:
        notation, terms = Notation(statement.vocabulary), list(_shown_terms(outline))
        terms += [part.shown for part in (*statement.conclusions, *statement.hypotheses)]
        terms += [definition.shown for definition in _definitions_used(statement, *terms)]
        for quantity in notation.named(terms):
            if quantity.name not in _NEEDS_NO_DEFINITION:
                found.setdefault(quantity.name, definition_of(quantity, notation))
    return list(found.values())


def definition_of(quantity: Quantity, notation: Notation) -> Paragraph:
    math = notation(quantity.of(quantity.parameters))
    if quantity.equals and "piecewise" not in quantity.equals:
        math += f" = {notation(notation.vocabulary.read(quantity.equals).shown)}"
    return Paragraph(f"{inline(math)}: {quantity.definition}")


def _shown_terms(outline: Outline | None) -> Iterator[Term]:
    for part in outline.walk() if outline else ():
        for item in (*part.steps, part.ending):
            if isinstance(item, Chain | Cases):
                yield from (fact.shown for fact in item[0])
            elif isinstance(item, Fact | Definition):
                yield item.shown


def proof_of(statement: Statement, outline: Outline) -> list[Paragraph]:
    notation = Notation(statement.vocabulary)
    stated_already = _definitions_used(statement)
    more = [
        d for d in _definitions_used(statement, *_shown_terms(outline)) if d not in stated_already
    ]
    return list(_Writer(notation).proof(replace(outline, steps=(*more, *outline.steps)), 0))


@dataclass(frozen=True)
class _Writer:
    notation: Notation

    def proof(self, outline: Outline, depth: int) -> Iterator[Paragraph]:
        names: list[str] = []
        for item in outline.steps:
            if isinstance(item, Definition):
                names.append(inline(_defined(item, self.notation)))
                continue
            lead, names = f"Let {listed(names)}. " if names else "", []
            facts = item.links if isinstance(item, Chain) else [item]
            for fact in (fact for fact in facts if _is_long(fact.proof)):
                yield Paragraph(f"{lead}We show that", (Row(self.notation(fact.shown)),), depth)
                yield from self.proof(fact.proof, depth + 1)
                lead = ""
            if isinstance(item, Chain):
                yield Paragraph(f"{lead}Then" if lead else "", self.rows(item), depth)
            elif not _is_long(item.proof):
                row = self.row(item, self.notation(item.shown))
                yield Paragraph(f"{lead}Then" if lead else "", (row,), depth)
        if names:
            yield Paragraph(f"Let {listed(names)}.", depth=depth)
        yield from self.ending(outline, depth)

    def rows(self, chain: Chain) -> tuple[Row, ...]:
        links = [link for link in chain.links if not alike(*link.shown.args)] or chain.links
        return tuple(
            self.row(
                link,
                f"{_SIGNS[link.shown.op]} {self.notation(link.shown.args[1])}",
                "" if place else self.notation(link.shown.args[0]),
            )
            for place, link in enumerate(links)
        )

    def row(self, fact: Fact, right: str, left: str = "") -> Row:
        cites = () if _is_long(fact.proof) else _cited(fact.proof)
        return Row(right, left, self.reason(fact), basis=_basis(*fact.proof.walk()), cites=cites)

    def reason(self, fact: Fact) -> str:
        if _is_long(fact.proof):
            return "as shown"
        reasons = [*dict.fromkeys(map(self.citation, fact.proof.citations))]
        if isinstance(fact.proof.ending, Granted):
            reasons.append(_in_words(fact.proof.ending).rstrip("."))
        return "; ".join(reasons) or _plain_reason(opened(fact.formula)[2])

    def citation(self, citation: Citation) -> str:
        name = cited_as(citation.name) or "as above"
        values = (
            f"{inline(self.notation(value))} for {inline(self.notation(symbol(v.label)))}"
            for v, value in citation.shown_values.items()
            if v.op == "variable" and value != v and citation.name not in entries()
        )
        return ", with ".join(filter(None, [name, listed(values)]))

    def ending(self, outline: Outline, depth: int) -> Iterator[Paragraph]:
        reasons = listed(dict.fromkeys(map(self.citation, outline.citations)))
        if reasons:
            verb = "Apply {}." if outline.ending else "The claim follows by {}."
            basis = _basis(replace(outline, ending=None))
            yield Paragraph(verb.format(reasons), (), depth, basis, _cited(outline))
        match outline.ending:
            case Granted() as granted:
                text = _in_words(granted)
                yield Paragraph(text[0].upper() + text[1:], (), depth, _basis(outline))
            case Cases(options):
                for shown, _, proof in options:
                    yield from self.part(f"Case {inline(self.notation(shown))}", proof, depth)
            case Induction(n, start, base, step):
                first, n = inline(self.notation(equal(n, start))), self.notation(n)
                yield from self.part(f"Use induction on {inline(n)}. At {first}", base, depth)
                yield from self.part(f"From {inline(n)} to {inline(f'{n} + 1')}", step, depth)
            case None if not reasons and outline.steps and not isinstance(outline.steps[-1], Chain):
                yield Paragraph("The claim follows.", (), depth, "computed")

    def part(self, heading: str, proof: Outline, depth: int) -> Iterator[Paragraph]:
        reason = _plain_reason(proof.goal.claim).replace("algebra", "by algebra")
        if proof.is_empty:
            yield Paragraph(f"{heading}: {reason}.", (), depth, "computed")
        else:
            yield Paragraph(f"{heading}:", depth=depth)
        yield from self.proof(proof, depth + 1)


def _is_long(proof: Outline) -> bool:
    return bool(proof.steps) or isinstance(proof.ending, Cases | Induction)


def _cited(proof: Outline) -> tuple[str, ...]:
    return tuple(dict.fromkeys(citation.name for citation in proof.citations if citation.name))


def _basis(*proofs: Outline) -> Basis:
    """The weakest thing that their own reasons and endings rest on."""
    kinds = {proof.ending.premise.kind for proof in proofs if isinstance(proof.ending, Granted)}
    if "words" in kinds:
        return "words"
    is_assumed = kinds or any(name in entries() for proof in proofs for name in _cited(proof))
    return "assumed" if is_assumed else "computed"


def _in_words(granted: Granted) -> str:
    return f"{'cited' if granted.premise.kind == 'cited' else 'in words'}: {granted.text}"


def _plain_reason(claim: Term) -> str:
    """What to call a step that the prover took with no reason given."""
    kinds = {part.op for part in opaque_parts(claim)}
    if kinds & {"sum", "product"}:
        return "term by term"
    if kinds & {"integral", "limit"} or any(part.op == "derivative" for part in claim.walk()):
        return "calculus"
    if kinds or OUTCOME in claim.free:
        return "from what is known"
    return "algebra" if claim.op == "=" else "elementary"


def method_steps(steps: Iterable[Step], inner: bool = False) -> list[Paragraph]:
    """The steps of a method such as `argument`, without those that say nothing."""
    notation, found = Notation(vocabulary()), []
    for step in steps:
        text, row = step.text, Row(step.latex, plain=step.plain)
        if step.about is not None:
            claim, conditions = step.about.claim, notation.conditions(step.about.given)
            if claim.op in _SIGNS and alike(*claim.args):
                continue
            text, row = (
                f"For {listed(map(inline, conditions))}:" * bool(conditions),
                Row(notation(claim)),
            )
        if (inner or not step.is_inner) and step.plain not in ("True", "true"):
            rows = (row,) if row.right or row.plain else ()
            found.append(Paragraph(text, rows, int(step.is_inner), _basis_of_step(step)))
    return found


def _basis_of_step(step: Step) -> Basis:
    if step.assumes:
        return "words" if step.assumes.kind == "words" else "assumed"
    return "computed" if step.about or step.plain or step.is_inner else ""
