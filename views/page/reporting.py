"""The report: one page that needs nothing else."""

import platform
import re
from datetime import date
from functools import partial
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from ...numerics.runtime.processes import Progress, run_tasks
from ...theory.boundaries.tables.lookup import TABLE_NUMBERS
from ..figures.catalogue import FIGURES
from ..figures.plotting import save_figure
from ..text.claims import statement_paragraphs
from ..text.formulas import formula_sections
from ..text.library import entry_sections
from ..text.overview import Overview
from ..text.proofs import cited_as
from ..text.tables import table
from ..text.templating import render
from .consequences import touched, with_errata
from .contents import Contents
from .filing import by_chapter
from .packing import packed

_SIZE = "1e100"
_POINTS: dict[str, dict[str, Any]] = {
    "3.3": {"predicted": _SIZE},
    "3.5": {"predicted": _SIZE},
}
_LIBRARIES = ("alignlimits", "sympy", "python-flint", "numpy", "scipy", "numba", "matplotlib")


def report(
    overview: Overview,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> str:
    """The HTML of a `survey`. The dissertation's comes with its tables and figures.

    Parameters
    ----------
    seed
        For the simulated points on the figures.
    progress
        Called with the number of figures that are drawn, and the number in all.
    """
    whole_theory = overview.is_dissertation
    drawings = {number: partial(_image, number, seed) for number in FIGURES if whole_theory}
    html = render(
        "report.html",
        Path(__file__).with_name("templates"),
        overview=overview,
        results=overview.results,
        contents=Contents(overview),
        chapters=by_chapter(overview),
        touched=touched(overview),
        with_errata=with_errata(overview),
        cited_as=cited_as,
        statement=statement_paragraphs,
        entry_sections=entry_sections,
        formula_sections=formula_sections,
        tables=[table(number) for number in TABLE_NUMBERS if whole_theory],
        images=run_tasks(drawings, workers, progress),
        figures=FIGURES,
        versions={name: version(name) for name in _LIBRARIES}
        | {"Python": platform.python_version()},
        seed=seed,
        today=date.today(),
    )
    return packed(html)


def _image(number: str, seed: int) -> Markup:
    drawing, file = FIGURES[number], BytesIO()
    points = {"seed": seed, "exact": _SIZE} if drawing.points else {}
    save_figure(number, file, "svg", **(points | _POINTS.get(number, {})))
    return _data_address(file.getvalue().decode())


def _data_address(svg: str) -> Markup:
    """For an attribute in single quotes. Base 64 would be a third longer."""
    bare = re.sub(r">\s+<", "><", re.sub(r"<!--.*?-->", "", svg, flags=re.DOTALL))
    return Markup("data:image/svg+xml," + quote(bare, safe=' <>"=/:;,()'))
