"""The names of variables: one letter in several spellings, and names that are likely slips."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from ...theory.core.exceptions import InputError
from ..checker.language.terms import UNARY
from ..checker.language.tokens import FUNCTIONS

_SMALL = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
GREEK = {chr(ord("α") + place): name for place, name in enumerate(_SMALL.split())}
GREEK |= {letter.upper(): name.title() for letter, name in GREEK.items() if letter != "ς"}
GREEK |= {"ϑ": "vartheta", "ϕ": "varphi", "ϵ": "varepsilon", "ℓ": "ell"}
LETTERS = (*GREEK.values(), "varrho", "varpi", "varkappa")

_WELL_KNOWN = {
    "Phi": "Phi(x) = erfc(-x/sqrt(2))/2",
    "Q": "Q(x) = erfc(x/sqrt(2))/2",
    "W": "W(x) = lambertw(x)",
    "beta": "beta(a, b) = Gamma(a) Gamma(b)/Gamma(a + b)",
    "zeta": "zeta(s) = sum(1/k^s, k, 1, inf)",
    "digamma": "digamma(x) = derivative(loggamma(x), x)",
    "harmonic": "harmonic(n) = sum(1/k, k, 1, n)",
    "sigmoid": "sigmoid(x) = 1/(1 + exp(-x))",
    "logit": "logit(p) = log(p/(1 - p))",
    "log1p": "log1p(x) = log(1 + x)",
    "expm1": "expm1(x) = exp(x) - 1",
}


def in_ascii(name: str) -> str:
    """A name with its Greek letter spelt out, and its subscript after an underscore."""
    name = re.sub("_?([₀-₉]+)", r"_\1", name).translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789"))
    return GREEK.get(name[:1], name[:1]) + name[1:]


def _look(name: str) -> str:
    """What lookalikes share, such as epsilon and varepsilon, or x1 and x_1."""
    name = re.sub(r"^([A-Za-z]+)_(?=[0-9]+'*$)", r"\1", in_ascii(name))
    return re.sub(r"^var(?=epsilon|theta|phi|rho|sigma|kappa)", "", name)


class Spellings:
    """The first spelling of each name, which stands for its others in a claim and conditions."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def unified(self, names: Iterable[str]) -> dict[str, str]:
        """The first spelling of each of the names of one text."""
        found, seen = {}, {}
        for name in names:
            other = seen.setdefault(_look(name), name)
            if in_ascii(other) != in_ascii(name):
                raise InputError(f"Are {other} and {name} one variable? Use one, or rename one.")
            found[name] = self._first.setdefault(_look(name), name)
        return found


def refuse_run_together(names: Collection[str]) -> None:
    """Read as one more variable, xy, xe^x or sinx would refute a claim that nobody made."""
    functions = "|".join([*UNARY, "min", "max", "ln"])
    for name in sorted(set(names) - set(LETTERS)):
        others = sorted({*(n for n in names if n in name), "pi", "e"} - {name, ""}, key=len)[::-1]
        factor = "|".join(map(re.escape, others))
        if call := re.fullmatch(f"((?:{factor})?)({functions})({factor})", name):
            meant = f"{call[1]} {call[2]}({call[3]})".lstrip()
            raise InputError(f"Does {name} mean {meant}? Write that, or use another name.")
        factors = re.findall(factor, name)
        if factors and "".join(factors) == name:
            product = "*".join(factors)
            raise InputError(f"Is {name} a product? Write {product}, or use another name.")


def unknown_function(name: str) -> InputError:
    word = in_ascii(name)
    is_letter = re.fullmatch(f"([A-Za-z]|{'|'.join(LETTERS)})([_0-9].*)?'*", word)
    nearest = get_close_matches(word.lower(), FUNCTIONS, n=1, cutoff=0.7)
    if word in _WELL_KNOWN:
        hint = f'Define it, as in --let "{_WELL_KNOWN[word]}".'
    elif nearest and not is_letter:
        hint = f"Did you mean {nearest[0]}?"
    else:
        hint = f'Define it with --let "{name}(x) = ...".'
    if is_letter and word not in ("Phi", "zeta"):
        hint += f" For a product, write {name}*(...)."
    return InputError(f"There is no function {name!r}. {hint}")
