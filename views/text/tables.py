"""The tables of boundaries, as Markdown, LaTeX, CSV or HTML."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import sympy

from ...theory.boundaries.tables import lookup
from ...theory.boundaries.tables.record import Row, Table, beta, x
from ...theory.core.exceptions import unknown_name
from ...theory.core.printing import latex, plain
from .markup import to_latex, to_markdown, to_plain
from .templating import render

_WRAPPED = ("Range", "Signal", "Errors", "Tight for")


class Cell(NamedTuple):
    r"""Text with LaTeX between \( and \), and the same as one would type it."""

    text: str
    typed: str


@dataclass(frozen=True, repr=False)
class TableView:
    """A table, laid out. It displays itself in Jupyter; `data` holds the exact expressions."""

    data: Table
    header: list[Cell]
    rows: list[list[Cell]]

    @property
    def title(self) -> str:
        model = "planted matching" if self.data.model == "planted" else "databases"
        return f"Table {self.data.number}. {self.data.title} ({model})"

    @property
    def notes(self) -> list[str]:
        printed = (row for row in self.data.rows if row.printed)
        corrections = (f"* Corrected ({row.id}): the text has {row.printed}." for row in printed)
        return [self.data.caption, *corrections]

    def format(self, name: str) -> str:
        """The table as "md", "latex" or "csv"."""
        writers = {"md": self._markdown, "latex": self._latex, "csv": self._csv}
        if name not in writers:
            raise unknown_name("format", name, writers)
        return writers[name]()

    def _markdown(self) -> str:
        cells = (self.header, *self.rows)
        lines = [" | ".join(to_markdown(cell.text) for cell in row) for row in cells]
        lines.insert(1, " | ".join("---" for _ in self.header))
        grid = "\n".join(f"| {line} |" for line in lines)
        return "\n\n".join([f"**{self.title}**", grid, *map(to_markdown, self.notes)])

    def _latex(self) -> str:
        """To fit a page: estimators head their rows, and a constant column becomes a note."""
        _, *others = zip(self.header, *self.rows, strict=True)
        columns = [cells for cells in others if len({*cells[1:]}) > 1]
        shared = [f"{c[0].text}: {c[1].text}." for c in others if c not in columns]
        wrapped = [cells[0].text in _WRAPPED for cells in columns]
        width = rf"p{{{0.42 / max(1.4, sum(wrapped)):.2f}\linewidth}}"
        header, *rows = (
            " & ".join(
                r"\raggedright " * wraps + to_latex(cell.text)
                for cell, wraps in zip(cells, wrapped, strict=True)
            )
            + r" \tabularnewline"
            for cells in zip(*columns, strict=True)
        )
        lines = [r"\hline", header]
        labels = (cells[0].text for cells in self.rows)
        for label, group in groupby(zip(labels, rows, strict=True), key=itemgetter(0)):
            heading = rf"\multicolumn{{{len(columns)}}}{{l}}{{\itshape Estimator: {label}}} \\"
            lines += [r"\hline", heading, *map(itemgetter(1), group)]
        notes = [self.data.caption, *shared, *self.notes[1:]]
        return "\n".join(
            [
                "% Needs amsmath and amssymb.",
                r"\begin{table}\centering\scriptsize",
                r"\setlength{\tabcolsep}{3pt}\renewcommand{\arraystretch}{1.6}",
                rf"\caption{{{to_latex(self.title)}. {' '.join(map(to_latex, notes))}}}",
                rf"\begin{{tabular}}{{{''.join(width if wraps else 'l' for wraps in wrapped)}}}",
                *lines,
                r"\hline",
                r"\end{tabular}",
                r"\end{table}",
            ]
        )

    def _csv(self) -> str:
        lines = [[cell.typed for cell in row] for row in (self.header, *self.rows)]
        ids = ["Claim", *(row.claim for row in self.data.rows)]
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerows([*line, id] for line, id in zip(lines, ids, strict=True))
        return text.getvalue().rstrip("\n")

    def __repr__(self) -> str:
        return self._markdown()

    def _repr_html_(self) -> str:
        return render("table.html", view=self)


def table(number: str) -> TableView:
    """A table of the dissertation, corrected.

    >>> print(table("3.2").format("csv").splitlines()[4])
    maximum row,|𝒱| = n,4,ζ ≥ c log n+ω(1),o(1),table-3.2/max-row-balanced
    """
    data = lookup.table(number)
    grid = [_cells(row, data.heading) for row in data.rows]
    names = [name for name in grid[0] if any(cells[name].text for cells in grid)]
    return TableView(data, [*map(_words, names)], [[row[name] for name in names] for row in grid])


def _cells(row: Row, heading: str) -> dict[str, Cell]:
    def guarantees(part: str) -> Cell:
        cases = {getattr(case, part): case.condition for case in row.guarantees}
        named = len(cases) > 1 or (part == "errors" and len(row.guarantees) == 1)
        return _words("; ".join(t + (f" ({c})" if c and named else "") for t, c in cases.items()))

    estimator = row.estimator.label if row.estimator else "any"
    return {
        "Estimator": _words(estimator),
        "Case": _words(row.piece + (" *" if row.printed else "")),
        heading: _math(row.formula),
        "Range": _conditions(row.range),
        r"\(\beta(x)\)": _math(row.exponent),
        "Signal": guarantees("signal"),
        "Errors": guarantees("errors"),
        "Tight for": _conditions(row.tight),
    }


def _words(text: str) -> Cell:
    return Cell(text, to_plain(text))


def _math(expression: sympy.Basic | None) -> Cell:
    if expression is None:
        return Cell("", "")
    return Cell(rf"\({latex(expression)}\)", plain(expression))


def _conditions(conditions: Sequence[sympy.Basic]) -> Cell:
    """A list of conditions; a lower and an upper bound on one variable make a chain."""
    cells = [*map(_math, conditions)]
    if len(conditions) == 2 and all(isinstance(c, sympy.Rel) for c in conditions):
        low, high = conditions
        if {low.rel_op[0], high.rel_op[0]} <= {"<", ">"} and low.gts == high.lts in (beta, x):
            ends = [latex(side) for side in (low.lts, low.gts, high.gts)]
            signs = [r"\le" if "=" in c.rel_op else "<" for c in conditions]
            chain = rf"\({ends[0]} {signs[0]} {ends[1]} {signs[1]} {ends[2]}\)"
            return Cell(chain, " and ".join(cell.typed for cell in cells))
    return Cell(", ".join(c.text for c in cells), " and ".join(c.typed for c in cells))
