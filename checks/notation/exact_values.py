"""A point's values as text that SymPy, `fractions` and `check` all read exactly."""

import re
from collections.abc import Mapping

from ..checker.language.parsing import read_term
from ..checker.language.printing import typed
from ..checker.language.terms import Term

_DECIMAL = re.compile(r"(?<![\w.])\d+(\.\d+|(\.\d+)?e-?\d+)")


def exact_values(point: Mapping[str, Term]) -> dict[str, str]:
    """Each value with fractions for decimals, which other programs would read as floats.

    >>> exact_values({"x": read_term("0.5001"), "y": read_term("2^1e-3")})
    {'x': '5001/10000', 'y': '2^(1/1000)'}
    """
    return {name: _exact(value) for name, value in point.items()}


def _exact(value: Term) -> str:
    if value.op == "number":
        return str(value.label)
    text = _DECIMAL.sub(lambda decimal: f"({read_term(decimal[0]).label})", typed(value))
    return text.replace("real_root(", "rootof(")
