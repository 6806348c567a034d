r"""Text with LaTeX between \( and \), for a terminal, a page, Markdown or LaTeX.

Whatever is outside those marks stays text.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial

from markupsafe import Markup, escape

from .mathematics import mathml, one_line

_MATH = re.compile(r"\\\((.+?)\\\)", re.DOTALL)
_FORMULA_AND_STOP = re.compile(r"<math>(?:(?!</math>).)*</math>[.,;:)]+")


def to_plain(text: str) -> str:
    r"""For a terminal.

    >>> to_plain(r"If \(\rho \le 1\), 50% hold.")
    'If ρ ≤ 1, 50% hold.'
    """
    return _convert(text, str, one_line)


def to_html(text: str, links: Mapping[str, str] | None = None) -> Markup:
    """For a page. `links` has an address for each phrase that is to be a link.

    >>> print(to_html("By Lemma 1 & Lemma 12.", {"Lemma 1": "#lemma-1"}))
    By <a href="#lemma-1">Lemma 1</a> &amp; Lemma 12.
    """
    html = _convert(text, partial(_linked, links=links) if links else escape, mathml)
    # Browsers would break a line between a formula and its comma.
    return Markup(_FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', html))


def _linked(words: str, links: Mapping[str, str]) -> str:
    phrases = "|".join(map(re.escape, sorted(links, key=len, reverse=True)))
    pieces = enumerate(re.split(rf"(?<![\w/-])({phrases})(?![\w/-])", words))
    anchor = Markup('<a href="{}">{}</a>')
    return "".join(anchor.format(links[p], p) if i % 2 else escape(p) for i, p in pieces)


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
