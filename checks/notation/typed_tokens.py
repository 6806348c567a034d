"""What users type, as tokens of the checker's language and a few more."""

import re
import unicodedata
from itertools import pairwise

from ...theory.core.exceptions import InputError
from ..checker.language import tokens as strict
from ..checker.language.tokens import BINDERS, NUMBER, QUOTED, SIGN, WORD

SPELLINGS = {
    "**": "^", "==": "=", ":=": "=", "≥": ">=", "⩾": ">=", "≤": "<=", "⩽": "<=", "≠": "!=",
    "−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "÷": "/", "π": "pi", "∞": "inf", "oo": "inf",
    "rootof": "real_root",
    "infinity": "inf", "∈": "in", "&": "and", "&&": "and", "∧": "and", "∨": "or", "¬": "not",
    "→": "->", "∼": "~", "⇒": "implies", "…": "...", "√": "sqrt", "ℤ": "Z", "ℕ": "N", "ℝ": "R",
    "ln": "log", "Abs": "abs", "Min": "min", "Max": "max", "ceiling": "ceil",
    "arcsin": "asin", "arccos": "acos", "arctan": "atan",
    "arcsinh": "asinh", "arccosh": "acosh", "arctanh": "atanh",
    "arsinh": "asinh", "arcosh": "acosh", "artanh": "atanh",
}  # fmt: skip
# These are functions only where a bracket follows, and no variable has the name.
CALLS = {
    "gamma": "Gamma", "Γ": "Gamma", "lgamma": "loggamma", "gammaln": "loggamma", "sgn": "sign",
    "LambertW": "lambertw", "binom": "binomial", "comb": "binomial", "choose": "binomial",
    "Sum": "sum", "Product": "product", "prod": "product", "Integral": "integral",
    "integrate": "integral", "Derivative": "derivative", "diff": "derivative", "Limit": "limit",
    "lim": "limit", "sup": "supremum",
}  # fmt: skip
CONDITION_WORDS = ("for", "if", "where", "when", "then")

_ALSO_VARIABLES = (*BINDERS, "O", "o", "Gamma", "factorial", "binomial", "equivalent", "pow")
_MORE_SIGNS = r"\*\*|[=:]=|&&|[|{}&≥⩾≤⩽≠−–·⋅×÷∞∈∧∨¬→∼⇒…√ℤℕℝ⌊⌋⌈⌉]"
_TOKEN = re.compile(
    "|".join([r"\.\.\.", NUMBER.pattern, WORD.pattern, QUOTED.pattern, _MORE_SIGNS, SIGN.pattern])
)
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_GREEK_THEN_LATIN = re.compile("([Α-Ωα-ωϑϕϵℓ][0-9₀-₉]*)(?=[A-Za-z])")


def plain_superscripts(text: str, brackets: str = "()") -> str:
    """The text with x² as x^(2), and with the micro sign as the letter that it looks like."""

    def lowered(raised: re.Match[str]) -> str:
        return f"^{brackets[0]}{unicodedata.normalize('NFKC', raised[0])}{brackets[1]}"

    return _SUPERSCRIPT.sub(lowered, text).replace("\N{MICRO SIGN}", "μ")


def tokenize(text: str) -> list[str]:
    if re.search(r"\S!=", text) and re.search("!(?!=)|factorial", text):
        raise InputError("Is != a factorial and an equals sign? Write n! = ..., or n != ....")
    text = plain_superscripts(text)
    text = text if "`" in text else _GREEK_THEN_LATIN.sub(r"\1 ", text)
    found = [SPELLINGS.get(token, token) for token in strict.tokenize(text, _TOKEN)]
    bare = {token for token, following in pairwise([*found, ""]) if following != "("}
    variables = bare.intersection(_ALSO_VARIABLES)
    variables |= set() if "->" in found else {"as"}
    variables |= set() if {"derivative", "diff", "Derivative"} & set(found) else {"at"}
    return [f"`{token}`" if token in variables else token for token in found]
