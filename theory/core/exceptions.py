"""The one error that every layer raises for bad input."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, and is fit to show as it is."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist, with the nearest ones that do."""
    nearest = get_close_matches(name.lower(), list(known), n=4, cutoff=0)
    hint = f" Nearest: {', '.join(nearest)}." if nearest else ""
    return InputError(f"There is no {kind} {name!r}.{hint}")
