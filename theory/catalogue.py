"""Every formula of the theory, by name."""

import importlib
import pkgutil
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from .core.exceptions import InputError, unknown_name
from .core.formula import Formula, spelling


@cache
def formulas() -> dict[str, Formula]:
    """All formulas, sorted by name."""
    modules = pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}.")
    namespaces = (vars(importlib.import_module(module.name)) for module in modules)
    found = formulas_among(value for names in namespaces for value in list(names.values()))
    return dict(sorted(found.items()))


def formulas_among(values: Iterable[object]) -> dict[str, Formula]:
    """The formulas among some values, by name."""
    found: dict[str, Formula] = {}
    for value in values:
        if isinstance(value, Formula) and found.setdefault(value.name, value) is not value:
            raise InputError(f"Two formulas are named {value.name!r}.")
    return found


def find_formula(name: str, own: Mapping[str, Formula] | None = None) -> Formula:
    """The formula of that name. One of the user's `own` comes before one of the theory's."""
    known = formulas() | dict(own or {})
    try:
        return known[spelling(name)]
    except KeyError:
        raise unknown_name("formula", name, known) from None
