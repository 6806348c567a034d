"""Writing each formula once. Half of the report's mathematics repeats an earlier formula."""

import re
from xml.etree.ElementTree import fromstring

from markupsafe import escape

from ..text.mathematics import tree_as_text

SHORTEST = 100
"""A formula of fewer characters than this costs little more than a reference to it."""

_FORMULA = re.compile(r"<math\b.*?</math>", re.DOTALL)
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_FOLDED = re.compile(r"<details\b.*?</details>", re.DOTALL)


def without_repeats(html: str) -> str:
    """A repeat in a folded part becomes plain text, over which repeats.js copies the original.

    A reader with scripts turned off sees that text. A repeat names its original by its place among
    the formulas that remain in folded parts.
    """
    places: dict[str, int] = {}
    kept = 0

    def once(match: re.Match[str]) -> str:
        nonlocal kept
        formula = match[0]
        if formula in places and len(formula) >= SHORTEST and not _NOT_XML.search(formula):
            text = escape(tree_as_text(fromstring(formula)))
            return f'<span data-like="{places[formula]}">{text}</span>'
        places.setdefault(formula, kept)
        kept += 1
        return formula

    return _FOLDED.sub(lambda part: _FORMULA.sub(once, part[0]), html)
