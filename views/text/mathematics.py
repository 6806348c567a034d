"""LaTeX mathematics as MathML, which browsers typeset with no script, and as one line of text."""

import html
import re
from functools import cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

_RELATIONS = "=<>≤≥≠≈∈∉⊂⊆≻≺⪰⪯→↦∼≜⇒⟹⟺⇔"
_BEFORE_A_VALUE = frozenset(f"{_RELATIONS}([{{,:")
_BRACKETS = frozenset("()[]")
_TALL = ("mfrac", "mtable", "msqrt", "mroot", "msubsup", "munderover", "munder")
_ROWS = ("math", "mrow", "msqrt", "mtd")
_OF_ANY_BRACKET = ("true", "prefix", "postfix")
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0304", "→": "\u20d7"}


@cache
def mathml(latex: str, display: bool = False) -> Markup:
    tree = parse(latex)
    if tree is None:
        return Markup("<code>{}</code>").format(latex)
    tree.attrib = {"displaystyle": "true"} if display else {}
    _drop_needless_rows(tree)
    for element in tree.iter():
        _adjust_token(element)
    for row in (element for element in tree.iter() if element.tag in _ROWS):
        _adjust_row(row)
    # The converter's own serialiser undoes all escaping, so \text{<script>} would become a tag.
    return Markup(tostring(tree, encoding="unicode", method="html"))


def _adjust_token(token: Element) -> None:
    """Browsers set some tokens unlike TeX: names, Greek capitals, bars and slashes."""
    text = token.text or ""
    if token.tag in ("mi", "mo") and len(text) > 1 and text.isalpha():
        token.tag = "mi"
        token.attrib.pop("movablelimits", None)
        token.set("class", "function")
    elif token.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω":
        token.attrib.setdefault("mathvariant", "normal")
    elif token.tag == "mo" and text in ("|", "/"):
        token.attrib |= {"lspace": "0", "rspace": "0"}


def _adjust_row(row: Element) -> None:
    """A negative sign is no subtraction, and a bracket that stretches takes more room."""
    for before, sign in pairwise(row):
        if sign.text == "−" and before.tag == "mo" and before.text in _BEFORE_A_VALUE:
            sign.set("form", "prefix")
    is_tall = any(part.tag in _TALL for part in row.iter())
    for bracket in (child for child in row if child.tag == "mo" and child.text in _BRACKETS):
        # Browsers know the converter's other attributes of a bracket, which only add bytes.
        bracket.attrib = {k: v for k, v in bracket.items() if v not in _OF_ANY_BRACKET}
        if not is_tall:
            bracket.set("stretchy", "false")


def _drop_needless_rows(node: Element) -> None:
    """Take out each row around one thing, and each that is all of a row."""
    for place, child in enumerate(node):
        _drop_needless_rows(child)
        if child.tag == "mrow" and len(child) == 1 and not child.attrib and child[0].tag != "mo":
            node[place] = child[0]
    if node.tag in _ROWS and len(node) == 1 and node[0].tag == "mrow" and not node[0].attrib:
        node[:] = node[0]


def one_line(latex: str) -> str:
    r"""Unicode text with the same meaning.

    >>> one_line(r"\det P \le \frac{a+b}{2} n^{1-\beta}")
    'det P ≤ ((a+b)/2)n^(1−β)'
    """
    tree = parse(latex)
    return latex if tree is None else _tidy(_flatten(tree))


def parse(latex: str) -> Element | None:
    """The MathML tree, with no links or styles; None if the LaTeX is malformed."""
    try:
        # Without braces, the converter loses the font of a letter.
        tree = convert_to_element(re.sub(r"(\\math(?:bb|cal)) +(\w)", r"\1{\2}", latex))
    except Exception:  # the converter's errors share no base class
        return None
    for element in tree.iter():
        element.text = element.text and html.unescape(element.text)
        for attribute in ("href", "style"):
            element.attrib.pop(attribute, None)
    return tree


def _flatten(node: Element) -> str:
    parts = [_flatten(child) for child in node]
    if node.tag in ("mrow", "math", "msqrt"):
        for place in (
            place for place, child in enumerate(node) if _stands_free(child, parts, place)
        ):
            parts[place] = parts[place][1:-1]
    match node.tag, parts:
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"{top} choose {bottom}"
        case "mfrac", [top, bottom]:
            return f"({_grouped(top)}/{_grouped(bottom)})"
        case "mover", [base, mark] if mark.strip() in _ACCENTS:
            return base + _ACCENTS[mark.strip()]
        case "msub" | "munder", [base, below]:
            return f"{base.rstrip()}_{_grouped(below)} "
        case "msup" | "mover", [base, above]:
            return base + above if above in "′″" else f"{base.rstrip()}^{_grouped(above)} "
        case "msubsup" | "munderover", [base, below, above]:
            return f"{base.rstrip()}_{_grouped(below)}^{_grouped(above)} "
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))} "
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)}) "
        case "mtable" | "mtr", _:
            return ("; " if node.tag == "mtable" else ", ").join(parts)
    text = node.text or ""
    if node.tag == "mspace" or (text and text in _RELATIONS) or (len(text) > 1 and text.isalpha()):
        return f" {text} "
    return ", " if text == "," else text + "".join(parts)


def _stands_free(node: Element, parts: list[str], place: int) -> bool:
    """Whether it is a fraction with only signs or brackets beside it, and so needs none itself."""
    before, after = "".join(parts[:place]).strip()[-1:], "".join(parts[place + 1 :]).strip()[:1]
    is_fraction = node.tag == "mfrac" and node.get("linethickness") != "0"
    return (
        is_fraction
        and bool(before or after)
        and before in f"{_RELATIONS}+−([,"
        and after in f"{_RELATIONS}+−)],"
    )


def _grouped(text: str) -> str:
    text = _tidy(text)
    return text if re.fullmatch(r"\d+|.|\([^()]*\)", text) else f"({text})"


def _tidy(text: str) -> str:
    return re.sub(r"(?<=[(\[]) | (?=[)\],;/])", "", " ".join(text.split()))
