"""What a reader has to say about a file: faults, which stop the run, and notes, which do not."""

import warnings
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple, Self

from ....theory.core.exceptions import InputError

_SHOWN_A_COLUMN = 10


class FileNote(UserWarning):
    """Says what a reader left out of a file, or how it took something."""


class Row(NamedTuple):
    """A row's number in its file, and its cells as stripped text."""

    number: int
    cells: list[str]


class FaultLog:
    """The faults of one file. Leaving a `with` block raises them all as one `InputError`."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._faults: dict[str | int | None, dict[str, None]] = defaultdict(dict)
        self._notes: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self.check()

    def check(self) -> None:
        """Raise the faults so far, if there are any."""
        if self._faults:
            raise self._gathered()

    def fault(self, message: str, row: Row | None = None, column: str | int | None = None) -> None:
        """Record a fault with its place, so that reading can go on."""
        place = [str(self.path), row and f"row {row.number}", column and f"column {column!r}"]
        self._faults[column][f"{', '.join(filter(None, place))}: {message}"] = None

    def error(
        self, message: str, row: Row | None = None, column: str | int | None = None
    ) -> InputError:
        """The error for a fault that ends the reading, with all those found before it."""
        self.fault(message, row, column)
        return self._gathered()

    def note(self, message: str) -> None:
        """Warn, once, of something that is not used."""
        if message not in self._notes:
            self._notes.add(message)
            warnings.warn(f"{self.path}: {message}", FileNote, stacklevel=2)

    def _gathered(self) -> InputError:
        lines = []
        for column, faults in self._faults.items():
            lines += list(faults)[:_SHOWN_A_COLUMN]
            if (more := len(faults) - _SHOWN_A_COLUMN) > 0:
                place = f"in column {column!r}" if column else "like these"
                lines.append(f"{self.path}: and {more:,} more {place}.")
        return InputError("\n".join(lines))
