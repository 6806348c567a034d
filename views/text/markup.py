r"""Text with LaTeX between \( and \), for a terminal, a page, Markdown or LaTeX.

Whatever is outside those marks stays text.
"""

import re
import unicodedata
from collections.abc import Callable

from markupsafe import Markup, escape

from .mathematics import mathml, one_line

_MATH = re.compile(r"\\\((.+?)\\\)", re.DOTALL)


def to_plain(text: str) -> str:
    r"""For a terminal.

    >>> to_plain(r"If \(\rho \le 1\), 50% hold.")
    'If ρ ≤ 1, 50% hold.'
    """
    return _convert(text, str, one_line)


def to_html(text: str) -> Markup:
    return Markup(_convert(text, escape, mathml))


def to_markdown(text: str) -> str:
    def escaped(words: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|$])", r"\\\1", words)

    def dollars(math: str) -> str:
        # A bar would end a table's cell, and a space before the dollar would not end the formula.
        return "$" + math.replace("|", r"\vert ").strip() + "$"

    return _convert(text, escaped, dollars)


def to_latex(text: str) -> str:
    """For a document that loads amsmath and amssymb."""
    return _convert(text, _latex_text, lambda math: rf"\({math}\)")


def _convert(text: str, words: Callable[[str], str], math: Callable[[str], str]) -> str:
    pieces = enumerate(_MATH.split(text))
    return "".join(math(piece) if index % 2 else words(piece) for index, piece in pieces)


def _latex_text(words: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    def unknown(character: str) -> str:
        similar = unicodedata.normalize("NFKC", character)
        return f"[U+{ord(character):04X}]" if similar == character else _latex_text(similar)

    encoded = unicode_to_latex(words, unknown_char_policy=unknown, unknown_char_warning=False)
    return encoded.replace("|", r"\textbar{}")
