"""A formula with its domain and source."""

from ...checks.claims.evidence import Step
from ...theory.core.formula import Formula
from ...theory.core.printing import latex, plain
from .claims import Section


def formula_sections(formula: Formula) -> list[Section]:
    conditions = (Step("", plain(c), latex(c)) for c in formula.domain)
    found = [
        Section("Formula", (Step(formula.summary, repr(formula), formula.latex),)),
        Section("Domain", tuple(conditions)),
        Section("Source", (Step(formula.source),)),
    ]
    return [section for section in found if section.steps]
