"""Every formula of the theory, by name."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

from .core.exceptions import unknown_name
from .core.formula import Formula


@cache
def formulas() -> dict[str, Formula]:
    """All formulas, sorted by name."""
    found: dict[str, Formula] = {}
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, Formula) and found.setdefault(value.name, value) is not value:
                raise RuntimeError(f"Two formulas are named {value.name!r}.")
    return dict(sorted(found.items()))


def find_formula(name: str) -> Formula:
    """The formula of that name."""
    try:
        return formulas()[name.lower().replace("_", "-")]
    except KeyError:
        raise unknown_name("formula", name, formulas()) from None
