"""The report: one page that needs nothing else."""

import platform
from base64 import b64encode
from datetime import date
from functools import partial
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

from ...numerics.runtime.processes import Progress, run_tasks
from ...theory.boundaries.tables.lookup import TABLE_NUMBERS
from ...theory.catalogue import formulas
from ..figures.catalogue import FIGURES
from ..figures.plotting import save_figure
from ..text.claims import sections, statement_paragraphs
from ..text.formulas import formula_sections
from ..text.overview import Overview
from ..text.tables import table
from ..text.templating import render

_EXACT_SIZE = "1e100"
_LIBRARIES = ("alignlimits", "sympy", "python-flint", "numpy", "scipy", "numba", "matplotlib")


def report(
    overview: Overview,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> str:
    """The HTML of a `survey`. The dissertation's comes with its tables, figures and formulas.

    Parameters
    ----------
    seed
        For the simulated points on the figures.
    progress
        Called with the number of figures that are drawn, and the number in all.
    """
    whole_theory = overview.is_dissertation
    drawings = {number: partial(_image, number, seed) for number in FIGURES if whole_theory}
    known = {result.claim.id: result.claim for result in overview.listed}
    return render(
        "report.html",
        Path(__file__).with_name("templates"),
        overview=overview,
        results=overview.results,
        sections=lambda id: sections(id, overview.results, known),
        statement=statement_paragraphs,
        tables=[table(number) for number in TABLE_NUMBERS if whole_theory],
        images=run_tasks(drawings, workers, progress),
        figures=FIGURES,
        formulas={f: formula_sections(f) for f in formulas().values() if whole_theory},
        versions={name: version(name) for name in _LIBRARIES}
        | {"Python": platform.python_version()},
        seed=seed,
        today=date.today(),
    )


def _image(number: str, seed: int) -> str:
    drawing, file = FIGURES[number], BytesIO()
    points = {"seed": seed, "exact": _EXACT_SIZE} if drawing.points else {}
    save_figure(number, file, "svg", **points)
    return f"data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}"
