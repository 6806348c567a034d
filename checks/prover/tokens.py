"""Typed text as tokens, with the usual mathematical signs spelt in ASCII."""

import re
import unicodedata

from ...theory.core.exceptions import InputError

MOST_CHARACTERS = 4_000

_SPELLINGS = {
    "**": "^", "==": "=", "≥": ">=", "⩾": ">=", "≤": "<=", "⩽": "<=", "≠": "!=", "−": "-", "–": "-",
    "·": "*", "⋅": "*", "×": "*", "÷": "/", "π": "pi", "∞": "inf", "oo": "inf", "infinity": "inf",
    "∈": "in", "&": "and", "&&": "and", "∧": "and", "∨": "or", "√": "sqrt", "ln": "log",
    "Abs": "abs", "Min": "min", "Max": "max", "ceiling": "ceil",
    "arcsin": "asin", "arccos": "acos", "arctan": "atan",
    "arcsinh": "asinh", "arccosh": "acosh", "arctanh": "atanh",
    "arsinh": "asinh", "arcosh": "acosh", "artanh": "atanh",
}  # fmt: skip

_TOKEN = re.compile(
    r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
    r"|[A-Za-z][A-Za-z0-9_₀-₉]*|[Α-Ωα-ωϑϕϵℓ][0-9₀-₉]*(?:_[A-Za-z0-9]+)?"
    r"|\*\*|[<>=!]=|&&|[-+*/^()\[\],|<>=&≥⩾≤⩽≠−–·⋅×÷∞∈∧∨√]"
)
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")


def tokenize(text: str) -> list[str]:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"A claim or condition may have at most {MOST_CHARACTERS} characters.")
    text = _SUPERSCRIPT.sub(lambda raised: f"^({unicodedata.normalize('NFKC', raised[0])})", text)
    if stray := _TOKEN.sub("", text).split():
        raise InputError(f"{stray[0][0]!r} has no meaning in a claim.")
    return [_SPELLINGS.get(found[0], found[0]) for found in _TOKEN.finditer(text)]


def is_number(token: str) -> bool:
    return token[:1].isdigit() or token[:1] == "."


def is_word(token: str) -> bool:
    return token[:1].isalpha()
