r"""A document as data, and that document for a terminal or for LaTeX.

A document is a list of sections. Prose is text with LaTeX between \( and \).
"""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ...checks.claims.evidence import Step
from .markup import to_latex, to_markdown, to_plain
from .mathematics import one_line

WIDTH = 100

Basis = Literal["", "computed", "assumed", "words"]
"""What a step rests on: a program's check, the library or other work, or words alone."""


@dataclass(frozen=True)
class Row:
    r"""One line of displayed mathematics, in LaTeX, with its reason in prose.

    In a chain, `left` is the first row's start and `right` is each row's sign and next expression,
    so that the rows align between the two. A formula that stands alone is all in `right`. If there
    is a `plain` text, a terminal shows that. `cites` has the claims and entries of the library that
    the reason names.
    """

    right: str
    left: str = ""
    reason: str = ""
    plain: str = ""
    basis: Basis = ""
    cites: tuple[str, ...] = ()


@dataclass(frozen=True)
class Paragraph:
    """Prose, and then displayed mathematics. `depth` is 1 within a case or a fact's own proof.

    `basis` and `cites` are as in a `Row`, for a paragraph that is a step in itself.
    """

    text: str = ""
    rows: tuple[Row, ...] = ()
    depth: int = 0
    basis: Basis = ""
    cites: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    """A heading over paragraphs, or over other claims, each an id with a note."""

    heading: str
    paragraphs: tuple[Paragraph, ...] = ()
    links: tuple[tuple[str, str], ...] = ()


def as_text(title: str, body: Iterable[Section]) -> str:
    """Sections for a terminal."""
    lines, follows_links = [to_plain(title)], False
    for section in body:
        links = ", ".join(f"{id} ({note})" if note else id for id, note in section.links)
        if section.paragraphs:
            lines += ["", to_plain(section.heading), *text_lines(section.paragraphs)]
            lines += _wrapped(links, "  ")
        else:
            lines += [] if follows_links else [""]
            lines += _wrapped(f"{to_plain(section.heading)}: {links}", "")
        follows_links = not section.paragraphs
    return "\n".join(lines)


def text_lines(paragraphs: Iterable[Paragraph]) -> list[str]:
    lines = []
    for paragraph in paragraphs:
        indent = "  " * (paragraph.depth + 1)
        lines += _wrapped(to_plain(paragraph.text), indent)
        lines += _row_lines(paragraph.rows, f"{indent}    ")
    return lines


def step_lines(steps: Iterable[Step]) -> list[str]:
    """A method's steps just as it gave them."""
    rows = ((s.text, (Row(s.latex, plain=s.plain),) if s.plain else ()) for s in steps)
    return text_lines(Paragraph(*pair) for pair in rows)


def _row_lines(rows: tuple[Row, ...], indent: str) -> list[str]:
    """A chain's signs stand in one column, and so do its reasons, where the width allows."""
    start = one_line(rows[0].left) if rows and rows[0].left else ""
    rights = [row.plain or one_line(row.right) for row in rows]
    lines, lead = [], f"{start} " if start else ""
    if len(indent + lead) + max(map(len, rights), default=0) > 0.8 * WIDTH and start:
        lines, lead = [indent + start], "  "
    texts = [indent + (" " * len(lead) if i else lead) + right for i, right in enumerate(rights)]
    column = max(map(len, texts), default=0) + 3
    for text, row in zip(texts, rows, strict=True):
        reason = to_plain(row.reason)
        if column + len(reason) <= WIDTH or not reason:
            lines.append(f"{text:{column}}{reason}".rstrip())
        else:
            lines += [text, *_wrapped(f"({reason})", " " * (len(indent + lead) + 4))]
    return lines


def _wrapped(text: str, indent: str) -> list[str]:
    unbroken: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent, **unbroken)


def as_latex(title: str, body: Iterable[Section]) -> str:
    """Sections for a document that loads amsmath and amssymb."""
    lines = [rf"\subsection*{{{to_latex(title)}}}"]
    for section in body:
        links = (
            rf"\texttt{{{to_latex(id)}}}" + (f" ({to_latex(note)})" if note else "")
            for id, note in section.links
        )
        blocks = [*map(_latex_paragraph, section.paragraphs), ", ".join(links)]
        lines += [rf"\paragraph{{{to_latex(section.heading)}.}}", "\n\n".join(filter(None, blocks))]
    return "\n".join(lines)


def _latex_paragraph(paragraph: Paragraph) -> str:
    # After \paragraph or \\, a square bracket would open an optional argument.
    text = to_latex(paragraph.text) or r"\leavevmode"
    rows = [
        (f"{{{row.left}}} " if row.left else "")
        + f"&{row.right or _typed(row.plain)}"
        + (rf" \tag*{{({to_latex(row.reason)})}}" if row.reason else "")
        for row in paragraph.rows
    ]
    if not rows:
        return text
    return "\n".join([text, r"\begin{align*}", " \\\\\n".join(rows), r"\end{align*}"])


def _typed(text: str) -> str:
    return rf"\texttt{{{to_latex(text)}}}"


def as_markdown(paragraphs: Iterable[Paragraph]) -> str:
    """Paragraphs as one line, with their mathematics within it."""
    pieces = []
    for paragraph in paragraphs:
        formulas = "; ".join(
            rf"\({row.left} {row.right}\)".replace("( ", "(", 1) for row in paragraph.rows
        )
        pieces += [paragraph.text, formulas and f"{formulas}."]
    return to_markdown(" ".join(filter(None, pieces)))
