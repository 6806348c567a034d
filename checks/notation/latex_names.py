"""A name as LaTeX. Whatever it holds is set as characters, and never as a command."""

import re

from .names import GREEK, LETTERS, in_ascii

ACCENTS = ("hat", "bar", "tilde", "dot", "vec")

# TeX has no command for the Greek letters that look like Latin ones.
_LIKE_LATIN = "Alpha Beta Epsilon Zeta Eta Iota Kappa Mu Nu Omicron Rho Tau Chi omicron"
GREEK_COMMANDS = frozenset(LETTERS) - set(_LIKE_LATIN.split())
_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "%&#$_{} "},
    **{sign: f"{{{sign}}}" for sign in "+-*/=<>()[]|.,:;!?@"},
    **{"\\": r"\backslash ", "^": r"{\wedge}", "~": r"{\sim}", "'": r"{\prime}"},
}
_PARTS = re.compile(r"([A-Za-z]+)(?:([0-9]+)|((?:_[A-Za-z0-9]+)+))?('*)")


def latex_name(name: str, font: str = "mathit") -> str:
    """A letter with its accent, subscript and primes, or else a word in the font."""
    match = _PARTS.fullmatch(in_ascii(name))
    if not match or name in ("e", "pi"):
        return escaped(name, font)
    stem, digits, subscripts, primes = match.groups()
    text, parts = _word(stem, font), [digits] if digits else (subscripts or "").split("_")[1:]
    if parts and parts[0] in ACCENTS:
        text = rf"\{parts.pop(0)}{{{text}}}"
    star = "^{*}" if parts[-1:] == ["star"] and not primes and parts.pop() else ""
    lowered = ",".join(_word(part, "mathrm", longest_bare=2) for part in parts)
    return text + (f"_{{{lowered}}}" if parts else "") + star + primes


def _word(word: str, font: str, longest_bare: int = 1) -> str:
    if word in GREEK_COMMANDS:
        return f"\\{word}"
    return word if len(word) <= longest_bare or word.isdigit() else rf"\{font}{{{word}}}"


def escaped(text: str, font: str = "mathrm") -> str:
    """Any text, for math mode. A character that pdflatex may lack is shown by its code point."""

    def piece(match: re.Match[str]) -> str:
        found = match[0]
        if found.isascii() and found.isalnum():
            return rf"\{font}{{{found}}}"
        if GREEK.get(found) in GREEK_COMMANDS:
            return rf"\{GREEK[found]} "
        if "À" <= found <= "ÿ" and found.isalpha() and found not in "ÐÞðþ":
            return rf"\text{{{found}}}"
        return _ESCAPES.get(found, rf"\mathrm{{[U{ord(found):04X}]}}")

    return "{" + re.sub(r"[A-Za-z0-9]+|.", piece, text, flags=re.DOTALL) + "}"
