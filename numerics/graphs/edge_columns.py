"""Which columns of a table hold its edges, as far as their names say."""

import re
from typing import NamedTuple

_VERTEX = r"(node|vertex|id|name|gene|protein|neuron|user)"
_ENDS = [
    "source|src|from|start|pre|sender|origin|u|" + _VERTEX + "[1a]",
    "target|tgt|dst|dest|destination|to|end|post|recipient|receiver|v|" + _VERTEX + "[2b]",
]
_WEIGHT = (
    "w|wt|weights|value|count|n|freq|frequency|strength|synapses|(combined)?score"
    "|corr?|correlation|similarity|dist|distance"
)


class EdgeColumns(NamedTuple):
    """The places of the columns with each edge's two ends and its weight."""

    source: int
    target: int
    weight: int | None = None


def named_columns(names: list[str]) -> EdgeColumns | None:
    """The columns, if exactly one is named like a source and one like a target."""
    sources, targets = (_places(f"({end}){_VERTEX}*", names) for end in _ENDS)
    if len(sources) != 1 or len(targets) != 1:
        return None
    return EdgeColumns(sources[0], targets[0], named_weight(names))


def named_weight(names: list[str]) -> int | None:
    """The column that is called `weight`, or else the only one that is named like a weight."""
    places = _places("(edge)?weight", names) or _places(_WEIGHT, names)
    return places[0] if len(places) == 1 else None


def _places(pattern: str, names: list[str]) -> list[int]:
    words = (re.sub(r"[\W_]", "", name.lower()) for name in names)
    return [place for place, word in enumerate(words) if re.fullmatch(pattern, word)]
