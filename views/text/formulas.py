"""A formula with its domain and source."""

from ...theory.core.formula import Formula
from ...theory.core.printing import latex, plain
from .layout import Paragraph, Row, Section


def formula_sections(formula: Formula) -> list[Section]:
    itself = Paragraph(formula.summary, (Row(formula.latex, plain=repr(formula)),))
    conditions = tuple(Row(latex(c), plain=plain(c)) for c in formula.domain)
    return [
        Section("Formula", (itself,)),
        *([Section("Domain", (Paragraph("", conditions),))] if conditions else []),
        *([Section("Source", (Paragraph(formula.source),))] if formula.source else []),
    ]
