"""Output that is whole or absent, and that a spreadsheet opens as text."""

import csv
import errno
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ....theory.core.exceptions import InputError

# Apostrophes that are already there count too, so that no two texts are written alike.
_FORMULA = re.compile(r"'*([=@]|[+-](?!(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\Z))")


@contextmanager
def atomic_output(path: Path, *, inputs: Iterable[Path | None] = ()) -> Iterator[Path]:
    """A draft with the same name as `path`, which takes its place only if the block succeeds.

    Enter it before the work: a path that cannot be written, or that is one of `inputs`, is
    refused at once.
    """
    try:
        yield from _draft(path, inputs)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise InputError(f"{path} cannot be written: {error.strerror}.") from None
        raise


def _draft(path: Path, inputs: Iterable[Path | None]) -> Iterator[Path]:
    if path.is_dir():
        raise InputError(f"{path} is a folder; the output needs a file name.")
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        yield path
        return
    if path.exists() and any(source and path.samefile(source) for source in inputs):
        raise InputError(f"{path} is an input; give the output another name.")
    target = path.resolve()
    if not target.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")
    if not os.access(target.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise InputError(f"{path} cannot be written: permission denied.")
    with TemporaryDirectory(dir=target.parent, prefix=".alignlimits-") as folder:
        draft = Path(folder, path.name)
        yield draft
        if target.exists():  # A private file stays private.
            draft.chmod(target.stat().st_mode)
        draft.replace(target)


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write UTF-8 CSV. None and NaN are empty cells, and floats keep six digits."""
    with path.open("w", encoding="utf-8", newline="") as file:
        separator = "\t" if path.suffix.lower() == ".tsv" else ","
        writer = csv.writer(file, delimiter=separator, lineterminator="\n")
        writer.writerow(map(_cell, header))
        writer.writerows(map(_cell, row) for row in rows)


def as_text(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it as a formula.

    >>> [as_text(text) for text in ["007", "-12", "=A1", "-E1", "'=A1"]]
    ['007', '-12', "'=A1", "'-E1", "''=A1"]
    """
    return f"'{text}" if _FORMULA.match(text) else text


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.6g}" if value == value else None
    return as_text(value) if isinstance(value, str) else value
