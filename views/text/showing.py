"""One claim or formula in full."""

from collections.abc import Mapping

from ...checks.claims.collection import OwnLedger, dissertation, find_claim
from ...checks.claims.declaration import Claim
from ...checks.claims.library.entries import entries
from ...checks.claims.verification import run_claims
from ...theory.catalogue import formulas
from .claims import heading, sections
from .formulas import formula_sections
from .layout import as_latex, as_text
from .library import entry_sections, library_page


def show(
    id: str, *, claims: Mapping[str, Claim] | None = None, latex: bool = False, steps: bool = False
) -> str:
    """Decide a claim and set it out: statement, proof, what it assumes, and its correction.

    With `steps`, the prover's own steps are shown too.

    The name of a formula gives that formula, with its domain. The name of an entry of the library
    gives that entry, and "library" gives them all, as Markdown.
    """
    claims = dissertation() if claims is None else claims
    write = as_latex if latex else as_text
    known = {**formulas(), **(claims.formulas if isinstance(claims, OwnLedger) else {})}
    if id not in claims and id in known:
        return write(id, formula_sections(known[id]))
    if id not in claims and id in entries():
        return write(id, entry_sections(entries()[id]))
    if id not in claims and id == "library":
        return library_page().rstrip()
    claim = find_claim(claims, id)
    family = [claim]
    for member in family:
        family += (claims[i] for i in member.parts if i in claims and claims[i] not in family)
    beside = [find_claim(claims, i) for c in family if c.erratum for i in c.erratum.claims]
    results = run_claims([claim, *beside], claims)
    return write(heading(claim), sections(claim.id, results, claims, inner=steps))
