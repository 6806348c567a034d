"""A ledger's errata as a page of Markdown."""

from ...checks.claims.verification import Result
from .claims import statement_paragraphs
from .layout import as_markdown
from .markup import to_markdown
from .overview import Correction, Overview

_INTRODUCTION = """\
# Errata

`make errata` writes this page from the ledger. `alignlimits show ID` gives the steps behind an
entry, and [Verdicts](verdicts.md) defines the kinds.

These are corrections to O. E. Dai, *Fundamental Limits and Algorithms for Database and Graph
Alignment* (2023). Statements were read from text extracted from a PDF, so a misprint may be the
extraction's and not the author's."""

_READINGS = """\
A reading is no erratum. It says what the surrounding text plainly intends, where a statement does
not repeat it. These {} results have one."""


def errata_page(overview: Overview) -> str:
    """The text of docs/errata.md, from a `survey` of the dissertation, or the like of yours."""
    tally = ", ".join(
        f"{count} {kind.verdict} {'as corrected' if kind.corrected else 'as printed'}"
        for kind, count in overview.tally
    )
    counted = "numbered results" if overview.is_dissertation else "claims"
    index = [
        f"| [{id}](#{id.replace('.', '').replace('/', '')}) | {found.erratum.kind} "
        f"| {found.printed.verdict} | {found.corrected.verdict if found.corrected else ''} |"
        for found in overview.corrections
        for id in [found.printed.claim.id]
    ]
    blocks = [
        _INTRODUCTION if overview.is_dissertation else "# Errata",
        f"The {len(overview.standings)} {counted} stand as follows: {tally}.",
        "\n".join(["| Claim | Kind | As printed | As corrected |", "|---|---|---|---|", *index]),
        *(block for found in overview.corrections for block in _entry(found)),
    ]
    readings = [f"- `{id}`: {to_markdown(text)}" for id, text in overview.readings.items()]
    blocks += (
        ["# Readings", _READINGS.format(len(readings)), "\n".join(readings)] if readings else []
    )
    return "\n\n".join(blocks) + "\n"


def _entry(found: Correction) -> list[str]:
    claims = {
        "As printed": found.printed,
        "Failing step": found.failing_step,
        "Correction": found.corrected,
    }
    items = [_item(label, result) for label, result in claims.items() if result]
    if found.leaning:
        fates = "; ".join(f"`{id}` {fate}" for id, fate in found.leaning.items())
        items.append(f"- **Printed proofs that lean on it:** {fates}.")
    explanation = to_markdown(found.erratum.explanation)
    return [f"## {found.printed.claim.id}", explanation, "\n".join(items)]


def _item(label: str, result: Result) -> str:
    is_by_words = result.verdict == "refuted" and result.evidence.rests_on_words
    caveat = " through a step in words" if is_by_words else ""
    text = as_markdown(statement_paragraphs(result))
    return f"- **{label}** (`{result.claim.id}`, {result.verdict}{caveat}): {text}"
