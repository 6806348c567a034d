"""Pasted LaTeX as a list of TeX's own tokens, without what only lays it out."""

import re

from ...theory.core.exceptions import InputError
from .typed_tokens import plain_superscripts

_DISPLAYS = "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math"
_WRAPPERS = "split|aligned|gathered|subequations|lemma|theorem|proposition|corollary|claim|fact"
_MATH_SHIFT = re.compile(
    rf"(?<!\\)(?:\$\$?|\\[\[\]()]|\\(?:begin|end)\{{(?:{_DISPLAYS})\*?\}}(?:\{{[0-9]\}})?)"
)
_LAYOUT = re.compile(
    r"(?m:^\s*%.*$|(?<!\\)%\s*$)"
    r"|\\(?:label|tag\*?)\s*\{(?:[^{}]|\{[^{}]*\})*\}"
    rf"|\\begin\{{(?:{_WRAPPERS})\*?\}}(?:(?<!t\}})(?<!d\}})\[[^\]]*\])?"
    rf"|\\end\{{(?:{_WRAPPERS})\*?\}}"
    r"|\\(?:nonumber|notag|qedhere|limits|nolimits|displaystyle|textstyle)(?![A-Za-z])"
)
_SIZE = r"\\(?:left|right|middle|[bB]igg?[lrm]?)(?![A-Za-z])"
_BAR = r"\s*(?:\||\\[lr]?vert(?![A-Za-z]))"
_UPRIGHT = r"\\(?:mathrm|operatorname|text|textrm|mathop)"
_SPACE = r"(?:\\[,;:! ]|~|\\(?:thinspace|enspace)\b)"
# Each is a pattern and its plainer spelling, applied in order.
_REWRITES = [
    (
        r"\\xrightarrow\s*(?:\[([^\]]*)\]\s*\{\s*\}|\{([^{}]*)\})([^,$]*?)\s*[,.]?\s*(?=\\quad|,|$)",
        r"\\to \3 \\text{as} \1\2 ",
    ),
    (r"\\\\\s*\[[-0-9. ]+[a-z]{2}\]|\\\\", r" \\newline "),
    (rf"\\(?:left|[bB]igg?l){_BAR}", r" \\lvert "),
    (rf"\\(?:right|[bB]igg?r){_BAR}", r" \\rvert "),
    (rf"{_SIZE}\s*\.?(?![0-9])|{_SIZE}", " "),
    (r"\{\s*\\(?:rm|it)\b\s*", r"\\mathrm{"),
    (rf"{_UPRIGHT}\s*(?:\{{\s*d\s*\}}|d)|\\(?:dd|diff|dif|ud|rmd|partial)(?![A-Za-z])", r" \\dd "),
    (r"(?<=[0-9])(?:\{,\}|\\,)(?=[0-9]{3}(?![0-9]))", ""),
    (r"\^\s*(?:\\prime|\{\s*\\prime\s*\})", "'"),
    (r"\^\s*(?:(?:\*|\\ast|\\star)|\{\s*(?:\*|\\ast|\\star)\s*\})", r"_{\\mathrm{star}}"),
    (r"(?:(?:\\[; ]|~)\s*){2,}|\\qquad|\\hspace\*?\{[^{}]*\}|&", r" \\quad "),
    (r"(?:\\[; ]|~)(?=\s*(?:\\?[A-Za-z]+|[0-9.]+)\s*(?:[<>]|\\[lg]e(?!ft)|\\in\b))", r" \\space "),
    (r"\\,\s*(?=\()", r" \\gap "),
    (rf"{_SPACE}|\\text\{{\s*\}}|(?<![\\^_}}a-z])\{{\s*\}}", " "),
    (r"\\not\s*=", r"\\ne "),
    (r"\.\s*\.\s*\.", r"\\dots "),
    (r"\\(?:mathbb|mathbf|Bbb)\s*(?:\{\s*([NZR])\s*\}|([NZR]))|\\([NZR])\3?\b", r"\\set\1\2\3 "),
    (r"\\([NZR])(?=_)", r"\\set\1 "),
    (r"\\mathcal\s*(?:\{\s*O\s*\}|O)", " O"),
]
_TEXT = r"\\(?:text|textrm|textit|textnormal|mbox|intertext)\s*\{[^{}]*\}"
_TEXT_WITH_FORMULAS = re.compile(r"\\(?:text[a-z]*|mbox)\s*\{((?:[^{}$]|\$[^$]*\$)*)\}")
_TOKEN = re.compile(
    rf"{_TEXT}|\\(?:begin|end)\{{[A-Za-z*]+\}}|\\[A-Za-z]+|\\.|[0-9]*\.[0-9]+|[0-9]+|[A-Za-z]+"
    r"|[<>:]=|\S",
    re.DOTALL,
)


def is_latex(text: str) -> bool:
    return bool(re.search(r"[$\\]|[_^]\{", re.sub("`[^`]*`", "", text)))


def tex_tokens(source: str) -> list[str]:
    r"""Commands, numbers, runs of letters and signs. Words between formulas become \text{...}."""
    source = _LAYOUT.sub(" ", plain_superscripts(source, "{}"))
    if found := re.search(r"(?<![A-Za-z_^])[0-9.]+e[-+]?[0-9]+", source):
        raise InputError(rf"{found[0]} has two readings in LaTeX. Write 10^{{...}}, or add \cdot.")
    if re.search(r"\s!=", source):
        raise InputError(r"In LaTeX, != is a factorial and an equals sign. Write \ne.")
    source = _TEXT_WITH_FORMULAS.sub(_without_dollars, source)
    pieces = _MATH_SHIFT.split(source)
    if len(pieces) % 2 == 0:
        raise InputError(r"A formula is opened, by $ or \[ or \begin, and is not closed.")
    if len(pieces) > 1:
        pairs = zip(pieces[::2], [*pieces[1::2], ""], strict=True)
        source = "".join(rf"\quad\text{{{words}}} {formula}" for words, formula in pairs)
    source = re.sub(_TEXT, lambda text: re.sub(_SPACE, " ", text[0]) + " ", source)
    for pattern, plainer in _REWRITES:
        source = re.sub(pattern, plainer, source)
    return _TOKEN.findall(source)


def _without_dollars(text: re.Match[str]) -> str:
    """A text that holds formulas, as texts and formulas in turn."""
    pieces = enumerate(text[1].split("$"))
    return " ".join(piece if place % 2 else rf"\text{{{piece}}}" for place, piece in pieces)
