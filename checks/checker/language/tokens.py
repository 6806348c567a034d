"""The words, numbers and signs of typed text, and how tightly the signs bind."""

import re
from enum import IntEnum

from flint import fmpq, fmpz

from ..exceptions import Unreadable
from .terms import FALSE, OPPOSITES, PI, TRUE, UNARY, Term

MOST_CHARACTERS = 5_000_000
LARGEST_EXPONENT = 10_000


class Level(IntEnum):
    """How tightly an operation holds its arguments, from the loosest."""

    ANY = 0
    LAMBDA = 1
    IMPLIES = 2
    OR = 3
    AND = 4
    NOT = 5
    COMPARISON = 6
    SUM = 7
    PRODUCT = 8
    SIGN = 9
    POWER = 10
    FACTORIAL = 11
    ATOM = 12


INFIXES = {
    **{"->": Level.LAMBDA, "implies": Level.IMPLIES, "or": Level.OR, "and": Level.AND},
    **dict.fromkeys((*OPPOSITES, "~", "in"), Level.COMPARISON),
    **{"+": Level.SUM, "-": Level.SUM, "*": Level.PRODUCT, "/": Level.PRODUCT},
    **{"^": Level.POWER, "!": Level.FACTORIAL},
}
CONSTANTS = {"pi": PI, "e": Term("e"), "inf": Term("inf"), "true": TRUE, "false": FALSE}
# Each is written with its body, then the variable that it binds, then its other arguments.
BINDERS = ("sum", "product", "integral", "supremum", "infimum", "real_root", "derivative", "limit")
FUNCTIONS = (*UNARY, *BINDERS, "min", "max", "binomial", "piecewise", "O", "o", "equivalent")
FUNCTIONS += ("pow",)
KEYWORDS = ("and", "or", "not", "implies", "forall", "in", "as", "with", "at", "if", "otherwise")
RESERVED = frozenset((*CONSTANTS, *FUNCTIONS, *KEYWORDS))

NUMBER = re.compile(r"(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]+))?")
WORD = re.compile(r"[A-Za-z_Α-Ωα-ωϑϕϵℓ][A-Za-z0-9_₀-₉]*'*")
QUOTED = re.compile(r"`(?:[^`]|``)*`")
SIGN = re.compile(r"->|[<>!]=|[-+*/^()\[\],:<>=~!]")
_TOKEN = re.compile("|".join(kind.pattern for kind in (NUMBER, WORD, QUOTED, SIGN)))


def tokenize(text: str, token: re.Pattern[str] = _TOKEN) -> list[str]:
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"A term may have at most {MOST_CHARACTERS} characters.")
    if stray := token.sub("", text).split():
        raise Unreadable(f"{stray[0][0]!r} has no meaning in a claim.")
    found = list(token.finditer(text))
    exponents = [abs(_integer(match[3])) for match in found if match[3]]
    if max(exponents, default=0) > LARGEST_EXPONENT:
        raise Unreadable(f"The exponent of a number is past the limit of ±{LARGEST_EXPONENT}.")
    if sum(exponents) > MOST_CHARACTERS:
        raise Unreadable(f"The numbers of a term may have at most {MOST_CHARACTERS} digits.")
    return [match[0] for match in found]


def _integer(digits: str) -> fmpz:
    return fmpz(digits.removeprefix("+"))  # Python's own conversion refuses long numbers.


def number_of(token: str) -> fmpq | None:
    """The exact value of a token that is a number."""
    if not (match := NUMBER.fullmatch(token)):
        return None
    whole, places, exponent = match.groups()
    return _integer(whole + places) * fmpq(10) ** int(_integer(exponent or "0") - len(places))


def name_of(token: str) -> str | None:
    """The name that a token spells, if it is not one of the language's own."""
    if token.startswith("`"):
        return token[1:-1].replace("``", "`")
    return token if WORD.fullmatch(token) and token not in RESERVED else None


def spelling(name: str) -> str:
    """The token of a name: the name itself, or else the name between backticks."""
    is_plain = WORD.fullmatch(name) and name not in RESERVED
    return name if is_plain else "`" + name.replace("`", "``") + "`"
