"""One claim or formula in full."""

from collections.abc import Mapping

from ...checks.claims.collection import dissertation, find_claim
from ...checks.claims.declaration import Claim
from ...checks.claims.verification import run_claims
from ...theory.catalogue import formulas
from .claims import as_latex, as_text, heading, sections
from .formulas import formula_sections


def show(id: str, *, claims: Mapping[str, Claim] | None = None, latex: bool = False) -> str:
    """Decide a claim and set it out: statement, steps, witness, correction and what uses it.

    The name of a formula gives that formula, with its domain.
    """
    claims = dissertation() if claims is None else claims
    write = as_latex if latex else as_text
    if id not in claims and id in formulas():
        return write(id, formula_sections(formulas()[id]))
    claim = find_claim(claims, id)
    family = [claim]
    for member in family:
        family += (claims[i] for i in member.parts if i in claims and claims[i] not in family)
    beside = [find_claim(claims, i) for c in family if c.erratum for i in c.erratum.claims]
    return write(heading(claim), sections(claim.id, run_claims([claim, *beside], claims), claims))
