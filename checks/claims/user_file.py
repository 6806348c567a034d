"""Running a user's Python file, and finding the formulas in it."""

import runpy
import sys
import traceback
from pathlib import Path
from typing import Any

from ...theory.catalogue import formulas, formulas_among
from ...theory.core.exceptions import InputError
from ...theory.core.formula import Formula


def run_file(path: str | Path) -> dict[str, Any]:
    """Run a Python file, and return its names. A failure becomes one message, with its line."""
    # As when Python runs a script, the file can import the modules beside it.
    folder = str(Path(path).resolve().parent)
    sys.path.insert(0, folder)
    try:
        return runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"{path}{''.join(lines[-1:])} cannot be loaded: {cause}") from error
    finally:
        sys.path.remove(folder)


def own_formulas(names: dict[str, Any]) -> dict[str, Formula]:
    """The formulas among a file's names, without those that it imported from the theory."""
    found = formulas_among(names.values())
    return {name: formula for name, formula in found.items() if formulas().get(name) is not formula}
