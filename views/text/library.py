"""The library as a page of Markdown."""

from ...checks.claims.library.entries import Entry, entries, vocabulary
from ...checks.claims.statements.typesetting import Notation
from .layout import Paragraph, Section, as_markdown
from .markup import to_markdown
from .proofs import definition_of, quantities_defined, stated

_INTRODUCTION = """\
# The library

`make errata` writes this page from `checks/claims/library/`.

A `proved` claim rests on nothing but the checker and the entries below, and `alignlimits show ID`
lists those that it uses. The entries are not proved here. Each has a source, and the tests try it
at seeded points, with its quantities computed from their numerical definitions. A proof
[cites an entry](claims.md#proofs) by the name in its heading. The numbers of sections and theorems
in the textbooks are pointers, and have not been compared with the printed books.

A statement holds for all values of its variables. Capital letters inside a probability or a mean
are random variables or events."""

_FACTS = """\
These {} facts say what the dissertation's models and estimators are. A model is any law of
independent users whose scores are finite log-likelihood ratios. Some of the facts go one step past
a definition, and so carry more of the trust. Those on the errors of maximum row and of maximum
likelihood, and `false-mappings`, are union bounds. `likelihood-ratio` is stated for whole matrices,
so that Lemma 10 adds only linearity to it."""

_KINDS = {
    "textbook": ("Textbook theorems", "These {} theorems mention nothing of the dissertation."),
    "model": ("Facts of the model", _FACTS),
}
_QUANTITIES = """\
## Named quantities

A statement names a quantity as in the first column. A parameter such as `Theta(u, v)` takes an
expression in `u` and `v`. Arguments that are left off the end are the variables of those names."""


def library_page() -> str:
    """The text of docs/library.md."""
    blocks = [_INTRODUCTION]
    for kind, (heading, remark) in _KINDS.items():
        members = [entry for entry in entries().values() if entry.kind == kind]
        blocks += [f"## {heading}", remark.format(len(members)), *map(_entry, members)]
    notation = Notation(vocabulary())
    rows = (
        f"| `{quantity.signature}` | {to_markdown(definition_of(quantity, notation).text)} |"
        for quantity in vocabulary().quantities.values()
    )
    table = "\n".join(["| Typed | Meaning |", "|---|---|", *rows])
    return "\n\n".join([*blocks, _QUANTITIES, table]) + "\n"


def entry_sections(entry: Entry) -> list[Section]:
    """One entry, with the typed text that shows a proof's author the names of its variables."""
    found = {
        "Notation": quantities_defined([(entry.statement, None)]),
        "Statement": stated(entry.statement),
        "Typed": [Paragraph(entry.statement.text)],
        "Source": [Paragraph(entry.source)],
    }
    return [Section(heading, tuple(body)) for heading, body in found.items() if body]


def _entry(entry: Entry) -> str:
    title = to_markdown(f"{entry.title[0].upper()}{entry.title[1:]}. Source: {entry.source}.")
    return f"### {entry.name}\n\n{title}\n\n{as_markdown(stated(entry.statement))}"
